import numpy as np
import pytest

from sphinx_pendulum import render

TIMES = np.random.default_rng(0).uniform(0, 10, 300)
PARTS = """[
    centre(all('.pendulum-bob')[0]),
    [all('.pendulum-coil')[0].getBoundingClientRect().right, 0],
    [all('.pendulum-damper')[0].getBoundingClientRect().right, 0],
    [all('.pendulum-bob')[0].getBoundingClientRect().left, 0],
    ...all('.pendulum-arrow')
        .map(a => [all('path', a)[1].getScreenCTM().e - a.getScreenCTM().e, 0]),
    ...all('.pendulum-column').map(bar => [bar.getBoundingClientRect().height, 0]),
]"""


def error_at_one_scale(pixels, values):
    pixels, values = np.ravel(pixels), np.ravel(values)
    scale = pixels @ values / (values @ values)
    assert scale * np.abs(values).max() > 50
    return np.abs(pixels - scale * values).max()


def test_mass_arrows_and_bars_follow_the_closed_form(chromium):
    chromium.show(render("spring-mass", {"preset": "resonance"}))
    rate = -1 + 1j * np.sqrt(24)
    free = (3 + 3 / 1j / np.sqrt(24)) * np.exp(rate * TIMES)
    x, v = free.real - 3 * np.cos(5 * TIMES), (rate * free).real + 15 * np.sin(5 * TIMES)
    ticks = chromium.js("""return Object.fromEntries(
        all('.pendulum-wide text', all('.pendulum-panel')[0]).filter(text => centre(text)[0])
        .map(text => [text.textContent, centre(text)[0]]))""")
    mass, coil_end, damper_end, mass_edge, *rest = chromium.at_times(TIMES, PARTS).real.T
    assert np.abs(mass - ticks["0"] - x * (ticks["2"] - ticks["0"]) / 2).max() < 0.5
    assert np.abs(coil_end - mass_edge).max() < 2
    assert np.abs(damper_end - mass_edge).max() < 2
    assert error_at_one_scale(rest[:3], [-25 * x, -2 * v, 30 * np.sin(5 * TIMES)]) < 0.5
    assert error_at_one_scale(rest[3], v) < 0.5
    assert error_at_one_scale(rest[4:], [v**2 / 2, 12.5 * x**2, v**2 / 2 + 12.5 * x**2]) < 0.5


@pytest.mark.parametrize(
    "options", [{"x0": 0, "drive": 30}, {"count": 50, "drive": 5, "language": "de"}]
)
def test_everything_stays_in_view(chromium, options):
    chromium.show(render("spring-mass", options | {"plots": "none"}))
    edges = """[all('.pendulum-panel')[0], ...all('.pendulum-bob, .pendulum-arrow, text')]
        .map(node => node.getBoundingClientRect()).filter(box => box.width)
        .map(box => [box.left, box.right])"""
    code = f"return arguments[0].map(time => {{ seek(time); return {edges} }})"
    for frame, *boxes in chromium.js(code, np.linspace(0.1, 9.9, 40).tolist()):
        assert frame[0] <= np.min(boxes) < np.max(boxes) <= frame[1]
