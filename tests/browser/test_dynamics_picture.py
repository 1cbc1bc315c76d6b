import numpy as np
import pytest
from support import dynamics

# Points along a path on the screen, wherever its groups have put it.
ALONG = """(path => [...Array(41).keys()].map(n => {
    const p = path.getPointAtLength(path.getTotalLength() * n / 40)
        .matrixTransform(path.getScreenCTM());
    return [p.x, p.y];
}))"""
BOB = "centre(all('.pendulum-bob')[0])"


def test_a_disc_turns_as_far_as_it_rolls(browser):
    figure = dynamics(preset="rolling-disc", speed=1, plots="none")
    disc = "all('.pendulum-body circle')[0]"
    point = f"new DOMPoint({disc}.r.baseVal.value).matrixTransform({disc}.getScreenCTM())"
    rim = f"(p => [p.x, p.y])({point})"
    times = np.linspace(0, 2.1, 43)
    centre, edge = browser.show(figure).at_times(times, f"[centre({disc}), {rim}]").T
    radius, slope = np.abs(edge - centre).mean(), np.exp(-1j * np.radians(15))
    rolled = 9.81 * np.sin(np.radians(15)) / 3 * times**2 / 0.25
    assert radius > 20
    assert centre - centre[0] == pytest.approx(radius * rolled * slope, abs=0.6)
    assert edge - centre == pytest.approx(radius * np.exp(-1j * rolled), abs=0.6)


def test_the_bead_stays_on_its_turning_hoop(browser):
    page = browser.show(dynamics(preset="bead-on-hoop", speed=1, duration=2))
    fine = ALONG.replace("41", "601").replace("40", "600")
    points = page.at_times(
        np.linspace(0, 1.99, 23), f"[{BOB}, ...{fine}(all('.pendulum-curve path')[0])]"
    )
    bead, hoop = points[:, :1], points[:, 1:]
    assert np.abs(hoop - bead).min(axis=1).max() < 1.3
    assert np.ptp(np.ptp(hoop.real, axis=1)) > 120


def test_a_wave_has_its_shape_at_every_time(chromium):
    page = chromium.show(dynamics(preset="travelling-wave", plots="none", duration=2))
    shown = "all('.pendulum-curve path').find(p => Math.abs(p.getBoundingClientRect().x) < 900)"
    times = np.arange(0, 2, 1 / 6)
    points = page.at_times(times, f"{ALONG}({shown})")
    scale = np.ptp(points.real) / 6
    x, y = (points.real - points.real.min()) / scale, points.imag - points.imag.mean()
    assert y == pytest.approx(0.3 * scale * np.sin(np.pi * (x - times[:, None])), abs=1.2)
