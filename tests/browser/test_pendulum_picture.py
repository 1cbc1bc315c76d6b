import numpy as np
import pytest
from lab_files import saved, swing
from scipy.special import ellipj, ellipk
from support import table

from sphinx_pendulum import render

PARTS = "['.pendulum-pivot', '.pendulum-bob'].map(part => centre(all(part)[0]))"


def test_the_centre_of_a_bar_follows_jacobis_solution(browser):
    browser.show(render("pendulum", {"shape": "bar", "theta": 120, "duration": 4}))
    times, k = np.linspace(0, 3.99, 57).round(3), np.sin(np.radians(60))
    theta = 2 * np.arcsin(k * ellipj(ellipk(k * k) - np.sqrt(1.5 * 9.81) * times, k * k)[0])
    pivot, centre = browser.at_times(times, PARTS).T
    length = np.abs(centre - pivot).mean()
    assert length > 80
    assert np.abs(centre - pivot + 1j * length * np.exp(1j * theta)).max() < 0.5


def test_a_shaken_pivot_carries_the_bob(chromium):
    figure = render("pendulum", {"preset": "kapitza", "duration": 1, "speed": 1, "plots": "none"})
    run = {name: values[:-1:3] for name, values in table(figure).items()}
    pivot, bob = chromium.show(figure).at_times(run["t"], PARTS).T
    scale = np.abs(bob - pivot).mean()
    assert pivot - pivot[0] == pytest.approx(0.15j * scale * np.sin(50 * run["t"]), abs=0.5)
    assert bob - pivot[0] == pytest.approx(scale * (run["x"] + 1j * run["y"]), abs=1)


def test_the_outline_stands_where_the_real_bob_was(browser, tmp_path):
    rows = np.arange(121) / 30
    data = saved(tmp_path, "t,theta", rows, swing(rows)[0])
    browser.show(render("pendulum", {"l": 0.6, "data": data, "plots": "none"}))
    ring = "centre(all('g circle').find(one => /measured/.test(one.getAttribute('stroke'))))"
    times = np.linspace(0, 3.99, 41).round(3)
    pivot, bob, outline = browser.at_times(times, f"[...{PARTS}, {ring}]").T
    length = np.abs(bob - pivot).mean()
    assert np.abs(outline - pivot + 1j * length * np.exp(1j * swing(times)[0])).max() < 0.6
    assert np.abs(outline - bob).max() > 50
