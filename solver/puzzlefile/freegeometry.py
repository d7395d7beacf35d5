"""Boards and pieces on no grid: any polygons, with roots or decimals as their coordinates."""

import functools
import itertools
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from tilefolio.common.errors import InputError
from tilefolio.common.limits import CORNERS, FREE_CORNERS, FREE_PIECES, ROOTS
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.grids.free import regions
from tilefolio.solver.grids.free.expressions import parse_number, plain
from tilefolio.solver.grids.free.regions import Loop, Region, Tangled, area, edges_of, minus
from tilefolio.solver.grids.free.surds import Surd, surd
from tilefolio.solver.grids.grid import Grid, Labels
from tilefolio.solver.grids.picture import size_of
from tilefolio.solver.grids.piecesets import ONE_SIDED, NamedShape, didoms, polyforms
from tilefolio.solver.placements.free.off_grid import cells_region, polygon_region
from tilefolio.solver.puzzlefile import decimals
from tilefolio.solver.puzzlefile.geometry import Geometry

_STARTER = """\
# The corners [x, y] in order round the outline, with y up. A coordinate may be 3, 2.5, 12/5,
# 1-0.5*sqrt(2) or 2√3. Several outlines are parts or, one within another, holes.
board: [[0, 0], [2*sqrt(2), 0], [2*sqrt(2), 2*sqrt(2)], [0, 2*sqrt(2)]]

# Any flat set with straight edges, or your own pieces by their corners. They turn by any angle.
pieces:
  - {set: tangram, except: [medium]}
  - {name: roof, corners: [[0, 0], [2, 0], [1, 1]]}
"""

_DECIMAL = re.compile(r"[-+]?[0-9]*\.([0-9]+)")
_FARTHEST, _SHORTEST = 100_000, 0.01  # a catalog's paths must be able to tell corners apart
# The chances of a match by accident that are accepted: in a piece; in a board whose area is right
# as typed, or can't be checked; and in one whose area only the match makes right.
_SURE, _LIKELY, _ANY = 0.02, 0.2, 100.0


class _Typed(NamedTuple):
    """A coordinate."""

    text: str
    value: Surd
    places: int  # its decimals, if it is a plain decimal, which may have been rounded, and no half


_Outline = list[tuple[_Typed, _Typed]]


def _number(node: Node, text: str, corner: int) -> _Typed:
    try:
        value = parse_number(text)
    except InputError as error:
        raise node.error(f"corner {corner}: {error.cause}") from None
    if abs(float(value)) > _FARTHEST:
        raise node.error(f"corner {corner} lies beyond {_FARTHEST:,}. Use a larger unit.")
    decimal = _DECIMAL.fullmatch(plain(text))
    return _Typed(text, value, len(decimal[1]) if decimal and value.divisor > 2 else 0)


def _written_out(text: str) -> Iterator[list[str]]:
    """Corners as text: `(0, 0) (sqrt(2), 1)`, or `0,0 2,1`."""
    depths = list(itertools.accumulate((each in "([") - (each in ")]") for each in text))
    marked = "".join(
        "\n" if (depth, each) in ((1, "("), (1, "["), (0, ")"), (0, "]")) else each
        for depth, each in zip(depths, text, strict=True)
    )
    bracketed = text.lstrip()[:1] in "(["
    for pair in marked.split("\n") if bracketed else re.sub(r",\s+", ",", text).split():
        if pair := pair.strip(",; "):
            yield re.split(r"\s*[,;]\s*", pair) if re.search("[,;]", pair) else pair.split()


def _outline(node: Node) -> _Outline:
    if not node.value or node.is_mapping:
        raise node.expected("a list of corners, such as [[0, 0], [4, 0], [4, 2]]")
    pairs: list[tuple[Node, list[str]]] = []
    if all(item.is_text for item in node.items()):
        text = ", ".join(item.word("corners") for item in node.items())
        pairs = [(node, pair) for pair in _written_out(text)]
    for item in () if pairs else node.items():
        parts = item.items()
        if item.is_mapping:
            parts = list(map(item.fields(("x", "y"), required=("x", "y")).__getitem__, "xy"))
        pairs.append((item, [part.word("corners, each [x, y]") for part in parts]))
    CORNERS.check(len(pairs), node.file, node.line)
    outline = []
    for corner, (item, pair) in enumerate(pairs, 1):
        if len(pair) != 2:
            raise item.error(
                f"corner {corner} is '{shortened(', '.join(pair))}', but must be [x, y], "
                "with a point for decimals: [2.4, 1]."
            )
        outline.append((_number(item, pair[0], corner), _number(item, pair[1], corner)))
    return outline


def _outlines(node: Node) -> list[_Outline]:
    items = node.items() if node.is_list else []
    several = items and all(
        item.is_list and item.items() and not item.items()[0].is_text for item in items
    )
    outlines = list(map(_outline, items if several else [node]))
    CORNERS.check(sum(map(len, outlines)), node.file, node.line)
    roots = {root for number in _numbers(outlines) for root in number.value.roots}
    ROOTS.check(len(roots), node.file, node.line)
    return outlines


def _numbers(outlines: Sequence[_Outline]) -> list[_Typed]:
    return [number for outline in outlines for corner in outline for number in corner]


def _region(node: Node, outlines: Sequence[_Outline], values: Sequence[Surd]) -> Region:
    """The region whose outlines have these coordinates. An outline within another is a hole."""
    spots = list(zip(values[::2], values[1::2], strict=True))
    typed = dict(zip(spots, itertools.chain(*outlines), strict=True))

    def sides(tangled: Tangled) -> str:
        ends = [
            f"({x.text}, {y.text})"
            for edge in tangled.edges
            for x, y in map(typed.__getitem__, edge)
        ]
        return "the side from {} to {} meets the side from {} to {}.".format(*ends)

    parts, rest = [], iter(spots)
    for outline in outlines:
        loop = tuple(itertools.islice(rest, len(outline)))
        edges = [(a, b) for a, b in edges_of([loop if area((loop,)) > 0 else loop[::-1]]) if a != b]
        try:
            parts.append(regions.region_of(edges))
        except Tangled as tangled:
            cause = f"the outline crosses itself: {sides(tangled)}"
            raise node.error(
                f"{cause} List the corners in their order round the outline."
            ) from None
        if not parts[-1]:
            raise node.error(f"'{node.key}' needs at least three corners that are not on one line.")
    advice = "They must lie apart or, for a hole, one within the other."
    try:
        region = regions.nested(parts)
    except Tangled as tangled:
        raise node.error(f"two outlines overlap: {sides(tangled)} {advice}") from None
    if not region or (region[1:] and not regions.is_region(edges_of(region))):
        raise node.error(f"the outlines lie over each other. {advice}")
    if regions.span(region) < 10 * _SHORTEST:
        raise node.error(f"'{node.key}' is less than {10 * _SHORTEST} across. Use a smaller unit.")
    return region


@functools.cache
def _flat_sets() -> dict[str, Grid]:
    grids = [grid for grid in cell_grids().values() if grid.straight and not grid.solid]
    return {name: grid for grid in grids for name in grid.sets}


@functools.cache
def _members(set_name: str) -> list[NamedShape[Region]]:
    if grid := _flat_sets().get(set_name.removeprefix(ONE_SIDED)):
        own = polyforms(grid, set_name)
        return [NamedShape(each.names, cells_region(grid, each.shape)) for each in own]
    doms = didoms(set_name.startswith(ONE_SIDED))
    return [NamedShape(each.names, polygon_region(each.shape)) for each in doms]


def _written(loop: Loop) -> list[list[int | str]]:
    """No decimals are written, since those may be matched when they are read."""
    texts = [list(map(str, spot)) for spot in loop]
    return [[int(own) if re.fullmatch(r"-?\d+", own) else own for own in pair] for pair in texts]


class FreeGeometry(Geometry[Region]):
    name = "free"
    piece_key = "corners"
    starter = _STARTER
    faces = staticmethod(regions.faces)
    area = staticmethod(area)
    members = staticmethod(_members)
    parts = staticmethod(lambda shape: [shape])

    def __init__(self) -> None:
        self.sets = (*_flat_sets(), "didoms")
        self._pieces: Sequence[Region] = ()
        self._matched: dict[str, Surd] = {}

    def for_file(self) -> Self:
        return type(self)()

    def notes(self) -> tuple[str, ...]:
        read = ", ".join(f"{text} as {value}" for text, value in self._matched.items())
        return (f"{read}, to match the pieces' lengths",) if read else ()

    def size(self, shape: Region) -> int:
        return len(shape[0])

    def take_pieces(self, pieces: Sequence[tuple[Region, int, Node]]) -> None:
        copies = corners = 0
        for shape, fewest, node in pieces:
            if shape[1:]:
                raise node.error(
                    "a piece here has a hole or touches itself. On no grid, each piece must have "
                    "one simple outline."
                )
            copies, corners = copies + max(1, fewest), corners + len(shape[0])
            FREE_PIECES.check(copies, node.file, node.line)
            FREE_CORNERS.check(corners, node.file, node.line)
        self._pieces = [shape for shape, _, _ in pieces]

    def rim(self, shape: Region) -> frozenset[Hashable]:
        """The corners, of which neighbours mostly share some."""
        return frozenset(shape[0])

    @staticmethod
    def convex_boards(area: Any) -> list[Region]:
        raise InputError("on no grid, the convex boards can't be listed. Name a grid, such as tan.")

    def write_board(self, board: Region) -> Any:
        return list(map(_written, board)) if board[1:] else _written(board[0])

    write_piece = write_board

    def _keep(self, numbers: Sequence[_Typed], values: Sequence[Surd]) -> None:
        for number, value in zip(numbers, values, strict=True):
            if value != number.value:
                self._matched[number.text] = value

    def read_piece(self, node: Node) -> Region:
        """A decimal is matched only to a simple multiple of a common root."""
        numbers, values = _numbers(outlines := _outlines(node)), []
        for number in numbers:
            if number.places < 2:
                values.append(number.value)
                continue
            value, tolerance = float(number.value), _tolerance(number.places, 0.6)
            offers = (
                decimals.match(value, tolerance, decimals.COMMON_UNITS),
                decimals.match_root(value, tolerance),
            )
            sure = [each for each in offers if each and each.chance <= _SURE + 0.005]
            values.append(min(sure).value if sure else number.value)
        self._keep(numbers, values)
        return _region(node, outlines, values)

    def read_board(self, node: Node) -> Region:
        return self.read_labelled(node, None, None)[0]

    def read_labelled(self, node: Node, labels: Node | None, area: Any) -> tuple[Region, Labels]:
        if labels:
            raise labels.error("a board on no grid has no cells to label.")
        if size := size_of(node):
            height, width, zero = map(surd, (*size, 0))
            corners = (zero, zero), (width, zero), (width, height), (zero, height)
            return regions.piece_of(corners), {}
        return self._read_matched(node, [area]), {}

    def read_fixed(
        self, node: Node, fields: dict[str, Node], board: Region, shape: Region | None
    ) -> Region:
        if "corners" not in fields:
            raise node.error("a fixed piece needs its 'corners' on the board.")
        return self._read_matched(
            fields["corners"], list(map(area, [shape] if shape else self._pieces))
        )

    def read_laid(self, node: Node, pieces: Sequence[Region]) -> Region:
        own = self.for_file()
        own._pieces = pieces
        return own._read_matched(node, list(map(area, pieces)))

    @functools.cached_property
    def _lengths(self) -> list[Surd]:
        return [regions.length(minus(b, a)) for own in self._pieces for a, b in edges_of(own)]

    def _readings(self, numbers: Sequence[_Typed]) -> Iterator[tuple[tuple[Surd, ...], float]]:
        """Each way to take the coordinates, from the likeliest on, with its chance."""
        yield tuple(number.value for number in numbers), 0
        if not (finest := max(number.places for number in numbers)):
            return
        steps = (
            x for own in self._pieces for a, b in edges_of(own) for x in minus(b, a) if x.roots
        )
        units = decimals.units_of([*self._lengths, *steps])
        for chance, slack, least in itertools.product(
            (_SURE, _LIKELY, _ANY), (0.51, 1, 2.5), (finest, 0)
        ):
            given = [
                (each.value, _tolerance(max(each.places, least), slack) if each.places else 0)
                for each in numbers
            ]
            xs, ys = (decimals.matched_axis(given[axis::2], units, chance) for axis in (0, 1))
            yield tuple(itertools.chain(*zip(xs, ys, strict=True))), chance

    def _read_matched(self, node: Node, wanted: Sequence[Any]) -> Region:
        """The reading that has a `wanted` area, and the most sides that pieces can line."""
        numbers = _numbers(outlines := _outlines(node))
        best: tuple[tuple[bool, int], Region, Sequence[Surd]] | None = None
        seen, fault, rounded = set(), None, any(each.places for each in numbers)
        for values, chance in self._readings(numbers):
            if values in seen:
                continue
            seen.add(values)
            try:
                region = _region(node, outlines, values)
            except InputError as error:
                fault = fault or error
                continue
            right = area(region) in wanted
            if chance > _LIKELY and (not right or (best and best[0][0])):
                continue
            odd = self._odd_sides(region) if rounded else 0
            if not best or (right, -odd) > best[0]:
                best = (right, -odd), region, values
            if right and not odd:
                break
        if not best:
            assert fault
            raise fault
        self._keep(numbers, best[2])
        return best[1]

    def _odd_sides(self, region: Region) -> int:
        """How many sides have a length that is no simple sum of the pieces' sides."""
        roots = {root for length in self._lengths for root in length.roots}
        finest = 12 * max((length.divisor for length in self._lengths), default=1)
        lengths = (regions.length(minus(b, a)) for a, b in edges_of(region))
        return sum(not length.roots <= roots or length.divisor > finest for length in lengths)


def _tolerance(places: int, slack: float) -> float:
    """So many units of the last decimal place, but no less than what floats lose."""
    return max(slack * 10.0**-places, 1e-11)
