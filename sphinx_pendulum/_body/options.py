"""The options that all directives with a body have."""

from __future__ import annotations

import re
from dataclasses import dataclass
from textwrap import dedent

from sphinx_pendulum._body.lines import LONGEST_PART_NAME, PLAIN_NAME
from sphinx_pendulum._body.vectors import Vector
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.dimensions import ANGLE
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.fields import Option, option
from sphinx_pendulum._options.kinds import Prose, Quantity
from sphinx_pendulum._spelling import means_none, split_words, tidy

_MOST_TRAILS = 8
_MOST_FREE_BODIES = 6


class _BodyText:
    """The kind of value for a whole body."""

    allowed = "parts, one a line"

    def read(self, text: str) -> str:
        """Returns the text as it is, with its line breaks."""
        return text


class _TrailedMasses:
    """The kind of value that says which masses leave a trail."""

    allowed = "names of masses; auto or none"

    def read(self, text: str) -> tuple[str, ...]:
        """Returns the names in lower case, or ``("auto",)``, or no names for ``none``."""
        names = tuple(dict.fromkeys(tidy(name).lower() for name in split_words(text)))
        if len(names) == 1 and means_none(names[0]):
            return ()
        are_names = all(
            re.fullmatch(PLAIN_NAME, name) and len(name) <= LONGEST_PART_NAME for name in names
        )
        if not are_names or not 0 < len(names) <= _MOST_TRAILS:
            raise Unreadable(f"is not a list of up to {_MOST_TRAILS} names.")
        # "grow" is what asks for a trail in the directives without a body.
        return ("auto",) if names == ("grow",) else names


class _FreeBodies:
    """The kind of value that says which parts get a free-body diagram."""

    allowed = f"up to {_MOST_FREE_BODIES} names of parts, separated by ; or none"

    def read(self, text: str) -> tuple[str, ...]:
        """Returns the names as they are typed, or no names for ``none``."""
        names = tuple(dict.fromkeys(tidy(name) for name in split_words(text.replace(";", " "))))
        if len(names) == 1 and names[0].lower() == "none":
            return ()
        if not 0 < len(names) <= _MOST_FREE_BODIES:
            raise Unreadable(f"is not a list of up to {_MOST_FREE_BODIES} names.")
        return names


def preset(body: str, **options: str) -> dict[str, str]:
    """Returns the options of a preset that has a body. The body may be indented."""
    return {"body": dedent(body).strip(), **options}


BODY_OPTIONS = {
    "file": Option(Prose(), "", "Reads the body from a file, relative to the page."),
    "body": Option(_BodyText(), "", "Only for a preset in pendulum_presets: its body."),
}
"""The options that give a body in another way than as the directive's content."""


@dataclass(frozen=True)
class View(shared.View):
    """How a figure with parts is shown: the options of every figure, and those for its parts."""

    trail: tuple[str, ...] = option(
        _TrailedMasses(),
        "auto",
        "Which masses leave a trail. auto: the last, if there are at most four.",
    )
    free_body: tuple[str, ...] = option(
        _FreeBodies(), "none", "The parts that get a free-body diagram, each in a panel."
    )
    camera: tuple[float, float] | None = option(
        Vector(Quantity(ANGLE, -360, 360), (2,)),
        "",
        "The view's azimuth and elevation. Default: face on, or 30°, 22° in space.",
    )
