from pathlib import Path
from typing import Annotated

from tilefolio.cli.progress import running
from tilefolio.common.options import Option


def command(catalog: Annotated[Path, Option("CATALOG", "A catalog or challenges file.")]) -> None:
    """Check every solution by geometry, and that no two are the same.

    Exits with 1 if the catalog has a fault, and with 2 if it can't be read.
    """
    from tilefolio.catalog.decks import posed
    from tilefolio.catalog.verification import verify

    with running(str(catalog)):
        verdict = verify(catalog)
    for fault in verdict.faults:
        print(f"{catalog}, {fault}")
    if not verdict:
        print(f"Faults found: {'more than ' if verdict.more else ''}{len(verdict.faults)}.")
        raise SystemExit(1)
    checked = verdict.catalog
    counts = checked.counts
    print(f"{catalog}: no faults.")
    own = (member.catalog for member in checked.members if member.catalog)
    listed = sum(len(each.solutions) for each in (checked, *own))
    print(f"Solutions: {listed} ({counts.distinct} distinct, {counts.total} total).")
    challenges = posed(checked)
    if challenges:
        kind = challenges[0].challenge.kind
        print(f"Challenges: {len(challenges)}{f' ({kind})' * (kind != 'starts')}.")
    elif checked.family:
        print(f"Members: {len(checked.members)}.")
    if not checked.complete and not (checked.family and challenges):
        proof = ", so only a search can prove its challenges unique" if checked.challenges else ""
        print(f"The catalog is marked incomplete{proof}.")
