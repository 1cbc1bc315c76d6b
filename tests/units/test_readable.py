"""An amount is shown in a unit that keeps its number short, and stays the same amount."""

import random

import pytest

from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.readable import readable_axis_unit, readable_unit


@pytest.mark.parametrize(
    ("amount", "unit", "text"),
    [
        (1e-14, "s", "10 fs"),
        (2e-5, "s", "20 μs"),
        (1e-6, "s", "1 μs"),
        (0.01, "s", "0.01 s"),
        (600, "s", "600 s"),
        (5580, "s", "93 min"),
        (86400, "s", "24 h"),
        (31557600, "s", "365.25 d"),
        (76 * 31557600, "s", "76 yr"),
        (1e-21, "s", "1 × 10⁻²¹ s"),
        (0, "s", "0 s"),
        (-1e-11, "m", "−10 pm"),
        (0.002, "m", "0.002 m"),
        (6.771e6, "m", "6771 km"),
        (149597870700, "m", "1 AU"),
        (29780, "m/s", "29.78 km/s"),
        (1e6, "Hz", "1 MHz"),
        (4.6 * 1.602176634e-19, "J", "4.6 eV"),
        (2.6e33, "J", "2.6 × 10³³ J"),
        (1e-26, "kg", "1 × 10⁻²⁶ kg"),
        (1e5, "yr", "100000 yr"),
        (1e-5, "sigma", "1 × 10⁻⁵ sigma"),
    ],
)
def test_an_amount_gets_a_readable_unit(amount, unit, text):
    assert quantity(amount, unit).replace("\xa0", " ") == text


@pytest.mark.parametrize("choose", [readable_unit, readable_axis_unit])
@pytest.mark.parametrize("unit", ["s", "m", "m/s", "J", "N", "A", "°/s", "nm/s", "nC/s", "km"])
def test_the_chosen_unit_has_the_size_that_is_claimed(choose, unit):
    generator = random.Random(unit)
    for _ in range(300):
        shown = choose(10 ** generator.uniform(-40, 40), unit)
        known = known_unit("day" if shown.text == "d" else shown.text.replace("/d", "/day"))
        assert known.converts_to(known_unit(unit))
        assert known.factor / known_unit(unit).factor == pytest.approx(shown.size, rel=1e-12, abs=0)
