"""The records that tell where the parts of a planar mechanism are, at each sample of a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._numerics.trajectory import Array

Points = NDArray[np.complex128]
"""A point or a vector at each sample."""


@dataclass(frozen=True, eq=False)
class StretchPath:
    """One straight piece of a rope."""

    name: str
    """The names of its two bodies, as in ``crate-top``."""
    start: Points
    """Where it leaves the outline of a block or the rim of a pulley, or else a body's centre."""
    end: Points
    slack: Array
    """By how much the rope is too long here. It is 0 while the rope is taut."""


@dataclass(frozen=True, eq=False)
class Poses:
    """The places of all parts. Fixed ones have a value at each sample too."""

    centres: Mapping[str, Points]
    """The centre of each body, by its name."""
    velocities: Mapping[str, Points]
    turns: Mapping[str, Array]
    """How far each body has turned anticlockwise since the start. Only wheels, heavy pulleys and
    blocks on tracks do."""
    ropes: Sequence[Sequence[StretchPath]]
    """The stretches of each of the layout's ropes. Between two, it lies on their pulley."""
