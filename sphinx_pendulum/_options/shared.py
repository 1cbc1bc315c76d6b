"""The options of every directive."""

from __future__ import annotations

from dataclasses import dataclass

from sphinx_pendulum._options.data import ColumnRequest, Columns, FittedNames, Window
from sphinx_pendulum._options.define import Definition, Definitions
from sphinx_pendulum._options.fields import option
from sphinx_pendulum._options.kinds import (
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
from sphinx_pendulum._options.units import ACCELERATION, FACTOR, TIME
from sphinx_pendulum._options.vary import MOST_RUNS, Labels, Variation, Variations

FORMATS = ("svg", "html", "pdf", "png", "mp4", "csv", "json")
DURATION = Quantity(TIME, 0.01, 600)
GRAVITY = Quantity(
    ACCELERATION, 0, 1000, {"earth": 9.81, "moon": 1.62, "mars": 3.71, "jupiter": 24.79}
)
_PIXELS = {"px": 1, "pt": 4 / 3, "in": 96, "cm": 37.8, "mm": 3.78, "em": 16, "rem": 16, "%": 9}
_MARGIN_PIXELS, _FLOAT_PIXELS = 236, 340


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
        Quantity(TIME, 1e-6, 1), "5 ms", "The time step of every integrator but auto.", "Δt"
    )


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
        ScanRange(), "", "The option that the plot bifurcation runs through, and its range."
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
    speed: float = option(Quantity(FACTOR, 0.001, 100), "1", "Playback speed; 1 is real time.")
    loop: bool = option(Flag(), "yes", "Start again at the end.")
    autoplay: bool = option(Flag(), "yes", "Start playing when the reader reaches the figure.")
    controls: bool = option(Flag(), "yes", "Show the player's bar.")
    still: tuple[float, ...] | None = option(
        ListOf(Quantity(TIME, 0, 600), 12), "", "Shows snapshots at these times, not an animation."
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
    def pixel_width(self) -> float | None:
        """``width`` in pixels, taking a generous guess for relative units."""
        if self.width is None:
            return None
        number = self.width.rstrip("%abcdefghijklmnopqrstuvwxyz")
        return float(number) * _PIXELS[self.width[len(number) :]]

    @property
    def room(self) -> float | None:
        """In pixels, where that is known. Themes put a figure of these classes in a margin."""
        if {"margin", "sidebar"} & {*(self.class_ or "").split()}:
            return self.pixel_width or _MARGIN_PIXELS
        return self.pixel_width or (_FLOAT_PIXELS if self.align in ("left", "right") else None)
