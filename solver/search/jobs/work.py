"""A search as independent jobs. Threads, checkpoints and clusters all run these same jobs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.search.kernels.watch import Watch


@dataclass(frozen=True)
class Result:
    """What a finished job gives."""

    found: int  # solutions, as shown in the progress bar
    rows: NDArray[np.int32] = field(default_factory=lambda: np.empty((0, 0), np.int32))
    facts: Any = None  # anything that survives JSON unchanged


class Work(Protocol):
    """Numbered jobs whose results depend on nothing else. It is pickled to reach a cluster."""

    @property
    def fingerprint(self) -> str:
        """A hash of all that decides the results, apart from the split."""

    @property
    def split(self) -> Sequence[Any]:
        """What each job is, in data that a checkpoint can record as JSON."""

    def run(self, job: int, watch: Watch) -> Result:
        """Do one job. It is called from several threads at once."""
