"""A printed formula, read as a student would read it, has the value of the typed one."""

import math
import operator
import re
from random import Random

import pytest
import sympy
from support import dynamics

from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tex import tex_terms
from sphinx_pendulum._text.equations import plain
from sphinx_pendulum._text.prose import Equation

POINT = {"x": 0.7, "a": 1.3, "t": 0.4}
RELATIONS = {"<": operator.lt, ">": operator.gt}
FUNCTIONS = {r"\sin": math.sin, r"\cos": math.cos, r"\ln": math.log}
FORMS = [
    *("({}) + ({})", "({}) - ({})", "({}) * ({})", "({}) / ({})", "({}) * ({}) / ({})"),
    *("({}) / ({}) * ({})", "({}) < ({})", "({}) > ({})", "({})^({})", "({})^2", "-({})"),
    *("sin({})", "cos({})", "sqrt({})", "sin(x)", "({}) * cos(a)"),
]


class Reader:
    """Reads TeX by the rules of print, in which sin x a is the sine of x a."""

    def __init__(self, tex, values):
        tex = re.sub(r"\\left|\\right|\\,|\\cdot|\\times", " ", tex)
        tex = re.sub(r"\^\{([\d.]+)/([\d.]+)\}", r"^{\\frac{\1}{\2}}", tex)
        self.tokens = [*re.findall(r"\\d?dot\{\w\}|\\[a-z]+|[\d.]+|\S", tex), "end"]
        self.values = values

    def takes(self, *tokens):
        return self.tokens.pop(0) if self.tokens[0] in tokens else None

    def enclosed(self, opening="{", closing="}"):
        assert self.takes(opening)
        value = self.sum()
        if sign := self.takes(*RELATIONS):
            value = float(RELATIONS[sign](value, self.sum()))
        assert self.takes(closing)
        return value

    def sum(self):
        value = -self.product() if self.takes("-") else self.product()
        while sign := self.takes("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self, *ends):
        value = self.factor()
        while self.tokens[0] not in ("+", "-", ")", "}", "end", *RELATIONS, *ends):
            value *= self.factor()
        return value

    def factor(self):
        if name := self.takes(*FUNCTIONS):
            power = self.enclosed() if self.takes("^") else 1
            is_bracketed = self.tokens[0] == "("
            argument = self.enclosed("(", ")") if is_bracketed else self.product(*FUNCTIONS)
            return FUNCTIONS[name](argument) ** power
        base = self.base()
        return base ** self.enclosed() if self.takes("^") else base

    def base(self):
        if self.tokens[0] == "(":
            return self.enclosed("(", ")")
        if self.takes(r"\frac"):
            return self.enclosed() / self.enclosed()
        if self.takes(r"\sqrt"):
            return math.sqrt(self.enclosed())
        token = self.tokens.pop(0)
        return self.values[token] if token in self.values else float(token)


def read(side, values):
    """Returns the value of one side of an equation, in which a bare comparison is a fault."""
    reader = Reader(side, values)
    value = reader.sum()
    assert reader.tokens == ["end"], side
    return value


def random_formula(random, depth):
    if not depth or random.random() < 0.15:
        return random.choice([*POINT, "2", "0.25"])
    form = random.choice(FORMS)
    return form.format(*(random_formula(random, depth - 1) for _ in range(3)))


def test_a_printed_formula_has_the_value_that_python_gives_the_typed_one():
    random = Random(1)
    compared = 0
    for _ in range(3000):
        typed = random_formula(random, 3)
        try:
            value = float(eval(typed.replace("^", "**"), vars(math) | POINT))
        except (ArithmeticError, TypeError, ValueError):
            continue
        printed = " ".join(tex_terms(parse(typed, POINT)))
        assert read(printed, POINT) == pytest.approx(value), (typed, printed)
        compared += 1
    assert compared > 2000


def printed_equations(body):
    figure = dynamics(body, duration=0.1, explanation="full")
    blocks = figure.whole.explanations["en"].sections[0].blocks
    return [" ".join(one.parts) for one in blocks if isinstance(one, Equation)]


@pytest.mark.parametrize(
    "potential",
    [
        "-(t < 1) x + x^2",
        "-(t > 1) x",
        "-x (t < 1) (a > 1) + (x < a)^2 x^2/(1 + a)",
        "-(a - x)^3/(a + 2) - sin(x)^a",
        "(-x - a)^2 sin(a) cos(x)^2 / sqrt(x + a)",
        "(a^x)^t - (x^2)^a",
    ],
)
def test_a_derived_equation_has_the_value_that_sympy_gives(potential):
    body = f"let a = 1.3\nstart x = 0.7\nlagrangian = x'^2/2 - ({potential})"
    left, right = printed_equations(body)[-1].split(" = ")
    # Each comparison is constant near the point.
    constant = re.sub(r"\(\w [<>] \w\)", lambda one: f"({eval(one[0], dict(POINT)):d})", potential)
    parsed = sympy.parse_expr(constant, transformations="all")
    expected = 5 + float(parsed.diff("x").subs(POINT))
    values = POINT | {r"\ddot{x}": 5}
    assert read(left, values) - read(right, values) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("law", "text"),
    [
        ("x'' = (t < 1) - x", "x″ = (t < 1) − x"),
        ("x'' = (t == 1)", "x″ = (t = 1)"),
        ("(t < 1) + x'' = (x > 2)", "(t < 1) + x″ = (x > 2)"),
        ("x'' = 1 - (t < 1) x", "x″ = 1 − (t < 1) x"),
        ("x'' = if(t < 1, 1, 0)", "x″ = if (t < 1, 1, 0)"),
        ("x'' = 1000000.04 - x", "x″ = 1000000.04 − x"),
        ("x'' = -(3/t0) x", "x″ = − (3 / t₀) x"),
        ("x'' = 1/(sqrt(1 + x) t0)", "x″ = 1 / (√(1 + x) t₀)"),
        ("x'' = sqrt(t0) x", "x″ = (√t₀) x"),
    ],
)
def test_an_equation_in_plain_text(law, text):
    assert plain(printed_equations(f"let t0 = 2\nstart x = 0\n{law}")[0]) == text


@pytest.mark.parametrize(
    ("potential", "printed"),
    [
        ("abs(x)^(5/2)", r"\left| x \right|^{3/2}"),
        ("sqrt(1 - x^2/a^2)", r"\sqrt{1 - \frac{x^{2}}{a^{2}}}"),
        ("a ((x - t)^2 + (x - a)^2)/2", "a (2 x - "),
        ("(0.73/12 + a^2) x", "0.0608333"),
        ("(0.73/12 sin(a) + cos(a)) x", "0.0608333"),
    ],
)
def test_a_derived_equation_is_written_as_in_a_book(potential, printed):
    body = f"let a = 1.3\nstart x = 0.7\nlagrangian = x'^2/2 - {potential}"
    assert printed in printed_equations(body)[-1]
