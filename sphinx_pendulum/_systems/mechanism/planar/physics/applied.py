"""The forces that follow from the state alone: those of springs, strings, dampers and pushes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.tree import Name, names_in
from sphinx_pendulum._systems.mechanism.planar.derivatives import compiled
from sphinx_pendulum._systems.mechanism.planar.layout import Link
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import State
from sphinx_pendulum._systems.mechanism.planar.pieces import joints, piece_at
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, Real, Vector, dot

MOST_SWITCHES = 300
"""The pushes may switch from one formula to another so often in a run."""

_CHECKED_TIMES = 400


class Strain(NamedTuple):
    """The state of a spring, a string or a damper."""

    direction: Vector
    """The unit vector from its first end to its second."""
    tension: Real
    energy: Real
    loss_rate: Real
    """The power that its damping takes."""


def strain(link: Link, state: State) -> Strain:
    """Returns the state of a link that can stretch."""
    first, second = link.names
    apart = state.centres[second] - state.centres[first]
    length = abs(apart) + TINY
    direction = apart / length
    stretch = length - link.length
    rate = dot(direction, state.velocities[second] - state.velocities[first])
    tension = link.stiffness * stretch + link.damping * rate
    if link.kind == "string":
        tension = tension * (stretch > 0) * (tension > 0)
        stretch = stretch * (stretch > 0)
    elastic = link.stiffness * stretch
    return Strain(direction, tension, elastic * stretch / 2, (tension - elastic) * rate)


def switching_times(parts: Sequence[Part], duration: float) -> list[float]:
    """Returns the times at which the formula of any of those pushes passes to another piece.

    They divide a run into *stages*, in each of which all pushes are smooth.
    """
    times = joints([tree for part in parts for tree in part.trees["force"]], 0, duration)
    if len(times) > MOST_SWITCHES:
        raise parts[-1].line.mistake(
            f"force: the pushes switch more than {MOST_SWITCHES} times, which is the limit. Use a"
            " shorter duration, or a smooth formula."
        )
    return times


class Push:
    """A force that is given as formulas of the time."""

    def __init__(self, part: Part, bounds: Sequence[float]) -> None:
        """``bounds`` are 0, the switching times and the duration.

        Raises ``SetupError`` if the force has no finite value at some time.
        """
        self.part = part
        self.target = part.names[0]
        trees = part.trees["force"]
        self.changes = any(Name("t") in names_in(tree) for tree in trees)
        """Whether it depends on the time."""
        compile_once = cache(lambda piece: compiled(piece).on_arrays({}))
        self._of_stages = [
            compile_once(tuple(piece_at(tree, (start + end) / 2) for tree in trees))
            for start, end in pairwise(bounds)
        ]
        times = np.linspace(0, bounds[-1], _CHECKED_TIMES + 1)
        sizes = np.abs(self.force(times, np.searchsorted(bounds[1:-1], times)))
        if not np.isfinite(sizes).all():
            raise part.line.mistake(
                f"force: it has no finite value at t = {times[np.isfinite(sizes).argmin()]:.3g} s."
                " Look for a division by zero, or a root or logarithm of a negative number."
            )
        self.greatest = float(sizes.max())
        """About the greatest size that it has in the run."""

    def force(self, time: Real, stage: Real) -> Vector:
        """Returns the force at a time in a stage, or at arrays of them."""
        if not np.ndim(stage):
            x, y = self._of_stages[int(stage)](time)
            return x + 1j * y
        forces = np.empty(len(stage), dtype=complex)
        with np.errstate(all="ignore"):
            for each in np.unique(stage):
                is_in_it = stage == each
                forces[is_in_it] = self.force(time[is_in_it], each)
        return forces
