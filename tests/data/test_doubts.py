"""A fit gives the right number or says why it may not have, and leaves a right one alone."""

import re

import numpy as np
import pytest
from lab_files import found, noisy, saved, swing
from scipy.integrate import solve_ivp
from support import problems, prose, record

from sphinx_pendulum import render
from sphinx_pendulum._data import doubts

TIMES = np.arange(120) / 30
SPRING = noisy(0.05 * np.cos(5 * TIMES), 5e-4)


def test_a_fit_never_ends_worse_than_its_start(tmp_path):
    """Over its first swings, a drive near resonance looks like another stiffness."""

    def rates(t, state):
        return state[1], -4 * state[0] - 0.02 * state[1] + 0.3 * np.cos(1.8 * t + 1)

    times = np.arange(200) / 5
    true = solve_ivp(rates, (0, 40), [1.2, 1], "DOP853", times, rtol=1e-10, atol=1e-12).y[0]
    measured = noisy(true, 0.035, seed=1)
    law = """let w = 2, b = 0.02, A = 0.3, W = 1.8, p = 1
        start x = 1.2, x' = 1
        x'' = -w^2 x - b x' + A cos(W t + p)"""
    options = {"data": saved(tmp_path, "t,x", times, measured), "fit": "w b A W p x x'"}
    figure = render("dynamics", options, law)
    assert record(figure)["data"]["rms"]["x"] <= np.sqrt(np.mean((measured - true) ** 2))
    assert found(figure, "W")[0] == pytest.approx(1.8, abs=0.005)


@pytest.mark.parametrize(
    ("degrees", "noise", "start", "kind"),
    [(1, 0.03, 1, "warnings"), (2, 0.03, 20, "warnings"), (1, 0.1, 10, "advice")],
)
def test_a_few_degrees_do_not_pass_for_radians(degrees, noise, start, kind, tmp_path):
    theta = np.degrees(swing(TIMES, decay=0, theta=np.radians(degrees), omega=0)[0])
    data = saved(tmp_path, "t,theta", TIMES, noisy(theta, noise))
    options = {"data": data, "l": 0.5, "theta": start, "fit": "g theta", "plots": "none"}
    (message,) = getattr(render("pendulum", options), kind)
    remedy = re.search(r"degrees.* :columns: (.*?)\. ", message)[1]
    mended = render("pendulum", options | {"columns": remedy})
    value, error = found(mended, "g")
    assert abs(value - 9.81) < 3 * error
    assert not mended.warnings + mended.advice


@pytest.mark.parametrize(("size", "start"), [(0.5, 30), (0.3, 10)])
@pytest.mark.parametrize("are_degrees", [True, False])
def test_half_a_degree_is_doubted_if_degrees_give_the_usual_g(size, start, are_degrees, tmp_path):
    """Read in radians, such a swing gives a g that is 1 to 3 % too large."""
    unit = np.radians(1) if are_degrees else 1
    theta = swing(TIMES, decay=0, theta=size * unit, omega=0)[0] / unit
    data = saved(tmp_path, "t,theta", TIMES, noisy(theta, 0.01))
    options = {"data": data, "l": 0.5, "theta": start, "fit": "g theta", "plots": "none"}
    figure = render("pendulum", options)
    assert ["may be in degrees" in advice for advice in figure.advice] == [True] * are_degrees
    assert not figure.warnings


def test_half_a_degree_gets_a_warning_if_its_period_stays_as_it_decays(tmp_path):
    theta = np.degrees(swing(TIMES, decay=0.3, theta=np.radians(0.45), omega=0)[0])
    data = saved(tmp_path, "t,theta", TIMES, noisy(theta, 0.003))
    options = {"data": data, "l": 0.5, "g": 9, "fit": "g theta damping", "plots": "none"}
    assert "looks like degrees" in render("pendulum", options).warnings[0]


def test_radians_whose_period_falls_as_they_decay_are_fitted_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(doubts, "fit", lambda *_: pytest.fail("It was fitted in degrees too."))
    times = 2 * TIMES
    data = saved(tmp_path, "t,theta", times, noisy(swing(times, decay=0.3, theta=1)[0], 0.003))
    options = {"data": data, "l": 0.5, "fit": "g theta omega damping", "plots": "none"}
    figure = render("pendulum", options | {"theta": 50})
    assert found(figure, "g")[0] == pytest.approx(9.81, abs=0.01)
    assert not figure.warnings + figure.advice


@pytest.mark.parametrize(("radians", "start"), [(1, 1), (2, 20), (0.7, 40)])
def test_radians_get_no_warning_even_from_a_start_that_suggests_degrees(radians, start, tmp_path):
    theta = swing(TIMES, decay=0, theta=radians, omega=0)[0]
    data = saved(tmp_path, "t,theta", TIMES, noisy(theta, 0.02))
    options = {"data": data, "l": 0.5, "theta": start, "fit": "g theta", "plots": "none"}
    figure = render("pendulum", options)
    value, error = found(figure, "g")
    assert abs(value - 9.81) < 3 * error
    assert not figure.warnings


@pytest.mark.parametrize(
    ("rows", "said"),
    [(0.8, "less than a row for each swing"), (2.3, "only 2.3 rows for each swing"), (4.3, "")],
)
def test_rows_that_are_far_apart_get_advice(rows, said, tmp_path):
    times = np.arange(12) * 2 * np.pi / 5 / rows
    data = saved(tmp_path, "t,x", times, noisy(0.1 * np.cos(5 * times), 0.001))
    figure = render("spring-mass", {"data": data, "k": 24, "fit": "k x0", "plots": "none"})
    assert found(figure, "k")[0] == pytest.approx(25, abs=0.1)
    assert [said in advice for advice in figure.advice] == ([True] if said else [])
    assert ("other values may fit as well" in prose(figure)) == bool(said)
    assert not figure.warnings


@pytest.mark.parametrize("k", [20, 32])
def test_peaks_alone_give_no_wrong_number(k, tmp_path):
    times = np.array([0, 2, 5, 7, 9, 11, 13, 15]) * 2 * np.pi / 5
    data = saved(tmp_path, "t,x", times, 0.1 * np.exp(-times / 10))
    said = problems("spring-mass", {"data": data, "k": k, "damping": 0.2, "fit": "k x0"})
    assert "less than a row for each swing" in said[-1]


def test_a_model_that_parts_at_once_gives_advice_or_no_number(tmp_path):
    options = {"k": 24, "x0": 0.05, "plots": "none"}
    shifted = saved(tmp_path, "t,x", TIMES, SPRING + 0.012)
    figure = render("spring-mass", options | {"data": shifted, "fit": "k x0 v0"})
    assert re.search("parts from x at once.*x.zero", figure.advice[0])
    assert "the true uncertainty is larger" in prose(figure)
    assert not figure.warnings
    # With this start, least squares gives a g that is ten standard errors too large.
    theta = noisy(swing(TIMES, decay=0, theta=np.radians(30), omega=0)[0], 0.005)
    data = saved(tmp_path, "t,theta", TIMES, theta)
    said = problems("pendulum", {"data": data, "l": 0.5, "theta": 39.5, "fit": "g"})
    assert re.search("nothing is found.*fit the start", said[0])


@pytest.mark.parametrize("fit", ["none", "k x0 v0"])
@pytest.mark.parametrize("factor", [100, 1000])
def test_lengths_without_a_unit_get_a_warning_whose_remedy_works(factor, fit, tmp_path):
    data = saved(tmp_path, "t,x", TIMES, factor * SPRING)
    options = {"data": data, "k": 25, "x0": 0.05, "fit": fit}
    (warning,) = render("spring-mass", options).warnings
    remedy = re.search(r"look like pixels.* :columns: (.*?)\. ", warning)[1]
    mended = render("spring-mass", options | {"columns": remedy})
    assert record(mended)["data"]["rms"]["x"] == pytest.approx(5e-4, rel=0.1)
    assert not mended.warnings + mended.advice


@pytest.mark.parametrize(
    ("heading", "values", "options"),
    [
        ("x", SPRING + 1.5, {}),
        ("x", 100 * SPRING, {"x0": 4}),
        ("x", 100 * SPRING, {"x0": 0}),
        ("x", 40 * SPRING, {"vary": "x0 = 0.05; 2"}),
        ("x (m)", 2000 * SPRING, {}),
        ("x (m)", 2000 * SPRING, {"x0": 0}),
    ],
)
def test_what_may_be_metres_gets_a_figure_and_no_warning(heading, values, options, tmp_path):
    data = saved(tmp_path, f"t,{heading}", TIMES, values)
    assert not render("spring-mass", {"data": data} | options).warnings


def test_a_poor_guess_of_a_large_motion_gets_no_warning(tmp_path):
    options = {"data": saved(tmp_path, "t,y", TIMES, noisy(10 * TIMES**2, 0.1)), "fit": "a"}
    figure = render("dynamics", options, "let a = 0.2\nstart y = 0 m\ny'' = a")
    assert found(figure, "a")[0] == pytest.approx(20, abs=0.01)
    assert not figure.warnings


def test_a_fitted_angle_is_no_mistake_of_the_authors(tmp_path):
    data = saved(tmp_path, "t,x", TIMES, noisy(np.cos(2 * TIMES + 3.6), 0.01))
    figure = render("dynamics", {"data": data, "fit": "p"}, "let p = 3\nx = cos(2 t + p)")
    assert found(figure, "p")[0] == pytest.approx(3.6, abs=0.005)
    assert not figure.warnings
    parts = "let p = 3\nanchor top at=(0, 0)\nmass b at=(cos(p), sin(p))\nrod top b"
    theta = swing(TIMES[:30], 1, 0, 3.6 - 1.5 * np.pi, 0)[0]
    data = saved(tmp_path, "t,b.x", TIMES[:30], noisy(np.sin(theta), 0.002))
    figure = render("mechanism", {"data": data, "fit": "p", "set": "p = 3.5"}, parts)
    assert found(figure, "p")[0] == pytest.approx(3.6, abs=0.005)
    assert not figure.warnings


def test_dry_friction_is_fitted(tmp_path):
    times = np.arange(40) / 10
    since_top = times - 0.8 / 0.34
    x = 0.8**2 / 0.68 - np.where(since_top < 0, 0.34, 0.26) * since_top**2 / 2
    options = {"data": saved(tmp_path, "t,x", times, noisy(x, 0.001)), "fit": "a f x'"}
    law = "let a = 0.25, f = 0.02\nstart x = 0 m, x' = 0.7\nx'' = -a - f sign(x')"
    figure = render("dynamics", options, law)
    assert [found(figure, name)[0] for name in "af"] == pytest.approx([0.3, 0.04], abs=0.002)
