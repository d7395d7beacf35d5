"""No command loses a file, and every command can be run again."""

import io
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import PIL.Image
import pypdf
import pytest
from PIL import Image

from tilefolio.catalog import read_catalog
from tilefolio.cli import book
from tilefolio.common import Context, InputError

SAMPLES = Path(__file__).parent.parent / "release" / "files"
NOTES = '{"board": "3x20", "pieces": "pentominoes"}'
POOL = """
board: ["a b c", "d e f", "g h i"]
open: [[a, c, e]]
pieces: [{shape: "##", copies: 0-4}, {shape: "##/##", copies: 0-1}]
"""
# The signal comes when the temporary file is written, and about to take its name.
SIGNALLED = """
import signal, sys
sys.addaudithook(
    lambda event, about: event == "os.rename" and ".tilefolio-" in str(about[0])
    and signal.raise_signal({})
)
from tilefolio.cli.main import main
main()
"""


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def edited(name, data):
    """The file as another program saves it after a change."""
    saved = io.BytesIO(data)
    if name.endswith(".pdf"):
        writer = pypdf.PdfWriter(saved, incremental=True)
        writer.pages[0].rotate(90)
        writer.write(saved := io.BytesIO())
    elif name.endswith(".png"):
        Image.open(saved).rotate(90).save(saved := io.BytesIO(), "png")
    elif name.endswith((".zip", ".3mf")):
        with zipfile.ZipFile(saved, "a") as archive:
            archive.writestr("notes.txt", NOTES)
    elif name.endswith((".json", ".txt")):
        return b"My notes"
    else:
        return data + b" "
    return saved.getvalue()


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "mine"),
    [
        ("solve yasumi-3x20 -o notes.json", "notes.json"),
        ("solve yasumi-3x20 -o NOTES.TXT", "NOTES.TXT"),
        ("challenges yasumi-3x20 -o notes.json", "notes.json"),
        ("census --limit 1 -o notes.json", "notes.json"),
        ("census --limit 1 -o notes.pdf", "notes.json"),
        ("census --limit 1", "census.json"),
        ("build .", "yasumi-3x20.json"),
        ("build .", "yasumi-6x10-all.txt"),
    ],
)
def test_data_that_is_not_ours_is_left_alone(words, mine, run):
    Path(mine).write_text(NOTES)
    ran = run(*words.split())
    assert (ran.returncode, f"{mine}: exists" in ran.stderr) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {mine: NOTES}


@pytest.mark.parametrize(
    "words", ["booklet in.pdf", "guide in.pdf", "cut in.pdf", "census --font in.pdf"]
)
def test_an_input_is_never_the_output(words, run):
    Path("in.pdf").write_text(NOTES)
    assert "is an input" in run(*words.split(), "-o", "./in.pdf").stderr
    assert Path("in.pdf").read_text() == NOTES


@pytest.mark.parametrize(
    "words",
    [
        "solve yasumi-3x20 -o a.json",
        "solve yasumi-3x20 --limit 1 -o a.json",
        "solve calendar --member today --limit 1 -o a.txt",
        "solve yasumi-3x20 -o a.zip",
        "challenges yasumi-3x20 -o a.json",
        "census --limit 1",
        "convert yasumi-3x20",
        "convert yasumi-3x20 -o a.xmpuzzle",
        "design pool.yaml -o best.yaml",
        "booklet yasumi-3x20",
        "sheet yasumi-3x20 -o s.png --dpi 20",
        "sheet yasumi-4x15 -o s.png --dpi 20 --solutions 1-3",
        "sheet yasumi-4x15 -o s.svg --solutions 1-3",
        "cut --fit-test -o k.svg --preview k.pdf",
        "cut --fit-test -o k.dxf",
        "model --fit-test -o m.stl",
        "model soma -o m.3mf --parts pieces --bed 90x90",
    ],
)
def test_the_same_command_works_again_until_its_files_are_edited(words, run):
    Path("pool.yaml").write_text(POOL)
    assert run(*words.split()).returncode == 0
    first = contents()
    assert (run(*words.split()).returncode, contents()) == (0, first)
    for name in sorted(first.keys() - {"pool.yaml"}):
        for mine in (NOTES.encode(), edited(name, first[name])):
            Path(name).write_bytes(mine)
            ran = run(*words.split())
            assert (ran.returncode, f"{name}: exists" in ran.stderr) == (2, True)
            assert contents() == first | {name: mine}
        Path(name).write_bytes(first[name])


@pytest.mark.parametrize(
    ("mine", "words"),
    [
        ("sheet yasumi-3x20 -o s-1.svg", "sheet yasumi-4x15 -o s.svg --solutions 1-3"),
        ("model --fit-test -o m-1.3mf", "model soma -o m.3mf --parts pieces --bed 90x90"),
        ("solve yasumi-3x20 -o a.json", "solve soma -o a.json"),
        ("solve yasumi-3x20 -o a.json", "solve yasumi-3x20 --limit 1 -o a.json"),
        ("solve yasumi-3x20 -o a.json", "challenges soma -o a.json"),
        ("solve yasumi-3x20 -o a.json", "census --limit 1 -o a.pdf"),
        ("solve yasumi-3x20 -o a.zip", "solve yasumi-3x20 --limit 1 -o a.zip"),
        ("solve yasumi-3x20 -o a.txt", "solve soma -o a.txt"),
        ("challenges yasumi-3x20 -o a.json", "solve yasumi-3x20 -o a.json"),
        ("challenges yasumi-3x20 -o a.json", "challenges soma -o a.json"),
        ("solve pool.yaml -o a.json", "solve pool.yaml --keep 1 -o a.json"),
        ("census --limit 1 -o a.json", "solve yasumi-3x20 -o a.json"),
        ("convert soma -o a.yaml", "convert yasumi-3x20 -o a.yaml"),
        ("solve soma -o yasumi-3x20.json", "build . --only yasumi-3x20.json"),
    ],
)
def test_other_results_of_ours_are_left_alone(mine, words, run):
    Path("pool.yaml").write_text(POOL)
    assert run(*mine.split()).returncode == 0
    before, ran = contents(), run(*words.split())
    assert (ran.returncode, "left as it is" in ran.stderr, contents()) == (2, True, before)


def test_results_are_replaced_by_better_ones_and_after_an_edit(run):
    Path("out.json").touch()
    for board, flags, listed in (("2x3", "--limit 1", 1), ("2x3", "--all", 3), ("2x4", "--all", 5)):
        pieces = f"[{{shape: '##', copies: {board[-1]}}}]"
        Path("p.yaml").write_text(f"board: {board}\npieces: {pieces}")
        assert run("solve", "p.yaml", *flags.split(), "-o", "out.json").returncode == 0
        assert len(read_catalog("out.json").solutions) == listed


def test_a_listing_is_replaced(run):
    assert run("solve", "yasumi-3x20", "-o", "out.txt").returncode == 0
    assert run("solve", "yasumi-3x20", "--all", "-o", "out.txt").returncode == 0
    assert "Solution 8" in Path("out.txt").read_text()


@pytest.mark.parametrize("name", ["kit.svg", "kit.dxf", "kit.3mf", "kit.stl"])
def test_a_kit_of_the_last_release_is_replaced(name, run):
    with zipfile.ZipFile(SAMPLES / "kits.zip") as kits:
        before = Path(kits.extract(name)).read_bytes()
    command = "cut" if name.endswith(("svg", "dxf")) else "model"
    assert run(command, "--fit-test", "-o", name).returncode == 0
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(("seconds_later", "status"), [(0, 0), (60, 2)])
def test_the_last_releases_preview_is_replaced_unless_it_was_saved_again(
    seconds_later, status, run
):
    with zipfile.ZipFile(SAMPLES / "kits.zip") as kits:
        written = Path(kits.extract("kit.3mf")).stat().st_mtime + seconds_later
    PIL.Image.new("RGB", (8, 8)).save("kit.png")
    os.utime("kit.png", (written, written))
    assert run("model", "--fit-test", "-o", "kit.3mf", "--preview", "kit.png").returncode == status


def test_two_outputs_need_two_names(run):
    ran = run("cut", "--fit-test", "-o", "k.pdf", "--preview", "./k.pdf")
    assert (ran.returncode, "of its own" in ran.stderr, contents()) == (2, True, {})


@pytest.mark.parametrize("failing", ["book.pdf", "cover.pdf"])
@pytest.mark.parametrize("fault", [PermissionError, KeyboardInterrupt])
def test_a_book_and_its_cover_are_replaced_together(failing, fault, monkeypatch):
    text = "title: {}\nlayout: kdp\nsections:\n- {{solutions: yasumi-3x20}}"
    Path("b.yaml").write_text(text.format("First"))
    book("b.yaml", "book.pdf", cover="cover.pdf", context=Context(warning=print))
    Path("b.yaml").write_text(text.format("Second"))
    before, replace = contents(), Path.replace

    def locked(source, target):
        if source.suffix == ".tmp" and target.name == failing:
            raise fault
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(InputError if fault is PermissionError else fault):
        book("b.yaml", "book.pdf", cover="cover.pdf", context=Context(warning=print))
    assert contents() == before


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_temporary_file(name):
    number = getattr(signal, name)
    ran = subprocess.run(
        [sys.executable, "-c", SIGNALLED.format(int(number)), "convert", "soma"],
        capture_output=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    assert (ran.returncode, ran.stderr.strip(), contents()) == (128 + number, b"", {})
