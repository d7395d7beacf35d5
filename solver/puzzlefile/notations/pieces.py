"""The ways to give `pieces`, each rewritten as a list of entries."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tilefolio.common.limits import PIECE_CELLS, PIECES
from tilefolio.common.yamlnode import Node, folded
from tilefolio.solver.grids.picture import TYPOGRAPHY, is_size, one_line
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.solver.puzzlefile.notations.arrays import CELL_KEYS, SQUARE_GRIDS, number_rows
from tilefolio.solver.puzzlefile.notations.blocks import ROWS
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import (
    SYMBOL,
    PieceDrawing,
    headings_in,
    layers_in,
    marks_in,
    rows_of,
)

ENTRY_KEYS = (
    *("name", "shape", "points", "corners", "copies", "flip", "colour", "group"),
    *("marks", "edges", "back", "turn"),
    *("set", "only", "except", "colours", *CELL_KEYS),
)

_LETTERED_SETS = {"pentominoes": "FILNPTUVWXYZ", "tetrominoes": "IJLOSTZ"}
_LETTERS = re.compile(r"[FIJLNOPSTUVWXYZ\s,+]+", re.IGNORECASE)
_SIZE = re.compile(r"\d+(?: *[x×*] *\d+)+", re.IGNORECASE)
_SPACED = re.compile(r" *([XxOo])(?: +\1)+ *")  # a row of cells, or the letters of pieces
LONGEST_NAME = 40


def mapping(node: Node, **fields: Node | str) -> Node:
    """A mapping at the node's line. Empty texts are left out."""
    values = {
        key: replace(node, value=value, key=key, comment="") if isinstance(value, str) else value
        for key, value in fields.items()
        if value
    }
    return replace(node, value=values, comment="")


def entries_of(
    pictures: Iterable[tuple[str, Node]], geometry: Geometry[Any], flip: bool = True
) -> list[Node]:
    """An entry for each shape among named pictures, in which equal pieces are no slip."""
    first: dict[object, tuple[str, Node]] = {}
    copies: Counter[object] = Counter()
    taken, cells = set(), 0
    for name, node in pictures:
        shape = geometry.read_piece(node)
        PIECE_CELLS.check(cells := cells + len(shape), node.file, node.line)
        copies[faces := geometry.faces(shape, flip)] += 1
        if faces not in first:
            first[faces] = "" if name in taken else name[:LONGEST_NAME], node
            taken.add(name)
            PIECES.check(len(first), node.file, node.line)
    return [
        mapping(node, name=name, shape=node, copies=str(copies[faces]), flip="" if flip else "no")
        for faces, (name, node) in first.items()
    ]


def _is_block(node: Node) -> bool:
    return isinstance(node.value, dict) and ROWS in node.value


def _is_shape(node: Node) -> bool:
    """Whether a value is one shape, as against the name of something."""
    if not isinstance(node.value, str):
        return node.is_list and bool(node.value)
    marks = {mark.casefold() for mark in marks_in(node.value)}
    if _LETTERS.fullmatch(node.value) and "\n" not in node.value.strip():
        return marks in ({"x"}, {"o"}) and bool(re.fullmatch(r"\w\w+", node.value))
    drawn = len(marks) == 1 or len(marks - {"0"}) == 1 or (bool(marks) and marks <= set("^v"))
    return drawn or bool(_SIZE.fullmatch(node.value) or number_rows(node))


def _is_table(items: Sequence[Node]) -> bool:
    """Whether a list's items are the rows of one drawing, and not a piece each."""
    if any(item.drawn for item in items):
        return False
    if all(item.is_list for item in items):
        rows = [[cell.value for cell in item.items()] for item in items]
        cells = [cell for row in rows for cell in row if isinstance(cell, str)]
        if len({len(row) for row in rows}) > 1 or len(cells) < sum(map(len, rows)):
            return False
        numbered = all(map(str.isdigit, cells)) and not set("".join(cells)) <= set("01")
        single = all(len(SYMBOL.findall(cell.translate(TYPOGRAPHY))) < 2 for cell in cells)
        return (numbered or single) and len(set(cells)) > 1
    texts = [item.value for item in items if isinstance(item.value, str)]
    if len(texts) < max(2, len(items)) or any(re.search(r"[/\n(]", text) for text in texts):
        return False
    if all(_is_shape(item) or _SPACED.fullmatch(str(item.value)) for item in items):
        return any(text != text.strip(". 0") for text in texts if not _SIZE.fullmatch(text))
    return len({len(text) for text in texts}) == 1 and len(texts[0]) > 1


class PieceReader:
    def __init__(
        self, geometry: Geometry[Any], sets: Sequence[str], reading: Interpretation
    ) -> None:
        """`sets` are those of every grid, so that the loader can say which grid a set needs."""
        self.geometry, self.sets, self.reading = geometry, tuple(sets), reading
        self.drawn_grid = geometry.name in (*SQUARE_GRIDS, "hex", "triangle")

    def _names_a_set(self, node: Node) -> bool:
        """Whether the node is a set's name, even a misspelt one, which the loader reports."""
        word = folded(node.value).removeprefix("onesided") if isinstance(node.value, str) else ""
        return word.startswith(self.sets) or bool(
            re.search("omino|iamond|hexe|cube|macmahon", word)
        )

    def _lettered_layers(self, node: Node) -> list[Node]:
        """The layers, if the node is a solid's lettered solution."""
        items = node.items()
        pictures = all(item.drawn or item.is_text for item in items) and any(
            item.drawn or "/" in str(item.value) for item in items
        )
        flat = self.geometry.flips or (node.is_mapping and not _is_block(node))
        if flat or (node.is_list and not pictures and not node.drawn):
            return []
        if any(is_size(item) or not (item.value or node.drawn) for item in items):
            return []
        layers = layers_in(node)
        texts = ["".join(str(row.value) for row in layer.items()) for layer in layers]
        marks = [marks_in(text) - {"0"} for text in texts]
        mixed = [len(each) > 1 for each in marks]
        shared = any(below & above for below, above in itertools.pairwise(marks))
        if not any(mixed) or not (pictures or shared or all(mixed)):
            return []
        if not node.is_list and (not layers[1:] or headings_in(rows_of(node))):
            return []
        if self.geometry.name != "cube":
            raise node.error(
                f"a lettered solution in layers is not read on the {self.geometry.name} grid. "
                "Give the 'board', and each piece by its 'shape'."
            )
        return layers

    def drawing(self, node: Node) -> PieceDrawing | None:
        """The node as one drawing, unless it is a list, a mapping or a name."""
        items = node.items() if node.value else []
        if not self.drawn_grid or not items or any(map(self._names_a_set, items)):
            return None
        if layers := self._lettered_layers(node):
            return PieceDrawing(layers, "cube", self.reading)
        if isinstance(node.value, str):
            rows = re.split("[/\n]", node.value.strip())
            if _is_shape(node) and "\n" not in node.value and re.search(r"/.* .*/", node.value):
                raise node.error(
                    "these spaces could be gaps, or could part the pieces. Write '.' for a gap, "
                    'and give the pieces as a list, such as ["##/#.", "###"].'
                )
            is_drawing = len(rows) > 1 or (_is_shape(node) and not _SIZE.fullmatch(node.value))
            is_drawing = is_drawing and not number_rows(node)
        else:
            is_drawing = _is_block(node) or (node.is_list and _is_table(items))
        return PieceDrawing([node], self.geometry.name, self.reading) if is_drawing else None

    def from_drawing(self, drawing: PieceDrawing) -> list[Node]:
        if not drawing.shapes:
            raise drawing.node.error(f"'{drawing.node.key}' has no cells, only gaps.")
        drawing.check()
        kind = "a lettered solution" if drawing.is_solution else "one drawing"
        self.reading.note(f"the pieces as {kind}, which holds {len(drawing.shapes)}")
        pictures = ((one.name, drawing.picture(one.spots, one.node)) for one in drawing.shapes)
        return entries_of(pictures, self.geometry)

    def _own(self, node: Node, name: str = "") -> Node:
        return mapping(node, name=name, **{self.geometry.piece_key: node})

    def _named(self, node: Node) -> Iterator[Node]:
        """The entries of a mapping, which is one entry or else has a key for each piece."""
        values = node.entries()
        counts = all(
            re.fullmatch(r"\d|[2-9]\d|10|any|\d-\d", str(v.value)) for v in values.values()
        )
        if not values or any(folded(key) in ENTRY_KEYS for key in values):
            yield node
        elif counts and all(len(key) == 1 and key.isupper() and self._has(key) for key in values):
            yield from self._lettered([(key, count, count) for key, count in values.items()])
        elif all(
            value.is_mapping or _is_shape(value) or len(str(value.value)) < 2
            for value in values.values()
        ):
            self.reading.note("the pieces as a mapping from name to shape")
            for name, value in values.items():
                if value.is_mapping:
                    keys: dict[str, Node | str] = {"name": name, **value.entries()}
                    yield mapping(value, **keys)
                else:
                    yield self._own(value, name)
        elif any(map(_is_shape, values.values())):
            odd = next(value for value in values.values() if not _is_shape(value))
            raise odd.expected('a picture with one character for its cells, such as "##/#."')
        else:
            yield node

    def _has(self, letters: str) -> bool:
        return "pentominoes" in self.geometry.sets and bool(_LETTERS.fullmatch(letters))

    def _lettered(self, letters: Sequence[tuple[str, Node, Node | str]]) -> Iterator[Node]:
        """An entry for each letter, given with its node and its copies."""
        used = {letter.upper() for letter, _, _ in letters}
        sets = [name for name, known in _LETTERED_SETS.items() if used <= set(known)]
        name = (*sets, "pentominoes")[0]
        doubt = Doubt(letters[0][1], "the letters", name, "tetrominoes", "", fallback=True)
        if sets[1:] and self.reading.takes_other("tetrominoes", doubt):
            name = sets[1]
        self.reading.note(f"letters as the names of {name}")
        for letter, node, copies in letters:
            yield mapping(node, set=name, only=letter, copies=copies)

    def _as_word(self, item: Node) -> Node:
        """The item as text, if it is a set's name that was quoted as a picture of one row."""
        word = replace(item, value=one_line(item), drawn=False)
        return word if item.drawn and self._names_a_set(word) else item

    def _is_spaced_picture(self, item: Node) -> bool:
        """Whether to read X X as a row of cells, and not as two X pentominoes."""
        if not item.is_text or not _SPACED.fullmatch(str(item.value)):
            return False
        fix = 'Draw a piece with #, as in "##", or name it: {set: pentominoes, only: X}.'
        doubt = Doubt(item, f"'{item.value}'", "the letters of pieces", "a picture", fix)
        return self.reading.takes_other("letters", doubt)

    def entries(self, node: Node) -> list[Node]:
        """The entries of anything but one drawing."""
        items = [self._as_word(item) for item in node.items()]
        marks = marks_in("".join(str(item.value) for item in items if _is_shape(item)))
        entries, letters = [], []
        for item in items:
            text = item.value if isinstance(item.value, str) else ""
            # A lone X among pictures of X is one too.
            if _is_shape(item) or text in marks or self._is_spaced_picture(item):
                self.reading.note("the pieces as a list of shapes")
                entries.append(self._own(item))
            elif item.is_mapping:
                entries += self._named(item)
            elif self._has(text):
                letters += [(letter, item, "") for letter in text if letter.isalpha()]
            else:
                entries.append(item)
        return [*entries, *(self._lettered(letters) if letters else ())]
