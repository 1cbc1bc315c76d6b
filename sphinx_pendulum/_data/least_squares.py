"""One least-squares search for the parameters of a model, and their standard errors.

A ``Search`` starts from given parameters, and uses the rows of data that its ``Trials`` currently
compare with the model. ``fit.py`` chains several searches, over more and more rows. SciPy does the
minimising. This file scales the problem for it, and chooses finite differences that are large
enough to stand out from the noise, which is the integrator's own error. A variable's spread is the
standard deviation of its measurements.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._data.trials import Trials
from sphinx_pendulum._errors import SetupError, missing_extra

# A finite difference changes a parameter by enough to move the model by some fraction of its
# spread. That fraction is the square root of the noise, kept between these limits.
_LEAST_DIFFERENCE = 1e-5
_MOST_DIFFERENCE = 2e-2
_LEAST_PRECISE_DIFFERENCE = 1e-4
"""A derivative of second order needs a longer step, or rounding would spoil it."""
_REGULARISATION = 0.01
"""The weight with which a rough search holds back parameters that its few rows say little about."""


@dataclass(frozen=True)
class Unknowns:
    """The parameters to be fitted. Each array has an entry for each of them."""

    guess: Array
    """The values that the fit starts from."""
    low: Array
    """The least values that are allowed."""
    high: Array
    """The greatest values that are allowed."""

    def at_limits(self, parameters: Array, errors: Array) -> Flags:
        """Returns two rows: which parameters lie at their low limit, and which at the high one."""
        return np.asarray(np.abs(parameters - np.array([self.low, self.high])) < 0.01 * errors)


@dataclass(frozen=True)
class Quality:
    """How far the result of a search can be trusted."""

    errors: Array
    """The standard error of each parameter."""
    are_alike: Flags
    """Marks the parameters that the data do not determine, because a change of one can be offset by
    the others."""
    is_minimum: bool
    """Whether a further Gauss-Newton step would change the residuals by no more than noise."""


class Search:
    """Minimises the weighted residuals from one starting point.

    Each parameter is measured in a unit of its own, called its step: the change that moves the
    model by about its spread. So all parameters look alike to the optimiser.
    """

    def __init__(
        self, trials: Trials, unknowns: Unknowns, start: Array, sizes: Mapping[str, float]
    ) -> None:
        """Runs the model around ``start``, to measure its noise and each parameter's effect."""
        self.trials = trials
        self.unknowns = unknowns
        self.start = start
        self.sizes = sizes
        """The residuals of each measured variable are divided by its entry here."""
        self._row_count = sum(len(column.times) for column in trials.columns.values())
        self._latest_parameters = start
        self._latest_residuals = self._weighted_residuals(start)
        self._noise = self._measure_noise()
        self._difference = float(
            np.clip(math.sqrt(self._noise), _LEAST_DIFFERENCE, _MOST_DIFFERENCE)
        )
        self.steps = np.array([self._measure_step(index) for index in range(len(start))])
        """The step in which each parameter is counted. It is 0 for one that has no effect."""

    def best(self, is_rough: bool) -> Array:
        """Returns the parameters that fit best.

        A rough search stops early, and is drawn weakly towards its start and the first guess.
        """
        try:
            from scipy.optimize import least_squares
        except ImportError:
            raise missing_extra("fit", "fit") from None
        unknowns = self.unknowns
        is_free = self.steps > 0
        if not is_free.any():
            return self.start
        steps = self.steps[is_free]
        penalty_weight = _REGULARISATION if is_rough else 0.0
        # A guess of 0 says nothing about a parameter's size, so nothing draws towards it.
        guess_sizes = np.where(unknowns.guess, np.abs(unknowns.guess), np.inf)

        # SciPy varies x, which counts the steps of each free parameter. It takes the size of its
        # first move from that of x, so x starts at 1.
        def parameters_at(x: Array) -> Array:
            parameters = self.start.copy()
            parameters[is_free] += (x - 1) * steps
            return parameters.clip(unknowns.low, unknowns.high)

        def residuals(x: Array) -> Array:
            parameters = parameters_at(x)
            from_guess = np.arcsinh((parameters - unknowns.guess) / guess_sizes)[is_free]
            penalties = np.concatenate([x - 1, from_guess])
            return np.append(self._residuals(parameters), penalty_weight * penalties)

        def jacobian(x: Array) -> Array:
            parameters = parameters_at(x)
            from_guess = steps / np.hypot(guess_sizes, parameters - unknowns.guess)[is_free]
            penalties = np.vstack([np.eye(len(x)), np.diag(from_guess)])
            return np.vstack([self._jacobian(parameters)[:, is_free], penalty_weight * penalties])

        limits = (unknowns.low, unknowns.high)
        solution = least_squares(
            residuals,
            x0=np.ones(len(steps)),
            jac=jacobian,
            bounds=[1 + (limit - self.start)[is_free] / steps for limit in limits],
            ftol=1e-2 if is_rough else 1e-7,
            xtol=1e-3 if is_rough else 1e-7,
            gtol=1e-14,
            max_nfev=25 if is_rough else 60,
        )
        return parameters_at(solution.x)

    def quality(self, parameters: Array) -> Quality:
        """Returns the standard errors of a result, and whether it is a well-defined minimum."""
        jacobian = self._jacobian(parameters, is_precise=True)
        residuals = self._residuals(parameters)
        _, singular_values, directions = np.linalg.svd(jacobian, full_matrices=False)
        scatter = math.sqrt((residuals**2).sum() / (self._row_count - len(parameters)))
        # This is the diagonal of (JᵀJ)⁻¹.
        variances = ((directions / singular_values.clip(1e-100)[:, None]) ** 2).sum(axis=0)
        errors = scatter * np.sqrt(variances) * self.steps

        # The last direction is the combination of parameters that has the least effect.
        jacobian_noise = 3 * self._noise / max(self._difference, _LEAST_PRECISE_DIFFERENCE)
        is_resolved = singular_values[-1] > max(1e-5, jacobian_noise)
        are_alike = np.abs(directions[-1]) > (1 if is_resolved else 0.03)

        is_at_limit = self.unknowns.at_limits(parameters, errors).any(axis=0)
        free_jacobian = jacobian[:, ~is_at_limit]
        gauss_newton_step = np.linalg.lstsq(free_jacobian, residuals, rcond=None)[0]
        gain = np.linalg.norm(free_jacobian @ gauss_newton_step)
        return Quality(errors, are_alike, is_minimum=bool(gain < scatter + 3 * self._noise + 1e-6))

    def _jacobian(self, parameters: Array, is_precise: bool = False) -> Array:
        """Returns the derivatives of the residuals, with a column for each parameter, per step.

        They are forward differences, or backward ones where a limit or a failed run is in the way.
        Precise ones are extrapolated to second order.
        """
        residuals = self._residuals(parameters)
        difference = self._difference
        if is_precise:
            difference = max(difference, _LEAST_PRECISE_DIFFERENCE)
        jacobian = np.zeros((self._row_count, len(parameters)))
        for index in np.flatnonzero(self.steps).tolist():
            for signed_difference in (difference, -difference):
                change = signed_difference * self.steps[index]
                near = self._residuals_after_change(parameters, index, change)
                slope = (near - residuals) / signed_difference
                if is_precise:
                    far = self._residuals_after_change(parameters, index, 2 * change)
                    slope = 2 * slope - (far - residuals) / (2 * signed_difference)
                if np.isfinite(slope).all():
                    jacobian[:, index] = slope
                    break
        return jacobian

    def _measure_noise(self) -> float:
        """Returns how much the residuals jitter, from their second difference over a tiny change.

        Collisions make the integrator's error jump at the slightest change of a parameter.
        """
        has_room_above = self.start < self.unknowns.high
        change = 1e-7 * np.where(has_room_above, np.abs(self.start), -self.start)
        once = self._residuals_or_nan(self.start + change)
        twice = self._residuals_or_nan(self.start + 2 * change)
        second_difference = twice - 2 * once + self._residuals(self.start)
        return float(np.nan_to_num(np.linalg.norm(second_difference))) / 2

    def _measure_step(self, index: int) -> float:
        """Returns the change of a parameter that moves the residuals by 1, or 0 if none does.

        It tries ever larger changes, until their effect stands out from the noise.
        """
        residuals = self._residuals(self.start)
        size = abs(self.start[index])
        change = 1e-5 * size or 1e-9
        largest_change = max(size / 10, 0.01)
        while True:
            moved = self._residuals_after_change(self.start, index, change) - residuals
            if not np.isfinite(moved).all():
                moved = self._residuals_after_change(self.start, index, -change) - residuals
            effect = float(np.linalg.norm(moved))
            if effect > max(self._difference / 100, 10 * self._noise):
                return change / effect
            if change >= largest_change or math.isnan(effect):
                return 0
            growth = np.clip(self._difference / max(effect, 1e-300), 3, 1000)
            change = min(change * growth, largest_change)

    def _residuals_after_change(self, parameters: Array, index: int, change: float) -> Array:
        """Returns the residuals with one parameter changed, or NaNs if that leaves its limits."""
        changed = parameters.copy()
        changed[index] += change
        if self.unknowns.low[index] <= changed[index] <= self.unknowns.high[index]:
            return self._residuals_or_nan(changed)
        return np.full(self._row_count, np.nan)

    def _residuals(self, parameters: Array) -> Array:
        """Returns the residuals, and keeps them, since the Jacobian is usually wanted next."""
        if not np.array_equal(parameters, self._latest_parameters):
            self._latest_residuals = self._residuals_or_nan(parameters)
            self._latest_parameters = parameters
        return self._latest_residuals

    def _residuals_or_nan(self, parameters: Array) -> Array:
        """Returns the residuals, or NaNs if the run fails, from which the search steps back."""
        try:
            return self._weighted_residuals(parameters)
        except SetupError:
            return np.full(self._row_count, np.nan)

    def _weighted_residuals(self, parameters: Array) -> Array:
        """Runs the model and returns all residuals, scaled so that their norm is a relative rms."""
        by_variable = [
            comparison.residuals / self.sizes[name]
            for name, comparison in self.trials.compare(parameters).items()
        ]
        return np.asarray(np.concatenate(by_variable) / math.sqrt(self._row_count))
