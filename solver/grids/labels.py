"""Pictures in which each cell is a word, such as the board of a calendar."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids.picture import GAPS, Spot, dedented, fields_of

LONGEST_LABEL = 40

_Word = re.Match[str]


def _has_remarks(lines: Sequence[Sequence[str]], usual: Collection[str]) -> bool:
    """Whether this may be a picture without labels, with comments such as "# A" among its rows."""
    rows = []
    for line in lines:
        starts = (n for n, word in enumerate(line[1:]) if line[n] == "#" and word.strip(GAPS + "#"))
        rows.append(line[: next(starts, None)])
    cut = [len(row) for row, line in zip(rows, lines, strict=True) if row != line]
    words = [word for row in rows for word in row]
    cells = [character for word in words for character in word if character not in GAPS]
    plain = len({*cells} - {"0"}) < 2 or {*cells} <= {*usual}
    if not cut or not plain or len(cells) < 2:
        return False
    widths = [len(row) for row, line in zip(rows, lines, strict=True) if row == line]
    overhangs = max(map(len, lines)) > max(widths, default=math.inf)
    even = len(lines) > 1 and len(set(map(len, lines))) == 1
    runs = any(word[1:] for word in words)
    # A comment with a real word has been taken out already, so any such word is a label.
    if any(re.search(r"[^\W\d_]{2}", word) for line in lines for word in line if word not in words):
        return runs and not even
    return runs or overhangs or ("#" not in cells and not (even and widths))


def is_labelled(rows: Sequence[Node], marks: str, usual: Collection[str]) -> bool:
    """Whether the rows hold a word for each cell, and can't be read as a character for each.

    `marks` are the words for a cell without a label, and `usual` the characters that may differ
    within a picture without labels.
    """
    lines = [re.findall(r"[^\s,;]+", str(row.value)) for row in rows]
    words = {word for line in lines for word in line}
    characters = set("".join(words)) - set(GAPS + "/")
    kinds = {character.casefold() for character in characters}
    binary = len(kinds) == 2 and "0" in kinds and max(map(len, words)) == 1 and words == characters
    if len(kinds) < 2 or binary or characters <= {*usual} or words <= {*marks, *GAPS}:
        return False
    if any(word[1:] and ("#" in word or not word.strip(marks + GAPS + "/")) for word in words):
        return False  # a run of cells, as in "## .X"
    if _has_remarks(lines, {*usual, *marks}):
        return False
    return max(map(len, lines)) > 1 + (len(lines) == 1)


def _in_columns(lines: Sequence[Sequence[_Word]], span: int) -> dict[Spot, str] | None:
    """The words by their place on the page, if they line up in columns of one width.

    A word may be `span` columns wide.
    """
    found: list[tuple[int, dict[Spot, str]]] = []
    for edge in (_Word.start, _Word.end):
        left = min(edge(word) for line in lines for word in line)
        width = math.gcd(*(edge(word) - left for line in lines for word in line))
        # Only a word at the outer end of its row, or in the first column, may be wider.
        if edge is _Word.start:
            inner = [word for line in lines for word in line[:-1]]
        else:
            inner = [word for line in lines for word in line if word.end() > left]
        if width and all(len(word[0]) < span * width for word in inner):
            words: dict[Spot, str] = {
                (row, (edge(word) - left) // width): word[0]
                for row, line in enumerate(lines)
                for word in line
            }
            found.append((width, words))
    # Words that line up at one edge may by chance do so at the other, but in narrower columns.
    return max(found, key=lambda each: each[0])[1] if found else None


def _check_no_blank_cells(rows: Sequence[Node], lines: Sequence[Sequence[_Word]]) -> None:
    """Refuse a word that stands to the right of where the next column has begun."""
    longest = max(lines, key=len)
    for row, line in zip(rows, lines, strict=True):
        for word, later in zip(line, longest[1:], strict=False):
            wide = word.string[: word.start()].endswith("  ") and word.start() >= later.start()
            if wide and (len(line) < len(longest) or word is line[0]):
                raise row.error(
                    f"it is unclear in which column '{shortened(word[0])}' stands. "
                    "Write '.' for each gap before it."
                )


def words_of(rows: Sequence[Node], staggered: bool) -> dict[Spot, str]:
    """Every word and gap, by row and column. `staggered` cells lie in every second column."""
    texts = dedented(rows)
    if separated := any(len(fields_of(text)) > 1 for text in texts):
        fields = [fields_of(text) if text else [] for text in texts]
        for row, words in zip(rows, fields, strict=True):
            if spaced := [word for word in words if " " in word]:
                raise row.error(
                    f"'{shortened(spaced[0])}' could be one label or several. Part all the "
                    "cells by spaces, or all by commas or tabs, and write no space in a label."
                )
        texts = [" ".join(words) for words in fields]
    lines = [list(re.finditer(r"\S+", unicodedata.normalize("NFC", text))) for text in texts]
    in_order: dict[Spot, str] = {
        (y, x): word[0] for y, line in enumerate(lines) for x, word in enumerate(line)
    }
    in_step = len({sum(spot) % 2 for spot, word in in_order.items() if word != "."}) == 1
    # With no margin and the same space between all the words, no gap can be left blank.
    spaces = {space for text in texts for space in re.findall(" +", text)}
    flush = len(spaces) < 2 and not any(text.startswith(" ") for text in texts)
    if separated or (in_step and max(map(len, lines)) > 1 if staggered else flush):
        return in_order
    if columns := _in_columns(lines, 1 + staggered):
        return columns
    if not staggered:
        _check_no_blank_cells(rows, lines)
    return in_order


def checked_label(node: Node, word: str) -> str:
    label = " ".join(unicodedata.normalize("NFC", word).split())
    if not 0 < len(label) <= LONGEST_LABEL:
        raise node.error(
            f"a label has 1 to {LONGEST_LABEL} characters, unlike '{shortened(word)}'."
        )
    return label


def written(words: Mapping[Spot, str]) -> list[str]:
    """The rows of a picture of these words, in columns of one width."""
    width = max(map(len, words.values()))
    rows, columns = (range(max(axis) + 1) for axis in zip(*words, strict=True))
    return [" ".join(words.get((y, x), ".").ljust(width) for x in columns).rstrip() for y in rows]
