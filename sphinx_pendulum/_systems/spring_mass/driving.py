"""Tells the core how masses on springs are driven, for the plot ``response``."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._systems.spring_mass.model import batch
from sphinx_pendulum._systems.spring_mass.options import Setup


def _wave(setup: Setup) -> Wave:
    """Returns the driving force."""
    sign = math.copysign(1, setup.drive)
    formula = "$A$ sin($Ωt$ + $φ_0$)" if setup.drive_phase else "$A$ sin($Ωt$)"
    return Wave(formula, lambda t: sign * np.sin(setup.sweep[0] * t + setup.drive_phase))


DRIVING = Driving(batch=batch, wave=_wave, frequency_option="drive-frequency")
