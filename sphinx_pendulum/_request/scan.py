"""Expands the option ``scan`` into the many setups of a bifurcation diagram or a response."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError, allowed_words, quoted
from sphinx_pendulum._model.run_spec import RunSpec, Scan
from sphinx_pendulum._model.study import Cache
from sphinx_pendulum._options.fields import Option, Values, known_name, laid_over, read_options
from sphinx_pendulum._options.kinds import ListOf
from sphinx_pendulum._options.source import Source

SCANNED_VALUES = 300
"""A scan has this many values, which is about one for each pixel across a plot."""
RESPONSE_VALUES = 201
"""Lines join the values of a response, so it needs fewer."""


def read_scan(
    spec: RunSpec, values: Values, given: Collection[str], source: Source, cache: Cache
) -> Scan | None:
    """Returns the scan of one run, or None if the figure has no plot that needs one.

    ``values``, ``given`` and ``source`` are those from which the run's own setup was made.
    """
    system = spec.system
    has_bifurcation = any(plot.name == "bifurcation" for plot in spec.view.plots)
    if not has_bifurcation and not spec.has_response:
        if "scan" in given:
            raise SetupError(
                "scan has no effect here. Add the plot bifurcation or response, or remove scan."
            )
        return None

    def setup_with(name: str, number: float) -> Any:
        changed_values = with_numbers(spec, values, {name: (number,)})
        return system.derived(system.setup_from(changed_values, {*given, name}, source), cache)

    if has_bifurcation and not spec.view.scan:
        usual_option = "drive" if "drive" in system.options else "drag"
        example = next(iter(spec.parameters), usual_option)
        raise SetupError(
            f"plots: bifurcation needs a range. Add one, as in :scan: {example} = 1 to 1.5."
        )
    if spec.has_response:
        from sphinx_pendulum._request.response import checked_driving, usual_scan

        driving = checked_driving(spec)
    name, low, high = (
        _typed_range(spec) if spec.view.scan else usual_scan(spec, driving, setup_with)
    )
    count = SCANNED_VALUES if has_bifurcation else RESPONSE_VALUES
    scanned = tuple(np.linspace(low, high, count).tolist())
    setups = tuple(setup_with(name, number) for number in scanned)
    own_value = spec.numbers[name][1] if name in spec.numbers else values.get(name)
    return Scan(name, scanned, setups, own_value if isinstance(own_value, float) else None)


def _typed_range(spec: RunSpec) -> tuple[str, float, float]:
    """Returns the name of the option that the author scans, and its lowest and highest value."""
    typed_scan = spec.view.scan
    known = spec.number_options
    name = known_name(typed_scan.option, known)
    if name not in known:
        raise SetupError(f"scan: {quoted(name)} cannot be scanned.{allowed_words(name, known)}")
    low, high = sorted(_read_end(name, text, known) for text in (typed_scan.first, typed_scan.last))
    if low == high:
        raise SetupError(
            f"scan: {name} begins and ends at {quoted(typed_scan.last)}. Give a range."
        )
    return name, low, high


def _read_end(name: str, text: str, known: Mapping[str, Option]) -> float:
    """Returns one end of the range over which the option of that name is scanned."""
    values, problems = read_options([(name, text)], known)
    if problems:
        raise SetupError(problems[0].about("scan"))
    end = values[name]
    if isinstance(known[name].kind, ListOf) and end and len(end) == 1:
        end = end[0]
    if not isinstance(end, float):
        raise SetupError(f"scan: {quoted(text)} is no number.")
    return float(end)


def with_numbers(spec: RunSpec, values: Values, numbers: Mapping[str, tuple[float, ...]]) -> Values:
    """Returns ``values`` with other numbers for some options. Only a list takes more than one."""
    from sphinx_pendulum._body.parameter_kind import Amount

    options = spec.number_options
    changes: Values = {}
    for name, new_numbers in numbers.items():
        if name in spec.parameters:
            changes[name] = Amount(new_numbers[0])
        elif isinstance(options[name].kind, ListOf):
            changes[name] = new_numbers
        else:
            changes[name] = new_numbers[0]
    return laid_over(values, changes, options)
