"""LaTeX is read as the plain formula that it shows, and is refused where it has two readings."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.namespace import Namespace
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tex import tex
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Number,
    Operation,
    Pi,
    names_in,
)

VARYING = {"x", "y", "theta", "theta1", "phi", "bob.x"}
CONSTANTS = {"m", "g", "l", "k", "d", "omega", "gamma", "m_1", "omega_d", "v_max", "drag"}
NAMES = Namespace({"t", *VARYING, *CONSTANTS}, varying=VARYING)
IN_LATEX = NAMES.for_line("\\")


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac{1}{2} m l^2 \dot\theta^2 + mgl\cos\theta", "½ m l^2 theta'^2 + m g l cos(theta)"),
        (r"$\tfrac12 kx^{2}$,", "½ k x^2"),
        (r"\[ \ddot{x} \label{eq:one} . \]", "x''"),
        (r"\dot{\theta}_1^2 + \dot{\theta_{1}}^2", "theta1'^2 + theta1'^2"),
        (r"\dot\theta^2_1 + {\dot\theta}_1", "theta1'^2 + theta1'"),
        (r"\frac{d^2x}{dt^2} + \frac{\mathrm{d}\theta}{\mathrm{d}t}", "x'' + theta'"),
        (r"m\,d^2x/dt^2 + \frac{d}{dt}\dot x + d\theta/dt", "m x'' + x'' + theta'"),
        (r"\frac{d}{l} + \frac{drag}{m}", "(d/l) + (drag/m)"),
        (r"x^\prime + y^{\prime\prime} + x'", "x' + y'' + x'"),
        (r"\ddot x(t) + kx(t)", "x'' + k x"),
        (r"m\left[x + \big\{y - l\big\}\right]", "m (x + (y - l))"),
        (r"e^{-\gamma t}\cos(\omega_d t)", "exp(-gamma t) cos(omega_d t)"),
        (r"\mathrm{e}^{-t}", "exp(-t)"),
        (r"\sin^2\theta\,\dot\varphi^2", "sin(theta)^2 phi'^2"),
        (r"\sin\theta\cos\phi + \sin 2\theta", "sin(theta) cos(phi) + sin(2 theta)"),
        (r"\sin{\omega t} + \cos\frac{\theta}{2}", "sin(omega t) + cos(theta/2)"),
        (r"\sin\theta\,(k\cos\theta - g)", "sin(theta) (k cos(theta) - g)"),
        (r"\cot\theta + \arctan x", "(1/tan(theta)) + atan(x)"),
        (r"\operatorname{sgn}(\dot x) + \ln|x|", "sign(x') + ln(abs(x))"),
        (r"|\dot x|\dot x + \left|x - |y|\right|", "abs(x') x' + abs(x - abs(y))"),
        (r"\sqrt{g/\ell} + \sqrt[3]{x} + \sqrt2", "sqrt(g/l) + x^(1/3) + sqrt(2)"),
        (r"m_1gl + gm_{1} + v_{\text{max}} + v_max", "m_1 g l + g m_1 + v_max + v_max"),
        (r"x_{\mathrm{bob}} + \dot{bob.x}", "bob.x + bob.x'"),
        (r"2\pi \cdot 3 \times 10^{-2}", "2 pi * 3 * 10^-2"),
        (r"\sin 30^\circ + x^2y", "sin(30°) + x^2 y"),
        (r"{m \over k + l} + mgsin\theta", "(m/(k + l)) + m g sin(theta)"),
        (r"-g/l\sin\theta", "-g/l sin(theta)"),
        (r"x \le 0 \land y \geq 0", "x <= 0 and y >= 0"),
        (r"\sum_{n=1}^{3} \frac{\sin(nt)}{n} + x", "sum(sin(n t)/n, n, 1, 3) + x"),
    ],
)
def test_latex_is_its_plain_formula(latex, plain):
    assert parse(latex, NAMES) == parse(plain, NAMES)


def test_a_declared_name_comes_before_a_product_of_letters():
    assert parse(r"mg\,l", {"m", "g", "l", "mg"}) == Operation(("*",), (Name("mg"), Name("l")))
    both = parse(r"\ell - l", {"l", "ell"})
    assert names_in(both) == [Name("ell"), Name("l")]


@pytest.mark.parametrize(
    ("latex", "piece", "remedy"),
    [
        (r"k\sin\omega t", r"\sin\omega t", r'"\sin(\omega t)" for the long argument, or "\sin('),
        (r"\cos\omega\cdot t", r"\cos\omega\cdot t", "two ways"),
        (r"\sin 2\pi t", r"\sin 2\pi t", "two ways"),
        (r"\sin\theta/2", r"\sin\theta/2", "two ways"),
        (r"\sin\theta^2", r"\sin\theta^2", "two ways"),
        (r"\sin\omega(t - 1)", r"\sin\omega(t - 1)", "two ways"),
        (r"\ln 2x", r"\ln 2x", "two ways"),
        (r"1\frac12", r"1\frac12", "mixed number"),
        (r"\,2{x + y}", "{x + y}", "two ways"),
        (r"\,{ml}^2", "{ml}", "two ways"),
        (r"\,x^10", "^10", '"^{10}"'),
        (r"e^-\gamma", r"^-\gamma", "needs braces"),
        (r"\,x^{(3)}", "x^{(3)}", "for the derivative"),
        (r"\phi + \varphi", r"\varphi", 'declare "varphi"'),
        (r"\dot{x^2}", r"\dot{x^2}", "more than a name"),
        (r"\frac{d^2x}{dt}", r"\frac{d^2x}{dt}", "different orders"),
        (r"\frac{dy}{dx}", r"\frac{dy}{dx}", "no derivative by the time"),
        (r"\frac{d}{dt}(mx)", r"\frac{d}{dt}", "Give that a name"),
        (r"\partial_x y", r"\partial", "lagrangian"),
        (r"x + 2\,\mathrm{m}", r"\mathrm{m}", "no units"),
        (r"\vec{x}", r"\vec", "no vectors"),
        (r"\thetta", r"\thetta", r'"\theta"'),
        (r"\frac{x}", r"\frac{x}", "lacks an argument"),
        (r"\frac{x}{y", "{", "never closed"),
        (r"\sum_{n=1}^\infty x", r"\infty", "finite"),
        (r"\frac{1}{2}mgh", "h", "not a known name"),
    ],
)
def test_mistakes_point_into_the_latex(latex, piece, remedy):
    with pytest.raises(SetupError) as caught:
        parse(latex, NAMES)
    (message,) = caught.value.problems
    assert message.startswith(f'"{piece}" at character {latex.rindex(piece) + 1} of the formula ')
    assert remedy in message


@pytest.mark.parametrize("latex", [r"\,g/2l", r"1/2\pi", r"e^\gamma t", r"\sin^{-1}x", r"\,k(x)"])
def test_the_plain_ambiguities_hold_in_latex(latex):
    with pytest.raises(SetupError, match="two ways"):
        parse(latex, NAMES)


def operations(inner):
    def chain(node_type, operators):
        steps = st.lists(st.tuples(st.sampled_from(operators), inner), min_size=1, max_size=3)
        return st.builds(
            lambda first, later: node_type(
                tuple(operator for operator, _ in later), (first, *(node for _, node in later))
            ),
            inner,
            steps,
        )

    of_one = ["sin", "cos", "tan", "atan", "tanh", "exp", "ln", "sqrt", "abs", "sign"]
    return st.one_of(
        chain(Operation, "+-"),
        chain(Operation, "**/"),
        chain(Operation, "*"),
        chain(Comparison, ["<", "<=", ">=", "!="]),
        st.builds(Operation, st.just(("^",)), st.tuples(inner, inner)),
        st.builds(Negation, inner),
        st.builds(Call, st.sampled_from(of_one), st.tuples(inner)),
        st.builds(Call, st.sampled_from(["mod", "max", "atan2"]), st.tuples(inner, inner)),
        st.builds(Call, st.just("if"), st.tuples(inner, inner, inner)),
    )


LEAVES = st.one_of(
    st.builds(Name, st.sampled_from(sorted({"t", *CONSTANTS} - {"d"}))),
    st.builds(Name, st.sampled_from(sorted(VARYING)), st.integers(0, 2)),
    st.builds(Number, st.sampled_from([1.0, 2.0, 3.0, 12.0, 0.25, 1.5e-7])),
    st.just(Pi()),
)


@settings(max_examples=600, derandomize=True)
@given(st.recursive(LEAVES, operations, max_leaves=10), st.randoms(use_true_random=True))
def test_a_printed_formula_reads_back_the_same(tree, random):
    read = parse(tex(tree), IN_LATEX)
    assert set(names_in(read)) == set(names_in(tree))
    values = {name: random.uniform(0.5, 1.5) for name in names_in(tree)}
    expected = evaluate(tree, values.get)
    if math.isfinite(expected):
        assert evaluate(read, values.get) == pytest.approx(expected, rel=1e-6, abs=1e-9)


PIECES = [*"{}{}()[]|^_ 12xmdte+-/,'.=$", r"\frac", r"\dot", r"\sin", r"\theta", r"\sqrt", "\\"]
PIECES += [r"\left|", r"\right|", r"\sum_{n=1}^2", r"\sum", r"\mathrm", r"\over", "{dt}", "sin"]


@settings(max_examples=1000, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_latex_is_read_or_refused(text):
    try:
        parse(text, IN_LATEX)
    except SetupError as error:
        problems = error.problems
    else:
        return
    assert all(problem.isprintable() and problem.endswith((".", "?")) for problem in problems)


@pytest.mark.parametrize(
    "text",
    [
        "{" * 450 + "x" + "}" * 450,
        r"\sin" * 240 + " x",
        r"\sqrt{" * 130 + "x" + "}" * 130,
        r"\sin x(" * 120 + "x" + ")" * 120,
        r"\sin x(" * 18 + r"\dot x" + ")" * 18,
        r"\,sin x " * 120,
    ],
    ids=range(6),
)
def test_deep_latex_ends_quickly(text):
    with pytest.raises(SetupError, match="nested"):
        parse(text, IN_LATEX)
