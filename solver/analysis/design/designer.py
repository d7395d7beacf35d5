"""`design`: from the options to the jobs, and from their scores to the designs."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

from tilefolio.common.context import Context, Progress
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.solver.analysis.design.cuts import CutSpace
from tilefolio.solver.analysis.design.hopeless import Prospects, remedies
from tilefolio.solver.analysis.design.jobs import MISSES, Brief, CheckJobs, SearchJobs, scores_in
from tilefolio.solver.analysis.design.options import DESIGN_SECONDS, GOALS, VARIED
from tilefolio.solver.analysis.design.referee import Aim, Score
from tilefolio.solver.analysis.design.results import Design, Designs, Failure
from tilefolio.solver.analysis.design.space import Candidate, Counted
from tilefolio.solver.analysis.design.variants import (
    designed_from,
    member_names,
    rewritten,
    whole_of,
)
from tilefolio.solver.disassembly.kinds import require_sliding
from tilefolio.solver.model.family import Family, OpenFamily, Subject
from tilefolio.solver.search.jobs.running import reporting, run_work
from tilefolio.solver.search.jobs.work import Result, Work
from tilefolio.solver.search.kernels.watch import Watch

_FEW_SEARCHES = 200_000  # candidates times members. So few are all tried, however many succeed.
_STALE_JOBS = 12  # that try nothing new in a row, which ends a search without a list
_SEARCH_SHARE = 0.85  # of the time, if the rest is needed to test the nearest misses in full
_INTERIM_SECONDS = 1.0


class _TimeIsUp(Exception):
    pass


def design(
    puzzle: Subject,
    jobs: int = 1,
    *,
    goal: str | None = None,
    vary: str | None = None,
    cut: int | None = None,
    sizes: str | None = None,
    apart: bool = False,
    anyway: bool = False,
    top: int = 10,
    steps: int | None = None,
    seconds: float | None = None,
    seed: int = 1,
    scheduler: str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    context: Context | None = None,
    interim: Callable[[Designs], None] | None = None,
) -> Designs:
    """Search for puzzles like this one that meet the `goal`. See docs/reference/design.md.

    It ends after so many `steps` or `seconds`, and without either after a minute. `interim` is
    given the designs so far, when there are new ones. The other arguments are those of `count`.
    """
    puzzle = designed_from(puzzle)
    vary = _varied(puzzle, vary, cut, sizes, anyway)
    aim = Aim(goal or ("solvable" if isinstance(puzzle, Family) else "unique"), apart)
    if aim.goal not in GOALS:
        raise InputError(
            f"{option('goal')} can't be '{aim.goal:.40}'. {suggestion(aim.goal, GOALS)}"
        )
    if aim.goal == "level":
        require_sliding(puzzle, f"{option('goal', 'level')} is for solids.")
    if apart:
        require_sliding(puzzle)
    for name, value in ("top", top), ("steps", steps), ("seconds", seconds):
        if value is not None and not value > 0:
            raise InputError(f"{option(name)} must be more than 0.")
    brief = Brief(puzzle, aim, vary, cut or 0, sizes, seed, top, steps)
    with context or Context(jobs, scheduler, checkpoints) as context:
        limit = seconds or (math.inf if steps else DESIGN_SECONDS)
        return _Designer(brief, limit, context, interim).designs(anyway)


def _varied(
    puzzle: Subject, vary: str | None, cut: int | None, sizes: str | None, anyway: bool
) -> str:
    """What is to vary: what was asked for, if the puzzle allows it, or else what suits it."""
    has_pool = any(piece.fewest != piece.most for piece in whole_of(puzzle).pieces)
    vary = vary or ("cut" if cut is not None else "pieces" if has_pool else "swap")
    cause = ""
    if vary not in VARIED:
        cause = f"{option('vary')} can't be '{vary:.40}'. {suggestion(vary, VARIED)}"
    elif vary == "cut" and cut is None:
        cause = f"say how many pieces to cut the board into: {option('cut', 'N')}."
    elif vary != "cut" and cut is not None:
        cause = f"{option('cut')} has no effect with {option('vary', vary)}. Leave one out."
    elif vary != "cut" and sizes is not None:
        cause = f"{option('sizes')} has no effect without {option('cut')}."
    elif anyway and vary != "pieces":
        cause = f"{option('anyway')} has no effect unless pieces are chosen from a pool."
    elif vary == "pieces" and not has_pool:
        cause = "there is no pool to choose from. Make pieces optional, as with 'copies: 0-1'."
    elif vary == "swap" and has_pool:
        cause = "a piece can be swapped only in a set whose 'copies' are single numbers."
    elif vary == "labels" and not isinstance(puzzle, OpenFamily):
        cause = "labels matter only if they say which cells stay open, as with 'open: date'."
    if cause:
        raise InputError(cause, puzzle.origin)
    return vary


class _Designer:
    """One search, from the look for hopeless members to the last test of the nearest misses."""

    def __init__(
        self,
        brief: Brief,
        seconds: float,
        context: Context,
        interim: Callable[[Designs], None] | None,
    ) -> None:
        self._brief, self._seconds, self._context = brief, seconds, context
        self._interim, self._began = interim, time.monotonic()
        self._names = member_names(brief.subject)
        self._outcome = Designs(brief.aim.goal, brief.vary)
        self._given: Score | None = None
        self._tried = set[bytes]()
        self._met: dict[str, Score] = {}  # by their identities
        self._misses: list[Score] = []
        self._done = 0.0  # the share of the jobs

    def designs(self, anyway: bool) -> Designs:
        brief = self._brief
        space = reporting(lambda: brief.space, self._context)
        if isinstance(space, CutSpace):
            reporting(lambda: space.check(Random(brief.seed)), self._context)
        watch = Watch()
        hopeless = reporting(lambda: self._explained(watch), self._context, watch)
        if len(hopeless) == len(self._names) or (hopeless and not (anyway or space.given)):
            return replace(self._outcome, complete=True)
        self._brief = brief.skipping(hopeless)
        with suppress(_TimeIsUp):
            if space.given:
                [self._given] = self._checked([space.given])
            if not (self._given and brief.aim.is_yes_or_no and not self._given.distance):
                self._search()
            rough = [each for each in self._misses if each.rough and not self._met]
            for score in self._checked([each.candidate for each in rough]):
                others = [each for each in self._misses if each.candidate != score.candidate]
                self._misses = self._nearest([score, *others])
        return self._so_far()

    def _explained(self, watch: Watch) -> list[int]:
        """The members that nothing can solve. The outcome gets their reasons and remedies."""
        if not (pool := self._brief.space.pool):
            return []
        prospects = Prospects(pool, watch)
        if members := prospects.hopeless(pool.keys):
            changes = remedies(prospects, members, self._brief.vary == "pieces", watch)
            # A swap's pool is ours, and the user's puzzle keeps its own pieces.
            pieces = {"pieces": self._brief.subject.definition["pieces"]}
            changes = [each._replace(puzzle=rewritten(each.puzzle, pieces)) for each in changes]
            reasons = prospects.reasons(members)
            self._outcome = replace(self._outcome, hopeless=reasons, remedies=tuple(changes))
        return members

    def _results(self, work: Work, share: Callable[[], float] = lambda: 1.0) -> Iterator[Result]:
        """The jobs' results, until this share of the time is spent."""

        def report(progress: Progress) -> None:
            spent = (time.monotonic() - self._began) / self._seconds
            if spent >= share():
                raise _TimeIsUp
            self._context.report(Progress(max(spent, self._done), len(self._met), progress.resumed))

        with closing(run_work(work, replace(self._context, progress=report))) as results:
            yield from results

    def _checked(self, candidates: Sequence[Candidate]) -> Iterator[Score]:
        for result in self._results(CheckJobs(self._brief, candidates)) if candidates else ():
            yield from scores_in(result)

    def _search(self) -> None:
        brief, size = self._brief, self._brief.space.size
        few = size is not None and (size * len(self._names) <= _FEW_SEARCHES or bool(self._given))
        work = SearchJobs(brief, self._given, few and brief.aim.is_yes_or_no)
        enough = brief.top if brief.aim.is_yes_or_no and not few else math.inf
        stale, told, news = 0, -math.inf, False

        def share() -> float:
            rough = not self._met and any(each.rough for each in self._misses)
            return _SEARCH_SHARE if rough else 1.0

        try:
            for job, result in enumerate(self._results(work, share)):
                work.climbs.pop(job, None)
                tried, met = len(self._tried), set(self._met)
                self._take(result)
                stale = 0 if size is not None or len(self._tried) > tried else stale + 1
                self._done = max((job + 1) / len(work.split), len(self._met) / enough)
                if len(self._met) >= enough or stale >= _STALE_JOBS:
                    break
                news = news or met != set(self._met)
                if news and self._interim and time.monotonic() - told > _INTERIM_SECONDS:
                    self._interim(self._so_far())
                    told, news = time.monotonic(), False
        except _TimeIsUp:
            for climb in list(work.climbs.values()):
                self._take(climb.result())

    def _key(self, score: Score) -> str:
        return self._brief.space.identity(score.candidate)

    def _take(self, result: Result) -> None:
        self._tried.update(row.tobytes() for row in result.rows)
        scores = scores_in(result)
        for score in scores:
            if not score.distance:
                self._met.setdefault(self._key(score), score)
        if not self._brief.aim.is_yes_or_no:
            self._met = dict(self._ranked()[: self._brief.top])
        if not self._met:
            self._misses = self._nearest([*self._misses, *scores])

    def _ranked(self) -> list[tuple[str, Score]]:
        return sorted(self._met.items(), key=lambda item: (item[1].rank, item[0]))

    def _nearest(self, misses: Iterable[Score]) -> list[Score]:
        nearest: dict[str, Score] = {}
        for score in sorted(misses, key=lambda each: each.rank):
            if not self._given or score.distance < self._given.distance:
                nearest.setdefault(self._key(score), score)
        return list(nearest.values())[:MISSES]

    def _design(self, score: Score) -> Design:
        brief = self._brief
        pieces, change = brief.space.pieces(score.candidate), brief.space.change(score.candidate)
        failed = sorted([*score.failures, *((n, Counted(0, True)) for n in brief.skipped)])
        puzzle = brief.space.puzzle(score.candidate)
        if failed:
            failures = tuple(Failure(self._names[member], *found) for member, found in failed)
            sample = len(brief.referee.panel) + len(brief.skipped) if score.rough else None
            return Design(pieces, puzzle, change, failures=failures, sample=sample)
        hardest, (fewest, exact, _) = self._names[score.hardest], score.fewest
        return Design(pieces, puzzle, change, hardest, fewest, exact, score.measure)

    def _so_far(self) -> Designs:
        brief, given = self._brief, self._given
        met = [score for _, score in self._ranked()]
        if given and not given.distance:
            met = [*(each for each in met if each.rank < given.rank), given][: brief.top]
        # Where some members are hopeless, to solve all the others is still a miss.
        best, misses = ([], met[:MISSES]) if brief.skipped else (met, [])
        size = brief.space.size
        return replace(
            self._outcome,
            best=tuple(map(self._design, best)),
            tried=len(self._tried),
            complete=size is not None and len(self._tried) >= size,
            misses=tuple(map(self._design, misses if met else self._misses)),
            given=self._design(given) if given else None,
        )
