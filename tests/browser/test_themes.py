import gzip
import json
from itertools import pairwise

import numpy as np
import pytest
from support import ROOT, missing, pendulum

THEMES = ["alabaster", "furo", "pydata_sphinx_theme", "sphinx_book_theme", "sphinx_rtd_theme"]
PAGE = """
    A page
    ======

    .. double-pendulum:: chaotic
       :plots: phase energy angles
       :duration: 3

       A caption.
"""
# Colours as the browser paints them: [what, red, green, blue].
COLOURS = """
    const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
    const paint = (...colours) => {
      for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
      return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3)
    };
    const figure = all('.pendulum-figure')[0], layers = [];
    for (let node = figure; node; node = node.parentElement)
      layers.unshift(getComputedStyle(node).backgroundColor);
    const of = (selector, property) => all(selector, figure).map(
      node => paint('white', ...layers, getComputedStyle(node)[property]));
    return {
      page: paint('white', ...layers),
      text: [...of('text', 'fill'), ...of('.pendulum-prose p, .pendulum-readout', 'color')],
      lines: of('path[stroke]:not([stroke*=grid]), .pendulum-bob', 'stroke'),
      fills: of('.pendulum-bob', 'fill'),
    }"""


def luminance(colours):
    channels = np.array(colours) / 255
    linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def least_contrast(colours, page):
    ratios = (luminance(colours) + 0.05) / (luminance(page) + 0.05)
    return np.maximum(ratios, 1 / ratios).min()


def violations(page):
    axe = ROOT / "build/node_modules/axe-core/axe.min.js"
    page.driver.execute_script(axe.read_text() if axe.exists() else missing("axe-core"))
    found = page.driver.execute_async_script(
        "axe.run('.pendulum-figure').then(all => arguments[0](JSON.stringify(all.violations)))"
    )
    return [(rule["id"], rule["nodes"][0]["html"][:200]) for rule in json.loads(found)]


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_in_light_and_dark(chromium, project, theme):
    project.configure(html_theme=theme)
    project.write("index.rst", PAGE)
    project.build()
    has_switch = theme not in ("alabaster", "sphinx_rtd_theme")
    for system, switch in [
        ("light", "auto"),
        ("dark", "auto"),
        ("light", "dark"),
        ("dark", "light"),
    ]:
        # Any page of the server can set the stored switch. The theme's own would set it back.
        chromium.show("<!doctype html><title>Empty</title>")
        chromium.js("localStorage.theme = localStorage.mode = arguments[0]", switch)
        chromium.emulate(prefers_color_scheme=system).show(project.folder / "html/index.html")
        colours = chromium.js(COLOURS)
        dark = has_switch and (system if switch == "auto" else switch) == "dark"
        assert (luminance(colours["page"]) < 0.2) == dark
        assert least_contrast(colours["text"], colours["page"]) >= 4.5
        assert least_contrast(colours["lines"], colours["page"]) >= 3
        assert all(least_contrast(colours["text"], fill) >= 4.5 for fill in colours["fills"])
        if switch == "auto":
            assert violations(chromium) == []
    chromium.js("localStorage.clear()")
    chromium.emulate(width=360)
    assert chromium.js("return all('.pendulum-figure')[0].getBoundingClientRect().right") <= 360
    assert chromium.js("return all('svg text')[2].getScreenCTM().a") * 14.5 >= 12


def test_each_run_has_a_line_of_its_own_in_the_book_theme(chromium, project):
    project.configure(html_theme="sphinx_book_theme")
    options = ":vary: theta = 10; 20; 30", ":duration: 1", ":explanation: full"
    project.write("index.rst", "\n   ".join(["A page\n======\n\n.. pendulum::", *options]))
    assert project.build() == ""
    boxes = chromium.show(project.folder / "html/index.html").js("""
        return all('.pendulum-prose p').filter(p => p.checkVisibility())
          .map(p => [p.className, p.getBoundingClientRect()])""")
    assert len(boxes) >= 3
    assert all(upper["bottom"] <= lower["top"] for (_, upper), (_, lower) in pairwise(boxes))
    assert "pendulum-heading" not in [box[0] for box in boxes]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"controls": "no", "autoplay": "no", "language": "de"},
        {"vary": "seed = 1; 2", "layout": "picker", "language": "en de", "explanation": "full"},
    ],
)
def test_axe_finds_nothing_in_a_standalone_page(chromium, options):
    assert violations(chromium.show(pendulum("chaotic", integrator="rk4", **options))) == []


def test_authors_restyle_through_variables(chromium):
    page = pendulum("chaotic", duration=1).html()
    page = page.replace("</head>", "<style>:root{--pendulum-bob2:rgb(1,2,3)}</style></head>")
    chromium.emulate(prefers_color_scheme="dark").show(page)
    assert chromium.js("return getComputedStyle(all('.pendulum-bob')[1]).stroke") == "rgb(1, 2, 3)"


def test_every_rule_is_confined_to_our_classes(chromium):
    selectors = chromium.show(pendulum(duration=1)).js("""
        const walk = rules => [...rules].flatMap(r => r.selectorText ?? walk(r.cssRules ?? []));
        return walk(document.styleSheets[0].cssRules)""")
    assert len(selectors) > 100
    assert [selector for selector in selectors if ".pendulum-" not in selector] == []


def test_size_of_the_standalone_page():
    assert len(gzip.compress(pendulum("chaotic").html().encode())) <= 36_000
