"""The lines in SVG and PDF files, against the data they stand for."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from support import SVG, table

from sphinx_pendulum import render
from sphinx_pendulum._render.svg.painter import Painter
from sphinx_pendulum._scene import stills
from sphinx_pendulum._scene.shapes import Scene, Style, Trace

U = np.linspace(0, 1, 400)[:, None]
BERNSTEIN = np.hstack([(1 - U) ** 3, 3 * U * (1 - U) ** 2, 3 * U**2 * (1 - U), U**3])
ROUNDING = 0.07
"""How far rounding can move a point, since paths are written in tenths."""


def points_of(path):
    """Returns many points along an SVG path of one M and relative lines and cubics."""
    parts = []
    for command, text in re.findall(r"([Mlc])([^Mlc]+)", path.get("d")):
        points = np.array(re.findall(r"-?[\d.]+", text), float).view(complex)
        if command == "M":
            parts.append(points)
            continue
        for row in points.reshape(-1, 3) if command == "c" else np.outer(points, [1 / 3, 2 / 3, 1]):
            parts.append(parts[-1][-1] + BERNSTEIN @ [0, *row])
    return np.concatenate(parts)


def assert_inside(line, data, slack=ROUNDING):
    """Asserts that the line stays within the box around the data."""
    for part in (np.real, np.imag):
        assert part(data).min() - slack <= part(line).min()
        assert part(line).max() <= part(data).max() + slack


def drawn(scene):
    """Returns the paths of a scene's lines, and the tracks that drive them."""
    tracks = []
    painter = Painter(scene, str, lambda node, motion, track: tracks.append(track), ["en"])
    roots = [node.get_xml() for node in painter.draw(scene.shapes)]
    return [path for root in roots for path in root.iter("path") if path.get("stroke")], tracks


@st.composite
def runs(draw):
    """Draws the times and points of swings, jumps, spikes and rests, over time or in a plane."""
    times = np.linspace(0, 7, draw(st.integers(2, 700)))

    def signal():
        values = draw(st.floats(0, 100)) * np.sin(draw(st.floats(0, 20)) * times)
        if draw(st.booleans()):
            values = np.abs(values)
        for at, size, lasts in draw(
            st.lists(st.tuples(st.floats(0, 7), st.floats(-90, 90), st.booleans()), max_size=5)
        ):
            index = np.searchsorted(times, at)
            values[index : None if lasts else index + 1] += size
        return values + 150.04

    x = signal() if draw(st.booleans()) else 40 * times
    return times, x + 1j * signal()


@given(runs(), st.sampled_from([380 / 340, 480 / 340, 900 / 340]), st.sampled_from(["time", "rod"]))
@settings(max_examples=60)
def test_any_line_keeps_its_range_and_its_time(run, zoom, colour):
    times, points = run
    scene = Scene(340, 340, [Trace(times, points, Style(colour))], 7, "", zoom)
    paths, tracks = drawn(scene)
    if not paths:
        assert np.abs(points - points[0]).max() * zoom < 1
        return
    lines = [points_of(path) for path in paths]
    assert_inside(np.concatenate(lines), points)
    dense = np.linspace(0, 7, 5 * len(times) - 4)
    offsets = np.array([tracks[0].at(time / 7) for time in dense])
    tips = np.full(len(dense), lines[0][0])
    for path, line in zip(paths, lines, strict=True):
        shown = float(path.get("stroke-dasharray").split()[0]) - offsets
        lengths = np.append(0, np.cumsum(np.abs(np.diff(line))))
        tips = np.where(shown > 0, np.interp(shown, lengths, line), tips)
    assert np.abs(tips - np.interp(dense, times, points)).max() * zoom < 1

    for path in drawn(stills.instant(scene, times[len(times) // 2], ""))[0]:
        assert_inside(points_of(path), points[: len(times) // 2 + 1])


def test_a_dot_that_shows_on_both_sides_of_a_jump_is_near_on_both():
    times = np.linspace(0, 7, 3000)
    x = 300 + 9 * np.sin(times**2)
    jumps = (np.flatnonzero(np.diff(x // 300)) + 1).tolist()
    points = x % 300 + 1j * (100 + 8 * np.cos(times**2))
    trace = Trace(times, points, Style("rod"), jumps, marker=4)
    tracks = []
    zoom = 380 / 340
    scene = Scene(340, 340, [trace], 7, "", zoom)
    (line,) = Painter(scene, str, lambda *parts: tracks.append(parts[2]), ["en"]).draw([trace])
    offsets = np.array([tracks[0].at(time / 7) for time in times])
    has_dot = np.zeros(len(times), dtype=bool)
    for path in line.get_xml().iterfind(".//*[@stroke-linecap]/path"):
        along = points_of(path)
        lengths = np.append(0, np.cumsum(np.abs(np.diff(along))))
        dashes = np.cumsum(np.array(path.get("stroke-dasharray").split(), float))
        start, end = (dashes[1:3, None] - offsets).clip(0, lengths[-1])
        off = (np.interp((start + end) / 2, lengths, along) - points)[start < end]
        assert np.abs(off - 300 * np.round(off.real / 300)).max() * zoom < 1
        has_dot |= start < end
    assert has_dot.all()


def test_a_number_that_is_not_finite_is_refused():
    trace = Trace(np.arange(3.0), np.array([0, np.nan, 2j]), Style("rod"))
    with pytest.raises(ArithmeticError):
        drawn(Scene(340, 340, [trace], 2, ""))


def total_in_svg(path):
    """Returns points along the total energy, which is the last line in the file."""
    return points_of(ElementTree.parse(path).findall(f".//{SVG}path")[-1])


def total_in_pdf(path):
    """Returns points along the total energy, after which the page has only its dot."""
    page = PdfReader(path).pages[0]
    lines = []
    for operands, operator in page.get_contents().operations:
        if operator in (b"m", b"l", b"c"):
            points = np.array(operands, float).view(complex)
            if operator == b"m":
                lines.append(points)
            elif operator == b"l":
                lines[-1] = np.append(lines[-1], np.linspace(lines[-1][-1], points[0], 400))
            else:
                lines[-1] = np.append(lines[-1], BERNSTEIN @ [lines[-1][-1], *points])
    return lines[-2]


@pytest.mark.parametrize(
    ("name", "still", "read"), [("a.svg", {"still": 7}, total_in_svg), ("a.pdf", {}, total_in_pdf)]
)
def test_the_energy_of_a_bouncing_ball_has_no_spikes_on_paper(tmp_path, name, still, read):
    figure = render("mechanism", {"preset": "bouncing-ball", **still})
    figure.save(tmp_path / name)
    run = table(figure)
    line = read(tmp_path / name)
    start = line[0]
    span = line[-1] - line[0]
    fallen = (run["total"] - run["total"][0]) / (run["total"][-1] - run["total"][0])
    data = start + span.real * run["t"] / 7 + 1j * span.imag * fallen
    assert span.imag > figure.whole.panels[1].height / 2
    assert_inside(line, data, slack=2 * ROUNDING)
    steps = np.diff(data)
    shares = ((line[::20, None] - data[:-1]) / steps).real.clip(0, 1)
    off = np.abs(data[:-1] + shares * steps - line[::20, None]).min(axis=1)
    assert off.max() < 0.5, "the CSV places a bounce to one row, which is 0.42 wide"
