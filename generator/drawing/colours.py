"""Arithmetic on "#rrggbb" colours."""

import bisect
import functools

WHITE, BLACK = "#ffffff", "#000000"


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


@functools.lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` moved `share` of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def lightness(colour: str) -> float:
    """The colour's grey level from 0 to 1, as a black-and-white printer would render it."""
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


@functools.lru_cache(maxsize=4096)
def with_lightness(colour: str, wanted: float) -> str:
    """The same hue and saturation at this lightness. Mixing in black would turn it muddy.

    This is HLS without `colorsys`, whose last bit varies with the release of Python and tips ties.
    """
    own = channels(colour)
    extremes = max(own) + min(own)
    own_room = min(extremes, 510 - extremes) or 1

    def at(level: int) -> str:
        room = min(level, 255 - level)
        parts = (level + (2 * channel - extremes) * room / own_room for channel in own)
        return "#" + bytes(map(round, parts)).hex()

    return at(bisect.bisect(range(255), wanted, key=lambda level: lightness(at(level))))


def grey(colour: str) -> str:
    return mix(BLACK, WHITE, lightness(colour))


def contrast(colour: str, other: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21. Text needs 4.5, and large text 3."""

    def luminance(own: str) -> float:
        shares = (channel / 255 for channel in channels(own))
        red, green, blue = (
            x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    low, high = sorted(map(luminance, (colour, other)))
    return high / low


def legible(colour: str, ground: str, ratio: float = 4.5) -> str:
    """The colour, made just light or dark enough to have this contrast with the ground."""
    end = max(WHITE, BLACK, key=lambda each: contrast(each, ground))
    own, far = lightness(colour), lightness(end)
    tries = (with_lightness(colour, own + (far - own) * n / 20) if n else colour for n in range(20))
    return next((each for each in tries if contrast(each, ground) >= ratio), end)
