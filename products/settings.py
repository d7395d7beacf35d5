"""The values that options have when they are left out, which may depend on other options."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tilefolio.generator.layouts.layout import Layout


def picked(options: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}


def layout_settings(layout: "Layout") -> dict[str, Any]:
    """A layout's values, as one would type them for the options of the same names."""
    from tilefolio.generator.layouts.bundled import bundled, read_named
    from tilefolio.generator.layouts.paper import paper_name
    from tilefolio.generator.layouts.theme import read_theme

    themes = (x for x in bundled("theme") if read_theme(read_named("theme", x)) == layout.theme)
    least, most = min(layout.margins), max(layout.margins)
    return {
        "paper": paper_name(layout.paper),
        "orientation": "landscape" if layout.paper[0] > layout.paper[1] else "portrait",
        "margins": f"{least:.3g} to " * (least < most) + f"{most:.3g} mm",
        "gutter": f"{layout.gutter:.3g} mm",
        "theme": next(themes, None),
        "text_size": f"{layout.text_size:g} pt",
        "impose": layout.impose,
        "duplex": layout.duplex,
    }


def page_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """For a product that is printed in the usual layouts."""
    from tilefolio.generator.layouts.layoutfile import DEFAULT, load_layout

    return layout_settings(load_layout(options.get("layout"))) | {"layout": DEFAULT}
