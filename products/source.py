"""What a product is made from: a bundled name, a puzzle file, a catalog file, or their objects."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from tilefolio import catalog, solver
from tilefolio.catalog.format import is_catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option, warn
from tilefolio.common.options import Option
from tilefolio.generator.layouts.given import refuse_unused

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog
    from tilefolio.solver.model.family import Family, Subject
    from tilefolio.solver.model.puzzle import Puzzle

PUZZLE = Option("PUZZLE", "A bundled name (see `list`), a puzzle file or a catalog file.")
PuzzleLike: TypeAlias = Union[str, os.PathLike[str], "Subject", "Catalog", "PuzzleSource"]

_TRIED_OF_A_MEMBER = 50  # assemblies, to find one that comes apart


@dataclass(frozen=True)
class PuzzleSource:
    """A name or a path, and the flags that pick a puzzle out of it."""

    argument: str
    member: str | None = None
    by_pieces: bool = False
    pick: str | None = None
    loaded: "Subject | None" = None  # if it need not be read again
    held: "Catalog | None" = None  # a catalog that takes the place of a file

    @staticmethod
    def of(
        given: PuzzleLike | None,
        member: str | None = None,
        by_pieces: bool = False,
        pick: str | None = None,
    ) -> "PuzzleSource":
        if given is None or isinstance(given, str | os.PathLike):
            return PuzzleSource(os.fspath(given or ""), member, by_pieces, pick)
        if member is not None or by_pieces or pick is not None:
            chosen = ", ".join(map(option, ("member", "by_pieces", "pick")))
            raise InputError(f"pass the options that choose a puzzle ({chosen}) to load_puzzle.")
        if isinstance(given, PuzzleSource):
            return given
        if isinstance(given, catalog.Catalog):
            return PuzzleSource("", held=given)
        return PuzzleSource("", loaded=given)

    @property
    def name(self) -> str:
        known = self.held.puzzle if self.held else self.loaded
        return self.argument or (known.name if known else "")

    def __str__(self) -> str:
        return self.name

    def __bool__(self) -> bool:
        return bool(self.name)

    @property
    def family_kind(self) -> str:
        """What the members differ in, such as "date". Empty for a single puzzle."""
        if saved := self.saved:
            return saved.family
        return self._family.kind if self._family else ""

    @property
    def _family(self) -> "Family | None":
        from tilefolio.solver.model.family import Family

        return self.puzzle if isinstance(self.puzzle, Family) else None

    @cached_property
    def puzzle(self) -> "Subject":
        if self.loaded:
            return self.loaded
        if self.held:
            from tilefolio.solver.puzzlefile import puzzle_from_definition

            info = self.held.puzzle
            return puzzle_from_definition(info.definition, info.name, f"the catalog of {info.name}")
        return solver.load_puzzle(
            self.argument, member=self.member, by_pieces=self.by_pieces, pick=self.pick
        )

    @cached_property
    def saved(self) -> "Catalog | None":
        """The catalog in the file, if it is one of just this puzzle."""
        if self.member is not None or self.pick is not None:
            return None
        if self.held or not (self.argument and is_catalog(self.argument)):
            return self.held
        found = catalog.read_catalog(self.argument)
        return found if found.family == "pieces" or not self.by_pieces else None

    def single(self) -> "Puzzle | Catalog":
        """One puzzle, as its catalog if the file is that. A whole family is refused."""
        if (saved := self.saved) and not saved.family:
            return saved
        return self.puzzle.single()

    def shapes(self) -> "Catalog":
        """A catalog that has the board and the pieces, without a search."""
        if saved := self.saved:
            return saved
        explain_none(puzzle := self.puzzle, searched=False)
        return solver.describe(puzzle)

    def with_one_board(self, context: Context) -> "PuzzleSource":
        """Of a family of boards, the first member that has a solution."""
        if self.by_pieces and self.member is None:
            refuse_unused(vars(self), ["by_pieces"], f"here without {option('member')}")
        if (saved := self.saved) and not saved.family:
            return self
        if not (self._family and self._family.has_own_boards):
            return self
        members = self._family if self._family.names else self._family.samples
        solvable = (
            each
            for each in members
            if solver.count(each, limit=1, apart=False, context=context).total
        )
        puzzle = next(solvable, members[0])
        warn(
            f"this is the board of member '{puzzle.member}'. {option('member')} picks another.",
            self.argument,
        )
        return replace(self, member=puzzle.member, loaded=puzzle)

    def for_kit(self, context: Context) -> "PuzzleSource":
        """One board, under the family's title: a kit's pieces serve every member."""
        one = self.with_one_board(context)
        if one.member is None or one._family:
            return one
        puzzle = one.puzzle.single()
        title = puzzle.title.removesuffix(f": {puzzle.member}")
        return replace(one, loaded=replace(puzzle, title=title))

    def solutions(
        self, context: Context, limit: int | None = None, all_views: bool = False, **more: Any
    ) -> "Catalog":
        """The solutions, read from a catalog that has what is asked for, or else searched for.

        `more` are further options of `solve`. With `apart`, every assembly is tested, and a
        family keeps only those that come apart.
        """
        from tilefolio.solver.disassembly.kinds import require_sliding
        from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED

        if not more.pop("apart", False):
            found = self._listed(context, limit, all_views, **more)
            return solver.take_apart(found, most=TESTED_UNASKED, context=context)
        require_sliding(self.puzzle)
        keep = more.pop("keep", None) if self.family_kind else None
        found = solver.take_apart(self._listed(context, limit, all_views, **more), context=context)
        return solver.only_apart(found, keep) if found.family else found

    def _listed(
        self, context: Context, limit: int | None, all_views: bool, **more: Any
    ) -> "Catalog":
        saved = self.saved
        if saved and saved.numbers is None and not (more.get("having") or more.get("keep")):
            held = saved.counts.distinct
            if saved.family and limit is None and saved.all_views == all_views:
                return saved
            if not saved.complete and held and limit is None and not saved.family:
                limit = held
            fits = held <= (limit or held) if saved.complete else held == limit
            if fits and (saved.all_views or not all_views):
                return saved
        puzzle = self.puzzle
        found = solver.solve(puzzle, limit=limit, all_views=all_views, context=context, **more)
        if not found.counts.total:
            explain_none(puzzle)
        explain_members(puzzle, [each.name for each in found.members if not each.counts.total])
        return found

    def some_solutions(self, context: Context, limit: int | None) -> "Catalog":
        """A family's counts, or as many solutions as can be listed in a moment."""
        from tilefolio.solver.analysis.challenges.source import most_listed
        from tilefolio.solver.disassembly.kinds import mechanics_of

        if self.saved:
            return self.solutions(context, limit)
        if self._family:
            keep = mechanics_of(self.puzzle).to_list(1, _TRIED_OF_A_MEMBER)
            return self.solutions(context, limit, keep=keep)
        return self.solutions(context, limit or most_listed(self.puzzle.single()))

    def own_solutions(self, context: Context, **options: Any) -> "Catalog":
        """As `solutions`, but a whole family is refused."""
        self.single()
        return self.solutions(context, **options)


def explain_none(puzzle: "Subject", searched: bool = True) -> None:
    """Warn why there is no solution, if a reason is known. Without a search, only a proof is."""
    from tilefolio.solver.analysis.diagnosis import plain_obstacle, searched_part, why_unsolvable

    if (searched or plain_obstacle(puzzle)) and (reason := why_unsolvable(puzzle)):
        warn(f"there is no solution{searched_part(puzzle)}: {reason}", puzzle.origin)


def explain_members(family: "Subject", unsolved: Sequence[str]) -> None:
    """Warn if members that have no solution on the grid have one off it, or may have."""
    if not unsolved:
        return
    from tilefolio.solver.analysis.diagnosis import members_off_the_grid
    from tilefolio.solver.model.family import Family

    if isinstance(family, Family) and (note := members_off_the_grid(family, unsolved)):
        warn(note, family.origin)
