"""Checks the stylesheet's ``@supports`` conditions against MDN's data on browser versions."""

import json
import math
import re
from functools import cache, reduce
from operator import getitem

import pytest
from support import ROOT, missing

from sphinx_pendulum._render.html.slides import slide_stylesheet

DATA = ROOT / "build/node_modules/@mdn/browser-compat-data/data.json"
BROWSERS = ("chrome", "firefox", "safari", "safari_ios")
CONDITIONS = {
    "selector(:has(a))": ["selectors.has"],
    "selector(:has(:user-valid))": ["selectors.has", "selectors.user-valid"],
    "selector(::-webkit-slider-thumb)": ["selectors.-webkit-slider-thumb"],
    "(animation-timing-function:linear(0,1))": ["types.easing-function.linear-function"],
    "(width:mod(1px,1px))": ["types.mod"],
    "(content-visibility:auto)": ["properties.content-visibility"],
    "(color:rgb(from red r g b))": ["types.color.rgb.relative_syntax"],
    "(color:color-mix(in srgb,red,red))": ["types.color.color-mix"],
    "(transition-behavior:normal)": ["properties.transition-behavior"],
    "(animation-timeline:view())": ["properties.animation-timeline.view"],
}
"""What each condition asks for. Those that tell WebKit and iOS apart promise no feature."""
USES = {
    ":has(": "selectors.has",
    ":user-valid": "selectors.user-valid",
    "::-webkit-slider-thumb": "selectors.-webkit-slider-thumb",
    "linear(": "types.easing-function.linear-function",
    "mod(": "types.mod",
    "rem(": "types.rem",
    "round(": "types.round",
    "atan2(": "types.atan2",
    "color-mix(": "types.color.color-mix",
    "rgb(from": "types.color.rgb.relative_syntax",
    "@property": "at-rules.property",
    "@starting-style": "at-rules.starting-style",
    "@container": "at-rules.container",
    "@counter-style": "at-rules.counter-style.pad",
    "animation-composition:": "properties.animation-composition",
    "animation-range:": "properties.animation-range",
    "animation-timeline:": "properties.animation-timeline.view",
    "timeline-scope:": "properties.timeline-scope",
    "view-timeline:": "properties.view-timeline",
    "content-visibility:": "properties.content-visibility",
    "contain-intrinsic-size:": "properties.contain-intrinsic-size",
}
"""The features that a rule may need, by the text that shows their use."""


@cache
def features():
    return json.loads(DATA.read_bytes())["css"] if DATA.exists() else missing("MDN's data")


def first_version(paths, browser):
    """Returns the first version of a browser that has all those features."""
    versions = [0]
    for path in paths:
        support = reduce(getitem, path.split("."), features())["__compat"]["support"][browser]
        entry = support[0] if isinstance(support, list) else support
        number = re.search(r"[\d.]+", str(entry["version_added"]))
        versions.append(float(number[0]) if number and not entry.get("flags") else math.inf)
    return max(versions)


def guarded_texts():
    """Yields each selector and declaration that is under ``@supports``, with what that asks for."""
    asked = []
    for text, brace in re.findall(r"([^{}]*)([{}])", slide_stylesheet()):
        is_condition = text.strip().startswith("@supports")
        if any(asked) and not is_condition:
            yield text, [path for paths in asked for path in paths]
        if brace == "}":
            asked.pop()
        elif is_condition and " not " not in text:
            known = [part for part in CONDITIONS if part in text]
            assert known or "-webkit-" in text, f"add {text} to CONDITIONS"
            asked.append([path for part in known for path in CONDITIONS[part]])
        else:
            asked.append([])


@pytest.mark.parametrize("browser", BROWSERS)
def test_a_browser_that_passes_a_condition_has_all_that_it_guards(browser):
    uses = [
        (path, first_version(asked, browser))
        for text, asked in guarded_texts()
        for sign, path in USES.items()
        if sign in text
    ]
    assert {path for path, _ in uses} == {*USES.values()}
    assert {path for path, version in uses if first_version([path], browser) > version} == set()


def test_the_manual_names_the_first_browsers_with_the_player():
    asked = next(asked for text, asked in guarded_texts() if "@starting-style" in text)
    chrome, firefox, safari, _ = (f"{first_version(asked, one):g}" for one in BROWSERS)
    manual = " ".join((ROOT / "example_docs/player.rst").read_text("utf-8").split())
    assert f"Chrome or Edge {chrome}, Firefox {firefox} or Safari {safari}," in manual
