"""The mark for the rigid arms of a single or a double pendulum."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import Protocol

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.drawing import Particle
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import BobSize, Level, Mark
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.bodies import (
    BAR_END,
    CENTRE_MARK_RADIUS,
    HALF_BAR_WIDTH,
    measured_outline,
)
from sphinx_pendulum._drawing.marks.guide import wall_obstacle
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.link import LINK_STYLES
from sphinx_pendulum._drawing.marks.points import COMPANION_BOB_SHARE, Bob
from sphinx_pendulum._drawing.marks.trail import TrailOwner
from sphinx_pendulum._drawing.paint_context import OUTLINE_GAP, PaintContext
from sphinx_pendulum._drawing.place import ORIGIN, Number, Place, PlaneVector
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene import stock_shapes
from sphinx_pendulum._scene.fan_keyframes import fit_in_blocks
from sphinx_pendulum._scene.geometry import shorter_way
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Track, fit_jointed
from sphinx_pendulum._text.phrases import Phrase

_FAN_TOLERANCE = 1.0
"""How many pixels a member of a fan may stray. Less would make a hundred of them too large."""
_HALF_CEILING = 34
"""Half the width of the ceiling, in units of the picture."""
_HIGHEST_UNDER_CEILING = math.radians(82)
"""The largest angle of the first arm that leaves room for a ceiling."""


class RigidArm(Protocol):
    """What the picture must know of one arm, in SI units."""

    @property
    def length(self) -> float:
        """The distance from its joint to the next."""

    @property
    def mass(self) -> float:
        """The mass of the whole arm."""

    @property
    def com(self) -> float:
        """The distance from its joint to its centre of mass."""

    @property
    def inertia(self) -> float:
        """The moment of inertia about its centre of mass."""

    @property
    def is_point(self) -> bool:
        """Whether it is a point mass at the end of a massless rod."""


def mass_names(index: int, count: int) -> tuple[str, ...]:
    """Returns the names by which ``style`` reaches the bob or the bar of one of ``count`` arms."""
    return (f"m{index + 1}", f"bob{index + 1}", "bob") if count > 1 else ("m", "bob")


def arm_colour(index: int) -> str:
    """Returns the usual colour of the arm with that index. Two colours take turns."""
    return f"bob{index % 2 + 1}"


def _rod_names(index: int, count: int) -> tuple[str, ...]:
    """Returns the names by which ``style`` reaches the rod of one of ``count`` arms."""
    return (f"l{index + 1}", f"rod{index + 1}", "rod") if count > 1 else ("l", "rod")


@dataclass(frozen=True, eq=False)
class _ArmMass(TrailOwner):
    """Carries the look of the bob or the bar that ends at its place. ``Arms`` paints that."""

    index: int = 0

    def usual_colour(self) -> str:
        return arm_colour(self.index)


@dataclass(frozen=True, eq=False)
class _ArmRod(Mark):
    """Carries the look of a rod, which ``Arms`` paints."""


@dataclass(frozen=True, eq=False)
class Ceiling(Mark):
    """The hatched ceiling above a fixed pivot. It shows if all arms in the panel stay under it."""

    at: Place

    level = Level.PATHS

    def paint(self, context: PaintContext) -> list[Shape]:
        runs = [layer for layer in context.overlaid if not layer.is_companion]
        if context.layer is not runs[0] or not self._has_room(context):
            return []
        start, end = self._ends(context)
        return [
            stock_shapes.hatching(
                start[0], end[0], self.look.colour, self.look.dash(stock_shapes.WALL_WIDTH)
            )
        ]

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        if self._has_room(context):
            yield wall_obstacle(*self._ends(context))

    def _ends(self, context: PaintContext) -> tuple[Points, Points]:
        """Returns its right and its left end at each sample, which stay within the picture."""
        middle = context.path(self.at)
        room = min(middle[0].real, context.framing.width - middle[0].real) - 2
        half_width = min(_HALF_CEILING, max(room, 8))
        return middle + half_width, middle - half_width

    def _has_room(self, context: PaintContext) -> bool:
        all_arms = (arms for layer in context.overlaid for arms in layer.marks_of(Arms))
        return all(arms.stay_under_ceiling(context) for arms in all_arms)


@dataclass(frozen=True, eq=False)
class Arms(Mark):
    """Rigid arms in the x–y plane that hang from each other, each a bar or a rod with a bob."""

    arms: Sequence[RigidArm]
    angles: Sequence[Number]
    """The angle of each arm in radians, from straight down towards +x."""
    pivot: Place = ORIGIN
    """The place from which the first arm hangs."""
    are_bars: bool = False

    level = Level.BODIES
    is_apparatus = True

    @property
    def are_point_masses(self) -> bool:
        """Whether each arm is a point mass at the end of a massless rod."""
        return not self.are_bars and all(arm.is_point for arm in self.arms)

    def joints(self) -> list[Place]:
        """Returns the pivot, then the end of each arm."""
        joints = [self.pivot]
        for arm, angle in zip(self.arms, self.angles, strict=True):
            joints.append(joints[-1].moved_by(-1j * arm.length * np.exp(1j * angle)))
        return joints

    def centres_of_mass(self) -> list[Place]:
        """Returns the centre of mass of each arm."""
        return [
            joint.moved_by(-1j * arm.com * np.exp(1j * angle))
            for joint, arm, angle in zip(self.joints()[:-1], self.arms, self.angles, strict=True)
        ]

    def particles(self) -> list[Particle]:
        """Returns the mass of each arm at its centre, and then the pivot."""
        count = len(self.arms)
        particles = []
        for index, (arm, centre) in enumerate(zip(self.arms, self.centres_of_mass(), strict=True)):
            symbol, name = mass_names(index, count)[:2]
            label = f"$m_{index + 1}$" if count > 1 else "$m$"
            particles.append(Particle(name, centre, arm.mass, label, (symbol,)))
        return [*particles, Particle("pivot", self.pivot, label=Phrase("frame.pivot"))]

    def extent(self, layer: Layer, camera: Camera) -> Iterator[Points]:
        for joint in self.joints():
            yield camera.project(joint)
        if self.are_point_masses:
            return
        for arm, centre in zip(self.arms, self.centres_of_mass(), strict=True):
            to_corner = self._disc_radius(arm) * (1 + 1j)
            yield camera.project(centre) + to_corner
            yield camera.project(centre) - to_corner

    def bob_sizes(self) -> Sequence[BobSize]:
        return [BobSize(arm.mass) for arm in self.arms]

    def carrier(self, context: PaintContext) -> Place:
        return self.pivot

    def paint(self, context: PaintContext) -> list[Shape]:
        # The arms turn as nested groups, so that they stay rigid between keyframes.
        lengths = [context.scale * arm.length for arm in self.arms]
        joint_angles = self._joint_angles(lengths, context)
        shapes: list[Shape] = []
        for index in reversed(range(len(self.arms))):
            y = lengths[index - 1] if index else 0
            own = self._hanging_arm(index, context)
            shapes = [Group([*own, *shapes], y=y, angle=joint_angles[index])]
        return shapes

    def obstacles(self, context: PaintContext) -> Iterator[Obstacle]:
        joints = [context.path(joint) for joint in self.joints()]
        yield MovingSegment(joints[0], joints[0], stock_shapes.PIVOT_RADIUS + 1)
        for index, (arm, centre) in enumerate(zip(self.arms, self.centres_of_mass(), strict=True)):
            angle = context.per_sample(self.angles[index])
            length = context.scale * max(arm.length, arm.com)
            span = 1j * length * np.exp(-1j * angle)
            if self.are_bars:
                yield MovingBody(joints[index] + span / 2, 0.5j * length, HALF_BAR_WIDTH, angle)
            else:
                yield MovingSegment(joints[index], joints[index] + span)
                yield MovingBody(context.path(centre), radius=self._bob_radius(index, context))

    def body_place(self) -> Place:
        return self.joints()[-1]

    def has_ghosts(self, carrier_moves: bool) -> bool:
        return True

    def stay_under_ceiling(self, context: PaintContext) -> bool:
        """Returns whether the pivot is fixed, and no part ever rises to its height."""
        if np.ptp(self.pivot.xyz, axis=1).any():
            return False
        if np.cos(self.angles[0]).min() < math.cos(_HIGHEST_UNDER_CEILING):
            return False
        ceiling = self.pivot.xyz[1, 0]
        for arm, end, centre in zip(
            self.arms, self.joints()[1:], self.centres_of_mass(), strict=True
        ):
            top = max(end.xyz[1].max(), centre.xyz[1].max() + self._disc_radius(arm))
            if top > ceiling - context.framing.bob_radius(BobSize(arm.mass)) / context.scale:
                return False
        return True

    def parts(self) -> list[Mark]:
        """Returns the marks that go with the arms: their ceiling, and those that carry looks."""
        count = len(self.arms)
        marks: list[Mark] = [Ceiling(self.pivot, known_as=("ceiling",))]
        for index, end in enumerate(self.joints()[1:]):
            marks.append(_ArmMass(end, index, known_as=mass_names(index, count)))
            marks.append(_ArmRod(known_as=_rod_names(index, count)))
        return marks

    def blank_labels(self) -> list[Mark]:
        """Returns labels for the masses and the rods that show only a text given by ``style``."""
        symbols = self.symbols([""] * len(self.arms), avoid_arrows=False)
        return [replace(mark, text="") for mark in symbols if isinstance(mark, Label)]

    def symbols(self, subscripts: Sequence[str], avoid_arrows: bool) -> list[Mark]:
        """Returns the marks that name the angle, the length and the mass of each arm.

        ``subscripts`` tell the arms apart. ``avoid_arrows`` keeps clear of the force arrows.
        """
        joints = self.joints()
        centres = self.centres_of_mass()
        count = len(self.arms)
        marks: list[Mark] = []
        for index, subscript in enumerate(subscripts):
            arm = self.arms[index]
            angle = self.angles[index]
            along = -1j * np.exp(1j * angle)
            suffix = f"_{subscript}" if subscript else ""
            angle_name = f"theta{index + 1}" if count > 1 else "theta"
            theta = f"$\\theta{suffix}$"
            marks.append(
                Arc(joints[index], angle, arm.length, theta, "text", known_as=(angle_name,))
            )

            # The length stands on the side away from the arc, and tanh changes sides smoothly.
            outside = 1j * along * np.tanh(12 * np.sin(angle))
            on_rod = joints[index].moved_by(0.6 * arm.length * along)
            length = f"$L{suffix}$" if subscript else "$l$"
            marks.append(Label(on_rod, length, outside, known_as=_rod_names(index, count)))

            side = self._side_for_mass(index, avoid_arrows)
            mass = Label.beside(Bob(centres[index], arm.mass), f"$m{suffix}$", side)
            marks.append(replace(mass, known_as=mass_names(index, count)))
        return marks

    def _side_for_mass(self, index: int, avoid_arrows: bool) -> PlaneVector:
        """Returns the direction in which the label of an arm's mass stands off."""
        arm = self.arms[index]
        along = -1j * np.exp(1j * self.angles[index])
        if arm.com < 0.9 * arm.length:
            return np.asarray(-1j * along)
        if index + 1 < len(self.arms):
            # Outside the knee. It changes sides only for a sharp bend, which a small swing lacks.
            bend = shorter_way(np.asarray(self.angles[index + 1] - self.angles[index]))
            return np.asarray(-1j * along * np.exp(0.5j * bend) * np.tanh(25 * (0.9 + bend)))
        if avoid_arrows:
            return np.asarray(along * np.exp(0.9j if index else 2.35j))
        return np.asarray(along)

    def _disc_radius(self, arm: RigidArm) -> float:
        """Returns the radius in metres of a uniform disc with the bob's inertia. A bar has none."""
        return 0 if self.are_bars else math.sqrt(2 * arm.inertia / arm.mass)

    def _joint_angles(self, lengths: Sequence[float], context: PaintContext) -> list[Track]:
        """Returns the keyframes of each arm's clockwise angle from the arm above it, in degrees."""
        angles = [-np.degrees(context.per_sample(angle)) for angle in self.angles]
        is_in_fan = context.layer.is_in_fan and context.layer.is_companion
        fit = partial(_fit_bends, context.times, angles, lengths, is_in_fan)
        tracks = fit(_FAN_TOLERANCE / context.zoom if is_in_fan else context.tolerance)
        rough_tracks = cache(partial(fit, context.rough_tolerance, is_rough=True))

        def rough(index: int) -> Track:
            return rough_tracks()[index]

        return [replace(track, rough=partial(rough, index)) for index, track in enumerate(tracks)]

    def _hanging_arm(self, index: int, context: PaintContext) -> list[Shape]:
        """Returns the shapes of one arm, hanging straight down from the origin."""
        if context.layer.is_measured:
            return self._measured_arm(index, context)
        if context.layer.is_companion:
            return self._companion_arm(index, context)
        if self.are_bars:
            return self._bar(index, context)
        if self.are_point_masses:
            return self._rod_with_point_mass(index, context)
        return self._rod_with_extended_bob(index, context)

    def _bob_radius(self, index: int, context: PaintContext) -> float:
        return context.framing.bob_radius(BobSize(self.arms[index].mass)) + context.rim

    def _measured_arm(self, index: int, context: PaintContext) -> list[Shape]:
        arm = self.arms[index]
        if self.are_bars:
            half_length = context.scale * max(arm.length, arm.com) / 2
            return [Group([measured_outline("bar", 1j * half_length, context)], y=half_length)]
        length = context.scale * arm.length
        ring_radius = self._bob_radius(index, context) + OUTLINE_GAP
        # The rod runs from ring to ring, and enters neither.
        top = min(self._bob_radius(index - 1, context) + OUTLINE_GAP, length) if index else 0
        bottom = length - min(ring_radius, length)
        style = context.outline_style
        return [Lines([(1j * top, 1j * bottom)], style), Circle(1j * length, ring_radius, style)]

    def _companion_arm(self, index: int, context: PaintContext) -> list[Shape]:
        style = context.layer.style or Style("rod")
        end = 1j * (context.scale * self.arms[index].length)
        rod = Lines([(0, end)], style)
        if index + 1 < len(self.arms):
            return [rod]
        radius = self._bob_radius(index, context)
        if not context.covers:
            radius *= COMPANION_BOB_SHARE
        return [rod, Circle(end, radius, Style(fill=style.stroke))]

    def _bar(self, index: int, context: PaintContext) -> list[Shape]:
        arm = self.arms[index]
        end = 1j * context.scale * max(arm.length, arm.com)
        cap = (HALF_BAR_WIDTH + context.rim) * BAR_END
        colour, dash = _mass_colour_and_dash(index, context)
        centre = 1j * context.scale * arm.com
        return [
            Lines([np.concatenate([-cap, end + cap])], stock_shapes.body_style(colour, dash)),
            Circle(centre, CENTRE_MARK_RADIUS, Style(fill=colour), hook="bob"),
            *([Circle(0, 2.5, Style("rod", "paper"))] if index else self._shared_pivot(context)),
        ]

    def _rod_with_point_mass(self, index: int, context: PaintContext) -> list[Shape]:
        length = context.scale * self.arms[index].length
        # A lower rod is painted after the bob above it, and so begins at its edge.
        top = min(self._bob_radius(index - 1, context), length) if index else 0
        shapes: list[Shape] = [Lines([(1j * top, 1j * length)], _rod_style(index, context))]
        if not index:
            shapes += self._shared_pivot(context)
        colour, dash = _mass_colour_and_dash(index, context)
        radius = self._bob_radius(index, context)
        return [*shapes, stock_shapes.bob(1j * length, radius, colour, dash)]

    def _rod_with_extended_bob(self, index: int, context: PaintContext) -> list[Shape]:
        """Returns a rod whose bob has a size, shown as a ring, or is not at its end."""
        arm = self.arms[index]
        centre = 1j * context.scale * arm.com
        end = 1j * context.scale * max(arm.length, arm.com)
        colour, dash = _mass_colour_and_dash(index, context)
        bob_radius = self._bob_radius(index, context)
        ring_radius = context.scale * self._disc_radius(arm)
        shapes: list[Shape] = [Lines([(0, end)], _rod_style(index, context))]
        if ring_radius > bob_radius:
            shapes.append(Circle(centre, ring_radius, Style(colour, width=1.2)))
        shapes += [Circle(0, 2.5, Style(fill="rod"))] if index else self._shared_pivot(context)
        return [*shapes, stock_shapes.bob(centre, bob_radius, colour, dash)]

    def _shared_pivot(self, context: PaintContext) -> list[Shape]:
        """Returns the pivot, unless an overlaid run paints it later in the same place."""
        later_layers = context.overlaid[context.overlaid.index(context.layer) + 1 :]
        runs = (layer for layer in later_layers if not layer.is_companion)
        pivots = (arms.pivot for layer in runs for arms in layer.marks_of(Arms))
        if any(np.array_equal(pivot.xyz, self.pivot.xyz) for pivot in pivots):
            return []
        return [stock_shapes.pivot(0)]


def _look_of(kind: type[Mark], index: int, context: PaintContext) -> Look:
    """Returns the look of the mass or the rod with that index, from the mark that carries it."""
    carriers = context.layer.marks_of(kind)
    return carriers[index].look if carriers else Look()


def _mass_colour_and_dash(index: int, context: PaintContext) -> tuple[str, tuple[float, ...]]:
    look = _look_of(_ArmMass, index, context)
    return context.colour(arm_colour(index), look), look.dash(stock_shapes.OUTLINE_WIDTH)


def _rod_style(index: int, context: PaintContext) -> Style:
    look = _look_of(_ArmRod, index, context)
    width = LINK_STYLES["rod"].width + context.rim
    return Style(context.link_colour("rod", look), width=width, dash=look.dash(width))


def _fit_bends(
    times: Array,
    angles: Sequence[Array],
    lengths: Sequence[float],
    is_in_fan: bool,
    tolerance: float,
    is_rough: bool = False,
) -> list[Track]:
    """Returns the keyframes of each arm's angle from the arm above it, given absolute angles."""
    if is_in_fan:
        in_blocks = fit_in_blocks(times, angles, lengths, tolerance, has_short_phases=is_rough)
        tracks = in_blocks or fit_jointed(times, angles, lengths, tolerance, grain=2)
    else:
        tracks = fit_jointed(times, angles, lengths, tolerance)
    bends = [
        replace(lower, values=lower.values - upper.values) for upper, lower in pairwise(tracks)
    ]
    return [tracks[0], *bends]
