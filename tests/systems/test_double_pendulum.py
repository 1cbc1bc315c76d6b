import math

import numpy as np
import pytest
import sympy
from scipy.integrate import solve_ivp
from support import REFERENCE, pendulum, problems, prose, record, table

from sphinx_pendulum._systems.double_pendulum.model import equations
from sphinx_pendulum._systems.double_pendulum.options import PRESETS, Setup

STATE = ("theta1", "theta2", "omega1", "omega2")


def test_equations_follow_from_the_lagrangian():
    setup = Setup(l1=1.2, l2=0.7, m1=2, m2=0.5, g=3.7, damping=0.3)
    t = sympy.Symbol("t")
    angles = sympy.Matrix([sympy.Function("a")(t), sympy.Function("b")(t)])
    speeds = angles.diff(t)
    upper = setup.l1 * sympy.Matrix([sympy.sin(angles[0]), -sympy.cos(angles[0])])
    lower = upper + setup.l2 * sympy.Matrix([sympy.sin(angles[1]), -sympy.cos(angles[1])])
    lagrangian = sum(
        mass * (at.diff(t).dot(at.diff(t)) / 2 - setup.g * at[1])
        for mass, at in ((setup.m1, upper), (setup.m2, lower))
    )
    rayleigh = setup.damping / 2 * (speeds[0] ** 2 + (speeds[1] - speeds[0]) ** 2)
    residuals = [
        lagrangian.diff(speed).diff(t) - lagrangian.diff(angle) + rayleigh.diff(speed)
        for angle, speed in zip(angles, speeds, strict=True)
    ]
    evaluate = sympy.lambdify([*angles, *speeds, *speeds.diff(t)], residuals)
    for state in np.random.default_rng(1).uniform(-6, 6, (50, 4)):
        assert evaluate(*state, *equations(setup)(0, *state)[2:4]) == pytest.approx(
            [0, 0], abs=1e-11
        )


@pytest.mark.parametrize(
    "name", [n for n, c in REFERENCE.items() if c["kind"] == "double_pendulum"]
)
def test_agrees_with_the_reference(name):
    given = REFERENCE[name]["setup"]
    keys = {"m": "masses", "l": "lengths", "theta": "theta_deg", "omega": "omega_deg_s"}
    options = {f"{ours}{i + 1}": given[theirs][i] for ours, theirs in keys.items() for i in (0, 1)}
    run = table(pendulum(**options, g=given["g"], damping=given["damping"], duration=10))
    for time, *state in REFERENCE[name]["states"]:
        ours = [run[column][round(100 * time)] for column in STATE]
        assert ours == pytest.approx(state, abs=1e-8 if time <= 5 else 1e-6, rel=0)


@pytest.mark.parametrize(
    "options",
    [*({"preset": p} for p in PRESETS if p != "chaos-fan"), {"preset": "chaotic", "m2": 100}],
)
def test_drift_over_a_minute(options):
    figure = pendulum(**options, duration=60, plots="none", trail="none")
    setup, run = record(figure)["setup"], table(figure)
    scale = (setup["m1"] + setup["m2"]) * 9.81 * 2
    assert np.abs(run["total"] - run["total"][0]).max() / scale <= 1e-9
    assert 0 < record(figure)["energy_drift"] <= 1e-9
    assert not figure.warnings


def test_reliable_time_is_when_scipy_disagrees():
    figure = pendulum("chaotic", integrator="rk4")
    run = table(figure)
    start = [math.radians(120), math.radians(-10), 0, 0]
    rates = equations(Setup())
    true = solve_ivp(
        lambda t, y: rates(t, *y), (0, 20), start, "DOP853", run["t"], rtol=1e-13, atol=1e-13
    ).y
    apart = np.hypot(np.sin(true[:2]).sum(0) - run["x2"], np.cos(true[:2]).sum(0) + run["y2"])
    assert record(figure)["reliable_until"] == pytest.approx(
        run["t"][np.argmax(apart > 0.02)], abs=0.02
    )
    assert "reliable for the first 16.1 s" in prose(figure)


@pytest.mark.parametrize("m2", [1, 100])
def test_the_default_integrator_is_one_percent_from_scipy_at_its_reliable_time(m2):
    figure = pendulum("large-swing", m2=m2, duration=30, plots="none")
    run, rates = table(figure), equations(Setup(m2=m2))
    start, tight = np.radians([135, 135, 0, 0]), {"rtol": 3e-14, "atol": 1e-14}
    true = solve_ivp(lambda t, y: rates(t, *y), (0, 30), start, "DOP853", run["t"], **tight).y
    apart = np.hypot(np.sin(true[:2]).sum(0) - run["x2"], np.cos(true[:2]).sum(0) + run["y2"])
    # The error grows in bursts, so its size at that time says more than the time does.
    worst = apart[run["t"] <= record(figure)["reliable_until"]].max()
    assert worst == pytest.approx(0.02, rel=0.4)


def test_a_regular_run_holds_throughout():
    assert record(pendulum("gentle-swing"))["reliable_until"] is None


@pytest.mark.parametrize(
    "options", [{"g": 0, "omega1": 200}, {"preset": "chaotic", "damping": 0.5}]
)
def test_drift_is_meaningful_without_gravity_and_with_friction(options):
    assert 0 < record(pendulum(**options))["energy_drift"] < 1e-9


def test_drift_warns_with_the_default_integrator_only(monkeypatch):
    assert not pendulum("chaotic", integrator="euler", duration=2).warnings
    monkeypatch.setattr("sphinx_pendulum._numerics.solving.TOLERANCE", 1e-2)
    figure = pendulum("chaotic")
    assert record(figure)["energy_drift"] > 1e-4
    assert [warning.kind for warning in figure.problems] == ["accuracy"]


@pytest.mark.parametrize("mode", ["slow", "fast"])
def test_a_normal_mode_keeps_its_shape(mode):
    run = table(pendulum(mode=mode, theta1=0.1, l1=1.2, l2=0.5, m2=3, duration=5))
    ratio = run["theta2"][0] / run["theta1"][0]
    assert (ratio > 0) == (mode == "slow")
    assert run["theta2"] == pytest.approx(ratio * run["theta1"], abs=1e-6)


def test_mode_and_theta2_contradict_each_other():
    assert "Keep one" in problems("double-pendulum", {"mode": "slow", "theta2": 1})[0]


def release(**options):
    setup = record(pendulum(**options, duration=0.1))["setup"]
    return [round(math.degrees(setup[name]), 9) for name in STATE]


def test_seeds_roll_the_same_release_in_every_version():
    assert release(seed=1) == [55, -14, 0, 0]
    rolls = np.array([release(seed=seed) for seed in range(30)])
    assert ((rolls[:, 0] >= 40) & (rolls[:, 0] <= 180)).all()
    assert len(np.unique(rolls, axis=0)) == 30


@pytest.mark.parametrize("start", [{}, {"seed": 3}, {"preset": "chaotic"}, {"mode": "fast"}])
def test_authored_angular_speeds_survive(start):
    assert release(**start, omega1=30, omega2=-5)[2:] == [30, -5]


def test_any_part_of_a_release_stops_the_roll():
    assert release(omega2=50) == [0, 0, 0, 50]


def test_a_setup_is_recognised_by_its_numbers():
    typed = pendulum(theta1="2π/3", theta2=-10, l1="100 cm", duration=1)
    assert record(typed)["preset"] == "chaotic"
    assert prose(typed).startswith("Chaotic.")
    for nudge in ({"theta1": 120.000001}, {"m2": 1.01}, {"omega1": 1e-3}, {"g": "mars"}):
        nudged = pendulum("chaotic", **nudge, duration=1)
        assert record(nudged)["preset"] is None
        assert "Chaotic" not in prose(nudged)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"theta1": 0}, "nothing moves", "Watch"),
        ({"theta1": 180, "theta2": 180}, "unstable balance", "Watch"),
        ({"theta1": 10, "mode": "fast", "m2": 100}, "stay within", "period"),
        ({"theta1": 10, "mode": "slow", "damping": 20}, "Friction", "period"),
        ({"theta1": 40}, "too little", "first goes over"),
        ({"theta1": 5, "mode": "fast"}, "fast normal mode", "slow"),
        (
            {"preset": "gentle-swing", "integrator": "euler", "step": 0.02},
            "visibly wrong",
            "repeats",
        ),
        ({"preset": "chaotic", "duration": 1}, "Chaotic", "over the top"),
        ({"preset": "chaotic", "plots": "energy", "damping": 1}, "can only fall", "Phase portrait"),
        ({"preset": "upside-down"}, "returns at the other", "level line"),
    ],
)
def test_the_explanation_fits_the_run(options, said, unsaid):
    text = prose(pendulum(**options))
    assert said in text
    assert unsaid not in text
