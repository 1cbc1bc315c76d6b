"""The forces that dynamics works out agree with closed forms, and are never guessed."""

import numpy as np
import pytest
from support import dynamics, problems

from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig

G = 9.81
PENDULUM = """
let l = 0.8 m, m = 2 kg
start theta = 60°
anchor top at=(0, 0)
mass bob at=(l sin(theta), -l cos(theta)) m=m
"""
BAR = "let l = 1.2 m, m = 3 kg\nstart theta = 80°\n"
BAR += "body bar at=(l/2 sin(theta), -l/2 cos(theta)) angle=theta m=m size=l\n"


def run(body, **options):
    source = Source("dynamics", tuple(({"duration": "1"} | options).items()), body)
    result = results(read_request(source, SiteConfig()).specs, no_cache)[0]
    for part in result.free_bodies:
        if part.is_complete:
            assert_close(part.net_force, part.mass * part.acceleration)
    return result


def assert_close(found, expected):
    np.testing.assert_allclose(found, np.broadcast_to(expected, np.shape(found)), atol=1e-7, rtol=0)


def forces(result, part):
    (body,) = (body for body in result.free_bodies if body.name == part)
    return {force.name: force for force in body.forces}


def pendulum_tension(result):
    return 2 * G * (3 * np.cos(result["theta"]) - 1)


def test_a_pendulum():
    result = run(PENDULUM + "rod top bob")
    assert [*forces(result, "bob")] == ["bob.weight", "top-bob.tension"]
    assert_close(result["bob-top.tension"], pendulum_tension(result))
    assert_close(result["bob.weight"], 2 * G)
    assert result.free_bodies[0].slope_symbol == "$θ$"


def test_a_bead_on_a_hoop_that_stands_or_turns():
    result = run(PENDULUM)
    assert_close(result["bob.normal"], pendulum_tension(result))
    result = run("", preset="bead-on-hoop")
    theta, rate = result["theta"], result["theta'"]
    radial = G * np.cos(theta) + 0.5 * (rate**2 + (6 * np.sin(theta)) ** 2)
    assert_close(result["bead.normal"], 0.01 * np.hypot(radial, 6 * rate * np.cos(theta)))


def test_a_double_pendulum():
    result = run(
        "start a = 100°, b = -40°\nanchor top at=(0, 0)\nmass p at=(sin(a), -cos(a)) m=2\n"
        "mass q at=(p.x + sin(b), p.y - cos(b)) m=3\nrod top p\nrod p q"
    )
    a, b = result["a"], result["b"]
    inward = result["a'"] ** 2 + G * np.cos(a)
    lower = 3 * 2 * (result["b'"] ** 2 + inward * np.cos(a - b)) / (2 + 3 * np.sin(a - b) ** 2)
    assert_close(result["p-q.tension"], lower)
    assert_close(result["top-p.tension"], 2 * inward + lower * np.cos(a - b))


def test_a_spring_pendulum_with_a_damper():
    result = run(
        "start x = 0.5, y = -1\nanchor top at=(0, 0)\nmass bob at=(x, y)\nr = sqrt(x^2 + y^2)\n"
        "anchor side at=(2, 0)\nspring top bob k=40 length=0.9\ndamper side bob damping=0.7"
    )
    assert_close(result["top-bob.tension"], 40 * (result["r"] - 0.9))
    assert [force.kind for force in forces(result, "bob").values()] == [
        "weight",
        "spring",
        "damper",
    ]


def test_atwoods_machine_with_a_heavy_pulley():
    result = run(
        "let R = 0.2 m\nstart x = 0\nbody wheel at=(0, 0) angle=-x/R shape=disc size=R m=4\n"
        "anchor l at=(-R, 0)\nanchor r at=(R, 0)\nmass a at=(-R, x - 3) m=2\n"
        "mass b at=(R, -1 - x) m=3\nstring a l\nstring r b"
    )
    assert_close(result["a-l.tension"], 2 * G * 8 / 7)
    assert_close(result["b-r.tension"], 3 * G * 6 / 7)
    assert_close(result["wheel.reaction"], G * (4 + 34 / 7))


def test_a_bar_on_a_pivot():
    result = run(BAR)
    theta = result["theta"]
    along = 3 * G * (5 * np.cos(theta) - 3 * np.cos(theta[0])) / 2
    assert_close(result["bar.reaction"], np.hypot(along, 3 * G * np.sin(theta) / 4))
    assert_close(forces(result, "bar")["bar.reaction"].at, 0)


def test_two_bars_with_a_hinge():
    result = run(
        BAR + "start phi = 0\nbody low at=(l sin(theta) + sin(phi)/2, -l cos(theta) - cos(phi)/2)"
        " angle=phi size=1"
    )
    upper, lower = (forces(result, name)["low.reaction"] for name in ("bar", "low"))
    assert_close(upper.vector, -lower.vector)
    assert_close(lower.at[0], 1.2 * np.sin(result["theta"]))
    assert not any(force.is_sum for force in forces(result, "bar").values())


def test_a_disc_that_rolls():
    result = run("", preset="rolling-disc")
    alpha = np.radians(15)
    assert_close(result["disc.normal"], G * np.cos(alpha))
    assert_close(result["disc.friction"], -G * np.sin(alpha) / 3)
    assert result.free_bodies[0].slope_symbol == "$α$"


def test_a_block_on_a_free_wedge():
    result = run(
        "let a = 30°\nstart X = 0, s = 0\nbody wedge at=(X, 0) shape=wedge size=(2, 1) m=3\n"
        "mass block at=(X + s cos(a), 0.3 + s sin(a))"
    )
    normal = 3 * G * np.cos(np.pi / 6) / 3.25
    assert_close(result["block.normal"], normal)
    assert_close(result["wedge.normal"], 3 * G + normal * np.cos(np.pi / 6))


def test_a_force_on_a_cart_and_drag_on_its_pendulum():
    result = run("force x = 3\nforce theta = -0.2 theta'", preset="cart-pendulum")
    assert_close(forces(result, "cart")["cart.push"].vector.T, [3, 0, 0])
    assert_close(result["bob.drag"], 0.2 * np.abs(result["theta'"]))
    assert not any(force.is_sum for body in result.free_bodies for force in body.forces)


def test_a_field_is_drawn_only_if_its_direction_is_stated():
    body = PENDULUM + "let g = 9.81\nrod top bob\npotential = "
    assert_close(forces(run(body + "-5 bob.x"), "bob")["bob.push"].vector.T, [5, 0, 0])
    hidden = body + "-5 l sin(theta)"
    assert [force.is_sum for force in forces(run(hidden), "bob").values()] == [False, True]
    (problem,) = problems("dynamics", {"plots": "top-bob.tension"}, hidden)
    assert "only the sum of some forces on bob" in problem


def test_two_rods_in_line_give_only_their_sum():
    result = run(PENDULUM + "anchor hook at=(0, 0)\nrod top bob\nrod hook bob")
    assert [*forces(result, "bob")] == ["bob.weight", "bob.reaction"]
    assert_close(result["bob.reaction"], pendulum_tension(result))


@pytest.mark.parametrize(
    ("law", "key"),
    [
        ("lagrangian = 1/2 m l^2 theta'^2 + m g l cos(theta)", ""),
        ("theta'' = -g/l sin(theta)", " m=m"),
    ],
)
def test_a_lagrangian_or_equations_with_known_masses(law, key):
    result = run(PENDULUM.replace(" m=m", key) + f"rod top bob\n{law}")
    assert_close(result["top-bob.tension"], pendulum_tension(result))


def test_equations_without_masses_give_no_forces():
    body = PENDULUM.replace(" m=m", "") + "rod top bob\ntheta'' = -g/l sin(theta)"
    assert run(body).free_bodies == []
    (problem,) = problems("dynamics", {"plots": "top-bob.tension"}, body)
    assert "Give each mass its key m" in problem


def test_the_multipliers_of_a_ladder_act_at_its_ends():
    result = run("", preset="ladder", duration="0.5")
    found = forces(result, "ladder")
    assert [*found] == ["ladder.weight", "N_w", "N_f"]
    assert_close(found["N_w"].at[0], 0)
    assert_close(found["N_f"].at[1], 0)
    assert_close(found["N_f"].vector[1], result["N_f"])


def test_a_multiplier_acts_on_each_of_two_parts():
    result = run(
        "start u = -1, w = -1\nmass a at=(0, u) m=2\nmass b at=(1, w) m=3\nanchor l at=(0, 3)\n"
        "string a l\nconstraint T: u + w >= -2"
    )
    assert forces(result, "a")["T"].kind == "string"
    assert_close(forces(result, "b")["T"].vector.T, [0, 2.4 * G, 0])
    assert_close(result["a-l.tension"], 2.4 * G)


def test_a_crank_that_starts_at_its_dead_centre():
    result = run(
        "start a = 0, a' = 5\nanchor o at=(0, 0)\nmass pin at=(cos(a), sin(a))\nrod o pin\n"
        "mass slider at=(cos(a) + sqrt(9 - sin(a)^2), 0)\nrod pin slider"
    )
    assert_close(result["pin-slider.tension"][0], 25 * 4 / 3)


def test_a_block_rests_on_the_one_that_it_rubs_on():
    result = run(
        "start x = 0, s = 0\nmass low at=(x, 0) m=3\nmass top at=(x + s, 1)\n"
        "friction f: s' normal=g mu=0.5\nforce x = 8"
    )
    assert_close(result["low.normal"], 4 * G)
    assert_close(forces(result, "low")["f"].vector.T, [-2, 0, 0])
    assert_close(forces(result, "top")["f"].vector.T, [2, 0, 0])


def test_a_constraint_on_a_guided_part_is_drawn_only_if_its_direction_is_stated():
    body = PENDULUM + "rod top bob\nconstraint N: %s >= 0.4"
    assert_close(run(body % "bob.x")["N"][-1], 2 * G * np.tan(np.pi / 6))
    (advice,) = dynamics(body % "l sin(theta)", show="forces", duration=1).advice
    assert "N gets no arrow of its own" in advice


def test_friction_beside_a_guide():
    result = run("", preset="stick-slip")
    assert_close(forces(result, "block")["f"].vector[0], result["f"])
    assert_close(result["block.normal"], G)


def test_a_string_that_would_push_gets_advice_with_the_time():
    body = PENDULUM.replace("theta = 60°", "theta = 0°, theta' = 6.5") + "string top bob"
    figure = dynamics(body, duration=1)
    result = run(body)
    slack = np.arccos((2 - 0.8 * 6.5**2 / G) / 3)
    rising = slice(result["theta"].argmax())
    time = np.interp(slack, result["theta"][rising], result.times[rising])
    (advice,) = figure.advice
    assert f"t = {time:.4g} s this string would have to push" in advice
    assert figure.warnings == []
    assert dynamics(PENDULUM + "string top bob", duration=1).advice == []
