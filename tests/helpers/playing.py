"""Works the real controls of a figure, and reads the time from where its bob really is."""

import time
from functools import cache

import numpy as np
import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from support import pendulum

FRAME = 1 / 60
FRAMES = """const [count, done] = arguments;
    (function wait(left) { left ? requestAnimationFrame(() => wait(left - 1)) : done() })(count)"""

# Chromium keeps a tapped control pressed for 0.15 s, and two presses that overlap count as one.
RELEASED = """const [done] = arguments;
    (function wait() {
      document.querySelector('.pendulum-bar :active') ? requestAnimationFrame(wait) : done()
    })()"""
# A wait that grows with the load, and the time of each running track.
RUNNING = """
    const frames = async count => { while (count--) await new Promise(requestAnimationFrame) };
    const running = () => document.getAnimations()
      .filter(one => one.animationName?.startsWith('pendulum-running'))
      .map(one => one.currentTime);"""


@cache
def clock(**options):
    """A weightless, straight pendulum that takes 24 s for a turn: its angle tells the time."""
    still = {"g": 0, "omega1": 15, "omega2": 15, "theta1": 30, "theta2": 30, "plots": "none"}
    return pendulum(**still | {"explanation": "none", "width": "600px"} | options)


def wait_until(condition):
    """The deadline only ends a test that fails, so it is long enough for a busy machine."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline


def settle(page, frames=3):
    """Waits for that many frames, which take longer the busier the machine is."""
    page.driver.execute_async_script(FRAMES, frames)
    return page


def near(seconds, within=0.004):
    return pytest.approx(seconds, abs=within)


class Player:
    def __init__(self, page, index=0, duration=20):
        self.page, self.duration = page, duration
        self.root = page.driver.find_elements("css selector", ".pendulum-figure")[index]
        self.settle()

    def settle(self, frames=3):
        settle(self.page, frames)

    def visible(self, selector):
        return self.page.js("return all(...arguments).filter(visible)", selector, self.root)

    def pointer(self, kind="mouse"):
        return ActionBuilder(self.page.driver, mouse=PointerInput(kind, kind), duration=0)

    def click(self, name, index=0, kind="mouse"):
        """Clicks where that control is, whatever lies on top."""
        x, y = self.page.js(
            """const [selector, root, index] = arguments;
            const target = all(selector, root).filter(visible).at(index);
            target.scrollIntoView({block: 'nearest'});
            return centre(target)""",
            f".pendulum-{name}",
            self.root,
            index,
        )
        pointer = self.pointer(kind)
        pointer.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        pointer.perform()
        self.settle()
        if kind == "touch":
            self.page.driver.execute_async_script(RELEASED)
            self.settle(1)

    def on_rail(self, seconds):
        """The pixel of the timeline at that time, and the time at that pixel."""
        box = self.page.js(
            "return all('.pendulum-timeline', arguments[0])[0].getBoundingClientRect().toJSON()",
            self.root,
        )
        x = round(box["x"] + box["width"] * seconds / self.duration)
        return (x, round(box["y"] + box["height"] / 2)), (x - box["x"]) / box[
            "width"
        ] * self.duration

    def drag(self, *times, kind="mouse", release=True):
        pointer = self.pointer(kind)
        first, *rest = (self.on_rail(seconds)[0] for seconds in times)
        pointer.pointer_action.move_to_location(*first).pointer_down().pause(0.05)
        for place in rest:
            pointer.pointer_action.move_to_location(*place).pause(0.05)
        if release:
            pointer.pointer_action.pointer_up()
        pointer.perform()
        self.settle()

    def speed(self, speed):
        self.click("speeds label", [0.25, 0.5, 1, 2, 4].index(speed))

    def press(self, *keys, on=None):
        """``on`` names the control that gets the focus first, as by the Tab key."""
        if on:
            self.page.js(
                """all(arguments[0], arguments[1]).filter(visible)
                .find(input => input.type != 'radio' || input.checked).focus()""",
                f".pendulum-{on} input",
                self.root,
            )
        ActionChains(self.page.driver).send_keys(*keys).perform()
        self.settle()

    def reading(self):
        """The time that the picture shows, the knob's, and the browser's own."""
        self.settle(1)
        points, knob, now = self.page.js(
            """const [rail, knob] = all('.pendulum-rail, .pendulum-knob', arguments[0])
              .map(part => part.getBoundingClientRect());
            return [all('.pendulum-pivot, .pendulum-bob', arguments[0]).map(centre),
              rail?.width ? (knob.x + knob.height / 2 - rail.x) / rail.width : null,
              document.timeline.currentTime / 1000]""",
            self.root,
        )
        pivot, _, bob = np.array(points) @ [1j, 1]
        shown = np.degrees(np.angle(bob - pivot)) % 360 / 15 - 2
        # While a figure plays, its bar moves a tenth of a second at a time.
        if knob is not None:
            ahead = (knob * self.duration - shown + 1) % self.duration - 1
            assert ahead == near(0, 0.11), f"the picture is at {shown}, {knob=}"
        return shown, now

    @property
    def time(self):
        return self.reading()[0]

    @property
    def rate(self):
        return self.rate_over(0.25)

    def rate_over(self, seconds):
        """The median of several readings, since WebKit's picture is now and then a frame late."""
        before = np.array([self.reading() for _ in range(3)])
        time.sleep(seconds)
        shown, real = ([self.reading() for _ in range(3)] - before).T
        return np.median(shown / real)
