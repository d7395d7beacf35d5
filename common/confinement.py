"""File names that users give, which a server confines to one folder."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from tilefolio.common import scope
from tilefolio.common.errors import InputError


def confined(folder: Path) -> AbstractContextManager[None]:
    """In this block and thread, `named_file` starts from `folder` and never leaves it."""
    return scope.changed(folder=folder.absolute())


def named_file(name: str | os.PathLike[str], folder: str | os.PathLike[str] = "") -> Path:
    """The path for a name that an option, or a file in `folder`, gives.

    Call it before anything looks at the disk, even to see whether the name is a file's.
    """
    path = Path(folder, name)
    if (root := scope.current().folder) is None:
        return path
    path = Path(os.path.normpath(root / path))
    if not path.is_relative_to(root):
        raise InputError(f"'{name}' is a path. Add that file here, and give its name alone.")
    return path
