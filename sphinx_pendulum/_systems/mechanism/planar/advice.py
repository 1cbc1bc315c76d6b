"""Advice about a planar mechanism that starts in a way that its author hardly meant."""

from __future__ import annotations

from collections.abc import Iterator

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.run_spec import RunSpec


def start_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice for each part that drops at once from the underside of its track."""
    layout = spec.setup.layout
    for body in layout.free_bodies:
        if body.surface not in layout.tracks or body.part.has("v"):
            continue
        curve = layout.tracks[body.surface].curve
        is_beneath = curve.frame(body.along).tangent.real < -1e-9
        if is_beneath and not spec.starting_variables[f"{body.name}.normal"].values[0]:
            yield body.part.line.advice(
                f"{body.name} starts on the underside of {body.surface}, and drops off at once."
                f" Things ride on the left as {curve.letter} grows, so let the track run to the"
                " right here."
            )
