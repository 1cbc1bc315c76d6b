"""Finds the drive in an author's law, for the plot ``response``."""

from __future__ import annotations

from functools import lru_cache

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.term_text import Notation
from sphinx_pendulum._formulas.tree import Call
from sphinx_pendulum._model.driving import Driving, Wave
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.model import batch
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.ways.way import Way
from sphinx_pendulum._text.numbers import number

_IN_A_SENTENCE = Notation(
    number=lambda value: number(value, 6),
    name=lambda name: math_symbol(name.name),
    pi="π",
    minus="−",
    times="·",
    space="\u202f",
)
"""How a drive is written for the reader, as in cos(ω t)."""


def _wave(setup: Setup) -> Wave | None:
    """Returns the sine or cosine of the time in the law, if it has exactly one."""
    sinusoid = _only_sinusoid(setup.way)
    if not sinusoid:
        return None

    def at(times: Array) -> Array:
        physics = Physics(setup)
        return physics.at(times, physics.start).over_time(sinusoid)

    return Wave(_IN_A_SENTENCE.text(sinusoid), at)


def _period(setup: Setup, duration: float) -> float:
    """Returns the time after which the law repeats."""
    return Symmetries(Physics(setup, duration)).drive_period


@lru_cache(8)
def _only_sinusoid(way: Way) -> Call | None:
    """Returns the one sine or cosine through which the time enters the law, or None."""
    law = way.law
    trees = [formula.tree for formula in way.law_formulas]
    calls = {
        node
        for node in law.nodes_in(*trees)
        if isinstance(node, Call) and node.function in ("sin", "cos")
        if "t" in law.depends_on(node)
    }
    if len(calls) != 1:
        return None
    call = calls.pop()
    return call if law.depends_on(call).keys() == {"t"} else None


DRIVING = Driving(batch=batch, wave=_wave, period=_period)
