"""The standard set: everything that `make booklet` writes."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tilefolio import generator
from tilefolio.catalog import write_catalog, write_listing
from tilefolio.common.context import Context, usual_context
from tilefolio.common.output import output_format
from tilefolio.generator.book.starter import BOOKS
from tilefolio.products.book import book as make_book
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.solver import describe, make_challenges, solve
from tilefolio.solver.puzzlefile.loading import bundled_puzzle


class Bundled(NamedTuple):
    """A bundled puzzle that gets a catalog and a booklet, and what it gets besides."""

    name: str
    extras: bool = False  # a guide, a challenge book and a laser kit
    listings: bool = False  # every view of every solution, as text
    kit: str = ""  # the bundled puzzle whose laser kit goes with it
    keep: int | None = None  # of each member's solutions


STANDARD_SET = (
    Bundled("kwazy-quilt", extras=True),
    Bundled("yasumi-6x10", extras=True, listings=True),
    Bundled("yasumi-5x12", listings=True),
    Bundled("yasumi-4x15"),
    Bundled("yasumi-3x20"),
    Bundled("didom-dodecagon", extras=True),
    Bundled("calendar", kit="calendar", keep=1),
    Bundled("pentadudes", kit="pentadudes-hexagon"),
    Bundled("soma"),
    Bundled("yasumi-3x4x5"),
)
MODELS = ("soma",)
EXAMPLE_BOOKS = {
    "classroom": False,
    "paperback": True,
    "knobelbuch": False,
}  # and which have a cover


def build(
    folder: str | os.PathLike[str] = "output",
    *,
    jobs: int | None = None,
    report: Callable[[str], None] = lambda line: None,
    context: Context | None = None,
) -> list[Path]:
    """Write the standard set, and return its files. `report` gets a line for each as it is done."""
    target = Path(folder)
    output_format(target / "cut" / "fit-test.svg", ("svg",))
    for entry in STANDARD_SET:
        refuse_to_replace(target / f"{entry.name}.json")
        refuse_to_replace(target / f"{entry.name}-all.txt")
    files = []
    with context or usual_context(jobs) as context:
        for path, note in _written(target, context):
            files.append(path)
            report(f"{path}: {note}")
    return files


def _written(folder: Path, context: Context) -> Iterator[tuple[Path, str]]:
    for name, extras, listings, kit, keep in STANDARD_SET:
        puzzle = bundled_puzzle(name)
        catalog = solve(puzzle, keep=keep, context=context)
        write_catalog(catalog, path := folder / f"{name}.json")
        yield path, f"{catalog.counts.distinct} distinct solutions, {catalog.counts.total} in total"
        books = [generator.write_booklet(catalog, folder / f"{name}.pdf")]
        if extras:
            challenges = make_challenges(catalog, context=context)
            books.append(generator.write_guide(catalog, folder / f"{name}-guide.pdf"))
            books.append(generator.write_challenges(challenges, folder / f"{name}-challenges.pdf"))
        for book in books:
            yield book.files[0], f"{book.pages} page{'s' * (book.pages > 1)}"
        if extras or kit:
            shapes = describe(bundled_puzzle(kit)) if kit else catalog
            write = partial(generator.write_cut, shapes, context=context)
            yield from _kit(write, folder / "cut" / f"{name}.svg", "pieces, tray and base")
        if name in MODELS:
            model = folder / "model" / f"{name}.3mf"
            for path in generator.write_model(
                catalog, model, preview=model.with_suffix(".png"), context=context
            ).files:
                yield path, "a preview" if path.suffix == ".png" else "pieces and box, to print"
        if listings:
            views = solve(puzzle, all_views=True, context=context)
            for path in (folder / f"{name}-all.txt", folder / f"{name}-all.zip"):
                write_listing(views, path)
                yield path, f"{len(views.solutions)} solutions"
    for name, has_cover in EXAMPLE_BOOKS.items():
        path = folder / "books" / f"{name}.pdf"
        cover = path.with_stem(f"{name}-cover") if has_cover else None
        yield (
            path,
            f"{make_book(BOOKS / f'{name}.yaml', path, cover=cover, context=context).pages} pages",
        )
        yield from [(cover, "its wraparound cover")] if cover else ()
    note = "cut this first, to measure kerf and choose clearance"
    yield from _kit(generator.write_fit_test, folder / "cut" / "fit-test.svg", note)


def _kit(write: Callable[..., Any], path: Path, note: str) -> Iterator[tuple[Path, str]]:
    """A cut file is hairlines, which look blank in a viewer, so a preview goes beside it."""
    for file in write(path, preview=path.with_suffix(".pdf")).files:
        yield file, "a preview, not for cutting" if file.suffix == ".pdf" else note
