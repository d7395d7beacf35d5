"""Pages that several products share: the contents, the piece key, and building steps."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace as changed

from tilefolio.catalog.disassembly import Slide
from tilefolio.catalog.model import Piece, piece_of
from tilefolio.common.language import tr
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Block, Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, table
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter


def contents() -> Section:
    """Every listed landmark of the book, with its page."""

    def lay_out(setter: Typesetter) -> list[Leaf]:
        rows: list[list[TableCell]] = [
            [Label(mark.title, inset=bool(mark.level), icon=mark.emblem), mark.detail, folio]
            for mark, folio in setter.contents
            if mark.listed and mark.level < 2
        ]
        columns = [Column("", 4.6, "start"), Column("", 1.6, "end"), Column("", 0.8, "end")]
        heading = setter.chapter(tr("Contents"), listed=False)
        return setter.pour([[heading, table(setter, columns, rows, size=1.1)]], tr("Contents"))

    return Section(lay_out, front=True, refers=True)


def _copies(fewest: int, most: int) -> str:
    if fewest == most:
        return f"× {most}" * (most > 1)
    if fewest:
        return tr("{fewest} to {most}", fewest=fewest, most=most)
    return tr("up to {most}", most=most) if most > 1 else tr("optional")


def key_gallery(
    setter: Typesetter,
    painter: Painter,
    across: float,
    lines: bool = False,
    solution: int | None = None,
) -> Block:
    """Every piece at one scale, with its name and copies. `lines` shows what each is made of.

    Given a solution, it shows the pieces that this uses.
    """
    catalog, pieces = painter.catalog, painter.catalog.pieces
    if solution is not None:
        used = Counter(piece_of(catalog, each) for each in catalog.solutions[solution])
        pieces = tuple(changed(one, copies=used[one.name], min_copies=None) for one in pieces)

    def panel(piece: Piece) -> Panel:
        lettered = painter.letters and piece.letter not in ("", piece.name)
        copies = _copies(piece.fewest, piece.copies)
        notes = ", ".join(filter(None, (copies, painter.legend.piece_note(piece))))
        return Panel(
            painter.piece(piece.name, lines=lines, letter=lettered),
            painter.piece_title(piece),
            notes,
        )

    panels = []
    for piece in (piece for piece in pieces if piece.copies):
        panels.append(panel(piece))
        if back := painter.back_of(piece.name):
            panels.append(Panel(back, painter.piece_title(piece), tr("its back")))
    notes = painter.legend.mark_notes()
    panels += [Panel(painter.swatch(name), name, note) for name, note in notes.items()]
    return gallery(setter, panels, max(across, 9 * (len(panels) > 20)), caption=5)


def piece_key(
    setter: Typesetter, painter: Painter, across: float, task: bool = True, explain: bool = True
) -> Topic:
    """`explain` adds how to read a figure, where that needs saying."""
    if not task:
        heading = setter.paragraph(tr("The pieces"), setter.layout.type(1.3, "bold"), keep=True)
        return [heading, key_gallery(setter, painter, across)]
    text = painter.legend.task()
    if setter.theme.recolour:
        text += " " + tr("A piece’s fill changes wherever a neighbour has the same.")
    if explain and (note := painter.legend.reading_note()):
        text += " " + note
    heading = setter.chapter(tr("The pieces"))
    return [heading, setter.paragraph(text, keep=True), key_gallery(setter, painter, across)]


def building_steps(
    setter: Typesetter, painter: Painter, solution: int, moves: Sequence[Slide], across: float
) -> list[Block]:
    """The solution put together. `moves` are those that take it apart."""
    panels = [Panel(*step) for step in painter.building_steps(solution, moves)]
    return [gallery(setter, panels, across, caption=6.5)] if panels else []


def instructions_for(setter: Typesetter, painter: Painter, solution: int) -> list[Block]:
    """How to build a solid's solution from nothing, or why that isn't shown."""
    found = painter.catalog.disassembly(solution)
    if found is None or not found.comes_apart:
        verdict = painter.legend.solution_note(solution) or tr("not tested for coming apart")
        return [setter.paragraph(tr("No steps are shown: {verdict}.", verdict=verdict))]
    if not found.moves:
        return []
    words = [tr("Slide the pieces in full colour along the arrow, as far as its caption says.")]
    across = 3.6 if painter.thickness / painter.box.height > 0.14 else 2.6  # room for the letters
    if any(move.steps for move in found.moves):
        words.append(tr("Its level is {level}.", level=found.level))
    parts = sum(not move.steps for move in found.moves) + max(1, len(painter.catalog.fixed))
    if parts < len(painter.catalog.solutions[solution]):
        words.append(tr("The pieces of a group are shown already joined."))
    words.append(tr("To take it apart, undo the steps from the last."))
    return [
        setter.passage(tr("Step by step"), " ".join(words)),
        *building_steps(setter, painter, solution, found.moves, across),
    ]
