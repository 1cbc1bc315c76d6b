"""The role prints any variable at any instant, as exactly as its digits say."""

import math

FIGURES = """
:orphan:

.. spring-mass::
   :name: spring
   :k: 400
   :x0: 0.1
   :vary: m = 1; 4
   :define: p [kg m/s] = m v
   :duration: 1

.. dynamics::
   :name: stone
   :duration: 3

   let v0 = 5 m/s, at1 = 7, modes_1 = 3
   start y = 0 m, y' = v0, phi = 30°
   y'' = -g
   phi'' = %s
   stop when y < 0

.. mechanism::
   :name: fall
   :duration: 1

   mass ball at=(0, 0) m=2

.. mechanism::
   :name: table
   :duration: 0.6
   :plots: none

   incline table angle=0 length=3
   block crate on=table along=0.5 m=3 mu=0.25 speed=1

.. dynamics::
   :name: ball
   :duration: 0.6
   :plots: none

   start y = 1 m
   mass ball at=(0, y) m=2
   constraint N: y >= 0

.. double-pendulum:: chaotic
   :name: wild
   :duration: 1
   :plots: none
"""
T = 0.123456


def printed(project, target, turning=0):
    """Returns what the role prints for a target, or the warnings if there are any."""
    project.write("index.rst", f":pendulum:`{target}`")
    project.write("figures.rst", FIGURES % turning)
    warnings = project.build()
    return warnings or project.page().select_one(".body p").text.replace("\xa0", " ")


CASES = [
    (f"spring.at(x, {T}) 8 digits", f"{0.1 * math.cos(20 * T):.8g} m"),
    (f"spring.2.at(v, {1000 * T:g} ms) [cm/s] 7 digits", f"{-100 * math.sin(10 * T):.7g} cm/s"),
    (f"spring.at(p'', {T}) 6 digits", f"{800 * math.sin(20 * T):.6g} kg m/s²/s"),
    ("spring.at(x, pi / 40)", "0 m"),
    ("spring.at(x, 0)", "0.1 m"),
    ("stone.at(y', stop_time) 8 digits", "-5 m/s"),
    ("stone.at(y, v0 / g) 6 digits", f"{25 / 19.62:.6g} m"),
    ("stone.at(phi, 0.5 s)", "30°"),
    ("stone.(at1 at(y'', 0.5) / at(y', at(t, 0))) 5 digits", "-13.734"),
    (f"fall.at(ball.y, {T}) 8 digits", f"{-4.905 * T**2:.8g} m"),
    ("fall.at(ball.vy, 0.5) [km/h]", "-17.7 km/h"),
    ("table.events_1", f"{4 / 9.81:.4g} s"),
    ("table.at(crate.along, events_1) 8 digits", f"{0.5 + 2 / 9.81:.8g} m"),
    (f"table.at(crate.friction, {T}) 5 digits", "-7.3575 N"),
    ("table.at(crate.friction, 0.5)", "0 N"),
    ("ball.at(N, events_1) 4 digits", "19.62 N"),
    ("ball.at(y', events_1 - 1e-9) 7 digits", f"{-math.sqrt(19.62):.7g} m/s"),
    ("ball.at(ball.weight, 0.1) 4 digits", "19.62 N"),
    ("wild.modes_2", "5.787 rad/s"),
]


def test_a_variable_is_exact_between_the_samples(shared_project):
    text = printed(shared_project, "`; :pendulum:`".join(target for target, _ in CASES))
    assert text.replace("−", "-").split("; ") == [expected for _, expected in CASES]


MISTAKES = [
    ("spring.at(xx, 0.5)", 'Did you mean "x"'),
    ("spring.at(x, 2)", "2 s is outside the motion. Allowed: 0 to 1 s"),
    ("spring.at(x, -1 ms)", "-0.001 s is outside"),
    ("stone.at(y, 2)", "called stop_time"),
    ("spring.at(x, 2 kg)", "not one for a time"),
    ("spring.at(x, soon)", "the time is no number"),
    ("spring.at(x, )", "the time is missing"),
    ("spring.at(x)", "NAME.at(VARIABLE, TIME)"),
    ("spring.at(x, 1) + at(x, 0)", "Write NAME.(FORMULA)"),
    ("spring.events_1", "has no events"),
    ("wild.modes_3", "Allowed: modes_1 to modes_2"),
]


def test_mistakes_in_an_instant_name_their_remedy(shared_project):
    warnings = printed(shared_project, "`; :pendulum:`".join(target for target, _ in MISTAKES))
    for line, (_, expected) in zip(warnings.splitlines(), MISTAKES, strict=True):
        assert "index.rst:1" in line
        assert expected in line


def test_an_instant_follows_a_figure_whose_other_values_stay(shared_project):
    assert printed(shared_project, "stone.at(phi', 1) [rad/s]") == "0 rad/s"
    shared_project.write("figures.rst", FIGURES % 2)
    assert shared_project.build() == ""
    assert shared_project.page().select_one(".body p").text == "2\xa0rad/s"
