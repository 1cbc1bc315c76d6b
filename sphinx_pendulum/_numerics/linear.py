"""Solves small linear systems whose entries may be symbolic.

An entry is a number or a ``Term``. Arithmetic on a term computes nothing, but adds a step to a
``Recorder``, to be compiled later. Entries that are the number 0 add no steps. In this file,
``rows`` is the augmented matrix: each row ends with its entry of the right side.
"""

from __future__ import annotations

from collections.abc import Sequence

from sphinx_pendulum._numerics.terms import Operand, Recorder, Term, is_constant

Matrix = Sequence[Sequence[Operand]]
"""A matrix is given as its rows."""


def solve_definite(
    recorder: Recorder,
    matrix: Matrix,
    right: Sequence[Operand],
    pivots: list[Operand] | None = None,
) -> list[Operand]:
    """Returns the x with ``matrix · x = right``, for a positive definite matrix.

    It uses Gauss's elimination in the order given. The pivots are appended to ``pivots``.
    """
    rows = _augmented(matrix, right)
    for column, pivot_row in enumerate(rows):
        for row in rows[column + 1 :]:
            if is_constant(row[column], 0):
                continue
            factor = _quotient(recorder, row[column], pivot_row[column])
            row[:] = [lower - factor * upper for lower, upper in zip(row, pivot_row, strict=True)]
    if pivots is not None:
        pivots += [row[column] for column, row in enumerate(rows)]
    return _back_substitution(recorder, rows)


def solve_any(recorder: Recorder, matrix: Matrix, right: Sequence[Operand]) -> list[Operand]:
    """Returns the x with ``matrix · x = right``, for any matrix that is not singular.

    It uses Givens's rotations, since recorded steps cannot choose a pivot as the numbers change.
    """
    rows = _augmented(matrix, right)
    for column, pivot_row in enumerate(rows):
        for row in rows[column + 1 :]:
            if is_constant(row[column], 0):
                continue
            if is_constant(pivot_row[column], 0):
                pivot_row[:], row[:] = row[:], pivot_row[:]
                continue
            cos, sin = _givens_rotation(recorder, pivot_row[column], row[column])
            pairs = list(zip(pivot_row, row, strict=True))
            pivot_row[:] = [cos * upper + sin * lower for upper, lower in pairs]
            row[:] = [cos * lower - sin * upper for upper, lower in pairs]
    return _back_substitution(recorder, rows)


def _augmented(matrix: Matrix, right: Sequence[Operand]) -> list[list[Operand]]:
    """Returns a copy of the matrix with the right side as a further column."""
    return [[*row, value] for row, value in zip(matrix, right, strict=True)]


def _givens_rotation(recorder: Recorder, upper: Operand, lower: Operand) -> tuple[Operand, Operand]:
    """Returns the cosine and the sine of the rotation that turns ``lower`` into 0."""
    length = recorder.apply("sqrt", upper * upper + lower * lower)
    # This is 1 where both entries are 0, and makes the rotation the identity instead of 0/0.
    is_empty = recorder.apply("==", length, 0)
    cos = (upper + is_empty) / (length + is_empty)
    sin = lower / (length + is_empty)
    return cos, sin


def _back_substitution(recorder: Recorder, rows: Matrix) -> list[Operand]:
    """Returns the solution of an upper triangular system."""
    solution: list[Operand] = []
    for column, row in reversed(list(enumerate(rows))):
        factors = row[column + 1 : -1]
        known_part = sum(factor * value for factor, value in zip(factors, solution, strict=True))
        solution.insert(0, _quotient(recorder, row[-1] - known_part, row[column]))
    return solution


def _quotient(recorder: Recorder, numerator: Operand, denominator: Operand) -> Operand:
    """Returns the quotient. A division by a plain 0 is recorded, and gives inf or nan when run."""
    if isinstance(denominator, Term) or is_constant(denominator, 0):
        return recorder.apply("/", numerator, denominator)
    return numerator / denominator
