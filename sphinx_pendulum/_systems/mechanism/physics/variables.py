"""The variables of a mechanism's run, by the names that authors use."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._model.variables import METRES, METRES_PER_SECOND, NEWTONS, Variable, energies
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.dynamics import (
    ACCOUNTS,
    Dynamics,
    elastic_table,
    elastic_tension,
)
from sphinx_pendulum._text.phrases import Phrase

LOSSES = ("lost_to_damping", "lost_to_collisions", "lost_to_snaps")
_PULLS = Phrase("mechanism.tension.reading")


class Samples:
    """Views of a run's states. Positions and velocities are indexed by axis, point and time."""

    def __init__(self, assembly: Assembly, states: Array) -> None:
        count, links = len(assembly.points), assembly.links
        self.assembly, self.states = assembly, states
        self.positions, self.velocities = states[: 6 * count].reshape(2, 3, count, -1)
        self.accounts = dict(zip(ACCOUNTS, states[6 * count :], strict=False))
        self.snap_times = np.full(len(links), np.inf)
        """Of each link; infinite for one that holds."""
        if np.isfinite(links["snap"]).any():
            elastic = links["kind"] != "rod"
            last = states[6 * count + len(ACCOUNTS) :][: elastic.sum(), -1]
            self.snap_times[elastic] = np.where(last > 0, last, np.inf)

    def speed(self, point: int) -> Array:
        return np.asarray(np.linalg.norm(self.velocities[:, point], axis=0))

    def length(self, link: int) -> Array:
        return np.asarray(np.linalg.norm(self._across(self.positions, link), axis=0))

    def tension(self, link: int, times: Array) -> Array:
        links = self.assembly.links
        if links["kind"][link] == "rod":
            # Each sample ends with the tensions of the rods.
            return np.asarray(self.states[-np.count_nonzero(links["kind"][link:] == "rod")])
        stretching = self._across(self.positions, link) * self._across(self.velocities, link)
        rate = stretching.sum(axis=0) / np.maximum(self.length(link), 1e-300)
        pull = elastic_tension(elastic_table(links[link]), self.length(link), rate)
        return np.where(times <= self.snap_times[link], pull, 0)

    def _across(self, vectors: Array, link: int) -> Array:
        a, b = self.assembly.links[["a", "b"]][link].tolist()
        return np.asarray(vectors[:, b] - vectors[:, a])


def component(owner: str, prefix: str, axis: str, values: Array, **more: Any) -> Variable:
    """Of a point's position or, with the prefix ``v``, of its velocity."""
    unit, kind = (METRES_PER_SECOND, "velocity") if prefix else (METRES, "position")
    name, title = f"{owner}.{prefix}{axis}", Phrase(f"mechanism.axis-{kind}", name=owner, axis=axis)
    return Variable(name, name, unit, values, title, **more)


def variables(dynamics: Dynamics, times: Array, states: Array) -> Iterator[Variable]:
    assembly, samples = dynamics.assembly, Samples(dynamics.assembly, states)
    points = np.argsort(assembly.points["part"], kind="stable").tolist()
    kinetic = np.einsum("p,apt,apt->t", dynamics.mass, samples.velocities, samples.velocities) / 2
    potential, flows = dynamics.potential(states), samples.accounts
    if dynamics.contacts.exist:
        potential += states[-1 - dynamics.rods.count]

    axes = Phrase(
        "mechanism.plots.reading" if samples.positions[2].any() else "mechanism.plots.flat"
    )

    def components(prefix: str, vectors: Array) -> Iterator[Variable]:
        for point in points:
            owner, is_mass = assembly.names[point], bool(dynamics.mass[point])
            for axis, values in zip("xyz", vectors[:, point], strict=True):
                yield component(owner, prefix, axis, values, is_column=is_mass, note=axes)

    yield from components("", samples.positions)
    flows = {"dissipated": sum(flows[name] for name in LOSSES), "work": flows["work"], **flows}
    yield from energies(kinetic, potential - potential.min(), **flows)
    yield from components("v", samples.velocities)
    for point, owner in enumerate(assembly.names):
        name, title = f"{owner}.speed", Phrase("mechanism.axis-speed", name=owner)
        speed = partial(samples.speed, point)
        yield Variable(name, name, METRES_PER_SECOND, speed, title, is_column=False)
    yield from _link_variables(samples, times)


def _link_variables(samples: Samples, times: Array) -> Iterator[Variable]:
    """Under both orders of a link's ends. Of two links between the same points, the first."""
    names, ends = samples.assembly.names, samples.assembly.links[["a", "b"]].tolist()
    for link, (a, b) in reversed(list(enumerate(ends))):
        snap = float(samples.snap_times[link])
        end = (snap, Phrase("mechanism.snap")) if snap < math.inf else None
        for what, unit, values, note in (
            ("length", METRES, partial(samples.length, link), None),
            ("tension", NEWTONS, partial(samples.tension, link, times), _PULLS),
        ):
            for first, second in ((names[a], names[b]), (names[b], names[a])):
                name = f"{first}-{second}.{what}"
                title = Phrase(f"mechanism.axis-{what}", name=f"{first}–{second}")
                yield Variable(name, name, unit, values, title, is_column=False, note=note, end=end)
