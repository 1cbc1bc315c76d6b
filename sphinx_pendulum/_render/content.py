"""Everything that the outputs of one figure are made from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.data import Table
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._scene import stills
from sphinx_pendulum._scene.layout import stack_width
from sphinx_pendulum._scene.shapes import Label, Scene, in_language
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import equals, quantity
from sphinx_pendulum._text.prose import Explanation

STACKED_SVG = "narrow.svg"
"""Ends the name of the file that stands in for a wide SVG on a phone."""


@dataclass(frozen=True)
class Playback:
    """How a figure plays on a screen."""

    seconds: float
    """How long one pass takes."""
    loop: bool


@dataclass(frozen=True)
class PanelSet:
    """Panels that are on show together, and their explanation by language."""

    panels: Sequence[Scene]
    explanations: Mapping[str, Explanation]
    diagrams: Sequence[Scene]
    """The still drawings of a full explanation."""
    reliable_until: float | None
    """The shortest reliable time of its runs. None if all are reliable throughout."""
    picks: tuple[int, ...] = ()
    """The choice in each row of the picker that shows this set."""


@dataclass(frozen=True)
class Picker:
    """One row of choices."""

    title: Label
    choices: Sequence[Label]
    offers_surprise: bool
    """Whether it has a Surprise me button, as a picker over seeds does."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FigureContent:
    """A figure that is drawn and explained, in no particular format."""

    choices: Sequence[PanelSet]
    """One for each choice of a picker, or else the only one."""
    draw_whole: Callable[[], PanelSet] | None
    """Draws all runs of a picker at once. A page does not need that, so it is done on demand."""
    view: View
    say: Translators
    time_unit: str
    pickers: Sequence[Picker]
    record: Mapping[str, Any]
    """What the JSON holds."""
    tables: Sequence[Callable[[], Table]]
    """Each gives the CSV's columns of one run."""
    role_texts: Sequence[Mapping[str, str]]
    """What the role can print, for each run."""
    warnings: list[FigureWarning]
    """What the author should know about this figure, as strings."""

    @cached_property
    def whole(self) -> PanelSet:
        """All runs at once, for outputs where nobody can pick."""
        return self.draw_whole() if self.draw_whole else self.choices[0]

    @property
    def is_narrow(self) -> bool:
        return bool(stack_width(self.view.room))

    @property
    def language(self) -> str:
        """The language of outputs that have only one."""
        return self.say.languages[0]

    @property
    def duration(self) -> float:
        return self.choices[0].panels[0].duration

    @property
    def playback(self) -> Playback:
        return Playback(self.duration / self.view.speed, self.view.loop)

    @property
    def alt(self) -> str:
        panels = (panel for panel_set in self.choices for panel in panel_set.panels)
        in_order = sorted(panels, key=lambda panel: panel.is_plot)
        descriptions = (in_language(panel.description, self.language) for panel in in_order)
        return self.view.alt or " ".join(dict.fromkeys(descriptions))

    def shown(self, panel_set: PanelSet) -> Sequence[Scene]:
        """The panels on a screen: moving, or frozen at the instants that the author chose."""
        if not (times := self.view.still):
            return panel_set.panels
        motions = [
            stills.instant(panel, time, self._clock(time))
            for time in times
            for panel in panel_set.panels
            if not panel.is_plot
        ]
        plots = (panel for panel in panel_set.panels if panel.is_plot)
        return [
            *motions,
            *(stills.instant(one, max(times), self._clock(*times), times) for one in plots),
        ]

    @property
    def downloads(self) -> list[str]:
        """The endings of the files that the option ``download`` gives."""
        endings = [*self.view.download]
        if "svg" in endings and grid(self.shown(self.whole)).width > self.stacked.width:
            endings.insert(endings.index("svg") + 1, STACKED_SVG)
        return endings

    @cached_property
    def stacked(self) -> Scene:
        return grid([one.narrow or one for one in self.shown(self.whole)], narrow=True)

    @cached_property
    def on_paper(self) -> Scene:
        view = self.view
        panels = self.shown(self.whole) if view.still else [*map(self._poster, self.whole.panels)]
        # A stack of more would not fit on a page.
        return grid(panels, self.is_narrow and len(panels) == 2)

    def _poster(self, panel: Scene) -> Scene:
        panel = replace(panel, poster_time=self.whole.panels[0].poster_time)
        clock = self._clock(panel.poster_time)
        ghosts = self.say("ghosts", time=clock, step=quantity(panel.ghost_step, self.time_unit))
        return stills.poster(panel, ghosts if panel.ghost_step else clock)

    def _clock(self, *times: float) -> str:
        return equals("t", ", ".join(quantity(time, self.time_unit) for time in times))
