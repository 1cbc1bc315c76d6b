"""Refuses a law that is too large, since SymPy's work cannot be stopped once it has begun."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._body.lines import Line, check_line_count
from sphinx_pendulum._body.parameters import Formula, in_order
from sphinx_pendulum._formulas.tree import (
    Name,
    Negation,
    Node,
    Number,
    Pi,
    is_sum,
    names_in,
    operands_of,
)
from sphinx_pendulum._systems.dynamics.language.law import Law

_MOST_LINES = 200
_MOST_COORDINATES = 16
_MOST_PARTS = 80
_MOST_OF_A_STATEMENT = 24
"""The most lines with ``constraint``, and likewise with ``friction`` and with ``when``."""
_MOST_DEPTH = 60
"""How deeply operations may be nested, once every name is written out."""
_MOST_WORK = 400_000
"""How many symbols and operations the derivatives may have, once every name is written out."""
_LARGEST_ESTIMATE = 1e30
"""Estimates are capped at this, so that they never overflow."""


def check_lines(lines: Sequence[Line]) -> None:
    """Raises ``SetupError`` if a body has too many lines."""
    check_line_count(lines, "statements", _MOST_LINES)


def check_counts(coordinates: Mapping[str, Line], parts: Sequence[Line]) -> None:
    """Raises ``SetupError`` if a body has too many coordinates or parts."""
    remedy = "Use fewer, or the directive mechanism."
    check_line_count(list(coordinates.values()), "coordinates", _MOST_COORDINATES, remedy)
    check_line_count(parts, "parts", _MOST_PARTS, remedy)


def check_statements(lines: Sequence[Line], word: str) -> None:
    """Raises ``SetupError`` if too many lines begin with that word."""
    check_line_count(lines, f"lines with {word}", _MOST_OF_A_STATEMENT)


@dataclass(frozen=True)
class _Size:
    """The estimated size of a formula with every name written out."""

    count: float
    """The number of its symbols and operations."""
    derivative_count: float
    """That number for its derivative. It is 0 for a constant."""
    depth: int = 0
    """How deeply its operations are nested."""

    def differentiated(self, times: int) -> _Size:
        """Returns the size of a derivative, if each one grows by the same factor as the first."""
        size = self
        for _ in range(times):
            growth = max(size.derivative_count / size.count, 1)
            size = _Size(
                count=max(size.derivative_count, 1),
                derivative_count=min(size.derivative_count * growth, _LARGEST_ESTIMATE),
                depth=size.depth + 1,
            )
        return size


_CONSTANT = _Size(1, 0)
_VARIABLE = _Size(1, 1)


def check_work(law: Law, law_formulas: Sequence[Formula], differentiations: int) -> None:
    """Raises ``SetupError`` if the derivation would take too long, or a definition is circular.

    The derivation differentiates each of the ``law_formulas`` that many times.
    """
    sizes = dict.fromkeys(("t", *law.coordinates), _VARIABLE)
    for name in in_order(law.definitions, lambda tree: (used.name for used in names_in(tree))):
        sizes[name] = _size(law.definitions[name].tree, sizes)
        _check_depth(sizes[name], law.definitions[name].line)
    work: dict[Line, float] = {}
    for formula in (*law.formulas, *law.annotated_names):
        _check_depth(_size(formula.tree, sizes), formula.line)
        rates = [used for used in names_in(formula.tree) if used.primes]
        work_on_rates = sum(_size(rate, sizes).count for rate in rates)
        work[formula.line] = work.get(formula.line, 0) + work_on_rates
    _check_total(work)
    for formula in law_formulas:
        size = _size(formula.tree, sizes)
        derived = size.differentiated(differentiations)
        work[formula.line] += (size.count + derived.count) * len(law.depends_on(formula.tree))
    _check_total(work)


def _check_depth(size: _Size, line: Line) -> None:
    if size.depth > _MOST_DEPTH:
        raise line.mistake(
            f"with its names written out, this is nested more than {_MOST_DEPTH} deep. Use fewer"
            " steps."
        )


def _check_total(work: Mapping[Line, float]) -> None:
    total = sum(work.values())
    if total > _MOST_WORK:
        costliest = max(work, key=lambda line: work[line])
        raise costliest.mistake(
            f"the derivation would take too long: it needs about {total:.2g} operations, most of"
            f" them here, and the limit is {_MOST_WORK}. Use fewer coordinates or simpler formulas."
        )


def _size(node: Node, sizes: Mapping[str, _Size]) -> _Size:
    """Returns the size of a formula, given the sizes of the names that vary."""
    if isinstance(node, Number | Pi):
        return _CONSTANT
    if isinstance(node, Name):
        size = sizes.get(node.name, _CONSTANT).differentiated(node.primes)
        return replace(size, depth=size.depth + 1)
    inner = [_size(operand, sizes) for operand in operands_of(node)]
    count = min(1 + sum(size.count for size in inner), _LARGEST_ESTIMATE)
    # By the product and chain rules, each operand that varies repeats the others.
    repeated = 0 if is_sum(node) or isinstance(node, Negation) else count
    varying = [size for size in inner if size.derivative_count]
    derivative_count = sum(size.derivative_count + repeated for size in varying)
    return _Size(count, derivative_count, 1 + max(size.depth for size in inner))
