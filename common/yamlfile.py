"""The one reader of YAML and JSON files that people type: puzzles, layouts and profiles.

YAML's own types are never used, since they turn 001011 into 521 and `no` into false. Every scalar
stays text until its reader asks for a type: see `Node`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from os import PathLike

import yaml

from tilefolio.common.errors import InputError
from tilefolio.common.limits import NESTING, YAML_VALUES
from tilefolio.common.textfile import CONTROL, read_text
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.common.yamlslips import DRAWN, Mender

__all__ = ["Node", "node_of", "parse_yaml", "read_yaml"]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Composer:
    """Builds nodes from the parser's events, within the limits."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.lines = file, text.split("\n")
        self.events: Iterator[yaml.Event] = yaml.parse(text, _LOADER)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.values, self.most_values = 0, YAML_VALUES.most

    def document(self) -> Node:
        found = [
            self.node(next(self.events), "", 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        found = [node for node in found if node.value]
        if found[1:]:
            raise found[1].error("a second document follows '---'. Give each a file of its own.")
        return found[0] if found else Node({}, self.file, None)

    def count(self, values: int, line: int) -> None:
        self.values += values
        if self.values > self.most_values:
            YAML_VALUES.check(self.values, self.file, line)

    def node(self, event: yaml.Event, key: str, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        line, before = event.start_mark.line + 1, self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"'*{event.anchor}' refers to nothing. If it is text, put it in quotes."
                raise InputError(cause, self.file, line)
            node, values = self.anchors[event.anchor]
            self.count(values, line)
            return replace(node, key=key)
        self.count(1, line)
        tag = getattr(event, "tag", None)
        if tag and not re.fullmatch(
            rf"tag:yaml.org,2002:(str|int|float|bool|seq|map)|{DRAWN}", tag
        ):
            cause = "YAML tags are not read. If text begins with '!', put it in quotes."
            raise InputError(cause, self.file, line)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, key, line)
        else:
            NESTING.check(depth + 1, self.file, line)
            if isinstance(event, yaml.SequenceStartEvent):
                node = Node(
                    list(self.children(key, depth)), self.file, line, key, drawn=tag == DRAWN
                )
            else:
                node = Node(self.mapping(depth), self.file, line, key)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before
        return node

    def scalar(self, event: yaml.ScalarEvent, key: str, line: int) -> Node:
        if event.style:
            return _text_node(event.value, self.file, line, key)
        if event.value in ("null", "~"):
            return Node(None, self.file, line, key)
        assert event.end_mark
        rest = "".join(self.lines[event.end_mark.line : event.end_mark.line + 1])
        comment = re.compile(r" *#(?:\S.*| \d+ *$)").match(rest, event.end_mark.column)
        return Node(event.value, self.file, line, key, comment[0].rstrip() if comment else "")

    def children(self, key: str, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, key, depth + 1)

    def mapping(self, depth: int) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for name in self.children("", depth):
            if not isinstance(name.value, str):
                raise name.error("a key must be a word. Check the brackets and colons here.")
            node = replace(self.node(next(self.events), name.value, depth + 1), line=name.line)
            if name.value == "<<":
                for other in node.items():
                    merged = other.entries() | merged
            elif name.value in own:
                raise name.error(
                    f"'{shortened(name.value)}' is given twice, here and on line "
                    f"{own[name.value].line}. Remove one of them."
                )
            else:
                own[name.value] = node
        return merged | own


def _text_node(text: str, file: str, line: int | str | None, key: str) -> Node:
    text = text.replace("\r\n", "\n")
    if control := CONTROL.search(text):
        raise InputError(f"text can't hold the character U+{ord(control[0]):04X}.", file, line)
    return Node(text, file, line, key)


def _syntax_error(error: yaml.YAMLError, text: str, file: str) -> InputError:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return InputError(f"this can't be read as YAML: {shortened(str(error))}", file)
    problem, context, mark = error.problem or "", error.context or "", error.problem_mark
    if "escape" in problem or "hexdecimal" in problem:
        fix = "Write a backslash twice, or use single quotes."
    elif "quoted scalar" in context:
        mark, fix = error.context_mark or mark, "A quote opens here and is never closed."
    elif "flow" in context and "node" not in context:
        mark = error.context_mark or mark
        fix = "Check that each bracket is closed, commas part the items, and # is in quotes."
    elif "simple key" in context:
        mark, fix = error.context_mark or mark, "Write it as 'key: value', or indent it."
    elif "mapping values" in problem:
        fix = "Line the keys up, end each in a colon, and put text that holds a colon in quotes."
    elif "cannot start any token" in problem or "alias" in context or "anchor" in context:
        fix = "Put the text in quotes."
    else:
        fix = "Check the indentation, the quotes and the brackets."
    lines = text.rstrip().split("\n")
    line = min(mark.line + 1, len(lines))
    return InputError(f"can't read '{shortened(lines[line - 1])}': {problem}. {fix}", file, line)


def parse_yaml(
    text: str, file: str | PathLike[str], mender: Callable[[str, str, int], Mender] = Mender
) -> Node:
    """Read text whose lines end in "\\n". An empty file is an empty mapping."""
    errors = []
    # YAML forbids tabs, but their width shows in whether the lines then make sense.
    for tab in (2, 4, 8) if "\t" in text else (0,):
        clean = mender(text, str(file), tab).mended()
        try:
            return _Composer(clean, str(file)).document()
        except yaml.YAMLError as error:
            errors.append(_syntax_error(error, text, str(file)))
    raise errors[0]


def read_yaml(path: str | PathLike[str]) -> Node:
    return parse_yaml(read_text(path), path)


def node_of(data: object, file: str, place: str | None = None) -> Node:
    """The node for data that is already in memory. `place` says where it lies in `file`."""
    values = 0

    def convert(value: object, key: str, depth: int) -> Node:
        nonlocal values
        values += 1
        YAML_VALUES.check(values, file, place)
        if isinstance(value, dict | list | tuple):
            NESTING.check(depth + 1, file, place)
        if isinstance(value, dict):
            entries = {str(k): convert(item, str(k), depth + 1) for k, item in value.items()}
            return Node(entries, file, place, key)
        if isinstance(value, list | tuple):
            return Node([convert(item, key, depth + 1) for item in value], file, place, key)
        if value is None:
            return Node(None, file, place, key)
        return _text_node(str(value), file, place, key)

    return convert(data, "", 0)
