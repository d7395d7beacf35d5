"""The standard set: everything that `make booklet` writes, as a list of steps."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from tilefolio.catalog import Catalog
from tilefolio.common.context import Context, usual_context
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.output import output_format, write_files
from tilefolio.generator.book.starter import BOOKS
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.play.index import IndexEntry, index_page
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.products.solutions import save_results
from tilefolio.products.source import PuzzleSource
from tilefolio.products.table import PRODUCTS
from tilefolio.solver import solve
from tilefolio.solver.model.family import Family
from tilefolio.solver.puzzlefile.loading import bundled_puzzle


@dataclass(frozen=True)
class BuildStep:
    """One call of a product."""

    file: str  # within the set's folder
    product: str  # a key of PRODUCTS, "solve" for a catalog or a listing, or "index"
    source: str = ""  # a bundled puzzle or an example book
    options: Mapping[str, Any] = field(default_factory=dict)
    beside: Mapping[str, str] = field(default_factory=dict)  # further files, by their options
    note: str = ""  # for the report, which otherwise gives the pages
    solved: bool = True  # it is made from the puzzle's catalog, which the steps share


# Of these families' members, the catalog lists only so many solutions.
_KEEP = {"calendar": 1}
_NOTES = {"preview": "a preview", "cover": "its wraparound cover"}


def _booklet(name: str) -> tuple[BuildStep, BuildStep]:
    return BuildStep(f"{name}.json", "solve", name), BuildStep(f"{name}.pdf", "booklet", name)


def _kit(name: str, note: str = "pieces, tray and base", **settings: Any) -> BuildStep:
    """A cut file is hairlines, which look blank in a viewer, so a preview goes beside it."""
    beside = {"preview": f"cut/{name}.pdf"}
    return BuildStep(f"cut/{name}.svg", "cut", beside=beside, note=note, **settings)


def _example(file: str, product: str, note: str = "", **options: Any) -> BuildStep:
    """A part of one whole product: a calendar under the example brand."""
    options |= {"brand": BOOKS / "example-brand.yaml", "title": "The Example Calendar"}
    beside = {"preview": "example/kit.pdf"} if product == "cut" else {}
    return BuildStep(f"example/{file}", product, "calendar", options, beside, note)


_FOUNDING = ("kwazy-quilt", "yasumi-6x10", "didom-dodecagon")
_OTHERS = ("yasumi-5x12", "yasumi-4x15", "yasumi-3x20", "calendar", "pentadudes", "soma")
_PLAYED = (*_FOUNDING, "calendar", "tangram", "tangram-figures", "soma")
# The headings of the index, by the files' endings.
_INDEXED = {".html": "Play", ".pdf": "Print", ".svg": "Cut", ".3mf": "Print in 3D"}

STEPS = (
    *(
        step
        for name in (*_FOUNDING, *_OTHERS, "yasumi-3x4x5", "stomachion")
        for step in _booklet(name)
    ),
    BuildStep("macmahon-squares.pdf", "booklet", "macmahon-squares", {"solutions": "1-200"}),
    *(BuildStep(f"{name}-guide.pdf", "guide", name) for name in _FOUNDING),
    *(BuildStep(f"{name}-challenges.pdf", "challenges", name) for name in _FOUNDING),
    *(
        BuildStep(f"{name}-all.{kind}", "solve", name, {"all_views": True})
        for name in ("yasumi-6x10", "yasumi-5x12")
        for kind in ("txt", "zip")
    ),
    *(_kit(name, source=name) for name in _FOUNDING),
    _kit("stomachion", source="stomachion"),
    _kit("calendar", source="calendar", solved=False),
    _kit("pentadudes", source="pentadudes-hexagon", solved=False),
    _kit(
        "fit-test",
        "cut this first, to measure kerf and choose clearance",
        options={"fit_test": True},
    ),
    BuildStep(
        "model/soma.3mf",
        "model",
        "soma",
        beside={"preview": "model/soma.png"},
        note="pieces and box, to print",
    ),
    BuildStep("books/classroom.pdf", "book", "classroom"),
    BuildStep(
        "books/paperback.pdf", "book", "paperback", beside={"cover": "books/paperback-cover.pdf"}
    ),
    BuildStep("books/knobelbuch.pdf", "book", "knobelbuch"),
    _example("kit.svg", "cut", "the kit, with its box", parts="pieces,tray,base,box"),
    _example("card.pdf", "card"),
    _example("solutions.pdf", "booklet"),
    _example("picture.png", "picture", "for a shop's page"),
    _example("play.html", "play", "a page to play on"),
    *(BuildStep(f"{name}.html", "play", name, note="a page to play on") for name in _PLAYED),
    BuildStep("index.html", "index", note="links to the pages, PDFs and cut files"),
)


def build(
    folder: str | os.PathLike[str] = "output",
    *,
    jobs: int | None = None,
    report: Callable[[str], None] = lambda line: None,
    only: str | Iterable[str] | None = None,
    context: Context | None = None,
) -> list[Path]:
    """Write the standard set, and return its files. `report` gets a line for each as it is done.

    `only` picks steps by patterns for their files, as in "soma*,cut/*".
    """
    steps, files = _picked(only), []
    for step in steps:
        for path in (Path(folder, name) for name in (step.file, *step.beside.values())):
            output_format(path, (path.suffix[1:],))
            refuse_to_replace(path)
    with context or usual_context(jobs) as context:
        builder = _Builder(Path(folder), context)
        for step in steps:
            for path, note in builder.run(step):
                files.append(path)
                report(f"{path}: {note}")
    return files


def _picked(only: str | Iterable[str] | None) -> list[BuildStep]:
    if only is None:
        return list(STEPS)
    patterns = [each.strip() for each in (only.split(",") if isinstance(only, str) else only)]
    names = [step.file for step in STEPS]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            cause = f"no step of the set writes '{pattern[:60]}'. {suggestion(pattern, names)}"
            raise InputError(f"{option('only')}: {cause}")
    return [step for step in STEPS if any(fnmatchcase(step.file, each) for each in patterns)]


def _index(folder: Path) -> bytes:
    """Of the set's files that are in the folder, whichever run wrote them."""
    groups: dict[str, list[IndexEntry]] = {heading: [] for heading in _INDEXED.values()}
    for step in (step for step in STEPS if step.product != "index"):
        title = step.options.get("title") or step.source.capitalize() or "Fit test"
        if "title" not in step.options and step.source and step.product != "book":
            title = bundled_puzzle(step.source).title
        for name in map(Path, (step.file, *step.beside.values())):
            # A kit may come on several sheets, and with instructions for its box.
            own = re.compile(rf"{re.escape(name.stem)}((-\d+)?{name.suffix}|-assembly\.pdf)")
            for path in sorted((folder / name.parent).glob(f"{name.stem}*")):
                file = path.relative_to(folder).as_posix()
                entries = groups.get(_INDEXED.get(path.suffix, ""), [])
                if own.fullmatch(path.name) and all(file != each.file for each in entries):
                    entries.append(IndexEntry(file, title, file))
    return index_page("Tilefolio: the standard set", groups, load_layout())


class _Builder:
    """Runs steps, and searches each puzzle only once."""

    def __init__(self, folder: Path, context: Context) -> None:
        self.folder, self.context = folder, context
        self.catalog = cache(self._solve)

    def _solve(self, name: str, **options: Any) -> Catalog:
        return solve(bundled_puzzle(name), keep=_KEEP.get(name), context=self.context, **options)

    def _source(self, step: BuildStep) -> object:
        if step.product == "book":
            return BOOKS / f"{step.source}.yaml"
        if not step.source:
            return None
        if step.product == "play" and isinstance(family := bundled_puzzle(step.source), Family):
            return family  # the page needs more of each member's solutions than a booklet
        return self.catalog(step.source) if step.solved else bundled_puzzle(step.source)

    def run(self, step: BuildStep) -> Iterator[tuple[Path, str]]:
        """Each file that the step wrote, with a note on it."""
        path = self.folder / step.file
        if step.product == "index":
            write_files((path, [_index(self.folder)]))
            yield path, step.note
            return
        if step.product == "solve":
            found = self.catalog(step.source, **step.options)
            counts = save_results(PuzzleSource.of(found), path, lambda: found).counts
            yield path, f"{counts.distinct} distinct solutions, {counts.total} in total"
            return
        beside = {key: self.folder / name for key, name in step.beside.items()}
        made = PRODUCTS[step.product].make(
            self._source(step), path, context=self.context, **step.options, **beside
        )
        notes = {file: _NOTES[key] for key, file in beside.items()}
        for file in made.files:
            yield file, notes.get(file, step.note or f"{made.pages} page{'s' * (made.pages > 1)}")
