"""Each page option takes effect or is refused, and so is a file that a print shop would reject."""

import io
from dataclasses import replace

import pytest
from samples import sample

from tilefolio import generator
from tilefolio.common.errors import InputError
from tilefolio.generator.booklet.booklet import make_booklet
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.solver import load_puzzle, make_challenges, solve


@pytest.fixture
def layout_of(tmp_path):
    def read(text, **options):
        (tmp_path / "mine.yaml").write_text(text, "utf-8")
        return load_layout(tmp_path / "mine.yaml", **options)

    return read


@pytest.mark.parametrize(
    ("product", "options", "message"),
    [
        ("booklet", {"year": 2030}, "`year` has no effect"),
        ("booklet", {"keep": 2}, "`keep` has no effect"),
        ("booklet", {"colours": "Q=red"}, "there is no piece 'Q'"),
        ("booklet", {"colours": "F=red", "mono": True}, "`colours` has no effect"),
        ("booklet", {"theme": "colour-blind", "mono": True}, "Give one of the two"),
        ("booklet", {"stock": "cream"}, "`stock` has no effect"),
        ("booklet", {"layout": "large-print", "text_size": 5}, "`text_size` is below"),
        ("booklet", {"letters": True, "figure_size": 10}, "too small for `letters`"),
        ("sheet", {"dpi": 300}, "`dpi` has no effect"),
        ("sheet", {"impose": "saddle"}, "`impose` has no effect"),
        ("card", {"footer": "{page}"}, "`footer` has no effect"),
        ("challenges", {"numbers": True, "answers": False}, "`numbers` has no effect"),
        ("challenges", {"sections": "colophon"}, "has no colophon"),
        ("challenges", {"layout": "kdp", "card_size": "63x88"}, "no crop marks"),
    ],
)
def test_an_option_without_effect_is_refused(product, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        getattr(generator, f"write_{product}")(sample("yasumi-3x20"), tmp_path / "a.pdf", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", [{"per_page": 4}, {"sections": "cover"}, {"thumb_index": True}])
def test_a_family_refuses_the_options_of_one_puzzle(option):
    with pytest.raises(InputError, match="no effect on a family"):
        generator.write_booklet(solve(load_puzzle("tangram"), limit=1), io.BytesIO(), **option)


def test_answers_get_no_numbers_from_a_list_that_has_none():
    catalog = replace(make_challenges(sample("yasumi-3x20"), count=1), complete=False)
    with pytest.raises(InputError, match="`numbers` needs the complete list"):
        generator.write_challenges(catalog, io.BytesIO(), numbers=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("paper: A5\nsignature: 8", "'signature' has no effect"),
        ("impose: saddle\nmirror: false", "'mirror' must be true"),
        ("mono: true\ncolours: {F: red}", "'colours' has no effect"),
        ("min_text: 8\ntext_size: 6", "'text_size' is below 8 pt"),
        ("based_on: kdp\nbookmarks: true", "KDP.*no bookmarks"),
        ("based_on: kdp\nmin_line: 0.3", "KDP.*0.75 pt or more"),
        ("based_on: kdp\nmin_text: 5", "KDP.*7 pt or more"),
        ("based_on: lulu\nmin_pages: 8", "Lulu.*32 pages or more"),
        ("based_on: lulu\nmirror: false", "Lulu.*inner margin"),
    ],
)
def test_a_key_that_cannot_hold_is_named_with_its_line(layout_of, text, message):
    with pytest.raises(InputError, match=rf"mine\.yaml, line 2: .*{message}"):
        layout_of(text)


def test_an_option_may_switch_off_what_a_file_sets_up(layout_of):
    layout = layout_of("impose: saddle\nsignature: 8\ncolours: {F: red}", impose="none", mono=True)
    assert layout.impose == "none" and layout.theme.mono


@pytest.mark.parametrize(
    ("shop", "options", "rule"),
    [
        ("kdp", {"paper": "A3"}, "4 to 8.5 in wide and 6 to 11.69 tall"),
        ("kdp", {"paper": "A6"}, "4 to 8.5 in wide"),
        ("kdp", {"orientation": "landscape"}, "4 to 8.5 in wide"),
        ("kdp", {"margins": 2}, "0.25 in"),
        ("kdp", {"text_size": 6}, "7 pt or more"),
        ("kdp", {"impose": "saddle"}, "single pages"),
        ("lulu", {"paper": "B5"}, "trim sizes are 4.25x6.875in"),
        ("lulu", {"margins": 10}, "0.5 in"),
    ],
)
def test_a_layout_that_the_shop_would_reject_is_refused_with_the_rule(shop, options, rule):
    with pytest.raises(InputError, match=f"(?i){shop}, which would reject.*{rule}"):
        load_layout(shop, **options)


def test_naming_a_shop_is_enough_to_keep_its_rules(layout_of):
    layout = layout_of("shop: kdp\nstock: standard-colour")
    assert (layout.min_text, layout.min_pages, layout.bookmarks) == (7, 72, False)
    assert layout.min_line == pytest.approx(0.75 * 25.4 / 72)
    for shop in "kdp", "lulu":
        assert all(load_layout(shop, paper=paper) for paper in ("A5", "A4", "Letter", "6x9in"))


@pytest.mark.parametrize(
    ("paper", "stock", "most"),
    [
        ("6x9in", "cream", 776),
        ("Letter", "cream", 550),
        ("A4", "cream", 730),
        ("A4", "colour", 590),
        ("8.25x8.25in", "white", 800),
        ("6x9in", "standard-colour", 600),
    ],
)
def test_the_most_pages_go_by_the_size_and_the_paper(solved, paper, stock, most):
    layout = load_layout("kdp", paper=paper, stock=stock, per_page=1, sections="none")
    assert len(make_booklet(solved("kwazy-quilt"), layout, f"1-{most}").leaves) == most
    with pytest.raises(InputError, match=f"binds at most {most} of this size on {stock}"):
        make_booklet(solved("kwazy-quilt"), layout, f"1-{most + 1}")


def test_a_narrow_gutter_or_a_run_of_blank_pages_is_refused(layout_of):
    with pytest.raises(InputError, match=r"inner margin of 0\.375 in"):
        make_booklet(sample("yasumi-3x20"), load_layout("kdp", margins=7, gutter=0))
    with pytest.raises(InputError, match="40 blank pages at the end"):
        make_booklet(sample("yasumi-3x20"), layout_of("based_on: kdp\npage_multiple: 64"))
