"""From a file's content, in any notation, to a puzzle."""

import functools
from dataclasses import replace

from tilefolio.common.limits import FILE_BYTES
from tilefolio.common.textfile import decoded, plain_text
from tilefolio.common.yamlfile import parse_yaml
from tilefolio.common.yamlnode import Node
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.puzzlefile.balance import areas_differ
from tilefolio.solver.puzzlefile.checks import check_keys, check_marks
from tilefolio.solver.puzzlefile.definition import Draft
from tilefolio.solver.puzzlefile.families import build_drafted, selected
from tilefolio.solver.puzzlefile.foreign.formats import is_polycube, is_svg, is_xml
from tilefolio.solver.puzzlefile.notations.blocks import quote_drawings
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation
from tilefolio.solver.puzzlefile.notations.plain import plain_rows, plain_shapes
from tilefolio.solver.puzzlefile.notations.quoting import PictureMender
from tilefolio.solver.puzzlefile.notations.rewriting import clean_form, gaps_in_board, set_names
from tilefolio.solver.puzzlefile.settling import Rewrite, settled


def _built(rewrite: Rewrite, name: str) -> Subject:
    root, notes = settled(rewrite)
    check_keys(draft := Draft(root, name))
    puzzle = build_drafted(draft)
    check_marks(draft, puzzle)
    if not isinstance(puzzle, Family) and areas_differ(puzzle):
        puzzle = replace(puzzle, gaps=gaps_in_board(root, puzzle))
    return replace(puzzle, notes=(*notes, *puzzle.samples[-1].notes))


def _read_yaml(text: str, file: str, reading: Interpretation) -> Node:
    mender = functools.partial(PictureMender, reading=reading)
    return clean_form(parse_yaml(quote_drawings(text, set_names()), file, mender), reading)


def clean_root(text: str, file: str) -> Node:
    """The clean form of a YAML file."""
    return settled(functools.partial(_read_yaml, text, file))[0]


def puzzle_of_node(root: Node, name: str) -> Subject:
    return _built(lambda reading: clean_form(root, reading), name)


def puzzle_of_content(
    content: str | bytes, name: str, file: str, member: str | None, by_pieces: bool
) -> Subject:
    """The content tells the format. `member` also chooses among another program's problems."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if is_svg(data):
        from tilefolio.solver.puzzlefile.foreign.svg import read_svg

        puzzle = _built(lambda reading: read_svg(data, file, reading), name)
        return selected(puzzle, member, by_pieces)
    if is_xml(data):
        from tilefolio.solver.puzzlefile.foreign.burrtools import read_burrtools

        puzzle = _built(lambda reading: read_burrtools(data, file, member, reading), name)
        return selected(puzzle, None, by_pieces)
    FILE_BYTES.check(len(content), file)
    text = plain_text(content, file) if isinstance(content, str) else decoded(content, file)
    if is_polycube(text):
        from tilefolio.solver.puzzlefile.foreign.polycube import read_polycube

        puzzle = _built(lambda reading: read_polycube(text, file, member, reading), name)
        return selected(puzzle, None, by_pieces)
    if rows := plain_rows(text, file):
        puzzle = _built(lambda reading: plain_shapes(rows, reading), name)
    else:
        puzzle = _built(functools.partial(_read_yaml, text, file), name)
    return selected(puzzle, member, by_pieces)
