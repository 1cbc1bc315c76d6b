"""The marks for masses that are drawn to scale: a sliding block, and a rigid body that turns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.flexible_lines import stretched_line, widest_form
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.marks.trail import TrailOwner
from sphinx_pendulum._drawing.paint_context import OUTLINE_GAP, PaintContext
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.stock_shapes import OUTLINE_WIDTH, body_style
from sphinx_pendulum._scene.tracks import fit_track

if TYPE_CHECKING:
    from sphinx_pendulum._drawing.volumes import Volume

BodyShape = Literal["bar", "disc", "box", "hoop", "wedge"]

HALF_BAR_WIDTH = 5
"""Half the width with which a bar is drawn, in units of the picture."""
BAR_END = np.exp(1j * np.linspace(0, np.pi, 9))
"""The points of the half circle at the lower end of an upright bar, for a radius of 1."""
CENTRE_MARK_RADIUS = 2
"""The radius of the dot at a centre of mass, where the body has room for it."""
_HOOP_WIDTH = 6


@dataclass(frozen=True, eq=False)
class Block(Mark):
    """A mass that is drawn as an upright box."""

    at: Place
    """The centre."""
    size: complex = 1 + 1j
    """The width and the height in metres, as x + iy."""
    colour: str = "bob1"

    level = Level.BODIES
    is_apparatus = True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        centre = camera.project(self.at)
        return [centre + self.size / 2, centre - self.size / 2]

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        half_size = context.scale * self.size / 2
        if context.layer.is_measured:
            return [measured_outline("box", half_size, context)]
        style = body_style(context.colour(self.colour, self.look), self.look.dash(OUTLINE_WIDTH))
        return [Group([Lines([_box_corners(-half_size)], style)], hook="bob")]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        return [MovingBody(context.path(self.at), context.scale * self.size / 2)]

    def body_place(self) -> Place:
        return self.at


@dataclass(frozen=True, eq=False)
class Body(TrailOwner):
    """A rigid body that turns in the x–y plane about its centre of mass, which is ``at``."""

    angle: Number = 0
    """How far it has turned anticlockwise, in radians. At 0 a bar is upright."""
    shape: BodyShape = "bar"
    size: complex = 1j
    """The width and the height in metres at the angle 0, as x + iy.

    A bar has no width. A wedge rises to the right, or to the left if its width is negative.
    """
    colour: str = "bob1"
    com: complex = 0
    """Where the centre of mass lies at the angle 0, in metres from the centroid of the shape."""
    has_centre_mark: bool = True
    """Whether a dot marks its centre of mass, where it has room for one."""

    level = Level.PLATES
    is_apparatus = True

    def usual_colour(self) -> str:
        return self.colour

    def outline(self) -> Place:
        """Returns the points around its edge. Those of a disc begin with a spoke."""
        half_size = self.size / 2
        if self.shape in ("disc", "hoop"):
            edge = half_size.real * np.exp(1j * np.linspace(0, math.tau, 49))
            if self.shape == "disc":
                edge = np.append(0, edge)
        else:
            corners = (
                _wedge_corners(half_size) if self.shape == "wedge" else _box_corners(half_size)
            )
            edge = np.append(corners, corners[0])
        return self.at.moved_by((edge[:, None] - self.com) * self._turn())

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.outline()]

    def rules_out_perspective(self) -> bool:
        # Without perspective, the outline stays one shape that is stretched and turned.
        return True

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.outline()), camera.project(self.at)]

    def attachment_place(self) -> Place:
        return self.at

    def volume(self) -> Volume | None:
        # Most pictures are flat, and start sooner without this import.
        from sphinx_pendulum._drawing.volumes import Cylinder, Plate

        if self.shape == "disc":
            middle = self.at.moved_by(-self.com * self._turn())
            return Cylinder(middle.xyz, np.eye(3)[:, 2:], self.size.real / 2, 0)
        return Plate(self.at.xyz, self.outline().xy) if self.shape in ("box", "wedge") else None

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place] | None:
        corners = self.outline().xyz
        return (Place(corners[:, 0]), Place(corners[:, 2])) if self.shape == "bar" else None

    def carrier(self, context: PaintContext) -> Place | None:
        return self.at if context.camera.is_flat else None

    def paint(self, context: PaintContext) -> list[Shape]:
        if not context.camera.is_flat:
            return [self._in_space(context)]
        half_size = self._half_size(context)
        if context.layer.is_measured:
            shapes = [measured_outline(self.shape, half_size, context)]
        else:
            shapes = self._filled(half_size, context)
        middle = -context.scale * self.com.conjugate()
        if middle:
            shapes = [Group(shapes, x=middle.real, y=middle.imag)]
        if self.has_centre_mark and not context.layer.is_measured:
            shapes += self._centre_mark(half_size, context)
        tolerance = np.degrees(context.tolerance / max(1.4 * abs(half_size) + abs(middle), 4))
        angle = fit_track(context.times, -np.degrees(context.per_sample(self.angle)), tolerance)
        return [Group(shapes, angle=angle, hook="body")]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        if self.shape in ("hoop", "wedge") or not context.camera.is_flat:
            corners = context.locate(self.outline())
            few_corners = corners[-49::4] if self.shape in ("hoop", "disc") else corners
            for start, end in pairwise(np.broadcast_arrays(context.times, *few_corners)[1:]):
                yield MovingSegment(start, end, 2)
            return
        middles = context.path(self.at.moved_by(-self.com * self._turn()))
        half_size = self._half_size(context)
        angle = context.per_sample(self.angle)
        if self.shape == "disc":
            yield MovingBody(middles, radius=half_size.real)
        elif self.shape == "bar":
            yield MovingBody(middles, 1j * half_size.imag, HALF_BAR_WIDTH + context.rim, angle)
        else:
            yield MovingBody(middles, half_size, angle=angle)

    def body_place(self) -> Place | None:
        return self.at

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return True

    def _turn(self) -> Points:
        """Returns the factor that turns a point of the body by its angle, at each sample."""
        return np.asarray(np.exp(1j * np.atleast_1d(self.angle)))

    def _half_size(self, context: PaintContext) -> complex:
        """Returns half of ``size`` as it is drawn, in units of the picture."""
        widening = complex(math.copysign(context.rim, self.size.real), context.rim)
        return context.scale * self.size / 2 + widening

    def _filled(self, half_size: complex, context: PaintContext) -> list[Shape]:
        """Returns the body with its centroid at the origin, at the angle 0."""
        colour = context.colour(self.colour, self.look)
        style = body_style(colour, self.look.dash(OUTLINE_WIDTH))
        radius = half_size.real
        turns = bool(np.ptp(self.angle))
        if self.shape == "disc":
            # A spoke shows how it turns.
            spoke = [Lines([(0, radius)], Style(colour))] if turns else []
            return [Circle(0, radius, style), *spoke]
        if self.shape == "hoop":
            width = min(_HOOP_WIDTH, radius / 3)
            edge = replace(style, fill=None)
            band = Circle(0, radius - width / 2, Style(style.fill, width=width))
            edges = [Circle(0, radius, edge), Circle(0, radius - width, replace(edge, width=1))]
            # A stripe shows how it turns.
            stripe = [Lines([(radius - width, radius)], Style(colour, width=4))] if turns else []
            return [band, *edges, *stripe]
        if self.shape == "bar":
            end = (HALF_BAR_WIDTH + context.rim) * BAR_END + 1j * half_size.imag
            return [Lines([np.concatenate([-end, end])], style)]
        if self.shape == "wedge":
            return [Lines([_wedge_corners(half_size).conj()], style)]
        return [Lines([_box_corners(half_size)], style)]

    def _centre_mark(self, half_size: complex, context: PaintContext) -> list[Shape]:
        """Returns the dot at the centre of mass, unless the body is fixed or too thin."""
        if not (self.com or np.ptp(self.angle) or np.ptp(self.at.xyz, axis=1).any()):
            return []
        half_thickness = min(abs(half_size.real), abs(half_size.imag))
        if self.shape != "bar" and half_thickness < 2.5 * CENTRE_MARK_RADIUS:
            return []
        return [Circle(0, CENTRE_MARK_RADIUS, Style(fill=context.colour(self.colour, self.look)))]

    def _in_space(self, context: PaintContext) -> Group:
        """Returns the body as it is seen at a slant. A bar and a hoop are lines."""
        outline = self.outline().xyz

        def outline_at(times: Array) -> Points:
            samples = np.searchsorted(context.times, times).clip(0, outline.shape[-1] - 1)
            return context.locate(Place(outline[..., samples]))

        form = widest_form(outline_at(context.times[:1]))
        width = 4 if self.shape == "bar" else 2
        style = Style(
            context.colour(self.colour, self.look), width=width, dash=self.look.dash(width)
        )
        is_filled = self.volume() is not None and not context.layer.is_companion
        return stretched_line(
            outline_at, form, style, context.times, "solid" if is_filled else "none"
        )


def measured_outline(shape: BodyShape, half_size: complex, context: PaintContext) -> Shape:
    """Returns the line around a measured body at the origin.

    ``half_size`` is half of the body's width and height, in units of the picture.
    """
    if shape in ("disc", "hoop"):
        return Circle(0, half_size.real + OUTLINE_GAP, context.outline_style)
    if shape == "wedge":
        corners = _wedge_corners(half_size).conj()
        corners += 2 * OUTLINE_GAP * np.exp(1j * np.angle(corners))
        return Lines([np.append(corners, corners[0])], context.outline_style)
    if shape == "bar":
        lower_half = (HALF_BAR_WIDTH + OUTLINE_GAP) * BAR_END + 1j * half_size.imag
    else:
        lower_half = _box_corners(half_size + OUTLINE_GAP * (1 + 1j))[:2]
    return Lines([np.concatenate([lower_half, -lower_half, lower_half[:1]])], context.outline_style)


def _box_corners(corner: complex) -> Points:
    """Returns the corners of an upright box around the origin, beginning with the one given."""
    return np.array([corner, -corner.conjugate(), -corner, corner.conjugate()])


def _wedge_corners(half_size: complex) -> Points:
    """Returns the foot, the right angle and the top of a wedge, from its centroid and with y up."""
    corners = np.array([-half_size, half_size.conjugate(), half_size])
    return np.asarray(corners - corners.mean())
