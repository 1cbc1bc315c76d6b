import numpy as np
import pytest
from playing import settle, wait_until
from selenium.webdriver import ActionChains, Keys
from support import pendulum, shared_pendulum

SHOWN = "all(arguments[0]).filter(node => node.getBoundingClientRect().width > 0)"


def shown(page, selector):
    return page.js(
        f"return {SHOWN}.map(node => node.textContent.replaceAll('\\xa0', ' '))", selector
    )


def choose(page, text):
    says = "chip => chip.innerText.replaceAll('\\xa0', ' ').trim() == arguments[1]"
    page.js(f"return {SHOWN}.find({says})", ".pendulum-chip", text).click()


def bobs(page):
    settle(page)
    return np.array(page.js(f"return {SHOWN}.map(centre)", ".pendulum-pivot, .pendulum-bob")) @ [
        1j,
        1,
    ]


def test_the_picker_shows_one_run_with_its_own_note(browser):
    vary = "theta1 = 20; 100 | l1 = 1; 2"
    browser.show(
        shared_pendulum(vary=vary, layout="picker", duration=2, autoplay="no", plots="none")
    )
    lengths = []
    for first, second in [("20°", "1 m"), ("100°", "1 m"), ("100°", "2 m")]:
        choose(browser, first)
        choose(browser, second)
        pivot, upper, _ = bobs(browser)
        assert np.degrees(np.angle(upper - pivot)) == pytest.approx(int(first[:-1]), abs=0.2)
        lengths.append(abs(upper - pivot) / int(second[0]))
        (setup,) = [text for text in shown(browser, ".pendulum-prose p") if "Setup" in text]
        assert f"θ₁ = {first}" in setup
    assert np.ptp(lengths) < 0.1, "one scale"


def test_a_picked_run_moves_and_the_surprise_is_another_one(browser):
    vary = "l1 = 1; 2 | seed = 1; 2; 3; 4; 5"
    browser.show(shared_pendulum(vary=vary, layout="picker", plots="none", duration=3))
    button = browser.driver.find_element("css selector", ".pendulum-surprise")

    def picked():
        """The chips that are lit, which must be those of the one run that shows."""
        lit, runs = browser.js(
            """return [all('.pendulum-chip').flatMap((chip, place) =>
                getComputedStyle(chip).backgroundColor == 'rgba(0, 0, 0, 0)' ? [] : [place]),
              all('.pendulum-player .pendulum-panels').filter(visible)
                .map(panels => panels.closest('[class^=pendulum-if]').className)]"""
        )
        first, second = lit
        assert runs == [f"pendulum-if-first{first} pendulum-if-second{second - 2}"]
        return first, second - 2

    choose(browser, "2 m")
    picks = [picked()]
    for press in range(12):
        keys = ActionChains(browser.driver)
        (keys.send_keys(Keys.SPACE) if press % 4 else keys.click(button)).perform()
        picks.append(picked())
        assert picks[-1] != picks[-2]
    assert {first for first, _ in picks} == {1}
    assert len(set(picks)) > 2
    wait_until(lambda: (bobs(browser) != bobs(browser)).any())
    for seed in (0, 3):
        browser.driver.find_element("css selector", f".pendulum-is-second{seed}").click()
        assert picked() == (1, seed)


def test_tabs_by_mouse_and_keyboard(browser):
    browser.show(
        shared_pendulum("chaotic", explanation="full", duration=1, plots="none", width="300px")
    )
    assert not shown(browser, "math, pre")
    choose(browser, "The physics")
    assert shown(browser, "math")
    assert len(shown(browser, ".pendulum-prose .pendulum-panel")) == 2
    browser.js("all('.pendulum-tab :checked')[0].focus()")
    ActionChains(browser.driver).send_keys(Keys.RIGHT, Keys.RIGHT).perform()
    assert not shown(browser, "math")
    assert shown(browser, "pre")[0].startswith(".. double-pendulum:: chaotic")


def test_the_language_switch_changes_all_text_and_not_the_motion(browser):
    browser.show(shared_pendulum("chaotic", language="en de", explanation="full", autoplay="no"))
    browser.driver.find_elements("css selector", ".pendulum-mark")[10].click()
    before = bobs(browser)
    choose(browser, "Deutsch")
    text = " ".join(shown(browser, "text, p, span[lang]"))
    for german, english in [
        ("Chaotisch", "Chaotic"),
        ("Winkel θ₁", "Angle"),
        ("Von vorn", "Restart"),
    ]:
        assert german in text
        assert english not in text
    after = bobs(browser)
    assert after - after[0] == pytest.approx(before - before[0], abs=0.01)
    assert len(browser.js("return all('.pendulum-player .pendulum-bob')")) == 2


def test_the_details_stay_open_in_another_language(browser):
    browser.show(shared_pendulum("chaotic", language="en de", explanation="full", autoplay="no"))
    browser.driver.find_element("css selector", "summary").click()
    choose(browser, "Deutsch")
    texts = browser.js("return all('details p').filter(visible).map(one => one.textContent)")
    assert [text.split(":")[0] for text in texts[:2]] == ["Aufbau", "Kenngrößen"]


def test_force_arrows_are_to_scale_and_add_up(chromium):
    chromium.show(pendulum(theta1=40, theta2=40, m1=2, show="forces", duration=3))
    ends = """all('.pendulum-arrow').flatMap(arrow => [arrow, all('path', arrow)[1]]).map(node =>
        { const m = node.getScreenCTM(); return [m.e, m.f] })"""
    (points,) = chromium.at_times([0], ends)
    up1, down2, weight1, up2, weight2 = points[1::2] - points[::2]
    newton = abs(weight2) / 9.81
    assert weight1 == pytest.approx(2 * weight2, abs=0.5)
    # Released in line, the bobs start to fall across the rods with g sin θ.
    fall = -9.81 * np.sin(np.radians(40)) * np.exp(1j * np.radians(40)) * newton
    assert up1 + down2 + weight1 == pytest.approx(2 * fall, abs=1.5)
    assert up2 + weight2 == pytest.approx(fall, abs=1.5)
