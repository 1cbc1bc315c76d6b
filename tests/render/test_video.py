"""The PNG and the video, read back as a slide program would."""

import io
import sys

import av
import numpy as np
import pytest
from PIL import Image
from support import content, pendulum, table

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._cli import main
from sphinx_pendulum._render.raster import label_outlines, mp4
from sphinx_pendulum._render.raster.bitmap import Bitmap
from sphinx_pendulum._scene.shapes import Group, Lines, Scene, Style

BLUE, ORANGE = (0x00, 0x69, 0xAA), (0xC2, 0x4E, 0x00)
INSTALL = 'pip install "sphinx-pendulum[video]"'
PAGE = """
    Title
    =====

    .. pendulum::
       :name: swing
       :duration: 0.1
       :download: mp4 png csv
"""


def frames(figure):
    with av.open(io.BytesIO(content(figure, "mp4"))) as video:
        return [(frame.time, frame.to_ndarray(format="rgb24")) for frame in video.decode(video=0)]


def picture(figure):
    return np.asarray(Image.open(io.BytesIO(content(figure, "png"))))


def where(pixels, colour):
    """The pixels of a colour, as x + iy with y up."""
    rows, columns = np.nonzero((np.abs(pixels.astype(np.int16) - colour) < 20).all(axis=2))
    return columns - 1j * rows


def ink(pixels):
    return pixels[..., 1] < 200


@pytest.fixture
def no_extra(monkeypatch):
    for name in ("av", "matplotlib"):
        monkeypatch.setitem(sys.modules, name, None)


def test_the_video_is_what_slide_programs_play(tmp_path):
    pendulum("chaotic", duration=0.2).save(path := tmp_path / "a.mp4")
    with av.open(path) as video:
        (stream,) = video.streams
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 30)
        assert (codec.width, codec.height % 2) == (1280, 0)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize(
    ("duration", "speed", "seconds"), [(0.1, 0.25, 0.4), (3, 10, 0.3), (0.01, 100, 1 / 30)]
)
def test_it_plays_for_the_duration_over_the_speed(duration, speed, seconds):
    figure = render("pendulum", {"duration": duration, "speed": speed})
    with av.open(io.BytesIO(content(figure, "mp4"))) as video:
        assert video.duration / av.time_base == pytest.approx(seconds, abs=0.001)


def test_the_bobs_are_where_the_csv_says():
    figure = pendulum("chaotic", duration=3, speed=6, plots="none", trail="none", loop=False)
    shown, data = frames(figure), table(figure)
    rows = [round(600 * time) for time, _ in shown[:-1]] + [300]
    true = np.concatenate([(data[f"x{n}"] + 1j * data[f"y{n}"])[rows] for n in (1, 2)])
    seen = np.array([where(one, c).mean() for c in (BLUE, ORANGE) for _, one in shown])
    scale, pivot = np.polyfit(true, seen, 1)
    assert scale.real > 200
    assert np.abs(scale.real * true + pivot - seen).max() < 2


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("double-pendulum", {"preset": "chaotic", "duration": 4, "speed": 20}),
        ("double-pendulum", {"preset": "chaotic", "duration": 4, "speed": 20, "trail": 1}),
        ("spring-mass", {"vary": "m=1; 2", "layout": "picker", "duration": 1, "speed": 10}),
        ("mechanism", {"preset": "mesh-wave", "duration": 0.3, "speed": 3}),
    ],
)
def test_the_last_frame_is_the_still_of_that_instant(system, options):
    last = frames(render(system, options | {"loop": False}))[-1][1]
    still = picture(render(system, options | {"still": options["duration"]}))
    # The footer has a progress line in one and the time in the other.
    a, b = (ink(one[: int(0.8 * len(still))]) for one in (last, still))
    assert (a ^ b).sum() < 0.35 * b.sum()


def test_a_dashed_line_keeps_its_dashes_as_it_grows():
    options = {"vary": "a = 1; 2", "plots": "high and low", "duration": 0.2}
    pixels = frames(render("dynamics", options, "let a = 1\nlow = -a\nhigh = a"))[3][1].astype(int)
    is_first_run = pixels[..., 2] - pixels[..., 0] > 100
    long_rows = np.flatnonzero(is_first_run.sum(axis=1) > 200)
    solid, dashed = (np.flatnonzero(is_first_run[row]) for row in long_rows[[0, -1]])
    assert dashed.max() == pytest.approx(solid.max(), abs=5)
    assert (np.diff(dashed) > 3).sum() > 20 > (np.diff(solid) > 3).sum()


def test_a_line_that_begins_outside_the_bitmap_keeps_its_dashes_in_place():
    """The arc of an angle near the top of a picture is such a line."""
    bitmap = Bitmap(Scene(128, 10, [], 1, ""), "en", 200)
    line = Lines([(-50, 100)], Style("rod", dash=(100, 100)))
    bitmap.draw([Group([line], y=5, dash=120)], bitmap.initial_state)
    assert np.flatnonzero(bitmap.pixels[50, :, 0] < 255)[[0, -1]].tolist() == [300, 999]


def test_the_png_is_sharp():
    pixels = picture(pendulum("chaotic", still=0, duration=1, plots="none"))
    bob = where(pixels, BLUE)
    row = pixels[round(-bob.imag.mean()), round(bob.real.mean()) :, 0]
    assert pixels.shape[1] == 1280
    from_outline = row[np.argmax(row == 0) :]
    assert from_outline[0] == 0
    assert np.argmax(from_outline == 255) - np.argmax(from_outline > 0) <= 2


def test_a_line_that_has_only_just_begun_is_drawn():
    bitmap = Bitmap(Scene(100, 10, [], 1, ""), "en", 200)
    bitmap.draw([Group([Lines([(0, 1e-15, 20)], Style("rod"))], x=50, y=5)], bitmap.initial_state)
    assert ink(bitmap.pixels).sum() == pytest.approx(20 * 12.8**2, rel=0.1)


def test_a_high_figure_shrinks_to_what_windows_plays():
    plots = "phase; angle; energy; theta; omega; kinetic; potential; total"
    options = {"plots": plots, "vary": "theta=10; 20; 30; 40", "layout": "row"}
    figure = render("pendulum", options | {"duration": 1, "speed": 30})
    assert picture(figure).shape[0] > 2160
    assert frames(figure)[0][1].shape[:2] == (2160, 1280)


def labelled(label):
    return render("pendulum", {"duration": 0.03, "vary": "l=1; 2", "labels": f"{label}; b"})


@pytest.mark.parametrize("label", ["Маятник", "ქანქარა", "$x^$"])
def test_labels_in_other_scripts_are_shown(label):
    figure = labelled(label)
    assert (picture(figure) != picture(labelled("?" * len(label)))).any()
    assert not figure.warnings


@pytest.mark.parametrize("suffix", ["png", "mp4"])
def test_a_letter_without_a_font_is_a_warning(suffix):
    content(figure := labelled("a\U0001e800"), suffix)
    assert 'shows ? for "\U0001e800". Install a font' in figure.warnings[0]


def test_a_script_that_would_be_set_backwards_is_a_warning(monkeypatch):
    monkeypatch.setattr(label_outlines, "_CAN_SHAPE_TEXT", False)
    content(figure := labelled("אב"), "png")
    assert "Matplotlib 3.11" in figure.warnings[0]


def test_saving_shows_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sphinx_pendulum._numerics.progress.PATIENCE", 0)
    render("pendulum", {"duration": 0.2}).save(tmp_path / "a.mp4")
    assert "writing the video, at 0.1 s of 0.2 s" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "expected"), [("speed=0.01", "1000 s. Allowed: up to 600 s"), ("still=1", "Use png")]
)
def test_the_command_refuses_before_it_integrates(tmp_path, monkeypatch, capsys, option, expected):
    monkeypatch.setattr("sphinx_pendulum._command.build", None)
    assert main(["pendulum", "duration=10", option, "-o", f"{tmp_path}/a.mp4"]) == 2
    assert expected in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("suffix", ["png", "mp4"])
def test_a_missing_extra_is_named(tmp_path, no_extra, suffix):
    with pytest.raises(SetupError) as caught:
        render("pendulum", {"duration": 0.1}).save(tmp_path / f"a.{suffix}")
    assert INSTALL in str(caught.value)


def test_a_pyav_without_libx264_uses_openh264_or_names_a_remedy(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(av, "codecs_available", {"mpeg4", "libopenh264"})
    assert mp4._encoder() == "libopenh264"
    monkeypatch.setattr(av, "codecs_available", {"mpeg4"})
    assert main(["pendulum", "duration=0.1", "-o", str(tmp_path / "a.mp4")]) == 2
    assert "needs libx264 or libopenh264" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def links(project):
    return [link.text for link in project.page().select(".pendulum-downloads a")]


def test_sphinx_encodes_a_video_only_when_it_has_changed(project, monkeypatch):
    video = project.folder / "html/_downloads/pendulum/swing.mp4"
    project.write("index.rst", PAGE)
    assert (project.build(), links(project)) == ("", ["MP4", "PNG", "CSV"])
    assert Image.open(video.with_suffix(".png")).width == 1280
    with monkeypatch.context() as patch:
        patch.setattr("sphinx_pendulum._render.raster.mp4.mp4_chunks", None)
        project.write("index.rst", PAGE.replace("Title", "Other"))
        assert (project.build(), project.page().h1.text[:5]) == ("", "Other")
    project.write("index.rst", PAGE + "       :speed: 0.5\n")
    project.build()
    with av.open(video) as slower:
        assert slower.streams[0].frames == 6


def test_sphinx_warns_of_a_missing_extra_until_it_is_there(project, monkeypatch):
    project.write("index.rst", PAGE)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "av", None)
        for _ in range(2):
            (warning,) = project.build().splitlines()
            assert "index.rst:4" in warning
            assert INSTALL in warning
            assert links(project) == ["PNG", "CSV"]
    assert (project.build(), links(project)) == ("", ["MP4", "PNG", "CSV"])
