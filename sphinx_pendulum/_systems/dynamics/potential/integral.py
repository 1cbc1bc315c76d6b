"""Integrates a force over a coordinate, from where a run has been out to any pole on each side."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Height

_GAUSS = np.array(np.polynomial.legendre.leggauss(4))
"""The nodes and the weights of the rule that integrates."""
_LOBATTO = np.array([[-1, -(21**0.5) / 7, 0, 21**0.5 / 7, 1], np.divide([9, 49, 64, 49, 9], 90)])
"""Those of the rule that checks it. It has nodes at the ends, so that it misses no jump."""
_DISTANCES = np.geomspace(1e-3, 1e6, 1500)
"""The distances beyond the run, in typical sizes, at which the integral is first tabulated."""
_KNOTS_IN_RUN = 400
"""The number of such places between the start and each end of the run."""
_REFINEMENTS = 10
_PIECES = 8
"""An interval whose integral is uncertain is cut into this many."""
_MOST_REFINED = 400
"""At most this many are cut at once. The table ends at the first that stays uncertain."""
_TOLERANCE = 1e-9


class PotentialOfForce:
    """Minus the integral of a force. It is 0 at the origin, or else far away or at the start."""

    def __init__(self, force: Height, visited: Array) -> None:
        self._force = force
        self._start = float(visited[0])
        size = float(np.abs(visited).max()) or 1.0
        nearby = np.linspace(visited.min() - 0.1 * size, visited.max() + 0.1 * size, 100)
        self._typical_work = size * float(np.median(np.nan_to_num(np.abs(force(nearby)))))
        left_knots, left = self._table(float(visited.min()), -size)
        right_knots, right = self._table(float(visited.max()), size)
        self._knots = np.append(left_knots[:0:-1], right_knots)
        self._heights = np.append(left[:0:-1], right)
        origin = self(np.zeros(1))[0]
        if np.isfinite(origin + force(np.zeros(1))[0]):
            self._heights -= origin
        elif abs(right[-1] - right[-150]) < 1e-3 * np.abs(right).max():
            self._heights -= right[-1]

    def __call__(self, places: Array) -> Array:
        """Returns the potential at each place, from the next knot on the way to the start."""
        following = np.searchsorted(self._knots, places)
        nearest = (following - (places > self._start)).clip(0, len(self._knots) - 1)
        return np.asarray(self._heights[nearest] + self._over(self._knots[nearest], places))

    def _over(self, first: Array, last: Array, rule: Array = _GAUSS) -> Array:
        """Returns minus the integral over each of some short intervals."""
        half = (last - first) / 2
        nodes = (first + half)[:, None] + half[:, None] * rule[0]
        return np.asarray(-half * (self._force(nodes.ravel()).reshape(nodes.shape) @ rule[1]))

    def _table(self, end_of_run: float, size: float) -> tuple[Array, Array]:
        """Returns places from the start outwards, and the potential there relative to the start.

        The sign of ``size`` gives the direction. From a pole on, the potential is NaN.
        """
        in_run = np.linspace(self._start, end_of_run, _KNOTS_IN_RUN)
        knots = np.append(in_run, end_of_run + size * _DISTANCES)
        for refinement in range(_REFINEMENTS + 1):
            first = knots[:-1]
            last = knots[1:]
            steps = self._over(first, last)
            error = np.abs(self._over(first, last, _LOBATTO) - steps)
            before = np.append(0, np.cumsum(np.abs(steps[:-1])))
            allowed = _TOLERANCE * (self._typical_work + before) + 1e-13 * np.abs(steps)
            uncertain = np.flatnonzero(error > allowed)[:_MOST_REFINED]
            if not len(uncertain) or refinement == _REFINEMENTS:
                break
            added = np.linspace(first[uncertain], last[uncertain], _PIECES + 1)[1:-1]
            knots = np.insert(knots, (uncertain + 1).repeat(_PIECES - 1), added.T.ravel())
        steps[uncertain] = np.nan
        return knots, np.append(0, np.cumsum(steps))
