"""Pictures of cells, typed as rows of characters."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tilefolio.common.limits import CELLS, PICTURE
from tilefolio.common.yamlnode import Node, shortened

Spot = tuple[int, ...]  # row and column

GAPS = ".·∙_-□⬜"
TYPOGRAPHY = str.maketrans({"…": "...", "\ufe0f": None, "＃": "#", "．": "."})
_TIMES = r"\s*(?:[x×✕✖*х]|by)\s*"
_SIZE = re.compile(rf"\d{{1,15}}(?:{_TIMES}\d{{1,15}})+", re.IGNORECASE)


def one_line(node: Node) -> str:
    """The text of a value that is a single line, or else nothing."""
    items = node.value if isinstance(node.value, list) else [node]
    text = str(items[0].value).strip() if len(items) == 1 and items[0].is_text else ""
    return "" if "\n" in text else text


def is_size(node: Node) -> bool:
    return bool(_SIZE.fullmatch(one_line(node)))


def size_of(node: Node, solid: bool = False) -> tuple[int, ...] | None:
    """Rows and columns, if a shape is given by its size. A `solid` may have layers before them."""
    text = one_line(node)
    size = tuple(map(int, re.findall(r"\d+", text))) if is_size(node) else ()
    if not 2 <= len(size) <= 2 + solid:
        if size or (re.search("[2-9]", text) and not re.search(r"[,(\[]", text)):
            if solid:
                raise node.expected("a size in layers, rows and columns, such as 3x4x5, or layers")
            hint = " (a box needs 'grid: cube')" * (len(size) == 3)
            raise node.expected(f"a size in rows and columns, such as 6x10{hint}, or a drawing")
        return None
    if not all(size):
        raise node.error(f"a board of {text} has no cells.")
    CELLS.check(math.prod(size), node.file, node.line)
    return size


def corner(spots: Iterable[Spot]) -> Spot:
    """The top row and the leftmost column."""
    return tuple(map(min, zip(*spots, strict=True)))


def fields_of(line: str, separators: str = "\t,;") -> list[str]:
    """The cells of a row from a spreadsheet, which leaves the field of a gap empty."""
    return [field.strip() or "." for field in re.split(f"[{separators}]", line)]


def _at_slashes(node: Node, text: str) -> list[str]:
    rows = text.split("/")
    if not rows[1:] or not all(row.startswith(" ") for row in rows[1:]):
        return rows
    # Each slash has a space after it, which may be a gap or may be there for the eye.
    bare = [row.strip() for row in rows]
    if len(set(map(len, bare))) == 1 and set(text) & set(GAPS + "0"):
        return bare
    drawn_gap = any(row[1:2] in set(GAPS) for row in rows[1:])
    if all(row.endswith(" ") for row in rows[:-1]) or (drawn_gap and len(set(map(len, rows))) > 1):
        raise node.error(
            "the spaces round the slashes could be gaps. Leave them out, and write '.' for a gap."
        )
    return rows


def _listed_row(item: Node) -> str:
    """A row that was typed as a list of its cells, with commas between them."""
    cells = []
    for cell in item.items():
        if not isinstance(cell.value, str) or re.search(r"[\s,;]", cell.value.strip()):
            raise item.error(
                f"each item of a row must be one cell, unlike '{shortened(str(cell.value))}'. "
                "For a label with a space or a comma, use the key 'labels'."
                if cell.is_text
                else "each item of a row must be one cell, such as 1 or 0, or one label."
            )
        cells.append(cell.value.strip().translate(TYPOGRAPHY) or ".")
    return ",".join(cells)


def rows_of(node: Node, slashes: bool = True) -> list[Node]:
    """The rows, whether they came as a list, as lines or, if `slashes`, between slashes."""
    if not node.value or node.is_mapping:
        raise node.expected("a picture, with a row to a line or a slash between rows")
    rows = []
    for item in node.items():
        if item.is_list:
            rows.append(replace(item, value=_listed_row(item)))
        elif isinstance(item.value, str) and not re.match(r" *#\S", item.comment):
            for line in item.value.translate(TYPOGRAPHY).split("\n"):
                parts = _at_slashes(item, line) if slashes else [line]
                rows += [replace(item, value=row) for row in parts]
        else:
            raise item.error('each row of a picture must be text. Put it in quotes: "##.#".')
    return rows


def dedented(rows: Sequence[Node]) -> list[str]:
    return textwrap.dedent("\n".join(str(row.value).rstrip() for row in rows)).split("\n")


def _without_separators(rows: list[Node]) -> list[str]:
    """The rows' text, with one character for each cell."""
    texts = dedented(rows)
    fields = [fields_of(text) for text in texts]
    if all(len(cells) == 1 for cells in fields):
        return texts
    for row, cells in zip(rows, fields, strict=True):
        if any(len(cell) > 1 for cell in cells):
            raise row.error(
                "tabs or commas leave it unclear how this picture's rows line up. "
                "Indent with spaces, write '.' for a gap, and give each row a line of its own."
            )
    return ["".join(cells) if text else "" for text, cells in zip(texts, fields, strict=True)]


class Picture:
    """Every character of a picture but the spaces, by row and column."""

    def __init__(self, node: Node, rows: list[Node] | None = None, sized: bool = False) -> None:
        """`sized` says that the caller knows the picture's size, which settles any blank line."""
        self.node = node
        self.rows = rows or rows_of(node)
        texts = _without_separators(self.rows)
        PICTURE.check(len(texts) * max(map(len, texts), default=0), node.file, node.line)
        self.characters: dict[Spot, str] = {
            (row, column): character
            for row, text in enumerate(texts)
            for column, character in enumerate(text)
            if character != " "
        }
        self._check_blank_lines([row for row, text in enumerate(texts) if text], sized)

    def _check_blank_lines(self, filled: Sequence[int], sized: bool) -> None:
        if not filled:
            raise self.node.error(f"'{self.node.key}' is empty. Draw its cells, a row to a line.")
        blanks = set(range(filled[0], filled[-1])) - set(filled)
        if len(filled) > 2 and all(row + 1 in blanks for row in filled[:-1]):
            raise self.rows[min(blanks)].error(
                "there is a blank line after every row. Remove them or, if they part the board, "
                "write dots in them."
            )
        if blanks and not sized:
            raise self.rows[min(blanks)].error(
                "a blank line in a picture can be a row without cells, which parts the shape, or "
                "no row at all. Write dots in it for the first, or else remove it."
            )

    def row(self, spot: Spot) -> Node:
        """The line that a message about the spot should name."""
        return self.rows[spot[0]]

    def close_up(self) -> None:
        """Remove the spacing from a picture that has spaces between all of its columns."""
        left = corner(self.characters)[1]
        step = math.gcd(*(column - left for _, column in self.characters))
        if step > 1:
            self.characters = {
                (row, (column - left) // step): character
                for (row, column), character in self.characters.items()
            }

    def marks(self) -> dict[Spot, str]:
        """The characters that are not gaps."""
        marks = {spot: mark for spot, mark in self.characters.items() if mark not in GAPS}
        if not marks:
            raise self.node.error(f"'{self.node.key}' has no cells, only gaps.")
        return marks

    def cells(self, usual: str) -> list[Spot]:
        """The spots that hold a cell. Any one character may stand for cells in place of `usual`."""
        marks = self.marks()
        kinds = {mark.casefold() for mark in marks.values()}
        if len(kinds) == 2 and "0" in kinds and "o" not in kinds and marks == self.characters:
            return [spot for spot, mark in marks.items() if mark != "0"]
        first = next(iter(marks.values()))
        for spot, mark in marks.items():
            if mark.casefold() != first.casefold():
                hint = " Triangles need 'grid: triangle'." if "^" in kinds else ""
                if re.search(r"(?:^|\s)#\s+\w", str(self.row(spot).value)):
                    hint = " A comment in a picture needs a word of two letters or more."
                raise self.row(spot).error(
                    f"the picture has both '{first}' and '{mark}', so its cells are unclear. "
                    f"Write '{usual}' for a cell and '.' for a gap, and nothing else.{hint}"
                )
        return list(marks)
