"""What the number of an option measures, and what it means if it is typed without a unit."""

from __future__ import annotations

import math
from dataclasses import dataclass

from sphinx_pendulum._units.unit import Unit


@dataclass(frozen=True)
class Dimension:
    """What an option measures. It takes every unit that converts to its ``unit``."""

    noun: str
    """What messages call such a value, with its article."""
    unit: str
    """The unit of a bare number."""
    usual_units: tuple[str, ...] = ()
    """The units that messages suggest. These may be typed in any letter case."""
    has_known_unit: bool = True
    """False if ``unit`` is a word of the author's own, so that no other unit converts to it."""
    counts_cycles: bool = False
    """Whether it is an angular frequency that also takes Hz, as turns per second."""
    declared_unit: Unit | None = None
    """For a parameter of a body, the unit that it was declared in."""

    @property
    def is_in_degrees(self) -> bool:
        """Whether a bare number counts in degrees, while the figure keeps radians."""
        return self.unit.startswith("°") and self.declared_unit is None

    @property
    def radian_units(self) -> tuple[str, ...]:
        """Those of the usual units that count in radians."""
        return tuple(unit for unit in self.usual_units if unit.startswith("rad"))

    def to_si(self, bare: float) -> float:
        """Returns the value that a figure keeps for a bare number."""
        return math.radians(bare) if self.is_in_degrees else bare

    def to_bare(self, si: float) -> float:
        """Returns a value that a figure keeps as a number in ``unit``."""
        if self.declared_unit:
            return si / self.declared_unit.factor
        return math.degrees(si) if self.is_in_degrees else si


ANGLE = Dimension("an angle", "°", ("°", "deg", "degree", "degrees", "rad", "radian", "radians"))
ANGULAR_SPEED = Dimension(
    "an angular speed", "°/s", ("°/s", "deg/s", "degrees/s", "rpm", "rev/s", "rad/s")
)
FREQUENCY = Dimension(
    "a frequency", "°/s", ("Hz", "kHz", "mHz", "rpm", "°/s", "rad/s"), counts_cycles=True
)
LENGTH = Dimension("a length", "m", ("m", "cm", "mm", "km"))
MASS = Dimension("a mass", "kg", ("kg", "g", "mg"))
TIME = Dimension(
    "a time",
    "s",
    ("s", "sec", "second", "seconds", "min", "minute", "minutes", "ms", "μs", "us", "h"),
)
SPEED = Dimension("a speed", "m/s", ("m/s", "cm/s", "mm/s", "km/h"))
ACCELERATION = Dimension("an acceleration", "m/s²", ("m/s²", "m/s^2", "m/s2", "m/s/s", "N/kg"))
FORCE = Dimension("a force", "N", ("N", "kN", "mN"))
TORQUE = Dimension("a torque", "N·m", ("N·m", "mN·m", "N·cm"))
ENERGY = Dimension("an energy", "J", ("J", "kJ", "mJ"))
STIFFNESS = Dimension("a stiffness", "N/m", ("N/m", "kN/m", "N/cm", "N/mm"))
DAMPING = Dimension("a damping", "N·s/m", ("N·s/m", "kg/s"))
JOINT_FRICTION = Dimension("a joint friction", "N·m·s", ("N·m·s", "N·m·s/rad"))
INERTIA = Dimension(
    "a moment of inertia", "kg·m²", ("kg·m²", "kg·m^2", "kg·m2", "g·cm²", "g·cm^2", "g·cm2")
)
RATIO = Dimension("a number", "", ("%",))
FACTOR = Dimension("a factor", "×", ("×", "x", "%"))
