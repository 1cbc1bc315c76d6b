import numpy as np
import pytest
from support import dynamics, problems, prose, record, soup, svg_texts, table

from sphinx_pendulum import render

DRIVEN = "start x = 1\nx'' + 0.4 x' + x = cos(2 t)\nmass bob at=(x, 0)"
BOUNCING = "start y = 1\ny'' = -9.81\nwhen y < 0: y' = -0.9 y'\nmass ball at=(0, y)"


@pytest.mark.parametrize(("skip", "duration"), [(70, 10), (70.003, 2), (700, 5)])
def test_the_table_has_the_true_times_of_the_steady_motion(skip, duration):
    figure = dynamics(DRIVEN, skip=skip, duration=duration, define="F = cos(2 t)", plots="x")
    rows = table(figure)
    assert rows["t"] == pytest.approx(skip + np.arange(100 * duration + 1) / 100, abs=1e-11)
    assert rows["x"] == pytest.approx((np.exp(2j * rows["t"]) / (-3 + 0.8j)).real, abs=1e-5)
    assert rows["F"] == pytest.approx(np.cos(2 * rows["t"]), abs=1e-6)
    assert (figure.duration, record(figure)["duration"]) == (duration, duration)
    assert record(figure)["skip"] == skip


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("double-pendulum", {"preset": "chaotic", "plots": "divergence, spectrum"}),
        ("double-pendulum", {"preset": "chaotic", "fan": 3}),
        ("pendulum", {"damping": 0.1, "show": "small-angle energy", "strobe": 0.25}),
        ("pendulum", {"plots": "well", "integrator": "rk4", "step": 0.03, "show": "steps"}),
        ("mechanism", {"preset": "coupled-pendulums", "explanation": "full"}),
    ],
)
def test_the_rows_are_the_last_of_the_whole_run(system, options):
    whole = table(render(system, options | {"duration": 5}))
    figure = render(system, options | {"skip": 4, "duration": 1})
    for name, column in table(figure).items():
        if name != "run":
            assert column == pytest.approx(whole[name][whole["t"] >= 4], abs=1e-6)
    assert b"".join(figure.chunks("pdf"))


def test_the_clocks_and_the_text_say_where_the_figure_begins():
    figure = dynamics(DRIVEN, skip=30, plots="x")
    assert {"30", "40 s"} <= {text.replace("\xa0", " ") for text in svg_texts(figure)}
    page = soup(figure.html())
    assert "--_skipped:3000" in page.select_one(".pendulum-bar")["style"]
    assert page.select_one(".pendulum-readout").get_text().split() == ["/", "40", "s"]
    assert "= 30 s. The text tells of the whole run" in prose(figure)


def test_a_still_is_taken_at_a_true_time():
    figure = dynamics(DRIVEN, skip=30, still=32.5, plots="none")
    assert any("32.5" in text for text in svg_texts(figure))


def test_the_events_are_those_of_the_whole_run():
    whole = record(dynamics(BOUNCING, duration=4))
    assert record(dynamics(BOUNCING, skip=2, duration=2, plots="y"))["events"] == whole["events"]


def test_a_length_that_has_ended_in_the_transient_is_not_plotted():
    body = "anchor a at=(0, 0)\nmass b at=(0, -1) m=1\nspring a b k=50 snap=1.1"
    options = {"skip": 1, "duration": 1, "plots": "a-b.length"}
    assert "has no value after" in problems("mechanism", options, body)[0]


def test_a_parameter_called_skip_is_no_option():
    figure = dynamics("let skip = 2\nstart x = 1\nx'' = -skip x", set="skip = 3")
    assert table(figure)["t"][0] == 0
    assert record(figure)["values"]["skip"] == 3


@pytest.mark.parametrize(
    ("options", "body", "message"),
    [
        ({"still": 5}, DRIVEN, "lies before the figure begins"),
        ({"still": 41}, DRIVEN, "skip plus the duration"),
        ({"duration": 0.02}, DRIVEN, "more than 1000 times"),
        ({}, DRIVEN + "\nstop when t > 3", "nothing is left after 30"),
    ],
)
def test_what_does_not_go_with_skip_is_refused(options, body, message):
    assert message in problems("dynamics", {"skip": 30} | options, body)[0]
