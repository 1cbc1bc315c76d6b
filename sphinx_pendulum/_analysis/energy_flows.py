"""Finds which energies a run has, and whether any flows in or out."""

from __future__ import annotations

from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result

ENERGIES = ("kinetic", "potential", "total")
"""The variables that are energies, in the order of their lines and bars."""
_FLOWS = ("work", "dissipated")
"""The variables that add up the energy that has come in and gone out since the start."""
_ROUNDING = 1e-8
"""A flow below this share of the stored energy is an error of the computation."""


def energy_flows(result: Result[Any]) -> list[str]:
    """Returns those of ``work`` and ``dissipated`` that change the total in this run."""
    return [name for name in _FLOWS if has_flowed(result, name)]


def has_flowed(result: Result[Any], name: str) -> bool:
    """Returns whether the run has an account of that name, with more than rounding in it."""
    variables = result.variables
    if name not in variables:
        return False
    if not has_contacts(result):
        return bool(result[name].any())
    # The solver for contacts books what each correction of the state changes.
    stored = [variables.energy(each).values for each in known_energies(result)]
    noise = max(_ROUNDING * np.abs(stored).max(), 1e-3 * result.model.error_scales.least_energy)
    return bool(np.abs(variables.energy(name).values).max() > noise)


def has_contacts(result: Result[Any]) -> bool:
    """Returns whether the run keeps account of what friction and impacts take."""
    return "lost_to_friction" in result.variables


def known_energies(result: Result[Any]) -> list[str]:
    """Returns the names of the run's energies. Some laws have a total that cannot be split."""
    return [name for name in ENERGIES if name in result.variables]


def friction_feeds_energy(result: Result[Any]) -> bool:
    """Returns whether the friction is negative at times, as in the van der Pol oscillator."""
    dissipated = result["dissipated"]
    return bool(np.diff(dissipated).min() < -1e-6 * np.ptp(dissipated))
