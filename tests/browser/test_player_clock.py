"""When a figure plays. Rates are measured on the browser's own clock, so load matters little."""

import itertools
import time

import numpy as np
import pytest
from playing import FRAME, RUNNING, Player, clock, near, settle, wait_until
from selenium.webdriver import Keys
from support import shared_pendulum, soup

STRICT_POLICY = "<meta http-equiv='Content-Security-Policy' content=\"default-src 'self'\">"
NOW = "return performance.now() / 1000"
HIDING_PLACES = {
    "far below": ("<div style='height:4000px'></div>", "scrollTo(0, 9999)"),
    "dropdown": ("<details><summary>More</summary>", "all('details')[0].open = true"),
    "tab": ("<div hidden>", "all('div')[0].hidden = false"),
}


@pytest.fixture
def browser(any_browser):
    return any_browser


@pytest.mark.realtime
def test_pause_seek_and_speed_while_playing(browser):
    player = Player(browser.show(clock()))
    assert player.rate == near(1, 0.1)
    shown, before = player.reading()
    player.click("pause")
    paused, after = player.reading()
    assert shown <= paused < shown + (after - before) + 0.01, "no jump at the first touch"
    assert player.rate == 0
    assert not player.visible(".pendulum-pause")
    player.click("play")
    for name, index, start in [("restart", 0, 0)] * 2 + [("mark", 40, 16), ("mark", 25, 10)]:
        _, before = player.reading()
        player.click(name, index)
        shown, after = player.reading()
        assert start - 0.01 <= shown <= start + (after - before) + 0.01
    for speed in (0.25, 0.5, 2, 4):
        player.click("restart")
        player.speed(speed)
        assert player.rate == pytest.approx(speed, rel=0.1)


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_figure_starts_when_its_reader_reaches_it(browser, place):
    cover, reach = HIDING_PLACES[place]
    browser.show(clock().html().replace("<main>", f"<main>{cover}"))
    # A view timeline tells nothing before the first frames.
    Player(browser)
    loading = browser.js(NOW)
    # Long enough that a clock which began while the page loaded is too far ahead.
    time.sleep(loading + 0.2)
    reached = browser.js(f"{reach}; {NOW}")
    player = Player(browser)
    wait_until(lambda: player.time > 0.01)
    shown, now = player.reading()
    assert shown < now - reached + loading
    player.click("pause")
    paused = player.time
    player.click("step")
    assert player.time == near(paused + FRAME)


@pytest.mark.parametrize("cut_at", ["<main>", "<animate "])
def test_a_figure_far_below_is_not_restyled(chromium, cut_at):
    """Also if the page arrives in two pieces, with a track in one and its SMIL in the other."""

    def restyles():
        metrics = chromium.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "RecalcStyleCount")

    chromium.driver.execute_cdp_cmd("Performance.enable", {})
    html = clock(plots="phase").html().replace("<main>", f"<main>{HIDING_PLACES['far below'][0]}")
    cut = html.index(cut_at)
    chromium.show("<!doctype html>").js("document.write(arguments[0])", html[:cut])
    settle(chromium, 5)
    chromium.js("document.write(arguments[0]); document.close()", html[cut:])
    player = Player(chromium)
    player.settle(10)
    before = restyles()
    player.settle(20)
    assert restyles() == before


@pytest.mark.realtime
def test_figures_are_independent_and_one_out_of_sight_keeps_its_place(browser):
    page = soup(clock().html())
    figure = page.select_one("figure")
    figure.insert_after(soup(f"<div style='height: 5000px'></div>{figure}"))
    first, second = Player(browser.show(str(page))), Player(browser, 1)
    for name, index in [("pause", 0), ("mark", 40), ("step", 0)]:
        first.click(name, index)
    for _ in range(2):
        browser.js("arguments[0].scrollIntoView()", second.root)
        second.settle()
        # Just after a scroll, a frame may come late.
        assert second.rate_over(1) == near(1, 0.1)
        browser.js("arguments[0].scrollIntoView()", first.root)
        assert first.time == near(16 + FRAME)


def test_picture_and_bar_agree_after_back(browser):
    browser.show(clock()).js("window.kept = true")
    Player(browser)
    for _ in range(2):
        browser.show("<!doctype html><title>Away</title>")
        time.sleep(0.5)
        browser.driver.back()
        assert browser.js("return window.kept"), "the page came from the back/forward cache"
        player = Player(browser)
        wait_until(lambda player=player: player.time < 15)  # The run must not end meanwhile.
        shown, before = player.reading()
        player.click("pause")
        paused, after = player.reading()
        assert shown <= paused < shown + (after - before) + 0.01
        player.click("step")
        player.press(Keys.RIGHT, on="steps")
        assert player.time == near(paused + 2 * FRAME)
        player.click("play")
        # As following a link would.
        browser.js("document.activeElement.blur()")
        player.click("pivot")


def test_a_finished_figure_steps_back_and_plays_again(browser):
    player = Player(browser.show(clock(loop="no", speed=40)))
    for again in (lambda: player.click("play"), lambda: player.press(" ", on="restart")):
        wait_until(lambda: player.visible(".pendulum-play"))
        assert player.time == near(20)
        assert not player.visible(".pendulum-pause")
        player.click("step-back")
        player.press(Keys.LEFT, on="skips")
        assert player.time == near(20 - 0.4 - FRAME)
        again()
    wait_until(lambda: player.visible(".pendulum-play"))
    assert player.time == near(20)


@pytest.mark.parametrize(
    ("controls", "autoplay", "loop"), [*itertools.product([True, False], repeat=3)]
)
def test_controls_autoplay_and_loop(chromium, controls, autoplay, loop):
    figure = clock(controls=controls, autoplay=autoplay, loop=loop, speed=40)
    player = Player(chromium.show(figure))
    assert bool(player.visible(".pendulum-mark")) == controls
    assert bool(player.visible(".pendulum-progress")) != controls
    if autoplay:
        assert bool(player.visible(".pendulum-bar")) == controls
    else:
        assert (player.rate, player.time) == (0, near(0))
        player.click("play")
    if loop:
        # A round takes 30 frames, so two readings may show the same instant, and a rate of 0.
        wait_until(lambda: player.time > 10)
        wait_until(lambda: player.time < 10)
    else:
        wait_until(lambda: player.time == near(20))
        assert player.rate == 0
        assert bool(player.visible(".pendulum-play")) == (controls or not autoplay)


@pytest.mark.realtime
@pytest.mark.parametrize("controls", [True, False])
@pytest.mark.parametrize("engine", ["chromium", "firefox"])
def test_reduced_motion_starts_still(open_browser, engine, controls):
    player = Player(open_browser(engine).reduce_motion().show(clock(controls=controls)))
    assert (player.rate, player.time) == (0, near(0))
    player.click("play")
    assert player.rate == near(1, 0.15)


@pytest.mark.realtime
def test_print_shows_the_whole_run_and_no_bar(chromium):
    player = Player(chromium.show(clock()))
    time.sleep(0.3)
    chromium.emulate(media="print")
    assert (player.rate, player.time) == (0, near(20))
    assert not player.visible(".pendulum-bar")
    chromium.emulate()
    assert player.rate == near(1, 0.1), "and afterwards picture and bar still agree"


def test_the_take_over_does_not_scroll_a_page_at_its_end(browser):
    browser.show(clock(plots="phase phase2 angles", explanation="full", width="700px"))
    settle(browser, 30)
    before = browser.js("scrollTo(0, 9999); return scrollY")
    browser.js("all('.pendulum-pause')[0].click()")
    Player(browser).settle()
    assert browser.js("return scrollY") == before > 0


@pytest.mark.realtime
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
    assert player.visible(".pendulum-bob")[0].value_of_css_property("stroke") == "rgb(0, 105, 170)"


def test_webkit_never_skips_the_content(open_browser):
    """Safari 18.0, which has no view timelines, does not paint SVG text that was once skipped."""
    html = clock().html().replace("(animation-timeline:view())", "(unheard:of)")
    webkit = open_browser("webkit").show(html)
    assert webkit.js("return all('*').every(e => getComputedStyle(e).contentVisibility != 'auto')")


def test_without_view_timelines_webkit_seeks_by_the_marks(open_browser):
    html = clock(autoplay="no").html().replace("(animation-timeline:view())", "(unheard:of)")
    player = Player(open_browser("webkit").show(html))
    assert not player.visible("[type=range]")
    player.press(Keys.TAB * 4, Keys.RIGHT * 6)
    assert player.time == near(6 * 0.4)
    player.click("step-back")
    assert player.time == near(6 * 0.4 - FRAME)


def test_css_and_smil_draw_the_same(browser):
    player = Player(browser.show(shared_pendulum("chaotic", trail="3 s", plots="phase energy")))
    # A seek removes the bar, and the scroll bar must not go with it.
    browser.js("document.documentElement.style.overflowY = 'scroll'")
    state = """[...all('.pendulum-bob').map(centre), ...all('.pendulum-dash').slice(2).map(tip)]
        .map(([x, y]) => [x, y + scrollY])
        .concat(all('.pendulum-opacity').map(part => [10 * getComputedStyle(part).opacity, 0]))"""
    running = browser.js(
        f"""for (const animation of document.getAnimations())
          if (animation.animationName?.startsWith('pendulum-running')) animation.currentTime = 6800;
        return {state}"""
    )
    player.click("pause")
    player.click("mark", 17)
    wound = browser.js(f"return {state}")
    (smil,) = browser.at_times([6.8], state)
    for css in (running, wound):
        assert np.abs(np.array(css) @ [1, -1j] - smil).max() < 0.2


def test_css_and_smil_draw_the_same_fan(browser):
    """Its easings leave out most of their times."""
    player = Player(browser.show(shared_pendulum("chaotic", fan=4, plots="none")))
    browser.js("document.documentElement.style.overflowY = 'scroll'")
    tips = "all('.pendulum-angle circle').map(centre).map(([x, y]) => [x, y + scrollY])"
    player.click("pause")
    player.click("mark", 37)
    player.click("step")
    wound = np.array(browser.js(f"return {tips}")) @ [1, -1j]
    (smil,) = browser.at_times([14.8 + FRAME], tips)
    assert np.abs(wound - smil).max() < 0.2


def test_a_page_that_arrives_in_pieces_keeps_its_parts_in_step(browser):
    html = shared_pendulum("chaotic", fan=4, plots="none").html()
    cut = html.index("<g", html.index("pendulum-track", html.index("<body")) + 3000)
    browser.show("<!doctype html><title>Empty</title>")
    times = browser.driver.execute_async_script(
        f"""const [first, rest, done] = arguments;
        {RUNNING}
        document.open();
        document.write(first);
        frames(10)
          .then(() => {{ document.write(rest); document.close(); return frames(10) }})
          .then(() => done(running()))""",
        html[:cut],
        html[cut:],
    )
    assert len(times) >= 8
    assert min(times) > 0
    assert np.ptp(times) < 1


def is_still(player):
    before = player.time
    player.settle(5)
    return player.time == near(before, 1e-4) and not player.visible(".pendulum-pause")


def plays(player):
    before = player.time
    wait_until(lambda: abs(player.time - before) > 0.02)
    return bool(player.visible(".pendulum-pause"))


@pytest.mark.parametrize("autoplay", [True, False])
def test_a_step_pauses_and_play_goes_on(browser, autoplay):
    player = Player(browser.show(clock(autoplay=autoplay)))
    if not autoplay:
        player.click("play")
    steps = [lambda: player.click("step"), lambda: player.press(Keys.LEFT, on="steps")]
    for step in [*steps, *reversed(steps)]:
        wait_until(lambda: player.time > 0.1)
        step()
        assert is_still(player)
        paused = player.time
        player.click("step")
        assert player.time == near(paused + FRAME)
        assert is_still(player)
        player.click("play")
        assert plays(player)
    player.press(Keys.RIGHT, on="skips")
    assert plays(player), "a skip does not pause"


def test_at_normal_speed_no_track_is_wound(browser):
    """Winding them in every frame is what would make a figure slow."""
    timings = """return document.getAnimations()
      .filter(one => one.effect.target.matches('.pendulum-track'))
      .map(one => [one.playState, one.effect.getTiming().delay])"""
    player = Player(browser.show(clock()))
    for actions in (["pause", "play"], ["step", "play"], ["mark"], ["restart"]):
        player.speed(2)
        player.speed(1)
        for name in actions:
            player.click(name, 30 if name == "mark" else 0)
        player.settle(12)
        before = browser.js(timings)
        assert plays(player)
        assert {state for state, _ in before} == {"running"}
        assert browser.js(timings) == before


def test_a_click_that_presses_nothing_seeks_all_the_same(browser):
    player = Player(browser.show(clock()))
    for mark in (0, 10, 30):
        wait_until(lambda: player.time > 0.3)
        player.click("step")
        browser.js("all('.pendulum-mark')[arguments[0]].click()", mark)
        player.settle(5)
        assert player.time == near(0.4 * mark)
        player.click("play")


def test_the_focus_stays_when_a_run_ends(browser):
    player = Player(browser.show(clock(loop="no", speed=1.5, autoplay="no")))
    player.click("mark", 47)
    player.press(" ", on="toggle")
    wait_until(lambda: player.visible(".pendulum-again"))
    player.settle(5)
    assert browser.js("return document.activeElement.matches('.pendulum-toggle > input')")
    player.press(Keys.TAB, Keys.SPACE)
    wait_until(lambda: 0.1 < player.time < 19)


def test_on_a_phone_it_plays_when_its_motion_is_seen(chromium):
    gap = "<main><div style='height:660px'></div>"
    html = clock(plots="phase angles energy").html().replace("<main>", gap)
    player = Player(chromium.emulate(width=360, height=740).show(html))
    bar_shows = "return all('.pendulum-bar')[0].getBoundingClientRect().top < 740"
    player.settle(10)
    assert player.time == near(0, 0.05)
    assert not chromium.js(bar_shows), "it would say that the figure plays"
    chromium.js("scrollTo(0, 270)")
    wait_until(lambda: player.time > 0.1)
    assert chromium.js(bar_shows)
    player.click("pause")
    chromium.js("scrollTo(0, 10)")
    player.settle()
    player.click("play")
    assert chromium.js("return scrollY") == 10
    assert plays(player), "a press on Play wins"
