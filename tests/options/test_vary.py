import pytest
from support import pendulum, problems, record, soup, svg_texts, table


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
    labels = "<b>&amp; (x) \\; =1+1 Жук".replace("&amp;", "&")
    figure = pendulum(vary="m2 = 1; 2", layout=layout, labels=labels, duration=1, still=1)
    assert not soup(figure.html()).select("b")
    assert "<b>& (x) \\" in svg_texts(figure)
    assert b"=1+1" not in figure._content("csv")
    figure._content("pdf")
    assert "Ж" in figure.warnings[0]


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
        ({"vary": "l1 = 1; 2; 3", "duration": 600}, "1200 s"),
        ({"vary": "l1 = 1; 2", "labels": "one"}, "2 values need as many labels"),
        ({"vary": "theta1 = 10,20,30"}, "by semicolons"),
        ({"spread": 1}, "no effect"),
        ({"layout": "row"}, "without vary"),
    ],
)
def test_mistakes(options, expected):
    (problem,) = problems("double-pendulum", options)
    assert expected in problem


def test_the_size_of_a_figure_is_limited(monkeypatch):
    monkeypatch.setattr("sphinx_pendulum._api.staging.MOST_KEYFRAMES", 1000)
    assert "too large" in problems("double-pendulum", {"preset": "chaotic"})[0]
