"""Gives the values of the annotation's formulas at the samples of a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sphinx_pendulum._annotation.reading import annotation_parts, constants_of
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Name, Node, names_in
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._numerics.initial_value_problem import HUGE


class RunValues:
    """The values of formulas in the variables and the constants of one run.

    ``exact_rates`` has the values of derivatives that would otherwise come from the samples.
    """

    def __init__(
        self, spec: RunSpec, variables: Variables, exact_rates: Mapping[Name, Array] | None = None
    ) -> None:
        self.variables = variables
        self.times = variables["t"].values
        self.constants = constants_of(spec)
        self._known = dict(exact_rates or {})

    def of(self, tree: Node) -> Array:
        """Returns a formula's value at each sample. It is not finite where it is undefined."""
        return np.broadcast_to(evaluate(tree, self._of_name), self.times.shape)

    def of_key(self, part: Part, key: str, default: Sequence[float] = (0,)) -> Array:
        """Returns a row for each formula of a key. Raises ``SetupError`` if one is undefined."""
        if key not in part.trees:
            return np.repeat(np.array(default, dtype=float)[:, None], len(self.times), axis=1)
        rows = np.array([self.of(tree) for tree in part.trees[key]], dtype=float)
        is_finite = (np.abs(rows) < HUGE).all(axis=0)
        if not is_finite.all():
            instant = f"{self.times[is_finite.argmin()]:.4g} {self.variables['t'].unit.text}"
            raise part.line.mistake(
                f"at t = {instant.strip()} {key} has no finite value. Look for a division by zero,"
                " or a root or logarithm of a negative number."
            )
        return rows

    def _of_name(self, used: Name) -> Array | float:
        if used.name in self.constants:
            return self.constants[used.name]
        if used not in self._known:
            variable = self.variables[used.name]
            for _ in range(used.primes):
                variable = self.variables.rate_of(variable)
            self._known[used] = variable.values
        return self._known[used]


def moving_formulas(spec: RunSpec) -> list[tuple[Part, Node]]:
    """Returns each formula of the annotation that may change during the run, with its part."""
    parts = annotation_parts(spec)
    constants = constants_of(spec) if parts else {}
    return [
        (part, formula.tree)
        for part in parts
        for formula in part.formulas
        if any(used.name not in constants for used in names_in(formula.tree))
    ]
