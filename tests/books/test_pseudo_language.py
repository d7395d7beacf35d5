"""Every phrase of this language is in Cyrillic, so a word in Latin letters is untranslated."""

import re
import string
import zipfile
from xml.etree import ElementTree

import pypdf
import pytest
from babel.messages import pofile
from babel.messages.catalog import Catalog

from tilefolio.common.translations import all_phrases, forms_of
from tilefolio.generator.parts import lettering

_LETTERS = "абцдефгхийклмнопярстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
# Names, the ISBN's own label, Roman page numbers and colours' codes.
_STAYS = r"connectionlab\.com/yasumi|Piet Hein|\bISBN\b|\b[ivx]+\b|#[0-9a-f]{6}"
BOOK = """
title: Книга
author: Автор
isbn: 978-3-16-148410-0
layout: kdp
sections:
  - {challenges: yasumi-5x12, count: 2, levels: 1-2, true_size: true}
  - {challenges: calendar-weekdays, member: Dec 25 Fri, count: 1, levels: 1}
  - {silhouettes: tangram, count: 2}
  - {silhouettes: soma-figures, count: 1}
  - hints
  - {answers: {numbers: true}}
  - {solutions: yasumi-3x20}
  - {cut-outs: tangram}
"""


def disguised(phrase):
    parts = re.split(r"(\{\w+\})", phrase)
    return "".join(part if n % 2 else part.translate(_CYRILLIC) for n, part in enumerate(parts))


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    catalog = Catalog("ru", fuzzy=False)
    for each in all_phrases():
        forms = [*map(disguised, forms_of(each.id))]
        catalog.add(each.id, (*forms, forms[1]) if each.pluralizable else forms[0])
    with (path := tmp_path_factory.mktemp("language") / "ru.po").open("wb") as stream:
        pofile.write_po(stream, catalog)
    return path


def assert_translated(text):
    assert re.search("[а-я]{4}", text)
    assert not set(re.findall("[A-Za-z]{2,}", re.sub(_STAYS, "", text)))


def bookmarks(outline):
    for each in outline:
        yield from bookmarks(each) if isinstance(each, list) else [each.title]


@pytest.fixture
def all_words(pages_of):
    def read(path):
        reader = pypdf.PdfReader(path)
        assert reader.trailer["/Root"]["/Lang"] == "ru"
        about = [reader.metadata.title or "", reader.metadata.subject or ""]
        return " ".join([*pages_of(path).values(), *bookmarks(reader.outline), *about])

    return read


@pytest.mark.parametrize(
    "command",
    [
        "booklet disc-flower --sections all --thumb-index",
        "booklet didom-square --sections all --impose saddle",
        "booklet soma --limit 3 --sections all",
        "booklet calendar --keep 1 --year 2028",
        "booklet tangram",
        "guide disc-flower",
        "guide didom-square",
        "guide yasumi-3x20",
        "guide soma",
        "sheet tetrakites --solutions 1 --blank --pieces --unit 40mm",
        "sheet soma",
        "challenges didom-square --count 2 --numbers",
        "challenges soma --count 2 --layout cards",
        "card calendar",
        "card tangram",
        "card chequerboard --limit 1",
        "booklet pentomino-figures --pick boats",
    ],
)
def test_pages(command, language, all_words, run, tmp_path):
    result = run(*command.split(), "--language", language, "-o", tmp_path / "out.pdf")
    assert result.returncode == 0, result.stderr
    assert_translated(all_words(tmp_path / "out.pdf"))


def test_a_book_and_its_cover(language, all_words, run, tmp_path):
    (tmp_path / "book.yaml").write_text(BOOK, "utf-8")
    files = "-o", tmp_path / "book.pdf", "--cover", tmp_path / "cover.pdf"
    result = run("book", tmp_path / "book.yaml", "--language", language, *files)
    assert result.returncode == 0, result.stderr
    assert_translated(all_words(tmp_path / "book.pdf"))
    assert_translated(all_words(tmp_path / "cover.pdf"))


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (
            "cut calendar-weekdays --parts base,lid --machine glowforge --material mdf-3mm",
            "kit.svg",
        ),
        ("cut tangram --economy --parts all", "kit.svg"),
        ("cut soma --parts base", "kit.svg"),
        ("cut --fit-test", "kit.svg"),
        ("model tangram --parts tray", "kit.3mf"),
        ("model --fit-test", "kit.3mf"),
    ],
)
def test_kits(command, file, language, run, monkeypatch, tmp_path):
    """Engraved words are outlines in the file, so they are noted as they are shaped."""
    words, shaped = [], lettering.shaped
    monkeypatch.setattr(
        lettering, "shaped", lambda font, line: words.append(line) or shaped(font, line)
    )
    result = run(*command.split(), "--language", language, "-o", path := tmp_path / file)
    assert result.returncode == 0 and words, result.stderr
    if path.suffix == ".svg":
        words += ElementTree.parse(path).getroot().itertext()
    else:
        with zipfile.ZipFile(path) as package:
            model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
        words += [each.text for each in model if each.get("name") in ("Title", "Description")]
    assert_translated(" ".join(words))
