"""The play page's HTML."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape

from babel import Locale

from tilefolio.common.language import language_code, tr, trn
from tilefolio.generator.drawing.colours import WHITE, lightness, mix, with_lightness
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.play.packing import packed
from tilefolio.generator.play.scripts import phrases, script, styles

_COUNTS = (*range(200), 10**6)  # among them, every plural category of whole numbers
_LIGHTEST_ACCENT = 0.55  # white type stands on it


def translations() -> dict[str, str | dict[str, str]]:
    """The game's phrases in the job's language. One with a number has a text for each category."""
    category = Locale.parse(language_code(), sep="-").plural_form
    counts = {category(n): n for n in reversed(_COUNTS)}
    return {
        first: {name: trn(first, plural[0], n, n="{n}") for name, n in counts.items()}
        if plural
        else tr(first)
        for _, (first, *plural) in phrases()
    }


def colour_styles(layout: Layout) -> str:
    """The theme's colours and the brand's, in place of the style sheets' own."""
    theme, brand = layout.theme, layout.brand
    own = brand and not theme.mono and (brand.colours.main or brand.colours.accent)
    accent = own or theme.accent
    if lightness(accent) > _LIGHTEST_ACCENT:
        accent = with_lightness(accent, _LIGHTEST_ACCENT)
    colours = {
        "ink": theme.ink,
        "muted": theme.muted,
        "rule": theme.rule,
        "wash": theme.wash,
        "accent": accent,
        "desk": mix(theme.wash, theme.rule, 0.2),
        "hairline": mix(theme.rule, WHITE, 0.6),
    } | ({"good": theme.ink} if theme.mono else {})
    return f":root {{{''.join(f'--{name}: {value};' for name, value in colours.items())}}}"


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def html_page(title: str, layout: Layout, style: str, body: str, code: str = "") -> bytes:
    """A page with a masthead, which may run only `code`, and may load nothing."""
    style = styles("base") + style + colour_styles(layout)
    policy = (
        f"default-src 'none'; script-src {_allowed(code)}; style-src {_allowed(style)}; "
        "worker-src blob:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    brand = layout.brand
    logo = brand.logo.data_uri() if brand and brand.logo else ""
    image = f'<img src="{escape(logo)}" alt="{escape(brand.name)}">' if brand and logo else ""
    return f"""<!doctype html>
<html lang="{escape(language_code())}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header class="masthead"><div><h1>{escape(title)}</h1>
<p class="muted" id="subtitle" aria-live="polite"></p></div>{image}</header>
{body}
<script>{code}</script>
</body>
</html>
""".encode()


def play_page(data: object, title: str, layout: Layout, credits: Sequence[str]) -> bytes:
    """`data` is what static/js/page/ reads: a `PlayPage` of products/screen/."""
    brand = layout.brand
    lines = [*([brand.name, brand.contact, *brand.notices] if brand else []), *credits]
    footer = " · ".join(escape(line) for line in lines if line)
    plea = tr("Open this file in a web browser, with JavaScript switched on.")
    body = f"""<main id="main"><noscript><p class="placard">{escape(plea)}</p></noscript></main>
{f"<footer>{footer}</footer>" * bool(footer)}
<script id="data" type="text/plain">{packed(data)}</script>
<script id="worker" type="text/plain">{script("page/worker.js")}</script>"""
    style = styles("controls", "figures", "table", "game", "page")
    return html_page(title, layout, style, body, script("page/main.js"))
