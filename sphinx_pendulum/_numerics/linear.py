"""Solves small linear systems of terms. Entries that are plainly 0 cost nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sphinx_pendulum._numerics.terms import Recorder, Term, is_constant

Matrix = Sequence[Sequence[Any]]


def solve_definite(
    recorder: Recorder, matrix: Matrix, right: Sequence[Any], pivots: list[Any] | None = None
) -> list[Any]:
    """By Gauss's elimination, in the order given, as suits a positive definite matrix.

    The pivots are added to ``pivots``.
    """
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for column, pivot in enumerate(rows):
        for row in rows[column + 1 :]:
            if not is_constant(row[column], 0):
                factor = _quotient(recorder, row[column], pivot[column])
                row[:] = [own - factor * other for own, other in zip(row, pivot, strict=True)]
    if pivots is not None:
        pivots += [row[column] for column, row in enumerate(rows)]
    return _substituted_back(recorder, rows)


def solve_any(recorder: Recorder, matrix: Matrix, right: Sequence[Any]) -> list[Any]:
    """By Givens's rotations, since recorded steps cannot choose a pivot as the numbers change."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for column, pivot in enumerate(rows):
        for row in rows[column + 1 :]:
            a, b = pivot[column], row[column]
            if is_constant(b, 0):
                continue
            if is_constant(a, 0):
                pivot[:], row[:] = row[:], pivot[:]
                continue
            length = recorder.apply("sqrt", a * a + b * b)
            is_empty = recorder.apply("==", length, 0)
            cos, sin = (a + is_empty) / (length + is_empty), b / (length + is_empty)
            pairs = [*zip(pivot, row, strict=True)]
            pivot[:] = [cos * p + sin * r for p, r in pairs]
            row[:] = [cos * r - sin * p for p, r in pairs]
    return _substituted_back(recorder, rows)


def _substituted_back(recorder: Recorder, rows: Matrix) -> list[Any]:
    found: list[Any] = []
    for column, row in reversed(list(enumerate(rows))):
        known = sum(a * x for a, x in zip(row[column + 1 : -1], found, strict=True))
        found.insert(0, _quotient(recorder, row[-1] - known, row[column]))
    return found


def _quotient(recorder: Recorder, above: Any, below: Any) -> Any:
    """A division by a plain 0 is recorded too, and gives inf or nan when it is run."""
    is_plain = not isinstance(below, Term) and not is_constant(below, 0)
    return above / below if is_plain else recorder.apply("/", above, below)
