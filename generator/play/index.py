"""A page of links to the files in a folder."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.play.page import html_page
from tilefolio.generator.play.scripts import styles


class IndexEntry(NamedTuple):
    file: str  # from the index's folder, with forward slashes
    title: str
    note: str


def index_page(title: str, groups: Mapping[str, Sequence[IndexEntry]], layout: Layout) -> bytes:
    def item(entry: IndexEntry) -> str:
        words = f'<b>{escape(entry.title)}</b> <span class="muted">{escape(entry.note)}</span>'
        return f'<li><a href="{quote(entry.file)}">{words}</a></li>\n'

    sections = (
        f"<section><h2>{escape(heading)}</h2>\n<ul>\n{''.join(map(item, entries))}</ul></section>\n"
        for heading, entries in groups.items()
        if entries
    )
    body = f'<main class="index">\n{"".join(sections)}</main>'
    return html_page(title, layout, styles("page", "index"), body)
