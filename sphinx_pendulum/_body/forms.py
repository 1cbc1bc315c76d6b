"""Declares how parts are written: a ``Form`` for each kind, and a ``Dialect`` for each directive.

What all directives have in common is declared here once: parts in ``shared_forms`` and
``ANNOTATION_FORMS``, and keys in ``Form.all_keys``.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sphinx_pendulum._body.constant_keys import Constant
from sphinx_pendulum._body.keys import Colour, Formulas, LineKind, OwnName, Range, Text, Word
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.place_keys import Axis, Corners, Geometry, Intervals, PlaceKey
from sphinx_pendulum._errors import SetupError

KeyType = Text | Word | Colour | LineKind | OwnName | Formulas | Range | Constant | Geometry
"""How the value of a key is read."""

FILL = Word(("solid", "hatched", "none"))
"""The type of the key ``fill``."""


@dataclass(frozen=True)
class Form:
    """How one kind of part is written."""

    names: tuple[str, ...]
    """What messages call the names that follow the kind, such as ``("A", "B")``."""
    keys: Mapping[str, KeyType]
    """The keys of this kind, apart from those that ``all_keys`` adds."""
    required: tuple[str, ...] = ()
    """The keys that must be given."""
    is_named: bool = False
    """Whether its first name is its own. Any other part takes the key ``name``."""
    takes_more_names: bool = False
    """Whether further names may stand between the first and the last."""
    instead_of_names: str = ""
    """A key that may be given in place of the names."""
    substitutes: Mapping[str, str] = field(default_factory=dict)
    """For a required key, another key that may be given instead."""
    aliases: Callable[[Mapping[str, str]], Mapping[str, str]] | None = None
    """From the typed text of each key, returns the key that each alias stands for."""
    why_no_keys: str = ""
    """A sentence for an author who gives a key to a part that has none of its own."""
    check: Callable[[Part], None] | None = None
    """Raises ``SetupError`` if the keys of a part, which could each be read, do not go together."""

    @property
    def all_keys(self) -> dict[str, KeyType]:
        """The part's own keys, and then those that all kinds share."""
        keys: dict[str, KeyType] = {**self.keys, "label": Text()}
        keys |= {"color": Colour(), "line": LineKind()}
        if not self.is_named:
            keys["name"] = OwnName()
        return keys


@dataclass(frozen=True)
class Dialect:
    """The parts that one directive knows, and its rules for their lines."""

    forms: Mapping[str, Form]
    """The form of each kind of part, by the word that begins its line."""
    name_pattern: str
    """The pattern that the name of a part must match."""
    spell_name: Callable[[str], str]
    """Returns the one spelling of a name, which decides whether two names are the same."""
    statements: tuple[str, ...] = ("let",)
    """The other words that may begin a line, for the message about an unknown part."""
    repeatable_keys: tuple[str, ...] = ()
    """The keys that may be given twice in a line. The last value counts."""


def shared_forms(coordinate: KeyType) -> dict[str, Form]:
    """Returns the forms that every dialect has. ``coordinate`` is its type of key for an x or y."""
    return {
        "floor": Form((), {"y": coordinate}),
        "wall": Form((), {"x": coordinate, "y": coordinate}, check=_check_wall),
    }


def _check_wall(wall: Part) -> None:
    """Refuses a wall that does not stand across exactly one axis."""
    if wall.has("x") == wall.has("y"):
        raise SetupError("a wall needs either x or y. Write: wall x=1")


def _check_arrow(arrow: Part) -> None:
    """Refuses an arrow with two tails."""
    if arrow.names and arrow.has("from"):
        raise SetupError(f"the arrow starts at {arrow.names[0]} already. Remove that, or from.")


def _check_turn(turn: Part) -> None:
    """Refuses a turn with two centres."""
    if turn.names and turn.has("at"):
        raise SetupError(f"the turn goes round {turn.names[0]} already. Remove that, or at.")


def _check_axes(axes: Part) -> None:
    """Refuses a label that does not name two or three axes."""
    if axes.label and len(axes.label.split(";")) not in (2, 3):
        raise SetupError('label: axes need two or three names. Write: label="x; y"')


def _check_sector(sector: Part) -> None:
    """Refuses a line without length, and labels that do not match the intervals."""
    if len(set(sector.names)) == 1:
        raise SetupError(f"the sector joins {sector.names[0]} to itself. Name two points.")
    labels = len(sector.label.split(";"))
    intervals = len(sector.trees.get("times", ())) // 2 or 1
    if labels not in (1, intervals):
        raise SetupError(
            f"label: it has {labels} names, but times has {intervals}. Give one, or one for each."
        )


_PLACE = PlaceKey()
_SIDE = PlaceKey(takes_directions=True)
_ANGLE = Formulas("rad")

ANNOTATION_FORMS = {
    "text": Form((), {"at": _PLACE}, required=("at", "label")),
    "line": Form((), {"from": _PLACE, "to": _PLACE}, required=("from", "to")),
    "dimension": Form(
        (),
        {"from": _PLACE, "to": _PLACE, "offset": Formulas("m", read_as="at")},
        required=("from", "to"),
    ),
    "angle": Form((), {"at": _PLACE, "from": _SIDE, "to": _SIDE}, required=("at", "from", "to")),
    "polygon": Form((), {"at": Corners(), "fill": FILL}, required=("at",)),
    "axes": Form((), {"at": _PLACE, "angle": _ANGLE}, check=_check_axes),
    "arrow": Form(
        ("NAME",),
        {
            "vector": Formulas(sizes=(2, 3)),
            "unit": Text(),
            "from": _PLACE,
            "scale": Formulas(),
            "components": _ANGLE,
        },
        required=("vector",),
        instead_of_names="from",
        check=_check_arrow,
    ),
    "turn": Form(
        ("NAME",),
        {"value": Formulas(), "axis": Axis(), "at": _PLACE},
        instead_of_names="at",
        check=_check_turn,
    ),
    "sector": Form(("A", "B"), {"times": Intervals()}, check=_check_sector),
}
"""The parts that are only drawn. Their formulas may use all the variables of a run."""
