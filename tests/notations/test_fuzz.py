"""Damaged files give a puzzle or a clear error. TILEFOLIO_FUZZ=50000 makes a long run."""

import gzip
import json
import random
from pathlib import Path

import pytest
from notations.test_foreign import RANGE, burrtools, problem
from notations.test_properties import WRITERS, random_solution
from puzzles.test_fuzz import WORDS, damaged

from tilefolio.common.errors import InputError
from tilefolio.solver import parse_puzzle
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.puzzlefile import puzzle_from_definition

INPUTS = Path(__file__).parents[1] / "inputs" / "notations"
SPLINTERS = [
    *WORDS,
    *(
        "\n\n",
        "solution: ",
        "cells: ",
        "true",
        "[0,0],",
        "(1,2)",
        "[]",
        "{}",
        "+",
        "🟥",
        "⬜",
        "10 ",
    ),
    *("grid: cube\n", "grid: hex\n", "grid: triangle\n", "{x: 1, y: 2}", '{"|": ', "L, ", "\u200d"),
    *(
        "\nL\n",
        "\n~L\n",
        "\n~D\n",
        ":oneSide",
        ":type=S",
        "=",
        " 0 0 1,",
        "_",
        "#1",
        "&#0;",
        "&#155;",
    ),
    *(' min="0" max="3"', ' z="0"', ' maxHoles="0"', "<shapes>", "<![CDATA[", ' encoding="x"'),
]
OTHERS = {
    "yaml": [
        *(path.read_text("utf-8") for path in sorted(INPUTS.glob("*.[yj]*"))),
        'grid: cube\nboard: ["#+/##", "#+/+."]\npieces: [[[0,0,0],[0,0,1],[1,0,1]], XX]',
        "grid: cube\nsolution: [aa/bc, ab/bc]",
        "board: 4x4\npieces: {L: 2, T: 2}",
    ],
    "text": ["Title\n\nBoard\n####\n####\n\nell:\n### ###\n#     #\n"],
    "polycube": [
        "D:xDim=2:yDim=2:zDim=2\nL:stationary=*\n* a, b a\na a, b b\n~L\n~D\n" * n for n in (1, 2)
    ],
    "burrtools": [
        burrtools(
            "+#1" * 6,
            (2, 2, 3),
            problems=problem(RANGE, 'name="p"', '<pair piece="0" result="0"/>'),
        ),
        gzip.decompress((INPUTS / "solid.xmpuzzle").read_bytes()).decode(),
    ],
}
READERS = {
    "yaml": [name for name in WRITERS if not name.startswith(("plain", "poly", "burr", "conv"))],
    "text": ["plain", "plain solution"],
    "polycube": ["polycube"],
    "burrtools": ["burrtools", "converted to xmpuzzle"],
}


def samples(reader, rng):
    texts = list(OTHERS[reader])
    for name in READERS[reader] * 3:
        pieces = random_solution(rng)
        content = WRITERS[name](sorted(cell for piece in pieces for cell in piece), pieces, rng)
        texts.append(content if isinstance(content, str) else gzip.decompress(content).decode())
    return texts


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.filterwarnings("ignore")
def test_damaged_files(reader, rounds):
    rng, read = random.Random(total := rounds(250)), 0
    texts = samples(reader, rng)
    for _ in range(total):
        text = damaged(rng.choice(texts), [*texts, *SPLINTERS], rng)
        if rng.random() < 0.3:
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(SPLINTERS) + text[at:]
        data = text.encode()
        if reader == "burrtools" and rng.random() < 0.2:
            data = bytearray(gzip.compress(data))
            data[rng.randrange(len(data))] ^= rng.choice((0, 1, 255))
        try:
            puzzle = parse_puzzle(bytes(data), "p")
        except InputError as error:
            assert str(error).startswith("p") and "\n" not in str(error), text
            continue
        except Exception as error:
            error.add_note(repr(text))
            raise
        clean = json.loads(json.dumps(puzzle.definition, ensure_ascii=False).encode())
        assert puzzle_from_definition(clean, "p", "p") == puzzle, text
        plain_obstacle(puzzle)
        read += 1
    assert total / 50 < read < total * 0.9
