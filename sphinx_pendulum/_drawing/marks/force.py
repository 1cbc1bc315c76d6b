"""The marks for a force that the core has worked out, and for the sum of those on one part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.label_shapes import body_at
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import ArrowQuantity, Mark
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.arrow_layout import ArrowPose, from_edge
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Shape, Style, Text
from sphinx_pendulum._scene.tracks import switched

NO_NET_FORCE = r"$\Sigma F = 0$"
_LIFT = 3
"""How far a friction stands off its surface, so that one sees on which of two bodies it acts."""
_STRIDE = 9
"""How far a force steps aside at a time, to keep clear of another."""
_SUPPORT_STRIDE = 4.5
"""The same for a support, which only passes the weight's tail. More would look like a torque."""
_LOST_INSIDE = 0.9
"""An arrow is lost inside its body if it never gets this share of the way to the edge."""
_PICTURE_IN_BODIES = 6
"""Arrows are scaled for a picture of at least this many times a body's thickness, to leave it."""
_DOT_RADIUS = 2.6


@dataclass(frozen=True, eq=False)
class ForceArrow(Arrow):
    """A force that begins at its point of action, even if it is too short to leave its body."""

    centre: Place = field(kw_only=True)
    """The centre of the body on which it acts."""
    is_along_face: bool = False
    """Whether it acts along a face of the body, as a friction does."""
    rider: Place | None = None
    """The centre of the body whose whole base is in that contact. On a block, the arrow begins at
    the corner that it points to."""
    is_support: bool = False
    """Whether it is the normal force of the surface that the body lies on."""
    ends_at_point: bool = False
    """Whether it pushes on the body from outside, and so has its tip at the point of action."""
    may_leave_centre: bool = False
    """Whether it may begin at the edge instead, as on a bob that is too small to show its tail."""
    is_on_particle: bool = False
    """Whether its body counts as a point. If it would be lost inside, it begins at the edge."""
    is_shared: bool = False
    """Whether it is ever part of a load that is shared in no unique way."""

    def arrow_quantities(self) -> Sequence[ArrowQuantity]:
        return [replace(quantity, at=self.centre) for quantity in super().arrow_quantities()]

    def least_picture_size(self, layer: Layer) -> float:
        own = [body for body in layer.marks_of(Body) if body.at is self.centre]
        sizes = [body.size for body in own if body.shape != "wedge"]
        return _PICTURE_IN_BODIES * min((min(size.real, size.imag) for size in sizes), default=0)

    def legend_keys(self, context: PaintContext) -> Iterator[Key]:
        yield from super().legend_keys(context)
        if self.is_shared:
            yield Key(None, context.say("diagram.shared"))

    def arrow_tips(self, layer: Layer, framing: Framing) -> Iterator[Points]:
        outwards = replace(self, size=-self.size) if self.ends_at_point else self
        return Arrow.arrow_tips(outwards, layer, framing)

    @property
    def is_weight(self) -> bool:
        """Whether it is a weight, which alone has one size for the whole run."""
        return np.ndim(self.size) == 0

    @property
    def needs_symbol(self) -> bool:
        return not self.may_leave_centre

    @property
    def has_right_of_way(self) -> bool:
        return self.is_weight and not self.may_leave_centre

    def _body_reach(self, layer: Layer, camera: Camera) -> float:
        return super()._body_reach(layer, camera) if self.may_leave_centre else 0

    def named_end(self, pose: ArrowPose) -> ArrowPose:
        return replace(pose, lengths=-pose.lengths, inset=0) if self.ends_at_point else pose

    def on_body(self, pose: ArrowPose, context: PaintContext, prefers_centre: bool) -> ArrowPose:
        if self.may_leave_centre:
            return super().on_body(pose, context, prefers_centre)
        if self.ends_at_point:
            return replace(pose, inset=-np.abs(pose.lengths))
        pose = replace(pose, stride=_SUPPORT_STRIDE if self.is_support else _STRIDE)
        body = body_at(self.centre, context)
        if body and self.is_on_particle and self.components is None:
            moved = from_edge(pose, body)
            if (np.abs(pose.lengths) < _LOST_INSIDE * moved.inset).all():
                return moved
        if not (body and body.half and self.is_along_face and pose.is_visible.any()):
            return pose
        to_centre = ((body.centres - pose.origins) * np.exp(-1j * pose.angles))[pose.is_visible]
        sidestep = _LIFT * float(np.sign(to_centre.imag.mean()))
        rider = body_at(self.rider, context) if self.rider else None
        return replace(pose, sidestep=sidestep, inset=rider.half.real if rider else 0)

    def way_out_of_body(self, pose: ArrowPose, context: PaintContext) -> Array | None:
        body = body_at(self.centre, context)
        if not body or self.may_leave_centre or body.depth(pose.tips).max() < -6:
            return None
        return body.distance_to_edge(pose.tails, pose.headings)

    def suffix(self, context: PaintContext) -> str:
        return "*" if self.is_shared else ""


@dataclass(frozen=True, eq=False)
class Dot(Mark):
    """The point from which arrows begin."""

    at: Place
    colour: str = "text"

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        return [Circle(0, _DOT_RADIUS, Style(fill=self.colour))]


@dataclass(frozen=True, eq=False)
class NetForce(Arrow):
    """The sum of the forces on a part. Its equation stands still, and says when the sum is nil."""

    equation: str = ""
    is_nil: Flags | bool = False
    equation_at: Place = field(kw_only=True)
    half_equation: complex = 0
    """Half the width and half the height of the equation, in units of the picture."""

    def on_body(self, pose: ArrowPose, context: PaintContext, prefers_centre: bool) -> ArrowPose:
        return pose

    def paint(self, context: PaintContext) -> list[Shape]:
        baseline = complex(context.path(self.equation_at)[0] - context.path(self.at)[0]) + 4j
        is_nil = np.broadcast_to(self.is_nil, context.times.shape)
        shapes = super().paint(context)
        colour = self.look.colour or self.colour
        for text, is_shown in ((self.equation, ~is_nil), (NO_NET_FORCE, is_nil)):
            if is_shown.any():
                opacity = switched(context.times, is_shown)
                shapes.append(Group([Text(baseline, text, "middle", colour)], opacity=opacity))
        return [Group(shapes, hook="net-force")]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        yield from super().obstacles(context)
        centres = context.path(self.equation_at)
        half = self.half_equation
        yield MovingSegment(centres - half.real, centres + half.real, half.imag)
