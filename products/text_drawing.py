"""Line drawings in text: each Braille character is 2 dots across and 4 down, all about square."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from tilefolio.catalog.path import Contour, Point, bounds, flattened

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row and column
_BLANK = 0x2800


class _Character:
    """The dots of one character, and the slopes of the lines through it."""

    def __init__(self) -> None:
        self.dots = 0
        self.slopes: set[str] = set()

    def text(self, ascii_only: bool) -> str:
        if not self.dots:
            return " "
        if not ascii_only:
            return chr(_BLANK + self.dots)
        return "+" if self.slopes >= {"-", "|"} else max(self.slopes)


def _slope(start: Point, end: Point) -> str:
    eighths = round(math.atan2(end[1] - start[1], end[0] - start[0]) / (math.pi / 4))
    return "-\\|/"[eighths % 4]


def sketch(
    contours: Sequence[Contour],
    labels: Iterable[tuple[Point, str]],
    scale: float,
    ascii_only: bool,
) -> list[str]:
    """The contours at `scale` dots to the unit, with each label on its point."""
    left, top, right, bottom = bounds(contours)

    def dot(x: float, y: float) -> tuple[int, int]:
        # Rounding twice makes an edge that two pieces share fall on the same dots.
        across, down = (math.floor(round(at * scale, 3) + 0.5) for at in (x - left, y - top))
        return max(across, 0), max(down, 0)

    width, height = dot(right, bottom)
    canvas = [[_Character() for _ in range(width // 2 + 2)] for _ in range(height // 4 + 2)]
    for contour in contours:
        for ends in itertools.pairwise(flattened(contour, 0.1 / scale)):
            (x0, y0), (x1, y1) = sorted(dot(*end) for end in ends)
            steps, slope = max(x1 - x0, abs(y1 - y0), 1), _slope(*ends)
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                canvas[y // 4][x // 2].dots |= _DOTS[y % 4][x % 2]
                canvas[y // 4][x // 2].slopes.add(slope)
    rows = [[character.text(ascii_only) for character in row] for row in canvas]
    for point, label in labels:
        x, y = dot(*point)
        if y // 4 < len(rows):
            rows[y // 4][x // 2 : x // 2 + len(label)] = label
    return "\n".join("".join(row).rstrip() for row in rows).rstrip().split("\n")


def side_by_side(blocks: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    """The blocks of lines in columns, as many as fit, with a blank line before each row."""
    pitch = max(len(line) for block in blocks for line in block) + 3
    across = max(1, (width + 2) // pitch)
    for start in range(0, len(blocks), across):
        yield ""
        for lines in itertools.zip_longest(*blocks[start : start + across], fillvalue=""):
            yield "".join(line.ljust(pitch) for line in lines).rstrip()
