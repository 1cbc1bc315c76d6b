"""Everything that the outputs of one figure are made from.

A panel is one motion or one plot, drawn as a ``Scene``. With a picker, the reader chooses between
several sets of panels.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._scene.layout import stack_width
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Label, Poster, Scene, in_language
from sphinx_pendulum._tex.plain import plain_text
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import equals, time_in_run
from sphinx_pendulum._text.prose import Explanation

if TYPE_CHECKING:
    from sphinx_pendulum._render.csv_and_json import RunColumns

STACKED_SVG = "narrow.svg"
"""The end of the name of the file that stands in for a wide SVG on a phone."""


@dataclass(frozen=True)
class Playback:
    """How a figure plays on a screen."""

    seconds: float
    """The time that one pass takes."""
    loop: bool
    """Whether the figure starts again at its end."""


@dataclass(frozen=True)
class PanelSet:
    """Panels that are on show together, and their explanation."""

    panels: Sequence[Scene]
    """The motions and the plots."""
    explanations: Mapping[str, Explanation]
    """The text under the panels, by language."""
    diagrams: Sequence[Scene]
    """The still drawings of a full explanation."""
    reliable_until: float | None
    """The shortest reliable time of its runs, or None if all are reliable throughout."""
    choose_poster: Callable[[], Poster]
    """Chooses the instants that stand for the motion on paper. A screen does not need them."""
    picks: tuple[int, ...] = ()
    """The choice in each row of the picker that shows this set."""


class Composition(NamedTuple):
    """The sets of panels of a figure."""

    choices: Sequence[PanelSet]
    """One set for each choice of a picker, or else the only one."""
    draw_whole: Callable[[], PanelSet] | None = None
    """Draws all runs of a picker at once. A page does not need that, so it is done on demand."""
    draw_for_paper: Callable[[], PanelSet] | None = None
    """Draws the few runs of a picker that differ most, also on demand."""


@dataclass(frozen=True)
class Picker:
    """One row of buttons with which the reader chooses a run."""

    title: Label
    """The name of what is chosen."""
    choices: Sequence[Label]
    """The text of each button."""
    offers_surprise: bool
    """Whether it has a Surprise me button, as a picker over seeds does."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FigureContent:
    """A figure that is drawn and explained, in no particular format."""

    compose: Callable[[], Composition]
    """Draws the panels and explains them. The CSV and the JSON do without."""
    duration: float
    """The simulated time, in the figure's unit of time."""
    view: View
    """The options that say how the figure is shown."""
    say: Translators
    """The translators of the figure's languages."""
    time_unit: str
    """The symbol of the unit in which the figure counts time."""
    pickers: Sequence[Picker]
    """The rows of the picker, if the figure has one."""
    record: Mapping[str, Any]
    """The content of the JSON file."""
    tables: Sequence[Callable[[], RunColumns]]
    """A function for each run that returns its columns of the CSV file."""
    role_texts: Sequence[Mapping[str, str]]
    """The texts that the role ``pendulum`` can print for each run, by name."""
    problems: list[Problem]
    """The warnings and the advice. Writing a file may add to them."""

    @property
    def warnings(self) -> list[str]:
        """The messages about what the author should know of this figure."""
        return [str(problem) for problem in self.problems if problem.kind != "advice"]

    @property
    def advice(self) -> list[str]:
        """The messages about likely mistakes, which fail only a strict build."""
        return [str(problem) for problem in self.problems if problem.kind == "advice"]

    @cached_property
    def composition(self) -> Composition:
        """What ``compose`` has drawn."""
        return self.compose()

    @property
    def choices(self) -> Sequence[PanelSet]:
        """One set of panels for each choice of a picker, or else the only one."""
        return self.composition.choices

    @cached_property
    def whole(self) -> PanelSet:
        """The panels of all runs at once, for outputs in which nobody can pick."""
        draw = self.composition.draw_whole
        return draw() if draw else self.choices[0]

    @cached_property
    def for_paper(self) -> PanelSet:
        """The panels and the explanation for outputs in which nothing moves."""
        draw = self.composition.draw_for_paper
        return draw() if draw else self.choices[0]

    @property
    def is_narrow(self) -> bool:
        """Whether the figure has so little room that its panels stand one above the other."""
        return bool(stack_width(self.view.room))

    @property
    def language(self) -> str:
        """The language of outputs that have only one."""
        return self.say.languages[0]

    @property
    def start(self) -> float:
        """The time of the run at which the figure begins. Its scenes count their time from it."""
        return self.view.skip or 0

    @property
    def playback(self) -> Playback:
        """How long the figure plays on a screen, and whether it loops."""
        return Playback(self.duration / self.view.speed_for(self.duration), self.view.loop)

    @property
    def alt(self) -> str:
        """The author's alternative text, or else the descriptions of the motions and the plots."""
        if self.view.alt:
            return plain_text(self.view.alt)
        panels = [panel for panel_set in self.choices for panel in panel_set.panels]
        panels.sort(key=lambda panel: panel.is_plot)
        descriptions = (in_language(panel.description, self.language) for panel in panels)
        return plain_text(" ".join(dict.fromkeys(descriptions)))

    @property
    def diagrams_alt(self) -> str:
        """The alternative text for all the diagrams of a full explanation on paper."""
        scenes = self.for_paper.diagrams
        return plain_text(
            " ".join(in_language(scene.description, self.language) for scene in scenes)
        )

    def shown(self, panel_set: PanelSet) -> Sequence[Scene]:
        """Returns the panels for a screen: moving, or frozen at the times of the option still."""
        times = [time - self.start for time in self.view.still or ()]
        if not times:
            return panel_set.panels
        from sphinx_pendulum._scene import stills

        if self.view.strobe:
            return [
                self._poster(panel, Poster(time))
                for panel in panel_set.panels
                for time in (times[-1:] if panel.is_plot else times)
            ]
        motions = [
            stills.instant(panel, time, self._clock_text(time))
            for time in times
            for panel in panel_set.panels
            if not panel.is_plot
        ]
        plots = [
            stills.instant(panel, max(times), self._clock_text(*times), times)
            for panel in panel_set.panels
            if panel.is_plot
        ]
        return motions + plots

    @property
    def downloads(self) -> list[str]:
        """The endings of the files that the option ``download`` gives."""
        endings = list(self.view.download)
        if "svg" in endings and grid(self.shown(self.whole)).width > self.stacked.width:
            endings.insert(endings.index("svg") + 1, STACKED_SVG)
        return endings

    @cached_property
    def stacked(self) -> Scene:
        """The picture for a phone, with the panels in their narrow forms and in one column."""
        return grid([panel.narrow or panel for panel in self.shown(self.whole)], narrow=True)

    @cached_property
    def poster(self) -> Poster:
        """The instants that the still picture shows, unless the option ``still`` names them."""
        return self.for_paper.choose_poster()

    @cached_property
    def on_paper(self) -> Scene:
        """The still picture for outputs that cannot move."""
        panel_set = self.for_paper
        if self.view.still:
            panels = self.shown(panel_set)
        else:
            panels = [self._poster(panel, self.poster) for panel in panel_set.panels]
        # A stack of more than two would not fit on a page.
        return grid(panels, narrow=self.is_narrow and len(panels) == 2)

    def _poster(self, panel: Scene, plan: Poster) -> Scene:
        """Returns the still that stands for the whole of a moving panel."""
        from sphinx_pendulum._scene import stills

        return stills.poster(replace(panel, poster=plan), self._caption(panel, plan))

    def _caption(self, panel: Scene, plan: Poster) -> Label:
        """Returns the text under a poster, which says what instants it shows."""
        clock = self._clock_text(plan.time)
        if self.view.strobe and not panel.is_plot:
            step = self._time_text(self.view.strobe)
            caption = self.say("strobe.caption", time=clock, step=step)
            return caption if text_width(caption) <= panel.width else clock
        if not plan.ghost_count:
            return clock
        step = self._time_text(plan.ghost_step)
        end = plan.time + plan.ghost_count * plan.ghost_step
        if end + plan.ghost_step > panel.duration:
            return self.say("ghosts", time=clock, step=step)
        return self.say(
            "ghosts.until", time=clock, step=step, end=self._time_text(self.start + end)
        )

    def _clock_text(self, *times: float) -> str:
        """Returns a text such as "t = 1 s, 2 s"."""
        return equals("$t$", ", ".join(self._time_text(self.start + time) for time in times))

    def _time_text(self, time: float) -> str:
        return time_in_run(time, self.time_unit, self.duration)
