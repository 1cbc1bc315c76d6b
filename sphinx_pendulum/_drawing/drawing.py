"""What a system returns as the picture of one run: its marks, and how they want to be shown."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._text.phrases import Words


@dataclass(frozen=True, eq=False)
class Particle:
    """A part, reduced to its centre of mass. A frame of reference can move with it."""

    name: str
    at: Place
    mass: Number | None = 0
    """It is 0 for a part that has none, such as an anchor, and None if it is not known."""
    label: Words = ""
    """What the reader calls it. By default that is its name."""
    also_known_as: tuple[str, ...] = ()
    has_forces: bool = True
    """Whether ``show: forces`` draws those on it, in a system that has no ``System.forces``."""

    @property
    def known_mass(self) -> Number:
        """The mass, or 0 if it is not known."""
        return 0 if self.mass is None else self.mass


@dataclass(frozen=True, eq=False)
class Drawing:
    """The picture of one run, in metres and with y up. The core chooses the scale."""

    marks: Sequence[Mark]
    """The things to draw. Later ones cover earlier ones. With none, the figure has only plots."""
    floor: float | None = None
    """The height of the floor, if there is one."""
    has_scale: bool = False
    """Whether the legend has a bar from which to read lengths."""
    length_unit: str = "m"
    """The unit that is written on that bar."""
    ruler_reach: float = 0
    """If not 0, a ruler replaces that bar. It reaches this far to either side of x = 0."""
    is_lane: bool = False
    """Whether the motion is along one line, so that several runs lie one above the other."""
    has_mesh: bool = False
    """Whether it holds a mesh, which is drawn as a flip book however small it is."""
    arrow_factor: float | None = None
    """The factor for the usual length of arrows. By default it follows from the room they waste."""
    camera: tuple[float, float] | None = None
    """The azimuth and elevation to look from, in radians. By default the motion decides."""
    family: Hashable = None
    """Drawings in different panels share a scale only if this is the same for them."""
    is_best_midway: bool = False
    """Whether its bodies show best in the middle of their way, as on a slope, and not far out."""
    particles: Sequence[Particle] = ()
    """The parts, from which the core finds the centre of mass and the frames that move with one."""
    poster_time: float | None = None
    """The instant that stands for the motion on paper. By default the most telling one does."""
