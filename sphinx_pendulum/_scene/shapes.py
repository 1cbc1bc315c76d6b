"""The shapes that a picture is made of, and the ``Scene`` that holds them.

A point is x + iy in units of the picture, with x running right and y down. A colour is the name of
a role, such as ``rod`` or ``axis``, to which each renderer gives a value. A *hook* is a public name
by which an author's stylesheet can reach a shape.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._scene.bezier import Curve
from sphinx_pendulum._scene.tracks import Track, Value

Label = str | Mapping[str, str]
"""A text that is the same in every language, or the text in each language by its code."""

FONT_SIZE = 14.5
"""The size of all text, in units of the picture."""
TIME_COLOURS = 9
"""The number of the colours ``time0`` to ``time8``, which run from dark to bright."""
HUES = 25
"""The number of the colours ``hue0`` to ``hue24``, which make a rainbow."""
_RUN_DASHES = ((), (5, 2), (1.5, 2), (7, 2, 1.5, 2))


@dataclass(frozen=True)
class Style:
    """How a shape is painted."""

    stroke: str | None = None
    """The colour of its outline, if it has one."""
    fill: str | None = None
    """The colour of its inside, if it has one."""
    width: float = 1
    """The width of the outline."""
    dash: tuple[float, ...] = ()
    """The lengths of dashes and gaps in turn. It is empty for a solid line."""
    keeps_width: bool = False
    """Whether the line stays as wide when a group stretches it."""
    still_dash: tuple[float, ...] = ()
    """The dash that it has in stills only, since they may be printed without colour."""


@dataclass(frozen=True, eq=False)
class Lines:
    """Polylines, each through the points of one stroke. With a fill they are closed."""

    strokes: Sequence[Sequence[complex] | Points]
    style: Style


@dataclass(frozen=True, eq=False)
class Spline:
    """A smooth line of cubic Bézier curves."""

    curve: Curve
    style: Style


@dataclass(frozen=True)
class Circle:
    """A disc or a ring."""

    centre: complex
    radius: float
    style: Style
    hook: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    """Many discs of one size and colour, which are cheaper to write than as many circles."""

    points: Points
    radius: float
    colour: str


@dataclass(frozen=True)
class Text:
    """One line of text."""

    at: complex
    """The point on the baseline at which the text has its start, middle or end."""
    label: Label
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = "text"
    halo: bool = False
    """Whether it has a rim in the colour of the paper, which keeps it readable over lines."""


@dataclass(frozen=True, eq=False)
class Group:
    """Scales its children, turns them clockwise by ``angle`` degrees, then moves them.

    Each field of the type ``Value`` is a constant, or a track that changes with time.
    """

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
    is_record: bool = False
    """Whether it stays once it has appeared, as a trace does, and so is on every poster."""
    keeps_size: bool = False
    """Whether its children stay as large when the narrow form of a panel shrinks the picture."""
    as_still: Callable[[Sequence[float]], Sequence[Shape]] | None = None
    """Returns what takes its place in a still, from the times shown. A poster gives no times."""
    clip: complex = 0
    """If not 0, nothing shows outside the box from the group's origin to this corner."""

    @property
    def tracks(self) -> list[Track]:
        """Those of its own fields that change with time."""
        values = (getattr(self, motion) for motion in MOTIONS)
        return [value for value in values if isinstance(value, Track)]


@dataclass(frozen=True, eq=False)
class Trace:
    """A line that draws itself as time passes, reaching each point at its time."""

    times: Array
    points: Points
    style: Style
    """With the stroke ``time``, the line runs from dark to bright."""
    jumps: Sequence[int] = ()
    """The indices of points that are not joined to the one before."""
    fade: float = np.inf
    """How many seconds a point stays visible."""
    marker: float = 0
    """The radius of a dot at the tip, or 0 for no dot."""
    hook: str = ""


@dataclass(frozen=True, eq=False)
class Flipbook:
    """Whole pictures shown in turn, for a motion with too many parts for tracks."""

    frames: int
    """The number of pictures."""
    on_grid: Callable[[float], Sequence[Lines | Dots]]
    """Returns the shapes at a time, on a grid where whole numbers are exact enough."""
    fineness: int
    """How many times finer than the picture's units that grid is."""
    numbers: int
    """About how many numbers it takes to write one picture."""

    def picture(self, time: float) -> list[Shape]:
        """Returns the still shapes at a time, in the picture's units."""
        scale = 1 / self.fineness
        return [Group(self.on_grid(time), scale_x=scale, scale_y=scale)]


Shape = Flipbook | Lines | Spline | Circle | Dots | Text | Group | Trace

SLOT = "slot"
"""The hook of a group whose children the wide and the narrow form of a panel share."""
MOTIONS = {"x": 0, "y": 0, "angle": 0, "scale_x": 1, "scale_y": 1, "opacity": 1, "dash": 0}
"""The fields that a group can animate, outermost first, each with the value that does nothing."""


@dataclass(frozen=True)
class Poster:
    """The instants that one still shows of a whole motion."""

    time: float = 0
    """The instant whose pose is drawn in full."""
    ghost_step: float = 0
    """The time between the faint copies that follow that pose."""
    ghost_count: int = 0
    """The number of those copies."""


@dataclass(frozen=True, eq=False)
class Scene:
    """One panel of a figure, which shows a motion or a plot."""

    width: float
    height: float
    shapes: Sequence[Shape]
    """Its content, from the back to the front."""
    duration: float
    """The length of the run that its tracks and traces span."""
    description: Label
    """The text alternative, for a reader who cannot see it."""
    zoom: float = 1
    """The pixels per unit at its largest size. Errors are kept small at that size."""
    poster: Poster = Poster()
    """How a still stands for the motion."""
    is_plot: bool = False
    is_still: bool = False
    hook: str = ""
    """The hook of the whole panel, if it has one."""
    narrow: Scene | None = None
    """What a phone shows of a wide panel. Its slots are empty, and take those of the wide one."""


def in_language(label: Label, language: str) -> str:
    """Returns the label's text in that language."""
    return label if isinstance(label, str) else label[language]


def in_every_language(label: Label) -> list[str]:
    """Returns each text that the label may show."""
    return [label] if isinstance(label, str) else list(label.values())


def with_each_text(label: Label, change: Callable[[str], str]) -> Label:
    """Returns the label with that change made to its text in each language."""
    if isinstance(label, str):
        return change(label)
    return {language: change(text) for language, text in label.items()}


def run_style(number: int) -> Style:
    """Returns the style that tells a run from the others of its figure, also without colour."""
    return Style(f"run{number}", width=1.4, still_dash=_RUN_DASHES[number % len(_RUN_DASHES)])


def tracks_in(shapes: Sequence[Shape]) -> Iterator[Track]:
    """Yields the tracks of the groups among and within those shapes."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from shape.tracks
            yield from tracks_in(shape.children)


def count_keyframes(shapes: Sequence[Shape]) -> int:
    """Returns how many numbers animate the groups and flipbooks among and within those shapes."""
    count = 0
    for shape in shapes:
        if isinstance(shape, Flipbook):
            count += shape.frames * shape.numbers
        elif isinstance(shape, Group):
            count += sum(len(track.values) for track in shape.tracks)
            count += count_keyframes(shape.children)
    return count
