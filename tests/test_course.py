"""The course, built from a copy of its folder. Its printed results are worked out afresh here."""

import gzip
import re
import shutil
import sys
from math import acos, atan2, degrees, exp, hypot, log, pi, radians, sin, sqrt

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.special import ellipk
from support import ROOT

COURSE = ROOT / "example_docs/course"
PAGES = ["oscillations", "pendulum", "lagrange", "chaos", "lab", "schwingungen"]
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
SOLUTIONS = {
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
    ],
    "chaos": [
        [f"{sqrt((2 + sign * sqrt(2)) * G):.3g} rad/s" for sign in (-1, 1)],
        ["about 7 s"],
        ["about 27 powers"],
        [f"{degrees(acos(1 / 3)):.3g}°"],
        [f"{1.0663 + sum(0.013 / 4.67**n for n in range(20)):.4g} N·m"],
    ],
    "lab": [
        ["0.2 %", "0.02 m/s²", "9.81 m/s²"],
        [f"{period(35, 0.5):.4g} s", f"{2 * pi**2 / period(35, 0.5) ** 2:.3g} m/s²"],
        [f"{2 * log(2) / 0.06:.2g} s"],
        ["8.6 N/m", "0.05 N·s/m", f"{sqrt(8.6 / 0.25 - 2 * 0.1**2):.3g} rad/s"],
    ],
}


@pytest.mark.parametrize("page", PAGES)
def test_every_exercise_has_the_right_solution(pages, page):
    exercises, solutions = (one.select(":scope > li") for one in pages[page].select("section > ol"))
    for _, solution, results in zip(exercises, solutions, SOLUTIONS[page], strict=True):
        assert [result for result in results if f" {result}" not in text(solution)] == []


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
    assert len(labels) > 25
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


def test_the_data_are_what_their_headings_say():
    assert (COURSE / "swing.csv").read_bytes() == (COURSE.parent / "swing.csv").read_bytes()
    assert "Simulated: m = 0.25 kg, k = 8.6 N/m, c = 0.05" in (COURSE / "spring.csv").read_text()
    t, x = np.loadtxt(COURSE / "spring.csv", delimiter=",", skiprows=3).T
    omega = sqrt(8.6 / 0.25 - 0.1**2)
    exact = 6 * np.exp(-0.1 * t) * (np.cos(omega * t) + 0.1 / omega * np.sin(omega * t))
    assert np.sqrt(np.mean((x - exact) ** 2)) == pytest.approx(0.1, rel=0.1)
