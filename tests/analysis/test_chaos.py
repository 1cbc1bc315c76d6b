import gzip
import math
from functools import cache

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.linalg import expm
from support import pendulum, problems, prose, record, result_of, state_of, table

from sphinx_pendulum._analysis.linearised import LinearisedMotion
from sphinx_pendulum._analysis.poincare import PoincareSection
from sphinx_pendulum._systems.double_pendulum import model
from sphinx_pendulum._systems.double_pendulum.options import Setup

CHAOTIC = Setup(math.radians(120), math.radians(-10))
PACE = math.sqrt(9.81 / 2)


def scipy_run(setup, start, duration, **keywords):
    rates = model.equations(setup)
    tight = {"rtol": 1e-12, "atol": 1e-12}
    return solve_ivp(lambda t, y: rates(t, *y), (0, duration), start, "DOP853", **tight, **keywords)


def test_the_fan_parts_by_its_spread_and_not_by_the_integrator():
    figure = pendulum("chaos-fan")
    assert len(gzip.compress(figure.html().encode())) <= 400_000
    run = table(figure)
    theta1 = run["theta1"].reshape(100, -1)
    assert run["run"][[0, -1]].tolist() == ["1", "100"]
    assert np.diff(theta1[:, 0]) == pytest.approx(1e-5)
    for member in (1, 57, 99):
        true = scipy_run(CHAOTIC, [theta1[member, 0], CHAOTIC.theta2, 0, 0], 10).y[0, -1]
        assert abs(theta1[member, 1000] - true) < 0.01 * abs(true - theta1[member - 1, 1000])
    assert np.ptp(theta1[:, 200]) < 0.01 < 1 < np.ptp(theta1[:, -1])


def test_a_fan_uses_the_chosen_integrator():
    run = table(pendulum("chaotic", fan=2, spread=1, integrator="euler", step=0.003, duration=1))
    alone = table(pendulum("chaotic", theta1=121, integrator="euler", step=0.003, duration=1))
    assert run["theta2"][run["run"] == "2"] == pytest.approx(alone["theta2"], abs=1e-9)


def test_too_large_a_fan_is_refused():
    assert "too large" in problems("double-pendulum", {"fan": 1000, "duration": 21})[0]


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [
        *((name, "regular") for name in ("gentle-swing", "small-swing")),
        *((name, "chaotic") for name in ("chaotic", "large-swing", "heavy-bottom", "horizontal")),
    ],
)
def test_lyapunov_exponent_against_renormalised_neighbours(preset, verdict):
    figure = pendulum(preset, duration=15)
    setup, scales = Setup(**record(figure)["setup"]), np.array([1, 1, PACE, PACE])
    state, nudges = np.array(state_of(setup)), np.eye(4)
    for _ in range(5):
        ends = [scipy_run(setup, state + 1e-7 * scales * e, 3).y[:, -1] for e in np.eye(5, 4)]
        state = ends[4]
        nudges = ((np.array(ends[:4]) - state) / scales / 1e-7).T @ nudges
    expected = math.log(np.linalg.norm(nudges, 2)) / 15
    assert record(figure)["facts"]["lyapunov"] == pytest.approx(expected, abs=0.02)
    text = prose(pendulum(preset))
    assert "This motion is chaotic" in text if verdict == "chaotic" else "λ" not in text


def test_strong_damping_gives_a_negative_exponent():
    assert record(pendulum(theta1=5, damping=100))["facts"]["lyapunov"] < 0.02


def test_a_fall_from_exact_balance_is_not_called_reliable():
    assert 3 < record(pendulum(theta1=180, theta2=180))["reliable_until"] < 12


def test_a_short_run_gets_no_verdict():
    assert "too short to tell" in prose(pendulum("chaotic", duration=2))


def test_a_rate_is_fitted_only_to_exponential_growth():
    facts = record(pendulum("chaotic", plots="divergence"))["facts"]
    assert facts["growth_rate"] == pytest.approx(facts["lyapunov"], rel=0.25)
    assert "no rate is fitted" in prose(pendulum("small-swing", plots="divergence"))


@cache
def section(setup):
    angles = {name: f"{getattr(setup, name)} rad" for name in ("theta1", "theta2")}
    options = angles | {"duration": 5, "plots": "poincare"}
    result = result_of("double-pendulum", options)
    crossings = result.along(result.studies[PoincareSection].points)
    return crossings.times, crossings["theta2"], crossings["omega2"]


def test_poincare_crossings_match_scipys_events():
    def upwards(t, y):
        return y[0]

    upwards.direction = 1
    true = scipy_run(CHAOTIC, state_of(CHAOTIC), 10, events=upwards)
    count = len(true.t_events[0])
    times, theta2, _ = section(CHAOTIC)
    assert count > 2
    assert times[:count] == pytest.approx(true.t_events[0], abs=1e-7)
    assert theta2[:count] == pytest.approx(true.y_events[0][:, 1], abs=1e-6)


def test_a_regular_section_is_a_curve_and_a_chaotic_one_a_cloud():
    def cells_filled(setup):
        _, theta2, omega2 = section(setup)
        return (np.histogram2d(np.angle(np.exp(1j * theta2)), omega2, 12)[0] > 0).mean()

    assert cells_filled(Setup(math.radians(15))) < 0.36 < 0.5 < cells_filled(CHAOTIC)


def test_a_pendulum_at_rest_has_an_empty_section():
    assert "never does" in prose(pendulum(theta1=0, plots="poincare divergence"))


@pytest.mark.parametrize("damping", [0, 0.4])
def test_forces_add_up_to_mass_times_acceleration(damping):
    setup = Setup(2, -1, m1=2, m2=0.5, l2=0.7, damping=damping)
    state, h = np.array([2, -1, 1.5, -3.0]), 1e-4
    rates = model.equations(setup)
    around = [
        solve_ivp(lambda t, y: rates(t, *y)[:4], (0, t), state, rtol=1e-12).y[:, -1]
        for t in (-h, h)
    ]
    rods = -1j * np.exp(1j * np.array([around[0], state, around[1]])[:, :2]) * [setup.l1, setup.l2]
    upper, lower = np.diff(rods.cumsum(axis=1), 2, axis=0)[0] / h**2
    first, second = (
        np.conj(force) * 1j * np.exp(1j * angle)
        for force, angle in zip(model.rod_forces(setup, state), state, strict=False)
    )
    assert second - 9.81j * setup.m2 == pytest.approx(setup.m2 * lower, abs=1e-4)
    assert first - second - 9.81j * setup.m1 == pytest.approx(setup.m1 * upper, abs=1e-4)
    assert (abs(model.rod_forces(setup, state)[1].imag) < 1e-12) == (not damping)


def test_the_ghost_solves_the_linear_equations():
    options = {"preset": "chaotic", "duration": 3, "show": "small-angle"}
    ghost = result_of("double-pendulum", options).studies[LinearisedMotion].trajectory
    stiffness = np.linalg.solve([[2, 1], [1, 1]], np.diag([2 * 9.81, 9.81]))
    flow = expm(3 * np.block([[np.zeros((2, 2)), np.eye(2)], [-stiffness, np.zeros((2, 2))]]))
    assert ghost.states[:2, -1] == pytest.approx((flow @ state_of(CHAOTIC))[:2], abs=1e-6)
