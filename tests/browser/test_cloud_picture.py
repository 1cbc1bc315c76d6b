"""A cloud in a real browser: where its corners are at any instant."""

import numpy as np
from support import dynamics

SHOWN_CORNERS = """(() => {
    const cloud = all('.pendulum-cloud').find(node => node.getBoundingClientRect().width);
    const [start, ...pictures] = cloud.querySelectorAll('path');
    const onScreen = (path, share) => {
        const point = path.getPointAtLength(share * path.getTotalLength());
        const {x, y} = new DOMPoint(point.x, point.y).matrixTransform(path.getScreenCTM());
        return [x, y];
    };
    const [left, bottom] = onScreen(start, 0);
    const box = start.getBBox();
    const scale = start.getScreenCTM().a;
    // The pictures that are not shown lie far to the sides.
    const [[x, y]] = pictures.map(path => onScreen(path, 0))
        .sort(([one], [other]) => Math.abs(one - left) - Math.abs(other - left));
    return [(x - left) / box.width / scale, (y - bottom) / box.height / scale];
})()"""


def test_a_corner_follows_its_own_orbit(chromium):
    body = "start q = 1\nhamiltonian = p^2/2 + q^2/2"
    page = chromium.show(dynamics(body, cloud="q = 1 to 2; p = 0 to 1", duration="4"))
    times = np.random.default_rng(29).uniform(0, 4, 12)
    corners = 1 + page.at_times(times, SHOWN_CORNERS)
    # A picture is at most a sixtieth of a second old.
    assert np.abs(corners - np.exp(-1j * times)).max() < 1 / 60 + 0.01
