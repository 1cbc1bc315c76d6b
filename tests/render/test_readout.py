"""The player's clock and step, for runs of any length."""

import numpy as np
import pytest

from sphinx_pendulum._render.html.bar import KEY_REACH
from sphinx_pendulum._render.html.readout import MOST_DECIMALS, Readout


@pytest.mark.parametrize("unit", ["s", "yr", ""])
def test_the_clock_resolves_any_run_and_a_step_is_a_small_part_of_it(unit):
    for duration in np.logspace(-18, 18, 433).tolist():
        readout = Readout.of(duration, unit)
        assert 200 * (1 - 1e-9) <= readout.readings < 1e5
        assert readout.decimals <= MOST_DECIMALS
        assert readout.width <= 20
        assert 100 <= duration / readout.step < KEY_REACH
        assert readout.step == 1 / 60 or not 2 <= duration <= 600


@pytest.mark.parametrize(
    ("duration", "unit", "whole", "decimals", "step"),
    [
        (20e-6, "s", "20 μs", 1, "0.1 μs"),
        (0.5, "s", "500 ms", 0, "2 ms"),
        (1.5, "s", "1.5 s", 3, "0.01 s"),
        (20, "s", "20 s", 1, "1/60 s"),
        (5580, "s", "93 min", 1, "0.05 min"),
        (76 * 31_557_600, "s", "76 yr", 1, "0.05 yr"),
        (2, "yr", "2 yr", 2, "1/60 yr"),
        (3e-6, "", "3× 10⁻⁶", 2, "0.02× 10⁻⁶"),
    ],
)
def test_a_run_is_counted_in_a_unit_that_suits_it(duration, unit, whole, decimals, step):
    readout = Readout.of(duration, unit)
    texts = [text.replace("\xa0", " ") for text in (readout.text(duration), readout.step_text)]
    assert (*texts, readout.decimals) == (whole, step, decimals)
