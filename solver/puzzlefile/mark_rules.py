"""The keys that say which marks go together and how they look: `match`, `allow` and `legend`."""

import base64
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tilefolio.catalog.marks import JPEG_URL, picture_of
from tilefolio.common import scope
from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError
from tilefolio.common.limits import IMAGE_PIXELS
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.model.marks import Look, MarkRules
from tilefolio.solver.puzzlefile.marks import mark_name, words_of

RULE_KEYS = ("match", "allow", "legend")
_LONGEST_SIDE = 400  # pixels: 300 dpi on a card of 5 cm, and small enough for a puzzle file


def _match(node: Node) -> tuple[tuple[str, str], ...]:
    items = node.items()
    if len(items) == 2 and all(item.is_text and len(words_of(item)) == 1 for item in items):
        items = [node]
    pairs = []
    for item in items:
        if item.is_mapping:
            pairs += [(mark_name(n, own), mark_name(n)) for own, n in item.entries().items()]
        elif len(words := words_of(item)) == 2:
            pairs.append((mark_name(item, words[0]), mark_name(item, words[1])))
        else:
            raise item.error("'match' lists pairs of marks that meet, such as [[a, A], [b, B]].")
    return tuple(pairs)


def _allow(node: Node) -> dict[str, tuple[str, ...]]:
    allow = {}
    for own, item in node.entries().items():
        typed = "".join(words_of(item)) if item.value != [] else ""
        allow[mark_name(item, own)] = tuple(sorted({mark_name(item, each) for each in typed}))
    return allow


def _file(name: str) -> Path:
    """Whoever wrote the puzzle must not be able to pull in a picture from anywhere else."""
    if (folder := scope.current().beside) is None:
        raise InputError(
            "only a puzzle file on disk can name one. `tilefolio convert` writes a copy of it "
            "that holds its pictures."
        )
    if Path(name).anchor or ".." in Path(name).parts:
        raise InputError("it must lie in the puzzle file's folder, or in one below that.")
    return named_file(name, folder)


def _picture(node: Node) -> str:
    """The picture as a data URL, so that a catalog or a clean file needs no other file."""
    import PIL.Image
    import PIL.ImageOps

    name = node.word("the name of a PNG or JPEG file")
    if name.startswith(JPEG_URL) and picture_of(name):
        return name
    try:
        source = _file(name)
        with PIL.Image.open(source, formats=("PNG", "JPEG", "GIF", "WEBP")) as opened:
            IMAGE_PIXELS.check(opened.width * opened.height)
            image = PIL.ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, PIL.Image.DecompressionBombError, InputError) as error:
        cause = getattr(error, "cause", None) or getattr(error, "strerror", None)
        cause = cause or "it is no PNG or JPEG picture, or a damaged one."
        raise node.error(f"the picture '{shortened(name)}' can't be used: {cause}") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat = PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "white"), image)
    flat.convert("RGB").save(data := io.BytesIO(), "JPEG", quality=80)
    return JPEG_URL + base64.b64encode(data.getvalue()).decode()


def _look(node: Node) -> Look:
    if not node.is_mapping:
        is_file = node.text().casefold().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp"))
        return Look(picture=_picture(node)) if is_file else Look(node.colour())
    fields = node.fields(("colour", "picture"))
    return Look(
        fields["colour"].colour() if "colour" in fields else None,
        _picture(fields["picture"]) if "picture" in fields else "",
    )


def read_rules(fields: Mapping[str, Node]) -> MarkRules:
    looks = fields["legend"].entries() if "legend" in fields else {}
    return MarkRules(
        _match(fields["match"]) if "match" in fields else (),
        _allow(fields["allow"]) if "allow" in fields else {},
        {mark_name(node, name): _look(node) for name, node in looks.items()},
    )


def write_rules(rules: MarkRules) -> dict[str, Any]:
    keys = {
        "match": [list(pair) for pair in rules.match],
        "allow": {name: list(grounds) for name, grounds in rules.allow.items()},
        "legend": {
            name: {key: value for key, value in look._asdict().items() if value}
            for name, look in rules.legend.items()
            if any(look)
        },
    }
    return {key: value for key, value in keys.items() if value}
