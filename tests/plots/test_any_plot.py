"""Any variable over time, against another, on shared axes, or as a spectrum."""

import math
import re

import numpy as np
import pytest
from plotted import charts
from support import pendulum, problems, prose, table

from sphinx_pendulum import render
from sphinx_pendulum._options.plots import PlotRequest, Plots
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._systems import SYSTEMS

SHORT = {"duration": 0.5}


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("double-pendulum", {"preset": "chaotic", "damping": 0.1}),
        ("spring-mass", {"preset": "resonance"}),
        ("spring-mass", {"preset": "coupled"}),
        ("mechanism", {"preset": "conical-pendulum", "drag": 1}),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_every_column_of_the_csv_can_be_plotted(system, options, language):
    columns = table(render(system, options | SHORT))
    names = list(columns)[1:]
    for first in range(0, len(names), 8):
        plotted = names[first : first + 8]
        figure = render(system, options | SHORT | {"plots": plotted, "language": language})
        for name, chart in zip(plotted, charts(figure, language), strict=True):
            factor = math.degrees(1) if name.startswith(("theta", "omega")) else 1
            shown = np.interp(columns["t"], chart.growing[0].x, chart.growing[0].y)
            assert shown == pytest.approx(factor * columns[name], abs=1e-6)


@pytest.mark.parametrize(
    ("system", "plots", "texts"),
    [
        ("double-pendulum", "omega1", ["Time t (s)", "Angular speed ω₁ (°/s)"]),
        ("double-pendulum", "Ω1".lower() + " VS θ₂", ["Angle θ₂ (°)", "Angular speed ω₁ (°/s)"]),
        ("double-pendulum", "omega1 and omega2", ["Time t (s)", "Angular speed (°/s)", "ω₁", "ω₂"]),
        ("double-pendulum", "y1 and y2 vs x1 and x2", ["Position (m)", "Position (m)", "y₁", "y₂"]),
        ("spring-mass", "x and v", ["Time t (s)", "x (m), v (m/s)", "x (m)", "v (m/s)"]),
        ("spring-mass", "spring_force vs x", ["Position x (m)", "spring force (N)"]),
        (
            "spring-mass",
            "total and dissipated over t",
            ["Time t (s)", "Energy (J)", "total", "dissipated"],
        ),
        ("mechanism", "a.x and C.X", ["Time t (s)", "Position (m)", "a: x", "c: x"]),
    ],
)
def test_axes_and_legends_have_the_right_symbols_and_units(system, plots, texts):
    preset = {"double-pendulum": "chaotic", "spring-mass": "damped", "mechanism": "triple-pendulum"}
    (chart,) = charts(render(system, SHORT | {"preset": preset[system], "plots": plots}))
    assert chart.texts[-len(texts) :] == texts


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_offers_the_common_plots(system):
    missing = set(COMMON_PLOTS) - set(SYSTEMS[system].plots)
    assert missing == ({"bifurcation"} if system == "double-pendulum" else set())


def test_and_binds_tighter_than_vs_and_a_comma_starts_a_panel():
    assert Plots(("phase2", "energy")).read("a and b vs c, Phase 2 d/e; f, and energy") == (
        PlotRequest("", ("a", "b"), ("c",)),
        PlotRequest("phase2"),
        PlotRequest("", ("d",), ("e",)),
        PlotRequest("", ("f",)),
        PlotRequest("energy"),
    )


def test_several_lines_of_several_runs_are_all_drawn():
    options = {"vary": "k = 4; 9", "x0": 1, "plots": "x and v", "duration": 2}
    (chart,) = charts(render("spring-mass", options))
    t = chart.growing[0].x
    expected = [np.cos(2 * t), -2 * np.sin(2 * t), np.cos(3 * t), -3 * np.sin(3 * t)]
    shown = [np.interp(t, line.x, line.y) for line in chart.growing]
    assert np.array(shown) == pytest.approx(np.array(expected), abs=1e-3)
    assert chart.texts[-4:] == ["k = 4\xa0N/m", "k = 9\xa0N/m", "x (m)", "v (m/s)"]


def test_an_angle_wraps_only_on_the_level_axis():
    options = {"omega1": 400, "omega2": 400, "g": 0, "duration": 2}
    figure = pendulum(**options, plots="theta1, x1 vs theta1")
    over_time, against = charts(figure)
    assert over_time.growing[0].y.max() == pytest.approx(800)
    assert np.abs(against.growing[0].x).max() == pytest.approx(180)
    assert "passes ±180°" in prose(figure)


@pytest.mark.parametrize(
    ("plots", "expected"),
    [
        ("omgea1", 'Did you mean "omega1"'),
        ("omega1 vs thta1", 'Did you mean "theta1"'),
        ("phase vs theta1", "phase is a whole plot"),
        ("x1 vs x2 vs y1", "more than one plot can show"),
        ("x1 vs y1 and y2", "one for each line"),
        ("spectrum of z", '"z" is not known'),
        ("x1 and", '"and" is not known'),
        ("x1 " * 3 + "x2 y1 y2 theta1 theta2 omega1 omega2 total", "up to 8 plots"),
    ],
)
def test_mistakes(plots, expected):
    (problem,) = problems("double-pendulum", {"plots": plots})
    assert problem.startswith("plots: ")
    assert expected in problem


def test_a_spectrum_marks_each_mode_at_its_frequency_and_amplitude():
    figure = render("spring-mass", {"preset": "coupled", "duration": 60, "plots": "spectrum of x2"})
    (chart,) = charts(figure)
    (peaks,) = chart.dots
    (curve,) = chart.fixed
    assert peaks.x == pytest.approx([5, math.sqrt(33)], abs=2e-3)
    assert peaks.y == pytest.approx([0.075, 0.075], rel=0.01)
    assert np.interp([2, 5, 5.37], curve.x, curve.y) == pytest.approx([0, 0.075, 0], abs=2e-3)
    assert {"Amplitude of x₂ (m)", "5", "5.74"} <= set(chart.texts)
    assert "peaks of x₂ lie at 5 rad/s, 5.74 rad/s" in prose(figure)


def test_the_spectrum_of_an_angle_is_in_degrees_and_that_of_a_defined_variable_works():
    figure = pendulum(
        mode="slow", theta1=2, define="w = 3 + sin(7 t)", plots="spectrum, spectrum of w"
    )
    angle, defined = (chart.dots[0] for chart in charts(figure))
    assert [*angle.x, *angle.y] == pytest.approx(
        [math.sqrt(9.81 * (2 - math.sqrt(2))), 2], rel=5e-3
    )
    assert [*defined.x, *defined.y] == pytest.approx([7, 1], rel=5e-3)


@pytest.mark.parametrize("options", [{"x0": 0}, {"preset": "overdamped"}, {"duration": 0.5}])
def test_what_does_not_oscillate_has_no_peak(options):
    figure = render("spring-mass", options | {"plots": "spectrum"})
    assert len(charts(figure)[0].dots[0].x) == 0
    assert "does not oscillate enough" in prose(figure)


def test_a_default_plot_applies_to_the_systems_that_have_it(project):
    project.configure(pendulum_defaults={"plots": "omega2", "duration": 0.1})
    project.write("index.rst", ".. double-pendulum::\n\n.. spring-mass::\n")
    assert project.build() == ""
    first, second = (figure.text for figure in project.page().select("figure"))
    assert "Angular speed ω2 (°/s)" in first
    assert "Velocity v" in second
    project.configure(pendulum_defaults={"plots": "phaze", "duration": 0.1})
    assert (
        'pendulum_defaults: plots: "phaze" is not known here. Did you mean "phase"'
        in project.build()
    )


@pytest.mark.parametrize(
    ("system", "offered"),
    [
        ("double-pendulum", []),
        ("mechanism", ["response"]),
        ("pendulum", ["well", "response"]),
        ("dynamics", ["well", "response"]),
    ],
)
def test_a_mistake_lists_only_the_plots_that_the_system_has(system, offered):
    problem = problems(system, {"plots": "x vs y vs z"})[0]
    assert re.findall("well|response", problem) == offered


def test_a_springs_path_in_one_colour_is_not_said_to_be_coloured_by_time():
    options = SHORT | {"plots": "phase"}
    by_time, red = (
        prose(render("spring-mass", options | more)) for more in ({}, {"style": "v color=red"})
    )
    assert "from dark (early)" in by_time
    assert "from dark (early)" not in red
