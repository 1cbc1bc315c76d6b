"""Makes the mark for an arrow that an author has listed, in any directive."""

from __future__ import annotations

import re
from dataclasses import replace

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.mark import kind_and_factor
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._tex.plain import plain_text
from sphinx_pendulum._text.phrases import Phrase

_KINDS = {"force": ("N", "$F$"), "velocity": ("m/s", "$v$"), "acceleration": ("m/s^2", "$a$")}
"""The unit and the usual symbol of each kind of arrow, whose name is that of its colour."""
_KIND_OF_LETTER = {"v": "velocity", "u": "velocity", "a": "acceleration"}
_OTHER_COLOUR = "brown"
"""The colour of any other known quantity, such as a momentum or a field."""


def authored_arrow(
    at: Place,
    vector: Array,
    *,
    typed: str,
    unit: str,
    look: Look,
    known_as: tuple[str, ...] = (),
    scale: float = 1,
    components: Number | None = None,
) -> Arrow:
    """Returns the arrow for a vector that is indexed by axis and sample, and given in ``unit``.

    ``typed`` is the author's text of the vector, which names an arrow that has no label.
    """
    kind = _kind(unit, look.label)
    symbol = Phrase.authored(typed)
    if components is not None and unit and kind in _KINDS:
        # A text such as "(x', y')" could not take an index.
        _, letter = _KINDS[kind]
        symbol = Phrase.authored(letter)
    arrow = Arrow.of_vector(at, vector, unit, kind, symbol)
    arrow = replace(arrow, is_authored=True)
    if kind in _KINDS and kind not in known_as:
        known_as = (*known_as, kind)
    return replace(arrow, scale=scale, components=components, look=look, known_as=known_as)


def _kind(unit: str, label: str) -> str:
    """Returns the colour that the unit calls for. With no unit it goes by the label's letter."""
    dimension, _ = kind_and_factor(unit)
    if dimension != unit:
        kinds = {kind_and_factor(usual)[0]: kind for kind, (usual, _) in _KINDS.items()}
        return kinds.get(dimension, _OTHER_COLOUR)
    # A figure may have units of its own, such as "ly/Myr" or "L/T²".
    if re.fullmatch(r"[^\W\d]+/[^\W\d²]+", unit):
        return "velocity"
    if re.fullmatch(r"[^\W\d]+/[^\W\d²]+(²|\^2)", unit):
        return "acceleration"
    letter = re.fullmatch(r"(\w)([_₀-₉′'].*)?", plain_text(label))
    return _KIND_OF_LETTER.get(letter[1], "force") if letter else "force"
