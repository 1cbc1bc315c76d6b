"""Looks for reasons why a fit has failed, or why its result may be wrong though it converged.

The usual ones are rows of data that lie too far apart to show a swing (one full oscillation),
angles in degrees that were read as radians, and lengths in pixels or millimetres that were read as
metres. A column's spread is the standard deviation of its values, and its scatter is the random
part of its residuals.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.comparison import Comparison, first_to_part, misfit
from sphinx_pendulum._data.degrees import (
    bare_angles,
    degrees_message,
    degrees_warning,
    has_periods_of_radians,
    has_size_in_degrees,
)
from sphinx_pendulum._data.fit import NoFit, fit, parts_at_once
from sphinx_pendulum._data.least_squares import Unknowns
from sphinx_pendulum._data.lengths import lengths_warning
from sphinx_pendulum._data.swings import FEWEST_ROWS, rows_per_swing
from sphinx_pendulum._data.trials import Trials
from sphinx_pendulum._errors import Problem, SetupError, roughly
from sphinx_pendulum._model.measurements import Measurements
from sphinx_pendulum._model.variables import Variables

_NYQUIST_ROWS = 2
"""With fewer rows than this in each swing, the data cannot show the swing at all."""
_LOOSE = 0.25
"""A fit to such sparse data may be pure chance if its rms residual exceeds this fraction of the
spread."""
_SIGNIFICANT = 3
"""A difference of this many standard deviations is significant."""
_SMALLEST_IN_DEGREES = 1
"""Few people measure a motion whose whole range is below this many degrees."""


@dataclass(frozen=True)
class _Fitted:
    """The parameters that a fit has found, and how the model then compares with each column."""

    parameters: Array
    comparisons: Mapping[str, Comparison]

    @property
    def leaves_only_scatter(self) -> bool:
        """Whether the residuals of every column look like random noise."""
        return not any(comparison.has_pattern for comparison in self.comparisons.values())

    def leaves_less_than(self, share: float) -> bool:
        """Returns whether the rms residual of every column is below that share of its spread."""
        return all(column.rms < share * column.spread for column in self.comparisons.values())

    def leaves_more_than(self, share: float) -> bool:
        """Returns whether the rms residual of every column is above that share of its spread."""
        return all(column.rms > share * column.spread for column in self.comparisons.values())


@dataclass(frozen=True)
class Doubts:
    """Checks a fit against the data and against its starting values."""

    trials: Trials
    """Runs the model for any parameters, and holds the columns that are fitted."""
    unknowns: Unknowns
    """The starting values and the limits of the parameters."""
    names: Sequence[str]
    """The names of the parameters."""
    measured: Measurements
    """All measurements, as they were read from their file."""
    guessed: Variables
    """The variables of the run with the starting values."""

    def causes_of_failure(self) -> list[str]:
        """Returns a message for each thing that may have kept the search from finding anything."""
        causes = []
        about_degrees = self._degrees_as_cause()
        if about_degrees:
            causes.append(about_degrees)
        about_lengths = lengths_warning(self._measured_in_use, self.guessed, is_guess=True)
        if about_lengths:
            causes.append(str(about_lengths))
        rows = rows_per_swing(self.trials.whole, self.guessed)
        if rows < FEWEST_ROWS:
            causes.append(_too_few_rows(rows))
        return causes

    def about(self, parameters: Array, errors: Array) -> Iterator[Problem]:
        """Yields warnings and advice about a result. Raises ``SetupError`` if it means nothing."""
        self.trials.work = 0  # The search is over, and may have used up its budget.
        fitted = _Fitted(parameters, self.trials.compare(parameters))
        variables = self.trials.variables(parameters)
        doubts = [self._about_rows(fitted, variables), _about_early_parting(fitted)]
        # A wrong unit that is plain from the fitted model is reported by every figure with data.
        if not lengths_warning(self._measured_in_use, variables, is_guess=False):
            doubts.append(lengths_warning(self._measured_in_use, self.guessed, is_guess=True))
        # A second fit in degrees takes longer than the first, so it is spared where it must lose.
        is_in_radians = any(
            has_periods_of_radians(fitted.comparisons[name], variables["t"].values)
            for name in self._unitless_angles
        )
        if not is_in_radians and not degrees_warning(self._measured_in_use, variables):
            doubts.append(self._about_degrees(fitted, errors))
        yield from filter(None, doubts)

    @cached_property
    def _measured_in_use(self) -> Measurements:
        """The rows that are fitted. A column whose scale is fitted counts as having a unit."""
        scaled = {
            calibration.variable
            for calibration in self.trials.calibrations
            if calibration.part == "scale"
        }
        columns = {
            name: replace(column, has_unit=column.has_unit or name in scaled)
            for name, column in self.measured.until(self.trials.whole_end).columns.items()
        }
        return replace(self.measured, columns=columns)

    @cached_property
    def _unitless_angles(self) -> list[str]:
        """The names of the fitted columns that may be in degrees."""
        names = bare_angles(self._measured_in_use.columns, self.guessed)
        return [name for name in names if name in self.trials.whole]

    def _about_rows(self, fitted: _Fitted, variables: Variables) -> Problem | None:
        """Returns advice if a swing has too few rows.

        Raises ``SetupError`` if the rows cannot show the swing at all, and the fit is poor as well.
        """
        rows = rows_per_swing(self.trials.whole, variables)
        if rows < _NYQUIST_ROWS and fitted.leaves_more_than(_LOOSE):
            raise SetupError(
                "fit: nothing is found, because the model misses the rows, and they are too far"
                f" apart to lead the search: the data have {_rows_in_words(rows)}. Measure more"
                " often, or give closer starting values."
            )
        if rows < FEWEST_ROWS:
            return Problem(_too_few_rows(rows), kind="advice")
        # If the starting values oscillate too fast for the rows, the search may have found an
        # alias.
        rows_at_start = rows_per_swing(self.trials.whole, self.guessed)
        if rows_at_start < _NYQUIST_ROWS:
            return Problem(_too_few_rows(rows_at_start), kind="advice")
        return None

    def _degrees_as_cause(self) -> str | None:
        """Returns a message if the angles of a failed fit look like degrees, or fit as such."""
        about_size = degrees_warning(self._measured_in_use, self.guessed)
        if about_size:
            return about_size
        in_degrees = self._fit_in_degrees()
        if in_degrees and in_degrees.leaves_only_scatter:
            return self._degrees_message("the model fits it in degrees")
        return None

    def _about_degrees(self, in_radians: _Fitted, errors: Array) -> Problem | None:
        """Returns a warning or advice if the angles fit as well or better when read as degrees.

        A fit in radians can succeed all the same, since a swing of 1° passes for one of 1 rad.
        """
        in_degrees = self._fit_in_degrees()
        if not in_degrees:
            return None
        gain = self._chi_squared_gain(in_radians, in_degrees)
        if gain < -(_SIGNIFICANT**2):
            return None

        column = self.trials.whole[self._unitless_angles[0]]
        variable = self.guessed.find(self._unitless_angles[0])
        measured_range = float(np.ptp(column.values))
        is_large = measured_range > _SMALLEST_IN_DEGREES
        start_suits_degrees = has_size_in_degrees(column, variable)
        start_suits_radians = math.isclose(measured_range, np.ptp(variable.values), rel_tol=0.25)

        # What matters are the parameters that do not simply shrink with the angles, such as g or l.
        parameters = in_radians.parameters
        difference = np.abs(parameters - in_degrees.parameters)
        matters = (difference > _SIGNIFICANT * errors) & (difference < 0.9 * np.abs(parameters))
        # A parameter that comes out as the author gave it speaks for that unit.
        guess = self.unknowns.guess
        is_as_expected = (np.abs(parameters - guess) < difference / 10)[matters].any()
        allowed = np.maximum(difference / 10, _SIGNIFICANT * errors).clip(max=difference / 2)
        is_so_in_degrees = (np.abs(in_degrees.parameters - guess) < allowed)[matters].any()
        fits_better = gain > (2 * _SIGNIFICANT) ** 2

        fit_says_degrees = fits_better and in_degrees.leaves_only_scatter
        start_says_degrees = start_suits_degrees and is_large and not is_as_expected
        if fit_says_degrees or start_says_degrees:
            return Problem(self._degrees_message("it looks like degrees"))
        if start_suits_radians or not (is_large or start_suits_degrees):
            # Radians are far likelier here, so a result that merely differs is no cause for doubt.
            is_in_doubt = is_so_in_degrees and not is_as_expected
        else:
            is_far_from_start = degrees_warning(self._measured_in_use, self.guessed) is not None
            is_in_doubt = is_far_from_start or (matters.any() and not is_as_expected)
        if fits_better or is_in_doubt:
            doubt = "it may be in degrees, which the model fits too"
            return Problem(self._degrees_message(doubt), kind="advice")
        return None

    def _degrees_message(self, doubt: str) -> str:
        return degrees_message(self._unitless_angles[0], doubt, self._measured_in_use, self.guessed)

    def _chi_squared_gain(self, in_radians: _Fitted, in_degrees: _Fitted) -> float:
        """Returns by how much χ² is smaller in degrees, or 0 if both fits leave only rounding."""
        if in_radians.leaves_less_than(1e-5) and in_degrees.leaves_less_than(1e-5):
            return 0
        rows = {name: len(column.times) for name, column in in_radians.comparisons.items()}
        misfit_ratio = misfit(in_radians.comparisons) / misfit(in_degrees.comparisons)
        gain = sum(rows.values()) * math.log(misfit_ratio)
        # Reading a column as degrees shrinks its residuals too, which is no real gain.
        angle_rows = sum(rows[name] for name in self._unitless_angles)
        return 2 * (gain - angle_rows * math.log(math.degrees(1)))

    def _fit_in_degrees(self) -> _Fitted | None:
        """Fits again with the unitless angles read as degrees. Returns None if that fails."""
        if not self._unitless_angles:
            return None
        columns = dict(self.trials.whole)
        for name in self._unitless_angles:
            columns[name] = replace(columns[name], values=np.radians(columns[name].values))
        calibrations = self.trials.calibrations
        trials = Trials(self.trials.spec_of, columns, self.trials.whole_end, calibrations)
        guess_for_model = self.unknowns.guess[: len(self.names) - len(calibrations)]
        with trials.on_the_side(), suppress(NoFit, SetupError):
            unknowns = replace(self.unknowns, guess=trials.guess_calibrations(guess_for_model))
            parameters, _errors = fit(trials, unknowns, self.names)
            return _Fitted(parameters, trials.compare(parameters))
        return None


def _about_early_parting(fitted: _Fitted) -> Problem | None:
    """Returns advice if the fitted model leaves the data right at their start."""
    parted = first_to_part(fitted.comparisons)
    if not parted or not parts_at_once(parted):
        return None
    name = parted.variable.name
    return Problem(
        f"fit: the model parts from {name} at once, so the numbers may be off by far more"
        f" than their errors. Fit the start of the motion, the friction or {name}.zero too.",
        kind="advice",
    )


def _rows_in_words(rows: float) -> str:
    if rows < 0.95:
        return "less than a row for each swing"
    if rows < 1.05:
        return "only one row for each swing"
    return f"only {roughly(rows)} rows for each swing"


def _too_few_rows(rows: float) -> str:
    """Returns the message about data that have only that many rows in each swing."""
    return (
        f"fit: the data have {_rows_in_words(rows)}, so a faster or a slower swing may fit them as"
        f" well, with other numbers. Measure at least {FEWEST_ROWS} rows for each swing, or check"
        " the period in another way."
    )
