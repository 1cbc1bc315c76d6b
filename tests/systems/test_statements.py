"""What the explanation says agrees with the numbers."""

import math
import re

import numpy as np
import pytest
from support import pendulum, prose, record, table

from sphinx_pendulum import render


def spring(**options):
    return render("spring-mass", {"duration": 4, "plots": "none"} | options)


def test_a_verdict_claims_no_more_than_the_time_observed():
    short, long = (prose(pendulum(theta1=85, duration=t, plots="none")) for t in (20, 120))
    assert "These 20 s show no sign of chaos" in short
    assert "regular" not in short
    assert "This motion is chaotic" in long


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"g": 0, "theta2": 180, "omega1": 100, "omega2": 100}, "cannot be chaotic"),
        ({"theta1": 179.99999, "theta2": 180, "duration": 2}, "too short to tell"),
        ({"theta1": 179.99999, "theta2": 180, "duration": 3.5}, "too short to tell"),
        ({"theta2": 179.99999, "duration": 4}, "too short to tell"),
        ({"theta1": 179.99999, "theta2": 180}, "This motion is chaotic"),
    ],
)
def test_an_unstable_balance_is_not_chaos(options, said):
    assert said in prose(pendulum(**options, plots="none"))


@pytest.mark.parametrize("mode", ["slow", "fast"])
@pytest.mark.parametrize(
    "rig",
    [{}, {"l2": 0.5, "m2": 0.1}, {"m2": 100}, {"l2": 8}, {"l2": 0.02}, {"m2": 0.001}],
    ids=str,
)
def test_a_mode_without_theta1_is_a_small_swing_and_is_named(mode, rig):
    figure = pendulum(mode=mode, **rig, plots="none", trail="none", duration=10)
    run = table(figure)
    assert 1 < np.degrees(np.abs([run["theta1"], run["theta2"]]).max()) < 17
    (period,) = re.findall(rf"the {mode} normal mode, whose period is ([\d.]+) s", prose(figure))
    zeros = run["t"][1:][np.diff(np.sign(run["theta2"])) != 0]
    assert 2 * np.diff(zeros).mean() == pytest.approx(float(period), rel=0.08)


def test_narrow_swings_that_are_not_linear_are_not_called_a_sum_of_modes():
    assert "bend too much for the small-angle equations" in prose(
        pendulum(theta1=10, mode="fast", m2=100, duration=3)
    )


def test_a_damped_spring_has_both_periods():
    figure = spring(zeta=0.6)
    assert "a period of 1.57 s; the undamped period is 1.26 s" in prose(figure)
    values = record(figure)["values"]
    assert (values["damped-period"], values["period"]) == pytest.approx((math.pi / 2, math.tau / 5))


@pytest.mark.parametrize("zeta", [1, 3])
def test_a_spring_that_does_not_swing_has_no_period(zeta):
    figure = spring(zeta=zeta)
    assert "period" not in prose(figure)
    assert "damped-period" not in record(figure)["values"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"k": 10, "damping": 6.325}, "critically damped, with a damping ratio ζ = 1 and Q = 0.5."),
        ({"zeta": 1.001}, "overdamped, with a damping ratio ζ = 1.001 and Q = 0.4995."),
        ({"zeta": 0.9994}, "underdamped, with a damping ratio ζ = 0.999 and"),
        ({"zeta": 1.0006}, "overdamped, with a damping ratio ζ = 1.001 and"),
    ],
)
def test_the_regime_agrees_with_the_digits(options, said):
    assert said in prose(spring(**options))


def test_a_flip_is_dated_to_a_tenth_of_a_second():
    # Spinning in line in almost no gravity, the rods pass the top after 180° / (16.93°/s).
    figure = pendulum(omega1=16.93, omega2=16.93, g=1e-9, duration=12, plots="none")
    assert "goes over the top after 10.6 s" in prose(figure)


def test_the_json_has_every_value_of_the_role_in_si():
    figure = spring(preset="resonance", m="500 g", x0="2 cm")
    values = record(figure)["values"]
    assert list(values) == list(figure.role_texts[0])
    steady = 30 / complex(25 - 0.5 * 25, 2 * 5)
    assert values.pop("modes") == pytest.approx([math.sqrt(50)])
    assert values.pop("reliable-until") is None
    expected = {"m": 0.5, "x0": 0.02, "drive-frequency": 5, "zeta": 2 / math.sqrt(50)}
    expected |= {"q": math.sqrt(50) / 4, "peak-frequency": math.sqrt(42), "duration": 4}
    expected |= {"amplitude": abs(steady), "phase-lag": math.atan2(10, 12.5)}
    assert {name: values[name] for name in expected} == pytest.approx(expected)
    assert record(pendulum(theta1=90, duration=1))["values"]["theta1"] == math.pi / 2


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_no_list_reads_as_a_number_with_a_decimal_comma(language):
    text = prose(spring(preset="coupled", v0="1; 2", language=language))
    assert "5 rad/s, 5.745 rad/s" in text
    assert "x₀ = (0.15 m, 0 m)" in text
