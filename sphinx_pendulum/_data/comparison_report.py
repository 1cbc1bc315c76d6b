"""Reports how a run compares with its data, and what a fit found, in the text and the JSON.

The text has a brief, which is always shown, and details, which the reader unfolds. "The role" is
the Sphinx role that quotes a figure's values in prose, as FIGURE.VALUE.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._data.column_units import unit_advice
from sphinx_pendulum._data.comparison import Comparison, comparisons, first_to_part
from sphinx_pendulum._data.degrees import degrees_warning
from sphinx_pendulum._data.lengths import lengths_warning
from sphinx_pendulum._data.swings import FEWEST_ROWS, rows_per_swing
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.measurements import Estimate, Fit, Measurements
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._text.numbers import Value, equals, quantity, value, with_error
from sphinx_pendulum._text.phrases import Phrase

_MOST_NAMED = 2
"""The most variables whose differences from the model the brief gives."""
_MOST_LISTED = 12
"""The most variables whose differences the brief and the details give together."""


def with_data_findings(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with the differences from the data, the fitted numbers and any doubts."""
    measured = result.measured
    by_name = comparisons(result)
    if not measured or not by_name:
        return summary
    compared = list(by_name.values())
    values = {f"{_role_name(name)}-rms": _rms(comparison) for name, comparison in by_name.items()}
    values["rms"] = _rms(compared[0])
    brief = [Phrase("data.difference", differences=_differences(compared[:_MOST_NAMED]))]
    parted = first_to_part(by_name)
    if parted and parted.parts_at is not None:
        values["parting-time"] = value(parted.parts_at, result.units.time, 3)
        brief.append(_parting_sentence(result, parted))

    estimates = result.fit.estimates if result.fit else {}
    fitted_values = {}
    equations = []
    for name, estimate in estimates.items():
        value_text, error_text, text_of_both = _estimate_texts(estimate)
        key = _role_name(name)
        fitted_values[key] = Value(_number_or_tuple(estimate.value), value_text)
        values[key] = fitted_values[key]
        values[f"{key}-error"] = Value(_number_or_tuple(estimate.error), error_text)
        equations.append(equals(estimate.symbol, text_of_both))
    on_fit = []
    if estimates:
        on_fit.append(Phrase("fit.found", values=", ".join(equations)))
        if rows_per_swing(measured.columns, result.variables) < FEWEST_ROWS:
            on_fit.append(Phrase("fit.sparse"))
        if parted or any(comparison.has_pattern for comparison in compared):
            on_fit.append(Phrase("fit.pattern"))

    doubts = result.fit.doubts if result.fit else ()
    return replace(
        summary,
        brief=[*on_fit, *brief, *summary.brief],
        # The summary has the fitted numbers too, but not rounded to their errors.
        values={**values, **summary.values, **fitted_values},
        warnings=[*summary.warnings, *doubts, *_unit_warnings(measured, result)],
    )


def _role_name(name: str) -> str:
    """Returns the name with hyphens for dots, since the role uses a dot as its separator."""
    return name.replace(".", "-")


def _unit_warnings(measured: Measurements, result: Result[Any]) -> Iterator[Problem]:
    """Yields a warning if the measured angles or lengths seem to be in another unit."""
    variables = result.variables
    in_use = measured.until(float(result.times[-1]))
    if in_degrees := degrees_warning(in_use, variables):
        yield Problem(in_degrees)
    # If the option vary makes several runs, some may be meant to lie far from the data.
    if too_long := lengths_warning(in_use, variables, is_guess=bool(result.view.vary)):
        yield too_long
    yield from unit_advice(in_use)


def data_notes(results: Sequence[Result[Any]], has_ghost: bool) -> list[Remark]:
    """Returns the details on the data and the fit, for runs that share their measurements.

    ``has_ghost`` says whether the measured motion is drawn beside the model's.
    """
    result = results[0]
    measured = result.measured
    by_name = comparisons(result)
    if not measured or not by_name:
        return []
    is_alone = len(results) == 1
    rows_used = _rows_used(measured, result)
    later_rows = len(measured.times) - rows_used
    not_in_brief = list(by_name.values())[_MOST_NAMED:_MOST_LISTED]

    sentences = [Phrase("data.rows", count=rows_used, file=measured.file)]
    if measured.skipped:
        sentences.append(Phrase("data.skipped", count=measured.skipped))
    if later_rows:
        sentences.append(Phrase("data.later", count=later_rows))
    if measured.offset:
        offset = quantity(measured.offset, result.units.time, 12)
        sentences.append(Phrase("data.offset", time=offset))
    if is_alone and not_in_brief:
        sentences.append(Phrase("data.others", differences=_differences(not_in_brief)))
    if has_ghost:
        sentences.append(Phrase("data.ghost"))
    parted = first_to_part(by_name)
    if parted:
        allowed = _amount(parted.allowed, parted.variable, 2)
        sentences.append(Phrase("data.parted-means", name=parted.variable.symbol, amount=allowed))
    notes = [Remark("data", sentences)]
    if result.fit:
        notes.append(_fit_note(result.fit, len(by_name), is_alone))
    return notes


def _fit_note(fit: Fit, variable_count: int, is_alone: bool) -> Remark:
    """Returns the paragraph on what the fit and its errors assume."""
    sentences = [Phrase("fit.assumes")]
    if variable_count > 1:
        sentences.append(Phrase("fit.weights"))
    at_zero = [estimate.symbol for estimate in fit.estimates.values() if 0 in estimate.value]
    if at_zero and is_alone:
        sentences.append(Phrase("fit.at-zero", name=at_zero[0]))
    return Remark("fit", sentences)


def data_record(result: Result[Any]) -> dict[str, Any]:
    """Returns the JSON's fields ``data`` and ``fit``, as far as the run has them."""
    measured = result.measured
    if not measured:
        return {}
    by_name = comparisons(result)
    parted = first_to_part(by_name)
    record: dict[str, Any] = {
        "data": {
            "rows": _rows_used(measured, result),
            "skipped": measured.skipped,
            "rms": {name: comparison.rms for name, comparison in by_name.items()},
            "parts_at": parted.parts_at if parted else None,
        }
    }
    if result.fit:
        record["fit"] = {
            name: {
                "value": _number_or_tuple(estimate.value),
                "error": _number_or_tuple(estimate.error),
            }
            for name, estimate in result.fit.estimates.items()
        }
    return record


def _rows_used(measured: Measurements, result: Result[Any]) -> int:
    """Returns the number of rows up to the end of the run."""
    return int(np.searchsorted(measured.times, result.times[-1] * (1 + 1e-9), "right"))


def _amount(si: float, variable: Variable, digits: int) -> str:
    """Returns an amount in SI as text, in the unit in which the variable is shown."""
    return quantity(si * variable.unit.per_si, variable.unit.text, digits)


def _rms(comparison: Comparison) -> Value:
    """Returns the root mean square of the residuals, with its text."""
    return Value(comparison.rms, _amount(comparison.rms, comparison.variable, 2))


def _differences(compared: Sequence[Comparison]) -> Phrase:
    """Returns the list of each variable's rms difference between the data and the model."""
    items = (
        Phrase("data.in", amount=_rms(comparison).text, name=comparison.variable.symbol)
        for comparison in compared
    )
    return Phrase.joined(", ", *items)


def _parting_sentence(result: Result[Any], parted: Comparison) -> Phrase:
    """Returns the sentence on when the model leaves the data, or that they differ at once."""
    if parted.parts_at != parted.times[0]:
        return Phrase("data.parts", time=result.span(parted.parts_at or 0, 3))
    first_value = _amount(float(parted.values[0]), parted.variable, 3)
    return Phrase("data.never-together", name=parted.variable.symbol, value=first_value)


def _number_or_tuple(numbers: tuple[float, ...]) -> float | tuple[float, ...]:
    """Returns a lone number by itself, and several as they are."""
    return numbers if len(numbers) > 1 else numbers[0]


def _estimate_texts(estimate: Estimate) -> list[str]:
    """Returns three texts: the value, its error, and the value ± its error."""
    unit = estimate.unit
    texts_by_number = (
        with_error(amount * unit.per_si, error * unit.per_si, unit.text)
        for amount, error in zip(estimate.value, estimate.error, strict=True)
    )
    return [", ".join(texts) for texts in zip(*texts_by_number, strict=True)]
