"""Draws the runs of a figure, with their companions, and makes panels of them.

A companion moves faintly beside a run: its small-angle approximation, a twin with a slightly
different start, the measured motion, or another member of a fan.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sphinx_pendulum._analysis.linearised import LinearisedMotion
from sphinx_pendulum._analysis.neighbours import Twin
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import Framing, frame_layers, frame_side_by_side
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.picture import picture
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.instants import step_times, strobe_times
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Diagram
from sphinx_pendulum._numerics.sample_times import held_until
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.by_name import StyleEntry
from sphinx_pendulum._options.frames import CENTRE_OF_MASS
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._pipeline.playback import playback_in_brief
from sphinx_pendulum._scene.layout import Box
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.motion_panel import BARS_WIDTH, Bar, Clock, motion_panel
from sphinx_pendulum._scene.shapes import HUES, Label, Scene, Style
from sphinx_pendulum._simulation.fan import fan_members
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

if TYPE_CHECKING:
    from sphinx_pendulum._model.forces import FreeBody

_COMPANION_STYLES = {
    "small-angle": Style("ghost", width=2, dash=(4, 3)),
    "divergence": Style("run2", width=2),
    "measured": Style("measured", width=2),
}
"""The style of each companion that the legend lists."""
_COMPANION_CAPTIONS = {
    "small-angle": "pendulum.linear",
    "divergence": "pendulum.twin",
    "measured": "data.measured",
}
"""The key in the catalogs of what the legend calls each of them."""


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """The frame of reference in which a run is drawn, if the author has named any."""

    number: int
    """Its index among the frames of the figure."""
    title: Phrase
    free_bodies: Sequence[FreeBody]
    """The parts with their forces in this frame, if the figure shows forces."""


@dataclass(frozen=True, eq=False)
class DrawnRun:
    """A run with the drawings of all that moves for it."""

    result: Result[Any]
    style: Style | None
    """The style that tells it from the other runs of the figure, if there are any."""
    layers: Sequence[Layer]
    """The companions, then the run itself."""
    companions: Sequence[str]
    """The names of the companions that the legend lists."""
    viewpoint: Viewpoint | None = None

    @property
    def free_bodies(self) -> Sequence[FreeBody]:
        """The parts with the forces on them, in the frame in which the run is drawn."""
        return self.viewpoint.free_bodies if self.viewpoint else self.result.free_bodies

    @property
    def drawing(self) -> Drawing:
        """The drawing of the run itself."""
        return self.layers[-1].drawing


def draw_run(result: Result[Any], peers: Sequence[Result[Any]], style: Style | None) -> DrawnRun:
    """Draws a run and its companions. ``peers`` are all the runs of the figure."""
    draw = result.spec.system.draw
    members = fan_members(result)

    def companion(other: Result[Any], companion_style: Style) -> Layer:
        drawing = draw(other.viewed(show=(), define=None), peers)
        return layer_of(drawing, other, companion_style, is_companion=True)

    studies = _studies_to_draw(result, is_one_of_many=bool(members or style))
    names = list(studies)
    layers = [companion(other, _COMPANION_STYLES[name]) for name, other in studies.items()]

    drawing = draw(result, peers)
    if CENTRE_OF_MASS in result.view.aids:
        from sphinx_pendulum._annotation.kinematics import with_centre_of_mass

        drawing = with_centre_of_mass(result, drawing)
    if "angular-momentum" in result.view.aids:
        from sphinx_pendulum._pipeline.angular_momentum import with_arrow

        drawing = with_arrow(drawing, result)
    drawing = _as_wished(drawing, result.view)
    # Runs that share a panel share the real apparatus too, so only the first shows it.
    has_own_apparatus = result is peers[0] or result.view.layout != "overlay"
    ghost = None
    if result.measured and drawing.marks and has_own_apparatus:
        from sphinx_pendulum._data.ghost import ghost_of

        ghost = ghost_of(result)
    if ghost:
        names.append("measured")
        layer = companion(ghost.result, _COMPANION_STYLES["measured"])
        layers.append(replace(layer, is_measured=True, is_shown=ghost.is_known))

    for number, member in reversed(list(enumerate(members, 1))):
        hue = f"hue{round(number * (HUES - 1) / len(members))}"
        layer = companion(member, Style(style.stroke if style else hue))
        layers.append(replace(layer, is_in_fan=True))

    own_style = Style("hue0") if members and not style else style
    own_layer = layer_of(
        drawing,
        result,
        own_style,
        is_in_fan=bool(members),
        strobe_times=strobe_times(result),
        step_times=step_times(result),
    )
    return DrawnRun(result, style, [*layers, own_layer], names)


def layer_of(
    drawing: Drawing, result: Result[Any], style: Style | None = None, **fields: Any
) -> Layer:
    """Returns the layer of a run's drawing, whose times count from the figure's beginning."""
    if result.start:
        drawing = replace(drawing, marks=[mark.since(result.start) for mark in drawing.marks])
    return Layer(drawing, result.on_screen(result.times), style, **fields)


def styled(drawing: Drawing, style: Sequence[StyleEntry] | None) -> Drawing:
    """Returns the drawing with the look that ``style`` gives to each of its marks."""
    if not style:
        return drawing
    marks = []
    for mark in drawing.marks:
        look = mark.look.under(look_of(mark.known_as, style))
        marks.append(mark if look == mark.look else replace(mark, look=look))
    return replace(drawing, marks=marks)


def _as_wished(drawing: Drawing, view: View) -> Drawing:
    """Returns the drawing with the author's looks, and without its floor if that is hidden."""
    if "ground" in view.hide:
        marks = [mark for mark in drawing.marks if "floor" not in mark.known_as]
        drawing = replace(drawing, marks=marks)
    return styled(drawing, view.style)


def _studies_to_draw(result: Result[Any], is_one_of_many: bool) -> dict[str, Result[Any]]:
    """Returns the run's studies that move beside it, by their names as companions."""
    studies = {}
    if linearised := result.studies.get(LinearisedMotion):
        studies["small-angle"] = result.along(linearised.trajectory)
    twin = result.studies.get(Twin)
    # Among many runs a twin would be lost, and that of a streamed model has other states.
    if twin and not is_one_of_many and not result.model.streaming:
        held = held_until(result.end, twin.trajectory.times, twin.trajectory.states)
        studies["divergence"] = result.along(Trajectory(*held))
    return studies


class Motions:
    """Makes the motion panels of one figure. Drawings of one family share their framing.

    In each method, ``shown`` are the runs that lie in one panel.
    """

    def __init__(self, runs: Sequence[DrawnRun], say: Translators) -> None:
        self._runs = runs
        self._say = say
        self._framings: dict[Hashable, Framing] = {}
        self._side_by_side: dict[Hashable, list[Framing]] = {}

    def aspect(self, shown: Sequence[DrawnRun]) -> float:
        """Returns the height of the picture over its width."""
        return self.framing(shown).aspect * (_count_lanes(shown) or 1)

    def panel(
        self, shown: Sequence[DrawnRun], box: Box, keys: Sequence[Key], description: Label
    ) -> Scene:
        """Returns the panel. Its legend begins with ``keys``."""
        first = shown[0].result
        companions = dict.fromkeys(name for run in shown for name in run.companions)
        keys = [*keys, *(_companion_key(name, self._say) for name in companions)]
        if "legend" in first.view.hide:
            keys = []
        if viewpoint := shown[0].viewpoint:
            title = self._say.of(viewpoint.title)
            description = self._say.join(": ", title, description)
            if "legend" not in first.view.hide:
                keys.insert(0, Key(None, title, is_title=True))
        bars = self._energy_bars(shown)

        room = replace(box, width=box.width - BARS_WIDTH) if bars and box.is_wide else box
        framing = self._framing_in(room, shown)
        layers = [run.layers for run in shown]
        drawn = picture(layers, framing, box.zoom, first.speed, self._say, first.view)
        clock = None if "time" in first.view.hide else clock_of(shown, self._say)
        return motion_panel(drawn, box, keys, bars, clock, description, first.duration)

    def _energy_bars(self, shown: Sequence[DrawnRun]) -> Sequence[tuple[Label, Sequence[Bar]]]:
        """Returns the columns of energy bars, if they are wanted, on a scale for all the runs."""
        if "energy" not in shown[0].result.view.show:
            return []
        from sphinx_pendulum._plots.energy import energy_bars

        is_shared = len(shown) > 1
        coloured = [
            (run.result, run.style.stroke if run.style and is_shared else None) for run in shown
        ]
        return energy_bars(coloured, [run.result for run in self._runs], self._say)

    def _related(self, shown: Sequence[DrawnRun]) -> list[Layer]:
        """Returns the layers of all the figure's runs that must share a scale with these."""
        families = {run.drawing.family for run in shown}
        related = (run for run in self._runs if run.drawing.family in families)
        return [layer for run in related for layer in run.layers]

    def _by_frame(self, shown: Sequence[DrawnRun]) -> list[list[Layer]]:
        """Returns the same layers, in a list for each frame of reference."""
        families = {run.drawing.family for run in shown}
        layers: dict[int, list[Layer]] = {}
        for run in self._runs:
            if run.viewpoint and run.drawing.family in families:
                layers.setdefault(run.viewpoint.number, []).extend(run.layers)
        return list(layers.values())

    def framing(self, shown: Sequence[DrawnRun]) -> Framing:
        """Returns the framing of the panel, still without a size."""
        layers = self._related(shown)
        region = shown[0].result.view.view_
        key = (region, *layers)
        if viewpoint := shown[0].viewpoint:
            if key not in self._side_by_side:
                self._side_by_side[key] = frame_side_by_side(self._by_frame(shown), region)
            return self._side_by_side[key][viewpoint.number]
        if key not in self._framings:
            self._framings[key] = frame_layers(layers, region)
        return self._framings[key]

    def _framing_in(self, box: Box, shown: Sequence[DrawnRun]) -> Framing:
        """Returns the framing of the panel at the size that fits into the box."""
        framing = self.framing(shown)
        view = shown[0].result.view
        lanes = _count_lanes(shown)
        if view.has_coordinates:
            _check_coordinates(framing, shown[0].drawing)
            if not lanes:
                from sphinx_pendulum._drawing.coordinates import with_room_for_ticks

                drawing = self._related(shown)[-1].drawing
                return with_room_for_ticks(framing, box, drawing, view.aids)
        return framing.in_box(box, lanes)


def _check_coordinates(framing: Framing, drawing: Drawing) -> None:
    """Raises ``SetupError`` if axes or a grid would be untrue in that picture."""
    if not framing.camera.is_flat:
        raise SetupError(
            "show: axes and grid need a motion in a plane that is seen face on, but this picture"
            " is in perspective. Remove them. The part axes draws three axes in space."
        )
    if drawing.is_lane and not drawing.ruler_reach:
        raise SetupError(
            "show: axes and grid need a single mass. In a row, each has its own zero. Remove them."
        )


def diagram_panel(result: Result[Any], diagram: Diagram, say: Translators) -> Scene:
    """Returns a still of one instant of the run, for a lesson."""
    from sphinx_pendulum._scene import stills

    viewed = result.viewed(show=diagram.show, plots=())
    drawing = styled(result.spec.system.draw(viewed, [viewed]), result.view.style)
    layer = Layer(drawing, result.times).at_sample(diagram.sample)
    framing = frame_layers([layer], None).in_box(Box(), lanes=int(drawing.is_lane))
    drawn = picture([[layer]], framing, zoom=1, speed=1, say=say)
    label = say.of(diagram.label)
    return stills.instant(motion_panel(drawn, Box(), [], [], Clock(1), label, 1), 0, label)


def reliable_until(runs: Sequence[DrawnRun]) -> float | None:
    """Returns for how long the figure can be trusted, or None if that is to its end."""
    ends = (run.result.run.reliable_until for run in runs)
    first = min((end for end in ends if end is not None), default=None)
    return None if first is None else max(first - runs[0].result.start, 0)


def clock_of(runs: Sequence[DrawnRun], say: Translators) -> Clock:
    """Returns what the progress line under these runs shows."""
    first = runs[0].result
    pace = playback_in_brief(first)
    words = say.of(pace) if pace else ""
    return Clock(first.duration, first.units.time, reliable_until(runs), words, first.start)


def _companion_key(name: str, say: Translators) -> Key:
    """Returns the legend's entry for a companion."""
    style = _COMPANION_STYLES[name]
    caption = say(_COMPANION_CAPTIONS[name])
    if name == "measured":
        return Key(replace(style, fill="paper"), caption, 10, is_dot=True)
    return Key(style, caption)


def _count_lanes(shown: Sequence[DrawnRun]) -> int:
    """Returns the number of lanes in the panel, or 0 if its runs lie over each other."""
    return len(shown) if shown[0].drawing.is_lane else 0
