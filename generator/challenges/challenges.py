"""A book of challenges as a list of sections."""

from dataclasses import replace
from functools import cache
from typing import Any, Unpack

from tilefolio.catalog.decks import tasks
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr, trn
from tilefolio.common.options import with_defaults
from tilefolio.common.output import Target, output_format
from tilefolio.common.yamlnode import Node, folded
from tilefolio.generator.challenges import sections as back
from tilefolio.generator.challenges.exercise import starts
from tilefolio.generator.challenges.forms import ChallengeDesign
from tilefolio.generator.challenges.how_to_play import how_to_play
from tilefolio.generator.challenges.sections import ChallengePages
from tilefolio.generator.drawing.qr import checked_link
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import SECTIONS, Layout
from tilefolio.generator.layouts.layoutfile import load_layout, read_duplex, read_option, read_unit
from tilefolio.generator.options import ChallengePageOptions
from tilefolio.generator.typeset.common_pages import piece_key
from tilefolio.generator.typeset.cover import first_page
from tilefolio.generator.typeset.cover_design import Artwork, FrontCover
from tilefolio.generator.typeset.document import Document, Printed, printing, title_of
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter

# Layouts that stand for a form. Cards are as large as playing cards, so that sleeves and boxes fit.
_FORMS = {"book": {}, "cards": {"card_size": "63x88mm"}, "truesize": {"unit": "20mm"}}
_BACK = ("hints", "answers", "numbers")
_DESIGN = ("per_page", "card_size", "unit", "backs", "name_line")
_MOST_PER_PAGE = 60
_SMALLEST_CARD = 25  # mm


def write_challenges(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[ChallengePageOptions],
) -> Printed:
    """Write a catalog's challenges as a PDF, with hints and answers at the back.

    They are book pages unless `card_size` asks for cards, or `unit` for boards at true size.
    The layouts "cards" and "true-size" give those forms at their usual sizes.
    """
    with printing(context, options):
        output_format(path, ("pdf",))
        back = {key: with_defaults(ChallengePageOptions, options)[key] for key in _BACK}
        layout, design = read_design(**options)
        book = make_challenge_book(catalog, layout, design, **back)
        return book.save(path, context, duplex=design.duplex if design.backs else None)


def check_challenges(path: Target, **options: Unpack[ChallengePageOptions]) -> None:
    """Raise every error that needs no challenges, so that a slip costs no search."""
    output_format(path, ("pdf", "json"))
    read_design(**options)


def read_design(**options: Any) -> tuple[Layout, ChallengeDesign]:
    given = {key: value for key, value in options.items() if value is not None and key not in _BACK}
    if options.get("answers") is False:
        refuse_unused(options, ["numbers"], "without the answers")
    if (form := folded(str(given.get("layout")))) in _FORMS:
        given = _FORMS[form] | given | {"layout": None}
    per_page, size, unit, backs, name_line = (given.pop(key, None) for key in _DESIGN)
    if size:
        refuse_unused(options, ["name_line"], "on cards")
    else:
        refuse_unused(options, ["backs"], f"without cards. Add {option('layout', 'cards')}")
    backs = read_option("backs", backs, lambda node: node.choice(("hints", "answers"))) or ""
    if backs and options.get(backs) is False:
        raise InputError(f"{option('backs', backs)} contradicts {option(backs, False)}.")
    edge = read_option("duplex", given.pop("duplex", None), read_duplex) if backs else None
    design = ChallengeDesign(
        read_option("per_page", per_page, lambda node: node.integer(1, _MOST_PER_PAGE)),
        read_option("card_size", size, Node.size),
        read_option("unit", unit, read_unit),
        backs,
        edge or "long",
        bool(name_line),
        cards_grow=options.get("card_size") is None,
    )
    if (per_page or form == "book") and (size or design.unit):
        raise InputError(
            f"choose one: book pages ({option('per_page')}), or cards ({option('card_size')}) and "
            f"true size ({option('unit')})"
        )
    link = checked_link(given.pop("link")) if "link" in given else ""
    layout = replace(load_layout(**given), link=link)
    if design.card_size and min(design.card_size) < _SMALLEST_CARD:
        raise InputError(f"{option('card_size')} must be {_SMALLEST_CARD} mm or more each way")
    if unit and layout.sheet is not None:
        raise InputError(f"{option('sheet')} may shrink the pages, so it can't go with true size")
    if size and layout.impose != "none":
        raise InputError(f"cards are cut apart, not folded, so {option('impose')} can't apply")
    if size and layout.shop:
        raise InputError(f"{layout.shop.name} would reject cards: it allows no crop marks.")
    if "sections" in given and "colophon" in layout.sections and "solutions" not in layout.sections:
        raise InputError(f"{option('sections')}: a book of challenges has no colophon.")
    return layout, design


def make_challenge_book(
    catalog: Catalog,
    layout: Layout,
    design: ChallengeDesign,
    hints: bool = True,
    answers: bool = True,
    numbers: bool = False,
) -> Document:
    if not (every := tasks(catalog)):
        raise InputError("the catalog has no challenges. `tilefolio challenges` makes them.")
    title, count = title_of(catalog, layout), trn("{n} challenge", "{n} challenges", len(every))
    if (kind := every[0][0].challenge.kind) == "silhouettes":
        count = trn("{n} silhouette", "{n} silhouettes", len(every))
    if numbers and kind != "starts":
        raise InputError(f"{option('numbers')} is for starts: no booklet lists these boards.")
    pages = cache(lambda setter: ChallengePages(setter, catalog, design))
    # A list that names the solutions is a booklet's.
    wanted = SECTIONS if "solutions" in layout.sections else layout.sections

    def artwork(setter: Typesetter) -> Artwork:
        return setter.painter(catalog), starts(setter, catalog)

    def front(setter: Typesetter) -> list[Leaf]:
        topics = [how_to_play(pages(setter), tr("How to play"))] if "contents" in wanted else []
        if "key" in wanted:
            topics.append(
                piece_key(
                    setter, setter.painter(catalog), 6.5, explain=not topics, task=kind == "starts"
                )
            )
        return setter.pour(topics, tr("How to play"))

    def main(setter: Typesetter) -> list[Leaf]:
        leaves = pages(setter).leaves()
        leaves[0].landmarks.insert(0, Landmark(tr("Challenges")))
        return leaves

    def last(setter: Typesetter) -> list[Leaf]:
        own = [pages(setter)]
        # A card's back has no room for building steps or a solution's number.
        short = design.backs == "answers" and not (numbers or own[0].painter.has_steps)
        leaves = back.hints(own) if hints and design.backs != "hints" else []
        if answers and not short:
            leaves += back.answers(own, own * bool(numbers), required=numbers)
        return leaves

    subtitle = (
        tr("{challenges}, with hints and answers", challenges=count) if hints and answers else count
    )
    sections = [
        *[first_page(FrontCover(title, subtitle), artwork)] * ("cover" in wanted),
        Section(front, front=True, refers=True),
        Section(main),
        Section(last, refers=True),
    ]
    return Document(sections, layout, title, count)
