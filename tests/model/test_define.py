import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plotted import charts
from support import content, problems, soup, svg_texts, table

from sphinx_pendulum import SetupError, render


def spring(define, **options):
    return render("spring-mass", {"define": define, "m": 2, "k": 18, "duration": 2} | options)


def test_new_variables_come_from_variables_numbers_and_time_in_any_order():
    run = table(spring("E = p^2/(2 m) + ½ k x²; p [kg m/s] = m v; envelope = x0 exp(-t/2)"))
    assert list(run)[-3:] == ["p", "envelope", "E"]
    assert run["p"] == pytest.approx(-0.9 * np.sin(3 * run["t"]), abs=1e-8)
    assert run["E"] == pytest.approx(9 * 0.15**2)
    assert run["envelope"] == pytest.approx(0.15 * np.exp(-run["t"] / 2))


def test_a_prime_is_a_rate_of_any_variable():
    run = table(spring("a = x''; power = kinetic'; r = x^2; rate = r'; none_ = k'"))
    x, v = 0.15 * np.cos(3 * run["t"]), -0.45 * np.sin(3 * run["t"])
    assert run["a"] == pytest.approx(-9 * x, abs=1e-5)
    assert run["power"] == pytest.approx(-18 * x * v, abs=1e-5)
    assert run["rate"] == pytest.approx(2 * x * v, abs=1e-6)
    assert not run["none_"].any()


def test_a_mechanisms_dotted_and_hyphenated_names():
    options = {"preset": "pendulum", "duration": 1, "define": "extra = top-bob.tension + g bob.y"}
    run = table(render("mechanism", options))
    assert run["extra"] == pytest.approx(run["bob.vx"] ** 2 + run["bob.vy"] ** 2, abs=1e-7)


@pytest.mark.parametrize(
    ("unit", "title", "factor"),
    [
        ("[cm]", "Δ (cm)", 100),
        ("[deg]", "Δ (°)", 180 / math.pi),
        ("[m²]", "Δ (m²)", 1),
        ("", "Δ", 1),
    ],
)
def test_a_known_unit_converts_on_the_axis_only(unit, title, factor):
    figure = spring(f"Delta {unit} = 2 x", plots="Δ")
    (chart,) = charts(figure)
    assert chart.texts[-1] == title
    assert chart.growing[0].y == pytest.approx(
        factor * 0.3 * np.cos(3 * chart.growing[0].x), abs=1e-6
    )
    assert table(figure)["Delta"][0] == 0.3


def test_a_variable_with_no_unit_takes_that_of_its_axis():
    options = {"theta1": 10, "define": "small = 10° cos(t)", "plots": "theta1 and small"}
    (chart,) = charts(render("double-pendulum", options | {"duration": 1}))
    assert [line.y[0] for line in chart.growing] == pytest.approx([10, 10])


def test_capitals_count():
    (chart,) = charts(spring("X = 2 x", plots="X and x"))
    assert [line.y[0] for line in chart.growing] == pytest.approx([0.3, 0.15])


@pytest.mark.parametrize(
    ("define", "expected"),
    [
        ("p = 2 mv", '"mv" at character 3 of the formula is not a known name. Did you mean "m v"?'),
        ("p = m (v", "character 3"),
        ("p = __import__('os')", "define: p: "),
        ("x = 2", 'the name "x" is taken'),
        ("energy = 2", 'the name "energy" is taken'),
        ("drive_frequency = 2", "is taken"),
        ("a = b; b = a + 1", "goes round in a circle"),
        ("a = 1; a = 2", "defines a twice"),
        ("2 x", "name = formula"),
        ("sin = 2", "bad name"),
        ("a = 1/t", "no finite value at t = 0 s"),
        ("a = sqrt(x)", "no finite value at t = 0.53 s"),
        ("a = 9^9^9", "no finite value"),
        ("a = " + "x + " * 300 + "x", "1000"),
        ("a = " + "(" * 30 + "x" + ")" * 30, "20"),
        ("; ".join(f"a{n} = 1" for n in range(21)), "up to 20"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_located(define, expected):
    (problem,) = problems("spring-mass", {"define": define, "m": 2, "k": 18})
    assert problem.startswith("define: ")
    assert expected in problem


def test_an_angle_that_looks_like_degrees_gets_a_warning():
    (warning,) = spring("a = sin(30)").warnings
    assert warning.startswith("define: a: the angle 30 is read in radians")


def test_a_unit_stays_text():
    figure = spring("a [<b>&amp=+1] = x", plots="a")
    assert "a (<b>&amp=+1)" in svg_texts(figure)
    assert not soup(figure.html()).select("b")
    assert b"<b>" not in content(figure, "csv")


PIECES = "x v t m k a x' 2 0.5 1e300 pi + - * / ^ ( ) , ; = < sin sqrt ln if max [cm] b= ° ²"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join) | st.text(max_size=12))
def test_any_text_gives_a_value_or_a_setup_error(text):
    try:
        figure = spring(f"a = {text}", plots="a, spectrum of a", duration=0.02, show="none")
    except SetupError as error:
        outcome = all(problem.startswith(("define: ", "plots: ")) for problem in error.problems)
    else:
        outcome = np.isfinite(table(figure)["a"]).all() and "nan" not in figure.svg()
    assert outcome
