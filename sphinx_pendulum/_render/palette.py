"""The colour of each role. Lines have a contrast of 3:1 and text 4.5:1 against the paper.

Hues that must be told apart are Okabe and Ito's, for colour-blind readers, darkened where
white paper needs it. The ramp of time rises steadily in lightness, so it survives greyscale.
"""

from __future__ import annotations

import colorsys

import numpy as np

from sphinx_pendulum._scene.shapes import HUES, TIME_COLOURS

# role: (on a light page, on a dark page)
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
    "weight": ("#007a5a", "#35c99b"),
    "tension": ("#a63d8a", "#e493c8"),
    "friction": ("#8a6a00", "#e6c84a"),
    "velocity": ("#0069aa", "#56b4e9"),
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


def time_mixture(index: int) -> tuple[str, str, float]:
    """The two roles that a colour of the ramp lies between, and the share of the second."""
    position = 2 * index / (TIME_COLOURS - 1)
    return ("early", "midway", position) if position <= 1 else ("midway", "late", position - 1)


def hue(index: int, dark_page: bool) -> tuple[float, ...]:
    """From red to violet, darkened or lightened to a luminance that stands out from the page."""
    # Greens look alike, so the scale hurries through them.
    stops = (-0.02, 0.05, 0.11, 0.3, 0.5, 0.59, 0.7, 0.82)
    angle = float(np.interp(index, np.linspace(0, HUES - 1, len(stops)), stops)) % 1
    pure = colorsys.hsv_to_rgb(angle, 0.92, 1)
    luminance = sum(w * c**2.2 for w, c in zip((0.2126, 0.7152, 0.0722), pure, strict=True))
    if dark_page:
        white = max(0, (0.24 - luminance) / (1 - luminance))
        return tuple((white + (1 - white) * channel**2.2) ** (1 / 2.2) for channel in pure)
    return tuple(channel * min(1, 0.28 / luminance) ** (1 / 2.2) for channel in pure)


def hex_colour(colour: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * channel) for channel in colour).hex()


def channels(role: str) -> tuple[float, ...]:
    """Red, green and blue from 0 to 1, on a light page."""
    if role.startswith("hue"):
        return hue(int(role.removeprefix("hue")), dark_page=False)
    if role.startswith("time"):
        first, second, share = time_mixture(int(role.removeprefix("time")))
        pairs = zip(channels(first), channels(second), strict=True)
        return tuple(a + share * (b - a) for a, b in pairs)
    return tuple(byte / 255 for byte in bytes.fromhex(COLOURS[role][0][1:]))


def fixed_colour(role: str) -> str:
    return hex_colour(channels(role))


def themed_colour(role: str) -> str:
    """Follows the stylesheet where there is one, and is still right where there is none."""
    fallback = "currentColor" if role == "text" else fixed_colour(role)
    return f"var(--_{role},{fallback})"
