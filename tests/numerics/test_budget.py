import re
from unittest.mock import patch

import pytest
from support import problems

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._numerics.budget import check_projected_steps
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._simulation.driver import solver_for

CHAOTIC, LONG = {"preset": "chaotic"}, {"duration": 600}


def build_without_running(system, options):
    with patch("sphinx_pendulum._pipeline.simulate.simulate", lambda *job: pytest.fail("begun")):
        render(system, options)


@pytest.mark.parametrize(
    ("system", "options", "expected"),
    [
        ("double-pendulum", LONG | {"omega1": 36000}, "steps"),
        ("double-pendulum", LONG | {"vary": "omega1 = 1000; 30000"}, "steps"),
        ("double-pendulum", LONG | CHAOTIC | {"trail": 0.1}, "trail: 0.1 s is too short"),
        ("double-pendulum", {"omega1": 9000, "fan": 100, "duration": 60}, "fan: 100"),
        ("double-pendulum", CHAOTIC | {"fan": 1000, "vary": "g = 8; 9; 10"}, "first 2"),
        ("double-pendulum", {"duration": 160, "vary": "omega1 = 4000; 4100; 4200"}, "first 2"),
        ("spring-mass", LONG | {"vary": "k = 25; 2000"}, "samples"),
        ("spring-mass", LONG | {"count": 50}, "steps"),
        (
            "mechanism",
            {"preset": "triple-pendulum", "duration": 300, "vary": "g = 1; 999"},
            "steps",
        ),
        (
            "mechanism",
            {"preset": "pendulum", "duration": 400, "vary": "g = 350; 351; 352"},
            "first 2",
        ),
    ],
)
def test_too_much_work_is_refused_before_any_run_begins(system, options, expected):
    with pytest.raises(SetupError, match=expected):
        build_without_running(system, options)


def test_the_duration_that_a_refusal_suggests_is_plain_and_accepted():
    options = {"theta1": 30, "omega1": 3000}
    (problem,) = problems("double-pendulum", options | LONG)
    (fits,) = re.findall(r"a duration of (\d+) s or less", problem)
    request = read_request(
        Source("double-pendulum", (*options.items(), ("duration", fits))), SiteConfig()
    )
    (variant,) = request.specs
    assert 0.7 < solver_for(variant.model, variant.timing).workload() < 1


def test_a_run_that_speeds_up_is_stopped_before_its_budget_is_spent():
    check_projected_steps(steps=1500, reached=1, duration=10, allowed=10_000)
    with pytest.raises(SetupError, match="about 25000 steps"):
        check_projected_steps(steps=2500, reached=1, duration=10, allowed=10_000)
