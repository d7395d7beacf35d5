"""The calls of the Design screen."""

from typing import Any

from msgspec import Struct, structs

from tilefolio import products, solver
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.language import capitalised
from tilefolio.common.options import declared, with_defaults
from tilefolio.products.boards import PICTURES
from tilefolio.products.screen.figures import DrawnFigure, board_figure, first_figure
from tilefolio.solver.analysis.design.options import DesignOptions, OutlineOptions
from tilefolio.solver.analysis.design.report import DesignReport
from tilefolio.solver.analysis.design.results import Design, Designs
from tilefolio.solver.analysis.design.variants import member_names, member_of
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.balance import areas_differ
from tilefolio.solver.puzzlefile.bare_boards import parse_board
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.web.documents import Version, current_text
from tilefolio.web.forms import FormField, Value, form_fields, typed_values
from tilefolio.web.jobs import CallJob
from tilefolio.web.library import plain_name

_OPTIONS = declared(DesignOptions) | declared(OutlineOptions)
_MOST_SHOWN = 60  # designs
# Menus that read as sentences need no help, which is written for the command line.
_MENUS = {
    "goal": {
        "solvable": "Always solvable",
        "unique": "Exactly one solution",
        "fewest": "The fewest solutions",
        "most": "The most solutions",
        "effort": "The most effort",
        "level": "The highest level (solids)",
    },
    "vary": {
        "pieces": "Choose among the optional pieces",
        "swap": "Swap one piece",
        "labels": "Move the labels",
        "cut": "Cut the board into new pieces",
    },
}


class DesignForm(Struct):
    fields: list[FormField]
    pictures: tuple[str, ...]  # the endings of the files that can be a board


class DesignRequest(Struct):
    version: Version | None  # the open puzzle
    picture: str  # a file of the library, whose outline is cut in the puzzle's place
    options: dict[str, Value]


class DesignCard(Struct):
    title: str
    note: str
    figure: DrawnFigure
    text: str  # its puzzle file


class DesignSheet(Struct):
    name: str  # for the puzzles that are opened from it
    headline: str
    given: str  # what the puzzle fails on as it is
    hopeless: list[str]
    remedies: list[DesignCard]
    best: list[DesignCard]
    misses: list[DesignCard]


def designer(job: CallJob) -> DesignForm:
    fields = [
        structs.replace(
            each, choices=[*_MENUS[each.name].items()], help="", default="As suits the puzzle"
        )
        if each.name in _MENUS
        else each
        for each in form_fields(_OPTIONS, ())
    ]
    return DesignForm(fields, PICTURES)


def _subject(job: CallJob, request: DesignRequest, outline: Any) -> Subject:
    if request.picture:
        if not request.picture.lower().endswith(PICTURES):
            raise InputError("the board must be an SVG, PNG or JPEG picture.")
        return products.load_board(job.library.path(request.picture), **outline)
    if not request.version:
        raise InputError("open a puzzle first, or cut a picture's outline.")
    text, file = current_text(request.version), f"{plain_name(request.version.name)}.yaml"
    if "cut" in request.options or request.options.get("vary") == "cut":
        return parse_board(text, file)
    if cause := areas_differ(subject := solver.parse_puzzle(text, file)):
        raise InputError(cause)
    return subject


class _Painter:
    """Makes the sheet for the designs so far, and draws each design once."""

    def __init__(self, subject: Subject, top: int, context: Context) -> None:
        self._subject, self._top = subject, min(top, _MOST_SHOWN)
        self._quiet = Context(warning=lambda _: None, cancelled=context.cancelled)
        self._figures: dict[str, DrawnFigure] = {}

    def _solved(self, design: Design) -> DrawnFigure:
        """A solution of its hardest member, or else of the first one that has any."""
        names = member_names(design.puzzle)
        failed = {each.member for each in design.failures if not each.solutions}
        solvable = [n for n, name in enumerate(names) if name not in failed] or [0]
        index = names.index(design.hardest) if design.hardest in names else solvable[0]
        member = member_of(design.puzzle, index)
        return first_figure(member, solver.solve(member, limit=1, apart=False, context=self._quiet))

    def _card(self, design: Design, title: str, report: DesignReport, bare: bool) -> DesignCard:
        if (text := yaml_text(design.puzzle.definition)) not in self._figures:
            self._figures[text] = (
                board_figure(design.puzzle.whole) if bare else self._solved(design)
            )
        return DesignCard(title, report.merits(design), self._figures[text], text)

    def sheet(self, designs: Designs) -> DesignSheet:
        report = DesignReport(self._subject, designs)

        def title(number: int, design: Design) -> str:
            if designs.vary == "cut":
                return f"Cut {number}"
            return design.pieces if designs.vary == "pieces" else capitalised(report.title(design))

        def cards(own: tuple[Design, ...]) -> list[DesignCard]:
            shown = enumerate(own[: self._top], 1)
            bare = designs.vary == "labels"  # pieces would hide them
            return [self._card(each, title(n, each), report, bare) for n, each in shown]

        remedies = [
            DesignCard(
                capitalised(each.change),
                report.remedy(each),
                board_figure(each.puzzle.whole),
                yaml_text(each.puzzle.definition),
            )
            for each in designs.remedies
        ]
        return DesignSheet(
            f"{self._subject.name.removesuffix('-design')}-design",
            report.headline,
            report.given,
            report.hopeless,
            remedies,
            cards(designs.best),
            cards(designs.misses),
        )


def design(job: CallJob, request: DesignRequest) -> DesignSheet:
    """Sends the designs so far ahead, whenever there are new ones."""
    options: dict[str, Any] = typed_values(_OPTIONS, request.options)
    outline = {name: options.pop(name) for name in declared(OutlineOptions) if name in options}
    subject = _subject(job, request, outline)
    painter = _Painter(subject, with_defaults(DesignOptions, options)["top"], job.context)

    def interim(designs: Designs) -> None:
        job.early(painter.sheet(designs))

    return painter.sheet(solver.design(subject, **options, context=job.context, interim=interim))
