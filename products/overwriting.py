"""The one rule for which files a command may replace."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tilefolio.catalog.format import is_catalog
from tilefolio.common.errors import InputError

# People write files of these kinds themselves. Unlike ours, theirs can't be made again.
_TYPED = (".json", ".txt", ".yaml", ".yml", ".xmpuzzle")
_OUR_MARKS = re.compile(rb'"format"\s*:\s*"tilefolio-|\n# Solutions: \d+ distinct')


def refuse_to_replace(output: Path, inputs: Iterable[object] = ()) -> None:
    """Raise if `output` is one of the command's inputs, or data that Tilefolio didn't write."""
    # Unlike Path's methods, these accept text that is too long for a file's name.
    if not os.path.isfile(output):  # noqa: PTH113
        return
    if any(os.path.exists(str(each)) and output.samefile(str(each)) for each in inputs):  # noqa: PTH110
        raise InputError("is an input of this command. Write to another file.", output)
    if output.suffix.lower() in _TYPED and not is_catalog(output):
        with output.open("rb") as stream:
            head = stream.read(1 << 16)
        if head and not _OUR_MARKS.search(head):
            cause = "exists and is no catalog, census or listing, so it was left as it is."
            raise InputError(f"{cause} Choose another name, or delete it.", output)
