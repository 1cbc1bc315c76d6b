"""Draws a run once for each frame of reference that the option ``frame`` names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._annotation.frame_vectors import (
    bodies_in_frame,
    inertial_arrows,
    with_rates_of_frame,
)
from sphinx_pendulum._annotation.frames import Frame, frames_of
from sphinx_pendulum._drawing.camera import FRONT
from sphinx_pendulum._drawing.frame_change import FrameChange
from sphinx_pendulum._drawing.framing import camera_for
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._pipeline.motions import DrawnRun, Viewpoint, styled

_MOST_PANELS = 12


def in_each_frame(runs: Sequence[DrawnRun]) -> dict[DrawnRun, list[DrawnRun]]:
    """Returns for each run of the lab the same run in each of its frames."""
    view = runs[0].result.view
    if len({run.result.view.frame for run in runs}) > 1:
        raise SetupError("vary: these presets have different frames. Give one frame for them all.")
    panels = len(view.frame) * len(runs)
    if view.layout not in ("overlay", "picker") and panels > _MOST_PANELS:
        raise SetupError(
            f"frame: {len(view.frame)} frames of {len(runs)} runs would need {panels} panels, and"
            f" the limit is {_MOST_PANELS}. Use fewer, or layout: overlay."
        )
    seen = {}
    for run in runs:
        family = [other for other in runs if other.drawing.family == run.drawing.family]
        camera = camera_for([layer for other in family for layer in other.layers])
        is_face_on = camera.is_flat and np.array_equal(camera.axes, FRONT.axes)
        frames = enumerate(frames_of(run.result, run.drawing))
        seen[run] = [_in_frame(run, frame, number, is_face_on) for number, frame in frames]
    return seen


def _in_frame(run: DrawnRun, frame: Frame, number: int, is_face_on: bool) -> DrawnRun:
    """Returns the run and its companions, all seen from the frame of the run itself."""
    result = run.result
    motion = frame.motion
    *companions, own = run.layers
    own = replace(own, drawing=with_rates_of_frame(result, own.drawing, motion))
    has_ground = "ground" not in result.view.hide
    layers = [
        FrameChange(layer, motion, is_face_on).layer(has_ground) for layer in (*companions, own)
    ]
    bodies = bodies_in_frame(result, run.drawing, motion) if result.view.shows_forces else []
    if "forces" in result.view.show:
        drawing = layers[-1].drawing
        marks = [*drawing.marks, *inertial_arrows(result, bodies, drawing)]
        drawing = styled(replace(drawing, marks=marks), result.view.style)
        layers[-1] = replace(layers[-1], drawing=drawing)
    return replace(run, layers=layers, viewpoint=Viewpoint(number, frame.title, bodies))
