"""Dampers, hoops, wedges and bodies with a centre of mass of their own, against closed forms."""

import numpy as np
import pytest
from support import dynamics, problems, record, table

from sphinx_pendulum import render

OSCILLATORS = {
    "dynamics": "let g = 0\nstart x = 1.3\nmass b at=(x, 0) m=2",
    "dynamics, at a slant": "let g = 0\nstart x = 1.3\nmass b at=(0.6 x, 0.8 x) m=2",
    "mechanism": "let g = 0\nmass b at=(1.3, 0) m=2",
}
LINKS = "\nanchor a at=(0, 0)\nspring a b k=18 length=1\ndamper a b damping=1.2 N s/m"


@pytest.mark.parametrize("case", OSCILLATORS)
def test_a_damped_oscillator_has_its_closed_form(case):
    figure = render(case.partition(",")[0], {"duration": 4}, OSCILLATORS[case] + LINKS)
    columns = table(figure)
    t = columns["t"]
    decay = 1.2 / (2 * 2)
    omega = np.sqrt(9 - decay**2)
    stretch = 0.3 * np.exp(-decay * t) * (np.cos(omega * t) + decay / omega * np.sin(omega * t))
    speed = -0.3 * 9 / omega * np.exp(-decay * t) * np.sin(omega * t)
    assert np.hypot(columns["b.x"], columns["b.y"]) - 1 == pytest.approx(stretch, abs=1e-7)
    lost = 9 * 0.3**2 - 9 * stretch**2 - speed**2
    assert columns["dissipated"] == pytest.approx(lost, abs=1e-7)
    assert not figure.warnings


def test_a_damper_alone_gives_a_terminal_speed():
    body = "anchor a at=(0, 1)\nmass b at=(0, 0)\ndamper a b damping=5"
    columns = table(render("mechanism", {"duration": 1}, body))
    assert columns["b.vy"] == pytest.approx(-9.81 / 5 * (1 - np.exp(-5 * columns["t"])), abs=1e-7)


def test_the_driven_end_of_a_damper_does_work():
    body = "let g = 0\nstart x = 1\nanchor a at=(2 t, 0)\nmass b at=(x, 0)\ndamper a b damping=3"
    figure = dynamics(body, duration=1, explanation="full")
    columns = table(figure)
    speed = 2 * (1 - np.exp(-3 * columns["t"]))
    assert columns["x'"] == pytest.approx(speed, abs=1e-8)
    assert columns["work"] == pytest.approx(2 * speed, abs=1e-8)
    assert columns["dissipated"] == pytest.approx(2 * speed - speed**2 / 2, abs=1e-8)
    # The Lagrangian has no x, but its momentum is not conserved.
    assert "p_x" not in record(figure)["values"]


def test_a_damper_is_only_drawn_beside_equations():
    body = "start x = 2\nx'' = 1 - x\nanchor a at=(0, 0)\nmass b at=(x, 0)\ndamper a b"
    columns = table(dynamics(body, duration=1))
    assert columns["x"] == pytest.approx(1 + np.cos(columns["t"]))
    assert "a damper is only drawn" in problems("dynamics", {}, body + " damping=1")[0]


@pytest.mark.parametrize(
    ("keys", "inertia"),
    [
        ("shape=hoop radius=0.5", 2 * 0.25),
        ("shape=wedge size=(3, 1.5)", 2 * (9 + 2.25) / 18),
        ("shape=wedge size=(-3, 1.5)", 2 * (9 + 2.25) / 18),
        # This is a hoop of 1.5 kg with 0.5 kg on its rim, and so 0.125 m off centre.
        ("shape=hoop size=0.5 com=(0, -0.125)", 1.5 * (0.25 + 0.125**2) + 0.5 * 0.375**2),
        ("shape=disc size=0.5 com=(0.4, 0) inertia=0.7", 0.7),
    ],
)
def test_a_torque_meets_the_inertia_of_the_shape(keys, inertia):
    body = f"start a = 0\nbody b at=(0, 0) angle=a m=2 {keys}\nforce a = 1"
    assert table(dynamics(body, duration=1))["a'"][-1] == pytest.approx(1 / inertia)


def test_a_centre_of_mass_far_from_the_middle_needs_an_inertia():
    body = "start a = 0\nbody b at=(0, 0) angle=a shape=disc size=0.5 com=(0.4, 0)"
    assert problems("dynamics", {}, body)[0].startswith("line 2: com is too far")


def test_a_block_pushes_its_wedge_away():
    body = """
        let b = 2, h = 1, alpha = atan(h/b)
        start X = 0, s = 2
        body wedge shape=wedge size=(b, h) m=3 at=(X + 2 b/3, h/3)
        mass block at=(X + s cos(alpha), s sin(alpha))
    """
    columns = table(dynamics(body, duration=0.5))
    acceleration = 9.81 * 0.4 / (3 + 0.2)
    assert columns["X"] == pytest.approx(acceleration * columns["t"] ** 2 / 2, abs=1e-9)
