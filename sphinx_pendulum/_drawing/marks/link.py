"""The mark for a rod, a spring, a string or a damper."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Indices, Points
from sphinx_pendulum._drawing import carriers
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.geometry import room_ahead
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Value, fit_track, fit_with_rough_form, switched

LinkKind = Literal["rod", "spring", "string", "damper"]

LINK_STYLES = {
    "rod": Style("rod", width=1.8),
    "spring": Style("rod", width=1.3),
    "string": Style("axis", width=1.3),
    "damper": Style("rod", width=1.3),
}
"""The usual colour and width of each kind of link."""

_TOLERANCE = 0.7
"""How far keyframes may put an end from its true place. That is far, as masses hide the ends."""
_LENGTH = 100
"""The length at which a link is drawn along x, before it is stretched."""
_SAG_DEPTH = 10
"""About the depth at which a slack string is drawn, before it is stretched."""
_SHORTEST_COIL = 28
"""The turns of a shorter spring would be a blot between its masses, so it is a plain line."""
_LARGEST_SMALL_BODY = 15
"""A body of up to this radius covers no more than the straight end of a spring."""
_DASHPOT_RADIUS = 6.5
_SIDE_STEP = 10
"""How far a spring and a damper between the same places stand to either side of their line."""
_SIDES = {"spring": -1, "damper": 1}
_ALONG = np.linspace(0, 1, 41)
_SLACK_STRING = _LENGTH * _ALONG + 11j * np.sin(np.pi * _ALONG) + 2j * np.sin(3 * np.pi * _ALONG)
"""The points of a slack string at that length and depth."""


@dataclass(frozen=True, eq=False)
class Link(Mark):
    """A rod, a spring, a string or a damper between two places, usually those of other marks."""

    start: Place
    end: Place
    kind: LinkKind = "rod"
    length: Number = 0
    """The length of a string in metres. It sags while its ends are closer than that."""
    snaps_at: float = math.inf
    """The time at which it breaks and disappears."""

    level = Level.BODIES
    is_apparatus = True
    is_in_flipbook = True

    def since(self, start: float) -> Link:
        return replace(self, snaps_at=self.snaps_at - start)

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        # An attached end is in the extent of another mark, which saves much work in a mesh.
        loose_ends = (end for end in (self.start, self.end) if end not in layer.attachment_places)
        return [camera.project(end) for end in loose_ends]

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place]:
        return self.start, self.end

    def paint(self, context: PaintContext) -> list[Shape]:
        times = context.times
        samples = self._samples_shown(times)
        starts, ends = self._drawn_ends(context)
        start = starts[samples]
        span = ends[samples] - start
        lengths = np.abs(span)
        angle = _without_jumps(times, np.degrees(np.unwrap(np.angle(span))), lengths)

        if self.kind == "rod":
            along_x = [self._straight(lengths, context)]
        elif self.kind == "string":
            along_x = self._string(start, span, angle, context)
        else:
            along_x = self._spring_or_damper(lengths, context)

        longest = max(float(lengths.max()) - self._hidden_length(context), 1.0)
        tolerances = np.degrees(np.array([_TOLERANCE, context.rough_tolerance]) / longest)
        turned = Group(along_x, angle=fit_with_rough_form(times, angle, *tolerances.tolist()))
        link = carriers.follow(context, start, [turned], _TOLERANCE)
        # Faint copies of a coil would lie over each other as a smudge.
        has_ghosts = self.kind in ("rod", "string")
        return [replace(link, opacity=switched(times, times <= self.snaps_at), ghosts=has_ghosts)]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        starts, ends = self._drawn_ends(context)
        radius = 1.0
        if self._side(context.layer):
            radius = _SIDE_STEP + _DASHPOT_RADIUS
        elif self.kind == "damper":
            radius = _DASHPOT_RADIUS
        elif self.kind == "spring":
            radius = _coil_radius(np.abs(ends - starts))
        return [MovingSegment(starts, ends, radius, is_there=context.times <= self.snaps_at)]

    def _drawn_ends(self, context: PaintContext) -> tuple[Points, Points]:
        """Returns the paths of its ends. A spring or a damper stops at the edge of a large body."""
        starts = context.path(self.start)
        ends = context.path(self.end)
        if self.kind not in _SIDES or not context.camera.is_flat:
            return starts, ends
        heading = np.exp(1j * np.angle(ends - starts))
        start_inset = _way_out_of_body(self.start, heading, context)
        end_inset = _way_out_of_body(self.end, -heading, context)
        if (np.abs(ends - starts) - start_inset - end_inset).min() < _SHORTEST_COIL / 2:
            return starts, ends
        return starts + start_inset * heading, ends - end_inset * heading

    def _style(self, context: PaintContext) -> Style:
        """Returns the style of its lines, which keep their width as it stretches."""
        usual = LINK_STYLES[self.kind]
        colour = context.link_colour(str(usual.stroke), self.look)
        return replace(usual, stroke=colour, dash=self.look.dash(usual.width), keeps_width=True)

    def _side(self, layer: Layer) -> int:
        """Returns ±1 for the side to which it makes room for a spring or a damper, or else 0."""
        ends = {self.start, self.end}
        parallel = [link for link in layer.marks_of(Link) if {link.start, link.end} == ends]
        if self.kind not in _SIDES or not _SIDES.keys() <= {link.kind for link in parallel}:
            return 0
        return _SIDES[self.kind] * (1 if self.start is parallel[0].start else -1)

    def _spring_or_damper(self, lengths: Array, context: PaintContext) -> list[Group]:
        """Returns it from the origin along x. Beside the other kind, it has a fork at each end."""
        times = context.times
        style = self._style(context)
        side = self._side(context.layer)
        fork_length = min(22, 0.2 * float(lengths.min())) if side else 0
        inner_lengths = lengths - 2 * fork_length
        if self.kind == "damper":
            element = _dashpot(inner_lengths, style, context)
        elif inner_lengths.mean() < _SHORTEST_COIL:
            element = replace(self._straight(inner_lengths, context), hook="coil")
        else:
            radius = min(_coil_radius(lengths), _DASHPOT_RADIUS if side else math.inf)
            turns = int(np.clip(inner_lengths.mean() / 13, 2, 22))
            element = stock_shapes.coil(times, inner_lengths, turns, radius, style, _TOLERANCE)
        if not side:
            return [element]
        step = side * _SIDE_STEP
        fork = np.array([0, fork_length, complex(fork_length, step)])
        return [
            Group([Lines([fork], style)]),
            Group([element], x=fork_length, y=step),
            Group([Lines([-fork.conj()], style)], x=fit_track(times, lengths, _TOLERANCE / 2)),
        ]

    def _samples_shown(self, times: Array) -> Indices:
        """Returns the sample to show at each time. After a snap it stays, to save keyframes."""
        return np.minimum(np.arange(len(times)), np.searchsorted(times, self.snaps_at))

    def _hidden_length(self, context: PaintContext) -> float:
        """Returns how much of it the mass at its end hides. There it need not be exact."""
        attached = (mark for mark in context.layer.marks if mark.attachment_place() is self.end)
        return max((mark.hidden_link_length(context) for mark in attached), default=0)

    def _straight(self, lengths: Array, context: PaintContext) -> Group:
        """Returns a straight line from the origin along x."""
        leeway = self._hidden_length(context) / 2
        stretch: Value = float(lengths.min() + lengths.max()) / 2 / _LENGTH
        if np.ptp(lengths) >= 2 * leeway:
            stretch = fit_track(context.times, lengths / _LENGTH, max(_TOLERANCE, leeway) / _LENGTH)
        line = Lines([(0, _LENGTH)], self._style(context))
        return Group([line], scale_x=stretch, hook=self.kind)

    def _string(
        self, start: Points, span: Points, angle: Array, context: PaintContext
    ) -> list[Group]:
        """Returns a taut string from the origin along x, and a slack one that takes turns with it.

        ``start``, ``span`` and ``angle``, in degrees, tell how it lies in the picture.
        """
        times = context.times
        style = self._style(context)
        sag = self._sag(context)[self._samples_shown(times)]
        is_slack = sag > 1
        straight = self._straight(np.abs(span), context)
        taut = replace(straight, opacity=switched(times, ~is_slack))
        if not is_slack.any():
            return [taut]

        # In each slack spell it keeps to the side that is mostly below.
        spell = np.cumsum(np.diff(is_slack, prepend=is_slack[0]))
        side = np.where(np.bincount(spell, self._lean(span))[spell] >= 0, 1, -1)
        heading = side * 1j * np.exp(1j * np.radians(angle))
        depth = np.minimum(sag, _room_to_sag(start, span, heading, context)).clip(1)
        slack = replace(
            straight,
            children=[Lines([_SLACK_STRING], style)],
            scale_y=fit_track(times, side * depth / _SAG_DEPTH, 0.15),
            opacity=switched(times, is_slack),
            hook="slack",
        )
        return [taut, slack]

    def _lean(self, span: Points) -> Array:
        """Returns numbers that are positive where it sags to the right of its way."""
        return span.real

    def _sag(self, context: PaintContext) -> Array:
        """Returns the depth of a parabola of the string's length, in units of the picture.

        It folds double when its ends meet.
        """
        distance = context.per_sample(np.linalg.norm(self.end.xyz - self.start.xyz, axis=0))
        spare = np.maximum(self.length - distance, 0)
        return np.asarray(context.scale * np.sqrt(3 * distance * spare / 8 + spare**2 / 4))


def _way_out_of_body(place: Place, heading: Points, context: PaintContext) -> Array | float:
    """Returns how far it is along ``heading`` to the edge of a large body at that place, or 0."""
    attached = (mark for mark in context.layer.marks if mark.attachment_place() is place)
    for obstacle in (obstacle for mark in attached for obstacle in mark.obstacles(context)):
        if isinstance(obstacle, MovingBody):
            centres = context.path(place)
            distances = obstacle.distance_to_edge(centres, heading)
            if distances.min() > _LARGEST_SMALL_BODY and obstacle.depth(centres).min() > 0:
                return distances
    return 0


def _coil_radius(lengths: Array) -> float:
    """Returns the radius that suits a spring of those lengths."""
    usual_length = float(lengths.mean())
    return min(usual_length / 6, max(usual_length / 17, 6.5), 9)


def _dashpot(lengths: Array, style: Style, context: PaintContext) -> Group:
    """Returns a cylinder that is held at the origin, and a piston that is held further along x.

    Both are rigid if the stroke fits into the cylinder. Otherwise they stretch to take the rest.
    """
    shortest = max(float(lengths.min()), 1)
    stroke = float(np.ptp(lengths))
    rigid_stroke = min(stroke, 0.5 * shortest)
    clearance = min(12, 0.08 * shortest)
    bottom = (shortest - rigid_stroke) / 2 - clearance
    mouth = shortest - bottom
    travel = (lengths - shortest) * rigid_stroke / (stroke or 1)
    stretch = (lengths - travel) / shortest
    rod_length = shortest - bottom - clearance

    wall = 1j * min(_DASHPOT_RADIUS, shortest / 5)
    cylinder = Lines(
        [(0, bottom), (mouth + wall, bottom + wall, bottom - wall, mouth - wall)], style
    )
    plate = Lines(
        [(-rod_length - 0.7 * wall, -rod_length + 0.7 * wall)], replace(style, width=2.4, dash=())
    )
    # Each half stretches from the end that is held, so an error leaves no gap and may be large.
    scale = fit_track(context.times, stretch, min(3 * _TOLERANCE, clearance / 2) / shortest)
    piston = Group([plate, Lines([(-rod_length, 0)], style)], scale_x=scale)
    parts = [
        Group([cylinder], scale_x=scale),
        carriers.follow(context, lengths.astype(complex), [piston], _TOLERANCE),
    ]
    return Group(parts, hook="damper")


def _room_to_sag(start: Points, span: Points, heading: Points, context: PaintContext) -> Array:
    """Returns the deepest sag towards ``heading`` that stays in the picture and above its floor."""
    corner = context.far_corner
    floor = context.layer.drawing.floor
    if floor is not None and context.camera.is_flat:
        corner = complex(corner.real, context.framing.viewport(1j * floor).imag)
    probes = _SLACK_STRING[4:-1:4, None]
    rooms = room_ahead(start + span * probes.real / _LENGTH, heading, corner, margin=4)
    return np.asarray((_SAG_DEPTH * rooms / probes.imag).min(axis=0))


def _without_jumps(times: Array, angle: Array, lengths: Array) -> Array:
    """Returns the angle, with the sudden turn where the ends pass each other spread over time."""
    is_clear = lengths > 4
    if not is_clear.any():
        return np.zeros_like(angle)
    return np.asarray(np.interp(times, times[is_clear], angle[is_clear]))
