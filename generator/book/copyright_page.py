"""A book's copyright page."""

from collections.abc import Iterator

from tilefolio.catalog.model import Catalog
from tilefolio.common.language import tr
from tilefolio.generator.book.bookfile import BookFile
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item
from tilefolio.generator.drawing.naming import source_line
from tilefolio.generator.layouts.brand import credit_lines
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter


def copyright_page(book: BookFile, catalogs: list[Catalog], setter: Typesetter) -> list[Leaf]:
    """Small print at the foot of the page."""
    layout, texts, brand, cover = setter.layout, book.texts, setter.layout.brand, book.cover
    owner = layout.author or (brand and brand.name)
    paragraphs = [
        "\n".join(filter(None, (cover.title, cover.subtitle, cover.series_line))),
        texts.get("copyright", owner and tr("© {author}. All rights reserved.", author=owner)),
        texts.get("publisher", ""),
        brand and "\n".join(filter(None, (brand.name, brand.address, brand.website))),
        "isbn" in texts and f"ISBN {texts['isbn']}",
        *(brand.notices if brand else ()),
        *credit_lines(layout.credits, map(source_line, catalogs)),
    ]
    style = layout.type(0.85)
    lines = style.wrap(
        "\n\n".join(each for each in paragraphs if each), min(setter.width, 40 * style.em)
    )

    def draw(index: int) -> Iterator[Item]:
        body = layout.body(index)
        if brand and (logo := brand.logo):
            height = 4 * style.em
            width = min(height * logo.box.width / logo.box.height, body.width / 2)
            top = body.bottom - (len(lines) + 1) * style.leading - height
            yield logo.within(Rect.at(body.left, top, width, height), mono=layout.theme.mono)
        for number, text in enumerate(lines, -len(lines)):
            yield style.below(text, body.left, body.bottom + number * style.leading)

    return [Leaf(draw, landmarks=[Landmark(tr("Copyright"), listed=False)], plain=True)]
