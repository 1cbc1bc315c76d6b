import io
import subprocess

import numpy as np
import pytest
from paper import fonts
from PIL import Image, ImageFont
from pypdf import PdfReader
from support import content, pendulum, problems, program

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._fonts.truetype import shipped_font
from sphinx_pendulum._render.pdf.file import pdf_file
from sphinx_pendulum._render.pdf.labels import without_foreign_labels
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Group, Scene, Text

BOB_COLOURS = [(0, 105, 170), (194, 78, 0)]
BOB_FILLS = 255 + 0.14 * (np.array(BOB_COLOURS) - 255)


def raster(figure, suffix):
    commands = {"svg": [program("rsvg-convert")], "pdf": [program("pdftoppm"), "-png", "-r", "200"]}
    result = subprocess.run(commands[suffix], input=content(figure, suffix), capture_output=True)
    return np.asarray(Image.open(io.BytesIO(result.stdout)).convert("RGBA")).astype(int)


def lower_rod_angle(pixels):
    """From the centres of the bobs' colours, in degrees from straight down."""
    upper, lower = (
        np.median(np.argwhere(np.abs(pixels[..., :3] - colour).max(axis=2) < 3), axis=0) @ [1, 1j]
        for colour in BOB_FILLS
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


def test_the_pdf_embeds_a_small_font_for_latin_greek_and_cyrillic(tmp_path):
    labels = ["Łódź Việt", "Маятник", "Εκκρεμές", "ẋ₁ ≈ 10⁻³"]
    figure = pendulum(vary="theta1 = 1; 2; 3; 4", labels="; ".join(labels), duration=1)
    figure.save(path := tmp_path / "a.pdf")
    text = PdfReader(path, strict=True).pages[0].extract_text()
    assert [label for label in labels if label not in text] == []
    embedded = {name[7:]: is_embedded for name, is_embedded in fonts(path).items()}
    assert embedded["PendulumSans"]
    assert all(embedded.values())
    assert path.stat().st_size < 12_000
    assert figure.warnings == []


def test_the_font_is_read_as_freetype_reads_it():
    font = shipped_font(Face.SANS)
    theirs = ImageFont.truetype(Face.SANS.file, 2048, layout_engine=0)
    for character in "Aiǖệθж₁⁻≈€":
        assert font.advance(font.glyphs[character]) == theirs.getlength(character)


def inked_columns(text):
    """Of a centred label, in units of its picture."""
    file, missing = pdf_file(Scene(200, 30, [Text(100 + 20j, text, "middle")], 1, ""), "en", "")
    command = [program("pdftoppm"), "-png", "-gray", "-r", "480"]
    image = subprocess.run(command, input=file, capture_output=True).stdout
    pixels = np.asarray(Image.open(io.BytesIO(image)).convert("L"))
    return np.flatnonzero(pixels.min(axis=0) < 128) / 4, missing


def test_a_wide_label_keeps_to_the_room_that_the_layout_gave_it():
    columns, missing = inked_columns("ЖШЩЖШЩЖШЩЖ")
    assert np.ptp(columns) == pytest.approx(text_width("ЖШЩЖШЩЖШЩЖ") + 5, abs=2)
    assert columns[0] + columns[-1] == pytest.approx(200, abs=1)
    assert missing == set()


def test_letters_made_of_parts_are_embedded_whole():
    assert np.ptp(inked_columns("ö")[0]) == pytest.approx(np.ptp(inked_columns("o")[0]), abs=0.3)
    assert inked_columns("ℒ 振")[1] == {"振"}


def test_labels_in_other_scripts_are_taken_out_with_their_place():
    texts = [Text(10, "振", "end", "bob1"), Text(10, "Ж"), Text(99, "clipped 振")]
    inner = Group(texts, scale_x=2, scale_y=2, angle=90, opacity=0.5, clip=50 + 50j)
    scene, (label,) = without_foreign_labels(Scene(99, 99, [Group([inner], 3, 4)], 1, ""), "en")
    assert scene.shapes[0].children[0].children == [Text(10, "Ж")]
    assert (label.text, label.anchor) == ("振", "end")
    assert (label.at, label.direction) == pytest.approx((3 + 24j, 2j))
    assert label.colour == pytest.approx([(1 + byte / 255) / 2 for byte in BOB_COLOURS[0]])


def test_a_still_after_the_end_is_refused():
    assert "after the end" in problems("double-pendulum", {"still": "1, 30"})[0]
