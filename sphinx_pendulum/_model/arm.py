"""A rigid body that turns about a joint."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._drawing.marks import Arms, Number, Place
from sphinx_pendulum._options.kinds import Choice, Quantity
from sphinx_pendulum._options.units import INERTIA, LENGTH
from sphinx_pendulum._text.phrases import Phrase

SHAPE = Choice(("bob", "bar"))
COM = Quantity(LENGTH, 0.0001, 1000)
OWN_INERTIA = Quantity(INERTIA, 0, 1e12)


@dataclass(frozen=True)
class Arm:
    length: float
    mass: float
    com: float
    """From the joint to the centre of mass."""
    inertia: float
    """About the centre of mass."""

    @staticmethod
    def shaped(
        shape: str, length: float, mass: float, com: float | None, inertia: float | None
    ) -> Arm:
        """``com`` and ``inertia`` default to those of a point mass at the end, or of a bar."""
        usual = (length / 2, mass * length**2 / 12) if shape == "bar" else (length, 0.0)
        return Arm(length, mass, com or usual[0], usual[1] if inertia is None else inertia)

    @property
    def is_point(self) -> bool:
        """Whether it is a point mass at the end of a massless rod."""
        return self.com == self.length and not self.inertia

    @property
    def joint_inertia(self) -> float:
        return self.inertia + self.mass * self.com**2


def arms_mark(arms: Sequence[Arm], shape: str, angles: Sequence[Number], pivot: Place = 0j) -> Arms:
    lengths, masses = [arm.length for arm in arms], [arm.mass for arm in arms]
    if shape == "bob" and all(arm.is_point for arm in arms):
        return Arms(lengths, angles, masses, pivot)
    discs = [math.sqrt(2 * arm.inertia / arm.mass) * (shape == "bob") for arm in arms]
    return Arms(lengths, angles, masses, pivot, [arm.com for arm in arms], discs, shape == "bar")


def shape_note(arms: Sequence[Arm], shape: str) -> Phrase | None:
    if shape == "bar":
        return Phrase("arm.bar")
    return Phrase("arm.disc") if any(arm.inertia for arm in arms) else None
