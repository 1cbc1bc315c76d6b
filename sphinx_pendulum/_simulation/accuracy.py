"""Measures a run's accuracy in two ways: by the drift of its energy, and against a finer run.

The finer run is a second, more accurate integration of the same model. Two runs have parted once
they are further apart than a set fraction of the system's size. The drift is the relative change of
the energy balance, total + dissipated − work, which should stay constant.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._numerics.initial_value_problem import HUGE

RELIABLE_WITHIN = 0.01
"""A path is reliable while a finer run stays this close, relative to the system's size."""
ENERGY_HOLDS_WITHIN = 1e-4
"""A larger drift with the integrator ``auto`` fails the check of the energy."""
_VISIBLE_DRIFT = 1e-2
"""A larger drift of the energy can be seen in the picture."""


def energy_errors(model: Model, times: Array, states: Array) -> Array | None:
    """Returns the energy balance's relative error at each time, or None if there is no energy."""
    variables = model.variables_at(times, states)
    if "total" not in variables:
        return None
    balance = variables["total"].values
    if "dissipated" in variables:
        balance = balance + variables["dissipated"].values
    if "work" in variables:
        balance = balance - variables["work"].values
    # The total may be 0 by the choice of where the potential is, so the kinetic energy counts too.
    energies = [variables.energy(kind) for kind in ("total", "kinetic") if kind in variables]
    largest = max(float(np.abs(energy.values).max()) for energy in energies)
    scales = model.error_scales
    stated_scale = scales.energy(times, states) if scales.energy else None
    scale = stated_scale or max(largest, scales.least_energy) or 1.0
    return np.asarray(np.abs(balance - balance[..., :1]) / scale)


def energy_drift(model: Model, times: Array, states: Array) -> float | None:
    """Returns the largest of the ``energy_errors``."""
    errors = energy_errors(model, times, states)
    return None if errors is None else float(errors.max())


def with_energy_checked(run: Run, errors: Array | None) -> Run:
    """Returns the run with ``reliable_until`` cut back to where the energy errors grow too large.

    This catches a mistake in the equations themselves, such as a missing force, which a finer run
    would only repeat.
    """
    if errors is None or not (errors > ENERGY_HOLDS_WITHIN).any():
        return run
    first_failure = int(np.argmax(errors > ENERGY_HOLDS_WITHIN))
    time = float(run.times[max(first_failure - 1, 0)])
    if run.reliable_until is not None and run.reliable_until <= time:
        return run
    return replace(run, reliable_until=time, fails_by_energy=True)


def reliable_part(run: Run) -> Run:
    """Returns the run up to the time until which it is reliable."""
    return run if run.reliable_until is None else run.until(run.reliable_until)


def system_size(model: Model, states: Array) -> float:
    """Returns the length to which the distance between two runs is relative."""
    if model.error_scales.size:
        return model.error_scales.size
    places = model.places(states)
    if not model.error_scales.points:
        return float(np.abs(places).max()) or 1.0
    reach = float(np.ptp(places, axis=-1).max())
    # A single point at rest moves only by rounding, which is too small to serve as a size.
    least_reach: float = 1e-4 * model.law.sizes[0]
    return max(reach, least_reach) or 1.0


def distance(model: Model, first: Array, second: Array) -> Array:
    """Returns for each time how far apart two runs' states put the point that differs most."""
    with np.errstate(all="ignore"):
        offsets = model.places(first) - model.places(second)
        distances = np.sqrt((offsets * offsets).sum(axis=0).max(axis=0))
    # A run that has no finite value there counts as very far from the other.
    return np.asarray(np.nan_to_num(distances, nan=HUGE, posinf=HUGE))


def first_parting(times: Array, distances: Array, within: float = RELIABLE_WITHIN) -> float | None:
    """Returns the time at which the distances first exceed ``within``, or None if they never do."""
    beyond = np.flatnonzero(distances > within)
    if not len(beyond):
        return None
    around = slice(max(beyond[0] - 1, 0), beyond[0] + 1)
    return float(np.interp(within, distances[around], times[around]))


def is_visibly_wrong(drift: float | None) -> bool:
    """Returns whether the energy drifts so far that the picture shows the integrator's error.

    Notes about the physics would then mislead.
    """
    return (drift or 0) > _VISIBLE_DRIFT


def is_bounded(model: Model, times: Array, states: Array) -> bool:
    """Returns whether the motion stays within ten times the size of its first half.

    In a motion that grows without bound, nearby runs diverge without any chaos. Positions and
    angles do not count, since they may drift on at a steady rate.
    """
    law = model.law
    components = [
        number for number in range(law.coordinates, law.dimension) if number not in model.angles
    ]
    sizes = np.abs(states[components])
    early_peaks = sizes[:, times <= times[-1] / 2].max(axis=1) + 1e-6 * law.sizes[components]
    return bool((sizes.max(axis=1) <= 10 * early_peaks).all())
