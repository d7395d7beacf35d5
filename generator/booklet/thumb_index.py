"""The page that tells how to look a solution up by the thumb index."""

from tilefolio.common.language import tr, trn
from tilefolio.generator.booklet.solutions import SolutionPages
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.words import span
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.typesetter import Leaf


def lookup(pages: SolutionPages) -> list[Leaf]:
    setter, catalog, turned = pages.setter, pages.catalog, pages.plan.grid.turned
    if not pages.starts:
        return []
    title = tr("Looking a solution up")
    blocks = [setter.chapter(title)]
    if len(catalog.symmetries) > 1 and not catalog.all_views:
        blocks += _views(pages)
    if catalog.partial_symmetries and not catalog.all_views:
        text = tr("If you don’t find yours, look up its mirror image. Only one of them is printed.")
        blocks.append(setter.passage(tr("Mirror images"), text, keep=False))
    corner = tr("Begin at the top left, reading across.")
    if turned:
        corner = tr("Begin at the top of the right-hand edge, reading downwards.")
    heading, text = (
        tr("Find how it starts"),
        tr(
            "Solutions are in order like words in a dictionary. {start} Find your first piece "
            "below, "
            "lying as yours does. The tabs show that piece. On its pages, go by the piece on the "
            "next "
            "cell still uncovered, and so on.",
            start=corner,
        ),
    )
    if grouping := pages.plan.grouping:
        heading, text = grouping.heading, grouping.finding
    panels, window = [], _window(pages).inset(-0.15 * pages.painter.thickness)  # room for the rim
    for chapter in pages.starts:
        where = span(*(setter.page((pages, chapter.pages[end])) for end in (0, -1)))
        panels.append(
            Panel(
                chapter.start.cropped(window).turned(turned),
                tr("p. {page}", page=where),
                chapter.numbers,
            )
        )
    blocks += [setter.passage(heading, text), gallery(setter, panels, 7.5, caption=3.9)]
    return setter.pour([blocks], title)


def _views(pages: SolutionPages) -> Topic:
    setter, catalog, heading = pages.setter, pages.catalog, tr("Hold it the right way")
    views = len(catalog.symmetries)
    once = tr("The board has {views} views, and each solution is printed in one.", views=views)
    if catalog.key is None:
        which = tr("Turn or mirror yours until it comes earliest in the order below.")
        if pages.plan.grouping:
            which = pages.plan.grouping.holding
        return [setter.passage(heading, f"{once} {which}", keep=False)]
    glyphs = [
        pages.painter.glyph(row[0]).turned(pages.plan.grid.turned) for row in catalog.key.rows
    ]
    text = f"{once} " + trn(
        "Turn or mirror yours until the piece {piece} lies like this:",
        "Turn or mirror yours until the piece {piece} lies in one of these ways:",
        len(glyphs),
        piece=tr(catalog.key.piece),
    )
    return [setter.passage(heading, text), gallery(setter, [*map(Panel, glyphs)], 13, caption=3)]


def _window(pages: SolutionPages) -> Rect:
    """The part of the board where the solutions start, with a little beyond it."""
    firsts = [start.placement for start in pages.starts if start.placement is not None]
    return pages.painter.window_on(firsts) if firsts else pages.painter.box
