"""Lengths as people type them, in millimetres."""

import re

from tilefolio.common.errors import InputError

MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, '"': 25.4, "pt": 25.4 / 72}

# A comma before exactly three digits could mark thousands, so it is not read as a decimal point.
_NUMBER = r"\d{1,9}(?:\.\d*|,(?!\d{3}(?!\d))\d+)?|\.\d+"
_FRACTION = r"(?:\d{1,9}[ -])?\d{1,3}/[1-9]\d{0,2}"
_LENGTH = re.compile(rf"\s*({_NUMBER}|{_FRACTION})\s*({'|'.join(MILLIMETRES)})?\s*", re.IGNORECASE)


def parse_length(text: str, unit: str = "mm") -> float:
    """Read `20`, `20mm`, `0.5 in` or `1 1/8in`. A bare number is in `unit`."""
    match = _LENGTH.fullmatch(text)
    if not match:
        raise InputError(
            f"'{text}' is not a length. Write a number of 0 or more with mm, cm, in or pt, "
            "such as 20mm or 0.5in."
        )
    scale = MILLIMETRES[(match[2] or unit).lower()]
    if "/" not in match[1]:
        return float(match[1].replace(",", ".")) * scale
    if scale != MILLIMETRES["in"]:  # a bare 1/8 hardly means millimetres
        raise InputError(f"'{text}' is not a length. A fraction needs inches, as in 1/8in.")
    *whole, numerator, denominator = map(int, re.split("[ /-]", match[1]))
    return (sum(whole) + numerator / denominator) * scale


def parse_size(text: str) -> tuple[float, float]:
    """Read width x height. A unit at the end, as in `6x9in`, holds for both."""
    sides = re.split(r"[xX×*]", text)
    height = _LENGTH.fullmatch(sides[-1])
    if len(sides) != 2 or not height:
        raise InputError(f"'{text}' is not a size. Write width x height: 300x200 or 6x9in.")
    return parse_length(sides[0], height[2] or "mm"), parse_length(sides[1])


def mm(*lengths: float, decimals: int = 3) -> str:
    """A length or a size for a message, such as `300 x 200 mm`."""
    return " x ".join(f"{round(length, decimals):.10g}" for length in lengths) + " mm"
