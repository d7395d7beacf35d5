"""Limits that keep a slip of the keyboard from filling the memory. See docs/reference/limits.md."""

import os
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

from tilefolio.common.errors import InputError


@dataclass(frozen=True)
class Limit:
    """The most of something that is accepted, unless an environment variable raises it."""

    name: str
    default: int
    what: str

    @cached_property
    def variable(self) -> str:
        return f"TILEFOLIO_MAX_{self.name}"

    @property
    def most(self) -> int:
        text = os.environ.get(self.variable, str(self.default))
        try:
            return int(text)
        except ValueError:
            raise InputError(f"{self.variable} must be a whole number, not '{text}'") from None

    def check(
        self,
        amount: int,
        file: str | PathLike[str] | None = None,
        place: int | str | None = None,
        advice: str = "",
    ) -> None:
        """Refuse `amount` if it is past the limit. `advice` is a sentence on a way round."""
        if amount > self.most:
            raise self.refusal(amount, file, place, advice)

    def refusal(
        self,
        amount: int,
        file: str | PathLike[str] | None = None,
        place: int | str | None = None,
        advice: str = "",
    ) -> InputError:
        words = (
            f"too many {self.what}: {amount:,} or more, and the limit is {self.most:,}.",
            advice,
            f"To raise the limit, set the environment variable {self.variable}.",
        )
        return InputError(" ".join(filter(None, words)), file, place)


FILE_BYTES = Limit("FILE_BYTES", 200_000, "bytes in a YAML file")
XML_BYTES = Limit("XML_BYTES", 20_000_000, "bytes in a BurrTools file, once unzipped")
NESTING = Limit("NESTING", 20, "levels of nesting")
YAML_VALUES = Limit("YAML_VALUES", 50_000, "values once aliases are expanded")
CATALOG_BYTES = Limit("CATALOG_BYTES", 1_000_000_000, "bytes in a catalog")
CELLS = Limit("CELLS", 2_500, "cells")
PICTURE = Limit("PICTURE", 100_000, "places in a picture")
PIECES = Limit("PIECES", 500, "kinds of piece")
PIECE_CELLS = Limit("PIECE_CELLS", 10_000, "cells in all the kinds of piece together")
MARKS = Limit("MARKS", 64, "different marks")
CORNERS = Limit("CORNERS", 400, "corners in an outline")
FREE_PIECES = Limit("FREE_PIECES", 100, "pieces on no grid")
FREE_CORNERS = Limit("FREE_CORNERS", 600, "corners in all the kinds of piece together")
ROOTS = Limit("ROOTS", 6, "different square roots in an outline")
NUMBER_LENGTH = Limit("NUMBER_LENGTH", 400, "characters in a number")
SVG_LINES = Limit("SVG_LINES", 2_000, "points in the lines of an SVG")
PLACEMENTS = Limit("PLACEMENTS", 200_000, "placements")
FIRST_PLACEMENTS = Limit("FIRST_PLACEMENTS", 1_500_000, "placements for a first solution")
STRUCTURES = Limit("STRUCTURES", 200_000, "ring structures")
SOLUTIONS = Limit("SOLUTIONS", 2_000_000, "solutions to hold in memory")
POSITIONS = Limit("POSITIONS", 1_000_000, "positions in the search for one split of an assembly")
MEMBERS = Limit("MEMBERS", 100_000, "members in a family")
IMAGE_PIXELS = Limit("IMAGE_PIXELS", 50_000_000, "pixels in a picture")
DESIGN_PIECES = Limit("DESIGN_PIECES", 52, "pieces to cut a board into")
SECTIONS = Limit("SECTIONS", 200, "sections in a book")
CHALLENGES = Limit("CHALLENGES", 5_000, "challenges or silhouettes in a section")
LINK_LENGTH = Limit("LINK_LENGTH", 200, "characters in a link")
PLAY_BOARDS = Limit("PLAY_BOARDS", 500, "boards of one family on a play page")
PLAY_MEMBERS = Limit("PLAY_MEMBERS", 5_000, "members that share a board on a play page")
PAGES = Limit("PAGES", 2_000, "pages")
CUT_PARTS = Limit("CUT_PARTS", 1_000, "parts to cut")
LOGO_BYTES = Limit("LOGO_BYTES", 10_000_000, "bytes in a logo")
LOGO_ELEMENTS = Limit("LOGO_ELEMENTS", 2_000, "elements in a logo, with each use of one counted")
LOGO_NUMBERS = Limit("LOGO_NUMBERS", 60_000, "numbers in a logo's paths")
LOGO_LENGTH = Limit("LOGO_LENGTH", 300, "diagonals of length in a logo's outlines")
