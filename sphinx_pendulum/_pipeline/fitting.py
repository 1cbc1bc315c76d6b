"""Reads the option ``fit``, and gives a run the numbers that the fit finds."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._data.degrees import degrees_warning
from sphinx_pendulum._data.fit import NoFit, fit
from sphinx_pendulum._data.least_squares import Unknowns
from sphinx_pendulum._data.trials import Trials
from sphinx_pendulum._errors import SetupError, allowed_words, quoted, roughly
from sphinx_pendulum._model.measurements import Estimate, FitRequest
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._options.fields import Option, Values, declared, known_name
from sphinx_pendulum._options.kinds import ListOf, Quantity
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.scan import read_scan, with_numbers
from sphinx_pendulum._pipeline.simulate import Store


def read_fit(
    spec: RunSpec, values: Values, given: Collection[str], source: Source
) -> FitRequest | None:
    """``values`` are those from which the run's own setup was made."""
    if not spec.view.fit or not spec.view.data:
        return None
    known = spec.number_options
    varied = {known_name(one.option, known) for one in spec.view.vary or ()}
    options: dict[str, Option] = {}
    for name in (known_name(typed, known) for typed in spec.view.fit):
        if name not in known:
            raise SetupError(f"fit: {quoted(name)} cannot be fitted.{allowed_words(name, known)}")
        if name in varied:
            raise SetupError(f"fit: {name} is also varied. Keep one of the two.")
        if twins := [other for other in known[name].replaces if other in options]:
            raise SetupError(f"fit: {twins[0]} and {name} set the same thing. Keep one of the two.")
        options[name] = known[name]
    return FitRequest(
        (*options,), values, frozenset({*given, *options}), replace(source, data_file=None)
    )


def fitted(spec: RunSpec, store: Store) -> RunSpec:
    if not (request := spec.fit) or not (measured := spec.measured):
        return spec
    physical = {k: v for k, v in request.values.items() if k not in declared(spec.system.view)}
    about = spec.system.name, spec.setup, physical, request.source.body, spec.timing
    rows = measured.digest, spec.view.columns, spec.view.window, spec.view.define
    try:
        numbers, errors = store((*about, *rows, *request.names), partial(_fit, spec)).states
    except SetupError as error:
        raise SetupError(*map(spec.model.units.reworded, error.problems)) from None
    pairs = zip(request.names, _split(spec, numbers), _split(spec, errors), strict=True)
    estimates = {
        name: Estimate(spec.number_options[name], value, error) for name, value, error in pairs
    }
    found = replace(_spec_with(spec, numbers), estimates=estimates, preset=None)
    return replace(
        found, scan=read_scan(found, _values(spec, numbers), request.given, request.source)
    )


def _guesses(spec: RunSpec) -> dict[str, tuple[float, ...]]:
    """A list, such as the starts of several masses, has a number for each entry."""
    assert spec.fit
    found = {}
    for name in spec.fit.names:
        own = spec.numbers[name][1] if name in spec.numbers else spec.fit.values.get(name, 0.0)
        found[name] = own if isinstance(own, tuple) else (float(own),)
        if found[name][1:] and not isinstance(spec.number_options[name].kind, ListOf):
            raise SetupError(f"fit: {name} is a range, which cannot be fitted. Leave it out.")
    return found


def _split(spec: RunSpec, numbers: Array) -> list[tuple[float, ...]]:
    ends = np.cumsum([len(guess) for guess in _guesses(spec).values()])
    return [tuple(part.tolist()) for part in np.split(numbers, ends[:-1])]


def _values(spec: RunSpec, numbers: Array) -> Values:
    assert spec.fit
    by_name = dict(zip(spec.fit.names, _split(spec, numbers), strict=True))
    return with_numbers(spec, spec.fit.values, by_name)


def _spec_with(spec: RunSpec, numbers: Array) -> RunSpec:
    assert spec.fit
    setup = spec.system.setup_from(_values(spec, numbers), spec.fit.given, spec.fit.source)
    return replace(spec, setup=setup)


def _limits(option: Option) -> tuple[float, float]:
    kind = option.kind.item if isinstance(option.kind, ListOf) else option.kind
    if isinstance(kind, Quantity):
        return kind.dimension.to_si(kind.low), kind.dimension.to_si(kind.high)
    return -math.inf, math.inf


def _fit(spec: RunSpec) -> Run:
    """The fitted numbers and their errors, as the two states of a run so that they are cached."""
    assert spec.fit
    assert spec.measured
    guesses = _guesses(spec)
    names = [name for name, guess in guesses.items() for _ in guess]
    low, high = np.transpose([_limits(spec.number_options[name]) for name in names])
    unknowns = Unknowns(np.concatenate([*guesses.values()]).clip(low, high), low, high)
    end = min(spec.timing.duration, float(spec.measured.times[-1]))
    trials = Trials(partial(_spec_with, spec), spec.measured, end)
    in_degrees = degrees_warning(spec.measured, trials.variables(unknowns.guess))
    try:
        numbers, errors = fit(trials, unknowns, names)
        _check_limits(names, numbers, errors, unknowns)
    except NoFit as failure:
        raise SetupError(_no_fit(spec, failure), *filter(None, [in_degrees])) from None
    except SetupError as error:
        raise SetupError(*error.problems, *filter(None, [in_degrees])) from None
    # A damping of 0 is a result, and the search only ever comes close to it.
    numbers[(low == 0) & unknowns.at_limits(numbers, errors)[0]] = 0
    return Run(np.empty(0), np.array([numbers, errors]))


def _check_limits(names: Sequence[str], numbers: Array, errors: Array, unknowns: Unknowns) -> None:
    reached = unknowns.at_limits(numbers, errors)
    for limits, is_there in zip((unknowns.low, unknowns.high), reached, strict=True):
        if len(stuck := np.flatnonzero(is_there & (limits != 0))):
            raise SetupError(
                f"fit: {names[stuck[0]]} runs into its limit of {limits[stuck[0]]:g}, so nothing"
                " is found. Check the units of the data, or give it a value and leave it out."
            )


def _no_fit(spec: RunSpec, failure: NoFit) -> str:
    assert spec.measured
    name, offset = failure.worst.variable.name, spec.measured.offset
    if failure.followed:
        return (
            f"fit: nothing is found, because the model follows {name} for about"
            f" {roughly(failure.followed)} s only. The motion may be chaotic, or the model may lack"
            f" friction, or the data have another zero. Use :window: {roughly(offset, 12)} to"
            f" {roughly(offset + float(roughly(failure.followed)), 12)} s, or fit more numbers."
        )
    return (
        f"fit: nothing is found, because the model does not follow {name}. Remove fit to see the"
        " data beside your starting values. Check the units, and fit the start of the motion too."
    )
