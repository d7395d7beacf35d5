"""Tracing the border of a set of cells, in whole numbers."""

from collections.abc import Iterable, Iterator, Sequence

Vertex = tuple[int, int]  # (down, across)
Side = tuple[Vertex, Vertex]


def sides(corners: Sequence[Vertex]) -> Iterator[Side]:
    return zip(corners, [*corners[1:], corners[0]], strict=True)


def true_corners(loop: Sequence[Vertex]) -> list[Vertex]:
    """The vertices of a loop, without those that lie along a straight side."""
    return [
        at
        for (before, at), (_, after) in zip(sides([loop[-1], *loop[:-1]]), sides(loop), strict=True)
        if (at[0] - before[0]) * (after[1] - at[1]) != (at[1] - before[1]) * (after[0] - at[0])
    ]


def loops(cells: Iterable[Sequence[Vertex]]) -> list[list[Vertex]]:
    """The border of cells given by their corners, clockwise. No loop passes a vertex twice."""
    following = {
        (corners[n - 2], corners[n - 1]): (corners[n - 1], corner)
        for corners in cells
        for n, corner in enumerate(corners)
    }
    unused = {(start, end) for start, end in following if (end, start) not in following}
    found = []
    for side in sorted(unused):
        walk = {side[0]: None}  # an ordered set
        while side in unused:
            unused.remove(side)
            if side[1] in walk:  # the start, or a corner where a hole touches the rim
                loop = [side[1]]
                while next(reversed(walk)) != side[1]:
                    loop.insert(1, walk.popitem()[0])
                first = loop.index(min(loop))
                found.append(loop[first:] + loop[:first])
            walk[side[1]] = None
            # Turning through the cells at the corner keeps apart those that only touch there.
            side = following[side]
            while (side[1], side[0]) in following:
                side = following[side[1], side[0]]
    return sorted(found)


def shared_sides(cells: Iterable[Sequence[Vertex]]) -> list[Side]:
    """The sides that two cells share, each once, pointing down or right."""
    every = {side for corners in cells for side in sides(corners)}
    return sorted((start, end) for start, end in every if start < end and (end, start) in every)


def joined(ordered: Iterable[Side]) -> list[Side]:
    """Sorted sides of equal length, with those that continue each other made one."""
    starts: dict[tuple[Vertex, Vertex], Vertex] = {}  # by end and direction
    for start, end in ordered:
        direction = (end[0] - start[0], end[1] - start[1])
        starts[end, direction] = starts.pop((start, direction), start)
    return sorted((start, end) for (end, _), start in starts.items())
