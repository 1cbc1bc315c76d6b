"""Tells the core how a mechanism is shaken, for the plot ``response``."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._numerics.periods import common_period
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.reduced import batch
from sphinx_pendulum._systems.mechanism.physics.unrolled import moving_components


def _frequencies(setup: Setup) -> set[float]:
    """Returns the angular frequencies with which anchors are shaken."""
    points = setup.assembly.points
    return set(points["frequency"][points["shake"].any(axis=1)].tolist())


def _wave(setup: Setup) -> Wave | None:
    """Returns the sine by which the anchors are shaken, if they all have one frequency."""
    frequencies = _frequencies(setup)
    if len(frequencies) != 1:
        return None
    frequency = frequencies.pop()
    return Wave("sin($Ωt$)", lambda t: np.sin(frequency * t))


def _period(setup: Setup, duration: float) -> float | None:
    """Returns the common period of the shaken anchors."""
    return common_period(_frequencies(setup))


def _whole_states(setup: Setup, times: Array, states: Array) -> Array:
    """Returns the positions and velocities of all points, from those that the masses change."""
    law = ArrayLaw(setup)
    phases = law.frequency[:, None] * times
    shake = law.shake[..., None]
    positions = setup.assembly.points["at"].T[..., None] + shake * np.sin(phases)
    velocities = shake * law.frequency[:, None] * np.cos(phases)
    whole = np.array([positions, velocities]).reshape(-1, len(times))
    whole[moving_components(law, law.active_axes())] = states
    return whole


DRIVING = Driving(batch=batch, wave=_wave, period=_period, whole_states=_whole_states)
