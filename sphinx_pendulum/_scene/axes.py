"""Fits an axis to its data.

A ``Scale`` says what kind of axis a plot wants. Given the data and the room for ticks, it makes an
``Axis``, which has a range and ticks.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._scene.shapes import Label, in_every_language, with_each_text
from sphinx_pendulum._scene.ticks import FEWEST_TICKS, TickChoice, TickKind, format_alike
from sphinx_pendulum._units.readable import ShownUnit, readable_axis_unit

_UNKNOWN_NOISE = 1e-4
"""The share of its size by which a value may be off, if its scale does not say."""
_ROUNDING = 1e-13
"""The least such share. Across a smaller range, floats would show as steps."""
_SMALLEST = 1e-290
"""Anything smaller counts as 0, since a tick's step would underflow."""
_ROOM_AROUND_FLAT_LINE = 1000
"""A flat line at zero has at least this many times its noise above and below it."""
_FEW_DECADES = 0.5
"""A logarithmic axis over fewer decades than this has its ticks between the powers of ten."""

ScaleKind = Literal["linear", "tight", "from-zero", "degrees", "tight-degrees", "turn", "powers"]
"""How an axis treats its data.

- ``linear`` leaves a little room at both ends, and ``tight`` leaves none.
- ``degrees`` and ``tight-degrees`` do the same, with ticks at round angles.
- ``from-zero`` begins at 0, and leaves room above.
- ``turn`` wraps an angle, to keep it within half a turn of 0.
- ``powers`` is logarithmic. Its data are exponents of ten.
"""


@dataclass(frozen=True)
class Axis:
    """An axis as it is drawn, from ``low`` to ``high``."""

    title: Label
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    """The value and the label of each tick."""

    def share(self, values: Array | float) -> Array:
        """Returns where the values lie on the axis: 0 at its low end and 1 at its high end."""
        return np.asarray((values - self.low) / (self.high - self.low))

    def holds(self, values: Array) -> Flags:
        """Returns for each value whether it lies on the axis, apart from rounding."""
        return np.abs(self.share(values) - 0.5) <= 0.5 + 1e-6


@dataclass(frozen=True)
class Scale:
    """An axis before it has seen its data."""

    title: Label
    kind: ScaleKind = "linear"
    holds: tuple[float, ...] = ()
    """The values that it must reach even where the data do not."""
    turn: float = 360
    """A whole turn, in the unit of an axis that wraps."""
    noise: float | None = None
    """Data that vary by no more than this are constant, and are drawn flat."""
    variables: tuple[str, ...] = ()
    """The names of the variables that stand on it."""
    limits: tuple[float, float] | None = None
    """The ends that the author has chosen. Whatever lies beyond them is cut off."""
    unit: str = ""
    """The unit of the data. If the title ends with it in brackets, the labels may use another."""

    def axis(self, data: Sequence[Array], most_ticks: int, is_level: bool = True) -> Axis:
        """Returns an axis that holds the data, and has at least three ticks.

        ``is_level`` is true for an x axis, along which long labels need more room.
        """
        low, high = self._range(np.concatenate([*data, self.holds]))
        if self.kind == "powers":
            return self._logarithmic_axis(low, high, most_ticks, is_level)
        is_angle = self.kind in ("degrees", "tight-degrees", "turn")
        tick_kind: TickKind = "degrees" if is_angle else "plain"
        unit = self._shown_unit(max(abs(low), abs(high)))
        choice = TickChoice(low / unit.size, high / unit.size, most_ticks, tick_kind, is_level)
        return self._axis_with_ticks(choice, unit)

    def _shown_unit(self, largest: float) -> ShownUnit:
        """Returns the unit of the labels, on an axis that reaches so far from 0."""
        titles = in_every_language(self.title)
        if all(title.endswith(f"({self.unit})") for title in titles):
            return readable_axis_unit(largest, self.unit)
        return ShownUnit(self.unit)

    def _range(self, values: Array) -> tuple[float, float]:
        """Returns the ends of an axis for those values, with the room that its kind leaves."""
        if self.limits:
            return self.limits
        if not len(values):
            values = np.zeros(1)
        if self.kind == "turn":
            whole_turns = np.floor(values / self.turn + 0.5)
            if np.ptp(whole_turns):
                return -self.turn / 2, self.turn / 2
            values = values - self.turn * whole_turns
        low = float(values.min())
        high = float(values.max())
        if self.kind == "powers":
            return low, high
        low, high = self._widened_if_flat(low, high)
        if self.kind == "from-zero":
            return 0, 1.08 * high
        if self.kind in ("tight", "tight-degrees"):
            return low, high
        margin = 0.05 * (high - low)
        return low - margin, high + margin

    def _widened_if_flat(self, low: float, high: float) -> tuple[float, float]:
        """Returns the range as it is, or a much wider one if it holds nothing but noise."""
        size = max(abs(low), abs(high))
        noise = _UNKNOWN_NOISE * size if self.noise is None else self.noise
        noise = max(noise, _ROUNDING * size, _SMALLEST)
        if high - low > noise:
            return low, high
        is_clear_of_zero = size > 10 * noise
        room = 0.1 * size if is_clear_of_zero else max(1, _ROOM_AROUND_FLAT_LINE * noise)
        return low - room, high + room

    def _logarithmic_axis(self, low: float, high: float, most_ticks: int, is_level: bool) -> Axis:
        """Returns an axis for exponents of ten from ``low`` to ``high``."""
        if _UNKNOWN_NOISE < high - low < _FEW_DECADES:
            # The ticks close up towards the high end, so there is room for fewer.
            fewer_ticks = max(most_ticks - 2, FEWEST_TICKS)
            linear = Scale(self.title).axis([10 ** np.array([low, high])], fewer_ticks, is_level)
            ticks = tuple((math.log10(value), label) for value, label in linear.ticks)
            return Axis(linear.title, math.log10(linear.low), math.log10(linear.high), ticks)
        first = math.floor(low - 0.05)
        last = math.ceil(high + 0.05)
        if last - first == 1:
            # One decade has only two ticks. The third goes on the side that the data are near.
            if low - first < last - high:
                first -= 1
            else:
                last += 1
        choice = TickChoice(first, last, most_ticks, "powers", is_level)
        return self._axis_with_ticks(choice, ShownUnit(self.unit))

    def _axis_with_ticks(self, choice: TickChoice, unit: ShownUnit) -> Axis:
        """Returns the axis over a range in that unit. The title has any origin of the labels."""
        ticks = choice.best()
        title = self.title
        if unit.text != self.unit:
            title = _with_ending(title, f"({unit.text})", in_place_of=f"({self.unit})")
        if ticks.origin:
            (origin,) = format_alike([abs(ticks.origin)])
            sign = "−" if ticks.origin > 0 else "+"
            title = _with_ending(title, f" {sign}\u00a0{origin}")
        values = [value * unit.size for value in ticks.values]
        return Axis(
            title,
            low=min(choice.low * unit.size, values[0]),
            high=max(choice.high * unit.size, values[-1]),
            ticks=tuple(zip(values, ticks.labels, strict=True)),
        )


def merge_scales(scales: Sequence[Scale]) -> Scale:
    """Returns the first, with all that any of them must hold and the noise of the noisiest."""
    holds = tuple(value for scale in scales for value in scale.holds)
    noise = max((scale.noise for scale in scales if scale.noise is not None), default=None)
    ends = [end for scale in scales for end in scale.limits or ()]
    limits = (min(ends), max(ends)) if ends else None
    return replace(scales[0], holds=holds, noise=noise, limits=limits)


def _with_ending(label: Label, ending: str, in_place_of: str = "") -> Label:
    """Returns the label with that ending in each of its languages."""
    return with_each_text(label, lambda text: text.removesuffix(in_place_of) + ending)
