"""Makes a variable of one part, such as ``bob.x``, in the same way for both kinds of mechanism."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._model.variables import Source, Variable, symbol_of_part
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.unit import Unit

TENSION_NOTE = Phrase("mechanism.tension.reading")
ANGLE_NOTE = Phrase("mechanism.angle.reading")
ENERGY_NOTE = Phrase("mechanism.own-energy")

_TOPICS = {
    **dict.fromkeys(("x", "y", "z"), "position"),
    **dict.fromkeys(("vx", "vy", "vz"), "velocity"),
    **dict.fromkeys(("ax", "ay"), "acceleration-component"),
}
"""The message for the axis of each component. Any other quantity has one of its own name."""


def part_variable(
    owner: str, label: Words, quantity: str, unit: Unit, source: Source, **fields: Any
) -> Variable:
    """Returns the variable ``owner.quantity`` of a part that readers know as ``label``.

    The ``fields`` are further fields of the ``Variable``.
    """
    symbol = symbol_of_part(label, quantity)
    if not unit.text:
        title = None
    elif isinstance(label, str):
        topic = "spin" if unit.quantity == "spin" else _TOPICS.get(quantity, quantity)
        title = Phrase(f"mechanism.axis-{topic}", name=label, axis=quantity[-1])
    else:
        # A label may be several words, which no sentence can be built around in every language.
        title = Phrase.joined(" ", symbol, f"({unit.text})")
    return Variable(f"{owner}.{quantity}", symbol, unit, source, title, **fields)
