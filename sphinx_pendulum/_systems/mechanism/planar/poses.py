"""Finds where the parts of a planar mechanism are, at each sample of a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.physics.model import samples_of
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples, Strand


@dataclass(frozen=True, eq=False)
class StretchPath:
    """One straight piece of a rope."""

    name: str
    """The names of its two bodies, as in ``crate-top``."""
    start: Points
    """Where it leaves the outline of a block or the rim of a pulley, or else a body's centre."""
    end: Points
    slack: Array
    """By how much the rope is too long here. It is 0 while the rope is taut."""


@dataclass(frozen=True, eq=False)
class Poses:
    """The places of all parts. Fixed ones have a value at each sample too."""

    centres: Mapping[str, Points]
    """The centre of each body, by its name."""
    velocities: Mapping[str, Points]
    turns: Mapping[str, Array]
    """How far each body has turned anticlockwise since the start. Only wheels, heavy pulleys and
    blocks on tracks do."""
    ropes: Sequence[Sequence[StretchPath]]
    """The stretches of each of the layout's ropes. Between two, it lies on their pulley."""


def poses(result: Result[Setup]) -> Poses:
    """Returns the places of all parts at the result's times."""
    samples = samples_of(result)
    bodies = samples.layout.bodies
    strands = list(samples.strands())
    return Poses(
        centres={name: samples.points(samples.state.centres[name]) for name in bodies},
        velocities={name: samples.points(samples.state.velocities[name]) for name in bodies},
        turns={name: samples.turn(body) for name, body in bodies.items()},
        ropes=[
            [_path(samples, strand) for strand in strands if strand.tie.part is rope.part]
            for rope in samples.layout.ropes
        ],
    )


def _path(samples: Samples, strand: Strand) -> StretchPath:
    """Returns the path of a stretch, which has an equal share of its tie's slack."""
    slack = samples.filled(strand.tie.row(samples.state).gap) / len(strand.tie.stretches)
    slack[slack < 1e-8 * samples.layout.size] = 0
    return StretchPath(strand.stretch.name, *samples.ends(strand.stretch), slack)
