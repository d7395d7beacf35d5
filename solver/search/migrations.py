"""Resumes the checkpoints of earlier releases. No other file knows how they differ.

Version 1 doesn't record its split, so that split is made again. On the dom grid, versions 1 and 2
were also named by another fingerprint. A family's version 2 checkpoint may count mirror images
twice, so those of its members are searched again. A search for choices of pieces used to find only
their totals.
"""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from tilefolio.common.context import Context
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import Cases
from tilefolio.solver.placements.cells.cases import CellCases
from tilefolio.solver.placements.cover import padded
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search import trials
from tilefolio.solver.search.case_jobs import CaseJob, CaseJobs, Goal
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.checkpoint import SIGNATURE, SPLIT, path_of, records_in
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.depth_first import ALWAYS, FIRST_MEMO_BYTES
from tilefolio.solver.search.symmetry import Subtree

_PARTS, _JOBS, _SHARPENED_ROWS, _FEW_PIECES = 600, 64, 5_000, 6  # as version 1 had them


def upgraded(jobs: CaseJobs, context: Context) -> tuple[list[CaseJob], dict[int, Result]]:
    """The split and the finished jobs of this search's older checkpoint, if there is one."""
    if task := _dom_task(jobs.cases, None) if _fingerprints(context, 2) else "":
        goal = repr((jobs.goal.enough, jobs.goal.placements))
        fingerprint = hashlib.sha256((goal + task).encode()).hexdigest()
        if records := dict(_results(fingerprint, context, 2)):
            return msgspec.convert(records.pop(SPLIT).facts, list[CaseJob]), records
    present = _fingerprints(context)
    for fingerprint, split in _splits(jobs, present) if present else ():
        split = [replace(job, repeats=True) for job in split]
        carried = {
            number: converted
            for number, result in _results(fingerprint, context)
            if (converted := _converted(jobs, split[number], result))
        }
        planned = dict.fromkeys(job.case for job in split if job.parts is not None)
        return split + [job for case in planned for job in jobs.burnside_jobs(case)], carried
    return [], {}


def upgraded_members(
    members: Sequence[Puzzle], task: object, context: Context
) -> dict[int, Result]:
    """The results in a family's older checkpoint that still hold, by the member's index."""
    if not _fingerprints(context, 2):
        return {}
    definitions = msgspec.json.encode([puzzle.definition for puzzle in members])
    fingerprint = hashlib.sha256(repr(task).encode() + definitions).hexdigest()
    return {
        index: result
        for index, result in _results(fingerprint, context, 2)
        if index != SPLIT and not _has_partial_symmetries(members[index])
    }


def began_unclassed(puzzle: CellPuzzle, context: Context) -> bool:
    """Whether the search for the choices of pieces has a checkpoint that lacks their classes."""
    if not (present := _fingerprints(context, 2)):
        return False
    return CaseJobs(SharedCases(puzzle, (), 0), Goal(sys.maxsize)).fingerprint in present


def _has_partial_symmetries(puzzle: Puzzle) -> bool:
    optional = any(piece.fewest < max(1, piece.most) for piece in puzzle.pieces)
    return optional and bool(table_of(puzzle).describe().partial_symmetries)


def upgraded_census(forms: Sequence[object], method: int, context: Context) -> dict[int, Result]:
    """The finished jobs of a version 1 census of these numbered forms. Its jobs are today's."""
    fingerprint = hashlib.sha256(repr(("census", method, forms)).encode()).hexdigest()
    return dict(_results(fingerprint, context))


def _fingerprints(context: Context, version: int = 1) -> set[str]:
    """The fingerprints of the checkpoints of that version in the context's folder."""
    found = set()
    for path in Path(context.checkpoints).glob("*.checkpoint") if context.checkpoints else ():
        with suppress(OSError), path.open("rb") as stream:
            words = stream.readline(200).decode("ascii", "replace").split()
            if len(words) == 4 and words[:2] == [SIGNATURE, str(version)]:
                found.add(words[2])
    return found


def _results(fingerprint: str, context: Context, version: int = 1) -> Iterator[tuple[int, Result]]:
    """The records of an older checkpoint, which is deleted with the context's own."""
    if context.checkpoints is not None:
        context.used.append(path_of(context.checkpoints, fingerprint))
        yield from (record[1:] for record in records_in(context.checkpoints, version, fingerprint))


def _dom_task(cases: Cases, enough: int | None) -> str:
    """The text that earlier releases hashed for a dom puzzle. Empty for any other."""
    if isinstance(cases, CellCases):  # spares them the import
        return ""
    from tilefolio.solver.placements.dom.cases import DomCases

    if not isinstance(cases, DomCases):
        return ""

    def listed(kind: str, records: Sequence[object], keys: str) -> str:
        texts = [
            f"{kind}({', '.join(f'{key}={getattr(record, key)!r}' for key in keys.split())})"
            for record in records
        ]
        return f"({', '.join(texts)}{',' * (len(texts) == 1)})"

    puzzle = cases.survey.puzzle
    pieces = listed("Piece", puzzle.pieces, "name letter shape fewest most flip colour")
    fixed = listed("Fixed", puzzle.fixed, "piece shape")
    stage = f"Stage(skipped={cases.numbers.start}, positions={cases.positions})"
    return f"('dom', 1, {puzzle.board!r}, {pieces}, {fixed}, {stage}, {enough})"


def _splits(jobs: CaseJobs, present: set[str]) -> Iterator[tuple[str, list[CaseJob]]]:
    """The splits that version 1 can have chosen, if a checkpoint has their fingerprint."""
    numbers = jobs.cases.numbers
    if task := _dom_task(jobs.cases, jobs.goal.enough):
        if (fingerprint := hashlib.sha256(task.encode()).hexdigest()) in present:
            count = _JOBS // max(1, len(numbers))
            split = [
                CaseJob(number, parts)
                for number in numbers
                for parts in (jobs.search(number).plan.shares(count) if count > 1 else [None])
            ]
            yield fingerprint, split
        return
    if not isinstance(jobs.cases, CellCases):
        return
    search = jobs.search(0)
    cover, whole = search.case.cover, tuple(enumerate(start.branch for start in search.starts))
    small = len(cover.rows) <= _SHARPENED_ROWS
    for careful in (0, ALWAYS):
        trial = trials.Strategy(careful, (1,) * small, FIRST_MEMO_BYTES)
        choices = [(trial.reaches, search.plan.parts_of(whole))]
        if search.known_total is None:
            reaches = (1, 15)[: 2 if small and len(cover.copies) <= _FEW_PIECES else 1]
            branches = trials.split(trial.searcher(cover), whole, _PARTS)
            choices.append((reaches, search.plan.parts_of(branches)))
        for reaches, parts in choices:
            if (fingerprint := _fingerprint(jobs, parts, careful, reaches)) in present:
                yield fingerprint, [CaseJob(0, (part,)) for part in parts]


def _fingerprint(
    jobs: CaseJobs, parts: list[Subtree], careful: int, reaches: tuple[int, ...]
) -> str:
    search, goal = jobs.search(0), jobs.goal
    cover, symmetries = search.case.cover, search.case.symmetries
    name = "total" if goal.enough is None else "classes" if goal.placements else "sizes"
    branches = [(part.weight, part.rows) for part in parts]
    bans = [start.banned for start in search.starts]
    task = name, goal.enough or 0, careful, reaches
    digest = hashlib.sha256(
        repr((cover.items, cover.copies, cover.uses, branches, bans, task)).encode()
    )
    unbroken = [symmetries[view] for start in search.starts for view in start.unbroken]
    for array in (padded(cover.rows), cover.pieces, *unbroken):
        digest.update(repr(np.shape(array)).encode() + np.asarray(array, "<i4").tobytes())
    return digest.hexdigest()


def _converted(jobs: CaseJobs, job: CaseJob, result: Result) -> Result | None:
    """A result as jobs give it now, or None if the job must run again.

    The dom grid's results had facts, and those of the grids of cells had none.
    """
    if jobs.goal.enough is None:
        facts = result.facts or {"total": result.found}
        # Version 1 could overstate Burnside's terms, so they are counted again.
        if job.parts is None and facts["unchanged"] != facts["total"]:
            return None
        if job.parts is not None and all(part.weight for part in job.parts):
            facts = facts | {"unchanged": facts["total"]}
        return Result(facts["unchanged"] // jobs.cases.views, facts=facts)
    if result.facts is None:
        # Without its solutions, a class can't be recognised when another job meets it.
        unknown = not jobs.goal.placements and any(part.unbroken for part in job.parts or ())
        return None if unknown else replace(result, facts={"fault": None})
    if not result.found:
        return result
    sizes = jobs.search(job.case).sizes(result.rows)
    return replace(result, rows=np.column_stack([sizes, result.rows]))
