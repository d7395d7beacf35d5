"""Reading layouts. Options go through the same readers as a file's keys, and override them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import lcm
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.language import speaking
from tilefolio.common.yamlfile import Node
from tilefolio.common.yamlnode import shortened
from tilefolio.generator.drawing.colours import WHITE, legible
from tilefolio.generator.drawing.fonts import read_face
from tilefolio.generator.drawing.geometry import POINT
from tilefolio.generator.layouts.brand import Brand, read_brand
from tilefolio.generator.layouts.bundled import FOLDER, bundled, read_named
from tilefolio.generator.layouts.given import refusal, refuse_unused
from tilefolio.generator.layouts.layout import FIELDS, SECTIONS, Density, Layout, Margins, Running
from tilefolio.generator.layouts.paper import Size, paper_name, parse_paper
from tilefolio.generator.layouts.shops import INCH, SHOPS, STOCKS, Shop
from tilefolio.generator.layouts.theme import Theme, read_theme
from tilefolio.generator.options import IMPOSITION

T = TypeVar("T")

DEFAULT = "standard"
_OPTIONS = "options"  # stands for the file of a value that came as an option
_RIVALS = {"per_page", "figure_size"}
_MOST_PER_PAGE = 10_000
_LEAST_BODY = 15  # mm
_NOTHING = ("", "none", "false", "no", "off")
_SIDES = {"left": "inner", "right": "outer", "inside": "inner", "outside": "outer"}


def _folder(node: Node) -> Path:
    """Where paths in this value count from. An option's "file" has no folder."""
    return Path(node.file).parent


def _listed(node: Node) -> list[Node]:
    """A list, or words with commas or spaces between them."""
    if node.is_text:
        return [replace(node, value=word) for word in re.findall(r"[^\s,;]+", node.word("a list"))]
    return node.items()


def _by_side(node: Node, sides: tuple[str, ...]) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, field in node.fields((*sides, *_SIDES)).items():
        if found.setdefault(_SIDES.get(key, key), field) is not field:
            raise field.error(f"'{key}' names a side that is already given. Remove one of them.")
    return found


def _margins(node: Node) -> dict[str, float]:
    if node.is_mapping:
        return {side: each.length() for side, each in _by_side(node, Margins._fields).items()}
    if node.is_list:
        raise node.expected("one length, or lengths by name, such as {top: 10mm, inner: 15mm}")
    return dict.fromkeys(Margins._fields, node.length())


def _template(node: Node) -> str:
    if isinstance(node.value, dict) and len(node.value) == 1:
        # Without quotes, YAML reads {title} as a mapping.
        [(key, inside)] = node.value.items()
        node = node if inside.value else replace(node, value=f"{{{key}}}")
    text = node.text().strip()
    for field in re.findall(r"\{(\w+)\}", text):
        if field.lower() not in FIELDS:
            raise node.error(f"{{{shortened(field)}}} is unknown. {suggestion(field, FIELDS)}")
    return text


def _running(node: Node) -> Running:
    if node.is_mapping and not all(key.lower() in FIELDS for key in node.entries()):
        parts = _by_side(node, Running._fields)
        return Running(**{side: _template(part) for side, part in parts.items()})
    text = _template(node) if node.value or node.comment else ""
    words = [part.strip() for part in text.split("|")]
    if len(words) > 3:
        raise node.expected("at most three parts: inner | centre | outer")
    if len(words) == 1:
        return Running() if text.lower() in _NOTHING else Running(centre=text)
    return Running(words[0], "".join(words[1:-1]), words[-1])


def _per_page(node: Node) -> Density:
    number = re.sub(r"(?i)^(up ?to|at most)\s*", "", word := node.word("a number"))
    return Density(replace(node, value=number).integer(1, _MOST_PER_PAGE), number == word)


def _length(node: Node, least: float, most: float, unit: str = "mm") -> float:
    """A length within bounds, in `unit`. A bare number has that unit too."""
    length = node.length(unit) / (POINT if unit == "pt" else 1)
    if not least <= round(length, 6) <= most:
        raise node.expected(f"from {least:g} to {most:g} {unit}")
    return length


def read_unit(node: Node) -> float:
    """The length of a grid's unit in a real puzzle."""
    return _length(node, 1, 1000)


def _sections(node: Node) -> tuple[str, ...]:
    names = [item.choice((*SECTIONS, "all", "none")) for item in _listed(node)]
    return tuple(name for name in SECTIONS if name in names or "all" in names)


def _paper(node: Node) -> Size:
    return node.parsed(parse_paper, "a paper such as A4, or a size such as 6x9in")


def _theme(node: Node) -> Theme:
    if node.is_mapping:
        return read_theme(node)
    try:
        return read_theme(read_named("theme", node.word("a theme's name or file"), _folder(node)))
    except InputError as error:
        raise (error if error.file else node.error(error.cause)) from None


def _colours(node: Node) -> dict[str, str]:
    """Colours by piece, from a mapping or from text such as "F=red, I=#0080ff"."""
    if node.is_mapping:
        return {name: each.colour() for name, each in node.entries().items()}
    pairs = [part.partition("=") for part in re.split("[,;]", node.word("colours by piece"))]
    if not all(name.strip() and sign for name, sign, _ in pairs):
        raise node.expected("colours by piece, such as F=red, I=teal")
    return {name.strip(): replace(node, value=colour).colour() for name, _, colour in pairs}


def _signature(node: Node) -> int:
    pages = node.integer(4, 10_000)
    if pages % 4:
        raise node.expected("a multiple of 4, since a folded sheet holds four pages")
    return pages


def read_duplex(node: Node) -> str:
    edge = re.sub(r"(?i)[ _-]?edge$", "", node.word("short or long"))
    return replace(node, value=edge).choice(("short", "long"))


_READERS: dict[str, Callable[[Node], Any]] = {
    "paper": _paper,
    "orientation": lambda node: node.choice(("portrait", "landscape")),
    "margins": _margins,
    "gutter": Node.length,
    "mirror": Node.boolean,
    "per_page": _per_page,
    "figure_size": lambda node: Density(figure_size=_length(node, 5, 5000)),
    "spacing": lambda node: _length(node, 0.5, 100),
    "rotate": Node.boolean,
    "letters": Node.boolean,
    "header": _running,
    "footer": _running,
    "sections": _sections,
    "thumb_index": Node.boolean,
    "theme": _theme,
    "mono": Node.boolean,
    "colours": _colours,
    "title": Node.text,
    "author": Node.text,
    "brand": lambda node: read_brand(node.word("a brand file"), _folder(node)),
    "font": lambda node: read_face(named_file(node.word("a font file"), _folder(node))),
    "text_size": lambda node: _length(node, 4, 72, "pt"),
    "min_text": lambda node: _length(node, 1, 72, "pt"),
    "min_line": lambda node: _length(node, 0, 6, "pt") * POINT,
    "bookmarks": Node.boolean,
    "min_pages": lambda node: node.integer(1, 1000),
    "page_multiple": lambda node: node.integer(1, 64),
    "shop": lambda node: SHOPS.get(node.choice((*SHOPS, "none"))),
    "stock": lambda node: node.choice(STOCKS),
    "impose": lambda node: node.choice(("saddle", "none")),
    "signature": _signature,
    "duplex": read_duplex,
    "sheet": _paper,
    "creep": lambda node: _length(node, 0, 1),
    "two_pass": lambda node: node.choice(("same", "reversed", "none")),
}
KEYS = ("description", "based_on", *_READERS)


def _apply(values: dict[str, Any], new: Mapping[str, Any]) -> None:
    if "theme" in new:
        values.pop("mono", None)
    for key, value in new.items():
        if key == "margins":
            value = values.get(key, {}) | value
        elif key == "paper" and value[0] > value[1] and "orientation" not in new:
            values["orientation"] = "landscape"
        values["density" if isinstance(value, Density) else key] = value


def _read_keys(keys: Mapping[str, object]) -> dict[str, Any]:
    """The values of one file's keys, or of the options. They must not contradict each other."""
    if keys.keys() >= _RIVALS:
        cause = "and a number per page each set the other. Give one, not both."
        raise refusal("figure_size", keys["figure_size"], cause)
    new: dict[str, Any] = {key: read_option(key, keys[key], _READERS[key]) for key in keys}
    if "theme" in new and new.get("mono") and not new["theme"].mono:
        cause = "would replace the theme that is given with it. Give one of the two."
        raise refusal("mono", keys["mono"], cause)
    if "theme" in new:
        new.pop("mono", None)
    return new


def _file_values(name: str | PathLike[str]) -> tuple[dict[str, Any], dict[str, Node]]:
    """A layout's values, and the keys that the file sets itself."""
    fields = read_named("layout", name).fields(KEYS)
    based_on = fields.get("based_on")
    base = based_on.choice(bundled("layout")) if based_on else DEFAULT
    values = {} if name == DEFAULT else _file_values(base)[0]
    own = {key: node for key, node in fields.items() if key in _READERS}
    _apply(values, _read_keys(own))
    return values, own


def read_option(key: str, value: object, read: Callable[[Node], T]) -> T | None:
    """An option's value, read as a file's key would be."""
    if isinstance(value, Node):  # from a book file, which knows its place
        return read(value)
    if isinstance(value, Mapping):
        value = [f"{name}={each}" for name, each in value.items()]
    text = ",".join(value) if isinstance(value, list | tuple) else str(value)
    try:
        return None if value is None else read(Node(text, _OPTIONS, None, option(key)))
    except InputError as error:
        raise InputError(error.cause) if error.file == _OPTIONS else error from None


def load_layout(layout: str | PathLike[str] | None = None, **options: object) -> Layout:
    """A bundled layout or a layout file, with the options' values in place of its own."""
    spoken: list[Any] = [options.pop(key, None) for key in ("language", "phrases")]
    with speaking(*spoken):  # only to check them
        values, in_file = _file_values(layout or DEFAULT)
    given = {key: value for key, value in options.items() if value is not None}
    for key in options.keys() - _READERS:
        raise TypeError(f"unknown option '{key}'. {suggestion(key, _READERS)}")
    _apply(values, _read_keys(given))
    # What the user chose is refused if it can't be. What a bundled layout chose may give way.
    chosen: dict[str, object] = {
        key: node for key, node in in_file.items() if FOLDER not in Path(node.file).parents
    }
    chosen |= given
    if values.pop("mono", False):
        values["theme"] = read_theme(read_named("theme", "mono"))
    values["paper"] = tuple(
        sorted(values["paper"], reverse=values.pop("orientation") != "portrait")
    )
    values["margins"] = Margins(**values["margins"])
    loaded = Layout(**values, given=given)
    # An option may switch off what some of a file's keys depend on, as `--mono` does its colours.
    for switch, off, keys, where in (
        (
            "impose",
            loaded.impose == "none",
            IMPOSITION[1:],
            f"without {option('impose', 'saddle')}",
        ),
        ("shop", not loaded.shop, ["stock"], "without a print shop's layout, kdp or lulu"),
    ):
        if off:
            refuse_unused(given if switch in given else chosen, keys, where)
    if loaded.theme.mono:
        refuse_unused(given if given.keys() & {"mono", "theme"} else chosen, ["colours"], "in grey")
    if loaded.impose != "none":
        if not loaded.mirror and "mirror" in chosen and "impose" not in given:
            raise refusal("mirror", chosen["mirror"], "must be true, since folded pages face.")
        loaded = replace(loaded, mirror=True)
    if loaded.brand:
        loaded = _branded(loaded, loaded.brand, chosen)
    if loaded.shop:
        loaded = _within_rules(loaded, loaded.shop, chosen)
    if loaded.text_size < loaded.min_text - 1e-6 and "text_size" in chosen:
        cause = f"is below {loaded.min_text:g} pt, the least that this layout prints ('min_text')."
        raise refusal("text_size", chosen["text_size"], cause)
    return _checked(loaded)


def _branded(layout: Layout, brand: Brand, chosen: Mapping[str, object]) -> Layout:
    """The brand's colour and name, unless the user's theme and footer say otherwise."""
    theme, footer = layout.theme, layout.footer
    colour = brand.colours.main or brand.colours.accent
    if colour and theme.accent == read_theme(read_named("theme", "colour")).accent:
        theme = replace(theme, accent=legible(colour, WHITE))
    if "footer" not in chosen and not footer.centre and not layout.shop:
        footer = footer._replace(centre="{brand}")
    return replace(layout, theme=theme, footer=footer, credits=brand.credits)


def _within_rules(layout: Layout, shop: Shop, chosen: Mapping[str, object]) -> Layout:
    """The layout with the shop's least sizes. Raises if a value that was chosen breaks a rule."""

    def rejected(key: str, rule: str) -> InputError:
        cause = f"breaks a rule of {shop.name}, which would reject the file: {rule}."
        return refusal(key, chosen.get(key), cause)

    if not shop.prints(layout.paper):
        key = "orientation" if shop.prints(layout.paper[::-1]) else "paper"
        raise rejected(key, shop.trim_rule())
    top, bottom, _, outer = layout.margins
    if min(top, bottom, outer) < (least := shop.outer_margin * INCH) - 1e-6:
        rule = f"the top, bottom and outer margins are {shop.outer_margin:g} in ({least:g} mm)"
        raise rejected("margins", f"{rule} or more")
    if layout.impose != "none":
        raise rejected("impose", "it takes single pages, and folds them itself")
    if not layout.mirror:
        raise rejected("mirror", "left-hand pages have their inner margin on the right")
    fewest = shop.stocks[layout.stock].fewest_pages
    for key, allowed, rule in (
        (
            "min_text",
            layout.min_text > shop.min_text - 1e-6,
            f"text is {shop.min_text:g} pt or more",
        ),
        (
            "text_size",
            layout.text_size > shop.min_text - 1e-6,
            f"text is {shop.min_text:g} pt or more",
        ),
        (
            "min_line",
            layout.min_line / POINT > shop.min_line - 1e-6,
            f"lines are {shop.min_line:g} pt or more",
        ),
        ("bookmarks", shop.bookmarks or not layout.bookmarks, "the PDF has no bookmarks"),
        ("min_pages", layout.min_pages >= fewest, f"a book has {fewest} pages or more"),
    ):
        if key in chosen and not allowed:
            raise rejected(key, rule)
    return replace(
        layout,
        min_text=max(layout.min_text, shop.min_text),
        min_line=max(layout.min_line, shop.min_line * POINT),
        bookmarks=layout.bookmarks and shop.bookmarks,
        min_pages=max(layout.min_pages, fewest),
        page_multiple=lcm(layout.page_multiple, 2),  # every leaf has two sides
    )


def _checked(layout: Layout) -> Layout:
    body = layout.body()
    for room, way, causes in (
        (body.width, "across", "the margins and the gutter"),
        (body.height, "down", "the margins, the header and the footer"),
    ):
        if room < _LEAST_BODY:
            raise InputError(
                f"the layout doesn't fit {paper_name(layout.paper)} paper: {causes} leave "
                f"{max(room, 0):.0f} mm {way} the page, and it needs at least {_LEAST_BODY} mm. "
                "Choose larger paper or smaller margins."
            )
    return layout
