"""Assembles the stylesheet from the CSS files beside this module and from generated rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sphinx_pendulum._render.html import switches
from sphinx_pendulum._render.html.player import INTERVALS, LAPS, SPEEDS, STEPS
from sphinx_pendulum._render.markup import number
from sphinx_pendulum._render.palette import COLOURS, hex_colour, hue, time_mixture
from sphinx_pendulum._scene.shapes import HUES, TIME_COLOURS

# A theme's own switch decides. The system's setting counts only where a page defers to it.
_DARK_PAGES = (
    '[data-theme="dark"],[data-bs-theme="dark"],html.dark,'
    '[data-jp-theme-light="false"],.vscode-dark'
)
_DEFERRING_PAGES = 'body[data-theme="auto"],.pendulum-page'
# Relative colours stand in for @property, which came with them and cannot be asked for.
_PLAYER_WORKS = (
    "selector(:has(:user-valid)) and (animation-timing-function:linear(0,1))"
    " and (width:mod(1px,1px)) and (content-visibility:auto) and (color:rgb(from red r g b))"
)
_IS_WEBKIT = "(background:-webkit-named-image(i)) or (-webkit-hyphenate-limit-before:1)"
_TOUCHED = ".pendulum-bar :is(:user-valid,:checked:not([checked]))"


@cache
def stylesheet() -> str:
    return "".join([*_colours(), _read("figure"), _read("inputs"), *_switches(), *_player()])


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
    yield f"@supports selector(:has(a)){{{_read('switches')}{''.join(switches.rules())}}}\n"


def _player() -> Iterator[str]:
    durations = ",".join(f"calc(var(--_seconds)/{speed})" for speed in SPEEDS)
    yield ".pendulum-bar{display:none}\n"
    yield f"@supports {_PLAYER_WORKS}{{"
    yield _read("player", STEPS=str(STEPS), LAPS=str(LAPS), DURATIONS=durations)
    yield from _counters()
    yield f"@container pendulum (min-width:0px){{{_read('bar')}}}"
    yield _read("takeover", DRIVEN=f".pendulum-player:is(.pendulum-waits,:has({_TOUCHED}))")
    yield "@media print,(prefers-reduced-motion:reduce){"
    yield _read("takeover", DRIVEN=".pendulum-player")
    yield "}}\n"


def _counters() -> Iterator[str]:
    """Rules that turn the place of a checked input into a value."""

    def when(group: str, place: object, declarations: str) -> str:
        chosen = f".pendulum-{group}>label:nth-of-type({place})>:checked"
        return f".pendulum-player:has({chosen}){{{declarations}}}\n"

    for ones in range(10):
        yield when("steps", f"10n+{ones + 1}", f"--_ones:{ones}")
    for tens in range(0, STEPS, 10):
        yield when("steps", f"n+{tens + 1}", f"--_tens:{tens}")
    for lap in range(LAPS):
        yield when("laps", lap + 1, f"--_lap:{lap}")
    for place in range(len(SPEEDS)):
        states = ("var(--_run)" if other == place else "paused" for other in range(len(SPEEDS)))
        yield when("speeds", place + 1, f"--_states:{','.join(states)}")
    for mark in range(INTERVALS + 1):
        # The last mark stops just short, or a looping figure would show its start.
        phase = number(min(mark / INTERVALS, 0.999999), 6)
        names = f"--_name-a:pendulum-a{mark};--_name-b:pendulum-b{mark}"
        yield when("marks", mark + 1, f"--_mark:{phase};{names}")
    for name in (f"{bank}{mark}" for bank in "ab" for mark in ("", *range(INTERVALS + 1))):
        yield f"@keyframes pendulum-{name}{{from{{--_played:0}}to{{--_played:1}}}}\n"


def _read(name: str, **constants: str) -> str:
    css = (Path(__file__).parent / "css" / f"{name}.css").read_text("utf-8")
    css = " ".join(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).split())
    css = re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", css).replace(";}", "}").replace("}", "}\n")
    constants["WEBKIT"] = _IS_WEBKIT
    return re.sub(r"\b[A-Z]{4,}\b", lambda match: constants[match[0]], css)
