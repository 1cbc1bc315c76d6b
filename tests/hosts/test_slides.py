"""Slides that sphinx-revealjs has built, in a real browser."""

import time
from pathlib import Path

import browsers
import pytest
from playing import Player, near
from projects import Project
from selenium.webdriver import ActionChains, Keys

from sphinx_pendulum._render.palette import COLOURS
from sphinx_pendulum._systems import SYSTEMS

CLOCK = """
Title
=====

Clock
-----

.. double-pendulum::
   :g: 0
   :theta1: 30
   :theta2: 30
   :omega1: 15
   :omega2: 15
   :plots: none

On white
--------

.. revealjs-section::
   :data-background-color: #ffffff

.. pendulum::
"""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def page(request, tmp_path_factory):
    with browsers.ENGINES[request.param]() as driver:
        yield browsers.Page(driver, Path.as_uri, tmp_path_factory.mktemp("pages"))


def slides(folder, text, **settings):
    project = Project(folder)
    project.configure("sphinx_revealjs", revealjs_script_conf={"transition": "none"}, **settings)
    project.write("index.rst", text)
    assert project.run("revealjs").stderr == ""
    return project.folder / "revealjs/index.html"


@pytest.fixture(scope="module")
def clock_slides(tmp_path_factory):
    return slides(tmp_path_factory.mktemp("clock"), CLOCK)


@pytest.fixture(scope="module")
def default_slides(tmp_path_factory):
    presets = {"mechanism": "triple-pendulum", "dynamics": "bead-on-hoop"}
    each = (f"A heading\n---------\n\n.. {name}:: {presets.get(name, '')}\n\n" for name in SYSTEMS)
    return slides(tmp_path_factory.mktemp("defaults"), f"Title\n=====\n\n{''.join(each)}")


def turn(page):
    ActionChains(page.driver).send_keys(Keys.PAGE_DOWN).perform()
    time.sleep(0.3)


def bob_colour(page):
    """As bytes, whatever colour space the browser names it in."""
    return page.js(
        """const pen = document.createElement('canvas').getContext('2d');
        pen.fillStyle = getComputedStyle(all('.present .pendulum-bob')[0]).stroke;
        pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)]"""
    )


def test_each_default_figure_fits_its_slide_with_its_controls(page, default_slides):
    page.show(default_slides)
    for _ in SYSTEMS:
        turn(page)
        height, tops = page.js(
            """return [Reveal.getCurrentSlide().scrollHeight,
              all('.present .pendulum-pause').filter(visible).map(one => centre(one)[1])]"""
        )
        assert 450 < height <= 700
        assert len(tops) == 1


@pytest.mark.parametrize(("theme", "is_dark"), [("moon", 1), ("solarized", 0)])
def test_colours_follow_the_theme_and_the_slide(page, theme, is_dark, tmp_path):
    page.show(slides(tmp_path, CLOCK, revealjs_style_theme=theme))
    for side in (is_dark, 0):
        turn(page)
        assert bob_colour(page) == [*bytes.fromhex(COLOURS["bob1"][side][1:])]


def test_a_figure_starts_with_its_slide_and_waits_while_another_shows(page, clock_slides):
    page.show(clock_slides)
    time.sleep(2)
    began = time.monotonic()
    turn(page)
    player = Player(page)
    assert 0.1 < player.time < time.monotonic() - began + 0.05
    turn(page)
    left_at = player.time
    time.sleep(1)
    assert player.time == near(left_at, 0.05)


def test_the_controls_work_and_leave_the_keys_to_the_presenter(page, clock_slides):
    turn(page.show(clock_slides))
    player = Player(page)
    player.drag(6)
    player.click("pause")
    paused_at = player.time
    assert 5.8 < paused_at < 9
    player.click("step")
    assert player.time == near(paused_at + 1 / 60)
    turn(page)
    assert page.js("return Reveal.getIndices().h") == 2
