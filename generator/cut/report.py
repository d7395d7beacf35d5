"""The report on a laser job: its settings, its sheets and its files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tilefolio.common.lengths import mm
from tilefolio.generator.cut.sheets import CutSheet
from tilefolio.generator.parts.geometry import length
from tilefolio.generator.parts.nesting import extent
from tilefolio.generator.parts.part import Size


@dataclass(frozen=True)
class SheetReport:
    """Lengths are in millimetres."""

    path: Path | None  # a stream has none
    size: Size
    used: Size  # the rectangle round the parts
    parts: int  # pieces cut in place count as one with their frame
    area: float  # of the parts
    cut_length: float
    score_length: float
    colour: str

    @classmethod
    def of(cls, sheet: CutSheet, path: Path | None) -> Self:
        box, parts = extent(sheet.placed), [each.part for each in sheet.placed]
        used, area = (box.width, box.height), sum(part.shape.area for part in parts)
        cuts = sum(length(part.outlines + part.holes + part.seams) for part in parts)
        scores = sum(length(score) for part in parts for score in part.scores)
        return cls(path, sheet.size, used, len(parts), area, cuts, scores, sheet.colour)

    @property
    def use(self) -> float:
        """The share of the sheet that becomes parts."""
        return self.area / (self.size[0] * self.size[1])

    def __str__(self) -> str:
        colour = f" ({self.colour})" if self.colour else ""
        used = mm(*self.used, decimals=1)
        score = f", score {self.score_length / 1000:.2f} m" if self.score_length else ""
        parts = f"{self.parts} part{'s' * (self.parts != 1)}"
        return (
            f"{self.path or 'Sheet'}{colour}: {parts} within {used}, "
            f"using {self.use:.0%} of a {mm(*self.size)} sheet; "
            f"cut length {self.cut_length / 1000:.2f} m{score}"
        )


@dataclass(frozen=True)
class CutReport:
    """Printing it gives what the command prints."""

    description: tuple[str, ...]
    sheets: tuple[SheetReport, ...]
    files: tuple[Path, ...]  # previews included
    unit: float | None = None  # None for the fit test
    tray: Size | None = None  # finished, outside
    diagram: Path | None = None  # of how the box goes together

    def __str__(self) -> str:
        lines = [*self.description, *map(str, self.sheets)]
        if self.sheets[1:]:
            total = sum(sheet.cut_length for sheet in self.sheets) / 1000
            lines.append(f"In all: {len(self.sheets)} sheets, cut length {total:.2f} m")
        lines += [f"{self.diagram}: how the box goes together"] * bool(self.diagram)
        own = {self.diagram, *(sheet.path for sheet in self.sheets)}
        return "\n".join(lines + [f"{path}: preview" for path in self.files if path not in own])
