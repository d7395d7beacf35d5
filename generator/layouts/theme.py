"""Themes: colours by role."""

from dataclasses import dataclass, replace
from typing import Any

from tilefolio.common.yamlfile import Node
from tilefolio.generator.drawing.colours import BLACK, WHITE, grey, lightness, mix
from tilefolio.generator.layouts.bundled import bundled, read_named

_ROLES = ("ink", "outline", "muted", "rule", "wash", "accent")
_KEYS = ("description", "based_on", *_ROLES, "pieces", "recolour", "mono")
_LAPS = ((WHITE, 0), (WHITE, 0.45), (BLACK, 0.2), (WHITE, 0.22), (BLACK, 0.1))


@dataclass(frozen=True)
class Theme:
    ink: str  # text, and the board's rim
    outline: str  # of every piece, on every page
    muted: str  # lesser text
    rule: str  # rules and grid lines
    wash: str  # empty boards and panels
    accent: str
    pieces: tuple[str, ...]
    recolour: bool  # a piece takes another of the colours rather than match a neighbour
    mono: bool

    def piece_colour(self, index: int) -> str:
        """Once the palette runs out, it goes round again in tints and shades."""
        lap, place = divmod(index, len(self.pieces))
        return mix(self.pieces[place], *_LAPS[0 if self.recolour else lap % len(_LAPS)])

    def on(self, fill: str) -> str:
        """The colour for a letter or an inner line that must show against `fill`."""
        if abs(lightness(fill) - lightness(self.ink)) > 0.25:
            return self.ink
        return WHITE if lightness(fill) < 0.5 else BLACK


def read_theme(node: Node) -> Theme:
    """A theme from its keys. Those that it lacks come from the theme that it is based on."""
    values = _values(node)
    theme = Theme(**values)
    if not theme.mono:
        return theme
    roles: dict[str, Any] = {role: grey(values[role]) for role in _ROLES}
    return replace(theme, pieces=tuple(map(grey, theme.pieces)), **roles)


def _values(node: Node) -> dict[str, Any]:
    fields = node.fields(_KEYS)
    fields.pop("description", None)
    based_on = fields.pop("based_on", None)
    values: dict[str, Any] = {}
    if len(fields) < len(_KEYS) - 2 or based_on:
        name = based_on.choice(bundled("theme")) if based_on else "colour"
        values = _values(read_named("theme", name))
    for key, field in fields.items():
        if key == "pieces":
            values[key] = tuple(item.colour() for item in field.items())
            if not values[key]:
                raise field.expected("a list of colours")
        else:
            values[key] = field.colour() if key in _ROLES else field.boolean()
    if "ink" in fields and "outline" not in fields:
        values["outline"] = values["ink"]
    return values
