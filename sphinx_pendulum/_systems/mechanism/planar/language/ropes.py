"""Finds the side on which a rope passes each of its pulleys."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._systems.mechanism.planar.language.checks import is_hanging
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Rope


def led_rope(part: Part, bodies: Mapping[str, Body], rope_ends: Collection[str]) -> Rope:
    """Returns the rope, or raises ``SetupError``. ``rope_ends`` are the ends of all ropes."""
    path = [bodies[name] for name in part.names]
    if not any(body.moves for body in path):
        raise SetupError("nothing on this rope can move. Remove it, or tie it to a part that can.")
    bends = [0, *(body.radius for body in path[1:-1]), 0]
    for (first, second), pair in zip(pairwise(path), pairwise(bends), strict=True):
        distance = abs(second.centre - first.centre)
        if distance <= sum(pair) * (1 + 1e-9):
            raise SetupError(
                f"{first.name} and {second.name} are {distance:.6g} m apart, which leaves no room"
                " for the rope between them. Move one of them, or use a smaller pulley."
            )
    triples = list(zip(path, path[1:], path[2:], strict=False))
    radii = [0, *(_usual_radius(*triple) for triple in triples), 0]
    for index, pulley in enumerate(path[1:-1], 1):
        if wraps(path, radii)[index - 1] > 0:
            continue
        if is_hanging(pulley.part) and pulley.name not in rope_ends:
            raise SetupError(
                f"the rope would not run under the hanging pulley {pulley.name}. Place that below"
                f" the line from {path[index - 1].name} to {path[index + 1].name}."
            )
        radii[index] *= -1
    for pulley, wrap in zip(path[1:-1], wraps(path, radii), strict=True):
        if wrap <= 0:
            raise SetupError(f"the rope does not bend round {pulley.name}. Move that pulley.")
    return Rope(part, tuple(radii))


def _usual_radius(before: Body, pulley: Body, after: Body) -> float:
    """Returns the signed radius of a rope that runs over a fixed pulley or under a hanging one."""
    runs_right = after.centre.real >= before.centre.real
    return pulley.radius if runs_right == is_hanging(pulley.part) else -pulley.radius


def wraps(path: Sequence[Body], radii: Sequence[float]) -> list[float]:
    """Returns the angle through which a rope lies on each pulley. Below 0 it would miss it."""
    chords = [second.centre - first.centre for first, second in pairwise(path)]
    # Each stretch is turned by this angle from the line between the centres.
    tilts = [
        -math.asin((second - first) / abs(chord))
        for chord, (first, second) in zip(chords, pairwise(radii), strict=True)
    ]
    angles = []
    for index, radius in enumerate(radii[1:-1]):
        sense = math.copysign(1, radius)
        turn = sense * cmath.phase(chords[index + 1] / chords[index])
        if turn < -math.pi + 1e-9:
            turn = math.pi  # The rope returns to where it came from.
        angles.append(turn + sense * (tilts[index + 1] - tilts[index]))
    return angles
