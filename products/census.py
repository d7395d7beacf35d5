"""The census of convex forms, as JSON and as an atlas."""

import io
from dataclasses import replace
from pathlib import Path

from tilefolio import solver
from tilefolio.common.context import Context
from tilefolio.common.language import speaking
from tilefolio.common.output import Stream, output_format, write_files
from tilefolio.generator.options import PageOptions
from tilefolio.products.overwriting import Results, refuse_to_replace
from tilefolio.products.product import Outcome
from tilefolio.solver.options import CensusOptions

_KINDS = ("json", "pdf")


def make_census(output: Path, forms: CensusOptions, page: PageOptions, context: Context) -> Outcome:
    """`output` names one of the two files, and the other goes beside it."""
    from tilefolio.generator.booklet.census import AtlasForm, write_atlas
    from tilefolio.generator.layouts.layoutfile import load_layout

    named = output_format(output, _KINDS)
    data, atlas = (output if kind == named else output.with_suffix(f".{kind}") for kind in _KINDS)
    for path in (data, atlas):
        output_format(path, _KINDS)
        refuse_to_replace(path)
    load_layout(**page)
    if saved := Results.saved_in(data):
        saved.check_replacement(Results.of_census(complete=True), data)
    census = solver.census(**forms, context=context)
    if saved:
        saved.check_replacement(Results.of_census(census.complete), data)
    census.write(text := io.BytesIO())
    entries = (
        AtlasForm(form.number, [(x, -y) for x, y in form.corners], form.catalog)
        for form in census.forms
    )
    with speaking(page.get("language"), page.get("phrases")):
        pdf = io.BytesIO()
        printed = write_atlas(entries, Stream(pdf, "pdf"), scope=census.scope, **page)
    write_files((data, [text.getvalue()]), (atlas, [pdf.getvalue()]))
    solvable = sum(form.catalog is not None for form in census.forms)
    rows = [*census.by_corners().items(), ("All", (len(census.forms), solvable))]
    lines = [
        "Corners  Forms  Solvable",
        *(f"{label:>7} {row[0]:>6} {row[1]:>9}" for label, row in rows),
        f"{data}: a verified solution or a reason for each form",
        str(replace(printed, files=(atlas,))),
    ]
    return Outcome((data, atlas), "\n".join(lines), printed.pages)
