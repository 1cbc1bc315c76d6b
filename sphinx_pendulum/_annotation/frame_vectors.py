"""Gives the vectors that depend on the frame: velocities, accelerations and inertial forces."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from sphinx_pendulum._annotation.forces import force_arrow
from sphinx_pendulum._annotation.kinematics import NOISE, PointMotion
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.frame_motion import FrameMotion
from sphinx_pendulum._drawing.mark import kind_and_factor
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.bodies import Block, Body
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.forces import Force, ForceKind, FreeBody
from sphinx_pendulum._model.result import Result

INERTIAL_INDICES = {"translational": "in", "centrifugal": "cf", "coriolis": "Cor"}
"""The index of the symbol of each kind of inertial force."""
_ALIKE = 2e-3
"""Two vectors are the same quantity if they mostly differ by less than this share of their size."""


def inertial_symbol(kind: str, number: str = "") -> str:
    """Returns the symbol of an inertial force, with the number of its part if it has one."""
    return rf"$F_{{\mathrm{{{INERTIAL_INDICES[kind]}}}{number}}}$"


def bodies_in_frame(result: Result[Any], drawing: Drawing, frame: FrameMotion) -> list[FreeBody]:
    """Returns the parts with their forces as the frame sees them, the inertial ones last.

    A system that draws its forces by itself gets parts with only the inertial ones.
    """
    particles = {particle.name: particle for particle in drawing.particles}
    bodies = result.free_bodies if result.spec.system.forces else [*_bare_bodies(result, drawing)]
    if frame.is_lab:
        return bodies
    massive = [body.name for body in bodies if body.mass]
    seen = []
    for body in bodies:
        particle = particles[body.name]
        motion = PointMotion(result, particle.at, body.name)
        forces = [
            replace(
                force,
                vector=frame.turned(force.vector),
                at=None if force.at is None else frame.place(Place(force.at)).xyz,
            )
            for force in body.forces
        ]
        if body.mass:
            number = _number(body, massive)
            forces += _inertial_forces(particle, motion, frame, number)
        seen.append(
            replace(
                body,
                centre=frame.place(Place(body.centre)).xyz,
                acceleration=frame.acceleration_of(
                    motion.position, motion.velocity, body.acceleration
                ),
                forces=forces,
                axis_angle=body.axis_angle - frame.angle if np.any(body.axis_angle) else 0.0,
                # The weight no longer points down, so its angle cannot be marked from there.
                slope_symbol="" if frame.rate else body.slope_symbol,
            )
        )
    return seen


def _bare_bodies(result: Result[Any], drawing: Drawing) -> Iterator[FreeBody]:
    """Yields each part on which a system draws forces by itself, without those."""
    for particle in drawing.particles:
        if particle.has_forces and np.any(particle.known_mass):
            yield FreeBody(
                name=particle.name,
                mass=float(np.ravel(particle.known_mass)[0]),
                centre=particle.at.xyz,
                acceleration=PointMotion(result, particle.at).acceleration,
                forces=(),
                is_complete=False,
            )


def _number(body: FreeBody, massive: Sequence[str]) -> str:
    """Returns the number or the letter of a part's mass, or "" if it is the only one."""
    if len(massive) == 1:
        return ""
    if re.fullmatch(r"\$[mM]\$", body.symbol):
        return "," + body.symbol.strip("$")
    return "".join(filter(str.isdigit, body.symbol)) or str(massive.index(body.name) + 1)


def _inertial_forces(
    particle: Particle, motion: PointMotion, frame: FrameMotion, number: str
) -> Iterator[Force]:
    """Yields those of the frame's forces on a part that are not nil throughout."""
    accelerations = frame.inertial_accelerations(motion.position, motion.velocity)
    largest = max(np.abs(acceleration).max() for acceleration in accelerations.values())
    for kind, acceleration in accelerations.items():
        if np.abs(acceleration).max() > NOISE * largest:
            yield Force(
                name=f"{particle.name}.{kind}",
                kind=cast(ForceKind, kind),
                vector=particle.known_mass * acceleration,
                symbol=inertial_symbol(kind, number),
                also_known_as=("inertial",),
            )


def inertial_arrows(
    result: Result[Any], bodies: Sequence[FreeBody], drawing: Drawing
) -> Iterator[Arrow]:
    """Yields an arrow for each inertial force. The bodies and the drawing are the frame's."""
    places = {particle.name: particle.at for particle in drawing.particles}
    solids = {mark.at for mark in drawing.marks if isinstance(mark, Body)}
    blocks = {mark.at for mark in drawing.marks if isinstance(mark, Block)}
    for body in bodies:
        at = places[body.name]
        for force in body.forces:
            if force.kind in INERTIAL_INDICES:
                arrow = force_arrow(result, body, force, at, at)
                if at in blocks:
                    yield replace(arrow, may_leave_centre=True, starts_at_edge=True)
                else:
                    yield replace(arrow, may_leave_centre=at not in solids, is_on_particle=True)


def with_rates_of_frame(result: Result[Any], drawing: Drawing, frame: FrameMotion) -> Drawing:
    """Returns the lab's drawing, with the arrows that depend on the frame as they are there.

    Those show the velocity, the momentum or the acceleration of the place at which they begin.
    Their directions are still measured from the lab's axes, like those of all the other arrows.
    """
    if frame.is_lab:
        return drawing
    particles = {particle.at: particle for particle in drawing.particles}
    marks = list(drawing.marks)
    for index, arrow in enumerate(marks):
        if not isinstance(arrow, Arrow):
            continue
        vector = _vector_in_frame(arrow, particles.get(arrow.at), result, frame)
        if vector is not None:
            along_lab_axes = replace(frame, angle=-frame.angle).turned(vector)
            new = Arrow.of_vector(arrow.at, along_lab_axes, "", "", "")
            changed = replace(arrow, size=new.size, direction=new.direction, rise=new.rise)
            if arrow.components is not None and not np.any(arrow.components) and frame.rate:
                # Its x and y components are those of the frame.
                changed = replace(changed, components=frame.angle)
            marks[index] = changed
    return replace(drawing, marks=marks)


def _vector_in_frame(
    arrow: Arrow, particle: Particle | None, result: Result[Any], frame: FrameMotion
) -> Array | None:
    """Returns what an arrow shows in the frame, or None if that is as in the lab."""
    if not arrow.is_velocity and not arrow.is_authored:
        return None
    motion = PointMotion(result, arrow.at, particle.name if particle else "")
    drawn = _vector_of(arrow, result.times)
    if arrow.is_velocity:
        return _without_noise(frame.velocity_of(motion.position, drawn), drawn)
    units = result.units
    speed_unit = units.per_time(units.length)
    if arrow.colour == "acceleration":
        factor = _factor(units.per_time(units.length, 2), arrow.unit)
        in_lab = motion.acceleration
        seen = frame.acceleration_of(motion.position, motion.velocity, in_lab)
        factors = [factor]
    elif arrow.colour == "force" and arrow.unit:
        return None
    else:
        in_lab = motion.velocity
        seen = frame.velocity_of(motion.position, in_lab)
        factors = [_factor(speed_unit, arrow.unit)] if arrow.colour == "velocity" else []
        if not arrow.unit:
            factors.append(1)
        if particle and np.any(particle.known_mass) and arrow.colour != "velocity":
            mass = float(np.ravel(particle.known_mass)[0])
            factors.append(mass * _factor(f"kg·{speed_unit}", arrow.unit))
    for factor in factors:
        if _are_alike(drawn, factor * in_lab):
            return _without_noise(factor * seen, drawn)
    return None


def _vector_of(arrow: Arrow, times: Array) -> Array:
    """Returns what an arrow shows, in its own unit and indexed by axis and sample."""
    in_plane = arrow.size * np.cos(arrow.rise) * np.exp(1j * (arrow.direction + 0 * times))
    return np.array([in_plane.real, in_plane.imag, arrow.size * np.sin(arrow.rise + 0 * times)])


def _factor(unit: str, wanted: str) -> float:
    """Returns the factor from one unit to another, or 1 if they cannot be converted."""
    kind, size = kind_and_factor(unit)
    wanted_kind, wanted_size = kind_and_factor(wanted)
    return size / wanted_size if kind == wanted_kind else 1


def _are_alike(first: Array, second: Array) -> bool:
    """Returns whether two vectors agree, except for a few samples at which a rate is rough."""
    errors = np.abs(first - second).max(axis=0)
    return bool(np.mean(errors <= _ALIKE * np.abs(first).max()) > 0.95)


def _without_noise(vector: Array, in_lab: Array) -> Array:
    """Returns the vector, or zeros if it is only an error beside its value in the lab."""
    return vector if np.abs(vector).max() > NOISE * np.abs(in_lab).max() else 0 * vector
