import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spellings import SPELLINGS
from support import pendulum, problems, record

from sphinx_pendulum import SetupError
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig


def read(options):
    request = read_request(Source("double-pendulum", tuple(options.items())), SiteConfig())
    (variant,) = request.specs
    return variant.setup, variant.timing, request.view.plots, request.view.speed, request.view.loop


@pytest.mark.parametrize(("typed", "clean"), SPELLINGS)
def test_spellings_give_the_clean_result(typed, clean):
    assert read(typed) == read(clean)


def test_values_are_in_si():
    setup = record(pendulum(theta1=90, omega2="180", l1="30 cm", m2="250g", g="moon", duration=1))
    assert setup["setup"] == {
        **{"theta1": math.pi / 2, "theta2": 0, "omega1": 0, "omega2": math.pi},
        **{
            "l1": 0.3,
            "l2": 1,
            "m1": 1,
            "m2": 0.25,
            "g": 1.62,
            "damping": 0,
            "fan": 1,
            "spread": 1e-5,
        },
        **{"shape": "bob", "com1": 0.3, "com2": 1, "inertia1": 0, "inertia2": 0},
        **{"damping1": 0, "damping2": 0},
    }


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("theta1", "nan", "not a finite number"),
        ("theta1", float("inf"), "not a finite number"),
        ("l1", "1e999", "out of range"),
        ("l1", "0", "from 1e-40 m to 1e+40 m"),
        ("m2", "-1", "out of range"),
        ("l1", "3 kg", "not one for a length"),
        ("l1", "3e35 Mm", "out of range"),
        ("l1", "3 Ms", "not one for a length"),
        ("l1", "10²", "not one for a length"),
        ("m1", "1,000", "can mean 1000 or 1."),
        ("m1", "1,000.5", "thousands"),
        ("theta1", "pi/0", "divides by zero"),
        ("theta1", "pi deg", "radians only"),
        ("theta1", "__import__('os')", "not a number"),
        ("theta1", "", "missing"),
        ("g", "mon", 'Did you mean "moon"'),
        ("duration", "1e39 min", "to 1e+40 s"),
        ("preset", "chaotc", 'Did you mean "chaotic"'),
        ("thetta1", "3", 'Did you mean "theta1"'),
        ("plots", "phase enrgy", 'Did you mean "energy"'),
        ("loop", "maybe", "yes or no"),
        ("seed", "1.5", "whole number"),
        ("width", "1;color:red", "not a width"),
        ("step", "1 ms", "has no effect"),
    ],
)
def test_bad_values_say_what_is_wrong(name, value, expected):
    (problem,) = problems("double-pendulum", {name: value})
    assert name in problem
    assert expected in problem


def test_all_problems_come_together():
    options = {"l1": 0, "nope": 1, "mode": "slow", "theta2": 3, "integrator": "rk4", "step": "1e-6"}
    assert len(problems("double-pendulum", options)) == 4


def test_one_option_under_two_spellings_is_refused():
    assert "twice" in problems("double-pendulum", {"theta1": 1, "θ1": 2})[0]


@given(st.sampled_from(["theta1", "l1", "g", "seed", "plots", "trail", "language"]), st.text())
def test_any_text_is_read_or_refused_by_name(name, text):
    try:
        outcome = read({name: text})
    except SetupError as error:
        outcome = error
    assert isinstance(outcome, tuple) or str(outcome).startswith(name)
