"""Some of a catalog's solutions, with all that the catalog records of each kept in step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec.structs import replace as changed
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog, Counts, Solutions
from tilefolio.catalog.rings import Rings


def selected(catalog: Catalog, kept: Sequence[int] | NDArray[np.intp]) -> Catalog:
    """The catalog that lists the solutions with these indices. Its counts stay as they are."""
    rings = catalog.rings
    verdicts = enumerate(map(catalog.disassembly, kept) if catalog.disassemblies else ())
    return replace(
        catalog,
        solutions=Solutions(catalog.solutions.array[np.asarray(kept, np.intp)]),
        rings=rings and changed(rings, solutions=tuple(rings.solutions[n] for n in kept)),
        disassemblies=tuple(changed(found, solution=n) for n, found in verdicts if found),
        challenges=(),
    )


def recounted(catalog: Catalog, distinct: NDArray[Any], total: NDArray[Any]) -> Catalog:
    """The catalog in which each solution adds so much to either count.

    Solutions that add nothing to the total are dropped.
    """
    counts = Counts(int(distinct.sum()), int(total.sum()))
    rings = catalog.rings and _recounted_rings(catalog.rings, distinct, total)
    return selected(replace(catalog, counts=counts, rings=rings), np.flatnonzero(total))


def _recounted_rings(rings: Rings, *weights: NDArray[Any]) -> Rings:
    """Structures that lose all their solutions are dropped, and those solutions then lie on -1."""
    lies_on = np.array([use.structure for use in rings.solutions], np.intp)
    distinct, total = (
        np.bincount(lies_on, own, len(rings.structures)).astype(int).tolist() for own in weights
    )
    kept = [n for n, structure in enumerate(rings.structures) if total[n] or not structure.total]
    number = {old: new for new, old in enumerate(kept)}
    return changed(
        rings,
        structures=tuple(
            changed(rings.structures[n], distinct=distinct[n], total=total[n]) for n in kept
        ),
        solutions=tuple(
            changed(use, structure=number.get(use.structure, -1)) for use in rings.solutions
        ),
    )
