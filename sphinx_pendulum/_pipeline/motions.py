"""Draws the runs of a figure, with their companions, and makes panels of them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._data.ghost import ghost_of
from sphinx_pendulum._drawing.framing import Framing, frame_layers
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.picture import picture
from sphinx_pendulum._model.model import LargeModel
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Diagram
from sphinx_pendulum._plots.energy import energy_bars
from sphinx_pendulum._scene import stills
from sphinx_pendulum._scene.layout import Box
from sphinx_pendulum._scene.motion import BARS_WIDTH, Clock, motion_panel
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.shapes import HUES, Label, Scene, Style
from sphinx_pendulum._text.catalog import Translators

_COMPANIONS = {
    "small-angle": (Style("ghost", width=2, dash=(4, 3)), "pendulum.linear"),
    "divergence": (Style("weight", width=2), "pendulum.twin"),
    "measured": (Style("measured", width=2), "data.measured"),
}
_NARROWEST_FOR_GHOSTS = 260
"""The caption of the faint copies in a still needs a panel this wide."""
_ARROW_ROW = 0.025
"""About the height of a row of raised arrows over the width of a lane."""
_FAN_HAS_OPENED = 2.5
"""A fan's still shows it this many seconds after it begins to spread."""


@dataclass(frozen=True, eq=False)
class DrawnRun:
    """A run with the drawings of all that moves for it."""

    result: Result[Any]
    style: Style | None
    """Tells it from the other runs of the figure."""
    layers: Sequence[Layer]
    """The companions, then the run itself."""
    companions: Sequence[str]
    """The names of the companions that the legend lists."""


def draw_run(result: Result[Any], peers: Sequence[Result[Any]], style: Style | None) -> DrawnRun:
    draw, members = result.spec.system.draw, result.fan_members()

    def companion(other: Result[Any], look: Style, is_in_fan: bool = False) -> Layer:
        drawing = draw(other.viewed(show=(), define=None), peers)
        return Layer(drawing, other.times, look, is_companion=True, is_in_fan=is_in_fan)

    # Among many runs a twin would be lost, and that of a large model has other states.
    names = [n for n in _COMPANIONS if n in result.studies]
    has_twin = not (members or style) and not isinstance(result.spec.model, LargeModel)
    names = [n for n in names if n != "divergence" or has_twin]
    layers = [companion(result.of_study(name), _COMPANIONS[name][0]) for name in names]
    # Runs that share a panel share the real apparatus too.
    own = draw(result, peers)
    may_have_ghost = own.marks and (result is peers[0] or result.view.layout != "overlay")
    if may_have_ghost and (ghost := ghost_of(result)):
        names.append("measured")
        layer = companion(ghost.result, _COMPANIONS["measured"][0])
        layers.append(replace(layer, is_measured=True, is_shown=ghost.is_known))
    for number, member in reversed(list(enumerate(members, 1))):
        hue = f"hue{round(number * (HUES - 1) / len(members))}"
        layers.append(companion(member, Style(style.stroke if style else hue), is_in_fan=True))
    own_style = style or (Style("hue0") if members else None)
    layers.append(Layer(own, result.times, own_style, is_in_fan=bool(members)))
    return DrawnRun(result, style, layers, names)


class Motions:
    """Makes the motion panels of one figure. Drawings of one family share their framing."""

    def __init__(self, runs: Sequence[DrawnRun], say: Translators) -> None:
        self.runs, self.say = runs, say
        self._framings: dict[Hashable, Framing] = {}

    def aspect(self, shown: Sequence[DrawnRun]) -> float:
        """The height of the picture of those runs over its width."""
        framing = self._framing(shown)
        return (framing.aspect + _ARROW_ROW * framing.raised_rows) * (_lanes(shown) or 1)

    def _alike(self, shown: Sequence[DrawnRun]) -> list[Layer]:
        families = {run.layers[-1].drawing.family for run in shown}
        alike = (run for run in self.runs if run.layers[-1].drawing.family in families)
        return [layer for run in alike for layer in run.layers]

    def _framing(self, shown: Sequence[DrawnRun]) -> Framing:
        layers, region = self._alike(shown), shown[0].result.view.view_
        if (key := (region, *layers)) not in self._framings:
            self._framings[key] = frame_layers(layers, region)
        return self._framings[key]

    def panel(
        self, shown: Sequence[DrawnRun], box: Box, keys: Sequence[Key], description: Label
    ) -> Scene:
        first, say = shown[0], self.say
        keys = [*keys, *(_companion_key(name, say) for name in first.companions)]
        bars = []
        if "energy" in first.result.view.show:
            own = [
                (run.result, run.style.stroke if run.style and shown[1:] else None) for run in shown
            ]
            bars = energy_bars(own, [run.result for run in self.runs], say)
        room = replace(box, width=box.width - BARS_WIDTH) if bars and box.is_wide else box
        framing = self._framing(shown).in_box(room, self._alike(shown), _lanes(shown))
        layers = [run.layers for run in shown]
        drawn = picture(layers, framing, box.zoom, first.result.view.speed, say)
        duration = first.result.spec.timing.duration
        scene = motion_panel(drawn, box, keys, bars, clock_of(shown), description)
        ghost_step = 0 if bars or box.width < _NARROWEST_FOR_GHOSTS else drawn.ghost_step
        poster_time = 0 if ghost_step else min(float(f"{_poster_time(shown):.2g}"), duration)
        return replace(scene, poster_time=poster_time, ghost_step=ghost_step)


def _companion_key(name: str, say: Translators) -> Key:
    style, key = _COMPANIONS[name]
    if name == "measured":
        return Key(replace(style, fill="paper"), say(key), 10, is_dot=True)
    return Key(style, say(key))


def diagram_panel(result: Result[Any], diagram: Diagram, say: Translators) -> Scene:
    viewed = result.viewed(show=diagram.show, plots=())
    drawing = result.spec.system.draw(viewed, [viewed])
    layer, label = Layer(drawing, result.times).at_sample(diagram.sample), say.of(diagram.label)
    framing = frame_layers([layer], None).in_box(Box(), [layer], lanes=drawing.is_lane)
    scene = motion_panel(picture([[layer]], framing, 1, 1, say), Box(), [], [], Clock(1), label)
    return stills.instant(scene, 0, label)


def reliable_until(runs: Sequence[DrawnRun]) -> float | None:
    ends = (run.result.run.reliable_until for run in runs)
    return min((end for end in ends if end is not None), default=None)


def clock_of(runs: Sequence[DrawnRun]) -> Clock:
    first = runs[0].result
    return Clock(first.spec.timing.duration, first.units.time, reliable_until(runs))


def _lanes(shown: Sequence[DrawnRun]) -> int:
    return len(shown) if shown[0].layers[-1].drawing.is_lane else 0


def _poster_time(shown: Sequence[DrawnRun]) -> float:
    """The start, unless that shows nothing: runs that have yet to part, or a system at rest."""
    first, result = shown[0], shown[0].result
    if (chosen := first.layers[-1].drawing.poster_time) is not None:
        return chosen
    if "fan" in result.studies:
        return min(result.facts.get("fan_parts", math.inf) + _FAN_HAS_OPENED, result.times[-1])
    # An author's own energy may count from anywhere.
    has_energy = "total" in result.variables and not result.spec.model.finds_scales
    starts_at_rest = has_energy and result["total"][0] <= 0.1 * result["total"].max()
    return float(result.times[-1]) if shown[1:] or first.companions or starts_at_rest else 0
