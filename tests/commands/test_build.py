"""The standard set, from the checkout and from a built wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from itertools import filterfalse
from pathlib import Path

import pypdf
import pypdfium2
import pytest

from tilefolio.catalog import verify
from tilefolio.cli import build
from tilefolio.common import Context, InputError
from tilefolio.common.limits import SOLUTIONS
from tilefolio.products.standard_set import STEPS

ROOT = Path(__file__).parent.parent.parent
FOLDERS = ("books", "catalog", "cli", "common", "generator", "layouts", "products", "puzzles")
FOLDERS += ("solver", "web")
COUNTS = {
    "kwazy-quilt": (1797, 7188),
    "yasumi-6x10": (2339, 9356),
    "yasumi-5x12": (1010, 4040),
    "yasumi-4x15": (368, 1472),
    "yasumi-3x20": (2, 8),
    "didom-dodecagon": (98, 784),
}

# Nothing may come from the checkout, and nothing may need libcairo.
FROM_THE_WHEEL = """
import sys
from pathlib import Path
from tilefolio.cli import build
files = build("output", jobs=3)
assert sorted(files) == sorted(path for path in Path("output").rglob("*") if path.is_file())
homes = [m.__file__ for name, m in sys.modules.items() if name.startswith("tilefolio.")]
assert all(home.startswith(sys.argv[1]) for home in homes), homes
"""
# Every product, and every kind of search.
ONE_OF_EACH = (
    "kwazy-quilt.json,yasumi-6x10.json,yasumi-6x10-all.zip,yasumi-3x20*,calendar.json,soma*,"
    "didom*,cut/didom*,cut/fit-test*,model/*,books/classroom.pdf,example/*"
)


@pytest.fixture(autouse=True)
def own_record(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


def files_in(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path for path in found if path.is_file()}


@pytest.fixture(scope="module")
def output(unpacked, tmp_path_factory):
    """The whole set, built by the wheel."""
    folder = tmp_path_factory.mktemp("build")
    for name in ("cairosvg", "cairocffi"):  # found first, in the worker processes too
        (folder / f"{name}.py").write_text("raise ImportError")
    # Compiled code is filed by its source, so the wheel and the checkout can share it.
    code = {"NUMBA_CACHE_DIR": str(ROOT / "solver/search/kernels/__pycache__")}
    subprocess.run(
        [sys.executable, "-c", FROM_THE_WHEEL, str(unpacked)],
        cwd=folder,
        env=code | os.environ | {"PYTHONPATH": str(unpacked), "XDG_CACHE_HOME": str(folder)},
        check=True,
    )
    return folder / "output"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder,
            source / folder,
            ignore=shutil.ignore_patterns("__pycache__", "node_modules"),
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    code = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", code], cwd=source, check=True, capture_output=True)
    (wheel,) = (source / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return site


def test_the_standard_set(output):
    for name, counts in COUNTS.items():
        catalog = json.loads((output / f"{name}.json").read_text())
        assert (len(catalog["solutions"]), catalog["counts"]["total"]) == counts
        assert not verify(output / f"{name}.json").faults
        pages = pypdfium2.PdfDocument(output / f"{name}.pdf")
        assert str(counts[0]) in pages[len(pages) - 1].get_textpage().get_text_range()
    assert len(pypdf.PdfReader(output / "kwazy-quilt.pdf").pages) == 30
    extras = {"cut/fit-test.svg", "yasumi-6x10-all.zip", "yasumi-5x12-all.txt"}
    for name in ("kwazy-quilt", "yasumi-6x10", "didom-dodecagon"):
        extras |= {f"{name}-guide.pdf", f"{name}-challenges.pdf", f"cut/{name}.svg"}
    assert extras <= set(files_in(output))


def test_each_kit_has_a_preview_that_shows_it(output):
    kits = list(output.glob("cut/*.svg"))
    assert len(kits) >= 4
    for kit in kits:
        page = pypdfium2.PdfDocument(kit.with_suffix(".pdf").read_bytes())[0]
        assert (page.render(scale=0.3, grayscale=True).to_numpy() < 245).mean() > 0.05, kit


def test_the_wheel_holds_every_file(unpacked):
    ours = {f"{folder}/{name}" for folder in FOLDERS for name in files_in(ROOT / folder)}
    checks = re.compile(r"web/(node_modules/.*|\.\w+|[^/]*\.(json|ts))")  # of the front end
    assert set(files_in(unpacked / "tilefolio")) == set(filterfalse(checks.fullmatch, ours))


def test_the_checkout_writes_the_same_bytes_on_one_thread(output, tmp_path):
    build(tmp_path, jobs=1, only=ONE_OF_EACH)
    wheels, ours = files_in(output), files_in(tmp_path)
    products = {step.product for step in STEPS} - {"index"}  # which lists just what is there
    assert {step.product for step in STEPS if step.file in ours} == products
    assert [name for name in ours if ours[name].read_bytes() != wheels[name].read_bytes()] == []


def test_steps_can_be_picked_and_run_again(run, tmp_path):
    for _ in range(2):
        assert run("build", tmp_path, "--only", "yasumi-3x20*, cut/fit*").returncode == 0
    names = {"yasumi-3x20.json", "yasumi-3x20.pdf", "cut/fit-test.svg", "cut/fit-test.pdf"}
    assert set(files_in(tmp_path)) == names
    assert "Did you mean 'soma.pdf'?" in run("build", tmp_path, "--only", "some.pdf").stderr


def rewritten(folder, only="yasumi-3x20*"):
    lines = []
    files = build(folder, only=only, report=lines.append)
    assert len(files) == len(lines)
    return [Path(line.split(": ")[0]).name for line in lines if "(unchanged)" not in line]


def test_only_what_would_change_is_built_again(tmp_path, monkeypatch):
    both = ["yasumi-3x20.json", "yasumi-3x20.pdf"]
    assert (rewritten(tmp_path), rewritten(tmp_path)) == (both, [])
    (tmp_path / both[1]).unlink()
    assert rewritten(tmp_path) == both[1:]
    monkeypatch.setenv(SOLUTIONS.variable, "1000")
    assert rewritten(tmp_path) == both
    (tmp_path / both[1]).write_bytes(edited := (tmp_path / both[1]).read_bytes() + b"\n%%EOF")
    with pytest.raises(InputError, match="not as Tilefolio wrote it"):
        rewritten(tmp_path)
    assert (tmp_path / both[1]).read_bytes() == edited


def test_the_index_follows_the_folder(tmp_path):
    assert rewritten(tmp_path, "index.html") == ["index.html"]
    assert rewritten(tmp_path, "index.html") == []
    rewritten(tmp_path, "yasumi-3x20.pdf")
    assert rewritten(tmp_path, "index.html") == ["index.html"]
    assert "yasumi-3x20.pdf" in (tmp_path / "index.html").read_text()


def test_changed_data_is_built_again(unpacked, tmp_path):
    shutil.copytree(unpacked / "tilefolio", tmp_path / "tilefolio")
    code = "from tilefolio.cli import build; build(only='cut/fit*', report=print)"

    def skips():
        said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
        return "(unchanged)" in said

    assert [skips(), skips()] == [False, True]
    with (tmp_path / "tilefolio/layouts/standard.yaml").open("a") as layout:
        layout.write("\n# edited\n")
    assert not skips()


def test_processes_report_their_products_and_their_errors(tmp_path, monkeypatch):
    stages, only = [], "yasumi-3x20.json,soma.json"
    build(tmp_path / "a", only=only, context=Context(2, progress=lambda p: stages.append(p.stage)))
    assert stages[1] == "product 1 of 2, yasumi-3x20.json and soma.json"
    assert stages[2:] in (["product 2 of 2, soma.json"], ["product 2 of 2, yasumi-3x20.json"])
    monkeypatch.setenv(SOLUTIONS.variable, "10")
    with pytest.raises(InputError, match=SOLUTIONS.variable):
        build(tmp_path / "b", only=only, jobs=2)
