"""Reading a letter grid as people type it: which symbol lies on which cell."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.notation import EMPTY, Letters, letter_of
from tilefolio.common.errors import InputError, suggestion
from tilefolio.solver.grids.picture import GAPS, fields_of

BLANKS = GAPS + "*?•#0oOxX~=:"  # those that are no piece's letter
_NO_SYMBOLS = GAPS + "*?•#"
ANY_PIECE = -1
_SEPARATORS = ",;|\t"
_DECORATION = re.compile(r"[\"'`\[\]()]")


class Symbol(NamedTuple):
    piece: int | None  # None for an empty cell
    copy: str  # what tells this copy from the others, if anything
    row: int  # from 1, as typed
    place: int  # among the row's symbols, from 1
    indent: int  # the characters before it


Rows = Sequence[Sequence[Symbol]]
CellSymbols = dict[int, Symbol]  # the pieces' symbols, by cell


class Alphabet:
    """The symbols that stand for a puzzle's pieces. With `foreign`, every character is a symbol
    that stands for no piece in particular.
    """

    def __init__(self, catalog: Catalog, foreign: bool = False) -> None:
        self._foreign = foreign
        cells = catalog.board.cells + catalog.board.open
        self._labels = {cell.label for cell in cells if cell.label[1:] or cell.label.isdecimal()}
        self._several = [piece.copies > 1 for piece in catalog.pieces]
        self._letters = {letter_of(piece): n for n, piece in enumerate(catalog.pieces)}
        self._own = list(self._letters)
        for letter, piece in list(self._letters.items()):
            for other in (letter.lower(), letter.upper()):
                self._letters.setdefault(other, piece)
        self._names = {
            name.casefold(): n for n, piece in enumerate(catalog.pieces) for name in piece.names
        }
        self._letter = re.compile("|".join(map(re.escape, sorted(self._letters, key=len)[::-1])))
        self._number = re.compile(r"_?[1-9]\d*" if "".join(self._own).isalpha() else r"_[1-9]\d*")

    def _scan(self, word: str) -> Iterator[tuple[int | None, str, int]]:
        """Each piece, its copy and its offset. Raises KeyError at an unknown character."""
        at = 0
        while at < len(word):
            start, letter = at, self._letter.match(word, at)
            if letter:
                piece = self._letters[letter[0]]
                number = self._number.match(word, letter.end()) if self._several[piece] else None
                at = (number or letter).end()
                # Y and y may stand for two copies, too.
                yield piece, word[start:at].replace("_", "") if self._several[piece] else "", start
            elif self._several == [True] and word[at].isalpha() and word[at] not in "ox":
                at += 1  # with one kind of piece, any other letter can only be a copy of it
                yield 0, word[start], start
            elif word[at] in BLANKS:
                at += 1
                yield None, "", start
            else:
                raise KeyError(word[at])

    def _word(self, word: str, row: int) -> list[tuple[int | None, str, int]]:
        if self._foreign:
            symbols = [c for c in word if unicodedata.category(c) not in ("Mn", "Cf")]
            return [(None if c in _NO_SYMBOLS else ANY_PIECE, c, n) for n, c in enumerate(symbols)]
        if word in self._labels and word not in self._letters:
            return [(None, "", 0)]
        named = self._names.get(word.casefold())
        if named is not None and len(set(word)) > 1 and word not in self._letters:
            return [(named, "", 0)]
        try:
            return list(self._scan(word))
        except KeyError as error:
            [unknown] = error.args
            raise InputError(
                f"row {row}: {unknown!r} is no piece's letter. "
                f"{suggestion(unknown, self._own)} Type {EMPTY} for an empty cell."
                + " Copies of a piece take its letter and a number."
                * any(self._several)
            ) from None

    def has(self, symbol: str) -> bool:
        return symbol in self._letters

    def rows(self, lines: Sequence[str]) -> list[list[Symbol]]:
        """The symbols of each line. An empty field of a spreadsheet's row is an empty cell."""
        if not _DECORATION.search("".join(self._own)):
            lines = [_DECORATION.sub("", line) for line in lines]
        fields = any(set(line.strip(" " + _SEPARATORS)) & set(_SEPARATORS) for line in lines)
        rows = []
        for row, line in enumerate(lines, 1):
            if fields and line.strip():
                line = " ".join(fields_of(line.strip(" |"), _SEPARATORS))
            found = [
                (piece, copy, word.start() + offset)
                for word in re.finditer(r"[^\s|,;]+", line)
                for piece, copy, offset in self._word(word[0], row)
            ]
            rows.append([Symbol(p, c, row, n, at) for n, (p, c, at) in enumerate(found, 1)])
        return rows


class Fitter:
    """Matches typed rows of symbols to the board's cells in each possible way."""

    def __init__(self, letters: Letters) -> None:
        self._letters = letters
        self._squares = letters.step == 1 and not any(c.kind for c in letters.catalog.board.cells)
        covered = letters.spots[: len(letters.catalog.board.cells)]
        self._cell = {spot: cell for cell, spot in enumerate(covered)}
        self._rows = [list(row) for _, row in groupby(sorted(letters.spots), lambda spot: spot[0])]
        self._width = 1 + max(column for _, column in letters.spots)

    def clean_reading(self, typed: Rows) -> CellSymbols | None:
        """The reading of a grid that has every row, and a symbol for every cell."""
        rows = [row for row in typed if row]
        return next(self._whole_rows(rows), None) if len(rows) >= len(self._rows) else None

    def other_readings(self, typed: Rows) -> Iterator[CellSymbols]:
        """Each way to read a grid that leaves something out, is turned, or has a spare column."""
        rows = [row for row in typed if row]
        short = len(rows) < len(self._rows)
        if short:
            yield from self._whole_rows(rows)
        found = self._turned(rows)
        if all(len(row) == self._width + 1 and row[-1].piece is None for row in rows):
            found.append(self._as_picture([row[:-1] for row in rows], 1))
        # Someone who types empty cells at the end of a row means to type them all.
        ragged = not any(row[-1].piece is None for row in rows)
        if ragged or (short and len(rows) < len(typed)):  # an empty line may be an empty row
            found.append(self._by_indent(typed))
        if ragged and not _has_spaces_for_cells(rows):
            found.append(self._in_order(rows, short=True))
        yield from (symbols for symbols in found if symbols is not None)

    def _whole_rows(self, rows: Rows) -> Iterator[CellSymbols]:
        found = self._in_order(rows), self._as_picture(rows, 1), self._as_picture(rows, 2)
        return (symbols for symbols in found if symbols is not None)

    def _turned(self, rows: Rows) -> list[CellSymbols | None]:
        """The grid after a quarter turn each way, or one way if the board shows no difference."""
        if not self._squares or [*map(len, rows)] != [len(self._rows)] * self._width:
            return []
        columns = list(zip(*rows, strict=True))
        views = self._letters.catalog.symmetries
        alike = any((view.motion, view.angle) == ("turn", 180) for view in views)
        turned = [columns[::-1], [column[::-1] for column in columns]][: 1 if alike else 2]
        return [self._as_picture(each, 1) for each in turned]

    def misfit(self, typed: Rows) -> InputError | None:
        """An error for the row that is too long or short, if the others show what was meant."""
        rows = [row for row in typed if row]
        if len(rows) > len(self._rows):
            return InputError(f"there are {len(rows)} rows, but the board has {len(self._rows)}")
        pictured = Counter(map(len, rows))[self._width] * 2 > len(rows)
        sizes = [self._width if pictured else len(row) for row in self._rows]
        wrong = [(row, size) for row, size in zip(rows, sizes, strict=False) if len(row) != size]
        readable = self.clean_reading(typed) or any(self.other_readings(typed))
        if not wrong or (2 * len(wrong) > len(rows) and readable):
            return None
        row, size = wrong[0]
        return InputError(
            f"row {row[0].row} has {len(row)} cells, but that row of the board has {size}. "
            f"Type {EMPTY} for each empty cell."
        )

    def stray(self, typed: Rows) -> InputError:
        """An error for the first piece that is typed where the board has no cell."""
        for spots, row in zip(self._rows, filter(None, typed), strict=False):
            for column, symbol in enumerate(row):
                if symbol.piece is not None and (spots[0][0], column) not in self._cell:
                    name = (
                        symbol.copy
                        if symbol.piece < 0
                        else self._letters.catalog.pieces[symbol.piece].name
                    )
                    return InputError(f"piece {name} is off the board at {where(symbol)}")
        return InputError("the rows don't match those of the board")

    def _placed(self, pairs: Sequence[tuple[tuple[int, int], Symbol]]) -> CellSymbols | None:
        pieces = [
            (self._cell.get(spot), symbol) for spot, symbol in pairs if symbol.piece is not None
        ]
        symbols = {cell: symbol for cell, symbol in pieces if cell is not None}
        return symbols if len(symbols) == len(pieces) else None

    def _in_order(self, rows: Rows, short: bool = False) -> CellSymbols | None:
        """A symbol for each cell, and none where the board has no cell."""
        pairs = list(zip(self._rows, rows, strict=False))
        if len(rows) > len(self._rows) or any(
            len(row) > len(spots) or (len(row) < len(spots) and not short) for spots, row in pairs
        ):
            return None
        return self._placed(
            [each for spots, row in pairs for each in zip(spots, row, strict=False)]
        )

    def _as_picture(self, rows: Rows, step: int) -> CellSymbols | None:
        """Symbols from the left edge, with blanks for the board's holes and corners too."""
        numbers = [spots[0][0] for spots in self._rows]
        if len(rows) == numbers[-1] + 1:
            numbers = list(range(len(rows)))  # rows with no cells are typed too
        if len(rows) > len(numbers) or step > self._letters.step:
            return None
        columns = {spots[0][0]: (spots[0][1] % step, spots[-1][1]) for spots in self._rows}
        pairs = []
        for number, row in zip(numbers, rows, strict=False):
            first, last = columns.get(number, (0, 0))
            if not last <= first + step * (len(row) - 1) < self._width + step - 1:
                return None
            pairs += [((number, first + step * index), symbol) for index, symbol in enumerate(row)]
        return self._placed(pairs)

    def _by_indent(self, rows: Rows) -> CellSymbols | None:
        """Each symbol in the column where it was typed."""
        nearest = min((b.indent - a.indent for row in rows for a, b in pairwise(row)), default=1)
        pitch = max(1, nearest // self._letters.step)
        symbols = [symbol for row in rows for symbol in row]
        if any(symbol.indent % pitch for symbol in symbols):
            return None
        return self._placed(
            [((symbol.row - 1, symbol.indent // pitch), symbol) for symbol in symbols]
        )


def _has_spaces_for_cells(rows: Rows) -> bool:
    """Whether the rows start at different columns, or their symbols are unevenly spaced."""
    steps = {after.indent - before.indent for row in rows for before, after in pairwise(row)}
    return len(steps) > 1 or len({row[0].indent for row in rows}) > 1


def where(symbol: Symbol) -> str:
    return f"row {symbol.row}, column {symbol.place}"
