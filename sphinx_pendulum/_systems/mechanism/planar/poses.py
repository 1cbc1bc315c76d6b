"""Finds where the parts of a planar mechanism are, at each sample of a run."""

from __future__ import annotations

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.physics.model import samples_of
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples, Strand
from sphinx_pendulum._systems.mechanism.planar.pose_records import Poses, StretchPath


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
