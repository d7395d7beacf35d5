"""The mechanism of languages, and the shipped catalogs."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from tilefolio.common import InputError, InputWarning
from tilefolio.common import language as words
from tilefolio.common.language import speaking, tr, trn
from tilefolio.common.locales import LANGUAGES, PLACEHOLDER
from tilefolio.common.translations import forms_of, shipped_file

ROOT = Path(__file__).parent.parent.parent
TITLE = "Disc Flower"
CZECH = r"""
msgid ""
msgstr ""
"Language: cs\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\n"

msgid "{n} tile"
msgid_plural "{n} tiles"
msgstr[0] "{n} díl"
msgstr[1] "{n} díly"
msgstr[2] "{n} dílů"
"""


@pytest.fixture(scope="module")
def in_source():
    return {each.id for each in runpy.run_path(ROOT / "tools/phrases.py")["extracted"]() if each.id}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_shipped_catalog_is_complete(code, in_source):
    """If this fails, run `make languages`, and translate what is new."""
    messages = [each for each in shipped_file(code) if each.id]
    assert {each.id for each in messages} == in_source
    for each in messages:
        assert all(forms_of(each.string)) and not each.fuzzy, each.id
        wanted = set(PLACEHOLDER.findall(forms_of(each.id)[-1]))
        for form in forms_of(each.string)[each.pluralizable :]:  # a singular may omit its number
            assert set(PLACEHOLDER.findall(form)) == wanted, each.id


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (None, "1797|12,345|0.25|12.5%|F, L and N|May|Sunday|May 1"),
        ("DE", "1797|12.345|0,25|12,5 %|F, L und N|Mai|Sonntag|1. Mai"),
        ("es", "1797|12.345|0,25|12,5 %|F, L y N|mayo|domingo|1 de mayo"),
        ("fr", "1797|12 345|0,25|12,5 %|F, L et N|mai|dimanche|1 mai"),
        ("it", "1797|12.345|0,25|12,5%|F, L e N|maggio|domenica|1 maggio"),
        ("nl", "1797|12.345|0,25|12,5%|F, L en N|mei|zondag|1 mei"),
        ("pl", "1797|12 345|0,25|12,5%|F, L i N|maj|niedziela|1 maja"),
        ("pt", "1797|12.345|0,25|12,5%|F, L e N|maio|domingo|1 de maio"),
    ],
)
def test_numbers_lists_and_dates(code, expected):
    with speaking(code):
        found = [*map(words.figures, (1797, 12345, 0.25)), words.percent(0.125, 1)]
        found += [words.listed("FLN"), words.month_name(5), words.weekday_name(6)]
        assert " ".join("|".join([*found, words.day_of_year(5, 1)]).split()) == expected


def test_polish_has_three_plural_forms():
    with speaking("pl"):
        found = [trn("{n} piece", "{n} pieces", n) for n in (1, 3, 12, 22)]
    assert found == ["1 element", "3 elementy", "12 elementów", "22 elementy"]


def test_figures_and_their_headings_are_phrases_and_codes_are_not(in_source):
    assert {"fir tree", "animals", "easy"} <= in_source and not {"1024", "5-01"} & in_source


def test_each_thread_has_its_own_language():
    both = Barrier(2)

    def title(code):
        with speaking(code), speaking():
            both.wait(10)
            return words.language_code(), tr(TITLE)

    with ThreadPoolExecutor(2) as pool:
        found = dict(pool.map(title, ["de-CH", "fr"]))
    assert (found, tr(TITLE)) == ({"de-CH": "Scheibenblume", "fr": "Fleur de disques"}, TITLE)


def test_values_are_never_read_as_placeholders():
    assert tr("{a} {b} {page} {a.x}", a="{b}", b=2) == "{b} 2 {page} {a.x}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalog_of_ones_own(encoding, tmp_path):
    (file := tmp_path / "mine.po").write_text(CZECH, encoding, newline="\r\n")
    with pytest.warns(InputWarning, match="left in English"), speaking(file):
        found = [trn("{n} tile", "{n} tiles", n) for n in (1, 3, 25)]
        assert (found, words.month_name(1)) == (["1 díl", "3 díly", "25 dílů"], "leden")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{n} díl", "{count} díl", r"line 7: \{count\} is not a placeholder.*\{n\}"),
        ("Language: cs", "Language: ", "names no language"),
        ("Language: cs", "Language: xx", "'xx' is no language code"),
        ("n==1 ?", "open() ?", "header can't be read"),
        ("msgstr[1]", "oops", "line 10"),
    ],
)
def test_a_fault_in_a_catalog_is_named(old, new, message, tmp_path):
    (file := tmp_path / "mine.po").write_text(CZECH.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message), speaking(file):
        pass


@pytest.mark.parametrize("key", [TITLE, "Scheibenblume"])
def test_a_phrase_is_changed_by_its_english_or_its_printed_form(key, tmp_path):
    (file := tmp_path / "phrases.yaml").write_text(f"{key}: Blüte", "utf-8")
    for phrases in (file, {key: "Blüte"}):
        with speaking("de", phrases), speaking("de"):
            assert tr(TITLE) == "Blüte"


@pytest.mark.parametrize(
    ("language", "phrases", "message"),
    [
        ("sv", None, "no translation into Swedish.*new sv.po"),
        ("../de", None, "no language code"),
        ("none.po", None, "none.po"),
        (None, {"Disk Flower": "x"}, f"Did you mean '{TITLE}'"),
        (None, {TITLE: "{x}"}, "not a placeholder"),
    ],
)
def test_a_bad_choice_is_named(language, phrases, message):
    with pytest.raises(InputError, match=message), speaking(language, phrases):
        pass


def test_new_starts_a_catalog(run, tmp_path):
    file = tmp_path / "fr.po"
    assert run("new", file).returncode == 0
    text = file.read_text("utf-8").replace("Fleur de disques", "Rosace")
    file.write_text(text.replace('"{n} pièces"', '"{n} tuiles"'), "utf-8")
    with speaking(file):
        assert (tr(TITLE), trn("{n} piece", "{n} pieces", 2)) == ("Rosace", "2 tuiles")
    assert "exists already" in run("new", file).stderr


def translation(charset, text="Rozwiązanie\xa0{number}"):
    header = f"Language: pl\\nContent-Type: text/plain; charset={charset}\\n"
    return f'msgid ""\nmsgstr "{header}"\n\nmsgid "Solution {{number}}"\nmsgstr "{text}"\n'


@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-2", "windows-1250"])
def test_a_translation_is_read_in_its_declared_charset(charset, tmp_path):
    (file := tmp_path / "pl.po").write_text(translation(charset), charset)
    with speaking(file):
        assert tr("Solution {number}", number=1) == "Rozwiązanie\xa01"


@pytest.mark.parametrize(
    ("declared", "saved", "cause"),
    [
        ("UTF-8", "iso-8859-2", "line 5: this is not UTF-8"),
        ("ISO-8859-2", "utf-8", "line 2: says ISO-8859-2, but reads as UTF-8"),
        ("klingon", "utf-8", "line 2: 'klingon' is no charset"),
    ],
)
def test_a_wrong_charset_is_refused(declared, saved, cause, tmp_path):
    (file := tmp_path / "pl.po").write_text(translation(declared), saved)
    with pytest.raises(InputError, match=cause), speaking(file):
        pass
