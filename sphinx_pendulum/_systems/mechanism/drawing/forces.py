"""Tells the forces on each mass of a mechanism of points and links, for the core to draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._annotation.forces import ARROW_KINDS
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.forces import Force, FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.mechanism.drawing.arrows import angle_symbol, index_among
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.resting import preload
from sphinx_pendulum._systems.mechanism.physics.rods import Rods
from sphinx_pendulum._systems.mechanism.physics.samples import Samples


def masses_with_forces(result: Result[Setup]) -> list[FreeBody]:
    """Returns each mass with the forces on it."""
    setup = result.setup
    assembly = setup.assembly
    samples = Samples(assembly, result.run.states)
    acting = [*_link_forces(samples, result.times), *_drag_and_contacts(setup, samples)]
    bodies = []
    for point in assembly.masses:
        name = assembly.names[point]
        mass = float(assembly.points["m"][point])
        weight = np.array([[0], [-mass * setup.g], [0]])
        own = [Force(name=f"{name}.weight", kind="weight", vector=weight)] if setup.g else []
        own += [force for target, force in acting if target == point]
        part = assembly.labels.get(point)
        axis_angle, slope_symbol = _axes(samples, point)
        bodies.append(
            FreeBody(
                name=name,
                mass=mass,
                centre=samples.positions[:, point],
                acceleration=sum((force.vector for force in own), np.zeros((3, 1))) / mass,
                forces=own,
                axis_angle=axis_angle,
                slope_symbol=slope_symbol,
                label=part.label if part else "",
            )
        )
    return bodies


def _link_forces(samples: Samples, times: Array) -> Iterator[tuple[int, Force]]:
    """Yields the pull of each link on each of its ends, after the index of that point.

    The indices in their symbols count the links in the order in which the author lists them.
    """
    assembly = samples.assembly
    shared = _redundant_rods(assembly)
    letters = [ARROW_KINDS[kind].tex for kind in assembly.links["kind"].tolist()]
    for link, (a, b, kind) in enumerate(assembly.links[["a", "b", "kind"]].tolist()):
        alike = [other for other, letter in enumerate(letters) if letter == letters[link]]
        along = samples.positions[:, b] - samples.positions[:, a]
        first, second = assembly.names[a], assembly.names[b]
        on_first = Force(
            name=f"{first}-{second}.tension",
            kind=kind,
            vector=along / (samples.length(link) + 1e-300) * samples.tension(link, times),
            source=f"{first}-{second}",
            symbol=ARROW_KINDS[kind].symbol(index_among(link, alike)),
            is_shared=link in shared,
            also_known_as=(f"{second}-{first}.tension",),
        )
        yield a, on_first
        yield b, replace(on_first, vector=-on_first.vector)


def _drag_and_contacts(setup: Setup, samples: Samples) -> Iterator[tuple[int, Force]]:
    """Yields the drag on each mass and the sum of its contact forces, after its index."""
    assembly = samples.assembly
    contact_forces = _contact_forces(setup, samples)
    for point in assembly.masses:
        name = assembly.names[point]
        index = index_among(point, assembly.masses)
        if setup.drag:
            vector = -setup.drag * samples.velocities[:, point]
            symbol = ARROW_KINDS["drag"].symbol(index)
            yield point, Force(name=f"{name}.drag", kind="drag", vector=vector, symbol=symbol)
        if (vector := contact_forces[:, point]).any():
            symbol = ARROW_KINDS["normal"].symbol(index)
            yield point, Force(name=f"{name}.contact", kind="normal", vector=vector, symbol=symbol)


def _contact_forces(setup: Setup, samples: Samples) -> Array:
    """Returns the sum of the contact forces, by axis, point and sample."""
    sums = np.zeros_like(samples.positions)
    if samples.assembly.has_contacts:
        law = ArrayLaw(setup)
        preload(law)
        for sample in range(sums.shape[-1]):
            positions = samples.positions[..., sample]
            velocities = samples.velocities[..., sample]
            law.contacts.add_forces(positions, velocities, sums[..., sample])
    return sums


def _redundant_rods(assembly: Assembly) -> set[int]:
    """Returns the indices of the rods whose tensions the motion leaves open."""
    masses = assembly.points["m"]
    rods = Rods(assembly, np.divide(1, masses, out=np.zeros_like(masses), where=masses > 0))
    takes_part = np.abs(rods.self_stresses).max(axis=1, initial=0) > 1e-6
    return set(rods.indices[takes_part].tolist())


def _axes(samples: Samples, point: int) -> tuple[Array | float, str]:
    """Returns the angle of a mass's axes and its symbol.

    The y axis of a bob that hangs from an anchor by its only link points along that link.
    """
    assembly = samples.assembly
    links = [link for link in range(len(assembly.links)) if point in _ends(assembly, link)]
    if len(links) != 1 or np.isfinite(samples.snap_times[links[0]]):
        return 0.0, ""
    pivot = sum(_ends(assembly, links[0])) - point
    angle = samples.angle(pivot, point)
    if assembly.points["m"][pivot] or np.ptp(angle) < 1e-9:
        return 0.0, ""
    return angle, angle_symbol(assembly, links[0])


def _ends(assembly: Assembly, link: int) -> Sequence[int]:
    ends: Sequence[int] = assembly.links[["a", "b"]][link].tolist()
    return ends
