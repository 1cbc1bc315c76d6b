"""What formulas are worth."""

import math
import warnings
from math import cos, exp, inf, nan, pi, sin, sqrt

import numpy as np
import pytest

from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.parser import DEEPEST_NESTING, LONGEST_FORMULA, parse
from sphinx_pendulum._formulas.tree import Name, names_in

t, x, y, v, m, g, k, theta = 1.3, 0.7, -2.9, 1.9, 3.1, 9.81, 5.3, 0.4
VALUES = {"t": t, "x": x, "y": y, "v": v, "m": m, "g": g, "k": k, "theta": theta}
VALUES |= {"M": 11.0, "E": 13.0, "I": 17.0, "S": 19.0, "gamma": 23.0, "lambda": 29.0}


def value(text, **own):
    values = VALUES | own
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return evaluate(parse(text, values), lambda name: values[name.name] * 10**name.primes)


OPERATORS = {
    "1 + 2 * 3 - 4": 3,
    "x - y - v": (x - y) - v,
    "x/y/v": x / (y * v),
    "x/y*v": x * v / y,
    "x - -y + +v": x + y + v,
    "x * -y": -x * y,
    "x -y": x - y,
    "x-y": x - y,
    "-x^2": -(x * x),
    "-x²": -(x * x),
    "(-x)^2": x * x,
    "2^3^2": 512,
    "2**3**2": 512,
    "2^-t": 0.5**t,
    "2^-t^2": 0.5 ** (t * t),
    "v^2/2": v * v / 2,
    "[x + (y - 1)] [2 + v]": (x + y - 1) * (2 + v),
    "x\n\t+\u00a0y\u200b": x + y,
}
PRODUCTS = {
    "1/2 m v^2": m * v * v / 2,
    "-1/2 k x^2 + 3/4 (x + y)": -k * x * x / 2 + 0.75 * (x + y),
    "m * 1 / 2 v": m * v / 2,
    "½ m v²": m * v * v / 2,
    "¾x": 0.75 * x,
    "m (1 - cos(theta))": m * (1 - cos(theta)),
    "k(x - y)": k * (x - y),
    "k (t - 1)": k * (t - 1),
    "t(t - 1)": t * (t - 1),
    "(x + 1)(x - 1)": x * x - 1,
    "2pi": 2 * pi,
    "2π x": 2 * pi * x,
    "sin(2 pi 50 t + 1)": sin(100 * pi * t + 1),
    "2sin(x)cos(x)": sin(2 * x),
    "m g/k": m * g / k,
    "x^2 y": x * x * y,
    "x²y": x * x * y,
    "x^2(1 - x)": x * x * (1 - x),
    "x^2sin(x)": x * x * sin(x),
    "x·y × v ⋅ m ÷ k − 1": x * y * v * m / k - 1,
    "m M E I S γ lambda": m * 11 * 13 * 17 * 19 * 23 * 29,
}
NUMBERS = {
    "1e-5": 1e-5,
    "1e−5": 1e-5,
    "2.5E+3": 2500,
    "2E": 26,
    ".5 + 5.": 5.5,
    "0e999": 0,
    "3×10⁸": 3e8,
    "10⁻³ x": x / 1000,
    "x¹²": x**12,
    "30°": pi / 6,
    "-22.5 º": -pi / 8,
    "sin(30°)": 0.5,
    "theta/1°": math.degrees(theta),
    "90° t": pi / 2 * t,
}
CALLS = {f"{name}(x)": getattr(math, name)(x) for name in ("sin", "cos", "tan", "exp", "sqrt")}
CALLS |= {f"{name}(x)": getattr(math, name)(x) for name in ("asin", "acos", "atan")}
CALLS |= {f"{name}(x)": getattr(math, name)(x) for name in ("sinh", "cosh", "tanh", "log")}
CALLS |= {
    "ln(x)": math.log(x),
    "atan2(x, y)": math.atan2(x, y),
    "atan2(1,2)": math.atan2(1, 2),
    "abs(y)": 2.9,
    "sign(y) + 2 sign(0)": -1,
    "min(x, y, v)": y,
    "max(x,0)": x,
    "max(0.5,1.5)": 1.5,
    "max(1, 5)": 5,
    "sin (x)": sin(x),
    "sin[x]": sin(x),
    "sin(x)^2": sin(x) ** 2,
    "sin^2(x)": sin(x) ** 2,
    "2 cos²(θ)": 2 * cos(theta) ** 2,
    "e^x": exp(x),
    "e²": exp(2),
    "2e^-t": 2 * exp(-t),
    "e**(-t/2)": exp(-t / 2),
    "e^-t cos(t)": exp(-t) * cos(t),
    "e^-x^2": exp(-x * x),
    "√x + 1": sqrt(x) + 1,
    "√3/2": sqrt(3) / 2,
    "2π√(m/k) x": 2 * pi * sqrt(m / k) * x,
    "1/√2": sqrt(0.5),
}
COMPARISONS = {
    "x < v": 1,
    "x > v": 0,
    "x < x": 0,
    "x <= x": 1,
    "x ≤ y": 0,
    "x >= x": 1,
    "y ≥ x": 0,
    "x == x": 1,
    "x != x": 0,
    "x ≠ y": 1,
    "0 < x < 1": 1,
    "-5 < x < 0.5": 0,
    "x + 2 > 2 x": 1,
    "(x > 0) + (v > 0) - (y > 0)": 2,
    "-(x > 0)": -1,
    "if(x > 0, v, m)": v,
    "if(y>0,1,2)": 2,
    "if((x > 0) (y > 0), 1, 2)": 2,
}
UNDEFINED = {
    "9^9^9": inf,
    "9^9^9^9^9": inf,
    "1/0": inf,
    "0^-1": inf,
    "0/0": nan,
    "ln(0)": -inf,
    "sqrt(y)": nan,
    "y^0.5": nan,
    "asin(2)": nan,
    "exp(1000)": inf,
    "sin(1/0)": nan,
    "max(1, sqrt(y))": nan,
    "sqrt(y) > 0": nan,
    "if(sqrt(y) > 0, 1, 2)": nan,
    "if(y > 0, sqrt(y), 7)": 7,
}


@pytest.mark.parametrize(
    ("text", "expected"), (OPERATORS | PRODUCTS | NUMBERS | CALLS | COMPARISONS | UNDEFINED).items()
)
def test_value(text, expected):
    assert type(value(text)) is float
    assert value(text) == pytest.approx(expected, rel=1e-12, nan_ok=True)


def test_a_declared_e_is_the_authors():
    assert value("1 - e^2 + 2 e + 1e-1", e=0.5) == pytest.approx(1.85)


def test_arrays():
    xs = np.array([-1, 0, 2])
    assert value("if(x == 0, 1, sin(x)/x)", x=xs) == pytest.approx([sin(1), 1, sin(2) / 2])
    assert value("max(x, 1, t) (-1 < x <= 2)", x=xs).tolist() == [0, t, 2]
    assert value("x^y", x=xs, y=-1).tolist() == [-1, inf, 0.5]
    assert xs.tolist() == [-1, 0, 2]


def test_primes_reach_the_caller():
    assert value("m x'' + k ẋ² + x'y") == pytest.approx(100 * m * x + 100 * k * x * x + 10 * x * y)


def test_names_come_once_and_in_order():
    tree = parse("if(y > 0, -x', sin(θ)^y) + x + pi + e^x", VALUES)
    assert names_in(tree) == [Name("y"), Name("x", 1), Name("theta"), Name("x")]


@pytest.mark.parametrize(("sign", "expected"), [("+", 500), ("-", -498), (" ", 1), ("<", 0)])
def test_the_longest_formula(sign, expected):
    assert value(sign.join("x" * 500).ljust(LONGEST_FORMULA), x=1) == expected


def test_the_deepest_formula():
    text = "0 < 1 + 2 abs(" * DEEPEST_NESTING + "x" + ")^2" * DEEPEST_NESTING
    assert value(text) == 1
    assert len({parse(text, VALUES), parse(text, VALUES)}) == 1


@pytest.mark.parametrize(
    ("text", "angles"),
    [
        ("sin(30) + cos(-30)", ["30"]),
        ("cos(k t - 90) tan(4.5)", ["90", "4.5"]),
        ("sin(30°) + sin(3) + sin(30 t) + sin(4 pi) + exp(30)", []),
    ],
)
def test_large_bare_angles_get_a_warning(text, angles):
    warnings = angle_warnings(parse(text, VALUES))
    suggested = [warning.message.split('"')[1] for warning in warnings]
    assert suggested == [f"{angle}°" for angle in angles]
