"""Mending slips that have only one meaning, before YAML misreads or refuses them. No line moves.

They are a missing space after a colon, a word processor's quotes, a # that starts a colour or a
number, a // comment, and a Markdown fence.
"""

import bisect
import json
import re

from tilefolio.common.errors import InputError
from tilefolio.common.limits import NESTING
from tilefolio.common.yamlnode import shortened

DRAWN = "!drawn"  # the tag of a list that was typed as the lines of one picture

_END = r"(?= *(?:[,\]}\n]|\Z)| +#)"
_LEAD = re.compile(r" *(?:-(?: +|$))*", re.MULTILINE)
_ODD_KEY = r"""[^-\s#:,\[\]{}"'“”„‘’|>&*!/`][^\n#:,\[\]{}"]{0,60}(?=:\s)"""  # such as No. 1 or F'
KEY = re.compile(rf"""("[^"\n]*" *|'[^'\n]*' *|[^\W\d][\w -]*|{_ODD_KEY}):(?!//|\\)( *)""")
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|' + r"'(?:[^']|'')*'", re.DOTALL)
_AFTER_QUOTE = re.compile(rf"{_END}| *//")
_COLOUR = re.compile(rf"(#[0-9a-fA-F]{{3}}(?:[0-9a-fA-F]{{3}})?){_END}")
_CURLY = re.compile(rf"[“”„‘’]([^“”‘’\n]*)[“”‘’]{_END}")
_NUMBERED = re.compile(r"""([^\W\d][^\n#:,\[\]{}]{0,200} #\d+\w?)(?= *[,\]}])""")  # Piece #3
_FLOW_PLAIN = re.compile(r"(?:[^\s,\[\]{}]| +(?![ #]))+|.", re.DOTALL)
_FLOW_SPACE = re.compile(r"[\s,]*")
_FOREIGN = re.compile(r"```\w* *$|// .*", re.MULTILINE)
_LINE = re.compile(r".*\n?")
_SURROGATES = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


class Mender:
    """Steps through a file once, and copies or rewrites each part. Tabs are `tab` wide.

    A format with values that are no YAML overrides `name_under`, `owns`, `block` and `scalar`.
    """

    def __init__(self, text: str, file: str, tab: int) -> None:
        self.text, self.file, self.tab = text.expandtabs(tab), file, tab
        self.typed = text.split("\n")  # with their tabs
        self.line_ends = [end.start() for end in re.finditer("\n", self.text)]
        self.at = 0
        self.done: list[str] = []

    def name_under(self, parent: str, key: str) -> str:
        """The name by which the other methods know a key. A list's item has the empty key."""
        return key

    def owns(self, key: str) -> bool:
        """Whether the key's value, or each item of it, is for `block` to read."""
        return False

    def block(self, key: str, depth: int) -> bool:
        """Step over a value that lies on the following lines, if there is one."""
        return False

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        return self.put(match, match[0]) if match else ""

    def put(self, match: re.Match[str], text: str) -> str:
        self.at = match.end()
        self.done.append(text)
        return text

    def quote(self, pattern: re.Pattern[str], in_brackets: bool) -> bool:
        """Put the pattern's first group in quotes, if it is the whole value here."""
        match = pattern.match(self.text, self.at)
        if not match or (not in_brackets and self.text.startswith(",", match.end())):
            return False
        return bool(self.put(match, json.dumps(match[1], ensure_ascii=False)))

    def dropped(self) -> bool:
        match = _FOREIGN.match(self.text, self.at)
        if match:
            self.put(match, "")
        return bool(match)

    def line(self) -> int:
        return bisect.bisect_left(self.line_ends, self.at) + 1

    def indent(self, index: int) -> int:
        return len(re.split(r"\S", self.typed[index], maxsplit=1)[0].expandtabs(self.tab))

    def key(self) -> str:
        match = KEY.match(self.text, self.at)
        if not match:
            return ""
        self.put(match, match[0] if match[2] else f"{match[0]} ")
        return match[1].strip("\"' ").casefold()

    def _is_closed(self, quoted: re.Match[str]) -> bool:
        """Whether the closing quote belongs to this value, and not to one on a later line."""
        first = self.line() - 1
        later = range(first + 1, first + 1 + quoted[0].count("\n"))
        return not later or (
            bool(_AFTER_QUOTE.match(self.text, quoted.end()))
            and not any(
                self.indent(index) <= self.indent(first)
                and re.match(r"\s*(?:- |[\w-]+:\s)", self.typed[index])
                for index in later
            )
        )

    def scalar(self, key: str, in_brackets: bool = False) -> bool:
        """Step over a value that is in quotes or should be, if one starts here."""
        patterns = (_CURLY, _COLOUR, _NUMBERED) if in_brackets else (_CURLY, _COLOUR)
        if any(self.quote(pattern, in_brackets) for pattern in patterns):
            return True
        if not self.text.startswith(('"', "'"), self.at):
            return False
        match = QUOTED.match(self.text, self.at)
        if not match or not self._is_closed(match):
            typed = shortened(self.typed[self.line() - 1])
            cause = f"can't read '{typed}': a quote opens here and is never closed."
            raise InputError(cause, self.file, self.line())
        text = match[0]
        if text.startswith('"'):  # JSON writes an emoji as two escapes
            text = _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
        return bool(self.put(match, text))

    def brackets(self, key: str) -> None:
        """Step over a list or mapping in brackets, which is the value of `key`."""
        keys: list[str] = []  # of the brackets that are open
        while self.at < len(self.text):
            character = self.text[self.at]
            if character in "[{]}":
                self.at += 1
                self.done.append(character)
                if character in "[{":
                    keys.append(key)
                else:
                    keys.pop()
                if not keys:
                    return
                if len(keys) > NESTING.most:
                    raise NESTING.refusal(len(keys), self.file, self.line())
            elif inner := self.key():
                key = self.name_under(keys[-1], inner)
                continue
            elif not self.scalar(key, in_brackets=True) and not self.dropped():
                self.take(_LINE if character == "#" else _FLOW_PLAIN)
            key = keys[-1]
            self.take(_FLOW_SPACE)

    def mended(self) -> str:
        above = [(-1, "")]  # the keys that the line lies under, with their depths
        while self.at < len(self.text):
            lead = self.take(_LEAD)
            key, depth = self.key(), len(lead)
            is_item = not key
            if key:
                above = [parent for parent in above if parent[0] < depth]
                above.append((depth, key := self.name_under(above[-1][1], key)))
            elif "-" in lead:
                above = [parent for parent in above if parent[0] <= lead.index("-")]
                parent = above[-1][1]
                if self.owns(item := self.name_under(parent, "") or parent):
                    key, depth = item, lead.rfind("-") + 1
            if self.owns(key) and self.block(key, depth):
                pass
            elif self.text.startswith(("[", "{"), self.at):
                self.brackets(key)
            elif self.text.startswith(("|", ">"), self.at):
                depth = lead.rfind("-") if is_item else len(lead)
                self.take(re.compile(rf".*(?:\n(?: {{{depth + 1}}}.*| *(?=\n)))*"))
            elif key or "-" in lead:
                self.scalar(key)
            else:
                self.dropped()
            self.take(_LINE)
        return "".join(self.done)
