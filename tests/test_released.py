"""What was written against a release still builds under -W, and gives the numbers it gave then."""

import json
import re
from functools import cache
from inspect import signature

import pytest
import released_course as course
from bs4 import SoupStrainer
from projects import Project
from released_cases import CSS_CLASSES, CSS_COLOURS
from support import ROOT

import sphinx_pendulum

RELEASED = ROOT / "tests/released"
VERSIONS = sorted(folder.name for folder in RELEASED.iterdir())
ROUNDING_NOISE = 1e-8
"""A drift below this differs between machines."""
CHAOS_SHOWS = 8
"""After this many seconds, a chaotic run has magnified its rounding errors into sight."""
CHAOTIC_SHARE = 0.15
"""How much a number that is measured on a chaotic run may differ between machines."""
FITTED_SHARE = 1e-4
"""How closely a fit finds its minimum."""
DRAWN = {"angle", "arrow", "axes", "curve", "dimension", "line", "polygon", "turn"}
UNSTABLE_FIELDS = {"facts"}
"""The manual says that these may change."""


@cache
def recorded(version, name):
    return json.loads((RELEASED / version / f"{name}.json").read_text("utf-8"))


def cases(name):
    return [(version, case) for version in VERSIONS for case in recorded(version, name)]


def corrected(version, name, text):
    """Returns a role's text as it is now, where a release got it wrong."""
    if version == "0.1.0" and name.endswith("modes"):
        # "5, 5.745 rad/s" reads as one number where the comma is the decimal sign.
        return text.replace(", ", "\xa0rad/s, ")
    return text


def with_law_only(record):
    """Returns a figure's JSON without the lines that draw a preset, since those may be redrawn."""
    record = record | {"runs": [*map(with_law_only, record.get("runs", []))]}
    if not record["preset"] or "lines" not in record["setup"]:
        return record
    lines = [line for line in record["setup"]["lines"] if line.split()[0] not in DRAWN]
    law = [re.sub(r"\s+(label|color)=\S+", "", line) for line in lines]
    return record | {"setup": record["setup"] | {"lines": law}}


def assert_holds(now, then, place="", share=1e-6):
    """``now`` may have more fields than ``then``, and its numbers may be off by that ``share``."""
    if isinstance(then, dict):
        for key in then.keys() - UNSTABLE_FIELDS:
            assert_holds(now[key], then[key], f"{place}.{key}", share)
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{number}]", share)
    elif then is None:
        assert now is None, place
    elif re.search("energy.drift$", place):
        assert now == pytest.approx(then, rel=0.05, abs=ROUNDING_NOISE), place
    elif place.endswith("lyapunov"):
        assert now == pytest.approx(then, rel=CHAOTIC_SHARE, abs=0.02), place
    elif re.search("reliable.until$", place):
        slack = CHAOTIC_SHARE * then if then > CHAOS_SHOWS else 0.005
        assert now == pytest.approx(then, abs=slack), place
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=share, abs=share / 10), place
    else:
        assert now == then, place


def assert_same_text(now, then, role):
    """A role prints what it did, or nearly so if its number is measured on a chaotic run."""
    if now == then:
        return
    assert re.search("lyapunov|reliable-until", role), f"{role}: {now} was {then}"
    (now_number, *now_unit), (then_number, *then_unit) = now.split("\xa0"), then.split("\xa0")
    assert now_unit == then_unit, role
    numbers = (float(number.replace("−", "-")) for number in (now_number, then_number))
    assert_holds(*numbers, "lyapunov" if "lyapunov" in role else "reliable-until")


@pytest.fixture(scope="module")
def build(shared_project):
    """A function that builds a release's figures once, and returns the project and its numbers."""

    @cache
    def built(version):
        project = Project(shared_project.folder / version)
        figures = recorded(version, "figures")
        role_names = {case: list(then["roles"]) for case, then in figures.items()}
        return project, course.build(project, RELEASED / version, role_names)

    return built


@pytest.mark.parametrize(("version", "case"), cases("figures"))
def test_a_released_figure_gives_the_same_numbers(build, version, case):
    now = build(version)[1][case]
    then = recorded(version, "figures")[case]
    share = FITTED_SHARE if "fit" in then["json"] else 1e-6
    assert_holds(with_law_only(now["json"]), with_law_only(then["json"]), share=share)

    # New columns may follow the released ones, but ``run`` stays the last.
    columns, released = list(now["csv"]), then["csv"]["header"].split(",")
    if released[-1] == "run":
        assert columns.pop() == released.pop()
    assert columns[: len(released)] == released
    assert len(now["csv"]["t"]) == then["csv"]["rows"]
    values = then["json"].get("values", {})
    ends_in_chaos = values.get("lyapunov", 0) > 0.5 and then["json"]["duration"] > CHAOS_SHOWS
    for name, samples in then["csv"]["samples"].items():
        # 0.2.0 wrote the state at a stop under the next hundredth of a second, which was wrong.
        ends_too_late = name == "t" and "stop-time" in values
        kept = slice(-1 if ends_in_chaos or ends_too_late else None)
        assert_holds(course.sample(now["csv"][name])[kept], samples[kept], name, share)

    runs = then["json"].get("runs", [then["json"]])
    for name, text in then["roles"].items():
        run = runs[int(name.rpartition(".")[0] or 1) - 1]
        if not name.endswith("energy-drift") or run["energy_drift"] > ROUNDING_NOISE:
            assert_same_text(now["roles"][name], corrected(version, name, text), name)


def dutch_text(project):
    page = project.page_without_pictures(SoupStrainer("div", lang="nl"))
    return " ".join(part.text for part in page.select("div[lang=nl] p"))


def test_the_catalog_of_0_1_0_is_still_spoken(build):
    dutch = dutch_text(build("0.1.0")[0])
    for text in ("«pendulum.chaotic.note»", "«spring.hooke»", "«accuracy.whole-run» 0.4\xa0s"):
        assert text in dutch
    assert "«mechanism.many-mass» 8" in dutch
    assert "«mechanism.many-rod» 4, «mechanism.many-spring» 16, «mechanism.one-string» 1" in dutch


def test_the_catalog_of_0_2_0_is_still_spoken(build):
    dutch = dutch_text(build("0.2.0")[0])
    assert "«accuracy.whole-run» 0.4\xa0s" in dutch
    assert "«dynamics.derived»" in dutch
    assert "«mechanism.count-rod» 2 «plural», «mechanism.count-spring» 1" in dutch


def test_the_course_of_0_2_0_prints_the_same_numbers(project):
    then = recorded("0.2.0", "course")
    now = course.build_course(project, RELEASED / "0.2.0", then)
    for target, text in then.items():
        assert_same_text(now[target], text, target)


def test_the_classes_and_colours_for_authors_are_still_there(build):
    project = build("0.2.0")[0]
    page = (project.folder / "html/index.html").read_text("utf-8")
    classes = set(" ".join(re.findall(r'class="([^"]*)"', page)).split())
    assert {f"pendulum-{name}" for name in CSS_CLASSES} <= classes
    sheets = (project.folder / "html/_static").rglob("*pendulum*.css")
    styles = page + "".join(sheet.read_text("utf-8") for sheet in sheets)
    assert set(CSS_COLOURS) <= set(re.findall(r"var\(--pendulum-(\w+)", styles))


def test_the_public_names_are_still_there():
    names = {"Figure", "SetupError", "register_docutils", "render", "setup", "__version__"}
    assert names <= set(dir(sphinx_pendulum))
    assert list(signature(sphinx_pendulum.register_docutils).parameters)[:2] == [
        "defaults",
        "presets",
    ]
    figure = sphinx_pendulum.render(system="pendulum", options={"duration": 0.1}, body="")
    assert all(isinstance(text, str) for text in (figure.svg(), figure.html(), figure.fragment()))
    assert callable(figure.save)
    assert figure.warnings == []
    assert issubclass(sphinx_pendulum.SetupError, ValueError)


@pytest.mark.parametrize(("version", "command"), cases("statuses"))
def test_a_released_command_exits_as_it_did(version, command, tmp_path):
    status = course.exit_status(command, RELEASED / version, tmp_path)
    assert status == recorded(version, "statuses")[command]
