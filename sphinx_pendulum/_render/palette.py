"""The colour of each role, such as ``rod`` or ``kinetic``, on light and on dark pages.

Beside the named roles there are two scales: ``hue0``, ``hue1``, … tell many runs apart, and
``time0``, ``time1``, … colour a trail by its age. A colour may also be ``#rrggbb``, which is the
same on every page, or the pale or the faint form of another colour.

Lines have a contrast of 3:1 and text 4.5:1 against the paper. Hues that must be told apart are
Okabe and Ito's, for colour-blind readers, darkened where white paper needs it. The scale of time
rises steadily in lightness, so it survives greyscale.
"""

from __future__ import annotations

import colorsys
from functools import cache

import numpy as np

from sphinx_pendulum._scene.shapes import HUES, TIME_COLOURS
from sphinx_pendulum._scene.stock_shapes import FAINT, PALE, faint

Rgb = tuple[float, ...]
"""The red, green and blue of a colour, each from 0 to 1."""

_HUE_STOPS = (-0.02, 0.05, 0.11, 0.3, 0.5, 0.59, 0.7, 0.82)
"""Evenly spaced points of the scale of hues, in turns. Greens look alike, so it has few."""

_GAMMA = 2.2
_LUMINANCE_WEIGHTS = (0.2126, 0.7152, 0.0722)
_LEAST_LUMINANCE_ON_DARK = 0.24
_MOST_LUMINANCE_ON_LIGHT = 0.28

COLOURS = {
    "paper": ("#ffffff", "#16181d"),
    "text": ("#30343b", "#d7dae0"),
    "rod": ("#3b414b", "#cfd3da"),
    "axis": ("#6e7581", "#8f96a3"),
    "grid": ("#e6e8ec", "#2c3038"),
    "ground": ("#c9cdd4", "#3f454f"),
    "bob1": ("#0069aa", "#56b4e9"),
    "bob2": ("#c24e00", "#ff9147"),
    "kinetic": ("#c24e00", "#ff9147"),
    "potential": ("#0069aa", "#56b4e9"),
    "total": ("#3b414b", "#cfd3da"),
    "force": ("#bf2018", "#ff8f85"),
    "velocity": ("#006e4e", "#3fd3a3"),
    "acceleration": ("#6f42c1", "#c0a8ff"),
    "measured": ("#8b919b", "#767d89"),
    "ghost": ("#838a96", "#7b828f"),
    "run0": ("#0069aa", "#56b4e9"),
    "run1": ("#c24e00", "#ff9147"),
    "run2": ("#007a5a", "#35c99b"),
    "run3": ("#a63d8a", "#e493c8"),
    "run4": ("#8a6a00", "#e6c84a"),
    "run5": ("#3b414b", "#cfd3da"),
    "run6": ("#2f9bd0", "#8a90ff"),
    "run7": ("#7a2e1c", "#f0625f"),
    "early": ("#1f1d7a", "#5f66dd"),
    "midway": ("#b0307f", "#e3649f"),
    "late": ("#e27200", "#ffcb52"),
}
"""The colour of each role on a light page, and on a dark page. Each has a CSS variable."""

FOLLOWING_ROLES = {
    "weight": ("weight", "force"),
    "tension": ("tension", "force"),
    "friction": ("friction", "force"),
    "weight-component": ("ghost", faint("weight")),
}
"""For each of these roles, its CSS variable, and the colour that it has while that is not set."""

NAMED_COLOURS = {
    "red": ("#bf2018", "#ff8f85"),
    "orange": ("#a94300", "#ff9147"),
    "yellow": ("#7a5e00", "#e6c84a"),
    "green": ("#17702f", "#56d364"),
    "teal": ("#006c70", "#39c5cf"),
    "blue": ("#0065a5", "#56b4e9"),
    "purple": ("#6f42c1", "#b79cff"),
    "pink": ("#ab2d7b", "#e493c8"),
    "brown": ("#7a4a21", "#d0a378"),
    "grey": ("#5d6470", "#a4abb8"),
    "black": ("#30343b", "#d7dae0"),
}
"""The colours that an author can ask for by name, on a light page and on a dark page."""

PALE_SHARES = (0.14, 0.2)
"""The share of a colour in its pale form, on a light page and on a dark page. The rest is paper."""
_FAINT_CONTRAST = 3.1
"""The contrast with the paper down to which a faint colour is diluted."""


def time_mixture(index: int) -> tuple[str, str, float]:
    """Returns the two roles that a colour of time lies between, and the share of the second."""
    position = 2 * index / (TIME_COLOURS - 1)
    if position <= 1:
        return "early", "midway", position
    return "midway", "late", position - 1


def hue(index: int, dark_page: bool) -> Rgb:
    """Returns a colour from red to violet, darkened or lightened to stand out from the page."""
    stop_indices = np.linspace(0, HUES - 1, len(_HUE_STOPS))
    turns = float(np.interp(index, stop_indices, _HUE_STOPS)) % 1
    pure = colorsys.hsv_to_rgb(turns, 0.92, 1)
    linear = [channel**_GAMMA for channel in pure]
    luminance = sum(
        weight * channel for weight, channel in zip(_LUMINANCE_WEIGHTS, linear, strict=True)
    )
    if dark_page:
        white = max(0, (_LEAST_LUMINANCE_ON_DARK - luminance) / (1 - luminance))
        return tuple((white + (1 - white) * channel) ** (1 / _GAMMA) for channel in linear)
    dimming = min(1, _MOST_LUMINANCE_ON_LIGHT / luminance) ** (1 / _GAMMA)
    return tuple(channel * dimming for channel in pure)


def hex_colour(colour: Rgb) -> str:
    """Returns the colour as ``#rrggbb``."""
    return "#" + bytes(round(255 * channel) for channel in colour).hex()


def channels(colour: str, dark_page: bool = False) -> Rgb:
    """Returns the red, green and blue of a colour, by default on a light page."""
    if colour.startswith("#"):
        return tuple(byte / 255 for byte in bytes.fromhex(colour.removeprefix("#")))
    if colour.startswith(PALE):
        return _diluted(colour.removeprefix(PALE), PALE_SHARES[dark_page], dark_page)
    if colour.startswith(FAINT):
        full = colour.removeprefix(FAINT)
        return _diluted(full, _faint_share(full), dark_page)
    if colour.startswith("hue"):
        return hue(int(colour.removeprefix("hue")), dark_page)
    if colour.startswith("time"):
        earlier, later, share = time_mixture(int(colour.removeprefix("time")))
        return _mixed(channels(earlier, dark_page), channels(later, dark_page), share)
    if colour in FOLLOWING_ROLES:
        _, followed = FOLLOWING_ROLES[colour]
        return channels(followed, dark_page)
    return channels((COLOURS.get(colour) or NAMED_COLOURS[colour])[dark_page])


def fixed_colour(colour: str) -> str:
    """Returns a colour as ``#rrggbb``, for a file that brings its own white paper."""
    return hex_colour(channels(colour))


def themed_colour(colour: str) -> str:
    """Returns a CSS colour that follows the stylesheet, and is still right without one."""
    if colour.startswith("#"):
        return colour
    if colour.startswith(PALE):
        return _diluted_in_css(colour.removeprefix(PALE), f"var(--_pale,{PALE_SHARES[0]:.0%})")
    if colour.startswith(FAINT):
        full = colour.removeprefix(FAINT)
        return _diluted_in_css(full, f"{_faint_share(full):.0%}")
    if colour in FOLLOWING_ROLES:
        _, followed = FOLLOWING_ROLES[colour]
        return f"var(--_{colour},{themed_colour(followed)})"
    fallback = "currentColor" if colour == "text" else fixed_colour(colour)
    return f"var(--_{colour},{fallback})"


def colours_without_variables() -> list[str]:
    """Returns the colours that differ on a dark page, and that an author cannot redefine."""
    return [*NAMED_COLOURS, *(f"hue{index}" for index in range(HUES))]


def _mixed(first: Rgb, second: Rgb, share: float) -> Rgb:
    """Returns the mixture that has that share of the second colour."""
    return tuple(start + share * (end - start) for start, end in zip(first, second, strict=True))


def _diluted(colour: str, share: float, dark_page: bool) -> Rgb:
    """Returns the paper with that share of the colour mixed in."""
    return _mixed(channels("paper", dark_page), channels(colour, dark_page), share)


def _diluted_in_css(colour: str, share: str) -> str:
    """Returns the same mixture as a CSS colour, which follows what an author sets for either."""
    return f"color-mix(in srgb,{themed_colour(colour)} {share},{themed_colour('paper')})"


@cache
def _faint_share(colour: str) -> float:
    """Returns the least share of a colour, from 60% up, with which a line still has contrast."""
    pages = (False,) if colour.startswith("#") else (False, True)
    for percent in range(60, 100, 2):
        contrasts = (
            _contrast(_diluted(colour, percent / 100, is_dark), channels("paper", is_dark))
            for is_dark in pages
        )
        if min(contrasts) >= _FAINT_CONTRAST:
            return percent / 100
    return 1


def _contrast(first: Rgb, second: Rgb) -> float:
    """Returns the contrast of two colours as WCAG defines it, from 1 to 21."""
    both = np.array([first, second])
    linear = np.where(both < 0.04045, both / 12.92, ((both + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ _LUMINANCE_WEIGHTS)
    return float((lighter + 0.05) / (darker + 0.05))
