"""Finds the forces of the rods, strings, hinges and guides, from what the known ones leave of m a.

A *support* is one such force, with a few unknown numbers. A *guide* is whatever keeps a part on the
path that its coordinates give it, and it has no friction unless the part rolls. All supports are
solved for together. Where they cannot make up a part's m a, or can in several ways, that part gets
only the sum of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._systems.dynamics.physics.forces.applied import blocked_directions
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Kinematics,
    Point,
    agree,
    inverse,
    product,
    sizes,
    turned_left,
    unit_vectors,
    usually,
)
from sphinx_pendulum._systems.dynamics.physics.forces.loads import Link, UnitLoad

_FITTING_SHARE = 0.99
"""The supports must make up m a at this share of the samples. A kink may spoil the others."""
_NUMBERS_AT_ONCE = 2_000_000
"""The equations of so many samples are solved together that their matrices have this size."""


@dataclass(frozen=True, eq=False)
class Action:
    """What a support does to one part."""

    on: Point
    at: Array
    basis: Array
    """The force for each of the support's unknown numbers, as columns."""

    @property
    def wrenches(self) -> Array:
        """The wrench for each of those numbers, as columns."""
        return np.asarray(self.on.wrench_matrix(self.at) @ self.basis)

    def of(self, numbers: Array) -> UnitLoad:
        """Returns what it does when the unknown numbers have those values."""
        return UnitLoad(self.on, product(self.basis, numbers), self.at)


@dataclass(frozen=True, eq=False)
class Support:
    """A force whose size the motion decides. It is named after its first part, or its link."""

    kind: ForceKind
    actions: Sequence[Action]
    link: Link | None = None

    @property
    def unknowns(self) -> int:
        return int(self.actions[0].basis.shape[2])


def link_support(link: Link) -> Support:
    """Returns the support whose one unknown is a link's tension."""
    actions = [Action(end.on, end.at, end.force[..., None]) for end in link.ends]
    return Support(link.kind, actions, link)


def hinges_and_guides(
    kinematics: Kinematics, links: Sequence[Link], rests_on: Mapping[Point, Point]
) -> list[Support]:
    """Returns the supports that the coordinates imply, apart from those links.

    ``rests_on`` has, for some parts, the part that is their guide.
    """
    supports = [*_pivots(kinematics), *_hinges(kinematics)]
    held = {support.actions[0].on for support in supports}
    for part in kinematics.parts:
        if part not in held and part.coordinates:
            pulls = [end.wrench for link in links for end in link.ends if end.on is part]
            supports += _guides(kinematics, part, pulls, rests_on.get(part))
    return supports


def _any_direction(kinematics: Kinematics) -> Array:
    axes = kinematics.space[:, : round(np.trace(kinematics.space))]
    return np.broadcast_to(axes, (kinematics.count, *axes.shape))


def _centre_of_turning(body: Point, columns: Sequence[int]) -> Array | None:
    """Returns the place about which a single coordinate turns a body, if it does turn it."""
    if len(columns) != 1:
        return None
    motion = body.jacobian[:, :, columns[0]]
    turning = motion[:, 3:] / body.size
    if not np.abs(turning).min() > TOLERANCE * np.abs(turning).max():
        return None
    return np.asarray(body.place + turned_left(motion[:, :3]) / turning)


def _pivots(kinematics: Kinematics) -> Iterator[Support]:
    """Yields the force at each place about which a body turns, and which no coordinate moves."""
    for top, pivot in kinematics.pivots_of_tops.items():
        yield Support("reaction", [Action(top, pivot, _any_direction(kinematics))])
    for body in (part for part in kinematics.parts if part.turns):
        places = [
            point.place
            for point in kinematics.points.values()
            if not point.coordinates and point is not body and kinematics.is_fixed_to(point, body)
        ]
        centre = _centre_of_turning(body, sorted(body.coordinates))
        if not body.moves:
            places.append(body.place)
        elif centre is not None and _stays_in_place(centre, body):
            places.append(centre)
        if places:
            yield Support("reaction", [Action(body, places[0], _any_direction(kinematics))])


def _stays_in_place(centre: Array, body: Point) -> bool:
    """Returns whether the centre of a body's turning stays, unlike a wheel's, while it turns."""
    turn = np.ptp(body.angle)
    return bool(turn > TOLERANCE and np.ptp(centre, axis=0).max() <= TOLERANCE * body.size * turn)


def _rolls_on(kinematics: Kinematics, body: Point, contact: Array) -> bool:
    """Returns whether a place lies on the rim of a round body."""
    radius = kinematics.typed_size(body)
    distances = sizes(contact - kinematics.middle(body))
    return body.is_round and usually(np.abs(distances - radius) <= 1e-3 * radius)


def _hinges(kinematics: Kinematics) -> Iterator[Support]:
    """Yields the force between each two parts that keep a point in common, if one of them turns."""
    basis = _any_direction(kinematics)
    for pair in combinations(kinematics.parts, 2):
        carrier, carried = sorted(pair, key=lambda part: (len(part.coordinates), not part.turns))
        at = _common_place(kinematics, *pair) if carrier.turns or carried.turns else None
        if at is not None:
            yield Support("reaction", [Action(carried, at, basis), Action(carrier, at, -basis)])


def _common_place(kinematics: Kinematics, first: Point, second: Point) -> Array | None:
    """Returns a centre or an end of a bar that moves with both parts, if there is one."""
    for point, host in ((first, second), (second, first)):
        if host.turns and kinematics.is_fixed_to(point, host):
            return point.place
    for body, other in ((first, second), (second, first)):
        for end in _ends(kinematics, body):
            is_near = sizes(end - other.place).max() <= (1 + TOLERANCE) * other.size
            if is_near and agree(body.jacobian_at(end), other.jacobian_at(end)):
                return end
    return None


def _ends(kinematics: Kinematics, body: Point) -> list[Array]:
    """Returns the two ends of a bar that turns, and nothing for any other part."""
    if not body.turns or body.part.words.get("shape", "bar") != "bar":
        return []
    half = kinematics.typed_size(body) / 2 * body.axis
    return [kinematics.middle(body) + half, kinematics.middle(body) - half]


def _guides(
    kinematics: Kinematics, part: Point, pulls: Sequence[Array], below: Point | None
) -> list[Support]:
    """Returns what holds a part on its path: a rolling contact, guides at its ends, or one guide.

    A link that pulls in a blocked direction takes the place of a guide there.
    """
    own = kinematics.own_coordinates(part)
    carrier = kinematics.carrier(part)
    contact = _centre_of_turning(part, own) if part.turns else None
    if contact is not None and _rolls_on(kinematics, part, contact):
        outwards = unit_vectors(kinematics.middle(part) - contact)
        along = turned_left(outwards)
        along *= np.sign(np.sum(along[0] * part.jacobian[0, :3, own[0]])) or 1
        directions: dict[ForceKind, Array] = {"normal": outwards, "friction": along}
        return [
            _pair(kind, part, carrier, contact, direction[..., None])
            for kind, direction in directions.items()
            if not _is_taken(part, contact, direction, pulls)
        ]
    supports = []
    for end in _ends(kinematics, part):
        blocked = blocked_directions(part.jacobian_at(end), kinematics.space)
        if _rank(blocked) == 1 and _is_constant(blocked):
            supports.append(_pair("normal", part, None, end, _direction_of(blocked)))
    if supports:
        return supports

    jacobian = part.jacobian[:, :3]
    blocked = blocked_directions(jacobian, kinematics.space)
    by_carrier = blocked_directions(jacobian[..., own], kinematics.space) - blocked
    for projector, other in ((blocked, below), (by_carrier, carrier)):
        basis = _guide_basis(projector, [pull[:, :3] for pull in pulls])
        if basis is not None and (other or projector is blocked):
            supports.append(_pair("normal", part, other, part.place, basis))
    return supports


def _guide_basis(blocked: Array, pulls: Sequence[Array]) -> Array | None:
    """Returns the blocked directions that no link takes, or None if those are none or not plain.

    Beside a link, a guide is plain only if it is flat, as a table is.
    """
    left = blocked
    for pull in pulls:
        if agree(product(blocked, pull), pull):
            remainder = product(left, pull)
            is_new = sizes(remainder) > TOLERANCE
            direction = unit_vectors(remainder) * is_new[:, None]
            left = left - direction[:, :, None] * direction[:, None, :]
    if not _rank(left) or (left is not blocked and not _is_constant(left)):
        return None
    return _direction_of(left) if _rank(left) == 1 else left


def _is_taken(part: Point, at: Array, direction: Array, pulls: Sequence[Array]) -> bool:
    """Returns whether a link pulls along that line, as the string of a yo-yo does."""
    wrench = UnitLoad(part, direction, at).wrench
    return any(agree(pull, wrench) or agree(pull, -wrench) for pull in pulls)


def _pair(kind: ForceKind, part: Point, other: Point | None, at: Array, basis: Array) -> Support:
    """Returns a force on a part, with its reaction on the other part if there is one."""
    actions = [Action(part, at, basis)]
    if other:
        actions.append(Action(other, at if other.size else other.place, -basis))
    return Support(kind, actions)


def _rank(projectors: Array) -> int:
    return round(float(np.median(np.trace(projectors, axis1=1, axis2=2))))


def _is_constant(projectors: Array) -> bool:
    return usually(sizes(projectors - np.median(projectors, axis=0)) <= TOLERANCE)


def _direction_of(projectors: Array) -> Array:
    """Returns the one direction of each projector as a column, which never flips over time."""
    longest = np.diagonal(projectors, axis1=1, axis2=2).argmax(axis=1)
    directions = unit_vectors(projectors[np.arange(len(projectors)), :, longest])
    flips = np.where(np.sum(directions[1:] * directions[:-1], axis=1) < 0, -1.0, 1.0)
    return np.asarray((directions * np.append(1, np.cumprod(flips))[:, None])[..., None])


def solve(
    supports: Sequence[Support], needed: Mapping[Point, Array], times: Array, noise: float
) -> tuple[dict[Support, Array], list[Point]]:
    """Returns the numbers of each support that is certain, and the parts that those leave open.

    ``needed`` has the wrench that the supports must exert on each part. A force below ``noise``
    counts as none.
    """
    found: dict[Support, Array] = {}
    unexplained = []
    for parts, joined in _groups(list(needed), supports):
        numbers = _solve_group(joined, {part: needed[part] for part in parts}, times, noise)
        found |= numbers or {}
        open_supports = [support for support in joined if support not in (numbers or {})]
        left_open = {action.on for support in open_supports for action in support.actions}
        unexplained += [part for part in parts if numbers is None or part in left_open]
    return found, unexplained


def _groups(
    parts: Sequence[Point], supports: Sequence[Support]
) -> Iterator[tuple[list[Point], list[Support]]]:
    """Yields each set of parts that supports join, with those supports."""
    group_of = {part: frozenset([part]) for part in parts}
    for support in supports:
        group = frozenset().union(*(group_of[action.on] for action in support.actions))
        group_of |= dict.fromkeys(group, group)
    for group in dict.fromkeys(group_of.values()):
        joined = [support for support in supports if support.actions[0].on in group]
        yield [part for part in parts if part in group], joined


def _solve_group(
    supports: Sequence[Support], needed: Mapping[Point, Array], times: Array, noise: float
) -> dict[Support, Array] | None:
    """Returns the numbers of the supports that are unique, or None if no numbers will do."""
    wanted = np.hstack(list(needed.values()))
    edges = np.cumsum([0, *(support.unknowns for support in supports)])
    columns = {support: slice(*edges[n : n + 2]) for n, support in enumerate(supports)}
    rows = {part: slice(4 * number, 4 * number + 4) for number, part in enumerate(needed)}
    wrenches = {action: action.wrenches for support in supports for action in support.actions}
    numbers = np.zeros((len(times), edges[-1]))
    fits = np.zeros(len(times), bool)
    is_unique = {support: np.zeros(len(times), bool) for support in supports}
    at_once = max(_NUMBERS_AT_ONCE // (wanted.shape[1] * max(edges[-1], 1)), 1)
    for first in range(0, len(times), at_once):
        some = slice(first, first + at_once)
        matrix = np.zeros((*wanted[some].shape, edges[-1]))
        for support in supports:
            for action in support.actions:
                matrix[:, rows[action.on], columns[support]] += wrenches[action][some]
        inverted = inverse(matrix)
        numbers[some] = product(inverted, wanted[some])
        fits[some] = sizes(product(matrix, numbers[some]) - wanted[some]) <= noise
        freedom = np.eye(edges[-1]) - inverted @ matrix
        for support in supports:
            change = support.actions[0].basis[some] @ freedom[:, columns[support]]
            is_unique[support][some] = sizes(change) <= TOLERANCE
    if np.mean(fits) < _FITTING_SHARE:
        return None
    return {
        support: _across_gaps(times, numbers[:, columns[support]], fits & is_unique[support])
        for support in supports
        if usually(is_unique[support])
    }


def _across_gaps(times: Array, numbers: Array, is_sound: Flags) -> Array:
    """Returns the numbers, with those at dead centres and kinks taken from their neighbours."""
    columns = [np.interp(times, times[is_sound], column[is_sound]) for column in numbers.T]
    return np.column_stack(columns)
