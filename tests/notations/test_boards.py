"""Random boards on every grid with pictures are read back cell for cell, or are refused.

They have holes, layers, labels and cells that may stay empty. The clean form is never refused.
"""

import json
import random

import pytest

from tilefolio.common.errors import InputError
from tilefolio.solver import parse_puzzle
from tilefolio.solver.puzzlefile import puzzle_from_definition

MARKS = {"square": "#", "hex": "o", "disc": "o", "triangle": "^v", "cube": "#", "ball": "#"}
SINGLE = {"disc": '{points: "111111", copies: 0-99}, {points: "000000"', "triangle": '{shape: "^"'}
WORDS = ["Mon", "Sun", "January", "May", "pm", "1", "2", "10", "31", "A", "b", "é", "1月", "2nd"]
WORDS += ["x1", "*", "1/2", "3/4", "-", "_"]
pytestmark = pytest.mark.filterwarnings("error", "ignore:.*no two cells")


def random_board(grid, rng, kind):
    """Each cell's word by layer, row and column. Every row has a cell, and so has column 0."""
    layers = rng.randint(1, 3) if grid in ("cube", "ball") else 1
    rows, columns = rng.randint(2, 4), rng.randint(3, 6)
    step = 2 if grid in ("hex", "disc") else 1
    board = {}
    for z in range(layers):
        for y in range(rows):
            places = range(y % step, columns * step, step)
            for x in (x for x in places if x == places[0] or rng.random() < 0.75):
                board[z, y, x] = MARKS[grid][(y + x) % len(MARKS[grid])]
    spots = sorted(board)
    for spot in rng.sample(spots[1:], rng.randint(1, len(spots) - 1)) if kind != "plain" else ():
        board[spot] = "+" if kind == "optional" else rng.choice(WORDS)
    if kind == "labels":
        board[spots[-1]] = "Dec"
        board |= {spot: "#" for spot in spots[1:] if board[spot] in ("o", "^", "v")}
    return board


def layers_of(board, gap="."):
    sizes = [range(max(axis) + 1) for axis in zip(*board, strict=True)]
    return [[[board.get((z, y, x), gap) for x in sizes[2]] for y in sizes[1]] for z in sizes[0]]


def padded(rows, board, align=str.ljust):
    width = max(map(len, board.values()))
    return [(" " if width > 1 else "").join(align(w, width) for w in row).rstrip() for row in rows]


def block(layers, sign="|"):
    text = "\n\n".join("\n".join(f"  {row}" for row in layer) for layer in layers)
    return f"{sign}\n{text}"


def lines(write, gap=".", sign="|"):
    return lambda board, _: block([write(rows, board) for rows in layers_of(board, gap)], sign)


def joined(between):
    return lambda rows, _: [between.join(row) for row in rows]


def trimmed(rows, _):
    return [" ".join(row).rstrip(" .") for row in rows]


def listed(board, solid):
    layers = layers_of(board)
    return json.dumps(layers if solid else layers[0], ensure_ascii=False)


def slashed(board, solid, between="/"):
    layers = [between.join(padded(rows, board)) for rows in layers_of(board)]
    return json.dumps(layers if solid else layers[0], ensure_ascii=False)


def dashed(board, solid):
    layers = [padded(rows, board) for rows in layers_of(board)]
    if solid:
        return "".join("\n  - |" + "".join(f"\n    {row}" for row in rows) for rows in layers)
    return "".join(f"\n  - {row}" for row in layers[0])


def commented(board, _):
    layers = [padded(rows, board) for rows in layers_of(board)]
    layers[0].insert(1, "# here is the second row, which we drew from the tray on the table")
    return block(layers)


def other_marks(cell, gap):
    def write(rows, _):
        return ["".join(cell if word in "#o" else word for word in row) for row in rows]

    return lines(write, gap)


CLEAN = {"block": lines(padded), "slashes": slashed, "lists": listed}
OTHERS = {
    "no bar": lines(padded, sign=""),
    "spaces": lines(joined(" ")),
    "commas": lines(joined(", ")),
    "tabs": lines(joined("\t"), gap=""),
    "short rows": lines(trimmed),
    "blank gaps": lines(padded, gap=" "),
    "flush right": lines(lambda rows, board: padded(rows, board, str.rjust)),
    "dashes": dashed,
    "comment": commented,
}
PLAIN = {
    "bars": lambda board, solid: slashed(board, solid, "|"),
    "X and -": other_marks("X", "-"),
    "squares": other_marks("■", "□"),
}


def read_back(puzzle, grid):
    """The board as `random_board` gives it."""
    spare = puzzle.spare.cells if puzzle.spare else ()
    return {
        (0, *spot)[-3:]: "+" if cell in spare else puzzle.labels.get(cell, "#")
        for spot, cell in puzzle.grid.spots(puzzle.board).items()
    }


def closes_up(board):
    """Whether blank gaps would leave only spaced columns, which the docs say are closed up."""
    return len({x for _, _, x in board}) <= max(x for _, _, x in board)


@pytest.mark.parametrize("kind", ["plain", "optional", "labels"])
@pytest.mark.parametrize("grid", MARKS)
def test_random_boards_are_read_back_or_refused(grid, kind, rounds):
    solid, piece = grid in ("cube", "ball"), SINGLE.get(grid, '{shape: "#"')
    tail = f"\npieces: [{piece}, copies: 0-99}}]\ngrid: {grid}\n"
    read = 0
    for seed in range(rounds(8)):
        board = random_board(grid, random.Random(seed), kind)
        words = {*board.values()}
        meant = {spot: "#" if word in MARKS[grid] else word for spot, word in board.items()}
        signs = words & {"-", "_", "1/2", "3/4"}
        unmarked = kind == "optional" and grid in ("triangle", "disc")
        for name, write in (CLEAN | OTHERS | PLAIN).items():
            if (name in PLAIN and kind != "plain") or (name == "blank gaps" and closes_up(board)):
                continue
            if name == "slashes" and "/" in "".join(words):
                continue  # there a slash ends a row
            text = f"board: {write(board, solid)}{tail}"
            try:
                puzzle = parse_puzzle(text)
            except InputError:
                assert name not in CLEAN or unmarked or (signs and name != "lists"), text
                continue
            assert read_back(puzzle, grid) == meant, text
            read += 1
            if name == "lists":
                assert read_back(puzzle_from_definition(puzzle.definition), grid) == meant, text
    assert read or unmarked
