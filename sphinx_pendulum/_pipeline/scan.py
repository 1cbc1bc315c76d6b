"""Expands ``scan`` into setups."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import numpy as np

from sphinx_pendulum._errors import SetupError, allowed_words, quoted
from sphinx_pendulum._model.result import RunSpec, Scan
from sphinx_pendulum._options.fields import Values, known_name, laid_over, read_options
from sphinx_pendulum._options.kinds import ListOf
from sphinx_pendulum._options.parameters import Amount
from sphinx_pendulum._options.source import Source

SCANNED_VALUES = 300
"""About one for each pixel across a plot."""


def read_scan(spec: RunSpec, values: Values, given: Collection[str], source: Source) -> Scan | None:
    """``values`` are those from which the run's own setup was made."""
    system, wanted = spec.system, spec.view.scan
    if not any(plot.name == "bifurcation" for plot in spec.view.plots):
        if "scan" in given:
            raise SetupError("scan has no effect here. Add the plot bifurcation, or remove scan.")
        return None
    if not wanted:
        name = next(iter(spec.parameters), "drive" if "drive" in system.options else "drag")
        raise SetupError(
            f"plots: bifurcation needs a range. Add one, as in :scan: {name} = 1 to 1.5."
        )
    known = spec.number_options
    if (name := known_name(wanted.option, known)) not in known:
        raise SetupError(f"scan: {quoted(name)} cannot be scanned.{allowed_words(name, known)}")
    ends = []
    for text in (wanted.first, wanted.last):
        read, faults = read_options([(name, text)], known)
        end = read.get(name)
        if isinstance(known[name].kind, ListOf) and end and not end[1:]:
            end = end[0]
        if not isinstance(end, float):
            raise SetupError(f"scan: {faults[0] if faults else f'{quoted(text)} is no number.'}")
        ends.append(float(end))
    if ends[0] == ends[1]:
        raise SetupError(f"scan: {name} begins and ends at {quoted(wanted.last)}. Give a range.")
    scanned = tuple(np.linspace(min(ends), max(ends), SCANNED_VALUES).tolist())
    setups = (
        system.setup_from(with_numbers(spec, values, {name: (one,)}), {*given, name}, source)
        for one in scanned
    )
    own = spec.numbers[name][1] if name in spec.numbers else values.get(name)
    own = own if isinstance(own, float) else None
    return Scan(name, scanned, tuple(setups), own)


def with_numbers(spec: RunSpec, values: Values, numbers: Mapping[str, tuple[float, ...]]) -> Values:
    """``values`` with other numbers for some options. Only a list takes more than one number."""
    changes, options = Values(), spec.number_options
    for name, own in numbers.items():
        changes[name] = own if isinstance(options[name].kind, ListOf) else own[0]
        if name in spec.parameters:
            changes[name] = Amount(own[0])
    return laid_over(values, changes, options)
