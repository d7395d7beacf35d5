from pathlib import Path
from typing import Annotated

from tilefolio.cli.progress import running
from tilefolio.common.options import Option
from tilefolio.generator.options import PageOptions
from tilefolio.products.census import make_census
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
    with running("DiDom census", **run) as context:
        outcome = make_census(output, forms, page, context)
    print(outcome)
