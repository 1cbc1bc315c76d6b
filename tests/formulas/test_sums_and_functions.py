"""Sums, own functions, mod, and the words for conditions."""

import numpy as np
import pytest

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.namespace import Namespace
from sphinx_pendulum._formulas.own_functions import TypedFunction, read_signature, with_functions
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tex import tex
from sphinx_pendulum._formulas.tree import Name

VALUES = {"x": 2.0, "y": -3.0, "N": 4.0, "t": 0.5}
NAMES = Namespace(VALUES.keys(), constants={"N": 4.0})


def defining(*lines):
    typed = {}
    for line in lines:
        left, right = line.split("=", 1)
        signature = read_signature(left)
        typed[signature.name] = TypedFunction(signature, right)
    return with_functions(NAMES, typed)


def value(text, names=NAMES):
    return evaluate(parse(text, names), lambda name: VALUES[name.name])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(n^2, n, 1, N)", 30),
        ("sum(x^n,n,-1,1)", 3.5),
        ("sum(n, n, 3, 3) + sum(n, n, 1, 0)", 3),
        ("sum(sum(j, j, 1, n), n, 1, 3)", 10),
        ("sum(n, n, 1, 2) sum(n, n, 1, 3)", 18),
        ("mod(y, x)", 1),
        ("mod(7.5, -x)", -0.5),
        ("x > 0 and y > 0", 0),
        ("x > 0 or y > 0", 1),
        ("x and y", 1),
        ("(y > 0 and x > 0) or 0 < t < 1", 1),
        ("y > 0 and ln(y) > 0", 0),
        ("if(x > 0 and y < 0 and t > 0, 5, 6)", 5),
        ("x/N sin(t)", 0.5 * np.sin(0.5)),
    ],
)
def test_values(text, expected):
    assert value(text) == pytest.approx(expected)


def test_the_rate_of_mod_is_that_between_its_jumps():
    stepped = evaluate(parse("mod(7 x, x^2)", {"x"}), lambda _: 2 + 1e-20j)
    assert stepped.real == 2
    assert stepped.imag / 1e-20 == pytest.approx(7 - 3 * 4)


def test_arguments_hide_names_only_within_their_function():
    names, errors = defining("f(x) = x^2 + h(1)", "h(u) = u x", "S(M) = sum(n, n, 1, M)")
    assert not errors
    assert value("f(y)", names) == 9 + 2
    assert value("sum(f(n), n, 1, 2) + S(3) + S(N)", names) == 9 + 6 + 10
    assert value(r"\frac{1}{2}xf(y)", names) == 11


@pytest.mark.parametrize("word", ["sum", "mod", "and", "or"])
def test_a_declared_name_beats_the_new_word(word):
    assert parse(f"2 {word} (x + 1)", {word, "x"}).operands[1] == Name(word)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sum(n, n, 1, 201)", "201 terms, and the limit is 200"),
        ("sum(n, n, 1, 1e300)", "the limit is 200"),
        ("sum(sum(sum(i j n, i, 1, 200), j, 1, 200), n, 1, 200)", "more than 10000"),
        ("sum(n, n, 1, 2.5)", "is 2.5. Use a whole number"),
        ("sum(n, n, 1, 1/0)", "whole number"),
        ("sum(n, n, 5, 1)", "lower limit first"),
        ("sum(n, n, 1, x)", "uses x, whose value is not known"),
        ("sum(x, x, 1, 2)", "another meaning"),
        ("sum(x, 2, 1, 2)", "cannot be the index"),
        ("sum(n, n, 1, 2) + n", "n has no value here"),
        ("sum(x, y)", r"sum\(term, n, 1, 20\)"),
        ("x > 0 and y > 0 or t > 0", "two ways"),
        ("x and y > 0", "not compared with anything"),
        ("x == 1 or 2", "not compared with anything"),
        ("1/sin(x) cos(x)", "two ways"),
        ("x/2sin(x)", "two ways"),
        ("dx/dy", "Only a rate in time"),
        ("d^2x/dt^2", "Did you mean \"x''\""),
        ("t > 2 sec", "no units"),
        ("t > 2 min", "no units"),
        ("2 sec(x)", r"1/cos\(x\)"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(SetupError, match=message) as caught:
        parse(text, NAMES)
    assert len(caught.value.problems) == 1


def test_each_unknown_name_is_reported():
    with pytest.raises(SetupError) as caught:
        parse("a x + b' + a", NAMES)
    assert [problem[:3] for problem in caught.value.problems] == ['"a"', '"b"']


def test_recursion_is_refused():
    _, errors = defining("f(u) = h(u)", "h(u) = if(u > 0, f(u - 1), 1)", "p(u) = p(u)")
    assert len(errors) == 2
    assert all("calls itself" in str(error) for error in errors.values())


@pytest.mark.parametrize(
    ("step", "message"),
    [("f{0}(f{0}(u))", "more than"), ("f{0}(u + u)", "more than 10000"), ("f{0}(u)", "nested")],
)
def test_functions_that_grow_without_bound_are_refused(step, message):
    count = 150 if message == "nested" else 40
    lines = [f"f{number + 1}(u) = {step.format(number)}" for number in range(count)]
    names, _ = defining("f0(u) = u u", *lines)
    with pytest.raises(SetupError, match=message):
        parse(f"f{count}(x)", names)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("sum(x^n/n, n, 1, N)", r"\sum_{n = 1}^{N} \frac{x^{n}}{n}"),
        ("2 (x > 0 and y > 0)", r"2 ((x > 0) \wedge (y > 0))"),
        ("x > 0 or y > 0", r"(x > 0) \vee (y > 0)"),
        ("mod(x, 2)", r"\operatorname{mod}(x, 2)"),
    ],
)
def test_printing(text, printed):
    tree = parse(text, NAMES)
    assert tex(tree) == printed
    assert parse(printed, NAMES) == tree
