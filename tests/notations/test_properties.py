"""Random puzzles, written in each notation, are read back as the same puzzle."""

import gzip
import io
import json
import random
import warnings
from collections import Counter

import pytest

from tilefolio.common.errors import InputError
from tilefolio.common.output import Stream
from tilefolio.solver import convert
from tilefolio.solver.puzzlefile.loading import parse_puzzle

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
SYMBOLS = [*"ABCDEFGHIJKLMNOPQRST"], [*"🟥🟦🟩🟨🟪🟧🟫🍎🍐🍊🍋🍌🍉🍇🍓🍒🍑🥝🍍🥥"]


def at_origin(cells):
    least = [min(axis) for axis in zip(*cells, strict=True)]
    return sorted(tuple(map(int.__sub__, cell, least)) for cell in cells)


def free_form(cells):
    """One key for a flat shape however it is turned or flipped."""
    signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    images = [[(a * y, b * x)[::swap] for y, x in cells] for a, b in signs for swap in (1, -1)]
    return tuple(min(map(at_origin, images)))


def random_solution(rng):
    """Three or more pieces that lie together, each grown beside those before it."""
    taken, pieces = {(0, 0), (0, 1)}, [{(0, 0), (0, 1)}]
    for _ in range(rng.randint(2, 7)):
        piece = set()
        for _ in range(rng.randint(2, 6)):
            near = {(y + down, x + across) for y, x in piece or taken for down, across in STEPS}
            piece.update(rng.sample(sorted(near - taken), min(1, len(near - taken))))
            taken |= piece
        pieces.append(piece)
    top, left = (min(axis) for axis in zip(*taken, strict=True))
    return [[(y - top, x - left) for y, x in sorted(piece)] for piece in pieces]


def table(marks, gap):
    rows, columns = (range(max(axis) + 1) for axis in zip(*marks, strict=True))
    return [[marks.get((y, x), gap) for x in columns] for y in rows]


def array(cells, mark=1, gap=0):
    return table(dict.fromkeys(at_origin(cells), mark), gap)


def rows(cells, mark="#", gap="."):
    return ["".join(row) for row in array(cells, mark, gap)]


def block(lines, margin="  "):
    return "|\n" + "".join(f"{margin}{line}\n" for line in lines)


def lettered(pieces, rng):
    symbols, between = rng.choice(SYMBOLS), rng.choice(("", "", " ", ","))
    marks = {cell: symbols[index] for index, piece in enumerate(pieces) for cell in piece}
    return [between.join(row) for row in table(marks, ".")]


def side_by_side(pieces, rng):
    cells, left = [], 0
    for piece in map(at_origin, pieces):
        cells += [(y, x + left) for y, x in piece]
        left += max(x for _, x in piece) + rng.randint(2, 4)
    return rows(cells, rng.choice("#X*"), ".")


def one_under_another(shapes, rng):
    mark, gap = rng.choice(("#.", "# ", "X ", "o.", "10", "■□"))
    return [row for shape in shapes for row in (*rows(shape, mark, gap), "")]


def as_json(board, pieces):
    return json.dumps({"board": board, "pieces": pieces})


def as_polycube(board, pieces, rng):
    height, width = (max(axis) + 1 for axis in zip(*board, strict=True))
    lines = [f"D:xDim={width}:yDim={height}:zDim=1"]
    holes = [(y, x) for y in range(height) for x in range(width) if (y, x) not in board]
    if rng.random() < 0.5:
        marks = {cell: f"p{index}" for index, piece in enumerate(pieces) for cell in piece}
        lines += ["L" + ":stationary=*" * bool(holes), *map(" ".join, table(marks, "*")), "~L"]
    else:
        for index, cells in enumerate(filter(None, [*pieces, holes])):
            layout = ", ".join(f"{x} {height - 1 - y} 0" for y, x in cells)
            lines.append(f"C:name={index}:type={'MS'[cells is holes]}:layout={layout}")
    return "\n".join([*lines, "~D"])


def as_burrtools(board, pieces, _):
    voxels = uses = ""
    for index, shape in enumerate([board, *pieces]):
        lines = rows(shape, "#", "_")[::-1]
        voxels += (
            f'<voxel x="{len(lines[0])}" y="{len(lines)}" z="1" type="0">{"".join(lines)}</voxel>'
        )
        uses += f'<shape id="{index}" count="1"/>' * bool(index)
    problem = f'<problem><shapes>{uses}</shapes><result id="0"/></problem>'
    text = f'<puzzle version="2"><shapes>{voxels}</shapes><problems>{problem}</problems></puzzle>'
    return gzip.compress(text.encode())


def with_board(write):
    return lambda board, pieces, rng: f"board: {block(rows(board))}pieces: {write(pieces, rng)}"


def converted(kind):
    def write(board, pieces, _):
        puzzle = parse_puzzle(as_json(rows(board), [{"shape": rows(piece)} for piece in pieces]))
        convert(puzzle, Stream(stream := io.BytesIO(), kind))
        return stream.getvalue()

    return write


WRITERS = {
    "coordinates": lambda board, pieces, _: as_json(board, [at_origin(p) for p in pieces]),
    "cells": lambda board, pieces, _: as_json({"cells": board}, [{"cells": p} for p in pieces]),
    "arrays": lambda board, pieces, _: as_json(array(board), list(map(array, pieces))),
    "truths": lambda board, pieces, _: as_json(
        array(board, True, False), [array(piece, True, False) for piece in pieces]
    ),
    "list": with_board(lambda ps, _: "".join(f"\n- {'/'.join(rows(p))}" for p in ps)),
    "mapping": with_board(
        lambda ps, _: "".join(
            f"\n  p{index}: {block(rows(p, gap=' '), '    ')}" for index, p in enumerate(ps)
        )
    ),
    "blank lines": with_board(lambda pieces, rng: block(one_under_another(pieces, rng))),
    "side by side": with_board(lambda pieces, rng: block(side_by_side(pieces, rng))),
    "lettered": with_board(lambda pieces, rng: block(lettered(pieces, rng))),
    "solution": lambda _, pieces, rng: f"solution: {block(lettered(pieces, rng))}",
    "plain solution": lambda _, pieces, rng: "\n".join(lettered(pieces, rng)),
    "plain": lambda board, pieces, rng: "\n".join(
        one_under_another(rng.sample([board, *pieces], len(pieces) + 1), rng)
    ),
    "polycube": as_polycube,
    "burrtools": as_burrtools,
    "converted to yaml": converted("yaml"),
    "converted to xmpuzzle": converted("xmpuzzle"),
}


@pytest.mark.parametrize("notation", WRITERS)
def test_random_puzzles_are_read_back(notation, rounds):
    questions = 0
    for seed in range(total := rounds(40)):
        pieces = random_solution(rng := random.Random(seed))
        board = sorted(cell for piece in pieces for cell in piece)
        with warnings.catch_warnings(action="ignore"):
            content = WRITERS[notation](board, pieces, rng)
            try:
                puzzle = parse_puzzle(content)
            except InputError as error:
                assert "can be read as" in str(error), content
                questions += 1
                continue
        read = Counter({free_form(piece.shape): piece.most for piece in puzzle.pieces})
        assert (sorted(puzzle.board), read) == (board, Counter(map(free_form, pieces))), content
    assert questions <= total / 20


def test_random_lists_of_letters(rounds):
    for seed in range(rounds(20)):
        rng = random.Random(seed)
        letters = rng.choices("FILNPTUVWXYZ", k=rng.randint(3, 12))
        typed = rng.choice((json.dumps(letters), " ".join(letters), ", ".join(letters).lower()))
        puzzle = parse_puzzle(f"board: 5x{len(letters)}\npieces: {typed}")
        assert {piece.name: piece.most for piece in puzzle.pieces} == Counter(letters)
        assert {len(piece.shape) for piece in puzzle.pieces} == {5}
