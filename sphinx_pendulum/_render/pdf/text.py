"""Sets text in Helvetica and Symbol, which every PDF reader has, so no font is embedded."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from sphinx_pendulum._scene.lettering import character_width

_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
_SYMBOL_KEYS = b"abgdezhqiklmnxoprstufcyw"
_SYMBOL = dict(zip(_GREEK + _GREEK.upper(), _SYMBOL_KEYS + _SYMBOL_KEYS.upper(), strict=True)) | {
    "≈": 0xBB,
    "≤": 0xA3,
    "≥": 0xB3,
    "√": 0xD6,
    "∞": 0xA5,
    "→": 0xAE,
    "′": 0xA2,
    "″": 0xB2,
}
_SHIFTED = {
    character: (plain, rise)
    for characters, rise in (("₀₁₂₃₄₅₆₇₈₉₋", -0.18), ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", 0.36))
    for character, plain in zip(characters, "0123456789−", strict=True)
}
_SMALL = 0.72


@dataclass(frozen=True)
class Glyph:
    """Sizes are in units of the font size."""

    font: str
    code: bytes
    width: float
    size: float = 1
    rise: float = 0


def glyph(character: str) -> Glyph | None:
    """None if neither font has it, not even without its accent."""
    if character in _SHIFTED:
        plain, rise = _SHIFTED[character]
        full = glyph(plain)
        assert full
        return Glyph(full.font, full.code, _SMALL * full.width, _SMALL, rise)
    # Some readers' stand-ins for Symbol have no minus, and a lost sign would be a lie.
    character = "–" if character == "−" else character
    width = character_width(character)
    if character in _SYMBOL:
        return Glyph("Symbol", bytes([_SYMBOL[character]]), width)
    for candidate in (character, unicodedata.normalize("NFKD", character)[0]):
        if code := candidate.encode("cp1252", errors="ignore"):
            return Glyph("Helvetica", code, width)
    return None
