"""The HTML that a figure offers for pasting into a course page, on a phone and on a desktop."""

import itertools
import re

import pytest
from playing import settle

PAGE_NUMBERS = itertools.count()
FIGURES = {
    "chaos": ".. double-pendulum:: chaotic\n   :duration: 3",
    "spring": ".. spring-mass::\n   :duration: 3\n   :caption: A mass on a spring.",
    "picker": ".. pendulum::\n   :vary: theta = 10; 90\n   :layout: picker\n   :language: de en",
}


@pytest.fixture(scope="module")
def site(shared_project):
    options = "\n   :name: {}\n   :download: svg html\n\n"
    shared_project.write("index.rst", "".join(t + options.format(n) for n, t in FIGURES.items()))
    assert shared_project.build() == ""
    return shared_project


def pasted(page, site, name, kind, width, edit=str):
    snippet = site.page().select(f"#{name} .pendulum-downloads pre")[kind].text
    # The browser would take a file that is written twice within a second from its cache.
    path = site.folder / f"html/_downloads/pendulum/course-{next(PAGE_NUMBERS)}.html"
    head = (
        "<!doctype html><meta name=viewport content='width=device-width'><body style=margin:16px>"
    )
    path.write_text(head + edit(snippet), "utf-8")
    return settle(page.emulate(width).show(path))


@pytest.mark.parametrize("width", [360, 600, 625, 1000])
@pytest.mark.parametrize("name", FIGURES)
def test_the_frame_holds_the_whole_figure(chromium, site, name, width):
    room, needed, bar = pasted(chromium, site, name, 1, width).js(
        """const frame = all('iframe')[0], inner = frame.contentDocument;
        return [frame.clientHeight, all('figure', inner)[0].getBoundingClientRect().bottom,
          all('.pendulum-pause', inner).filter(visible).length]"""
    )
    assert needed <= room < 1.4 * needed
    assert bar == 1


def test_the_frame_holds_the_figure_in_a_narrow_column_of_canvas(chromium, site):
    def as_in_canvas(snippet):
        kept = re.sub(r'(container-type|block-size):[^;"]*', "", snippet)
        return f"<div style=width:400px>{kept}</div>"

    room, needed = pasted(chromium, site, "chaos", 1, 1000, as_in_canvas).js(
        """const frame = all('iframe')[0], inner = frame.contentDocument;
        return [frame.clientHeight, all('figure', inner)[0].getBoundingClientRect().bottom]"""
    )
    assert 700 < needed <= room


@pytest.mark.parametrize("name", FIGURES)
def test_the_images_labels_can_be_read_on_a_phone(chromium, site, name):
    address, width = pasted(chromium, site, name, 0, 360).js(
        "return [all('img')[0].currentSrc, all('img')[0].width]"
    )
    chromium.emulate().driver.get(address)
    units, size, motions = chromium.js(
        """const svg = document.documentElement;
        return [svg.viewBox.baseVal.width, parseFloat(getComputedStyle(all('text')[0]).fontSize),
          all('animateTransform').length]"""
    )
    assert size * width / units >= 12
    assert motions
    assert pasted(chromium, site, name, 0, 1000).js("return all('img')[0].width") > 700
