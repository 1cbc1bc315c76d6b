"""Reduces the many ways in which people type a word, a list or a sign to one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

_QUOTES = "\"'`“”„‘’‚«»‹›"
_DASHES = "−–—‐‑‒﹣－"
_INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u00ad"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_INVISIBLE, "")
    | {"º": "°", "˚": "°", "µ": "μ", "⋅": "·"}
)
_SPELLED_OUT = str.maketrans(
    {"θ": "theta", "ϑ": "theta", "ω": "omega", "ζ": "zeta", "₀": "0", "₁": "1", "₂": "2"}
)


def tidy(text: str) -> str:
    """Returns the text with single plain spaces, plain minus signs and no quotes around it."""
    plain = unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES)
    return " ".join(plain.split()).strip(_QUOTES + " ")


def keyword(text: str) -> str:
    """Returns the one spelling of an option, a preset or a word.

    ``Gentle Swing`` becomes ``gentle-swing``, and ``Θ_1`` becomes ``theta1``.
    """
    lower = tidy(text).lower().translate(_SPELLED_OUT)
    hyphenated = re.sub(r"[\s_]+", "-", lower)
    # A last digit joins its word.
    return re.sub(r"(?<=[a-z])-(?=\d$)", "", hyphenated)


def means_none(text: str) -> bool:
    """Returns whether the text is ``none`` or a word for no."""
    return keyword(text) in ("none", "no", "off", "false")


def rejoined(text: str, words: Iterable[str]) -> str:
    """Returns the text with any of ``words`` mended that was typed as two, such as "phase 2"."""
    for word in words:
        pattern = re.sub(r"-|(?=\d)", "[ _-]?", word)
        if pattern != word:
            text = re.sub(rf"\b{pattern}\b", word, text, flags=re.IGNORECASE)
    return text


def split_words(text: str) -> list[str]:
    """Returns the words of a list, which commas, semicolons or spaces may separate."""
    return [word for word in re.split(r"[,;\s]+", tidy(text).strip("[]")) if tidy(word)]


def split_values(text: str) -> list[str]:
    """Returns the values of a list, which may hold spaces and decimal commas.

    Semicolons separate them, or else commas that a space follows, so that ``9,81`` stays whole.
    """
    text = tidy(text).strip("[]")
    separator = ";" if ";" in text else ", "
    return [tidy(part) for part in text.split(separator) if tidy(part)]


def as_typed(value: object) -> str:
    """Returns the text that an author would have typed for a Python value."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "; ".join(as_typed(item) for item in value) or "none"
    return str(value)


def primes_kept(text: str) -> str:
    """Returns the text with a true prime in ``x'``, which ``tidy`` would strip as a quote."""
    has_opening_quote = re.search(r"(?<![\w'’′])['‘‚`]", text)
    if has_opening_quote:
        return text
    return re.sub(r"(?<=[\w′])['’]+", lambda primes: "′" * len(primes[0]), text)
