"""Chooses round ticks for a range, and writes their labels.

Steps are decimals, not floats, so that a label has exactly the digits of its tick. Where the range
is small and far from zero, the labels count from a round value within it, called their origin.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

FEWEST_TICKS = 3
"""Every axis has at least this many ticks."""
TickKind = Literal["plain", "degrees", "powers"]
"""``degrees`` prefers round angles. With ``powers``, the values are exponents of ten."""

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_USUAL_FACTORS = (1, 2, 5, 10, 20, 50)
"""The preferred steps, as multiples of a power of ten."""
_ALL_FACTORS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50)
"""The steps for a range in which one usual step gives too many ticks, and the next too few."""
_USUAL_DEGREES = (15, 30, 45, 90, 180, 360, 720, 1800)
"""The preferred steps for angles."""
_ALL_DEGREES = (15, 20, 30, 45, 60, 90, 120, 180, 270, 360, 540, 720, 1080, 1440, 1800)
_SHORT_AXIS = 5
"""An axis with room for no more ticks than this takes one more, rather than an unusual step."""
_CHARACTERS_PER_TICK = 6
"""The room that each tick has along a level axis, if the axis has as many as it may."""
_LONGEST_PLAIN = 5
"""A number with more characters is written with an exponent, if that is shorter."""
_LONGEST_LABEL = 11
"""Labels with more characters count from an origin."""
_MOST_WIDENING = 1.3
"""So do labels that need a range this many times as wide as it would be with an origin."""


@dataclass(frozen=True)
class Ticks:
    """Successive multiples of a round step."""

    multiples: range
    """The whole numbers by which the step is multiplied."""
    step: Decimal
    kind: TickKind
    origin: Decimal = Decimal(0)
    """The labels count from this value."""

    @property
    def values(self) -> list[float]:
        """The value at each tick."""
        return [float(multiple * self.step) for multiple in self.multiples]

    @cached_property
    def labels(self) -> list[str]:
        """The text at each tick."""
        if self.kind == "powers":
            exponents = [str(round(value)) for value in self.values]
            return ["10" + exponent.translate(_SUPERSCRIPTS) for exponent in exponents]
        return format_alike([multiple * self.step - self.origin for multiple in self.multiples])

    @property
    def longest_label(self) -> int:
        """The number of characters in the longest label."""
        return max(map(len, self.labels), default=0)


@dataclass(frozen=True)
class TickChoice:
    """A range that needs ticks, and the room that they have."""

    low: float
    high: float
    most_ticks: int
    """The number of ticks with short labels for which the axis has room."""
    kind: TickKind = "plain"
    is_level: bool = True
    """Whether it is an x axis, along which long labels need more room each."""

    def best(self) -> Ticks:
        """Returns at least three ticks. Only if there is no other way do some lie outside."""
        ticks = self._counted_from(Decimal(0))
        is_far_from_zero = min(abs(self.low), abs(self.high)) > self.high - self.low
        if self.kind == "powers" or not is_far_from_zero:
            return ticks
        shifted = self._counted_from(self._roundest_value())
        if ticks.longest_label > _LONGEST_LABEL or not self._are_apart(ticks):
            return shifted
        if self._span(ticks) > _MOST_WIDENING * self._span(shifted):
            return shifted
        return ticks

    def _counted_from(self, origin: Decimal) -> Ticks:
        """Returns the best ticks whose labels count from that origin."""
        return self._within_range(origin) or self._beyond_range(origin)

    def _within_range(self, origin: Decimal) -> Ticks | None:
        """Returns the most ticks that have ample room, or else the fewest that can be read."""
        usual_steps = self._steps(_USUAL_FACTORS)
        all_steps = self._steps(_ALL_FACTORS)
        if self.kind == "degrees" and 60 < self.high - self.low < 3600:
            usual_steps = [*map(Decimal, _USUAL_DEGREES)]
            all_steps = [*map(Decimal, _ALL_DEGREES)]
        for step in usual_steps:
            ticks = ticks_between(self.low, self.high, step, self.kind, origin)
            if self._are_few_enough(ticks) and self._are_readable(ticks):
                return ticks
        most = self.most_ticks + 1 if self.most_ticks <= _SHORT_AXIS else self.most_ticks
        for step in [*reversed(usual_steps), *reversed(all_steps)]:
            ticks = ticks_between(self.low, self.high, step, self.kind, origin)
            if len(ticks.multiples) <= most and self._are_readable(ticks):
                return ticks
        return None

    def _beyond_range(self, origin: Decimal) -> Ticks:
        """Returns the three ticks that have room for their labels and widen the range least."""
        choices = []
        for step in self._steps(_ALL_FACTORS):
            below = math.floor((self.low + self.high) / 2 / float(step))
            for middle in (below, below + 1):
                choices.append(Ticks(range(middle - 1, middle + 2), step, self.kind, origin))
        return min(choices, key=lambda ticks: (not self._are_apart(ticks), self._span(ticks)))

    def _span(self, ticks: Ticks) -> float:
        """Returns the length of an axis that holds both the range and those ticks."""
        return max(self.high, ticks.values[-1]) - min(self.low, ticks.values[0])

    def _steps(self, factors: Sequence[float]) -> list[Decimal]:
        """Returns the factors times the power of ten that lies just below the finest step."""
        power = math.floor(math.log10((self.high - self.low) / max(self.most_ticks, FEWEST_TICKS)))
        steps = [Decimal(factor).scaleb(power) for factor in factors]
        if self.kind == "powers":
            return [step for step in steps if step % 1 == 0]
        return steps

    def _are_few_enough(self, ticks: Ticks) -> bool:
        """Returns whether each tick has ample room for its label."""
        characters = _CHARACTERS_PER_TICK
        if self.is_level:
            characters = max(characters, ticks.longest_label + 1)
        return len(ticks.multiples) * characters <= _CHARACTERS_PER_TICK * self.most_ticks

    def _are_readable(self, ticks: Ticks) -> bool:
        """Returns whether there are enough ticks, and their labels do not touch."""
        return len(ticks.multiples) >= FEWEST_TICKS and self._are_apart(ticks)

    def _are_apart(self, ticks: Ticks) -> bool:
        """Returns whether neighbouring labels leave a gap between them."""
        if not self.is_level:
            return True
        # A digit is a little wider than the average character.
        label_width = 1.1 * ticks.longest_label
        # Half of a long last label takes its room from the axis.
        axis_length = _CHARACTERS_PER_TICK * self.most_ticks - max(label_width / 2 - 2, 0)
        tick_spacing = axis_length * float(ticks.step) / self._span(ticks)
        return tick_spacing >= label_width + 0.7

    def _roundest_value(self) -> Decimal:
        """Returns the number in the range that has the fewest digits."""
        power = math.ceil(math.log10(max(abs(self.low), abs(self.high))))
        while True:
            step = Decimal(1).scaleb(power)
            multiples = ticks_between(self.low, self.high, step).multiples
            if multiples:
                return multiples[len(multiples) // 2] * step
            power -= 1


def ticks_between(
    low: float, high: float, step: Decimal, kind: TickKind = "plain", origin: Decimal = Decimal(0)
) -> Ticks:
    """Returns a tick at each multiple of the step in that range."""
    first = math.ceil(low / float(step) - 1e-9)
    last = math.floor(high / float(step) + 1e-9)
    return Ticks(range(first, last + 1), step, kind, origin)


def round_step_up_to(limit: float) -> float:
    """Returns the largest number up to the limit that is 1, 2 or 5 times a power of ten."""
    limit *= 1 + 1e-9
    power = 10.0 ** math.floor(math.log10(limit))
    return power * max((factor for factor in (2, 5) if factor * power <= limit), default=1)


def format_alike(values: Sequence[Decimal]) -> list[str]:
    """Returns the numbers with all their digits: either all plain, or all with one exponent."""
    power = max(abs(value) for value in values).adjusted() if values else 0
    plain = [f"{value.normalize():f}" for value in values]
    scientific = [
        f"{value.scaleb(-power).normalize():f}e{power}" if value else "0" for value in values
    ]

    def longest(texts: Sequence[str]) -> int:
        return max((len(text.lstrip("-")) for text in texts), default=0)

    is_plain_short = longest(plain) <= max(_LONGEST_PLAIN, longest(scientific))
    texts = plain if is_plain_short else scientific
    return [text.replace("-", "−") for text in texts]


def tick_label(value: float) -> str:
    """Returns the label of a lone mark, such as a scale bar, to six digits."""
    text = f"{value:.6g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−")
