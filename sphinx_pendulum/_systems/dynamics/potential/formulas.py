"""States how a law's named formulas and its energies follow from its other variables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.potentials.relations import relation_of
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Relation
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import trial_states
from sphinx_pendulum._systems.dynamics.symbolic.records import POTENTIAL_ENERGY, TOTAL_ENERGY
from sphinx_pendulum._units.time_scale import time_scale


def law_relations(physics: Physics) -> dict[str, Relation]:
    """Returns the relation of each definition, and of ``potential`` and ``total``."""
    law = physics.law
    constants = {
        name: value
        for name, value in physics.constants.items()
        if name not in law.varying_parameters
    }
    relations = {
        name: relation_of(formula.tree, constants) for name, formula in law.definitions.items()
    }
    for name, output in (("potential", POTENTIAL_ENERGY), ("total", TOTAL_ENERGY)):
        if output in physics.programs.outputs and name not in law.names:
            compute = partial(_energy, physics, output)
            relations[name] = Relation(_inputs(physics, output), compute)
    return relations


def _energy(physics: Physics, output: str, values: Mapping[str, Array]) -> Array:
    """Returns an energy. What ``values`` lacks is as at the start."""
    known = _start(physics) | dict(values)
    times, *states = np.broadcast_arrays(*known.values())
    program = physics.programs.computing([output])
    return np.broadcast_to(program.on_arrays(physics.constants)(times, *states)[0], times.shape)


def _start(physics: Physics) -> dict[str, Array]:
    """Returns the time, the state and the parameters that events change, all at the start."""
    names = ["t", *physics.way.state, *physics.law.varying_parameters]
    values = [0.0, *physics.start, *physics.starting_extras]
    return dict(zip(names, map(np.asarray, values), strict=True))


def _inputs(physics: Physics, output: str) -> Sequence[str]:
    """Returns the names on which an energy depends. Others may be in its formula, and cancel."""
    start = _start(physics)
    states = trial_states([float(value) for value in start.values()])
    states[0] = time_scale(physics.duration) * np.linspace(0.1, 3, states.shape[1])
    trial = dict(zip(start, states, strict=True))
    inputs = []
    with np.errstate(all="ignore"):
        usual = _energy(physics, output, trial)
        for name, row in trial.items():
            change = np.abs(_energy(physics, output, trial | {name: np.roll(row, 1)}) - usual)
            if (change > 1e-11 * np.abs(usual)).any():
                inputs.append(name)
    return inputs
