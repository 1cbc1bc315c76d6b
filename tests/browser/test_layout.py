"""Figures in a column, on a phone, in a cell and in a margin."""

import pytest
from outlines import overlapping
from playing import RUNNING, settle
from support import shared_pendulum

from sphinx_pendulum import render

BOX = "const box = s => all(s)[0].getBoundingClientRect();"
# Each text that shows: its content, its edges, and its size in pixels.
TEXTS = """
    const shows = node => getComputedStyle(node).visibility == 'visible' && node.getBBox().width
      && getComputedStyle(node.closest('.pendulum-progress') ?? node).display != 'none';
    // Labels move, so they are read at a fixed instant and not whenever the page has loaded.
    const windTo = seconds => {
      all('svg').forEach(svg => svg.setCurrentTime(seconds));
      for (const one of document.getAnimations())
        if (one.animationName?.startsWith('pendulum-running')) one.currentTime = 1000 * seconds;
    };
    windTo(0.05);
    const texts = () => all('.pendulum-panel text').filter(shows).map(text => {
      const {left, right, top, bottom} = text.getBoundingClientRect(), trim = (bottom - top) / 6;
      const size = 14.5 * (right - left) / text.getBBox().width;
      return [text.textContent, left + 2, right - 2, top + trim, bottom - trim, size];
    });"""
WORDS = "Some running words of the chapter go here. " * 20
FIGURES = [
    ("spring-mass", {}),
    ("spring-mass", {"preset": "resonance"}),
    ("spring-mass", {"vary": "zeta = 0.2; 1; 3"}),
    (
        "double-pendulum",
        {"preset": "small-swing", "plots": "phase energy", "show": "angles energy"},
    ),
    ("mechanism", {"preset": "string-wave"}),
]


def in_column(page, system, options, width):
    html = render(system, options | {"duration": 2, "explanation": "none"}).html()
    return page.show(html.replace("<main", f'<main style="width:{width}px"'))


def assert_legible(page):
    texts = settle(page).js(TEXTS + "return texts()")
    left, right = page.js(
        BOX + "return [box('.pendulum-panels').left, box('.pendulum-panels').right]"
    )
    assert min(text[5] for text in texts) >= 12
    assert all(left - 1 <= text[1] and text[2] <= right + 1 for text in texts)
    assert overlapping(texts) == []


@pytest.mark.parametrize(("system", "options"), FIGURES)
def test_picture_and_bar_fit_a_laptop(chromium, system, options):
    in_column(chromium, system, options, 740)
    assert (
        chromium.js(BOX + "return box('.pendulum-bar').bottom - box('.pendulum-panels').top") <= 560
    )
    assert_legible(chromium)


@pytest.mark.parametrize(("system", "options"), FIGURES[1::3])
def test_a_wide_figure_is_legible_in_a_narrow_column(browser, system, options):
    in_column(browser, system, options, 320)
    assert_legible(browser)
    slot, panel = browser.js(
        BOX + "return ['.pendulum-slot', '.pendulum-motion'].map(s => box(s).toJSON())"
    )
    assert slot["width"] > 0.75 * panel["width"]
    assert panel["top"] <= slot["top"] < slot["bottom"] <= panel["bottom"]


@pytest.mark.parametrize(("system", "options"), FIGURES)
def test_a_phone_shows_the_whole_motion_and_the_bar_together(chromium, system, options):
    chromium.emulate(width=360, height=740).show(render(system, options | {"duration": 2}))
    top, bottom, bar_top, bar_bottom = chromium.js(
        BOX
        + "return ['.pendulum-motion', '.pendulum-bar'].flatMap(s => [box(s).top, box(s).bottom])"
    )
    assert 0 <= top < bottom <= bar_top < bar_bottom <= 740
    assert_legible(chromium)


def test_a_table_cell_does_not_squeeze_a_figure(chromium, project):
    project.configure(html_theme="sphinx_book_theme")
    cell = ".. double-pendulum::\n          :duration: 1\n          :explanation: none"
    project.write("index.rst", f"T\n=\n\n.. list-table::\n\n   * - {cell}\n\n     - {WORDS}\n")
    project.build()
    assert_legible(chromium.show(project.folder / "html/index.html"))


def test_a_figure_in_the_margin_stands_where_the_themes_own_do(chromium, project):
    project.configure(html_theme="sphinx_book_theme")
    figure = ".. spring-mass::\n   :duration: 1\n   :plots: none\n   :class: margin"
    control = ".. container:: margin control\n\n   Control."
    project.write("index.rst", f"T\n=\n\n{figure}\n\n{WORDS}\n\n{control}\n\n{WORDS}\n")
    project.build()
    chromium.emulate(width=1500).show(project.folder / "html/index.html")
    ours, theirs = chromium.js(BOX + "return ['figure', '.control'].map(s => box(s).left)")
    assert ours == pytest.approx(theirs, abs=1)
    assert_legible(chromium)


def test_a_right_to_left_page_does_not_mirror_the_picture(browser):
    html, read = (
        shared_pendulum("chaotic", duration=1).html(),
        TEXTS + "return texts().map(t => t[1])",
    )
    plain = browser.show(html).js(read)
    mirrored = browser.show(html.replace("<body", '<body dir="rtl"')).js(read)
    assert mirrored == pytest.approx(plain, abs=16)
    assert_legible(browser)
    assert browser.js("return getComputedStyle(all('.pendulum-prose p')[0]).direction") == "ltr"


def test_nothing_shows_outside_a_view(browser):
    browser.show(shared_pendulum("horizontal", view="-0.5 to 0.5; -2.2 to 0.2", plots="none"))
    hit = "seek(arguments[0]); return document.elementFromPoint(...centre(all('.pendulum-bob')[0]))"
    assert browser.js(f"{hit}?.tagName", 0) != "circle"
    times = [0.6 + 0.02 * step for step in range(15)]
    assert any(browser.js(f"{hit}?.tagName", time) == "circle" for time in times)


def test_a_turn_of_the_phone_keeps_the_plot_in_step(browser):
    in_column(browser, "spring-mass", {}, 700)
    times = browser.driver.execute_async_script(
        f"""{RUNNING}
        frames(10)
          .then(() => {{ document.querySelector('main').style.width = '320px'; return frames(10) }})
          .then(() => arguments[0](running()))"""
    )
    assert 0 < min(times) == pytest.approx(max(times), abs=1)


@pytest.mark.parametrize(
    "theme", ["alabaster", "furo", "pydata_sphinx_theme", "sphinx_book_theme", "sphinx_rtd_theme"]
)
def test_the_bar_stays_in_view_on_a_phone_in_a_theme(chromium, project, theme):
    project.configure(html_theme=theme)
    project.write("index.rst", f"T\n=\n\n.. spring-mass::\n   :duration: 1\n\n{WORDS}\n")
    project.build()
    chromium.emulate(width=360, height=740).show(project.folder / "html/index.html")
    motion, top, bottom = chromium.js(
        BOX + "const bar = box('.pendulum-bar');"
        "return [box('.pendulum-motion').bottom, bar.top, bar.bottom]"
    )
    # pydata is 2 px too wide even without a figure, so the phone zooms out and shows 745 px.
    assert motion <= top < bottom <= chromium.js("return innerHeight") < 750
