"""Advice about a law.

``dimensions`` checks the dimensions of its formulas, and ``friction`` the signs of its friction.
``normals`` alone needs the run, on which it checks the normal force of each ``friction``.
"""

from __future__ import annotations

from sphinx_pendulum._advice.unused import unused_advice
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.body_values import is_usual
from sphinx_pendulum._systems.dynamics.advice.dimensions import dimension_advice
from sphinx_pendulum._systems.dynamics.advice.friction import friction_advice
from sphinx_pendulum._systems.dynamics.language.reader import DEFAULT_GRAVITY
from sphinx_pendulum._systems.dynamics.options import Setup


def law_advice(spec: RunSpec) -> list[Problem]:
    """Returns the advice on dimensions, friction and unused parameters."""
    setup: Setup = spec.setup
    law = setup.law
    trees = [formula.tree for formula in (*law.all_formulas, *setup.formulas.values())]
    unused = unused_advice(spec, law.parameters, trees, _spared(setup))
    return [*dict.fromkeys([*dimension_advice(spec), *friction_advice(spec), *unused])]


def is_forgotten_mass(setup: Setup, name: str) -> bool:
    """Returns whether an unused parameter is likely meant for a part that has no key ``m``."""
    parts = setup.law.of_kind("mass", "body")
    lacks_mass = any("m" not in part.trees for part in parts)
    return setup.way.parts_act and lacks_mass and is_usual(name, "kg")


def _spared(setup: Setup) -> set[str]:
    """Returns the parameters that act without a formula, or that get a warning if unused."""
    law = setup.law
    spared = {name for name, _ in setup.changes}
    spared |= {name for name in law.parameters if is_forgotten_mass(setup, name)}
    gravity = law.parameters.get("g")
    # A g of 0 says that there is no weight, whether or not the law would have had one.
    is_typed = gravity and gravity.line is not DEFAULT_GRAVITY and setup.parameters["g"]
    if setup.way.parts_act or not is_typed:
        spared.add("g")
    return spared
