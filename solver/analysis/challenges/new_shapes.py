"""Random compact shapes, for silhouettes."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tilefolio.solver.grids.grid import Cell, Grid, Shape, minus, plus
from tilefolio.solver.grids.shapes import Pattern

_PLACES = 40  # tried for each piece of a shape. More make it more compact, and less varied.


def prism(grid: Grid, cubes: int, layers: int, random: Random) -> Shape | None:
    """So many cubes in equal layers, each one outline on this flat grid.

    None if they don't divide, or if the outline has a hole.
    """
    if cubes % layers:
        return None
    squares = {grid.origin}
    while len(squares) < cubes // layers:
        around = sorted({other for cell in squares for other in grid.neighbours(cell)} - squares)
        touching = [len(squares.intersection(grid.neighbours(cell))) for cell in around]
        squares.update(random.choices(around, [sides**3 for sides in touching]))
    if not grid.has_one_outline(squares):
        return None
    return frozenset((layer, *cell) for layer in range(layers) for cell in squares)


def glued(grid: Grid, pieces: list[list[Pattern]], random: Random) -> Shape | None:
    """Join the pieces into a shape, each where it touches most. None if that leaves a hole."""
    shape: set[Cell] = set()
    for faces in pieces:
        around = sorted({other for cell in shape for other in grid.neighbours(cell)} - shape)
        places = islice(_places(grid, faces, around or grid.sample(), random), 20 * _PLACES)
        free = (
            cells for cells in places if shape.isdisjoint(cells) and _stands(grid, cells, shape)
        )
        best = max(
            islice(free, _PLACES),
            key=lambda cells: sum(
                other in shape for cell in cells for other in grid.neighbours(cell)
            ),
            default=None,
        )
        if best is None:
            return None
        shape.update(best)
    return frozenset(shape) if grid.has_one_outline(shape) else None


def _places(
    grid: Grid, faces: list[Pattern], cells: list[Cell], random: Random
) -> Iterator[list[Cell]]:
    """Random placements that cover one of the cells."""
    known = {grid.kind(cell): cell for cell in grid.sample()}
    while True:
        kind, offsets = random.choice(faces)
        target = random.choice(cells)
        own = [to for to in offsets if grid.kind(plus(known[kind], to)) == grid.kind(target)]
        first = minus(target, random.choice(own or offsets))
        yield [plus(first, to) for to in offsets] if own else cells[:0]


def _stands(grid: Grid, cells: list[Cell], shape: set[Cell]) -> bool:
    """Whether each cell is on the table or on another cell. A flat shape always is."""
    every = shape.union(cells)
    return bool(cells) and all(
        grid.layer(cell) == 0
        or (
            grid.layer(cell) > 0
            and any(o in every and grid.layer(o) < grid.layer(cell) for o in grid.neighbours(cell))
        )
        for cell in cells
    )
