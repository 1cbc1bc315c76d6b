"""The colours that a browser paints are the palette's, and follow an author's variables."""

import numpy as np
import pytest

from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._render.palette import channels, themed_colour
from sphinx_pendulum._scene.stock_shapes import faint, pale

PAINTED = """
    const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
    return all('rect').map(rect => {
      pen.fillStyle = getComputedStyle(rect).fill;
      pen.fillRect(0, 0, 1, 1);
      return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3)
    })"""


def painted(browser, colours, theme="light", variables=""):
    rects = "".join(f'<rect fill="{themed_colour(colour)}"/>' for colour in colours)
    style = f"<style>{stylesheet()}:root{{{variables}}}</style>"
    figure = f'<div class="pendulum-figure"><svg>{rects}</svg></div>'
    page = browser.show(f'<!doctype html><html data-theme="{theme}">{style}{figure}')
    return np.array(page.js(PAINTED))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_page_has_the_colours_of_the_palette(browser, theme):
    full = ["bob1", "teal", "hue7", "weight", "velocity", "#8040c0"]
    colours = [*full, *map(pale, full), *map(faint, full), "weight-component"]
    expected = 255 * np.array([channels(colour, theme == "dark") for colour in colours])
    assert painted(browser, colours, theme) == pytest.approx(expected, abs=1.1)


def test_a_forces_own_variable_comes_before_the_shared_one(chromium):
    variables = "--pendulum-force:#010203;--pendulum-weight:#040506;--pendulum-ghost:#070809"
    colours = painted(chromium, ["tension", "weight", "weight-component"], variables=variables)
    assert colours.tolist() == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_the_inside_of_a_bob_follows_its_variable_and_the_paper(chromium):
    variables = "--pendulum-bob1:rgb(200,0,0);--pendulum-paper:rgb(0,0,200)"
    assert painted(chromium, [pale("bob1")], variables=variables).tolist() == [[28, 0, 172]]
