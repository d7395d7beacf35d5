"""What all products share: their declaration, the handling of a request, and their result."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tilefolio.common.context import Context, usual_context
from tilefolio.common.errors import InputError
from tilefolio.common.options import Option, declared
from tilefolio.common.output import Target, path_of
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.products.settings import page_settings
from tilefolio.products.source import PUZZLE, PuzzleLike, PuzzleSource


@dataclass(frozen=True)
class Outcome:
    """What a product wrote."""

    files: tuple[Path, ...]
    report: str  # as the command prints it
    pages: int = 0  # of a printed product, before any imposition

    def __str__(self) -> str:
        return self.report


class ProductRequest(NamedTuple):
    """One call of a product, with its defaults filled in."""

    source: PuzzleSource
    output: Target
    context: Context
    options: Mapping[str, Any]  # those that were given

    def group(self, options: type) -> dict[str, Any]:
        """The given options that this TypedDict declares."""
        return {name: self.options[name] for name in declared(options) if name in self.options}


@dataclass(frozen=True)
class Product:
    """A product's function, and what a front end needs in order to offer it."""

    name: str  # also its command's
    make: Callable[..., Outcome]  # make(source, output, context=context, **options)
    declarations: type  # the TypedDict of its options
    title: str
    about: str
    output: Option
    formats: tuple[str, ...] = ("pdf",)  # to offer, the usual one first
    ending: str = ""  # follows the puzzle's name in the output's usual name
    source: Option = PUZZLE
    without: tuple[str, ...] = ()  # keys of `declarations` that it doesn't take
    leading: tuple[str, ...] = ()  # the options that matter most
    single: bool = False  # of a family, it takes one member
    preview: str = ""  # the usual format of its `preview`, if it has that option
    # From the options that are given, the values in force for those that are not.
    settings: Callable[[Mapping[str, Any]], Mapping[str, Any]] = page_settings
    about_family: str = ""  # in place of `about`, for a whole family

    @property
    def options(self) -> dict[str, Option]:
        """Its keyword options. Those whose `kind` is Path name further files to write."""
        found = declared(self.declarations)
        return {name: each for name, each in found.items() if name not in self.without}

    @contextmanager
    def request(
        self,
        puzzle: PuzzleLike | None,
        output: Target | None,
        context: Context | None,
        options: Mapping[str, Any],
    ) -> Iterator[ProductRequest]:
        """The block in which a product is made, once its outputs are known to be safe to write."""
        known = self.options
        if unknown := options.keys() - known.keys():
            raise TypeError(f"{self.name} has no option '{min(unknown)}'")
        given = {
            name: value
            for name, value in options.items()
            if value is not None and (value is not False or known[name].negatable)
        }
        source = PuzzleSource.of(
            puzzle, given.get("member"), given.get("by_pieces", False), given.get("pick")
        )
        output = output or named_after(source, f"{self.ending}.{self.formats[0]}")
        further = [name for name in given if known[name].kind is Path]
        inputs = [source.argument, *(given[name] for name in given if name not in further)]
        outputs = {"output": output} | {name: given[name] for name in further}
        taken = set()
        for name, target in outputs.items():
            if path := path_of(target):
                if (real := os.path.realpath(path)) in taken:
                    raise InputError(f"the {name} needs a file of its own.", path)
                taken.add(real)
                refuse_to_replace(path, [x for x in inputs if isinstance(x, str | os.PathLike)])
        with context or usual_context() as context:
            yield ProductRequest(source, output, context, given)


def named_after(source: PuzzleSource, ending: str) -> Path:
    """An output's default name. A puzzle's name that has the ending already doesn't repeat it."""
    stem = Path(source.name).stem.removesuffix(ending.partition(".")[0])
    return Path("-".join([stem, *re.findall(r"\w+", (source.member or "").lower())]) + ending)
