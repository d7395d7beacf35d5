"""Damaged puzzle files give a puzzle or a clear error. TILEFOLIO_FUZZ=200000 makes a long run."""

import json
import os
import random
import warnings
from pathlib import Path

from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.puzzlefile import puzzle_from_definition, read_puzzle
from tilefolio.solver.puzzlefile.definition import geometries

TESTS = Path(__file__).parent.parent
WORDS = [
    *"#.o^v01x/-:,[]{}|>\"'&*!?%@\\ \t\n\r\x00“é²٣😀",
    *("\n  ", "\n- ", ": ", "---", "&a ", "*a", "<<: ", "null", "any", "0-2", "-1", "1e9", "1/3"),
    *("9" * 30, "2x2", "fixed: ", "shape: ", "points: ", "corners: ", "at: ", "flip: no, "),
    *("copies: ", "colour: ", "only: ", "name: ", "grid: dom\n", "one-sided-", "[[", '"\\ud83d"'),
]
WITH_FIXED = [
    "board: 2x4\npieces: [{set: tetrominoes, colours: {L: red}}]\nfixed: |\n  ###L\n  #LLL\n",
    "grid: triangle\nboard: 2x2\npieces: {set: diamonds, copies: 1+}\nfixed: ..DD./.....",
    "grid: disc\nboard: o\npieces: {points: 111111}\nfixed: [{at: [1, 1], points: 111111}]",
    "grid: dom\nboard: 2x2\npieces: didoms\nfixed:\n- corners: (0,0) (2,0) (0.8,1.6) (0,1)\n",
]


def samples():
    texts = [path.read_text("latin-1") for path in sorted(TESTS.glob("[ci]*s/*.yaml"))]
    texts += [f"grid: {name}\n{geometry.starter}" for name, geometry in geometries().items()]
    return [*texts, *WITH_FIXED * 4, json.dumps(read_puzzle("tetrahexes-4x7").definition)]


def damaged(text, others, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 1, 3, 20))
        other = rng.choice(others)
        piece = other[rng.randint(0, len(other)) :][: rng.randint(1, 30)]
        text = text[:start] + rng.choice(("", piece, *rng.choices(WORDS, k=4))) + text[end:]
    return text


def test_damaged_files(tmp_path):
    rounds = int(os.environ.get("TILEFOLIO_FUZZ", "800"))
    rng, texts, path, read = random.Random(rounds), samples(), tmp_path / "p.yaml", 0
    for _ in range(rounds):
        text = damaged(rng.choice(texts), texts, rng)
        path.write_text(text, "utf-8")
        with warnings.catch_warnings(action="ignore"):
            try:
                puzzle = read_puzzle(path)
            except InputError as error:
                assert str(error).startswith(str(path)), text
                assert "\n" not in str(error), text
                continue
            clean = json.loads(json.dumps(puzzle.definition, ensure_ascii=False).encode())
            assert puzzle_from_definition(clean, "p", str(path)) == puzzle, text
            plain_obstacle(puzzle)
            read += 1
    assert rounds / 20 < read < rounds / 2
