"""Every axis has readable ticks and shows what its data do, but not what their errors do."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from outlines import overlapping, text_boxes
from plotted import charts

from sphinx_pendulum import render
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.clipping import wrap_angles
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.plot_panel import plot_panel
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style

ORBIT = "start x = 1, y = 0, y' = {speed}\nlagrangian = (x'^2 + y'^2)/2 + 1/sqrt(x^2 + y^2)\n"
POLAR_ORBIT = (
    "start r = 0.7, phi = 0, phi' = 0.7^-1.5\nlagrangian = (r'^2 + r^2 phi'^2)/2 + 1/r\nv = r'"
)


def number(text):
    """Returns the value of a label, which has a true minus sign."""
    return float(text.replace("−", "-").replace("\xa0", ""))


def ranges():
    """Returns a strategy for ranges of any size, around zero or up to 10¹² times as far from it."""
    return st.builds(
        lambda width, size, place, away: 10**size * (place * 10**away + np.array([0, width])),
        st.floats(1, 10),
        st.integers(-40, 40),
        st.floats(-10, 10),
        st.sampled_from([-1, 0, 0, 1, 3, 5, 8, 11]),
    )


@settings(max_examples=600)
@given(ranges(), st.sampled_from(["linear", "tight", "degrees"]), st.integers(3, 14), st.booleans())
def test_an_axis_has_three_true_ticks_and_is_filled_by_its_data(data, kind, most, is_level):
    axis = Scale("x", kind, noise=0).axis([data], most, is_level)
    values, labels = zip(*axis.ticks, strict=True)
    origin = number(axis.title[1:] or "0")
    width = axis.high - axis.low
    assert 3 <= len(labels) <= most + 1
    assert axis.low <= min(data[0], values[0]) < max(data[1], values[-1]) <= axis.high
    # Three long labels on the shortest level axis may need a wider range.
    assert np.ptp(data) > (0.25 if is_level and most == 3 else 0.45) * width
    assert [number(label) - origin for label in labels] == pytest.approx(values, abs=width / 500)
    assert max(map(len, labels)) <= 11


@settings(max_examples=300)
@given(ranges(), ranges(), st.sampled_from([(256, 200), (260, 170), (340, 170), (692, 300)]))
def test_the_labels_of_ticks_stay_apart_and_inside_their_panel(across, up, size):
    scale = Scale("x", noise=0)
    panel = plot_panel(Plot(scale, scale, [Series(across, up, Style("rod"))], ""), *size, 1)
    boxes = [*text_boxes(panel, 0)]
    assert overlapping(boxes) == []
    assert all(left >= 0 and right <= panel.width for _, left, right, _, _ in boxes)


@settings(max_examples=200)
@given(st.floats(-30, 30), st.floats(1e-3, 1) | st.floats(1, 60), st.integers(3, 7))
def test_a_logarithmic_axis_has_three_true_ticks_and_shows_its_data(low, decades, most):
    axis = Scale("", "powers").axis([np.array([low, low + decades])], most, is_level=False)
    exponents = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    assert len(axis.ticks) >= 3
    assert axis.low < low < low + decades < axis.high
    assert decades > 0.24 * (axis.high - axis.low)
    for value, label in axis.ticks:
        plain = label.translate(exponents)
        said = math.log10(number(label)) if plain == label else int(plain[2:])
        assert said == pytest.approx(value, abs=1e-9)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (-0.04, 0.04, "−0.04 −0.02 0 0.02 0.04"),
        (-1e-13, 1e-13, "−1e−13 0 1e−13"),
        (999.96, 1000.04, "999.96 999.98 1000 1000.02 1000.04"),
        (0, 1.6e-4, "0 0.5e−4 1e−4 1.5e−4"),
        (-6.1e23, -2e23, "−6e23 −4e23 −2e23"),
    ],
)
def test_the_labels_of_an_axis_are_written_alike(low, high, labels):
    axis = Scale("", noise=0).axis([np.array([low, high])], 4, is_level=False)
    assert [label for _, label in axis.ticks] == labels.split()


@given(st.floats(-1e6, 1e6), st.floats(0, 1e6))
@example(0.625, 0.0)
def test_an_axis_holds_its_data_with_distinct_ticks(low, span):
    axis = Scale("").axis([np.array([low, low + span])], 6)
    labels = [label for _, label in axis.ticks]
    assert axis.low < low <= low + span < axis.high
    assert 3 <= len(labels) == len(set(labels)) <= 6


def test_a_wrapping_angle_runs_to_the_edge_and_breaks_there():
    times = np.linspace(0, 10, 4001)
    series = wrap_angles(Series(500 * np.sin(times), times, Style(), times=times))
    jumps = np.array(series.jumps)
    assert np.abs(series.x).max() == 180
    assert (np.abs(series.x[jumps] - series.x[jumps - 1]) == 360).all()
    assert np.abs(np.delete(np.diff(series.x), jumps - 1)).max() < 2


def test_labels_that_would_be_too_long_count_from_a_number_in_the_title():
    axis = Scale({"en": "x (m)"}, noise=0).axis([-1.5e11 + np.array([-2, 2])], 5)
    assert axis.title == {"en": "x (m) +\xa01.5e11"}
    assert [label for _, label in axis.ticks] == ["−2", "−1", "0", "1", "2"]


@pytest.mark.parametrize("x0", ["4 cm", "-0.04", "0.13 mm", "77 m"])
def test_a_ruler_has_three_ticks_with_room_between_them(x0):
    motion = render("spring-mass", {"x0": x0, "duration": 2, "show": "none"}).whole.panels[0]
    title = "$x$ (μm)" if x0 == "0.13 mm" else "$x$ (m)"
    for panel in (motion, motion.narrow or motion):
        boxes = [*text_boxes(panel, 0)]
        (row,) = (top for text, _, _, top, _ in boxes if text == title)
        ticks = [box for box in boxes if box[3] == row and box[0] != title]
        assert len(ticks) >= 3
        gaps = [after[1] - before[2] for before, after in pairwise(ticks)]
        assert min(gaps) > text_width(" ")


def filled_share(system, options, body=""):
    """Returns how much of the height of its axes the line of a figure's only plot takes."""
    (chart,) = charts(render(system, {"duration": 5, "explanation": "none"} | options, body))
    return np.ptp(chart.growing[0].y) / np.ptp(chart.y_range)


@pytest.mark.parametrize(
    ("body", "plots", "low", "high"),
    [
        ("start x = 1e-13 m\nx'' = -x", "x", -1e-13, 1e-13),
        ("start x = 1e-30 m\nx'' = -4 x", "x'", -2e-30, 2e-30),
        ("start x = 1000.04 m\nx'' = -9 (x - 1000)", "x", 999.96, 1000.04),
        ("start x = -1000000.04 m\nx'' = -9 (x + 1e6)", "x", -1000000.04, -999999.96),
        ("start x = 3e20 m\nx'' = -x", "x", -3e20, 3e20),
        ("start x = 1, u = 1e-13\nx'' = -x\nu'' = -u", "u", -1e-13, 1e-13),
        ("start x = 1\nx'' = -x\nh = 5000 + x/100", "h", 4999.99, 5000.01),
        ("x = 300 + 0.001 sin(t)", "x", 299.999, 300.001),
        ("start x = 1e-13\nx'' = -x\nmass p at=(x, 0)", "p.x", -1e-13, 1e-13),
        ("start x = 1\nx'' = -x\nside = 1e5 + (x >= 1)", "side", 1e5, 1e5 + 1),
        ("start x = 1\nx'' = -x\nw = 1e5 + sqrt(1.00000000001 - x^2)", "w", 1e5, 1e5 + 1),
    ],
)
def test_a_variation_shows_at_any_size_and_offset(body, plots, low, high):
    (chart,) = charts(render("dynamics", {"plots": plots, "duration": 7}, body))
    line = chart.growing[0].y * chart.y_unit
    assert [line.min(), line.max()] == pytest.approx([low, high], abs=(high - low) / 100)
    assert np.ptp(chart.y_range) * chart.y_unit < 1.5 * (high - low)


def test_a_phase_portrait_shows_a_swing_far_from_zero():
    body = "start x = 1000.04 m\nx'' = -9 (x - 1000)"
    (chart,) = charts(render("dynamics", {"plots": "phase"}, body))
    assert chart.x_range == pytest.approx((999.96, 1000.04), abs=0.02)
    assert chart.y_range == pytest.approx((-0.12, 0.12), abs=0.06)


@pytest.mark.parametrize(
    ("system", "options", "body"),
    [
        ("pendulum", {"damping": 1e-6, "plots": "total"}, ""),
        ("pendulum", {"theta": 0.1, "plots": "y"}, ""),
        ("pendulum", {"integrator": "verlet", "step": 0.05, "plots": "total"}, ""),
        ("spring-mass", {"integrator": "rk4", "define": "d = x - x0 cos(5 t)", "plots": "d"}, ""),
        ("spring-mass", {"plots": "x'''"}, ""),
        ("dynamics", {"plots": "r"}, ORBIT.format(speed=1.00001) + "r = sqrt(x^2 + y^2)"),
        (
            "mechanism",
            {"plots": "a.x"},
            "anchor p at=(2000, 1)\nmass a from=p length=1 angle=1\nrod p a",
        ),
    ],
)
def test_a_small_true_change_shows(system, options, body):
    assert filled_share(system, options, body) > 0.6


@pytest.mark.parametrize(
    ("system", "options", "body"),
    [
        ("double-pendulum", {"preset": "chaotic", "plots": "total"}, ""),
        ("pendulum", {"integrator": "rk4", "plots": "total"}, ""),
        ("pendulum", {"l": 0.7, "define": "c = x^2 + y^2 - l^2", "plots": "c"}, ""),
        ("pendulum", {"damping": 0.3, "define": "sum = total + dissipated", "plots": "sum"}, ""),
        ("spring-mass", {"define": "d = total - k x0^2/2", "plots": "d"}, ""),
        ("spring-mass", {"plots": "total'"}, ""),
        ("mechanism", {"preset": "newtons-cradle", "plots": "total"}, ""),
        ("mechanism", {"preset": "string-wave", "plots": "total", "duration": 1}, ""),
        ("mechanism", {"preset": "conical-pendulum", "plots": "potential"}, ""),
        ("mechanism", {"preset": "conical-pendulum", "plots": "bob.vy"}, ""),
        ("mechanism", {"preset": "conical-pendulum", "plots": "top-bob.tension"}, ""),
        ("mechanism", {"preset": "pendulum", "plots": "top-bob.length"}, ""),
        ("mechanism", {"preset": "gas", "plots": "potential", "duration": 2}, ""),
        ("dynamics", {"preset": "cart-pendulum", "plots": "p_x"}, ""),
        ("dynamics", {"preset": "rolling-disc", "plots": "total"}, ""),
        ("dynamics", {"plots": "L"}, ORBIT.format(speed=0.3) + "L = x y' - y x'"),
        (
            "dynamics",
            {"plots": "L", "integrator": "rk4"},
            ORBIT.format(speed=0.8) + "L = x y' - y x'",
        ),
        ("dynamics", {"plots": "total"}, ORBIT.format(speed="sqrt(2)")),
        ("dynamics", {"plots": "p.speed"}, ORBIT.format(speed=1) + "mass p at=(x, y)"),
        ("dynamics", {"plots": "r", "duration": 300}, POLAR_ORBIT),
        ("dynamics", {"plots": "v", "duration": 300}, POLAR_ORBIT),
        ("dynamics", {"plots": "v"}, POLAR_ORBIT),
        ("dynamics", {"plots": "total"}, "start x = 1e-13\nlagrangian = x'^2 - x^2"),
        ("dynamics", {"plots": "d"}, "start x = 1e12\nx'' = -x\nd = x^2 + x'^2 - 1e24"),
        ("dynamics", {"plots": "z"}, "z = sin(t)^2 + cos(t)^2 - 1"),
        ("dynamics", {"plots": "p.speed"}, "mass p at=(cos(3 t), sin(3 t))"),
    ],
)
def test_the_noise_of_a_constant_stays_flat(system, options, body):
    assert filled_share(system, options, body) < 0.003
