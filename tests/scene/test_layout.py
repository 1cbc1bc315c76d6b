"""The sizes of panels, and what must stay readable in them."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from outlines import overlapping, placed, text_boxes, texts_only
from plotted import charts
from support import cached_render, pendulum, problems, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._scene.layout import place
from sphinx_pendulum._systems import SYSTEMS

PRESETS = [(name, preset) for name, system in SYSTEMS.items() for preset in system.presets]
ALL_LABELS = {
    "double-pendulum": "angles forces energy",
    "spring-mass": "forces velocity energy",
    "mechanism": "names",
    "dynamics": "names velocity",
    "pendulum": "angles forces velocity energy",
}
PLOTS_ALONE = ("van-der-pol", "duffing", "liouville")
BALL = "mass ball at=(0, 1) v=(1, 0) radius=0.001"


def is_bob(shape):
    return getattr(shape, "hook", "") == "bob"


@cache
def labelled(system, preset):
    """Returns the figure of a preset in two languages, with all the labels that it can have."""
    show = ALL_LABELS[system] if preset not in ("mesh-wave", *PLOTS_ALONE) else "none"
    options = {"preset": preset, "show": show, "language": "en de", "explanation": "none"}
    slow = preset in ("chaos-fan", "mesh-wave", "string-wave", "newtons-cradle", "resonance", "gas")
    return cached_render(system, options | ({"duration": 2} if slow else {}))


@pytest.mark.parametrize(("system", "preset"), PRESETS)
def test_labels_never_overlap(system, preset):
    motion, *plots = labelled(system, preset).whole.panels
    instants = 30 if preset in ("chaos-fan", "string-wave", "gas", *PLOTS_ALONE) else 400
    phases = np.random.default_rng(1).random(instants)
    phases[0] = 0
    motion = replace(motion, shapes=[*texts_only(motion.shapes)])
    for phase in phases:
        assert overlapping(list(text_boxes(motion, phase, "de"))) == [], phase
    for scene in (form for plot in plots for form in (plot, plot.narrow) if form):
        assert overlapping(list(text_boxes(scene, 0, "de"))) == []


def test_a_name_keeps_its_distance_from_a_symbol_where_there_is_room():
    motion = cached_render("mechanism", {"preset": "incline"}).whole.panels[0]
    for phase in (0, 0.5, 1):
        boxes = text_boxes(motion, phase)
        widened = [(text, left - 5, right + 5, *rest) for text, left, right, *rest in boxes]
        assert overlapping([box for box in widened if box[0] in ("$m$", "$f$")]) == []


@pytest.mark.parametrize("preset", ["gentle-swing", "small-swing", "chaotic"])
def test_each_label_shows_at_the_start_and_for_most_of_the_run(preset):
    motion = labelled("double-pendulum", preset).whole.panels[0]
    seen = [{box[0] for box in text_boxes(motion, phase)} for phase in np.linspace(0, 1, 200)]
    for label in (r"$\theta_1$", r"$\theta_2$", "$L_1$", "$L_2$", "$m_1$", "$m_2$"):
        assert label in seen[0]
        assert np.mean([label in texts for texts in seen]) > 0.9


@pytest.mark.parametrize(("system", "preset"), PRESETS)
def test_the_motion_is_never_the_smaller_part(system, preset):
    motion, *others = panels = labelled(system, preset).whole.panels
    # Free-body diagrams move with the motion, and count as a part of it.
    moving = [motion, *(panel for panel in others if panel.hook == "free-body")]
    area = sum(panel.width * panel.height for panel in moving)
    assert all(plot.width * plot.height <= area for plot in others if plot not in moving)
    assert place(panels)[1].imag <= 482


def test_a_row_of_masses_has_the_full_width_and_a_low_time_plot_under_it():
    motion, plot = panels = render("spring-mass", {"count": 8, "plots": "position"}).whole.panels
    corners, size = place(panels)
    assert motion.width == plot.width == size.real == 692
    assert corners[1].imag > motion.height
    assert plot.height < plot.width / 3


def test_the_damping_force_shows_its_direction():
    figure = render("spring-mass", {"preset": "damped"})
    columns = table(figure)
    motion = figure.whole.panels[0]
    largest = np.abs(columns["v"]).max()
    for phase in np.linspace(0.001, 1, 200):
        force = np.interp(phase * motion.duration, columns["t"], -columns["v"])
        (head_size,) = (
            scale.real
            for shape, _, scale, _ in placed(motion.shapes, phase)
            if isinstance(shape, shapes.Lines) and shape.style.fill == "friction"
        )
        if abs(force) > 0.08 * largest:
            assert np.sign(head_size) == np.sign(force)


def test_runs_that_coincide_show_from_under_each_other():
    motion, plot = pendulum("gentle-swing", vary="integrator = auto; rk4; verlet").whole.panels
    for panel in (motion, plot):
        traces = [shape for shape, *_ in placed(panel.shapes, 0) if isinstance(shape, shapes.Trace)]
        assert max(np.diff([trace.style.width for trace in traces])) <= -2
    bobs = [shape for shape, *_ in placed(motion.shapes, 0) if is_bob(shape)]
    assert max(np.diff([bob.radius for bob in bobs[1::2]])) <= -3


def test_runs_that_only_end_together_keep_their_width():
    plot = render("spring-mass", {"vary": "zeta = 0.3; 1; 3", "plots": "position"}).whole.panels[1]
    assert len({shape.style.width for shape in plot.shapes if isinstance(shape, shapes.Trace)}) == 1


def test_the_angle_plot_has_the_small_angle_solution():
    figure = pendulum(theta1=10, mode="slow", show="small-angle", plots="angles", duration=5)
    (chart,) = charts(figure)
    linear = chart.growing[0]
    frequency = np.sqrt(9.81 * (2 - np.sqrt(2)))
    assert "small angles" in chart.texts
    assert linear.y == pytest.approx(10 * np.cos(frequency * linear.times), abs=0.02)


def test_a_plot_of_a_separate_run_says_so():
    figure = pendulum("small-swing", plots="poincare", duration=1)
    assert any(text.startswith("From a separate run of ") for text in svg_texts(figure))


@pytest.mark.parametrize(
    "view", ["-1 to 1; 0 to 3", "−100 cm to 1 m;3 to 0", "-1..1, 0..3", "-1 TO 1; 0 to 3;"]
)
def test_view_sets_the_region(view):
    motion = render("mechanism", {"view": view, "duration": 1}, BALL).whole.panels[0]
    drawn = [(shape, origin) for shape, origin, *_ in placed(motion.shapes, 0)]
    ball, at = next((shape, origin) for shape, origin in drawn if is_bob(shape))
    edge, corner = next(
        (shape, origin)
        for shape, origin in drawn
        if isinstance(shape, shapes.Lines) and shape.style.stroke == "ground"
    )
    size = edge.strokes[0][2]
    assert size.imag / size.real == pytest.approx(1.5)
    assert at - corner == pytest.approx(complex(size.real / 2, size.imag * 2 / 3), abs=0.5)
    assert ball.radius >= 3


@pytest.mark.parametrize(
    ("system", "options", "said"),
    [
        ("mechanism", {"view": "-1 to 1"}, "is not two ranges"),
        ("mechanism", {"view": "1 to 1; 0 to 2"}, "no length"),
        ("mechanism", {"view": "0 to 1 kg; 0 to 2"}, "kg"),
        ("double-pendulum", {"view": "5 to 6; 5 to 6"}, "would show nothing. The motion stays"),
        ("spring-mass", {"view": "0 to 1; 0 to 1"}, "Remove view"),
        ("mechanism", {"view": "0 to 1; 0 to 1", "preset": "conical-pendulum"}, "Remove view"),
    ],
)
def test_a_view_that_cannot_be_shown(system, options, said):
    body = BALL if system == "mechanism" and "preset" not in options else ""
    (problem,) = problems(system, {"duration": 1} | options, body)
    assert problem.startswith("view: ")
    assert said in problem


def test_a_picker_on_paper_gives_each_mass_the_colour_of_its_run():
    figure = render("spring-mass", {"vary": "m = 1; 2", "layout": "picker", "show": "none"})
    fills = [
        [
            shape.style.fill
            for shape, *_ in placed(panel.shapes, 0)
            if isinstance(shape, shapes.Lines)
        ]
        for panel in figure.whole.panels[:2]
    ]
    assert [[*filter(None, colours)] for colours in fills] == [["pale run0"], ["pale run1"]]


def test_a_lone_portrait_stands_beside_a_motion_that_is_half_as_high_as_wide():
    motion, portrait = render("pendulum", {"theta": 90, "duration": 3}).whole.panels
    assert motion.width == portrait.width
    assert portrait.height > 200
