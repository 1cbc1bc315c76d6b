"""Freezes a scene: at one instant, or as a poster that stands for the whole run on paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._scene.shapes import (
    MOTIONS,
    Circle,
    Flipbook,
    Group,
    Label,
    Lines,
    Scene,
    Shape,
    Style,
    Text,
    Trace,
)
from sphinx_pendulum._scene.traces import fading, fit_trace, marker_colour
from sphinx_pendulum._scene.tracks import value_at

_CURVE_TOLERANCE = 0.25
"""How far a curve may be off on paper, in units of the picture."""
_CURVE_TOLERANCE_PIXELS = 0.7
"""How far it may be off in a large picture on a screen."""
_GHOST_OPACITIES = (0.55, 0.3)
"""The opacity of the earliest and of the latest faint copy on a poster."""
_TRAIL_OPACITY_BEHIND_GHOSTS = 0.4


def instant(scene: Scene, time: float, label: Label, also_marked: Sequence[float] = ()) -> Scene:
    """Returns the scene as it is at that time, with ``label`` in place of its progress line.

    A line that has a dot at its tip gets one at each of the times in ``also_marked`` too.
    """
    freezer = _Freezer(scene, label, time, drawn_until=time, marked_times=(*also_marked, time))
    narrow = instant(scene.narrow, time, label, also_marked) if scene.narrow else None
    return replace(scene, shapes=list(freezer.freeze(scene.shapes)), is_still=True, narrow=narrow)


def poster(scene: Scene, label: Label) -> Scene:
    """Returns one pose, faint copies of those that follow it, and every line drawn to its end."""
    time = scene.poster.time
    freezer = _Freezer(
        scene, label, time, drawn_until=scene.duration, marked_times=(time,), is_poster=True
    )
    narrow = poster(replace(scene.narrow, poster=scene.poster), label) if scene.narrow else None
    return replace(scene, shapes=list(freezer.freeze(scene.shapes)), is_still=True, narrow=narrow)


def frozen(shapes: Sequence[Shape], time: float, duration: float) -> list[Shape]:
    """Returns the shapes as they are at one time in a run of that duration."""
    scene = Scene(0, 0, shapes, duration, "")
    return list(_Freezer(scene, "", time, drawn_until=time, marked_times=()).freeze(shapes))


@dataclass(frozen=True)
class _Freezer:
    """Turns the shapes of a scene into shapes that do not move."""

    scene: Scene
    label: Label
    """The text that replaces the progress line."""
    time: float
    """The instant whose pose is shown."""
    drawn_until: float
    """The time up to which the traces and the other records are drawn."""
    marked_times: Sequence[float]
    """The times at which a trace that has a marker gets a dot."""
    is_poster: bool = False

    def freeze(self, shapes: Sequence[Shape]) -> Iterator[Shape]:
        """Yields the still shapes that stand for those shapes."""
        for shape in shapes:
            if isinstance(shape, Trace):
                yield from self._freeze_trace(shape)
            elif isinstance(shape, Group) and shape.hook == "progress":
                middle_of_baseline = complex(value_at(shape.x, 0), value_at(shape.y, 0) + 5)
                yield Text(middle_of_baseline, self.label, "middle")
            elif isinstance(shape, Group) and shape.as_still:
                yield from shape.as_still(
                    () if self.is_poster else self.marked_times or [self.time]
                )
            elif isinstance(shape, Group):
                yield from self._ghosts(shape)
                yield from self._freeze_group(shape)
            elif isinstance(shape, Flipbook):
                yield from shape.picture(self.time)
            elif isinstance(shape, Lines):
                yield replace(shape, style=_with_still_dash(shape.style))
            elif isinstance(shape, Text):
                # E-books allow SVG 1.1 only, which cannot paint a halo behind text.
                yield replace(shape, halo=False)
            else:
                yield shape

    def _ghosts(self, group: Group) -> Iterator[Shape]:
        """Yields the faint copies that a poster shows of the group, the latest at the back."""
        if not (self.is_poster and group.ghosts):
            return
        plan = self.scene.poster
        opacities = np.linspace(*_GHOST_OPACITIES, plan.ghost_count).round(2).tolist()
        for number, opacity in reversed(list(enumerate(opacities, 1))):
            later = replace(self, time=self.time + number * plan.ghost_step, is_poster=False)
            yield Group(list(later.freeze([group])), opacity=opacity)

    def _freeze_group(self, group: Group) -> Sequence[Shape]:
        """Returns the group with constants for its tracks, or nothing if it is not visible now.

        A still has no way to keep the width of a stretched line, so its points are moved instead.
        """
        phase = (self.drawn_until if group.is_record else self.time) / self.scene.duration
        values = {motion: value_at(getattr(group, motion), phase) for motion in MOTIONS}
        if values["opacity"] <= 0.01 or values["scale_x"] == 0 or values["scale_y"] == 0:
            return []
        children: Sequence[Shape] = list(self.freeze(group.children))
        lines = [
            child for child in children if isinstance(child, Lines) and child.style.keeps_width
        ]
        if lines and len(lines) == len(children):
            only_turns = values | {"angle": 0} == MOTIONS
            if only_turns and not group.hook:
                # The group around this one may stretch them, and can do so only to plain lines.
                return [_turned(line, values["angle"]) for line in lines]
            children = [_stretched(line, values["scale_x"], values["scale_y"]) for line in lines]
            values |= {"scale_x": 1, "scale_y": 1}
        return [replace(group, children=children, ghosts=False, **values)]  # type: ignore[arg-type]

    def _freeze_trace(self, trace: Trace) -> Iterator[Shape]:
        """Yields what is drawn of the trace so far, and then its dots."""
        duration = self.scene.duration
        count = int(np.searchsorted(trace.times, self.drawn_until, side="right"))
        so_far = replace(
            trace,
            times=np.append(trace.times[:count], self.drawn_until),
            points=np.append(trace.points[:count], _point_at(trace, self.drawn_until)),
            jumps=[jump for jump in trace.jumps if jump < count],
            style=_with_still_dash(trace.style),
            fade=np.inf if self.is_poster else trace.fade,
        )
        tolerance = min(_CURVE_TOLERANCE, _CURVE_TOLERANCE_PIXELS / self.scene.zoom)
        curves: list[Shape] = []
        for part in fit_trace(so_far, duration, tolerance).parts:
            if so_far.fade >= duration:
                curves.append(part.spline)
                continue
            opacity = fading(trace, part, duration).at(self.time / duration)
            if opacity:
                curves.append(Group([part.spline], opacity=opacity))
        has_ghosts = self.is_poster and self.scene.poster.ghost_count
        is_behind_ghosts = has_ghosts and trace.hook == "trail"
        opacity = _TRAIL_OPACITY_BEHIND_GHOSTS if is_behind_ghosts else 1
        yield Group(curves, opacity=opacity, hook=trace.hook)
        if trace.marker:
            for time in self.marked_times:
                yield Circle(_point_at(trace, time), trace.marker, Style(fill=marker_colour(trace)))


def _point_at(trace: Trace, time: float) -> complex:
    """Returns where the tip of the trace is at that time."""
    return complex(np.interp(time, trace.times, trace.points))


def _with_still_dash(style: Style) -> Style:
    """Returns the style with the dash that it has on paper."""
    return replace(style, dash=style.still_dash or style.dash)


def _turned(lines: Lines, degrees: float) -> Lines:
    """Returns the lines turned clockwise about the origin."""
    turn = np.exp(1j * np.radians(degrees))
    return replace(lines, strokes=[turn * np.array(stroke) for stroke in lines.strokes])


def _stretched(lines: Lines, scale_x: float, scale_y: float) -> Lines:
    """Returns plain lines of the same width, through the scaled points."""
    strokes = [
        scale_x * np.real(stroke) + 1j * scale_y * np.imag(stroke) for stroke in lines.strokes
    ]
    return Lines(strokes, replace(lines.style, keeps_width=False))
