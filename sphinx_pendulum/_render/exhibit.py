"""Everything that the outputs of one figure are made from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.smil import Playback
from sphinx_pendulum._render.svg import in_language
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._text.catalog import Chorus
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
