"""Reads ``view``, the part of the plane that a picture shows."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.dimensions import LENGTH, Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.kinds import GREATEST_SIZE, LEAST_SIZE
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._spelling import tidy

_MOST_ELONGATED = 100
_SHORTEST_SIDE = 1e-12
"""A shorter side, relative to its distance from the origin, would be lost in rounding."""


@dataclass(frozen=True)
class Region:
    """A rectangle, typed as the range of x and the range of y."""

    length: Dimension = LENGTH
    """What its numbers measure, since a figure may have its own unit of length."""
    allowed = "the range of x and the range of y, such as -1 to 1; 0 to 3"

    def read(self, text: str) -> tuple[complex, complex]:
        """Returns the lower left and the upper right corner, each as x + iy."""
        # A comma separates too, if another range follows it.
        ranges = re.split(r"(?i);|,\s(?=.*(?:\bto\b|\.\.|…))", tidy(text).rstrip("; "))
        ends = [range_ends(typed_range) for typed_range in ranges]
        if [len(pair) for pair in ends] != [2, 2]:
            raise Unreadable("is not two ranges.")
        left, right = sorted(map(self._coordinate, ends[0]))
        bottom, top = sorted(map(self._coordinate, ends[1]))
        short_side, long_side = sorted([right - left, top - bottom])
        furthest = max(map(abs, (left, right, bottom, top)))
        if short_side < max(_SHORTEST_SIDE * furthest, LEAST_SIZE):
            raise Unreadable("has a range of no length.")
        if furthest > GREATEST_SIZE or long_side > _MOST_ELONGATED * short_side:
            raise Unreadable(
                f"is too large, or over {_MOST_ELONGATED} times as long as it is wide."
            )
        return complex(left, bottom), complex(right, top)

    def _coordinate(self, text: str) -> float:
        """Returns one end of a range. Letter case counts only where a unit needs it, as AU does."""
        try:
            return read_quantity(text.lower(), self.length)
        except Unreadable:
            return read_quantity(text, self.length)
