"""Everything that the outputs of one figure are made from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.sheet import sheet
from sphinx_pendulum._render.svg.smil import Playback
from sphinx_pendulum._scene import stills
from sphinx_pendulum._scene.shapes import Label, Scene, in_language
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import equals, quantity
from sphinx_pendulum._text.prose import Explanation


@dataclass(frozen=True)
class Stage:
    """Panels that are on show together, and their explanation by language."""

    panels: Sequence[Scene]
    explanations: Mapping[str, Explanation]
    diagrams: Sequence[Scene]
    reliable_until: float | None
    picks: tuple[int, ...] = ()
    """The choice in each row of the picker that shows this stage."""


@dataclass(frozen=True)
class Picker:
    """One row of choices."""

    title: Label
    choices: Sequence[Label]
    offers_surprise: bool


@dataclass(frozen=True)
class Exhibit:
    stages: Sequence[Stage]
    view: View
    say: Chorus
    pickers: Sequence[Picker]
    side_by_side: Callable[[], Stage]

    @cached_property
    def whole(self) -> Stage:
        """All runs at once, for outputs where nobody can pick."""
        return self.side_by_side() if self.stages[1:] else self.stages[0]

    @property
    def language(self) -> str:
        """The language of outputs that have only one."""
        return self.say.languages[0]

    @property
    def duration(self) -> float:
        return self.stages[0].panels[0].duration

    @property
    def playback(self) -> Playback:
        return Playback(self.duration / self.view.speed, self.view.loop)

    @property
    def alt(self) -> str:
        descriptions = (in_language(p.description, self.language) for p in self.whole.panels)
        return self.view.alt or " ".join(descriptions)

    def shown(self, stage: Stage) -> Sequence[Scene]:
        """The panels on a screen: moving, or frozen at the instants that the author chose."""
        if not (times := self.view.still):
            return stage.panels
        motions = [
            stills.instant(panel, time, _clock(time))
            for time in times
            for panel in stage.panels
            if not panel.is_plot
        ]
        plots = (panel for panel in stage.panels if panel.is_plot)
        return [*motions, *(stills.instant(plot, max(times), "", times) for plot in plots)]

    @cached_property
    def on_paper(self) -> Scene:
        view = self.view
        panels = self.shown(self.whole) if view.still else [*map(self._poster, self.whole.panels)]
        beside_text = view.align in ("left", "right") and not view.width
        return sheet(
            panels, narrow=len(panels) == 2 and (beside_text or (view.pixel_width or 999) <= 450)
        )

    def _poster(self, panel: Scene) -> Scene:
        panel = replace(panel, poster_time=self.whole.panels[0].poster_time)
        clock = _clock(panel.poster_time)
        ghosts = self.say("ghosts", time=clock, step=quantity(panel.ghost_step, "s"))
        return stills.poster(panel, ghosts if panel.ghost_step else clock)


def _clock(time: float) -> str:
    return equals("t", quantity(time, "s"))
