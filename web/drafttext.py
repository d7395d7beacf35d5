"""From a draft to a puzzle file, in which whatever was not redrawn stays as it was typed."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from tilefolio.common.errors import InputError, warn
from tilefolio.common.limits import MEMBERS, PICTURE, PIECES
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.products.screen.sites import board_of, geometry_called, grid_of, shape_of, site_of
from tilefolio.solver.grids.marks import UNMARKED, Marking, faces
from tilefolio.solver.grids.shapes import pattern
from tilefolio.solver.model.marks import Look, MarkRules
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.solver.puzzlefile.definition import KEYS
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.solver.puzzlefile.mark_rules import write_rules
from tilefolio.solver.puzzlefile.marks import MARK_KEYS
from tilefolio.web.draftmarks import marks_on
from tilefolio.web.drafts import DraftBoard, DraftPiece, OpenCells, PuzzleDraft
from tilefolio.web.sources import parsed

# The keys of the file that each key of a draft has a say in.
_ON_THE_BOARD = ("board", "topics", "difficulty", "boards", "labels", *MARK_KEYS, "fixed", "open")
_AFFECTED = {"boards": _ON_THE_BOARD, "convex": _ON_THE_BOARD, "pieces": ("pieces", "fixed")}
_BLOCK = re.compile(r"^(?=[^\s-])", re.MULTILINE)


def _writable(geometry: Geometry[Any], shape: Any) -> Any:
    if (grid := grid_of(geometry)) and not grid.typed_in_place:
        places = 1
        for axis in zip(*shape, strict=True):
            places *= max(axis) - min(axis) + 1
        PICTURE.check(places)
    return shape


def _board(geometry: Geometry[Any], board: DraftBoard) -> dict[str, Any]:
    if not board.shape:
        return {"board": ""}
    shape = _writable(geometry, board_of(geometry, board.shape))
    labels = {site_of(geometry, key): text for key, text in board.labels.items()}
    kept = {at: text for at, text in labels.items() if at in shape}
    marking = Marking(marks_on(geometry, shape, board.marks))
    return geometry.write_labelled(shape, kept) | geometry.write_marking(shape, marking)


def piece_shape(geometry: Geometry[Any], piece: DraftPiece) -> Any:
    """Where every piece is built on a plain cell, that cell is there without being drawn."""
    shape, grid = shape_of(geometry, piece.shape), grid_of(geometry)
    return shape | grid.plain_cell if grid and grid.plain_cell else shape


def piece_marking(geometry: Geometry[Any], piece: DraftPiece) -> Marking:
    """A piece that may not flip never shows its back, which then waits in the draft."""
    if not piece.marks and piece.back is None:
        return UNMARKED
    shape, back = piece_shape(geometry, piece), piece.back if piece.flip and piece.turn else None
    front = marks_on(geometry, shape, piece.marks)
    return Marking(front, None if back is None else marks_on(geometry, shape, back))


def rules_of(draft: PuzzleDraft) -> MarkRules:
    return MarkRules(
        tuple(draft.match),
        {name: tuple(grounds) for name, grounds in draft.allow.items()},
        {name: Look(look.colour, look.picture) for name, look in draft.legend.items()},
    )


def _settings(piece: DraftPiece, flips: bool = True) -> dict[str, Any]:
    """The keys that differ from the defaults. `flips` is the default of the piece's set."""
    copies = int(piece.copies) if re.fullmatch(r"[0-9]{1,9}", piece.copies) else piece.copies
    settings: dict[str, Any] = {"copies": copies, "flip": piece.flip if piece.turn else flips}
    settings |= {"turn": piece.turn, "colour": piece.colour, "group": piece.group}
    usual = {"copies": 1, "flip": flips, "turn": True, "colour": None, "group": ""}
    return {key: value for key, value in settings.items() if value != usual[key]}


def _from_set(geometry: Geometry[Any], name: str, pieces: list[DraftPiece]) -> list[Any]:
    flips = name not in geometry.marked_sets
    if flips and name not in geometry.sets:
        raise InputError(f"there is no piece set '{name[:40]}'.")
    whole = Counter(member.names[0] for member in geometry.members(name))
    own = {piece.origin[1]: piece for piece in pieces if piece.origin}
    if {key: {"copies": n} if n > 1 else {} for key, n in whole.items()} == {
        key: _settings(piece, flips) for key, piece in own.items()
    }:
        return [name]
    alike: dict[tuple[Any, ...], list[str]] = defaultdict(list)
    for key, piece in own.items():
        alike[tuple(_settings(piece, flips).items())].append(key)
    return [
        {"set": name} | ({} if Counter(keys) == whole else {"only": keys}) | dict(settings)
        for settings, keys in alike.items()
    ]


def _pieces(geometry: Geometry[Any], pieces: list[DraftPiece]) -> Any:
    sets: dict[str, list[DraftPiece]] = defaultdict(list)
    own = []
    for piece in pieces:
        if piece.origin:
            sets[piece.origin[0]].append(piece)
        elif shape := piece_shape(geometry, piece):
            typed = {geometry.piece_key: geometry.write_piece(_writable(geometry, shape))}
            typed |= geometry.write_marking(shape, piece_marking(geometry, piece))
            names = {"name": piece.name, "aliases": piece.aliases}
            own.append(
                {key: each for key, each in names.items() if each} | typed | _settings(piece)
            )
    entries = [each for name in sets for each in _from_set(geometry, name, sets[name])] + own
    return entries[0] if len(entries) == 1 and isinstance(entries[0], str) else entries


def _named_boards(geometry: Geometry[Any], boards: list[DraftBoard]) -> dict[str, Any]:
    """Boards that share a name get a number after it, since the file would keep only one."""
    named: dict[str, Any] = {}
    for board in boards:
        name = wanted = " ".join(board.name.split()) or "Board"
        numbered = (f"{wanted} {number}" for number in itertools.count(2))
        while name in named:
            name = next(numbered)
        if name != wanted:
            warn(f"two boards are named '{wanted}', so the file calls one '{name}'.")
        if "labels" in (typed := _board(geometry, board)):
            raise InputError(f"with several boards, the labels of '{name}' must be single words.")
        if typed.keys() & MARK_KEYS:
            raise InputError(
                f"with several boards, only the border can be marked. Erase the marks of '{name}'."
            )
        named[name] = typed["board"]
    return named


def _headings(names: Collection[str], boards: list[DraftBoard]) -> dict[str, Any]:
    """The keys `topics` and `difficulty`, which follow a board that is renamed or removed."""
    found: dict[str, dict[str, list[str]]] = {}
    for name, board in zip(names, boards, strict=True):
        for key, words in board.headings.items():
            for word in words:
                found.setdefault(key, {}).setdefault(word, []).append(name)
    return found


def _open(geometry: Geometry[Any], draft: PuzzleDraft) -> Any:
    if not isinstance(draft.open, OpenCells):
        return draft.open
    if not (grid := grid_of(geometry)) or len(draft.boards) != 1:
        raise InputError("open cells can be drawn only where there is one board of cells.")
    board = board_of(geometry, draft.boards[0].shape)
    cells = sorted(shape_of(geometry, draft.open.shape) & board)
    return cells and {draft.open.kind: [grid.write_cell(cell, board) for cell in cells]}


def _shown(geometry: Geometry[Any], draft: PuzzleDraft, laid: LaidPiece) -> dict[str, Any]:
    """The keys that say which way a fixed piece lies on its cells, if it has marks."""
    if not 0 <= laid.piece < len(draft.pieces):
        raise InputError("the puzzle has no such piece.")
    piece, shape, grid = draft.pieces[laid.piece], shape_of(geometry, laid.shape), grid_of(geometry)
    if not (grid and (marking := piece_marking(geometry, piece)).every):
        return {}
    every = faces(grid, piece_shape(geometry, piece), piece.flip, piece.turn, marking)
    ways = [face for key, face in every.items() if key[0] == pattern(grid, shape)]
    if not 0 <= laid.way < len(ways):
        raise InputError(f"piece '{piece.name}' can no longer lie as it was fixed.")
    marks = geometry.write_marking(shape, Marking(ways[laid.way].marks_at(min(shape))))
    return ({"piece": piece.name} if piece.name else {}) | marks


def definition_of(draft: PuzzleDraft) -> dict[str, Any]:
    PIECES.check(max(len(draft.pieces), len(draft.fixed)))
    MEMBERS.check(len(draft.boards))
    geometry = geometry_called(draft.grid)
    where: dict[str, Any]
    if draft.convex:
        where, left_open = {"board": "convex"}, None
    elif len(draft.boards) == 1:
        where, left_open = _board(geometry, draft.boards[0]), _open(geometry, draft)
    else:
        named = _named_boards(geometry, draft.boards)
        where = _headings(named, draft.boards) | {"boards": named}
        left_open = _open(geometry, draft)
    fixed = []
    if draft.fixed and draft.boards and not draft.convex:
        board = board_of(geometry, draft.boards[0].shape)
        shapes = (shape_of(geometry, each.shape) for each in draft.fixed)
        fixed = [
            geometry.write_fixed(shape, board) | _shown(geometry, draft, laid)
            for laid, shape in zip(draft.fixed, shapes, strict=True)
            if shape and (not grid_of(geometry) or shape <= board)
        ]
    before = {"title": draft.title, "source": draft.source, "grid": draft.grid}
    return (
        {key: value for key, value in before.items() if value}
        | where
        | ({"border": draft.border} if draft.border else {})
        | write_rules(rules_of(draft))
        | ({"open": left_open} if left_open else {})
        | ({"beads": True} if draft.beads else {})
        | {"pieces": _pieces(geometry, draft.pieces)}
        | ({"fixed": fixed} if fixed else {})
    )


def _rewritten(text: str, definition: dict[str, Any], changed: Collection[str]) -> str:
    """The text with the changed keys written anew. Any but a plain file is replaced whole."""
    blocks = [block for block in _BLOCK.split(text.rstrip("\n") + "\n") if block]
    keys = [block.partition(":")[0] if block.strip()[:1] not in "#" else "" for block in blocks]
    if not ("pieces" in keys and set(keys) <= {"", *KEYS}):
        return yaml_text(definition)
    stale = {key for each in changed for key in _AFFECTED.get(each, (each,))}
    for key in (key for key in KEYS if key in stale):
        block = yaml_text({key: definition[key]}) if key in definition else ""
        if key in keys:
            blocks[keys.index(key)] = block
        elif block:
            later = KEYS[KEYS.index(key) :]
            place = next((n for n, other in enumerate(keys) if other in later), len(keys))
            keys.insert(place, key)
            blocks.insert(place, block)
    return "".join(blocks)


def _is_plain(name: str, text: str) -> bool:
    """False for another notation, whose parts may mean something else beside clean ones."""
    try:
        return not parsed(name, text)[0].notes
    except InputError:
        return True


def updated_text(name: str, text: str, draft: PuzzleDraft, changed: Collection[str]) -> str:
    """The file's text with what `changed` in the draft, which names keys of the draft."""
    return _rewritten(text if _is_plain(name, text) else "", definition_of(draft), changed)
