"""Says what the arrows of the forces are, and which forces have none of their own."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._analysis.force_report.records import listed
from sphinx_pendulum._annotation.forces import ARROW_KINDS
from sphinx_pendulum._model.forces import Force
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._text.phrases import Phrase, Words

_MOST_SYMBOLS_OF_A_KIND = 4
_MESSAGES = {
    "normal": "force.of-normal",
    "string": "force.of-tension",
    "push": "force.of-push",
    "drag": "force.of-drag",
    "reaction": "force.of-reaction",
}
"""The names of the kinds that are not called as in the directives with fixed forces."""


def shown_symbol(force: Force, result: Result[Any]) -> Words:
    """Returns what stands at a force's arrow: its label from ``style``, or else its symbol."""
    names = [force.name, *force.also_known_as, ARROW_KINDS[force.kind].name, force.kind]
    label = look_of(names, result.view.style).label
    return Phrase.authored(label) if label else force.symbol


def kind_name(force: Force) -> Phrase:
    """Returns what such a force is called."""
    message = _MESSAGES.get(force.kind, ARROW_KINDS[force.kind].message)
    return Phrase("force.of-rest" if force.is_sum else message)


def _drawn_forces(result: Result[Any]) -> list[Force]:
    wanted = [name.lower() for name in result.view.free_body]
    return [
        force
        for body in result.free_bodies
        if "forces" in result.view.show or body.name.lower() in wanted
        for force in body.forces
        if force.vector.any()
    ]


def reading(result: Result[Any]) -> list[Phrase]:
    """Returns the sentences on how to read the arrows and the free-body diagrams."""
    by_kind: dict[str, dict[str, Words]] = {}
    for force in _drawn_forces(result):
        symbols = by_kind.setdefault(kind_name(force).key, {})
        symbols.setdefault(force.symbol, shown_symbol(force, result))
    meanings = []
    for message, symbols in by_kind.items():
        shown = list(symbols.values())
        if len(shown) > _MOST_SYMBOLS_OF_A_KIND:
            shown = [shown[0], "…", shown[-1]]
        meanings.append(Phrase.joined("", Phrase.joined(", ", *shown), " (", Phrase(message), ")"))
    if not meanings:
        return []
    sentences = [Phrase("arrow.symbols", symbols=Phrase.joined(", ", *meanings))]
    is_complete = all(body.is_complete for body in result.free_bodies)
    if "forces" in result.view.show and is_complete:
        sentences.append(Phrase("arrow.add-up"))
    if result.view.free_body:
        sentences.append(Phrase("arrow.free-body"))
    return sentences


def caveats(result: Result[Any]) -> list[Phrase]:
    """Returns the sentences on forces that are drawn only as a sum, or not at all."""
    if not all(body.is_complete for body in result.free_bodies):
        return [Phrase("arrow.only-named")]
    sums = {
        force.symbol: shown_symbol(force, result) for force in _drawn_forces(result) if force.is_sum
    }
    if not sums:
        return []
    return [Phrase("arrow.sums", count=len(sums), forces=listed([*sums.values()]))]
