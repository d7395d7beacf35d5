"""Every option of every command, and every key of a book, takes effect or is refused."""

import shlex
from itertools import count
from pathlib import Path

import pymupdf_fonts
import pypdf
import pytest

from tilefolio.catalog import read_catalog, write_catalog
from tilefolio.cli.dispatch import application
from tilefolio.generator.book.bookfile import BOOK_KEYS, KINDS
from tilefolio.generator.layouts import layoutfile
from tilefolio.solver import load_puzzle, solve

PIECES = 'pieces: ["##/##", "###/#..", "##/#.", "#"]'
NINE = 'board: ["a b c", "d e f", "g h i"]'
INPUTS = {
    "p.yaml": f"board: 3x4\n{PIECES}",
    "big.yaml": 'board: 4x4\npieces: ["##/##", "###/#..", "###/.#.", "##/#.", "#"]',
    "pool.yaml": f"{NINE}\nopen: [[a, c, e]]\npieces:\n"
    '- {shape: "##", copies: 0-4}\n- {set: trominoes, copies: 0-2}',
    "wide.yaml": f"{NINE}\nopen: [[a, c]]\npieces:\n- {{shape: '##', copies: 0-1}}\n"
    "- {set: trominoes, copies: 0-2}\n- {set: tetrominoes, copies: 0-1}",
    "any.yaml": 'board: 2x3\npieces: [{shape: "##", copies: 0-3}, {shape: "##/#.", copies: 0-2}]',
    "cubes.yaml": 'grid: cube\nboard: 2x2x2\npieces: [{shape: "##/##", copies: 2}]',
    "star.yaml": "grid: cube\nboard: &a ['.../.#./...', '.#./###/.#.', '.../.#./...']\n"
    "pieces: [{shape: *a}]",
    "red.yaml": 'board: 2x2\npieces: [{shape: "##/#.", colour: red}, {shape: "#", colour: blue}]',
    "two.yaml": f"boards: {{tall: 3x4, wide: 2x6}}\n{PIECES}",
    "brand.yaml": "name: Maker",
    "tab.yaml": "board: 1x2\nborder: a\nmatch: [[b, B]]\npieces:\n"
    '- {shape: "#", edges: a b a a, flip: false}\n- {shape: "#", edges: a a a B, flip: false}',
    "b.yaml": "title: A\nlayout: kdp\nsections:\n- {solutions: p.yaml}",
    "words.yaml": "'{n} solution': '{n} way'\n'{n} solutions': '{n} ways'\n'The pieces': Parts\n"
    "'Solution {number}': 'Way {number}'\nContents: Index\nChallenges: Tasks",
}

LOOK = (
    "--language de, --phrases words.yaml, --layout large-print, --paper A5, --margins 9, "
    "--gutter 9, --theme colour-blind, --mono, --colours A=red, --title Other, --author Someone, "
    "--font font.ttf, --text-size 8, --letters|--no-letters, "
    "--brand brand.yaml, --orientation landscape|--orientation portrait"
)
PAGE = f"{LOOK}, --header Head, --footer Foot"
BOUND = f"{PAGE}, --impose saddle"
FOLDED = "--signature 4, --duplex long|--duplex short, --sheet A5, --two-pass same"
GRID = "--sections all, --per-page 1, --figure-size 30, --rotate|--no-rotate"
KIT = (
    "--parts pieces, --unit 19, --width 150, --clearance 0.4, --slack 1, --min-feature 2, "
    "--border 9, --notches 1, --title Other, --labels, --sets 2, --spacing 5, --bed 190x190"
)
PICK = "--member e"
LINK = "--link https://a.org"

# A command, and options that each change what it prints or writes. With A|B, one of the two does,
# as the other may be what is in force already.
EFFECTS = {
    "booklet p.yaml": f"{GRID}, --limit 1, --all, --solutions 2",
    "booklet p.yaml --sections all": BOUND,
    "booklet p.yaml --impose saddle --per-page 1 --all": FOLDED,
    "booklet big.yaml --impose saddle --per-page 1 --all": "--creep 0.5",
    "booklet p.yaml --per-page 1": "--thumb-index|--no-thumb-index",
    "booklet pool.yaml": f"{PICK}, --having 0, --keep 1",
    "booklet {days}": "--year 2030",
    "guide p.yaml": f"{BOUND}, --limit 1",
    "guide p.yaml --impose saddle": FOLDED,
    "sheet p.yaml": f"{PAGE}, --solutions 2, --unit 9, --blank, --pieces, --limit 1",
    "sheet p.yaml -o s.png --paper A6": "--dpi 30",
    "challenges p.yaml --count 2": f"{BOUND}, --count 1, --levels 1, --sections none, "
    "--per-page 1, --card-size 70x120, --unit 9, --no-hints, --no-answers, --numbers",
    "challenges p.yaml --count 2 --impose saddle": FOLDED,
    "challenges p.yaml --count 2 --sections none": "--name-line",
    "challenges p.yaml --count 2 --layout cards": "--backs hints, --unit 9",
    "challenges p.yaml --count 2 --layout cards --backs hints": "--duplex short",
    "challenges yasumi-3x20 --count 2 -o c.json": "--kind ladder",
    "challenges yasumi-3x20 --kind silhouettes --count 1 -o c.json": "--pieces 2, --sets 2",
    "challenges soma --kind silhouettes --count 1 -o c.json": "--layers 2",
    "challenges two.yaml -o c.json": "--pick wide",
    "count two.yaml": "--pick wide",
    "solve two.yaml -o s.json": "--pick wide",
    "booklet two.yaml": "--pick wide",
    "card two.yaml": "--pick wide",
    "challenges big.yaml --count 1 -o c.json": "--limit 2, --seed 2",
    "card p.yaml": f"{LOOK}, --limit 1",
    "card pool.yaml": PICK,
    "card p.yaml --limit 1": LINK,
    "challenges p.yaml --count 1 --sections none": LINK,
    "cut p.yaml -o k.svg --parts lid": LINK,
    "model p.yaml -o m.stl --parts lid --unit 25": LINK,
    "play p.yaml --count 2": "--language de, --phrases words.yaml, --theme colour-blind, --mono, "
    "--colours A=red, --title Other, --brand brand.yaml, --count 1, --levels 1",
    "play big.yaml --count 1": "--limit 2, --seed 2",
    "play pool.yaml": PICK,
    "play any.yaml": "--by-pieces",
    "play two.yaml": "--pick wide",
    "play yasumi-3x20 --count 2": "--kind ladder",
    "play yasumi-3x20 --kind silhouettes --count 1": "--pieces 2, --sets 2",
    "book b.yaml": "--cover c.pdf, --language de",
    "cut p.yaml -o k.svg": f"{KIT}, --machine k40, --material card-1mm, --kerf 0.3, --solution 2, "
    "--economy, --colours 2, --preview v.pdf",
    "cut p.yaml -o k.svg --solution 1": "--limit 1",
    "cut red.yaml -o k.svg": "--by-colour, --brand brand.yaml",
    "cut red.yaml -o k.svg --parts box --quick": "--insert-size 90x90, --insert-depth 5, "
    "--joint-grip 0.1, --diagram d.pdf",
    "cut tab.yaml -o k.svg --parts pieces": "--marks tabs",
    "model tab.yaml -o m.stl --parts pieces": "--marks tabs",
    "model red.yaml -o m.stl --parts tray": "--brand brand.yaml",
    "picture yasumi-4x15 -o p.png --parts pieces,tray,base --pixels 200": "--finish acrylic, "
    "--pixels 240, --background white, --loose 1, --seed 1, --unsolved, --colours 1, --thickness 6",
    "cut cubes.yaml -o k.svg --parts pieces": "--thickness 4",
    "model cubes.yaml -o m.stl": "--separate, --assembled",
    "model star.yaml -o m.stl --parts pieces": "--split",
    "model star.yaml -o m.stl --parts pieces --split": "--joint-gap 0.2",
    "solve burr-level-5 -o s.txt": "--apart",
    "booklet burr-level-5": "--apart",
    "cut calendar -o k.svg --parts base": "--language fr, --member 'Feb 2'",
    "model red.yaml -o m.stl": f"{KIT}, --thickness 4, --chamfer 1, --preview v.png",
    "model calendar -o m.stl --parts tray": "--language fr",
    "census --limit 1": "--limit 2, --corners 5, --start 2, --paper A5",
    "convert pool.yaml": PICK,
    "count pool.yaml": f"{PICK}, --json, --limit 1, --having 0",
    "count any.yaml": "--by-pieces",
    "cut yasumi-3x20 -o k.svg --parts pieces": "--quick",
    "design wide.yaml": "--top 1, --hard, --goal unique, --vary labels, --json, --steps 1",
    "design p.yaml --cut 3 --top 1": "--cut 2, --sizes 1,4,7",
    "find p.yaml ..../..../....": "--hint, --show, --no-numbers, --limit 1, --per-page 1",
    "list": "--json",
    "new n.yaml": "--grid hex, --book, --brand, --schema",
    "show p.yaml --solution 1": "--solution 2, --limit 1, --all",
    "show pool.yaml": PICK,
    "solve pool.yaml -o s.json": f"{PICK}, --limit 1, --all, --having 0, --keep 1",
}

# A command, and options that it refuses by name.
SINGLE = f"{PICK}, --by-pieces"
REFUSALS = {
    "booklet p.yaml": "--by-pieces, --keep 1, --having 1, --signature 4, --year 2030",
    "booklet p.yaml --paper A5": "--stock cream",
    "booklet {days}": "--keep 2",
    "guide p.yaml": f"{SINGLE}, --stock cream",
    "sheet p.yaml": f"{SINGLE}, --dpi 30",
    "sheet p.yaml --blank": "--limit 1",
    "challenges p.yaml -o c.json": f"{SINGLE}, --paper A5, --numbers, --stock cream",
    "challenges p.yaml": "--pieces 2, --sets 2, --layers 2, --backs hints, --pick wide",
    "challenges p.yaml --layout cards": "--name-line, --duplex short",
    "challenges yasumi-3x20 --kind ladder --count 2": "--levels 1, --limit 2, --numbers",
    "challenges big.yaml --count 1 --limit 2": "--numbers",
    "card p.yaml": "--by-pieces",
    "play p.yaml": "--layers 2",
    "play b.yaml": "--count 1, --theme mono",
    "cut p.yaml -o k.svg --parts pieces": LINK,
    "cut any.yaml -o k.svg": "--by-pieces, --limit 1, --fit-test",
    "cut --fit-test -o k.svg": "--limit 1, --member e, --unit 9",
    "model any.yaml -o m.stl": f"{SINGLE}, --fit-test",
    "picture any.yaml -o p.png": SINGLE,
    "convert any.yaml": "--by-pieces",
    "count p.yaml": "--apart",
    "sheet p.yaml --solutions 1": "--apart",
    "sheet p.yaml --pieces": "--allow-locked",
    "design p.yaml": f"{SINGLE}, --sizes 4, --apart, --anyway, --cells 9, --grid hex",
    "find p.yaml ..../..../.... --no-numbers": f"{SINGLE}, {BOUND}, {GRID}, {FOLDED}, "
    "--thumb-index, --stock cream",
    "find p.yaml --hint": "--show, --paper A5",
    "new it.po": "--grid hex, --book, --schema",
    "new n.yaml --book": "--grid hex",
    "show p.yaml": "--limit 1, --all, --by-pieces",
    "solve p.yaml -o s.json": "--by-pieces, --keep 1, --having 1",
}

# Where a job runs changes no result. The others need a long search or a server, or pass through
# code that a row above covers: the census's pages are set like any others, and creep, which
# takes several sheets, is tried on a booklet. tests/apart/ tries --allow-locked, which lifts a
# refusal.
ELSEWHERE = {
    "": "--jobs, --scheduler, --output, --creep",
    "build": "--only",
    "card": "--allow-locked",
    "serve": "--port, --no-browser",
    "design": "--seconds, --seed",
    "census": f"{BOUND}, {FOLDED}, --stock",
    "cut": "--phrases, --font, --allow-locked",
    "picture": f"{KIT}, {LINK}, --brand, --marks, --language, --phrases, --font, --insert-size, "
    "--insert-depth",
    "model": "--phrases, --font, --allow-locked",
}


def choices(options):
    return [each.split("|") for each in options.split(", ")]


def names(options):
    return {each.split()[0] for group in choices(options) for each in group}


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """A calendar's catalog, for which {days} stands in the tables."""
    path = tmp_path_factory.mktemp("days") / "days.json"
    write_catalog(solve(load_puzzle("calendar"), keep=1), path)
    return path


@pytest.fixture
def result(run, days, tmp_path, monkeypatch):
    """result(words) runs a command in a new folder. It gives the run, and the files written."""
    numbers = count()

    def result_of(words, **files):
        (folder := tmp_path / str(next(numbers))).mkdir()
        monkeypatch.chdir(folder)
        inputs = INPUTS | {f"{name}.yaml": text for name, text in files.items()}
        for name, text in inputs.items():
            Path(name).write_text(text.replace("{days}", f"'{days}'"))
        if "font.ttf" in words:
            Path("font.ttf").write_bytes(pymupdf_fonts.myfont("cascadia"))
        ran = run(*shlex.split(words.replace("{days}", f"'{days}'")))
        written = (x for x in folder.iterdir() if x.name not in (*inputs, "font.ttf"))
        return ran, {path.name: path.read_bytes() for path in written}

    return result_of


def test_the_tables_have_every_option():
    rows = [*EFFECTS.items(), *REFUSALS.items(), *ELSEWHERE.items()]
    missing = []
    for name, command in application().commands.items():
        own = [names(options) for words, options in rows if words.partition(" ")[0] in (name, "")]
        flags = [{*x.opts, *x.secondary_opts} for x in command.params if x.opts[0][0] == "-"]
        missing += [(name, *each) for each in flags if not each & set().union(*own)]
    assert not missing, missing


@pytest.mark.parametrize("words", EFFECTS)
def test_an_option_takes_effect(words, result):
    def made(option=""):
        ran, files = result(f"{words} {option}")
        assert ran.returncode == 0, (option, ran.stderr)
        return files or ran.stdout

    usual = made()
    assert [each for each in choices(EFFECTS[words]) if all(made(x) == usual for x in each)] == []


@pytest.mark.parametrize("words", REFUSALS)
def test_an_option_that_cannot_take_effect_is_refused(words, result):
    for option, *_ in choices(REFUSALS[words]):
        ran, files = result(f"{words} {option}")
        assert (ran.returncode, files) == (2, {}), option
        assert option.split()[0].removeprefix("--") in ran.stderr.replace("fit test", "fit-test"), (
            option
        )


# A book's sections, and keys that each change the book. A key goes where the % is.
POSED = "title: Other, count: 1, per_page: 1, true_size: true, intro: false"
BOOK_EFFECTS = {
    "sections: [{solutions: p.yaml}], %": "subtitle: B, publisher: B, copyright: B, language: de, "
    "isbn: 978-3-16-148410-0, layout: pocket, title_page: false, contents: false, paper: A5, "
    "phrases: {Contents: Index}, series: B, volume: 2, credits: B, cover: {design: classic}",
    "sections: [{cut-outs: p.yaml}], %": "unit: 9",
    "sections: [{challenges: p.yaml, count: 1}], %": "exclude: first.yaml, name_line: true, "
    "link: 'https://a.org'",
    "sections: [{challenges: yasumi-3x20, count: 2, %}]": "kind: ladder",
    "sections: [{silhouettes: two.yaml, %}]": "pick: wide",
    "sections: [{solutions: two.yaml, %}]": "pick: wide",
    "sections: [{silhouettes: soma, count: 1, %}]": "layers: 2",
    "sections: [{challenges: p.yaml, %}]": f"{POSED}, levels: 1",
    "sections: [{challenges: big.yaml, count: 1, %}]": "limit: 2, seed: 2",
    "sections: [{challenges: p.yaml, count: 1}, {answers: true, %}]": "numbers: true",
    "sections: [{silhouettes: pool.yaml, %}]": POSED,
    "sections: [{silhouettes: yasumi-3x20, count: 1, %}]": "seed: 2, pieces: 2, sets: 2",
    "sections: [{solutions: p.yaml, %}]": "title: Other, only: 2, limit: 1",
    "sections: [{solutions: pool.yaml, %}]": "member: e, keep: 1",
    "sections: [{solutions: any.yaml, %}]": "by_pieces: true",
    "sections: [{solutions: {days}, %}]": "year: 2030",
    "sections: [{guide: p.yaml, %}]": "title: Other, limit: 1",
    "sections: [{cut-outs: p.yaml, %}]": "title: Other, board: false",
    "layout: kdp, sections: [{solutions: p.yaml}], %": "cover: {blurb: B}, cover: {paper: cream}",
}
BOOK_REFUSALS = {
    "sections: [{solutions: p.yaml}], %": "unit: 9, exclude: first.yaml, name_line: true",
    "sections: [{challenges: p.yaml}], %": "exclude: plain.json",
    "sections: [{solutions: p.yaml, %}]": "keep: 1, year: 2030, count: 1",
    "sections: [{solutions: pool.yaml, %}]": "year: 2030",
    "sections: [{solutions: {days}, %}]": "keep: 2",
    "sections: [{silhouettes: pool.yaml, %}]": "pieces: 2",
    "sections: [{cut-outs: any.yaml, %}]": "by_pieces: true",
    "sections: [{silhouettes: pool.yaml}, {answers: true, %}]": "numbers: true",
    "sections: [{challenges: big.yaml, count: 1, limit: 2}, {answers: true, %}]": "numbers: true",
}
FIRST = "{title: A, sections: [{challenges: p.yaml, count: 1}]}"


def book_of(text, key=""):
    return f"{{title: A, {text.replace(', %', f', {key}' * bool(key))}}}"


def test_the_tables_have_every_key_of_a_book():
    tried = {key.partition(":")[0] for keys in BOOK_EFFECTS.values() for key in keys.split(", ")}
    keys = {*BOOK_KEYS, *(key for own in KINDS.values() for key in own)}
    assert keys - tried - {*layoutfile.KEYS, "$schema"} == set()


@pytest.mark.parametrize("text", BOOK_EFFECTS)
def test_a_key_takes_effect(text, result):
    def made(key=""):
        words = "book b.yaml" + " --cover c.pdf" * ("kdp" in text)
        ran, files = result(words, b=book_of(text, key), first=FIRST)
        assert ran.returncode == 0, (key, ran.stderr)
        return files

    usual = made()
    assert [key for key in BOOK_EFFECTS[text].split(", ") if made(key) == usual] == []


@pytest.mark.parametrize("text", BOOK_REFUSALS)
def test_a_key_that_cannot_take_effect_is_refused(text, result):
    for key in BOOK_REFUSALS[text].split(", "):
        plain = Path(__file__).parent.parent / "release/files/cells.json"
        book = book_of(text, key.replace("plain.json", f"'{plain}'"))
        ran, files = result("book b.yaml", b=book, first=FIRST)
        assert (ran.returncode, files, key.partition(":")[0] in ran.stderr) == (2, {}, True), key


@pytest.fixture
def challenges_file(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("challenges", "yasumi-4x15", "--count", 5, "-o", "c.json").returncode == 0
    return read_catalog("c.json").challenges


def test_levels_pick_from_a_challenges_file(challenges_file, run):
    assert run("challenges", "c.json", "--levels", "1", "-o", "easy.json").returncode == 0
    easy = tuple(each for each in challenges_file if each.level == 1)
    assert read_catalog("easy.json").challenges == easy != challenges_file
    assert "no challenges of these levels" in run("challenges", "easy.json", "--levels", 5).stderr
    assert "--limit has no effect" in run("challenges", "c.json", "--limit", 5).stderr


def test_a_section_that_names_a_challenges_file_obeys_levels_and_exclude(challenges_file, run):
    def printed(keys):
        Path("b.yaml").write_text(f"{{title: A, {keys}}}")
        ran = run("book", "b.yaml")
        return ran.stderr or [page.extract_text() for page in pypdf.PdfReader("b.pdf").pages]

    run("challenges", "c.json", "--levels", "1", "-o", "easy.json")
    run("challenges", "c.json", "--levels", "2-5", "-o", "rest.json")
    rest = printed("sections: [{challenges: rest.json}]")
    assert printed("sections: [{challenges: c.json}]") != rest
    assert printed("sections: [{challenges: c.json, levels: 2-5}]") == rest
    assert printed("exclude: easy.json, sections: [{challenges: c.json}]") == rest
    assert "are excluded" in printed("exclude: c.json, sections: [{challenges: easy.json}]")


def test_design_fails_if_it_has_no_set_to_write(result):
    hopeless = f"{NINE}\nopen: [[a, b]]\npieces: [{{shape: '##', copies: 0-4}}]"
    ran, files = result("design none.yaml -o best.yaml", none=hopeless)
    assert (ran.returncode, files, "best.yaml: was not written" in ran.stderr) == (2, {}, True)
    assert result("design none.yaml", none=hopeless)[0].returncode == 0
