"""Wells, formulas over a range and contours, against closed forms and SciPy."""

import math

import numpy as np
import pytest
from plotted import charts
from scipy.optimize import brentq
from support import dynamics, problems, prose, record

from sphinx_pendulum import render
from sphinx_pendulum._analysis.potentials.level_lines import level_lines
from sphinx_pendulum._analysis.potentials.stationary_points import Box, stationary_points

G = 9.81
PLAIN = {"units": "none", "duration": 1}
ORBITS = {
    "polar": "start r = 1, r' = 0.2, phi = 0, phi' = 1.1\nlagrangian = (r'^2 + r^2 phi'^2)/2 + 1/r",
    "plane": "start x = 1, y = 0, x' = 0.2, y' = 1.1\n"
    "lagrangian = (x'^2 + y'^2)/2 + 1/sqrt(x^2 + y^2)",
    "space": "start x = 1, y = 0, z = 0, x' = 0.2, y' = 0.66, z' = 0.88\n"
    "lagrangian = (x'^2 + y'^2 + z'^2)/2 + 1/sqrt(x^2 + y^2 + z^2)",
    "hamiltonian": "start r = 1, p_r = 0.2, phi = 0, p_phi = 1.1\n"
    "hamiltonian = p_r^2/2 + p_phi^2/(2 r^2) - 1/r",
    "equation": "start r = 1, r' = 0.2\nr'' = 1.21/r^3 - 1/r^2",
}
SPRING = "start x = 1\nx'' = -x\n"


def values(figure):
    return record(figure)["values"]


def assert_curve(line, function, tolerance=2e-3):
    """The ends are left out, since they may be cut off beyond the axes."""
    assert len(line.x) > 10
    x, y = line.x[2:-2], line.y[2:-2]
    assert y == pytest.approx(function(x), abs=tolerance * np.ptp(y))


@pytest.mark.parametrize("way", ORBITS)
def test_keplers_turning_points_are_the_apsides(way):
    figure = dynamics(ORBITS[way], plots="well", **PLAIN)
    energy = (0.2**2 + 1.21) / 2 - 1
    eccentricity = math.sqrt(1 + 2 * energy * 1.21)
    apsides = [1.21 / (1 + eccentricity), 1.21 / (1 - eccentricity)]
    assert values(figure)["turning-points"] == pytest.approx(apsides, rel=1e-6)
    assert values(figure)["energy-level"] == pytest.approx(energy, rel=1e-5)
    (chart,) = charts(figure)
    assert_curve(chart.behind[0], lambda r: 1.21 / (2 * r**2) - 1 / r)
    assert chart.x_range[1] > 2 * apsides[1]
    assert chart.y_range[1] > 0
    assert f"{apsides[1]:.4g}" in prose(figure)


def test_a_turning_hoop_has_jacobis_integral_for_its_level():
    figure = dynamics(preset="bead-on-hoop", plots="well", duration=0.5)

    def effective(angle):
        return -0.01 * G * 0.5 * np.cos(angle) - 0.01 * (3 * np.sin(angle)) ** 2 / 2

    level = effective(math.radians(20))
    far = brentq(lambda angle: effective(angle) - level, 1, 2)
    assert values(figure)["turning-points"] == pytest.approx([math.radians(20), far])
    assert values(figure)["energy-level"] == pytest.approx(level)
    assert "Jacobi" in prose(figure)


def test_a_relativistic_orbit_keeps_its_angular_momentum():
    body = "start r = 1, phi = 0, phi' = 0.8\nlagrangian = -sqrt(1 - r'^2 - r^2 phi'^2) - r"
    (chart,) = charts(dynamics(body, plots="well", **PLAIN))
    assert_curve(chart.behind[0], lambda r: np.sqrt(1 + (0.8 / 0.6 / r) ** 2) + r)


@pytest.mark.parametrize("law", ["x'' = x - x^3", "x' = v\nv' = x - x^3", "3 x^3 - 3 x = -3 x''"])
def test_an_equation_shows_the_well_that_its_run_does_not_reach(law):
    start = "start x = 1.2, v = 0" if "v" in law else "start x = 1.2"
    figure = dynamics(f"{start}\n{law}", plots="well", **PLAIN)
    (chart,) = charts(figure)
    assert_curve(chart.behind[0], lambda x: x**4 / 4 - x**2 / 2)
    assert chart.x_range[0] < -1.2
    assert values(figure)["turning-points"] == pytest.approx([math.sqrt(2 - 1.44), 1.2])


def test_a_force_is_integrated_across_a_jump_and_over_many_turns():
    figure = dynamics("start x = 1\nx'' = -sign(x)", plots="well", units="none", duration=3)
    assert values(figure)["turning-points"] == pytest.approx([-1, 1])
    figure = dynamics("start x = 0, x' = 30\nx'' = -sin(x)", plots="well", **PLAIN)
    assert values(figure)["energy-level"] == pytest.approx(450)
    assert "no turning point" in prose(figure)


def test_a_top_nutates_between_the_roots_of_the_textbooks_cubic():
    direction = "sin(theta) sin(phi), {0} cos(theta), {0} sin(theta) cos(phi)"
    body = (
        "start theta = 40°, phi = 0°, psi = 0°, psi' = 150 rad/s\n"
        f"body top at=(0.1 {direction.format(0.1)}) axis=({direction.format('')}) spin=psi"
        " m=1 inertia=(0.001, 0.002) shape=disc size=0.06"
    )
    top = math.cos(math.radians(40))
    inertia = 0.001 + 0.1**2
    lowest = brentq(lambda u: 2 * inertia * 0.1 * G * (1 - u**2) - 0.3**2 * (top - u), -1, top)
    points = values(dynamics(body, plots="well", duration=0.05))["turning-points"]
    assert np.cos(points) == pytest.approx([top, lowest])


def test_a_drive_and_a_friction_move_the_level_and_leave_the_curve():
    figure = dynamics(preset="duffing", plots="well", skip=2, duration=5)
    (chart,) = charts(figure)
    assert_curve(chart.behind[0], lambda x: x**4 / 4 - x**2 / 2)
    place, level = chart.growing
    assert (level.y >= place.y - 1e-9).all()
    assert "turning-points" not in values(figure)
    assert "level sinks" in prose(dynamics(preset="double-well", duration=2))


@pytest.mark.parametrize("size", [1e-10, 1e9])
def test_a_well_has_any_scale(size):
    body = f"let a = {size} m\nstart x = 1.2 a\nx'' = x - x^3/a^2"
    points = values(dynamics(body, plots="well", duration=1))["turning-points"]
    assert np.divide(points, size) == pytest.approx([math.sqrt(2 - 1.44), 1.2])


def test_a_floor_is_no_turning_point_and_a_circular_orbit_has_none():
    body = "start y = 1 m\nmass ball at=(0, y)\nconstraint N: y >= 0 bounce=1"
    assert values(dynamics(body, plots="well", duration=1))["turning-points"] == pytest.approx([1])
    circular = ORBITS["polar"].replace("0.2", "0").replace("1.1", "1")
    assert "stays where it is" in prose(dynamics(circular, plots="well", **PLAIN))


def test_the_fixed_systems_have_the_same_well():
    figure = render("spring-mass", {"plots": "well", "k": 4, "x0": 0.3, "v0": 0.8, "m": 1})
    assert values(figure)["turning-points"] == pytest.approx([-0.5, 0.5])
    figure = render("pendulum", {"plots": "well", "theta": 120, "duration": 0.2})
    assert np.degrees(values(figure)["turning-points"]) == pytest.approx([-120, 120])


def test_a_variable_called_well_is_plotted():
    figure = dynamics(SPRING + "well = 2 x", plots="well", **PLAIN)
    (line,) = charts(figure)[0].growing
    assert line.y == pytest.approx(2 * np.cos(line.x), abs=1e-5)


@pytest.mark.parametrize(
    ("system", "body", "plots", "reason"),
    [
        ("dynamics", "start x = 1, y = 1\nlagrangian = x'^2 + y'^2 - x^2 - y^4", "well", "2: x, y"),
        ("dynamics", "start x = 1\nlagrangian = x'^2 - x^2 cos(t)", "well", "changes with t"),
        ("dynamics", "start x = 1\nx'' = -x (1 + cos(t))", "well", "changes with t"),
        ("dynamics", "let k = 1\nstart x = 1\nx'' = -k x\nwhen t > 0.5: k = 2", "well", "a when"),
        ("dynamics", "start x = 1\nx' = -x", "well", "second order"),
        ("dynamics", "x = sin(t)", "well", "given over time"),
        ("dynamics", SPRING + "U = x^2", "contours of U", "only on x"),
        ("dynamics", SPRING + "U = x t", "contours of U", "without t"),
        ("dynamics", SPRING, "contours", "contours of U"),
        ("dynamics", SPRING + "U = sin(300 x) sin(300 x')", "contours of U", "too often"),
        ("double-pendulum", "", "well", "has more"),
        ("mechanism", "mass a at=(0, 0)", "well", "names no coordinates"),
    ],
)
def test_what_has_no_such_plot_is_told_why(system, body, plots, reason):
    assert reason in str(problems(system, {"plots": plots, "duration": 1}, body))


def test_a_formula_is_drawn_over_the_whole_range():
    body = ORBITS["polar"] + "\nh = r^2 phi'\nU = h^2/(2 r^2) - 1/r\nK = r'^2"
    figure = dynamics(body, plots="U vs r, K vs r", range="r = 0 to 6", **PLAIN)
    whole, visited = charts(figure)
    assert_curve(whole.behind[0], lambda r: 1.21 / (2 * r**2) - 1 / r)
    assert whole.behind[0].x.max() == pytest.approx(6)
    assert whole.y_range[1] < 1
    assert visited.behind == []


@pytest.mark.parametrize("mu", [0.01215, 0.3, 0.00095])
def test_the_five_lagrange_points(mu):
    found = values(dynamics(preset="lagrange-points", set=f"mu = {mu}", duration=1))

    def force(x):
        return x - (1 - mu) * (x + mu) / abs(x + mu) ** 3 - mu * (x - 1 + mu) / abs(x - 1 + mu) ** 3

    gaps = [(-2, -mu), (-mu, 1 - mu), (1 - mu, 2)]
    l3, l1, l2 = (brentq(force, low + 1e-6, high - 1e-6) for low, high in gaps)
    height = math.sqrt(3) / 2
    expected = sorted([(l3, 0), (l1, 0), (l2, 0), (0.5 - mu, -height), (0.5 - mu, height)])
    places = np.transpose([found["stationary-x"], found["stationary-y"]])
    assert places == pytest.approx(np.array(expected), abs=1e-6)


def test_the_probe_stays_near_l4_and_the_text_tells_the_kinds():
    figure = dynamics(preset="lagrange-points")
    (path,) = charts(figure)[0].growing
    assert np.hypot(path.x - 0.488, path.y - 0.866).max() < 0.5
    text = " ".join(prose(figure).split())
    assert "(−1.005, 0); (0.8369, 0); (1.156, 0)" in text.partition("There are saddles")[2][:70]
    assert "(0.4879, 0.866)" in text.partition("There are maxima")[2].replace("0.4878", "0.4879")


def test_runs_share_a_map_with_a_contour_through_its_saddles():
    body = "start x = 0.1, y = 0.1\nU = (x^2 + y^2)/2 + x^2 y - y^3/3\nlagrangian = x'^2 + y'^2 - U"
    figure = dynamics(body, plots="contours of U", vary="x = 0.1; 0.2", **PLAIN)
    assert sorted(values(figure)["stationary-values"]) == pytest.approx([0, 1 / 6, 1 / 6, 1 / 6])
    (chart,) = charts(figure)
    levels = []
    for line in chart.behind:
        heights = (line.x**2 + line.y**2) / 2 + line.x**2 * line.y - line.y**3 / 3
        assert np.ptp(heights) < 1e-3
        levels.append(heights.mean())
    assert np.abs(np.array(levels) - 1 / 6).min() < 1e-4


@pytest.mark.parametrize(
    ("function", "kinds"),
    [
        (lambda x, y: x**4 + y**4, ["minimum"]),
        (lambda x, y: x**3 - 3 * x * y**2, ["saddle"]),
        (lambda x, y: (x**2 + y**2 - 1) ** 2, ["maximum"]),
        (lambda x, y: -1 / np.hypot(x, y), []),
        (lambda x, y: x + 0 * y, []),
        (lambda x, y: 1e4 + (x**2 - 1) ** 2 + y**2, ["minimum", "saddle", "minimum"]),
    ],
)
def test_only_isolated_stationary_points_are_marked(function, kinds):
    with np.errstate(all="ignore"):
        points = stationary_points(function, Box((-2, 2), (-2, 2)))
    assert [point.kind for point in points] == kinds


def test_a_contour_is_one_closed_line():
    rows, columns = np.mgrid[:41, :41]
    (circle,) = level_lines(np.hypot(rows - 20, columns - 18), 12.3)
    assert circle[0] == circle[-1]
    assert np.abs(circle - 20 - 18j) == pytest.approx(12.3, abs=0.02)


@pytest.mark.parametrize("momentum", [1e-4, 3e-4])
def test_a_turning_point_close_to_a_pole_is_on_the_runs_side_of_it(momentum):
    body = f"start r = 4, r' = 0\nlagrangian = (r'^2 - {momentum}^2/r^2 - r^2)/2"
    figure = dynamics(body, plots="well", units="none", duration=2)
    assert values(figure)["turning-points"] == pytest.approx([momentum / 4, 4], rel=1e-5)


def test_a_towering_barrier_does_not_press_the_well_flat():
    body = "start r = 1\nr'' = 1.21/r^3 - 1/r^2 - 0.03/r^4"
    (chart,) = charts(dynamics(body, plots="well", **PLAIN))
    assert 0 < chart.y_range[1] < 1
