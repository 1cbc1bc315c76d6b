import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from support import content, pendulum, problems, program

BOB_COLOURS = [(0, 105, 170), (194, 78, 0)]


def raster(figure, suffix):
    commands = {"svg": [program("rsvg-convert")], "pdf": [program("pdftoppm"), "-png", "-r", "200"]}
    result = subprocess.run(commands[suffix], input=content(figure, suffix), capture_output=True)
    return np.asarray(Image.open(io.BytesIO(result.stdout)).convert("RGBA")).astype(int)


def lower_rod_angle(pixels):
    """From the centres of the bobs' colours, in degrees from straight down."""
    upper, lower = (
        np.median(np.argwhere(np.abs(pixels[..., :3] - colour).max(axis=2) < 3), axis=0) @ [1, 1j]
        for colour in BOB_COLOURS
    )
    return np.degrees(np.angle(lower - upper))


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
@pytest.mark.parametrize(("options", "angle"), [({}, -10), ({"still": 2}, np.degrees(-0.467158))])
def test_converters_show_the_true_pose_on_white(suffix, options, angle):
    pixels = raster(pendulum("chaotic", **options), suffix)
    assert lower_rod_angle(pixels) == pytest.approx(angle, abs=1)
    assert pixels[1, 1].tolist() == [255, 255, 255, 255]


def test_the_pdf_is_well_formed_and_keeps_text_as_text():
    figure = pendulum("chaotic", language="de", alt="(a) \\ ü <b>", duration=2)
    document = PdfReader(io.BytesIO(content(figure, "pdf")), strict=True)
    assert document.metadata.title == "(a) \\ ü <b>"
    assert "Winkelgeschwindigkeit" in document.pages[0].extract_text()
    assert figure.warnings == []


def test_a_still_after_the_end_is_refused():
    assert "after the end" in problems("double-pendulum", {"still": "1, 30"})[0]
