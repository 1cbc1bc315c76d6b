"""What a system must tell the core, so that its response to a drive can be measured."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem


@dataclass(frozen=True, eq=False)
class Wave:
    """The sinusoid of a drive, from which a phase lag is counted."""

    formula: str
    """How the reader sees it, such as ``$sin(Ωt)$``."""
    at: Callable[[Array], Array]
    """From times, this returns its values."""

    @staticmethod
    def sine(symbol: str, amplitude: float, frequency: float, phase: float) -> Wave:
        """Returns the wave of A sin(Ωt + φ₀), where A has that symbol. Only its sign counts."""
        argument = "$Ωt$ + $φ_0$" if phase else "$Ωt$"
        sign = math.copysign(1, amplitude)
        return Wave(f"${symbol}$ sin({argument})", lambda t: sign * np.sin(frequency * t + phase))


@dataclass(frozen=True, kw_only=True, eq=False)
class Driving:
    """The functions by which the core drives many setups of one system."""

    batch: Callable[[Sequence[Any]], InitialValueProblem]
    """From setups, this returns the problem in which each component has a value for each."""
    wave: Callable[[Any], Wave | None]
    """From a setup, this returns its drive's sinusoid, or None unless it has exactly one."""
    period: Callable[[Any, float], float | None] | None = None
    """From a setup and a duration, this returns ``Model.drive_period`` without making a model."""
    frequency_option: str = ""
    """The option that is the drive's frequency. Without one, it is sought among the parameters."""
    whole_states: Callable[[Any, Array, Array], Array] | None = None
    """From a setup, times and states of the batch, this returns the model's positions and
    velocities. By default they are the same."""
