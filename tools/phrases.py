"""Brings the shipped catalogs in step with the phrases in the source: `make languages`.

New phrases get empty translations to fill in, and phrases that are gone are dropped.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import yaml
from babel.messages import pofile
from babel.messages.catalog import Catalog

from tilefolio.generator.play.scripts import phrases as game_phrases
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_puzzle
from tilefolio.solver.puzzlefile.topics import headings_of

ROOT = Path(__file__).parent.parent
SOURCE = ("catalog", "cli", "common", "generator", "products", "solver", "web")
LITERALS = {"mark": 1, "tr": 1, "trn": 2}  # how many of each function's arguments are phrases
WORD = re.compile("[a-z]{3}")

Phrase = str | tuple[str, ...]


def _in_source(file: Path) -> Iterator[tuple[Phrase, str]]:
    """Each phrase, with the comment for translators on the line above it."""
    text = file.read_text(encoding="utf-8")
    if "common.language" not in text:
        return
    lines = text.splitlines()
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        arguments = call.args[: LITERALS.get(ast.unparse(call.func), 0)]
        if arguments and all(isinstance(each, ast.Constant) for each in arguments):
            forms = tuple(map(ast.literal_eval, arguments))
            comment = re.search(r"# Translators: (.*)", lines[call.lineno - 2])
            yield forms if forms[1:] else forms[0], comment[1] if comment else ""


def _in_data() -> Iterator[tuple[str, str]]:
    """The words that bundled files and piece sets print. Codes, such as T4 or 1024, stay."""
    for puzzle in map(bundled_puzzle, bundled_names()):
        yield puzzle.title, "puzzles"
        if re.search(r" [a-z-]+ |^Traditional$", puzzle.source):  # not just a name or an address
            yield puzzle.source, "puzzles"
        boards = puzzle.definition.get("boards", {})
        headings = [word for words in headings_of(puzzle).values() for word in words]
        names = [*boards, *headings, *(piece.name for piece in puzzle.pieces)]
        yield from ((name, "puzzles") for name in names if WORD.search(name))
    for geometry in geometries().values():
        for name in geometry.sets:
            grid = cell_grids().get(geometry.name)
            names = list(grid.sets[name].names) if grid else []
            yield from ((name, "solver/grids") for name in names if WORD.search(name))
    for file in sorted(ROOT.glob("layouts/ma*/*.yaml")):
        profile = yaml.safe_load(file.read_text(encoding="utf-8"))
        texts = (profile[key] for key in ("title", "note", "raster_note") if key in profile)
        yield from ((" ".join(text.split()), "layouts") for text in texts)


def extracted() -> Catalog:
    template = Catalog()
    for file in sorted(file for folder in SOURCE for file in (ROOT / folder).rglob("*.py")):
        place = [(file.relative_to(ROOT).as_posix(), None)]
        for phrase, comment in _in_source(file):
            template.add(phrase, locations=place, auto_comments=[comment] if comment else [])
    for file, forms in game_phrases():
        place = [(file.resolve().relative_to(ROOT.resolve()).as_posix(), None)]
        template.add(forms if forms[1:] else forms[0], locations=place)
    for phrase, folder in _in_data():
        template.add(phrase, locations=[(folder, None)])
    return template


def refresh() -> None:
    template = extracted()
    for path in sorted(ROOT.glob("common/languages/*.po")):
        with path.open("rb") as stream:
            catalog = pofile.read_po(stream)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalog:
            message.flags -= {"python-format", "python-brace-format"}
        with path.open("wb") as stream:
            pofile.write_po(stream, catalog, width=100, ignore_obsolete=True)
        left = [each for each in catalog if each.id and not (each.string and all(each.string))]
        print(f"{path.name}: {len(catalog)} phrases, {len(left)} to translate")


if __name__ == "__main__":
    refresh()
