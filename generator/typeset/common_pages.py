"""Pages that several products share: the contents, the piece key, and building steps."""

from collections.abc import Collection

from tilefolio.catalog.model import Piece
from tilefolio.common.language import tr
from tilefolio.generator.drawing.words import span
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


def key_gallery(setter: Typesetter, painter: Painter, across: float, lines: bool = False) -> Block:
    """Every piece at one scale, with its name and copies. `lines` shows what each is made of."""

    def panel(piece: Piece) -> Panel:
        lettered = painter.letters and piece.letter not in ("", piece.name)
        copies = f"× {span(piece.fewest, piece.copies)}" * ((piece.fewest, piece.copies) != (1, 1))
        notes = ", ".join(filter(None, (copies, painter.legend.piece_note(piece))))
        return Panel(painter.piece(piece.name, lines=lines, letter=lettered), tr(piece.name), notes)

    panels = [panel(piece) for piece in painter.catalog.pieces if piece.copies]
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
    setter: Typesetter, painter: Painter, solution: int, given: Collection[int], across: float
) -> list[Block]:
    """The solution put together, starting from the pieces given."""
    steps, note = painter.building_steps(solution, given)
    panels = [Panel(figure, str(n), aside=label) for n, (figure, label) in enumerate(steps, 1)]
    blocks = [gallery(setter, panels, across, caption=3)] if panels else []
    return blocks + ([setter.paragraph(note, setter.small)] if note else [])
