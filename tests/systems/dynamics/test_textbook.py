"""Textbook problems give the textbook's answers, and its equations in the full explanation."""

from math import cos, exp, log, pi, radians, sin, sqrt

import numpy as np
import pytest
from support import dynamics, prose, result_of, soup, table
from textbook_problems import PROBLEMS

from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tex import tex
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.symbolic.records import LAGRANGIAN, momentum_name
from sphinx_pendulum._text.equations import mathml, plain
from sphinx_pendulum._text.prose import Equation

TURN = 0.05 * sin(radians(49))
RING = sqrt(1e7 - 250**2)
SWING = sqrt(0.981 + TURN**2)
ANSWERS = {
    "spherical pendulum": (3, lambda r: sin(r["theta"]) ** 2 * r["phi'"], 1.5),
    "massive pulley": (3, lambda r: r["x'"], sqrt(2 * 0.2 * 9.81 / 3.2)),
    "rocket": (200, lambda r: r["v"], 2500 * log(5) - 981),
    "sliding ladder": (3, lambda r: cos(r["theta"]), 2 / 3 * cos(pi / 12)),
    "coupled oscillators": (4, lambda r: r["x1"], (cos(4 * sqrt(10)) + cos(4 * sqrt(12))) / 10),
    "crossed fields": (9, lambda r: r["x"], (9 - sin(9)) / 2),
    "Foucault pendulum": (
        9,
        lambda r: r["x"],
        cos(9 * TURN) * cos(9 * SWING) + TURN / SWING * sin(9 * TURN) * sin(9 * SWING),
    ),
    "heavy top": (1, lambda r: r["psi'"] + r["phi'"] * cos(r["theta"]), 100),
    "bead on a turning rod": (2, lambda r: r["r'"], 2 * sqrt(0.99)),
    "cycloid": (3, lambda r: sin(r["phi"] / 2), sin(pi / 4) * cos(3 * sqrt(9.81))),
    "RLC circuit": (
        0.02,
        lambda r: 1e5 * r["q"],
        exp(-5) * (cos(0.02 * RING) + 250 / RING * sin(0.02 * RING)),
    ),
    "cylinder in a cylinder": (
        1,
        lambda r: r["theta'"] ** 2 / (cos(r["theta"]) - cos(pi / 18)),
        4 * 9.81 / 2.4,
    ),
}
LAWS = PROBLEMS | {name: preset["body"] for name, preset in SYSTEMS["dynamics"].presets.items()}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer(name):
    duration, quantity, answer = ANSWERS[name]
    figure = dynamics(PROBLEMS[name], duration=duration, speed=0.004 if duration < 1 else 0.5)
    at_end = {heading: column[-1] for heading, column in table(figure).items()}
    assert quantity(at_end) == pytest.approx(answer)
    assert figure.warnings == []


def equations(body, **options):
    figure = dynamics(body, duration=0.1, explanation="full", **options)
    blocks = figure.whole.explanations["en"].sections[0].blocks
    return [plain(" ".join(block.parts)) for block in blocks if isinstance(block, Equation)]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("bead-on-hoop", "m R² θ″ + m g R sin θ − m R² Ω² sin θ cos θ = 0"),
        ("cart-pendulum", "ℒ = ½ m l² θ′² + ½ (M + m) x′² + m l θ′ x′ cos θ + m g l cos θ"),
        ("cart-pendulum", "p_x = (∂ ℒ) / (∂ x′) = m l θ′ cos θ + (M + m) x′"),
        ("rolling-disc", "3 / 2 m x″ − m g sin α = 0"),
        ("kepler", "x″ + (GM x) / r³ = 0"),
        ("massive pulley", "(m₁ + m₂ + ½ M) x″ − (m₁ − m₂) g = 0"),
        ("coupled oscillators", "m x₁″ + k x₁ − k₂ (x₂ − x₁) = 0"),
        ("elastic pendulum", "m r″ − m r θ′² + k (r − l) − m g cos θ = 0"),
        ("cylinder in a cylinder", "3 / 2 (R − a)² m θ″ + (R − a) m g sin θ = 0"),
        ("cycloid", "ℒ = a² (1 + cos φ) φ′² + g a cos φ"),
        ("rocket", "m v′ = k u − m g"),
    ],
)
def test_the_equations_are_as_in_a_textbook(name, printed):
    assert printed in equations(LAWS[name])


@pytest.mark.parametrize(
    "name",
    [
        *("spherical pendulum", "massive pulley", "sliding ladder", "coupled oscillators"),
        *("heavy top", "cycloid", "cylinder in a cylinder", "elastic pendulum"),
        *("bead-on-hoop", "cart-pendulum", "swinging-atwood", "rolling-disc", "three-body"),
    ],
)
def test_the_tidied_equations_hold_on_the_run(name):
    result = result_of("dynamics", {"body": LAWS[name], "duration": 0.3})
    physics = Physics(result.setup)
    numbers = physics.way.textbook_numbers(physics.constants)
    tidy = physics.way.textbook(numbers, result.setup.parameters)
    assert len(tidy.equations) == len(physics.law.coordinates)
    values = physics.at(result.times, result.run.states)
    for left, right in tidy.equations:
        assert values.over_time(left) == pytest.approx(values.over_time(right), abs=1e-9)
    assert np.ptp(values.over_time(tidy.lagrangian) - values.output(LAGRANGIAN)) < 1e-9
    for coordinate, momentum in tidy.momenta.items():
        assert values.over_time(momentum) == pytest.approx(values.output(momentum_name(coordinate)))


def test_cyclic_coordinates_are_named_and_no_others():
    def said(body):
        return prose(dynamics(body, duration=0.1, explanation="full"))

    assert "The coordinates φ, ψ are cyclic" in said(PROBLEMS["heavy top"])
    assert "The coordinate φ is cyclic" in said(PROBLEMS["spherical pendulum"])
    assert "cyclic" not in said(PROBLEMS["spherical pendulum"] + "force phi = -phi'")
    assert "cyclic" not in said("start x = 0\nlagrangian = x'^2 - max(x - 50, 0)^2")


def test_a_law_that_is_too_long_to_tidy_is_still_drawn():
    terms = " + ".join(f"sin({n} x) x'" for n in range(1, 9))
    figure = dynamics(
        f"start x' = 1\nlagrangian = x'^2 + ({terms})^6/1e9", explanation="full", duration=0.1
    )
    assert "too long to print" in prose(figure)
    assert table(figure)["x"][-1] == pytest.approx(0.1, rel=1e-3)


def test_the_page_has_mathml_in_the_authors_symbols():
    page = soup(dynamics(preset="bead-on-hoop", duration=0.1, explanation="full").html())
    last = page.select(".pendulum-equation")[-1]
    assert [mover.get_text() for mover in last.select("mover")] == ["θ¨"]
    assert {"R", "Ω", "g", "m"} <= {name.get_text() for name in last.select("mi")}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("1/2 m x'^2", "½ m x′²"),
        ("-(a - b) - (-a)", "− (a − b) − (− a)"),
        ("a/(b m) - a/b/m", "a / (b m) − a / (b m)"),
        ("sin(x) a", "sin (x) a"),
        ("a sin(x)^2 cos(x)", "a sin² x cos x"),
        ("(a^b)^2 * 3 * 4e-9", "(a^b)² ⋅ 3 ⋅ 4 × 10⁻⁹"),
        ("theta1'' + omega_d + bob.x", "θ₁″ + ω_d + x_(bob)"),
        ("if(x <= 0, abs(x), sqrt(x))", "if (x ≤ 0, | x |, √x)"),
    ],
)
def test_a_formula_keeps_its_meaning_in_tex(typed, text):
    written = tex(parse(typed, {"a", "b", "m", "x", "theta1", "omega_d", "bob.x"}))
    assert plain(written) == text
    assert mathml(written).tag == "math"
