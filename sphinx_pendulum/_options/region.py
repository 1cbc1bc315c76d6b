"""The part of the plane that a picture shows."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._options.units import LENGTH, Dimension, Unreadable, read_quantity
from sphinx_pendulum._spelling import tidy

_MOST_ELONGATED = 100


@dataclass(frozen=True)
class Region:
    length: Dimension = LENGTH
    allowed = "the range of x and the range of y, such as -1 to 1; 0 to 3"

    def read(self, text: str) -> tuple[complex, complex]:
        """The lower left and the upper right corner, in metres."""
        ranges = re.split(r";|,\s(?=.*(?:\bto\b|\.\.|…))", tidy(text).lower().rstrip("; "))
        ends = [*map(range_ends, ranges)]
        if [len(pair) for pair in ends] != [2, 2]:
            raise Unreadable("is not two ranges.")
        xs, ys = (sorted(read_quantity(end, self.length) for end in pair) for pair in ends)
        short, long = sorted([xs[1] - xs[0], ys[1] - ys[0]])
        if short < 1e-9:
            raise Unreadable("has a range of no length.")
        if long > _MOST_ELONGATED * short or max(map(abs, xs + ys)) > 1e12:
            raise Unreadable(
                f"is too large, or over {_MOST_ELONGATED} times as long as it is wide."
            )
        return complex(xs[0], ys[0]), complex(xs[1], ys[1])
