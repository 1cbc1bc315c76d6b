"""Frames of reference: places, velocities and inertial forces against closed forms."""

import math

import numpy as np
import pytest
from support import dynamics, problems, prose, record, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._drawing.framing import frame_side_by_side
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.frames import in_each_frame
from sphinx_pendulum._pipeline.motions import draw_run
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig

G = 9.81
PUCK = """
let g = 0, Omega = 1.5 rad/s, f = 0.25 Hz, l = 1 m
start x = -0.8 m, y = 0.2 m, x' = 0.7 m/s, y' = -0.3 m/s
mass puck  at=(x, y)  m=0.4
"""
CART = """
let a = 4 m/s^2, l = 1 m
start theta = {start}
anchor cart  at=(a t^2/2, 0)
mass bob  at=(a t^2/2 + l sin(theta), -l cos(theta))  m=2
rod cart bob
"""
NO_MASS = "start x = 1\nx' = -x\nmass a at=(x, 0)"
COLLISION = """
block a  on=floor  along=0  m=2 kg  speed=3
block b  on=floor  along=1.5  m=1 kg
"""


def seen(system, body="", **options):
    """Returns the run as it is drawn in each of its frames."""
    source = Source(system, tuple(({"duration": 2} | options).items()), body=body)
    (result,) = results(read_request(source, SiteConfig()).specs, no_cache)
    run = draw_run(result, [result], None)
    return in_each_frame([run])[run]


def path(run, name):
    return next(each.at.xy for each in run.drawing.particles if each.name == name)


def arrow(run, name):
    (found,) = (mark for mark in run.layers[-1].marks_of(Arrow) if name in mark.known_as)
    return found.size * np.exp(1j * found.direction) + 0 * run.result.times


def puck_on_table(times, rate):
    """Returns the place, the velocity and the acceleration of PUCK in a turning frame."""
    velocity = 0.7 - 0.3j
    turn = np.exp(-1j * rate * times)
    place = (-0.8 + 0.2j + velocity * times) * turn
    return (
        place,
        velocity * turn - 1j * rate * place,
        -2j * rate * velocity * turn - rate**2 * place,
    )


@pytest.mark.parametrize(
    ("typed", "rate"),
    [("Ω", 1.5), ("-Omega", -1.5), ("f", math.pi / 2), ("-30 rpm", -math.pi), ("2 rad/s", 2)],
)
def test_a_free_puck_on_a_turntable(typed, rate):
    lab, turning = seen("dynamics", PUCK, frame=f"lab; turning {typed}", show="forces velocity")
    times = lab.result.times
    place, velocity, acceleration = puck_on_table(times, rate)
    assert path(lab, "puck") == pytest.approx(puck_on_table(times, 0)[0], abs=1e-9)
    assert path(turning, "puck") == pytest.approx(place, abs=1e-9)
    assert arrow(turning, "puck.velocity") == pytest.approx(velocity, abs=1e-8)
    assert arrow(turning, "centrifugal") == pytest.approx(0.4 * rate**2 * place, abs=1e-8)
    drawn = arrow(turning, "centrifugal") + arrow(turning, "coriolis")
    assert drawn == pytest.approx(0.4 * acceleration, abs=1e-8)
    assert not [mark for mark in lab.drawing.marks if "inertial" in mark.known_as]


def test_an_authors_arrow_changes_only_if_it_is_a_rate_of_its_place():
    body = (
        f"{PUCK}arrow puck  vector=(x', y')  name=v\narrow puck  vector=(x', 0)  name=part\n"
        "arrow puck  vector=(x'', y'')  unit=m/s^2  name=a\n"
        "arrow puck  vector=(0.4 x', 0.4 y')  unit=\"kg m/s\"  name=p"
    )
    (run,) = seen("dynamics", body, frame="turning Omega")
    times = run.result.times
    _, velocity, acceleration = puck_on_table(times, 1.5)
    assert arrow(run, "v") == pytest.approx(velocity, abs=1e-8)
    assert arrow(run, "p") == pytest.approx(0.4 * velocity, abs=1e-8)
    assert arrow(run, "a") == pytest.approx(acceleration, abs=1e-6)
    assert arrow(run, "part") == pytest.approx(0.7 * np.exp(-1.5j * times), abs=1e-8)


def test_a_mass_at_rest_in_the_lab_circles_and_leaves_a_trail_only_on_the_turntable():
    body = "let g = 0\nstart x = 1, y = 0\nmass puck at=(x, y)"
    lab, turning = seen("dynamics", body, frame="lab; turning 2 rad/s", show="forces")
    assert [len(run.layers[-1].marks_of(Trail)) for run in (lab, turning)] == [0, 1]
    assert arrow(turning, "coriolis") == pytest.approx(-2 * arrow(turning, "centrifugal"))


def test_a_pendulum_hangs_still_in_an_accelerating_cart():
    (run,) = seen("dynamics", CART.format(start="-atan(a/g)"), frame="with cart", show="forces")
    assert path(run, "bob") == pytest.approx((-4 - 1j * G) / math.hypot(4, G), abs=1e-8)
    assert arrow(run, "translational") == pytest.approx(-8, abs=1e-6)
    total = arrow(run, "translational") + arrow(run, "weight") + arrow(run, "tension")
    assert total == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("frame", ["with cart", "turning -1 rad/s", "with bob"])
def test_the_forces_of_a_diagram_give_the_second_derivative_of_the_drawn_place(frame):
    (run,) = seen("dynamics", CART.format(start="20°"), frame=frame, **{"free-body": "bob"})
    (bob,) = run.free_bodies
    times = run.result.times
    places = path(run, "bob")
    slopes = np.diff(places) / np.diff(times)
    curvature = 2 * np.diff(slopes) / (times[2:] - times[:-2])
    x, y, _ = bob.net_force
    assert (x + 1j * y)[1:-1] == pytest.approx(2 * curvature, abs=0.1)
    assert bob.net_force == pytest.approx(2 * bob.acceleration, abs=1e-6)


def test_a_collision_from_the_centre_of_mass_only_reverses_the_velocities():
    options = {"frame": "center of mass", "bounce": 1, "duration": 1, "plots": "none"}
    (run,) = seen("mechanism", COLLISION, show="velocity forces", **options)
    assert 2 * path(run, "a") + path(run, "b") == pytest.approx(0, abs=1e-9)
    assert arrow(run, "a.velocity")[[0, -1]] == pytest.approx([1, -1])
    assert arrow(run, "b.velocity")[[0, -1]] == pytest.approx([-2, 2])
    figure = render("mechanism", options | {"show": "forces center-of-mass"}, COLLISION)
    assert record(figure)["values"]["centre-of-mass-speed"] == pytest.approx(2)
    assert "in a straight line at a steady 2 m/s" in prose(figure)
    assert "no inertial forces" in prose(figure)
    assert "CM" in svg_texts(figure)


def test_the_fixed_systems_have_frames_too():
    (run,) = seen("pendulum", frame="with bob", show="forces", theta=50)
    total = arrow(run, "translational") + arrow(run, "weight") + arrow(run, "tension")
    assert total == pytest.approx(0, abs=2e-3)
    (run,) = seen("double-pendulum", frame="centre-of-mass", preset="chaotic", m2=3)
    assert run.result.setup.m1 * path(run, "bob1") == pytest.approx(-3 * path(run, "bob2"))
    (run,) = seen("spring-mass", frame="with m", show="forces")
    assert arrow(run, "translational") == pytest.approx(-arrow(run, "spring_force"), abs=2e-3)


def test_frames_share_their_scales_however_far_apart_they_lie():
    runs = seen("dynamics", CART.format(start="0"), frame="lab; with cart", show="forces velocity")
    lab, cart = frame_side_by_side([run.layers for run in runs], None)
    assert np.diff(lab.bounds) == pytest.approx(np.diff(cart.bounds))
    assert lab.arrow_scales == cart.arrow_scales
    assert np.mean(lab.bounds).real > np.mean(cart.bounds).real + 3


def test_a_rate_is_converted_to_the_figures_own_units():
    body = "start x = 1\nx' = 0\nmass earth at=(cos(2 pi t), sin(2 pi t))\nanchor sun at=(0, 0)"
    for rate in ("1 rev/yr", f"{math.tau} rad/yr"):
        (run,) = seen("dynamics", body, units="AU yr", frame=f"turning {rate}")
        assert path(run, "earth") == pytest.approx(1, abs=1e-9)


def test_the_text_and_the_values_of_the_turntable():
    figure = dynamics(preset="turntable", language="en de es fr")
    assert "from the lab and from a frame that turns at" in prose(figure)
    values = record(figure)["values"]
    assert values["coriolis-force"] == pytest.approx(2 * 0.2 * 1 * 0.5)
    assert values["frame-rate"] == 1
    assert not figure.problems
    assert table(figure)["puck.y"] == pytest.approx(0)


def test_a_parameter_may_be_called_frame():
    body = "let frame = 2 rad/s, g = 0\nstart x = 1\nmass a at=(x, 0)"
    figure = dynamics(body, frame="turning frame", set="frame = 3 rad/s", duration=1)
    assert record(figure)["values"]["frame-rate"] == 3


@pytest.mark.parametrize(
    ("system", "options", "body", "message"),
    [
        ("dynamics", {"frame": "with puk"}, PUCK, 'Did you mean "puck"'),
        ("dynamics", {"frame": "rotating 2 rad/s"}, PUCK, 'Did you mean "turning"'),
        ("dynamics", {"frame": "lab, with puck"}, PUCK, "; must separate"),
        ("dynamics", {"frame": "turning 2"}, PUCK, "has no unit"),
        ("dynamics", {"frame": "turning l"}, PUCK, "is in m, which is no unit of a rate"),
        ("dynamics", {"frame": "turning Omeg"}, PUCK, 'Did you mean "Omega"'),
        ("dynamics", {"frame": "turning 900 rad/s"}, PUCK, "too fast"),
        ("dynamics", {"frame": "lab"}, "start x = 1\nx' = -x", "no effect without parts"),
        ("dynamics", {"frame": "centre-of-mass"}, NO_MASS, "key m"),
        ("spring-mass", {"frame": "turning 1 Hz"}, "", "not a plane drawn to scale"),
    ],
)
def test_what_does_not_apply_is_refused(system, options, body, message):
    assert message in problems(system, options | {"duration": 1}, body)[0]
