"""From a file's content, in any notation, to a puzzle."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.limits import FILE_BYTES
from tilefolio.common.textfile import decoded, plain_text
from tilefolio.common.yamlfile import parse_yaml
from tilefolio.common.yamlnode import Node, folded
from tilefolio.common.yamlslips import PictureKeys
from tilefolio.solver.analysis.areas import areas_differ, no_choice_adds_up
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.families import build_puzzle, selected
from tilefolio.solver.puzzlefile.foreign.burrtools import read_burrtools
from tilefolio.solver.puzzlefile.foreign.polycube import is_polycube, read_polycube
from tilefolio.solver.puzzlefile.foreign.xmlfile import is_xml
from tilefolio.solver.puzzlefile.notations.blocks import quote_drawings
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation
from tilefolio.solver.puzzlefile.notations.pieces import ENTRY_KEYS
from tilefolio.solver.puzzlefile.notations.plain import plain_rows, plain_shapes
from tilefolio.solver.puzzlefile.notations.rewriting import (
    clean_form,
    gaps_in_board,
    set_names,
)

_PICTURE_KEYS: PictureKeys = {
    **dict.fromkeys(("board", "boards/*", "shape", "pieces/*"), False),
    **dict.fromkeys(f"pieces/{folded(key)}" for key in ENTRY_KEYS),
    "fixed": True,
}

Rewrite = Callable[[Interpretation], Node]  # gives a file's clean form


def _adds_up(rewrite: Rewrite, otherwise: tuple[str, ...]) -> bool:
    try:
        with Context(warning=lambda _: None):
            puzzle = build_puzzle(rewrite(Interpretation(otherwise)), "")
    except InputError:
        return False
    # That no choice of copies adds up is an answer, and no reason to drop the likelier meaning.
    lenient = puzzle.family or not otherwise
    return not areas_differ(puzzle) and bool(lenient or not no_choice_adds_up(puzzle))


def _settled(rewrite: Rewrite, name: str) -> Puzzle:
    """The puzzle under the likeliest interpretation whose areas agree."""
    root = rewrite(reading := Interpretation())
    if doubts := reading.doubts:
        sizes = range(len(doubts) + 1)
        choices = [each for size in sizes for each in itertools.combinations(doubts, size)]
        agreeing = [choice for choice in choices if _adds_up(rewrite, choice)]
        for key, doubt in doubts.items():
            if doubt.question and len({key in choice for choice in agreeing}) > 1:
                if doubt.fatal:
                    raise doubt.node.error(doubt.question)
                doubt.node.warn(doubt.question)
        if agreeing and agreeing[0]:
            root = rewrite(reading := Interpretation(agreeing[0]))
    puzzle = build_puzzle(root, name)
    gaps = gaps_in_board(root, puzzle) if areas_differ(puzzle) else 0
    return replace(puzzle, notes=tuple(reading.notes), gaps=gaps)


def puzzle_of_node(root: Node, name: str) -> Puzzle:
    return _settled(lambda reading: clean_form(root, reading), name)


def puzzle_of_content(
    content: str | bytes, name: str, file: str, member: str | None, by_pieces: bool
) -> Puzzle:
    """The content tells the format. `member` also chooses among another program's problems."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if is_xml(data):
        puzzle = _settled(lambda reading: read_burrtools(data, file, member, reading), name)
        return selected(puzzle, None, by_pieces)
    FILE_BYTES.check(len(content), file)
    text = plain_text(content, file) if isinstance(content, str) else decoded(content, file)
    if is_polycube(text):
        puzzle = _settled(lambda reading: read_polycube(text, file, member, reading), name)
        return selected(puzzle, None, by_pieces)
    if rows := plain_rows(text, file):
        puzzle = _settled(lambda reading: plain_shapes(rows, reading), name)
    else:
        quoted = quote_drawings(text, set_names())
        puzzle = puzzle_of_node(parse_yaml(quoted, file, _PICTURE_KEYS), name)
    return selected(puzzle, member, by_pieces)
