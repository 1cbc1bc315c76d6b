"""The parts of ``dynamics`` and their keys.

Every value is kept as a formula, since it may depend on the coordinates. A name is spelled as in
formulas, where ``bob.x`` refers to it, and so its letter case matters.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping

from sphinx_pendulum._body.forms import ANNOTATION_FORMS, FILL, Dialect, Form, shared_forms
from sphinx_pendulum._body.keys import Formulas, Range, Word
from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._body.place_keys import unknown_point
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import WORD, canonical

_PLACE = Formulas("m", sizes=(2, 3))
_LENGTH = Formulas("m")
_MASS = Formulas("kg")


def _aliases_of_body(typed: Mapping[str, str]) -> dict[str, str]:
    """Returns the aliases of a body's keys: the size of a round one may be called its radius."""
    is_round = re.search("dis|hoop|ring", typed.get("shape", "").lower())
    return {"radius": "size"} if is_round else {}


def _check_body(body: Part) -> None:
    """Refuses keys that do not suit a body's shape, or its turning in a plane or in space."""
    if body.is_top:
        _check_top(body)
    elif body.has("spin"):
        raise SetupError("spin needs an axis, as in axis=(0, 1, 0). In a plane, use angle.")
    elif len(body.trees.get("inertia", ())) > 1:
        raise SetupError("inertia has two values, which only a body with an axis has. Give one.")
    if len(body.trees["size"]) > 1 and body.words.get("shape") not in ("box", "wedge"):
        raise SetupError(
            "size has two values, which only a box or a wedge has. Give a bar's length, or the"
            " radius of a disc or a hoop."
        )


def _check_top(body: Part) -> None:
    """Refuses the keys and shapes that a symmetric body in space cannot have."""
    shape = body.words.get("shape", "bar")
    if shape not in ("bar", "disc"):
        raise SetupError(
            f"shape: a body with an axis is a disc or a bar, not a {shape}. Use one of those, and"
            " give any other moments of inertia as inertia=(I1, I3)."
        )
    if body.has("angle"):
        raise SetupError("angle turns a body in the x–y plane. About an axis, use spin.")
    if body.has("com"):
        raise SetupError("a body with an axis takes no com. Its centre of mass is its middle.")
    if len(body.trees.get("inertia", ())) == 1:
        raise SetupError(
            "inertia: a body with an axis needs two values, across the axis and along it. Write"
            " inertia=(I1, I3), both about the centre of mass."
        )


FORMS = {
    "mass": Form(
        ("NAME",), {"at": _PLACE, "m": _MASS, "radius": _LENGTH}, required=("at",), is_named=True
    ),
    "body": Form(
        ("NAME",),
        {
            "at": _PLACE,
            "angle": Formulas("rad"),
            "m": _MASS,
            "axis": Formulas(sizes=(3,), read_as="at"),
            "spin": Formulas("rad", read_as="angle"),
            "inertia": Formulas("kg·m²", sizes=(1, 2)),
            "shape": Word(
                ("bar", "disc", "box", "wedge", "hoop"), {"disk": "disc", "ring": "hoop"}
            ),
            "size": Formulas("m", sizes=(1, 2)),
            "com": Formulas("m", sizes=(2,), read_as="at"),
        },
        required=("at", "size"),
        is_named=True,
        aliases=_aliases_of_body,
        check=_check_body,
    ),
    "anchor": Form(("NAME",), {"at": _PLACE}, required=("at",), is_named=True),
    "spring": Form(("A", "B"), {"k": Formulas("N/m"), "length": _LENGTH}),
    "damper": Form(("A", "B"), {"damping": Formulas("N·s/m")}),
    "rod": Form(("A", "B"), {}, why_no_keys="It is only drawn."),
    "string": Form(("A", "B"), {"length": _LENGTH}),
    **shared_forms(coordinate=_LENGTH),
    "curve": Form((), {"at": _PLACE, "s": Range(), "fill": FILL}, required=("at", "s")),
    **ANNOTATION_FORMS,
}
"""The form of each kind of part, by the word that begins its line."""

DIALECT = Dialect(
    FORMS,
    name_pattern=WORD,
    spell_name=canonical,
    statements=("let", "start", "force", "stop", "constraint", "friction", "when"),
)


def link_faults(part: Part, points: Collection[str]) -> Iterator[str]:
    """Yields a message if a part is attached to an unknown point, or twice to the same one."""
    if part.kind not in LINK_KINDS:
        return
    for name in part.names:
        if name not in points:
            yield str(unknown_point(name, points))
    if len(set(part.names)) < len(part.names):
        yield f"the {part.kind} joins {part.names[0]} to itself. Name two points."
