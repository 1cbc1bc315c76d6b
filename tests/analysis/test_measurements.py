"""Periods and modes against closed forms."""

import math

import numpy as np
import pytest
from scipy.special import ellipk
from support import pendulum, problems, prose, record, table

from sphinx_pendulum import render

G = 9.81
TOP = "anchor top at=(0, 0)\n"
DOUBLE = np.sqrt(G * (2 + np.array([-1, 1]) * math.sqrt(2)))


def values(body="", **options):
    return record(render("mechanism", {"plots": "none", "duration": 1} | options, body))["values"]


def test_the_double_pendulums_modes():
    figure = pendulum("chaotic", duration=1)
    assert record(figure)["values"]["modes"] == pytest.approx(DOUBLE, rel=1e-9)
    assert "2.397 rad/s, 5.787 rad/s" in prose(figure)
    damped = pendulum(theta1=5, l1=1.2, l2=0.5, m2=3, damping=2, duration=1)
    squares = np.linalg.eigvals(np.linalg.solve([[4.8, 1.5], [1.2, 0.5]], np.diag([4 * G, G])))
    assert record(damped)["values"]["modes"] == pytest.approx(np.sqrt(np.sort(squares)), rel=1e-9)
    assert "modes" not in record(pendulum(omega1=9, g=0, duration=1))["values"]


@pytest.mark.parametrize(
    ("body", "options", "modes"),
    [
        ("", {"preset": "pendulum"}, [G**0.5]),
        ("", {"preset": "elastic-pendulum"}, [G**0.5, 2 * G**0.5]),
        ("", {"preset": "conical-pendulum"}, [G**0.5] * 2),
        ("", {"preset": "resonance"}, np.sqrt(G / np.array([1.6, 1, 0.5]))),
        (
            "",
            {"preset": "triple-pendulum"},
            np.sqrt(G * np.polynomial.laguerre.lagroots([0, 0, 0, 1])),
        ),
        (f"{TOP}mass a at=(0.6, 0.8)\nmass b at=(0.6, 1.8)\nrod top a\nrod a b", {}, DOUBLE),
        (f"{TOP}mass a at=(0, -1) m=2\nspring top a k=50 damping=1", {}, [5]),
        ("mass a at=(0, 0) v=(1, 0)\nmass b at=(1, 0)\nspring a b k=8", {"g": 0}, [4]),
        (f"{TOP}mass a at=(1, 0)\nstring top a k=981", {}, [(G / 1.01) ** 0.5, 981**0.5]),
    ],
)
def test_a_small_mechanisms_modes(body, options, modes):
    assert values(body, **options)["modes"] == pytest.approx(modes, rel=1e-6)


@pytest.mark.parametrize(
    "body",
    [
        "mass a at=(0, 0)",
        "mass a at=(0, 0)\nmass b at=(1, 0)\nspring a b k=8",
        "floor\nmass a at=(0, 1)",
        f"{TOP}mass a at=(0, 1)\nrod top a",
    ],
    ids=["falls", "falls in a pair", "bounces", "balances"],
)
def test_what_has_no_stable_rest_has_no_modes(body):
    assert "modes" not in values(body)


@pytest.mark.parametrize("release", [10, 90, 170])
def test_a_swings_period_is_the_elliptic_integral(release):
    angle = math.radians(release)
    body = f"{TOP}mass a at=({math.sin(angle):.17f}, {-math.cos(angle):.17f})\nrod top a"
    expected = 4 * ellipk(math.sin(angle / 2) ** 2) / math.sqrt(G)
    assert values(body, duration=5.5)["period"] == pytest.approx(expected, rel=1e-8)


def test_other_periods_are_in_the_summary_and_the_role(project):
    assert values(preset="conical-pendulum", duration=2)["period"] == pytest.approx(
        math.tau * math.sqrt(0.8 / G)
    )
    spinning = pendulum(omega1=90, omega2=90, g=0, duration=9)
    assert record(spinning)["values"]["period"] == pytest.approx(4)
    figure = ".. double-pendulum::\n   :name: f\n   :mode: slow\n   :theta1: 1\n"
    project.write("index.rst", f"{figure}\n:pendulum:`f.period`, :pendulum:`f.modes`")
    assert project.build() == ""
    assert (
        project.page().select(".body > p")[-1].text.replace("\xa0", " ")
        == "2.62 s, 2.397 rad/s, 5.787 rad/s"
    )
    assert "The motion repeats every 4 s." in prose(spinning)
    assert project.page().select_one(".pendulum-prose p").text.count("2.6") == 1


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "small-swing"},
        {"preset": "chaotic"},
        {"mode": "slow", "damping": 0.1},
        {"mode": "slow", "duration": 2},
        {"theta1": 0},
    ],
    ids=str,
)
def test_what_does_not_repeat_has_no_period(options):
    figure = pendulum(**options, plots="none", trail="none")
    assert "period" not in record(figure)["values"]
    assert "repeats every" not in prose(figure)


def test_the_phase_of_a_springs_drive():
    options = {"drive": 2, "drive-frequency": "3 rad/s", "x0": 0, "duration": 3}
    figure = render("spring-mass", options | {"drive-phase": 90})
    run = table(figure)
    assert run["driving_force"] == pytest.approx(2 * np.cos(3 * run["t"]))
    assert run["x"] == pytest.approx((np.cos(3 * run["t"]) - np.cos(5 * run["t"])) / 8, abs=1e-8)
    assert record(figure)["values"]["drive-phase"] == math.pi / 2
    assert "A = 2 N, Ω = 3 rad/s, φ₀ = 90°" in prose(figure)
    steady = options | {"drive-phase": 90, "drive-frequency": "0 Hz"}
    assert "constant force" in prose(render("spring-mass", steady))
    assert "no effect" in problems("spring-mass", {"drive-phase": 90})[0]
