"""Assembles the stylesheet that all figures share, from the files in ``css`` and generated rules.

Custom properties named ``--pendulum-…`` are for authors to set. Those named ``--_…`` are private.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from sphinx_pendulum._render.html.css_files import read_css
from sphinx_pendulum._render.html.player_rules import (
    mark_rules,
    readout_rules,
    speed_rules,
    track_rules,
)
from sphinx_pendulum._render.html.switches import surprise_rules, switch_rules
from sphinx_pendulum._render.palette import (
    COLOURS,
    FOLLOWING_ROLES,
    PALE_SHARES,
    channels,
    colours_without_variables,
    hex_colour,
    time_mixture,
)
from sphinx_pendulum._scene.shapes import TIME_COLOURS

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
"""These selectors match a page whose theme has switched to dark mode."""
_PAGES_THAT_FOLLOW_THE_SYSTEM = 'body[data-theme="auto"],.pendulum-page'
"""Only on these pages does the system's setting count. Any other may stay light in spite of it."""
_PLAYER_WORKS = (
    "selector(:has(:user-valid)) and (animation-timing-function:linear(0,1))"
    " and (width:mod(1px,1px)) and (content-visibility:auto) and (color:rgb(from red r g b))"
    " and (transition-behavior:normal)"
)
"""This condition holds in a browser that has all that the player needs.

At-rules cannot be asked for. So relative colours stand for ``@property``, and
``transition-behavior`` for ``@starting-style``, with which they came.
"""


@cache
def stylesheet() -> str:
    """Returns the CSS that all figures share, which a page needs only once."""
    parts = [
        *_colour_rules(),
        read_css("figure"),
        read_css("inputs"),
        f"@supports selector(:has(a)){{{read_css('switches')}{''.join(switch_rules())}}}\n",
        ".pendulum-bar{display:none}\n",
        f"@supports {_PLAYER_WORKS}{{{''.join(_player_rules())}}}\n",
    ]
    return "".join(parts)


def _colour_rules() -> Iterator[str]:
    """Yields the palette for light and for dark pages, and the colours that stand for time."""
    dark = _palette(is_dark=True)
    yield f".pendulum-figure{{{_palette(is_dark=False)}}}\n"
    yield f"@media screen{{:where({_DARK_PAGES}) .pendulum-figure{{{dark}}}}}\n"
    yield "@media screen and (prefers-color-scheme:dark){"
    yield f":where({_PAGES_THAT_FOLLOW_THE_SYSTEM}) .pendulum-figure{{{dark}}}}}\n"
    yield "@supports (color:color-mix(in srgb,red,red)){.pendulum-figure{"
    for index in range(TIME_COLOURS):
        first, second, share = time_mixture(index)
        yield f"--_time{index}:color-mix(in srgb,var(--_{first}),var(--_{second}) {share:.0%});"
    yield "}}\n"


def _palette(is_dark: bool) -> str:
    """Returns the declarations of all colours. An author's own colour for a role overrides ours."""
    declarations = []
    for role, (on_light, on_dark) in COLOURS.items():
        declarations.append(f"--_{role}:var(--pendulum-{role},{on_dark if is_dark else on_light});")
    if is_dark:
        # The markup holds the light form of these, so only a dark page needs to declare them.
        declarations.append(f"--_pale:{PALE_SHARES[1]:.0%};")
        for colour in colours_without_variables():
            declarations.append(f"--_{colour}:{hex_colour(channels(colour, dark_page=True))};")
    else:
        for role, (variable, _) in FOLLOWING_ROLES.items():
            # This stays invalid, and the markup's fallback shows, until an author sets it.
            declarations.append(f"--_{role}:var(--pendulum-{variable});")
    return "".join(declarations)


def _player_rules() -> Iterator[str]:
    """Yields the rules of the player and of Surprise me, which needs the same features."""
    for name in ("player", "run", "seeking", "memory", "reach", "takeover"):
        yield read_css(name)
    yield from track_rules()
    yield from mark_rules()
    yield from speed_rules()
    yield from readout_rules()
    yield f"@container pendulum (min-width:1px){{{read_css('bar')}}}"
    yield read_css("sliders")
    yield read_css("surprise")
    yield from surprise_rules()
