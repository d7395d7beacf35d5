"""Reading a typed arrangement, and checking it against the puzzle's rules."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import Any

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.notation import Discs, Letters, letter_of, marks_text, notation_of
from tilefolio.catalog.space import is_solid
from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.challenges.moves import Laid
from tilefolio.solver.analysis.lookup.typed_moves import read_corners, read_discs, read_letters
from tilefolio.solver.grids.shapes import pattern
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import on_cells, table_of

_HEADING = re.compile(r"\s*solution\s*#?[\d,]+\b.*", re.IGNORECASE)
_RULE = re.compile(r"\s*(\+[-+= ]*|```\w*)\s*")
_SHOWS = re.compile(r"^[ \t]*(\S+) shows ((?:marks|edges) .*?|nothing)[ \t\r]*$\n?", re.MULTILINE)
_COMMENT = re.compile(r"\s*#.*[^\W\d_]{2}.*")


def read_arrangement(puzzle: Puzzle, shapes: Catalog, text: str) -> list[Laid]:
    """The pieces that the text lays, besides the fixed ones. `shapes` needs no solutions."""
    notation = notation_of(shapes)
    shown, text = dict(_SHOWS.findall(text)), _SHOWS.sub("", text)
    if isinstance(notation, Letters):
        typed = read_letters(puzzle, notation, _side_by_side(shapes, _lines(text)))
    elif isinstance(notation, Discs):
        typed = read_discs(puzzle, notation, _lines(text))
    else:
        typed = read_corners(puzzle, _lines(text, fractions=True))
    fixed = table_of(puzzle).laid_in(shapes, shapes.fixed)
    taken = {(move.piece, move.shape) for move in fixed}
    laid = [
        _settled(puzzle, shapes, each, shown)
        for each in typed
        if (each.move.piece, each.move.shape) not in taken
    ]
    beforehand = [Laid(move, f"the fixed piece {puzzle.pieces[move.piece].name}") for move in fixed]
    check_rules(puzzle, beforehand + laid)
    return laid


def _settled(puzzle: Puzzle, shapes: Catalog, laid: Laid, shown: dict[str, str]) -> Laid:
    """The move with its marks, if a line says what its piece shows. Copies stay open."""
    move, piece = laid.move, shapes.pieces[laid.move.piece]
    if move.marks is not None or piece.copies > 1 or letter_of(piece) not in shown:
        return laid
    grid = on_cells(puzzle).grid  # only cells have marks
    glyphs = (glyph for glyph in shapes.glyphs if glyph.piece == piece.name)
    alike = [glyph for glyph in glyphs if (glyph.kind, glyph.cells) == pattern(grid, move.shape)]
    wanted = " ".join(shown[letter_of(piece)].split())
    pairs = zip(table_of(puzzle).ways(move), alike, strict=True)
    ways = [way for way, glyph in pairs if (marks_text(glyph.marks) or "nothing") == wanted]
    if not ways:
        raise InputError(f"{laid.words} can't show {wanted[:60]}")
    return laid if ways[1:] else laid._replace(move=ways[0])


def is_whole(puzzle: Puzzle, shapes: Iterable[object]) -> bool:
    """Whether shapes that don't overlap cover the board."""

    def area(shape: object) -> Any:
        return sum(puzzle.measures(shape).values(), 0)

    bare = puzzle.spare.fewest if puzzle.spare else 0
    return bool(sum(map(area, shapes)) + bare == area(puzzle.board))


def _rows(line: str, fractions: bool) -> list[str]:
    """One line, parted at its slashes or else its semicolons. A fraction's slash parts nothing."""
    if not fractions or "/" not in line:
        return line.split("/" if "/" in line else ";")
    depths = list(accumulate((each == "(") - (each == ")") for each in line))
    parted = re.sub(r"(?<!\d)/|/(?!\d)", lambda at: "/" if depths[at.start()] else "\n", line)
    return parted.split("\n")


def _lines(text: str, fractions: bool = False) -> list[str]:
    lines = text.replace("\\n", "\n").strip("\r\n").splitlines()
    if len(lines) == 1:
        lines = _rows(lines[0], fractions)
    headings = [number for number, line in enumerate(lines) if _HEADING.fullmatch(line)]
    if len(headings) > 1:
        raise InputError(f"there are {len(headings)} solutions here. Give one at a time.")
    if headings and all(re.match(r"\s*(#|$)", line) for line in lines[: headings[0]]):
        lines = lines[headings[0] + 1 :]
    # A line of a letter grid may start with # too, but has no words in lower case.
    lines = [
        line
        for line in lines
        if not _RULE.fullmatch(line) and not (_COMMENT.fullmatch(line) and not line.isupper())
    ]
    if not "".join(lines).strip():
        raise InputError("there is no arrangement here. Type . for each empty cell.")
    while not lines[0].strip():
        del lines[0]
    return lines


def _side_by_side(shapes: Catalog, lines: list[str]) -> list[str]:
    """A solid's layers as listings print them, if they were typed one after another."""
    rows: dict[int, set[int]] = {}
    for cell in shapes.board.cells if is_solid(shapes) else ():
        rows.setdefault(cell.coordinates[0], set()).add(cell.text[0] if cell.text else 0)
    filled, every = [line for line in lines if line.strip()], sorted(set().union(*rows.values()))
    for places in (rows.values(), [every] * len(rows)):
        order = [row for layer in places for row in sorted(layer)]
        if len(rows) > 1 and len(filled) == len(order):
            typed = list(zip(order, filled, strict=True))
            return [" ".join(line for own, line in typed if own == row) for row in every]
    return lines


def check_rules(puzzle: Puzzle, laid: Sequence[Laid]) -> None:
    """Raise an InputError that names the first move against the rules."""
    table = table_of(puzzle)
    for move, words in laid:
        if not table.inside(move):
            raise InputError(f"{words} {table.breach(move) or 'leaves the board'}")
    for earlier, later in combinations(laid, 2):
        if table.clash(earlier.move, later.move):
            cause = table.breach(earlier.move, later.move) or "overlaps"
            raise InputError(f"{later.words} {cause} {earlier.words}")
    used: Counter[int] = Counter()
    for move, words in laid:
        used[move.piece] += 1
        if used[move.piece] > (most := puzzle.pieces[move.piece].most):
            raise InputError(f"{words} is one too many: the puzzle has {most} of that piece")
    if is_whole(puzzle, (each.move.shape for each in laid)):
        for number, piece in enumerate(puzzle.pieces):
            if used[number] < piece.fewest:
                raise InputError(
                    f"the board is full with {used[number]} of piece {piece.name}, "
                    f"but a solution needs {piece.fewest}"
                )
