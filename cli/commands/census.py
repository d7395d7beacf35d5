from pathlib import Path
from typing import Annotated

from tilefolio import solver
from tilefolio.cli.progress import running
from tilefolio.common.language import speaking
from tilefolio.common.options import Option
from tilefolio.common.output import output_format
from tilefolio.generator.options import PageOptions
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.solver.options import CensusOptions, RunOptions


def command(
    *,
    output: Annotated[
        Path, Option("FILE", "A .json or .pdf name; the other goes beside it.", "census.json")
    ] = Path("census.json"),
    forms: CensusOptions,
    run: RunOptions,
    page: PageOptions,
) -> None:
    """Decide which convex forms the double DiDom set fills, and write JSON and an atlas."""
    from tilefolio.generator.booklet.census import AtlasForm, write_atlas
    from tilefolio.generator.layouts.layoutfile import load_layout

    kinds = ("json", "pdf")
    named = output_format(output, kinds)
    data, atlas = (output if kind == named else output.with_suffix(f".{kind}") for kind in kinds)
    for path in (data, atlas):
        output_format(path, kinds)
        refuse_to_replace(path)
    load_layout(**page)
    with running("DiDom census", **run) as context:
        census = solver.census(**forms, context=context)
        census.write(data)
        entries = (
            AtlasForm(form.number, [(x, -y) for x, y in form.corners], form.catalog)
            for form in census.forms
        )
        with speaking(page.get("language"), page.get("phrases")):
            printed = write_atlas(entries, atlas, scope=census.scope, **page)
    solvable = sum(form.catalog is not None for form in census.forms)
    print("Corners  Forms  Solvable")
    for label, row in [*census.by_corners().items(), ("All", (len(census.forms), solvable))]:
        print(f"{label:>7} {row[0]:>6} {row[1]:>9}")
    print(f"{data}: a verified solution or a reason for each form\n{printed}")
