"""How a running search reports progress and is cancelled."""

import threading
from dataclasses import dataclass, field

from tilefolio.common.context import Cancelled


@dataclass
class Watch:
    """The progress of one job, and the signal that stops it."""

    stop: threading.Event = field(default_factory=threading.Event)
    done: float = 0.0  # the job's own estimate of its share that is finished
    found: int = 0

    def check(self) -> None:
        """Raise `Cancelled` if told to stop. A job calls this every few tenths of a second."""
        if self.stop.is_set():
            raise Cancelled
