"""Finds each force on each body of a planar mechanism over a run, and where it acts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.forces import Force, ForceKind
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Layout
from sphinx_pendulum._systems.mechanism.planar.physics.applied import strain
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, Vector, dot

Acting = tuple[str, Force]
"""A force, after the name of the part on which it acts."""


def all_forces(samples: Samples) -> list[Acting]:
    """Returns the forces on all bodies, with the weights first."""
    forces = list(_direct_forces(samples))
    for name, body in samples.layout.bodies.items():
        if body.is_free or body.kind == "incline":
            continue
        holding = Force(
            name=f"{name}-{body.carrier}.tension" if body.is_hooked else f"{name}.reaction",
            kind="rod" if body.is_hooked else "reaction",
            vector=_unbalanced(samples, body, forces),
            at=samples.in_space(samples.state.centres[name]),
            source=body.carrier,
            also_known_as=(f"{body.carrier}-{name}.tension",) if body.is_hooked else (),
        )
        forces.append((name, holding))
        if body.is_hooked:
            holding = replace(holding, at=samples.in_space(samples.outline_point(body.carrier, 1j)))
        if body.carrier:
            forces.append(_reaction(name, holding))
    return forces


def holding_force(samples: Samples, body: Body) -> Array:
    """Returns the force of the hook or the axle that holds a body which is not free."""
    return _unbalanced(samples, body, list(_direct_forces(samples)))


def _unbalanced(samples: Samples, body: Body, forces: Sequence[Acting]) -> Array:
    """Returns a body's mass times its acceleration, less those of the forces that act on it."""
    acting = sum(force.vector for target, force in forces if target == body.name)
    return samples.in_space(body.mass * samples.acceleration(body.name)) - acting


def _reaction(target: str, force: Force) -> Acting:
    """Returns the opposite of a force on that part, which acts on the part that exerts it."""
    return force.source, replace(force, vector=-force.vector, source=target)


def _direct_forces(samples: Samples) -> Iterator[Acting]:
    """Yields all forces but those that hold the bodies which are not free."""
    law = samples.law
    for name, body in samples.layout.bodies.items():
        if body.mass and law.setup.g:
            yield _at_centre(samples, name, "weight", -1j * body.mass * law.setup.g)
    yield from _of_contacts(samples)
    yield from _of_links(samples)
    yield from _of_pushes(samples)
    for name in law.dragged:
        yield _at_centre(samples, name, "drag", -law.setup.drag * samples.state.velocities[name])


def _at_centre(samples: Samples, target: str, kind: ForceKind, vector: Vector) -> Acting:
    at = samples.in_space(samples.state.centres[target])
    return target, Force(name=f"{target}.{kind}", kind=kind, vector=samples.in_space(vector), at=at)


def _of_pushes(samples: Samples) -> Iterator[Acting]:
    """Yields each push, at the place where it meets the outline of its body."""
    for name, push in samples.pushes().items():
        force = samples.points(push.force(samples.times, samples.state.stage))
        # While it is 0 it has no direction, and stays where it is strongest.
        acting = np.where(force == 0, force[np.abs(force).argmax()], force)
        direction = acting / (np.abs(acting) + TINY)
        # A force that lifts a body, or that draws something after it, is a pull on its front.
        body = samples.layout.bodies[push.target]
        lifts = np.mean(dot(1j * samples.tangent(body), direction)) > 1e-9
        is_pull = lifts or _is_tied_behind(samples.layout, body, complex(direction.mean()))
        at = samples.outline_point(push.target, direction if is_pull else -direction)
        pushing = Force(
            name=name,
            kind="push",
            vector=samples.in_space(force),
            at=samples.in_space(at),
            source=push.part.name,
            also_known_as=push.part.known_as,
        )
        yield push.target, pushing


def _is_tied_behind(layout: Layout, body: Body, ahead: complex) -> bool:
    """Returns whether a rope or a link leaves a body nearly opposite to that direction."""
    pairs = [link.names for link in layout.links]
    pairs += [pair for rope in layout.ropes for pair in pairwise(rope.names)]
    tied = (layout.bodies[name] for pair in pairs if body.name in pair for name in pair)
    ways = (other.centre - body.centre for other in tied)
    return any(dot(ahead, way) < -0.9 * abs(way) for way in ways)


def _of_contacts(samples: Samples) -> Iterator[Acting]:
    """Yields each normal force and each friction that acts at some time, and its reaction."""
    history = samples.history
    frictions = samples.friction_rows()
    pieces: dict[tuple[str, str], list[Force]] = {}
    for row, contact in enumerate(samples.law.contacts):
        if not history.multipliers[row].any():
            continue
        target = contact.body.name
        owners = [f"{target}-{contact.other}", f"{contact.other}-{target}"]
        if contact.is_support:
            owners.append(target)
        normal = contact.touch(samples.state, is_closed=True).normal
        at = samples.in_space(contact.point(samples.state))
        components: list[tuple[ForceKind, int, Vector]] = [("normal", row, normal)]
        if row in frictions:
            components.append(("friction", frictions[row], -1j * normal))
        for kind, own_row, direction in components:
            piece = Force(
                name=f"{contact.owner}.{kind}",
                kind=kind,
                vector=samples.in_space(history.multipliers[own_row] * direction),
                at=at,
                source=contact.other,
                is_shared=history.is_shared[own_row],
                also_known_as=tuple(f"{owner}.{kind}" for owner in owners),
            )
            pieces.setdefault((target, piece.name), []).append(piece)
    for (target, _), alike in pieces.items():
        force = _joined(alike)
        yield target, force
        yield _reaction(target, force)


def _joined(pieces: Sequence[Force]) -> Force:
    """Returns the one force that the faces and corners of a body exert in turn."""
    strongest = np.argmax([piece.magnitudes for piece in pieces], axis=0)
    places = np.array([piece.at for piece in pieces])
    return replace(
        pieces[0],
        vector=np.sum([piece.vector for piece in pieces], axis=0),
        at=places[strongest, :, np.arange(len(strongest))].T,
        is_shared=np.logical_or.reduce(np.array([piece.is_shared for piece in pieces])),
    )


def _of_links(samples: Samples) -> Iterator[Acting]:
    """Yields the pull of each stretch of rope and of each link, on both of its ends."""
    state = samples.state
    pulls = [
        (
            tie.part,
            (stretch.first, stretch.second),
            samples.history.multipliers[row] * stretch.line(state)[0],
            samples.ends(stretch),
            samples.history.is_shared[row],
        )
        for stretch, tie, row in samples.strands()
    ]
    for link in samples.law.elastic_links:
        first, second = link.names
        direction, tension, *_ = strain(link, state)
        ends = (samples.outline_point(first, direction), samples.outline_point(second, -direction))
        pulls.append((link.part, (first, second), tension * direction, ends, False))
    names_so_far: set[str] = set()
    for part, (first, second), vector, ends, is_shared in pulls:
        name = f"{first}-{second}.tension"
        # Only the first link between two parts has a variable.
        if name in names_so_far:
            name = f"{first}-{second}.{part.kind}"
        names_so_far |= {name, f"{second}-{first}.tension"}
        on_first = Force(
            name=name,
            kind="string" if part.kind == "rope" else cast(ForceKind, part.kind),
            vector=samples.in_space(vector),
            at=samples.in_space(ends[0]),
            source=part.name or "-".join(part.names),
            is_shared=is_shared,
            also_known_as=(f"{second}-{first}.tension",),
        )
        yield first, on_first
        yield second, replace(on_first, vector=-on_first.vector, at=samples.in_space(ends[1]))
