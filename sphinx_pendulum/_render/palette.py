"""The colour of each role. Lines have a contrast of 3:1 and text 4.5:1 against the paper.

Hues that must be told apart are Okabe and Ito's, for colour-blind readers, darkened where
white paper needs it. The ramp of time rises steadily in lightness, so it survives greyscale.
"""

from __future__ import annotations

from sphinx_pendulum._scene.shapes import TIME_COLOURS

# role: (on a light page, on a dark page)
COLOURS = {
    "paper": ("#ffffff", "#16181d"),
    "text": ("#30343b", "#d7dae0"),
    "rod": ("#3b414b", "#cfd3da"),
    "axis": ("#6e7581", "#8f96a3"),
    "grid": ("#e6e8ec", "#2c3038"),
    "bob1": ("#0069aa", "#56b4e9"),
    "bob2": ("#c24e00", "#ff9147"),
    "kinetic": ("#c24e00", "#ff9147"),
    "potential": ("#0069aa", "#56b4e9"),
    "total": ("#3b414b", "#cfd3da"),
    "early": ("#1f1d7a", "#5f66dd"),
    "midway": ("#b0307f", "#e3649f"),
    "late": ("#e27200", "#ffcb52"),
}


def time_mixture(index: int) -> tuple[str, str, float]:
    """The two roles that a colour of the ramp lies between, and the share of the second."""
    position = 2 * index / (TIME_COLOURS - 1)
    return ("early", "midway", position) if position <= 1 else ("midway", "late", position - 1)


def channels(role: str) -> tuple[float, ...]:
    """Red, green and blue from 0 to 1, on a light page."""
    if role.startswith("time"):
        first, second, share = time_mixture(int(role.removeprefix("time")))
        pairs = zip(channels(first), channels(second), strict=True)
        return tuple(a + share * (b - a) for a, b in pairs)
    return tuple(byte / 255 for byte in bytes.fromhex(COLOURS[role][0][1:]))


def fixed_colour(role: str) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels(role)).hex()


def themed_colour(role: str) -> str:
    """Follows the stylesheet where there is one, and is still right where there is none."""
    fallback = "currentColor" if role == "text" else fixed_colour(role)
    return f"var(--_{role},{fallback})"
