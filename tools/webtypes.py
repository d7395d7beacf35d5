"""Writes web/types.d.ts from the Python types of the web app's calls. Run it with no arguments."""

import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

from msgspec import inspect as types

from tilefolio.products.screen.page import PlayPage
from tilefolio.web.calls import CALLS, OTHER_REPLIES

FILE = Path(__file__).parent.parent / "web" / "types.d.ts"
_HEAD = """\
// What the page and the server send each other.
// Generated from the Python types by tools/webtypes.py. Edit those, and run it again.

type Point = [x: number, y: number];
type Box = [left: number, top: number, width: number, height: number];
/** The keys of some cells, or of corners in their order. */
type Sites = string[];
type Value = string | number | boolean;
"""
_PLAIN = {
    types.AnyType: "any",
    types.NoneType: "null",
    types.BoolType: "boolean",
    types.IntType: "number",
    types.FloatType: "number",
    types.StrType: "string",
}
_ALIASES = {"[number, number]": "Point", "[number, number, number, number]": "Box"}


class Declarations:
    """The interfaces that some types need. Each class is declared once, under its own name."""

    def __init__(self) -> None:
        self._classes: dict[str, Any] = {}
        self._replies: set[str] = set()

    def name(self, annotation: Any, reply: bool) -> str:
        return self._name(types.type_info(annotation), reply)

    def _name(self, info: Any, reply: bool) -> str:
        def inner(each: Any) -> str:
            return self._name(each, reply)

        if type(info) in _PLAIN:
            return _PLAIN[type(info)]
        if isinstance(info, types.LiteralType):
            return " | ".join(map(json.dumps, info.values))
        if isinstance(info, types.UnionType):
            return " | ".join(dict.fromkeys(map(inner, info.types)))
        if isinstance(info, types.TupleType):
            name = f"[{', '.join(map(inner, info.item_types))}]"
            return _ALIASES.get(name, name)
        if isinstance(info, types.CollectionType):
            item = inner(info.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        if isinstance(info, types.DictType):
            return f"Record<string, {inner(info.value_type)}>"
        name = info.cls.__name__
        is_new = name not in self._classes or (reply and name not in self._replies)
        if self._classes.setdefault(name, info).cls is not info.cls:
            raise TypeError(f"two classes that the page uses are named {name}")
        if reply:
            self._replies.add(name)
        for field in info.fields if is_new else ():
            inner(field.type)
        return str(name)

    def lines(self) -> Iterator[str]:
        """A field with a default is optional in a request. A reply always has it."""
        for name, info in sorted(self._classes.items()):
            about = " ".join((info.cls.__doc__ or "").split())
            yield f"\n/** {about} */" if about else ""
            yield f"interface {name} {{"
            source = inspect.getsource(info.cls)
            for field in info.fields:
                if comment := re.search(rf"^    {field.name}: .*  # (.*)", source, re.MULTILINE):
                    yield f"  /** {comment[1]} */"
                mark = "" if field.required or name in self._replies else "?"
                yield f"  {field.encode_name}{mark}: {self._name(field.type, False)};"
            yield "}"


def declarations() -> str:
    known, calls = Declarations(), []
    for name, call in sorted(CALLS.items()):
        hints = get_type_hints(call.function)
        request = known.name(hints["request"], False) if "request" in hints else "object"
        early = known.name(call.early, True) if call.early else "never"
        calls.append(f"  {name}: [{request}, {known.name(hints['return'], True)}, {early}];")
    for each in (*OTHER_REPLIES, PlayPage):
        known.name(each, True)
    about = "/** For each call: its request, its result, and what it may send ahead. */"
    return "\n".join(
        [_HEAD.rstrip(), *known.lines(), "", about, "interface Calls {", *calls, "}\n"]
    )


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
