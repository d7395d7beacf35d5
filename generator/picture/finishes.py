"""What parts are made of, and the colour that this gives each spot. Colours are linear RGB."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from tilefolio.generator.drawing.colours import channels, lightness
from tilefolio.generator.picture.textures import Decal, Values, column, grain

GAMMA = 2.2


def linear(colour: str) -> Values:
    return column(*((each / 255) ** GAMMA for each in channels(colour)))


class Spots(NamedTuple):
    """Points on a part's surface, in its own coordinates."""

    x: Values
    y: Values
    z: Values
    engraving: Decal | None  # if they are on its engraved face
    seed: int  # that of the part

    def engraved(self, x: float = 0, y: float = 0) -> Values | float:
        """From 0 to 1, this far from each spot."""
        return self.engraving.at(self.x + x, -self.y - y) if self.engraving else 0.0


@dataclass(frozen=True)
class Finish(ABC):
    colour: str
    gloss: ClassVar[float]  # 1 reflects the lamps as polished plastic does

    @abstractmethod
    def face(self, spots: Spots) -> Values:
        """The colours on a level face."""

    @abstractmethod
    def edge(self, spots: Spots) -> Values:
        """The colours on any other."""


@dataclass(frozen=True)
class Wood(Finish):
    """Oiled plywood, with the dark edges that a laser leaves."""

    figure: float = 0.2  # how much its grain shows
    ply: float = 3
    gloss = 0.22

    def face(self, spots: Spots) -> Values:
        along, across, tone = np.random.default_rng(spots.seed).random(3).tolist()
        figure = grain(spots.x + 800 * along, spots.y + 480 * across + 9 * spots.z)
        # Darker wood is redder too.
        depth = column(0.8, 1.05, 1.4) * (figure * self.figure + 0.14 * (tone - 0.5))
        colours: Values = linear(self.colour) * np.exp(-depth)
        if not spots.engraving:
            return colours
        burnt = spots.engraved()
        # The wall of the cut shades the side that is nearer the lamp.
        floor = linear("#5e3519") * (0.3 + 0.7 * spots.engraved(-0.25, 0.2)) * np.exp(-0.5 * figure)
        floor *= min(1, 1.7 * lightness(self.colour) ** 2)
        colours += (floor - colours) * burnt
        return colours

    def edge(self, spots: Spots) -> Values:
        layers = spots.z / self.ply
        core = np.cos(2 * np.pi * layers)  # the veneers burn less than what is between them
        glue = np.exp(-(((layers - np.rint(layers)) * self.ply / 0.16) ** 2))
        streaks = grain(spots.z + 50 * np.floor(layers), 0.7 * (spots.x + 0.6 * spots.y))
        burnt = (0.7 * linear("#5f3a20") + 0.1 * linear(self.colour)) * np.exp(-0.3 * streaks)
        colours: Values = burnt * (1 + 0.22 * core + 0.5 * glue)
        return colours


@dataclass(frozen=True)
class Acrylic(Finish):
    """Opaque cast acrylic. Engraving frosts it."""

    gloss = 1.0

    def face(self, spots: Spots) -> Values:
        colour = linear(self.colour) ** 1.3
        frost = linear("#f6f6f4" if lightness(self.colour) < 0.8 else "#8d9096")
        colours: Values = colour + (frost - colour) * (0 * spots.x + 0.9 * spots.engraved())
        return colours

    def edge(self, spots: Spots) -> Values:
        return linear(self.colour) ** 1.5 + np.full_like(spots.x, 0.015)


@dataclass(frozen=True)
class Plastic(Finish):
    """Printed in layers. Its engravings are part of the solid."""

    sunk: tuple[float, ...] = ()  # the heights of their floors
    gloss = 0.55

    def face(self, spots: Spots) -> Values:
        lines = grain(spots.x + spots.y, 1.5 * (spots.x - spots.y))
        colours: Values = linear(self.colour) ** 1.15 * (1 - 0.025 * lines)
        colours *= 1 - 0.6 * spots.engraved()
        # An engraving is shallower than the shadow maps are fine, so its dimness is painted on.
        for level in self.sunk:
            colours[:, np.abs(spots.z - level) < 0.05] *= 0.5
        return colours

    def edge(self, spots: Spots) -> Values:
        layers = grain(spots.x + spots.y, 2 * spots.z)
        colours: Values = linear(self.colour) ** 1.15 * (0.88 - 0.05 * layers)
        return colours
