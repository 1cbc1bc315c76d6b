"""Fits the numbers that an author has named to their measurements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parameter_kind import FittedAmount
from sphinx_pendulum._data.calibration import in_model_units, unit_of
from sphinx_pendulum._data.doubts import Doubts
from sphinx_pendulum._data.fit import NoFit, fit
from sphinx_pendulum._data.least_squares import Unknowns
from sphinx_pendulum._data.trials import Trials
from sphinx_pendulum._errors import TIME_UNIT, Problem, SetupError, errors_in_time_unit, roughly
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._model.measurements import (
    Calibration,
    Estimate,
    Fit,
    FitRequest,
    Measurements,
)
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Cache, remembering
from sphinx_pendulum._options.fields import Option, Values, declared
from sphinx_pendulum._options.kinds import GREATEST_SIZE, ListOf, Quantity
from sphinx_pendulum._request.later_options import LATER_OPTIONS
from sphinx_pendulum._request.scan import read_scan, with_numbers
from sphinx_pendulum._units.unit import Unit


@dataclass(frozen=True, eq=False)
class BestNumbers:
    """The outcome of the search: the model's own numbers, and after them each calibration."""

    numbers: Array
    errors: Array
    doubts: tuple[Problem, ...]


def fitted(spec: RunSpec, cache: Cache) -> tuple[RunSpec, Fit | None]:
    """Returns the spec as if the author had typed the fitted values, and what the fit has found."""
    if not spec.fit or not spec.measured:
        return spec, None
    # Every trial asks for the same derived equations.
    return _Fitter(spec, spec.fit, spec.measured, remembering(cache)).fitted()


@dataclass(frozen=True, eq=False)
class _Fitter:
    """Translates between a run's options and the flat array of numbers that the search tries."""

    spec: RunSpec
    request: FitRequest
    measured: Measurements
    cache: Cache

    def fitted(self) -> tuple[RunSpec, Fit]:
        request = self.request
        with errors_in_time_unit(self.spec.model.units.time):
            best = self.cache(self._cache_key(), self._search)
        count = len(best.numbers) - len(request.calibrations)
        of_model = best.numbers[:count]
        calibrated = dict(zip(request.calibrations, best.numbers[count:].tolist(), strict=True))
        columns = {
            name: in_model_units(column, self.spec.known_variables.find(name), calibrated)
            for name, column in self.measured.columns.items()
        }
        spec = replace(self._spec_with(of_model), preset=None)
        scan = read_scan(spec, self._values(of_model), request.given, request.source, self.cache)
        measured = replace(self.measured, columns=columns)
        return replace(spec, scan=scan), Fit(self._estimates(best), measured, best.doubts)

    def _cache_key(self) -> tuple[object, ...]:
        spec = self.spec
        request = self.request
        # Among these values, the name of a later option is that of a parameter.
        of_view = declared(spec.system.view).keys() - LATER_OPTIONS
        physical = {name: value for name, value in request.values.items() if name not in of_view}
        model = spec.system.name, spec.setup, physical, request.source.body, spec.timing
        rows = self.measured.file, self.measured.digest, spec.view.columns, spec.view.window
        return *model, *rows, spec.view.define, request.names, request.calibrations

    def _search(self) -> BestNumbers:
        measured = self.measured
        end = min(self.spec.timing.duration, float(measured.times[-1]))
        trials = Trials(self._spec_with, measured.columns, end, self.request.calibrations)
        names, unknowns = self._unknowns(trials)
        doubts = Doubts(trials, unknowns, names, measured, trials.variables(unknowns.guess))
        try:
            numbers, errors = fit(trials, unknowns, names)
            _check_limits(names, numbers, errors, unknowns)
        except NoFit as failure:
            raise SetupError(self._why_no_fit(failure), *doubts.causes_of_failure()) from None
        except SetupError as error:
            raise SetupError(*error.records, *doubts.causes_of_failure()) from None
        problems = tuple(doubts.about(numbers, errors))
        # A damping of 0 is a result, and the search only ever comes close to it.
        numbers[(unknowns.low == 0) & unknowns.at_limits(numbers, errors)[0]] = 0
        return BestNumbers(numbers, errors, problems)

    def _unknowns(self, trials: Trials) -> tuple[list[str], Unknowns]:
        """Returns a name for each number that is fitted, and their starts and limits."""
        calibrations = self.request.calibrations
        for calibration in calibrations:
            if calibration.variable not in trials.whole:
                raise SetupError(
                    f"fit: {calibration.name} cannot be found, because the data have no"
                    f" {calibration.variable} that changes. Leave it out, or name the column with"
                    " the option columns."
                )
        names = [name for name, guess in self._guesses.items() for _ in guess]
        limits = [_limits(self.spec.number_options[name]) for name in names]
        low, high = np.transpose(limits + [(-math.inf, math.inf)] * len(calibrations))
        of_model = np.array([number for guess in self._guesses.values() for number in guess])
        guess = trials.guess_calibrations(of_model.clip(low[: len(names)], high[: len(names)]))
        names += [calibration.name for calibration in calibrations]
        return names, Unknowns(guess, low, high)

    @cached_property
    def _guesses(self) -> dict[str, tuple[float, ...]]:
        """The author's value of each name. A list, as of several masses, has several numbers."""
        spec = self.spec
        guesses = {}
        for name in self.request.names:
            if name in spec.numbers:
                value = spec.numbers[name][1]
            else:
                value = self.request.values.get(name, 0.0)
            guesses[name] = value if isinstance(value, tuple) else (float(value),)
            if len(guesses[name]) > 1 and not isinstance(spec.number_options[name].kind, ListOf):
                raise SetupError(f"fit: {name} is a range, which cannot be fitted. Leave it out.")
        return guesses

    def _split(self, numbers: Array) -> list[tuple[float, ...]]:
        """Returns the numbers of each name. Each one after the model's own is a calibration."""
        sizes = [len(guess) for guess in self._guesses.values()]
        sizes += [1] * (len(numbers) - sum(sizes))
        return [tuple(part.tolist()) for part in np.split(numbers, np.cumsum(sizes))[:-1]]

    def _values(self, of_model: Array) -> Values:
        """Returns the values of all options, with those numbers for the fitted ones."""
        by_name = dict(zip(self.request.names, self._split(of_model), strict=True))
        amounts = {
            name: FittedAmount(numbers[0])
            for name, numbers in by_name.items()
            if name in self.spec.parameters
        }
        return with_numbers(self.spec, self.request.values, by_name) | amounts

    def _spec_with(self, of_model: Array) -> RunSpec:
        system = self.spec.system
        setup = system.setup_from(self._values(of_model), self.request.given, self.request.source)
        return replace(self.spec, setup=system.derived(setup, self.cache))

    def _estimates(self, best: BestNumbers) -> dict[str, Estimate]:
        """Returns each fitted number with its error, and the symbol and unit to show it with."""
        calibrations = self.request.calibrations
        shown: dict[str, tuple[str, Unit]] = {}
        for name in self.request.names:
            option = self.spec.number_options[name]
            dimension = option.dimension
            unit = (
                Unit(dimension.unit, exact_factor=1 / dimension.to_bare(1)) if dimension else Unit()
            )
            shown[name] = option.symbol or name, unit
        for calibration in calibrations:
            variable = self.spec.known_variables.find(calibration.variable)
            column = self.measured.columns[calibration.variable]
            unit = unit_of(calibration, column, variable, calibrations)
            shown[calibration.name] = f"{symbol(calibration.variable)}.{calibration.part}", unit
        rows = zip(shown, self._split(best.numbers), self._split(best.errors), strict=True)
        return {name: Estimate(*shown[name], value, error) for name, value, error in rows}

    def _why_no_fit(self, failure: NoFit) -> str:
        name = failure.worst.variable.name
        offset = self.measured.offset
        zero = Calibration(name, "zero")
        hint = f" If the data have another zero, add {zero.name} to fit."
        if zero in self.request.calibrations:
            hint = ""
        if not failure.followed:
            return (
                f"fit: nothing is found, because the model does not follow {name}. Remove fit to"
                " see the data beside your starting values. Check the units, and fit the start of"
                f" the motion too.{hint}"
            )
        followed = roughly(failure.followed)
        window = f"{roughly(offset, 12)} to {roughly(offset + float(followed), 12)}{TIME_UNIT}"
        return (
            f"fit: nothing is found, because the model follows {name} for about"
            f" {followed}{TIME_UNIT} only. The motion may be chaotic, or the model may lack"
            f" friction. Use :window: {window}, or fit more numbers.{hint}"
        )


def _limits(option: Option) -> tuple[float, float]:
    """Returns the lowest and the highest value of an option, in SI."""
    kind = option.kind.item if isinstance(option.kind, ListOf) else option.kind
    if isinstance(kind, Quantity):
        # The search scales its steps by the distance to a limit, which must not be a vast one.
        low = -math.inf if kind.low == -GREATEST_SIZE else kind.low
        high = math.inf if kind.high == GREATEST_SIZE else kind.high
        return kind.dimension.to_si(low), kind.dimension.to_si(high)
    return -math.inf, math.inf


def _check_limits(names: Sequence[str], numbers: Array, errors: Array, unknowns: Unknowns) -> None:
    """Raises ``SetupError`` if a number has run into a limit other than 0."""
    reached = unknowns.at_limits(numbers, errors)
    for limits, is_there in zip((unknowns.low, unknowns.high), reached, strict=True):
        if len(stuck := np.flatnonzero(is_there & (limits != 0))):
            raise SetupError(
                f"fit: {names[stuck[0]]} runs into its limit of {limits[stuck[0]]:g}, so nothing"
                " is found. Check the units of the data, or give it a value and leave it out."
            )
