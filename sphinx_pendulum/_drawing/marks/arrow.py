"""The mark for a force, a velocity or another vector that acts at a place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.arrow_symbols import TILTED_INDICES, UPRIGHT_INDICES, component_symbol
from sphinx_pendulum._drawing.camera import FRONT, Camera
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.label_shapes import beside, body_at, half_text_size
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import ArrowQuantity, LabelRequest, Mark
from sphinx_pendulum._drawing.paint_context import PaintContext, once_per_context
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._scene import arrow_shapes
from sphinx_pendulum._scene.arrow_layout import (
    SMALL_BODY,
    ArrowPose,
    from_edge,
    reaching_out,
    side_by_side,
)
from sphinx_pendulum._scene.geometry import directions, room_ahead
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.obstacles import MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Label, Lines, Shape, Style, with_each_text
from sphinx_pendulum._scene.stock_shapes import faint
from sphinx_pendulum._scene.tracks import fit_loosely, fit_track, switched
from sphinx_pendulum._text.phrases import Phrase, Words

# These lengths are in units of the picture.
_WIDTH = 2.3
_COMPONENT_WIDTH = 1.4
_MARGIN = 28
_EDGE_MARGIN = 3
"""How near to the picture's edge an arrow that is too long ends."""
_WIDEST_SYMBOL = 125
"""A wider text stands in the legend, and its number at the tip."""
_LABEL_PLACES = (
    *((turn, 1.5) for turn in (0, 35, -35)),
    *((turn, 3.5) for turn in (60, -60, 85, -85, 105, -105)),
    *((turn, 9) for turn in (125, -125, 0, 45, -45, 90, -90)),
    *((turn, 16) for turn in (0, 30, -30, 70, -70, 115, -115)),
)
"""Where a symbol may stand, the best first: degrees off the arrow's heading, and the gap."""


@dataclass(frozen=True, eq=False)
class Arrow(Mark):
    """An arrow whose length shows a quantity. Arrows of one dimension share a scale."""

    at: Place
    """The point at which it acts. On a small body, the tail is moved out to the edge."""
    size: Number = 1
    """The amount, in ``unit``. A negative arrow points backwards."""
    direction: Number = 0
    """The angle in the x–y plane in radians, anticlockwise from +x."""
    unit: str = ""
    colour: str = "force"
    symbol: Words = ""
    """The text at its tip, unless its ``look`` has a label."""
    rise: Number = 0
    """The angle out of the x–y plane in radians, towards +z."""
    scale: float = 1
    """How many times longer it is than the scale of its unit would make it."""
    components: Number | None = None
    """The angle in radians along and across which its components are drawn, if they are."""
    component_symbols: Sequence[str] = ()
    """Their texts. By default, and if the ``look`` has a label, these are derived from its own."""
    component_colour: str = ""
    """Their colour. By default it is a paler one of its own."""
    starts_at_edge: bool = False
    """Whether it begins at the edge of whatever body holds its place, however large that is."""
    is_velocity: bool = field(default=False, kw_only=True)
    """Whether a system draws it as the velocity of a part, which differs from frame to frame."""
    is_authored: bool = field(default=False, kw_only=True)
    """Whether the author has typed its vector, so that only its values tell what it is."""

    carrier_tolerance = 2

    @staticmethod
    def of_vector(at: Place, vector: Array, unit: str, colour: str, symbol: Words) -> Arrow:
        """Returns the arrow for a vector that is indexed by axis and sample.

        One that reverses along its line gets a negative size, and does not swing round.
        """
        in_plane = vector[0] + 1j * vector[1]
        direction = directions(in_plane, period=np.pi, nil_share=1e-9)
        along = (in_plane * np.exp(-1j * direction)).real
        sign = np.where(along < 0, -1, 1)
        rise = np.arctan2(sign * vector[2], np.abs(along)) if vector[2].any() else 0
        size = sign * np.linalg.norm(vector, axis=0)
        return Arrow(at, size, direction, unit, colour, symbol, rise)

    def arrow_quantities(self) -> Sequence[ArrowQuantity]:
        return [ArrowQuantity(self.size, self.unit, self._colour, self.at, self.scale)]

    def arrow_tips(self, layer: Layer, framing: Framing) -> Iterator[Points]:
        camera = framing.camera
        origin = camera.project(self.at)
        yield origin
        body_reach = self._body_reach(layer, camera)
        room = framing.room_for_arrow * max(self.scale, 1)
        for arrow in (self, *self.component_arrows):
            size, direction = arrow.as_seen(camera)
            length = np.clip(size * self._metres_for_one(framing), -room, room)
            if np.abs(length).max() < 1.3 * body_reach:
                # It may begin at the body's edge.
                length = length + body_reach * np.sign(length)
            yield origin + length * np.exp(1j * direction)

    def least_margin(self) -> complex:
        texts = [self.look.label or self.symbol, *self.component_symbols]
        widest = max((text_width(text) for text in texts if isinstance(text, str)), default=0)
        return complex(np.clip(0.9 * widest, _MARGIN, 2 * _MARGIN), _MARGIN)

    def carrier(self, context: PaintContext) -> Place:
        return self.at

    def paint(self, context: PaintContext) -> list[Shape]:
        poses = _poses(context)
        # Lines stay about as bold when the narrow form of the panel shrinks them.
        boldness = context.framing.text_scale**0.4
        shapes = self._construction_lines(context)
        for component in self.component_arrows:
            style = Style(self._pale_colour, width=boldness * _COMPONENT_WIDTH)
            shapes += _painted(poses[component], style, context)
        width = boldness * _WIDTH
        style = Style(self._colour, width=width, dash=self.look.dash(width))
        return [*shapes, *_painted(poses[self], style, context)]

    def labels(self, context: PaintContext) -> Iterator[LabelRequest]:
        if not self._words:
            return
        symbol = self._number(context) or context.say.of(self._words)
        suffix = self.suffix(context)
        yield self._label(self, with_each_text(symbol, lambda text: text + suffix), context)
        indices = TILTED_INDICES if self._has_tilted_components else UPRIGHT_INDICES
        symbols: Sequence[Label] = self.component_symbols
        if self.look.label or not symbols:
            symbols = [with_each_text(symbol, partial(component_symbol, index=i)) for i in indices]
        for component, text in zip(self.component_arrows, symbols, strict=False):
            yield self._label(component, text, context)

    def legend_keys(self, context: PaintContext) -> Iterator[Key]:
        if number := self._number(context):
            text = context.say.of(Phrase.joined(" ", number, self._words))
            yield Key(Style(self._colour), text)

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        poses = _poses(context)
        for arrow in (self, *self.component_arrows):
            pose = poses[arrow]
            lengths = np.abs(pose.lengths)
            # The round end of a segment reaches beyond its point.
            point = pose.tips - pose.headings * lengths.clip(max=2)
            # A symbol that must not hide may lie on a thin component, as on any other line.
            may_be_covered = self.needs_symbol and arrow is not self
            yield MovingSegment(
                pose.tails, point, 1, "solid" if may_be_covered else "arrow", pose.is_visible
            )
            barbs = pose.tips - pose.headings * lengths.clip(max=9)
            yield MovingSegment(
                barbs - 3j * pose.headings, barbs + 3j * pose.headings, 1, "arrow", pose.is_visible
            )
        if self._has_construction_lines(context):
            for component in self.component_arrows:
                yield MovingSegment(poses[component].tips, poses[self].tips, 0.5, "faint")

    def rules_out_ghosts(self) -> bool:
        return True

    @property
    def needs_symbol(self) -> bool:
        """Whether its symbol would rather lie on a line or a body than hide."""
        return False

    @property
    def has_right_of_way(self) -> bool:
        """Whether it keeps to its line, so that others which would lie on it step aside."""
        return False

    def named_end(self, pose: ArrowPose) -> ArrowPose:
        """Returns a pose whose tip is the end of the arrow at which its symbol stands."""
        return pose

    def on_body(self, pose: ArrowPose, context: PaintContext, prefers_centre: bool) -> ArrowPose:
        """Returns the pose with the tail where it shows best on the body that holds its place."""
        body = body_at(self.at, context, is_centred=not self.starts_at_edge)
        if body and self.starts_at_edge:
            return from_edge(pose, body)
        if body and self.components is None:
            return reaching_out(pose, body, prefers_centre)
        return pose

    def way_out_of_body(self, pose: ArrowPose, context: PaintContext) -> Array | None:
        """Returns the way from its tail to its body's edge, if its symbol may stand there."""
        return None

    @property
    def _colour(self) -> str:
        return self.look.colour or self.colour

    @property
    def _pale_colour(self) -> str:
        if self.component_colour and not self.look.colour:
            return self.component_colour
        return faint(self._colour)

    @property
    def _words(self) -> Words:
        return Phrase.authored(self.look.label) if self.look.label else self.symbol

    @cached_property
    def component_arrows(self) -> list[Arrow]:
        """The arrows along and across the chosen angle, and along z if it has a part there."""
        if self.components is None:
            return []
        in_plane = self.size * np.cos(self.rise)
        turned = self.direction - self.components
        plain = replace(self, components=None, rise=0)
        components = [
            replace(plain, size=in_plane * np.cos(turned), direction=self.components),
            replace(plain, size=in_plane * np.sin(turned), direction=self.components + np.pi / 2),
        ]
        if np.any(self.rise):
            along_z = self.size * np.sin(self.rise)
            components.append(replace(plain, size=along_z, direction=0, rise=np.pi / 2))
        return components

    def _metres_for_one(self, framing: Framing) -> float:
        """Returns the length in metres that it has when its size is 1."""
        return self.scale * framing.arrow_scale(self.unit)

    def _body_reach(self, layer: Layer, camera: Camera) -> float:
        """Returns how far the mark that it is attached to reaches from its place, in metres."""
        origin = camera.project(self.at)
        bodies = (mark for mark in layer.marks if mark.attachment_place() is self.at)
        outlines = (points for body in bodies for points in body.extent(layer, camera))
        # The outline's points are corners, which lie further out than most of the edge.
        return 0.8 * max(
            (float(np.abs(points[..., 0] - origin[0]).max()) for points in outlines), default=0
        )

    def as_seen(self, camera: Camera) -> tuple[Number, Number]:
        """Returns the size and the direction that the arrow has in the plane of the picture."""
        if camera is FRONT:
            return self.size, self.direction
        in_plane = np.atleast_1d(np.cos(self.rise) * np.exp(1j * self.direction))
        out_of_plane = np.broadcast_to(np.sin(self.rise), in_plane.shape)
        seen = camera.project_vectors(np.array([in_plane.real, in_plane.imag, out_of_plane]))
        return self.size * np.abs(seen), np.unwrap(np.angle(seen))

    def _pose_from_centre(self, context: PaintContext) -> ArrowPose:
        size, direction = self.as_seen(context.camera)
        lengths = size * self._metres_for_one(context.framing) * context.scale
        return ArrowPose(
            context.path(self.at), -context.per_sample(direction), context.per_sample(lengths)
        )

    @property
    def _has_tilted_components(self) -> bool:
        return self.components is not None and bool(np.any(self.components))

    def _has_construction_lines(self, context: PaintContext) -> bool:
        """Returns whether dashed lines close the rectangle. Upright components need none."""
        is_seen_square_on = np.allclose(context.camera.axes, FRONT.axes) and not np.any(self.rise)
        return self._has_tilted_components and is_seen_square_on

    def _construction_lines(self, context: PaintContext) -> list[Shape]:
        """Returns the dashed lines from the tips of the components to that of the arrow."""
        if not self._has_construction_lines(context):
            return []
        along, across = (_poses(context)[component] for component in self.component_arrows)
        # These tracks equal those of the components, and so cost little once compressed.
        x = fit_loosely(context.times, along.lengths, _tolerance(context))
        y = fit_loosely(context.times, across.lengths, _tolerance(context))
        style = Style(self._pale_colour, dash=(3, 3), keeps_width=True)
        corner = Group([Lines([(1, 1 - 1j, -1j)], style)], scale_x=x, scale_y=y)
        return [_turned([corner], along, context)]

    def _label(self, arrow: Arrow, text: Label, context: PaintContext) -> LabelRequest:
        """Returns the request for a text at the tip of this arrow, or of one of its components."""
        pose = arrow.named_end(_poses(context)[arrow])
        reach = np.minimum(np.abs(pose.lengths), _room(pose, context))
        body = body_at(self.at, context)
        is_shown = pose.is_visible
        if body and body.least_reach <= SMALL_BODY and not body.half:
            if arrow is not self:
                # Deep inside a bob a component lies under the other arrows.
                is_shown = is_shown & (reach > 0.6 * body.radius)
            reach = np.maximum(reach, body.radius - pose.inset)
        tips = pose.tails + pose.headings * reach
        half = half_text_size(text, context)
        paths = [
            beside(tips, pose.headings * np.exp(1j * np.radians(turn)), half, gap)
            for turn, gap in _LABEL_PLACES
        ]
        way_out = self.way_out_of_body(pose, context)
        if way_out is not None:
            edge = pose.tails + pose.headings * np.maximum(reach, way_out)
            paths += [
                beside(edge, pose.headings * np.exp(1j * np.radians(turn)), half, gap)
                for turn, gap in _LABEL_PLACES[:5]
            ]
        return LabelRequest(
            text,
            paths,
            self._colour,
            is_shown=is_shown,
            named_points=tips,
            must_be_clear=True,
            is_essential=self.needs_symbol and arrow is self,
            is_minor=arrow is not self,
        )

    def _number(self, context: PaintContext) -> str:
        """Returns the number that stands for a text too wide for the picture, or else ""."""
        if text_width(context.say.of(self._words)) <= _WIDEST_SYMBOL:
            return ""
        wide_texts: list[Label] = []
        for arrow in context.layer.marks_of(Arrow):
            text = context.say.of(arrow._words)
            if text_width(text) > _WIDEST_SYMBOL and text not in wide_texts:
                wide_texts.append(text)
        return f"({wide_texts.index(context.say.of(self._words)) + 1})"

    def suffix(self, context: PaintContext) -> str:
        """Returns what follows its symbol: " ×10" if others of its dimension have another scale."""
        (own,) = self.arrow_quantities()
        alike = (other for other in context.layer.arrow_quantities if other.kind == own.kind)
        is_odd_one = self.scale != 1 and any(other.scale != self.scale for other in alike)
        return f" ×{self.scale:g}" if is_odd_one else ""


@once_per_context
def _poses(context: PaintContext) -> dict[Arrow, ArrowPose]:
    """Returns how each arrow of the layer lies, and each component. They depend on each other."""
    arrows = sorted(context.layer.marks_of(Arrow), key=lambda arrow: not arrow.has_right_of_way)
    # An arrow that may pass through a solid keeps its true place, and makes no other step aside.
    in_space = [arrow for arrow in arrows if arrow.straight_ends(context)]
    arrows = [arrow for arrow in arrows if arrow not in in_space]
    # Components and their sum must start at one point, so the others there do so too if they can.
    split_places = {arrow.at for arrow in arrows if arrow.components is not None}
    poses = []
    for arrow in arrows:
        pose = arrow._pose_from_centre(context)
        poses.append(arrow.on_body(pose, context, prefers_centre=arrow.at in split_places))
    is_pinned = [arrow.components is not None for arrow in arrows]
    components = [component for arrow in arrows for component in arrow.component_arrows]
    poses += [component._pose_from_centre(context) for component in components]
    is_pinned += [True] * len(components)
    by_arrow = dict(zip([*arrows, *components], side_by_side(poses, is_pinned), strict=True))
    by_arrow |= {arrow: arrow._pose_from_centre(context) for arrow in in_space}
    return by_arrow


def _tolerance(context: PaintContext) -> float:
    """Returns how far keyframes may put a tip. Many arrows get more leeway, to save bytes."""
    return context.tolerance * float(np.clip(len(_poses(context)) / 3 - 0.5, 0.8, 3))


def _room(pose: ArrowPose, context: PaintContext) -> Array | float:
    """Returns how long the arrow can be at each sample, and still end inside the picture."""
    if context.framing.region:
        # In a chosen view an arrow is cut at the edge like everything else.
        return np.inf
    return room_ahead(pose.tails, pose.headings, context.far_corner, _EDGE_MARGIN)


def _painted(pose: ArrowPose, style: Style, context: PaintContext) -> list[Shape]:
    """Returns the arrow, with the point at which it acts as the origin. A nil one has no shape."""
    if np.abs(pose.lengths).max() < 0.05:
        return []
    times = context.times
    shape = arrow_shapes.arrow(
        times, pose.lengths, style, _tolerance(context), _room(pose, context)
    )
    if np.ptp(pose.inset) > 0.5:
        # Mirroring twice moves the tail out on whichever side the arrow points to.
        sign = switched(times, pose.signs)
        inset = fit_track(times, context.per_sample(pose.inset), 0.7)
        shape = Group([Group([shape], x=inset, scale_x=sign)], scale_x=sign)
    elif np.any(pose.inset):
        shape = Group([shape], x=switched(times, pose.signs * round(float(np.mean(pose.inset)))))
    if pose.sidestep:
        shape = Group([shape], y=pose.sidestep)
    return [_turned([shape], pose, context)]


def _turned(shapes: Sequence[Shape], pose: ArrowPose, context: PaintContext) -> Group:
    """Returns the shapes, turned so that their x runs along the arrow's line."""
    # The shorter it is, the less its direction matters.
    reach = np.clip(np.abs(pose.lengths) + np.abs(pose.inset), 4, 75)
    tolerances = np.degrees(max(_tolerance(context), 0.6) / reach)
    return Group(shapes, angle=fit_loosely(context.times, np.degrees(pose.angles), tolerances))
