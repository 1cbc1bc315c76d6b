"""A Hamiltonian as the law: its motion against outside truth, its names and its refusals."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from support import dynamics, problems, prose, table

from sphinx_pendulum._body.lines import read_lines
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics import ways
from sphinx_pendulum._systems.dynamics.language.reader import read_law

OSCILLATOR = "start q = 1\nhamiltonian = p^2/2 + q^2/2"
HENON_HEILES = """
start x = 0, y = 0.1, p_x = 0.45, p_y = 0.1
hamiltonian = (p_x^2 + p_y^2)/2 + (x^2 + y^2)/2 + x^2 y - y^3/3
"""
KEPLER = "start r = 1, phi = 0, p_phi = 1.2\nhamiltonian = p_r^2/2 + p_phi^2/(2 r^2) - 1/r"


def columns(body, **options):
    return {name: np.array(row) for name, row in table(dynamics(body, **options)).items()}


def test_henon_heiles_agrees_with_scipy():
    def rates(t, state):
        x, y, p_x, p_y = state
        return [p_x, p_y, -x - 2 * x * y, -y - x**2 + y**2]

    run = columns(HENON_HEILES, duration="40")
    start = [0, 0.1, 0.45, 0.1]
    truth = solve_ivp(rates, (0, 40), start, "DOP853", run["t"], rtol=1e-12, atol=1e-13)
    for name, row in zip(("x", "y", "p_x", "p_y"), truth.y, strict=True):
        assert run[name] == pytest.approx(row, abs=1e-7)
    assert np.ptp(run["total"]) < 1e-9


@pytest.mark.parametrize(
    ("body", "momenta"),
    [
        (OSCILLATOR, {"q": "p"}),
        ("start p = 1\nHamiltonian = p^2 + x^2", {"x": "p"}),
        ("let p = 2\nstart x = 1\nH = p_x^2/p + x^2", {"x": "p_x"}),
        ("start q1 = 1\nhamiltonian = p1^2 + p2^2 + (q1 - q2)^2", {"q1": "p1", "q2": "p2"}),
        ("start x = 1\nT(u) = u^2/2\nH(x, p) = T(p) + x^4", {"x": "p"}),
        ("start θ = 1\n" r"H = \frac{p_{\theta}^2}{2} - \cos\theta", {"theta": "p_theta"}),
        ("start q = 1\n" r"\mathcal{H}(q, p) = \frac{1}{2}p^2 + qp", {"q": "p"}),
        ("start q_1 = 1\n" r"H = \frac{p_{1}^2}{2} + q_{1}^2", {"q_1": "p_1"}),
        (OSCILLATOR + "\nmass bob at=(q, 0)", {"q": "p"}),
    ],
)
def test_the_momenta_need_no_declaration(body, momenta):
    assert read_law(read_lines(body), SI).momenta == momenta


@pytest.mark.parametrize(
    ("body", "way"),
    [
        ("start q = 1\nq' = p\np' = -q\nhamiltonian = p^2 + q^2", ways.ByEquations),
        ("lagrangian = x'^2 - x^2\np = 2 x'\nhamiltonian = p^2/4 + x^2", ways.ByLagrangian),
        ("start x = 1\nL = x'^2 - x^2\nhamiltonian = x'^2 + x^2", ways.ByLagrangian),
        ("start x = 1\nmass a at=(0, x)\nhamiltonian = x'^2/2 + g x", ways.ByParts),
        ("start q = 1, p = 0\nmass a at=(q, p)\nhamiltonian = p^2 + q^2", ways.ByParts),
        ("q = sin(t)\np = cos(t)\nhamiltonian = p^2 + q^2", ways.ByTime),
    ],
)
def test_any_other_law_comes_first(body, way):
    assert type(ways.way_of(read_law(read_lines(body), SI))) is way


def test_the_lesson_prints_the_equations_and_the_conserved_momentum():
    figure = dynamics(KEPLER, explanation="full", duration="35")
    text = prose(figure)
    assert "The coordinate φ is cyclic" in text
    assert "The Hamiltonian does not depend on φ" in text
    assert "For this system they read" in text
    assert not figure.warnings
    assert not figure.advice


def test_the_period_is_measured():
    assert "6.283" in prose(dynamics(OSCILLATOR, duration="20"))


@pytest.mark.parametrize("integrator", ["verlet", "euler-cromer"])
def test_a_symplectic_method_takes_the_textbooks_steps(integrator):
    body = "start q = 1\nhamiltonian = sqrt(1 + p^2) + q^4"
    run = columns(body, integrator=integrator, step="0.1", duration="5")
    q = 1.0
    p = 0.0
    for _ in range(50):
        p -= 4 * q**3 * (0.05 if integrator == "verlet" else 0.1)
        q += 0.1 * p / np.hypot(1, p)
        p -= 4 * q**3 * (0.05 if integrator == "verlet" else 0)
    assert (run["q"][-1], run["p"][-1]) == pytest.approx((q, p), abs=1e-8)


def test_friction_and_a_drive_are_in_the_energy_balance():
    run = columns(OSCILLATOR + " - q sin(2 t)\nforce q = -0.3 q' abs(q')")
    assert run["dissipated"][-1] > 0.1
    assert run["total"] + run["dissipated"] - run["work"] == pytest.approx(0.5, abs=1e-8)


@pytest.mark.parametrize("options", [{}, {"integrator": "verlet"}])
def test_an_event_may_set_a_momentum(options):
    body = "start y = 0.5\nhamiltonian = p^2/2 + y\nwhen y < 0: p = -0.5 p"
    run = columns(body, duration="1.5", **options)
    assert run["y"][-1] == pytest.approx(0.125, abs=1e-6)


def test_a_momentum_in_the_wrong_unit_gets_advice():
    body = "let m = 2 kg, k = 3 N/m\nstart x = 1 m, p = {}\nhamiltonian = p^2/(2 m) + 1/2 k x^2"
    assert not dynamics(body.format("1 kg m/s")).advice
    assert dynamics(body.format("1 m/s").replace("/(2 m)", "/m")).advice


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        (KEPLER, {"integrator": "verlet"}, "T(p) + V(q), without friction, but here p_r' depends"),
        (OSCILLATOR + "\nforce q = -p", {"integrator": "euler-cromer"}, "p' depends on p"),
        ("start x = 1\nhamiltonian = x'^2 + x^2", {}, "written in momenta"),
        ("start x = 1, x' = 1\nhamiltonian = p^2 + x^2", {}, "start p = 1"),
        ("start x = 1, y = 0\nhamiltonian = p^2 + x y", {}, "Write p_x and p_y"),
        ("start x = 1, y = 0\nhamiltonian = p_x^2 + x y", {}, "has no p_y"),
        ("start x = 1, p_x = 0\nhamiltonian = p^2 + x", {}, "both name the momentum of x"),
        (OSCILLATOR + "\nconstraint N: q >= 0", {}, "cannot go with a Hamiltonian"),
        (OSCILLATOR + "\nforce p = 1", {}, "force q = …"),
        (OSCILLATOR + "\nforce q = -sign(p)", {}, "dry friction"),
        (OSCILLATOR + "\nmass a at=(q, 0)", {"show": "forces"}, "which mass each part has"),
    ],
)
def test_what_does_not_apply_is_refused_with_the_reason(body, options, message):
    assert message in str(problems("dynamics", options, body)).replace("\\'", "'")
