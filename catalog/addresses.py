"""The addresses of challenges on a play page: what follows the # in a QR code.

Addresses are printed and engraved, so this file's results must never change. An address is the
printed label and a code, as in `12-k7qm3x`. The code is a digest of the board and the pieces, so a
page never takes one challenge for another. A start adds its solution's number and, as bits, which
of that solution's pieces are given. Any page of that puzzle can then set it up, listed or not.
"""

import base64
import hashlib
import json
from collections.abc import Iterable

import numpy as np

from tilefolio.catalog.decks import Posed
from tilefolio.catalog.model import Catalog, face_up
from tilefolio.catalog.moves import corners_at


def digest(value: object, length: int = 6) -> str:
    """Lower-case letters and digits that stand for a value of JSON's types."""
    data = hashlib.sha256(json.dumps(value).encode()).digest()
    return base64.b32encode(data).decode().lower()[:length]


def _micro(numbers: Iterable[float]) -> list[int]:
    return [round(number * 1e6) for number in numbers]


def _place(catalog: Catalog, placement: int) -> tuple[list[int], list[list[int]]]:
    """The cells that a placement covers or, without cells, its corners."""
    cells = sorted(catalog.placements[placement].cells)
    return cells, [] if cells else sorted(_micro(at[::-1]) for at in corners_at(catalog, placement))


def in_reading_order(catalog: Catalog, placements: Iterable[int]) -> list[int]:
    """The order of a start's bits, from the lowest."""
    return sorted(placements, key=lambda placement: _place(catalog, placement))


def _laid(catalog: Catalog, placements: Iterable[int]) -> object:
    return [
        (glyph.piece, [mark.name for mark in glyph.marks], _place(catalog, placement))
        for placement in in_reading_order(catalog, placements)
        for glyph in [catalog.glyphs[catalog.placements[placement].glyph]]
    ]


def _rules(catalog: Catalog) -> object:
    board, first = catalog.board, face_up(catalog)
    pieces = [
        (each.name, each.fewest, each.copies, each.flip, each.turn, glyph.path, marks)
        for each in catalog.pieces
        for glyph in [catalog.glyphs[first[each.name]]]
        for marks in [[mark.name for mark in glyph.marks]]
    ]
    return (
        (board.grid, board.path, board.frame),
        board.spare and (board.spare.cells, board.spare.fewest, board.spare.most),
        [(mark.name, mark.cell) for mark in board.marks],
        [(kind.name, kind.meets, kind.lies_on) for kind in catalog.marks],
        pieces,
        _laid(catalog, catalog.fixed),
    )


def puzzle_code(catalog: Catalog) -> str:
    """The same for all catalogs of one board with the same pieces, whatever their titles."""
    return digest(_rules(catalog))


def challenge_code(posed: Posed) -> str:
    catalog, challenge = posed
    if challenge.kind != "starts" and not challenge.given:
        return puzzle_code(catalog)
    if not catalog.complete or catalog.all_views:  # so its solutions have no numbers
        return digest((_rules(catalog), _laid(catalog, challenge.given)))
    order = in_reading_order(catalog, catalog.solutions[challenge.solution])
    bits = sum(1 << order.index(placement) for placement in set(challenge.given))
    number = np.base_repr(catalog.number(challenge.solution), 36).lower()  # so as not to tell
    return f"{puzzle_code(catalog)}-{number}-{bits:x}"


def challenge_address(link: str, label: str, posed: Posed) -> str:
    """`link` is the play page's own address."""
    return f"{link.partition('#')[0]}#{label}-{challenge_code(posed)}"
