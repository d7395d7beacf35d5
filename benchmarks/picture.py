"""The picture of the finished puzzle, at 2000 pixels: the whole command, with its search."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.common import check, command

PICTURES = {
    "calendar, in wood with its box": ("calendar",),
    "Kwazy Quilt, in acrylic": ("kwazy-quilt", "--finish=acrylic"),
    "Soma cube, in plastic": ("soma", "--finish=plastic"),
}


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture.png")
        for name, words in PICTURES.items():
            ran = command("picture", *words, "-o", str(path), runs=3)
            with Image.open(path) as picture:
                check(f"size of the {name}", picture.size, (2000, 1500))
            yield f"A picture of the {name}", ran.usage, "5 s"
