"""An instrument's zero and scale, against SciPy's fit and linear regression."""

import re

import numpy as np
import pytest
from lab_files import SWING, found, noisy, saved, swing
from plotted import charts
from scipy.optimize import curve_fit
from support import problems, prose, record

from sphinx_pendulum import render

TIMES = np.arange(120) / 30
THETA = swing(TIMES)[0]


def test_a_sensors_zero_agrees_with_scipy(tmp_path):
    def model(times, k, x0, zero):
        return zero + x0 * np.cos(np.sqrt(k) * times)

    read = noisy(model(TIMES, 25, 0.05, 1.5), 0.001)
    values, covariance = curve_fit(model, TIMES, read, [25, 0.05, 1.5])
    data = saved(tmp_path, "t,x (cm)", TIMES, 100 * read)
    figure = render("spring-mass", {"data": data, "k": 18, "fit": "x.zero k x0"})
    ours = np.transpose([found(figure, name) for name in ("k", "x0", "x.zero")])
    assert ours[0] == pytest.approx(values, rel=1e-5)
    assert ours[1] == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-3)
    assert charts(figure)[0].dots[0].y == pytest.approx(read - values[2], abs=1e-5)
    assert figure.role_texts[0]["x-zero"].startswith("1.500")
    assert record(figure)["values"]["x-zero-error"] == ours[1, 2]


def test_a_zero_and_a_scale_alone_are_a_linear_regression(tmp_path):
    volts = noisy(2.5 - 0.8 * THETA, 0.004)
    data = saved(tmp_path, "t,theta (V)", TIMES, volts)
    figure = render("pendulum", SWING | {"data": data, "fit": "θ.scale theta.zero"})
    best, covariance = np.polyfit(THETA, volts, 1, cov=True)
    ours = np.transpose([found(figure, "theta.scale"), found(figure, "theta.zero")])
    assert ours[0] == pytest.approx(best, rel=1e-5)
    assert ours[1] == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-3)
    assert re.search(r"θ.scale = \(−0.0139\d+ ± [\d.]+\) V/°, θ.zero = \(2.50.*\) V", prose(figure))
    assert record(figure)["data"]["rms"]["theta"] == pytest.approx(0.004 / 0.8, rel=0.1)


def test_a_film_in_pixels_gives_g_and_an_outline(tmp_path):
    across = noisy(320 + 400 * np.sin(THETA), 0.5)
    down = noisy(90 + 400 * np.cos(THETA), 0.5, seed=1)
    options = SWING | {"data": saved(tmp_path, "t,x,y", TIMES, across, down), "g": 8}
    (warning,) = render("pendulum", options).warnings
    remedy = re.search(r"For pixels, add (.*) to fit", warning)[1]
    figure = render("pendulum", options | {"fit": f"g {remedy}"})
    truth = {"g": 9.81, "x.zero": 320, "x.scale": 800, "y.zero": 90, "y.scale": -800}
    for name, true in truth.items():
        value, error = found(figure, name)
        assert abs(value - true) < 3 * error < 0.02 * abs(true)
    assert "grey outline" in prose(figure)
    assert not figure.warnings + figure.advice


@pytest.mark.parametrize("fit", ["theta.zero", "theta.zero theta.scale"])
@pytest.mark.parametrize("zero", [-20, 175])
def test_an_encoder_may_wrap_anywhere(zero, fit, tmp_path):
    data = saved(tmp_path, "t,theta (°)", TIMES, noisy(np.degrees(THETA) + zero, 0.1) % 360)
    figure = render("pendulum", SWING | {"data": data, "fit": fit})
    assert np.degrees(found(figure, "theta.zero")[0]) == pytest.approx(zero, abs=0.03)
    assert charts(figure)[0].dots[0].y == pytest.approx(np.degrees(THETA), abs=0.4)


@pytest.mark.parametrize(
    ("heading", "fit", "said"),
    [
        ("x", "k x0 x.scale", "cannot tell x0 and x.scale apart"),
        ("x", "v.zero", "v.zero cannot be found, because the data have no v"),
        ("x", "q.zero", 'in "q.zero", "q" is not known here'),
        ("x", "t.zero", "the times count as exact"),
        ("x", "x.offset", "cannot be fitted.*x.zero and x.scale"),
        ("x (px)", "k x.zero", 'the unit "px".*add x.scale to fit'),
    ],
)
def test_a_mistake_names_the_remedy(heading, fit, said, tmp_path):
    data = saved(tmp_path, f"t,{heading}", TIMES, noisy(0.1 * np.cos(5 * TIMES), 0.001))
    (problem,) = problems("spring-mass", {"data": data, "k": 24, "fit": fit})
    assert re.search(said, problem)
