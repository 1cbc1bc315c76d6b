"""Reduces the many ways people type a thing to one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

_QUOTES = "\"'`“”„‘’‚«»‹›"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
    | {"º": "°", "˚": "°", "µ": "μ", "⋅": "·"}
)
_SYMBOLS = str.maketrans(
    {"θ": "theta", "ϑ": "theta", "ω": "omega", "ζ": "zeta", "₀": "0", "₁": "1", "₂": "2"}
)


def tidy(text: str) -> str:
    """Plain spaces and minus signs, and no surrounding quotes."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).split()).strip(
        _QUOTES + " "
    )


def keyword(text: str) -> str:
    """The one spelling of a name, preset or word: ``Gentle Swing`` is ``gentle-swing``."""
    word = tidy(text).lower().translate(_SYMBOLS)
    return re.sub(r"(?<=[a-z])-(?=\d$)", "", re.sub(r"[\s_]+", "-", word))


def means_none(text: str) -> bool:
    return keyword(text) in ("none", "no", "off", "false")


def rejoined(text: str, words: Iterable[str]) -> str:
    """Joins any of ``words`` that was typed as two, such as "Small Angle" or "phase 2"."""
    for word in words:
        pattern = re.sub(r"-|(?=\d)", "[ _-]?", word)
        if pattern != word:
            text = re.sub(rf"\b{pattern}\b", word, text, flags=re.IGNORECASE)
    return text


def split_words(text: str) -> list[str]:
    return [word for word in re.split(r"[,;\s]+", tidy(text).strip("[]")) if tidy(word)]


def split_values(text: str) -> list[str]:
    """Splits at semicolons, or else at commas followed by a space, so ``9,81`` stays whole."""
    text = tidy(text).strip("[]")
    return [tidy(part) for part in text.split(";" if ";" in text else ", ") if tidy(part)]


def as_typed(value: object) -> str:
    """A Python value as the text an author would have typed for it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "; ".join(as_typed(item) for item in value) or "none"
    return str(value)


def primes_kept(text: str) -> str:
    """With true primes in ``x'``, which ``tidy`` would take for a closing quote."""
    if re.search(r"(?<![\w'’′])['‘‚`]", text):
        return text
    return re.sub(r"(?<=[\w′])['’]+", lambda primes: "′" * len(primes[0]), text)
