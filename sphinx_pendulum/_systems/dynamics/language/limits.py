"""The limits that bound SymPy's work, which cannot be stopped once it has begun."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._formulas.tree import Name, Negation, Node, Number, Operation, Pi, names_in
from sphinx_pendulum._options.lines import Line
from sphinx_pendulum._options.parameters import in_order
from sphinx_pendulum._systems.dynamics.language.law import Law

MOST_LINES, MOST_COORDINATES, MOST_PARTS = 200, 16, 80
DEEPEST = 60
"""Operations within each other, once every name is written out."""
MOST_WORK = 400_000
"""Symbols and operations in the derivatives, once every name is written out."""


def check_lines(lines: Sequence[Line]) -> None:
    if len(lines) > MOST_LINES:
        raise lines[MOST_LINES].mistake(
            f"there are {len(lines)} statements, and the limit is {MOST_LINES}. Use fewer."
        )


def check_counts(coordinates: Mapping[str, Line], parts: Sequence[Line]) -> None:
    for lines, what, most in (
        ([*coordinates.values()], "coordinates", MOST_COORDINATES),
        (parts, "parts", MOST_PARTS),
    ):
        if len(lines) > most:
            raise lines[most].mistake(
                f"there are {len(lines)} {what}, and the limit is {most}. Use fewer, or the"
                " directive mechanism."
            )


@dataclass(frozen=True)
class _Size:
    """The size of a formula with every name written out."""

    count: float
    derivative: float
    """About the ``count`` of its derivative. 0 for a constant."""
    depth: int = 0

    def differentiated(self, times: int) -> _Size:
        count, derivative = self.count, self.derivative
        for _ in range(times):
            count, derivative = (
                max(derivative, 1),
                min(derivative * max(derivative / count, 1), 1e30),
            )
        return _Size(count, derivative, self.depth + times)


def check_work(law: Law) -> None:
    """Raises ``SetupError`` if the derivation would take too long, or a definition is circular."""
    sizes = {name: _Size(1, 1) for name in ("t", *law.coordinates)}
    for name in in_order(law.definitions, lambda tree: (used.name for used in names_in(tree))):
        sizes[name] = _size(law.definitions[name].tree, sizes)
        _check_depth(sizes[name], law.definitions[name].line)
    work: dict[Line, float] = {}
    for tree, line in law.trees():
        _check_depth(_size(tree, sizes), line)
        rates = (_size(used, sizes).count for used in names_in(tree) if used.primes)
        work[line] = work.get(line, 0) + sum(rates)
    _check_sum(work)
    for tree, line in law.law_trees():
        size = _size(tree, sizes)
        derived = size.differentiated(1 if law.way == "equations" else 2)
        work[line] += (size.count + derived.count) * len(law.depends_on(tree))
    _check_sum(work)


def _check_depth(size: _Size, line: Line) -> None:
    if size.depth > DEEPEST:
        raise line.mistake(
            f"with its names written out, this is nested more than {DEEPEST} deep. Use fewer steps."
        )


def _check_sum(work: Mapping[Line, float]) -> None:
    if (total := sum(work.values())) > MOST_WORK:
        raise max(work, key=work.__getitem__).mistake(
            f"the derivation would take too long: it needs about {total:.2g} operations, most of"
            f" them here, and the limit is {MOST_WORK}. Use fewer coordinates or simpler formulas."
        )


def _size(node: Node, sizes: Mapping[str, _Size]) -> _Size:
    if isinstance(node, Number | Pi):
        return _Size(1, 0)
    if isinstance(node, Name):
        size = sizes.get(node.name, _Size(1, 0)).differentiated(node.primes)
        return _Size(size.count, size.derivative, size.depth + 1)
    inner = [
        _size(one, sizes)
        for one in ([node.operand] if isinstance(node, Negation) else node.operands)
    ]
    count = min(1 + sum(one.count for one in inner), 1e30)
    is_linear = isinstance(node, Negation) or (
        isinstance(node, Operation) and node.operators[0] in "+-"
    )
    # By the product and chain rules, each operand that varies repeats the others.
    derivative = sum(one.derivative + count * (not is_linear) for one in inner if one.derivative)
    return _Size(count, derivative, 1 + max(one.depth for one in inner))
