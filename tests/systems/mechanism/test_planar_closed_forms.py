"""Blocks, wheels, pulleys, ropes and tracks against the results of a textbook."""

import math

import numpy as np
import pytest
from planar import G, after, before, check_energy, check_newton, event_times, run

THETA = math.radians(25)
SIN = math.sin(THETA)
COS = math.cos(THETA)
RAMP = "incline ramp angle=25° length=3 m\n"


def close(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-9)


def checked(body, **options):
    result = run(body, **options)
    check_newton(result)
    check_energy(result)
    return result


def test_a_block_stays_while_the_slope_is_below_mu():
    result = checked(RAMP + "block a on=ramp m=2 mu=0.4664", duration=60)
    assert np.ptp(result["a.along"]) < 1e-14
    assert result["a.normal"] == close(2 * G * COS)
    assert result["a.friction"] == close(2 * G * SIN)
    assert result["a.weight"] == close(2 * G)
    assert not result.run.events


def test_a_block_slides_to_the_foot_and_ends_the_run():
    result = checked(RAMP + "block a on=ramp along=2.5 size=0.4 static=0.46 kinetic=0.3")
    acceleration = G * (SIN - 0.3 * COS)
    assert result.variables.find("a.along''").values == close(-acceleration)
    assert result.run.stop_time == close(math.sqrt(2 * 2.3 / acceleration))
    assert result.run.events[-1].name == "a reaches the end of ramp"


@pytest.mark.parametrize("mu", [0.6, 0.2])
def test_a_block_thrown_uphill_stays_or_returns(mu):
    result = checked(RAMP + f"block a on=ramp along=0.5 speed=4 mu={mu}")
    braking = G * (SIN + mu * COS)
    distance = 8 / braking
    if mu > SIN / COS:
        assert event_times(result, "sticks", "a.friction") == close([4 / braking])
        assert result["a.along"][-1] == close(0.5 + distance)
    else:
        returning = G * (SIN - mu * COS)
        back = math.sqrt(2 * (distance + 0.25) / returning)
        assert result.run.stop_time == close(4 / braking + back)
        assert result["a.speed"][-1] == close(returning * back)


def test_two_blocks_pushed_together():
    body = "block a on=floor m=3 mu=0.1\nblock b on=floor m=1 mu=0.3\npush a force=(20 N, 0)"
    result = checked(body)
    acceleration = (20 - 0.6 * G) / 4
    assert result["b.ax"] == close(acceleration)
    assert result["a-b.normal"] == close(acceleration + 0.3 * G)
    assert result["b-a.normal"] == close(acceleration + 0.3 * G)


@pytest.mark.parametrize("bounce", [None, 0.5, 1])
def test_blocks_collide_inelastically_unless_bounce_is_given(bounce):
    body = "block a on=floor m=2 speed=3\nblock b on=floor along=2 m=1"
    result = checked(body, duration=1, **({"bounce": bounce} if bounce else {}))
    restitution = bounce or 0
    assert event_times(result, "lands") == close([0.5])
    assert result["a.vx"][-1] == close(2 - restitution)
    assert result["b.vx"][-1] == close(2 + 2 * restitution)
    assert result["lost_to_collisions"][-1] == close(3 * (1 - restitution**2))


def test_a_block_on_a_free_wedge():
    result = checked("incline wedge angle=25° m=5\nblock a on=wedge m=2")
    assert result["wedge.ax"] == close(2 * G * SIN * COS / (5 + 2 * SIN**2))
    assert result["a.normal"] == close(10 * G * COS / (5 + 2 * SIN**2))
    assert 5 * result["wedge.vx"] + 2 * result["a.vx"] == close(0)


def test_the_upper_of_two_blocks_slips_when_static_friction_is_spent():
    result = checked("", preset="stacked-blocks")
    assert event_times(result, "slips") == close([0.6 * 5 * G / 36])
    assert result["upper.ax"][-1] == close(0.45 * G)


def test_a_block_pulled_up_an_incline_by_a_hanging_weight():
    body = "block crate on=ramp along=1 m=2 mu=0.3\npulley top on=ramp\nblock weight below=top m=2"
    result = checked(RAMP + body + "\nrope crate top weight")
    acceleration = G * (1 - SIN - 0.3 * COS) / 2
    assert result["weight.ay"] == close(-acceleration)
    assert result["weight.ax"] == close(0)
    assert result["crate.normal"] == close(2 * G * COS)
    assert result["crate-top.tension"] == close(2 * (G - acceleration))
    assert result["top-weight.tension"] == close(2 * (G - acceleration))
    assert result.run.events[-1].name == "crate reaches top"


def test_a_rope_goes_slack_when_the_weight_lands():
    result = checked("", preset="table-pulley")
    acceleration = G * (2 - 0.25 * 3) / 5
    fall = result["weight.y"][0] - 0.15
    landing = math.sqrt(2 * fall / acceleration)
    assert event_times(result, "lands") == close([landing])
    assert event_times(result, "leaves", "crate-top.tension") == close([landing])


def test_atwoods_machine_with_a_heavy_pulley():
    result = checked("", preset="atwood", set="M = 4 kg")
    acceleration = G / (3 + 4 / 2)
    assert result["left.ay"] == close(acceleration)
    assert result["left-top.tension"] == close(G + acceleration)
    assert result["top-right.tension"] == close(2 * (G - acceleration))
    assert result["top.omega"][-1] == close(-acceleration * result.run.stop_time / 0.25)
    assert result["left.x"][0] < result["right.x"][0]


@pytest.mark.parametrize("pulley", [0, 1.5])
def test_a_block_and_tackle_needs_no_coordinates(pulley):
    body = f"""
        anchor hook
        pulley low hanging=yes m={pulley}
        pulley top
        block load below=low m=3
        block weight below=top m=4
        rope hook low top weight
    """
    result = checked(body)
    lifted = 3 + pulley
    acceleration = G * (8 - lifted) / (16 + lifted + pulley / 2)
    assert result["load.ay"] == close(acceleration)
    assert result["weight.ay"] == close(-2 * acceleration)
    assert result["top-weight.tension"] == close(4 * (G - 2 * acceleration))
    assert result["low-load.tension"] == close(3 * (G + acceleration))


def test_a_pulley_may_hang_from_the_end_of_a_rope():
    body = """
        pulley top radius=0.5
        block a below=top m=4
        pulley low below=top m=1
        block b below=low m=1
        block c below=low m=2
        rope a top low
        rope b low c
    """
    result = checked(body, duration=0.5)
    # The lower machine weighs as much as this mass, in whatever way it accelerates.
    lower = 1 + 3 - 1 / 3.5
    assert result["a.ay"] == close(G * (lower - 4) / (lower + 4))


def test_a_rope_gives_the_other_parts_their_starting_speeds():
    body = "block a on=ramp speed=-1.5\npulley top on=ramp m=1\nblock b below=top\nrope a top b"
    result = checked(RAMP + body, duration=0.1)
    assert (result["b.vx"][0], result["b.vy"][0]) == close((0, 1.5))
    assert result["top.omega"][0] == close(1.5 / 0.12)


def test_a_mass_that_swings_on_a_rope_over_a_pulley_keeps_the_energy():
    body = "pulley p at=(0, 0) m=1\nmass a at=(-1.5, -1)\nmass b below=p drop=2 m=1.2\nrope a p b"
    result = checked(body, duration=0.8)
    assert np.ptp(result["total"]) < 1e-8
    assert np.ptp(result["a.x"]) > 1


@pytest.mark.parametrize("radius", [0, 0.2])
def test_a_puck_leaves_a_dome_at_two_thirds(radius):
    size = f"radius={radius}" if radius else ""
    body = f"track dome at=(sin(s), cos(s)) s=-1.5 to 1.5\nmass a on=dome along=0 speed=0.01 {size}"
    result = checked(body)
    (leaving,) = event_times(result, "leaves")
    expected = 2 / 3 + 0.01**2 / (3 * G * (1 + radius))
    assert math.cos(before(result, "a.along", leaving)) == close(expected)


@pytest.mark.parametrize("height", [2.5001, 2.4999])
def test_a_loop_needs_two_and_a_half_radii(height):
    result = checked("", preset="loop", set=f"h = {height} m")
    leavings = [t for t in event_times(result, "leaves") if before(result, "ball.y", t) > 1]
    if height > 2.5:
        assert not leavings
        assert result["ball.along"][-1] > math.tau
    else:
        assert before(result, "ball.y", leavings[0]) == close((2 * height + 1) / 3)
        assert event_times(result, "lands")


def test_a_ball_rolls_on_past_the_ends_of_a_closed_track():
    body = "track ring at=(sin(s), -cos(s)) s=0 to 2 pi\nwheel a on=ring shape=ball speed=7"
    result = checked(body, duration=1)
    assert result["a.along"][-1] > 1.1 * math.tau
    squares = 49 - 10 / 7 * G * (result["a.y"] + 0.8)
    assert result["a.speed"] ** 2 == close(squares)
    assert result["a.normal"] == close(squares / 0.8 - G * result["a.y"] / 0.8)


def test_a_ladder_leaves_the_wall_at_two_thirds_of_its_height():
    body = "wall x=0\nmass top at=(0, 2.4)\nmass foot on=floor along=0.7\nrod top foot"
    result = checked(body, duration=1)
    (leaving,) = event_times(result, "leaves", "top-wall.normal")
    assert before(result, "top.y", leaving) == close(1.6)


def test_a_bowling_ball_rolls_at_five_sevenths():
    result = checked("", preset="bowling-ball")
    assert event_times(result, "sticks") == close([2 * 4 / (7 * 0.3 * G)])
    assert result["ball.speed"][-1] == close(4 * 5 / 7)
    assert result["ball.omega"][-1] == close(-4 * 5 / 7 / 0.3)
    assert result["lost_to_friction"][-1] == close(48 * 2 / 7)


@pytest.mark.parametrize(
    ("keys", "share"), [("", 1 / 2), ("shape=hoop", 1), ("shape=ball", 0.4), ("inertia=0.03", 0.75)]
)
def test_a_wheel_with_no_friction_key_never_slips(keys, share):
    result = checked(RAMP + f"wheel a on=ramp {keys}", duration=0.5)
    assert result["a.acceleration"] == close(G * SIN / (1 + share))
    assert result["a.friction"] == close(G * SIN * share / (1 + share))


def test_a_wheel_rolls_from_an_incline_onto_the_floor():
    result = checked(RAMP + "floor\nwheel a on=ramp", duration=2)
    (landing,) = event_times(result, "lands")
    # It keeps its angular momentum about the new point of contact.
    assert result["a.speed"][-1] == close(before(result, "a.speed", landing) * (2 * COS + 1) / 3)
    assert result["a.normal"][-1] == close(G)


def test_a_spring_with_dry_friction_loses_the_same_in_each_cycle():
    body = "anchor post on=floor\nblock a on=floor m=2 mu=0.1\nspring post a k=50 length=1"
    result = checked(body, duration=2 * math.tau / 5)
    assert result["a.x"][-1] == close(-2 * 4 * 0.1 * 2 * G / 50)
    assert result["a.normal"] == close(2 * G)


def test_a_bouncing_ball_comes_to_rest():
    result = checked("floor\nwheel a at=(0, 1.2)", bounce=0.6)
    (rest,) = (each.time for each in result.run.events if not each.is_bounce)
    assert rest == close(math.sqrt(2 / G) * 1.6 / 0.4)
    assert result["a.speed"][-1] == 0


def test_a_mass_flies_off_a_table_and_slides_to_rest():
    body = "floor\nincline table angle=0 length=1\nmass a on=table speed=2 mu=0.1"
    result = checked(body, duration=1.5)
    (landing,) = event_times(result, "lands")
    speed = math.sqrt(4 - 0.1 * G)
    assert before(result, "a.x", landing) == close(1 + speed * math.sqrt(3 / G))
    assert before(result, "a.vx", landing) == close(speed)
    braked = speed - 0.1 * math.sqrt(3 * G)
    assert result["a.vx"][-1] == close(braked - 0.1 * G * (1.5 - landing))


def test_a_ball_rolls_over_the_edge_of_a_table():
    result = checked("incline table angle=0 length=1\nwheel a on=table shape=ball speed=0.5")
    leaving = event_times(result, "leaves")[-1]
    cosine = (before(result, "a.y", leaving) - 1.5) / 0.2
    assert cosine == close(10 / 17 + 7 * 0.25 / (17 * G * 0.2))


def test_a_mass_runs_from_the_floor_up_a_track_and_back():
    body = "track ramp at=(s, s^2) s=0 to 2\nmass a on=floor along=-1 speed=3"
    result = checked(body, duration=2)
    assert result["a.y"].max() == pytest.approx(4.5 / G, rel=1e-3)
    assert result["a.vx"][-1] == close(-3)


def test_a_block_dropped_on_a_cart_is_carried_along():
    body = "block cart on=floor size=(3, 0.3) m=3 speed=1\nblock a at=(0.5, 1) mu=0.5"
    result = checked(body, duration=1)
    assert (result["a.vx"][-1], result["cart.vx"][-1]) == close((0.75, 0.75))


def test_a_shaken_anchor_does_work_through_a_rope_and_a_spring():
    body = """
        anchor hand at=(0, 2) shake=(0.05, 0.1) frequency=5 rad/s
        block a at=(0, 1)
        block b on=floor along=1.5
        rope hand a
        spring hand b k=2
        damper a b damping=0.3
    """
    result = checked(body, duration=1, drag=0.1)
    assert result["hand-a.length"] == close(1)
    assert np.abs(result["work"]).max() > 0.5


@pytest.mark.parametrize("scale", [1e-9, 1e8])
def test_any_scale(scale):
    body = f"""
        let d = {scale} m
        incline ramp angle=25° length=3 d
        block a on=ramp size=0.3 d m=2 d^3 mu=0.1
        pulley top on=ramp radius=0.1 d m=d^3
        block b below=top drop=0.6 d size=0.3 d m=2 d^3
        rope a top b
    """
    result = checked(body, duration=0.3 * math.sqrt(scale))
    assert result["b.ay"] == close(-2 * G * (1 - SIN - 0.1 * COS) / 4.5)
    assert after(result, "a.normal", 0) / scale**3 == close(2 * G * COS)


@pytest.mark.parametrize("radius", [0.05, 0.15])
def test_two_blocks_pass_each_other_below_a_small_pulley(radius):
    blocks = "block a below=p m=3\nblock b below=p m=2\nrope a p b"
    result = checked(f"pulley p m=2 radius={radius}\n{blocks}")
    assert result["b.ay"] == close(G / 6)
    assert not result.run.changes
