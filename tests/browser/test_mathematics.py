"""A browser, a PDF and a PNG all put the glyphs of a formula where the layout says."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import distance_transform_edt
from support import program

from sphinx_pendulum._render.markup import to_html
from sphinx_pendulum._render.pdf.file import POINTS_PER_UNIT, pdf_file
from sphinx_pendulum._render.raster.png import png_file
from sphinx_pendulum._render.svg.inline import inline_svg
from sphinx_pendulum._scene.lettering import placed, runs_of, text_width
from sphinx_pendulum._scene.shapes import Scene, Text

LABELS = [
    "$T$",
    "$m_1 g$",
    r"$mg\sin\theta$",
    r"$U_\mathrm{eff}$",
    "$f_k'$",
    "$½mv_0^2$",
    r"$\hat x + \ddot\theta_1$",
    r"Angle $\theta_1$ (°)",
    "bob: $v_x$ (m/s)",
    r"$e^{-\gamma t}\cos(\omega t)$",
    r"$\Delta x = 2\,\mathrm{m}$",
    "$a$ $b$",
    r"$\vec v$",
    r"$m\vec a_c$",
    r"$\vec F_N$",
]
SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}
PIXEL = 1
ROW = 30
ZOOM = 3
TEXTS = [
    Text(complex(x, ROW * row + 21), label, anchor)
    for row, label in enumerate(LABELS)
    for x, anchor in [(10, "start"), (200, "middle"), (390, "end")]
]
SCENE = Scene(400, ROW * len(LABELS), TEXTS, 1, "", is_still=True)


def show(browser):
    svg = inline_svg(SCENE, ["en"], animate=None)
    svg.set("style", f"width:{ZOOM * SCENE.width}px;height:{ZOOM * SCENE.height}px;display:block")
    browser.show(f"<!doctype html><meta charset=utf-8><body style='margin:0'>{to_html(svg)}")


def test_measured_and_drawn_widths_agree(browser):
    show(browser)
    drawn = browser.js(
        """return all('text').map(text => [...Array(text.getNumberOfChars()).keys()].map(
            index => [text.getStartPositionOfChar(index).x, text.getEndPositionOfChar(index).x]))"""
    )
    for text, characters in zip(TEXTS, drawn, strict=True):
        width = text_width(text.label)
        assert np.ptp(characters) == pytest.approx(width, abs=PIXEL), text
        runs = runs_of(text.label)
        firsts = np.cumsum([0, *(len(run.text) for run in runs[:-1])])
        left = text.at.real - SHARE_BEFORE[text.anchor] * width
        starts = np.array(characters)[firsts, 0] - left
        # WebKit anchors the first glyph, even where an arrow reaches further to the left.
        tolerance = 1.5 * PIXEL if "vec" in text.label else PIXEL
        assert starts == pytest.approx(placed(runs)[0], abs=tolerance), text


def ink(png):
    size = (ZOOM * SCENE.width, ZOOM * SCENE.height)
    image = Image.open(io.BytesIO(png)).convert("L").resize(size, Image.Resampling.LANCZOS)
    return np.asarray(image)


def farthest(pixels, others):
    """For each row, how far a dark pixel lies at most from any ink of the other picture."""
    distances = distance_transform_edt(others > 200) * (pixels < 128) / ZOOM
    return distances.reshape(len(LABELS), -1).max(axis=1)


@pytest.mark.parametrize("suffix", ["pdf", "png"])
def test_a_file_puts_the_glyphs_where_the_svg_does(chromium, suffix):
    chromium.emulate(width=ZOOM * SCENE.width, height=ZOOM * SCENE.height)
    show(chromium)
    in_browser = ink(chromium.driver.get_screenshot_as_png())
    file, missing = (pdf_file if suffix == "pdf" else png_file)(SCENE, "en", "")
    if suffix == "pdf":
        command = [program("pdftoppm"), "-png", "-r", str(2 * ZOOM * 72 / POINTS_PER_UNIT)]
        file = subprocess.run(command, input=file, capture_output=True, check=True).stdout
    in_file = ink(file)
    assert not missing
    assert (in_file < 128).reshape(len(LABELS), -1).any(axis=1).all()
    errors = np.maximum(farthest(in_file, in_browser), farthest(in_browser, in_file))
    for label, error in zip(LABELS, errors, strict=True):
        # Fonts with the widths of Times draw their arrow at different heights.
        assert error <= (2 if "vec" in label else 0.7), label
