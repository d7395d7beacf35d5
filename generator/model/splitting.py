"""Splits a piece of cubes into parts that print without support and can be pushed together."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

Cube = tuple[int, int, int]  # x, y and z; or a step along an axis
Cubes = frozenset[Cube]

_WAYS: tuple[Cube, ...] = ((0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0))
_TRIED = 12  # first parts, each followed by the largest that will do
_MOST_POSES = 5000


class Contact(NamedTuple):
    """A face between two parts."""

    cube: Cube
    way: Cube

    @property
    def other(self) -> Cube:
        return _plus(self.cube, self.way)


class SplitPiece(NamedTuple):
    parts: tuple[Cubes, ...]  # in an order in which they can be pushed together
    ups: tuple[Cube, ...]  # the direction of each that points up on the bed
    joints: tuple[Contact, ...]


def _plus(cube: Cube, way: Cube, times: int = 1) -> Cube:
    return cube[0] + times * way[0], cube[1] + times * way[1], cube[2] + times * way[2]


def _height(cube: Cube, up: Cube) -> int:
    return cube[0] * up[0] + cube[1] * up[1] + cube[2] * up[2]


def components(cubes: Cubes) -> Iterator[Cubes]:
    left = set(cubes)
    while left:
        found = [min(left)]
        left.remove(found[0])
        for cube in found:  # it grows
            near = [other for way in _WAYS if (other := _plus(cube, way)) in left]
            left.difference_update(near)
            found += near
        yield frozenset(found)


def _stacks(cubes: Cubes, up: Cube, base: int) -> Cubes:
    """The cubes at this height, and those that stand on them."""
    found = [cube for cube in cubes if _height(cube, up) == base]
    for cube in found:  # it grows
        if (above := _plus(cube, up)) in cubes:
            found.append(above)
    return frozenset(found)


def _ups(cubes: Cubes) -> list[Cube]:
    """The ways up in which every cube stands on the bed or on another, the lowest pose first."""
    heights = {up: [_height(cube, up) for cube in cubes] for up in _WAYS}
    standing = [up for up in _WAYS if _stacks(cubes, up, min(heights[up])) == cubes]
    return sorted(standing, key=lambda up: sum(heights[up]) - len(cubes) * min(heights[up]))


def _joints(part: Cubes, rest: Cubes) -> list[Contact] | None:
    """Joints along one line of approach, to each separate bit of the rest, if there are any."""
    bits = list(components(rest))
    reach = max(max(axis) - min(axis) for axis in zip(*part | rest, strict=True))
    for way in _WAYS:
        faces = [[cube for cube in sorted(part) if _plus(cube, way) in bit] for bit in bits]
        behind = (_plus(cube, way, -steps) for cube in part for steps in range(1, reach + 1))
        if all(faces) and rest.isdisjoint(behind):
            ends = ((own[0], max(own, key=functools.partial(math.dist, own[0]))) for own in faces)
            return [Contact(cube, way) for pair in ends for cube in dict.fromkeys(pair)]
    return None


def _last_parts(cubes: Cubes) -> Iterator[tuple[Cubes, list[Contact]]]:
    """Parts that print flat and can go on last, the largest first. A top layer always can."""
    found = {
        part: None
        for up in _WAYS
        for base in sorted({_height(cube, up) for cube in cubes})
        for part in components(_stacks(cubes, up, base))
    }
    for part in sorted(found, key=len, reverse=True):
        if joints := _joints(part, cubes - part):
            yield part, joints


def _split(cubes: Cubes, tried: int) -> tuple[list[Cubes], list[Contact]]:
    if _ups(cubes):
        return [cubes], []
    ways = []
    for part, joints in itertools.islice(_last_parts(cubes), tried):
        rest = [_split(bit, 1) for bit in components(cubes - part)]
        parts = [*(each for own, _ in rest for each in own), part]
        ways.append((parts, [*(each for _, own in rest for each in own), *joints]))
    return min(ways, key=lambda way: (len(way[0]), -min(map(len, way[0]))))


def contacts(parts: tuple[Cubes, ...]) -> Iterator[tuple[int, int, Contact]]:
    """Each face between two parts, once, with the indices of its two sides."""
    owner = {cube: index for index, part in enumerate(parts) for cube in part}
    for cube, way in itertools.product(sorted(owner), _WAYS):
        if owner.get(other := _plus(cube, way), -1) > owner[cube]:
            yield owner[cube], owner[other], Contact(cube, way)


def split_piece(cubes: Cubes) -> SplitPiece:
    """The cubes must be joined by their faces."""
    found, joints = _split(cubes, _TRIED)
    parts = tuple(found)
    meeting = {(one, other, face.way) for one, other, face in contacts(parts)}

    def back_to_back(ups: tuple[Cube, ...]) -> int:
        """Pairs that meet with the faces that lay on the bed. The later one then needs a step."""
        return sum(
            _height(ups[one], way) < 0 < _height(ups[other], way) for one, other, way in meeting
        )

    poses = itertools.islice(itertools.product(*map(_ups, parts)), _MOST_POSES)
    return SplitPiece(parts, min(poses, key=back_to_back), tuple(joints))


def is_lifted(split: SplitPiece, part: int) -> bool:
    """Whether the part has such a step on its underside, which lifts other cubes off the bed."""
    up = split.ups[part]
    stepped = {
        face.other
        for one, other, face in contacts(split.parts)
        if other == part and _height(split.ups[one], face.way) < 0 < _height(up, face.way)
    }
    lowest = min(_height(cube, up) for cube in split.parts[part])
    return bool(stepped) and len(stepped) < sum(_height(c, up) == lowest for c in split.parts[part])
