"""Makes the stylesheet for slides of reveal.js.

Its themes do not say whether they are dark. So each colour is worked out in CSS from the colour of
the slide's text, which ``css/slides.css`` keeps in ``--_writing``.
"""

from __future__ import annotations

from sphinx_pendulum._render.html.css_files import read_css
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._render.palette import COLOURS, channels, colours_without_variables, hex_colour

_IS_DARK_SLIDE = "clamp(0,(r + g + b - 420)*1000,1)"
"""In a relative colour, this is 1 if the slide's text is light, and otherwise 0."""


def slide_stylesheet() -> str:
    """Returns the usual stylesheet, followed by the sizes and the colours for slides."""
    declarations = []
    for role, (on_light, on_dark) in COLOURS.items():
        if role != "text":
            colour = _colour_for_slide(on_light, on_dark)
            declarations.append(f"--_{role}:var(--pendulum-{role},{colour});")
    for role in colours_without_variables():
        on_light, on_dark = (hex_colour(channels(role, is_dark)) for is_dark in (False, True))
        declarations.append(f"--_{role}:{_colour_for_slide(on_light, on_dark)};")
    rule = f".reveal .pendulum-figure{{{''.join(declarations)}}}"
    return f"{stylesheet()}{read_css('slides')}@supports (color:rgb(from red r g b)){{{rule}}}\n"


def _colour_for_slide(on_light: str, on_dark: str) -> str:
    """Returns a CSS colour that equals whichever of two ``#rrggbb`` colours suits the slide."""
    light_channels = bytes.fromhex(on_light.removeprefix("#"))
    dark_channels = bytes.fromhex(on_dark.removeprefix("#"))
    channels = [
        f"calc({light} + {dark - light}*{_IS_DARK_SLIDE})"
        for light, dark in zip(light_channels, dark_channels, strict=True)
    ]
    return f"rgb(from var(--_writing) {' '.join(channels)})"
