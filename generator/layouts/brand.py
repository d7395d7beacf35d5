"""A maker's brand file. docs/reference/brand.md describes each key."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError
from tilefolio.common.yamlfile import Node, read_yaml

if TYPE_CHECKING:
    from tilefolio.generator.layouts.logo import Logo

DESIGNS = ("classic", "modern", "pattern", "playful")  # of covers
KEYS = ("name", "logo", "colours", "design", "address", "website", "notices", "credits", "$schema")
_SOURCES = "{sources}"


class BrandColours(NamedTuple):
    """Of a brand or a cover. Where one is None, the design chooses it."""

    main: str | None = None
    accent: str | None = None
    paper: str | None = None


_NO_COLOURS = BrandColours()


@dataclass(frozen=True)
class Brand:
    name: str
    logo: "Logo | None" = None
    colours: BrandColours = _NO_COLOURS
    design: str | None = None
    address: str = ""  # on one line or several
    website: str = ""
    notices: tuple[str, ...] = ()
    credits: tuple[str, ...] | None = None  # None credits the puzzles' sources

    @property
    def contact(self) -> str:
        """The address and the website, on one line."""
        lines = (line.strip(" ,") for line in self.address.split("\n"))
        return " · ".join(filter(None, [", ".join(filter(None, lines)), self.website]))


def credit_lines(credits: Iterable[str] | None, sources: Iterable[str]) -> list[str]:
    """The user's lines, with the puzzles' source lines in place of {sources}."""
    own = list(dict.fromkeys(filter(None, sources)))
    lines = (_SOURCES,) if credits is None else credits
    return list(filter(None, (line.replace(_SOURCES, "\n".join(own)) for line in lines)))


def read_lines(node: Node) -> tuple[str, ...]:
    """One text or a list of them. "none" is an empty list."""
    lines = tuple(filter(None, map(_line, node.items())))
    return () if [line.lower() for line in lines] in (["none"], ["false"], ["no"]) else lines


def _line(node: Node) -> str:
    if isinstance(node.value, dict) and len(node.value) == 1:
        # Without quotes, YAML reads "Warning: small parts" and {sources} as mappings.
        [(key, rest)] = node.value.items()
        return f"{key}: {rest.text().strip()}" if rest.value else f"{{{key}}}"
    return node.text().strip()


def read_colours(node: Node) -> BrandColours:
    """Colours by role, or up to three in the order of the roles."""
    if node.is_mapping:
        fields = node.fields(BrandColours._fields)
        return BrandColours(**{role: each.colour() for role, each in fields.items()})
    items = node.items()
    if node.is_text:
        items = [Node(word, node.file, node.line, node.key) for word in node.word().split(",")]
    if len(items) > len(BrandColours._fields):
        raise node.expected("at most three colours: main, accent and paper")
    return BrandColours(*(each.colour() for each in items))


def read_brand(path: str | PathLike[str], folder: str | PathLike[str] = "") -> Brand:
    """`path` counts from `folder`, and the logo's name from the brand file's own."""
    root = read_yaml(path := named_file(path, folder))
    if not root.is_mapping:
        raise root.error("this is not a brand file, which has a line that starts 'name:'.")
    fields = root.fields(KEYS, required=["name"])
    fields["name"].word("the maker's name")
    return Brand(
        name=" ".join(fields["name"].text().split()),
        logo=_logo(fields["logo"], path.parent) if "logo" in fields else None,
        colours=read_colours(fields["colours"]) if "colours" in fields else _NO_COLOURS,
        design=fields["design"].choice(DESIGNS) if "design" in fields else None,
        address="\n".join(read_lines(fields["address"])) if "address" in fields else "",
        website=fields["website"].text().strip() if "website" in fields else "",
        notices=read_lines(fields["notices"]) if "notices" in fields else (),
        credits=read_lines(fields["credits"]) if "credits" in fields else None,
    )


def _logo(node: Node, folder: Path) -> "Logo":
    from tilefolio.generator.layouts.logo import read_logo

    name = node.word("an SVG or PNG file")
    try:
        if "://" in name:
            raise InputError("only a local file is read. Save it beside the brand file.")
        return read_logo(named_file(name, folder))
    except InputError as error:
        raise node.error(f"the logo '{name[:60]}' can't be used: {error.cause}") from None
