"""Tells the core how the pendulum is driven, for the plot ``response``."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._systems.pendulum.model import batch
from sphinx_pendulum._systems.pendulum.options import Setup


def _wave(setup: Setup) -> Wave:
    """Returns the driving torque or, if there is none, the height of the pivot."""
    sign = math.copysign(1, setup.drive or setup.shake)
    symbol = "A" if setup.drive or not setup.shake else "s"
    formula = f"${symbol}$ sin($Ωt$ + $φ_0$)" if setup.drive_phase else f"${symbol}$ sin($Ωt$)"
    return Wave(formula, lambda t: sign * np.sin(setup.drive_frequency * t + setup.drive_phase))


DRIVING = Driving(batch=batch, wave=_wave, frequency_option="drive-frequency")
