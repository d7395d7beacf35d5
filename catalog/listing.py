"""Solutions as plain text, bare or zipped."""

import re
import zipfile
from collections.abc import Iterator

from tilefolio.catalog.families import spans
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.notation import Letters, Lines, notation_of, one_line
from tilefolio.common.output import Target, output_format, replacing

FORMATS = ("txt", "zip")

_SOLUTIONS_AT_ONCE = 1000
_UNIX = 3


def solution_text(catalog: Catalog, index: int) -> str:
    """`catalog.solutions[index]` as listings print it, and as `find` reads it."""
    return notation_of(catalog).text(catalog.solutions[index])


def write_listing(catalog: Catalog, path: Target) -> None:
    """Save the solutions as a .txt file, or as a .zip that holds that file."""
    zipped = output_format(path, FORMATS) == "zip"
    with replacing(path) as stream:
        if not zipped:
            stream.writelines(_listing(catalog))
            return
        # ZipInfo's date is fixed, but its system follows the machine.
        member = zipfile.ZipInfo(re.sub(r"[^\w-]+", "-", catalog.puzzle.name)[:100] + ".txt")
        member.create_system, member.external_attr = _UNIX, 0o100644 << 16
        member.compress_type = zipfile.ZIP_DEFLATED
        may_pass_2_gb = catalog.solutions.array.size > 1_000_000
        with (
            zipfile.ZipFile(stream, "w") as archive,
            archive.open(member, "w", force_zip64=may_pass_2_gb) as packed,
        ):
            packed.writelines(_listing(catalog))


def _listing(catalog: Catalog) -> Iterator[bytes]:
    notation = notation_of(catalog)
    heading = [one_line(catalog.puzzle.title), *_summary(catalog), *notation.legend()]
    yield "".join(f"# {line}\n" for line in heading).encode()
    if not catalog.family:
        yield from _solutions(notation, range(len(catalog.solutions)))
    for member, span in zip(catalog.members, spans(catalog), strict=True):
        name, counts = one_line(member.name), member.counts
        found = f"{'at least ' * (not member.complete)}{counts.distinct} distinct"
        yield f"\n# Member {name}: {found}, {counts.total} total.\n".encode()
        listed = len(member.catalog.solutions if member.catalog else span)
        if listed < (counts.total if catalog.all_views else counts.distinct):
            yield f"# Listed here: {listed}.\n".encode()
        if own := member.catalog:
            yield from _solutions(notation_of(own), range(len(own.solutions)))
        else:
            yield from _solutions(notation, span)


def _solutions(notation: Letters | Lines, span: range) -> Iterator[bytes]:
    catalog = notation.catalog
    for start in range(0, len(span), _SOLUTIONS_AT_ONCE):
        yield "".join(
            f"\nSolution {catalog.number(index, span.start)}\n{_verdict(catalog, index)}"
            f"{notation.text(catalog.solutions[index])}\n"
            for index in span[start : start + _SOLUTIONS_AT_ONCE]
        ).encode()


def _verdict(catalog: Catalog, index: int) -> str:
    """A comment, unless the assembly simply slides apart."""
    found = catalog.disassembly(index)
    return f"# This assembly {found.words}.\n" if found and found.level not in ("0", "1") else ""


def _summary(catalog: Catalog) -> Iterator[str]:
    yield f"Solutions: {catalog.counts.distinct} distinct, {catalog.counts.total} total."
    yield f"Mirrored and turned copies are {'listed too' if catalog.all_views else 'left out'}."
    if catalog.numbers is not None:
        yield "Only the assemblies that come apart are listed, under their usual numbers."
    if not catalog.complete:
        yield "Incomplete: the search was stopped early, so there may be more solutions."
