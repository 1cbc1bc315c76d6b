from functools import cache

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from support import dynamics, problems, prose, record, svg_texts

from sphinx_pendulum import render

BASE = """
let m = 1 kg, k = 100 N/m, c = 2 kg/s, Y = 0.01 m, Omega = 8 rad/s
start x = 0 m
"""
DUFFING = "let omega = 1.4\nstart x = 0\nx'' + 0.1 x' + x + 0.25 x^3 = 0.5 cos(omega t)"
LINEAR = "let omega = 1.4\nstart x = 0\nx'' + 0.4 x' + x = "


def response(figure):
    lists = record(figure)["response"].items()
    numbers = ("values", "amplitude", "phase_lag", "amplitude_down")
    return {name: np.array(each, float) if name in numbers else each for name, each in lists}


def transmissibility(frequency):
    return (100 + 2j * frequency) / (100 - frequency**2 + 2j * frequency)


def assert_follows(found, exact):
    assert found["amplitude"] == pytest.approx(np.abs(exact), rel=1e-3)
    assert np.exp(-1j * found["phase_lag"]) == pytest.approx(exact / np.abs(exact), abs=1e-3)


def test_a_shaken_base_gives_the_transmissibility_and_the_lag_behind_the_base():
    law = BASE + "y = Y sin(Omega t)\nm x'' = -k (x - y) - c (x' - y')"
    figure = dynamics(law, plots="response of x", scan="Omega = 0 to 30")
    found = response(figure)
    assert found["values"][0] < 0.5
    assert_follows(found, 0.01 * transmissibility(found["values"]))
    own = record(figure)["values"]["response-amplitude"]
    assert own == pytest.approx(0.01 * abs(transmissibility(8)), rel=1e-4)
    assert "left out" in prose(figure)


def test_no_lag_is_claimed_for_a_drive_of_a_sine_and_a_cosine():
    law = BASE + "m x'' + c x' + k x = k Y sin(Omega t) + c Y Omega cos(Omega t)"
    figure = dynamics(law, plots="response", scan="Omega = 5 to 20")
    found = response(figure)
    exact = 0.01 * np.abs(transmissibility(found["values"]))
    assert found["amplitude"] == pytest.approx(exact, rel=1e-3)
    assert np.isnan(found["phase_lag"]).all()
    assert "No phase lag is given" in prose(figure)


def test_a_mechanism_gives_the_response_of_a_formula():
    body = """
    let Omega = 8 rad/s
    anchor a at=(0, 0) shake=(0.01, 0) frequency=Omega
    mass b at=(1, 0) m=1
    spring a b k=100
    damper a b damping=2
    """
    options = {"g": 0, "define": "z = b.x - a.x", "plots": "response of z", "duration": 1}
    found = response(render("mechanism", options | {"scan": "Omega = 5 to 20"}, body))
    assert_follows(found, 0.01 * (transmissibility(found["values"]) - 1))


def test_the_default_scan_holds_the_resonance_and_the_lag_counts_from_the_force():
    options = {"k": 25, "damping": 0.05, "drive": -2, "drive-phase": 40, "plots": "response"}
    figure = render("spring-mass", options | {"drive-frequency": "2 rad/s"})
    found = response(figure)
    frequency = found["values"]
    assert (frequency[0], frequency[-1]) == (0.5, 10)
    assert_follows(found, 2 / (25 - frequency**2 + 0.05j * frequency))
    assert "narrower range" in figure.advice[0]


@cache
def duffing():
    return dynamics(DUFFING, units="none", plots="response", scan="omega = 0.5 to 2.5")


def settled(frequency, start):
    def rates(t, state):
        x, v = state
        return v, 0.5 * np.cos(frequency * t) - 0.1 * v - x - 0.25 * x**3

    times = np.linspace(39, 40, 400) * 2 * np.pi / frequency
    return np.ptp(solve_ivp(rates, (0, times[-1]), start, "DOP853", times, rtol=1e-7).y[0]) / 2


def test_both_branches_of_duffings_oscillator_agree_with_scipy():
    found = response(duffing())
    for index, upper_start in ((90, (1.9, 2.0)), (105, (1.3, 3.5))):
        frequency = found["values"][index]
        assert found["amplitude"][index] == pytest.approx(settled(frequency, upper_start), 2e-3)
        assert found["amplitude_down"][index] == pytest.approx(settled(frequency, (-0.5, 0)), 2e-3)
        assert found["amplitude"][index] > 3 * found["amplitude_down"][index]
    values = record(duffing())["values"]
    assert values["response-amplitude"] == pytest.approx(settled(1.4, (0, 0)), 2e-3)
    assert {"swept up", "swept down", "this run"} <= {*svg_texts(duffing())}


def test_the_jumps_are_where_harmonic_balance_has_three_amplitudes():
    def roots(frequency):
        detuning = 1 - frequency**2
        cubic = [(3 / 16) ** 2, 3 / 8 * detuning, detuning**2 + (0.1 * frequency) ** 2, -0.25]
        return np.isreal(np.roots(cubic)).sum()

    bistable = [frequency for frequency in np.arange(1, 2, 0.002) if roots(frequency) == 3]
    values = record(duffing())["values"]
    assert values["response-jump-down"] == pytest.approx(bistable[0], abs=0.015)
    assert values["response-jump-up"] == pytest.approx(bistable[-1], abs=0.015)


def test_without_damping_there_is_no_curve():
    options = {"drive": 1, "drive-frequency": "2 rad/s", "plots": "response"}
    figure = render("spring-mass", options)
    assert np.isnan(response(figure)["amplitude"]).all()
    assert "Does not settle" in svg_texts(figure)


def test_chaos_leaves_a_gap():
    options = {"preset": "duffing", "scan": "gamma = 0.05 to 0.4", "duration": 5}
    figure = dynamics(plots="response", **options)
    assert np.isfinite(response(figure)["amplitude"][0])
    assert "response-amplitude" not in record(figure)["values"]
    assert "so it has no dot" in prose(figure)
    assert "Gaps: does not settle" in svg_texts(figure)


def test_a_kink_and_a_square_drive_are_no_jump_with_the_motion():
    law = "let omega = 1.4\nstart x = 0\nx'' + x + 0.1 abs(x) = sign(cos(omega t))"
    figure = dynamics(law, plots="response", scan="omega = 3 to 4", duration=1)
    assert "Does not settle" in svg_texts(figure)


def test_a_variable_called_response_is_still_plotted():
    figure = render("pendulum", {"define": "response = 2 theta", "plots": "response"})
    assert "response" not in record(figure)


@pytest.mark.parametrize(
    ("system", "options", "body", "message"),
    [
        ("pendulum", {}, "", "needs a drive that repeats"),
        ("double-pendulum", {}, "", "double-pendulum has none"),
        ("dynamics", {}, LINEAR + "cos(2 t)", "no single parameter is the drive's frequency"),
        ("dynamics", {}, LINEAR + "cos(omega t)\nwhen x > 1: x' = 0", "needs a smooth law"),
        ("dynamics", {}, LINEAR + "cos(omega t)\nstop when x > 9", "remove stop when"),
        ("spring-mass", {"preset": "resonance", "plots": "response of work"}, "", "cannot be"),
        ("dynamics", {}, LINEAR + "cos(omega t) - 0.9 sign(x')", "a sign that sticks"),
        ("dynamics", {}, LINEAR + "cos(omega t) - 0.2 sign(x')", "jumps with the motion"),
        ("dynamics", {"scan": "omega = 1 to 2"}, LINEAR + "cos(omega t) - sign(x - 0.1)", "jumps"),
        ("spring-mass", {"drive": 1, "count": 9}, "", "up to 16 positions"),
    ],
)
def test_what_has_no_response_is_told_why(system, options, body, message):
    assert message in problems(system, {"plots": "response"} | options, body)[0]
