"""Tells the forces on each mass of a mechanism of points and links, for the core to draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from sphinx_pendulum._annotation.forces import ARROW_KINDS
from sphinx_pendulum._model.forces import Force, ForceKind, FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.trajectory import Array
from sphinx_pendulum._systems.mechanism.drawing.arrows import angle_symbol, index_among
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.forces import forces
from sphinx_pendulum._systems.mechanism.physics.rods import Rods
from sphinx_pendulum._systems.mechanism.physics.samples import Samples


def masses_with_forces(result: Result[Setup]) -> list[FreeBody]:
    """Returns each mass with the forces on it."""
    setup = result.setup
    assembly = setup.assembly
    samples = Samples(assembly, result.run.states)
    acting = list(_forces(result, samples))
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


def _forces(result: Result[Setup], samples: Samples) -> Iterator[tuple[int, Force]]:
    """Yields each force but the weights, after the index of its mass.

    Their indices count the links and the masses in the order in which the author lists them.
    """
    assembly = samples.assembly
    shared = _redundant_rods(assembly)
    letters = [ARROW_KINDS[kind].tex for kind in assembly.links["kind"].tolist()]
    for force in forces(result.setup, samples, result.times):
        kind = cast(ForceKind, "normal" if force.kind == "contact" else force.kind)
        source = ""
        if force.link is None:
            index = index_among(force.mass, assembly.masses)
            names = [f"{assembly.names[force.mass]}.{force.kind}"]
        else:
            alike = [link for link, tex in enumerate(letters) if tex == letters[force.link]]
            index = index_among(force.link, alike)
            a, b = (assembly.names[end] for end in _ends(assembly, force.link))
            source = f"{a}-{b}"
            names = [f"{a}-{b}.tension", f"{b}-{a}.tension"]
        named = Force(
            name=names[0],
            kind=kind,
            vector=force.vector,
            source=source,
            symbol=ARROW_KINDS[kind].symbol(index),
            is_shared=force.link in shared,
            also_known_as=tuple(names[1:]),
        )
        yield force.mass, named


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
