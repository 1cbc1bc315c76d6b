"""The usual units of each kind of option."""

import math

import pytest

from sphinx_pendulum._options import dimensions
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._options.shared import GRAVITY

DEGREE, TURN = math.pi / 180, 2 * math.pi
# What one of each unit is in SI and radians. "" is a bare number.
UNITS = {
    "ANGLE": {
        **dict.fromkeys(["", "°", "deg", "degree", "degrees"], DEGREE),
        **dict.fromkeys(["rad", "radian", "radians"], 1),
    },
    "ANGULAR_SPEED": {
        **dict.fromkeys(["", "°/s", "deg/s", "degrees/s"], DEGREE),
        **{"rad/s": 1, "rpm": TURN / 60, "rev/s": TURN},
    },
    "LENGTH": {"": 1, "m": 1, "cm": 0.01, "mm": 0.001, "km": 1000},
    "MASS": {"": 1, "kg": 1, "g": 0.001, "mg": 1e-6},
    "TIME": {
        **dict.fromkeys(["", "s", "sec", "second", "seconds"], 1),
        **dict.fromkeys(["min", "minute", "minutes"], 60),
        **{"ms": 0.001, "μs": 1e-6, "us": 1e-6, "h": 3600},
    },
    "ACCELERATION": dict.fromkeys(["", "m/s²", "m/s^2", "m/s2", "m/s/s", "N/kg"], 1),
    "JOINT_FRICTION": dict.fromkeys(["", "N·m·s", "N·m·s/rad"], 1),
    "TORQUE": {"": 1, "N·m": 1, "mN·m": 0.001, "N·cm": 0.01},
    "INERTIA": dict.fromkeys(["", "kg·m²", "kg·m^2", "kg·m2"], 1)
    | dict.fromkeys(["g·cm²", "g·cm^2", "g·cm2"], 0.001 * 0.01**2),
    "SPEED": {"": 1, "m/s": 1, "cm/s": 0.01, "mm/s": 0.001, "km/h": 1000 / 3600},
    "FORCE": {"": 1, "N": 1, "kN": 1000, "mN": 0.001},
    "ENERGY": {"": 1, "J": 1, "kJ": 1000, "mJ": 0.001},
    "STIFFNESS": {"": 1, "N/m": 1, "kN/m": 1000, "N/cm": 100, "N/mm": 1000},
    "DAMPING": dict.fromkeys(["", "N·s/m", "kg/s"], 1),
    "FREQUENCY": {
        **{"": DEGREE, "°/s": DEGREE, "rad/s": 1, "rpm": TURN / 60},
        **{"Hz": TURN, "kHz": 1000 * TURN, "mHz": TURN / 1000},
    },
    "RATIO": {"": 1, "%": 0.01},
    "FACTOR": {"": 1, "×": 1, "x": 1, "%": 0.01},
}


@pytest.mark.parametrize("dimension", UNITS)
def test_every_unit_has_its_value(dimension):
    read = {
        unit: read_quantity(f"-2.5 {unit}", getattr(dimensions, dimension))
        for unit in UNITS[dimension]
    }
    assert read == pytest.approx({u: -2.5 * si for u, si in UNITS[dimension].items()}, rel=1e-14)


def test_the_table_lacks_no_unit():
    known = {
        name: {"", *dimension.usual_units}
        for name, dimension in vars(dimensions).items()
        if isinstance(dimension, dimensions.Dimension)
    }
    assert known == {name: set(table) for name, table in UNITS.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3/4", 0.75 * DEGREE),
        ("pi/4", math.pi / 4),
        ("3/2 pi", 1.5 * math.pi),
        ("1e1", 10 * DEGREE),
    ],
)
def test_fractions_and_multiples_of_pi(text, expected):
    assert read_quantity(text, dimensions.ANGLE) == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize(
    ("word", "g"), [("earth", 9.81), ("moon", 1.62), ("mars", 3.71), ("jupiter", 24.79)]
)
def test_the_gravity_of_each_world(word, g):
    assert GRAVITY.read(word) == g
