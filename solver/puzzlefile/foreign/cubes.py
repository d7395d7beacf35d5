"""What BurrTools and polycube share: cubes at (x, y, z) with y up, and several puzzles a file."""

from collections.abc import Collection, Iterable, Sequence

from tilefolio.common.errors import InputError, option
from tilefolio.common.yamlnode import Node, folded, shortened
from tilefolio.solver.grids.grid import Cell, from_zero
from tilefolio.solver.puzzlefile.notations.arrays import flattened

Cube = tuple[int, ...]  # x, y and z


def to_cell(cube: Cube) -> Cell:
    """The layer, row and column. Rows run down, so y changes sign, or solids would be mirrored."""
    return cube[2], -cube[1], cube[0]


def grid_for(shapes: Iterable[Collection[Cube]]) -> str:
    """The square grid if every shape lies in a plane, and otherwise the cube grid."""
    return "square" if all(map(flattened, shapes)) else "cube"


def cells_of(cubes: Collection[Cube], grid: str) -> list[Cell]:
    """A shape's places in a picture of that grid, in the order of the cubes."""
    if grid == "ball":  # a layer's rows and columns run along the diagonals of x and y
        return [(z, (x - y - z) // 2, (x + y - z) // 2) for x, y, z in cubes]
    cells = [to_cell(cube) for cube in cubes]
    return cells if grid == "cube" else flattened(cells) or []


def addresses_of(cubes: Sequence[Cube], grid: str) -> dict[Cube, Cell]:
    """Where each cube of a board is, counted from 0."""
    cells = cells_of(cubes, grid)
    address = {cell: address for address, cell in from_zero(cells).items()}
    return {cube: address[cell] for cube, cell in zip(cubes, cells, strict=True)}


class SeveralProblems(InputError):
    """The file has several puzzles, and none was chosen."""

    names: Sequence[str] = ()


def chosen(names: Sequence[str], member: str | None, root: Node) -> int:
    """The index of the puzzle that is asked for, by its name or by its number from 1."""
    if member is None and len(names) == 1:
        return 0
    for labels in (names, [str(number + 1) for number in range(len(names))]):
        found = [n for n, label in enumerate(labels) if member and folded(label) == folded(member)]
        if len(found) == 1:
            return found[0]
    listed = [f"{n} '{shortened(name)}'" if name else str(n) for n, name in enumerate(names, 1)]
    cause = (
        f"no one problem is named '{shortened(member)}'" if member else "it has several problems"
    )
    error = SeveralProblems(
        f"{cause}. Choose by name or number, as in {option('member', 1)}: "
        f"{', '.join(listed[:20])}{', ...' * (len(listed) > 20)}.",
        root.file,
    )
    error.names = names
    raise error
