"""Colours as people type them."""

import re

from tilefolio.common.errors import InputError, suggestion


def named_colour(word: str) -> str | None:
    """The colour with this CSS name in lower case, as "#rrggbb"."""
    from PIL.ImageColor import colormap, getrgb

    return "#{:02x}{:02x}{:02x}".format(*getrgb(word)) if word in colormap else None


def parse_colour(text: str) -> str:
    """Read `#f80`, `#ff8800`, `ff8800` or a CSS name such as `dark orange`, as "#rrggbb"."""
    word = re.sub(r"[\s_-]", "", text.lower())
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (match[1] or "".join(2 * digit for digit in match[2]))

    if colour := named_colour(word):
        return colour

    from PIL.ImageColor import colormap

    hint = suggestion(word, colormap)
    if not hint.endswith("?"):
        hint = 'Write a name such as red, or six hex digits such as "#ff0000".'
    raise InputError(f"'{text[:60]}' is not a colour. {hint}")
