"""What the explanation, the role and the JSON say about the data and the fit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._data.comparison import Comparison, comparisons, first_to_part
from sphinx_pendulum._data.degrees import degrees_warning
from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._model.measurements import Estimate
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._text.numbers import Value, equals, quantity, value, with_error
from sphinx_pendulum._text.phrases import Phrase

_MOST_NAMED, _MOST_LISTED = 2, 12
"""How many variables the summary names, and how many the details list."""
_PATTERN = 1.5
"""Residuals that many times their scatter are not random."""


def with_data_findings(result: Result[Any], summary: Summary) -> Summary:
    if not (measured := result.spec.measured) or not (found := comparisons(result)):
        return summary
    each = [*found.values()]
    values = {f"{name.replace('.', '-')}-rms": _rms(one) for name, one in found.items()}
    values["rms"] = _rms(each[0])
    brief = [Phrase("data.difference", differences=_differences(each[:_MOST_NAMED]))]
    if (parted := first_to_part(found)) and parted.parts_at is not None:
        values["parting-time"] = value(parted.parts_at, result.units.time, 3)
        brief.append(_parting(result, parted))
    if estimates := result.spec.estimates:
        fitted = (equals(one.option.symbol or n, _texts(one)[2]) for n, one in estimates.items())
        brief.insert(0, Phrase("fit.found", values=", ".join(fitted)))
        if any(one.rms > max(_PATTERN * one.scatter, 1e-5 * one.spread) > 0 for one in each):
            brief.insert(1, Phrase("fit.pattern"))
    for name, one in estimates.items():
        amount, error, _ = _texts(one)
        values[name] = Value(_single(one.value), amount)
        values[f"{name}-error"] = Value(_single(one.error), error)
    in_degrees = degrees_warning(measured, result.variables)
    return replace(
        summary,
        brief=[*brief, *summary.brief],
        values={**values, **summary.values, **{name: values[name] for name in estimates}},
        warnings=[*summary.warnings, *([FigureWarning(in_degrees)] if in_degrees else [])],
    )


def data_notes(results: Sequence[Result[Any]], has_ghost: bool) -> Iterator[Remark]:
    """For the details of the runs on show, which share their measurements."""
    result = results[0]
    if not (measured := result.spec.measured) or not (found := comparisons(result)):
        return
    used, each = _rows_used(result), [*found.values()]
    later, parted = len(measured.times) - used, first_to_part(found)
    is_alone = len(results) == 1
    others = each[_MOST_NAMED:_MOST_LISTED] if is_alone else []
    offset = quantity(measured.offset, result.units.time, 12)
    sentences = [
        Phrase("data.rows", count=used, file=measured.file),
        Phrase("data.skipped", count=measured.skipped) if measured.skipped else None,
        Phrase("data.later", count=later) if later else None,
        Phrase("data.offset", time=offset) if measured.offset else None,
        Phrase("data.others", differences=_differences(others)) if others else None,
        Phrase("data.ghost") if has_ghost else None,
    ]
    if parted:
        allowed = _amount(parted.allowed, parted.variable, 2)
        sentences.append(Phrase("data.parted-means", name=parted.variable.symbol, amount=allowed))
    yield Remark("data", sentences)
    if estimates := result.spec.estimates:
        at_zero = [one.option.symbol or n for n, one in estimates.items() if 0 in one.value]
        yield Remark(
            "fit",
            [
                Phrase("fit.assumes"),
                Phrase("fit.weights") if each[1:] else None,
                Phrase("fit.at-zero", name=at_zero[0]) if at_zero and is_alone else None,
            ],
        )


def data_record(result: Result[Any]) -> dict[str, Any]:
    """For the JSON."""
    if not (measured := result.spec.measured):
        return {}
    found = comparisons(result)
    parted = first_to_part(found)
    record: dict[str, Any] = {
        "data": {
            "rows": _rows_used(result),
            "skipped": measured.skipped,
            "rms": {name: one.rms for name, one in found.items()},
            "parts_at": parted.parts_at if parted else None,
        }
    }
    if estimates := result.spec.estimates:
        record["fit"] = {
            name: {"value": _single(one.value), "error": _single(one.error)}
            for name, one in estimates.items()
        }
    return record


def _rows_used(result: Result[Any]) -> int:
    assert result.spec.measured
    return int(np.searchsorted(result.spec.measured.times, result.times[-1] * (1 + 1e-9), "right"))


def _amount(si: float, variable: Variable, digits: int) -> str:
    return quantity(si * variable.unit.per_si, variable.unit.text, digits)


def _rms(one: Comparison) -> Value:
    return Value(one.rms, _amount(one.rms, one.variable, 2))


def _differences(each: Sequence[Comparison]) -> Phrase:
    parts = (Phrase("data.in", amount=_rms(one).text, name=one.variable.symbol) for one in each)
    return Phrase.joined(", ", *parts)


def _parting(result: Result[Any], parted: Comparison) -> Phrase:
    if parted.parts_at != parted.times[0]:
        return Phrase("data.parts", time=result.span(parted.parts_at or 0, 3))
    first = _amount(float(parted.values[0]), parted.variable, 3)
    return Phrase("data.never-together", name=parted.variable.symbol, value=first)


def _single(numbers: tuple[float, ...]) -> float | tuple[float, ...]:
    return numbers if numbers[1:] else numbers[0]


def _texts(estimate: Estimate) -> list[str]:
    """The value, the error, and both."""
    dimension = estimate.option.dimension
    assert dimension
    each = (
        with_error(dimension.to_bare(amount), dimension.to_bare(error), dimension.unit)
        for amount, error in zip(estimate.value, estimate.error, strict=True)
    )
    return [", ".join(texts) for texts in zip(*each, strict=True)]
