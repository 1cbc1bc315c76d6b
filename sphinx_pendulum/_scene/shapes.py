"""The shapes of a picture. x runs right and y down; colours are roles, not values."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sphinx_pendulum._scene.curves import Curve, Points
from sphinx_pendulum._scene.tracks import Array, Value

Label = str | Mapping[str, str]
"""Text that is the same in every language, or text by language."""

FONT_SIZE = 14.5
TIME_COLOURS = 9
"""The roles ``time0`` to ``time8`` run from dark to bright."""
HUES = 25
"""The roles ``hue0`` to ``hue24`` make a rainbow."""
_RUN_DASHES = ((), (5, 2), (1.5, 2), (7, 2, 1.5, 2))


@dataclass(frozen=True)
class Style:
    stroke: str | None = None
    fill: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()
    keeps_width: bool = False
    """For a line that is stretched."""
    still_dash: tuple[float, ...] = ()
    """A dash for stills only, which may be printed without colour."""


@dataclass(frozen=True, eq=False)
class Lines:
    """Straight strokes, each through its points. With a fill they are closed."""

    strokes: Sequence[Sequence[complex] | Points]
    style: Style


@dataclass(frozen=True, eq=False)
class Spline:
    curve: Curve
    style: Style


@dataclass(frozen=True)
class Circle:
    centre: complex
    radius: float
    style: Style
    hook: str = ""
    """A public name for authors' stylesheets."""


@dataclass(frozen=True, eq=False)
class Dots:
    points: Points
    radius: float
    colour: str


@dataclass(frozen=True)
class Text:
    at: complex
    """A point on the baseline."""
    label: Label
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = "text"
    halo: bool = False
    """Keeps it readable over lines."""


@dataclass(frozen=True, eq=False)
class Group:
    """Scales its children, turns them clockwise by ``angle`` degrees, then moves them."""

    children: Sequence[Shape]
    x: Value = 0
    y: Value = 0
    angle: Value = 0
    scale_x: Value = 1
    scale_y: Value = 1
    opacity: Value = 1
    dash: Value = 0
    """How far into their pattern the children's dashes start."""
    hook: str = ""
    ghosts: bool = False
    """Whether a poster shows this group again, faintly, at later times."""
    keeps_size: bool = False
    """Whether its children stay as large when the narrow form of a panel shrinks the picture."""
    clip: complex = 0
    """The far corner of the box, from the origin, outside which nothing shows. 0 for none."""


@dataclass(frozen=True, eq=False)
class Trace:
    """A line that draws itself as time passes."""

    times: Array
    points: Points
    style: Style
    """A stroke of ``time`` runs from dark to bright."""
    jumps: Sequence[int] = ()
    """The indices of points that are not joined to the one before."""
    fade: float = np.inf
    """How many seconds a point stays visible."""
    marker: float = 0
    """The radius of a dot at the tip."""
    hook: str = ""


@dataclass(frozen=True, eq=False)
class Flipbook:
    """Whole pictures shown in turn, for a motion with too many parts for tracks."""

    frames: int
    picture: Callable[[float], Sequence[Shape]]
    """The still shapes at a time."""
    numbers: int
    """About how many describe one picture."""


Shape = Flipbook | Lines | Spline | Circle | Dots | Text | Group | Trace

SLOT = "slot"
"""The hook of a group that the wide and the narrow form of a panel share."""
MOTIONS = {"x": 0, "y": 0, "angle": 0, "scale_x": 1, "scale_y": 1, "opacity": 1, "dash": 0}
"""What a group can animate, outermost first, and the value at which each does nothing."""


@dataclass(frozen=True, eq=False)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]
    duration: float
    description: Label
    zoom: float = 1
    """Pixels per unit at the largest size it is shown. Errors are kept small at that size."""
    poster_time: float = 0
    """The instant that stands for the motion on paper."""
    ghost_step: float = 0
    """The time between the ghosts that follow that instant."""
    is_plot: bool = False
    is_still: bool = False
    narrow: Scene | None = None
    """What a phone shows of a wide panel. Its slots are empty, and take those of the wide one."""


def in_language(label: Label, language: str) -> str:
    return label if isinstance(label, str) else label[language]


def run_style(number: int) -> Style:
    """Tells the runs of a comparison apart, also on paper."""
    return Style(f"run{number}", width=1.4, still_dash=_RUN_DASHES[number % len(_RUN_DASHES)])
