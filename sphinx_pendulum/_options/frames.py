"""Reads ``frame``. Its names and rates are looked up later, in the run that they belong to."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._spelling import keyword, means_none, tidy

CENTRE_OF_MASS = "centre-of-mass"
CENTER_OF_MASS = "center-of-mass"
_MOST_FRAMES = 4
_LONGEST_FRAME = 100


@dataclass(frozen=True)
class FrameRequest:
    """One frame of reference, as it was typed."""

    kind: Literal["lab", "with", "centre-of-mass", "turning"]
    argument: str = ""
    """The name of the part that it moves with, or the text of the rate at which it turns."""


class Frames:
    """Reads the option ``frame``."""

    allowed = (
        f"up to {_MOST_FRAMES} of lab, with NAME, centre-of-mass and turning 2 rad/s,"
        " separated by ; or none"
    )

    def read(self, text: str) -> tuple[FrameRequest, ...]:
        """Returns the frames in their order, or none for ``none``."""
        if means_none(text):
            return ()
        typed = [tidy(item) for item in text.split(";") if tidy(item)]
        if not 0 < len(typed) <= _MOST_FRAMES:
            raise Unreadable(f"is not a list of up to {_MOST_FRAMES} frames.")
        return tuple(dict.fromkeys(map(_frame, typed)))


def _frame(text: str) -> FrameRequest:
    """Returns the frame that one item of the list names, or raises ``Unreadable``."""
    if keyword(text) == "lab":
        return FrameRequest("lab")
    if keyword(text) in (CENTRE_OF_MASS, CENTER_OF_MASS):
        return FrameRequest("centre-of-mass")
    if len(text) > _LONGEST_FRAME:
        raise Unreadable("is too long.")
    if re.search(r", ?[^\W\d]", text):
        raise Unreadable("has a comma where ; must separate the frames.")
    first, _, rest = text.partition(" ")
    if first.lower() == "with":
        if not rest or " " in rest:
            raise Unreadable("needs the name of one part after with, as in: with cart.")
        return FrameRequest("with", rest)
    if first.lower() == "turning":
        if not rest:
            raise Unreadable("needs a rate after turning, as in: turning 2 rad/s.")
        return FrameRequest("turning", rest.removeprefix("at "))
    synonyms = {"ground": "lab", "rotating": "turning", "com": CENTRE_OF_MASS, "cm": CENTRE_OF_MASS}
    word = synonyms.get(keyword(first))
    known = ("lab", "with", CENTRE_OF_MASS, "turning")
    hint = f' Did you mean "{word}"?' if word else did_you_mean(keyword(first), known)
    raise Unreadable(f"names {quoted(text)}, which is no frame.{hint}")
