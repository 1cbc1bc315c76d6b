"""Runs that share a plot keep all their lines, and a legend has the colours that are seen."""

import math
from itertools import pairwise

import numpy as np
import pytest
from outlines import placed
from plotted import charts
from scipy.special import ellipk
from support import prose

from sphinx_pendulum import render
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._tex.plain import plain_text

G = 9.81


def plot_shapes(figure):
    """Returns all the shapes in the last plot of a figure."""
    return [shape for shape, *_ in placed(figure.whole.panels[-1].shapes, 0)]


def legend(figure):
    """Returns the style of each key of the last plot, by its label."""
    drawn = figure.whole.panels[-1].shapes
    return {
        plain_text(in_language(text.label, "en")): sample.style
        for sample, text in pairwise(drawn)
        if isinstance(text, shapes.Text)
        and text.anchor == "start"
        and isinstance(sample, shapes.Lines | shapes.Circle)
    }


def body_colours(figure):
    """Returns the colour of each mass at the start, from left to right."""
    drawn = placed(figure.whole.panels[0].shapes, 0)
    outlines = [
        (origin.real, shape.style.stroke)
        for shape, origin, *_ in drawn
        if isinstance(shape, shapes.Circle | shapes.Lines)
        and shape.style.fill == f"pale {shape.style.stroke}"
    ]
    return [colour for _, colour in sorted(outlines)]


def test_each_run_has_its_envelope():
    options = {"show": "envelope", "vary": "zeta = 0.1; 0.3", "x0": 0.2, "plots": "position"}
    figure = render("spring-mass", options)
    (chart,) = charts(figure)
    for line, zeta, side in zip(chart.fixed, [0.1, 0.1, 0.3, 0.3], [1, -1, 1, -1], strict=True):
        bound = 0.2 / math.sqrt(1 - zeta**2) * np.exp(-5 * zeta * line.x)
        assert line.y == pytest.approx(side * bound, abs=1e-6)
    assert prose(figure).count("The dashed envelope bounds the swing") == 1


def test_a_run_that_can_have_no_envelope_is_named():
    options = {"show": "envelope", "vary": "zeta = 0.1; 2", "plots": "position"}
    assert "ζ = 2: No envelope is drawn" in prose(render("spring-mass", options))


def test_each_run_has_its_small_angle_line_in_its_colour():
    figure = render(
        "pendulum", {"show": "small-angle", "plots": "angle", "vary": "theta = 10; 165"}
    )
    (chart,) = charts(figure)
    for line, start in zip(chart.growing[::2], (10, 165), strict=True):
        assert line.y == pytest.approx(start * np.cos(math.sqrt(G) * line.times), abs=0.02)
    traces = [shape.style for shape in plot_shapes(figure) if isinstance(shape, shapes.Trace)]
    assert [style.stroke for style in traces] == ["run0", "run0", "run1", "run1"]
    assert legend(figure)["small angles"].dash == traces[0].dash != traces[1].dash


def test_each_run_has_its_well_its_periods_and_its_separatrix():
    options = {"plots": "well period phase", "vary": "l = 0.5; 2", "duration": 1}
    well, period, phase = charts(render("pendulum", options))
    curves = zip((0.5, 2), well.behind, period.behind[::2], phase.behind, strict=True)
    for length, potential, periods, separatrix in curves:
        angle = np.radians(potential.x)
        assert potential.y == pytest.approx(G * length * (1 - np.cos(angle)), abs=1e-6)
        exact = 4 * math.sqrt(length / G) * ellipk(np.sin(np.radians(periods.x) / 2) ** 2)
        assert periods.y == pytest.approx(exact, rel=1e-5)
        assert separatrix.y.max() == pytest.approx(math.degrees(2 * math.sqrt(G / length)))


def test_each_run_has_its_fixed_points():
    body = "let a = 1\nstart x = 0\nx'' = a - x"
    figure = render("dynamics", {"plots": "phase", "vary": "a = 1; 2"}, body)
    marks = [shape for shape in plot_shapes(figure) if isinstance(shape, shapes.Circle)]
    key, first, second = marks
    assert [shape.style.stroke for shape in marks] == ["rod", "run0", "run1"]
    assert legend(figure)["centre"] == key.style
    assert first.centre.real < second.centre.real


def test_each_run_has_its_exponential_fit_and_both_its_angles():
    options = {"plots": "angles divergence", "vary": "theta1 = 120; 130", "duration": 12}
    figure = render("double-pendulum", options)
    angles, divergence = charts(figure)
    fits = [style.stroke for label, style in legend(figure).items() if "exponential" in label]
    assert (len(angles.growing), len(divergence.fixed), fits) == (4, 2, ["run0", "run1"])


def test_each_line_of_a_run_has_a_dash_and_a_key_of_its_own():
    names = ["theta1", "theta2", "x1", "y1", "x2", "y2", "omega1", "omega2"]
    options = {"plots": " and ".join(names), "vary": "theta1 = 10; 20", "duration": 0.5}
    keys = [*legend(render("double-pendulum", options)).values()]
    assert len({style.dash for style in keys if style.stroke == "rod"}) == len(names)


def test_a_sweep_is_told_from_the_steady_curve():
    options = {"preset": "sweep", "vary": "zeta = 0.1; 0.2", "plots": "resonance", "duration": 3}
    figure = render("spring-mass", options)
    sweeps = [shape.style.dash for shape in plot_shapes(figure) if isinstance(shape, shapes.Trace)]
    assert sweeps == [legend(figure)["measured in the sweep"].dash] * 2 != [()] * 2


@pytest.mark.parametrize("preset", SYSTEMS["pendulum"].presets)
def test_the_potential_has_one_colour_in_the_well_and_its_legend(preset):
    figure = render("pendulum", {"preset": preset, "plots": "well", "duration": 0.5})
    keys = legend(figure)
    lines = (
        shape for shape in plot_shapes(figure) if isinstance(shape, shapes.Lines | shapes.Trace)
    )
    seen = {shape.style.stroke for shape in lines} - {"grid", "axis"}
    assert seen == {style.stroke for style in keys.values()}
    assert keys["potential"].stroke == "potential"


ROW = "mass a at=(0, 0)\nmass b at=(1, 0)\nmass c at=(2, 0)\nmass d at=(3, 0)"


@pytest.mark.parametrize(
    ("system", "options", "body", "labels"),
    [
        ("dynamics", {"preset": "three-body"}, "", ["x₂", "x₃", "x₁"]),
        (
            "dynamics",
            {"preset": "cart-pendulum", "plots": "theta' and x'"},
            "",
            ["x′ (m/s)", "θ′ (°/s)"],
        ),
        (
            "mechanism",
            {"plots": "c.y and a.y and d.vy"},
            ROW,
            ["a: y (m)", None, "c: y (m)", "d: v_y (m/s)"],
        ),
        ("mechanism", {"plots": "a.y and b.y", "trail": "a"}, ROW, ["a: y", "b: y", None, None]),
        ("spring-mass", {"count": 3, "plots": "x1 and x3", "show": "none"}, "", ["x₁", None, "x₃"]),
        ("double-pendulum", {"preset": "horizontal", "plots": "x2 and x1"}, "", ["x₁", "x₂"]),
    ],
)
def test_a_body_has_the_colour_of_its_line(system, options, body, labels):
    figure = render(system, options | {"duration": 0.2}, body)
    keys = legend(figure)
    colours = body_colours(figure)
    assert len(set(colours)) == len(labels)
    for colour, label in zip(colours, labels, strict=True):
        if label:
            assert colour == keys[label].stroke
        else:
            assert colour not in {style.stroke for style in keys.values()}
