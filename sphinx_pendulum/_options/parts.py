"""The options of the directives whose body lists parts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Option, option
from sphinx_pendulum._options.kinds import Kind, Prose, Quantity
from sphinx_pendulum._options.units import ANGLE, Unreadable
from sphinx_pendulum._spelling import means_none, split_words, tidy

NAME = r"[^\W\d]\w{0,23}"


@dataclass(frozen=True)
class Vector:
    """A tuple such as ``(1, 0)``, ``(30 cm; 0)`` or ``(30, 0, 5) cm``."""

    item: Kind
    sizes: tuple[int, ...] = (2, 3)

    @property
    def allowed(self) -> str:
        return f"{' or '.join(map(str, self.sizes))} values in brackets, each {self.item.allowed}"

    def read(self, text: str) -> tuple[Any, ...]:
        match = re.fullmatch(r"[(\[]([^()\[\]]*)[)\]] ?([^\d()]*)|([^()\[\]]*)", tidy(text))
        if not match:
            raise Unreadable("has brackets that do not match.")
        parts = self._split(
            (match[3] if match[1] is None else match[1]).strip(), match[1] is not None
        )
        if len(parts) not in self.sizes:
            raise Unreadable(f"has {len(parts)} value{'s' * (len(parts) != 1)}.")
        return tuple(self.item.read(f"{part} {match[2] or ''}") for part in parts)

    def _split(self, text: str, bracketed: bool) -> list[str]:
        if ";" in text:
            return text.split(";")
        if "," not in text:
            return re.split(r"(?<=\d) ?[x×] ?(?=\d)| (?=[-+.\d])", text)
        spaced, tight = text.split(", "), text.split(",")
        if len(spaced) not in self.sizes or (bracketed and len(spaced) == 1):
            return tight
        if 1 < len(spaced) < len(tight) and len(tight) in self.sizes:
            readings = ("; ".join(p.strip().replace(",", ".") for p in r) for r in (spaced, tight))
            raise Unreadable("can mean ({}) or ({}). Write the one you mean.".format(*readings))
        return spaced


class Lines:
    allowed = "parts, one a line"

    def read(self, text: str) -> str:
        return text


class Names:
    allowed = "names of masses; auto or none"

    def read(self, text: str) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(tidy(name).lower() for name in split_words(text)))
        if len(names) == 1 and means_none(names[0]):
            return ()
        if not 0 < len(names) <= 8 or not all(re.fullmatch(NAME, name) for name in names):
            raise Unreadable("is not a list of up to 8 names.")
        return ("auto",) if names == ("grow",) else names


def preset(body: str, **options: str) -> dict[str, str]:
    return {"body": dedent(body).strip(), **options}


BODY_OPTIONS = {
    "file": Option(Prose(), "", "Reads the body from a file, relative to the page."),
    "body": Option(Lines(), "", "Only for a preset in pendulum_presets: its body."),
}


@dataclass(frozen=True)
class View(shared.View):
    trail: tuple[str, ...] = option(
        Names(), "auto", "Which masses leave a trail. auto: the last, if there are at most four."
    )
    camera: tuple[float, float] | None = option(
        Vector(Quantity(ANGLE, -360, 360), (2,)),
        "",
        "The view's azimuth and elevation. Default: face on, or 30°, 22° in space.",
    )
