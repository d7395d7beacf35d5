"""The words that a reader meets: in the user's prose, and in ours."""

import re

import numpy as np
import pypdfium2
import pytest

from tilefolio.generator import write_booklet, write_challenges
from tilefolio.products import make_card
from tilefolio.products.book import book
from tilefolio.solver import load_puzzle, make_challenges, solve


@pytest.fixture
def set_as_prose(tmp_path):
    def pages(text, keys=""):
        (tmp_path / "t.md").write_text(text, "utf-8")
        (tmp_path / "b.yaml").write_text(
            f"title: T\ntitle_page: no\ncontents: no\npaper: A6\nheader: none\nfooter: none\n"
            f"sections: [{{text: t.md}}]\n{keys}"
        )
        book(tmp_path / "b.yaml", tmp_path / "b.pdf")
        return [page.get_textpage() for page in pypdfium2.PdfDocument(tmp_path / "b.pdf")]

    return pages


def test_quotes_and_dashes_are_real_but_code_and_sums_stay_as_typed(set_as_prose):
    [page] = set_as_prose(""""It's 1--5" -- or --- so...\n\n(c) 5 - 3 --mono `"a" -- b`""")
    assert page.get_text_range().split("\r\n") == [
        "“It’s 1–5” – or — so…",
        '(c) 5 - 3 --mono "a" -- b',
    ]


@pytest.mark.parametrize(
    ("language", "word", "heads"),
    [
        ("en", "misunderstanding", {"mis", "misun", "misunder", "misunderstand"}),
        ("de", "Geduldspielsammlungen", {"Geduld", "Geduldspiel", "Geduldspielsamm"}),
    ],
)
def test_long_words_break_by_the_rules_of_the_language(set_as_prose, language, word, heads):
    [page] = set_as_prose(
        " ".join(f"{word} {'a ' * n}" for n in range(12)), f"language: {language}"
    )
    text = page.get_text_range()
    broken = re.findall("(\\w+)[\x02\ufffe]", text)  # PDFium's marks for a hyphen that ends a line
    assert broken and set(broken) <= heads
    assert re.sub("[\x02\ufffe]", "", text).count(word) == 12


def test_a_table_lines_up_loses_nothing_and_repeats_its_heading(set_as_prose):
    rows = "".join(
        f"| row{n} {'long words ' * 20 * (n == 1)} | {9**n % 1000} |\n" for n in range(30)
    )
    pages = set_as_prose(f"| Piece | Area |\n|---|--:|\n{rows}")
    texts = [page.get_text_range() for page in pages]
    assert pages[1:] and all(text.startswith("Piece Area") for text in texts)
    assert "|" not in "".join(texts) and "".join(texts).count("long") == 20
    ends = [pages[0].get_charbox(each.end() - 1)[2] for each in re.finditer(r" \d+\b", texts[0])]
    assert len(ends) > 5 and max(ends) - min(ends) < 2


def test_pieces_are_described_in_plain_words(pages_of, tmp_path):
    (file := tmp_path / "p.yaml").write_text(
        "title: Box\nboard: 2x3\npieces:\n- {name: L, shape: '##/#.', copies: 0-2}\n"
        "- {name: I, shape: '###', copies: 0-1}\n- {name: D, shape: '##', copies: 0-3}"
    )
    write_booklet(solve(load_puzzle(file)), path := tmp_path / "a.pdf", sections="key")
    assert "I optional L up to 2" in pages_of(path)["i"]
    make_card(file, path, by_pieces=True, member="L×2")
    front, back = pages_of(path).values()
    assert front.startswith("Box 2 pieces") and "with both pieces" in back


def test_every_card_names_its_level_and_no_page_speaks_of_effort(solved, pages_of, tmp_path):
    catalog = make_challenges(solved("chessboard-centre"), count=5)
    write_challenges(catalog, path := tmp_path / "a.pdf", layout="cards")
    pages = pages_of(path)
    assert all(name in pages["1"] for name in ("Starter", "Easy", "Medium", "Hard", "Expert"))
    assert "effort" not in " ".join(pages.values()).lower()


def test_in_grey_no_given_piece_is_near_the_white_of_an_empty_cell(solved, tmp_path):
    catalog = make_challenges(solved("yasumi-4x15"), count=1, levels="1")
    write_challenges(catalog, path := tmp_path / "a.pdf", mono=True, sections="none")
    greys = pypdfium2.PdfDocument(path)[0].render(2, grayscale=True).to_numpy().ravel()
    counts = np.bincount(greys, minlength=256)
    # The board's fills cover far more than the small pieces beside it.
    fills = np.flatnonzero(counts[:255] > 0.5 * counts[:255].max())
    assert len(fills) and fills.max() < 200
