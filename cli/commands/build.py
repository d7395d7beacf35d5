from pathlib import Path
from typing import Annotated

from tilefolio.cli.progress import running, say
from tilefolio.common.options import Option
from tilefolio.solver.options import RunOptions


def command(
    folder: Annotated[Path, Option("DIR", "Where to write. Default: output.")] = Path("output"),
    *,
    only: Annotated[
        str | None, Option("PATTERNS", "Only the files that match, such as 'soma*,cut/*'.")
    ] = None,
    run: RunOptions,
) -> None:
    """Write the standard set: catalogs, booklets, guides, challenge books and laser kits."""
    from tilefolio.products.standard_set import build

    with running("Building", **run) as context:
        build(folder, report=say, only=only, context=context)
