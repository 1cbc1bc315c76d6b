"""The mark for a symmetric body in space: a solid disc or bar, which spins about its axis.

It is painted with x along its axis as that is seen. Its faces are then circles that are narrowed
in x, and its side is a rectangle between them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.flexible_lines import never_zero
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level
from sphinx_pendulum._drawing.marks.trail import TrailOwner
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._drawing.volumes import Cylinder
from sphinx_pendulum._scene.geometry import directions
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import OUTLINE_WIDTH, faint, follow, pale
from sphinx_pendulum._scene.tracks import Value, fit_track, switched

MOST_TURNS_SHOWN = 5
"""The turns in a second on the screen above which a marking would flicker, or seem to reverse."""
_TURNS_OF_A_BLUR = 1.5
"""The turns in a second on the screen of the arrows that then stand for the spin."""
_MOST_TURNS_OF_A_STRIPE = 150
"""A stripe on the side needs keyframes for every turn, so a longer spin has none."""
_TOLERANCE = 0.35

_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 61))
_SECTOR = np.append(0, 0.97 * np.exp(1j * np.radians(np.linspace(-11, 11, 5))))
_ARC = np.exp(1j * np.radians(np.linspace(240, 140, 14)))
_ARROW = np.concatenate(
    [
        0.73 * _ARC,
        [0.81 * _ARC[-1], 0.7 * np.exp(1j * np.radians(116)), 0.59 * _ARC[-1]],
        0.67 * _ARC[::-1],
    ]
)
"""The outline of the arrow on a face of radius 1. It points anticlockwise on the page."""


def is_blurred(axial_rate: Number, speed: float) -> Flags:
    """Returns whether a top spins too fast for the screen, at each sample."""
    return np.asarray(np.abs(axial_rate) * speed > math.tau * MOST_TURNS_SHOWN)


@dataclass(frozen=True, eq=False)
class Top(TrailOwner):
    """A cylinder whose middle is ``at``. A sector and an arrow on its faces turn with it."""

    on_axis: Place
    """A point that lies from the middle in the direction of the axis."""
    on_nodes: Place
    """A point that lies from the middle in the direction in which the sector is at no spin."""
    radius: float
    half_length: float
    spin: Number = 0
    """How far the sector has turned from there, anticlockwise as seen from the axis's tip."""
    axial_rate: Number = 0
    """The angular velocity along the axis."""
    colour: str = "bob1"

    level = Level.PLATES
    is_apparatus = True

    def usual_colour(self) -> str:
        return self.colour

    @property
    def is_bar(self) -> bool:
        """Whether it is longer than it is wide."""
        return self.half_length > self.radius

    @cached_property
    def axis(self) -> Array:
        """The unit vector along it, indexed by axis and sample."""
        return _direction(self.at, self.on_axis)

    def outline(self) -> Place:
        """Returns the corners of the upright box that just holds it, at each sample."""
        half = self._reach_along(np.eye(3))
        return Place(np.stack([self.at.xyz - half, self.at.xyz + half], axis=1))

    def volume(self) -> Cylinder:
        return Cylinder(self.at.xyz, self.axis, self.radius, self.half_length)

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place] | None:
        half = self.half_length * self.axis
        return (Place(self.at.xyz - half), Place(self.at.xyz + half)) if self.is_bar else None

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.outline()]

    def rules_out_perspective(self) -> bool:
        return True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        right, up = self._reach_along(camera.axes[:2])
        centre = camera.project(self.at)
        return [centre + right + 1j * up, centre - right - 1j * up]

    def attachment_place(self) -> Place:
        return self.at

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        return [_Painter(self, context).solid()]

    def shadow(self, context: PaintContext) -> list[Shape]:
        camera = context.camera
        level = self.axis[0] + 1j * self.axis[2]
        headings = directions(level, period=np.pi)
        # The ground is seen turned by the camera's azimuth, and flattened by its elevation.
        azimuth = math.atan2(-camera.axes[0, 2], camera.axes[0, 0])
        depth = context.scale * (self.radius * np.abs(self.axis[1]) + self.half_length * abs(level))
        radius = context.scale * self.radius
        times = context.times
        ellipse = Group(
            [Circle(0, radius, Style(fill="axis"))],
            scale_x=fit_track(times, context.per_sample(depth / radius), 1 / radius),
            angle=fit_track(times, context.per_sample(np.degrees(headings + azimuth)), 2),
        )
        on_ground = Group([ellipse], scale_y=float(camera.axes[2, 1]), opacity=0.2)
        path = np.broadcast_to(context.framing.viewport(camera.shadow(self.at)), times.shape)
        return [follow(times, path, [on_ground], 1)]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        painter = _Painter(self, context)
        centres = context.path(self.at)
        heading = np.exp(1j * painter.heading)
        if self.is_bar:
            half = painter.half_length * painter.along * heading
            yield MovingSegment(centres - half, centres + half, painter.radius)
            return
        for spoke in painter.radius * _CIRCLE[:30:5]:
            half = (spoke.real * painter.facing + 1j * spoke.imag) * heading
            yield MovingSegment(centres - 0.85 * half, centres + 0.85 * half, 0.2 * painter.radius)

    def body_place(self) -> Place:
        return self.at

    def rules_out_ghosts(self) -> bool:
        return True

    def _reach_along(self, unit_vectors: Array) -> Array:
        """Returns how far it reaches from its middle in each of those directions."""
        cosines = np.abs(unit_vectors @ self.axis).clip(max=1)
        return np.asarray(self.half_length * cosines + self.radius * np.sqrt(1 - cosines**2))


def _direction(start: Place, end: Place) -> Array:
    vectors = end.xyz - start.xyz
    return np.asarray(vectors / np.linalg.norm(vectors, axis=0))


class _Painter:
    """A top as the camera sees it. Lengths are in units of the picture, with y down."""

    def __init__(self, top: Top, context: PaintContext) -> None:
        self._top = top
        self._context = context
        self._times = context.times
        self._colour = context.colour(top.colour, top.look)
        self.radius = context.scale * top.radius + context.rim
        self.half_length = context.scale * top.half_length + context.rim
        seen = np.broadcast_to(context.camera.project_vectors(top.axis).conj(), self._times.shape)
        self.heading = directions(seen, period=np.pi)
        """The angle of the painter's x, which does not jump when the axis passes the eye."""
        self.along = (seen * np.exp(-1j * self.heading)).real
        """The component of the axis along that x."""
        self.facing = context.per_sample(context.camera.axes[2] @ top.axis)
        """The component of the axis towards the eye."""
        self._rates = context.per_sample(top.axial_rate)
        self._is_blurred = is_blurred(self._rates, context.speed)

    def solid(self) -> Group:
        """Returns the far face, the side and the near face, with the middle as their origin."""
        top = self._top
        is_companion = self._context.layer.is_companion
        face_fill = faint(self._colour) if top.is_bar else pale(self._colour)
        side_fill = pale(self._colour) if top.is_bar else faint(self._colour)
        dash = top.look.dash(OUTLINE_WIDTH)

        def face(fill: str) -> Group:
            style = Style(self._colour, None if is_companion else fill, OUTLINE_WIDTH, dash, True)
            return Group([Lines([self.radius * _CIRCLE], style)], scale_x=narrowing)

        narrowing = never_zero(self._track(np.abs(self.facing), self.radius))
        length = self._track(self.along, self.half_length)
        corner = complex(self.half_length, self.radius)
        edges = [(-corner, corner.conjugate()), (corner, -corner.conjugate())]
        side: list[Shape] = [Lines(edges, Style(self._colour, width=OUTLINE_WIDTH, dash=dash))]
        near: list[Shape] = [face(face_fill)]
        stripe: list[Shape] = []
        if not is_companion:
            side.insert(0, Lines([[*edges[0], *edges[1]]], Style(fill=side_fill)))
            near.append(Group(self._markings(), scale_x=narrowing))
            stripe = self._stripe(length)
        offsets = self.half_length * self.along
        shapes = [
            Group([face(side_fill)], x=self._track(-offsets, 1)),
            Group(side, scale_x=length),
            *stripe,
            Group(near, x=self._track(offsets, 1), hook="face"),
        ]
        # Mirroring makes the other face the near one, and shows its markings from behind.
        mirrored = Group(shapes, scale_x=switched(self._times, np.where(self.facing < 0, -1, 1)))
        reach = math.hypot(self.radius, self.half_length)
        angle = self._track(np.degrees(self.heading), math.radians(reach))
        return Group([mirrored], angle=angle, hook="body")

    def _track(self, values: Array, lever: float) -> Value:
        """Returns a track for values whose unit moves the picture by ``lever``."""
        return fit_track(self._times, values, _TOLERANCE / lever)

    @cached_property
    def _node_phases(self) -> Array:
        """The angle of the nodes on a face that is not narrowed, clockwise from x in radians."""
        camera = self._context.camera
        nodes = _direction(self._top.at, self._top.on_nodes)
        seen = camera.project_vectors(nodes).conj() * np.exp(-1j * self.heading)
        across = self.facing * seen.real - self.along * (camera.axes[2] @ nodes)
        return np.asarray(np.unwrap(np.arctan2(seen.imag, across)))

    @property
    def _phases(self) -> Array:
        """The same angle of the sector."""
        return np.asarray(self._node_phases - self._top.spin)

    def _markings(self) -> list[Shape]:
        """Returns what turns on a face: a sector and an arrow, or two arrows on a blur."""
        times = self._times
        is_turning = np.abs(self._rates) > 1e-6 * np.abs(self._rates).max()
        sense = switched(times, np.where(is_turning, np.sign(self._rates), 0))
        ink = Style(fill=self._colour)
        markings: list[Shape] = []
        if not self._is_blurred.all():
            sector = Lines([self.radius * _SECTOR], Style(fill=faint(self._colour)))
            arrow = Group([Lines([self.radius * _ARROW], ink)], scale_y=sense)
            angle = self._track(np.degrees(self._phases), math.radians(self.radius))
            opacity = switched(times, ~self._is_blurred)
            markings.append(Group([sector, arrow], angle=angle, opacity=opacity, hook="spin"))
        if self._is_blurred.any():
            blur = Group([Circle(0, 0.97 * self.radius, ink)], opacity=0.1)
            arrows = Lines([self.radius * _ARROW, -self.radius * _ARROW], ink)
            degrees = -360 * _TURNS_OF_A_BLUR * times / self._context.speed
            turning = Group([arrows], angle=fit_track(times, degrees, 2))
            opacity = switched(times, self._is_blurred)
            nodes = fit_track(times, np.degrees(self._node_phases), 2)
            markings.append(
                Group([blur, turning], angle=nodes, scale_y=sense, opacity=opacity, hook="blur")
            )
        return markings

    def _stripe(self, length: Value) -> list[Shape]:
        """Returns the line on the side at which the sector ends. It shows the spin from there."""
        steps = np.abs(np.diff(self._phases)) * ~self._is_blurred[1:]
        turned = np.append(0, steps.cumsum())
        if self._is_blurred.all() or turned[-1] > math.tau * _MOST_TURNS_OF_A_STRIPE:
            return []
        # The samples follow a steady spin with far fewer points than its sine needs.
        extra = np.interp(np.arange(0, turned[-1], math.tau / 48), turned, self._times)
        times = np.union1d(self._times, extra)
        phases, facing, along, blurred = (
            np.interp(times, self._times, values)
            for values in (self._phases, self.facing, self.along, self._is_blurred)
        )
        is_shown = (along * np.cos(phases) < 0) & (blurred == 0)
        x = np.abs(facing) * np.cos(phases)
        points = self.radius * (x + 1j * np.sin(phases)) * (blurred == 0)
        style = Style(self._colour, width=min(3, self.radius / 3))
        line = Group([Lines([(-self.half_length, self.half_length)], style)], scale_x=length)
        return [Group([follow(times, points, [line], 1)], opacity=switched(times, is_shown))]
