"""The entries of a puzzle file's `pieces`, each as it was typed."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from tilefolio.common.errors import suggestion
from tilefolio.common.limits import CELLS
from tilefolio.common.yamlnode import Node, folded, shortened
from tilefolio.solver.grids.marks import UNMARKED, Marking
from tilefolio.solver.grids.piecesets import ONE_SIDED, NamedShape, ShapeT
from tilefolio.solver.puzzlefile.geometry import Geometry

_COMMON_KEYS = ("copies", "flip", "turn", "colour", "group")
_MARK_KEYS = ("marks", "edges", "back")
_SET_KEYS = ("set", "only", "except", "colours", *_COMMON_KEYS)
_COPIES = re.compile(r"(\d{1,9})(?:\.0)?(?:\s*(?:[-–—]|\.\.|to)\s*(\d{1,9})|\s*(\+))?")
_LONGEST_NAME = 40


@dataclass(frozen=True)
class PieceEntry(Generic[ShapeT]):
    node: Node
    names: tuple[str, ...]  # its name, then others that it answers to; none if it has no name
    shape: ShapeT
    fewest: int
    most: float  # infinite for `any`
    flip: bool
    colour: str | None
    from_set: bool
    # Each `group` with its own fewest and most copies; "" for those in none. Empty if all are so.
    groups: tuple[tuple[str, int, float], ...] = ()
    turn: bool = True
    marking: Marking = UNMARKED
    aliases: tuple[str, ...] = ()  # the names that the file gives its other copies

    def faces(self, geometry: Geometry[ShapeT]) -> frozenset[Hashable]:
        return geometry.marked_faces(self.shape, self.flip, self.turn, self.marking)

    def by_group(self) -> tuple[tuple[str, int, float], ...]:
        return self.groups or (("", self.fewest, self.most),)


def _copies(node: Node | None) -> tuple[int, float]:
    if node is None:
        return 1, 1
    what = "a number, a range such as 0-2, or any"
    word = node.word(what).casefold()
    if word in ("any", "unlimited"):
        return 0, math.inf
    copies = _COPIES.fullmatch(word)
    if not copies:
        raise node.expected(what)
    fewest, most = int(copies[1]), int(copies[2] or copies[1])
    if fewest > most:
        raise node.error(f"copies: write the smaller number first, as in {most}-{fewest}.")
    CELLS.check(most, node.file, node.line, "For as many copies as fit, write 'any'.")
    return fewest, math.inf if copies[3] else most


def _entry(node: Node, fields: dict[str, Node], member: NamedShape[ShapeT]) -> PieceEntry[ShapeT]:
    turn = fields["turn"].boolean() if "turn" in fields else True
    flip = fields["flip"].boolean() if "flip" in fields else turn
    if flip and not turn:
        raise fields["flip"].error("'turn: false' lets a piece only slide, so it can't flip.")
    if "back" in fields and not flip:
        raise fields["back"].error("this piece may not flip, so its 'back' would never show.")
    colour = fields["colour"].colour() if "colour" in fields else None
    fewest, most = _copies(fields.get("copies"))
    groups = ((_group(fields["group"]), fewest, most),) if "group" in fields else ()
    return PieceEntry(
        node,
        member.names,
        member.shape,
        fewest,
        most,
        flip,
        colour,
        "set" in fields,
        groups,
        turn,
        member.marking,
    )


def _name(node: Node) -> str:
    name = " ".join(node.text().split())
    if len(name) > _LONGEST_NAME:
        raise node.expected(f"at most {_LONGEST_NAME} characters")
    return name


def _group(node: Node) -> str:
    name = " ".join(node.word("a name or a number, such as cage or 1").split())
    if len(name) > _LONGEST_NAME:
        raise node.expected(f"at most {_LONGEST_NAME} characters")
    return name.casefold()


def _set_name(node: Node, geometry: Geometry[Any], others: Sequence[Geometry[Any]]) -> str:
    word = node.word("the name of a piece set, such as pentominoes")
    for owner in (geometry, *others):
        for name in (*owner.sets, *owner.marked_sets):
            if folded(word) in (folded(name), folded(ONE_SIDED + name)):
                if owner is not geometry:
                    raise node.error(
                        f"{name} are not pieces of the {geometry.name} grid. "
                        f"Write 'grid: {owner.name}' at the top of the file."
                    )
                if name in owner.marked_sets:
                    return name
                if folded(word) != name and not geometry.flips:
                    raise node.error(f"in space a piece has no one side. Write {name}.")
                return name if folded(word) == name else ONE_SIDED + name
    names = [
        prefix + name for name in geometry.sets for prefix in ("", ONE_SIDED)[: 1 + geometry.flips]
    ]
    hint = suggestion(word, [*names, *geometry.marked_sets])
    if not hint.endswith("?"):
        hint = f"Write a piece of your own as {{name: A, {geometry.piece_key}: ...}}"
        hint += f", or choose from: {', '.join(geometry.sets)}." if names else "."
    raise node.error(f"there is no piece set '{shortened(word)}'. {hint}")


def _named(word: str, node: Node, members: Sequence[NamedShape[ShapeT]]) -> NamedShape[ShapeT]:
    word = word.replace("’", "'").replace("′", "'")
    for member in members:
        if word.casefold() in map(str.casefold, member.names):
            return member
    hint = suggestion(word, [member.names[0] for member in members])
    raise node.error(f"this set has no piece '{shortened(word)}'. {hint}")


def _listed(node: Node, members: Sequence[NamedShape[ShapeT]]) -> list[NamedShape[ShapeT]]:
    """The members that a list names. A piece that is named twice is there twice."""
    if not node.value:
        raise node.expected("a list of pieces, such as [L, T]")
    return [
        _named(word, item, members)
        for item in node.items()
        for word in re.findall(r"[^\s,]+", item.word("names of pieces"))
    ]


def _from_set(
    fields: dict[str, Node], geometry: Geometry[ShapeT], others: Sequence[Geometry[Any]]
) -> Iterator[PieceEntry[ShapeT]]:
    node = fields["set"]
    name = _set_name(node, geometry, others)
    members = geometry.members(name)
    one_sided = name.startswith(ONE_SIDED)
    geometry.read_marking(fields, members[0].shape, name)
    if name in geometry.marked_sets and "flip" not in fields:
        one_sided = True  # flipped, some of its pieces would be copies of each other
    if one_sided and "flip" in fields and fields["flip"].boolean():
        raise fields["flip"].error(f"{name} can't flip. Write {name.removeprefix(ONE_SIDED)}.")
    left_out = _listed(fields["except"], members) if "except" in fields else []
    colours = fields["colours"].entries() if "colours" in fields else {}
    colour_of = {_named(word, item, members): item.colour() for word, item in colours.items()}
    for member in _listed(fields["only"], members) if "only" in fields else members:
        if member not in left_out:
            entry = _entry(node, fields, member)
            colour = colour_of.get(member, entry.colour) if colour_of else entry.colour
            yield replace(entry, flip=entry.flip and not one_sided, colour=colour)


def _own(
    node: Node, geometry: Geometry[ShapeT], others: Sequence[Geometry[Any]]
) -> PieceEntry[ShapeT]:
    key = geometry.piece_key
    for other in others:
        if other.piece_key != key and other.piece_key in map(folded, node.entries()):
            names = sorted(one.name for one in others if one.piece_key == other.piece_key)
            fix = f"write 'grid: {other.name}'"
            if names[1:]:
                fix = f"set 'grid' to one of {', '.join(names)}"
            raise node.error(
                f"a piece on the {geometry.name} grid is given by '{key}', not by "
                f"'{other.piece_key}'. For that, {fix}."
            )
    known = ("name", "aliases", key, *_COMMON_KEYS, *_MARK_KEYS, "set")
    if len(typed := list(node.entries())) == 1 and not suggestion(typed[0], known).endswith("?"):
        raise node.error(f"write this piece as {{name: {shortened(typed[0])}, {key}: ...}}.")
    fields: dict[str, Node] = node.fields(known)
    if key not in fields:
        raise node.error(f"a piece needs its '{key}', or the name of a 'set'.")
    name = _name(fields["name"]) if "name" in fields else ""
    aliases: list[Node] = [*fields["aliases"].items()] if "aliases" in fields else []
    own = tuple(dict.fromkeys(filter(None, (name, *map(_name, aliases)))))
    shape = geometry.read_piece(fields[key])
    marking = geometry.read_marking(fields, shape, f"piece '{name}'" if name else "this piece")
    return replace(_entry(node, fields, NamedShape(own, shape, marking)), aliases=own[1:])


def read_entries(
    node: Node, geometry: Geometry[ShapeT], others: Sequence[Geometry[Any]]
) -> Iterator[PieceEntry[ShapeT]]:
    """`others` are the other grids, which the file may have meant."""
    if not node.value:
        raise node.expected("the name of a piece set, such as pentominoes, or a list of pieces")
    for item in node.items():
        if not item.is_mapping:
            for word in re.split(r"[,+]", item.word("a piece set, or {name: ..., shape: ...}")):
                yield from _from_set({"set": replace(item, value=word)}, geometry, others)
        elif "set" in map(folded, item.entries()):
            yield from _from_set(item.fields(_SET_KEYS), geometry, others)
        else:
            yield _own(item, geometry, others)
