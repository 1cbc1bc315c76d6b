"""The length and the time in which a figure counts, and the options that depend on them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sphinx_pendulum._options.fields import Option
from sphinx_pendulum._options.kinds import ListOf, Quantity
from sphinx_pendulum._options.region import Region
from sphinx_pendulum._options.units import LENGTH, TIME, Dimension, Unreadable
from sphinx_pendulum._spelling import keyword, means_none, split_words


@dataclass(frozen=True)
class BaseUnits:
    """The units only label numbers, and convert nothing. Both are empty for a scaled problem."""

    length: str = "m"
    time: str = "s"

    @property
    def rate(self) -> str:
        return self.time and f"{self.time}⁻¹"

    @property
    def frequency(self) -> str:
        return self.time and f"rad/{self.time}"

    def per_time(self, unit: str, order: int = 1) -> str:
        return unit and self.time and f"{unit}/{self.time}{'²' * (order == 2)}"

    def reworded(self, message: str) -> str:
        """A message that counts in seconds, with this time in their place."""
        return re.sub(r"(?<=\d) s\b", lambda _: f" {self.time}".rstrip(), message)

    def applied_to(self, options: Mapping[str, Option]) -> dict[str, Option]:
        """With times and lengths that take these units and no others."""

        def only(unit: str, dimension: Dimension) -> Dimension:
            return Dimension(dimension.noun, unit, {unit: "1"} if unit else {})

        found = dict(options)
        for name, option in options.items():
            kind = option.kind
            item = kind.item if isinstance(kind, ListOf) else kind
            if isinstance(item, Quantity) and item.dimension is TIME and self.time != "s":
                item = replace(item, dimension=only(self.time, TIME))
                kind = replace(kind, item=item) if isinstance(kind, ListOf) else item
            elif isinstance(kind, Region) and self.length != "m":
                kind = Region(only(self.length, LENGTH))
            found[name] = replace(option, kind=kind)
        return found


SI = BaseUnits()


class BaseUnitsKind:
    allowed = "a length and a time, such as AU yr; or none"

    def read(self, text: str) -> BaseUnits:
        if means_none(text):
            return BaseUnits("", "")
        if keyword(text) == "si":
            return SI
        words = split_words(text)
        if len(words) != 2 or not all(re.fullmatch(r"[^\W\d_]\w{0,11}", word) for word in words):
            raise Unreadable("is not two units of up to 12 letters each.")
        if words[0] in (*TIME.factors, "yr", "day") or words[1] in (*LENGTH.factors, "AU"):
            raise Unreadable("does not give the length first and then the time.")
        return BaseUnits(*words)
