"""Any text gives a figure or a SetupError."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import content, dynamics

from sphinx_pendulum import SetupError
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._systems import SYSTEMS

UNARY = [name for name, function in FUNCTIONS.items() if len(function.arguments) == 1]
BODIES = [preset["body"] for preset in SYSTEMS["dynamics"].presets.values()]


def formulas(*names):
    leaves = st.sampled_from([*names, *names, "k", "t", "0", "1", "2", "0.5", "9", "pi", "1e200"])

    def larger(smaller):
        return (
            st.builds("({} {} {})".format, smaller, st.sampled_from("++--**/^<"), smaller)
            | st.builds("{}({})".format, st.sampled_from(UNARY), smaller)
            | st.builds("{}({}, {})".format, st.sampled_from(["min", "atan2"]), smaller, smaller)
            | st.builds("if({}, {}, {})".format, smaller, smaller, smaller)
        )

    return st.recursive(leaves, larger, max_leaves=6)


PLACES = formulas("x", "y")
STATES = formulas("x", "y", "x'", "y'")
TIMES = formulas("t")
START = "let k = 2, g = 1\nstart x = 0.5, y = -1, x' = 1\n"
LAWS = st.one_of(
    st.builds((START + "x'' = {}\ny'' = {}\nenergy = {}").format, STATES, STATES, STATES),
    st.builds((START + "x'' = {}\ny'' = -y\nstop when {} < 0").format, STATES, STATES),
    st.builds((START + "lagrangian = x'^2 + y'^2 + {}\nforce x = {}").format, STATES, STATES),
    st.builds(
        (START + "mass a at=(x, {})\nbody b at=({}, y) size=1 angle={}\nspring a b k=k").format,
        *[PLACES] * 3,
    ),
    st.builds(
        "let k = 2\nmass a at=({}, t)\narrow a vector=(a.x', {}, {})\nwall x=3\n"
        "curve at=(s, {}) s=0 to 1".format,
        *[TIMES] * 3,
        formulas("s"),
    ),
)


@st.composite
def damaged_presets(draw):
    pieces = re.findall(r"\w+|.|\n", draw(st.sampled_from(BODIES)))
    for _ in range(draw(st.integers(1, 2))):
        others = (
            st.sampled_from(pieces) | st.sampled_from(["", "'", "0", "="]) | st.text(max_size=2)
        )
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(others)
    return "".join(pieces)


def check(body):
    try:
        figure = dynamics(body, duration=0.5, explanation="full")
    except SetupError as error:
        refusals = error.problems
    else:
        refusals = ()
        assert not re.search(r"\b(nan|inf)\b", figure.svg() + content(figure, "csv").decode())
        assert figure.html().startswith("<!doctype html>")
        assert content(figure, "pdf").startswith(b"%PDF")
        assert content(figure, "json").startswith(b"{")
    for refusal in refusals:
        assert re.match(r"(line \d+|body|duration|plots):", refusal), refusals


@settings(max_examples=120, report_multiple_bugs=False)
@given(LAWS)
@example(START + "x'' = acos(x')\ny'' = -1")
@example(START + "x'' = x\ny'' = y\nenergy = if(ln(y'), x, y)")
@example(START + "x'' = 0\ny'' = 0\nenergy = min(y', pi^1e200)")
def test_any_law(body):
    check(body)


@settings(max_examples=150, report_multiple_bugs=False)
@given(damaged_presets() | st.text())
def test_any_text(body):
    check(body)
