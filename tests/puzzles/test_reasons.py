"""Every reason for "no solution" is true as worded, judged by a plain search."""

import itertools
import random
import re
from collections import Counter

import pytest
from oracle import cell_problem, exact_covers

from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.diagnosis import plain_obstacle, why_unsolvable
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile import puzzle_from_definition

SIZES = {"square": (4, 4), "hex": (3, 3), "triangle": (2, 3), "tan": (2, 2)}
pytestmark = pytest.mark.filterwarnings("ignore")


class Judge:
    """A puzzle's placements as the oracle finds them, on cells by their numbers."""

    def __init__(self, puzzle):
        self.puzzle, self.cells = puzzle, sorted(puzzle.board)
        owners = cell_problem(puzzle)[2]
        self.rows = [[row for row in owners if owners[row] == n] for n in range(len(puzzle.pieces))]
        self.owners, self.names = owners, [piece.name for piece in puzzle.pieces]
        self.copies = [(piece.fewest, piece.most) for piece in puzzle.pieces]

    def solvable(self):
        return bool(
            exact_covers(len(self.cells), self.owners, [*self.owners.values()], self.copies)
        )

    def named(self, text):
        """The cells that a message names, read as a puzzle file's addresses are."""
        labels = [re.findall(r"-?[\d.]+", at) for at in re.findall(r"[\[(][-\d., ]+[\])]", text)]
        definition = self.puzzle.definition
        puzzles = [puzzle_from_definition(definition | {"labels": {"here": at}}) for at in labels]
        return [self.cells.index(*puzzle.labels) for puzzle in puzzles]

    def totals(self, cells, copies):
        """How many of the cells the pieces can lie on, if they may overlap."""
        sums = {0}
        for rows, (fewest, most) in zip(self.rows, copies, strict=True):
            values = {len(row & cells) for row in rows}
            numbers = range(fewest, most + 1)
            lists = (c for n in numbers for c in itertools.combinations_with_replacement(values, n))
            sums = {one + other for one in set(map(sum, lists)) for other in sums}
        return sums

    def check(self, text):
        """Asserts what the reason says, and returns its kind."""
        numbers = [int(number) for number in re.findall(r"(?<![\[(.-])\b\d+(?= [a-z])", text)]
        piece = re.search(r"piece '(.*?)'", text)
        rows = self.rows[self.names.index(piece[1])] if piece else []
        if "fits nowhere on" in text:
            assert not rows
            return "nowhere"
        if "no piece can cover" in text:
            assert not any(self.named(text)[0] in row for row in self.owners)
            return "bare"
        if "covered only by" in text:
            others = set().union(*(row for row in self.owners if row not in rows))
            needy = set().union(*rows) - others
            most = self.copies[self.names.index(piece[1])][1]
            assert {*self.named(text)} <= needy
            assert len(needy) == numbers[0] > numbers[-1]
            assert most * max(len(row & needy) for row in rows) <= numbers[-1]
            return "shortage"
        if "the part of the board" in text:
            part = set(self.named(text))
            while more := set().union(*(row for row in self.owners if row & part)) - part:
                part |= more
            forced = "fit nowhere else" in text
            copies = [
                (fewest * (forced and all(row <= part for row in own)), most)
                for own, (fewest, most) in zip(self.rows, self.copies, strict=True)
            ]
            assert len(part) == numbers[-1] not in self.totals(part, copies)
            return "forced" if forced else "part"
        if "chessboard" in text:
            dark = {0}
            for _ in self.cells:
                dark |= {far for near in self.beside(dark) for far in self.beside({near})}
            if len(self.puzzle.grid.parts(self.puzzle.board)) == 1:
                light = set(range(len(self.cells))) - dark
                assert sorted(numbers) == sorted((len(dark), len(light)))
                assert any(len(own) not in self.totals(own, self.copies) for own in (dark, light))
            return "chessboard"
        assert text.startswith("colour ")
        assert self.named(text)
        return "stripes"

    def beside(self, numbers):
        near = {other for n in numbers for other in self.puzzle.grid.neighbours(self.cells[n])}
        return {n for n, cell in enumerate(self.cells) if cell in near}


def random_puzzle(name, rng):
    grid = cell_grids()[name]
    rows, columns = SIZES[name]
    first, *sets = list(grid.sets)[name == "tan" :][:4]
    whole = puzzle_from_definition({"grid": name, "board": f"{rows}x{columns}", "pieces": first})
    cells = sorted(whole.board)
    board = frozenset(rng.sample(cells, len(cells) - rng.randint(0, len(cells) // 3)))
    members = puzzle_from_definition({"grid": name, "board": "1x1", "pieces": [first, *sets]})
    pieces = [
        entry | {"copies": rng.choice([1, 1, 2, "0-1", "0-3"]), "flip": rng.random() < 0.8}
        for entry in rng.sample(members.definition["pieces"], rng.randint(2, 4))
    ]
    definition = {"grid": name, "board": grid.write_board(board), "pieces": pieces}
    return puzzle_from_definition(puzzle_from_definition(definition).definition)


def test_every_reason_is_true():
    rng, kinds = random.Random(1), Counter()
    for name in ["square"] * 110 + ["hex", "triangle", "tan"] * 6:
        try:
            puzzle = random_puzzle(name, rng)
        except InputError:  # an outline that touches itself
            continue
        judge = Judge(puzzle)
        reasons = [*itertools.islice(table_of(puzzle).obstacles(), None if all(judge.rows) else 1)]
        first = plain_obstacle(puzzle)
        assert not (first or reasons) or not judge.solvable(), puzzle.definition
        if first and first.startswith("the areas differ"):
            everything = set(range(len(judge.cells)))
            assert len(everything) not in judge.totals(everything, judge.copies)
            kinds["areas"] += 1
        kinds.update(map(judge.check, reasons))
    places = {"nowhere", "bare", "shortage", "part", "forced"}
    assert {*kinds} == {"areas", "chessboard", "stripes", *places}


def test_flipping_is_blamed_only_if_a_plain_search_agrees():
    rng, verdicts = random.Random(2), set()
    for _ in range(25):
        pieces = {"set": "tetrominoes", "only": "L S T", "copies": "0-3"}
        definition = {"board": rng.choice(["##../.##.", "###../#..##/...##", "#../###/.##/.##"])}
        definition["pieces"] = pieces | {"only": rng.sample("LST", rng.randint(1, 3))}
        free = puzzle_from_definition(definition)
        definition["pieces"]["flip"] = False
        if not Judge(puzzle := puzzle_from_definition(definition)).solvable():
            reason = why_unsolvable(puzzle) or ""
            verdicts.add(blamed := "There are solutions if" in reason)
            assert not blamed or Judge(free).solvable()
    assert verdicts == {False, True}
