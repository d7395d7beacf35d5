"""Numbers as a puzzle file types them, such as 12/5, 1-0.5*sqrt(2) or 2√3.

    sum     = product {("+" | "-") product}
    product = factor {["*" | "/"] factor}     with no sign between, a root or a bracket follows
    factor  = ("+" | "-" | "sqrt" | "√") factor | decimal | "(" sum ")"

The text is parsed by this grammar, and never evaluated as code.
"""

import functools
import re
from fractions import Fraction

from tilefolio.common.errors import InputError
from tilefolio.common.limits import NESTING, NUMBER_LENGTH, ROOTS
from tilefolio.common.yamlnode import shortened
from tilefolio.solver.grids.free.surds import Surd, sqrt, surd

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/"})
_TOKEN = re.compile(r"\s*((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[01]?[0-9]\b)?|[a-z]+|\S)")
_EXAMPLES = "Write a number as 3, 2.5, 12/5, 1-0.5*sqrt(2) or 2√3."
_LARGEST = 1e30  # of any part of a number, so that floats can always hold it


def plain(text: str) -> str:
    """The text in lower case, with typographic minus and times signs replaced by ASCII ones."""
    return text.translate(_SPELLINGS).lower().strip()


@functools.lru_cache(4096)
def parse_number(text: str, typed: bool = True) -> Surd:
    """Read an exact number. The caller adds the file and line to any InputError.

    A number that was not `typed`, but made by turning pieces, may have more roots.
    """
    NUMBER_LENGTH.check(len(text))
    parser = _Parser(text, 1 if typed else 4)
    value = parser.sum(0)
    if parser.tokens:
        raise parser.unexpected(parser.tokens[-1])
    return value


class _Parser:
    def __init__(self, text: str, leeway: int) -> None:
        self.text, self.leeway = text, leeway
        self.tokens: list[str] = _TOKEN.findall(plain(text))[::-1]
        self.roots: set[Surd] = set()

    def fault(self, cause: str) -> InputError:
        return InputError(f"'{shortened(self.text)}' is no number: {cause}")

    def unexpected(self, token: str) -> InputError:
        cause = f"'{shortened(token)}' is out of place" if token else "it ends too soon"
        return self.fault(f"{cause}. {_EXAMPLES}")

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def sum(self, depth: int) -> Surd:
        value = self.product(depth)
        while sign := self.take("+", "-"):
            value += self.product(depth) * (1 if sign == "+" else -1)
        return value

    def product(self, depth: int) -> Surd:
        value, sign = self.factor(depth), ""
        while self.tokens and self.tokens[-1] in ("*", "/", "sqrt", "√", "("):
            before, sign = sign, self.take("*", "/")
            if before == "/" and not sign:
                raise self.fault("it can be read in two ways. Put brackets round the divisor.")
            factor = self.factor(depth)
            if sign == "/" and not factor:
                raise self.fault("it divides by zero.")
            value = value / factor if sign == "/" else value * factor
            if value and not 1 / _LARGEST < abs(float(value)) < _LARGEST:
                raise self.fault("it is far too large or too small.")
        return value

    def factor(self, depth: int) -> Surd:
        NESTING.check(depth)
        token = self.tokens.pop() if self.tokens else ""
        if token in ("+", "-"):
            return self.factor(depth + 1) * (1 if token == "+" else -1)
        if token in ("sqrt", "√"):
            if (radicand := self.factor(depth + 1)) < 0:
                raise self.fault("it takes the root of a negative number.")
            self.roots |= (root := sqrt(radicand)).roots
            ROOTS.check(len(self.roots) // self.leeway)
            return root
        if token == "(":
            value = self.sum(depth + 1)
            if not self.take(")"):
                raise self.unexpected(self.tokens[-1] if self.tokens else "")
            return value
        if not re.match(r"\.?[0-9]", token):
            raise self.unexpected(token)
        if abs(float(token)) > _LARGEST:
            raise self.fault("it is far too large.")
        return surd(Fraction(token))
