"""The options and presets of ``spring-mass``, and how they become its ``Setup``."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options.dimensions import (
    ANGLE,
    DAMPING,
    FORCE,
    LENGTH,
    MASS,
    RATIO,
    SPEED,
    STIFFNESS,
)
from sphinx_pendulum._options.fields import Option, Values, fill, option
from sphinx_pendulum._options.kinds import (
    GREATEST_SIZE,
    LEAST_SIZE,
    Frequency,
    ListOf,
    Quantity,
    Whole,
)
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._spelling import keyword

MOST_MASSES = 50

PRESETS = {
    "free": {},
    "damped": {"damping": "1", "show": "forces velocity energy envelope"},
    "critical": {"zeta": "1", "duration": "3"},
    "overdamped": {"zeta": "3", "duration": "5"},
    "resonance": {
        "damping": "2",
        "drive": "30",
        "drive-frequency": "5 rad/s",
        "x0": "0",
        "plots": "position resonance",
    },
    "sweep": {
        "damping": "2",
        "drive": "3",
        "drive-frequency": "2 to 10 rad/s",
        "x0": "0",
        "duration": "40",
        "plots": "position resonance",
    },
    "coupled": {"count": "2", "coupling": "4", "duration": "20", "plots": "position"},
}


class _DriveFrequency:
    """Reads a frequency or the two ends of a sweep into rad/s, or keeps the word ``natural``."""

    allowed = f"{Frequency.allowed}; natural; or a sweep, such as 2 to 10 rad/s"
    dimension = Frequency.dimension

    def read(self, text: str) -> float | tuple[float, float] | str:
        if keyword(text) == "natural":
            return "natural"
        first, *last = map(Frequency().read, range_ends(text))
        return (first, last[0]) if last else first


@dataclass(frozen=True)
class Setup:
    """The physical numbers of a row of masses on springs, in SI units and radians.

    ``x0`` and ``v0`` are tuples if there are several masses, and ``drive_frequency`` for a sweep.
    """

    m: float = option(
        Quantity(MASS, LEAST_SIZE, GREATEST_SIZE), "1 kg", "The mass, or each of several.", "m"
    )
    k: float = option(
        Quantity(STIFFNESS, LEAST_SIZE, GREATEST_SIZE),
        "25 N/m",
        "The stiffness of a spring at a wall.",
        "k",
    )
    x0: float | tuple[float, ...] = option(
        ListOf(Quantity(LENGTH, -GREATEST_SIZE, GREATEST_SIZE), MOST_MASSES),
        "0.15 m",
        "Displacement at the start, of each mass. By default only the first is displaced.",
        "x₀",
    )
    v0: float | tuple[float, ...] = option(
        ListOf(Quantity(SPEED, -GREATEST_SIZE, GREATEST_SIZE), MOST_MASSES),
        "0",
        "Velocity at the start.",
        "v₀",
    )
    damping: float = option(
        Quantity(DAMPING, 0, GREATEST_SIZE),
        "0",
        "The c of the force −c v on each mass.",
        "c",
        replaces=("zeta",),
        stated=lambda setup: setup.damping,
    )
    drive: float = option(
        Quantity(FORCE, -GREATEST_SIZE, GREATEST_SIZE),
        "0",
        "The amplitude A of the drive on the first mass.",
        "A",
        stated=lambda setup: setup.drive,
    )
    drive_frequency: float | tuple[float, float] = option(
        _DriveFrequency(),
        "natural",
        "The drive's Ω. For several masses, natural means the lowest mode.",
        "Ω",
        stated=lambda setup: setup.drive and not setup.is_sweep,
    )
    drive_phase: float = option(
        Quantity(ANGLE, -360, 360),
        "0",
        "The drive's φ₀; 90° makes it a cosine.",
        "φ₀",
        stated=lambda setup: setup.drive and setup.drive_phase,
    )
    count: int = option(
        Whole(1, MOST_MASSES),
        "1",
        "The number of masses in a row.",
        "N",
        stated=lambda setup: setup.count > 1,
    )
    coupling: float = option(
        Quantity(STIFFNESS, 0, GREATEST_SIZE),
        "",
        "The stiffness between masses. Default: k.",
        "κ",
        stated=lambda setup: setup.count > 1,
    )

    @property
    def sweep(self) -> tuple[float, float]:
        """The driving frequency at the start and at the end."""
        frequency = self.drive_frequency
        return frequency if isinstance(frequency, tuple) else (frequency, frequency)

    @property
    def is_sweep(self) -> bool:
        """Whether the driving frequency changes during the run."""
        return self.sweep[0] != self.sweep[1]

    @property
    def zeta(self) -> float:
        """The damping ratio ζ of a single mass, which is 1 at critical damping."""
        return self.damping / (2 * math.sqrt(self.k * self.m))

    def stiffness(self) -> Array:
        """Returns the matrix K of the spring forces −K x."""
        # Each row gives the stretch of one spring between two masses.
        stretch = np.diff(np.eye(self.count), axis=0)
        matrix: Array = self.coupling * stretch.T @ stretch
        matrix[0, 0] += self.k
        # A single mass has one wall, and a row has one at each end.
        if self.count > 1:
            matrix[-1, -1] += self.k
        return matrix

    def modes(self) -> tuple[Array, Array]:
        """Returns the undamped angular frequencies, rising, and the shapes as columns."""
        squares, shapes = np.linalg.eigh(self.stiffness() / self.m)
        return np.sqrt(np.maximum(squares, 0)), shapes


SHORTCUTS = {
    "zeta": Option(
        Quantity(RATIO, 0, 1000),
        "",
        "The damping ratio ζ. Sets damping to 2 ζ √(k m).",
        "ζ",
        replaces=("damping",),
    )
}
"""The options that are not fields of the setup, but set one."""


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """Returns the setup, with every default filled in that follows from other options.

    ``given`` names the options that the directive itself sets, and not its preset.
    """
    setup = fill(Setup, {"coupling": values.get("k", Setup.k)} | values)
    if "zeta" in values:
        setup = replace(setup, damping=2 * values["zeta"] * math.sqrt(setup.k * setup.m))
    problems = []
    if "coupling" in given and "count" not in values:
        problems.append("coupling has no effect on one mass. Set count to 2 or more, or remove it.")
    if "drive-phase" in given and "drive" not in values:
        problems.append("drive-phase has no effect without a drive. Set drive, or remove it.")
    for name in ("x0", "v0"):
        starts = tuple(getattr(setup, name))
        if name in given and len(starts) != setup.count and starts != (0,):
            problems.append(
                f"{name}: {'; '.join(f'{start:g}' for start in starts)} has {len(starts)} values,"
                f" but count is {setup.count}. Give one for each mass, separated by semicolons."
            )
    if problems:
        raise SetupError(*problems)
    setup = replace(setup, x0=_per_mass(setup.x0, setup.count), v0=_per_mass(setup.v0, setup.count))
    if values.get("drive-frequency", "natural") == "natural":
        frequencies, _ = setup.modes()
        setup = replace(setup, drive_frequency=float(frequencies[0]))
    return setup if setup.count > 1 else replace(setup, coupling=setup.k)


def _per_mass(starts: float | tuple[float, ...], count: int) -> float | tuple[float, ...]:
    """Returns a start for each mass, with 0 for those that have none. One mass gets a number."""
    listed = starts if isinstance(starts, tuple) else (starts,)
    padded = (listed + (0.0,) * count)[:count]
    return padded if count > 1 else padded[0]
