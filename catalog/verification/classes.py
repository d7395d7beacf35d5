"""Checks that compare solutions: repeats, counts and challenges."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.verification.borders import Hashes, mixed
from tilefolio.catalog.verification.shapes import Fault, Shapes
from tilefolio.catalog.verification.tilings import sums


class Orbits:
    """The solutions sorted into classes of mirrored and turned copies."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes, self.catalog, self.views = shapes, shapes.catalog, shapes.views
        count = len(self.catalog.solutions)
        self.indices = np.arange(count)
        own = self._hashes(self.views[0].images)
        known, first = np.unique(own, return_index=True)
        self.same = first[np.searchsorted(known, own)]  # the first solution equal to each
        self.leader = self.same.copy()  # the first solution of each one's class
        self.through = np.zeros(count, np.int8)  # the view that leads there
        self.own_symmetries = np.ones(count, np.int8)
        for number, view in enumerate(self.views[1:], 1):
            images = self._hashes(view.images)
            self.own_symmetries += images == own
            order = np.argsort(images)  # searching in order is several times faster
            nearest = np.empty(count, np.intp)
            nearest[order] = np.searchsorted(known, images[order]).clip(max=len(known) - 1)
            earlier = (known[nearest] == images) & (first[nearest] < self.leader)
            self.leader[earlier], self.through[earlier] = first[nearest[earlier]], number
        self.leads = self.leader == self.indices
        self.distinct = int(self.leads.sum())
        self.total = int((shapes.view_counts() // self.own_symmetries)[self.leads].sum())
        # Another program's catalog has no key for this, and shows it by its length.
        self.all_views = self.catalog.all_views or (
            not self.catalog.symmetries and count == self.catalog.counts.total
        )

    def _hashes(self, images: NDArray[np.intp]) -> Hashes:
        return sums(mixed(images.astype(np.int64).view(np.uint64)), self.catalog.solutions.array)

    def repeats(self) -> Iterator[Fault]:
        earlier = self.same if self.all_views else self.leader
        for index in np.flatnonzero(earlier != self.indices):
            if self.same[index] != index:
                cause = f"is the same as solution {self.same[index] + 1}"
            else:
                motion = self.views[self.through[index]].motion
                cause = f"is solution {earlier[index] + 1} again, in another view ({motion.name})"
            yield Fault(f"solution {index + 1}", cause)

    def count_faults(self) -> Iterator[Fault]:
        counts, listed = self.catalog.counts, len(self.indices)
        if self.catalog.numbers is not None and self.distinct <= counts.distinct:
            return  # the assemblies that don't come apart are counted, but not listed
        if counts.distinct != self.distinct:
            cause = f"is {counts.distinct}, but {self.distinct} distinct solutions are listed"
            yield Fault("counts.distinct", cause)
        # An incomplete catalog may count just the views that it lists.
        if counts.total != self.total and (self.catalog.complete or counts.total != listed):
            cause = f"is {counts.total}, but the solutions listed have {self.total} views in all"
            yield Fault("counts.total", cause)
        elif self.all_views and self.catalog.complete and listed != self.total:
            yield Fault("solutions", f"should be all {self.total} views, but are {listed}")

    def challenge_faults(self) -> Iterator[Fault]:
        if not self.catalog.challenges:
            return
        array = np.append(self.views[0].images, -1)[self.catalog.solutions.array[self.leads]]
        order = np.argsort(array, axis=None, kind="stable")
        starts = np.searchsorted(array.ravel()[order], np.arange(len(self.catalog.placements) + 1))
        holders = np.split(order // max(1, array.shape[1]), starts)[1:]
        undone = [
            (possible, sums(pieces, self.catalog.solutions.array))
            for possible, pieces in map(self.shapes.undone, self.views)
        ]
        owners: dict[int, int] = {}
        for index, challenge in enumerate(self.catalog.challenges):
            given, solution = set(challenge.given), challenge.solution
            place = f"challenge {index + 1}"
            owner = owners.setdefault(int(self.leader[solution]), index)
            left = Counter(
                map(self.shapes.piece_name, set(self.catalog.solutions[solution]) - given)
            )
            # Which solutions count as completions, in each view.
            rivals = [
                possible & ((pieces == undone[0][1][solution]) | (challenge.pieces is None))
                for possible, pieces in undone
            ]
            if stray := given - set(self.catalog.solutions[solution]):
                yield Fault(place, f"gives placements[{min(stray)}], which its solution lacks")
            elif challenge.pieces not in (None, left):
                yield Fault(place, "names other pieces than those that its solution leaves")
            elif (
                challenge.kind == "starts"
                and (ways := self._completions(sorted(given), holders, rivals)) > 1
            ):
                yield Fault(place, f"can be completed in {ways} ways")
            elif challenge.hint not in {None, *self.catalog.solutions[solution]} - given:
                yield Fault(place, "its hint is not one of the pieces still to place")
            elif owner != index:
                yield Fault(place, f"has the same solution as challenge {owner + 1}")

    def _completions(
        self, given: list[int], holders: list[NDArray[np.intp]], rivals: list[NDArray[np.bool_]]
    ) -> int:
        """The number of tilings that have the givens.

        A view of a solution has them if the solution has their image under the inverse view.
        """
        shares = 1 / self.own_symmetries[self.leads]  # a symmetric one turns up that many times
        ways = 0.0
        for view, own in zip(self.views, rivals, strict=True):
            images = view.images[given]
            if (images >= 0).all():
                held = np.concatenate([images[:0], *(holders[image] for image in images)])
                found = np.bincount(held, minlength=len(shares)) == len(given)
                ways += shares[found & own[self.leads]].sum()
        return round(ways)
