"""The total angular momentum in each directive, against closed forms."""

import numpy as np
import pytest
from support import problems, prose, result_of

from sphinx_pendulum import render

SHOWN = {"show": "angular-momentum", "duration": "0.5"}


def test_a_pendulum_has_its_inertia_times_its_rate():
    result = result_of("pendulum", {"shape": "bar", "l": "2", "m": "3", "duration": "1"})
    assert result["angular_momentum"] == pytest.approx(3 * 2**2 / 3 * result["omega"])


def test_that_of_a_double_pendulum_is_the_sum_for_its_masses():
    options = {"preset": "chaotic", "m1": "2", "m2": "3", "l2": "0.5", "duration": "1"}
    result = result_of("double-pendulum", options)
    upper, lower = (result[f"x{n}"] + 1j * result[f"y{n}"] for n in (1, 2))
    speed = 1j * result["omega1"] * upper
    lower_speed = speed + 1j * result["omega2"] * (lower - upper)
    expected = (2 * upper.conj() * speed + 3 * lower.conj() * lower_speed).imag
    assert result["angular_momentum"] == pytest.approx(expected)


def test_a_mechanism_takes_it_about_its_first_anchor():
    body = "anchor top at=(1, 2, 0)\nmass bob at=(2, 2, 0) v=(0, 0, 3) m=2\nrod top bob"
    text = prose(render("mechanism", SHOWN, body))
    assert "about the point top" in text
    assert "vertical component stays at −6 kg" in text


def test_a_skidding_ball_keeps_it_about_a_point_of_the_floor():
    body = "wheel w on=floor radius=0.2 m=3 speed=4 omega=0 mu=0.5"
    result = result_of("mechanism", {"body": body, "duration": "0.5"})
    assert np.ptp(result["w.vx"]) > 1
    assert result["angular_momentum"] == pytest.approx(-3 * 4 * 0.2)


def test_an_orbit_keeps_it():
    text = prose(render("dynamics", SHOWN | {"preset": "kepler"}))
    assert "curved arrow" in text
    assert f"with a size of {1.6 * np.pi:.4g}" in text


def test_a_motion_through_the_origin_has_none():
    body = "mass a at=(0.3 sin(t), 0.7 sin(t)) m=1"
    assert "is zero" in prose(render("dynamics", SHOWN, body))


def test_a_name_of_the_author_comes_first():
    result = result_of("pendulum", {"define": "angular_momentum = 7", "duration": "1"})
    assert result["angular_momentum"] == pytest.approx(7)


@pytest.mark.parametrize(
    ("system", "options", "message"),
    [
        ("spring-mass", {}, "nothing in this system turns"),
        ("dynamics", {"preset": "van-der-pol"}, "needs a mass or a body"),
        ("dynamics", {"preset": "projectile"}, "does not tell the masses"),
        ("pendulum", {"frame": "turning 1 rad/s"}, "is that of the lab"),
        ("mechanism", {"preset": "mesh-wave", "duration": "0.05"}, "so many parts"),
    ],
)
def test_refusals_say_why(system, options, message):
    assert message in str(problems(system, SHOWN | options))
