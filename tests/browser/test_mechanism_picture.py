import numpy as np
from playing import settle
from support import table

from sphinx_pendulum import render

TOP = "anchor top at=(0, 0)\n"
OPACITY = """const opacity = node => node.tagName == 'svg' ? 1
    : getComputedStyle(node).opacity * opacity(node.parentNode);"""


def test_masses_and_rods_follow_the_run(browser):
    figure = render("mechanism", {"preset": "triple-pendulum", "duration": 3})
    run = {name: values[::3] for name, values in table(figure).items()}
    ends = """all('.pendulum-rod path').map(rod => {
        const end = new DOMPoint(100, 0).matrixTransform(rod.getScreenCTM());
        return [end.x, end.y] })"""
    parts = f"[...all('.pendulum-pivot, .pendulum-bob').map(centre), ...{ends}]"
    pivot, *points = browser.show(figure).at_times(run["t"][:-1], parts).T
    scale = abs(points[2][0] - pivot[0]) / 3
    for name, bob, rod_end in zip("abc", points[:3], points[3:], strict=True):
        assert (
            np.abs(bob - pivot - scale * (run[f"{name}.x"] + 1j * run[f"{name}.y"])[:-1]).max()
            < 0.6
        )
        assert np.abs(rod_end - bob).max() < 2.5


def test_a_slack_string_sags_and_a_snapped_spring_is_gone(chromium):
    body = (
        f"{TOP}mass a at=(1, 0) v=(-1, 0)\nstring top a\nmass b at=(-1, 0)\nspring top b k=5"
        " snap=1.5"
    )
    chromium.show(render("mechanism", {"duration": 1}, body))
    state = """return ['string', 'slack', 'coil']
        .map(kind => opacity(all(`.pendulum-${kind} path`)[0]))"""
    assert chromium.js(f"{OPACITY} seek(0.15); {state}") == [0, 1, 1]
    assert chromium.js(f"{OPACITY} seek(0.45); {state}")[:2] == [1, 0]
    assert chromium.js(f"{OPACITY} seek(0.9); {state}")[2] == 0


def test_depth_shows_in_size(chromium):
    figure = render("mechanism", {"preset": "conical-pendulum", "duration": 2})
    run = table(figure)
    widths = (
        chromium.show(figure)
        .at_times(run["t"][:-1], "[all('.pendulum-bob')[0].getBoundingClientRect().width, 0]")
        .real
    )
    towards_eye = (run["bob.x"] * 0.5 + run["bob.z"] * np.sqrt(0.75))[:-1]
    assert np.corrcoef(widths, towards_eye)[0, 1] > 0.97
    assert widths.max() > 1.15 * widths.min()


def test_a_mesh_has_the_whole_player(browser):
    browser.show(render("mechanism", {"preset": "mesh-wave", "duration": 2}))
    in_view = """const view = all('.pendulum-panel')[0].getBoundingClientRect();
        return [...all('.pendulum-x')[0].querySelectorAll('path')].flatMap((frame, number) =>
            view.left < centre(frame)[0] && centre(frame)[0] < view.right ? [number] : [])"""
    assert browser.js(f"seek(0.5); {in_view}") == [15]
    browser.driver.refresh()
    settle(browser)
    browser.driver.find_element("css selector", ".pendulum-pause").click()
    settle(browser)
    # Or the knob may have stopped on the mark, and would take the click.
    browser.driver.find_element("css selector", ".pendulum-restart").click()
    settle(browser)
    browser.driver.find_elements("css selector", ".pendulum-mark")[30].click()
    assert settle(browser, 5).js(in_view) == [36]


def test_a_slack_string_hangs_down_on_either_side(chromium):
    for x in (0.6, -0.6):
        body = f"{TOP}mass a at=({x}, 0.3)\nstring top a length=1.3"
        chromium.show(render("mechanism", {"duration": 3}, body))
        parts = "all('.pendulum-slack path, .pendulum-pivot').map(centre)"
        ((string, anchor),) = chromium.at_times([0.1], parts)
        assert string.imag < anchor.imag
