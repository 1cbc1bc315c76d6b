"""Finds the scales of a model from its run, for equations that an author wrote.

The scale of a component of the state is its typical magnitude. Errors and perturbations of that
component are relative to it. The typical angular frequency likewise sets the scale of time.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._model.model import Model, Section
from sphinx_pendulum._numerics.noise import moving_components
from sphinx_pendulum._numerics.trajectory import jump_gaps
from sphinx_pendulum._units.time_scale import time_scale

_SCALES_IN_A_RANGE = 2.5
"""A component's scale is the range that it covers in the run, divided by this."""
_STILL = 1e-9
"""Below this share of the largest range, a component may hold only noise."""


def with_scales(model: Model, times: Array, states: Array) -> Model:
    """Returns the model with this run's scales and frequency and, if undriven, a Poincaré section.

    A model that states its own scales is returned as it is.
    """
    if not model.law.unknown_scales:
        return model
    if model.confirmed_on:
        model = model.confirmed_on(model, times, states)
    motion = states[: model.law.dimension]
    coordinate_count = model.law.coordinates or model.law.dimension
    moves = moving_components(model.law, times, states)
    sizes = _component_scales(model, motion, moves, time_scale(float(times[-1])))

    def scaled_coordinates(states: Array) -> Array:
        """Returns each coordinate over its scale, as a point on a single axis."""
        return (states[:coordinate_count].T / sizes[:coordinate_count]).T[None]

    error_scales = replace(model.error_scales, points=scaled_coordinates, size=_SCALES_IN_A_RANGE)
    frequency = None
    if model.chaos.typical_frequency:
        frequency = max(typical_frequency(times, motion / sizes[:, None]), 1 / float(times[-1]))
    section = None
    if not model.drive_period:
        positions = model.law.canonical.pairs if model.law.canonical else coordinate_count
        last_moving = int(np.flatnonzero(moves[:positions]).max(initial=0))
        section = _section_through_mean(times, motion, last_moving)
    chaos = replace(
        model.chaos, nudge=[float(sizes[0])], typical_frequency=frequency, section=section
    )
    # The remaining components only accumulate energies, and any scale will do for them.
    energy_scales = [1.0] * (len(model.law.start) - len(sizes))
    scaled_model = model.with_law(scales=[*sizes.tolist(), *energy_scales])
    return replace(scaled_model, error_scales=error_scales, chaos=chaos)


def _component_scales(model: Model, motion: Array, moves: Flags, second: float) -> Array:
    """Returns a scale for each row of the motion. One that holds only noise gets the largest.

    A velocity is compared with positions by how far it goes in the time ``second``.
    """
    weights = np.ones(len(motion))
    weights[model.law.coordinates : 2 * model.law.coordinates] = second
    ranges = np.ptp(motion, axis=1)
    sizes = np.maximum(ranges / _SCALES_IN_A_RANGE, 1e-5 * np.abs(motion).max(axis=1))
    angles = list(model.angles)
    sizes[angles] = sizes[angles].clip(max=1)
    sizes *= weights
    largest = sizes.max()
    if not moves.any():
        # A state at rest has no range. In a run of everyday length, a tiny one is only rounding.
        largest = max(largest, 1) if second == 1 else np.abs(motion[:, 0] * weights).max()
    is_above_noise = (moves & (sizes > 0)) | (sizes > _STILL * largest)
    return np.where(is_above_noise, sizes, largest or 1) / weights


def _section_through_mean(times: Array, motion: Array, component: int) -> Section:
    """Returns the Poincaré section at which a component rises through its mean over time."""
    means = motion[:, 1:] @ np.diff(times) / times[-1]
    level = float(means[component])
    return Section(lambda states: (states[component] > level).astype(float), (component, level))


def starts_in_equilibrium(model: Model, duration: float) -> bool:
    """Returns whether the starting state is an equilibrium, to within rounding."""
    if model.drive_period:
        return False
    law = model.law
    start = np.array(law.start, dtype=float)
    if law.unknown_scales:
        return not moving_components(law, np.zeros(1), start[:, None]).any()
    relative_rates = law.rates_at(0, start) / law.sizes
    # The scale of a velocity over that of its position is a frequency too.
    frequency_of_scales = law.sizes[law.coordinates] / law.sizes[0] if law.coordinates else 0
    frequency = max(model.chaos.typical_frequency or 0, frequency_of_scales, 1 / duration)
    return bool(np.abs(relative_rates).max() <= 1e-14 * frequency)


def typical_frequency(times: Array, rows: Array) -> float:
    """Returns the fastest row's angular frequency: its rms rate over its standard deviation."""
    moving_rows = rows[np.ptp(rows, axis=1) > _STILL * np.abs(rows).max()]
    gaps = np.diff(times)
    means = moving_rows[:, 1:] @ gaps / times[-1]
    # Both of these are integrals over time, so the duration cancels in their ratio.
    squared_deviations = (moving_rows[:, 1:] - means[:, None]) ** 2 @ gaps
    changes = np.where(jump_gaps(times), 0, np.diff(moving_rows))
    squared_rates = (changes / gaps) ** 2 @ gaps
    return float(np.sqrt(squared_rates / squared_deviations.clip(1e-300)).max(initial=0))
