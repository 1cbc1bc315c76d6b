"""Finds where each point of a law is, how it accelerates, and how its coordinates move it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Name, Node, Number, spelled
from sphinx_pendulum._numerics.differences import IMAGINARY_STEP
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation

TOLERANCE = 1e-6
"""Two amounts are equal if they differ by less than this share of their size."""
_USUALLY = 0.9
"""What holds at this share of the samples holds for the motion, apart from its dead centres."""
_TIME_STEP = 0.02
"""An acceleration comes from exact velocities that are this share of a sample's gap apart."""


def usually(holds: Any) -> bool:
    """Returns whether something holds at nearly all samples."""
    return bool(np.mean(holds) >= _USUALLY)


def sizes(vectors: Array) -> Array:
    """Returns the length of each vector, or the Frobenius norm of each matrix."""
    return np.asarray(np.linalg.norm(vectors.reshape(len(vectors), -1), axis=1))


def unit_vectors(vectors: Array) -> Array:
    """Returns the direction of each vector, or 0 for one that has none."""
    lengths = sizes(vectors)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1)[:, None])


def agree(first: Array, second: Array) -> bool:
    """Returns whether two quantities are usually the same."""
    largest = max(sizes(first).max(), sizes(second).max())
    return usually(sizes(first - second) <= TOLERANCE * largest)


def turned_left(vectors: Array) -> Array:
    """Returns ẑ × each vector."""
    return np.column_stack([-vectors[:, 1], vectors[:, 0], 0 * vectors[:, 2]])


def inverse(matrices: Array) -> Array:
    """Returns the pseudo-inverse of each matrix."""
    if not matrices.size:
        return matrices.transpose(0, 2, 1)
    return np.asarray(np.linalg.pinv(matrices, rcond=TOLERANCE / 10))


def product(matrices: Array, vectors: Array) -> Array:
    """Returns each matrix times its vector."""
    return np.asarray(np.einsum("tij,tj->ti", matrices, vectors))


@dataclass(frozen=True, kw_only=True, eq=False)
class Point:
    """A mass, a body or an anchor over a run."""

    part: Part
    place: Array
    acceleration: Array
    """The acceleration of its centre, and then its angular acceleration times its size."""
    jacobian: Array
    """How each coordinate changes its x, y, z and its angle times its size."""
    angle: Array
    size: float
    """How far a body reaches from its centre. It is 0 for any other point."""
    coordinates: frozenset[int]
    """The numbers of the coordinates that move it."""
    moves: bool
    turns: bool

    @property
    def name(self) -> str:
        return self.part.names[0]

    @property
    def is_round(self) -> bool:
        return self.part.words.get("shape") in ("disc", "hoop") and not self.part.is_top

    def wrench_matrix(self, at: Array) -> Array:
        """Returns the matrices that turn a force at that place into a wrench."""
        matrices = np.zeros((len(at), 4, 3))
        matrices[:, :3] = np.eye(3)
        if self.turns:
            matrices[:, 3] = turned_left(at - self.place) / self.size
        return matrices

    def jacobian_at(self, at: Array) -> Array:
        """Returns how each coordinate moves the material of the body that is at that place."""
        return np.asarray(self.wrench_matrix(at).transpose(0, 2, 1) @ self.jacobian)

    def place_of(self, wrench: Array) -> Array:
        """Returns where a wrench's line of action crosses a bar, or comes closest to the centre."""
        if not self.turns:
            return self.place
        force = wrench[:, :3]
        is_bar = self.part.words.get("shape", "bar") == "bar"
        lever = self.axis if is_bar else -unit_vectors(turned_left(force))
        moment = np.sum(turned_left(lever) * force, axis=1)
        is_clear = np.abs(moment) > TOLERANCE * sizes(force).max()
        distance = self.size * wrench[:, 3] / np.where(is_clear, moment, np.inf)
        return np.asarray(self.place + distance.clip(-self.size, self.size)[:, None] * lever)

    @property
    def axis(self) -> Array:
        """The direction along a bar, which is straight down at the angle 0."""
        return np.column_stack([np.sin(self.angle), -np.cos(self.angle), 0 * self.angle])


class Kinematics:
    """The points of a law at the samples of a run."""

    def __init__(self, values: Evaluation) -> None:
        self.values = values
        self.law = values.physics.law
        self.coordinates = list(self.law.coordinates)
        self.count = len(values.times)

    @cached_property
    def points(self) -> dict[str, Point]:
        """The masses, bodies and anchors by their names."""
        return {point.name: point for point in self._points()}

    @cached_property
    def parts(self) -> list[Point]:
        """The masses and bodies that move, without those that only mark a place."""
        return [
            point
            for point in self.points.values()
            if point.part.kind != "anchor"
            and (point.moves or point.turns or self._is_turning_top(point.part))
            and self.values.over_time(point.part.tree("m", 1)).any()
        ]

    def _is_turning_top(self, part: Part) -> bool:
        return part.is_top and bool(self.law.depends_on(*part.pose))

    @cached_property
    def pivots_of_tops(self) -> dict[Point, Array]:
        """The place on its axis at which each top is held, if it has one and carries nothing."""
        pivots = {}
        for top in (point for point in self.parts if point.part.is_top):
            others = [part for part in self.parts if part is not top]
            if not any(part.coordinates & top.coordinates for part in others):
                pivots[top] = self._pivot_of_top(top)
        return {top: pivot for top, pivot in pivots.items() if pivot is not None}

    def _pivot_of_top(self, top: Point) -> Array | None:
        """Returns the point of a top's axis that no coordinate moves, if there is one."""
        if not top.jacobian.any():
            return top.place
        trees = top.part.trees["axis"]
        axis = self.vector(trees)
        direction = unit_vectors(axis)
        slopes = np.stack([self.slopes(trees, Name(name)) for name in self.coordinates], axis=-1)
        across = np.eye(3) - direction[:, :, None] * direction[:, None]
        turning = across @ slopes / sizes(axis)[:, None, None]
        distance = np.sum(turning * top.jacobian[:, :3]) / (np.sum(turning**2) or 1)
        is_held = agree(distance * turning, top.jacobian[:, :3])
        return top.place - distance * direction if is_held else None

    @cached_property
    def space(self) -> Array:
        """The projector on the plane of the figure, or on all of space if anything leaves that."""
        is_spatial = any(point.place[:, 2].any() for point in self.points.values())
        is_spatial |= any(part.is_top for part in self.law.parts)
        return np.diag([1.0, 1.0, float(is_spatial)])

    def own_coordinates(self, point: Point) -> list[int]:
        """Returns those of a part's coordinates that move no part which has fewer.

        The angle of a pendulum on a cart is its own, and the place of the cart is not.
        """
        simpler = [part for part in self.parts if len(part.coordinates) < len(point.coordinates)]
        return sorted(point.coordinates.difference(*(part.coordinates for part in simpler)))

    def carrier(self, point: Point) -> Point | None:
        """Returns the part whose coordinates are just those of this one that are not its own."""
        borrowed = point.coordinates.difference(self.own_coordinates(point))
        carriers = [part for part in self.parts if borrowed and part.coordinates == borrowed]
        return carriers[0] if len(carriers) == 1 else None

    def vector(self, trees: Sequence[Node]) -> Array:
        """Returns the values of some formulas, with a column for each."""
        return np.column_stack([self.values.over_time(tree) for tree in trees])

    def slopes(self, trees: Sequence[Node], name: Name) -> Array:
        """Returns the partial derivatives of some formulas by one name, with a column for each."""
        stepped = {spelled(name): self.values.over_time(name) + 1j * IMAGINARY_STEP}
        return self._imaginary_parts(trees, stepped)

    def _imaginary_parts(self, trees: Sequence[Node], changed: Mapping[str, Any]) -> Array:
        """Returns the derivatives that complex steps in the ``changed`` names give."""
        known = dict(changed)

        def value_of(used: Name) -> Any:
            name = spelled(used)
            if name not in known:
                definition = self.law.definitions.get(name)
                known[name] = (
                    evaluate(definition.tree, value_of) if definition else self.values.of(used)
                )
            return known[name]

        stepped = (np.asarray(evaluate(tree, value_of)) for tree in trees)
        columns = [np.broadcast_to(each.imag, self.count) for each in stepped]
        return np.asarray(np.nan_to_num(np.column_stack(columns) / IMAGINARY_STEP))

    def velocities(self, trees: Sequence[Node], later: float = 0) -> Array:
        """Returns the rates of some formulas of the coordinates, a short time after each sample."""
        step = later + 1j * IMAGINARY_STEP
        changed = {"t": self.values.times + step}
        for name in self.coordinates:
            value, rate, acceleration = (self.values.of(Name(name, order)) for order in range(3))
            changed[name] = value + step * rate + step**2 / 2 * acceleration
        return self._imaginary_parts(trees, changed)

    def _accelerations(self, trees: Sequence[Node]) -> Array:
        gaps = np.diff(self.values.times)
        step = _TIME_STEP * (float(np.quantile(gaps, 0.75)) if len(gaps) else 0.01)
        near, far = (
            self.velocities(trees, later) - self.velocities(trees, -later)
            for later in (step, 2 * step)
        )
        return (8 * near - far) / (12 * step)

    def _points(self) -> Iterator[Point]:
        parts = list(self.law.points.values())
        trees = [tree for part in parts for tree in (*part.vector("at"), part.tree("angle"))]
        shape = (self.count, len(parts), 4)
        places = self.vector(trees).reshape(shape)
        accelerations = self._accelerations(trees).reshape(shape)
        jacobians = np.zeros((*shape, len(self.coordinates)))
        for number, name in enumerate(self.coordinates):
            jacobians[..., number] = self.slopes(trees, Name(name)).reshape(shape)
        for number, part in enumerate(parts):
            size = self._size(part)
            weights = np.array([1, 1, 1, size])
            moving = self.law.depends_on(*part.pose)
            yield Point(
                part=part,
                place=places[:, number, :3],
                acceleration=accelerations[:, number] * weights,
                jacobian=jacobians[:, number] * weights[:, None],
                angle=places[:, number, 3],
                size=size,
                coordinates=frozenset(
                    index for index, name in enumerate(self.coordinates) if name in moving
                ),
                moves=bool(self.law.depends_on(*part.trees["at"])),
                turns=bool(size and self.law.depends_on(part.tree("angle"))),
            )

    def _size(self, part: Part) -> float:
        # The forces on a top are balanced as those on a point are, without their torques.
        if part.kind != "body" or part.is_top:
            return 0
        sides = self.vector(part.trees["size"])[0]
        offset = self.vector(part.trees.get("com", (Number(0),)))[0]
        shape = part.words.get("shape", "bar")
        reach = np.hypot(sides[0], sides[-1]) * 2 / 3 if shape in ("box", "wedge") else sides[0]
        return float(abs(reach) / (2 if shape == "bar" else 1) + np.linalg.norm(offset))

    def middle(self, body: Point) -> Array:
        """Returns the middle of a body's shape, which its centre of mass may lie beside."""
        if "com" not in body.part.trees:
            return body.place
        across, up = self.vector(body.part.trees["com"][:2]).T
        offset = (across + 1j * up) * np.exp(1j * body.angle)
        return np.asarray(body.place - np.column_stack([offset.real, offset.imag, 0 * across]))

    def typed_size(self, body: Point) -> float:
        """Returns the radius of a disc or a hoop, or the length of a bar."""
        return abs(float(self.vector(body.part.trees["size"])[0, 0]))

    def is_fixed_to(self, point: Point, host: Point) -> bool:
        """Returns whether a point moves as the material of another part does."""
        offset = point.place - host.place
        turned_back = (offset[:, 0] + 1j * offset[:, 1]) * np.exp(-1j * host.angle)
        stays = np.abs(turned_back - turned_back[0]).max() <= TOLERANCE * (
            host.size or sizes(offset).max()
        )
        difference = sizes(point.jacobian[:, :3] - host.jacobian_at(point.place))
        return bool(stays) and usually(difference <= TOLERANCE * sizes(host.jacobian).max())
