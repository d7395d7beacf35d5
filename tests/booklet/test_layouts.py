"""Reading layouts and themes, choosing grids and ranges."""

import contextlib
import math
import random
import re
import warnings
from pathlib import Path

import pytest

from tilefolio.common.errors import InputError
from tilefolio.generator.booklet.booklet import make_booklet
from tilefolio.generator.booklet.grid import FigureGrid
from tilefolio.generator.drawing.check import faults
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.layouts.bundled import bundled
from tilefolio.generator.layouts.layoutfile import KEYS, load_layout
from tilefolio.generator.layouts.ranges import chosen_numbers

DOCS = Path(__file__).parents[2] / "docs"
CLEAN = """\
paper: A5
margins: {top: 12.7mm, inner: 15mm}
per_page: up to 12
letters: true
sections: [cover, key]
header: {inner: "{title}", outer: "{page}"}
theme: {accent: "#ff0000"}
"""


@pytest.fixture
def read(tmp_path):
    def layout_of(text, encoding="utf-8", **options):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_layout(layout=tmp_path / "mine.yaml", **options)

    return layout_of


def test_a_file_changes_only_what_it_names_and_flags_override_it(read):
    layout = read(CLEAN, gutter="0.5in", letters=False)
    assert layout.paper == (148, 210)
    assert layout.margins == (12.7, load_layout().margins.bottom, 15, load_layout().margins.outer)
    assert (layout.gutter, layout.letters) == (12.7, False)
    assert layout.sections == ("cover", "key")
    assert (layout.theme.accent, layout.theme.pieces) == ("#ff0000", load_layout().theme.pieces)
    assert read("based_on: pocket") == load_layout(layout="pocket")
    assert read("") == load_layout()


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("paper: A5", "Paper: a5"),
        ("paper: A5", "paper: 14.8 × 21 cm"),
        ("12.7mm", "0.5in"),
        ("inner: 15mm", "left: 15"),
        ("per_page: up to 12", "Per Page: Up to 12"),
        ("letters: true", "letters: Yes"),
        ("[cover, key]", "Key, cover"),
        ("[cover, key]", "\n\t- cover\n\t- key"),
        ('{inner: "{title}", outer: "{page}"}', '"{title} | {page}"'),
        ('{inner: "{title}", outer: "{page}"}', "\n  inner: {title}\n  outer: {page}"),
        ('{accent: "#ff0000"}', "\n  accent: #F00"),
        ('{accent: "#ff0000"}', "{based-on: color, accent: red}"),
        ("\n", "\r\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_is_typed(read, clean, typed, encoding):
    assert read(CLEAN.replace(clean, typed), encoding) == read(CLEAN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("papre: A4", "Did you mean 'paper'"),
        ("paper: Leter", "Did you mean 'Letter'"),
        ("paper: 6x9", "For inches, write the unit"),
        ("margins: [1, 2]", "lengths by name"),
        ("margins: -3", "not a length"),
        ("margins: {left: 1, inner: 2}", "already given"),
        ("per_page: 0", "from 1 to"),
        ("sections: [cover, colofon]", "Did you mean 'colophon'"),
        ('footer: "{pgae}"', "Did you mean 'page'"),
        ("theme: color-blinde", "Did you mean 'colour-blind'"),
        ("theme: {pieces: []}", "a list of colours"),
        ("signature: 10", "multiple of 4"),
        ("mirror: true", "given twice"),
    ],
)
def test_a_fault_is_named_with_its_line(read, line, message):
    with pytest.raises(InputError, match=rf"mine\.yaml, line 2: .*{message}"):
        read(f"mirror: false\n{line}\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layout": "pockit"}, "Did you mean 'pocket'"),
        ({"margins": "wide"}, "^`margins`: 'wide' is not a length"),
        ({"margins": 100}, "leave 7 mm across the page"),
        ({"per_page": 4, "figure_size": 30}, "not both"),
        ({"duplex": "long"}, "`impose=saddle`"),
        ({"font": "absent.ttf"}, "absent.ttf: the font can't be read"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        load_layout(**options)


def test_papers_and_orientation():
    assert load_layout(paper="legal").paper == pytest.approx((215.9, 355.6))
    assert load_layout(paper="A3", orientation="landscape").paper == (420, 297)
    assert load_layout(paper="200x100").paper == (200, 100)


def test_the_gutter_is_on_the_bound_side():
    layout = load_layout(margins=10, gutter=5)
    assert layout.safe(0) == (15, 10, 200, 287)
    assert layout.safe(1) == (10, 10, 195, 287)


def test_a_theme_file_is_found_beside_its_layout(read, tmp_path):
    (tmp_path / "grey.yaml").write_text("mono: yes\npieces: [yellow]")
    assert read("theme: grey.yaml").theme.pieces == ("#e2e2e2",)


def test_flags_options_and_docs_agree():
    manual = (DOCS / "reference/layouts.md").read_text(encoding="utf-8")
    for word in (*KEYS, *bundled("layout"), *bundled("theme")):
        assert f"`{word}`" in manual


def test_the_examples_in_the_docs_work(read, solved):
    examples = re.findall(
        r"```yaml\n(.*?)```", (DOCS / "reference/layouts.md").read_text(encoding="utf-8"), re.S
    )
    assert examples
    for example in examples:
        assert not any(map(faults, make_booklet(solved("yasumi-3x20"), read(example)).pages()))


def mutated(rng, samples):
    """A sample with lines of others mixed in, values swapped and characters slipped in."""
    lines = [line for text in samples for line in text.splitlines() if line[:1].isalpha()]
    values = [line.partition(":")[2] for line in lines]
    values += [
        "",
        "0",
        "1",
        "72",
        "999",
        "1e9",
        "nan",
        "[]",
        "{}",
        "[[a]]",
        "~",
        "all",
        "30x30",
        ".",
    ]
    chosen = {line.partition(":")[0]: line for line in rng.sample(lines, rng.randint(1, 5))}
    for key in rng.sample(KEYS, rng.randint(0, 2)):
        chosen[key] = f"{key}: {rng.choice(values)}"
    text = "\n".join(chosen.values())
    for _ in range(rng.choice((0, 0, 1, 3))):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice("{}[]|:,#\"'\n\t -09é\0") + text[at + rng.randint(0, 2) :]
    return text


def test_fuzzed_layouts_give_good_pages_or_clear_errors(read, solved):
    rng, made = random.Random(5), 0
    samples = [CLEAN, *(path.read_text() for path in bundled("layout").values())]
    for _ in range(250):
        text = mutated(rng, samples)
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            pages = make_booklet(solved("yasumi-3x20"), read(text)).pages()
            assert not any(map(faults, pages)), text
            made += 1
    assert made > 30


def test_the_grid_is_within_a_tenth_of_the_largest_possible():
    rng = random.Random(1)
    for _ in range(100):
        width, height, count = rng.uniform(1, 20), rng.uniform(1, 20), rng.randint(1, 70)
        area = Rect(10, 10, 190, 260)
        grid = FigureGrid(Rect(0, 0, width, height), area, 3, 4).holding(count)
        largest = max(
            min(
                (183 / columns - 3) / across,
                180
                / (columns * across + (columns - 1) * 0.17 * max(across, (across * down) ** 0.5)),
                (253 / math.ceil(count / columns) - 7) / down,
            )
            for across, down in ((width, height), (height, width))
            for columns in range(1, count + 1)
        )
        assert 0.89 * largest <= grid.scale <= largest + 1e-9
        slots = grid.slots(area)
        assert len(slots) >= count
        used = Rect.around(slot.trimmed(bottom=-4) for slot in slots)
        assert used.common(area) == pytest.approx(used)


def test_a_strip_is_turned_only_if_that_makes_it_larger():
    strip, upright = Rect(0, 0, 20, 3), Rect(0, 0, 180, 250)
    assert FigureGrid(strip, upright, 3, 0).holding(2).turned
    assert not FigureGrid(strip, upright, 3, 0, rotate=False).holding(2).turned
    assert not FigureGrid(strip, Rect(0, 0, 250, 180), 3, 0).holding(2).turned


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("1,5-7", [1, 5, 6, 7]), ("9 – 10; 2 2", [9, 10, 2]), ("8-", [8, 9, 10]), ("1..2", [1, 2])],
)
def test_ranges(text, numbers):
    assert chosen_numbers(text, 10) == numbers


@pytest.mark.parametrize(
    "text", ["", "0", "11", "5-3", "x", "1-2-3", "-", "1,000", "1-99999999999"]
)
def test_bad_ranges(text):
    with pytest.raises(InputError, match="`solutions`"):
        chosen_numbers(text, 10)
