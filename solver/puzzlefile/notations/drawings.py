"""Drawings that hold several shapes: apart from each other, or told apart by their letters."""

import functools
import itertools
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilefolio.common.limits import PICTURE
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids.grid import from_zero, plus
from tilefolio.solver.grids.picture import GAPS, TYPOGRAPHY, Spot, dedented, fields_of
from tilefolio.solver.grids.solid import layers_of
from tilefolio.solver.puzzlefile.notations.blocks import ROWS
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation

# What a reader sees as one symbol: a flag, or a character with its accents, tones and joined parts.
SYMBOL = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:[\u0300-\u036f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*"
)
_REMARK = re.compile(r"(?<!\S)#+ *[^\W0_].*")
_HEX_STEPS = ((0, -1, -1), (0, -1, 1), (0, 0, 2))
_PIECE_OR_GAP = ("0", "⬜", "⬛", "#")  # in a lettered solution


def picture_of(cells: Collection[Spot], node: Node, marks: Mapping[Spot, str] = {}) -> Node:
    """The cells as one picture or, if they have three coordinates, as a list of layers."""
    spots = {(0, *spot)[-3:]: marks.get(cell, "#") for spot, cell in from_zero(cells).items()}
    layers, rows, columns = (max(axis) + 1 for axis in zip(*spots, strict=True))
    PICTURE.check(layers * rows * columns, node.file, node.line)
    texts = [
        "/".join(
            "".join(spots.get((layer, row, column), ".") for column in range(columns))
            for row in range(rows)
        )
        for layer in range(layers)
    ]
    pictures = [replace(node, value=text, comment="", drawn=False) for text in texts]
    return pictures[0] if len(min(cells)) == 2 else replace(pictures[0], value=pictures)


def groups(marks: Mapping[Spot, str], steps: Iterable[Spot]) -> Iterator[list[Spot]]:
    """The spots in connected groups of one mark, in reading order. Steps are taken both ways."""
    both = [way for step in steps for way in (step, tuple(-number for number in step))]
    left = dict(marks)
    for first in sorted(marks):
        if (mark := left.pop(first, None)) is not None:
            group = [first]
            for spot in group:
                for other in (plus(spot, step) for step in both):
                    if left.get(other) == mark:
                        del left[other]
                        group.append(other)
            yield group


def _lines(node: Node) -> list[Node]:
    """A drawing's lines, whether they came as a block, as a list or as one text."""
    if isinstance(node.value, dict):
        node = node.value.get(ROWS, node)
    lines = []
    for item in node.items():
        if item.is_mapping:
            raise item.expected("a drawing")
        text = "\t".join(str(cell.value or "") for cell in item.items()) if item.value else ""
        text = unicodedata.normalize("NFC", text.translate(TYPOGRAPHY))
        lines += [replace(item, value=line) for line in text.split("\n")]
    if node.is_list and any("/" in str(line.value) for line in lines):
        return [
            replace(line, value=text) for line, text in zip(lines, dedented(lines), strict=True)
        ]
    return lines


def rows_of(node: Node) -> list[Node]:
    """A drawing's rows. Where slashes part them, each line is a picture of its own."""
    lines = _lines(node)
    pictures = [re.split(" / |/", str(line.value).removesuffix("/")) for line in lines]
    apart = lines[1:] and any(
        rows[1:] and (len(marks_in("".join(rows))) < 3 or " " not in "".join(rows))
        for rows in pictures
    )
    return [
        replace(line, value=row.rstrip(" "))
        for line, rows in zip(lines, pictures, strict=True)
        for row in ([*rows, ""] if apart and rows != [""] else rows)
    ]


def layers_in(node: Node) -> list[Node]:
    """A solid's layers, each as a list of its rows."""
    if node.is_mapping:
        node = replace(node, value=_lines(node), drawn=True)
    return [replace(rows[0], value=rows) for rows in layers_of(node)]


def marks_in(text: str) -> set[str]:
    return set(SYMBOL.findall(text.translate(TYPOGRAPHY))) - set(f"{GAPS} \t\n,;/")


def _are_names(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the words are each one cell, as in 9 10 10, and not the rows of small pictures."""
    words = set(itertools.chain(*rows)) - set(GAPS)
    long = {word for word in words if len(SYMBOL.findall(word)) > 1}
    repeated = any(one == other in long for row in rows for one, other in itertools.pairwise(row))
    numbers = all(re.fullmatch(r"\d\d?", word) for word in words) and max(map(len, rows)) > 1
    mixed = any(len(set(word)) > 1 for word in long) and len(set("".join(words))) > 2
    return mixed and all(map(str.isalnum, long)) and (repeated or numbers)


def _cells(rows: Sequence[Node]) -> list[list[str]]:
    """What each row has in each of its columns."""
    texts = textwrap.dedent("\n".join(str(row.value) for row in rows)).split("\n")
    if any(len(fields_of(text)) > 1 for text in texts):
        # A tab at the start of a row from a spreadsheet is a gap, unless every row has it.
        fields = [fields_of(text) if text.strip() else [] for text in texts]
        for row, own in zip(rows, fields, strict=True):
            if any(len(SYMBOL.findall(field)) > 1 for field in own) and not _are_names(fields):
                raise row.error(
                    "tabs or commas leave it unclear how this drawing's rows line up. "
                    "Part the shapes with spaces or blank lines."
                )
        return fields
    if _are_names(words := [text.split() for text in texts]):
        return words
    wide = any(unicodedata.east_asian_width(character) == "W" for character in "".join(texts))
    if wide and not any(" " in text.replace("  ", "") for text in texts):
        texts = [text.replace("  ", " ") for text in texts]  # an emoji is as wide as two spaces
    return [SYMBOL.findall(text) for text in texts]


def _blocks(rows: Sequence[Node]) -> list[list[int]]:
    """The runs of rows between blank lines."""
    runs = itertools.groupby(range(len(rows)), lambda row: bool(str(rows[row].value).strip()))
    return [list(run) for filled, run in runs if filled]


def headings_in(rows: Sequence[Node]) -> dict[int, str]:
    """The words that stand above shapes, by row. They show only where one mark draws them all."""
    blocks = [[(row, str(rows[row].value).strip()) for row in block] for block in _blocks(rows)]
    drawn = marks_in("".join(text for block in blocks for _, text in block[1:] if ":" not in text))
    plain = len(blocks) > 1 and len(drawn - {"0"}) == 1
    headings = {row: text for block in blocks for row, text in block if text.endswith(":")}
    for (row, text), *below in blocks if plain else ():
        others = {mark for mark in marks_in(text) - drawn - {"0"} if mark.isalnum()}
        cells, remark, _ = text.partition(" #")
        if len(others) > (not below) and not (remark and marks_in(cells) <= drawn):
            headings[row] = text
    return {row: text.rstrip(": ") for row, text in headings.items()}


class DrawnShape(NamedTuple):
    spots: list[Spot]
    node: Node  # its first row
    name: str
    block: int  # shapes between the same blank lines share it


class PieceDrawing:
    """The shapes in a drawing. Spots are (layer, row, column), in layer 0 if it is flat."""

    def __init__(self, layers: Sequence[Node], grid: str, reading: Interpretation) -> None:
        self.node, self.grid, self.solid = layers[0], grid, len(layers) > 1
        self.rows = [rows_of(layer) for layer in layers]
        self.headings = headings_in(self.rows[0])
        self.rows[0] = [
            replace(row, value="") if index in self.headings else row
            for index, row in enumerate(self.rows[0])
        ]
        self.blocks = _blocks(self.rows[0])
        self.characters: dict[tuple[int, ...], str] = {
            (layer, row, column): character
            for layer, rows in enumerate(self.rows)
            for row, cells in enumerate(_cells(rows))
            for column, character in enumerate(cells)
            if character != " "
        }
        PICTURE.check(len(self.characters), self.node.file, self.node.line)
        spaced = not any(plus(spot, (0, 0, 1)) in self.characters for spot in self.characters)
        self.step = 2 if spaced else 1
        self.steps = _HEX_STEPS if grid == "hex" else ((1, 0, 0), (0, 1, 0), (0, 0, self.step))
        self.marks = self._marks(reading)
        self.shapes = list(self._shapes())

    def _marks(self, reading: Interpretation) -> dict[Spot, str]:
        """The cells, each with the mark that it shares with the rest of its piece."""
        gaps = set(GAPS)
        kinds = set(self.characters.values())
        lettered = len(kinds - gaps) > 1
        for mark in (mark for mark in _PIECE_OR_GAP if lettered and mark in kinds):
            own = {spot: mark for spot, other in self.characters.items() if other == mark}
            binary = mark == "0" and len(kinds) == 2
            scattered = len(list(groups(own, self.steps))) > 1
            is_gap = binary or mark in gaps or (scattered and (mark == "0" or not self.blocks[1:]))
            if not self.blocks[1:]:
                usual, other = ("a gap", "cells") if is_gap else ("a piece", "a gap")
                fix = "Write '.' for each gap and a letter for each piece, or give the 'board'."
                doubt = Doubt(self.node, f"'{mark}'", usual, other, fix, fallback=binary)
                is_gap ^= reading.takes_other(mark, doubt)
            gaps = gaps | {mark} if is_gap else gaps - {mark}
        kinds -= gaps
        alike = self.grid == "triangle" or kinds <= set("xX") or kinds <= set("oO")
        return {
            spot: "#" if alike else mark for spot, mark in self.characters.items() if mark in kinds
        }

    def _shapes(self) -> Iterator[DrawnShape]:
        block_of = {row: block[0] for block in self.blocks for row in block}
        lettered = len(set(self.marks.values())) > 1
        for spots in groups(self.marks, self.steps):
            layer, row, _ = spots[0]
            block, mark = block_of.get(row, 0), self.marks[spots[0]]
            name = self.headings.get(block - 1, mark if lettered and mark.isalnum() else "")
            yield DrawnShape(spots, self.rows[layer][row], name, block)

    @property
    def has_pieces(self) -> bool:
        """Whether many cells have a neighbour of their own mark, unlike the letters of prose."""
        return 2 * sum(len(one.spots) for one in self.shapes if one.spots[1:]) >= len(self.marks)

    @functools.cached_property
    def is_solution(self) -> bool:
        """Whether pieces of different letters lie together."""
        outlines = list(groups(dict.fromkeys(self.marks, ""), self.steps))
        return self.has_pieces and len(outlines) < len(self.shapes)

    def check(self) -> None:
        """Refuse what would be read as pieces, but is likelier to be a slip."""
        self._check_blank_lines()
        self._check_remarks()

    def _check_remarks(self) -> None:
        """Refuse a comment such as "# A" among shapes of one mark, which would be read as cells."""
        usual = Counter(mark for mark in self.marks.values() if mark != "#").most_common(1)
        odd = [one for one in self.shapes if self.marks[one.spots[0]].isalnum()]
        if any(one.spots[1:] for one in odd):
            odd = [one for one in odd if self.marks[one.spots[0]] != usual[0][0]]
        if not odd or any(one.spots[1:] for one in odd):
            return
        remarks = [_REMARK.search(row) for row in dict.fromkeys(str(one.node.value) for one in odd)]
        if all(remarks) and remarks[0]:
            raise odd[0].node.error(
                f"'{shortened(remarks[0][0])}' could be a comment or cells. Start a comment with "
                "'# ' and give it a word of two letters or more."
            )

    def _check_blank_lines(self) -> None:
        """Refuse a drawing that got a blank line after each row, which would be read as bars."""
        rows = [block[0] for block in self.blocks]
        if len(rows) > 2 and all(len(block) == 1 for block in self.blocks):
            starts = {shape.spots[0][2] for shape in self.shapes}
            distances = {below - above for above, below in itertools.pairwise(rows)}
            if len(starts) > 1 or len(distances) > 1:
                raise self.rows[0][rows[0] + 1].error(
                    "there is a blank line after every row. Keep only those between shapes."
                )

    def picture(self, spots: Collection[Spot], node: Node) -> Node:
        step = 1 if self.grid == "hex" else self.step
        cells = {(*spot[not self.solid : 2], spot[2] // step): spot for spot in spots}
        marks = {cell: self.characters[spot] for cell, spot in cells.items()}
        return picture_of(cells, node, marks if self.grid == "triangle" else {})
