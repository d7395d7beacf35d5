"""The standard set: everything that `make booklet` writes, as a list of steps."""

import hashlib
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilefolio import solver
from tilefolio.common.context import Context, Progress, usual_context
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.output import output_format, write_files
from tilefolio.common.processes import in_processes
from tilefolio.generator.book.starter import BOOKS
from tilefolio.products.build_record import BuildRecord
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.products.solutions import save_results
from tilefolio.products.source import PuzzleSource
from tilefolio.products.table import PRODUCTS

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog
    from tilefolio.solver.model.family import Subject

_MOST_PROCESSES = 4  # each may take 500 MB, and more would only wait for the longest search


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
# What tells a puzzle's PDFs apart in the index, by their products.
_PDF_KINDS = {"booklet": "solutions", "guide": "guide", "challenges": "challenges", "card": "card"}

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

    `only` picks steps by patterns for their files, as in "soma*,cut/*". A file that is there
    already, just as it would be written, is left alone.
    """
    folder, steps = Path(folder), _picked(only)
    record = BuildRecord(folder)
    made = {step.file: record.unchanged(_key(step, folder)) for step in steps}
    if not all(made.values()):  # the index lists the other files, so it may change with them
        made |= {step.file: [] for step in steps if step.product == "index"}
    wanted = [step for step in steps if not made[step.file]]
    for step in wanted:
        for path in (folder / name for name in (step.file, *step.beside.values())):
            output_format(path, (path.suffix[1:],))
            refuse_to_replace(path)
    for files in made.values():
        for path, note in files:
            report(f"{path}: {note} (unchanged)")
    with context or usual_context(jobs) as context, closing(_run(wanted, folder, context)) as done:
        for step, files in done:
            made[step.file] = files
            record.add(_key(step, folder), files)
            for path, note in files:
                report(f"{path}: {note}")
    return [path for files in made.values() for path, _ in files]


def _key(step: BuildStep, folder: Path) -> str:
    """The step's name in the record. That of the index says which files it has to list."""
    if step.product != "index":
        return step.file
    folders = {Path(each.file).parent for each in STEPS}
    names = (own / path.name for own in folders for path in (folder / own).glob("*.*"))
    return hashlib.sha256(repr(sorted(map(str, names))).encode()).hexdigest()


def _run(
    steps: Sequence[BuildStep], folder: Path, context: Context
) -> Generator[tuple[BuildStep, list[tuple[Path, str]]], None, None]:
    """Each step with its files. Most of the work is Python's, so cores are used by processes."""
    running: list[str] = []
    finished = 0

    def show() -> None:
        stage = f"product {finished + 1} of {len(steps)}, {' and '.join(running)}"
        context.report(Progress(finished / len(steps), 0, stage=stage))

    def starting(step: BuildStep) -> None:
        running.append(step.file)
        show()

    def finish(step: BuildStep) -> None:
        nonlocal finished
        finished += 1
        running.remove(step.file)
        if running:
            show()

    # A puzzle's steps share its catalog. The founding booklets wait for no other step, though.
    first = {step.file for name in _FOUNDING for step in _booklet(name)}
    batches: dict[tuple[str, bool], list[BuildStep]] = {}
    for step in steps:
        if step.product != "index":
            batches.setdefault((step.source, step.file in first), []).append(step)
    processes = min(context.jobs, len(batches), _MOST_PROCESSES)
    builder, rest = _Builder(folder, context.jobs), steps
    if processes > 1 and not context.scheduler:
        with closing(in_processes(builder, batches.values(), processes, context, starting)) as done:
            for step, files in done:
                yield step, files
                finish(step)
        rest = [step for step in steps if step.product == "index"]
    with replace(context, progress=None) as quiet:
        for step in rest:
            starting(step)
            yield step, list(builder.run(step, quiet))
            finish(step)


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
    from tilefolio.generator.layouts.layoutfile import load_layout
    from tilefolio.generator.play.index import IndexEntry, index_page
    from tilefolio.solver.puzzlefile import list_puzzles

    titles = {each.name: each.title for each in list_puzzles()}
    groups: dict[str, list[IndexEntry]] = {heading: [] for heading in _INDEXED.values()}
    for step in (step for step in STEPS if step.product != "index"):
        title = step.options.get("title") or step.source.capitalize() or "Fit test"
        if "title" not in step.options and step.source and step.product != "book":
            title = titles[step.source]
        for name in map(Path, (step.file, *step.beside.values())):
            # A kit may come on several sheets, and with instructions for its box.
            own = re.compile(rf"{re.escape(name.stem)}((-\d+)?{name.suffix}|-assembly\.pdf)")
            for path in sorted((folder / name.parent).glob(f"{name.stem}*")):
                file = path.relative_to(folder).as_posix()
                entries = groups.get(_INDEXED.get(path.suffix, ""), [])
                if own.fullmatch(path.name) and all(file != each.file for each in entries):
                    entries.append(IndexEntry(file, _entry_title(title, step, file), file))
    return index_page("Tilefolio: the standard set", groups, load_layout())


def _entry_title(title: str, step: BuildStep, file: str) -> str:
    kinds = {step.file: _PDF_KINDS.get(step.product), step.beside.get("cover"): "cover"}
    kinds[step.beside.get("preview")] = "kit preview"
    kind = "box assembly" if file.endswith("-assembly.pdf") else kinds.get(file)
    return f"{title}: {kind}" if kind else title


def _bundled(name: str) -> "Subject":
    from tilefolio.solver.puzzlefile.loading import bundled_puzzle

    return bundled_puzzle(name)


class _Builder:
    """Runs steps, and searches each puzzle only once."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder, self.jobs = folder, jobs
        self._catalogs: dict[tuple[object, ...], Catalog] = {}

    def __call__(self, step: BuildStep) -> list[tuple[Path, str]]:
        """Run a step in a process of its own."""
        return list(self.run(step, Context(self.jobs)))

    def _catalog(self, name: str, context: Context, **options: Any) -> "Catalog":
        if (key := (name, *options.items())) not in self._catalogs:
            puzzle, keep = _bundled(name), _KEEP.get(name)
            self._catalogs[key] = solver.solve(puzzle, keep=keep, context=context, **options)
        return self._catalogs[key]

    def _source(self, step: BuildStep, context: Context) -> object:
        if step.product == "book":
            return BOOKS / f"{step.source}.yaml"
        if not step.source:
            return None
        if step.product == "play" and PuzzleSource.of(family := _bundled(step.source)).family_kind:
            return family  # the page needs more of each member's solutions than a booklet
        return self._catalog(step.source, context) if step.solved else _bundled(step.source)

    def run(self, step: BuildStep, context: Context) -> Iterator[tuple[Path, str]]:
        """Each file that the step wrote, with a note on it."""
        path = self.folder / step.file
        if step.product == "index":
            write_files((path, [_index(self.folder)]))
            yield path, step.note
            return
        if step.product == "solve":
            found = self._catalog(step.source, context, **step.options)
            counts = save_results(PuzzleSource.of(found), path, lambda: found).counts
            yield path, f"{counts.distinct} distinct solutions, {counts.total} in total"
            return
        beside = {key: self.folder / name for key, name in step.beside.items()}
        made = PRODUCTS[step.product].make(
            self._source(step, context), path, context=context, **step.options, **beside
        )
        notes = {file: _NOTES[key] for key, file in beside.items()}
        for file in made.files:
            yield file, notes.get(file, step.note or f"{made.pages} page{'s' * (made.pages > 1)}")
