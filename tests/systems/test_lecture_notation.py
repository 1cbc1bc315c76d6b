"""Whole figures whose bodies have LaTeX, own functions, sums, mod and joined conditions."""

import re

import numpy as np
import pytest
from support import dynamics, problems, record, table

from sphinx_pendulum import render

PENDULUM = "let m = 2 kg, l = 1.5 m\nstart theta = 1\n"
BOB = "\nmass bob at=(l sin(theta), -l cos(theta))"


def column(figure, name):
    (values,) = (values for heading, values in table(figure).items() if heading.split()[0] == name)
    return values


@pytest.fixture(scope="module")
def expected_angle():
    return column(dynamics(PENDULUM + "theta'' = -(g/l) sin(theta)", duration="2"), "theta")[-1]


@pytest.mark.parametrize(
    "law",
    [
        r"L = \frac{1}{2} m l^2 \dot\theta^2 + mgl\cos\theta",
        r"L = \frac{1}{2} m l^2 \dot\theta^2 + mgl\cos\theta" + BOB,
        r"$$\mathcal{L}(\theta, \dot\theta) = T - V = \tfrac12 ml^2\dot\theta^2 + mgl\cos\theta.$$",
        "T = \\frac{ml^2}{2}\\dot\\theta^2, \\quad V(u) = -mgl\\cos u\nL = T - V(theta)" + BOB,
        "\\begin{align}\nL &= \\frac12 ml^2\\dot\\theta^2 \\\\\n&\\quad + mgl\\cos\\theta\n"
        "\\end{align}",
        "$$\n\\Rightarrow l\\frac{d^2\\theta}{dt^2}\n+ g\\sin\\theta = 0,\n$$",
        "theta'' = \\\n-g/l sin(theta)",
        "L = 1/2 m l^2 theta'^2 + m g l cos(theta)",
    ],
)
def test_each_notation_gives_the_same_pendulum(law, expected_angle):
    figure = dynamics(PENDULUM + law, duration="2")
    assert not figure.warnings
    assert column(figure, "theta")[-1] == pytest.approx(expected_angle, abs=1e-6)


def test_names_and_quantities_in_latex():
    body = r"""
        let \omega_0 = 2\,\mathrm{rad/s}, m = 3 kg, \ell = 50\,\text{cm}
        start x = \ell, \dot{x} = \frac{1}{2}
        \dot{x}^2 \cdot 0 + \ddot{x} = -\omega_0^2 x
        mass bob at=(\frac{x}{2}, 0\,\mathrm{m})
        arrow bob vector=(\ddot{x}, 0) label="$\dot{q}$"
    """
    figure = dynamics(body, duration="1", define=r"E_{k} = \frac12\;m\dot x^2; $s = mx$")
    times = column(figure, "t")
    x = 0.5 * np.cos(2 * times) + 0.25 * np.sin(2 * times)
    assert column(figure, "s") == pytest.approx(3 * x, abs=1e-5)
    assert column(figure, "E_k")[0] == pytest.approx(0.375)


def test_an_angular_momentum_called_l_is_no_lagrangian():
    body = "start x = 1, y = 0, y' = 1\nmass p at=(x, y)\nL = x\\dot y - y\\dot x"
    figure = dynamics(body, duration="1")
    assert column(figure, "y")[-1] == pytest.approx(1 - 9.81 / 2)


@pytest.mark.parametrize("count", [5, 50])
def test_a_fourier_series_nears_its_limit(count):
    body = """
        let N = 2
        harmonic(n) = cos((2 n - 1) t)/(2 n - 1)^2
        series = pi/2 - (4/pi) sum(harmonic(k), k, 1, N)
        triangle = abs(mod(t + pi, 2 pi) - pi)
    """
    figure = dynamics(body, duration="7", set=f"N = {count}")
    assert not figure.warnings
    error = np.abs(column(figure, "series") - column(figure, "triangle"))
    # The error is largest at a corner, where it is the sum of the omitted coefficients.
    omitted = np.pi / 2 - 4 / np.pi * np.sum(1 / (2 * np.arange(1, count + 1) - 1) ** 2)
    assert error.max() == pytest.approx(omitted, rel=1e-4)
    assert omitted < 1 / (np.pi * count)


def test_each_run_has_its_own_number_of_terms():
    body = "let N = 1\nx' = sum(n, n, 1, N)"
    figure = dynamics(body, duration="1", vary="N = 1; 3", plots="x", define="s = sum(1, j, 1, N)")
    at_end = column(figure, "t") == 1
    assert column(figure, "x")[at_end] == pytest.approx([1, 6])
    assert column(figure, "s")[at_end] == pytest.approx([1, 3])


def test_a_sawtooth_force_is_integrated_across_its_jumps():
    figure = dynamics("x' = mod(t, 1)", duration="10.5", plots="x")
    assert column(figure, "x")[-1] == pytest.approx(5.125, abs=1e-6)


def test_mod_in_a_lagrangian_is_differentiated():
    periodic = "start x = 10.2\nlagrangian = x'^2/2 - (mod(x, 2) - 1)^2/2"
    figure = dynamics(periodic, duration="3")
    assert not figure.warnings
    assert column(figure, "x") == pytest.approx(11 - 0.8 * np.cos(column(figure, "t")), abs=1e-5)


def test_a_potential_that_mod_switches_keeps_its_energy_balance():
    figure = dynamics("start x = 1\nlagrangian = x'^2/2 - x^2/2 + x mod(t, 1)", duration="3.5")
    assert not figure.warnings


def test_chatter_is_blamed_on_mod():
    (message,) = problems("dynamics", {}, "start x = 0.7\nx' = mod(x, 1) - 0.5 + 0 t\n")
    assert re.search(r"\bmod\b", message)


@pytest.mark.parametrize(("word", "end"), [("and", 2), ("or", 1)])
def test_joined_conditions_stop_a_run(word, end):
    figure = dynamics(f"x' = 1\nstop when x > 1 {word} t > 2", duration="3", plots="x")
    assert column(figure, "t")[-1] == pytest.approx(end)


def test_functions_serve_define_parts_and_annotation():
    body = "f(u) = u^2\nstart x = f(2)\nx' = 1\nmass p at=(x, f(x))\ncurve at=(s, f(s)) s=0 to 5"
    body += "\ntext at=(x, f(x) + 1) label=A"
    figure = dynamics(body, duration="1", plots="x", define="q = h(x, 2); h(a, b) = f(a)/b")
    assert column(figure, "q")[-1] == pytest.approx(12.5)
    assert "h" not in [heading.split()[0] for heading in table(figure)]


def test_functions_and_latex_serve_a_mechanism():
    body = r"""
        let \ell = 50\,\mathrm{cm}, N = 3
        f(u) = 2 u
        anchor top at=(0, 0)
        mass bob at=(f(l), -\frac{1}{2}) m=sum(n, n, 1, N)
        rod top bob
        text at=(f(t), 0) label=A
    """
    figure = render("mechanism", {"duration": "0.2", "define": "d = f(bob.x)"}, body)
    assert column(figure, "d")[0] == pytest.approx(2)
    assert '"m": 6.0' in str(record(figure)).replace("'", '"')


def test_names_that_became_words_keep_working():
    body = "let sum = 2, mod = 3, or = 1\nand = sum mod (or + 1)\nx' = and\nover = 2 x"
    figure = dynamics(body, duration="1", plots="x and over vs t, over and x")
    assert column(figure, "over")[-1] == pytest.approx(24)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("x(t) = 3\\cos(\\pi t)", -3),
        ("F(t) = 2 t\nx' = F(t + 1)", 3),
        ("let k = 1\nstart y = 1\ny' = 0\ng (y) = x'", 9.81),
        ("x = t\nL = x'^2", 1),
        ("start x' = 1\nmass p at=(x, 0) label=\"$m$\"\nL = p.x'^2 + p.x", 1),
        ("x = t + sum(0 sin(t + n), n, 1, 9)", 1),
    ],
)
def test_lines_that_look_like_something_else(body, expected):
    figure = dynamics(body, duration="1", plots="x", define="unused = 1")
    assert all("L has no effect" in warning for warning in figure.warnings)
    assert column(figure, "x")[-1] == pytest.approx(expected)


def test_a_parameter_that_only_a_function_uses_is_used():
    body = "let a = 2\nf(u) = a u\nstart x = 1\nx'' = -x"
    figure = dynamics(body, duration="1", define="q = f(x)", plots="q", set="a = 3")
    assert column(figure, "q")[0] == 3
    assert not figure.warnings
    assert not figure.advice


def test_a_start_with_a_unit_is_a_quantity():
    body = "let m = 3 kg\nstart q3 = 0.1 m\nm q3'' = -q3"
    assert column(dynamics(body, duration="1"), "q3")[0] == pytest.approx(0.1)
    assert column(dynamics(body, duration="1", set="q3 = 0.2 m"), "q3")[0] == pytest.approx(0.2)
    (message,) = problems("dynamics", {}, "let m = 3 kg\nstart M = 2 m\nM' = -M")
    assert "two ways" in message


def test_an_idle_mass_is_advice():
    figure = dynamics("start x = 1\nx'' = -x\nbody b at=(x, 0) size=1 m=2", duration="1")
    assert not figure.warnings
    (advice,) = figure.advice
    assert advice.startswith("line 3: m would do nothing")


@pytest.mark.parametrize(
    ("system", "body", "lines"),
    [
        (
            "dynamics",
            "lte k = 2\nstart x = 1\nx'' = -k x - c x'\nmass p at=(x, 0) colr=red\n"
            "f(u) = f(u)\nw = 2 +\nanchor a at=(0, 0)\nrod a b",
            [1, 3, 4, 5, 6, 8],
        ),
        (
            "dynamics",
            "start x = 1, y = 1\nx'' = -x\nstop when x\nmass p at=(x, 0) radius=x",
            [1, 4, 3],
        ),
        (
            "dynamics",
            "x' = c\ntext at=(total, 1) label=A\nline from=(0, 0) too=(1, 1)",
            [1, 3, 3],
        ),
        ("mechanism", "let a = 1 +\nmass p at=(a, 0)\nmass q at=(0, 0) mas=2", [1, 3]),
    ],
)
def test_all_mistakes_are_reported_together(system, body, lines):
    places = [message.partition(":")[0] for message in problems(system, {}, body)]
    assert places == [f"line {number}" for number in lines]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r"a = x \; b = 2x", "may end one equation"),
        (r"\ddot x = -x = 0", 'more than one "="'),
        ("f(u, u) = u", "twice"),
        ("f(u) = u\nf = 2", "defined already"),
        ("V(u) = u^2\nE = V + 1", 'as in "V(u)"'),
    ],
)
def test_faulty_lines(line, message):
    (only,) = problems("dynamics", {}, f"start x = 1\nx'' = -x\n{line}")
    assert message in only
