"""Finds how the parts of a run move, and their common centre of mass.

A vector is indexed by axis and by sample of the run. It keeps its last value after a stop.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.centre_of_mass import CentreOfMass
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import SetupError, first_few
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._options.frames import CENTER_OF_MASS, CENTRE_OF_MASS
from sphinx_pendulum._text.phrases import Phrase

NOISE = 1e-6
"""A change of less than this share of what it is compared with is an error of the integration."""
_MOST_SUMMED = 24
"""The centre of more masses than this is differentiated, which costs less than their velocities."""


@dataclass(frozen=True, eq=False)
class PointMotion:
    """The motion of one point in the lab. Its rates are exact where the system knows them."""

    result: Result[Any]
    at: Place
    name: str = ""
    """The name of the part that is there, if any."""
    shares: Sequence[tuple[float, PointMotion]] = ()
    """If it is a centre of mass, the share of the mass that each part has, and its motion."""

    @property
    def position(self) -> Array:
        """The place at each sample, even if it is fixed."""
        return np.broadcast_to(self.at.xyz, (3, len(self.result.times)))

    @cached_property
    def velocity(self) -> Array:
        """The velocity, from the run's variables if it has them."""
        if self.shares:
            return np.asarray(sum(share * part.velocity for share, part in self.shares))
        rows = []
        for axis, coordinate in zip("xyz", self.position, strict=True):
            variable = f"{self.name}.v{axis}"
            is_known = variable in self.result.variables
            rows.append(self.result[variable] if is_known else self._rate_of(coordinate))
        return np.array(rows)

    @cached_property
    def acceleration(self) -> Array:
        """The acceleration, from the forces if the figure shows them."""
        if self.shares:
            return np.asarray(sum(share * part.acceleration for share, part in self.shares))
        for body in self.result.free_bodies if self.result.view.shows_forces else ():
            if body.name == self.name:
                return np.broadcast_to(body.acceleration, self.position.shape)
        return np.array([self._rate_of(row) for row in self.velocity])

    @property
    def is_uniform(self) -> bool:
        """Whether its velocity never changes."""
        return bool(np.ptp(self.velocity, axis=1).max() <= NOISE * self._typical_speed)

    @property
    def is_at_rest(self) -> bool:
        """Whether it never moves."""
        return bool(np.abs(self.velocity).max() <= NOISE * self._typical_speed)

    @property
    def _typical_speed(self) -> float:
        """The greatest speed along an axis, of the point itself or of its parts on average."""
        own = float(np.abs(self.velocity).max())
        return max(own, sum(share * part._typical_speed for share, part in self.shares))

    def _rate_of(self, values: Array) -> Array:
        """Returns the time derivative of samples, without the kink at which a motion stops."""
        if not np.ptp(values):
            return np.zeros(len(values))
        times = self.result.moving.times
        rates = derivative(times, values[: len(times)])
        return np.pad(rates, (0, len(values) - len(times)), mode="edge")


def with_mass(drawing: Drawing, option: str) -> list[Particle]:
    """Returns the parts that have a mass, or raises ``SetupError`` in the name of that option."""
    if unknown := [particle.name for particle in drawing.particles if particle.mass is None]:
        raise SetupError(
            f"{option}: centre-of-mass needs the mass of each part that moves. Give the key m to"
            f" {first_few(unknown, 6)}."
        )
    massive = [particle for particle in drawing.particles if np.any(particle.known_mass)]
    if not massive:
        raise SetupError(
            f"{option}: centre-of-mass needs a part with a mass. Add one, with its key m."
        )
    return massive


def centre_of_mass(result: Result[Any], drawing: Drawing, option: str) -> PointMotion:
    """Returns the motion of the centre of mass of all the parts that have a mass."""
    particles = with_mass(drawing, option)
    masses = np.array([np.zeros_like(result.times) + each.known_mass for each in particles])
    shares = masses / masses.sum(axis=0)
    centre = sum(share * each.at.xyz for share, each in zip(shares, particles, strict=True))
    at = Place(np.asarray(centre))
    if len(particles) > _MOST_SUMMED or np.ptp(shares, axis=1).any():
        return PointMotion(result, at)
    parts = [PointMotion(result, particle.at, particle.name) for particle in particles]
    return PointMotion(result, at, shares=[*zip(shares[:, 0].tolist(), parts, strict=True)])


def with_centre_of_mass(result: Result[Any], drawing: Drawing) -> Drawing:
    """Returns the drawing with a mark at its centre of mass, which has a trail if others do."""
    centre = centre_of_mass(result, drawing, "show")
    names = (CENTRE_OF_MASS, CENTER_OF_MASS)
    marks: list[Mark] = [
        CentreOfMass(centre.at, known_as=names),
        Label(centre.at, Phrase("frame.centre-label"), 1j, known_as=names),
    ]
    has_trails = any(isinstance(mark, Trail) for mark in drawing.marks)
    may_move = bool(result.view.frame) or not centre.is_at_rest
    if has_trails and may_move and len(with_mass(drawing, "show")) > 1:
        marks.append(Trail(centre.at, known_as=names))
    return replace(drawing, marks=[*drawing.marks, *marks])
