"""Reads ``vary`` and ``labels``. The values stay text until their options read them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.looks import LONGEST_LABEL
from sphinx_pendulum._spelling import split_values, tidy
from sphinx_pendulum._tex.plain import shown_length

MOST_RUNS = {"overlay": 8, "row": 6, "picker": 24}
"""The layouts of ``vary``, and how many runs each can show."""

_LONGEST_TEXT = 5000


@dataclass(frozen=True)
class Variation:
    """One option of ``vary`` and its values, all as typed."""

    option: str
    values: tuple[str, ...]


class Variations:
    """Reads the option ``vary``, such as ``m = 1; 2 | g = earth; moon``."""

    allowed = "name = value; value; …, and for a picker a second such list after a |"

    def read(self, text: str) -> tuple[Variation, ...]:
        if len(text) > _LONGEST_TEXT:
            raise Unreadable(f"is longer than {_LONGEST_TEXT} characters.")
        # The split keeps each name, so the parts are names and their values in turn.
        lead, *parts = re.split(r"([^\W\d][\w\u0300-\u036f-]{0,40}['’′]?) ?=", tidy(text))
        if lead.strip() or not parts:
            raise Unreadable("does not begin with a name and an equals sign.")
        variations = tuple(
            Variation(name, tuple(split_values(_without_joiner(values))))
            for name, values in zip(parts[::2], parts[1::2], strict=True)
        )
        options = {variation.option for variation in variations}
        if len(options) < len(variations) or len(variations) > 2:
            raise Unreadable("names more than two options, or one twice.")
        if not all(variation.values for variation in variations):
            raise Unreadable("has a name without values.")
        return variations


def _without_joiner(values: str) -> str:
    """Returns a list without the bar, comma, ampersand or "and" that joins it to the next."""
    return values.rstrip(" |,&").removesuffix(" and").rstrip(" |,&")


class Labels:
    """Reads the option ``labels``."""

    allowed = (
        "one text for each value, separated by semicolons,"
        f" of up to {LONGEST_LABEL} characters each"
    )

    def read(self, text: str) -> tuple[str, ...]:
        separator = r"[;|]" if re.search(r"[;|]", text) else r",\s"
        parts = re.split(separator, text.strip().rstrip(";"))
        labels = tuple(re.sub(r'^"(.*)"$', r"\1", " ".join(part.split())) for part in parts)
        if not all(0 < shown_length(label) <= LONGEST_LABEL for label in labels):
            raise Unreadable("has a label that is empty or too long.")
        return labels
