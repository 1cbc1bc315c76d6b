"""Solves the constraints for the starting values that were left out.

A position that was left out stays 0 if that keeps all constraints. A velocity that was left out
keeps the equations, and moves along each surface that is touched.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, listed
from sphinx_pendulum._formulas.tree import Name, names_in, spelled
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms
from sphinx_pendulum._systems.dynamics.symbolic.records import POTENTIAL_ENERGY

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_HOLDS_WITHIN = 1e-9
"""A constraint holds if it is off by less than this share of its terms."""
_ROUNDING = 1e-15
_MOST_ITERATIONS = 80
_GUESSES = 4
"""Where 0 leads to no solution, this many guesses of each size are tried, and their negatives."""


def solved_start(physics: Physics) -> list[float]:
    """Returns the starting state. Raises ``SetupError`` if the typed values allow none."""
    solver = _StartSolver(physics)
    with np.errstate(all="ignore"):
        state = solver.with_velocities(solver.with_positions())
    start: list[float] = (state[: len(physics.start)] + 0.0).tolist()
    _check_uses(physics, start)
    return start


class _StartSolver:
    """Finds the positions by Newton's method, and then the velocities from a linear system."""

    def __init__(self, physics: Physics) -> None:
        self._physics = physics
        self._terms = LawTerms(physics)
        law = physics.law
        self._constraints = law.statements_of(Constraint)
        self._count = len(law.coordinates)
        self._typed = self._terms.start
        given = {*law.starts, *(name for name, _ in physics.setup.changes)}
        is_left_out = np.array([name not in given for name in physics.way.state])
        self._free_positions = np.flatnonzero(is_left_out[: self._count])
        self._free_velocities = np.flatnonzero(is_left_out[self._count :])
        self._equations = [row for row, each in enumerate(self._constraints) if each.always_holds]
        self._surfaces = [row for row, each in enumerate(self._constraints) if each.is_one_sided]
        self._on_positions = [
            row for row in self._equations if not law.has_rates(self._constraints[row].gap)
        ]

    def _relative_gaps(self, state: Array) -> Array:
        """Returns each gap as a share of how much the positions add to it."""
        terms = self._terms.at(0.0, state)
        jacobian = np.nan_to_num(terms.jacobian[: len(terms.gaps)], posinf=0, neginf=0)
        sizes = np.abs(jacobian) @ np.abs(state[: self._count])
        # Sides such as cos(theta) and 1 are equal but for rounding where their slope is 0.
        values = self._physics.at(0.0, state)
        for row in (*self._on_positions, *self._surfaces):
            sizes[row] += 1e-5 * abs(values.of(self._constraints[row].left))
        return np.where(terms.gaps == 0, 0, terms.gaps / sizes)

    def _broken(self, state: Array) -> list[int]:
        gaps = self._relative_gaps(state)
        broken = [row for row in self._on_positions if not abs(gaps[row]) <= _HOLDS_WITHIN]
        return broken + [row for row in self._surfaces if not gaps[row] >= -_HOLDS_WITHIN]

    def _touched(self, state: Array) -> list[int]:
        gaps = self._relative_gaps(state)
        return [row for row in self._surfaces if abs(gaps[row]) <= _HOLDS_WITHIN]

    def with_positions(self) -> Array:
        """Returns the state with the positions that keep the constraints."""
        nearest = self._descended(self._typed)
        if not self._broken(nearest):
            return nearest
        found = [
            state for state in map(self._descended, self._guesses()) if not self._broken(state)
        ]
        if not found:
            raise self._conflict(self._broken(nearest)[0], primes=0)
        ranks = np.array([self._rank(state) for state in found])
        # Of solutions that differ only by rounding in their rank, the first is taken.
        ranks = np.round(ranks / np.abs(ranks).max(axis=0).clip(1e-300), 6)
        return found[min(range(len(found)), key=lambda index: ranks[index].tolist())]

    def _guesses(self) -> Iterator[Array]:
        free = self._free_positions
        if not len(free):
            return
        for size in dict.fromkeys([np.abs(self._typed[: self._count]).max() or 1.0, 1.0]):
            for number in range(_GUESSES):
                scatter = np.cos(number * (1 + np.arange(len(free))) ** 2) + 0.1
                for sign in (1, -1):
                    guess = self._typed.copy()
                    guess[free] = sign * size * scatter
                    yield guess

    def _rank(self, state: Array) -> tuple[float, float, float]:
        """Returns what chooses among solutions: being pressed on, being low, and being near 0."""
        terms = self._terms.at(0.0, state)
        touched = self._touched(state)
        openings = terms.jacobian[touched] @ (terms.forcing / self._terms.weights(terms) ** 2)
        unpressed = len(self._surfaces) - int(np.count_nonzero(openings < 0))
        potential = np.nan_to_num(self._physics.at(0.0, state).output(POTENTIAL_ENERGY))
        return unpressed, float(potential), float(np.abs(state[self._free_positions]).sum())

    def _descended(self, guess: Array) -> Array:
        """Returns the state at which Newton's method ends. A surface counts once it is passed."""
        state = guess.copy()
        free = self._free_positions
        rows = set(self._on_positions)
        for _ in range(_MOST_ITERATIONS if len(free) else 0):
            rows.update(self._broken(state))
            terms = self._terms.at(0.0, state)
            chosen = sorted(rows)
            step = _least_change(
                terms.jacobian[chosen][:, free],
                -terms.gaps[chosen],
                self._terms.weights(terms)[free],
            )
            state[free] += step
            if (np.abs(step) <= _ROUNDING * np.abs(state[free])).all():
                break
        return state

    def with_velocities(self, with_positions: Array) -> Array:
        """Returns the state with the velocities that keep the constraints."""
        terms = self._terms.at(0.0, with_positions)
        free = self._free_velocities
        weights = self._terms.weights(terms)[free]
        state = with_positions
        speeds = terms.speeds
        rows: list[int] = []
        # A surface that the typed velocities leave, or run into, is no conflict.
        for added in (self._equations, *([row] for row in self._touched(with_positions))):
            chosen = [*rows, *added]
            trial = with_positions.copy()
            trial[self._count + free] = _least_change(
                terms.jacobian[chosen][:, free], -terms.speeds[chosen], weights
            )
            speeds = self._terms.at(0.0, trial).speeds
            sizes = np.abs(terms.jacobian) @ np.abs(trial[self._count : 2 * self._count])
            broken = [row for row in chosen if abs(speeds[row]) > _HOLDS_WITHIN * sizes[row]]
            if broken and added is self._equations:
                raise self._conflict(broken[0], primes=1)
            if not broken:
                state = trial
                rows = chosen
        return state

    def _conflict(self, row: int, primes: int) -> SetupError:
        """Returns the error for a constraint that no values of the free names can keep."""
        physics = self._physics
        constraint = self._constraints[row]
        coordinates = [
            name
            for name in physics.law.coordinates
            if name in physics.law.depends_on(constraint.gap)
        ]
        free = self._free_velocities if primes else self._free_positions
        free_names = [list(physics.law.coordinates)[index] for index in free]
        typed = [spelled(Name(name, primes)) for name in coordinates if name not in free_names]
        left_out = [spelled(Name(name, primes)) for name in coordinates if name in free_names]
        values = dict(zip(physics.way.state, physics.start, strict=True))
        stated = _with_values(typed, values) if typed else "the other constraints"
        if left_out:
            return constraint.line.mistake(
                f"no start for {listed(left_out)} was found that keeps {constraint.name} with"
                f" {stated}. Change those, or give {listed(left_out)} in start."
            )
        terms = self._terms.at(0.0, self._typed)
        miss = abs((terms.speeds if primes else terms.gaps)[row])
        what = "the rates of its sides" if primes and row in self._on_positions else "its sides"
        return constraint.line.mistake(
            f"the start {stated} breaks {constraint.name}: {what} are off by {miss:.3g}. Change a"
            " value, or leave one out so that it is solved for."
        )


def _with_values(names: Sequence[str], values: dict[str, float]) -> str:
    return listed(f"{name} = {values[name]:.6g}" for name in names)


def _least_change(matrix: Array, right: Array, weights: Array) -> Array:
    """Returns the x of the least weighted size that best solves matrix · x = right."""
    scaled = matrix / weights
    if not (scaled.size and np.isfinite(scaled).all() and np.isfinite(right).all()):
        return np.zeros(len(weights))
    lengths = np.linalg.norm(scaled, axis=1)
    lengths[lengths == 0] = 1
    solution = np.linalg.lstsq(scaled / lengths[:, None], right / lengths, rcond=1e-12)[0]
    return np.asarray(solution / weights)


def _check_uses(physics: Physics, start: Sequence[float]) -> None:
    """Raises ``SetupError`` if a typed start has taken 0 for one that was then solved for."""
    law = physics.law
    pairs = zip(physics.way.state, physics.start, start, strict=True)
    solved = {name for name, typed, found in pairs if typed != found}
    for name in law.starts:
        formula = physics.setup.formulas[name]
        definitions = law.definitions_used_by(formula.tree).values()
        for tree in (formula.tree, *(definition.tree for definition in definitions)):
            for used in solved.intersection(map(spelled, names_in(tree))):
                raise formula.line.mistake(
                    f"{name} uses {used}, which is left to the constraints. Give {used} too."
                )
