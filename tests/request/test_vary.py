"""The option ``vary`` gives a labelled run for each value, or says what is wrong."""

import pytest
from support import content, pendulum, problems, record, soup, svg_texts, table

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.build import read_alone, rebuild
from sphinx_pendulum._request.vary import variable_options
from sphinx_pendulum._systems import SYSTEMS


@pytest.mark.parametrize(
    ("vary", "labels"),
    [
        ("theta1 = 10; 90", ["θ₁ = 10°", "θ₁ = 90°"]),
        ("L2=30 cm, 0,5", ["L₂ = 30 cm", "L₂ = 0.5\xa0m"]),
        ("preset = chaotic, Gentle Swing", ["Chaotic", "Gentle swing"]),
        ("integrator = rk4 euler", ["RK4", "Euler"]),
        ("g = earth; moon", ["g = Earth", "g = Moon"]),
        ("seed = 1; 2", ["Roll = 1", "Roll = 2"]),
    ],
)
def test_each_value_gives_a_labelled_run(vary, labels):
    figure = pendulum(vary=vary, duration=0.5)
    assert [run["label"] for run in record(figure)["runs"]] == labels
    assert set(labels) <= set(svg_texts(figure))
    assert table(figure)["run"].tolist() == ["1"] * 51 + ["2"] * 51


def test_a_run_of_a_comparison_is_the_run_it_would_be_alone():
    runs = table(pendulum("chaotic", vary="m2 = 1; 3", duration=1))
    alone = table(pendulum("chaotic", m2=3, duration=1))
    assert runs["x2"][runs["run"] == "2"].tolist() == alone["x2"].tolist()


@pytest.mark.parametrize("layout", ["overlay", "row", "picker"])
def test_labels_stay_text_in_every_format(layout):
    labels = "<b>&amp; (x) \\; =1+1 Жук 摆".replace("&amp;", "&")
    figure = pendulum(vary="m2 = 1; 2", layout=layout, labels=labels, duration=1, still=1)
    assert not soup(figure.html()).select("b")
    assert "<b>& (x) \\" in svg_texts(figure)
    assert b"=1+1" not in content(figure, "csv")
    content(figure, "pdf")
    assert 'shows ? for "摆"' in figure.warnings[0]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"vary": "thetta1 = 1; 2"}, 'Did you mean "theta1"'),
        ({"vary": "duration = 1; 2"}, "cannot be varied"),
        ({"vary": "l1 = 1; 0"}, '"0" is out of range'),
        ({"vary": "1; 2"}, "equals sign"),
        ({"vary": "l1 = 1; 2", "l1": 3}, "Keep one"),
        ({"vary": "l1 = 1; 2 | l2 = 1; 2"}, "Use layout picker"),
        ({"vary": "seed = " + "; ".join(map(str, range(9)))}, "8 for overlay"),
        ({"vary": "l1 = 1; 2; 3", "duration": 600}, "the limit is 120000"),
        ({"vary": "l1 = 1; 2", "labels": "one"}, "2 values need as many labels"),
        ({"vary": "theta1 = 10,20,30"}, "by semicolons"),
        ({"spread": 1}, "no effect"),
        ({"layout": "row"}, "without vary"),
    ],
)
def test_mistakes(options, expected):
    (problem,) = problems("double-pendulum", options)
    assert expected in problem


@pytest.mark.parametrize(
    ("options", "subject"),
    [
        ({"vary": "l = 1; 0"}, "vary"),
        ({"scan": "l = 1 to 0", "plots": "bifurcation"}, "scan"),
    ],
)
def test_a_bad_value_inside_another_option_keeps_its_kind_and_its_option(options, subject):
    with pytest.raises(SetupError) as raised:
        render("pendulum", options)
    (problem,) = raised.value.records
    assert (problem.kind, problem.option) == ("range", "l")
    assert problem.message.startswith(f"{subject}: l: ")


def test_the_size_of_a_figure_is_limited(monkeypatch):
    monkeypatch.setattr("sphinx_pendulum._pipeline.compose.MOST_KEYFRAMES", 1000)
    assert "too large" in problems("double-pendulum", {"preset": "chaotic"})[0]


TWO_VALUES = {
    "mode": ("slow", "fast"),
    "shape": ("bob", "bar"),
    ("pendulum", "drive-frequency"): ("1 Hz", "natural"),
    "integrator": ("euler", "auto"),
    "step": ("1 ms", "2 ms"),
    "drive-frequency": ("1 Hz", "2 to 3 rad/s"),
    "file": ("a.txt", "b c.txt"),
    **dict.fromkeys(["fan", "count", "seed"], ("2", "3")),
}
"""The values for options that do not take 0.25 and 0.75, by name or by system and name."""
CONTEXT = {
    "step": {"integrator": "euler"},
    "spread": {"fan": 2},
    "shake": {"show": "none"},
    "coupling": {"count": 2},
    "drive-frequency": {"drive": 1},
    "drive-phase": {"drive": 1},
    "bounce": {"preset": "bouncing-ball", "duration": 0.7},
    "file": {"preset": None},
}
"""The other options that an option needs in order to have an effect."""


@pytest.mark.parametrize(
    ("system", "name"),
    [(system, name) for system in SYSTEMS for name in variable_options(SYSTEMS[system])],
)
def test_every_option_on_offer_can_be_varied(system, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for height, file in enumerate(TWO_VALUES["file"]):
        (tmp_path / file).write_text(f"mass a at=(0, {height})")
    presets = [*SYSTEMS[system].presets]
    values = presets[:2] if name == "preset" else TWO_VALUES.get(name, ("0.25", "0.75"))
    values = TWO_VALUES.get((system, name), values)
    context = {"preset": None if name == "preset" else presets[0], "duration": 0.1}
    context = context | CONTEXT.get(name, {})
    context = {option: value for option, value in context.items() if value is not None}
    figure = render(system, context | {"vary": f"{name} = {'; '.join(values)}"})
    runs = record(figure)["runs"]
    labels = []
    for run, value in zip(runs, values, strict=True):
        labels.append(run.pop("label"))
        alone = read_alone(Source(system, tuple((context | {name: value}).items())))
        assert run == record(rebuild(alone, no_cache))
    assert runs[0] != runs[1]
    assert len(set(labels)) == 2
    assert set(labels) <= set(svg_texts(figure))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"vary": "theta1 = 10,20"}, "Write 10.20 if you mean that, or 10; 20 for two values"),
        ({"vary": "l1 = 30,60 cm"}, "or 30; 60 cm"),
        ({"still": "1,2"}, 'still: "1,2" is read as the one value 1.2'),
        ({"still": "1,5"}, None),
        ({"still": "0,05"}, None),
        ({"still": "1, 2"}, None),
        ({"vary": "l1 = 0,5"}, None),
        ({"vary": "theta1 = 10,5; 20,5"}, None),
    ],
)
def test_one_value_that_may_be_two_gets_a_warning(options, expected):
    warnings = pendulum(**options, duration=2).warnings
    assert [expected in warning for warning in warnings] == ([True] if expected else [])


@pytest.mark.parametrize(
    ("vary", "expected"),
    [
        ("theta1 = 1" + " ," * 8000 + "x", "longer than 5000 characters"),
        ("theta1 = " + "x;" * 2000, "2000 runs are too many"),
    ],
    ids=["long", "many"],
)
def test_an_oversized_vary_is_refused_before_its_values_are_read(vary, expected):
    (problem,) = problems("double-pendulum", {"vary": vary})
    assert expected in problem
