"""Which convex forms the double DiDom set fills. docs/reference/census.md has the results."""

import json
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import rounded
from tilefolio.catalog.verification import verify
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.language import mark, tr
from tilefolio.common.output import Target, replacing
from tilefolio.solver.model.family import Family
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import CaseResult
from tilefolio.solver.placements.dom.cases import METHOD, DomCases
from tilefolio.solver.placements.dom.convex import Corners
from tilefolio.solver.placements.dom.survey import Survey
from tilefolio.solver.placements.tables import on_dom_grid
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.search.case_search import CaseSearch
from tilefolio.solver.search.families.members import catalog_in, plain, search_each
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.migrations import upgraded_census

_SCOPE = mark(
    "The search covers every tiling in which pieces on different grids meet along whole "
    "hypotenuses: any number of rings, on any grids and nested to any depth."
)
_DEFINITION = {
    "source": "The question is from Logelium, www.logelium.de/DiDom/DiDomKonvex_EN.htm",
    "grid": "dom",
    "board": "convex",
    "pieces": [{"set": "didoms", "copies": 2}],
}


@dataclass(frozen=True)
class CensusForm:
    number: int
    corners: Corners  # as in a puzzle file, with y up
    structures: int  # those that pass the domino test
    rejected: Mapping[str, int]  # how many of them each further test rejected
    exhausted: int  # how many were searched to the end, in vain
    catalog: Catalog | None  # with one verified solution; None if the form has none

    @property
    def reason(self) -> str | None:
        """Why the form has no solution."""
        if self.catalog:
            return None
        if self.exhausted:
            return "the search was exhausted"
        if self.structures:
            return "parity or a corner rules out every ring structure"
        return "no ring structure passes the domino test"


@dataclass(frozen=True)
class Census:
    forms: tuple[CensusForm, ...]
    complete: bool  # False if only some of the forms were asked for

    @property
    def scope(self) -> str:
        return tr(_SCOPE) + f" {tr('Only some of the forms were examined.')}" * (not self.complete)

    def by_corners(self) -> dict[int, tuple[int, int]]:
        """For each number of corners, how many forms there are and how many are solvable."""
        every = Counter(len(form.corners) for form in self.forms)
        solvable = Counter(len(form.corners) for form in self.forms if form.catalog)
        return {corners: (every[corners], solvable[corners]) for corners in sorted(every)}

    def write(self, path: Target) -> None:
        """As JSON, with a line for each form."""
        table = [
            {"corners": corners, "forms": forms, "solvable": solvable}
            for corners, (forms, solvable) in self.by_corners().items()
        ]
        head = {
            "format": "tilefolio-census",
            "version": 1,
            "scope": self.scope,
            "complete": self.complete,
        }
        lines = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
        for key, entries in ("by_corners", table), ("forms", map(_entry, self.forms)):
            lines.append(f'"{key}": [\n' + ",\n".join(map(json.dumps, entries)) + "\n]")
        with replacing(path) as stream:
            stream.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _entry(form: CensusForm) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "number": form.number,
        "corners": form.corners,
        "solvable": form.catalog is not None,
    }
    if (catalog := form.catalog) is None:
        return entry | {
            "reason": form.reason,
            "structures": form.structures,
            "rejected": form.rejected,
            "exhausted": form.exhausted,
        }
    pieces = []
    for placement in (catalog.placements[index] for index in catalog.solutions[0]):
        glyph, (u, v) = catalog.glyphs[placement.glyph], placement.at
        corners = [(rounded(x + u), rounded(-y - v)) for x, y in glyph.corners]
        pieces.append({"piece": glyph.piece, "corners": corners})
    return entry | {"solution": pieces}


@dataclass(frozen=True)
class _Deciding:
    """Searches one form's structures until it meets a solution.

    Their own order is also the best to try them in: short rings leave the pieces most freedom.
    """

    method: object = METHOD

    def __call__(self, puzzle: Puzzle, context: Context) -> Result:
        cases, watch = DomCases(Survey(on_dom_grid(puzzle))), Watch(context.cancelled)
        facts: dict[str, Any] = {"structures": len(cases.numbers), "rejected": {}, "exhausted": 0}
        for number in cases.numbers:
            watch.check()
            if fault := cases.problem(number).fault:
                facts["rejected"][fault] = facts["rejected"].get(fault, 0) + 1
                continue
            search = CaseSearch(cases[number], counting=False)
            if not len(found := search.plan.searcher().find(limit=1, watch=watch)):
                facts["exhausted"] += 1
                continue
            result = CaseResult(number, None, found, int(search.sizes(found)[0]))
            if faults := verify(catalog := cases.catalog([result], complete=False)).faults:
                raise RuntimeError(f"the solution of {catalog.puzzle.title} is wrong: {faults[0]}")
            return Result(1, facts=facts | {"catalog": plain(catalog)})
        return Result(0, facts=facts)


def _decided(number: int, corners: Corners, result: Result) -> CensusForm:
    facts = result.facts
    counts = facts["structures"], facts["rejected"], facts["exhausted"]
    return CensusForm(number, corners, *counts, catalog_in(result))


@cache
def _every_form() -> Family:
    """Listing the convex forms takes over a second."""
    family = puzzle_from_definition(_DEFINITION, "census")
    assert isinstance(family, Family)
    return family


def form_puzzle(family: Family, number: int) -> Puzzle:
    """The member under the name that the census gives it."""
    member, title = family[number - 1], f"Form {number}"
    definition = member.definition | {"title": title}
    return replace(member, name=f"form-{number}", title=title, definition=definition)


def census(
    jobs: int = 1,
    *,
    corners: int | None = None,
    start: int = 1,
    limit: int | None = None,
    scheduler: str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    context: Context | None = None,
) -> Census:
    """Decide every form, or only those with so many `corners`, from number `start` on, and at most
    `limit` of them. The other arguments are those of `count`.
    """
    family = _every_form()
    boards = (family[index].definition["board"] for index in range(len(family.names)))
    every = [(number, tuple(map(tuple, board))) for number, board in enumerate(boards, 1)]
    chosen = [(n, form) for n, form in every if n >= start and corners in (None, len(form))]
    chosen = chosen if limit is None else chosen[: max(0, limit)]
    if not chosen:
        raise InputError(
            f"no form fits that choice. The forms are numbered from 1 to {len(every)}, and have "
            f"from {len(every[0][1])} to {len(every[-1][1])} corners."
        )
    with context or Context(jobs, scheduler, checkpoints) as context:
        members = [form_puzzle(family, number) for number, _ in chosen]
        carried = upgraded_census(chosen, METHOD, context)
        results = search_each(members, _Deciding(), context, carried)
        decided = [_decided(*form, result) for form, result in zip(chosen, results, strict=True)]
    return Census(tuple(decided), len(decided) == len(every))
