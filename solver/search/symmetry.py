"""Breaks symmetry during the search, and counts the classes without listing them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tilefolio.solver.placements.cases import Case, Permutation
from tilefolio.solver.placements.cover import Cover, padded
from tilefolio.solver.search.classes import row_keys
from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst

FEW_COPIES = 4
_MANY_SYMMETRIES = 16  # as only a solid has. With fewer, the memo gains more from an uncut search.
_MOST_PATTERNS, _PATTERN_NODES = 1_000, 3_000_000  # beyond which a coarse cover is of no help


@dataclass(frozen=True)
class Subtree:
    """A part of a case's search tree. A checkpoint stores these fields."""

    rows: tuple[int, ...]  # chosen beforehand
    banned: tuple[int, ...]
    weight: int  # the case's tilings that each solution stands for, or 0 if that varies
    unbroken: tuple[int, ...]  # the symmetries that can map two of its solutions to each other

    @property
    def branch(self) -> Branch:
        return Branch(self.rows, self.banned)


def starts(case: Case, counting: bool, choice: int = 0) -> list[Subtree]:
    """Parts that between them meet every class of solutions, and each class in only one.

    Another `choice` breaks the symmetry on another piece, where there is one.
    """
    whole = Subtree(case.fixed, (), 1, tuple(range(len(case.symmetries))))
    if by_pattern := _by_pattern(case, whole):
        return by_pattern
    if not case.symmetries:
        return [whole]
    if not case.irregular:
        return _by_piece(case, whole, choice)
    # Breaking on an item means looking at every solution. With many equal pieces it is far
    # quicker to let the memo count them all, and to apply Burnside's lemma.
    if counting and any(most > FEW_COPIES for _, most in case.cover.copies):
        return [whole]
    return list(_by_item(case, whole))


def _by_pattern(case: Case, whole: Subtree) -> list[Subtree]:
    """A part for one pattern of each class, if the case has a coarse cover with few of them."""
    if (coarse := case.coarse()) is None:
        return []
    searcher = DepthFirst(coarse.cover, careful=0, reach=1, memo_bytes=1 << 22)
    [count], settled = searcher.trial([Branch()], _PATTERN_NODES)
    if not settled or count > _MOST_PATTERNS:
        return []
    parts, seen = [], set[bytes]()
    for pattern in searcher.find():
        kept = np.isin(coarse.rows, pattern)
        if kept.tobytes() not in seen:
            images = [kept[symmetry].tobytes() for symmetry in case.symmetries]
            unbroken = tuple(n for n, image in enumerate(images) if image == kept.tobytes())
            seen.update(orbit := {kept.tobytes(), *images})
            banned = tuple(np.flatnonzero(~kept).tolist())
            parts.append(Subtree(whole.rows, banned, len(orbit), unbroken))
    return parts or [Subtree(whole.rows, tuple(range(len(coarse.rows))), 1, ())]


def _by_piece(case: Case, whole: Subtree, choice: int) -> list[Subtree]:
    """Lay the single piece with the fewest placements first, in one placement of each class.

    Where a symmetry leaves that placement alone, a second piece is kept to one of each class too.
    """
    cover, pieces = case.cover, np.asarray(case.cover.pieces)
    group = np.array([np.arange(len(pieces)), *case.symmetries])
    singles = (np.flatnonzero(pieces == n) for n, own in enumerate(cover.copies) if own == (1, 1))
    places = [own for own in singles if (pieces[group[:, own]] == pieces[own]).all()]
    if not places and len(group) >= _MANY_SYMMETRIES:
        # One row covers an item that no symmetry moves, as one row lays a single piece.
        rows = padded(cover.rows)
        covering = (np.flatnonzero((rows == item).any(axis=1)) for item in range(cover.items))
        places = [own for own in covering if len(own) and np.isin(group[:, own], own).all()][:1]
    if not places:
        return [whole]
    places.sort(key=len)
    places.insert(0, places.pop(choice % len(places)))
    # Of each class take the placement that the scan meets first, where it prunes the most.
    rank = np.argsort(np.argsort(padded(cover.rows).T.copy().max(axis=0), kind="stable"))
    found = []
    for row in places[0][rank[places[0]] == rank[group[:, places[0]]].min(axis=0)].tolist():
        unbroken = tuple(view for view, to in enumerate(group[1:, row].tolist()) if to == row)
        fixing = group[[0, *(view + 1 for view in unbroken)]] if unbroken else group[:1]
        start = Subtree((*whole.rows, row), (), len(group) // len(fixing), unbroken)
        for others in places[1:] if unbroken else ():
            if (fixing[1:, others] != others).all():
                banned = others[rank[others] != rank[fixing[:, others]].min(axis=0)]
                start = Subtree(start.rows, tuple(banned.tolist()), len(group), ())
                break
        found.append(start)
    return found


def _by_item(case: Case, whole: Subtree) -> Iterator[Subtree]:
    """Branch on one item. Once a row has been tried there, its images are banned everywhere."""
    cover, rows = case.cover, padded(case.cover.rows)
    choices = np.bincount(rows[rows >= 0])[: cover.items - cover.spare]
    items = np.setdiff1d(np.arange(len(choices)), rows[list(case.fixed)])
    if not len(items):
        yield whole
        return
    # With fewer rows than there are views, little would be banned.
    item = min(items, key=lambda item: (choices[item] <= len(case.symmetries), choices[item]))
    banned: set[int] = set()
    for row in np.flatnonzero((rows == item).any(axis=1)).tolist():
        if row not in banned:
            yield Subtree((*case.fixed, row), tuple(sorted(banned)), 0, whole.unbroken)
            banned |= {int(symmetry[row]) for symmetry in case.symmetries} - {-1}


def symmetric_case(case: Case, symmetry: Permutation) -> Case | None:
    """The solutions that `symmetry` leaves unchanged, or None if it is plain that there are none.

    Burnside's lemma needs their number: the classes are its mean over all symmetries. A row here
    is a row of the case together with its images. Of two mirror twins, the first counts for both.
    """
    cover, owners = case.cover, np.asarray(case.cover.pieces)
    moved = set(owners[(symmetry >= 0) & (owners[symmetry] != owners)].tolist())
    still = set(owners[symmetry == np.arange(len(symmetry))].tolist())
    if any(own == (1, 1) and n not in moved | still for n, own in enumerate(cover.copies)):
        return None
    images, items, copies = symmetry.tolist(), padded(cover.rows).tolist(), list(cover.copies)
    rows, pieces, uses, number = list[list[int]](), [], [], dict[int, int]()
    for first in range(len(images)):
        orbit = [first]
        while images[orbit[-1]] > first:
            orbit.append(images[orbit[-1]])
        covered = [item for row in orbit for item in items[row] if item >= 0]
        if images[orbit[-1]] == first and len(set(covered)) == len(covered):
            twins = sorted(set(owners[orbit].tolist()))
            for twin in twins[1:]:
                copies[twin] = 0, 0
            number |= dict.fromkeys(orbit, len(rows))
            rows.append(covered)
            pieces.append(twins[0])
            uses.append(len(orbit) // len(twins))
    if not rows or not number.keys() >= set(case.fixed):
        return None
    joined = _without_equal_items(Cover(cover.items, rows, pieces, copies, uses, cover.spare))
    fixed = tuple(sorted({number[row] for row in case.fixed}))
    return replace(case, cover=joined, symmetries=(), fixed=fixed, coarse=lambda: None)


def _without_equal_items(cover: Cover) -> Cover:
    """Keep the first of the items that lie in the same rows, as a cell and its images do."""
    rows = padded(cover.rows)
    hashes = np.zeros(cover.items + 1, np.uint64)
    np.add.at(hashes, rows, row_keys(len(rows))[:-1, None])
    kept = np.sort(np.unique(hashes[:-1], return_index=True)[1]).tolist()
    number = {item: index for index, item in enumerate(kept)}
    return replace(
        cover,
        items=len(kept),
        rows=[sorted(number[item] for item in row if item in number) for row in cover.rows],
        spare=sum(item >= cover.items - cover.spare for item in kept),
    )
