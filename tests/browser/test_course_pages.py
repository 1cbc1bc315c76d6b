import time

import pytest
from support import pendulum, shared_pendulum

pytestmark = pytest.mark.realtime


def image_moves(page):
    shared_pendulum("chaotic").save(page.folder / "figure.svg")
    driver = page.show("<img src=figure.svg width=500>").driver
    time.sleep(0.3)
    before = driver.get_screenshot_as_png()
    time.sleep(0.3)
    return driver.get_screenshot_as_png() != before


def test_the_svg_moves_inside_an_image(browser):
    assert image_moves(browser)


def test_the_svg_honours_reduced_motion(open_browser):
    assert not image_moves(open_browser("firefox").reduce_motion())


def test_two_notebook_cells_do_not_clash(chromium):
    chromium.show("<!doctype html><div></div><div></div>")
    for preset in ("chaotic", "horizontal"):
        cell = pendulum(preset, plots="none", width="240px", explanation="none")._repr_html_()
        chromium.js("all('div:empty:not([class])')[0].innerHTML = arguments[0]", cell)
    chromium.driver.find_element("css selector", ".pendulum-pause").click()
    time.sleep(0.3)
    before = chromium.js("return all('.pendulum-bob').map(centre)")
    time.sleep(0.3)
    after = chromium.js("return all('.pendulum-bob').map(centre)")
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, True, False, False]
