"""Frames per second of each preset with a phone's CPU, once its controls were used."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from frames import COUNT_FRAMES

from sphinx_pendulum import render
from sphinx_pendulum._systems import SYSTEMS

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/helpers"))
from browsers import Page, chromium
from playing import Player

TARGET = 55
WITHOUT_A_TARGET = ("chaos-fan", "string-wave", "mesh-wave")
SLOWDOWN = 4
SECONDS = 1
ROUNDS = 3
# Always the same stretch, from the middle of the run, since a longer trail costs more to draw.
CLICKS = [("pause", 0), ("mark", 25), ("step", 0), ("play", 0)]


def measure():
    """The variable PRESETS may name the only presets to measure."""
    wanted = os.environ.get("PRESETS", "").split()
    rates = []
    with tempfile.TemporaryDirectory() as folder, chromium() as driver:
        page = Page(driver, Path.as_uri, Path(folder))
        for name in SYSTEMS:
            for preset in SYSTEMS[name].presets:
                if wanted and preset not in wanted:
                    continue
                html = render(name, {"preset": preset}).html()
                if 'class="pendulum-timeline"' not in html:
                    continue
                rate = _rate(page, html)
                print(f"{name:16}{preset:20}{rate:3.0f} frames/s", flush=True)
                if preset not in WITHOUT_A_TARGET:
                    rates.append(rate)
    if rates:
        print(
            f"{sum(rate >= TARGET for rate in rates)} of {len(rates)} presets reach {TARGET}."
            f" The median is {statistics.median(rates):.0f}, and the least {min(rates):.0f}."
        )


def _rate(page, html):
    """The best of a few rounds, since other work on the machine only ever slows them."""
    player = Player(page.show(html))
    if player.visible(".pendulum-play"):
        player.click("play")
    for name, index in CLICKS:
        player.click(name, index)
    page.driver.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    best = 0
    for _ in range(ROUNDS):
        best = max(best, page.driver.execute_async_script(COUNT_FRAMES, SECONDS))
        if best >= TARGET:
            break
    page.driver.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": 1})
    return best
