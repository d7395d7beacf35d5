"""From a puzzle file's content to the puzzle, and to its clean form."""

import functools
import math
from dataclasses import replace
from typing import Any

from tilefolio.common.limits import MARKS
from tilefolio.common.yamlnode import Node, folded
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.grids.grid import Labels
from tilefolio.solver.grids.marks import NO_MARKS, Mark, MarkedShape, Marking, Marks, outer_sides
from tilefolio.solver.grids.piecesets import ShapeT
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.puzzlefile.domgeometry import DomGeometry
from tilefolio.solver.puzzlefile.entries import PieceEntry, read_entries
from tilefolio.solver.puzzlefile.fixed import FixedReader
from tilefolio.solver.puzzlefile.freegeometry import FreeGeometry
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.solver.puzzlefile.mark_rules import RULE_KEYS, read_rules, write_rules
from tilefolio.solver.puzzlefile.marks import (
    MARK_KEYS,
    mark_name,
    read_marks,
    require_edges,
    write_marks,
)
from tilefolio.solver.puzzlefile.pieces import distinct_entries, pieces_of

KEYS = (
    "title",
    "source",
    "grid",
    "board",
    "topics",
    "difficulty",
    "boards",
    "labels",
    *MARK_KEYS,
    "border",
    *RULE_KEYS,
    "open",
    "beads",
    "pieces",
    "fixed",
    "$schema",
)
DEFAULT_GRID = "square"
_OTHER_NAMES = {
    "hexagon": "hex",
    "hexagonal": "hex",
    "triangular": "triangle",
    "disk": "disc",
    "cubic": "cube",
    "sphere": "ball",
    "tangram": "tan",
    "none": "free",
}


@functools.cache
def geometries() -> dict[str, Geometry[Any]]:
    """Every grid that a file can name, the default first."""
    found: list[Geometry[Any]] = [*map(CellGeometry, cell_grids().values())]
    found += DomGeometry(), FreeGeometry()
    # A set that several grids have is blamed on the first, so flat grids come before solid ones.
    found.sort(key=lambda geometry: (geometry.name != DEFAULT_GRID, not geometry.flips))
    return {geometry.name: geometry for geometry in found}


def geometry_of(puzzle: Puzzle) -> Geometry[Any]:
    return geometries()[puzzle.definition["grid"]]


def geometry_named(node: Node) -> Geometry[Any]:
    word = folded(node.word(f"one of {', '.join(geometries())}")).removesuffix("s")
    name = _OTHER_NAMES.get(word, word)
    return geometries()[name if name in geometries() else node.choice(geometries())]


def _clean_piece(entry: PieceEntry[ShapeT], geometry: Geometry[ShapeT]) -> dict[str, Any]:
    clean: dict[str, Any] = {"name": entry.names[0]}
    if entry.aliases:
        clean["aliases"] = [*entry.aliases]
    clean[geometry.piece_key] = geometry.write_piece(entry.shape)
    clean |= geometry.write_marking(entry.shape, entry.marking)
    if math.isinf(entry.most):
        clean["copies"] = f"{entry.fewest}+" if entry.fewest else "any"
    elif entry.fewest != entry.most:
        clean["copies"] = f"{entry.fewest}-{entry.most}"
    elif entry.most != 1:
        clean["copies"] = entry.most
    if not entry.turn:
        clean["turn"] = False
    elif not entry.flip:
        clean["flip"] = False
    if entry.colour:
        clean["colour"] = entry.colour
    return clean


def _clean_entries(entry: PieceEntry[ShapeT], geometry: Geometry[ShapeT]) -> list[dict[str, Any]]:
    """One for the piece's copies in each group, and one for those in none."""
    return [
        _clean_piece(replace(entry, fewest=fewest, most=most), geometry)
        | ({"group": group} if group else {})
        for group, fewest, most in entry.by_group()
    ]


class Draft:
    """A puzzle file that has been read but for its board. It makes a puzzle of any board."""

    def __init__(self, root: Node, name: str) -> None:
        if not root.is_mapping:
            raise root.error(
                "this is not a puzzle file, which has lines that start 'board:' and 'pieces:'."
            )
        if "sections" in (typed := root.entries()) and "pieces" not in typed:
            raise root.error(
                "this looks like a book file, not a puzzle file. `tilefolio book` prints a book."
            )
        self.root, self.name = root, name
        self.fields = fields = root.fields(KEYS)
        root.fields(KEYS, required=("boards" if "boards" in fields else "board", "pieces"))
        if fields.keys() >= {"board", "boards"}:
            raise fields["boards"].error("give 'board' or 'boards', not both.")
        self.texts = {
            key: " ".join(fields[key].text().split()) for key in KEYS[:2] if key in fields
        }
        self.geometry = geometry = (
            geometry_named(fields["grid"]) if "grid" in fields else geometries()[DEFAULT_GRID]
        ).for_file()
        others = [other for other in geometries().values() if other.name != geometry.name]
        # The pieces come first because they show best when the file has the wrong grid.
        self.entries = distinct_entries(read_entries(fields["pieces"], geometry, others), geometry)
        if not self.entries:
            raise fields["pieces"].error("no piece is left to use. Check 'copies' and 'except'.")
        geometry.take_pieces([(each.shape, each.fewest, each.node) for each in self.entries])
        names = {mark.name for entry in self.entries for mark in entry.marking.every}
        MARKS.check(len(names), root.file, fields["pieces"].line)
        self.rules = read_rules(fields)
        self.beads = "beads" in fields and fields["beads"].boolean()
        if self.beads and geometry.name not in ("square", "hex"):
            raise fields["beads"].error("'beads' is for flat pieces on the square or hex grid.")

    @property
    def area(self) -> Any:
        """What the pieces cover together, or None if their copies vary."""
        if any(entry.fewest != entry.most for entry in self.entries):
            return None
        return sum(entry.fewest * self.geometry.area(entry.shape) for entry in self.entries)

    def board(self, node: Node) -> tuple[Any, Labels]:
        """The board that the node gives, and its labels."""
        return self.geometry.read_labelled(node, self.fields.get("labels"), self.area)

    def _marks(self, board: Any) -> tuple[Marks, dict[str, Any]]:
        """The board's marks, and the keys that give them in the clean form."""
        fields, geometry = self.fields, self.geometry
        if not isinstance(geometry, CellGeometry):
            return geometry.read_marking(fields, board, "the board").front, {}
        marks = read_marks(geometry.grid, fields, board, "the board")
        keys = write_marks(geometry.grid, MarkedShape(board, marks))
        if node := fields.get("border"):
            require_edges(geometry.grid, node)
            keys["border"], single = mark_name(node), {mark[:2] for mark in marks}
            sides = (side for side in outer_sides(geometry.grid, board) if side not in single)
            marks |= {Mark(*side, keys["border"]) for side in sides}
        return marks, keys

    def puzzle(self, board: Any, labels: Labels) -> Puzzle:
        geometry, entries, texts = self.geometry, self.entries, self.texts
        pieces = pieces_of(entries, geometry, board)
        marks, mark_keys = self._marks(board)

        # Sets are written out, so that a catalog says by itself what its pieces are.
        definition: dict[str, Any] = {key: text for key, text in texts.items() if text} | {
            "grid": geometry.name,
            **geometry.write_labelled(board, labels),
            **mark_keys,
            **write_rules(self.rules),
            **({"beads": True} if self.beads else {}),
            "pieces": self._clean_pieces,
        }
        title, source = texts.get("title") or self.name, texts.get("source", "")
        common = (self.name, title, source, self.root.file, definition)

        def having(fixed: tuple[Fixed[Any], ...]) -> Puzzle:
            if isinstance(geometry, CellGeometry):
                return CellPuzzle(
                    *common, board, pieces, fixed, geometry.grid, labels, (), marks, self.rules
                )
            kind = FreePuzzle if isinstance(geometry, FreeGeometry) else DomPuzzle
            return kind(*common, board, pieces, fixed, notes=geometry.notes())

        reader = FixedReader(geometry, board, pieces, [entry.names for entry in entries])
        if fixed := reader.read(self.fields.get("fixed"), having(())):
            definition["fixed"] = [
                {"piece": pieces[one.piece].name, **geometry.write_fixed(one.shape, board)}
                | geometry.write_marking(one.shape, Marking(one.marks or NO_MARKS))
                for one in fixed
            ]
        return having(fixed)

    @functools.cached_property
    def _clean_pieces(self) -> list[dict[str, Any]]:
        return [clean for entry in self.entries for clean in _clean_entries(entry, self.geometry)]
