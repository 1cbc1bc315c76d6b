"""Annotation lies where its formulas say, at random instants in a real browser."""

import numpy as np
import pytest
from support import dynamics, table

from sphinx_pendulum import render

ON_SCREEN = """((path, length) => {
    const p = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
    return [p.x, p.y];
})"""
BOB = "centre(all('.pendulum-bob').at(-1))"
PIVOT = "centre(all('.pendulum-pivot')[0])"
PENDULUMS = {
    "dynamics": "start q = 1.1\nanchor top at=(0, 0)\nmass bob at=(sin(q), -cos(q))\nrod top bob\n",
    "mechanism": "anchor top at=(0, 0)\nmass bob from=top length=1 angle=1.1 rad\nrod top bob\n",
}
OPTIONS = {"duration": 3, "plots": "none", "trail": "none"}
in_both = pytest.mark.parametrize("system", PENDULUMS)


def point(selector, share, index=0):
    """The code for the point at a share of a path's length."""
    path = f"all('{selector}').at({index})"
    return f"{ON_SCREEN}({path}, {share} * {path}.getTotalLength())"


def seen(page, figure, *points, seed=1, end=3):
    times = np.sort(np.random.default_rng(seed).uniform(0, end, 14))
    return times, page.show(figure).at_times(times, f"[{', '.join(points)}]").T


@in_both
def test_a_line_and_a_dimension_follow_their_ends(browser, system):
    body = """
        line from=bob to=(bob.x, 0)
        dimension from=(0, -1) to=(bob.x, -1) offset=-0.2
    """
    line = [point(".pendulum-line path", share) for share in (0, 1)]
    arrow = [point(".pendulum-dimension path", share) for share in (0, 1)]
    far_tip = point(".pendulum-dimension path", 0, index=-1)
    figure = render(system, OPTIONS, PENDULUMS[system] + body)
    _, (top, bob, *ends) = seen(browser, figure, PIVOT, BOB, *line, *arrow, far_tip)
    below = top - 1.2j * np.abs(bob - top)
    under_bob = bob.real + 1j * below.imag
    expected = [bob, bob.real + 1j * top.imag, below, under_bob, under_bob]
    assert (bob - top).real.min() < -50 < 50 < (bob - top).real.max()
    assert np.array(ends) == pytest.approx(np.array(expected), abs=1.5)


@in_both
def test_an_arc_reaches_from_the_vertical_to_the_rod(chromium, system):
    # These are the ends of the dash that is drawn on the half circle that shows.
    ends = f"""...(path => {{
        const half = path.getTotalLength();
        const offset = parseFloat(getComputedStyle(path).strokeDashoffset);
        const edge = ((-offset % (2 * half)) + 2 * half) % (2 * half);
        const [from, to] = edge < half ? [edge, half] : [0, edge - half];
        return [{ON_SCREEN}(path, from), {ON_SCREEN}(path, to)];
    }})(all('.pendulum-angle path').find(p => getComputedStyle(p.parentNode).opacity == 1))"""
    figure = render(system, OPTIONS, PENDULUMS[system] + "angle at=top from=down to=bob")
    _, (top, bob, *arc) = seen(chromium, figure, PIVOT, BOB, ends)
    drawn = np.sort(np.angle(1j * (np.array(arc) - top)), axis=0)
    expected = np.sort([np.zeros(len(top)), np.angle(1j * (bob - top))], axis=0)
    assert drawn == pytest.approx(expected, abs=0.03)


def test_a_polygon_and_axes_move_with_the_bob(chromium):
    body = "polygon at=top; bob; (0.5, 0.3)\naxes at=bob angle=q"
    outline = [point(".pendulum-polygon path", step / 400) for step in range(400)]
    tips = [point(".pendulum-axes path", 0, index) for index in (1, 3)]
    figure = dynamics(PENDULUMS["dynamics"] + body, **OPTIONS)
    _, (top, bob, x_tip, y_tip, *outline) = seen(chromium, figure, PIVOT, BOB, *tips, *outline)
    for corner in (top, bob, top + (0.5 + 0.3j) * np.abs(bob - top)):
        assert np.abs(np.array(outline) - corner).min(axis=0).max() < 3
    assert np.abs(np.angle((y_tip - bob) / (top - bob))).max() < 0.02
    assert np.angle((y_tip - bob) / (x_tip - bob)) == pytest.approx(np.pi / 2, abs=0.02)


KEPLER = """
    let GM = 4 pi^2, g = 0, e = 0.6
    start x = 1 - e, y' = sqrt(GM (1 + e)/(1 - e))
    potential = -GM/sqrt(x^2 + y^2)
    mass sun at=(0, 0)
    mass planet at=(x, y)
    sector sun planet times=0 to 0.1; 0.45 to 0.55
"""


def shaded_pixels(page, time):
    """The number of pixels in the picture that the sectors cover at that time."""
    return page.js(
        """seek(arguments[0]);
        const canvas = new OffscreenCanvas(1400, 1400).getContext('2d');
        const isShown = node => node.tagName == 'svg'
            || (getComputedStyle(node).opacity > 0 && isShown(node.parentNode));
        for (const path of all('.pendulum-sweep path, .pendulum-sector path').filter(isShown)) {
            const m = path.getScreenCTM();
            canvas.setTransform(m.a, m.b, m.c, m.d, m.e, m.f);
            canvas.fill(new Path2D(path.getAttribute('d')));
        }
        const pixels = canvas.getImageData(0, 0, 1400, 1400).data;
        return pixels.reduce((sum, value, n) => n % 4 == 3 ? sum + value / 255 : sum, 0);""",
        float(time),
    )


def test_kepler_s_sectors_grow_at_one_rate_to_equal_areas(chromium):
    page = chromium.show(dynamics(KEPLER, units="AU yr", duration=1, plots="none"))
    sun, planet = page.at_times([0.5], f"[centre(all('.pendulum-bob')[0]), {BOB}]")[0]
    pixels_per_year = np.pi * np.sqrt(1 - 0.6**2) * (abs(planet - sun) / 1.6) ** 2
    first, both = shaded_pixels(page, 0.3), shaded_pixels(page, 0.9)
    assert [first, both - first] == pytest.approx([0.1 * pixels_per_year] * 2, rel=0.01)
    for swept in np.random.default_rng(2).uniform(0, 0.2, 8):
        time = swept if swept < 0.1 else swept + 0.35
        expected = swept * pixels_per_year
        assert shaded_pixels(page, time) == pytest.approx(expected, abs=0.003 * pixels_per_year)


def test_a_line_whose_ends_both_move_sweeps_its_area(chromium):
    body = "mass a at=(t, 0)\nmass b at=(2 t, 1)\nsector a b"
    figure = dynamics(body, duration=1)
    page = chromium.show(figure)
    a, b = page.at_times([0], f"[centre(all('.pendulum-bob')[0]), {BOB}]")[0]
    assert table(figure)["b.x"][-1] == 2
    for time in np.random.default_rng(3).uniform(0, 1, 5):
        assert shaded_pixels(page, time) / abs(b - a) ** 2 == pytest.approx(1.5 * time, abs=0.02)
