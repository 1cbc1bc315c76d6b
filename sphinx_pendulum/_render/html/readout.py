"""Decides how the player's clock writes times, and how far a step goes, for a run of any length."""

from __future__ import annotations

import math
from dataclasses import dataclass

from sphinx_pendulum._text.numbers import power_of_ten, quantity_in
from sphinx_pendulum._units.readable import unit_of_time

MOST_DECIMALS = 5
"""No clock needs more digits after its point than this."""
_FEWEST_READINGS = 200
"""The clock tells at least this many instants of a run apart."""

# A run whose duration lies between these two takes 60 steps for each unit of its time. Any other
# is divided into at least the number of steps that follows for it.
_SHORTEST_USUAL_RUN = 2
_LONGEST_USUAL_RUN = 600
_USUAL_STEPS_PER_UNIT = 60
_STEPS_IN_A_SHORT_RUN = 120
_STEPS_IN_A_LONG_RUN = 1000


@dataclass(frozen=True)
class Readout:
    """The clock of one figure. Every time that goes in or out is in the figure's unit of time."""

    duration: float
    """How long the run lasts."""
    unit: str
    """The unit that the clock shows, which may differ from the figure's."""
    unit_length: float
    """How long one such unit lasts."""
    start: float = 0
    """What the clock reads when the figure begins."""

    @staticmethod
    def of(duration: float, time_unit: str, start: float = 0) -> Readout:
        """Returns the clock for a run, in a unit that keeps its numbers short."""
        symbol = time_unit
        unit_length = 1.0
        if time_unit == "s":
            symbol, unit_length = unit_of_time(duration)
        if not 0.01 <= duration / unit_length < 1e5:
            power = 3 * math.floor(math.log10(duration / unit_length) / 3)
            symbol = f"×\u00a0{power_of_ten(power)}\u00a0{symbol}".strip()
            unit_length *= 10.0**power
        return Readout(duration, symbol, unit_length, start)

    @property
    def decimals(self) -> int:
        """How many digits follow the point."""
        needed = math.ceil(math.log10(_FEWEST_READINGS * self.unit_length / self.duration) - 1e-9)
        return max(needed, 1 if self.unit == "s" else 0)

    @property
    def readings(self) -> float:
        """The duration, counted in the clock's last digit."""
        return self.duration / self.unit_length * 10.0**self.decimals

    @property
    def width(self) -> int:
        """How many characters the longest reading has."""
        end = self.start + self.duration
        return len(f"{end / self.unit_length:.{self.decimals}f} {self.unit}".strip())

    @property
    def step(self) -> float:
        """How far a step goes: 1/60 in a run of a usual duration, and otherwise a round time."""
        if self._has_usual_duration:
            return 1 / _USUAL_STEPS_PER_UNIT
        is_short = self.duration < _SHORTEST_USUAL_RUN
        fewest_steps = _STEPS_IN_A_SHORT_RUN if is_short else _STEPS_IN_A_LONG_RUN
        longest_step = self.duration / self.unit_length / fewest_steps
        # It is rounded down to 1, 2 or 5 times a power of ten.
        power = 10.0 ** math.floor(math.log10(longest_step))
        factor = max((factor for factor in (2, 5) if factor * power <= longest_step), default=1)
        return self.unit_length * power * factor

    @property
    def step_text(self) -> str:
        """The length of a step, as a screen reader names it."""
        if self._has_usual_duration:
            return f"1/{_USUAL_STEPS_PER_UNIT} {self.unit}".strip()
        return self.text(self.step)

    def text(self, time: float, digits: int = 4, *, down: bool = False) -> str:
        """Returns a time in the clock's unit. With ``down`` it is never rounded up."""
        return quantity_in(time / self.unit_length, self.unit, digits, down=down)

    def instant(self, elapsed: float, digits: int = 4, *, down: bool = False) -> str:
        """Returns what the clock reads that long after the figure has begun."""
        more_digits = math.ceil(math.log10(1 + self.start / self.duration))
        return self.text(self.start + elapsed, digits + more_digits, down=down)

    @property
    def _has_usual_duration(self) -> bool:
        return _SHORTEST_USUAL_RUN <= self.duration <= _LONGEST_USUAL_RUN
