"""Declares the options that every directive has: ``Timing`` for the run, ``View`` for the rest."""

from __future__ import annotations

from dataclasses import dataclass

from sphinx_pendulum._options.by_name import RangeEntry, Ranges, StyleEntry, Styles, TwoRanges
from sphinx_pendulum._options.data import ColumnRequest, Columns, FittedNames, Window
from sphinx_pendulum._options.define import Definition, Definitions
from sphinx_pendulum._options.dimensions import ACCELERATION, FACTOR, TIME
from sphinx_pendulum._options.fields import option
from sphinx_pendulum._options.frames import CENTRE_OF_MASS, FrameRequest, Frames
from sphinx_pendulum._options.kinds import (
    GREATEST_SIZE,
    LEAST_SIZE,
    Choice,
    Flag,
    Languages,
    ListOf,
    Prose,
    Quantity,
    Several,
    Width,
)
from sphinx_pendulum._options.plots import PlotRequest, Plots
from sphinx_pendulum._options.region import Region
from sphinx_pendulum._options.scan import ScanRange, ScanRequest
from sphinx_pendulum._options.vary import MOST_RUNS, Labels, Variation, Variations
from sphinx_pendulum._units.time_scale import time_scale

FORMATS = ("svg", "html", "pdf", "png", "mp4", "csv", "json")
"""The kinds of file that a figure can be written to."""
DURATION = Quantity(TIME, LEAST_SIZE, GREATEST_SIZE)
"""The kind of the option ``duration``."""
GRAVITY = Quantity(
    ACCELERATION, 0, GREATEST_SIZE, {"earth": 9.81, "moon": 1.62, "mars": 3.71, "jupiter": 24.79}
)
"""The kind of the option ``g``, which also takes the name of a world."""
PRESENTATION = ("name", "caption", "alt", "width", "align", "class", "download", "explanation")
"""These options only fit a figure into its page."""
READING_AIDS = ("axes", "grid", "steps", CENTRE_OF_MASS, "angular-momentum")
"""The words of ``show`` that every directive has, and that the core draws."""

_PIXELS = {"px": 1, "pt": 4 / 3, "in": 96, "cm": 37.8, "mm": 3.78, "em": 16, "rem": 16, "%": 9}
"""The pixels in each unit of ``width``. Those of the relative units are a generous guess."""
_MARGIN_PIXELS = 236
"""The usual width of a theme's margin."""
_FLOAT_PIXELS = 340
"""The usual width of a figure that the text flows around."""


@dataclass(frozen=True)
class Timing:
    """How a run is integrated."""

    duration: float = option(DURATION, "10 s", "Simulated time.")
    integrator: str = option(
        Choice(("auto", "rk4", "euler", "verlet", "euler-cromer")),
        "auto",
        "auto is adaptive and of order 8; the others take a fixed step.",
    )
    step: float = option(
        DURATION,
        "5 ms",
        "The time step of every integrator but auto. A run of under 0.01 s or over 600 s takes"
        " 2000 steps by default.",
        "Δt",
    )
    skip: float = 0
    """The figure begins at this time. In a run's timing, the ``duration`` includes it."""

    @property
    def shown(self) -> float:
        """The duration that the figure shows."""
        return float(f"{self.duration - self.skip:.12g}") if self.skip else self.duration


@dataclass(frozen=True)
class View:
    """How a run is shown. Only ``set``, ``vary`` and ``fit`` change the physics."""

    language: tuple[str, ...] | None = option(
        Languages(),
        "",
        "The language of generated text; several give a switch. Default: the site's, then English.",
    )
    explanation: str = option(
        Choice(("summary", "full", "none")), "summary", "The text under the figure."
    )
    plots: tuple[PlotRequest, ...] = option(Plots(), "none", "The plots to show.")
    show: tuple[str, ...] = option(Several(()), "none", "What to add to the moving picture.")
    aids: tuple[str, ...] = ()
    """Those words of ``show`` that are ``READING_AIDS``. A system sees only the others there."""
    free_body: tuple[str, ...] = ()
    """The parts that get a free-body diagram. Only a directive with parts has it as an option."""
    frame: tuple[FrameRequest, ...] = option(
        Frames(), "none", "The frames of reference from which the motion is seen, side by side."
    )
    hide: tuple[str, ...] = option(
        Several(("scale", "time", "legend", "ground")), "none", "What to leave out of the figure."
    )
    style: tuple[StyleEntry, ...] | None = option(
        Styles(), "", "The label, colour and line of parts, arrows and variables, by their names."
    )
    strobe: float | None = option(
        DURATION, "", "Leaves a copy of what moves behind at this interval."
    )
    skip: float | None = option(
        Quantity(TIME, 0, GREATEST_SIZE),
        "",
        "The figure begins at this time, after a transient, and then lasts for the duration.",
    )
    range: tuple[RangeEntry, ...] | None = option(
        Ranges(), "", "The range of each axis on which a variable stands. Default: all its values."
    )
    cloud: tuple[RangeEntry, ...] | None = option(
        TwoRanges(), "", "A rectangle of starts that flows through the phase portrait."
    )
    view_: tuple[complex, complex] | None = option(
        Region(), "", "The region to show, for a motion in a plane. Default: all of it."
    )
    define: tuple[Definition, ...] | None = option(
        Definitions(),
        "",
        "New variables to plot, from the run's variables and the setup's numbers.",
    )
    set: tuple[Definition, ...] | None = option(
        Definitions(are_new=False), "", "Other values for the parameters that the body declares."
    )
    scan: ScanRequest | None = option(  # noqa: RUF009
        ScanRange(),
        "",
        "What the plots bifurcation and response run through, and its range.",
    )
    data: str | None = option(Prose(), "", "A file of measurements to lay over the model.")
    columns: tuple[ColumnRequest, ...] | None = option(
        Columns(), "", "Which column of the file holds which variable. Default: by headings."
    )
    window: tuple[str, str] | None = option(Window(), "", "The part of the measurements to use.")
    fit: tuple[str, ...] | None = option(
        FittedNames(), "", "The numbers to adjust until the model fits the data."
    )
    vary: tuple[Variation, ...] | None = option(
        Variations(), "", "Compares runs, one for each value of an option or parameter."
    )
    layout: str = option(Choice(tuple(MOST_RUNS)), "overlay", "How the runs of vary are shown.")
    labels: tuple[str, ...] | None = option(Labels(), "", "Names for the values of vary.")
    speed: float | None = option(
        Quantity(FACTOR, LEAST_SIZE, GREATEST_SIZE),
        "",
        "Playback speed; 1 is real time. Default: 1, but a run of under 0.01 s or over 600 s"
        " plays in 10 s.",
    )
    loop: bool = option(Flag(), "yes", "Start again at the end.")
    autoplay: bool = option(Flag(), "yes", "Start playing when the reader reaches the figure.")
    controls: bool = option(Flag(), "yes", "Show the player's bar.")
    still: tuple[float, ...] | None = option(
        ListOf(Quantity(TIME, 0, GREATEST_SIZE), 12),
        "",
        "Shows snapshots at these times, not an animation.",
    )
    download: tuple[str, ...] = option(
        Several(FORMATS),
        "none",
        "Files to link under the figure. png and mp4 need the extra video.",
    )
    name: str | None = option(Prose(), "", "A label for ref and numref.")
    caption: str | None = option(Prose(), "", "The caption, where the body does not give it.")
    alt: str | None = option(Prose(), "", "A description for screen readers. Default: generated.")
    width: str | None = option(Width(), "", "The width of the whole figure.")
    align: str | None = option(
        Choice(("left", "center", "right")), "", "Where the figure stands on the page."
    )
    class_: str | None = option(Prose(), "", "CSS classes for the figure.")

    @property
    def shows_forces(self) -> bool:
        """Whether forces are drawn, in the picture of the motion or in free-body diagrams."""
        return "forces" in self.show or bool(self.free_body)

    def speed_for(self, duration: float) -> float:
        """Returns how much of a run of that duration one second on the screen shows."""
        return self.speed or time_scale(duration)

    @property
    def has_coordinates(self) -> bool:
        """Whether the picture has ticks, on axes or beside a grid."""
        return "axes" in self.aids or "grid" in self.aids

    @property
    def pixel_width(self) -> float | None:
        """The option ``width`` in pixels, or None if it is not set."""
        if self.width is None:
            return None
        number = self.width.rstrip("%abcdefghijklmnopqrstuvwxyz")
        unit = self.width.removeprefix(number)
        return float(number) * _PIXELS[unit]

    @property
    def room(self) -> float | None:
        """The width that the figure has on the page, in pixels, or None if that is not known."""
        if self.pixel_width:
            return self.pixel_width
        # Themes put a figure of these classes in a margin.
        if {"margin", "sidebar"} & {*(self.class_ or "").split()}:
            return _MARGIN_PIXELS
        return _FLOAT_PIXELS if self.align in ("left", "right") else None
