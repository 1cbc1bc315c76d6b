"""Clicks real controls and reads the time from where the bob really is."""

import itertools
import time

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from support import pendulum, soup

pytestmark = pytest.mark.realtime

FRAME = 1 / 60
STRICT_POLICY = "<meta http-equiv='Content-Security-Policy' content=\"default-src 'self'\">"


def clock(**options):
    """A weightless, straight pendulum that takes 24 s for a turn: its angle tells the time."""
    return pendulum(**{"g": 0, "omega1": 15, "omega2": 15, "theta1": 30, "theta2": 30} | options)


class Player:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.driver.find_elements("css selector", ".pendulum-figure")[index]

    def visible(self, selector):
        return self.page.js("return all(...arguments).filter(visible)", selector, self.root)

    def click(self, name, index=0):
        self.visible(f".pendulum-{name}")[index].click()

    def speed(self, text):
        next(
            label for label in self.visible(".pendulum-speeds label") if label.text == text
        ).click()

    def reading(self):
        """The time that the picture shows, and the browser's own, after two frames."""
        self.page.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )
        points, now = self.page.js(
            "return [all('.pendulum-pivot, .pendulum-bob', arguments[0]).map(centre),"
            " document.timeline.currentTime / 1000]",
            self.root,
        )
        pivot, _, bob = np.array(points) @ [1j, 1]
        return np.degrees(np.angle(bob - pivot)) % 360 / 15 - 2, now

    @property
    def time(self):
        return self.reading()[0]

    @property
    def rate(self):
        before = np.array(self.reading())
        time.sleep(0.5)
        shown, real = self.reading() - before
        return shown / real


def near(seconds, within=0.004):
    return pytest.approx(seconds, abs=within)


@pytest.fixture
def player(browser):
    return Player(browser.show(clock()))


def test_pause_freezes_and_play_goes_on(player):
    assert player.rate == near(1, 0.15)
    shown, before = player.reading()
    player.click("pause")
    paused, after = player.reading()
    assert shown - 0.1 < paused < shown + (after - before) + 0.1, "no jump as CSS takes over"
    picture = player.page.driver.find_element("css selector", ".pendulum-panels")
    frozen = picture.screenshot_as_png
    assert player.rate == 0
    assert picture.screenshot_as_png == frozen
    assert not player.visible(".pendulum-pause")
    _, before = player.reading()
    player.click("play")
    shown, after = player.reading()
    assert paused <= shown < paused + (after - before) + 0.05
    assert player.rate == near(1, 0.15)


def test_the_take_over_does_not_scroll_a_page_at_its_end(browser):
    browser.show(clock(plots="phase phase2 angles", width="700px"))
    time.sleep(0.5)
    before = browser.js("scrollTo(0, 9999); return scrollY")
    browser.js("all('.pendulum-pause')[0].click()")
    Player(browser).reading()
    assert browser.js("return scrollY") == before > 0


def test_seek_step_and_restart_in_any_order(player):
    player.click("pause")
    for _ in range(2):
        player.click("mark", 20)
        assert player.time == near(8)
        for step in (1, 2, 3):
            player.click("step")
            assert player.time == near(8 + step * FRAME)
        player.click("mark", 5)
        assert player.time == near(2)
        for _ in range(3):
            player.click("step")
            player.click("restart")
            assert player.time == near(0)
    tip, bob = player.page.js(
        "return [tip(all('.pendulum-trail')[0]), centre(all('.pendulum-bob')[1])]"
    )
    assert tip == pytest.approx(bob, abs=1), "the trail is cleared"
    player.click("mark", 5)
    assert player.time == near(2)
    player.click("mark", 50)
    assert player.time == near(20)


def test_seek_and_restart_while_playing(player):
    for name, index, start in [("restart", 0, 0)] * 2 + [("mark", 25, 10)] * 2:
        time.sleep(0.7)
        _, before = player.reading()
        player.click(name, index)
        shown, after = player.reading()
        assert start - 0.01 <= shown <= start + (after - before) + 0.05
    assert player.rate == near(1, 0.15)


def test_steps_go_on_past_the_end_of_their_ring(browser):
    player = Player(browser.show(clock(autoplay="no")))
    box = browser.js("return centre(all('.pendulum-steps')[0])")
    browser.js(
        """for (let i = 0; i < 250; i++)
        document.elementFromPoint(...arguments[0]).click()""",
        box,
    )
    assert player.time == near(250 * FRAME)


def test_speed_changes_without_a_jump(player):
    for speed in (4, 0.25, 2, 0.5, 1):
        player.speed(f"{speed:g}×")
        assert player.rate == pytest.approx(speed, rel=0.2)
    player.click("pause")
    paused = player.time
    player.speed("0.25×")
    assert player.time == near(paused)


def test_the_keyboard_reaches_everything(player):
    def press(*keys):
        for key in keys:
            ActionChains(player.page.driver).send_keys(key).perform()
        assert player.page.js(
            "return all('.pendulum-bar > *').some(c => getComputedStyle(c).outlineStyle == 'solid')"
        )

    press(Keys.TAB, Keys.SPACE, Keys.ENTER)
    assert player.rate == 0
    press(Keys.TAB, Keys.SPACE)
    assert player.time == near(0)
    press(Keys.TAB, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert player.time == near(2 * FRAME)
    press(Keys.TAB, Keys.RIGHT, Keys.RIGHT)
    assert player.time == near(0.8, 3 * FRAME)
    press(Keys.TAB, Keys.RIGHT)
    player.click("play")
    assert player.rate == pytest.approx(2, rel=0.2)


def test_touch_on_a_phone(chromium):
    player = Player(chromium.emulate(width=360).show(clock()))

    def tap(name, index=0):
        finger = ActionBuilder(chromium.driver, mouse=PointerInput("touch", "finger"))
        finger.pointer_action.move_to(player.visible(f".pendulum-{name}")[index])
        finger.pointer_action.pointer_down().pause(0.05).pointer_up().pause(0.3)
        finger.perform()

    for control in player.visible(".pendulum-bar label:not(.pendulum-mark, .pendulum-laps *)"):
        assert min(control.size.values()) >= 24
    tap("pause")
    tap("step")
    tap("mark", 25)
    assert player.time == near(10, 0.41)
    tap("restart")
    tap("step")
    assert player.time == near(FRAME)


def test_figures_are_independent_and_keep_time_off_screen(browser):
    page = soup(clock().html())
    figure = page.select_one("figure")
    figure.insert_after(soup(f"<div style='height: 5000px'></div>{figure}"))
    first, second = Player(browser.show(str(page))), Player(browser, 1)
    first.click("pause")
    first.click("mark", 40)
    time.sleep(1)
    browser.js("arguments[0].scrollIntoView()", second.root)
    assert second.rate == near(1, 0.15)
    second.speed("1×")
    second.click("step")
    browser.js("arguments[0].scrollIntoView()", second.root)
    smil, before = browser.js(
        "return [all('.pendulum-panel svg', arguments[0])[0].getCurrentTime(),"
        " document.timeline.currentTime / 1000]",
        second.root,
    )
    later, after = second.reading()
    assert later > 1.5
    assert later == near(smil + after - before, 0.15)
    browser.js("arguments[0].scrollIntoView()", first.root)
    assert first.time == near(16)


@pytest.mark.parametrize(
    ("controls", "autoplay", "loop"), [*itertools.product([True, False], repeat=3)]
)
def test_controls_autoplay_and_loop(chromium, controls, autoplay, loop):
    figure = clock(controls=controls, autoplay=autoplay, loop=loop, speed=20, plots="none")
    player = Player(chromium.show(figure))
    assert bool(player.visible(".pendulum-mark")) == controls
    assert bool(player.visible(".pendulum-progress")) != controls
    if autoplay:
        assert bool(player.visible(".pendulum-pause")) == controls
    else:
        assert (player.rate, player.time) == (0, near(0))
        player.click("play")
    time.sleep(1.1)
    assert (player.rate != 0) if loop else (player.time == near(20))


@pytest.mark.parametrize("controls", [True, False])
@pytest.mark.parametrize("engine", ["chromium", "firefox"])
def test_reduced_motion_starts_still(open_browser, engine, controls):
    if engine == "firefox":
        page = open_browser(engine, reduced_motion=True)
    else:
        page = open_browser(engine).emulate(prefers_reduced_motion="reduce")
    player = Player(page.show(clock(controls=controls)))
    assert (player.rate, player.time) == (0, near(0))
    player.click("play")
    assert player.rate == near(1, 0.15)


def test_print_shows_the_whole_run_and_no_bar(chromium):
    player = Player(chromium.emulate(media="print").show(clock()))
    assert (player.rate, player.time) == (0, near(20))
    assert not player.visible(".pendulum-bar")


def test_the_timeline_shows_progress_and_the_reliable_time(browser):
    player = Player(browser.show(pendulum("chaotic", integrator="rk4", autoplay="no")))
    player.click("mark", 10)
    player.reading()
    rail, knob, unsure = (
        browser.js(f"return all('.pendulum-{name}')[0].getBoundingClientRect().toJSON()")
        for name in ("rail", "knob", "unsure")
    )
    assert (unsure["x"] + 1 - rail["x"]) / rail["width"] == near(16.13 / 20, 0.005)
    assert (knob["x"] + 6 - rail["x"]) / rail["width"] == near(0.2, 0.005)


@pytest.mark.parametrize("obstacle", ["policy", "old browser", "no stylesheet"])
def test_without_the_take_over_it_moves_and_shows_no_control(browser, obstacle):
    page = soup(clock(autoplay="no").html())
    css = page.style.extract().text
    css = {"policy": css, "old browser": css.replace(":user-valid", ":unheard-of")}.get(
        obstacle, ""
    )
    (browser.folder / "style.css").write_text(css)
    policy = STRICT_POLICY if obstacle == "policy" else ""
    page.head.append(soup(f"{policy}<link rel=stylesheet href=style.css>"))
    player = Player(browser.show(str(page)))
    assert player.rate == near(1, 0.15)
    assert not player.visible("label")
    assert player.visible(".pendulum-progress")
    assert player.visible(".pendulum-bob")[0].value_of_css_property("fill") == "rgb(0, 105, 170)"


def test_css_and_smil_draw_the_same(browser):
    player = Player(browser.show(pendulum("chaotic", trail="3 s", plots="phase energy")))
    state = """[...all('.pendulum-bob').map(centre), ...all('.pendulum-dash').slice(2).map(tip),
        ...all('.pendulum-opacity').map(part => [10 * getComputedStyle(part).opacity, 0])]"""
    browser.js("all('.pendulum-bar')[0].scrollIntoView({block: 'center'})")
    (smil,) = browser.at_times([6.8], state)
    player.click("pause")
    player.click("mark", 17)
    player.reading()
    (css,) = browser.at_times([1], state)
    assert np.abs(css - smil).max() < 0.2
