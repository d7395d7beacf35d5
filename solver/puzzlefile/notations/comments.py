"""Comments within a picture, where a # may also be a cell."""

import re
from collections.abc import Callable, Mapping

from tilefolio.solver.grids.picture import GAPS

# A comment has a word or a size. A run of one letter, such as XX, is cells and no word.
_WORD = r"(?P<letter>[^\W\d_])(?!(?P=letter))[^\W\d_]"
_SPACED = r"[^\s#,;]?[ \t][^#\n]{0,200}?"
COMMENT = rf"(?:#{{1,9}}|//)(?:(?:{_SPACED})?{_WORD}|{_SPACED}\d[x×]\d).*"
_COMMENT = re.compile(rf"(?<![^ \t]){COMMENT}")
_DRAWN = re.compile(r"[#*.^·_xXoOvV01■□ \t/+|-]+")
_QUOTED_ROW = re.compile(r"""\s*(["'])([^"'\\]*)\1\s*(?:#.*)?""")
_CORNERS = re.compile(r"\s*(?:[-\d./]+[\s,]+[-\d./]+|[(\[].*)\s*")

Lines = Mapping[int, str]  # by their indices in the file


def is_drawn(text: str) -> bool:
    """Whether the text has only the usual characters of a picture."""
    return bool(_DRAWN.fullmatch(text))


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(('"', "'"))


def without_comment(line: str) -> str:
    comment = _COMMENT.search(line)
    return line[: comment.start()] if comment and not is_drawn(comment[0]) else line


def is_comment(line: str) -> bool:
    return bool(line.strip()) and not without_comment(line).strip()


def bare(line: str) -> str:
    """A row without its comment and its quotes."""
    if quoted := _QUOTED_ROW.fullmatch(line):
        return quoted[2]
    return row if (row := without_comment(line)) == line else row.rstrip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _is_plain(rows: list[str]) -> bool:
    """Whether the rows draw all their cells with the same character, and so have no labels."""
    marks = set("".join(_words(" ".join(rows))).casefold()) - set(f"{GAPS}/0+")
    return len(marks) < 2 or marks <= set("^av")


def _possible_cells(lines: Lines) -> set[int]:
    """The lines whose comments could as well be a cell # and some labels."""
    rows = [bare(line).expandtabs() for line in lines.values() if not is_comment(line)]
    words = _words(" ".join(rows).replace("/", " "))
    runs = [word for word in words if word[1:]] if _is_plain(rows) else []
    # A run such as 10 or XX is a row of cells, unless a padded # shows that it is a label.
    labels = all(map(str.isalnum, runs)) and any(map(_is_padded, lines.values()))
    if any(map(is_quoted, lines.values())) or (runs and not labels):
        return set()
    spacing = max((len(gap) for row in rows for gap in re.findall(" +", row.strip())), default=1)
    right = max(map(len, rows), default=0)
    found = set()
    for index, line in lines.items():
        before = without_comment(line)
        comment, before = line[len(before) :], before.expandtabs()
        gap = len(before) - len(before.rstrip())
        set_off = before.strip() and gap > spacing and len(before) > right and "\t" not in line
        if re.match(r"#\s", comment) and (_is_padded(line) or not set_off):
            found.add(index)
    return found


def _comment(line: str) -> str:
    return line[len(without_comment(line)) :]


def _is_padded(line: str) -> bool:
    """Whether the # has more space after it than a comment's has."""
    return bool(re.match(r"#(?:  |\t)", _comment(line)))


def _full_rows(lines: Lines, doubtful: set[int]) -> tuple[set[int], bool]:
    """The doubtful lines that look like rows, and whether they surely are.

    They are if they fill a table of labels to its width, as in the clean form.
    """
    others = [bare(line) for n, line in lines.items() if n not in doubtful and bare(line).strip()]
    padded = {index for index in doubtful if _is_padded(lines[index])}
    widths = [len(_words(row)) for row in others or map(lines.__getitem__, padded)]
    full = {index for index in doubtful if len(_words(lines[index])) == max(widths, default=0)}
    labelled = not _is_plain(others) and not all(map(_CORNERS.fullmatch, others))
    if full and (labelled or full <= padded):
        return full, True
    return full | padded, False


def board_rows(lines: Lines, are_cells: Callable[[str, int, str], bool]) -> dict[int, str]:
    """A board's lines without their comments.

    Comments that could be cells fall in two groups: those that look like rows, and the rest. For
    each, `are_cells` is asked, with a name for it and the first one's index and text.
    """
    doubtful = _possible_cells(lines)
    full, surely = _full_rows(lines, doubtful)
    # A word such as #ab# is no comment if it is as long as the rows round it.
    lengths = {len(line.strip()) for line in lines.values() if not is_comment(line)}
    kept = {
        index
        for index, line in lines.items()
        if is_comment(line) and len(_words(line)) == 1 and len(line.strip()) in lengths
    }
    for name, group in (("row", full), ("comment", doubtful - full)):
        sure = surely and group is full
        if group and (sure or are_cells(name, min(group), _comment(lines[min(group)]))):
            kept |= group
    return {
        index: line if index in kept else bare(line)
        for index, line in lines.items()
        if index in kept or not is_comment(line)
    }
