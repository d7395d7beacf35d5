"""A plain search to judge the kernel by. It knows cells only by the corners of their outlines."""

import cmath
import itertools
import math

import shapely


def exact_covers(items, rows, pieces, copies, spare=0):
    """Every solution, as a frozenset of row numbers."""
    masks = [sum(1 << item for item in set(row)) for row in rows]
    covering = [[n for n, mask in enumerate(masks) if mask >> item & 1] for item in range(items)]
    found, used = [], [0] * len(copies)

    def extend(chosen, covered, first):
        while covered >> first & 1:
            first += 1
        if first >= items - spare:
            if all(n >= fewest for n, (fewest, _) in zip(used, copies, strict=True)):
                found.append(frozenset(chosen))
            return
        for number in covering[first]:
            if not masks[number] & covered and used[piece := pieces[number]] < copies[piece][1]:
                used[piece] += 1
                extend([*chosen, number], covered | masks[number], first)
                used[piece] -= 1

    extend([], 0, 0)
    return found


def moved(parts, image):
    return frozenset(frozenset(image[cell] for cell in part) for part in parts)


def classes(tilings, group):
    """How many of the tilings differ. Each member of the group gives the image of every cell."""
    seen, count = set(), 0
    for tiling in tilings:
        if tiling not in seen:
            seen.update(moved(tiling, image) for image in group)
            count += 1
    return count


def corners(grid, shape):
    return [[complex(*edge.start) for edge in grid.outline([cell])[0].edges] for cell in shape]


def key(cell):
    return frozenset((round(z.real + 1e-4, 2), round(z.imag + 1e-4, 2)) for z in cell)


def middle(cells):
    return sum(sum(cell) / len(cell) for cell in cells) / len(cells)


def motions(flip=True):
    for mirrored in (False, True)[: 1 + flip]:
        for twelfth in range(12):
            turn = cmath.exp(1j * math.tau * twelfth / 12)
            yield lambda z, t=turn, m=mirrored: t * (z.conjugate() if m else z)


def carried(cells, motion, source, target):
    return (key([motion(z - source) + target for z in cell]) for cell in cells)


def cell_problem(puzzle):
    """The board's cells, the pieces' cells, each placement's piece, and the fixed placements."""
    board = corners(puzzle.grid, sorted(puzzle.board))
    number = {key(cell): index for index, cell in enumerate(board)}
    shapes = [corners(puzzle.grid, piece.shape) for piece in puzzle.pieces]
    owner, middles = {}, [middle([cell]) for cell in board]
    for index, (piece, cells) in enumerate(zip(puzzle.pieces, shapes, strict=True)):
        source = middle(cells[:1])
        for motion, target in itertools.product(motions(piece.flip), middles):
            image = carried(cells, motion, source, target)
            inside = list(itertools.takewhile(number.__contains__, image))
            if len(inside) == len(cells):
                owner[frozenset(number[cell] for cell in inside)] = index
    fixed = {
        frozenset(number[key(cell)] for cell in corners(puzzle.grid, piece.shape))
        for piece in puzzle.fixed
    }
    return board, shapes, owner, fixed


def dom_problem(puzzle):
    """The same for pieces that stay on the board's own grid. Sample points stand for cells."""
    right, top = (int(max(values)) for values in zip(*puzzle.board, strict=True))
    points = [complex(x + 0.5, y + 0.5) / 6 for x in range(6 * right) for y in range(6 * top)]
    xs, ys = [z.real for z in points], [z.imag for z in points]

    def inside(outline):
        polygon = shapely.Polygon([(z.real, z.imag) for z in outline])
        return frozenset(shapely.contains_xy(polygon, xs, ys).nonzero()[0].tolist())

    shapes = [[[complex(*corner) for corner in piece.shape]] for piece in puzzle.pieces]
    owner = {}
    for index, (piece, (outline,)) in enumerate(zip(puzzle.pieces, shapes, strict=True)):
        sides = [outline, [z.conjugate() for z in outline]][: 1 + piece.flip]
        for side, turn, x, y in itertools.product(
            sides, range(4), range(right + 1), range(top + 1)
        ):
            image = [(z - side[0]) * 1j**turn + complex(x, y) for z in side]
            if all(0 <= z.real <= right and 0 <= z.imag <= top for z in image):
                owner[inside(image)] = index
    fixed = {inside([complex(*corner) for corner in piece.shape]) for piece in puzzle.fixed}
    return [[z] for z in points], shapes, owner, fixed


def counts(puzzle):
    """(distinct, total), by listing every tiling and comparing it with its images."""
    board, _, owner, fixed = (cell_problem if hasattr(puzzle, "grid") else dom_problem)(puzzle)
    number = {key(cell): index for index, cell in enumerate(board)}
    rows, copies = list(owner), [(piece.fewest, piece.most) for piece in puzzle.pieces]
    found = exact_covers(len(board), rows, list(owner.values()), copies)
    tilings = [tiling for rs in found if fixed <= (tiling := frozenset(rows[r] for r in rs))]

    group = []
    for motion in motions():
        image = [number.get(cell) for cell in carried(board, motion, middle(board), middle(board))]
        if None not in image and moved(fixed, image) == fixed:
            group.append(image)
    return classes(tilings, group), len(tilings)
