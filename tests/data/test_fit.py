"""The fit, against known truths, SciPy's own fit and linear regression."""

import re
import sys

import numpy as np
import pytest
from lab_files import noisy, saved, swing
from scipy.optimize import curve_fit
from support import ROOT, problems, prose, record, table

from sphinx_pendulum import render
from sphinx_pendulum._data import trials
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.fitting import fitted
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._text.numbers import with_error

TIMES = np.arange(301) / 30
THETA = noisy(swing(TIMES)[0], 0.01)
FOUR = "l damping theta omega"


def estimates(system, options, body=""):
    """The values and the errors, without the cost of a picture."""
    source = Source(system, tuple(options.items()), body).with_data_read()
    found = fitted(read_request(source, SiteConfig()).specs[0], no_cache)[1].estimates.values()
    return np.concatenate([(one.value, one.error) for one in found], axis=1)


@pytest.fixture
def data(tmp_path):
    return saved(tmp_path, "t,theta", TIMES, THETA)


@pytest.fixture(scope="module")
def scipys():
    def model(times, length, damping, theta, omega):
        return swing(times, length, damping / length**2, theta, omega)[0]

    values, covariance = curve_fit(model, TIMES, THETA, [0.5, 0.025, 0.7, 0.3], epsfcn=1e-12)
    return values, np.sqrt(np.diag(covariance))


@pytest.mark.parametrize(("length", "theta"), [(0.35, 28), (0.65, 52), (1.5, -10)])
def test_a_poor_guess_leads_to_scipys_answer_from_the_truth(length, theta, data, scipys):
    values, errors = estimates("pendulum", {"data": data, "l": length, "theta": theta, "fit": FOUR})
    assert np.abs((values - scipys[0]) / errors).max() < 1e-3
    assert errors == pytest.approx(scipys[1], rel=1e-3)


def test_a_throw_agrees_with_linear_regression(tmp_path):
    times = np.linspace(0, 1.2, 15)
    heights = noisy(1 + 6 * times - 4.9 * times**2, 0.02)
    options = {"data": saved(tmp_path, "t,y", times, heights), "fit": "g y' y"}
    values, errors = estimates("dynamics", options, "start y = 0\ny'' = -g")
    best, covariance = np.polyfit(times, heights, 2, cov=True)
    assert values == pytest.approx(best * [-2, 1, 1], rel=1e-6)
    assert errors == pytest.approx(np.sqrt(np.diag(covariance)) * [2, 1, 1], rel=1e-4)


@pytest.mark.parametrize("with_speeds", [False, True])
def test_standard_errors_cover_the_truth_as_often_as_they_should(with_speeds, tmp_path):
    times, truth, scores = np.arange(40) / 20, np.array([16.25, 1, 0.1, -0.05]), []
    x = 0.1 * np.exp(-times / 2) * np.cos(4 * times)
    v = -x / 2 - 0.4 * np.exp(-times / 2) * np.sin(4 * times)
    for seed in range(40):
        columns = [noisy(x, 0.004, seed), noisy(v, 0.002, 100 + seed)][: 1 + with_speeds]
        data = saved(tmp_path, "t,x" + ",v" * with_speeds, times, *columns)
        values, errors = estimates("spring-mass", {"data": data, "k": 20, "fit": "k damping x0 v0"})
        scores += [*np.abs(values - truth) / errors]
    # Each range is about 2.5 standard deviations wide to either side, for 160 scores.
    assert np.mean(np.less(scores, 1)) == pytest.approx(0.68, abs=0.1)
    assert np.mean(np.less(scores, 2)) == pytest.approx(0.95, abs=0.045)


def test_every_directive_finds_the_same_pendulum(data, scipys):
    length, damping, theta, omega = scipys[0]
    law = "let l = 60 cm, c = 0\nstart theta = 30°\ntheta'' = -(g/l) sin(theta) - c theta'"
    values, _ = estimates("dynamics", {"data": data, "fit": "l c theta theta'"}, law)
    assert values == pytest.approx([length, damping / length**2, theta, omega], rel=1e-5)
    parts = """let l = 60 cm, a = 30°, w = 0
        anchor top at=(0, 0)
        mass bob from=top length=l angle=a v=(l w cos(a), l w sin(a))
        rod top bob"""
    options = {"data": data, "columns": "top-bob.angle = theta", "fit": "l drag a w"}
    assert estimates("mechanism", options, parts)[0] == pytest.approx(values, rel=1e-5)


def test_bounces_are_fitted_though_their_runs_are_not_smooth(tmp_path):
    ball = {"preset": "bouncing-ball", "duration": 3}
    true = table(render("mechanism", ball))
    data = saved(tmp_path, "t,ball.y", true["t"][::3], noisy(true["ball.y"][::3], 0.005))
    options = ball | {"data": data, "fit": "bounce g", "bounce": 0.6, "g": 8}
    values, errors = estimates("mechanism", options)
    assert np.abs((values - [0.85, 9.81]) / errors).max() < 3
    assert errors[1] < 0.005


def test_the_starts_of_coupled_masses_are_fitted_together(tmp_path):
    slow, fast = 0.05 * np.cos(5 * TIMES), 0.03 * np.cos(np.sqrt(33) * TIMES)
    data = saved(tmp_path, "t,x1", TIMES, noisy(slow + fast, 1e-3))
    options = {"preset": "coupled", "coupling": 5.2, "k": 18, "data": data, "fit": "k coupling x0"}
    found = record(render("spring-mass", options))["fit"]
    assert [found["k"]["value"], found["coupling"]["value"]] == pytest.approx([25, 4], abs=0.03)
    assert found["x0"]["value"] == pytest.approx([0.08, 0.02], abs=1e-3)


def test_the_figure_shows_and_says_what_was_found(data, scipys):
    figure = render("pendulum", {"data": data, "l": 0.6, "fit": FOUR})
    found, (values, errors) = record(figure), scipys
    assert found["setup"]["l"] == found["values"]["l"] == found["fit"]["l"]["value"]
    assert found["data"]["rms"]["theta"] == pytest.approx(0.01, rel=0.1)
    assert f"l = ({values[0]:.5f} ± {errors[0]:.5f}) m" in prose(figure)
    assert "That error assumes" in prose(figure)
    assert "true uncertainty" not in prose(figure)
    assert render("pendulum", {"data": data, "l": 0.6, "fit": FOUR}).svg() == figure.svg()
    frictionless = render("pendulum", {"data": data, "l": 0.6, "fit": "l theta omega"})
    assert "the true uncertainty is larger" in prose(frictionless)


def test_friction_that_is_not_there_comes_to_zero(tmp_path):
    data = saved(tmp_path, "t,theta", TIMES, noisy(swing(TIMES, decay=-0.002)[0], 0.01))
    figure = render("pendulum", {"data": data, "l": 0.6, "damping": 0.01, "fit": FOUR})
    assert record(figure)["fit"]["damping"]["value"] == 0
    assert "c has come to 0" in prose(figure)


def test_a_few_wild_rows_do_not_stop_it(tmp_path):
    theta = THETA.copy()
    theta[[50, 200]] = 2
    data = saved(tmp_path, "t,theta", TIMES, theta)
    values, errors = estimates("pendulum", {"data": data, "l": 0.65, "fit": FOUR})
    assert abs(values[0] - 0.5) < 3 * errors[0] < 0.01


@pytest.mark.parametrize(
    ("value", "error", "unit", "text"),
    [
        (9.8123, 0.0234, "m/s²", "(9.812 ± 0.023) m/s²"),
        (-92.7, 0.0996, "°", "(−92.70 ± 0.10)°"),
        (12345, 678, "", "12340 ± 680"),
        (1.3412e-3, 4.8e-7, "N", "(1.34120 ± 0.00048) × 10⁻³ N"),
        (-1e-5, 0.03, "m", "(0.000 ± 0.030) m"),
        (0.5, 1e-14, "m", "(0.500000000 ± 0.000000050) m"),
    ],
)
def test_a_value_has_the_digits_of_its_error(value, error, unit, text):
    assert with_error(value, error, unit)[2].replace("\xa0", " ") == text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"fit": "l g zeta theta omega"}, "cannot tell l and g apart"),
        ({"fit": "l m zeta theta omega"}, "m cannot be found, because it has no effect on theta"),
        ({"fit": "l", "theta": -5}, "nothing is found.*fit the start"),
        ({"fit": "lenght"}, '"lenght" cannot be fitted.*Allowed: theta, omega, l'),
        ({"fit": "shape"}, "cannot be fitted"),
        ({"fit": "damping zeta"}, "set the same thing"),
        ({"fit": "m", "vary": "m = 1; 2"}, "m is also varied"),
        ({"fit": FOUR, "window": "0 to 0.1 s"}, "4 values that change, too few for 4"),
    ],
)
def test_a_fit_that_cannot_succeed_gives_no_numbers(options, said, data):
    (problem,) = problems("pendulum", {"data": data, "l": 0.6} | options)
    assert re.search(said, problem)


def test_noise_and_degrees_are_not_fitted(tmp_path):
    noise = saved(tmp_path, "t,theta", TIMES, noisy(0 * TIMES, 0.3))
    assert "nothing is found" in problems("pendulum", {"data": noise, "fit": FOUR})[0]
    degrees = saved(tmp_path, "t,theta", TIMES, np.degrees(THETA))
    assert "looks like degrees" in problems("pendulum", {"data": degrees, "fit": FOUR})[-1]


def test_for_chaos_the_window_that_is_offered_works(tmp_path):
    start = {"theta1": 130, "theta2": -100}
    render("double-pendulum", start | {"damping": 0.02}).save(data := tmp_path / "real.csv")
    options = start | {"data": data, "columns": "theta1; theta2", "l1": 1.1, "fit": "l1 theta1"}
    (problem,) = problems("double-pendulum", options)
    window = re.search(r"chaotic.* :window: (0 to [\d.]+ s)", problem)[1]
    values, _ = estimates("double-pendulum", options | {"window": window})
    assert values == pytest.approx([1, np.radians(130)], rel=0.1)


def test_the_work_is_bounded_and_reported(data, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(trials, "WORK", 1e5)
    said = []
    with progress.reporting(said.append):
        (problem,) = problems("pendulum", {"data": data, "l": 0.6, "fit": FOUR})
    assert "would take too long. Use a shorter window" in problem
    assert 5 < len(said) < 70
    assert re.fullmatch(r"fitting, at [\d.]+ s of 10 s", said[-1])


def test_without_scipy_the_message_says_what_to_install(data, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.optimize", None)
    assert (
        'pip install "sphinx-pendulum[fit]"' in problems("pendulum", {"data": data, "fit": "l"})[0]
    )


def test_the_manuals_sample_gives_the_g_that_it_was_simulated_with():
    options = {"data": ROOT / "example_docs/swing.csv", "l": 0.5, "g": 8}
    values, errors = estimates("pendulum", options | {"fit": "g damping theta omega"})
    assert np.abs((values - [9.81, 0.015, np.radians(35), 0]) / errors).max() < 2
    assert errors[0] < 0.002
