"""Fonts: the bundled ones and the user's own, each backed by others for characters it lacks."""

import functools
import hashlib
import io
import unicodedata
from collections.abc import Iterable, Iterator
from importlib import resources
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
import uharfbuzz
from fontTools.pens.recordingPen import RecordingPen
from reportlab.pdfbase.ttfonts import TTFont

from tilefolio.catalog.path import Point
from tilefolio.common.errors import InputError, option

# Noto Sans has figures of equal width. FiraGO adds arrows, mathematical signs and more scripts.
_BUNDLED = {
    "regular": ("notos", "figo"),
    "bold": ("notosbo", "figbo"),
    "italic": ("notosit", "figit"),
    "bold-italic": ("notosbi", "figbi"),
}
# The covers' other families: each one's package, and its files by weight.
_FAMILIES = {
    "serif": (
        "font_source_serif_pro",
        {
            "regular": "SourceSerifPro-Regular",
            "bold": "SourceSerifPro-Semibold",
            "italic": "SourceSerifPro-It",
            "bold-italic": "SourceSerifPro-SemiboldIt",
        },
    ),
    "round": ("font_fredoka_one", {"bold": "FredokaOne-Regular"}),
}
_MOST_BYTES = 100_000_000
# Optional ligatures would join the halves of compound words, and hide words from a PDF search.
_FEATURES = {"liga": False, "clig": False}


class Face:
    """One font file."""

    def __init__(self, data: bytes) -> None:
        self.data, self.name = data, hashlib.sha256(data).hexdigest()[:12]
        self.shaper = uharfbuzz.Font(uharfbuzz.Face(data))
        self.em: int = self.shaper.face.upem
        self.characters = frozenset(map(chr, self.shaper.face.unicodes))

    @functools.cached_property
    def embeddable(self) -> TTFont:
        font = TTFont(self.name, io.BytesIO(self.data), asciiReadable=False)
        # reportlab takes fonts of one name for one font, whatever characters each has.
        font.face.name += f"-{self.name[:6]}".encode()
        return font

    def outline(self, glyph: int) -> list[tuple[str, tuple[Point, ...]]]:
        """Pen commands, such as "moveTo" and "qCurveTo", in the font's units with y up."""
        pen = RecordingPen()
        self.shaper.draw_glyph_with_pen(glyph, pen)
        return list(pen.value)


class ShapedRun(NamedTuple):
    """Text in one face and one direction. Lengths are ems from the line's start, with y up."""

    face: Face
    text: str
    glyphs: list[tuple[int, float, float]]  # from left to right: each one's number, x and y
    end: float


@functools.cache
def _bundled_face(code: str) -> Face:
    return Face(pymupdf_fonts.myfont(code))


@functools.cache
def _family_face(family: str, weight: str) -> Face | None:
    package, files = _FAMILIES.get(family, ("", {}))
    if weight not in files:
        return None
    return Face((resources.files(package) / "files" / f"{files[weight]}.ttf").read_bytes())


@functools.cache
def _own_face(data: bytes) -> Face:
    face = Face(data)
    face.embeddable.face.makeSubset(range(128))  # a damaged file fails now, not after the search
    return face


def read_face(path: Path) -> Face:
    try:
        with path.open("rb") as stream:
            data = stream.read(_MOST_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"the font can't be read: {cause}", path) from error
    try:
        return _own_face(data)
    except Exception as error:  # reportlab lets whatever a damaged table causes escape
        raise InputError(
            "is not a font that can be embedded. Give a TrueType file (.ttf or .ttc); "
            "OpenType fonts with PostScript outlines (most .otf files) don't work.",
            path,
        ) from error


class Font(NamedTuple):
    """One weight. Each character comes from the first face that has it."""

    weight: str = "regular"
    own: Face | None = None
    family: str = "sans"  # or "serif" or "round"

    def faces(self) -> Iterator[Face]:
        if self.own:
            yield self.own
        if face := _family_face(self.family, self.weight):
            yield face
        yield from map(_bundled_face, _BUNDLED[self.weight])

    def face_for(self, character: str) -> Face | None:
        return next((face for face in self.faces() if character in face.characters), None)

    def width(self, text: str, size: float) -> float:
        """The text's width at this size, both in points."""
        return size * shaped(self, text)[-1].end


def _right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _directional_runs(text: str) -> list[tuple[str, bool]]:
    """The line's parts from left to right, each with whether it is written right to left."""
    if text.isascii() or not any(map(_right_to_left, text)):
        return [(text, False)]
    from bidi import algorithm

    # The library drops joiners, which shaping needs. An accent in their place clings alike.
    masked = "".join("\u0300" if unicodedata.category(each) == "Cf" else each for each in text)
    line, base = algorithm.get_empty_storage(), algorithm.get_base_level(masked)
    line |= {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(masked, line)
    for character, entry in zip(text, line["chars"], strict=True):
        entry["ch"] = character
    algorithm.explicit_embed_and_overrides(line, False)
    algorithm.resolve_weak_types(line, False)
    algorithm.resolve_neutral_types(line, False)
    algorithm.resolve_implicit_levels(line, False)
    algorithm.reorder_resolved_levels(line, False)
    return [
        ("".join(entry["ch"] for entry in run)[:: -1 if level % 2 else 1], bool(level % 2))
        for level, run in groupby(line["chars"], itemgetter("level"))
    ]


def _stretches(font: Font, text: str, backward: bool) -> list[tuple[Face, str]]:
    """Text in one direction, split where its face changes. The parts go from left to right."""
    first = next(font.faces())
    # A word in two families looks wrong, so a family that lacks one of the letters stands aside.
    lacking = (each for each in text if each.isalpha() and each not in first.characters)
    if font.family != "sans" and not font.own and any(lacking):
        return _stretches(Font(font.weight), text, backward)
    if text.isascii() and first.characters.issuperset(text):
        return [(first, text)]
    found: list[tuple[Face, str]] = []
    for character in text:
        face, before = found[-1] if found else (first, "")
        own = font.face_for(character) or first
        # Marks stay with their letter, and spaces and signs with right-to-left words.
        clings = unicodedata.category(character)[0] in ("MZPC" if backward else "MC")
        if before and (own is face or (clings and character in face.characters)):
            found[-1] = face, before + character
        else:
            found.append((own, character))
    return found[::-1] if backward else found


@functools.lru_cache(maxsize=1 << 17)  # a long booklet measures, checks and draws each number
def shaped(font: Font, text: str) -> list[ShapedRun]:
    """One line as HarfBuzz sets it: kerned, joined, and with its marks in place."""
    runs, x = [], 0.0
    # reportlab has no code for a no-break space's own glyph, so a PDF could not be searched for it.
    for part, backward in _directional_runs(printable(text).replace("\xa0", " ")):
        for face, stretch in _stretches(font, part, backward):
            buffer, glyphs, em = uharfbuzz.Buffer(), [], face.em
            buffer.add_str(stretch)
            buffer.direction = "rtl" if backward else "ltr"
            buffer.guess_segment_properties()
            uharfbuzz.shape(face.shaper, buffer, _FEATURES)
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                glyphs.append((glyph.codepoint, x + place.x_offset / em, place.y_offset / em))
                x += place.x_advance / em
            runs.append(ShapedRun(face, stretch, glyphs, x))
    return runs


def printable(text: str) -> str:
    """The text with accents composed, and a space for each control character."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        " " if unicodedata.category(each) in ("Cc", "Cs") or each in "\ufffe\uffff" else each
        for each in unicodedata.normalize("NFC", text)
    )


def check_printable(texts: Iterable[tuple[Font, str]]) -> None:
    """Raise if a font lacks a character, which would silently come out as a gap or a box."""
    lines = {(font, printable(text)) for font, text in texts if not text.isascii()}
    used = {(font, each) for font, text in lines for each in text}
    if missing := sorted({each for font, each in used if font.face_for(each) is None}):
        names = ", ".join(f"'{each}' (U+{ord(each):04X})" for each in missing[:10])
        more = f" and {len(missing) - 10} more" if missing[10:] else ""
        raise InputError(
            f"the font lacks {names}{more}. "
            f"Name a TrueType font that has it with {option('font', 'FILE.ttf')}."
        )
