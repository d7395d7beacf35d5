"""A laser kit: a puzzle's pieces, tray, base and lid, from the shapes in its catalog."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from tilefolio.catalog.backs import needs_back
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import transformed
from tilefolio.catalog.space import is_solid
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import mark, speaking, tr, trn
from tilefolio.common.output import Target
from tilefolio.generator.cut.box import SlidingBox, box_for
from tilefolio.generator.cut.files import save_sheets, settings_for
from tilefolio.generator.cut.layers import layered_pieces, plies, stacked_unit
from tilefolio.generator.cut.options import CutOptions
from tilefolio.generator.cut.report import CutReport
from tilefolio.generator.cut.settings import Settings
from tilefolio.generator.cut.sheets import sheets_of
from tilefolio.generator.drawing.naming import puzzle_title
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.geometry import moved
from tilefolio.generator.parts.options import BOX
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.pieces import letters_in_place, loose_pieces, marks_in_place
from tilefolio.generator.parts.sizing import Sizing
from tilefolio.generator.parts.space import from_above
from tilefolio.generator.parts.tray import Tray

_HANDY_BOARD = (256, 166)  # mm. With the default border, it fits every bundled machine and A4.
_PART_NAMES = {
    "pieces": mark("pieces"),
    "tray": mark("tray"),
    "base": mark("base"),
    "lid": mark("lid"),
    BOX: mark("box"),
}


def write_cut(
    catalog: Catalog,
    path: Target,
    *,
    preview: Target | None = None,
    diagram: Target | None = None,
    context: Context | None = None,
    **options: Unpack[CutOptions],
) -> CutReport:
    """Write a puzzle's kit as .svg or .dxf, or a picture of it as .png or .pdf.

    The options are those of `tilefolio cut`. Only `economy` and `solution` need the catalog to
    have a solution. `diagram` is a .pdf or .png of how the box goes together.
    """
    with context or Context(), speaking(options.get("language"), options.get("phrases")):
        settings = settings_for(path, preview, options, diagram)
        sizing = Sizing(from_above(catalog), settings)
        if not (is_solid(catalog) or BOX in settings.parts):
            refuse_unused(settings.given, ["thickness"], "on a flat puzzle without a box")
        tray = tray_for(catalog, sizing, settings)
        box = box_for(catalog, tray, settings) if BOX in settings.parts else None
        parts = _parts(catalog, tray, box, settings)
        words = [tray.title or puzzle_title(catalog), *_description(catalog, tray, settings)]
        words += box.sentences() if box else []
        advice = _box_advice() if box else sizing.advice()
        sheets = sheets_of(parts, settings, words, advice, context)
        report = save_sheets(sheets, path, preview, (diagram, box) if diagram and box else None)
    return replace(report, unit=tray.unit, tray=(tray.box.width, tray.box.height))


def tray_for(catalog: Catalog, sizing: Sizing, settings: Settings) -> Tray:
    """The kit's tray, which settles its unit."""
    if is_solid(catalog):
        return Tray(sizing.catalog, stacked_unit(catalog, sizing, settings), settings)
    return Tray(sizing.catalog, sizing.unit(sizing.default(_HANDY_BOARD)), settings)


def _box_advice() -> str:
    smaller = f"{option('unit')} or {option('insert_size')}"
    return f"Choose a smaller {smaller}, or a larger {option('bed')}."


def _solution(catalog: Catalog, number: int) -> tuple[int, ...]:
    count = len(catalog.solutions)
    if not count:
        whose = "this puzzle" if catalog.complete else "this catalog"
        raise InputError(
            f"{option('economy')} and {option('solution')} need a solution, and {whose} has none."
        )
    if number > count:
        raise InputError(f"there is no solution {number}: the last is {count}.")
    return catalog.solutions[number - 1]


def _has_backs(catalog: Catalog) -> bool:
    return any(needs_back(catalog, n) for n, glyph in enumerate(catalog.glyphs) if glyph.marks)


def _back_ply(front: Part) -> Part:
    """The ply to glue under a piece. Every piece gets one, so that all are equally thick."""
    mirror = (-1, 0, 0, 1, 0, 0)
    marks = tuple(transformed(each, mirror) for each in front.back)
    looks = {key: getattr(front, key) for key in ("copies", "colour", "fill")}
    return Part.of(f"{front.name} back", moved(front.shape, mirror), engravings=marks, **looks)


def _parts(catalog: Catalog, tray: Tray, box: SlidingBox | None, settings: Settings) -> list[Part]:
    parts: list[Part] = []
    if settings.economy:
        solution = _solution(catalog, settings.solution or 1)
        letters = letters_in_place(tray.catalog, solution, tray.unit, settings)
        title = tray.frame_title() if "tray" in settings.parts else ()
        brand = tray.makers_mark if "tray" in settings.parts else ()
        if _has_backs(tray.catalog):
            raise InputError(f"{option('economy')} marks one face, and these pieces need two.")
        marks = tuple(one for n in solution for one in marks_in_place(tray.catalog, n, tray.unit))
        whole = tray.in_place(solution)
        parts.append(replace(whole, scores=letters + title, engravings=brand + marks))
    else:
        if "pieces" in settings.parts:
            pieces = layered_pieces if is_solid(catalog) else loose_pieces
            parts += pieces(catalog, tray.unit, settings)
            parts += list(map(_back_ply, parts)) if _has_backs(tray.catalog) else []
        if "tray" in settings.parts:
            parts += tray.frame()
    if "base" in settings.parts:
        parts.append(tray.base(_solution(catalog, settings.solution) if settings.solution else ()))
    if "lid" in settings.parts:
        parts.append(tray.lid())
    parts += box.parts() if box else []
    settings.check_count(sum(part.copies for part in parts))
    return [replace(part, copies=part.copies * settings.sets) for part in parts]


def _description(catalog: Catalog, tray: Tray, settings: Settings) -> Iterator[str]:
    count = sum(piece.copies for piece in catalog.pieces) * settings.sets
    names = {name: tr(_PART_NAMES[name]) for name in settings.parts}
    if "pieces" in names and not settings.economy:
        names["pieces"] = trn("{n} piece", "{n} pieces", count)
    parts = ", ".join(names.values())
    yield trn("Parts: {parts}.", "Parts: {parts}, for {n} sets.", settings.sets, parts=parts)
    if settings.solution and "base" in names and catalog.complete:
        yield tr("The base shows solution {number}.", number=settings.solution)
    yield " ".join([tr("Unit {unit} mm.", unit=tray.unit), *tray.sentences()])
    if is_solid(catalog) and "pieces" in names:
        yield trn(
            "Each layer of cubes is {n} ply of {thickness} mm.",
            "Each layer of cubes is {n} plies of {thickness} mm.",
            plies(tray.unit, settings),
            thickness=settings.thickness,
        )
        yield tr(
            "Plies are marked with their piece and layer. Glue them marks up, from layer 1 on, "
            "and set each further layer on the outline scored for it."
        )
    if "pieces" in names and _has_backs(tray.catalog):
        yield tr("Each piece has two plies. Glue them back to back, with their marks outside.")
    if "pieces" in names and is_solid(catalog) and catalog.marks:
        yield tr("A cube’s mark is on its top ply. Copy it to the cube’s sides before gluing.")
    if settings.economy:
        yield tr(
            "Economy mode: shared edges are cut once, so points are not blunted, "
            "and the clearance is the kerf, {kerf} mm.",
            kerf=settings.kerf,
        )
    else:
        yield tr(
            "Kerf {kerf} mm, clearance {clearance} mm, slack {slack} mm, "
            "minimum feature {min_feature} mm, spacing {spacing} mm.",
            **vars(settings),
        )
    yield tr("Kerf is already applied: turn the laser software's own kerf offset off.")
