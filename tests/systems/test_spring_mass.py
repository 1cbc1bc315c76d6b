import gzip
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REFERENCE, content, problems, prose, record, table

from sphinx_pendulum import render
from sphinx_pendulum._systems.spring_mass.model import response
from sphinx_pendulum._systems.spring_mass.options import PRESETS, Setup


def spring(**options):
    return render("spring-mass", options)


@pytest.mark.parametrize("name", ["spring_resonance", "spring_critical_driven"])
def test_agrees_with_the_reference(name):
    setup = dict(REFERENCE[name]["setup"])
    drive = {"drive": setup.pop("drive_amplitude")}
    run = table(spring(drive_frequency=f"{setup.pop('drive_omega_rad_s')} rad/s", **drive, **setup))
    assert list(run)[:3] == ["t", "x", "v"]
    for time, *state in REFERENCE[name]["states"]:
        assert [run[key][round(100 * time)] for key in "xv"] == pytest.approx(
            state, abs=1e-8, rel=0
        )


@settings(max_examples=40)
@given(
    zeta=st.floats(0.02, 0.95) | st.just(1.0) | st.floats(1.05, 5),
    m=st.floats(0.1, 10),
    k=st.floats(1, 100),
    start=st.tuples(st.integers(-100, 100), st.integers(-300, 300)),
    drive=st.sampled_from([0, 1, -5]),
    omega=st.floats(0.5, 15),
)
def test_agrees_with_the_closed_forms(zeta, m, k, start, drive, omega):
    x0, v0 = np.array(start) / 100
    options = {"drive": drive, "drive-frequency": f"{omega} rad/s", "plots": "none", "show": "none"}
    figure = spring(m=m, k=k, zeta=zeta, x0=x0, v0=v0, duration=4, **options)
    run = table(figure)
    t, natural = run["t"], math.sqrt(k / m)
    steady = drive / (k - m * omega**2 + 2j * zeta * natural * m * omega)
    a, b = x0 - steady.imag, v0 - omega * steady.real
    b += zeta * natural * a
    rate = natural * math.sqrt(abs(1 - zeta**2))
    if zeta == 1:
        free = a + b * t
    elif zeta < 1:
        free = a * np.cos(rate * t) + b * np.sin(rate * t) / rate
    else:
        free = a * np.cosh(rate * t) + b * np.sinh(rate * t) / rate
    expected = free * np.exp(-zeta * natural * t) + (steady * np.exp(1j * omega * t)).imag
    assert np.abs(run["x"] - expected).max() < 1e-8
    assert record(figure)["energy_drift"] < 1e-8


def test_undamped_resonance_grows_as_the_closed_form_says():
    figure = spring(x0=0, drive=30, duration=30)
    t = table(figure)["t"]
    expected = 30 / 50 * (np.sin(5 * t) - 5 * t * np.cos(5 * t))
    assert np.abs(table(figure)["x"] - expected).max() < 1e-8
    assert "without limit" in prose(figure)


def test_a_sweep_has_the_stated_frequency_at_each_instant():
    run = table(spring(preset="sweep"))
    force = run["driving_force"]
    before = np.flatnonzero(force[:-1] * force[1:] < 0)
    zeros = run["t"][before] + 0.01 * force[before] / (force[before] - force[before + 1])
    middles = (zeros[1:] + zeros[:-1]) / 2
    assert math.pi / np.diff(zeros) == pytest.approx(2 + 8 * middles / 40, rel=1e-3)


def test_the_resonance_curve_is_what_a_long_run_settles_to():
    run = table(spring(count=3, damping=2, drive=1, drive_frequency="6 rad/s", duration=25))
    (steady,) = response(Setup(count=3, coupling=25, damping=2), np.array([6.0]))
    expected = (steady * np.exp(6j * run["t"][-200:])).imag
    assert run["x1"][-200:] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("count", [2, 5, 50])
def test_a_normal_mode_of_a_row_has_its_textbook_frequency(count):
    shape = 0.1 * np.sin(2 * np.pi * np.arange(1, count + 1) / (count + 1))
    frequency = 10 * math.sin(math.pi / (count + 1))
    figure = spring(count=count, x0=shape.tolist(), duration=3)
    run = table(figure)
    assert run["x1"] == pytest.approx(shape[0] * np.cos(frequency * run["t"]), abs=1e-8)
    assert f"{frequency:.4g}" in prose(figure)


def test_coupled_masses_beat():
    figure = spring(preset="coupled")
    run, slow, fast = table(figure), 5, math.sqrt(33)
    assert run["x2"] == pytest.approx(
        0.075 * (np.cos(slow * run["t"]) - np.cos(fast * run["t"])), abs=1e-8
    )
    assert "back every 8.44 s" in prose(figure)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["ω₀ = 5 rad/s (0.796 Hz)", "1.26 s", "undamped"]),
        (
            {"preset": "resonance"},
            ["ζ = 0.2 and Q = 2.5", "peaks at 4.8 rad/s", "3 m, lagging by 90°"],
        ),
        ({"damping": 10}, ["Critically damped.", "no peak"]),
        ({"preset": "critical", "m": 4}, ["The oscillator is critically damped"]),
        ({"preset": "critical", "damping": 20}, ["The oscillator is overdamped"]),
        ({"preset": "overdamped", "show": "envelope"}, ["No envelope"]),
        ({"x0": 0}, ["nothing moves"]),
    ],
)
def test_the_explanation_is_computed_from_the_setup(options, expected):
    text = prose(spring(**options))
    assert [part for part in expected if part not in text] == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("0.5 Hz", math.pi),
        ("2π rad/s", math.tau),
        ("Natural", 5),
        ("2 to 10 rad/s", [2, 10]),
        ("0,5 Hz to 10rad/s", [math.pi, 10]),
    ],
)
def test_frequencies(typed, expected):
    setup = record(spring(drive=1, drive_frequency=typed, duration=1))["setup"]
    assert setup["drive_frequency"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"damping": 1, "zeta": 1}, "Keep one"),
        ({"drive-frequency": 5}, "5 rad/s or 5 Hz"),
        ({"drive-frequency": "2 to 1e1"}, "has no unit"),
        ({"count": 3, "x0": "0.1; 0"}, "2 values, but count is 3"),
        ({"m": 0}, "m: "),
        ({"k": -1}, "k: "),
        ({"count": 51}, "1 to 50"),
        ({"k": 1e9, "m": 1e-6}, "too long"),
    ],
)
def test_bad_input(options, expected):
    (problem,) = problems("spring-mass", options)
    assert expected in problem


def test_a_fast_motion_suggests_a_speed():
    (warning,) = spring(k=1e5, duration=0.4).warnings
    assert ":speed: 0.04" in warning
    assert spring(k=1e5, duration=0.4, speed=0.04).warnings == []


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_are_recognised_and_clean(preset):
    figure = spring(preset=preset, explanation="full", language="de")
    assert record(figure)["preset"] == preset
    assert content(figure, "pdf").startswith(b"%PDF")
    assert figure.warnings == []


def test_size_of_the_default_figure():
    assert len(gzip.compress(spring().svg().encode())) <= 16_000


@pytest.mark.filterwarnings("error")
def test_masses_with_no_coupling_move_alone():
    run = table(spring(count=4, coupling=0, x0="0.1; 0.1; 0; 0", duration=1))
    assert run["x1"] == pytest.approx(0.1 * np.cos(5 * run["t"]), abs=1e-8)
    assert run["x2"] == pytest.approx(0.1, abs=1e-8)


def test_the_reliable_time_is_relative_to_the_largest_displacement():
    figure = spring(integrator="euler", step=0.001, duration=2)
    run = table(figure)
    apart = np.abs(run["x"] - 0.15 * np.cos(5 * run["t"])) / np.abs(run["x"]).max()
    assert record(figure)["reliable_until"] == pytest.approx(
        run["t"][np.argmax(apart > 0.01)], abs=0.01
    )
