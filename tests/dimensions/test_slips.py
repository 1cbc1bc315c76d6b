"""The exact advice on slips in laws, parts and ``define``."""

import pytest
from advised import advice_on
from support import dynamics

from sphinx_pendulum import render

LETS = "let m = 1 kg, l = 1 m, k = 4 N/m | "
X = LETS + "start x = 1 m | "
THETA = LETS + "start theta = 10° | "
SPRING = X + "m x'' = -k x | "
PARTS = X + "let g = 0 | mass b at=(x, 0) m=m | anchor a at=(-l, 0) | "
RIG = LETS + "anchor a at=(0, 0) | "


def on_dimensions(*arguments, **options):
    return [text for text in advice_on(*arguments, **options) if "never used" not in text]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            X + "x'' = -k x",
            '"x\'\'" is in m/s², but "k x" is in N. Is a mass missing? Dividing "k x" by "m" would'
            " mend it.",
        ),
        (
            THETA + "theta'' = -(l/g) sin(theta)",
            '"theta\'\'" is in 1/s², but "(l/g) sin(theta)" is in s². Is "l/g" upside down?',
        ),
        (
            THETA + "lagrangian = 1/2 m l theta'^2 + m g l cos(theta)",
            '"1/2 m l theta\'^2" is in N, but "m g l cos(theta)" is in J. Is a length missing?'
            ' Multiplying "1/2 m l theta\'^2" by "l" would mend it.',
        ),
        (
            SPRING + "a = m + l",
            '"m" is in kg, but "l" is in m. Multiplying "l" by a quantity in kg/m would mend it.',
        ),
        (
            SPRING + "a = sin(k t)",
            '"k t" is in kg/s, but the argument of sin must be a pure number. Dividing "k t" by a'
            " quantity in kg/s would mend it.",
        ),
        (
            X + "x'' = -m g",
            '"x\'\'" is in m/s², but "m g" is in N. Is there a mass too many? Dividing "m g" by'
            ' "m" would mend it.',
        ),
        (
            X + "lagrangian = 1/2 m x'^2 - 1/2 k x",
            '"1/2 m x\'^2" is in J, but "1/2 k x" is in N. Is a length missing? Multiplying'
            ' "1/2 k x" by "l" or "x" would mend it.',
        ),
        (
            SPRING + "let w = 2 rad/s | y = l cos(w)",
            '"w" is in 1/s, but the argument of cos must be a pure number. Is a time missing?'
            ' Multiplying "w" by "t" would mend it.',
        ),
        (
            SPRING + "p [J] = m x'",
            '"m x\'" is in kg·m/s, but p is declared in J. Is a speed missing? Multiplying "m x\'"'
            ' by "x\'" would mend it. Write p [kg·m/s] if the formula is right.',
        ),
        (
            PARTS + "spring a b k=m*g",
            'k: "m g" is in N, but this key must be in N/m. Is a length missing? Dividing "m g" by'
            ' "l" would mend it.',
        ),
        (
            LETS + "start x = 1 m, x' = 2 s | m x'' = -k x",
            "x' is given in s, but the rate of x is in m/s. Check the units of both.",
        ),
    ],
)
def test_the_message(body, expected):
    assert on_dimensions(body) == [expected]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (X + "F = -k x | x'' = F", '"F" is in N'),
        (X + "let w = sqrt(k/m) | x'' = -w x", 'Multiplying "w x" by "w"'),
        (X + "let c = 1 kg/s | x'' = -k x - c x'", 'Multiplying "x\'\'" by "m"'),
        (X + "let g = 9.81 | m x'' = -g", '"g" is in m/s²'),
        (LETS + "start x = 1 m, v = 0 m/s | x' = v | m v' = -k x + g", '"g" is in m/s²'),
        (SPRING + "energy = 1/2 m x'^2 + k x", '"k x" is in N'),
        (
            THETA + "T = 1/2 m l theta'^2 | V = -m g l cos(theta) | lagrangian = T - V",
            '"T" is in N',
        ),
        (X + "lagrangian = 1/2 m x'^2 | force x = -k l x", "a force on x must be in N"),
        (THETA + "mass b at=(l theta, 0) m=m | force theta = m g", "on theta must be in J"),
        (PARTS + "potential = k x", "a potential energy must be in J"),
        (LETS + "y = l sin(m t) | mass b at=(0, y)", "the argument of sin"),
        (SPRING + "stop when m x' > k x", '"m x\'" is in kg·m/s'),
        (SPRING + "a = max(m g, k)", '"k" is in N/m'),
        (SPRING + "a = if(x > 0, m g, k)", '"k" is in N/m'),
        (SPRING + "a = mod(l, m)", '"m" is in kg'),
        (SPRING + "stop when x > 2 or m x' > k x", '"m x\'" is in kg·m/s'),
        (X + "f(u) = -k u | x'' = f(x)", '"k x" is in N'),
        (THETA + r"\ddot\theta = -\frac{l}{g}\sin\theta", 'Is "l/g" upside down?'),
        (X + r"lagrangian = \frac{1}{2} m \dot{x}^2 - \frac{1}{2} k x", '"1/2 k x" is in N'),
        (SPRING + "a = atan2(l, m)", '"m" is in kg'),
        (SPRING + "a = 2^(k t)", "an exponent must be"),
        (SPRING + "a = ln(k)", "the argument of ln"),
        (SPRING + "a = 3 x exp(-(m + l))", '"m" is in kg'),
        (SPRING + "let a = m + l", '"m" is in kg'),
        (SPRING + "v [m] = x'", "Write v [m/s]"),
        (LETS + "start x = 1 m, x' = g l | x'' = -g", "x' must be in m/s"),
        (PARTS + "mass c at=(x, m)", 'at: "m" is in kg'),
        (PARTS + "mass c at=(x, 0) m=k", "must be in kg"),
        (PARTS + "body c at=(x, 0) m=m size=l angle=l", "must be a pure number"),
        (PARTS + "body c at=(x, 0) m=m size=l angle=x/l inertia=m*l", "must be in kg·m²"),
        (PARTS + "damper a b damping=k", "must be in kg/s"),
        (PARTS + "curve at=(s, k) s=0 to 1", 'at: "k"'),
        (PARTS + "line from=a to=(b.x, k x)", 'to: "k x" is in N'),
        (PARTS + "polygon at=a; b; (0, k)", 'at: "k"'),
        (PARTS + "arrow b vector=(k x, m x')", 'vector: "k x" is in N'),
        (PARTS + "arrow b vector=(m x', 0) unit=N", "must be in N"),
        (PARTS + "sector a b times=0 to l", "must be in s"),
    ],
)
def test_each_kind_of_line_is_checked_and_one_slip_gets_one_message(body, said):
    (advice,) = on_dimensions(body)
    assert said in advice


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("mass b at=(l, m) | rod a b", 'at: "m" is in kg, but this key must be in m.'),
        ("mass b at=(l, 0) m=m | spring a b k=m*g", 'Dividing "m g" by "l"'),
        ("mass b at=(l, 0) v=(0, g*l) | rod a b", "must be in m/s."),
        ("mass b from=a length=l angle=l | rod a b", "must be a pure number"),
        ("let z = l + m | mass b at=(l, 0) | rod a b", '"l" is in m, but "m" is in kg.'),
        ("mass b at=(l, 0) | rod a b | text at=(k b.x, 0) label=F", '"k b.x" is in N'),
    ],
)
def test_a_mechanism_is_checked(lines, said):
    (advice,) = on_dimensions(RIG + lines, "mechanism")
    assert said in advice


@pytest.mark.parametrize(
    ("system", "options", "wrong", "right"),
    [
        ("spring-mass", {}, "e = m v^2 + k x", "e = m v^2 + k x^2"),
        ("pendulum", {}, "a = theta'' + g sin(theta)", "a = theta'' + (g/l) sin(theta)"),
        ("double-pendulum", {}, "a [N] = m1 l1", "a [N] = m1 g"),
        ("mechanism", {"body": RIG + "mass b at=(l, 0) | rod a b"}, "a = k b.x + m", "a = k b.x"),
        ("dynamics", {"body": SPRING + "F = -k x"}, "a = F + k", "a = F + k l"),
        ("dynamics", {"body": SPRING + "let w = sqrt(k/m)"}, "a = sin(w)", "a = sin(w t)"),
    ],
)
def test_define_is_checked_in_every_directive(system, options, wrong, right):
    (advice,) = on_dimensions(system=system, define=wrong, **options)
    assert advice.startswith(f"define: {wrong[0]}: ")
    assert on_dimensions(system=system, define=right, **options) == []


def test_a_formula_from_an_option_must_fit_the_declared_unit():
    (advice,) = on_dimensions(SPRING, set="l = m/k")
    assert advice.startswith('"m/k" is in s², but l must be in m.')
    assert on_dimensions(X + "x'' = -k x", set="k = 3") != []


def test_nothing_is_checked_under_units():
    body = "let k = 4 AU/yr, l = 1 AU | start x = 1 AU | x'' = -k x + l"
    assert advice_on(body, units="AU yr", define="a = k + l") == []


def test_a_figure_lists_it_as_advice_with_its_line():
    figure = dynamics("let k = 4 N/m\nstart x = 1 m\nx'' = -k x", define="a = k + x''", duration=1)
    assert figure.warnings == []
    assert [advice[:12] for advice in figure.advice] == ["line 3: \"x''", 'define: a: "']
    body = "let m = 1 kg\nanchor a at=(0, 0)\nmass b at=(m, 0)\nrod a b"
    figure = render("mechanism", {"duration": 0.1}, body)
    assert figure.warnings == []
    assert [advice[:11] for advice in figure.advice] == ["line 3: at:"]


def test_a_long_chain_of_parameters_is_followed():
    lets = [f"let a{n} = a{n + 1}*l/l" for n in range(40)]
    body = " | ".join([X + "x'' = -a0 x", *lets, "let a40 = k"])
    assert "Is a mass missing?" in on_dimensions(body)[0]


FREE = "let a = 2 | start x = 1 | x'' = -x"


def test_an_inverse_metre_that_is_read_as_the_mass():
    law = "let m = 3 kg, T = 2 s, a = {} | start x = 1 | x'' = -a x"
    (advice,) = on_dimensions(law.format("2 m^-1"))
    assert advice.startswith("m^-1 is read as a power of the parameter m, and not as a unit.")
    assert '"2 1/m^2"' in on_dimensions(law.format("-5 m⁻²"))[0]
    for value in ("2 1/m", "2/m", "2 T^-2"):
        assert on_dimensions(law.format(value)) == []


def test_an_unused_parameter():
    expected = ["the parameter a is never used. Use it, or remove it."]
    assert advice_on(FREE) == expected
    assert advice_on(FREE + " | mass b at=(x, 0) label=a") == expected
    assert advice_on("let a = 2", preset="duffing") == expected
    assert advice_on("let a = 2 | mass b at=(0, 1)", "mechanism") == expected
    assert "parameter g is" in advice_on("let g = 9.81 | start x = 1 | x'' = -x")[0]


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (FREE, {"define": "y = a x"}),
        (FREE, {"name": "for-the-role"}),
        (FREE, {"set": "x = a"}),
        (FREE, {"vary": "x = 1; 2*a"}),
        (FREE + " | text at=(a, 0) label=here", {}),
        (FREE + " | stop when x > a", {}),
        (FREE + " | y = sum(x^n, n, 1, a)", {}),
        (FREE + " | f(u) = a u", {"define": "y = f(x)"}),
        (FREE, {"define": r"y = \frac{ax}{2}"}),
        ("let a = 2, b = 3*a | start x = b | x'' = -x", {"set": "b = 1"}),
        ("let g = 1.6 | start y = 1 | mass b at=(0, y)", {}),
        ("let g = 0 | start x = 1 | x'' = -x", {}),
        ("let mu = 3", {"preset": "van-der-pol"}),
        ("start x' = 1 m/s, y' = 1 m/s | let alpha = 10°", {"preset": "projectile"}),
        ("let g = 1.6 | mass b at=(0, 1)", {"system": "mechanism"}),
        ("let a = 2 | f(u) = a u | mass b at=(0, f(1))", {"system": "mechanism"}),
        (
            "let a = 2 | f(u) = a u | mass b at=(0, 1)",
            {"system": "mechanism", "define": "y = f(t)"},
        ),
        ("let a = 2 | mass b at=(0, 1)", {"system": "mechanism", "define": "y = a b.x"}),
        ("let a = 2 | mass b at=(0, 1) | text at=(a, 0) label=A", {"system": "mechanism"}),
    ],
)
def test_a_use_of_a_parameter(body, options):
    assert advice_on(body, **options) == []


def test_a_changed_parameter_is_used_through_a_function_in_define():
    body = f"{FREE} | f(u) = a u".replace("|", "\n")
    figure = dynamics(body, set="a = 3", define="y = f(x)", duration=1)
    assert figure.warnings == figure.advice == []


def test_an_unused_parameter_with_a_warning_gets_no_advice_too():
    figure = dynamics(FREE.replace("|", "\n"), set="a = 3", duration=1)
    assert len(figure.warnings) == 1
    assert figure.advice == []


DAMPED = "let m = 1 kg, k = 4 N/m, d = 0.2 kg/s | start x = 1 m | "
FREE_MASS = "start x = 1, x' = 1 | mass p at=(x, 0) | "


@pytest.mark.parametrize(
    ("body", "term", "velocity"),
    [
        (DAMPED + "m x'' = -k x + d x'", "d x'", "x'"),
        (DAMPED + "m x'' - d x' + k x = 0", "d x'", "x'"),
        (DAMPED + "k x - d x' = -m x''", "d x'", "x'"),
        (DAMPED + "lagrangian = 1/2 m x'^2 - 1/2 k x^2 | force x = d x'", "d x'", "x'"),
        (DAMPED + "start v = 0 m/s | x' = v | m v' = -k x + d v", "d v", "v"),
        ("let gamma = -0.1 | start x = 1 | x'' = -x - 2 gamma x'", "2 gamma x'", "x'"),
        ("let b = 0.1 | start x = 1 | v = abs(x') | x'' = -x + b v x'", "b v x'", "x'"),
        ("start x = 1 | drag = 0.1 x'^3 | x'' = -x + drag", "drag", "x'"),
        (FREE_MASS + "force x = 0.3 x'", "0.3 x'", "x'"),
        (FREE_MASS + "let mu = 0.3 | force x = mu g tanh(x'/0.01)", "mu g tanh(x'/0.01)", "x'"),
    ],
)
def test_friction_that_feeds_energy_in(body, term, velocity):
    assert advice_on(body) == [
        f'"{term}" pushes along {velocity}, so it feeds energy in. If it is friction, change its'
        " sign."
    ]


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (DAMPED + "m x'' = -k x - d x'", {}),
        (DAMPED + "-m x'' = k x + d x'", {}),
        (DAMPED + "m x'' = -k x - d x'", {"vary": "d = -0.1; 0.1"}),
        ("let b = 1 | start x = 1 | x'' = -x + b (1 - x^2) x'", {}),
        ("let b = 1 | start x = 1 | x'' = -x + b x' - x'^3", {}),
        ("let b = 1 | start x = 1 | x'' = -x + b x'^2", {}),
        ("let b = 1 | start x = 1 | x'' = -x + b (1 - x')", {}),
        ("let b = 1 | start x = 1, y = 0 | x'' = b y' | y'' = -b x'", {}),
        ("let b = 1 | start x = 1 | (20 - b t) x'' = b x'", {}),
        ("let b = 1 | start x = 1 | x' = b x", {}),
        (FREE_MASS + "let gain = 0.3 | force x = gain x'", {}),
    ],
)
def test_what_is_not_certainly_wrong_friction(body, options):
    assert advice_on(body, **options) == []
