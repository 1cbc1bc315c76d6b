"""Reads ``vary`` and ``labels``. The values stay text until their options read them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.units import Unreadable
from sphinx_pendulum._spelling import split_values, tidy

MOST_RUNS = {"overlay": 8, "row": 6, "picker": 24}
_LONGEST = 5000


@dataclass(frozen=True)
class Variation:
    """One option of ``vary`` and its values, all as typed."""

    option: str
    values: tuple[str, ...]


class Variations:
    allowed = "name = value; value; …, and for a picker a second such list after a |"

    def read(self, text: str) -> tuple[Variation, ...]:
        if len(text) > _LONGEST:
            raise Unreadable(f"is longer than {_LONGEST} characters.")
        lead, *parts = re.split(r"([^\W\d][\w\u0300-\u036f-]{0,40}['’′]?) ?=", tidy(text))
        if lead.strip() or not parts:
            raise Unreadable("does not begin with a name and an equals sign.")
        variations = tuple(
            Variation(name, tuple(split_values(_without_joiner(values))))
            for name, values in zip(parts[::2], parts[1::2], strict=True)
        )
        if len({one.option for one in variations}) < len(variations) or len(variations) > 2:
            raise Unreadable("names more than two options, or one twice.")
        if not all(variation.values for variation in variations):
            raise Unreadable("has a name without values.")
        return variations


def _without_joiner(values: str) -> str:
    """Without what joins one list to the next: a bar, a comma, an ampersand or "and"."""
    return values.rstrip(" |,&").removesuffix(" and").rstrip(" |,&")


class Labels:
    allowed = "one text for each value, separated by semicolons, of up to 40 characters each"

    def read(self, text: str) -> tuple[str, ...]:
        parts = re.split(r"[;|]" if re.search(r"[;|]", text) else r",\s", text.strip().rstrip(";"))
        labels = tuple(re.sub(r'^"(.*)"$', r"\1", " ".join(part.split())) for part in parts)
        if not all(0 < len(label) <= 40 for label in labels):
            raise Unreadable("has a label that is empty or too long.")
        return labels
