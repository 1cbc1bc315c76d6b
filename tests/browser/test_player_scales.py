"""The clock, the steps and the timeline, on runs of very different lengths."""

import re
from functools import cache

import pytest
from playing import Player, wait_until
from selenium.webdriver import Keys
from support import dynamics

READOUT = """const style = getComputedStyle(all('.pendulum-readout')[0], '::before');
    return [style.counterReset, style.content]"""


@cache
def runner(duration, **options):
    """A mass that goes steadily from one anchor to the other, so that its place tells the time."""
    body = f"anchor a at=(0, 0.1)\nanchor b at=(1, 0.1)\nmass m at=(t/{duration}, 0)"
    options = {"trail": "none", "explanation": "none", "autoplay": "no"} | options
    return dynamics(body, duration=duration, **options)


class Runner(Player):
    def __init__(self, page, duration, **options):
        super().__init__(page.show(runner(duration, **options)), duration=duration)

    def reading(self):
        self.settle(1)
        (start, _), (end, _), (place, _) = self.page.js(
            "return all('.pendulum-pivot, .pendulum-bob').map(centre)"
        )
        now = self.page.js("return document.timeline.currentTime / 1000")
        return (place - start) / (end - start) * self.duration, now

    @property
    def face(self):
        """The numbers before and after the clock's point, its decimals and its unit."""
        counters, content = self.page.js(READOUT)
        whole, part = (re.search(rf"{name}\D+(\d+)", counters)[1] for name in ("whole", "part"))
        face = self.visible(".pendulum-readout")[0]
        decimals = int(face.get_attribute("data-decimals"))
        assert (f"pendulum-{decimals}" in content) == bool(decimals)
        return f"{whole}.{int(part):0{decimals}} {face.get_attribute('data-unit')}"


@pytest.mark.parametrize(
    ("duration", "step", "faces"),
    [
        (0.02, 1e-4, ["5.2 ms", "5.5 ms", "20.0 ms"]),
        (2, 1 / 60, ["0.52 s", "0.57 s", "2.00 s"]),
        (600, 1 / 60, ["156.0 s", "156.1 s", "600.0 s"]),
    ],
)
def test_the_clock_and_the_steps_suit_the_run(any_browser, duration, step, faces):
    player = Runner(any_browser, duration)
    within = 2e-4 * duration
    player.click("mark", 13)
    assert (player.time, player.face) == (pytest.approx(0.26 * duration, abs=within), faces[0])
    player.click("step")
    player.press(Keys.RIGHT * 3, on="steps")
    if duration == 600:
        assert player.face == faces[1], "156.067 is rounded up"
    player.click("step-back")
    assert player.time == pytest.approx(0.26 * duration + 3 * step, abs=within)
    assert duration == 600 or player.face == faces[1]
    player.click("mark", 50)
    assert player.face == faces[2]


@pytest.mark.parametrize(("duration", "speed"), [(0.02, 0.001), (2, 0.1), (600, 30)])
def test_it_plays_on_from_a_pause_a_step_and_a_seek(any_browser, duration, speed):
    player = Runner(any_browser, duration, speed=speed)
    # The marks are early, so that the run does not end while a busy machine presses Pause.
    for name, index in [("mark", 2), ("step", 0), ("mark", 10)]:
        player.click(name, index)
        start, before = player.reading()
        player.click("play")
        wait_until(lambda start=start: player.time > start)
        playing = player.time
        player.click("pause")
        shown, after = player.reading()
        assert start < playing < shown < start + speed * (after - before)
        number, unit = player.face.split()
        assert float(number) * {"ms": 1e-3, "s": 1}[unit] == pytest.approx(
            shown, abs=duration / 390
        )


def test_after_a_skip_the_clock_and_the_picture_show_the_true_time(browser):
    player = Runner(browser, 4, skip=1)
    player.click("mark", 13)
    assert (player.time, player.face) == (pytest.approx(2.04, abs=0.005), "2.04 s")
