"""The course, built from a copy of its folder. Its printed results are worked out afresh here."""

import gzip
import re
import shutil
import sys
from math import acos, atan, atan2, cos, degrees, exp, hypot, log, pi, radians, sin, sqrt

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import brentq
from scipy.special import ellipk
from support import ROOT

COURSE = ROOT / "example_docs/course"
PAGES = ["motion", "forces", "oscillations", "pendulum", "lagrange", "chaos", "lab", "schwingungen"]
G = 9.81


@pytest.fixture(scope="module")
def site(shared_project):
    ignored = shutil.ignore_patterns("_build", "__pycache__")
    shutil.copytree(COURSE, shared_project.source, ignore=ignored, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path])  # conf.py adds to it.
        assert shared_project.build() == ""
    return shared_project


@pytest.fixture(scope="module")
def pages(site):
    return {name: site.page(name).article for name in PAGES}


def text(node):
    return " ".join(node.text.split())


def exercises_and_solutions(page):
    return [items.select(":scope > li") for items in page.select("section > ol")]


def period(amplitude, length=1):
    return 4 * sqrt(length / G) * ellipk(sin(radians(amplitude) / 2) ** 2)


RINGING = 2 * pi / sqrt(25 - 0.25)
STRETCH = 1 / sqrt(1 - 2 / (1.6 * pi) ** 2)
SPRING = [
    [f"{25 * 0.15**2 / 2:.3g} J", f"{5 * 0.15:.3g} m/s"],
    [f"{2 * log(2):.3g} s", f"{exp(-RINGING / 2):.3g}", f"{100 * exp(-RINGING):.2g} %"],
    [f"{300 / hypot(75, 20):.3g} cm", f"{degrees(atan2(20, -75)):.3g}°"],
    [f"{sqrt(33):.4g} rad/s", f"{pi / (sqrt(33) - 5):.3g} s"],
]
HAUL = G * (2.5 - 2 * (sin(radians(25)) + 0.3 * cos(radians(25)))) / 4.5
TAKE_OFF = degrees(acos((2 + 0.3**2 / G) / 3))
SOLUTIONS = {
    "motion": [
        [f"{30**2 / 10:.3g} m", f"{sqrt(30**2 - 20**2):.3g} m/s"],
        [f"{4 * sqrt(3.6 / G):.3g} m", f"{sqrt(4**2 + 3.6 * G):.3g} m/s"],
        [f"{72 * sin(radians(50)) ** 2 / G:.3g} m", f"{144 * sin(radians(100)) / G:.3g} m"],
        [f"{degrees(atan2(5, 8)):.3g}°", f"{hypot(5, 8) / 12:.3g} s", f"{G * 89 / 288:.3g} m"],
        [f"{0.8 * pi**2:.3g} m/s²", f"{2 * pi * sqrt(0.8 / G):.3g} s"],
    ],
    "forces": [
        [f"{degrees(atan(0.6)):.3g}°", f"{G * 0.2 / hypot(1, 0.6):.3g} m/s²"],
        [f"{HAUL:.3g} m/s²", f"{2.5 * (G - HAUL):.3g} N"],
        [f"rises at {G / 17:.3g} m/s²"],
        [f"at {TAKE_OFF:.3g}°. The", f"leaves at {TAKE_OFF:.3g}°"],
        [f"{degrees(atan2(4, G)):.3g}°", f"{hypot(4, G) / G:.3g} times"],
    ],
    "oscillations": SPRING,
    "schwingungen": SPRING,
    "pendulum": [
        [f"{100 * G / pi**2:.3g} cm"],
        [f"{G / 2:.2g} N", f"{2 * G:.3g} N"],
        [f"{1440 * (1 - period(0) / period(10)):.2g} min"],
        [f"{degrees(2 * sqrt(G)):.4g}°/s", f"{degrees(acos(1 - radians(355) ** 2 / 2 / G)):.3g}°"],
        [f"{period(0, 2 / 3):.3g} s"],
    ],
    "lagrange": [
        [
            f"{2 / 3 * G * sin(radians(15)):.3g} m/s²",
            f"takes {sqrt(12 / G / sin(radians(15))):.4g} s",
        ],
        [f"{2 / 3 * sin(radians(80)):.3g} m"],
        [f"{degrees(acos(G / 18)):.3g}°"],
        [f"−{2 * pi**2:.4g} AU²/yr²", "is 1 AU", "is 1 yr", "0.4 AU", f"{4 * pi:.3g} AU/yr"],
        [f"{STRETCH:.5g}", f"{360 * (STRETCH - 1):.3g}°"],
        [f"{2 * G * 0.07 / 0.05**2 / 180:.3g} rad/s"],
    ],
    "chaos": [
        [f"{sqrt((2 + sign * sqrt(2)) * G):.3g} rad/s" for sign in (-1, 1)],
        ["about 7 s"],
        ["about 27 powers"],
        [f"{degrees(acos(1 / 3)):.3g}°"],
        ["1.083 N·m"],  # Taylor's Classical Mechanics has 1.0829.
    ],
    "lab": [
        ["0.2 %", "0.02 m/s²"],
        [f"{period(35, 0.5):.4g} s", f"{2 * pi**2 / period(35, 0.5) ** 2:.3g} m/s²"],
        [f"{2 * log(2) / 0.06:.2g} s"],
        ["about 8.6 N/m", "about 0.05 N·s/m", f"{sqrt(8.6 / 0.25 - 2 * 0.1**2):.3g} rad/s"],
    ],
}


@pytest.mark.parametrize("page", PAGES)
def test_every_exercise_has_the_right_solution(pages, page):
    exercises, solutions = exercises_and_solutions(pages[page])
    for _, solution, results in zip(exercises, solutions, SOLUTIONS[page], strict=True):
        assert [result for result in results if f" {result}" not in text(solution)] == []


@pytest.mark.parametrize("page", PAGES)
def test_no_answer_is_printed_before_the_solutions(pages, page):
    sections = pages[page].select("section > section")[:-1]
    before = " ".join(text(node) for section in sections for node in section.select("p"))
    answers = [re.search(r"\d.*", result)[0] for results in SOLUTIONS[page] for result in results]
    assert [one for one in answers if re.search(rf" {re.escape(one)}(?![\w/²])", before)] == []
    if page == "lab":
        assert [figure["id"] for figure in sections[-1].select("figure")] == ["fig-guess"]


@pytest.mark.parametrize("page", PAGES)
def test_exercises_take_their_numbers_from_the_role(page):
    source = (COURSE / f"{page}.rst").read_text("utf-8")
    exercises = re.split(r"^-{4,}$", source, flags=re.MULTILINE)[-2]
    assert "#." in exercises
    assert re.findall(r"\d+", re.sub(r"`[^`]*`|^ +:[\w-]+: .*", "", exercises, flags=re.M)) == []


def test_the_exercises_on_prediction_follow_from_the_printed_exponent(pages):
    exercises, solutions = exercises_and_solutions(pages["chaos"])
    exponent = float(re.search(r"([\d.]+) s⁻¹", text(exercises[2]))[1])
    assert f"about {log(1000) / exponent:.0f} s" in text(solutions[1])
    assert f"about {60 * exponent / log(10):.0f} powers" in text(solutions[2])

    def rates(t, state):
        upper, lower, upper_rate, lower_rate = state
        bend = upper - lower
        torques = [
            -2 * G * sin(upper) - lower_rate**2 * sin(bend),
            -G * sin(lower) + upper_rate**2 * sin(bend),
        ]
        return *state[2:], *np.linalg.solve([[2, cos(bend)], [cos(bend), 1]], torques)

    times = np.linspace(0, 10, 200)
    starts = [(radians(120) + nudge, radians(-10), 0, 0) for nudge in (0, 1e-5)]
    first, second = (
        solve_ivp(rates, (0, 10), start, "DOP853", times, rtol=1e-10, atol=1e-10).y
        for start in starts
    )
    slope = np.polyfit(times, np.log(np.linalg.norm(first - second, axis=0)), 1)[0]
    assert exponent == pytest.approx(slope, rel=0.15)


def test_the_numbers_in_the_chapters_on_motion_and_forces_hold(pages):
    def rates(t, state):
        drag = -0.02 * hypot(*state[2:]) * state[2:]
        return *state[2:], drag[0], drag[1] - G

    start = (0, 0, 25 * cos(radians(50)), 25 * sin(radians(50)))
    flight = solve_ivp(rates, (0, 5), start, events=lambda t, state: state[1], rtol=1e-8)
    assert f"flies {flight.y_events[0][-1, 0]:.3g} m" in text(pages["motion"])
    expected = [
        f"weight is {10 * G:.3g} N",
        f"carries only {10 * G - 60 * sin(radians(35)):.3g} N",
        f"reaches {1.2 * G:.3g} N",
        f"drops to {0.8 * G:.3g} N",
        f"is {G * (0.5 - 0.3 * cos(radians(30))):.3g} m/s²",
        f"tension is {2.4 * G:.3g} N",
    ]
    assert [phrase for phrase in expected if phrase not in text(pages["forces"])] == []


def test_the_top_nods_and_precesses_as_its_effective_potential_says(pages):
    torque = G * 0.07
    across = 0.05**2 / 4 + 0.07**2
    spin = 180 * 0.05**2 / 2
    start = radians(35)

    def precession(theta):
        return spin * (cos(start) - np.cos(theta)) / (across * np.sin(theta) ** 2)

    def kinetic(theta):
        circling = across * (precession(theta) * np.sin(theta)) ** 2 / 2
        return torque * (cos(start) - np.cos(theta)) - circling

    lowest = brentq(kinetic, start + 1e-6, pi / 2)
    # With these nodes, the time spent at each tilt has no pole at the turning points.
    phases = pi * (np.arange(50) + 0.5) / 50
    tilts = start + (lowest - start) * (1 - np.cos(phases)) / 2
    mean = np.average(precession(tilts), weights=np.sin(phases) / np.sqrt(kinetic(tilts)))
    assert f"turns it back at {degrees(lowest):.3g}°" in text(pages["lagrange"])
    printed = re.search(r"simulated top has ([\d.]+) rad/s", text(pages["lagrange"]))[1]
    assert float(printed) == pytest.approx(mean, abs=0.01)


def test_the_cloud_keeps_the_area_of_its_rectangle(pages):
    area = f"{radians(60) * radians(120):.3g} rad²/s"
    assert f"{area} at the start and {area} at the end" in text(pages["pendulum"])


def test_the_pendulum_captions_hold(pages):
    periods = f"{period(10):.4g} s, {period(90):.4g} s and {period(170):.4g} s"
    assert periods in text(pages["pendulum"].select_one("#fig-portrait figcaption"))

    def rates(t, state):
        return state[1], -G * sin(state[0]) - 2 * 0.06 * sqrt(G) * state[1]

    end = solve_ivp(rates, (0, 15), (0, radians(520)), rtol=1e-8).y[0, -1]
    assert round(end / (2 * pi)) == 2
    assert "over the top twice" in text(pages["pendulum"].select_one("#fig-capture figcaption"))


def test_figures_count_from_one_and_are_german_on_the_german_page(pages):
    labels = [(name, text(n)) for name in PAGES for n in pages[name].select(".caption-number")]
    words = {name: "Abb." if name == "schwingungen" else "Fig." for name in PAGES}
    assert len(labels) > 50
    assert labels == [(name, f"{words[name]} {n}") for n, (name, _) in enumerate(labels, 1)]
    for name, page in pages.items():
        assert {text(link).split()[0] for link in page.select(".std-numref")} == {words[name]}
    assert all("Zeit t" in figure.text for figure in pages["schwingungen"].select("figure"))


def test_the_german_page_has_the_same_figures_and_numbers():
    def skeleton(page):
        source = (COURSE / f"{page}.rst").read_text("utf-8").replace("abb-", "fig-")
        kept = r"^ *\.\. (?!rst|_).*|^ +:(?!language|label)[\w-]+: .*|:pendulum:`.*?`"
        return re.findall(kept, source, re.MULTILINE)

    assert skeleton("schwingungen") == skeleton("oscillations")


def test_pages_are_light_and_need_no_mathjax(site, pages):
    for name, page in pages.items():
        markup = (site.folder / f"html/{name}.html").read_bytes()
        assert len(gzip.compress(markup)) < 300_000
        assert b"mathjax" not in markup.lower()
        assert page.select("math")
        assert not page.select("munderover")
        assert "12" not in [number.text for number in page.select("mfrac > mn")]


def test_the_data_are_what_the_lab_says():
    assert (COURSE / "swing.csv").read_bytes() == (COURSE.parent / "swing.csv").read_bytes()
    assert "N/m" not in (COURSE / "spring.csv").read_text()
    t, x = np.loadtxt(COURSE / "spring.csv", delimiter=",", skiprows=3).T
    omega = sqrt(8.6 / 0.25 - 0.1**2)
    exact = 6 * np.exp(-0.1 * t) * (np.cos(omega * t) + 0.1 / omega * np.sin(omega * t))
    assert np.sqrt(np.mean((x - exact) ** 2)) == pytest.approx(0.1, rel=0.1)
