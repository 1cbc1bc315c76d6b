"""Reads and works out ``at(VARIABLE, TIME)`` in the role: a variable of a run at one instant."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._plots.noise_floor import noise_floor
from sphinx_pendulum._simulation.between_samples import Instants
from sphinx_pendulum._units.unit import Unit

_OPENING = re.compile(r"(?<![^\W\d])(?<![.\\])at ?\((?P<variable>[^(),]*),")
_ROUNDING = 1e-9
"""A time may pass the end of the motion by this share of it."""


@dataclass(frozen=True)
class Call:
    """One ``at(VARIABLE, TIME)`` as it was typed."""

    text: str
    variable: str
    time: str


@dataclass(frozen=True)
class Reading:
    """A variable's value at an instant."""

    amount: float
    """The value, in SI units and radians."""
    unit: Unit
    """The unit in which a plot shows the variable."""
    advice: Problem | None


def calls_in(formula: str) -> Iterator[Call]:
    """Yields each call of ``at`` in a formula, but none that stands within another."""
    end = 0
    while opening := _OPENING.search(formula, end):
        depth = 1
        end = opening.end()
        while depth and end < len(formula):
            depth += {"(": 1, ")": -1}.get(formula[end], 0)
            end += 1
        if depth:
            return
        time = formula[opening.end() : end - 1]
        yield Call(formula[opening.start() : end], opening["variable"].strip(), time.strip())


def read(call: Call, instants: Instants, work_out: Callable[[str], float]) -> Reading:
    """Returns what a call asks for. ``work_out`` gives the value of a formula for the time."""
    result = instants.result
    try:
        variable = result.variables.find(call.variable)
        time = _within_run(_time_of(call.time, result, work_out), result)
        if variable.end and time > variable.end[0]:
            raise SetupError(
                f"{variable.name} has no value after {_time_text(variable.end[0], result)}. Use an"
                " earlier time."
            )
    except SetupError as error:
        raise SetupError(f"{quoted(call.text)}: {error}") from None
    amount = instants.value(variable.name, time)
    if result.spec.timing.integrator == "auto" and abs(amount) <= noise_floor(result, variable):
        amount = 0.0
    return Reading(amount, variable.unit, _advice_on_trust(call, time, result))


def _time_of(typed: str, result: Result[Any], work_out: Callable[[str], float]) -> float:
    """Returns the time, which is a number with any unit, or else a formula of the run's values."""
    if not typed:
        raise SetupError("the time is missing. Write at(VARIABLE, TIME), as in at(x, 0.5).")
    try:
        return read_quantity(typed, result.units.time_dimension)
    except Unreadable as unreadable:
        try:
            return work_out(typed)
        except SetupError as error:
            if re.fullmatch(r"[-+\d.,]+ ?[^\W\d_]+", typed):
                raise SetupError(f"the time {quoted(typed)} {unreadable}") from None
            raise SetupError(f"the time is no number or formula of values. {error}") from None


def _within_run(time: float, result: Result[Any]) -> float:
    """Returns the time, or raises ``SetupError`` if the motion does not reach it."""
    end = float(result.moving.times[-1])
    if not 0 <= time <= end * (1 + _ROUNDING):
        remedy = "Its end is called stop_time" if result.run.stop_time else "Or raise the duration"
        raise SetupError(
            f"{_time_text(time, result)} is outside the motion. Allowed: 0 to"
            f" {_time_text(end, result)}. {remedy}."
        )
    return min(time, end)


def _advice_on_trust(call: Call, time: float, result: Result[Any]) -> Problem | None:
    """Returns advice if the run cannot be trusted at that time, unless its step is the author's."""
    until = result.run.reliable_until
    if until is None or time <= until or result.spec.timing.integrator != "auto":
        return None
    return Problem(
        f"{quoted(call.text)}: the run is reliable only until {_time_text(until, result)}, so this"
        " number may be wrong. Use an earlier time.",
        kind="advice",
    )


def _time_text(time: float, result: Result[Any]) -> str:
    return f"{time:.9g} {result.units.time}".strip()
