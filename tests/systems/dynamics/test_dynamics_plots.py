"""What is plotted for an author's law, read off the axes."""

import gzip
import math

import numpy as np
import pytest
from plotted import charts
from support import cached_render, dynamics, prose, record, result_of, svg_texts

from sphinx_pendulum._analysis.bifurcation import BifurcationDiagram
from sphinx_pendulum._analysis.settling import Settling
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._systems import SYSTEMS

DAMPED_PENDULUM = "start theta = 0°, theta' = 500°/s\ntheta'' = -9 sin(theta) - 0.5 theta'"


def field_of(figure):
    """The arrows' middles and directions, and the fixed points by their fill, in plot units."""
    (chart,) = charts(figure)
    (panel,) = [panel for panel in figure.whole.panels if panel.is_plot]
    behind = next(shape for shape in panel.shapes if getattr(shape, "clip", 0))
    corner = complex(behind.x, behind.y)
    size = behind.clip

    def value(point):
        across = (point - corner).real / size.real
        down = (point - corner).imag / size.imag
        return np.array(
            [np.interp(across, (0, 1), chart.x_range), np.interp(down, (0, 1), chart.y_range[::-1])]
        )

    tails, tips = np.transpose([stroke[:2] for stroke in behind.children[0].children[0].strokes])
    groups = (shape for shape in panel.shapes if isinstance(shape, shapes.Group))
    dots = [dot for group in groups for dot in group.children if isinstance(dot, shapes.Circle)]
    fixed = sorted((dot.style.fill, *value(dot.centre)) for dot in dots)
    return value((tails + tips) / 2), value(tips) - value(tails), fixed


def test_the_direction_field_and_the_fixed_points():
    body = "start x = 1.9\nx' = y\ny' = x - x^3 - 0.2 y"
    (x, y), (across, up), fixed = field_of(dynamics(body))
    rates = np.array([y, x - x**3 - 0.2 * y])
    cosines = (across * rates[0] + up * rates[1]) / np.hypot(across, up) / np.hypot(*rates)
    assert cosines.min() > 0.998
    assert [kind for kind, *_ in fixed] == ["paper", "run2", "run2"]
    assert np.array([at for _, *at in fixed]) == pytest.approx(
        np.array([[0, 0], [-1, 0], [1, 0]]), abs=1e-6
    )


@pytest.mark.parametrize(
    ("share", "kinds"), [(0.5, ["ground"]), (1.5, ["ground", "ground", "paper"])]
)
def test_the_hoops_fixed_points_split_above_the_critical_speed(share, kinds):
    options = {"set": f"Omega = {share * math.sqrt(9.81 / 0.5)}; theta = 120°", "duration": 3}
    _, _, fixed = field_of(dynamics(preset="bead-on-hoop", **options))
    assert [kind for kind, *_ in fixed] == kinds
    assert fixed[-2 % len(fixed)][1] == pytest.approx(
        math.degrees(math.acos(min(share**-2, 1))), abs=1e-4
    )


def test_runs_share_a_field_only_if_they_share_the_law():
    body = "let k = 1\nstart x = 1\nx'' = -k x"
    assert "centre" in svg_texts(dynamics(body, vary="x = 1; 2"))
    assert charts(dynamics(body, vary="x = 1; 2"))[0].behind
    assert not charts(dynamics(body, vary="k = 1; 2"))[0].behind
    assert "centre" not in svg_texts(dynamics(body + " + sin(t)"))
    assert "centre" not in svg_texts(dynamics("x' = 1\ny' = 0"))


@pytest.mark.parametrize(
    ("body", "half"), [(DAMPED_PENDULUM, 180), (DAMPED_PENDULUM.replace("0°,", "0,"), math.pi)]
)
def test_an_angle_wraps_in_its_own_unit(body, half):
    (chart,) = charts(dynamics(body))
    assert chart.x_range == pytest.approx((-half, half))
    assert np.abs(chart.growing[0].x).max() == pytest.approx(half)


def test_a_coordinate_that_also_enters_otherwise_does_not_wrap():
    for body in ("x'' = -sin(x) - 0.01 x", "x'' = -sin(x)\nmass a at=(x, 0)"):
        assert charts(dynamics(f"start x' = 5\n{body}"))[0].x_range[1] > 30


TEN_YEARS = "10 yr, 3.16\xa0×\xa010⁷ times faster"


@pytest.mark.parametrize(
    ("start", "options", "titles", "factor"),
    [
        ("x = 5 cm", {}, {"x (cm)", "x′ (cm/s)", "Time t (s)"}, 100),
        ("x = 0.05", {}, {"x", "x′", "Time t (s)"}, 1),
        ("x = 0.05", {"units": "AU yr"}, {"x (AU)", "x′ (AU/yr)", "Time t (yr)", TEN_YEARS}, 1),
        ("x = 0.05", {"units": "none"}, {"x", "x′", "Time t", "10"}, 1),
    ],
)
def test_axes_carry_the_typed_unit(start, options, titles, factor):
    figure = dynamics(f"start {start}\nx'' = -x", plots="x, x'", **options)
    place, rate = (chart.growing[0] for chart in charts(figure))
    assert titles <= set(svg_texts(figure))
    assert place.y == pytest.approx(factor * 0.05 * np.cos(place.x), abs=1e-6)
    assert rate.y == pytest.approx(-factor * 0.05 * np.sin(rate.x), abs=1e-6)


def test_a_figure_in_years_never_speaks_of_seconds():
    plots = "r, spectrum of x, divergence"
    figure = dynamics(preset="kepler", duration="4 yr", plots=plots, explanation="full")
    words = " ".join([prose(figure), *svg_texts(figure)]).replace("\xa0", " ").split()
    assert not {"s", "s.", "s:", "s⁻¹", "rad/s", "(s)", "(rad/s)", "ms"} & set(words)
    assert "repeats every 1 yr" in prose(figure)
    assert 'data-unit="yr"' in figure.html()


def test_a_variable_called_T_is_not_the_time_and_any_variable_has_a_rate():
    first, second = charts(dynamics("T = 2 t\ny = t^2", plots="y vs T, y'", duration=2))
    assert first.growing[0].y == pytest.approx(first.growing[0].x ** 2 / 4, abs=1e-6)
    assert second.growing[0].y == pytest.approx(2 * second.growing[0].x, abs=1e-6)


def test_a_scan_without_a_drive_shows_the_pitchfork():
    body = "let a = 1\nstart x = 0.1\nx'' = a x - x^3 - 2 x'"
    (dots,) = charts(dynamics(body, plots="bifurcation", scan="a = -1 to 2"))[0].behind
    clear = np.abs(dots.x) > 0.1
    assert dots.y[clear] == pytest.approx(np.sqrt(dots.x[clear].clip(0)), abs=0.01)


def test_taylors_pendulum_doubles_as_the_built_in_one():
    body = """
        let w = 3 pi, gamma = 1.078
        start theta = -90°
        theta'' + (w/2) theta' + w^2 sin(theta) = gamma w^2 cos(2 pi t)
        """
    options = {"body": body, "plots": "bifurcation", "scan": "gamma = 1.06 to 1.07", "duration": 2}
    result = result_of("dynamics", options)
    splits = np.ptp(result.studies[BifurcationDiagram].values, axis=0) > 0.007
    assert result.spec.scan.values[splits.argmax()] == pytest.approx(1.0663, abs=0.001)
    assert result.studies[Settling].repeats_every == 2


@pytest.mark.parametrize(
    ("drive", "period"),
    [
        ("cos(2 t)", math.pi),
        ("cos(2 t)^2", math.pi / 2),
        ("cos(2 t) + sin(3 t)", math.tau),
        ("sign(sin(t))", math.tau),
        ("cos(t) + cos(sqrt(2) t)", math.inf),
        ("cos(t^2)", math.inf),
        ("if(t > 50, 1, 0)", math.inf),
        ("cos(t)^2 + sin(t)^2", None),
    ],
)
def test_the_period_of_a_drive_is_found(drive, period):
    result = result_of("dynamics", {"body": f"x'' = -x + {drive}", "duration": 0.1})
    assert result.model.drive_period == pytest.approx(period)


def test_the_section_of_an_undriven_cycle():
    body = "start x = 1\nx' = y + x (1 - x^2 - y^2)\ny' = -x + y (1 - x^2 - y^2)\nz' = 9 (x - z)"
    (dots,) = charts(dynamics(body, plots="poincare", duration=4 * math.pi))[0].dots
    # z lags x by atan(1/9), and rises through 0 that much after x does.
    assert dots.x[5:] == pytest.approx(1 / math.hypot(9, 1), abs=0.01)


def test_growth_is_not_called_chaos():
    unstable = "start x = 1, y = 1\nx'' = 4 x + sin(y)\ny'' = -y"
    pumped = "start x = 1\nx'' = -(1 + 0.5 cos(2 t)) x + sin(x)/1000"
    for body in (unstable, pumped):
        assert "is chaotic" not in prose(dynamics(body))


@pytest.mark.parametrize("preset", SYSTEMS["dynamics"].presets)
def test_each_preset_is_small_and_has_no_warning(preset):
    figure = cached_render("dynamics", {"preset": preset})
    most = {"travelling-wave": 150_000, "liouville": 100_000}.get(preset, 60_000)
    assert len(gzip.compress(figure.html().encode())) <= most
    assert figure.warnings == []
    assert record(figure)["preset"] == preset
