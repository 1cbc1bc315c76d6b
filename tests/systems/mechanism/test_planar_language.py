"""How the parts of a planar mechanism are placed, what ends its run, and what is refused."""

import math
import pickle
import subprocess
import sys
import time

import numpy as np
import pytest
from planar import G, check_energy, check_newton, event_times, run
from support import problems, record, table

from sphinx_pendulum import render
from sphinx_pendulum._cli import main
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._systems.mechanism.planar.curve import Curve
from sphinx_pendulum._systems.mechanism.planar.poses import poses

RAMP = "incline r; block a on=r"
PULLED = "pulley p on=r; block b below=p; rope a p b"
BOWL = "track t at=(s, s^2) s=-1 to 1"


def lines(body):
    return body.replace("; ", "\n")


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("incline r mu=0.3; block a on=r", 1, "Give mu to what is on it"),
        ("incline r; block a", 2, "a has no place. Give it on="),
        ("incline ramp; block a on=rump", 2, 'Did you mean "ramp"?'),
        (f"{RAMP} along=5", 2, "5 m is beyond the end of r. Give a value from 0 m to 3 m"),
        (f"{RAMP} along=0", 2, "the run would end at once"),
        (f"{RAMP} along=1; block b on=r along=1.2", 3, "along that are 0.5 m apart"),
        (f"{RAMP} along=0.1; floor", 2, "a starts inside the floor. Change its along"),
        (f"{RAMP} along=2.9; {PULLED}", 2, "a starts inside p"),
        (f"incline r angle=10; block a on=r; {PULLED}; floor", 4, "Change its drop, or lower"),
        ("incline r m=2 at=(0, 1)", 1, "Write at=(0, 0)"),
        ("incline r angle=0 at=(0, 0); block a on=floor", 1, "is not above the floor"),
        ("incline r; block a on=floor along=1", 2, "a starts inside r"),
        ("incline r; mass a at=(2, 0.5)", 2, "a starts inside r. Change its at"),
        ("block a on=floor at=(0, 1)", 1, "at and on each place a. Keep one."),
        ("block a on=b; block b on=a", 1, "go round in a circle"),
        ("block a at=(0, 1) speed=2", 1, "or write v="),
        ("block a on=floor v=(1, -1)", 1, "Write speed=1 instead"),
        ("block a on=floor mu=0.1 static=0.2", 1, "Keep one"),
        ("block a on=floor static=0.1 kinetic=0.2", 1, "0.2 is more than static"),
        ("block a at=(0, 1, 2)", 1, "lies in the x–y plane"),
        ("block floor on=floor", 1, "Choose another name"),
        ("block a on=floor; wheel a on=floor", 2, "used twice"),
        ("wheel a on=floor speed=1 omega=0", 1, "turns at -5 rad/s. Remove omega, or give it a mu"),
        ("wheel a on=floor; block b on=a", 2, '"a" is a wheel, and not an incline'),
        ("wheel a on=floor; wall x=0.1", 1, "a starts inside the wall"),
        ("pulley p; block a below=p; block b below=p", 2, "Name both in one rope"),
        ("pulley p; block a below=p; block b below=p; rope a b p", 4, "a rope names pulleys"),
        (
            "pulley p; block a below=p v=(0, -1); block b below=p v=(0, -1); rope a p b",
            4,
            "Give the speed of only one part",
        ),
        ("pulley p hanging=yes; block a below=p", 1, "no rope carries p"),
        ("pulley p hanging=yes; anchor a; anchor b; rope a p b", 1, "Give it an m, or add"),
        (
            "pulley p hanging=yes at=(0, 2) m=1; anchor a at=(-1, 0); anchor b at=(1, 0); "
            "rope a p b",
            4,
            "would not run under the hanging pulley p",
        ),
        ("block a on=floor; rope a", 2, "Write: rope A … B"),
        ("block a on=floor; rope a a", 2, "joins a to itself"),
        (f"{RAMP}; push r force=(1, 0)", 3, "r is fixed, so a push does nothing"),
        ("block a on=floor; push a force=(1 m, 0)", 2, "Use N"),
        ("block a on=floor; push a force=(1/t, 0)", 2, "no finite value at t = 0 s"),
        ("block a on=floor; push a force=(mod(t, 0.005), 0)", 2, "switch more than 300 times"),
        ("block a on=floor; push a force=(t', 0)", 2, "rate"),
        ("block a on=floor; gas b count=3 radius=0.1 size=2", 2, "a gas does not go with"),
        ("anchor a on=floor; block b on=floor; spring a b k=5 snap=3", 3, "snap does not go"),
        ("track t at=(s, abs(s)) s=-1 to 1; mass a on=t", 1, "a corner of 90° at s = 0"),
        ("track t at=(u, u > 0.5) u=0 to 1; mass a on=t", 1, "a gap of 1 m at u = 0.5"),
        ("track t at=(s, sqrt(1 - s^2)) s=-1 to 1; mass a on=t", 1, "no finite point or slope"),
        ("track t at=(s, tan(s)) s=0 to 3; mass a on=t", 1, "bends too sharply"),
        ("track t at=(s^3, 0) s=-1 to 1; mass a on=t", 1, "stands still at s = 0"),
        ("track t at=(s, mod(s, 1)) s=0 to 99; mass a on=t", 1, "99 pieces, and the limit is 24"),
        ("track t at=(s, 0) s=1 to -1; mass a on=t", 1, "it must rise"),
        (f"{BOWL}; wheel a on=t radius=0.6", 2, "bends with a radius of 0.5 m at s = 0"),
        (f"{BOWL}; wheel a at=(0, 0.1)", 2, "a starts inside t"),
        (f"{BOWL}; block a on=t; block b on=a", 3, "can carry nothing"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_its_remedy(body, line, message):
    (problem,) = problems("mechanism", {}, lines(body))
    assert problem.startswith(f"line {line}: ")
    assert message in problem


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ([f"block a{i} on=floor" for i in range(900)], "900 moving parts"),
        (["block a on=floor", *["push a force=(1, 0)"] * 200], "201 parts"),
        (
            [*(f"wheel a{i} on=floor" for i in range(16)), *(f"wall x={-x}" for x in range(1, 12))],
            "312 places, and the limit is 300",
        ),
    ],
)
def test_too_many_parts_are_refused_quickly(body, message):
    start = time.process_time()
    assert message in problems("mechanism", {}, "\n".join(body))[0]
    assert time.process_time() - start < 2


def test_thirteen_blocks_with_twenty_five_contacts():
    blocks = [f"block a{index} on=floor mu=0.2" for index in range(13)]
    result = run("\n".join([*blocks, "push a0 force=(65, 0)"]), duration=0.1)
    assert result["a12.ax"] == pytest.approx(5 - 0.2 * G, rel=1e-9)
    assert result["a8-a9.normal"] == pytest.approx(20, rel=1e-9)


def test_the_default_places():
    result = run(lines(f"{RAMP}; {PULLED}"), duration=0.01)
    centres = {name: points[0] for name, points in poses(result).centres.items()}
    slope = complex(math.sqrt(3) / 2, 0.5)
    assert centres["a"] == pytest.approx((1.5 + 0.15j) * slope)
    assert centres["b"] - centres["p"] == pytest.approx(0.12 - 0.6j)
    assert centres["b"].real - 0.15 > 3 * slope.real
    ((along, down),) = poses(result).ropes
    assert along.start[0] == pytest.approx((1.75 + 0.15j) * slope)
    assert ((along.end - along.start) / slope).imag == pytest.approx(0, abs=1e-12)
    assert down.end[0] == pytest.approx(centres["b"] + 0.15j)
    assert result.setup.layout.floor is None


def test_the_first_that_a_rope_names_hangs_on_the_left():
    body = "pulley p at=(1, 0); block a below=p; mass b below=p drop=2; rope b p a"
    result = run(lines(body), duration=0.01)
    assert [result[name][0] for name in ("b.x", "b.y", "a.x", "a.y")] == [0.75, -2, 1.25, -1.2]


def test_one_that_no_rope_names_hangs_from_the_axle():
    result = run(lines("pulley p at=(1, 0); block a below=p m=2"), duration=0.01)
    assert result["a.x"] == pytest.approx(1)
    assert result["p-a.tension"] == pytest.approx(2 * G)


def test_speed_is_relative_to_the_surface_and_an_anchor_rides_on_it():
    body = "block c on=floor speed=2; anchor p on=c; block a on=c speed=-0.5; spring p a k=40"
    result = run(lines(body), duration=0.3)
    assert result["a.vx"][0] == 1.5
    assert result["p.x"] == pytest.approx(result["c.x"] - 0.75)
    assert result["a.vx"] + result["c.vx"] == pytest.approx(3.5)
    check_newton(result)


@pytest.mark.parametrize(
    ("keys", "speed", "omega"),
    [("speed=1", 1, -5), ("omega=-2 w", 1.2, -6), ("omega=180 mu=0", 0, math.pi)],
)
def test_a_wheel_rolls_unless_it_is_told_otherwise(keys, speed, omega):
    result = run(f"let w = 3 rad/s\nwheel a on=floor {keys}", duration=0.01)
    assert (result["a.vx"][-1], result["a.omega"][-1]) == pytest.approx((speed, omega))


def test_a_block_that_is_pressed_against_a_wall_has_its_friction_there():
    body = "wall x=0; block a at=(0.25, 1) mu=0.5; push a force=(-40 + 40 t, 0)"
    result = run(lines(body), duration=0.6)
    assert event_times(result, "slips") == pytest.approx([1 - G / 20])


def test_a_brief_push_is_not_missed():
    result = run(lines("block a on=floor; push a force=(if(1 < t < 1.05, 100, 0), 0)"))
    assert result["a.vx"][-1] == pytest.approx(5, rel=1e-10)
    assert not result.run.events
    check_energy(result)


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("block a on=floor; block b on=a speed=1", "b reaches the end of a"),
        (f"{BOWL}; block a on=t along=0 speed=6", "a reaches the end of t"),
        ("pulley p; mass a below=p; mass b below=p m=2; rope a p b", "a reaches p"),
        ("pulley p at=(0, 1); mass a at=(0.1, 2)", "a reaches p"),
        ("incline r; block a on=floor along=-1 speed=3", "a hits r"),
        ("incline r; block a at=(1, 2)", "a hits r"),
        ("block a on=floor v=(1.5, 4); block b on=floor along=1", "a hits b"),
        (f"{BOWL}; block a at=(0, 1)", "a hits t"),
        (
            "pulley p at=(0, 0); anchor b at=(2, 0); mass a at=(-2, 0) v=(1.1, 8.73); rope a p b",
            "a takes its rope off p",
        ),
        ("incline r; wheel a on=r speed=9", "a falls past everything"),
        ("incline r; wheel a on=r", "a reaches the end of r"),
        ("incline r angle=-30; mass a on=r", "a reaches the end of r"),
        ("block a on=floor; push a force=(2, 0)", "a goes far along floor"),
    ],
)
def test_a_run_ends_where_its_parts_cannot_follow(body, ending):
    last = run(lines(body)).run.events[-1]
    assert (last.name, last.kind) == (ending, "stops")


def test_a_fall_goes_on_if_the_duration_is_given():
    assert run(lines("incline r; mass a on=r"), duration=2).run.stop_time is None


def test_a_part_ignores_the_crossing_of_its_track():
    body = "track t at=(s + 2 sin(s), 2 - 2 cos(s)) s=-0.5 to 6.3; mass a on=t along=0 speed=11"
    result = run(lines(body), duration=1.35)
    assert result["a.along"][-1] > 5
    assert not result.run.events


@pytest.mark.parametrize(
    "formula",
    [
        "sin(s) cos(2 s) + tan(s)/3",
        "asin(s) + acos(s/2) + atan(s)",
        "sinh(s) - cosh(s) tanh(s)",
        "exp(-s)/ln(2 + s) + sqrt(s)",
        "s^s + 2^s + (s - 0.5)^3 + (s - 0.5)^1",
        "atan2(s, 1 + s^2)",
        "abs(s - 0.4)^3 + max(s - 0.6, 0)^2 - min(s, 2)",
        "mod(s, 5) + sign(s) + sum(s^n, n, 1, 3)",
    ],
)
def test_the_direction_and_the_curvature_of_a_track(formula):
    tree = parse(formula, ["s"])
    s = np.array([0.21, 0.5, 0.77])
    low, middle, high = (evaluate(tree, lambda _, at=s + step: at) for step in (-1e-4, 0, 1e-4))
    slope = (high - low) / 2e-4
    frame = Curve([parse("s", ["s"]), tree], 0.1, 0.9, "s").frame(s)
    assert frame.point == pytest.approx(s + 1j * middle)
    assert frame.tangent * frame.stretch == pytest.approx(1 + 1j * slope, rel=1e-6)
    curvature = (high - 2 * middle + low) / 1e-8 / (1 + slope**2) ** 1.5
    assert frame.curvature == pytest.approx(curvature, abs=1e-5)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("let m = 2 kg, l = 1 m; block a on=floor m=m along=l; push a force=(m l, 0)", "force: "),
        ("let F = 2 N; block a on=floor; push a force=(F t, 0)", "force: "),
        ("let l = 1 m; block a on=floor speed=l", "speed: "),
        ("let k = 1 N/m; track t at=(s, k) s=0 to 1; mass a on=t", "at: "),
        ("track t at=(cos(s), sin(s)) s=0 to pi; mass a on=t along=1", "the underside of t"),
        ("let m = 2 kg, r = 3 N/s; block a on=floor m=m along=1 m; push a force=(r t, m g)", ""),
        ("let R = 1 m, q = 10°; track t at=(R sin(s), R cos(s)) s=0 to 1; mass a on=t along=q", ""),
    ],
)
def test_advice(body, advice):
    options = {"duration": 0.05, "plots": "none", "explanation": "none"}
    given = render("mechanism", options, lines(body)).advice
    assert [advice in text for text in given] == ([True] if advice else [])


def test_vary_and_set_reach_every_formula():
    body = "let F = 1 N, c = 1; track t at=(s, c s) s=-9 to 9; mass a on=t along=0"
    options = {"vary": "F = 2 N; 4 N", "set": "c = 0", "duration": 0.1, "plots": "none"}
    figure = render("mechanism", options, lines(body + "; push a force=(F, 0)"))
    columns = table(figure)
    assert columns["a.vx"][columns["t"] == 0.1] == pytest.approx([0.2, 0.4])
    assert {"a.along", "a.normal", "a.friction", "a.push", "lost_to_friction"} <= columns.keys()


def test_the_json_has_the_formulas_and_no_bounce():
    figure = render("mechanism", {"duration": 0.05}, lines(f"{BOWL}; mass a on=t"))
    assert '"at": "(s, s^2)", "s": "-1 to 1"' in str(record(figure)).replace("'", '"')
    assert "'bounce': 0.0" in str(record(figure))


def test_a_fit_finds_the_coefficient_of_friction(tmp_path):
    times = np.linspace(0, 1, 21)
    places = 2.5 - G * (0.5 - 0.37 * math.sqrt(3) / 2) * times**2 / 2
    path = tmp_path / "slide.csv"
    path.write_text(
        "t,a.along\n" + "".join(f"{t},{x}\n" for t, x in zip(times, places, strict=True))
    )
    body = lines("let mu = 0.2; incline r; block a on=r along=2.5 mu=mu")
    figure = render("mechanism", {"data": str(path), "fit": "mu", "plots": "a.along"}, body)
    assert table(figure)["a.friction"][0] == pytest.approx(0.37 * G * math.sqrt(3) / 2, rel=1e-6)


def test_a_setup_with_a_track_can_be_pickled():
    setup = run(lines(f"{BOWL}; mass a on=t"), duration=0.01).setup
    assert pickle.loads(pickle.dumps(setup)).layout.size == setup.layout.size


@pytest.mark.parametrize(
    ("words", "column"), [(["loop"], "ball.x"), (["loop", "pendulum"], "bob.x")]
)
def test_in_the_command_loop_is_the_preset_unless_another_is_named(tmp_path, words, column):
    path = tmp_path / "out.csv"
    assert main(["mechanism", *words, "duration=0.05", "-o", str(path)]) == 0
    assert column in path.read_text()


def test_other_mechanisms_do_not_load_this_code():
    code = (
        "import sys, sphinx_pendulum; sphinx_pendulum.render('mechanism', {'duration': 0.1},"
        " 'mass a at=(0, 1)\\nfloor'); print([*sys.modules])"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"mechanism.planar" not in loaded
    assert b"_constraints" not in loaded
