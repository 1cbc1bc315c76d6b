"""The options style, range, strobe, hide and the words of show that every directive has."""

import numpy as np
import pytest
from outlines import placed
from plotted import charts
from support import dynamics, problems, prose, record, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._tex.plain import plain_text

FLIGHT = """
start x = 0 m, y = 0 m, x' = 9 m/s, y' = 14 m/s
x'' = 0
y'' = -g
mass ball at=(x, y)
floor
stop when y < 0
"""
SHORT = {"duration": 1}
EACH_SYSTEM = [
    ("pendulum", {"theta": 40}, "theta"),
    ("double-pendulum", {"preset": "chaotic"}, "theta2"),
    ("spring-mass", {"show": "none"}, "x"),
    ("mechanism", {"preset": "elastic-pendulum"}, "bob.x"),
    ("dynamics", {"preset": "cart-pendulum"}, "theta"),
]


def drawn(panel, phase=1):
    return [shape for shape, *_ in placed(panel.shapes, phase)]


def traces(panel):
    return [shape for shape in drawn(panel) if isinstance(shape, shapes.Trace)]


def groups(of_shapes, hook):
    for shape in of_shapes:
        if isinstance(shape, shapes.Group):
            yield from [shape] if shape.hook == hook else groups(shape.children, hook)


def texts(panel):
    labels = [shape.label for shape in drawn(panel, 0) if isinstance(shape, shapes.Text)]
    return [plain_text(shapes.in_language(label, "en")).replace("\xa0", " ") for label in labels]


def centres(of_shapes, phase=1):
    return np.array(
        [
            origin + turn * shape.centre
            for shape, origin, _, turn in placed(of_shapes, phase)
            if isinstance(shape, shapes.Circle)
        ]
    )


def values_at(panel, chart, points):
    """Returns the values that points of a plot's panel stand for."""
    axes = [shape for shape in panel.shapes if isinstance(shape, shapes.Lines)][1]
    top_left, origin, bottom_right = axes.strokes[0]
    across = (points.real - origin.real) / (bottom_right - origin).real
    up = (points.imag - origin.imag) / (top_left - origin).imag
    return (
        chart.x_range[0] + across * np.ptp(chart.x_range),
        chart.y_range[0] + up * np.ptp(chart.y_range),
    )


@pytest.mark.parametrize(("system", "options", "name"), EACH_SYSTEM)
def test_every_directive_takes_them_all(system, options, name):
    wishes = {
        "plots": name,
        "style": f'{name} label="$\\varphi$" color=#123456 line=dotted',
        "range": "t = 250 to 750 ms",
        "strobe": "250 ms",
        "hide": "time",
        "show": "grid steps",
        "integrator": "rk4",
        "step": 0.05,
    }
    figure = render(system, options | SHORT | wishes)
    motion, plot = figure.whole.panels
    (line,) = traces(plot)
    assert (line.style.stroke, len(line.style.dash)) == ("#123456", 2)
    assert any(text.startswith("φ (") for text in texts(plot))
    assert charts(figure)[0].x_range == pytest.approx((0.25, 0.75))
    assert len([*groups(motion.shapes, "strobe")]) == 5
    assert len([*groups(motion.shapes, "grid")]) == 1
    assert len(next(groups(motion.shapes, "steps")).children) == 21
    assert not [*groups(motion.shapes, "progress")]
    assert figure.warnings == figure.advice == []


def test_style_reaches_a_part_its_trail_and_its_line_and_a_name_beats_a_kind():
    body = "mass a at=(cos(t), sin(t))\nmass b at=(2 cos(t), 0)"
    style = "a color=purple; mass colour=grey"
    motion, plot = dynamics(body, plots="a.x and b.x", trail="a", style=style).whole.panels
    rims = [shape.style.stroke for shape in drawn(motion) if isinstance(shape, shapes.Circle)]
    assert rims == ["purple", "grey"]
    assert [trail.style.stroke for trail in traces(motion)] == ["purple"]
    assert [line.style.stroke for line in traces(plot)] == ["purple", "grey"]


def test_a_label_may_hold_what_separates_entries_and_names_the_rate_too():
    style = """θ label="a; b=1, c"; x, y line=dashed"""
    figure = render("pendulum", SHORT | {"plots": "theta', x and y", "style": style})
    assert "a; b=1, c′ (°/s)" in svg_texts(figure)
    assert all(line.style.dash for line in traces(figure.whole.panels[2]))


def test_a_chosen_dash_stays_where_runs_share_a_plot():
    options = {"plots": "x and y", "vary": "l = 1; 2", "style": "x line=dotted; y line=solid"}
    lines = traces(render("pendulum", SHORT | options).whole.panels[1])
    assert [bool(line.style.dash) for line in lines] == [True, False, True, False]
    assert len({line.style.stroke for line in lines}) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "thetta color=red"}, '"thetta" is nothing that this figure shows. Did you mean'),
        ({"style": "kinetic color=red"}, '"kinetic" is neither drawn nor plotted.'),
        ({"style": "theta color=rad"}, 'Did you mean "red"?'),
        ({"style": "theta lable=x"}, 'Did you mean "label"?'),
        ({"style": "theta line=wavy"}, "Allowed: solid, dashed, dotted."),
        ({"style": "theta color=red omega color=blue"}, "Is a semicolon missing?"),
        ({"style": 'theta label="open'}, "between two quotes"),
        ({"style": "theta"}, "not of the form name key=value"),
        ({"style": f"theta label={'x' * 41}"}, "longer than 40"),
        ({"style": "theta color=red;" * 51}, "has 51 entries"),
        ({"range": "omeg = 0 to 1"}, 'Did you mean "omega"?'),
        ({"range": "total = 0 to 1"}, '"total" is in no plot.'),
        ({"range": "omega = 0 to 1 J"}, 'has the unit "J"'),
        ({"range": "omega = 5 to -5"}, "does not rise"),
        ({"range": "omega = 5"}, "not a variable with a range"),
        ({"range": "x = 5 to 6", "plots": "x"}, "would show nothing of x"),
        ({"strobe": "1 ms"}, "the limit is 100. Use at least 0.01 s"),
        ({"strobe": "2 s"}, "longer than the motion"),
        ({"show": "steps"}, "needs an integrator with a fixed step"),
        ({"show": "steps", "integrator": "euler", "step": "1 ms"}, "1000 steps, and the limit"),
        ({"hide": "legends"}, 'Did you mean "legend"?'),
    ],
)
def test_mistakes_are_named(options, message):
    (problem,) = problems("pendulum", SHORT | options)
    assert message in problem


def test_axes_are_refused_where_they_would_be_untrue():
    for system, preset, message in [
        ("mechanism", "conical-pendulum", "perspective"),
        ("spring-mass", "coupled", "single mass"),
        ("dynamics", "van-der-pol", "Add a part"),
    ]:
        assert message in problems(system, SHORT | {"preset": preset, "show": "axes"})[0]


@pytest.mark.parametrize("name", ["style", "strobe", "range", "hide"])
def test_a_parameter_or_variable_may_have_the_name_of_such_an_option(name, tmp_path):
    body = f"let {name} = 4\nstart x = 1\nx'' = -{name} x"
    own = {"style": "x color=red", "strobe": 0.5, "range": "x = -2 to 2", "hide": "time"}
    options = SHORT | {"plots": "x", name: own[name]}
    assert table(dynamics(body, set=f"{name} = 9", **options))["x"][-1] == pytest.approx(np.cos(3))
    varied = table(dynamics(body, vary=f"{name} = 1; 9", **options))["x"]
    assert varied[[100, -1]] == pytest.approx(np.cos([1, 3]))
    defined = render("pendulum", SHORT | {"define": f"{name} = 2 t", "plots": name})
    assert table(defined)[name][-1] == pytest.approx(2)
    parts = f"let {name} = 1 m\nmass a at=({name}, 0)"
    assert table(render("mechanism", SHORT | {"set": f"{name} = 3"}, parts))["a.x"][0] == 3

    data = tmp_path / "swing.csv"
    data.write_text("t,x\n" + "".join(f"{t},{np.cos(2.2 * t)}\n" for t in np.linspace(0, 1, 21)))
    fitted = dynamics(body, data=str(data), fit=name, **options)
    assert record(fitted)["setup"]["parameters"][name] == pytest.approx(4.84, rel=1e-4)


def test_a_parameter_called_range_can_be_scanned():
    body = "let range = 1\nstart x = 1\nx' = -x + range cos(6 t)"
    options = {"plots": "bifurcation", "scan": "range = 1 to 2", "range": "x = -1 to 1"}
    (chart,) = charts(dynamics(body, duration=2, **options))
    assert (*chart.x_range, *chart.y_range) == pytest.approx((1, 2, -1, 1), abs=1e-9)


@pytest.mark.parametrize(
    ("plots", "typed", "ends"),
    [
        ("x", "x = -50 to 20 cm", (-0.5, 0.2)),
        ("theta", "theta = -pi/2 to pi", (-90, 180)),
        ("omega", "ω = -1 to 1 rad/s", np.degrees([-1, 1])),
        ("energy", "total = 0 to 5 J", (0, 5)),
        ("x and y", "x = 0 to 1, y = -2 to 0", (-2, 1)),
        ("well", "potential = 0 to 4", (0, 4)),
        ("d", "d = 0 to 30", (0, 30)),
        ("d", "d = 0 to 0.3 m", (0, 30)),
    ],
)
def test_range_sets_the_ends_of_an_axis(plots, typed, ends):
    options = {"theta": 40, "define": "d [cm] = x", "plots": plots, "range": typed}
    assert charts(render("pendulum", SHORT | options))[0].y_range == pytest.approx(ends, abs=1e-9)


def test_a_line_is_cut_at_its_range_and_true_within_it():
    figure = dynamics("y = 1e6 sin(7 t)^15", duration=2, range="y = -1 to 2")
    (panel,) = figure.whole.panels
    (line,) = traces(panel)
    assert [shape for shape in panel.shapes if getattr(shape, "clip", 0)]
    times, y = values_at(panel, charts(figure)[0], line.points)
    assert np.abs(y).max() < 2.3
    whole = table(dynamics("y = 1e6 sin(7 t)^15", duration=2))
    is_inside = np.abs(whole["y"]) < 1
    assert np.interp(whole["t"], times, y)[is_inside] == pytest.approx(
        whole["y"][is_inside], abs=1e-6
    )


def test_an_angle_does_not_wrap_within_a_range_of_several_turns():
    options = {"omega": 500, "theta": 0, "duration": 2, "range": "theta = -360 to 900"}
    figure = render("pendulum", options)
    assert not traces(figure.whole.panels[1])[0].jumps
    assert "±180" not in prose(figure)


@pytest.mark.parametrize("ranges", ["none", "x = -3 to 3", "x = -2 to 2; y = -1 to 1"])
@pytest.mark.parametrize("y", ["y", "in_cm"])
def test_positions_against_each_other_have_equal_scales(y, ranges):
    if y == "in_cm":
        ranges = ranges.replace("y = -1 to 1", "in_cm = -100 to 100")
    options = {"theta": 80, "define": "in_cm [cm] = y", "plots": f"{y} vs x", "range": ranges}
    figure = render("pendulum", options | {"duration": 2})
    (line,) = traces(figure.whole.panels[1])
    swing = np.radians(80)
    aspect = np.ptp(line.points.imag) / np.ptp(line.points.real)
    assert aspect == pytest.approx((1 - np.cos(swing)) / (2 * np.sin(swing)), rel=1e-3)


def test_the_dots_of_a_strobe_and_of_euler_steps_lie_on_their_values():
    options = {"plots": "y", "show": "steps", "integrator": "euler", "step": 0.25, "duration": 2}
    figure = dynamics(FLIGHT, **options)
    motion, plot = figure.whole.panels
    times = np.arange(9) * 0.25
    heights = 14 * times - 9.81 * times * (times - 0.25) / 2
    dots = centres([*groups(plot.shapes, "dots")])
    assert np.array(values_at(plot, charts(figure)[0], dots)) == pytest.approx(
        np.array([times, heights]), abs=1e-6
    )
    in_picture = np.conj(centres([*groups(motion.shapes, "steps")]))
    scale = np.ptp(in_picture.real) / 18
    assert (in_picture - in_picture[0]) / scale == pytest.approx(9 * times + 1j * heights)

    figure = dynamics(FLIGHT, plots="y", strobe=0.7)
    plot = figure.whole.panels[1]
    times = np.arange(5) * 0.7
    _, y = values_at(plot, charts(figure)[0], centres([*groups(plot.shapes, "dots")]))
    assert y == pytest.approx(14 * times - 9.81 * times**2 / 2, abs=1e-3)
    assert len(centres([*groups(plot.shapes, "dots")], phase=0.5)) == 3


@pytest.mark.parametrize("options", [{}, {"still": 0}])
def test_a_still_shows_all_copies_and_each_label_once(options):
    body = FLIGHT.replace("at=(x, y)", 'at=(x, y) label="stone"')
    still = dynamics(body, plots="none", strobe=0.5, **options).on_paper
    copies = [*groups(still.shapes, "strobe")]
    assert [len(centres([copy])) for copy in copies] == [1] * 6
    assert texts(still).count("stone") == 1
    assert texts(still)[-1].endswith("a copy every 0.5 s from 0")


def test_the_ticks_of_a_picture_tell_its_true_coordinates():
    for show in ("axes", "grid"):
        motion = dynamics(FLIGHT, plots="none", show=show, strobe=1).whole.panels[0]
        ticks = {"middle": [], "end": []}
        for shape, origin, *_ in placed([*groups(motion.shapes, "axes")], 0):
            if isinstance(shape, shapes.Text) and shape.label.isdecimal():
                ticks[shape.anchor].append((origin, float(shape.label)))
        x_at, x_values = np.transpose(ticks["middle"])
        y_at, y_values = np.transpose(ticks["end"])
        copies = centres([*groups(motion.shapes, "strobe")])
        x = np.polyval(np.polyfit(x_at.real, x_values.real, 1), copies.real)
        y = np.polyval(np.polyfit(y_at.imag, y_values.real, 1), copies.imag)
        assert x + 1j * y == pytest.approx([0, 9 + 9.095j, 18 + 8.38j], abs=0.04)


def test_hide_leaves_a_plain_sketch():
    options = {"still": 0, "plots": "none", "vary": "g = earth; mars", "duration": 1}
    full = dynamics(FLIGHT, **options).on_paper
    assert len(texts(full)) == 4
    for word, left in [("scale", 3), ("time", 3), ("legend", 2), ("scale time legend", 0)]:
        assert len(texts(dynamics(FLIGHT, hide=word, **options).on_paper)) == left
    bare = dynamics(FLIGHT, hide="scale time legend ground", **options).on_paper
    assert not [shape for shape in drawn(bare) if isinstance(shape, shapes.Lines)]
    plot = render("pendulum", SHORT | {"plots": "energy", "hide": "legend"}).whole.panels[1]
    assert "kinetic" not in texts(plot)
