"""Exact real numbers made of fractions and square roots, roots of roots included."""

import functools
import math
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias, Union

# A product of square roots: that of a whole number with no square factor, and those of radicands
# that are irrational, or too large to factorise.
Root: TypeAlias = "tuple[int, frozenset[Surd]]"
Form: TypeAlias = tuple[tuple[tuple[Root, int], ...], int]  # a surd's terms and its divisor
Real: TypeAlias = Union["Surd", int, Fraction]

_NONE: "frozenset[Surd]" = frozenset()
_RATIONAL: Root = (1, _NONE)
_ROUNDING = 1e-14  # a generous bound on the relative error of a term as a float
_TRIAL = 1000  # the largest factor that is looked for
_REMEMBERED = 1 << 15  # results of each operation
_HASH_STEPS = 1 << 20  # to a unit
_HASH_OFFSET = Fraction(381_966_011, 10**9)  # keeps simple numbers away from the steps


class Surd:
    """A sum of square roots with rational factors. Every comparison is exact.

    Floats decide a comparison when their error bound allows; otherwise the roots are squared away.
    Equal surds hash alike, however they are written, but not as an equal int or Fraction does.
    """

    __slots__ = ("_error", "_hash", "_value", "divisor", "form", "terms")

    def __init__(self, terms: "dict[Root, int]", divisor: int = 1) -> None:
        if 0 in terms.values():
            terms = {root: factor for root, factor in terms.items() if factor}
        if divisor != 1 and (common := math.gcd(divisor, *terms.values())) != 1:
            terms = {root: factor // common for root, factor in terms.items()}
            divisor //= common
        self.terms, self.divisor = terms, divisor
        self.form: Form = tuple(terms.items()), divisor
        self._value, self._error = 0.0, -1.0
        self._hash: int | None = None

    def __reduce__(self) -> tuple[type["Surd"], tuple["dict[Root, int]", int]]:
        return Surd, (self.terms, self.divisor)

    @property
    def fraction(self) -> Fraction | None:
        """Its value, if it is written without roots."""
        if len(self.terms) > (_RATIONAL in self.terms):
            return None
        return Fraction(self.terms.get(_RATIONAL, 0), self.divisor)

    @property
    def roots(self) -> "set[Surd]":
        """The square roots in it, without their factors."""
        return {Surd({root: 1}) for root in self.terms if root != _RATIONAL}

    @property
    def depth(self) -> int:
        """How deeply roots lie within roots."""
        return max((inner.depth + 1 for _, nested in self.terms for inner in nested), default=0)

    def __add__(self, other: Real) -> "Surd":
        return _sum(self.form, surd(other).form, 1)

    def __sub__(self, other: Real) -> "Surd":
        return _sum(self.form, surd(other).form, -1)

    def __rsub__(self, other: Real) -> "Surd":
        return _sum(surd(other).form, self.form, -1)

    def __neg__(self) -> "Surd":
        return _sum(ZERO.form, self.form, -1)

    def __abs__(self) -> "Surd":
        return -self if self.sign() < 0 else self

    def __mul__(self, other: Real) -> "Surd":
        return _product(self.form, surd(other).form)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Real) -> "Surd":
        return self * surd(other)._inverse()

    def __rtruediv__(self, other: Real) -> "Surd":
        return self._inverse() * other

    def _inverse(self) -> "Surd":
        if (fraction := self.fraction) is not None:
            return surd(1 / fraction)
        a, b, radicand, root = self._split()
        if norm := a * a - b * b * radicand:
            return (a - b * root) * norm._inverse()
        if not self:
            raise ZeroDivisionError
        return (a * 2)._inverse()  # the root is none: a equals b times it

    def _split(self) -> "tuple[Surd, Surd, Surd, Surd]":
        """a, b, r and √r, such that this is a + b√r, and √r is no part of a, b or r."""
        inner = _NONE.union(*(nested for _, nested in self.terms))
        factor, taken = 1, _NONE
        if inner:
            radicand = max(inner, key=lambda each: (each.depth, float(each)))
            taken = frozenset([radicand])
        else:
            factor = max(n for n, _ in self.terms)
            for n, _ in self.terms:
                factor = common if (common := math.gcd(factor, n)) > 1 else factor
            radicand = surd(factor)
        a, b = {}, {}
        for (n, nested), amount in self.terms.items():
            if n % factor == 0 and taken <= nested:
                b[n // factor, nested - taken] = amount
            else:
                a[n, nested] = amount
        return Surd(a, self.divisor), Surd(b, self.divisor), radicand, Surd({(factor, taken): 1})

    def __float__(self) -> float:
        if self._error < 0:
            values, error = [], sys.float_info.min
            for (n, nested), factor in self.terms.items():
                value = low = high = factor / self.divisor * math.sqrt(n)
                for inner in nested:
                    value *= math.sqrt(max(0.0, float(inner)))
                    low *= math.sqrt(max(0.0, float(inner) - inner._error))
                    high *= math.sqrt(max(0.0, float(inner) + inner._error))
                values.append(value)
                error += abs(high - low) + abs(high) * _ROUNDING
            self._value = math.fsum(values)
            self._error = error
        return self._value

    def sign(self) -> int:
        value = float(self)
        if abs(value) > self._error:
            return 1 if value > 0 else -1
        if len(self.terms) < 2:
            return sum(1 if factor > 0 else -1 for factor in self.terms.values())
        a, b, radicand, _ = self._split()
        first, second = a.sign(), b.sign()
        if first * second >= 0:
            return first or second
        terms = (a * a - b * b * radicand).terms  # scaled next, so that floats can hold them
        return first * Surd(terms, max(map(abs, terms.values()), default=1)).sign()

    def _compare(self, other: Real) -> int:
        other = surd(other)
        if self.form == other.form:
            return 0
        difference = float(self) - float(other)
        if abs(difference) > self._error + other._error:
            return 1 if difference > 0 else -1
        return (self - other).sign()

    def __bool__(self) -> bool:
        return bool(self.terms) and self.sign() != 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Surd):
            return self is other or (hash(self) == hash(other) and self._compare(other) == 0)
        if not isinstance(other, int | Fraction):
            return NotImplemented
        return self._compare(other) == 0

    def __lt__(self, other: Real) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Real) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Real) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Real) -> bool:
        return self._compare(other) >= 0

    def __floor__(self) -> int:
        value = float(self)
        low, high = math.floor(value - self._error), math.floor(value + self._error)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self >= middle else (low, middle - 1)
        return low

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __int__(self) -> int:
        return math.floor(self) if self >= 0 else math.ceil(self)

    def __floordiv__(self, other: Real) -> int:
        return math.floor(self / other)

    def __rfloordiv__(self, other: Real) -> int:
        return math.floor(other / self)

    def __hash__(self) -> int:
        if self._hash is None:
            steps = float(self) * _HASH_STEPS + 0.381_966_011
            error = self._error * _HASH_STEPS + _ROUNDING
            if math.floor(steps - error) == math.floor(steps + error):
                self._hash = math.floor(steps)
            else:
                self._hash = math.floor(self * _HASH_STEPS + _HASH_OFFSET)
        return self._hash

    def __str__(self) -> str:
        """As a puzzle file may give it, such as 1-sqrt(2)/2."""
        words = []
        for (n, nested), factor in self.terms.items():
            share = Fraction(abs(factor), self.divisor)
            roots = [f"sqrt({n})"] * (n > 1) + sorted(f"sqrt({inner})" for inner in nested)
            top = "*".join([str(share.numerator)] * (share.numerator > 1 or not roots) + roots)
            bottom = f"/{share.denominator}" * (share.denominator > 1)
            words.append((len(nested), n, f"{'-' if factor < 0 else '+'}{top}{bottom}"))
        return "".join(word for *_, word in sorted(words)).removeprefix("+") or "0"

    __repr__ = __str__


def surd(number: Real) -> Surd:
    if isinstance(number, Surd):
        return number
    return _rational(number)


@functools.lru_cache(1024)
def _rational(number: int | Fraction) -> Surd:
    return _shared(Surd({_RATIONAL: number.numerator}, number.denominator).form)


# A puzzle's corners are a few hundred numbers, which are combined again and again. So results are
# remembered, and those of one form are one object, which tuples and sets compare by identity.


@functools.lru_cache(_REMEMBERED)
def _shared(form: Form) -> Surd:
    return Surd(dict(form[0]), form[1])


@functools.lru_cache(_REMEMBERED)
def _sum(one: Form, other: Form, sign: int) -> Surd:
    (first, below), (second, under) = one, other
    terms = {root: factor * under for root, factor in first}
    for root, factor in second:
        terms[root] = terms.get(root, 0) + sign * below * factor
    return _shared(Surd(terms, below * under).form)


@functools.lru_cache(_REMEMBERED)
def _product(one: Form, other: Form) -> Surd:
    terms: dict[Root, int] = {}
    divisor, squared = one[1] * other[1], []
    for (m, mine), a in one[0]:
        for (n, theirs), b in other[0]:
            common = math.gcd(m, n)
            root = m * n // (common * common), mine ^ theirs if theirs else mine
            if mine and (shared := mine & theirs):
                squared.append(math.prod(shared, start=Surd({root: a * b * common}, divisor)))
            else:
                terms[root] = terms.get(root, 0) + a * b * common
    return _shared(sum(squared, Surd(terms, divisor)).form)


ZERO, ONE = surd(0), surd(1)


def total(numbers: Iterable[Surd]) -> Surd:
    return sum(numbers, ZERO)


def sqrt(number: Real) -> Surd:
    """Raises ValueError if the number is negative."""
    number = surd(number)
    if (sign := number.sign()) <= 0:
        if sign:
            raise ValueError("a negative number has no square root")
        return ZERO
    content = math.gcd(*number.terms.values())
    outside = _root_of_whole(content * number.divisor) * Surd({_RATIONAL: 1}, number.divisor)
    if number.fraction is not None:
        return outside
    inside = Surd({root: factor // content for root, factor in number.terms.items()})
    return outside * (_denested(inside) or Surd({(1, frozenset([inside])): 1}))


def _denested(number: Surd) -> Surd | None:
    """√(a + b√r) as a sum of two plain roots, which it is if a² - b²r is a square."""
    a, b, radicand, _ = number._split()
    norm = a * a - b * b * radicand
    if a.fraction is None or norm.fraction is None or norm < 0:
        return None
    if (root := sqrt(norm)).fraction is None:
        return None
    return sqrt((a + root) / 2) + sqrt((a - root) / 2) * b.sign()


@functools.lru_cache(4096)
def _root_of_whole(number: int) -> Surd:
    outside = inside = 1
    for factor in range(2, _TRIAL + 1):
        if factor * factor > number:
            break
        while number % factor == 0:
            number //= factor
            if inside % factor:
                inside *= factor
            else:
                inside, outside = inside // factor, outside * factor
    if (root := math.isqrt(number)) ** 2 == number:
        return Surd({(inside, _NONE): outside * root})
    if number < _TRIAL**3:  # it is a prime or the product of two
        return Surd({(inside * number, _NONE): outside})
    return Surd({(inside, frozenset([surd(number)])): outside})
