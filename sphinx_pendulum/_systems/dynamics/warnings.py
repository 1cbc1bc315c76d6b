"""Warnings about a law that can be followed, but may not be the one that was meant."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

import numpy as np

from sphinx_pendulum._errors import FigureWarning, quoted
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Number,
    Operation,
    terms,
    walk,
)
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.measures import is_usual
from sphinx_pendulum._options.parameters import Formula, degrees_warnings
from sphinx_pendulum._systems.dynamics.drawing import places_of
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import when
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.physics.variables import energy_scale

_CROSSES_BY = 1e-2
"""Relative to the size of the motion."""


def law_warnings(result: Result[Setup], symmetries: Symmetries) -> list[FigureWarning]:
    setup, law, values = result.setup, result.setup.law, result.setup.formulas
    used = law.used_by(*(tree for tree, _ in law.trees()), *(one.tree for one in values.values()))
    used |= _shown_names(result)
    return [
        *_degrees(law, values, symmetries.angles),
        *_units_in_formulas(law),
        *_unused_laws(law, used),
        *_unused_parameters(setup, used),
        *_crossings(result, symmetries.physics),
        *_unconserved(result, symmetries.physics),
    ]


def _degrees(
    law: Law, values: Mapping[str, Formula], angles: Collection[str]
) -> list[FigureWarning]:
    trees = [*law.trees(), *((one.tree, one.line) for one in values.values())]
    found = [line.warning(text) for tree, line in trees for text in angle_warnings(tree)]
    turns = [(part.get("angle"), part.line) for part in law.of_kind("body")]
    found += [line.warning(text) for t, line in turns for text in angle_warnings(Call("sin", (t,)))]
    whole = [tree for tree, _ in turns] + [values[name].tree for name in angles]
    of_parameters = {name: values[name] for name in law.parameters}
    found += degrees_warnings(of_parameters, [tree for tree, _ in trees], whole)
    return [*found, *degrees_warnings({n: values[n] for n in angles}, [], [*map(Name, angles)])]


def _units_in_formulas(law: Law) -> Iterator[FigureWarning]:
    """As in ``y < 1 m`` where m is a mass, so that ``1 m`` is a product and no length."""
    for tree, line in law.trees():
        for node in walk(tree):
            if not isinstance(node, Operation | Comparison):
                continue
            if isinstance(node, Operation) and node.operators[0] not in "+-":
                continue
            parts = [term for operand in node.operands for term in terms(operand)]
            names = [
                one.name.rpartition(".")[2]
                for one in parts
                if isinstance(one, Name) and not one.primes
            ]
            for part in parts:
                match part:
                    case Operation(("*",), (Number(), Name("m" | "g" as unit, 0))) if (
                        typed := re.search(rf"[\d.]+ *{unit}\b", line.text)
                    ) and any(is_usual(name, unit) for name in names):
                        yield line.warning(
                            f"{quoted(typed[0])} is read as a product with the name {unit}, since"
                            ' a formula has no units. Give the bare number in SI, or write "*".'
                        )


def _unused_laws(law: Law, used: Collection[str]) -> Iterator[FigureWarning]:
    """Such as ``L = T - V`` or ``F = -k x`` beside parts, which have a law of their own."""
    for name, one in law.definitions.items() if law.way in ("parts", "lagrangian") else ():
        has_rates = {any(law.depends_on(term).values()) for term in terms(one.tree)}
        near = get_close_matches(name.lower(), ["lagrangian", "potential"], 1, 0.8)
        if name in ("F", "Q", "force", "torque"):
            word = f"force {next(iter(law.coordinates))}"
        elif law.way == "lagrangian" or "." in name:
            continue
        elif name == "L" and has_rates == {True, False}:
            word = "lagrangian"
        else:
            word = "potential" if name in ("V", "U") and has_rates == {False} else "".join(near)
        if word and name not in used and not law.special(word):
            yield one.line.warning(
                f'{name} has no effect on the motion. Add the line "{word} = {name}" if it should,'
                " or else plot it or give it another name."
            )


def _unused_parameters(setup: Setup, used: Collection[str]) -> Iterator[FigureWarning]:
    law, changed = setup.law, {name for name, _ in setup.changes}
    bare = [part for part in law.of_kind("mass", "body") if "m" not in part.keys]
    for name, one in law.parameters.items():
        if name in used or name == "g":
            continue
        if law.way == "parts" and bare and is_usual(name, "kg"):
            yield one.line.warning(
                f"no formula uses {name}, and {bare[0].names[0]} has a mass of 1. Add m={name} to"
                " its line."
            )
        elif name in changed:
            yield one.line.warning(f"no formula uses {name}, so changing it has no effect.")


def _shown_names(result: Result[Setup]) -> set[str]:
    """The names that the plots or ``define`` mention."""
    texts = [name for plot in result.view.plots for name in (*plot.lines, *plot.against)]
    texts += [one.formula for one in result.view.define or ()]
    return {canonical(word) for text in texts for word in re.findall(WORD, text)}


def _crossings(result: Result[Setup], physics: Physics) -> Iterator[FigureWarning]:
    law = result.setup.law
    for barrier in law.of_kind("floor", "wall"):
        axis = "x" if "x" in barrier.keys else "y"
        for name in (part.names[0] for part in law.of_kind("mass", "body")):
            away = result[f"{name}.{axis}"] - physics.at_start.of(barrier.get(axis))
            slack = _CROSSES_BY * np.ptp(places_of(result, name), axis=1).max()
            side = 1 if barrier.kind == "floor" else np.sign(away[np.argmax(np.abs(away) > slack)])
            if (beyond := side * away < -slack).any():
                time = result.times[beyond.argmax()]
                yield barrier.line.warning(
                    f"{name} passes through the {barrier.kind} {when(physics, time)}, since that is"
                    ' only drawn. End the motion with "stop when", or use mechanism for a bounce.'
                )


def _unconserved(result: Result[Setup], physics: Physics) -> Iterator[FigureWarning]:
    """Warns if the equations change what the author has called ``energy``."""
    law, run = result.setup.law, result.moving
    energy = law.special("energy") if law.way == "equations" else None
    if not energy or "work" not in result.variables or result.spec.timing.integrator != "auto":
        return
    size = energy_scale(physics, run.times, run.states)
    if (change := float(np.abs(result["work"]).max())) > 1e-6 * size:
        yield law.definitions[energy.name].line.warning(
            f"these equations do not conserve energy: it changes by {change / size:.2g} of its"
            " size. Check both, or call it E if it is meant to change."
        )
