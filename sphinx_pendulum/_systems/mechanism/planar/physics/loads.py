"""Finds each force on each body of a planar mechanism over a run, and where it acts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Layout
from sphinx_pendulum._systems.mechanism.planar.physics.applied import strain
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, dot
from sphinx_pendulum._systems.mechanism.planar.pose_records import Points

_LINK_KINDS: dict[str, ForceKind] = {
    "rope": "string",
    "rod": "rod",
    "string": "string",
    "spring": "spring",
    "damper": "damper",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Load:
    """One force on one part."""

    target: str
    """The name of the part on which it acts."""
    name: str
    kind: ForceKind
    vector: Points
    at: Points
    source: str = ""
    rows: Sequence[int] = ()
    """The rows whose multipliers give it."""
    also_known_as: tuple[str, ...] = ()

    def reaction(self, target: str) -> Load:
        """Returns the opposite force, on the part that exerts this one."""
        return replace(self, target=target, vector=-self.vector, source=self.target)


def all_loads(samples: Samples) -> list[Load]:
    """Returns the forces on all bodies, with the weights first."""
    bodies = samples.layout.bodies
    loads = list(_direct_loads(samples))
    for name, body in bodies.items():
        if body.is_free or body.kind == "incline":
            continue
        is_hooked = body.carrier and not body.surface
        holding = Load(
            target=name,
            name=f"{name}-{body.carrier}.tension" if is_hooked else f"{name}.reaction",
            kind="rod" if is_hooked else "reaction",
            vector=_unbalanced(samples, body, loads),
            at=samples.points(samples.state.centres[name]),
            source=body.carrier,
            also_known_as=(f"{body.carrier}-{name}.tension",) if is_hooked else (),
        )
        loads.append(holding)
        if is_hooked:
            top = samples.outline_point(body.carrier, 1j)
            loads.append(replace(holding.reaction(body.carrier), at=top))
        elif body.carrier:
            loads.append(holding.reaction(body.carrier))
    return loads


def holding_force(samples: Samples, body: Body) -> Points:
    """Returns the force of the hook or the axle that holds a body which is not free."""
    return _unbalanced(samples, body, list(_direct_loads(samples)))


def _unbalanced(samples: Samples, body: Body, loads: Sequence[Load]) -> Points:
    """Returns a body's mass times its acceleration, less those of the loads that act on it."""
    acting = [load.vector for load in loads if load.target == body.name]
    return samples.points(body.mass * samples.acceleration(body.name) - sum(acting))


def _direct_loads(samples: Samples) -> Iterator[Load]:
    """Yields all forces but those that hold the bodies which are not free."""
    law = samples.law
    state = samples.state
    for name, body in samples.layout.bodies.items():
        if body.mass and law.setup.g:
            weight = samples.points(-1j * body.mass * law.setup.g)
            centre = samples.points(state.centres[name])
            yield Load(target=name, name=f"{name}.weight", kind="weight", vector=weight, at=centre)
    yield from _of_contacts(samples)
    yield from _of_links(samples)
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
        yield Load(
            target=push.target,
            name=name,
            kind="push",
            vector=force,
            at=at,
            source=push.part.name,
            also_known_as=push.part.known_as,
        )
    for name in law.dragged:
        drag = samples.points(-law.setup.drag * state.velocities[name])
        centre = samples.points(state.centres[name])
        yield Load(target=name, name=f"{name}.drag", kind="drag", vector=drag, at=centre)


def _is_tied_behind(layout: Layout, body: Body, ahead: complex) -> bool:
    """Returns whether a rope or a link leaves a body nearly opposite to that direction."""
    pairs = [link.names for link in layout.links]
    pairs += [pair for rope in layout.ropes for pair in pairwise(rope.names)]
    tied = (layout.bodies[name] for pair in pairs if body.name in pair for name in pair)
    ways = (other.centre - body.centre for other in tied)
    return any(dot(ahead, way) < -0.9 * abs(way) for way in ways)


def _of_contacts(samples: Samples) -> Iterator[Load]:
    """Yields each normal force and each friction that acts at some time, and its reaction."""
    multipliers = samples.history.multipliers
    frictions = samples.friction_rows()
    pieces: dict[str, list[Load]] = {}
    for row, contact in enumerate(samples.law.contacts):
        if not multipliers[row].any():
            continue
        normal = contact.touch(samples.state, is_closed=True).normal
        at = samples.points(contact.point(samples.state))
        forces: list[tuple[ForceKind, int, Points]] = [("normal", row, normal)]
        if row in frictions:
            forces.append(("friction", frictions[row], -1j * normal))
        for kind, own_row, direction in forces:
            owners = [
                f"{contact.body.name}-{contact.other}",
                f"{contact.other}-{contact.body.name}",
            ]
            if contact.is_support:
                owners.append(contact.body.name)
            load = Load(
                target=contact.body.name,
                name=f"{contact.owner}.{kind}",
                kind=kind,
                vector=multipliers[own_row] * direction,
                at=at,
                source=contact.other,
                rows=[own_row],
                also_known_as=tuple(f"{owner}.{kind}" for owner in owners),
            )
            pieces.setdefault(load.name, []).append(load)
    for load in map(_joined, pieces.values()):
        yield load
        yield load.reaction(load.source)


def _joined(pieces: Sequence[Load]) -> Load:
    """Returns the one force that the faces and corners of a body exert in turn."""
    strongest = np.abs([piece.vector for piece in pieces]).argmax(axis=0)
    places = np.array([piece.at for piece in pieces])
    return replace(
        pieces[0],
        vector=np.sum([piece.vector for piece in pieces], axis=0),
        at=places[strongest, np.arange(len(strongest))],
        rows=[row for piece in pieces for row in piece.rows],
    )


def _of_links(samples: Samples) -> Iterator[Load]:
    """Yields the pull of each stretch of rope and of each link, on both of its ends."""
    state = samples.state
    pulls = [
        (
            tie.part,
            (stretch.first, stretch.second),
            samples.history.multipliers[row] * stretch.line(state)[0],
            samples.ends(stretch),
            [row],
        )
        for stretch, tie, row in samples.strands()
    ]
    for link in samples.law.elastic_links:
        first, second = link.names
        direction, tension, *_ = strain(link, state)
        ends = (samples.outline_point(first, direction), samples.outline_point(second, -direction))
        pulls.append((link.part, (first, second), samples.points(tension * direction), ends, []))
    names_so_far: set[str] = set()
    for part, (first, second), vector, ends, rows in pulls:
        name = f"{first}-{second}.tension"
        # Only the first link between two parts has a variable.
        if name in names_so_far:
            name = f"{first}-{second}.{part.kind}"
        names_so_far |= {name, f"{second}-{first}.tension"}
        on_first = Load(
            target=first,
            name=name,
            kind=_LINK_KINDS[part.kind],
            vector=vector,
            at=ends[0],
            source=part.name or "-".join(part.names),
            rows=rows,
            also_known_as=(f"{second}-{first}.tension",),
        )
        yield on_first
        yield replace(on_first, target=second, vector=-vector, at=ends[1])
