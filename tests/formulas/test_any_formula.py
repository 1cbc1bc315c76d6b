"""Any text is read or refused, and what is read has the value that SymPy gives."""

import math
import operator
import warnings

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.names import canonical, name_problem, symbol
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, names_in

NAMES = {"t", "x", "y", "theta1", "a-b.x", "a", "b.x", "E1"}
VALUES = ["t", "x", "ẍ", "y'", "θ₁", "a_b.x", "0", "1", "2", "2.5", "30°", "½", "pi", "e^x"]
PIECES = [*VALUES, *"+-*/^()[],<=√°²⁻' .eE|", "a-b.x", "sin", "max(", "if(", "1e308", "**", "=="]
JOINTS = ["", " ", "+", "-", "*", "/", "^", "^-", "<", "²", "√", "/√", ","]
# Most of these fit the grammar, and so reach the checks for two readings.
PLAUSIBLE = st.recursive(
    st.sampled_from(VALUES),
    lambda inner: (
        st.tuples(inner, st.sampled_from(JOINTS), inner).map("".join)
        | st.builds(str.format, st.sampled_from(["({})", "[{}]", "-{}", "sin^2({})"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | PLAUSIBLE)
def test_any_text_has_a_value_or_clear_problems(text):
    try:
        tree = parse(text, NAMES)
    except SetupError as error:
        problems = error.problems
    else:
        assert {name.name for name in names_in(tree)} <= NAMES
        samples = np.array([-1.5, 0, 2, np.inf, np.nan])
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            together = evaluate(tree, lambda name: samples)
            alone = [evaluate(tree, lambda name, at=at: at) for at in samples[:3].tolist()]
        assert np.broadcast_to(together, 5)[:3] == pytest.approx(alone, nan_ok=True)
        return
    # Only unknown words are reported several at a time.
    assert len(problems) == 1 or all("not a known name" in problem for problem in problems)
    for problem in problems:
        assert problem.isprintable()
        assert problem.endswith((".", "?"))
        assert len(problem) < 400


@settings(max_examples=200)
@given(st.text(max_size=3) | st.text("xaeπθΩµ_1₁ₓ²ä'\u0307", max_size=4))
def test_any_name_that_may_be_declared_can_be_used(name):
    if not name_problem(name):
        declared = canonical(name)
        assert parse(name, {declared}) == parse(declared, {declared}) == Name(declared)
        assert symbol(declared)


SUM, PRODUCT, SIGNED, POWER, ATOM = range(5)
POINT = {"x": sympy.Rational(7, 10), "y": sympy.Rational(-13, 10), "t": sympy.Rational(21, 10)}
OPERATORS = [
    # The signs, what they do, and the rank of the result and of the two operands.
    (["+", " + "], operator.add, SUM, SUM, PRODUCT),
    (["-", " − "], operator.sub, SUM, SUM, PRODUCT),
    (["*", " · ", "×", " "], operator.mul, PRODUCT, PRODUCT, POWER),
    (["/", " / "], operator.truediv, PRODUCT, PRODUCT, SIGNED),
    (["^", "**"], operator.pow, POWER, ATOM, SIGNED),
]
FUNCTIONS = {"sin": sympy.sin, "atan": sympy.atan, "tanh": sympy.tanh, "√": sympy.sqrt}
FUNCTIONS |= {"abs": sympy.Abs, "ln": sympy.log}


@st.composite
def trees(draw, rank=SUM, depth=3):
    """A random tree's text, with only the brackets that its place needs, and its value."""
    kind = draw(st.sampled_from(["operator"] * 5 + ["minus", "call", "leaf"])) if depth else "leaf"
    if kind == "leaf":
        text = draw(st.sampled_from([*POINT, "2", "3", "0.25"]))
        own, value = ATOM, sympy.Float(POINT.get(text, text), 30)
    elif kind == "minus":
        text, value = draw(trees(SIGNED, depth - 1))
        own, text, value = SIGNED, f"-{text}", -value
    elif kind == "call":
        name = draw(st.sampled_from(list(FUNCTIONS)))
        text, value = draw(trees(SUM, depth - 1))
        own, text, value = ATOM, f"{name}({text})", FUNCTIONS[name](value)
    else:
        signs, apply, own, *ranks = draw(st.sampled_from(OPERATORS))
        (left, a), (right, b) = (draw(trees(side, depth - 1)) for side in ranks)
        text, value = left + draw(st.sampled_from(signs)) + right, apply(a, b)
    # Rounding decides what happens near zero and for huge powers.
    assume(value.is_real and 1e-3 < abs(value) < 1e3)
    return (text if own >= rank else f"({text})"), value


@settings(max_examples=150)
@given(trees())
def test_a_printed_tree_has_sympys_value_or_is_called_ambiguous(tree):
    text, expected = tree
    try:
        node = parse(text, POINT)
    except SetupError as error:
        assume("two ways" not in str(error) and "two numbers" not in str(error))
        raise
    found = evaluate(node, lambda name: float(POINT[name.name]))
    assert math.isclose(found, expected, rel_tol=1e-8)
