"""Where a browser ends each growing line and puts its dot, against the CSV."""

import io
from functools import cache

import numpy as np
import pytest
from PIL import Image
from support import table

from sphinx_pendulum import render

ENERGY = [("t", "kinetic"), ("t", "potential"), ("t", "total")]
# A system, its options, and the columns of each line in each plot.
FIGURES = {
    "bounces": (
        "mechanism",
        {"preset": "bouncing-ball", "plots": "energy, ball.y"},
        [ENERGY, [("t", "ball.y")]],
    ),
    "clicks": (
        "mechanism",
        {"preset": "newtons-cradle", "plots": "energy", "duration": 3},
        [ENERGY],
    ),
    "chaos": (
        "double-pendulum",
        {"preset": "upside-down", "plots": "phase2"},
        [[("theta2", "omega2")]],
    ),
    "swings": ("spring-mass", {"preset": "damped"}, [[("t", "x")], [("x", "v")]]),
    "stacked": ("spring-mass", {"plots": "energy", "width": "560px", "duration": 5}, [ENERGY]),
}
PLOT = "all('.pendulum-panel > svg')[{}]"
# The number at each grid line, and where the line is.
GRID = """
    const svg = PLOT, grid = all('path', svg)[0];
    const texts = all('text:not(.pendulum-narrow *)', svg)
      .map(text => parseFloat(text.textContent.replace('−', '-')));
    const numbers = texts.filter(Number.isFinite);
    let along = 0;
    const steps = [...grid.getAttribute('d').matchAll(/([hv])([-\\d.]+)/g)];
    const lines = steps.map(([, kind, step]) => {
      const middle = along + Math.abs(step) / 2;
      along += Math.abs(step);
      return [kind, onScreen(grid, middle)];
    });
    return ['h', 'v'].map(kind => lines.filter(line => line[0] == kind)
      .map(([, [x, y]]) => [numbers.shift(), kind == 'v' ? x : -y]));"""


@cache
def figure_and_run(name):
    system, options, _ = FIGURES[name]
    figure = render(system, options)
    run = table(figure)
    angles = [column for column in run if column.startswith(("theta", "omega"))]
    return figure.html(), run | {column: np.degrees(run[column]) for column in angles}


def placer(page, panel):
    """Maps values to the screen as the plot's own grid does."""
    up, across = (np.polyfit(*np.transpose(t), 1) for t in page.js(GRID.replace("PLOT", panel)))
    return lambda x, y: np.polyval(across, x) + 1j * np.polyval(up, y)


def check_plots(page, name, every):
    html, run = figure_and_run(name)
    # A seek removes the bar, which may move the page.
    page.show(html).js("seek(0)")
    rows = slice(0, -1, every)
    for number, lines in enumerate(FIGURES[name][2], 1):
        panel = PLOT.format(number)
        page.js(f"{panel}.parentNode.scrollIntoView()")
        page.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )
        assert page.js(f"return {panel}.getScreenCTM().a") > 1.11, "not at its largest"
        place = placer(page, panel)
        drawn = f"all('.pendulum-dash:not(.pendulum-narrow *)', {panel})"
        ends = f"{drawn}.map(line => [tip(line), dot(line)])"
        shown = page.at_times(run["t"][rows], ends, only=panel)
        for (x, y), tips in zip(lines, shown.transpose(1, 2, 0), strict=True):
            off = tips - place(run[x][rows], run[y][rows])
            if x.startswith("theta"):
                turn = abs(place(360, 0) - place(0, 0))
                off -= turn * np.round(off.real / turn)
            assert np.abs(off).max() < 1, (x, y, run["t"][rows][np.abs(off).max(axis=0).argmax()])


@pytest.mark.parametrize("name", FIGURES)
def test_lines_and_dots_keep_to_the_run(chromium, name):
    # The rare rows at which an angle wraps must not be missed.
    check_plots(chromium, name, every=1 if name == "chaos" else 6)


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_browsers_measure_lines_alike(open_browser, engine):
    for name in ("bounces", "chaos"):
        check_plots(open_browser(engine), name, every=7)


def test_the_painted_dot_is_on_the_run(chromium):
    """From pixels, since a browser need not paint a dash where it says that it is."""
    html, run = figure_and_run("bounces")
    chromium.show(html).js("seek(0)")
    panel = PLOT.format(1)
    chromium.js(f"all('[stroke-linecap]', {panel})[2].style.stroke = '#0f0'")
    chromium.js(f"{panel}.parentNode.scrollIntoView()")
    place = placer(chromium, panel)
    # Chromium paints a panel at whole pixels.
    box = chromium.js(f"return {panel}.getBoundingClientRect().toJSON()")
    moved = (
        np.floor(box["left"] + 0.5) - box["left"] - 1j * (np.floor(box["top"] + 0.5) - box["top"])
    )
    for row in (63, 64, 172, 411, 630):
        chromium.js(f"seek({run['t'][row]})")
        picture = Image.open(io.BytesIO(chromium.driver.get_screenshot_as_png())).convert("RGB")
        red, green, blue = np.asarray(picture).astype(int).transpose(2, 0, 1)
        cover = green - np.maximum(red, blue)
        y, x = np.nonzero(cover > 100)
        centre = np.average(x + 0.5 - 1j * (y + 0.5), weights=cover[y, x])
        assert abs(centre - moved - place(run["t"][row], run["total"][row])) < 1


def test_a_dashed_line_keeps_its_dashes_as_it_grows(chromium):
    body = "let a = 1\nlow = -a\nhigh = a"
    options = {"vary": "a = 1; 2", "plots": "high and low", "duration": 4}
    page = chromium.show(render("dynamics", options, body))
    page.js("seek(2)")
    picture = Image.open(io.BytesIO(page.driver.get_screenshot_as_png())).convert("RGB")
    red, _, blue = np.asarray(picture).astype(int).transpose(2, 0, 1)
    is_first_run = blue - red > 60
    long_rows = np.flatnonzero(is_first_run.sum(axis=1) > 100)
    solid, dashed = (np.flatnonzero(is_first_run[row]) for row in long_rows[[0, -1]])
    assert dashed[[0, -1]] == pytest.approx(solid[[0, -1]], abs=3)
    assert (np.diff(solid) > 1).sum() == 0
    assert (np.diff(dashed) > 1).sum() > 20


@pytest.mark.parametrize(
    ("options", "mass"),
    [({"preset": "bouncing-ball"}, "ball"), ({"preset": "pendulum", "duration": 5}, "bob")],
    ids=str,
)
def test_a_trail_ends_at_its_mass(chromium, options, mass):
    figure = render("mechanism", options | {"plots": "none"})
    run = {name: values[:-1:3] for name, values in table(figure).items()}
    parts = "[centre(all('.pendulum-bob')[0]), tip(all('.pendulum-trail')[0])]"
    centres, tips = chromium.show(figure).at_times(run["t"], parts).T
    metres = run[f"{mass}.x"] + 1j * run[f"{mass}.y"]
    on_screen = np.polyval(np.polyfit(metres, centres, 1), metres)
    assert chromium.js("return all('.pendulum-panel')[0].offsetWidth") == 480
    assert np.abs(tips - on_screen).max() < 1
