"""The road to chaos, against the pendulum of Taylor's Classical Mechanics."""

import gzip
import math

import numpy as np
import pytest
from plotted import charts
from scipy.integrate import solve_ivp
from support import cached_render, problems, prose, record, result_of, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._analysis.poincare import PoincareSection
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig

NATURAL = 3 * math.pi
LENGTH = 9.81 / NATURAL**2
TAYLOR = {"preset": "period-doubling", "l": LENGTH, "m": 1 / (9.81 * LENGTH)}


def taylor(**options):
    return cached_render("pendulum", TAYLOR | {"plots": "none", "duration": 2} | options)


def test_the_books_values():
    run = table(taylor(theta=0, drive=1.073, duration=31))
    assert np.interp([30, 31], run["t"], run["theta"]) == pytest.approx(
        [-6.6438, -6.4090], abs=1e-4
    )


@pytest.mark.parametrize(
    ("drive", "said", "count"),
    [
        (1.06, "repeats with every period of the drive", 1),
        (1.078, "repeats every 2 drive periods", 2),
        (1.081, "repeats every 4 drive periods", 4),
        (1.0826, "repeats every 8 drive periods", 8),
        (1.105, "This motion is chaotic", None),
    ],
)
def test_the_measured_verdict(drive, said, count):
    figure = taylor(drive=drive)
    assert said in prose(figure)
    assert record(figure)["values"].get("drive-periods") == count


def test_a_motion_that_neither_repeats_nor_is_chaotic():
    figure = render("pendulum", {"theta": 5, "drive": 0.1, "drive-frequency": "5 rad/s"})
    assert "neither repeats with the drive nor is clearly chaotic" in prose(figure)


def test_only_a_driven_twin_parts_exponentially():
    free = render("pendulum", {"theta": 175, "duration": 60, "plots": "divergence"})
    assert "no clearly exponential stretch" in prose(free)
    facts = record(render("pendulum", {"preset": "chaotic", "plots": "divergence"}))["facts"]
    assert facts["growth_rate"] == pytest.approx(facts["settled_lyapunov"], rel=0.5)


def test_the_first_two_doublings_in_the_diagram():
    figure = taylor(plots="bifurcation")
    (chart,) = charts(figure)
    (dots,) = chart.behind
    columns, where = np.unique(dots.x.round(6), return_inverse=True)
    # Dots less than 0.4° apart are one branch.
    branches = [1 + np.sum(np.diff(np.sort(dots.y[where == n])) > 0.4) for n in range(len(columns))]
    assert columns[np.argmax(np.array(branches) >= 2)] == pytest.approx(1.0663, abs=0.001)
    assert columns[np.argmax(np.array(branches) >= 3)] == pytest.approx(1.0793, abs=0.001)
    assert chart.fixed[0].x == pytest.approx(1.078)
    assert len(gzip.compress(figure.svg().encode())) < 100_000


def test_a_picker_over_the_scanned_option_computes_one_diagram():
    typed = {"preset": "period-doubling", "vary": "drive = 1.06; 1.081", "layout": "picker"}
    request = read_request(Source("pendulum", (*typed.items(), ("duration", 1))), SiteConfig())
    keys = []
    results(request.specs, lambda key, compute: (keys.append(key), compute())[1])
    assert sum("bifurcation" in key for key in keys) == 1


def test_the_section_lies_on_scipys_attractor():
    def rates(t, state):
        drive = 1.5 * NATURAL**2 * math.cos(math.tau * t)
        return state[1], drive - NATURAL / 4 * state[1] - NATURAL**2 * math.sin(state[0])

    truth = solve_ivp(rates, (0, 70), [0, 0], "DOP853", np.arange(20, 70), rtol=1e-7, atol=1e-9).y
    theta, omega = (
        result_of("pendulum", {"preset": "chaotic", "duration": 1})
        .studies[PoincareSection]
        .points.states[:2]
    )
    across = np.angle(np.exp(1j * (theta - truth[0][:, None])))
    nearest = np.hypot(across, (omega - truth[1][:, None]) / NATURAL).min(axis=1)
    assert np.median(nearest) < 0.005
    assert nearest.max() < 0.08
    assert len({*zip((theta % math.tau).round(2), omega.round(1), strict=True)}) > 2000


def test_the_section_of_a_cycle_has_as_many_dots():
    figure = taylor(drive=1.078, plots="poincare")
    (dots,) = charts(figure)[0].dots
    assert len(np.unique(dots.x.round(-1))) == 2
    assert "From longer runs" in svg_texts(figure)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"plots": "bifurcation"}, "needs a range"),
        ({"scan": "drive = 1 to 2"}, "scan has no effect"),
        ({"plots": "bifurcation", "scan": "drive"}, "is not an option with a range"),
        ({"plots": "bifurcation", "scan": "driv = 1 to 2"}, 'Did you mean "drive"'),
        ({"plots": "bifurcation", "scan": "drive = 1 to 2 kg"}, "not one for a torque"),
        ({"plots": "bifurcation", "scan": "drive = 1 to 1"}, "Give a range"),
        ({"plots": "bifurcation", "scan": "l = 1 to 2"}, "needs a drive"),
        ({"plots": "bifurcation", "drive": 1, "scan": "drive-frequency = 0 to 2 Hz"}, "above 0"),
        ({"plots": "poincare", "drive": 1, "drive-frequency": "0.01 rad/s"}, "would take too long"),
    ],
)
def test_a_scan_that_cannot_be_made(options, said):
    (problem,) = problems("pendulum", options | {"duration": 1})
    assert said in problem
