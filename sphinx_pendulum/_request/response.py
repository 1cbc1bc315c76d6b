"""Reads the plot ``response``: whether a run can have it, and its scan if none is typed."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.response import drive_period
from sphinx_pendulum._analysis.steady_states import free_rates, starting_sizes
from sphinx_pendulum._analysis.studies import check_further_runs
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.driving import Driving
from sphinx_pendulum._model.run_spec import RunSpec

SetupWith = Callable[[str, float], Any]
"""From the name of an option and a value, this returns the run's setup with that value."""

_TRIAL_FACTOR = 1.25
"""A parameter is the frequency if this many times its value makes the drive so much faster."""
_MOST_ABOVE_OWN = 10
"""The default scan reaches for natural frequencies up to this many times the run's own."""


def checked_driving(spec: RunSpec) -> Driving:
    """Returns how the run's system is driven, or raises ``SetupError`` if it has no response."""
    model = spec.model
    if not spec.system.driving:
        raise SetupError(
            f"plots: response needs a drive, and {spec.system.name} has none. Remove the plot."
        )
    check_further_runs(model, "response")
    if not model.repeating_drive_period and not spec.view.scan:
        raise SetupError(
            "plots: response needs a drive that repeats, with a fixed frequency above 0. Add one,"
            " or remove the plot."
        )
    return spec.system.driving()


def usual_scan(spec: RunSpec, driving: Driving, setup_with: SetupWith) -> tuple[str, float, float]:
    """Returns the option that is the drive's frequency, and a range that holds the resonances."""
    name = driving.frequency_option or _frequency_parameter(spec, driving, setup_with)
    own_value = abs(spec.numbers[name][1])
    own_frequency = math.tau / drive_period(spec, driving, spec.setup)
    batch = driving.batch([spec.setup])
    starts = np.array(batch.start, dtype=float)
    with np.errstate(all="ignore"):
        rates = free_rates(batch, starts, starting_sizes(starts))
    # Damping does not change the modulus, so runs that differ only in it share their range.
    natural = np.abs(rates[np.abs(rates.imag) > 0.01 * np.abs(rates)]) / own_frequency
    highest = float(natural[natural < _MOST_ABOVE_OWN].max(initial=0))
    high = float(f"{own_value * max(2 * highest, 1.5 if highest else 3):.2g}")
    return name, min(high / 20, own_value), high


def _frequency_parameter(spec: RunSpec, driving: Driving, setup_with: SetupWith) -> str:
    """Returns the one parameter to which the drive's frequency is proportional."""
    period = drive_period(spec, driving, spec.setup)
    changed = {}
    for name in spec.parameters.keys() & spec.number_options.keys():
        try:
            setup = setup_with(name, _TRIAL_FACTOR * spec.numbers[name][1])
            if math.isclose(_TRIAL_FACTOR * drive_period(spec, driving, setup), period):
                changed[name] = replace(spec, setup=setup).numbers
        except SetupError:
            continue  # A value that the law cannot take says nothing about its drive.
    # With omega = 2 pi f, both would do. The one that the law itself uses changes no other.
    names = [
        name
        for name, numbers in changed.items()
        if all(numbers[other][1] == spec.numbers[other][1] for other in changed if other != name)
    ]
    if len(names) != 1:
        example = min(changed, default="Omega")
        raise SetupError(
            "plots: response needs a range, since no single parameter is the drive's frequency."
            f" Give the frequency a name with let, or add a range, as in :scan: {example} = 1 to 5."
        )
    return names[0]
