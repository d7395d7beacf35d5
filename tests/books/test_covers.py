"""The designs of covers, and what front matter may show."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import PIL.Image
import pypdfium2
import pytest
import shapely

from tilefolio.common.context import Context
from tilefolio.generator import write_booklet, write_card, write_challenges, write_guide
from tilefolio.generator.book.bookfile import read_book
from tilefolio.generator.book.starter import BOOKS
from tilefolio.generator.book.wraparound import wraparound
from tilefolio.generator.drawing.check import extent
from tilefolio.generator.drawing.export import checked_pages
from tilefolio.generator.drawing.items import texts
from tilefolio.generator.layouts.brand import DESIGNS, BrandColours
from tilefolio.products.book import book
from tilefolio.products.book_plan import BookPlan
from tilefolio.solver import load_puzzle, make_challenges, solve

BOOK = f"""
title: A Rather Long Title for a Puzzle Book
subtitle: With a subtitle
author: An Author
series: Small Puzzles
volume: 2
brand: '{BOOKS / "example-brand.yaml"}'
layout: kdp
paper: 6x9in
cover: {{blurb: 'All **new** "puzzles"'}}
sections: [{{challenges: yasumi-3x20, count: 2}}, hints, answers]
"""


@pytest.fixture(scope="module")
def cover_with(tmp_path_factory):
    """cover_with(**changes) is the wraparound's page, and its pixels at one to a point."""
    (path := tmp_path_factory.mktemp("cover") / "b.yaml").write_text(BOOK)
    file = read_book(path)
    contents = list(BookPlan(file).contents(Context()))

    def made(**changes):
        page = wraparound(replace(file, cover=replace(file.cover, **changes)), contents, 200)
        pdf = pypdfium2.PdfDocument(checked_pages([page], "c.pdf")[0])
        return page, np.asarray(pdf[0].render().to_pil().convert("RGB"), int)

    return made


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("colours", [("#101010", "#202040", "#303030"), ("#ffffdd", "#ffeeee")])
def test_every_word_shows_in_any_colours(cover_with, design, colours):
    page, pixels = cover_with(design=design, colours=BrandColours(*colours))
    own = [each for each in texts(page.items) if each.text.strip()]
    words = " ".join(each.text.strip() for each in own).replace("\N{HAIR SPACE}", "").lower()
    for wanted in "a rather long", "an author", "small puzzles", "volume 2", "all new “puzzles”":
        assert wanted in words
    boxes = [extent(each).inset(0.3) for each in own]
    for text, box in zip(own, boxes, strict=True):
        left, top, right, bottom = (round(each / 25.4 * 72) for each in box)
        assert np.ptp(pixels[top:bottom, left:right].mean(axis=2)) > 55, text.text
        assert text.size >= 7 and box.common(page.safe.inset(9.5)) == box, text.text
    assert all(min((c := a.common(b)).width, c.height) <= 0 for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("design", DESIGNS)
def test_an_own_picture_shows_and_the_barcode_stands_on_plain_ground(cover_with, design):
    _, pixels = cover_with(design=design, picture=PIL.Image.new("RGBA", (1900, 2800), "#ff00ff"))
    assert (abs(pixels - (255, 0, 255)) < 9).all(axis=2).mean() > 0.03
    # KDP's box is 2 x 1.2 in, and a quarter of an inch from the back's trim and fold.
    around = pixels[549:643, 275:427]
    assert (around[6:-6, 6:-6] == 255).all()
    assert len(np.unique(np.concatenate([around[0], around[-1], around[:, 0]]), axis=0)) == 1


# Each piece has a colour of its own, so a page shows a solution just if these colours all meet.
RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"


def puzzle(board, *shapes, grid="square"):
    pieces = zip(shapes, (RED, GREEN, BLUE), strict=False)
    return f"grid: {grid}\n{board}\npieces:\n" + "".join(
        f"- {{shape: '{shape}', colour: '{colour}'}}\n" for shape, colour in pieces
    )


SEVERAL = puzzle("board: 3x3", "###/#../#..", "##/#.", "#")
ONLY = {
    "flat": puzzle("board: 3x3", "###/#../#..", "##/##"),
    "solid": puzzle("board: 1x3x3", "###/#../#..", "##/##", grid="cube"),
    "shapes": puzzle("boards: {a: 2x3, b: '####/##..'}", "##/#.", "###"),
}


def touching(path, page=0):
    """The most pieces that lie together anywhere on the page."""
    pixels = np.asarray(pypdfium2.PdfDocument(path)[page].render(0.7).to_pil().convert("RGB"), int)
    areas = []
    for channel in range(3):
        pure = pixels[..., channel] - np.delete(pixels, channel, 2).max(axis=2) > 160
        areas.append(shapely.multipoints(np.argwhere(pure)[::3]))
    near = [a.distance(b) < 4.5 for a, b in combinations(areas, 2)]
    return 1 + min(2, sum(near))


@pytest.mark.parametrize("kind", ONLY)
def test_no_front_shows_an_only_solution_or_a_shape_to_make(tmp_path, kind):
    (file := tmp_path / "p.yaml").write_text(ONLY[kind])
    catalog, path = solve(load_puzzle(file)), tmp_path / "a.pdf"
    (brand := tmp_path / "brand.yaml").write_text("name: Maker\ndesign: classic")
    fronts = [(write_card, {}), (write_card, {"brand": brand})]
    if kind != "shapes":
        assert catalog.counts.distinct == 1
        fronts += [(write_booklet, {"sections": "cover"}), (write_guide, {})]
    for write, options in fronts:
        write(catalog, path, **options)
        assert touching(path) == 1, (write, options)


def test_a_cards_back_shows_a_solution_only_if_there_are_others(tmp_path, pages_of):
    for text, together, heading in (ONLY["flat"], 1, "The pieces"), (SEVERAL, 3, "back in the box"):
        (file := tmp_path / "p.yaml").write_text(text)
        write_card(solve(load_puzzle(file)), path := tmp_path / f"{together}.pdf")
        _, back = pages_of(path).values()
        assert touching(path, 1) == together and heading in back


def test_no_front_shows_the_answer_to_a_challenge(tmp_path):
    (file := tmp_path / "p.yaml").write_text(SEVERAL)
    catalog, path = solve(load_puzzle(file)), tmp_path / "b.pdf"
    write_card(catalog, path)
    assert touching(path) == 3  # one solution of several is fair, and the test can see it
    write_challenges(make_challenges(catalog, count=1), path)
    assert touching(path) < 3
    for section in "{challenges: p.yaml, count: 1}", "{silhouettes: p.yaml, count: 1, pieces: 3}":
        (tmp_path / "b.yaml").write_text(
            f"title: T\nlayout: kdp\nsections: [{{solutions: p.yaml}}, {section}]"
        )
        with Context(warning=lambda _: None) as context:
            book(tmp_path / "b.yaml", path, cover=tmp_path / "c.pdf", context=context)
        assert touching(path) < 3 and touching(tmp_path / "c.pdf") < 3
