"""The equations that students see: set properly, and the very ones that are solved."""

import math
import re
import unicodedata

import numpy as np
import pytest
import sympy
from support import record, soup, table

from sphinx_pendulum import render
from sphinx_pendulum._systems.double_pendulum import explanation as pendulum
from sphinx_pendulum._systems.double_pendulum.model import equations
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.spring_mass import explanation as spring
from sphinx_pendulum._text.equations import plain


def right_side(parts, values):
    """The value of what follows the equals sign, read from the text that text builders print."""
    text = plain(" ".join(parts)).split("=")[-1].rstrip(", ")
    text = text.replace("½", "(1/2)").replace("²", "**2").replace("√", "sqrt").replace("−", "-")
    return float(
        sympy.parse_expr(
            re.sub(r"(sin|cos) (\w+)", r"\1(\2)", unicodedata.normalize("NFKC", text)),
            local_dict={name: sympy.Float(value) for name, value in values.items()},
            transformations=sympy.parsing.sympy_parser.T[:6],
        )
    )


def test_the_double_pendulums_printed_equations_are_the_solved_ones():
    setup = Setup(2, -1, 1.5, -3, l1=1.2, l2=0.7, m1=2, m2=0.5, damping=0.3)
    state = (2.0, -1.0, 1.5, -3.0)
    names = ["θ1", "θ2", "ω1", "ω2", "α1", "α2", "Δ", "L1", "L2", "m1", "m2", "g", "c"]
    numbers = (*state, *equations(setup)(0, *state)[2:4], 3, 1.2, 0.7, 2, 0.5, 9.81, 0.3)
    values = dict(zip(names, numbers, strict=True))
    for left, right in zip((pendulum.UPPER, pendulum.LOWER), pendulum.FRICTION, strict=True):
        assert right_side(left, values) == pytest.approx(right_side([right], values))
    options = {"theta1": "2 rad", "theta2": "-1 rad", "omega1": "1.5 rad/s", "omega2": "-3 rad/s"}
    options |= {"l1": 1.2, "l2": 0.7, "m1": 2, "m2": 0.5, "duration": 0.01}
    run = table(render("double-pendulum", options))
    printed = right_side(pendulum.KINETIC, values), right_side(pendulum.POTENTIAL, values)
    assert printed == pytest.approx((run["kinetic"][0], run["potential"][0]))


def test_the_springs_printed_equations_are_the_solved_ones():
    options = {"m": 2, "k": 18, "damping": 1.2, "drive": 3, "drive-frequency": "2 rad/s"}
    figure = render("spring-mass", options | {"drive-phase": 40, "duration": 1})
    run, found = table(figure), record(figure)["values"]
    values = {"m": 2, "k": 18, "c": 1.2, "A": 3, "Ω": 2, "φ0": math.radians(40), "t": 0.5}
    values |= {"x": run["x"][50], "v": run["v"][50], "ω0": 3, "ζ": 0.1}
    printed = [right_side([part], values) for part in (*spring.CONSTANTS, *spring.STEADY)]
    names = ("natural-frequency", "zeta", "q", "amplitude")
    assert printed == pytest.approx([*map(found.get, names), math.tan(found["phase-lag"])])
    acceleration = np.gradient(run["v"], run["t"])[50]
    assert right_side(spring.MOTION, values) == pytest.approx(2 * acceleration, rel=1e-3)
    assert right_side(spring.ENERGY, values) == pytest.approx(run["total"][50])


def test_fractions_roots_and_powers_are_real():
    options = {"duration": 0.1, "explanation": "full"}
    page = soup(render("spring-mass", options).html())
    assert [part.text for part in page.select_one("msqrt mfrac").find_all(True)] == ["k", "m"]
    page = soup(render("mechanism", options | {"preset": "bouncing-ball"}).html())
    assert page.select("math")[-1].text == "F=Kδ3/2"
    assert page.select("math")[-1].select_one("msup mi").text == "δ"


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"F = K \delta^{3/2}", "F = K δ^(3/2)"),
        (r"\omega_0 = \sqrt{\frac{k}{m}}", "ω₀ = √(k / m)"),
        (r"\zeta = \frac{c}{2 m \omega_0}", "ζ = c / (2 m ω₀)"),
        (r"\kappa (x_{i+1} - x_i)", "κ (xᵢ₊₁ − xᵢ)"),
    ],
)
def test_plain_text(tex, text):
    assert plain(tex) == text
