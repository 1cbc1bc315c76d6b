"""Assembles the stylesheet from the CSS files beside this module and the palette."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from sphinx_pendulum._render.palette import COLOURS, time_mixture
from sphinx_pendulum._scene.shapes import TIME_COLOURS

_FILES = ("figure.css",)
# A theme's own switch decides. The system's setting counts only where a page defers to it.
_DARK_PAGES = '[data-theme="dark"],[data-bs-theme="dark"],html.dark'
_DEFERRING_PAGES = 'body[data-theme="auto"],.pendulum-page'


@cache
def stylesheet() -> str:
    written = "".join((Path(__file__).parent / name).read_text("utf-8") for name in _FILES)
    return _colours() + _compact(written)


def _colours() -> str:
    ramp = ""
    for index in range(TIME_COLOURS):
        first, second, share = time_mixture(index)
        mixture = f"color-mix(in srgb,var(--_{first}),var(--_{second}) {share:.0%})"
        ramp += f"--_time{index}:{mixture};"
    light, dark = (
        "".join(f"--_{role}:var(--pendulum-{role},{pair[side]});" for role, pair in COLOURS.items())
        for side in (0, 1)
    )
    return (
        f".pendulum-figure{{{light}}}\n"
        f":where({_DARK_PAGES}) .pendulum-figure{{{dark}}}\n"
        f"@media (prefers-color-scheme:dark){{"
        f":where({_DEFERRING_PAGES}) .pendulum-figure{{{dark}}}}}\n"
        f"@supports (color:color-mix(in srgb,red,red)){{.pendulum-figure{{{ramp}}}}}\n"
    )


def _compact(css: str) -> str:
    css = " ".join(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).split())
    return re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", css).replace(";}", "}").replace("}", "}\n")
