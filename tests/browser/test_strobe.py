"""A strobe's copies in a real browser: where they stand, and when they appear."""

import numpy as np
from support import dynamics

FLIGHT = """
start x = 0 m, y = 0 m, x' = 9 m/s, y' = 14 m/s
x'' = 0
y'' = -g
mass ball at=(x, y)
floor
stop when y < 0
"""
IS_SHOWN = """(node => {
    for (; node.tagName != 'svg'; node = node.parentNode)
        if (getComputedStyle(node).opacity == 0) return false;
    return true;
})"""


def test_each_copy_appears_at_its_time_where_the_body_was(browser):
    page = browser.show(dynamics(FLIGHT, strobe=0.4, plots="none"))
    copies = "all('.pendulum-strobe .pendulum-bob')"
    instants = 0.4 * np.arange(8)
    (points,) = page.at_times([2.85], f"{copies}.map(centre)")
    scale = np.ptp(points.real) / (9 * 2.8)
    path = 9 * instants + 1j * (14 * instants - 9.81 * instants**2 / 2)
    assert np.abs(points - points[0] - scale * path).max() < 1

    times = np.random.default_rng(26).uniform(0, 2.85, 20)
    counts = page.at_times(times, f"[{copies}.filter({IS_SHOWN}).length, 0]").real
    assert counts.tolist() == (1 + times // 0.4).tolist()
