"""What the default still chooses to show: its instant, its faint copies, and a picker's runs."""

import numpy as np
import pytest
from outlines import placed
from support import dynamics

from sphinx_pendulum import render
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._tex.plain import plain_text

WAVE = "let n = 1\ncurve at=(s, 0.2 sin(n pi s) sin(n pi t)) s=0 to 1"


def poster(figure):
    return figure.poster


def texts(scene):
    drawn = [shape for shape, *_ in placed(scene.shapes, 0) if isinstance(shape, shapes.Text)]
    labels = (plain_text(shapes.in_language(text.label, "en")) for text in drawn)
    return [label.replace("\xa0", " ") for label in labels]


def motions(figure):
    return [panel for panel in figure.for_paper.panels if not panel.is_plot]


def test_strings_that_start_flat_are_shown_bent():
    assert abs(np.sin(np.pi * poster(dynamics(WAVE, duration=2)).time)) > 0.85
    time = poster(dynamics(WAVE, duration=2, vary="n = 1; 2; 3; 4", layout="row")).time
    assert np.abs(np.sin(np.pi * time * np.arange(1, 5))).min() > 0.4


def test_the_angle_and_the_velocity_are_both_large():
    options = {"theta": 0, "omega": 120, "show": "angles velocity", "duration": 4}
    figure = render("pendulum", options)
    phase = np.sqrt(9.81) * 0.97 * poster(figure).time
    assert min(abs(np.sin(phase)), abs(np.cos(phase))) > 0.35


def test_the_arrows_of_a_quick_swing_keep_their_symbols():
    options = {"m": 0.25, "k": 40, "x0": 0, "v0": 0.5, "duration": 1, "plots": "none"}
    assert {"F_s", "v"} <= set(texts(render("spring-mass", options).on_paper))


def test_no_arrow_is_cut_at_the_edge():
    arms = {"shape": "bar", "l1": 0.3, "l2": 0.3, "theta1": 90, "theta2": 90}
    figure = render("double-pendulum", arms | {"show": "forces", "duration": 6})
    drawn = [shape for shape, *_ in placed(figure.on_paper.shapes, 0)]
    lines = [shape for shape in drawn if isinstance(shape, shapes.Lines)]
    heads = [line for line in lines if line.style.fill in ("weight", "tension")]
    assert len(heads) == 4


def test_faint_copies_cover_half_a_swing_and_the_caption_says_so():
    figure = render("pendulum", {"theta": 30, "plots": "none"})
    plan = poster(figure)
    half_period = np.pi / np.sqrt(9.81) * 1.0174
    assert plan.time == 0
    assert 0.9 < plan.ghost_count * plan.ghost_step / half_period < 1.04
    assert texts(figure.on_paper) == ["t = 0 s; faint: every 0.2 s until 1 s"]
    bobs = [shape for shape, *_ in placed(figure.on_paper.shapes, 0)]
    assert sum(getattr(shape, "hook", "") == "bob" for shape in bobs) == 1 + plan.ghost_count


@pytest.mark.parametrize(
    ("system", "preset"), [("dynamics", "projectile"), ("mechanism", "bouncing-ball")]
)
def test_faint_copies_cover_a_whole_flight(system, preset):
    figure = render(system, {"preset": preset})
    plan = poster(figure)
    assert 0.85 < plan.ghost_count * plan.ghost_step / figure.duration <= 1


def test_a_fall_from_rest_has_faint_copies_only_if_no_arrow_is_in_their_way():
    fall = "start y = 2\nmass a at=(0, y)\nstop when y < 0\n"
    figure = dynamics(fall)
    plan = poster(figure)
    assert 0.85 < plan.ghost_count * plan.ghost_step / figure.duration <= 1
    assert poster(dynamics(fall + "arrow a vector=(0, -g)")).ghost_count == 0


def test_the_instant_is_within_the_reliable_time():
    options = {"preset": "chaotic", "duration": 60, "vary": "m2 = 1; 1.00001", "plots": "none"}
    figure = render("double-pendulum", options)
    assert 0 < poster(figure).time <= figure.whole.reliable_until < 60


def test_a_large_picker_shows_a_few_runs_that_differ_and_explains_all():
    vary = "m = 1; 2; 3; 4; 5 | l = 0.5; 1; 2; 3"
    options = {"vary": vary, "layout": "picker", "duration": 1, "theta": 40}
    figure = render("pendulum", options)
    lengths = [texts(panel)[0].partition("l = ")[2] for panel in motions(figure)]
    assert sorted(lengths) == ["0.5 m", "1 m", "2 m", "3 m"]
    explanation = figure.for_paper.explanations["en"]
    assert "shows 4 of the 20 runs" in " ".join(part.text for part in explanation.details)
    assert len(explanation.summary) == len(figure.whole.explanations["en"].summary)


def test_a_picker_whose_pictures_are_alike_is_one_overlay():
    options = {"vary": "m = 1; 2; 3; 4; 5; 6; 7", "layout": "picker", "duration": 1}
    (motion,) = motions(render("pendulum", options | {"plots": "total"}))
    assert texts(motion)[:4] == ["m = 1 kg", "m = 3 kg", "m = 5 kg", "m = 7 kg"]


def test_compared_runs_are_shown_once_they_have_parted():
    options = {"vary": "zeta = 0; 0.3; 3", "layout": "picker", "duration": 4}
    assert poster(render("spring-mass", options)).time > 0.3
