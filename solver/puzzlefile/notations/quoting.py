"""Putting a puzzle file's pictures in quotes, before YAML misreads them. No line moves.

To YAML a row of # is a comment, a first row that starts with a gap sets the indentation, and rows
without a | run together. A picture of several lines becomes a list of its rows, tagged DRAWN.
"""

import json
import re
import textwrap

from tilefolio.common.errors import InputError
from tilefolio.common.yamlnode import Node, folded, shortened
from tilefolio.common.yamlslips import DRAWN, KEY, QUOTED, Mender
from tilefolio.solver.puzzlefile.notations.comments import (
    COMMENT,
    Lines,
    bare,
    board_rows,
    is_comment,
    is_drawn,
    is_quoted,
)
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation
from tilefolio.solver.puzzlefile.notations.pieces import ENTRY_KEYS

# The keys whose values are pictures. "pieces/*" is every item of `pieces`, or a piece's name in it.
_LABELLED = ("board", "boards/*")
_LETTERED = ("fixed", "marks")  # a row such as ##LL is no comment
_PICTURES = (*_LABELLED, *_LETTERED, "shape", "pieces/*")

_UNQUOTED = re.compile(
    r"((?:[#*./+]|0(?=[0 /]*#))[#*./0_+|-]*(?: +[#*./0_+|-]+)*)"
    rf"(?= *(?:[,\]}}\n]|\Z)| +{COMMENT})"
)
_WITH_HASH = re.compile(r"""[^\s"'“”„‘’\[{&*#][^\n#]*?(?<! ) # .*""")
_PADDED = re.compile(r'(?<=  )[^\s"\'“”„‘’,\[\]{}/]+(?:/ *[^\s,\]}/]+)+')
_FOLD = re.compile(r"[^\s\\] *\n *\S")
_BLOCK_START = re.compile(r"(&\w+ *)?(.*?) *$", re.MULTILINE)
_ITEM = re.compile(r"[ \t]*-(?:[ \t]|$)(.*)")
_RULE = re.compile(r"(?:# ?)?(?:-{3,}|\*{3,})")
_YAML = re.compile(r"""[:"'\[\]{}]|^\s*(?:- +)?[|>][-+\d]*\s*(?:#.*)?$""")
_SIZE = re.compile(r"\d+(?:\s*[xX×*]\s*\d+)+")
_NUMBERS = re.compile(r"\d\s*[xX×*]\s*\d|[2-9]")  # a size, or corners
_NO_PICTURE = re.compile(r"\d+ *(?:[xX×*]|by) *\d|convex|pyramid|\(|[-\d.]+,[-\d.]+ ", re.I)
_REMARK = re.compile(r"\s*#.*[^\W0_].*")  # a comment, where # can't start a row


def _list_items(lines: Lines) -> dict[int, str]:
    """The items of a list, without the comments between them; or nothing, if it is no list."""
    filled = {n: line for n, line in lines.items() if line.strip() and not _REMARK.fullmatch(line)}
    items = {index: item[1] for index, line in filled.items() if (item := _ITEM.fullmatch(line))}
    return items if len(items) == len(filled) else {}


class PictureMender(Mender):
    """A mender that also puts pictures in quotes."""

    def __init__(self, text: str, file: str, tab: int, reading: Interpretation) -> None:
        super().__init__(text, file, tab)
        self.reading = reading

    def name_under(self, parent: str, key: str) -> str:
        of_an_entry = parent == "pieces" and folded(key) in ENTRY_KEYS
        return f"{parent}/*" if f"{parent}/*" in _PICTURES and not of_an_entry else key

    def owns(self, key: str) -> bool:
        return key in _PICTURES

    def _are_cells(self, name: str, index: int, comment: str) -> bool:
        fix = (
            "Put a comment above the picture's key. For cells, fill the rows with '.' to one "
            "length, and write two spaces after the #."
        )
        line = Node(None, self.file, index + 1)
        doubt = Doubt(line, f"'{shortened(comment)}'", "a comment", "cells", fix)
        return self.reading.takes_other(name, doubt)

    def _leading_gaps(self) -> str:
        """The spaces before a picture without quotes, if they fill up its short first row."""
        match = _PADDED.match(self.text, self.at)
        if not match or re.search(r"[.·_□0-]", match[0]):
            return ""
        first, *others = map(len, match[0].split("/"))
        if first >= max(others) or (before := self.done[-1].rstrip(" "))[-1:] == "\n":
            return ""
        fix = "Write '.' for each gap, or put the picture in quotes."
        subject = f"the spaces before '{shortened(match[0])}'"
        doubt = Doubt(Node(None, self.file, self.line()), subject, "a margin", "gaps", fix)
        gaps = min(len(self.done[-1]) - len(before) - 1, max(others) - first)
        return " " * gaps * self.reading.takes_other("margin", doubt)

    def scalar(self, key: str, in_brackets: bool = False) -> bool:
        if not self.owns(key):
            return super().scalar(key, in_brackets)
        if gaps := self._leading_gaps():
            padded = _PADDED.match(self.text, self.at)
            return bool(padded and self.put(padded, json.dumps(gaps + padded[0])))
        if self.quote(_UNQUOTED, in_brackets):
            return True
        line = key in _LABELLED and not in_brackets and _WITH_HASH.match(self.text, self.at)
        if line and not _NO_PICTURE.match(line[0]):
            rows = board_rows({self.line() - 1: line[0]}, self._are_cells)
            return bool(self.put(line, json.dumps("".join(rows.values()), ensure_ascii=False)))
        quoted, number = QUOTED.match(self.text, self.at), self.line()
        found = super().scalar(key, in_brackets)
        if quoted and _FOLD.search(quoted[0]):
            raise InputError(
                "these quotes span several lines, which YAML would join into one row. "
                "Close the quote, or write | after the key and the rows below it without quotes.",
                self.file,
                number,
            )
        return found

    def _has_keys(self, start: int, depth: int) -> bool:
        """Whether the value below is a mapping, so that any # above its first key is a comment."""
        for index in range(start, len(self.typed)):
            if (text := self.typed[index].strip()) and not text.startswith("#"):
                return self.indent(index) > depth and bool(KEY.match(f"{text} "))
        return False

    def _lines(self, start: int, depth: int) -> dict[int, str]:
        """The lines from index `start` on that belong to a key at that depth."""
        rows: list[int] = []
        inner, outer = [], set()  # comments that are indented like rows, and the others
        for index in range(start, len(self.typed)):
            text, indent = self.typed[index].strip(), self.indent(index)
            if is_comment(text) and indent > depth:
                inner.append(index)
            elif is_comment(text):
                outer.add(index)
            elif text:
                item = _ITEM.match(text)
                if indent < depth or (indent == depth and not item):
                    # A row may lack its indentation if the first does, and none is set apart.
                    apart = (rows[-1] if rows else start - 1) < index - 1
                    if apart or item or not is_drawn(text) or _RULE.fullmatch(text):
                        break
                    if rows and self.indent(rows[0]) > depth:
                        raise InputError(
                            f"'{text[:60]}' is not indented like the picture above it. Indent "
                            "every row or, if this is a comment, leave a blank line before it.",
                            self.file,
                            index + 1,
                        )
                rows.append(index)
        filled = rows + inner
        span = range(min(filled), max(filled) + 1) if filled else ()
        return {index: self.typed[index] for index in span if index not in outer}

    def _rows(self, key: str, lines: Lines, marked: bool) -> tuple[dict[int, str], bool]:
        """A block's picture, or nothing if it is for YAML to read; and whether it was a list."""
        uncommented = re.sub(r"(?:^|\s)#.*", "", "\n".join(lines.values())).strip()
        if not marked and _SIZE.fullmatch(uncommented):
            return {}, False
        filled = [line for line in lines.values() if line.strip() and not _REMARK.fullmatch(line)]
        items = {} if marked else _list_items({n: x for n, x in lines.items() if not is_comment(x)})
        # In a table of labels, a row may start with the sign -.
        widths = [len(line.split()) for line in lines.values() if line.strip()]
        if key in _LABELLED and len(items) < len(widths) and min(widths) == max(widths) > 2:
            items = {}
        if items:
            if len({line.expandtabs().index("-") for line in filled if not is_comment(line)}) > 1:
                return {}, True  # lists in a list
            lines = items
        elif filled and all(map(is_quoted, filled)):
            lines = {index: line for index, line in lines.items() if not _REMARK.fullmatch(line)}
        if not marked and any(_YAML.search(bare(line)) for line in lines.values()):
            return {}, bool(items)
        if key in _LABELLED:
            rows = board_rows(lines, self._are_cells)
        else:
            whole = {n: x for n, x in lines.items() if is_comment(x)}
            rows = {n: bare(x) for n, x in lines.items() if n not in whole}
            rows |= whole if items or key in _LETTERED else {}
        # Before rows that are parted by slashes, the margin would shift only the first one.
        # A layer of several lines keeps its margin, to line up with the other layers.
        layer = key == "board" and len(rows) > 1 and _ITEM.match(self.typed[self.line() - 1])
        slashes = any("/" in row for row in rows.values())
        if slashes and not layer and not any(map(is_quoted, lines.values())):
            texts = textwrap.dedent("\n".join(rows.values())).split("\n")
            rows = dict(zip(rows, texts, strict=True))
        if items and not any(re.search(r"(?<!\S)#", row) for row in rows.values()):
            plain = rows == lines and not any(row.startswith(" ") for row in rows.values())
            if any(map(_NUMBERS.search, rows.values())) and (plain or key not in _LABELLED):
                return {}, True
        return rows if "".join(rows.values()).strip() else {}, bool(items)

    def block(self, key: str, depth: int) -> bool:
        start = _BLOCK_START.match(self.text, self.at)
        assert start
        anchor, rest = start.groups("")
        marked = bool(re.fullmatch(r"[|>][-+\d]*(?: *#.*)?", rest))
        drawing = not marked and is_drawn(rest) and not _NUMBERS.search(rest)
        if rest and not (marked or drawing or rest.startswith("#")):
            return False
        if not marked and self._has_keys(self.line(), depth):
            return False
        lines = self._lines(line := self.line(), depth)
        if drawing and any(text.strip() and not is_comment(text) for text in lines.values()):
            cause = "a picture of several rows starts on the line below. Write | after the colon."
            raise InputError(cause, self.file, line)
        rows, listed = ({}, False) if drawing else self._rows(key, lines, marked)
        if rows:
            self.put(start, f"{anchor} {'' if listed else DRAWN} [")
            for index in range(line, max(rows) + 1):
                row = f"{json.dumps(rows[index], ensure_ascii=False)}," if index in rows else ""
                self.at += 1 + len(self.typed[index].expandtabs(self.tab))
                self.done.append(f"\n{' ' * depth} {row}")
            self.done.append("]")
        return bool(rows)
