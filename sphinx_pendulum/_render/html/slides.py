"""The stylesheet for reveal.js, whose themes do not say whether they are dark."""

from __future__ import annotations

from sphinx_pendulum._render.html.stylesheet import read_css, stylesheet
from sphinx_pendulum._render.palette import COLOURS, hex_colour, hue
from sphinx_pendulum._scene.shapes import HUES


def slide_stylesheet() -> str:
    pairs = {role: pair for role, pair in COLOURS.items() if role != "text"}
    colours = [
        f"--_{role}:var(--pendulum-{role},{_either(*pair)});" for role, pair in pairs.items()
    ]
    colours += [
        f"--_hue{index}:{_either(*(hex_colour(hue(index, dark)) for dark in (False, True)))};"
        for index in range(HUES)
    ]
    rule = f".reveal .pendulum-figure{{{''.join(colours)}}}"
    return f"{stylesheet()}{read_css('slides')}@supports (color:rgb(from red r g b)){{{rule}}}\n"


def _either(light: str, dark: str) -> str:
    """The colour for a dark page where the slide's own writing is light."""
    is_dark = "clamp(0,(r + g + b - 420)*1000,1)"
    channels = zip(bytes.fromhex(light[1:]), bytes.fromhex(dark[1:]), strict=True)
    mixed = (f"calc({own} + {other - own}*{is_dark})" for own, other in channels)
    return f"rgb(from var(--_writing) {' '.join(mixed)})"
