"""The kernel for polygons on no grid: a depth-first search that fills a convex corner at each step.

What is still open is kept as loops of edges, with the open side on their left. In every tiling some
piece has a corner in any convex corner of these, and a side along the edge that leaves it. A *pose*
is one corner of one face of a piece. A move lays a pose so, and is three numbers: the pose, the
point and the heading. The board's corners are the first points, and each move adds its piece's.
A heading is twice the number of a point, for the side that leaves it, plus 1 if that is reversed.

It works in floats, on a board of size 1, and takes all that is within `CLOSE` as equal. It doesn't
list solutions, but reports the moves to each placement that it first finds to be part of one.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.search.kernels.bits import Ints
from tilefolio.solver.search.kernels.native import compiled, inlined

Floats = NDArray[np.float64]

CLOSE = 1e-10
HALF_TURN, TURN = math.pi, math.tau

# A point, or a pose's corner: its place, and the side that leaves it. A pose's first corner is at
# (0, 0) and its first side runs along the x axis. ANGLE is the one inside the corner.
X, Y, DX, DY, BEARING, ANGLE, LENGTH = range(7)
POINT = 7
# A pose's corner also ranks itself with the side that leaves it, and with the side that arrives.
# No symmetry changes a rank.
RANK, BACK_RANK = range(POINT, POINT + 2)
# An edge, which has the floats of the corner that it leaves, and these whole numbers.
START, END, HEADING, AFTER, BEFORE, SEEN = range(6)
EDGE = 6
# A pose. FIRST is the row of its first corner.
PIECE, CORNERS, FIRST = range(3)
# A piece. Its copies left are so many 1 bits of a word, from SHIFT on, but no more than BITS.
FEWEST, MOST, SHIFT, BITS = range(4)
# A frame, one for each depth.
EDGES, CORNER, CHOICES, TRIED, POSE, PLACEMENT, UNUSED, KEY, SOLVED = range(9)
FRAME = 9
# Frontier.status, and what `advance` returns.
DEPTH, FOUND, NODES, WRITTEN, ENTERED = range(5)
PAUSED, FINISHED = range(2)
# The tables of sums.
ANGLES, LENGTHS, AREAS = range(3)
BUCKETS = 4096

_MIXER = 0x2545F4914F6CDD1D
_STEPS = 2.0**33  # to a unit, when a coordinate is hashed
_MANY = 1 << 60  # solutions, where counting stops


class CornerTables(NamedTuple):
    """The pieces and the board. A search doesn't change them."""

    poses: Ints  # in the order of their angles
    corners: Floats  # of each pose in turn
    pieces: Ints
    areas: Floats  # of the pieces
    root: int  # the board's corner that is filled first, to break its symmetry; or -1
    images: Ints  # for each board corner, whether a turn (1) or a mirror (2) takes the root there
    widest: int  # the most corners of a piece
    # The sums of the pieces' angles, sides and areas; see sums.py.
    bounds: Floats
    buckets: Ints
    sums: Floats
    first_way: Ints
    ways: Ints


class Frontier(NamedTuple):
    """One search in progress."""

    status: Ints
    frames: Ints
    used: Ints
    spare: Floats  # at each depth, the open area beyond that of the pieces still owed
    points: Floats
    hashes: Ints  # of the points
    edges: Ints  # `room` for each depth, and then as many to work in
    sides: Floats  # of the edges
    room: int
    choices: Ints  # poses to try at each depth, and then a row to work in
    nearby: Ints
    laid: Ints  # the points at the corners of the piece being laid
    leaving: Ints  # for each point, an edge that leaves it
    memo: Ints  # a key, and the solutions of that state
    reported: Ints  # hashes of placements
    written: Ints  # paths: the number of moves, and then the moves
    forced: Ints  # the moves to start with
    start: int  # so many moves are forced
    deepest: int  # a path of this length is reported and not followed
    enough: int  # solutions
    salt: int  # keeps the memo's solved states apart from those of other searches


@inlined
def _mixed(value: int) -> int:
    value = (value ^ (value >> 29)) * _MIXER
    return (value ^ (value >> 32)) * _MIXER


@inlined
def _hashed(x: float, y: float) -> int:
    return _mixed(_mixed(int((x + 4) * _STEPS + 0.382)) + int((y + 4) * _STEPS + 0.382))


@inlined
def _is_sum(s: CornerTables, table: int, value: float, unused: int) -> bool:
    """Whether the unused pieces may have angles, sides or areas that add up to this."""
    possible = value > -CLOSE
    if CLOSE < value < s.bounds[table]:
        possible = False
        at = s.buckets[table, int((value - CLOSE) * BUCKETS / s.bounds[table])]
        while s.sums[at] < value + CLOSE and not possible:
            if s.sums[at] > value - CLOSE:
                for way in range(s.first_way[at], s.first_way[at + 1]):
                    if s.ways[way] & ~unused == 0:
                        possible = True
                        break
            at += 1
    return possible


@inlined
def _without(s: CornerTables, w: Frontier, piece: int, unused: int) -> int:
    """The unused pieces, once another copy of this one is laid."""
    left = s.pieces[piece, MOST] - w.used[piece] - 1
    if left < s.pieces[piece, BITS]:
        unused &= ~(1 << (s.pieces[piece, SHIFT] + left))
    return unused


@inlined
def _candidates(s: CornerTables, w: Frontier, depth: int, edge: int, most: int) -> int:
    """List the poses that a corner's angle and sides allow, but give up at `most`."""
    before, after = w.edges[edge, BEFORE], w.edges[edge, AFTER]
    count = 0
    for pose in range(len(s.poses)):
        piece, first = s.poses[pose, PIECE], s.poses[pose, FIRST]
        rest = w.sides[edge, ANGLE] - s.corners[first, ANGLE]
        if rest < -CLOSE or count >= most:
            break
        if w.used[piece] == s.pieces[piece, MOST]:
            continue
        if w.used[piece] >= s.pieces[piece, FEWEST] and w.spare[depth] < s.areas[piece] - CLOSE:
            continue
        unused = _without(s, w, piece, w.frames[depth, UNUSED])
        fits = _is_sum(s, ANGLES, rest, unused)
        # The piece's first side lies along this edge and, if it fills the angle, its last side
        # along the one before.
        for end in range(2 if rest < CLOSE else 1):
            if not fits:
                break
            last = first + s.poses[pose, CORNERS] - 1
            own = s.corners[last if end else first + 1, ANGLE]
            far = w.sides[before if end else after, ANGLE]
            gap = w.sides[before if end else edge, LENGTH]
            gap -= s.corners[last if end else first, LENGTH]
            if far < HALF_TURN:
                # A hollow piece may have a second side on this edge, so it stays among the unused.
                along = w.frames[depth, UNUSED] if s.poses[pose, CORNERS] > 5 else unused
                fits = _is_sum(s, LENGTHS, gap, along)
            if fits and gap > -CLOSE and (gap > CLOSE or far < HALF_TURN):
                fits = _is_sum(s, ANGLES, (HALF_TURN if gap > CLOSE else far) - own, unused)
        if fits:
            w.choices[len(w.choices) - 1, count] = pose
            count += 1
    return count


@inlined
def _choose(s: CornerTables, w: Frontier, depth: int) -> None:
    """Pick the convex corner with the fewest candidates, or the one that is forced."""
    frame, fewest = w.frames[depth], len(s.poses) + 1
    frame[TRIED] = frame[CHOICES] = 0
    for edge in range(depth * w.room, depth * w.room + frame[EDGES]):
        if w.sides[edge, ANGLE] > HALF_TURN:
            continue
        if depth < w.start:
            move = w.forced[depth]
            if w.edges[edge, START] == move[1] and w.edges[edge, HEADING] == move[2]:
                frame[CORNER], frame[CHOICES], w.choices[depth, 0] = edge, 1, move[0]
        elif depth or s.root < 0 or edge == s.root:
            count = _candidates(s, w, depth, edge, fewest)
            if count < fewest:
                frame[CORNER], frame[CHOICES], fewest = edge, count, count
                for index in range(count):
                    w.choices[depth, index] = w.choices[len(w.choices) - 1, index]
                if count == 0:
                    break


@inlined
def _fit(s: CornerTables, w: Frontier, depth: int, pose: int, base: int) -> int:
    """Lay a pose's corners from point `base` on, and mark the edges near it.

    Returns their number, or -1 if the piece covers the closed side of one.
    """
    corner, size, points = w.sides[w.frames[depth, CORNER]], s.poses[pose, CORNERS], w.points
    left = right = corner[X]
    low = high = corner[Y]
    for index in range(size):
        own, point = s.corners[s.poses[pose, FIRST] + index], points[base + index]
        point[X] = corner[X] + own[X] * corner[DX] - own[Y] * corner[DY]
        point[Y] = corner[Y] + own[X] * corner[DY] + own[Y] * corner[DX]
        point[DX] = own[DX] * corner[DX] - own[DY] * corner[DY]
        point[DY] = own[DX] * corner[DY] + own[DY] * corner[DX]
        bearing = corner[BEARING] + own[BEARING]
        point[BEARING] = bearing - TURN if bearing >= TURN else bearing
        left, right = min(left, point[X]), max(right, point[X])
        low, high = min(low, point[Y]), max(high, point[Y])
    count = 0
    for edge in range(depth * w.room, depth * w.room + w.frames[depth, EDGES]):
        x, y, dx, dy = w.sides[edge, X], w.sides[edge, Y], w.sides[edge, DX], w.sides[edge, DY]
        length = w.sides[edge, LENGTH]
        u, v = x + dx * length, y + dy * length
        w.edges[edge, SEEN] = 0
        if min(x, u) > right + CLOSE or max(x, u) < left - CLOSE:
            continue
        if min(y, v) > high + CLOSE or max(y, v) < low - CLOSE:
            continue
        # Add up the length of the edge along which the piece lies just to its right.
        covered, touches, along, across = 0.0, False, 0.0, 0.0
        for index in range(-1, size):
            at = base + (index if index >= 0 else size - 1)
            was_along, was_across = along, across
            along = (points[at, X] - x) * dx + (points[at, Y] - y) * dy
            across = (points[at, Y] - y) * dx - (points[at, X] - x) * dy
            if abs(across) < CLOSE:
                across, touches = 0.0, True
            if index >= 0 and (across < 0) != (was_across < 0):
                crossing = was_along + (along - was_along) * was_across / (was_across - across)
                crossing = min(max(crossing, 0.0), length)
                covered, touches = covered + (crossing if was_across < 0 else -crossing), True
        if covered > CLOSE:
            count = -1
            break
        if touches:
            w.edges[edge, SEEN], w.nearby[count] = 1, edge
            count += 1
    return count


@inlined
def _join(s: CornerTables, w: Frontier, depth: int, pose: int, base: int, near: int) -> bool:
    """Give the piece's corners the numbers of points that are there already.

    Returns False if a symmetry makes this a move of lower rank than the first, and so a repeat.
    """
    size, mark, wanted = s.poses[pose, CORNERS], 0, True
    for index in range(size):
        at = base + index
        x, y = w.points[at, X], w.points[at, Y]
        w.hashes[at] = _hashed(x, y)
        for other in range(near):
            edge = w.nearby[other]
            if abs(w.sides[edge, X] - x) < CLOSE and abs(w.sides[edge, Y] - y) < CLOSE:
                at = w.edges[edge, START]
        w.laid[index] = at
        mark += _mixed(
            w.hashes[at] + _hashed(w.points[base + index, DX], w.points[base + index, DY])
        )
        if at < len(s.images) and s.images[at]:
            least = s.corners[s.poses[w.frames[0, POSE], FIRST], RANK]
            ranks = s.corners[s.poses[pose, FIRST] + index]
            ahead, behind = w.points[base + index], w.points[base + (index or size) - 1]
            if s.images[at] & 1 and ranks[RANK] < least:
                board = w.sides[at]
                wanted &= abs(ahead[DX] - board[DX]) + abs(ahead[DY] - board[DY]) > CLOSE
            if s.images[at] & 2 and ranks[BACK_RANK] < least:
                board = w.sides[w.edges[at, BEFORE]]
                wanted &= abs(behind[DX] - board[DX]) + abs(behind[DY] - board[DY]) > CLOSE
    w.frames[depth, PLACEMENT] = _mixed(mark + s.poses[pose, PIECE]) | 1
    return wanted


@inlined
def _subtract(w: Frontier, depth: int, size: int, base: int, near: int) -> int:
    """Write the edges that are left beside the piece into the working rows; returns their end.

    The piece's sides are reversed, these and the nearby edges are cut at each other's corners, and
    parts that run against each other cancel.
    """
    edges, points = w.edges, w.points
    end = len(edges) - w.room
    for edge in range(depth * w.room, depth * w.room + w.frames[depth, EDGES]):
        if not edges[edge, SEEN]:
            edges[end, START], edges[end, END] = edges[edge, START], edges[edge, END]
            edges[end, HEADING] = edges[edge, HEADING]
            end += 1
    touched = end
    for index in range(near + size):
        if index < near:
            edge = w.nearby[index]
            start, stop, heading = edges[edge, START], edges[edge, END], edges[edge, HEADING]
        else:
            side = index - near
            start, stop = w.laid[side + 1 if side + 1 < size else 0], w.laid[side]
            heading = 2 * (base + side) + 1
        sense = -1.0 if heading & 1 else 1.0
        dx, dy = sense * points[heading >> 1, DX], sense * points[heading >> 1, DY]
        while start != stop:
            x, y, cut = points[start, X], points[start, Y], stop
            reach = (points[stop, X] - x) * dx + (points[stop, Y] - y) * dy
            for other in range(near + size):
                at = edges[w.nearby[other], START] if other < near else w.laid[other - near]
                if abs((points[at, Y] - y) * dx - (points[at, X] - x) * dy) < CLOSE:
                    along = (points[at, X] - x) * dx + (points[at, Y] - y) * dy
                    if CLOSE < along < reach - CLOSE:
                        cut, reach = at, along
            twin = touched if index >= near else end
            while twin < end and (edges[twin, START] != cut or edges[twin, END] != start):
                twin += 1
            if twin < end:
                end -= 1
                edges[twin, START], edges[twin, END] = edges[end, START], edges[end, END]
                edges[twin, HEADING] = edges[end, HEADING]
            elif end < len(edges):
                edges[end, START], edges[end, END], edges[end, HEADING] = start, cut, heading
                end += 1
            start = cut
    return end


@inlined
def _link(w: Frontier, end: int) -> bool:
    """Let each working edge be followed by the one that makes the least angle with it."""
    edges, sides, first = w.edges, w.sides, len(w.edges) - w.room
    closed = True
    for edge in range(first, end):
        w.leaving[edges[edge, START]] = w.leaving[edges[edge, END]] = -1
        edges[edge, SEEN], sides[edge, ANGLE] = 0, -1.0
        bearing = w.points[edges[edge, HEADING] >> 1, BEARING]
        sides[edge, BEARING] = bearing + HALF_TURN if edges[edge, HEADING] & 1 else bearing
    for edge in range(first, end):  # BEFORE chains the edges that leave one point
        edges[edge, BEFORE], w.leaving[edges[edge, START]] = w.leaving[edges[edge, START]], edge
    for edge in range(first, end):
        other, best, least = w.leaving[edges[edge, END]], -1, 2 * TURN
        while other >= 0:
            angle = sides[edge, BEARING] + HALF_TURN - sides[other, BEARING]
            angle -= TURN * np.floor((angle - CLOSE) / TURN)
            if angle < least:
                best, least = other, angle
            other = edges[other, BEFORE]
        if best < 0 or sides[best, ANGLE] >= 0:
            closed = False
            break
        edges[edge, AFTER], sides[best, ANGLE] = best, least
    return closed


@inlined
def _trace(s: CornerTables, w: Frontier, depth: int, end: int) -> bool:
    """Make the working edges the loops of this depth, without straight corners, and hash them.

    Returns False if an angle, a side or an area is one that the unused pieces can't make.
    """
    edges, sides, points, frame = w.edges, w.sides, w.points, w.frames[depth]
    out, key, unused = depth * w.room, 0, frame[UNUSED]
    possible, holes, areas_fit = True, False, True
    for first in range(len(edges) - w.room, end):
        if edges[first, SEEN] or abs(sides[first, ANGLE] - HALF_TURN) < CLOSE or not possible:
            continue
        edge, opening, area = first, out, 0.0
        while not edges[edge, SEEN]:
            edges[edge, SEEN] = 1
            if abs(sides[edge, ANGLE] - HALF_TURN) >= CLOSE:
                start, heading = edges[edge, START], edges[edge, HEADING]
                edges[out, START], edges[out, HEADING] = start, heading
                edges[out, BEFORE], edges[out, AFTER] = out - 1, out + 1
                sense = -1.0 if heading & 1 else 1.0
                sides[out, X], sides[out, Y] = points[start, X], points[start, Y]
                sides[out, DX] = sense * points[heading >> 1, DX]
                sides[out, DY] = sense * points[heading >> 1, DY]
                bearing = sides[edge, BEARING]
                sides[out, BEARING] = bearing - TURN if bearing >= TURN else bearing
                sides[out, ANGLE] = sides[edge, ANGLE]
                out += 1
            edge = edges[edge, AFTER]
        edges[opening, BEFORE], edges[out - 1, AFTER] = out - 1, opening
        for edge in range(opening, out):
            after = edges[edge, AFTER]
            edges[edge, END] = edges[after, START]
            x, y, u, v = sides[edge, X], sides[edge, Y], sides[after, X], sides[after, Y]
            sides[edge, LENGTH] = (u - x) * sides[edge, DX] + (v - y) * sides[edge, DY]
            area += (x * v - y * u) / 2
            key += _mixed(w.hashes[edges[edge, START]] * 3 + w.hashes[edges[edge, END]])
            if possible and sides[edge, ANGLE] < HALF_TURN:
                possible = _is_sum(s, ANGLES, sides[edge, ANGLE], unused)
                if possible and sides[after, ANGLE] < HALF_TURN:
                    possible = _is_sum(s, LENGTHS, sides[edge, LENGTH], unused)
        holes |= area < 0
        areas_fit = areas_fit and _is_sum(s, AREAS, area, unused)
    frame[EDGES], frame[KEY] = out - depth * w.room, key
    return possible and (holes or areas_fit)


@inlined
def _report(w: Frontier, depth: int) -> None:
    """Write the path to this depth, if it is the deepest or has a placement that is new."""
    new, mask = depth == w.deepest, len(w.reported) - 1
    for level in range(depth):
        mark = w.frames[level, PLACEMENT]
        slot = (mark >> 20) & mask
        if w.reported[slot] != mark and w.reported[slot ^ 1] != mark:
            w.reported[slot ^ 1 if w.reported[slot] else slot], new = mark, True
    if new:
        at = w.status[WRITTEN]
        w.written[at] = depth
        for level in range(depth):
            corner = w.frames[level, CORNER]
            w.written[at + 3 * level + 1] = w.frames[level, POSE]
            w.written[at + 3 * level + 2] = w.edges[corner, START]
            w.written[at + 3 * level + 3] = w.edges[corner, HEADING]
        w.status[WRITTEN] = at + 3 * depth + 1


@compiled
def advance(s: CornerTables, w: Frontier, pause: int) -> int:
    """Search on, until the nodes number `pause`, `written` is nearly full or all is done."""
    status, frames = w.status, w.frames
    board, mask = len(s.images), len(w.memo) - 1
    depth, outcome = status[DEPTH], PAUSED
    if not status[ENTERED]:
        for point in range(board):
            w.hashes[point] = _hashed(w.points[point, X], w.points[point, Y])
    fresh, status[ENTERED] = not status[ENTERED], 1
    while True:
        frame = frames[depth]
        if fresh:
            frame[SOLVED], fresh = 0, False
            _choose(s, w, depth)
        if status[FOUND] >= w.enough:
            outcome = FINISHED
            break
        if status[NODES] >= pause or status[WRITTEN] + 3 * len(frames) + 1 > len(w.written):
            break
        if frame[TRIED] == frame[CHOICES]:
            if depth == 0:
                outcome = FINISHED
                break
            if depth >= w.start and w.deepest >= len(frames):
                slot = w.memo[(frame[KEY] >> 20) & mask]
                slot[0] = frame[KEY] + (w.salt if frame[SOLVED] else 0)
                slot[1] = frame[SOLVED]
            depth -= 1
            frames[depth, SOLVED] = min(frames[depth, SOLVED] + frame[SOLVED], _MANY)
            w.used[s.poses[frames[depth, POSE], PIECE]] -= 1
            continue
        pose = frame[POSE] = w.choices[depth, frame[TRIED]]
        frame[TRIED] += 1
        status[NODES] += 1
        base, piece, below = board + depth * s.widest, s.poses[pose, PIECE], frames[depth + 1]
        near = _fit(s, w, depth, pose, base)
        if near < 0 or not _join(s, w, depth, pose, base, near):
            continue
        end = _subtract(w, depth, s.poses[pose, CORNERS], base, near)
        below[UNUSED] = _without(s, w, piece, frame[UNUSED])
        if not _link(w, end) or not _trace(s, w, depth + 1, end):
            continue
        owed = w.used[piece] < s.pieces[piece, FEWEST]
        w.spare[depth + 1] = w.spare[depth] - (0.0 if owed else s.areas[piece])
        w.used[piece] += 1
        key = below[KEY]
        if s.root >= 0:  # what counts as a repeat depends on the first move
            key += int(s.corners[s.poses[frames[0, POSE], FIRST], RANK])
        for other in range(len(w.used)):
            key = (key ^ (key >> 32)) * _MIXER + w.used[other]
        below[KEY] = key = _mixed(key)
        slot, known = w.memo[(key >> 20) & mask], -1
        if below[EDGES] == 0:
            known = 1
        elif depth + 2 == len(frames):
            known = 0
        elif depth + 1 >= w.start and slot[0] == key + (w.salt if slot[1] else 0):
            known = slot[1]
        if known > 0 or (known < 0 and depth + 1 == w.deepest):
            _report(w, depth + 1)
        if known < 0 and depth + 1 < w.deepest:
            depth, fresh = depth + 1, True
        else:
            w.used[piece] -= 1
            if known > 0:
                frame[SOLVED] = min(frame[SOLVED] + known, _MANY)
                status[FOUND] = min(status[FOUND] + known, _MANY)
    status[DEPTH] = depth
    return outcome
