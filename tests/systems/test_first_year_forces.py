"""Fifteen problems of a first course on forces, each against its closed form."""

from math import acos, cos, radians, sin, sqrt, tan

import pytest
from planar import G, check_newton, event_times, run

from sphinx_pendulum import render


def close(expected):
    return pytest.approx(expected, rel=1e-7, abs=1e-8)


def mechanism(lines, **options):
    """Returns the run of those lines, which semicolons separate."""
    result = run(lines.replace("; ", "\n"), **options)
    check_newton(result)
    return result


def dynamics(lines, duration):
    """Returns a function that gives the samples of a variable."""
    result = run(lines.replace("; ", "\n"), system="dynamics", duration=duration)
    return lambda name: result.variables.find(name).values


def test_a_sled_pulled_at_an_angle_presses_less_and_is_not_followed_far():
    sled = mechanism("block s on=floor m=10 mu=0.2; push s force=(40 cos(30°), 40 sin(30°))")
    normal = 10 * G - 20
    assert sled["s.normal"] == close(normal)
    assert sled["s.ax"] == close((20 * sqrt(3) - 0.2 * normal) / 10)
    assert sled["s.x"][-1] == close(2.5)


def test_a_lift_adds_to_the_apparent_weight():
    lift = dynamics("let a = 2; mass person at=(0, y) m=70; constraint N: y >= a t^2/2", 0.5)
    assert lift("N") == close(70 * (G + 2))


def test_friction_holds_a_book_against_a_wall():
    book = mechanism(
        "wall x=0; block b at=(-0.1, 1) size=(0.2, 0.4) m=2 mu=0.5; push b force=(50, 0)"
    )
    assert book["b.y"] == close(1)
    assert book["b-wall.normal"] == close(50)


@pytest.mark.parametrize("pulley_on", ["left", "right"])
def test_two_blocks_on_a_double_incline(pulley_on):
    blocks = mechanism(
        f"incline left angle=30°; incline right angle=-50°; pulley top on={pulley_on};"
        " block a on=left m=2; block b on=right m=3 size=0.4 mu=0.1; rope a top b"
    )
    steep = radians(50)
    acceleration = G * (3 * sin(steep) - 0.3 * cos(steep) - 1) / 5
    assert blocks["b.acceleration"] == close(acceleration)
    assert blocks["a-top.tension"] == close(G + 2 * acceleration)
    assert blocks["b.along"][-1] == close(1.5 / sin(steep) - 0.2)


def test_a_wedge_that_falls_to_the_right_mirrors_one_that_rises():
    rising = mechanism("incline w angle=30° m=3; block b on=w along=2")
    falling = mechanism("incline w angle=-30° m=3; block b on=w along=1")
    assert falling["w.ax"] == close(-rising["w.ax"][0])
    assert falling["b.y"][-1] == close(rising["b.y"][-1])


def test_a_sign_hangs_from_two_ropes():
    sign = mechanism(
        "anchor p at=(-sqrt(3), 1); anchor q at=(1/sqrt(3), 1); block s at=(0, 0) m=10;"
        " rope p s; rope s q"
    )
    assert sign["p-s.tension"] == close(5 * G)
    assert sign["s-q.tension"] == close(5 * sqrt(3) * G)


def test_a_block_slides_into_a_spring():
    box = mechanism(
        "block box on=floor m=2 speed=-3 mu=0.2; anchor end on=floor along=-2;"
        " block plate on=floor along=-1 m=0.001 size=(0.02, 0.3); spring end plate k=200",
        duration=0.5,
    )
    friction = 0.4 * G
    energy = (9 - friction * 0.74) * 2 / 2.001
    compression = (sqrt(friction**2 + 400 * energy) - friction) / 200
    assert box["plate.x"].min() == close(-1 - compression)


@pytest.mark.parametrize(("shape", "share"), [("hoop", 1), ("disc", 1 / 2), ("ball", 2 / 5)])
def test_a_race_ends_at_the_foot_of_the_slope(shape, share):
    race = mechanism(f"incline ramp angle=20°; wheel w on=ramp along=2.7 shape={shape}")
    acceleration = G * sin(radians(20)) / (1 + share)
    assert race["w.acceleration"] == close(acceleration)
    assert race.run.stop_time == pytest.approx(sqrt(5.4 / acceleration), rel=1e-6)


def test_a_yo_yo_hangs_by_a_third_of_its_weight():
    yoyo = dynamics(
        "let R = 0.1; start y = 0.3; anchor hand at=(-R, 0); mass rim at=(-R, -y) m=0;"
        " body yoyo shape=disc size=R at=(0, -y) angle=-y/R m=0.2; string hand rim",
        0.5,
    )
    assert yoyo("hand-rim.tension") == close(0.2 * G / 3)


def test_a_car_is_light_on_a_crest():
    car = mechanism(
        "track hill at=(40 sin(s), 40 cos(s)) s=-30° to 30°;"
        " block car on=hill along=0 speed=14 m=1200 size=(4, 1.5)",
        duration=0.1,
    )
    assert car["car.normal"][0] == close(1200 * (G - 14**2 / 40.75))


def test_the_text_gives_the_tension_of_a_conical_pendulum():
    body = """
        anchor top at=(0, 0)
        mass bob from=top length=1 angle=30° v=(0, 0, sqrt(g sin(30°) tan(30°))) m=0.5
        rod top bob
        """
    options = {"show": "forces", "duration": 0.5, "plots": "none"}
    text = render("mechanism", options, body).fragment().replace("\u00a0", " ")
    assert f"T = {0.5 * G / cos(radians(30)):.3} N is constant" in text


def test_a_ballistic_pendulum_rises_by_the_energy_that_is_left():
    pendulum = dynamics(
        "let l = 1.5; start theta = 0, x = -1, x' = 300; constraint R: x = l sin(theta) when=x > 0;"
        " mass wood at=(l sin(theta), -l cos(theta)) m=2; mass bullet at=(x, -l cos(theta)) m=0.01",
        0.8,
    )
    highest = acos(1 - (3 / 2.01) ** 2 / (2 * G * 1.5))
    assert pendulum("theta").max() == pytest.approx(highest, rel=1e-4)


def test_each_rope_of_a_train_pulls_what_is_behind_it():
    train = mechanism(
        "block a on=floor m=1 mu=0.1; block b on=floor along=1.2 m=2 mu=0.1;"
        " block c on=floor along=2.4 m=3 mu=0.1; rope a b; rope b c; push c force=(18, 0)"
    )
    assert train["a.ax"] == close(3 - 0.1 * G)
    assert train["a-b.tension"] == close(3)
    assert train["b-c.tension"] == close(9)
    pull = next(force for force in train.free_bodies[2].forces if force.kind == "push")
    assert pull.at[0] == close(train["c.x"] + 0.25)


def test_a_ladder_stays_by_friction():
    ladder = dynamics(
        "start phi = 30°; body ladder size=4 at=(x, y) angle=phi m=10;"
        " constraint W: x - 2 sin(phi) >= 0; constraint N: y - 2 cos(phi) >= 0;"
        " friction f: x' + 2 cos(phi) phi' normal=N mu=0.4",
        0.5,
    )
    assert ladder("phi") == close(radians(30))
    assert ladder("f") == close(-5 * G * tan(radians(30)))


def test_a_pendulums_rope_goes_slack_above_its_pivot():
    bob = mechanism(
        "anchor top at=(0, 0); mass bob at=(0, -1) v=(sqrt(3.5 g), 0); rope top bob", duration=0.6
    )
    [slack] = event_times(bob, "leaves")
    assert bob["bob.y"][bob.times.searchsorted(slack)] == close(0.5)


def test_a_box_rides_on_a_truck_or_is_followed_until_it_falls_off():
    parts = "block truck on=floor m=1000 size=(4, 0.8); block box on=truck m=50 mu=0.4"
    assert mechanism(f"{parts}; push truck force=(3150, 0)")["box.friction"] == close(150)
    sliding = mechanism(f"{parts}; push truck force=(5500, 0)")
    assert sliding.run.stop_time == close(sqrt(4 / (5.5 - 0.02 * G - 0.4 * G)))
