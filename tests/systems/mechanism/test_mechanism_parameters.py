"""Parameters, formulas, placing by angle, labels, and what a mechanism says about its parts."""

import math
import re

import numpy as np
import pytest
from outlines import placed
from plotted import charts
from support import dynamics, problems, prose, record, result_of, soup, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Bob
from sphinx_pendulum._systems import SYSTEMS

TOP = "anchor top at=(0, 0)\n"


def mechanism(body="", **options):
    return render("mechanism", {"duration": 0.1, "plots": "none"} | options, body)


def last_part(body, **options):
    return record(mechanism(body, **options))["setup"]["parts"][-1]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("mass a from=top length=2 angle=30", "at", [1, -math.sqrt(3)]),
        ("mass a from=TOP length=l angle=alpha", "at", [1, -math.sqrt(3)]),
        ("mass a from=top length=l/2 angle=3 alpha", "at", [1, 0]),
        ("mass a from=top length=50 cm angle=pi", "at", [0, 0.5]),
        ("mass a from=top length=1 angle=-asin(0.6)", "at", [-0.6, -0.8]),
        ("mass a at=(l cos(alpha), max(l, 3))", "at", [math.sqrt(3), 3]),
        ("mass a at=(sqrt(2), 2 m)", "at", [math.sqrt(2), 2]),
        ("mass a at=(1, 0) m=2*m", "m", 6),
        ("mass a at=(1, 0) m=250 g", "m", 0.25),
        ("mass a at=(1, 0) m=if(l == 2, 5, 1)", "m", 5),
        ("mass a at=(1, 0) v=(0, sqrt(g l))", "v", [0, math.sqrt(19.62)]),
        ("mass a at=(1, 0)\nchain c top a count=l + 1 k=1", "count", 3),
        (
            "mass a at=(1, 0)\nanchor b at=(0, 1) shake=(l/100, 0) frequency=f",
            "frequency",
            math.tau,
        ),
        ("mass a at=(1, 0)\nanchor b at=(0, 1) shake=(1, 0) frequency=2 w", "frequency", 6),
        (
            "mass a at=(1, 0)\nanchor b at=(0, 1) shake=(1, 0) frequency=sqrt(l) rad/s",
            "frequency",
            2**0.5,
        ),
    ],
)
def test_a_value_is_a_number_or_a_formula(line, key, value):
    lets = "let l = 2 m, m = 3 kg, alpha = 30°\nlet f = 1 Hz, w = 3 rad/s\n"
    assert last_part(lets + TOP + line)[key] == pytest.approx(value, abs=1e-14)


def test_points_are_placed_in_any_order_and_in_space():
    body = "mass b from=a length=1 angle=90\nmass a from=o length=1\nanchor o at=(5, 5, 2)"
    assert record(mechanism(body))["setup"]["parts"][0]["at"] == [6, 4, 2]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("mass a at=(1, 0) m=2 m", "two ways"),
        ("mass a at=(ll, l)", '"ll" .* not a known name'),
        ("mass a at=(l, 0) m=-m", "comes to -3, which is out of range"),
        ("mass a at=(l, 0) from=top length=1", "either at, or from"),
        ("mass a from=top", "either at, or from"),
        ("mass a from=tpo length=1", 'Did you mean "top"'),
        ("mass a from=a length=1", "circle"),
        ("anchor a at=(1, 0) shake=(1, 0) frequency=sqrt(g/l)", r"Write sqrt\(g/l\) rad/s"),
        ("anchor a at=(1, 0) shake=(1, 0) frequency=2 pi f", "no clear unit"),
        ("let drag = 1\nmass a at=(1, 0)", "name of an option"),
        ("let a = b, b = a\nmass a at=(1, 0)", "circle"),
        ("wall x=1 y=2", "either x or y"),
        ("mass a at=(1, 0) radius=0.2\nwall x=1.1", "Move it to x = 0.9 m"),
        ("gas b count=400 radius=3 cm size=1", "do not fit"),
        ('point c label="x"\nmass a at=(1, 0)', '"c" is not a mass'),
    ],
)
def test_a_mistake_names_its_line(line, said):
    (problem,) = problems("mechanism", {}, f"let l = 2 m, m = 3 kg, f = 1 Hz\n{TOP}{line}")
    assert re.match(rf"line 3: .*{said}", problem)


def test_a_bare_number_that_serves_as_an_angle_gets_a_warning():
    (warning,) = mechanism(f"let a = 30\n{TOP}mass b from=top length=1 angle=a").warnings
    assert 'line 1: a: the angle 30 is read in radians. Write "30°"' in warning


def test_vary_and_set_reach_any_part():
    body = f"let k = 4 N/m, m = 1 kg\n{TOP}mass a at=(1.1, 0) m=m\nspring top a k=k length=1"
    figure = mechanism(body, g=0, vary="k = 8; 32", set="m = 2 kg", duration=4)
    runs = [run["values"] for run in record(figure)["runs"]]
    assert [run["period"] for run in runs] == pytest.approx([math.pi, math.pi / 2])
    assert [(run["k"], run["m"]) for run in runs] == [(8, 2), (32, 2)]


def test_gravity_as_a_parameter():
    def g(body, **options):
        return record(mechanism(f"{body}\nmass z at=(0, 9)", **options))["setup"]["g"]

    assert [g("let g = 2"), g("let g = 2", g="moon"), g("let g = 2", preset="string-wave")] == [
        2,
        1.62,
        2,
    ]


def test_link_angles_and_a_masss_energy_agree_with_dynamics():
    body = (
        f"{TOP}mass a from=top length=1 angle=100 m=2\nmass b from=a length=0.5\nrod top a\nrod b a"
    )
    define = "p = top-a.angle; q = a-b.angle; w = a-b.omega; E = b.energy"
    ours = table(mechanism(body, define=define, duration=3))
    law = """
        start p = 100°, q = 0
        mass a at=(sin(p), -cos(p)) m=2
        mass b at=(a.x + sin(q)/2, a.y - cos(q)/2)
        E = (b.x'^2 + b.y'^2)/2 + g b.y
        """
    true = table(dynamics(law, duration=3))
    for own, other in (("p", "p"), ("q", "q"), ("w", "q'")):
        assert ours[own] == pytest.approx(true[other], abs=1e-7)
    # The height counts from the lowest place, which lies between two rows of the table.
    lowest = (true["E"] - ours["E"]) / 9.81
    assert np.ptp(lowest) < 1e-7
    assert 0 <= true["b.y"].min() - lowest[0] < 1e-3


def test_coupled_pendulums_beat_as_in_dynamics():
    ours = table(
        figure := mechanism(preset="coupled-pendulums", duration=13, define="E = a.energy")
    )
    law = """
        start p = -15°, q = 0
        mass a at=(sin(p), -cos(p))
        mass b at=(1 + sin(q), -cos(q))
        spring a b k=0.8 length=1
        """
    assert ours["b.x"] == pytest.approx(table(dynamics(law, duration=13))["b.x"], abs=1e-8)
    assert record(figure)["values"]["modes"] == pytest.approx(np.sqrt([9.81, 9.81 + 1.6]))
    assert ours["E"][1150:].max() < 0.05 * ours["E"][0]


def test_the_force_arrows_add_up_to_mass_times_acceleration():
    body = f"""{TOP}mass a at=(1, 0) m=2 radius=0.2
        mass b at=(1.5, 0.2, 0.3) radius=0.1
        rod top a
        spring a b k=9 damping=1
        string top b length=1
        floor y=-0.6"""
    options = {"body": body, "show": "forces", "drag": 0.3, "duration": 0.6, "plots": "none"}
    result = result_of("mechanism", options)
    marks = result.spec.system.draw(result, [result]).marks
    model, nudge = result.model, 1e-7
    states = result.run.states[: len(model.law.start)].T
    samples = [
        model.sample(t, state + nudge * np.array(model.law.rates_at(t, state)))
        for t, state in zip(result.times, states, strict=True)
    ]
    later = model.variables_at(result.times, np.array(samples).T)
    accelerations = {n: (later[f"{n}.vy"].values - result[f"{n}.vy"]) / nudge for n in "ab"}
    assert accelerations["a"].max() > 100, "the floor pushes"
    for name, mass in (("a", 2), ("b", 1)):
        own = [
            m for m in marks if isinstance(m, Arrow) and (m.at.xyz[0] == result[f"{name}.x"]).all()
        ]
        upwards = sum(one.size * np.cos(one.rise) * np.sin(one.direction) for one in own)
        assert upwards == pytest.approx(mass * accelerations[name], rel=1e-4, abs=1e-3)
        assert len(own) >= 4


def test_a_label_names_a_point_in_the_picture_and_in_plots():
    body = f'{TOP}mass a at=(1, 0) label="Bob #1 <b>"  # heavy\nrod top a label=arm'
    figure = mechanism(body, plots="a.x, top-a.angle", show="angles")
    assert {"Bob #1 <b>", "Bob #1 <b>: x (m)", "arm", "arm: angle (°)", "θ"} <= {*svg_texts(figure)}
    assert charts(figure)[1].growing[0].y[0] == pytest.approx(90)


def marks(kind, **options):
    result = result_of("mechanism", {"duration": 1} | options)
    drawing = SYSTEMS["mechanism"].draw(result, [result])
    shown = (mark for mark in drawing.marks if getattr(mark, "text", True))
    return [mark for mark in shown if isinstance(mark, kind)]


def test_a_label_goes_with_its_link_when_that_snaps():
    body = f"{TOP}mass a at=(0, -1)\nspring top a k=1 snap=1.5 label=weak"
    shapes = mechanism(body, duration=1).whole.panels[0].shapes

    def shown(phase):
        return [shape for shape, *_ in placed(shapes, phase) if "weak" in str(vars(shape))]

    assert shown(0.3)
    assert not shown(0.35)


def test_labels_keep_off_the_floor_and_outside_a_linkage():
    (ball,) = marks(Label, preset="bouncing-ball", show="names")
    assert ball.side == 1j
    _, rocker = marks(Label, preset="four-bar")
    assert rocker.side.real.min() > 0


def test_two_masses_in_one_plot_have_the_colours_of_their_lines():
    assert [bob.colour for bob in marks(Bob, preset="coupled-pendulums")] == ["bob1", "bob2"]


@pytest.mark.parametrize("preset", SYSTEMS["mechanism"].presets)
def test_no_preset_shows_an_english_name_in_german(preset):
    figure = render("mechanism", {"preset": preset, "language": "de", "duration": 0.02})
    drawn = (shape for panel in figure.whole.panels for shape, *_ in placed(panel.shapes, 0))
    labels = [one.label for one in drawn if hasattr(one, "label")]
    words = {
        word for one in labels if not isinstance(one, str) for word in re.findall(r"\w+", one["de"])
    }
    assert not words & {"tuned", "s16", "bob", "top", "ball", "e", "b1", "a", "b", "p", "q"}


def test_the_setup_and_the_alt_text_give_the_numbers():
    figure = mechanism(preset="resonance")
    alt = soup(figure.html()).select_one("[role=img]")["aria-label"].replace("\xa0", " ")
    for text in (prose(figure), alt):
        assert "rod length 0.5 m / 1 m / 1.6 m" in text
        assert "mass 1 kg" in text
        assert "shaken by 0.02 m at 3.13 rad/s" in text


def test_a_string_that_stretches_by_default_gets_a_hint():
    body = f"{TOP}mass b at=(0, -1) m=70\nstring top b"
    # Dropped from rest, it stretches by twice its weight over its stiffness.
    assert "stretches by 140 %" in prose(mechanism(body, duration=1))
    assert "stretches" not in prose(mechanism(body + " k=1000", duration=1))
    assert "stretches" not in prose(mechanism(body.replace("70", "5"), duration=1))
