"""Assembles the stylesheet from the CSS files beside this module and from generated rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from sphinx_pendulum._render.html import switches
from sphinx_pendulum._render.html.bar import INTERVALS, KEY_REACH, SPEEDS
from sphinx_pendulum._render.palette import COLOURS, hex_colour, hue, time_mixture
from sphinx_pendulum._scene.shapes import HUES, TIME_COLOURS

# A theme's own switch decides. The system's setting counts only where a page defers to it.
_DARK_PAGES = ",".join(
    [
        '[data-theme="dark"],[data-bs-theme="dark"],html.dark',
        '[data-jp-theme-light="false"]',  # JupyterLab
        'html[theme="dark"]',  # Colab
        ".vscode-dark,.vscode-high-contrast:not(.vscode-high-contrast-light)",
        ".quarto-dark",
        '[data-md-color-scheme="slate"]',  # Material for MkDocs
    ]
)
_DEFERRING_PAGES = 'body[data-theme="auto"],.pendulum-page'
# At-rules cannot be asked for. Relative colours came with @property, and transition-behavior
# with @starting-style.
_PLAYER_WORKS = (
    "selector(:has(:user-valid)) and (animation-timing-function:linear(0,1))"
    " and (width:mod(1px,1px)) and (content-visibility:auto) and (color:rgb(from red r g b))"
    " and (transition-behavior:normal)"
)
_IS_WEBKIT = "(background:-webkit-named-image(i)) or (-webkit-hyphenate-limit-before:1)"
_CONSTANTS = {
    "WEBKIT": _IS_WEBKIT,
    "PRESSED": ".pendulum-marks:active,.pendulum-grip:active",
    "DURATIONS": ",".join(f"calc(var(--_seconds)*var(--_passes)/{speed})" for speed in SPEEDS),
    "INTERVALS": str(INTERVALS),
    "REACH": str(KEY_REACH),
}
_WAYS = ("running", "wound")
_MOTIONS = {
    "x": "transform:translateX({}px)",
    "y": "transform:translateY({}px)",
    "angle": "transform:rotate({}deg)",
    "scale-x": "transform:scaleX({})",
    "scale-y": "transform:scaleY({})",
    "opacity": "opacity:{}",
    "dash": "stroke-dashoffset:{}px",
}


@cache
def stylesheet() -> str:
    return "".join([*_colours(), read_css("figure"), read_css("inputs"), *_switches(), *_player()])


def _colours() -> Iterator[str]:
    light, dark = (
        "".join(f"--_{role}:var(--pendulum-{role},{pair[side]});" for role, pair in COLOURS.items())
        + "".join(f"--_hue{index}:{hex_colour(hue(index, bool(side)))};" for index in range(HUES))
        for side in (0, 1)
    )
    yield f".pendulum-figure{{{light}}}\n"
    yield f"@media screen{{:where({_DARK_PAGES}) .pendulum-figure{{{dark}}}}}\n"
    yield "@media screen and (prefers-color-scheme:dark){"
    yield f":where({_DEFERRING_PAGES}) .pendulum-figure{{{dark}}}}}\n"
    yield "@supports (color:color-mix(in srgb,red,red)){.pendulum-figure{"
    for index in range(TIME_COLOURS):
        first, second, share = time_mixture(index)
        yield f"--_time{index}:color-mix(in srgb,var(--_{first}),var(--_{second}) {share:.0%});"
    yield "}}\n"


def _switches() -> Iterator[str]:
    yield f"@supports selector(:has(a)){{{read_css('switches')}{''.join(switches.rules())}}}\n"


def _player() -> Iterator[str]:
    yield ".pendulum-bar{display:none}\n"
    yield f"@supports {_PLAYER_WORKS}{{"
    yield from map(read_css, ["player", "memory", "reach", "takeover"])
    yield from _motions()
    yield from _places()
    yield f"@container pendulum (min-width:1px){{{read_css('bar')}}}"
    yield from map(read_css, ["sliders", "surprise"])
    yield from switches.surprise_rules()
    yield "}\n"


def _motions() -> Iterator[str]:
    """Animations from 0 to 1, which a track's easing stretches to its values.

    They set the property itself, since an animated variable costs five times as much.
    """
    yield "@container pendulum (min-width:1px){"
    for motion in _MOTIONS:
        names = ",".join(f"var(--_{way},pendulum-{way}-{motion})" for way in _WAYS)
        yield f".pendulum-{motion}{{animation-name:{names}!important}}\n"
    yield "}"
    for (motion, declaration), way in product(_MOTIONS.items(), _WAYS):
        # flood-opacity changes nothing, but keeps a track off the compositor, where it would get
        # a layer of its own and run ahead of its trail.
        start, end = (f"{declaration.format(value)};flood-opacity:{value}" for value in (0, 1))
        yield f"@keyframes pendulum-{way}-{motion}{{from{{{start}}}to{{{end}}}}}\n"


def _places() -> Iterator[str]:
    """Rules that turn the place of an input into a value."""

    def mark(place: str, declaration: str) -> str:
        chosen = f".pendulum-marks:not(:active)>:nth-child({place})>:checked"
        aimed = f".pendulum-marks:active>:nth-child({place}):hover"
        return f".pendulum-player:has({chosen},{aimed}){{{declaration}}}\n"

    for ones in range(1, 10):
        yield mark(f"10n+{ones + 1}", f"--_ones:{ones}")
    for tens in range(10, INTERVALS + 1, 10):
        yield mark(f"n+{tens + 1}", f"--_tens:{tens}")
    for place in range(len(SPEEDS)):
        states = ("var(--_run)" if other == place else "paused" for other in range(len(SPEEDS)))
        chosen = f".pendulum-speeds>:nth-of-type({place + 1})>:checked"
        yield f".pendulum-hand:has({chosen}){{--_states:{','.join(states)}}}\n"


def read_css(name: str) -> str:
    """Without comments and spaces, and with its words in capitals replaced."""
    css = (Path(__file__).parent / "css" / f"{name}.css").read_text("utf-8")
    css = " ".join(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).split())
    css = re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", css).replace(";}", "}").replace("}", "}\n")
    return re.sub(r"\b[A-Z]{4,}\b", lambda match: _CONSTANTS[match[0]], css)
