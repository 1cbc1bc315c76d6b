"""Finds the forces that a law states: weights, springs, dampers, ``force`` and ``potential``.

A generalised force does not say on which part it acts, nor in which direction. It becomes an arrow
only where that is plain. Otherwise it stays in the sum of the remaining forces. A *share* is what
one unit of a generalised force does to one of the parts.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.tree import Call, Name, Node, names_in, terms, walk
from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.language.statements import Force
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Kinematics,
    Point,
    agree,
    inverse,
    product,
    sizes,
    unit_vectors,
    usually,
)
from sphinx_pendulum._systems.dynamics.physics.forces.loads import Link, Load, UnitLoad


def weight(kinematics: Kinematics, part: Point, mass: Array) -> Load:
    """Returns the weight of a part that has that mass at each sample."""
    force = np.zeros_like(part.place)
    force[:, 1] = -mass * kinematics.values.of(Name("g"))
    return UnitLoad(part, force, part.place).load(f"{part.name}.weight", "weight")


def elastic_tension(kinematics: Kinematics, link: Link) -> tuple[Array, Array]:
    """Returns the tension of a spring or a damper, and the way in which it pulls its first end."""
    values = kinematics.values
    first, second = (kinematics.points[name].part.vector("at") for name in link.part.names)
    direction = unit_vectors(link.span)
    axes = [axis for axis in range(3) if first[axis] != second[axis]]
    if len(axes) == 1:
        # Along a single axis the length has a sign, as it has in the law.
        direction[:, axes[0]] = -1 if link.span[0, axes[0]] < 0 else 1
    if link.part.kind == "damper":
        rates = kinematics.velocities(second) - kinematics.velocities(first)
        along = np.sum(rates * direction, axis=1)
        return values.over_time(link.part.tree("damping")) * along, direction
    length = np.sum(link.span * direction, axis=1)
    natural = values.over_time(link.part.tree("length")) if link.part.has("length") else length[0]
    tension = values.over_time(link.part.tree("k")) * (length - natural)
    return tension, direction


def pushes(kinematics: Kinematics) -> Iterator[Load]:
    """Yields what each ``force`` and the ``potential`` do to the parts that they plainly act on."""
    law = kinematics.law
    for statement in law.statements_of(Force):
        number = kinematics.coordinates.index(statement.coordinate)
        row = np.zeros((kinematics.count, len(kinematics.coordinates)))
        row[:, number] = 1
        kind = _kind_of_force(law, statement.value)
        amount = kinematics.values.over_time(statement.value)
        found = shares(kinematics, row, {number})
        for share in found:
            yield share.load(f"{found[0].on.name}.{kind}", kind, amount)
    potential = law.reserved_name("potential")
    if potential and kinematics.values.physics.way.parts_act and not law.has_rates(potential):
        for share in _shares_of_potential(kinematics, potential):
            yield share.load(f"{share.on.name}.push", "push", -1)


def _kind_of_force(law: Law, value: Node) -> ForceKind:
    """Returns friction or drag if each term has a velocity, and otherwise a push."""
    if not all(law.has_rates(term) for term in terms(value)):
        return "push"
    is_dry = any(isinstance(node, Call) and node.function == "sign" for node in walk(value))
    return "friction" if is_dry else "drag"


def _shares_of_potential(kinematics: Kinematics, potential: Name) -> list[UnitLoad]:
    """Returns the potential's gradient at each part, unless a curved guide hides some of it."""
    if found := shares_by_places(kinematics, potential):
        return found
    row = np.hstack([kinematics.slopes([potential], Name(name)) for name in kinematics.coordinates])
    found = shares(kinematics, row, coordinates_in(kinematics, potential))
    is_plain = all(is_free(kinematics, share.on) or _goes_straight(share.on) for share in found)
    return found if is_plain else []


def coordinates_in(kinematics: Kinematics, tree: Node, order: int = 0) -> set[int]:
    """Returns the numbers of the coordinates of which a formula has at least that derivative."""
    orders = kinematics.law.depends_on(tree)
    return {
        number
        for number, name in enumerate(kinematics.coordinates)
        if orders.get(name, -1) >= order
    }


def is_free(kinematics: Kinematics, part: Point) -> bool:
    """Returns whether the coordinates can move a part's centre in every direction of the figure."""
    return usually(sizes(blocked_directions(part.jacobian[:, :3], kinematics.space)) <= TOLERANCE)


def _goes_straight(part: Point) -> bool:
    return agree(part.jacobian, np.broadcast_to(part.jacobian[:1], part.jacobian.shape))


def _column_sizes(jacobian: Array) -> Array:
    """Returns the largest entry that each column ever has, or 1 for a column of zeros."""
    largest = np.abs(jacobian).max(axis=(0, 1), initial=0)
    return np.asarray(np.where(largest > 0, largest, 1))


def blocked_directions(jacobian: Array, space: Array) -> Array:
    """Returns the projectors on the directions in which those coordinates cannot move a point."""
    balanced = jacobian / _column_sizes(jacobian)
    projectors = space - balanced @ inverse(balanced)
    # At a dead centre, a coordinate does not move the point, and a neighbour shows its path.
    ranks = np.rint(np.trace(projectors, axis1=1, axis2=2))
    sound = np.flatnonzero(ranks == ranks.min())
    nearest = np.searchsorted(sound, np.arange(len(ranks))).clip(max=len(sound) - 1)
    return np.asarray(projectors[sound[nearest]] if usually(ranks == ranks.min()) else projectors)


def shares_by_places(kinematics: Kinematics, formula: Node, primes: int = 0) -> list[UnitLoad]:
    """Returns the gradient at each part, if the formula is one of places such as ``bob.x`` alone.

    With ``primes`` it is the gradient by their velocities.
    """
    used = _outermost_names(kinematics.law, formula)
    varying = [name for name in used if coordinates_in(kinematics, name, primes)]
    owners = {name.name.rpartition(".")[0] for name in varying}
    parts = [part for part in kinematics.parts if part.name in owners]
    if len(parts) < len(owners) or any(name.primes != primes for name in varying):
        return []
    found = []
    for part in parts:
        wrench = np.zeros((kinematics.count, 4))
        for axis, letter in enumerate(("x", "y", "z", "angle")):
            name = Name(f"{part.name}.{letter}", primes)
            if name in used:
                wrench[:, axis] = kinematics.slopes([formula], name)[:, 0]
        wrench[:, 3] /= part.size or 1
        found.append(_share_of_wrench(part, wrench))
    return found


def _outermost_names(law: Law, formula: Node) -> set[Name]:
    """Returns the names in a formula with the author's definitions written out, but no point's."""
    found: set[Name] = set()
    pending = [formula]
    while pending:
        for name in set(names_in(pending.pop())) - found:
            found.add(name)
            if name.name in law.named_formulas and not name.primes:
                pending.append(law.definitions[name.name].tree)
    return {name for name in found if name.primes or name.name not in law.named_formulas}


def _share_of_wrench(part: Point, wrench: Array) -> UnitLoad:
    at = part.place_of(wrench)
    couple = wrench[:, 3] - product(part.wrench_matrix(at), wrench[:, :3])[:, 3]
    return UnitLoad(part, wrench[:, :3], at, couple)


def shares(
    kinematics: Kinematics, row: Array, touched: set[int], on: str = "", at: Array | None = None
) -> list[UnitLoad]:
    """Returns the forces that amount to a generalised one, or none if those are not plain.

    ``row`` has its component for each coordinate, of which only the ``touched`` ones are not 0. It
    acts on the part that has just those coordinates. Otherwise each coordinate's component acts
    along the way in which that moves its own part, and the reaction on what carries that part.
    """
    parts = kinematics.parts
    named = [part for part in parts if part.name == on]
    alone = [part for part in named or parts if part.coordinates == touched]
    if at is not None and len(alone) > 1:
        alone = [min(alone, key=lambda part: sizes(at - part.place).max())]
    if len(alone) == 1 and (share := _share(alone[0], row, sorted(touched), at)):
        return [share]

    found: list[UnitLoad] = []
    left = row
    for part in sorted(parts, key=lambda part: (-len(part.coordinates), part.name != on)):
        own = kinematics.own_coordinates(part)
        if not own or sizes(left[:, own]).max() <= TOLERANCE * sizes(row).max():
            continue
        rivals = [other for other in parts if set(own) & set(kinematics.own_coordinates(other))]
        if len(rivals) > 1 and part.name != on:
            return []
        is_placed = at is not None and (part.name == on or not (on or found))
        share = _reaction(part, found, left, own) or _share(
            part, left, own, at if is_placed else None
        )
        if not share:
            return []
        found.append(share)
        left = left - _generalised(share)
    return found if usually(sizes(left) <= TOLERANCE * sizes(row).max()) else []


def _generalised(share: UnitLoad) -> Array:
    """Returns the generalised force that a share amounts to."""
    return product(share.on.jacobian.transpose(0, 2, 1), share.wrench)


def _reaction(
    part: Point, earlier: Sequence[UnitLoad], row: Array, own: list[int]
) -> UnitLoad | None:
    """Returns the opposite of an earlier force, if that is what acts on this part."""
    for other in earlier:
        at = other.at if part.size else part.place
        share = UnitLoad(part, -other.force, at)
        if agree(_generalised(share)[:, own], row[:, own]):
            return share
    return None


def _share(part: Point, row: Array, columns: list[int], at: Array | None) -> UnitLoad | None:
    """Returns the least force on a part that has those components of a generalised force.

    It acts at the given place or at the centre. Failing that, its torque tells where it acts.
    """
    place = part.place if at is None else at
    scales = _column_sizes(part.jacobian[..., columns])
    wanted = row[:, columns] / scales
    for jacobian in (part.jacobian_at(place), part.jacobian):
        transposed = (jacobian[..., columns] / scales).transpose(0, 2, 1)
        solution = product(inverse(transposed), wanted)
        if agree(product(transposed, solution), wanted):
            is_force = solution.shape[1] == 3
            return UnitLoad(part, solution, place) if is_force else _share_of_wrench(part, solution)
    return None


def merged(loads: Sequence[Load]) -> list[Load]:
    """Returns the loads, with those of one name at one place on one part added up."""
    sums: list[Load] = []
    for load in loads:
        for number, other in enumerate(sums):
            if (other.name, other.on) == (load.name, load.on) and agree(other.at.T, load.at.T):
                vector = other.vector + load.vector
                sums[number] = replace(other, vector=vector, wrench=other.wrench + load.wrench)
                break
        else:
            sums.append(load)
    return sums
