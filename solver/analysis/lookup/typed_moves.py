"""Turning typed lines into moves, in each of the notations that listings use."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

from tilefolio.catalog.notation import EMPTY, Discs, Letters, one_line
from tilefolio.common.errors import InputError, suggestion
from tilefolio.common.yamlnode import Node
from tilefolio.solver.analysis.challenges.moves import Laid
from tilefolio.solver.analysis.lookup.letter_grid import (
    ANY_PIECE,
    Alphabet,
    CellSymbols,
    Fitter,
    Rows,
    Symbol,
    where,
)
from tilefolio.solver.grids.grid import Cell, Shape
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.cover import Cover
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.definition import geometry_of

_FIRST_CORNER = re.compile(r"[(\[]+\s*[-+]?(?:\.?\d[^()\[\]]*(?:,|sqrt)|sqrt|√)")
_POINTS = "[01]{6}"
_DISC_LINE = re.compile(
    rf"(?P<name>.*?)(?:^|[\s:,]+)(?:(?:on |at )?disc|at|on)?[\s(]*(?P<row>\d{{1,4}})\s*[,. ]\s*"
    rf"(?P<place>\d{{1,4}})[\s):,]+(?:points)?[\s:\"']*(?P<points>{_POINTS})[\"']?",
    re.IGNORECASE,
)


def _laid(puzzle: Puzzle, named: int | None, shape: Any, place: str) -> Laid:
    """The move of the piece that has the typed shape. It must be the one named, if any is."""
    pieces, table = puzzle.pieces, table_of(puzzle)
    candidates = range(len(pieces)) if named is None else [named, *range(len(pieces))]
    found = next((n for n in candidates if table.has_shape(Fixed(n, shape, None))), None)
    if found is not None and named in (None, found):
        if named is None and any(
            table.has_shape(Fixed(n, shape, None)) for n in candidates[found + 1 :]
        ):
            raise InputError(f"several pieces have the shape {place}. Name the one that lies there")
        # Letters don't show which way a marked piece lies, so that stays open.
        way, *others = table.ways(Fixed(found, shape, None))
        return Laid(
            replace(way, marks=None) if others else way, f"piece {pieces[found].name} {place}"
        )
    if found is None:
        flipping = table_of(
            replace(puzzle, pieces=tuple(replace(p, flip=True, turn=True) for p in pieces))
        )
        for piece in candidates if named is None else [named]:
            if flipping.has_shape(Fixed(piece, shape, None)):
                moved = "flipped" if pieces[piece].turn else "turned or flipped"
                raise InputError(
                    f"piece {pieces[piece].name} {place} is {moved}, which it may not be"
                )
    if named is None:
        raise InputError(f"the shape {place} is that of no piece")
    other = "" if found is None else f": that is piece {pieces[found].name}"
    raise InputError(f"piece {pieces[named].name} {place} has the wrong shape{other}")


def _named(puzzle: Puzzle, word: str, place: str) -> int | None:
    """The piece with that name or letter, in any case if that leaves no doubt."""
    word = one_line(word)
    names = [[*map(one_line, (piece.name, *piece.aliases))] for piece in puzzle.pieces]
    for tidy in (str, lambda text: text.casefold().strip(" :,=\"'")):
        for known in names, [[piece.letter] for piece in puzzle.pieces]:
            found = [n for n, own in enumerate(known) if tidy(word) in map(tidy, own)]
            if len(found) == 1:
                return found[0]
    if not any(map(str.isalnum, word)):
        return None
    advice = suggestion(word, (own[0] for own in names))
    raise InputError(f"there is no piece {word[:40]!r}, as named {place}. {advice}")


def read_letters(puzzle: Puzzle, letters: Letters, lines: Sequence[str]) -> list[Laid]:
    """Read a letter grid by the puzzle's own letters or, if it has other ones, by the shapes."""
    own = Alphabet(letters.catalog)
    try:
        return _read_symbols(puzzle, letters, own.rows(lines))
    except InputError:
        with suppress(InputError):
            rows = Alphabet(letters.catalog, foreign=True).rows(lines)
            laid = _read_symbols(puzzle, letters, rows)
            used = Counter(each.move.piece for each in laid)
            typed = [symbol.copy for row in rows for symbol in row if symbol.piece is not None]
            # With the puzzle's own letters and room to spare, a wrong shape is just a slip.
            foreign = not all(map(own.has, typed)) or len(typed) == len(puzzle.board)
            if foreign and all(n <= puzzle.pieces[piece].most for piece, n in used.items()):
                return laid
        raise


def _read_symbols(puzzle: Puzzle, letters: Letters, rows: Rows) -> list[Laid]:
    """The clean reading alone, if there is one. Otherwise all readings that fit must agree."""
    fitter = Fitter(letters)
    cells: list[Any] = sorted(puzzle.board)

    def laid_by(symbols: CellSymbols) -> list[Laid]:
        return list(_pieces(puzzle, letters, {cells[n]: symbol for n, symbol in symbols.items()}))

    if (clean := fitter.clean_reading(rows)) is not None:
        return laid_by(clean)
    faults, found = [], []
    for symbols in fitter.other_readings(rows):
        try:
            found.append(laid_by(symbols))
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise fitter.misfit(rows) or (faults[0] if faults else fitter.stray(rows))
    for other in found[1:]:
        moves = {each.move for each in other}
        if moved := next((each for each in found[0] if each.move not in moves), None):
            raise InputError(
                f"{moved.words} has two possible places on the board, and the pieces fit either "
                f"way. Type every row as the board lies, with {EMPTY} for each empty cell"
            )
    return found[0]


def _pieces(puzzle: Puzzle, letters: Letters, symbols: dict[Cell, Symbol]) -> Iterator[Laid]:
    groups: dict[tuple[int, str], list[Cell]] = {}
    for cell, symbol in symbols.items():
        assert symbol.piece is not None
        groups.setdefault((symbol.piece, symbol.copy), []).append(cell)
    for (piece, _), cells in groups.items():
        if piece == ANY_PIECE:
            for part in geometry_of(puzzle).parts(frozenset(cells)):
                yield _laid(puzzle, None, part, _place(part, symbols))
            continue
        whole = len(cells) == len(puzzle.pieces[piece].shape)
        covered = frozenset(cells)
        for part in [covered] if whole else geometry_of(puzzle).parts(covered):
            for shape in _copies(puzzle, letters, piece, part, symbols):
                yield _laid(puzzle, piece, shape, _place(shape, symbols))


def _place(shape: Shape, symbols: dict[Cell, Symbol]) -> str:
    return f"at {where(min((symbols[cell] for cell in shape), key=lambda m: (m.row, m.place)))}"


def _copies(
    puzzle: Puzzle, letters: Letters, number: int, cells: Shape, symbols: dict[Cell, Symbol]
) -> list[Shape]:
    """The cells of one letter, cut into copies of its piece."""
    piece, place = puzzle.pieces[number], _place(cells, symbols)
    copies, over = divmod(len(cells), len(piece.shape))
    if over or (copies > 1 and piece.most == 1):
        raise InputError(
            f"piece {piece.name} {place} covers {len(cells)} cell{'s' * (len(cells) > 1)}, "
            f"but the piece has {len(piece.shape)}"
        )
    if copies == 1:
        return [cells]
    from tilefolio.solver.search.kernels.depth_first import (
        DepthFirst,  # slow to load, and seldom needed
    )

    index = {cell: n for n, cell in enumerate(sorted(cells))}
    alone: dict[str, Any] = {"board": cells, "pieces": (piece,), "fixed": (), "spare": None}
    shapes = [
        *dict.fromkeys(row.laid.shape for row in table_of(replace(puzzle, **alone)).listing().rows)
    ]
    rows = [[index[cell] for cell in shape] for shape in shapes]
    cover = Cover(len(cells), rows, [0] * len(rows), [(copies, copies)])
    ways = DepthFirst(cover, memo_bytes=1 << 22).find(limit=2).tolist() if rows else []
    if not ways:
        raise InputError(
            f"the {len(cells)} cells of piece {piece.name} {place} aren't copies of it"
        )
    if len(ways) > 1:
        first, second = (letters.mark(letters.catalog.pieces[number], copy) for copy in (1, 2))
        raise InputError(
            f"the copies of piece {piece.name} {place} could lie in more than one way. "
            f"Number them: {first}, {second} and so on."
        )
    return [frozenset(shapes[row]) for row in ways[0] if row >= 0]


def read_discs(puzzle: Puzzle, discs: Discs, lines: Sequence[str]) -> list[Laid]:
    cells, laid = sorted(puzzle.board), []
    for name, row, place, points in _disc_entries(discs, [line for line in lines if line.strip()]):
        words = f"on disc {row},{place}"
        named = _named(puzzle, name, words)
        if not (1 <= row <= len(discs.rows) and 1 <= place <= len(discs.rows[row - 1])):
            sizes = ", ".join(str(len(each)) for each in discs.rows)
            what = "a piece" if named is None else f"piece {puzzle.pieces[named].name}"
            raise InputError(f"{what} {words} is off the board, whose rows have {sizes} discs")
        disc = discs.rows[row - 1][place - 1]
        gaps = compress(discs.catalog.board.cells[disc].points, map(int, points))
        shape = frozenset(cells[cell] for cell in (disc, *gaps))
        laid.append(_laid(puzzle, named, shape, words))
    return laid


def _disc_entries(discs: Discs, lines: Sequence[str]) -> Iterator[tuple[str, int, int, str]]:
    """A line for each piece, or the points of each disc in rows like the board's."""
    grid = [re.split(r"[\s,;|]+", line.strip()) for line in lines]
    if all(re.fullmatch(rf"{_POINTS}|[-._?*o]+", word) for row in grid for word in row):
        for number, row in enumerate(grid, 1):
            words = [each for word in row for each in _blanks_apart(word)]
            size = len(discs.rows[number - 1]) if number <= len(discs.rows) else 0
            if len(words) != size:
                raise InputError(
                    f"row {number} has {len(words)} discs, but that row of the board has {size}. "
                    f"Type {EMPTY} for each empty disc."
                )
            yield from (("", number, n, word) for n, word in enumerate(words, 1) if word.isdigit())
        return
    for line in lines:
        if len(line) > 500 or not (match := _DISC_LINE.fullmatch(one_line(line))):
            raise InputError(
                f"can't read {line.strip()[:60]!r}. Give a line for each piece, such as "
                f"'disc 1,2 points 001011', or each row's points, such as '{EMPTY} 001011 {EMPTY}'."
            )
        yield match["name"], int(match["row"]), int(match["place"]), match["points"]


def _blanks_apart(word: str) -> list[str]:
    """Dots typed together are a disc each, unless six of them stand for one disc's digits."""
    return [word] if len(word) == 6 else list(word)


def read_corners(puzzle: Puzzle, lines: Sequence[str]) -> list[Laid]:
    return [
        _corner_line(puzzle, line.replace("−", "-"), f"on line {number}")
        for number, line in enumerate(lines, 1)
        if line.strip() not in ("", EMPTY)
    ]


def _corner_line(puzzle: Puzzle, line: str, place: str) -> Laid:
    start = _FIRST_CORNER.search(line) or re.search(r"(?<!\S)-?\.?\d", line)
    name, rest = line[: start.start() if start else 0], line[start.start() if start else 0 :]
    try:
        shapes = [piece.shape for piece in puzzle.pieces]
        polygon = geometry_of(puzzle).read_laid(Node(rest, "", None, "corners"), shapes)
    except InputError as error:
        raise InputError(f"can't read {line.strip()[:60]!r} {place}: {error.cause}") from None
    return _laid(puzzle, _named(puzzle, name, place), table_of(puzzle).standard(polygon), place)
