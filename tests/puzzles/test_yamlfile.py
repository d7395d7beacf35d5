import json

import pytest

from tilefolio.common.errors import InputError
from tilefolio.common.textfile import decoded
from tilefolio.common.yamlfile import node_of, parse_yaml, read_yaml


def plain(node):
    if node.is_mapping:
        return {key: plain(item) for key, item in node.value.items()}
    return [plain(item) for item in node.value] if node.is_list else node.value


def value(text):
    return parse_yaml(f"key: {text}\n", "f.yaml").entries()["key"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: [001011, no, 1e3, 2:30]", {"a": ["001011", "no", "1e3", "2:30"]}),
        ("a: #ff0000\nb: [#fff, #000000]", {"a": "#ff0000", "b": ["#fff", "#000000"]}),
        ("a: {b: #f00}  # not: #fff", {"a": {"b": "#f00"}}),
        ("a:1\nb: {c:2,d:#abc}", {"a": "1", "b": {"c": "2", "d": "#abc"}}),
        ("a:\n\t- b:\t1\n\t\tc: 2", {"a": [{"b": "1", "c": "2"}]}),
        ("a:\n    b: 1\n\tc: 2", {"a": {"b": "1", "c": "2"}}),
        ("a: “b: c”", {"a": "b: c"}),
        ("a: He said, “go”", {"a": "He said, “go”"}),
        ("a: Red,green:blue", {"a": "Red,green:blue"}),
        ("a: Shades - #abc", {"a": "Shades -"}),
        ("a: 'b: #fff, c:d'", {"a": "b: #fff, c:d"}),
        ("a: |\n  b:c\n  d: #fff\n", {"a": "b:c\nd: #fff\n"}),
        ("a: http://example.org/x", {"a": "http://example.org/x"}),
        (
            "a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}",
            {"a": {"b": "1", "c": "2"}, "d": {"b": "1", "c": "3"}},
        ),
        ("---\na: 1\n---\n", {"a": "1"}),
        ("# nothing", {}),
        ('```json\n// one\n{"a": 1, // two\n"b": 2}\n```', {"a": "1", "b": "2"}),
        (json.dumps({"a": "😀/é", "b": None}, indent="\t"), {"a": "😀/é", "b": None}),
        ('{"a":[1,2],"b":{"c":true}}', {"a": ["1", "2"], "b": {"c": "true"}}),
    ],
)
def test_scalars_stay_text_and_plain_slips_are_mended(text, expected):
    assert plain(parse_yaml(text, "f.yaml")) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: 'a' is given twice, here and on line 1"),
        ("a: 1\nb: x: y", "line 2: .*colon in quotes"),
        ("a: 1\nb: [1, 2\nc: 3", "line 2: .*bracket"),
        ('a: "open\nb: 1', "line 1: .*never closed"),
        ('z: 0\na: "open\nb: 1\nc: "shut"', "line 2: .*never closed"),
        ('a: "open\nb: 1\nc: 12"', "line 1: .*never closed"),
        ("a:\n- {b: 'open, c: 1}\n- {b: 'shut'}", "line 2: .*never closed"),
        ("a: 1\nb 2\nc: 3", "line 2: .*key: value"),
        ("a: 1\n---\na: 2", "second document"),
        ("a: !!python/object/apply:os.getcwd []", "tags"),
        ("a: *nothing", "refers to nothing"),
        ("a: &a [*a]", "refers to nothing"),
        ('a: "\\e[31m"', "U\\+001B"),
        ("[a]: 1", "key must be a word"),
        ("a: " + "[" * 5000, "TILEFOLIO_MAX_NESTING"),
        (
            "k0: &k0 [1]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40)),
            "TILEFOLIO_MAX_YAML_VALUES",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_faults_name_the_line_and_the_cause(text, words):
    with pytest.raises(InputError, match=f"^f.yaml.*{words}"):
        parse_yaml(text, "f.yaml")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "f.yaml"
    path.write_bytes(f"\ufeffa: Büro{line_end}b:\u00a0Ж{line_end}".encode(encoding))
    root = read_yaml(path)
    assert plain(root) == {"a": "Büro", "b": "Ж"}
    assert root.entries()["b"].line == 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["Ж", "Größe", "■■■/□■□", "·×·", "日本語", "😀", "É", ""])
def test_utf_8_is_never_taken_for_another_encoding(text):
    for whole in (text, f"title: {text}\nboard: |\n  ####\n  #..#\n", f"# coding: cp1252\n{text}"):
        assert decoded(whole.encode(), "f") == whole


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["3×20 Büro", "Größe", "Café – “créée”", "#···#", "5 €"])
def test_western_european_text_is_read_in_windows_1252(text):
    assert decoded(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize("text", ["¿Qué año?", "Pièce créée", "£5"])
def test_a_western_european_windows_reads_its_own_files(text, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    assert decoded(text.encode("cp1252"), "f") == text


def test_a_word_that_reads_two_ways_is_refused_with_both():
    with pytest.raises(InputError, match="could say 'Skládaèka' or 'Skládačka'"):
        decoded("title: Skládačka".encode("cp1250"), "f")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Пазл", "cp1251"),
        ("Układanka", "cp1250"),
        ("Kırık", "cp1254"),
        ("Dėlionė", "cp1257"),
        ("Παζλ", "cp1253"),
        ("七巧板", "gbk"),
    ],
)
def test_another_alphabet_is_not_read_as_windows_1252(text, encoding):
    with pytest.raises(InputError, match=r"line 2: .*UTF-8"):
        decoded(f"a: 1\ntitle: {text}".encode(encoding), "f")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\x03\x04\xff", "not plain text"),
        (b"{\\rtf1 board}", "RTF"),
        (b"#" * 200_001, "TILEFOLIO_MAX_FILE_BYTES"),
    ],
    ids=["zip", "rtf", "large"],
)
def test_files_that_are_not_yaml(tmp_path, content, words):
    (tmp_path / "f.yaml").write_bytes(content)
    with pytest.raises(InputError, match=words):
        read_yaml(tmp_path / "f.yaml")


def test_keys_match_in_any_spelling_but_only_once():
    known = ["page-size", "colour"]
    assert list(parse_yaml("Page_Size: 1\nCOLOR: 2", "f").fields(known)) == known
    with pytest.raises(InputError, match="line 2: 'colour' is given twice"):
        parse_yaml("colour: 1\nColor: 2", "f").fields(known)
    with pytest.raises(InputError, match=r"unknown key 'pagesise'\. Did you mean 'page-size'"):
        parse_yaml("pagesise: 1", "f").fields(known)
    with pytest.raises(InputError, match="'colour' is missing"):
        parse_yaml("page size: 1", "f").fields(known, required=known)


def test_values_are_read_as_the_type_asked_for():
    assert [value(text).integer() for text in ("010", "3.0", '"7"')] == [10, 3, 7]
    assert [value(text).number() for text in ("1.5", "1,5", "1e2")] == [1.5, 1.5, 100]
    assert [value(text).boolean() for text in ("Yes", "off", "TRUE")] == [True, False, True]
    assert [value(text).colour() for text in ("#F80", "Dark Orange", "001011")] == [
        "#ff8800",
        "#ff8c00",
        "#001011",
    ]
    assert value("0.5in").length() == 12.7
    fractions = [value(text).length() for text in ("1/8in", "1 1/2 in", '1-1/4"')]
    assert fractions == pytest.approx([3.175, 38.1, 31.75])
    assert value("US_letter").choice(["a4", "us-letter"]) == "us-letter"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1.000", "integer"),
        ("-1", "integer"),
        ("nan", "number"),
        ("1/8", "length"),
        ("1/0in", "length"),
        ("1,000", "number"),
        ("maybe", "boolean"),
        ("", "boolean"),
        ("#ff00", "colour"),
        ("redd", "colour"),
        ("[1]", "length"),
        ("{a: 1}", "text"),
    ],
)
def test_a_wrong_value_names_its_key_and_line(text, kind):
    with pytest.raises(InputError, match=r"^f.yaml, line 1: '?key"):
        getattr(value(text), kind)()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Puzzle #5", "Puzzle #5"),
        ("Puzzle #5: the box  # from the attic", "Puzzle #5: the box"),
        ("Puzzle # 5", "Puzzle # 5"),
        ("#1 puzzle", "#1 puzzle"),
        ("Puzzle # from the attic", "Puzzle"),
        ("Puzzle  #old", "Puzzle"),
        ("C# tiles", "C# tiles"),
    ],
)
def test_a_number_after_a_hash_belongs_to_the_text(typed, text):
    assert value(typed).text() == text


def test_a_hash_in_other_places():
    assert plain(value("{name: Piece #3, copies: 2}")) == {"name": "Piece #3", "copies": "2"}
    assert value("2 #3 is too many").integer() == 2
    with pytest.raises(InputError, match="'#tag' can be a comment or part of 'key'"):
        value("Puzzle #tag").text()


def test_data_in_memory_keeps_to_the_limits():
    loop = []
    loop.append(loop)
    with pytest.raises(InputError, match="nesting"):
        node_of(loop, "data")
