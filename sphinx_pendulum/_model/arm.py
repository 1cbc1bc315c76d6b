"""A rigid body that turns about a joint: one arm of a single or a double pendulum."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._options.dimensions import INERTIA, LENGTH
from sphinx_pendulum._options.kinds import GREATEST_SIZE, LEAST_SIZE, Choice, Quantity
from sphinx_pendulum._text.phrases import Phrase

SHAPE = Choice(("bob", "bar"))
"""The values of the option that makes an arm a massless rod with a bob, or a uniform bar."""
COM = Quantity(LENGTH, LEAST_SIZE, GREATEST_SIZE)
"""The values of the option for the distance from the joint to the centre of mass."""
OWN_INERTIA = Quantity(INERTIA, 0, GREATEST_SIZE)
"""The values of the option for the moment of inertia about the centre of mass."""


@dataclass(frozen=True)
class Arm:
    """The numbers of one arm, in SI units."""

    length: float
    """The distance from its joint to the next."""
    mass: float
    com: float
    """The distance from its joint to its centre of mass."""
    inertia: float
    """The moment of inertia about its centre of mass."""

    @staticmethod
    def shaped(
        shape: str, length: float, mass: float, com: float | None, inertia: float | None
    ) -> Arm:
        """Returns an arm whose ``com`` and ``inertia`` default to those of its shape."""
        if shape == "bar":
            usual_com = length / 2
            usual_inertia = mass * length**2 / 12
        else:
            usual_com = length
            usual_inertia = 0.0
        return Arm(length, mass, com or usual_com, usual_inertia if inertia is None else inertia)

    @property
    def is_point(self) -> bool:
        """Whether it is a point mass at the end of a massless rod."""
        return self.com == self.length and not self.inertia

    @property
    def joint_inertia(self) -> float:
        """The moment of inertia about its joint."""
        return self.inertia + self.mass * self.com**2


def shape_note(arms: Sequence[Arm], shape: str) -> Phrase | None:
    """Returns the sentence that explains how the arms are drawn, unless that is plain to see."""
    if shape == "bar":
        return Phrase("arm.bar")
    return Phrase("arm.disc") if any(arm.inertia for arm in arms) else None
