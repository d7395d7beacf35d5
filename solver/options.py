"""The solver's options, declared for the front ends. See common/options.py."""

from typing import Annotated, TypedDict

from tilefolio.catalog.format import CHALLENGE_KINDS
from tilefolio.common.options import Option

_Number = int | None


class RunOptions(TypedDict, total=False):
    """Where a job runs. These make its `Context`."""

    jobs: Annotated[_Number, Option("N", "Threads. Default: one for each core.", least=1)]
    scheduler: Annotated[str | None, Option("ADDRESS", "Search on this Dask cluster.")]


class CountOptions(TypedDict, total=False):
    limit: Annotated[_Number, Option("N", "Stop after this many solutions.", least=1)]


class ApartOptions(TypedDict, total=False):
    apart: Annotated[bool, Option("", "Of a solid, only the assemblies that come apart.")]


class SolveOptions(CountOptions, total=False):
    all_views: Annotated[bool, Option("", "Keep mirrored and turned copies.")]


class MemberOptions(TypedDict, total=False):
    """Which puzzle a file stands for. These go to `load_puzzle`."""

    member: Annotated[str | None, Option("NAME", "Only this member of a family, or 'today'.")]
    by_pieces: Annotated[bool, Option("", "Make a family of the choices of optional pieces.")]


class PickOptions(TypedDict, total=False):
    pick: Annotated[
        str | None,
        Option("WORDS", "Only the boards of these topics, difficulties or names: animals,easy."),
    ]


class HavingOptions(TypedDict, total=False):
    having: Annotated[
        str | None, Option("COUNT", "Only the members with so many solutions: 0, 1, 2-5, 10+.")
    ]


class FamilyOptions(HavingOptions, total=False):
    keep: Annotated[_Number, Option("N", "List only the first N of each member.", least=1)]


class GradingOptions(TypedDict, total=False):
    """The options of `make_challenges`."""

    count: Annotated[
        _Number, Option("N", "How many. Default: up to 30, or 12 new silhouettes.", least=1)
    ]
    seed: Annotated[int, Option("S", "Another seed, another book.", default=1)]
    levels: Annotated[str | None, Option("RANGE", "Only these, such as 1-3.", default="1-5")]
    limit: Annotated[
        _Number, Option("N", "Past this many solutions, prove uniqueness by search.", least=1)
    ]


class DeckOptions(GradingOptions, total=False):
    """The options of `make_deck`."""

    kind: Annotated[
        str | None,
        Option(
            "KIND",
            "starts, silhouettes, blockers or ladder. Default: what suits the puzzle.",
            choices=CHALLENGE_KINDS,
        ),
    ]
    pieces: Annotated[
        str | None, Option("RANGE", "How many make a new silhouette or a ladder's step: 3-6.")
    ]
    sets: Annotated[_Number, Option("N", "Sets of pieces for each silhouette, up to 6.", least=1)]
    layers: Annotated[_Number, Option("N", "Build silhouettes 1 or 2 layers high.", least=1)]


class CensusOptions(TypedDict, total=False):
    corners: Annotated[_Number, Option("N", "Only the forms with so many corners.")]
    start: Annotated[int, Option("N", "Begin at this form.", default=1, least=1)]
    limit: Annotated[_Number, Option("N", "Stop after this many forms.", least=1)]
