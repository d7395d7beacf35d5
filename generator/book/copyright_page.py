"""A book's copyright page."""

from collections.abc import Iterator

from tilefolio.catalog.model import Catalog
from tilefolio.common.language import tr
from tilefolio.generator.book.bookfile import BookFile
from tilefolio.generator.drawing.items import Item
from tilefolio.generator.drawing.naming import source_line
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter


def copyright_page(book: BookFile, catalogs: list[Catalog], setter: Typesetter) -> list[Leaf]:
    """Small print at the foot of the page."""
    layout, texts = setter.layout, book.texts
    owner = layout.author and tr("© {author}. All rights reserved.", author=layout.author)
    paragraphs = [
        "\n".join(filter(None, (layout.title, texts.get("subtitle")))),
        texts.get("copyright", owner),
        texts.get("publisher", ""),
        "isbn" in texts and f"ISBN {texts['isbn']}",
        *dict.fromkeys(map(source_line, catalogs)),
        tr("Solved and drawn by Tilefolio."),
    ]
    style = layout.type(0.85)
    lines = style.wrap(
        "\n\n".join(each for each in paragraphs if each), min(setter.width, 40 * style.em)
    )

    def draw(index: int) -> Iterator[Item]:
        body = layout.body(index)
        for number, text in enumerate(lines, -len(lines)):
            yield style.below(text, body.left, body.bottom + number * style.leading)

    return [Leaf(draw, landmarks=[Landmark(tr("Copyright"), listed=False)], plain=True)]
