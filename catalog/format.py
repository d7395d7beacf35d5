"""The catalog format's name and versions, and a quick test for it that needs no numpy."""

import json
import re
from os import PathLike
from pathlib import Path

FORMAT = "tilefolio-catalog"
VERSION = 3  # the highest that can be read. A file gets the lowest that can express it.
FAMILIES = ("date", "open", "pieces", "boards", "convex")
CHALLENGE_KINDS = ("starts", "silhouettes", "blockers", "ladder")
LEVELS = (1, 2, 3, 4, 5)  # of a challenge, the easiest first

# Another program may have sorted the keys, which puts the board's paths before the format.
_MARKS = re.compile(rf'"format"\s*:\s*"{FORMAT}|"path"\s*:\s*"[Mm]|"glyphs"\s*:\s*\[\s*{{')


def is_catalog(path: str | PathLike[str]) -> bool:
    """Whether the file starts like a catalog, whole or not. Puzzle files may be JSON too."""
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as stream:
            head = stream.read(1 << 18)
    except (OSError, ValueError):
        return False
    text = head.decode(json.detect_encoding(head), "replace")
    return text.lstrip().startswith("{") and _MARKS.search(text) is not None
