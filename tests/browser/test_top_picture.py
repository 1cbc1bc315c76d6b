"""A solid disc in space: where its face and its marking are, and what covers what."""

import io

import numpy as np
import pytest
from PIL import Image
from support import content, dynamics

BODY = """
anchor front  at=(1.3 sin(t), 0.5, 1.3 cos(t))
anchor back   at=(-1.3 sin(t), -0.5, -1.3 cos(t))
body disc     at=(0, 0, 0)  axis=(1.3 sin(t), 0.5, 1.3 cos(t))  spin={spin} t  shape=disc  size=1
mass moon     at=(1.2 sin(t + 0.3), 0.2, 1.2 cos(t + 0.3))  radius=0.07  color=#00ff00
rod front back  color=#ff0000
"""
OPTIONS = {"duration": 6.3, "speed": 1, "plots": "none", "trail": "none", "camera": "0; 20"}
EYE = np.array([0, np.sin(np.radians(20)), np.cos(np.radians(20))])
SCREEN = np.array([1, 0, 0]) + 1j * np.array([0, EYE[2], -EYE[1]])
LENGTH = np.hypot(1.3, 0.5)
TIMES = np.sort(np.random.default_rng(29).uniform(0, 6.2, 12))
ENDS = "...all('.pendulum-pivot').slice(0, 2).map(centre)"


def axis_at(time):
    return np.array([1.3 * np.sin(time), 0.5, 1.3 * np.cos(time)]) / LENGTH


def placing(front, back, time):
    """Returns the function from a point in space to its place on the screen, with y up."""
    scale = abs(front - back) / abs(2 * LENGTH * axis_at(time) @ SCREEN)
    return lambda point: (front + back) / 2 + scale * (point @ SCREEN)


def side_of(point, time):
    """Returns 1 for a point in front of the disc, −1 behind it, and 0 near its edge."""
    ways = np.linspace(-3, 3, 1201)
    line = point + ways[:, None] * EYE
    along = line @ axis_at(time)
    across = np.linalg.norm(line - along[:, None] * axis_at(time), axis=1)
    inside = ways[(np.abs(along) < 0.1) & (across < 0.9)]
    return 0 if len(inside) < 20 else -np.sign(inside.mean())


def test_the_near_face_and_its_sector_are_where_eulers_angles_put_them(chromium):
    page = chromium.show(dynamics(BODY.format(spin=7), **OPTIONS))
    face = "all('.pendulum-face path')[0]"
    sector = "all('.pendulum-spin path')[0]"
    rim = f"...[...Array(12).keys()].map(n => onScreen({face}, {face}.getTotalLength() * n / 12))"
    middle = f"onScreen({sector}, {sector}.getTotalLength() / 2)"
    rows = page.at_times(TIMES, f"[{ENDS}, {middle}, {rim}]")
    for time, (front, back, marking, *edge) in zip(TIMES, rows, strict=True):
        place = placing(front, back, time)
        axis = axis_at(time)
        nodes = np.array([np.cos(time), 0, -np.sin(time)])
        psi = 7 * time + np.linspace(0, 2 * np.pi, 2000)[:, None]
        spokes = np.cos(psi) * nodes + np.sin(psi) * np.cross(axis, nodes)
        centre = 0.1 * np.sign(axis @ EYE) * axis
        assert np.abs(place(centre + spokes)[:, None] - edge).min(axis=0).max() < 2
        assert abs(place(centre + 0.97 * spokes[0]) - marking) < 2.5


def test_the_axle_and_a_mass_change_places_with_the_disc(chromium):
    page = chromium.show(dynamics(BODY.format(spin=1), **OPTIONS))
    seen = []
    for time in TIMES:
        place = placing(*page.at_times([time], f"[{ENDS}]")[0], time)
        shot = Image.open(io.BytesIO(page.driver.get_screenshot_as_png())).convert("RGB")
        pixels = np.array(shot, int)
        moon = np.array([1.2 * np.sin(time + 0.3), 0.2, 1.2 * np.cos(time + 0.3)])
        probes = [(share * axis_at(time), 0) for share in (-0.7, -0.4, 0.4, 0.7)]
        for point, channel in [*probes, (moon, 1)]:
            row, column = round(-place(point).imag), round(place(point).real)
            patch = pixels[row - 1 : row + 2, column - 1 : column + 2]
            is_covered = channel == 0 and abs(place(point) - place(moon)) < 16
            if (side := side_of(point, time)) and not is_covered:
                lead = patch[..., channel] - np.delete(patch, channel, axis=2).max(axis=2)
                assert (lead.max() > 25) == (side > 0), (time, point)
                seen.append((channel, side))
    assert set(seen) == {(0, 1), (0, -1), (1, 1), (1, -1)}


def test_a_fast_spin_shows_only_its_sense(chromium):
    page = chromium.show(dynamics(BODY.format(spin=-370), **OPTIONS))
    assert not page.js("return all('.pendulum-spin').length")
    arrow = "onScreen(all('.pendulum-blur path')[0], 0)"
    points = page.at_times(np.arange(8) / 60, f"[{arrow}, centre(all('.pendulum-face path')[0])]")
    turns = np.diff(np.unwrap(np.angle(points[:, 0] - points[:, 1]))) / (2 * np.pi)
    assert 60 * turns == pytest.approx(-1.5, abs=0.3)


def test_a_png_hides_the_axle_behind_the_disc():
    def red_pixels(body):
        figure = dynamics(body, **OPTIONS | {"still": "0.6", "duration": 1})
        pixels = np.array(Image.open(io.BytesIO(content(figure, "png"))).convert("RGB"), int)
        return np.count_nonzero(pixels[..., 0] - pixels[..., 2] > 100)

    lines = [line for line in BODY.format(spin=1).splitlines() if not line.startswith("mass")]
    whole = "\n".join(lines)
    near_half = whole.replace("rod front back", "rod front disc")
    assert side_of(-LENGTH * axis_at(0.6), 0.6) < 0
    assert red_pixels(whole) == pytest.approx(red_pixels(near_half), rel=0.05)
    assert red_pixels(whole) > 50
