"""A small, smooth mechanism as a model whose rates take a batch.

Its state holds only what can change: the masses' positions and velocities, along the axes on
which anything happens. The last mass comes first, since plots of chaos follow it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.linear import solve_definite
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._numerics.problem import Problem
from sphinx_pendulum._numerics.program import Program
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.terms import Recorder
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.contacts import top_speed
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.variables import component

MOST_MASSES = 8
Vector = list[Any]


def obstacle(dynamics: Dynamics) -> str:
    """Why a mechanism has no reduced model, or nothing if it has one."""
    if (count := len(dynamics.assembly.masses)) > MOST_MASSES:
        return f"takes up to {MOST_MASSES} masses, and this mechanism has {count}. Use fewer."
    if dynamics.contacts.exist or dynamics.can_snap:
        return "needs a motion without collisions or snaps. Remove floor, radius and snap."
    if dynamics.rods.self_stresses.size:
        return "needs rods that are all needed to hold the shape. Remove the spare one."
    return ""


def drive_period(dynamics: Dynamics) -> float:
    return common_period(dynamics.frequency[dynamics.shake.any(axis=0)].tolist())


def reduced(setup: Setup, dynamics: Dynamics) -> Model:
    if reason := obstacle(dynamics):
        raise SetupError(reason)
    assembly, axes, pace = setup.assembly, dynamics.active_axes(), _pace(setup, dynamics)
    program, _ = _recorded([setup], axes, pace)
    chosen, last = _components(dynamics, axes), assembly.names[assembly.masses[-1]]
    count, axis = len(chosen) // 2, "xyz"[axes[0]]
    return Model(
        start=dynamics.start()[chosen].tolist(),
        rates=program.on_arrays({}),
        float_rates=program.on_floats({}),
        coordinates=count,
        cost=program.cost,
        scales=[assembly.size] * count + [top_speed(setup)] * count,
        longest_step=1 / pace,
        is_rough=dynamics.has_strings,
        variables=partial(_variables, last, axis, count),
        drive_period=drive_period(dynamics),
        pace=pace,
        nudge=(assembly.size * _free_direction(dynamics, chosen[:count])).tolist(),
        portrait=(f"{last}.{axis}", f"{last}.v{axis}"),
    )


def batch(setups: Sequence[Setup]) -> Problem:
    each = [Dynamics(setup) for setup in setups]
    axes = sorted({axis for dynamics in each for axis in dynamics.active_axes()})
    program, arrays = _recorded(setups, axes, max(map(_pace, setups, each)))
    starts = [dynamics.start()[_components(dynamics, axes)] for dynamics in each]
    return Problem(start=[*np.transpose(starts)], rates=program.on_arrays(arrays))


def _pace(setup: Setup, dynamics: Dynamics) -> float:
    swinging = math.sqrt(setup.g / dynamics.rods.length.min(initial=math.inf))
    return max(dynamics.fastest_rate(), swinging, top_speed(setup) / setup.assembly.size / 2)


def _components(dynamics: Dynamics, axes: Sequence[int]) -> list[int]:
    """Their places in the whole state."""
    masses, count = dynamics.assembly.masses[::-1], dynamics.count
    return [(half + axis) * count + mass for half in (0, 3) for mass in masses for axis in axes]


def _free_direction(dynamics: Dynamics, positions: Sequence[int]) -> Array:
    """A way to move that the rods allow, of length 1."""
    state = dynamics.start()
    places, direction = dynamics.split(state)
    direction[:] = 0
    direction.ravel()[positions] = np.cos(np.arange(len(positions)))
    if dynamics.rods.count:
        dynamics.rods.project(places, direction)
    found = direction.ravel()[positions]
    return np.asarray(found / (np.linalg.norm(found) or 1))


def _variables(name: str, axis: str, count: int, times: Array, states: Array) -> Iterator[Variable]:
    yield component(name, "", axis, states[0])
    yield component(name, "v", axis, states[count])


def _recorded(
    setups: Sequence[Setup], axes: Sequence[int], pace: float
) -> tuple[Program, dict[str, Any]]:
    law = _Law(setups, axes)
    law.add_elastic_links()
    law.add_rods(pace)
    masses = setups[0].assembly.masses[::-1]
    rates = [x for rows in (law.velocities, law.accelerations) for m in masses for x in rows[m]]
    names = [f"{kind} {mass} {axis}" for kind in "xv" for mass in masses for axis in axes]
    outputs = [*map(law.recorder.number_of, rates)]
    return Program(law.recorder.steps, ["t", *names], outputs), law.recorder.arrays


def _shared(values: Iterable[float]) -> Any:
    """A number of each setup: a float if they agree, which saves work."""
    column = np.array([*values], dtype=float)
    return column if np.ptp(column) else float(column[0])


def _dot(a: Vector, b: Vector) -> Any:
    return sum(x * y for x, y in zip(a, b, strict=True))


class _Law:
    """Records the accelerations of the points, for setups that differ only in their numbers."""

    def __init__(self, setups: Sequence[Setup], axes: Sequence[int]) -> None:
        self.recorder = recorder = Recorder()
        self.links = np.array([setup.assembly.links for setup in setups]).T
        self.positions: list[Vector] = []
        self.velocities: list[Vector] = []
        self.accelerations: list[Vector] = []
        self.inverse_masses: list[Any] = []
        g, drag = _shared(one.g for one in setups), _shared(one.drag for one in setups)
        for n, point in enumerate(np.array([setup.assembly.points for setup in setups]).T):
            if point["m"].any():
                inverse = 1 / _shared(point["m"])
                x, v = ([recorder.input(f"{kind} {n} {axis}") for axis in axes] for kind in "xv")
                pairs = zip(axes, v, strict=True)
                a = [-drag * inverse * speed - g * (axis == 1) for axis, speed in pairs]
            else:
                inverse, frequency = 0.0, _shared(point["frequency"])
                phase = frequency * recorder.input("t")
                sin, cos = recorder.apply("sin", phase), recorder.apply("cos", phase)
                shake = [_shared(point["shake"][:, axis]) for axis in axes]
                x = [_shared(point["at"][:, i]) + s * sin for i, s in zip(axes, shake, strict=True)]
                v, a = (
                    [s * frequency * cos for s in shake],
                    [-s * frequency**2 * sin for s in shake],
                )
            self.positions.append(x)
            self.velocities.append(v)
            self.accelerations.append(a)
            self.inverse_masses.append(inverse)

    def add_elastic_links(self) -> None:
        for link in (link for link in self.links if link["kind"][0] != "rod"):
            along, apply = self._across(self.positions, link), self.recorder.apply
            length = apply("sqrt", _dot(along, along) + 1e-300)
            stretch = length - _shared(link["length"])
            rate = _dot(along, self._across(self.velocities, link)) / length
            tension = _shared(link["k"]) * stretch + _shared(link["damping"]) * rate
            if link["kind"][0] == "string":
                tension = apply("max", tension * apply(">", stretch, 0), 0)
            self._pull(link, along, tension / length)

    def add_rods(self, pace: float) -> None:
        """With Baumgarte's terms, which make an error in a length die away at ``pace``."""
        rods = [link for link in self.links if link["kind"][0] == "rod"]
        alongs, stretching = [self._across(self.positions, rod) for rod in rods], []
        for rod, along in zip(rods, alongs, strict=True):
            turning = self._across(self.velocities, rod)
            excess = (_dot(along, along) - _shared(rod["length"]) ** 2) / 2
            error = pace * (2 * _dot(along, turning) + pace * excess)
            pulled = _dot(along, self._across(self.accelerations, rod))
            stretching.append(pulled + _dot(turning, turning) + error)
        pairs = [*zip(rods, alongs, strict=True)]
        matrix = [[self._coupling(a, b) * _dot(u, w) for b, w in pairs] for a, u in pairs]
        pulls = solve_definite(self.recorder, matrix, stretching)
        for (rod, along), pull in zip(pairs, pulls, strict=True):
            self._pull(rod, along, pull)

    def _coupling(self, first: Any, second: Any) -> Any:
        ends = [(a, b) for a in "ab" for b in "ab" if first[a][0] == second[b][0]]
        return sum(self.inverse_masses[first[a][0]] * (1 if a == b else -1) for a, b in ends)

    def _across(self, vectors: Sequence[Vector], link: Any) -> Vector:
        return [b - a for a, b in zip(vectors[link["a"][0]], vectors[link["b"][0]], strict=True)]

    def _pull(self, link: Any, along: Vector, tension_per_length: Any) -> None:
        for end, sign in ((link["a"][0], 1), (link["b"][0], -1)):
            share = sign * self.inverse_masses[end] * tension_per_length
            pairs = zip(self.accelerations[end], along, strict=True)
            self.accelerations[end] = [own + share * part for own, part in pairs]
