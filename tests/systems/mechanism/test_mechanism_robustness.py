"""Singular poses, resting contacts, walls and the gas."""

import math
import re

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from support import dynamics, problems, prose, record, result_of, table

from sphinx_pendulum import render
from sphinx_pendulum._systems import SYSTEMS

PARALLELOGRAM = """
    anchor p at=(0, 0)
    anchor q at=(2, 0)
    mass a at=(0.6, 0.8)
    mass b at=(2.6, 0.8) m={}
    rod p a
    rod a b
    rod q b
    """


def mechanism(body="", **options):
    return render("mechanism", {"plots": "none", "trail": "none"} | options, body)


def test_a_parallelogram_swings_through_its_flat_poses_as_a_pendulum():
    run = table(figure := mechanism(PARALLELOGRAM.format(1), duration=3))
    swing = table(render("pendulum", {"theta": f"{math.atan2(0.6, -0.8)} rad", "duration": 3}))
    assert np.c_[run["a.x"], run["b.y"]] == pytest.approx(np.c_[swing["x"], swing["y"]], abs=1e-7)
    for flat in (0.52126, 1.12498):
        near = slice(round(100 * flat) - 2, round(100 * flat) + 3)
        assert np.polyval(
            np.polyfit(run["t"][near] - flat, run["a.y"][near], 4), 0
        ) == pytest.approx(0, abs=5e-5)
    assert figure.warnings == []


def test_a_lopsided_load_keeps_to_the_branch_too():
    """The rods' tensions grow without bound at the flat pose, but the motion is smooth."""
    spring = "anchor s at=(4, 2)\nspring s b k=5 length=1"
    run = table(mechanism(PARALLELOGRAM.format(3) + spring, duration=2))
    law = f"""
        start theta = atan2(0.6, -0.8)
        mass a at=(sin(theta), -cos(theta))
        mass b at=(2 + sin(theta), -cos(theta)) m=3
        {spring}
        """
    true = table(dynamics(law, duration=2))
    assert true["a.y"].min() < -0.9
    assert np.c_[run["a.x"], run["b.y"]] == pytest.approx(np.c_[true["a.x"], true["b.y"]], abs=1e-5)


def test_the_four_bar_follows_its_loop_equation_in_dynamics():
    run = table(mechanism(preset="four-bar", duration=2))
    a, b, c = (complex(run[f"{n}.x"][0], run[f"{n}.y"][0]) for n in "abc")
    tip = (c - a) / (b - a)
    law = f"""
        start theta = -150°
        mass a at=(0.5 sin(theta), -0.5 cos(theta))
        d = sqrt((a.x - 1.3)^2 + a.y^2)
        psi = pi + atan(a.y/(a.x - 1.3)) - acos((d^2 + 1 - {abs(b - a) ** 2})/(2 d))
        mass b at=(1.3 + cos(psi), sin(psi))
        u = b.x - a.x
        w = b.y - a.y
        mass c at=(a.x + {tip.real} u - {tip.imag} w, a.y + {tip.real} w + {tip.imag} u) m=0.3
        """
    assert run["c.x"] == pytest.approx(table(dynamics(law, duration=2))["c.x"], abs=1e-7)


def test_rods_that_jam_are_named_with_the_time():
    body = """
        anchor p at=(0, 0)
        anchor q at=(1.8, 0) shake=(0.4, 0) frequency=1 rad/s
        mass a at=(0.9, -0.4358898943540674)
        rod p a
        rod q a
        """
    (problem,) = problems("mechanism", {}, body)
    # The rods are straight when the anchor has moved by 0.2 m.
    assert problem.startswith(f"after {math.asin(0.5):.2f}")
    assert "the rods p-a, q-a" in problem


@pytest.mark.parametrize(
    "body",
    [
        "mass b at=(0, 0.1) radius=0.1",
        "mass b at=(0, 0)",
        "mass a at=(0, 0.1) radius=0.1\nmass b at=(0, 0.3) radius=0.1 m=3",
        "anchor p at=(0, 1)\nmass b at=(1, 0.1) radius=0.1\nrod p b",
    ],
    ids=["ball", "point", "stack", "leaning"],
)
def test_what_lies_on_the_floor_rests(body):
    figure = mechanism(f"floor\n{body}", duration=3)
    assert np.ptp(table(figure)["b.y"]) < 1e-7
    assert figure.warnings == []
    assert "nothing moves" in prose(figure)
    assert record(figure)["reliable_until"] is None


def test_a_ball_slides_on_the_floor_and_bounces_between_walls():
    body = "floor\nwall x=1\nwall x=-1\nmass b at=(0, 0.1) v=(1, 0) radius=0.1"
    run = table(mechanism(body, duration=5, bounce=0.5))
    assert run["b.y"] == pytest.approx(0.1, abs=1e-7)
    assert run["b.vx"][[50, 200, 500]] == pytest.approx([1, -0.5, 0.25], rel=0.01)
    assert np.abs(run["b.x"]).max() == pytest.approx(0.9, abs=0.004)


def test_each_mass_keeps_to_its_own_side_of_a_wall():
    body = "wall y=0\nmass a at=(0, 1) v=(0, -2)\nmass b at=(1, -1) v=(0, 2)"
    run = table(mechanism(body, g=0, duration=1))
    assert [run["a.vy"][-1], run["b.vy"][-1]] == pytest.approx([2, -2], rel=1e-4)


def test_the_gas_keeps_its_energy_and_finds_maxwells_speeds():
    result = result_of("mechanism", {"preset": "gas"})
    x, y, vx, vy = (
        np.array([result[f"b{n}.{k}"] for n in range(1, 41)]) for k in ("x", "y", "vx", "vy")
    )
    assert np.hypot(vx, vy)[:, 0] == pytest.approx(1)
    assert result["total"] == pytest.approx(20, rel=1e-12)
    assert np.abs([x, y]).max() == pytest.approx(0.47, abs=1e-9)
    gaps = [pdist(np.c_[x[:, n], y[:, n]]).min() for n in range(len(result.times))]
    assert min(gaps) == pytest.approx(0.06, abs=1e-9)
    assert gaps[0] > 0.06
    # In a plane, the energies of a gas are distributed exponentially.
    energies = (vx**2 + vy**2)[:, result.times > 2]
    assert [np.mean(energies > e) for e in (0.5, 1, 2)] == pytest.approx(
        np.exp([-0.5, -1, -2]), abs=0.03
    )
    assert 1 < result.run.reliable_until < 5


@pytest.mark.parametrize("options", [{"bounce": 0.7}, {"g": 9.81}])
def test_hard_balls_move_as_soft_ones_do(options):
    balls = "mass a at=(0.1, 0.05) v=(-1, 0.3) radius=0.1 m=2\nmass c at=(-0.3, 0) radius=0.1"
    box = f"{balls}\nwall x=-0.5\nfloor y=-0.3\n"
    options = {"g": 0, "duration": 0.6} | options
    hard = table(mechanism(box + "gas b count=1 radius=1 cm size=1 at=(9, 9)", **options))
    soft = table(mechanism(box, **options))
    for name in ("a.x", "a.y", "c.x", "c.y", "lost_to_collisions"):
        assert hard[name][-1] == pytest.approx(soft[name][-1], abs=0.04)
    assert np.ptp(hard["c.x"]) > 0.05
    assert np.ptp(hard["total"] + hard["dissipated"]) < 1e-12


def test_a_gas_is_the_same_in_every_build_and_avoids_other_balls():
    body = "mass big at=(0, 0) radius=0.3\ngas b count=30 radius=3 cm size=(1, 1)"
    first, second = (table(mechanism(body, duration=0.01)) for _ in range(2))
    assert all((first[name] == second[name]).all() for name in first)
    assert min(math.hypot(first[f"b{n}.x"][0], first[f"b{n}.y"][0]) for n in range(1, 31)) > 0.33


@pytest.mark.parametrize("preset", SYSTEMS["mechanism"].presets)
def test_no_preset_warns_in_a_short_run(preset):
    for duration in (0.01, 1):
        assert mechanism(preset=preset, duration=duration, explanation="none").warnings == []


def test_following_the_advice_on_a_fast_motion_ends_the_warning():
    body = "anchor p at=(0, 0)\nmass a at=(1.1, 0)\nspring p a k=1e5 length=1"
    (warning,) = mechanism(body, g=0, duration=0.2).warnings
    speed, duration = re.search(
        r":speed: (\S+), with a duration of about (\S+) s", warning
    ).groups()
    assert mechanism(body, g=0, speed=speed, duration=duration).warnings == []


def test_a_long_chain_in_a_catenary_hangs_still():
    """Forty rods are solved by elimination, and their tensions are known in closed form."""
    slopes = 9.81 * (np.arange(40) - 19.5) / 100
    places = np.cumsum((1 + 1j * slopes) / np.hypot(1, slopes) / 10)
    kinds = ["mass"] * 39 + ["anchor"]
    lines = [
        f"{k} m{n} at=({z.real!r}, {z.imag!r})"
        for n, (k, z) in enumerate(zip(kinds, places.tolist(), strict=True), 1)
    ]
    lines += ["anchor m0 at=(0, 0)", *(f"rod m{n} m{n + 1}" for n in range(40))]
    result = result_of("mechanism", {"body": "\n".join(lines), "duration": 0.05})
    assert result["m0-m1.tension"] == pytest.approx(100 * math.hypot(1, slopes[0]), rel=1e-7)
    assert np.ptp(result["m20.y"]) < 1e-9
