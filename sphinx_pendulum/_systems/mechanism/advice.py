"""Advice about a mechanism's dimensions and unused parameters, which needs no run."""

from __future__ import annotations

from collections.abc import Iterator

from sphinx_pendulum._advice.formulas import parameter_advice, run_checker
from sphinx_pendulum._advice.parts import annotation_advice, key_mismatches
from sphinx_pendulum._advice.unused import unused_advice
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._systems.mechanism.options import Setup

_KINDS_WITH_MASS = ("mass", "chain", "mesh", "gas", "block", "wheel")


def body_advice(spec: RunSpec) -> list[Problem]:
    """Returns the advice on the parameters, the keys of the parts and the annotation."""
    setup: Setup = spec.setup
    trees = [key.formula.tree for key in setup.key_formulas]
    trees += [formula.tree for formula in setup.formulas.values()]
    trees += [formula.tree for formula in setup.declared.values()]
    # Gravity acts without a formula, and an unused parameter that is changed has a warning.
    changed = [name for name in setup.formulas if setup.formulas[name] is not setup.declared[name]]
    unused = unused_advice(spec, setup.formulas, trees, spared={"g", *changed})
    advice = [*_dimension_advice(spec), *annotation_advice(spec), *unused]
    if setup.is_planar:
        from sphinx_pendulum._systems.mechanism.planar.advice import start_advice

        advice += start_advice(spec)
    return [*dict.fromkeys(advice)]


def _dimension_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice on the formulas of the parameters and of the keys."""
    setup: Setup = spec.setup
    if not setup.formulas and not setup.key_formulas:
        return
    # The formula of a push may use the time, which is one of the run's variables.
    pushes = [key.formula.tree for key in setup.key_formulas if key.name == "force"]
    checker = run_checker(spec, pushes)
    yield from parameter_advice(spec, setup.formulas, checker)
    masses = [part for part in setup.parts if part.kind in _KINDS_WITH_MASS]
    may_lack_mass = any(part.constants.get("m", 1) == 1 for part in masses) and not any(
        key.name == "m" for key in setup.key_formulas
    )
    for key in setup.key_formulas:
        texts = key_mismatches(key.name, [key.formula.tree], key.unit, checker, may_lack_mass)
        yield from map(key.formula.line.advice, texts)
