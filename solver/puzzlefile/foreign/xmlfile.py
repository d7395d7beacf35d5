"""Reading XML, gzipped or not, within limits and with the line of each element."""

import gzip
import io
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from xml.parsers import expat

from tilefolio.common.errors import InputError
from tilefolio.common.limits import NESTING, XML_BYTES, YAML_VALUES
from tilefolio.common.textfile import plain_text
from tilefolio.common.yamlnode import Node
from tilefolio.solver.puzzlefile.foreign.formats import GZIP

_CONTROL = re.compile(
    rb"[\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]|&#(?:-\d+|[12]?\d|3[01]|x[01]?[\da-fA-F]);"
)


@dataclass
class XmlElement:
    tag: str
    node: Node  # its place
    attributes: dict[str, str]
    children: "list[XmlElement]" = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def all(self, *path: str) -> "list[XmlElement]":
        """The elements that these tags lead to, from the children down."""
        if not path:
            return [self]
        children = (child for child in self.children if child.tag == path[0])
        return [found for child in children for found in child.all(*path[1:])]

    def number(self, name: str, default: int | None = None) -> int:
        if name not in self.attributes and default is None:
            raise self.node.error(f"<{self.tag}> lacks its '{name}'.")
        value = self.attributes.get(name, str(default))
        return replace(self.node, value=value, key=name).integer(0, 2**32)

    def words(self, text: str) -> str:
        """Text from this element, on one line."""
        return " ".join(plain_text(text, self.node.file).split())


class _Builder:
    """Drives expat itself, since importing the SAX reader takes longer than reading a puzzle."""

    def __init__(self, file: str, skipped: Collection[str]) -> None:
        self.file, self.skipped = file, skipped
        self.open = [XmlElement("", Node(None, file, None), {})]
        self.inside_skipped = self.kept = 0
        self.parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.characters, self.doctype

    def doctype(self, *declaration: object) -> None:
        """Only a DOCTYPE can declare entities, which could grow without bound or name files."""
        raise InputError("XML entities and a DOCTYPE are not read. Remove them.", self.file)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self.inside_skipped or name in self.skipped:
            self.inside_skipped += 1
            return
        node = Node(None, self.file, self.parser.CurrentLineNumber)
        self.kept += 1
        YAML_VALUES.check(self.kept, self.file, node.line)
        NESTING.check(len(self.open), self.file, node.line)
        self.open[-1].children.append(element := XmlElement(name, node, attributes))
        self.open.append(element)

    def end(self, name: str) -> None:
        if self.inside_skipped:
            self.inside_skipped -= 1
        else:
            self.open.pop()

    def characters(self, content: str) -> None:
        if not self.inside_skipped:
            self.open[-1].texts.append(content)


def _as_utf8(data: bytes) -> bytes:
    """BurrTools names no encoding, and writes text in its system's: UTF-8, or else Latin-1.

    It also keeps control characters in comments, which XML forbids.
    """
    if b"\0" in data[:4]:  # UTF-16
        return data
    if not re.search(rb"(?i)encoding\s*=\s*.(?!utf-?8)", data[:100].partition(b"?>")[0]):
        try:
            data.decode()
        except UnicodeDecodeError:
            data = data.decode("cp1252", "replace").encode()
    return _CONTROL.sub(b" ", data)


def read_xml(data: bytes, file: str, skipped: Collection[str]) -> XmlElement:
    """An element whose child is the document's root. Those named in `skipped` are left out."""
    XML_BYTES.check(len(data), file)
    if data.startswith(GZIP):
        try:
            with gzip.open(io.BytesIO(data)) as stream:
                data = stream.read(XML_BYTES.most + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"can't be unzipped, so it is damaged: {error}.", file) from None
        XML_BYTES.check(len(data), file)
    data = _as_utf8(data)
    builder = _Builder(file, skipped)
    try:
        builder.parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}."
        raise InputError(cause, file, error.lineno) from None
    except (LookupError, ValueError) as error:  # an encoding that expat lacks
        raise InputError(f"this XML can't be read: {error}.", file) from None
    return builder.open[0]
