"""Warnings about a law that can be followed, but may not be the one that was meant."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._formulas.angles import angle_warnings, terms
from sphinx_pendulum._formulas.tree import Call, Name, Negation, Node, Number, walk
from sphinx_pendulum._options.parameters import Formula
from sphinx_pendulum._systems.dynamics.language.law import Law


def doubts(law: Law, values: Mapping[str, Formula], angles: Collection[str]) -> list[FigureWarning]:
    """``values`` are the run's parameters and starts, and ``angles`` the coordinates that wrap."""
    trees = [*law.trees(), *((one.tree, one.line) for one in values.values())]
    found = [line.warning(text) for tree, line in trees for text in angle_warnings(tree)]
    turns = [(part.get("angle"), part.line) for part in law.of_kind("body")]
    found += [line.warning(text) for t, line in turns for text in angle_warnings(Call("sin", (t,)))]
    whole = [tree for tree, _ in turns] + [values[name].tree for name in angles if name in values]
    for name, one in values.items():
        bare = one.tree.operand if isinstance(one.tree, Negation) else one.tree
        if one.measure or not isinstance(bare, Number) or bare.value <= math.pi:
            continue
        if name in angles or _is_only_an_angle(Name(name), [tree for tree, _ in trees], whole):
            found.append(one.line.warning(f"{name}: {angle_warnings(Call('sin', (bare,)))[0]}"))
    return [*found, *_unused_laws(law)]


def _is_only_an_angle(name: Name, trees: list[Node], whole: list[Node]) -> bool:
    nodes = [node for tree in trees for node in walk(tree)]
    calls = (node for node in nodes if isinstance(node, Call))
    angles = [call.operands[0] for call in calls if call.function in ("sin", "cos", "tan")]
    as_angle = sum(term == name for angle in (*angles, *whole) for term in terms(angle))
    return 0 < as_angle == nodes.count(name)


def _unused_laws(law: Law) -> Iterator[FigureWarning]:
    """``L = T - V`` and ``V = …`` beside parts, which have a law of their own."""
    if law.way != "parts":
        return
    used = law.used_by(*(tree for tree, _ in law.trees()))
    for name, word in (("L", "lagrangian"), ("V", "potential"), ("U", "potential")):
        if not (one := law.definitions.get(name)) or name in used or law.special(word):
            continue
        has_rates = {any(law.reach(term).values()) for term in terms(one.tree)}
        if has_rates == ({True, False} if name == "L" else {False}):
            yield one.line.warning(
                f"{name} has no effect on the motion, which follows from the parts. Add the line"
                f' "{word} = {name}" if it should, or else give it another name.'
            )
