"""The controls: real clicks, drags and keys, against a simple model of the clock."""

import random

import pytest
from playing import FRAME, Player, clock, near
from selenium.webdriver import Keys
from support import shared_pendulum

SKIP = 0.4


@pytest.fixture
def browser(any_browser):
    return any_browser


@pytest.fixture
def player(browser):
    return Player(browser.show(clock(autoplay="no")))


def drags_finely(player):
    return bool(player.visible(".pendulum-grip"))


def test_a_random_walk_over_all_controls(player):
    """Each action returns what the clock must then show."""
    chance = random.Random(13)

    def step(now):
        way = chance.choice([1, -1])
        player.click("step" if way > 0 else "step-back")
        return now + way * FRAME

    def keys(now):
        control, size = chance.choice([("steps", FRAME), ("skips", SKIP)])
        ways = chance.choices([1, -1], chance.choice([(3, 1), (1, 3)]), k=7)
        player.press(*(Keys.RIGHT if way > 0 else Keys.LEFT for way in ways), on=control)
        return now + sum(ways) * size

    def mark(now):
        place = chance.choice([place for place in range(50) if abs(place * SKIP - now) > 1])
        player.click("mark", place)
        return place * SKIP

    def drag(now):
        goal = chance.randrange(1, 50) * SKIP
        player.drag(now, (goal + 7) % 20, goal)
        assert player.time == near(player.on_rail(goal)[1], 0.06), "the time at that whole pixel"
        return player.time

    def restart(now):
        player.click("restart") if chance.random() < 0.5 else player.press(" ", on="restart")
        return 0

    def play(now):
        speed = chance.choice([0.25, 0.5, 1, 2, 4])
        player.speed(speed)
        shown, before = player.reading()
        assert shown == near(now)
        player.click("play")
        player.press(" ", on="toggle")
        shown, after = player.reading()
        assert 0 < (shown - now) % 20 <= speed * (after - before)
        return shown

    now, done = 0, []
    for action in chance.sample([step, step, keys, keys, mark, drag, restart, play] * 3, 24):
        now = action(now) % 20
        done.append(action.__name__)
        assert (player.time - now + 10) % 20 - 10 == near(0), done


def test_steps_are_exact_for_more_than_the_whole_run(browser):
    player = Player(browser.show(clock(autoplay="no", duration=2)), duration=2)
    player.press(Keys.RIGHT * 130, on="steps")
    assert player.time == near(10 * FRAME), "once round"
    for name, clicks, steps in [("step", 9, 19), ("step-back", 25, 114)]:
        browser.js(
            """const place = centre(all(arguments[0]).find(visible));
            for (let i = 0; i < arguments[1]; i++) document.elementFromPoint(...place).click()""",
            f".pendulum-{name}",
            clicks,
        )
        assert player.time == near(steps * FRAME)


def test_keys_act_from_the_present_also_after_a_click_on_the_timeline(player):
    player.click("mark", 10)
    player.press(Keys.RIGHT)
    assert player.time == near(4 + SKIP)
    player.click("play")
    player.click("pause")
    paused = player.time
    player.press(Keys.RIGHT, on="skips")
    player.press(Keys.LEFT, on="steps")
    assert player.time == near(paused + SKIP - FRAME)
    player.click("mark", 50)
    assert player.time == near(20)
    player.click("restart")
    tip, bob = player.page.js(
        "return [tip(all('.pendulum-trail')[0]), centre(all('.pendulum-bob')[1])]"
    )
    assert tip == pytest.approx(bob, abs=1), "the trail is cleared"


def test_the_picture_follows_a_drag_that_is_the_first_touch(player):
    player.drag(0, 3, 7.1, release=False)
    expected = near(player.on_rail(7.1)[1], 0.03) if drags_finely(player) else near(7.2)
    assert player.time == expected
    pointer = player.pointer()
    pointer.pointer_action.pointer_up()
    pointer.perform()
    assert player.time == expected


@pytest.mark.realtime
def test_the_tab_key_reaches_everything(player):
    def press(*keys):
        player.press(*keys)
        assert player.page.js(
            "return all('.pendulum-bar > *').some(c => getComputedStyle(c).outlineStyle == 'solid')"
        )

    press(Keys.TAB, Keys.SPACE, Keys.SPACE, Keys.ENTER)
    press(Keys.TAB, Keys.SPACE)
    assert player.time == near(0)
    press(Keys.TAB, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert player.time == near(2 * FRAME)
    press(Keys.TAB, Keys.RIGHT, Keys.RIGHT)
    assert player.time == near(2 * SKIP + 2 * FRAME)
    assert player.page.js("return scrollX") == 0
    press(Keys.TAB, Keys.RIGHT)
    player.click("play")
    assert player.rate == near(2, 0.1)


def test_touch_on_a_phone(chromium):
    player = Player(chromium.emulate(width=360).show(clock()))
    for control in player.visible(".pendulum-bar label:not(.pendulum-mark)"):
        assert min(control.size.values()) >= 30
    for name in ("pause", "step"):
        player.click(name, kind="touch")
    player.click("mark", 40, kind="touch")
    assert player.time == near(16)
    player.click("step-back", kind="touch")
    assert player.time == near(16 - FRAME)
    player.drag(16, 13, 9, 5.1, kind="touch")
    assert player.time == near(player.on_rail(5.1)[1], 0.04)
    player.settle(15)  # The knob counts as held for a moment after it last moved.
    for name in ("restart", "step"):
        player.click(name, kind="touch")
    assert player.time == near(FRAME)


@pytest.mark.parametrize(("width", "most"), [(756, 44), (360, 70), (310, 70)])
def test_the_bar_is_low_and_the_same_from_right_to_left(chromium, width, most):
    html = clock(autoplay="no", width="740px").html().replace("<html", "<html dir=rtl")
    player = Player(chromium.emulate(width=width).show(html))
    assert player.visible(".pendulum-bar")[0].size["height"] <= most
    assert chromium.js("return document.documentElement.scrollWidth") == width
    player.drag(0, 4, 8)
    player.press(Keys.RIGHT, on="skips")
    assert player.time == near(8 + SKIP, 0.06)


def test_the_timeline_shows_progress_and_the_reliable_time(browser):
    player = Player(browser.show(shared_pendulum("chaotic", integrator="rk4", autoplay="no")))
    player.click("mark", 10)
    rail, knob, unsure = (
        browser.js(f"return all('.pendulum-{name}')[0].getBoundingClientRect().toJSON()")
        for name in ("rail", "knob", "unsure")
    )
    assert (unsure["x"] + 1 - rail["x"]) / rail["width"] == near(16.13 / 20, 0.005)
    assert (knob["x"] + 6 - rail["x"]) / rail["width"] == near(0.2, 0.005)


def test_a_finger_slides_from_anywhere_on_the_rail(chromium):
    player = Player(chromium.emulate(width=360, touch=True).show(clock(autoplay="no")))
    player.settle(15)  # For a moment after the page has loaded, no slide is noticed.
    player.drag(14, 12, 9, 5.1, kind="touch")
    assert player.time == near(player.on_rail(5.1)[1], 0.04)
    player.settle(15)
    player.click("mark", 40, kind="touch")
    assert player.time == near(16, 0.1)


def test_a_touch_of_the_knob_leaves_it_where_it_is(player):
    player.click("mark", 30)
    player.drag(12, 12)
    assert player.time == near(12, 0.06)
