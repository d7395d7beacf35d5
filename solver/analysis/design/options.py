"""The options of `design`, declared for the front ends. See common/options.py."""

from typing import Annotated, TypedDict

from tilefolio.common.options import Option

GOALS = ("solvable", "unique", "fewest", "most", "effort", "level")
VARIED = ("pieces", "swap", "labels", "cut")
DESIGN_SECONDS = 60
PICTURE_CELLS = 50
PICTURE_GRIDS = ("square", "hex", "triangle")

_Number = int | None
_Text = str | None

_GOAL = (
    "Every member solvable, a unique solution, the fewest or most solutions, the most effort, or "
    "a solid's highest level. Default: solvable for a family, else unique."
)
_VARY = (
    "What may change: the optional pieces, a swap of one piece, the labels' places, or a new cut "
    "of the board. Default: pieces if any are optional, else swap."
)


class DesignOptions(TypedDict, total=False):
    goal: Annotated[_Text, Option("GOAL", _GOAL, choices=GOALS)]
    vary: Annotated[_Text, Option("WHAT", _VARY, choices=VARIED)]
    cut: Annotated[_Number, Option("N", "Cut the board into so many different pieces.", least=2)]
    sizes: Annotated[
        _Text, Option("CELLS", "Of the cut pieces: 5, 4-6, or one for each. Default: about equal.")
    ]
    apart: Annotated[bool, Option("", "Of a solid, count only the assemblies that come apart.")]
    anyway: Annotated[bool, Option("", "Search on though the pool can't solve some members.")]
    top: Annotated[int, Option("N", "How many designs to find and list.", default=10, least=1)]
    steps: Annotated[
        _Number, Option("N", "Try at most so many, with the same result on any machine.", least=1)
    ]
    seconds: Annotated[
        float | None, Option("S", f"The time limit. Default: {DESIGN_SECONDS}, or none with steps.")
    ]
    seed: Annotated[int, Option("S", "Another seed, other designs.", default=1)]


class OutlineOptions(TypedDict, total=False):
    """How a picture's outline becomes a board."""

    cells: Annotated[
        _Number,
        Option("N", "For a picture: about so many cells.", default=PICTURE_CELLS, least=4),
    ]
    grid: Annotated[
        _Text,
        Option("GRID", "For a picture: square, hex or triangle.", "square", choices=PICTURE_GRIDS),
    ]
