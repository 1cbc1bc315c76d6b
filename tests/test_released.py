"""What was written against 0.1.0 still builds under -W, and gives the numbers it gave then."""

import json

import pytest
import released_course as course
from bs4 import SoupStrainer
from support import ROOT

STORED = ROOT / "tests/released/0.1.0"
FIGURES = json.loads((STORED / "figures.json").read_text("utf-8"))
STATUSES = json.loads((STORED / "statuses.json").read_text("utf-8"))
ROUNDING_NOISE = 1e-8
"""A drift below this differs between machines."""


def corrected(name, text):
    """The values that 0.1.0 got wrong."""
    if name.endswith("modes"):
        # "5, 5.745 rad/s" reads as one number where the comma is the decimal sign.
        return text.replace(", ", "\xa0rad/s, ")
    return text


def assert_holds(now, then, place=""):
    """``now`` may have more fields than ``then``."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    elif place.endswith("energy_drift"):
        assert now == pytest.approx(then, rel=0.05, abs=ROUNDING_NOISE), place
    elif place.endswith("reliable_until") and then:
        assert now == pytest.approx(then, abs=0.005), place
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-6, abs=1e-7), place
    else:
        assert now == then, place


@pytest.fixture(scope="module")
def built(shared_project):
    role_names = {case: list(then["roles"]) for case, then in FIGURES.items()}
    return course.build(shared_project, STORED, role_names)


@pytest.mark.parametrize("case", FIGURES)
def test_a_released_figure_gives_the_same_numbers(built, case):
    now, then = built[case], FIGURES[case]
    assert_holds(now["json"], then["json"])

    # New columns may follow the released ones, but ``run`` stays the last.
    columns, released = list(now["csv"]), then["csv"]["header"].split(",")
    if released[-1] == "run":
        assert columns.pop() == released.pop()
    assert columns[: len(released)] == released
    assert len(now["csv"]["t"]) == then["csv"]["rows"]
    samples = {name: course.sample(now["csv"][name]) for name in then["csv"]["samples"]}
    assert_holds(samples, then["csv"]["samples"])

    runs = then["json"].get("runs", [then["json"]])
    for name, text in then["roles"].items():
        run = runs[int(name.rpartition(".")[0] or 1) - 1]
        if not name.endswith("energy-drift") or run["energy_drift"] > ROUNDING_NOISE:
            assert now["roles"][name] == corrected(name, text), name


def test_a_released_catalog_is_still_spoken(built, shared_project):
    page = shared_project.page(only=SoupStrainer("div", lang="nl"))
    dutch = " ".join(part.text for part in page.select("div[lang=nl] p"))
    for text in ("«pendulum.chaotic.note»", "«spring.hooke»", "«accuracy.whole-run» 0.4\xa0s"):
        assert text in dutch
    assert "«mechanism.many-mass» 8" in dutch
    assert "«mechanism.many-rod» 4, «mechanism.many-spring» 16, «mechanism.one-string» 1" in dutch


@pytest.mark.parametrize("command", STATUSES)
def test_a_released_command_exits_as_it_did(command, tmp_path):
    assert course.exit_status(command, STORED, tmp_path) == STATUSES[command]
