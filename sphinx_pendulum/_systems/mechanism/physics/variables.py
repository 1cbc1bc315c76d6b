"""The variables of a mechanism's run, by the names that authors use."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._model.variables import (
    DEGREES,
    DEGREES_PER_SECOND,
    JOULES,
    METRES,
    METRES_PER_SECOND,
    NEWTONS,
    Unit,
    Variable,
    energies,
)
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.labels import link_label, point_label
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.dynamics import (
    ACCOUNTS,
    Dynamics,
    elastic_table,
    elastic_tension,
)
from sphinx_pendulum._text.phrases import Phrase, Words

LOSSES = ("lost_to_damping", "lost_to_collisions", "lost_to_snaps")
_PULLS = Phrase("mechanism.tension.reading")
_FROM_DOWN, _OWN_ENERGY = Phrase("mechanism.angle.reading"), Phrase("mechanism.own-energy")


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

    def angle(self, a: int, b: int) -> Array:
        """Of the way from a to b, from straight down."""
        across, up, _ = self.positions[:, b] - self.positions[:, a]
        return np.asarray(np.unwrap(np.arctan2(across, -up)))

    def omega(self, a: int, b: int) -> Array:
        (x, y, _), (vx, vy, _) = (
            rows[:, b] - rows[:, a] for rows in (self.positions, self.velocities)
        )
        return np.asarray((x * vy - y * vx) / (x * x + y * y + 1e-300))

    def energy(self, point: int, g: float) -> Array:
        """Kinetic, and that of height above its lowest place in the run."""
        height = self.positions[1, point] - self.positions[1, point].min()
        return np.asarray(
            self.assembly.points["m"][point] * (self.speed(point) ** 2 / 2 + g * height)
        )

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


def _named(name: str, label: Words, what: str, unit: Unit, source: Any, **more: Any) -> Variable:
    """``what`` is the end of its name, such as ``vx`` or ``tension``."""
    axis, kind = what[-1], {"": "position", "v": "velocity"}.get(what[:-1], what)
    title, symbol = Phrase(f"mechanism.axis-{kind}", name=label, axis=axis), f"{name}.{what}"
    if isinstance(label, str):
        return Variable(symbol, symbol, unit, source, title, **more)
    # A label may be several words, which no sentence can be built around in every language.
    words = Phrase.joined(": ", label, what if len(what) < 3 else Phrase(f"mechanism.{what}"))
    return Variable(
        symbol, words, unit, source, Phrase.joined(" ", words, f"({unit.text})"), **more
    )


def component(assembly: Assembly, point: int, what: str, values: Array, **more: Any) -> Variable:
    """Of a point's position or velocity, such as ``x`` or ``vx``."""
    unit = METRES_PER_SECOND if what[1:] else METRES
    return _named(assembly.names[point], point_label(assembly, point), what, unit, values, **more)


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
            is_mass = bool(dynamics.mass[point])
            for axis, values in zip("xyz", vectors[:, point], strict=True):
                yield component(
                    assembly, point, prefix + axis, values, is_column=is_mass, note=axes
                )

    yield from components("", samples.positions)
    flows = {"dissipated": sum(flows[name] for name in LOSSES), "work": flows["work"], **flows}
    yield from energies(kinetic, potential - potential.min(), **flows)
    yield from components("v", samples.velocities)
    for point, name in enumerate(assembly.names):
        label, speed = point_label(assembly, point), partial(samples.speed, point)
        yield _named(name, label, "speed", METRES_PER_SECOND, speed, is_column=False)
        if dynamics.mass[point]:
            energy = partial(samples.energy, point, dynamics.g)
            yield _named(name, label, "energy", JOULES, energy, is_column=False, note=_OWN_ENERGY)
    yield from _link_variables(samples, times, is_flat=2 not in dynamics.active_axes())


def _link_variables(samples: Samples, times: Array, is_flat: bool) -> Iterator[Variable]:
    """Under both orders of a link's ends. Of two links between the same points, the first."""
    assembly = samples.assembly
    for link, ends in reversed(list(enumerate(assembly.links[["a", "b"]].tolist()))):
        snap = float(samples.snap_times[link])
        end = (snap, Phrase("mechanism.snap")) if snap < math.inf else None
        for a, b in (ends, ends[::-1]):
            kinds = [
                ("length", METRES, partial(samples.length, link), None),
                ("tension", NEWTONS, partial(samples.tension, link, times), _PULLS),
                ("angle", DEGREES, partial(samples.angle, a, b), _FROM_DOWN),
                ("omega", DEGREES_PER_SECOND, partial(samples.omega, a, b), _FROM_DOWN),
            ]
            name = f"{assembly.names[a]}-{assembly.names[b]}"
            label = link_label(assembly, link, (a, b))
            for what, unit, values, note in kinds[: 4 if is_flat else 2]:
                more = {"is_column": False, "note": note, "end": end, "wraps": what == "angle"}
                yield _named(name, label, what, unit, values, **more)
