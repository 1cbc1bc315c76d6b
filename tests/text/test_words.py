"""The words of whole figures: none is left in English, empty or said twice."""

import html
import re
from functools import cache

import pytest
from support import cached_render, dynamics, prose, prose_in, svg_texts

from sphinx_pendulum import render
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._text.catalog import CATALOG, PLACEHOLDER, SHIPPED
from sphinx_pendulum._text.po_files import read_po_file

PRESETS = [(system, preset) for system in SYSTEMS for preset in SYSTEMS[system].presets]
SYMBOLS = {"Cor", "rad", "sin", "mgsinθ", "mgcosθ"}


def words_in(*texts):
    return set(re.findall(r"[^\W\d_₀-₉]{3,}", " ".join(filter(None, texts))))


def words_of(figure):
    page = figure.html()
    described = [html.unescape(text) for text in re.findall(r' aria-label="([^"]*)"', page)]
    assert len(described) == page.count(" aria-label=") > 0
    return words_in(prose_in(page), *svg_texts(figure), *described)


@cache
def german_words():
    catalog = (str(text) for _, text, _ in read_po_file(SHIPPED / "de" / CATALOG).entries)
    return words_in(*(PLACEHOLDER.sub(" ", text).replace("\\xa0", " ") for text in catalog))


@pytest.mark.parametrize(("system", "preset"), PRESETS)
def test_no_english_survives_a_language_switch(system, preset):
    """A body is copied as a gallery prints it, so its labels are the author's own."""
    options = dict(SYSTEMS[system].presets[preset])
    if not (body := options.pop("body", "")):
        options = {"preset": preset}
    slow = {"poincare", "bifurcation", "flips"} & words_in(options.get("plots"))
    options |= {"duration": 0.3} | ({"plots": "phase"} if slow else {})
    english, german = (
        words_of(cached_render(system, options | {"language": one}, body)) for one in ("en", "de")
    )
    assert len(english) > 30
    assert english & german <= german_words() | SYMBOLS


def test_an_authors_own_names_stay_as_typed():
    body = "start x = 1\nx'' = -x\nmass ball at=(x, 0)"
    texts = svg_texts(dynamics(body, language="de", show="names", plots="ball.x", duration=1))
    assert {"ball", "ball: x (m)"} <= {*texts}


@pytest.mark.parametrize(
    ("system", "body"),
    [("dynamics", "start x = 1\nlagrangian = x'^2/2 - x"), ("mechanism", "mass b at=(0, 1)")],
)
def test_a_figure_with_nothing_to_say_says_nothing(system, body):
    assert prose(render(system, {"duration": 1}, body)).startswith("Setup, accuracy")


def test_the_gentle_swing_gives_its_period_once():
    assert prose(render("double-pendulum", {"preset": "gentle-swing"})).count("2.6") == 1


@pytest.mark.parametrize(("duration", "said"), [(1, "1 time unit:"), (1.5, "1.5 time units:")])
def test_time_units_are_counted(duration, said):
    assert said in prose(dynamics("start x = 1\nx' = -x", units="none", duration=duration))
