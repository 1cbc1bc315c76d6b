"""The marks that links and labels attach to: masses and anchors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import BobSize, Level, Mark
from sphinx_pendulum._drawing.marks.guide import Guide, wall_obstacle
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.trail import Trail, TrailOwner
from sphinx_pendulum._drawing.paint_context import OUTLINE_GAP, PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Shape, Style
from sphinx_pendulum._scene.tracks import fit_track, switched

COMPANION_BOB_SHARE = 0.65
"""The radius of a companion's bob, as a share of that of the run's own."""
_LARGEST_OPAQUE_RADIUS = 16
"""A larger ball lets the trails show through it. A smaller one would be lost among them."""


@dataclass(frozen=True, eq=False)
class Point(TrailOwner):
    """What a bob and an anchor have in common. A link attaches to it by sharing its ``at``."""

    level = Level.BODIES
    is_apparatus = True
    is_in_flipbook = True

    @property
    def has_dot(self) -> bool:
        """Whether a flip book shows it as a dot, and not only as a corner of its links."""
        raise NotImplementedError

    def dot(self, context: PaintContext) -> tuple[float, str]:
        """Returns the radius and the colour of its dot in a flip book."""
        raise NotImplementedError

    def label_clearance(self, context: PaintContext) -> float:
        """Returns how much further off a label must stand than from a bare place."""
        raise NotImplementedError

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        return [self.at]

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        return [camera.project(self.at)]

    def attachment_place(self) -> Place:
        return self.at

    def carrier(self, context: PaintContext) -> Place:
        return self.at


@dataclass(frozen=True, eq=False)
class Bob(Point):
    """A round mass. Its area shows how heavy it is, unless it has a true ``radius``."""

    mass: float = 1
    radius: float = 0
    """The true radius in metres, or 0 for a point mass."""
    colour: str = "bob1"
    is_minor: bool = False
    """Whether it is one of the many beads of a chain or a mesh, which a flip book leaves out."""

    @property
    def has_dot(self) -> bool:
        return not self.is_minor or self.radius > 0

    def usual_colour(self) -> str:
        return self.colour

    def dot(self, context: PaintContext) -> tuple[float, str]:
        # Radii are rounded to halves, so that many dots can share one shape.
        return round(2 * self.drawn_radius(context)) / 2, context.colour(self.colour, self.look)

    def label_clearance(self, context: PaintContext) -> float:
        return float(self.drawn_radius(context) * context.magnification(self.at).max())

    def hidden_link_length(self, context: PaintContext) -> float:
        is_plain = context.camera.is_flat and not context.layer.is_companion and not self.radius
        return self.drawn_radius(context) if self.is_minor and is_plain else 0

    def drawn_radius(self, context: PaintContext) -> float:
        """Returns the radius in units of the picture, before perspective changes it."""
        return context.framing.bob_radius(BobSize(self.mass, self.radius))

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        centre = camera.project(self.at)
        if not self.radius:
            return [centre]
        magnification = 1 if camera.is_flat else camera.magnification(self.at)
        to_corner = (1 + 1j) * self.radius * magnification
        return [centre + to_corner, centre - to_corner]

    def bob_sizes(self) -> Sequence[BobSize]:
        return [BobSize(self.mass, self.radius)]

    def paint(self, context: PaintContext) -> list[Shape]:
        return [self.disc(context, hook="bob")]

    def disc(self, context: PaintContext, hook: str) -> Group:
        """Returns the bob around the origin, growing as it comes nearer."""
        radius = self.drawn_radius(context) + context.rim
        colour = context.colour(self.colour, self.look)
        if context.layer.is_measured:
            shapes: list[Shape] = [Circle(0, radius + OUTLINE_GAP, context.outline_style)]
        elif context.layer.is_companion:
            shapes = [Circle(0, COMPANION_BOB_SHARE * radius, Style(fill=colour))]
        else:
            dash = self.look.dash(stock_shapes.OUTLINE_WIDTH)
            circle = replace(stock_shapes.bob(0, radius, colour, dash), hook=hook)
            shapes = [circle]
            is_large = self.radius and radius > _LARGEST_OPAQUE_RADIUS
            if is_large and context.camera.is_flat and context.layer.marks_of(Trail):
                tint = Group([Circle(0, radius, Style(fill=colour))], opacity=0.16)
                shapes = [tint, replace(circle, style=replace(circle.style, fill=None))]
        size = fit_track(context.times, context.magnification(self.at), 0.3 / radius)
        return Group(shapes, scale_x=size, scale_y=size)

    def shadow(self, context: PaintContext) -> list[Shape]:
        circle = Circle(0, self.drawn_radius(context), Style(fill="axis"))
        ellipse = Group([circle], scale_y=0.4, opacity=0.45)
        path = context.framing.viewport(context.camera.shadow(self.at))
        return [stock_shapes.follow(context.times, path, [ellipse], 1)]

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        radius: float | Array = self.drawn_radius(context) + context.rim
        if not context.camera.is_flat:
            radius = radius * context.magnification(self.at)
        return [MovingBody(context.path(self.at), radius=radius)]

    def body_place(self) -> Place:
        return self.at

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class Anchor(Point):
    """A point that holds links, on a piece of wall if they leave room for one.

    Overlaid runs share an anchor that is at the same place in each.
    """

    is_minor: bool = False
    """Whether it is one of the many along the edge of a mesh, which a flip book leaves out."""
    is_pulley: bool = False
    """Whether links run past it, so that it has no wall."""

    needs_room_for_wall = True

    @property
    def has_dot(self) -> bool:
        return not self.is_minor

    def usual_colour(self) -> str:
        return "axis"

    def dot(self, context: PaintContext) -> tuple[float, str]:
        return stock_shapes.PIVOT_RADIUS, self.look.colour or "rod"

    def label_clearance(self, context: PaintContext) -> float:
        return 4

    def paint(self, context: PaintContext) -> list[Shape]:
        shared = self._in_overlaid_layers(context)
        last_layer, _ = shared[-1]
        if last_layer is not context.layer:
            return []
        pivot = stock_shapes.pivot(0, self.look.colour or "rod")
        half_wall = self._half_wall(shared, context)
        if not half_wall:
            return [pivot]
        # The wall is hatched where it starts, so that the strokes of neighbouring walls coincide.
        start = complex(context.path(self.at)[0])
        dash = self.look.dash(stock_shapes.WALL_WIDTH)
        wall = stock_shapes.hatching(start - half_wall, start + half_wall, self.look.colour, dash)
        return [Group([wall], x=-start.real, y=-start.imag), pivot]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        path = context.path(self.at)
        yield MovingSegment(path, path, stock_shapes.PIVOT_RADIUS + 1)
        if half_wall := self._half_wall(self._in_overlaid_layers(context), context):
            yield wall_obstacle(path - half_wall, path + half_wall)

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return carrier_moves

    def _in_overlaid_layers(self, context: PaintContext) -> list[tuple[Layer, Anchor]]:
        """Returns each overlaid layer that has an anchor in the same place, with that anchor."""
        start = self.at.xyz[:, :1]
        is_fixed = bool((self.at.xyz == start).all())

        def coincides(other: Anchor) -> bool:
            if is_fixed:
                return bool((other.at.xyz == start).all())
            return np.array_equal(other.at.xyz, self.at.xyz)

        return [
            (layer, anchor)
            for layer in context.overlaid
            for anchor in layer.marks_of(Anchor)
            if anchor is self or coincides(anchor)
        ] or [(context.layer, self)]

    def _half_wall(self, shared: Sequence[tuple[Layer, Anchor]], context: PaintContext) -> complex:
        """Returns the way from the anchor to the end of its wall, or 0 if it has none.

        The wall faces the way in which the links mostly run, and none of them may pass through it.
        """
        if self.is_pulley or not context.camera.is_flat or self._is_on_a_wall(context):
            return 0
        spans = [
            context.locate(link.end if link.start is anchor.at else link.start)
            - context.locate(anchor.at)
            for layer, anchor in shared
            for link in layer.marks_of(Link)
            if anchor.at in (link.start, link.end)
        ]
        if not spans:
            return 0
        all_spans = np.concatenate(spans)
        usual_span = complex(all_spans.mean())
        # A ceiling is preferred to a wall that suits the links only a little better.
        facings = sorted([1j, 1, -1, -1j], key=lambda way: -((usual_span / way).real))
        if usual_span.imag > 0.5 * abs(usual_span.real):
            facings.insert(0, 1j)
        for facing in facings:
            if (all_spans / facing).real.min() > -stock_shapes.HATCH_DEPTH / 2:
                return stock_shapes.HALF_WALL * 1j * facing
        return 0

    def _is_on_a_wall(self, context: PaintContext) -> bool:
        """Returns whether the anchor starts on the floor, or on a wall that is drawn anyway."""
        at = complex(self.at.xy[0])
        floor = context.layer.drawing.floor
        distances = [] if floor is None else [abs(at.imag - floor)]
        for guide in context.layer.marks_of(Guide):
            for start, end in guide.lines if guide.kind == "wall" else ():
                heading = np.exp(1j * np.angle(end.xy[0] - start.xy[0]))
                distances.append(abs(((at - start.xy[0]) / heading).imag))
        return any(context.scale * distance < 2 for distance in distances)


def beads_beside_links(marks: Sequence[Mark]) -> list[Mark]:
    """Returns the marks, with each bead of a chain moved up to follow the last link that it holds.

    A link has the keyframes of its start, and gzip finds a repeat only if it is near.
    """
    last_links: dict[Place, int] = {}
    for index, mark in enumerate(marks):
        if isinstance(mark, Link):
            last_links[mark.start] = index
            last_links[mark.end] = index

    def position(index: int) -> float:
        mark = marks[index]
        if isinstance(mark, Bob) and mark.is_minor and not mark.radius:
            return min(last_links.get(mark.at, index) + 0.5, index)
        return index

    return [marks[index] for index in sorted(range(len(marks)), key=position)]


def bobs_in_front(context: PaintContext) -> list[Shape]:
    """Returns a copy of each bob that shows while the bob is in front of one painted after it.

    A picture with perspective needs these, since shapes cannot change their order.
    """
    bobs = context.layer.marks_of(Bob)
    paths = np.array([context.path(bob.at) for bob in bobs])
    magnifications = np.array([context.magnification(bob.at) for bob in bobs])
    radii = np.array([bob.drawn_radius(context) for bob in bobs])
    shapes: list[Shape] = []
    for index, bob in enumerate(bobs[:-1]):
        later = slice(index + 1, None)
        reach = (radii[later, None] + radii[index]) * magnifications[index]
        overlaps = np.abs(paths[later] - paths[index]) < reach
        is_nearer = magnifications[later] < magnifications[index]
        is_in_front = (overlaps & is_nearer).any(axis=0) & ~(overlaps & ~is_nearer).any(axis=0)
        if is_in_front.any():
            disc = bob.disc(context, hook="")
            copy = stock_shapes.follow(context.times, paths[index], [disc], context.tolerance)
            shapes.append(Group([copy], opacity=switched(context.times, is_in_front)))
    return shapes
