"""What a system tells of its bodies, so that the picture and the plots give each one colour."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    """One mass or rigid body."""

    name: str
    known_as: tuple[str, ...]
    """The names by which the option ``style`` reaches it."""
    typed_colour: str = ""
    """The colour that the author gave its part, if any."""
    usual_colour: str = ""
    """The colour that it always has by default. Most bodies have none, and take turns."""
    is_minor: bool = False
    """Whether it is one of the many beads of a chain, a mesh or a gas."""
    has_trail: bool = False


@dataclass(frozen=True, eq=False)
class Bodies:
    """The bodies of one run."""

    members: Sequence[Member]
    """The bodies, in the order in which they are given colours."""
    described_by: Callable[[str], str | None]
    """Returns the name of the one body that a variable describes, if there is one."""
