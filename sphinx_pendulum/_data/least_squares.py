"""One least-squares search, over the rows that its trials look at, and its standard errors."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._data.trials import Trials
from sphinx_pendulum._errors import SetupError, missing_extra
from sphinx_pendulum._numerics.run import Array

_NUDGES = 1e-5, 2e-2
"""For a derivative, a number changes by as much as moves the model that share of its spread: the
less, the smoother the runs are."""
_HOLD = 0.01
"""How firmly a rough search holds the numbers that its few rows say little about."""


@dataclass(frozen=True)
class Unknowns:
    """Arrays with an entry for each number that is fitted."""

    guess: Array
    low: Array
    high: Array

    def at_limits(self, numbers: Array, errors: Array) -> NDArray[np.bool_]:
        """A row for the low limits, and one for the high."""
        return np.asarray(np.abs(numbers - np.array([self.low, self.high])) < 0.01 * errors)


@dataclass(frozen=True)
class Quality:
    """How far the numbers of a search can be trusted."""

    errors: Array
    are_alike: NDArray[np.bool_]
    """Which of the numbers can make up for each other's changes."""
    is_minimum: bool


class Search:
    """Counts each number in steps that move the model by about its spread, so all look alike."""

    def __init__(
        self, trials: Trials, unknowns: Unknowns, start: Array, sizes: Mapping[str, float]
    ) -> None:
        """Each variable's residuals are divided by its entry in ``sizes``."""
        self.trials, self.unknowns, self.start, self.sizes = trials, unknowns, start, sizes
        self._rows = sum(len(column.times) for column in trials.columns.values())
        self._last = start, self._weighed(start)
        self._noise = self._noise_of_runs()
        self._nudge = float(np.clip(math.sqrt(self._noise), *_NUDGES))
        self.steps = np.array([self._step(number) for number in range(len(start))])
        """0 for a number that has no effect."""

    def best(self, is_rough: bool) -> Array:
        try:
            from scipy.optimize import least_squares
        except ImportError:
            raise missing_extra("fit", "fit") from None
        low, high, guess = self.unknowns.low, self.unknowns.high, self.unknowns.guess
        free, steps = self.steps > 0, self.steps[self.steps > 0]
        if not free.any():
            return self.start
        sizes = np.where(guess, np.abs(guess), np.inf)

        def numbers(x: Array) -> Array:
            found = self.start.copy()
            # SciPy takes the size of its first step from that of x, so x starts at 1.
            found[free] += (x - 1) * steps
            return found.clip(low, high)

        def residuals(x: Array) -> Array:
            held = [x - 1, np.arcsinh((numbers(x) - guess) / sizes)[free]]
            return np.append(self._residuals(numbers(x)), _HOLD * is_rough * np.ravel(held))

        def jacobian(x: Array) -> Array:
            at = numbers(x)
            slopes = steps / np.hypot(sizes, at - guess)[free]
            held = _HOLD * is_rough * np.vstack([np.eye(len(x)), np.diag(slopes)])
            return np.vstack([self.slopes(at)[:, free], held])

        found = least_squares(
            residuals,
            np.ones(len(steps)),
            jacobian,
            [1 + (limit - self.start)[free] / steps for limit in (low, high)],
            ftol=1e-2 if is_rough else 1e-7,
            xtol=1e-3 if is_rough else 1e-7,
            gtol=1e-14,
            max_nfev=25 if is_rough else 60,
        )
        return numbers(found.x)

    def slopes(self, numbers: Array, is_precise: bool = False) -> Array:
        """Of the residuals, with a column for each number, which is counted in its ``steps``."""
        here, nudge = self._residuals(numbers), max(self._nudge, 1e-4 * is_precise)
        found = np.zeros((self._rows, len(numbers)))
        for number in np.flatnonzero(self.steps).tolist():
            for side in (nudge, -nudge):
                change = side * self.steps[number]
                slope = (self._nudged(numbers, number, change) - here) / side
                if is_precise:
                    further = (self._nudged(numbers, number, 2 * change) - here) / (2 * side)
                    slope = 2 * slope - further
                if np.isfinite(slope).all():
                    found[:, number] = slope
                    break
        return found

    def _noise_of_runs(self) -> float:
        """Collisions make the integrator's error jump at the slightest change of a number."""
        change = 1e-7 * np.where(self.start < self.unknowns.high, np.abs(self.start), -self.start)
        once, twice = (self._tried(self.start + times * change) for times in (1, 2))
        return float(np.nan_to_num(np.linalg.norm(twice - 2 * once + self._last[1]))) / 2

    def _step(self, number: int) -> float:
        size, here = abs(self.start[number]), self._last[1]
        change, largest = 1e-5 * size or 1e-9, max(size / 10, 0.01)
        while True:
            moved = self._nudged(self.start, number, change) - here
            if not np.isfinite(moved).all():
                moved = self._nudged(self.start, number, -change) - here
            effect = float(np.linalg.norm(moved))
            if effect > max(self._nudge / 100, 10 * self._noise):
                return change / effect
            if change >= largest or math.isnan(effect):
                return 0
            change = min(change * np.clip(self._nudge / max(effect, 1e-300), 3, 1000), largest)

    def _nudged(self, numbers: Array, number: int, change: float) -> Array:
        nudged = numbers.copy()
        nudged[number] += change
        if self.unknowns.low[number] <= nudged[number] <= self.unknowns.high[number]:
            return self._tried(nudged)
        return np.full(self._rows, np.nan)

    def _residuals(self, numbers: Array) -> Array:
        if not np.array_equal(numbers, self._last[0]):
            self._last = numbers, self._tried(numbers)
        return self._last[1]

    def _tried(self, numbers: Array) -> Array:
        """Numbers that give no motion are no error: the search steps back from them."""
        try:
            return self._weighed(numbers)
        except SetupError:
            return np.full(self._rows, np.nan)

    def _weighed(self, numbers: Array) -> Array:
        found = self.trials.compare(numbers)
        rows = [one.residuals / self.sizes[name] for name, one in found.items()]
        return np.asarray(np.concatenate(rows) / math.sqrt(self._rows))

    def quality(self, numbers: Array) -> Quality:
        slopes, residuals = self.slopes(numbers, is_precise=True), self._residuals(numbers)
        _, effects, directions = np.linalg.svd(slopes, full_matrices=False)
        scatter = math.sqrt((residuals**2).sum() / (self._rows - len(numbers)))
        shares = ((directions / effects.clip(1e-100)[:, None]) ** 2).sum(axis=0)
        errors = scatter * np.sqrt(shares) * self.steps
        is_resolved = effects[-1] > max(1e-5, 3 * self._noise / max(self._nudge, 1e-4))
        inside = slopes[:, ~self.unknowns.at_limits(numbers, errors).any(axis=0)]
        # What one more step of Gauss and Newton would gain.
        gain = np.linalg.norm(inside @ np.linalg.lstsq(inside, residuals, rcond=None)[0])
        return Quality(
            errors,
            np.abs(directions[-1]) > (1 if is_resolved else 0.03),
            bool(gain < scatter + 3 * self._noise + 1e-6),
        )
