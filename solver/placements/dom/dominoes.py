"""Domino tilings: the cheap test that rejects most structures.

Inside a region every hypotenuse has a dom on either side, and the two make a domino. So the cells
that the region's border doms leave free must have a domino tiling.
"""

from collections.abc import Mapping

from tilefolio.solver.placements.dom.patch import Patch, bits_of


def domino_tiling(patch: Patch, cells: int) -> dict[int, int] | None:
    """Each cell's partner in some domino tiling, if there is one."""
    line = 8 * patch.width
    lonely = cells & ~(cells << 8 | cells >> 8 | cells << line | cells >> line)
    if lonely or patch.imbalance(cells):
        return None
    free = {bit // 8 for bit in bits_of(cells)}
    partner: dict[int, int] = {}
    for cell in sorted(free):
        if cell % 2 and not _augment(cell, free, partner, patch.width):
            return None
    return partner


def _augment(start: int, free: set[int], partner: dict[int, int], width: int) -> bool:
    """Shift dominoes along a path, so as to cover `start` too."""
    came_from: dict[int, int] = {}
    queue = [start]
    for cell in queue:
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if near in free and near not in came_from:
                came_from[near] = cell
                if near in partner:
                    queue.append(partner[near])
                    continue
                while near >= 0:
                    source = came_from[near]
                    freed = partner.get(source, -1)
                    partner[source], partner[near] = near, source
                    near = freed
                return True
    return False


def possible_doms(patch: Patch, partner: Mapping[int, int]) -> list[int]:
    """The numbers of the doms in all the dominoes that occur in any tiling.

    A domino occurs in another tiling exactly if it lies on a cycle along which the dominoes of
    this one can be shifted.
    """
    steps = (-patch.width, -1, 1, patch.width)
    odd = [cell for cell in partner if cell % 2]
    leads = {
        cell: sum(1 << partner[cell + step] for step in steps if cell + step in partner)
        for cell in odd
    }
    for middle in odd:
        for cell in odd:
            if leads[cell] >> middle & 1:
                leads[cell] |= leads[middle]

    def occurs(a: int, b: int) -> bool:
        return bool(leads[partner[b]] >> a & 1) if a % 2 else occurs(b, a)

    return [
        8 * cell + kind
        for cell in sorted(partner)
        for kind, reach in enumerate(patch.reach)
        if cell + reach in partner and occurs(cell, cell + reach)
    ]
