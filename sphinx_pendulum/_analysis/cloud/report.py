"""Words what has become of a cloud's area. A cause is named only where the run shows it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from sphinx_pendulum._analysis.cloud.study import AREA_WITHIN, Cloud
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._text.numbers import Value, number, quantity_in
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.unit import Unit

_DIGITS = 4


def with_cloud(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with the sentences and the values of the run's cloud, if it has one."""
    cloud = result.studies.get(Cloud)
    if not cloud:
        return summary
    x, y = (result.variables[name] for name in cloud.region.names)
    unit = _unit_of_area(x.unit, y.unit)

    def stated(area: float) -> Value:
        return Value(area, quantity_in(area * unit.per_si, unit.text, _DIGITS))

    start = stated(cloud.region.area)
    values = {"cloud-start-area": start}
    if cloud.is_measured:
        values["cloud-area"] = stated(cloud.area)
        ratio = cloud.area / cloud.region.area
        is_same = abs(ratio - 1) < AREA_WITHIN
        outcome = Phrase(
            "cloud.same" if is_same else "cloud.changed",
            start=start.text,
            end=values["cloud-area"].text,
            ratio=number(ratio, _DIGITS),
        )
    else:
        bound = quantity_in(2 * (cloud.area + cloud.area_error) * unit.per_si, unit.text, 1)
        outcome = Phrase("cloud.too-thin", start=start.text, bound=bound)
    sentences = [outcome, *_cause(cloud, result)]
    return replace(
        summary,
        brief=[*summary.brief, *sentences],
        findings=[*summary.findings, Remark("cloud", [*sentences, Phrase("cloud.method")])],
        values={**values, **summary.values},
    )


def _cause(cloud: Cloud, result: Result[Any]) -> list[Phrase]:
    """Returns the sentence on why the area is kept or is not, if that is certain."""
    if result.model.law.dimension > 2:
        return [Phrase("cloud.projection")]
    ratio = cloud.area / cloud.region.area
    is_same = cloud.is_measured and abs(ratio - 1) < AREA_WITHIN
    if cloud.has_no_divergence:
        if result.spec.timing.integrator == "auto":
            return [Phrase("cloud.liouville")] if is_same else []
        if not cloud.is_measured:
            return []
        return [Phrase("cloud.method-keeps" if is_same else "cloud.method-changes")]
    if is_same or result.spec.timing.integrator != "auto":
        return []
    variables = result.variables
    if "dissipated" in variables and result["dissipated"].any():
        has_shrunk = cloud.area + cloud.area_error < cloud.region.area
        return [Phrase("cloud.friction")] if has_shrunk and result["dissipated"][-1] > 0 else []
    # A kinetic energy shows that there is a Lagrangian, and so a momentum.
    has_momentum = result.model.law.coordinates and "kinetic" in variables
    return [Phrase("cloud.not-canonical")] if has_momentum else []


def _unit_of_area(x: Unit, y: Unit) -> Unit:
    """Returns the product of two units. It counts angles in radians, and needs both to be named."""
    x, y = (Unit(unit.text.replace("°", "rad")) if "°" in unit.text else unit for unit in (x, y))
    if not (x.text and y.text):
        return Unit()
    factor = x.exact_factor * y.exact_factor
    if x.text.isalpha() and y.text.startswith(f"{x.text}/"):
        return Unit(y.text.replace("/", "²/", 1), exact_factor=factor)
    first = f"({x.text})" if "/" in x.text else x.text
    return Unit(f"{first}·{y.text}", exact_factor=factor)
