"""The `cut` command, its options, and machine and material files."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest
from cut_files import write_cut

from tilefolio.catalog.encoding import write_catalog
from tilefolio.common.errors import InputError
from tilefolio.generator.cut.settings import settings_from
from tilefolio.generator.layouts.bundled import bundled

GUIDE = Path(__file__).parents[2] / "docs" / "reference/laser.md"


def test_cutting_takes_no_search(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEFOLIO_MAX_SOLUTIONS", "1")  # a search would be refused
    done = run(
        "cut", "y-pentominoes-5x10", "-o", tmp_path / "kit.svg", "--unit", "0.5in", "--quick"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Unit 12.7 mm. Finished tray 151 x 87.5 mm" in done.stdout
    assert re.search(r"kit\.svg: 12 parts .* using \d+% .* cut length [\d.]+ m", done.stdout)


@pytest.mark.parametrize("member", [(), ("--member", "strip")])
def test_a_family_gives_its_own_title(member, run, tmp_path):
    boards = "boards: {odd: '###/.#.', strip: '####'}\npieces: [{name: I, shape: '##', copies: 2}]"
    (file := tmp_path / "set.yaml").write_text(f"title: 'Bars: Deluxe'\n{boards}")
    run("cut", file, *member, "-o", tmp_path / "kit.svg", "--quick")
    assert "<title>Bars: Deluxe</title>" in (tmp_path / "kit.svg").read_text()
    run("model", file, *member, "--parts=pieces", "-o", tmp_path / "kit.3mf")
    with zipfile.ZipFile(tmp_path / "kit.3mf") as model:
        assert b">Bars: Deluxe<" in model.read("3D/3dmodel.model")


@pytest.mark.parametrize("kind", ["shapes", "solved"])
def test_economy_mode_from_a_catalog(kind, run, request, tmp_path):
    write_catalog(request.getfixturevalue(kind)("disc-flower"), tmp_path / "flower.json")
    done = run(
        "cut", tmp_path / "flower.json", "-o", tmp_path / "kit.svg", "--economy", "--parts=pieces"
    )
    assert done.returncode == 0 and "Economy mode" in done.stdout


@pytest.mark.parametrize(
    "words, message",
    [
        ("", "name a PUZZLE"),
        ("--fit-test --unit 20", "Leave out --unit"),
        ("yasumi-3x20 --parts trey", "Did you mean 'tray'"),
        ("yasumi-3x20 --parts ,", "Choose from"),
        ("yasumi-3x20 --insert-depth 5", "no effect without the box"),
        ("yasumi-3x20 --thickness 4", "--thickness has no effect"),
        ("yasumi-3x20 --economy --clearance 0.3", "--clearance has no effect"),
        ("yasumi-3x20 --parts tray --labels", "--labels has no effect"),
        ("yasumi-3x20 --parts pieces --notches 2", "--notches has no effect"),
        ("yasumi-3x20 --colours 2 --by-colour", "--by-colour has no effect"),
        ("yasumi-3x20 --unit 5 --notches 2", "--notches need a larger"),
        ("yasumi-3x20 --unit 2 --parts pieces --labels", "too small for its label"),
        (f"yasumi-3x20 --parts base --title {'W' * 150}", "the title doesn't fit"),
        ("yasumi-3x20 --font absent.ttf", "the font can't be read"),
        ("soma --unit 20", "The nearest size is --unit 21.15"),
        ("yasumi-3x20 --unit big", "--unit: 'big' is not a length"),
        ("yasumi-3x20 --unit 0", "--unit: must be from"),
        ("yasumi-3x20 --kerf 0.2in", "--kerf: must be from 0 to 5 mm, not 5.08 mm"),
        ("yasumi-3x20 --bed 300", "--bed: '300' is not a size"),
        ("yasumi-3x20 --spacing 0", "--spacing: must be from"),
        ("yasumi-3x20 --spacing 20 --bed 300x30", "leaves no room"),
        ("yasumi-3x20 --sets 0", "--sets: must be a whole number"),
        ("yasumi-3x20 --sets 500 --parts pieces", "TILEFOLIO_MAX_CUT_PARTS"),
        ("yasumi-3x20 --unit 9 --width 200", "Give one of them"),
        ("yasumi-3x20 --width 20", "border alone"),
        ("yasumi-3x20 --border 2 --slack 2", "the frame would break"),
        ("yasumi-3x20 --economy --by-colour", "one colour"),
        ("yasumi-3x20 --economy --parts tray", "Add pieces"),
        ("yasumi-3x20 --solution 1 --parts tray", "Add base"),
        ("yasumi-3x20 --solution 3", "the last is 2"),
        ("yasumi-3x20 --machine glowforg", "Did you mean 'glowforge'"),
        ("yasumi-3x20 --preview look.svg", ".pdf or .png"),
    ],
)
def test_bad_options(words, message, run, tmp_path):
    done = run("cut", *words.split(), "-o", tmp_path / "kit.svg")
    assert done.returncode == 2 and message in done.stderr
    assert not list(tmp_path.iterdir())


def test_the_default_unit_follows_from_the_puzzles_size(shapes, tmp_path):
    names = "yasumi-6x10", "yasumi-3x20", "kwazy-quilt", "didom-dodecagon"
    reports = [write_cut(shapes(name), tmp_path / "kit.svg", parts="lid") for name in names]
    assert [report.unit for report in reports] == [20, 12, 40, 20]


def test_the_bundled_profiles_load_and_are_listed(run):
    text = run("cut", "--help").stdout
    for kind in "machine", "material":
        for name in bundled(kind):
            assert settings_from({kind: name}) != settings_from({})
            assert name in re.sub(r"-\n\s+", "-", text) and f"`{name}`" in GUIDE.read_text("utf-8")
    assert settings_from({"machine": "k40"}).bed == (325, 220)


def test_options_win_over_the_material_and_that_over_the_machine(run, tmp_path):
    machine = tmp_path / "shop.yaml"
    machine.write_text("Bed: 12 x 8 in\nkerf: 0,3\ncut color: black\nstroke: 0.003in\n", "utf-16")
    assert settings_from({"machine": machine}).kerf == 0.3
    assert settings_from({"machine": machine, "material": "acrylic-3mm"}).kerf == 0.15
    words = "--machine", machine, "--material", "acrylic-3mm", "--kerf", "0.11"
    assert run("cut", "--fit-test", "-o", tmp_path / "fit.svg", *words).returncode == 0
    text = (tmp_path / "fit.svg").read_text("utf-8")
    for part in 'width="304.8mm"', 'stroke="#000000" stroke-width="0.0762"', "kerf of 0.11 mm":
        assert part in text


@pytest.mark.parametrize(
    "text, message",
    [
        ("kerf: 0.2\nbedd: 300x200", "line 2: unknown key 'bedd'. Did you mean 'bed'"),
        ("\nkerf: 15", "line 2: 'kerf' must be from 0 to 5 mm"),
        ("bed: 300", "line 1: bed: '300' is not a size"),
        ("cut_colour: blue", "couldn't tell them apart"),
        ("engrave_colour: blue", "couldn't tell them apart"),
        ("formats: []", "svg, dxf or both"),
        ("", "sets nothing"),
    ],
)
def test_bad_profiles(text, message, tmp_path):
    (tmp_path / "shop.yaml").write_text(text)
    with pytest.raises(InputError, match=re.escape(message)):
        settings_from({"machine": tmp_path / "shop.yaml"})


def test_the_guides_examples_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = GUIDE.read_text("utf-8") + (GUIDE.parents[1] / "guides/laser-kit.md").read_text("utf-8")
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", guide, re.S):
        Path(name).write_text(text)
    commands = re.findall(r"^tilefolio (cut .*)", guide.replace("\\\n", ""), re.M)
    assert len(commands) > 3
    for command in commands:
        done = run(
            *shlex.split(command, comments=True), *["--quick"] * ("--fit-test" not in command)
        )
        assert (done.returncode, done.stderr) == (0, ""), command
