"""Everything that the outputs of one figure are made from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.sheet import sheet
from sphinx_pendulum._render.smil import Playback
from sphinx_pendulum._scene import stills
from sphinx_pendulum._scene.shapes import Scene, in_language
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import equals, quantity
from sphinx_pendulum._text.prose import Explanation


@dataclass(frozen=True)
class Stage:
    """Panels that are on show together, and their explanation by language."""

    panels: Sequence[Scene]
    explanations: Mapping[str, Explanation]
    reliable_until: float | None


@dataclass(frozen=True)
class Exhibit:
    stage: Stage
    view: View
    say: Chorus

    @property
    def language(self) -> str:
        """The language of outputs that have only one."""
        return self.say.languages[0]

    @property
    def duration(self) -> float:
        return self.stage.panels[0].duration

    @property
    def playback(self) -> Playback:
        return Playback(self.duration / self.view.speed, self.view.loop)

    @property
    def alt(self) -> str:
        descriptions = (in_language(p.description, self.language) for p in self.stage.panels)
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
        if self.view.still:
            return sheet(self.shown(self.stage))
        return sheet([self._poster(panel) for panel in self.stage.panels])

    def _poster(self, panel: Scene) -> Scene:
        clock = _clock(panel.poster_time)
        ghosts = self.say("ghosts", time=clock, step=quantity(panel.ghost_step, "s"))
        return stills.poster(panel, ghosts if panel.ghost_step else clock)


def _clock(time: float) -> str:
    return equals("t", quantity(time, "s"))
