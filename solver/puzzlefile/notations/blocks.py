"""Putting a drawing of all the pieces in quotes, before YAML misreads it.

The loader's own pictures become lists of rows. Under `pieces` a list already means several pieces,
so a drawing becomes {"|": [row, ...]}, with each row still on its line.
"""

import json
import re
from collections.abc import Collection, Sequence

from tilefolio.common.yamlnode import folded
from tilefolio.solver.puzzlefile.notations import comments

ROWS = "|"

_OPENER = re.compile(
    r"""(?P<key>[ \t]*["']?(?:pieces|solution)["']? *:)[ \t]*+(?P<anchor>&\w+ *+)?"""
    r"(?P<mark>[|>][-+\d]*)?(?:[ \t]*(?:#[ \t][^#]*?[^\W_]|#+[ \t]?[^\W\d_]{2}).*)?",
    re.IGNORECASE,
)
_YAML = re.compile(r"""[:"'\[\]{}]|^\s*(?:- +[^\s#.-]|- +#\S|-\s*$|\*\w+\s*$)""")
_ITEM = re.compile(r"\s*-(?:\s|$)")
_REMARK = re.compile(r"\s*#.*[^\W0_]")  # a comment, where # can't start a row
_END = re.compile(r"(?:-{3,}|```)\s*")


def without_comment(row: str) -> str:
    """In a drawing a comment has a space after its #, since #ab may be three lettered cells."""
    cells = comments.without_comment(row)
    return cells if re.match(r"(?:#{1,3}|//) ", row[len(cells) :]) else row


def is_comment(row: str) -> bool:
    return bool(row.strip()) and not without_comment(row).strip()


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def _body(lines: list[str], start: int, depth: int) -> list[int]:
    """The lines below a key at that depth. They may lack their indentation, if the first does."""
    body: list[int] = []
    flush = True
    for index in range(start, len(lines)):
        line = without_comment(lines[index])
        if not line.strip():
            continue
        ends = not flush or _YAML.search(line) or _END.fullmatch(line)
        if _indent(line) <= depth and ends and not _ITEM.match(line):
            break
        flush = flush and (bool(body) or _indent(line) <= depth or "#" not in line)
        body.append(index)
    return body


def _is_yaml(rows: Sequence[str]) -> bool:
    """Whether the rows are YAML. A drawing's row may start with - too, but not every row."""
    rows = [row for row in rows if not _REMARK.match(row)] or rows
    outer = [row for row in rows if _indent(row) <= _indent(rows[0])]
    return any(map(_YAML.search, rows)) or all(map(_ITEM.match, outer))


def quote_drawings(text: str, sets: Collection[str]) -> str:
    """The file with each drawing of pieces in quotes. No line moves."""
    lines = text.split("\n")
    end = 0
    for index, line in enumerate(lines):
        if index < end or not (opener := _OPENER.fullmatch(line.rstrip())):
            continue
        key, anchor, mark = opener.groups("")
        if not (body := _body(lines, index + 1, depth := _indent(line))):
            continue
        end = body[-1] + 1
        rows = [without_comment(lines[row]) for row in body]
        names_sets = any(folded(row).removeprefix("onesided").startswith((*sets,)) for row in rows)
        if names_sets or (not mark and _is_yaml(rows)):
            continue
        lines[index] = f'{key} {anchor} {{"{ROWS}": ['
        for row in range(index + 1, end):
            quoted = json.dumps(without_comment(lines[row]), ensure_ascii=False)
            lines[row] = "" if is_comment(lines[row]) else f"{' ' * depth}  {quoted},"
        lines[end - 1] += "]}"
    return "\n".join(lines)
