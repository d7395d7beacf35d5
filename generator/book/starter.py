"""A book file or a brand file to start from."""

import os
from importlib import resources
from pathlib import Path

from tilefolio.common.errors import InputError
from tilefolio.common.output import output_format, write_files

BOOKS = Path(str(resources.files("tilefolio.books")))
SCHEMA = BOOKS / "book.schema.json"


def new_book(path: str | os.PathLike[str], *, schema: bool = False) -> list[Path]:
    """Write a commented book file, and never overwrite one. `schema` adds the JSON Schema."""
    return _start(path, (BOOKS / "starter.yaml").read_bytes(), SCHEMA if schema else None)


def new_brand(path: str | os.PathLike[str], *, schema: bool = False) -> list[Path]:
    """Write a commented brand file, and never overwrite one. `schema` adds the JSON Schema."""
    text = (BOOKS / "example-brand.yaml").read_bytes().replace(b"logo: example-", b"# logo: ")
    return _start(path, text, BOOKS / "brand.schema.json" if schema else None)


def _start(path: str | os.PathLike[str], text: bytes, schema: Path | None) -> list[Path]:
    output_format(path, ("yaml", "yml"))
    if os.path.lexists(path):
        raise InputError("exists already, and was left as it is. Choose another name.", path)
    files = {Path(path): text}
    if schema:
        files[Path(path)] = f"# yaml-language-server: $schema={schema.name}\n".encode() + text
        if not os.path.lexists(beside := Path(path).with_name(schema.name)):
            files[beside] = schema.read_bytes()
    write_files(*((target, [data]) for target, data in files.items()))
    return list(files)
