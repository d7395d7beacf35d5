"""A plain search for puzzles with marks. It knows cells and marks only as points."""

import itertools
import math
from collections import Counter

import numpy as np


def motions(grid):
    """Each turn and reflection, as a matrix."""
    if not grid.solid:
        angles = [(math.cos(n * math.tau / 12), math.sin(n * math.tau / 12)) for n in range(12)]
        return [np.array([[c, s], [-s * side, c * side]]) for side in (1, -1) for c, s in angles]
    half = math.sqrt(0.5)
    axes = (
        np.array([[half, half, 0], [-half, half, 0], [0, 0, 1]])
        if grid.name == "ball"
        else np.eye(3)
    )
    return [
        axes.T @ (np.eye(3)[list(order)] * signs) @ axes
        for order in itertools.permutations(range(3))
        for signs in itertools.product((1, -1), repeat=3)
    ]


def key(points):
    return frozenset(map(tuple, np.floor(np.atleast_2d(points) * 50 + 0.2718).astype(int).tolist()))


def points(grid, cell):
    if grid.solid:
        return np.array([grid.position(cell)])
    return np.array([edge.start for edge in grid.outline([cell])[0].edges])


def spots(grid, marks):
    """Each mark's cell, its point (the cell's centre, or the middle of the side), and its name."""
    return [
        (cell, np.add(grid.position(cell), grid.position(beyond)) / 2, cell != beyond, name)
        for cell, beyond, name in marks
    ]


def placements(puzzle, cells):
    """The piece of each placement, which is its cells and its marks, whatever the board's marks."""
    grid, known, found = puzzle.grid, {key(cell) for cell in cells}, {}
    for index, piece in enumerate(puzzle.pieces):
        own = [points(grid, cell) for cell in piece.shape]
        flat = grid.solid and np.linalg.matrix_rank(np.vstack(own) - own[0], 1e-6) < 3
        for matrix in motions(grid)[: None if piece.turn else 1]:
            mirrored = np.linalg.det(matrix) < 0
            if mirrored and not (flat if grid.solid else piece.flip):
                continue
            front, back = piece.marking
            marks = spots(grid, back if mirrored and back is not None else front)
            for target in cells:
                slide = target.mean(axis=0) - own[0].mean(axis=0) @ matrix
                keys = (key(cell @ matrix + slide) for cell in own)
                shape = frozenset(itertools.takewhile(known.__contains__, keys))
                if len(shape) == len(own):
                    shown = [(at @ matrix + slide, edge, name) for _, at, edge, name in marks]
                    face = shape, frozenset((key(at), edge, name) for at, edge, name in shown)
                    found[face] = index, [cell @ matrix + slide for cell in own], shown
    return found


def counts(puzzle):
    """(distinct, total), by listing every tiling and comparing it with its images."""
    grid, typed = puzzle.grid, puzzle.definition
    cells = [points(grid, cell) for cell in sorted(puzzle.board)]
    asked = [each for each in spots(grid, puzzle.marks) if each[0] in puzzle.board]
    spare = {key(points(grid, cell)) for cell in puzzle.spare.cells} if puzzle.spare else set()
    bare = range(puzzle.spare.fewest, puzzle.spare.most + 1) if puzzle.spare else [0]
    pairs = {pair for a, b in typed.get("match", ()) for pair in ((a, b), (b, a))}
    paired, allow, every = {a for a, _ in pairs}, typed.get("allow", {}), placements(puzzle, cells)

    def suits(shape, marks):
        shown = {at: name for at, _, name in marks}
        for cell, at, edge, name in asked:
            own = shown.get(key(at))
            wrong = own != name if edge else own and name not in allow.get(own, [own])
            if wrong and key(points(grid, cell)) in shape:
                return False
        return True

    def meets(marks, lying):
        return all(
            (name, lying[at]) in pairs or name == lying[at] not in paired
            for at, edge, name in marks
            if edge and at in lying
        )

    faces = [face for face in every if suits(*face)]

    def extend(left, laid, lying, holes):
        used = Counter(every[face][0] for face in laid)
        if not left:
            if holes in bare and all(used[n] >= p.fewest for n, p in enumerate(puzzle.pieces)):
                yield frozenset(laid)
            return
        if left[0] in spare and holes < bare[-1]:
            yield from extend(left[1:], laid, lying, holes + 1)
        for face in faces:
            shape, marks = face
            piece = every[face][0]
            if left[0] not in shape or used[piece] == puzzle.pieces[piece].most:
                continue
            if shape <= set(left) and meets(marks, lying):
                more = lying | {at: name for at, _, name in marks}
                yield from extend([c for c in left if c not in shape], [*laid, face], more, holes)

    fixed = {
        (
            frozenset(key(points(grid, cell)) for cell in one.shape),
            frozenset((key(at), edge, name) for _, at, edge, name in spots(grid, one.marks)),
        )
        for one in puzzle.fixed
    }
    tilings = {each for each in extend([*map(key, cells)], [], {}, 0) if fixed <= each}

    def board_by(move):
        return {(move(c), key(c) in spare) for c in cells}, {(move(at), n) for _, at, _, n in asked}

    middle, group = np.mean([cell.mean(axis=0) for cell in cells], axis=0), []
    for matrix in motions(grid):

        def move(at, matrix=matrix):
            return key((at - middle) @ matrix + middle)

        if board_by(move) != board_by(key):
            continue
        image = {
            face: (frozenset(map(move, own)), frozenset((move(at), e, n) for at, e, n in shown))
            for face, (_, own, shown) in every.items()
        }
        if {image[face] for face in fixed} == fixed:
            group.append(image)
    classes = {
        frozenset(frozenset(image[face] for face in tiling) for image in group)
        for tiling in tilings
    }
    return len(classes), len(tilings)
