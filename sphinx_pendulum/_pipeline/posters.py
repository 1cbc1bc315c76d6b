"""Chooses what stands for a figure on paper: the instant, and which runs of a picker."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.place import Number
from sphinx_pendulum._drawing.telling_instant import (
    ghost_poster,
    poses,
    round_instants,
    telling_instant,
)
from sphinx_pendulum._model.instants import moving_time
from sphinx_pendulum._pipeline.motions import DrawnRun, layer_of, reliable_until
from sphinx_pendulum._scene.shapes import Poster
from sphinx_pendulum._simulation.fan import Fan
from sphinx_pendulum._units.readable import readable_unit
from sphinx_pendulum._units.time_scale import time_scale

FramedRuns = Sequence[tuple[DrawnRun, Framing]]
"""Runs that are shown together, each with the framing of its panel."""

MOST_ON_PAPER = 6
"""A picker with no more runs than this shows all on paper that look different."""
_FEW_ON_PAPER = 4
"""A picker with more runs shows this many."""
_ALIKE = 0.02
"""Two runs look alike if no body ever differs by this share of the picture's diagonal."""
_FAN_OPENING_TIME = 2.5
"""A fan's still shows it this many seconds after it begins to spread."""


def poster_for(
    framed: FramedRuns, has_room_for_ghosts: bool, diagrams: Sequence[Drawing] = ()
) -> Poster:
    """Returns the instants that stand for the runs and the first's free-body diagrams on paper."""
    runs = [run for run, _ in framed]
    first, framing = framed[0]
    result = first.result
    own_layer = first.layers[-1]
    end = _last_instant(runs)
    unit = readable_unit(result.duration, result.units.time).size
    instants = round_instants(end, unit)
    if first.drawing.poster_time is not None:
        return Poster(min(first.drawing.poster_time - result.start, result.duration))
    if own_layer.strobe_times:
        # The pose is one of the copies. Its arrows' labels have most room away from the ends.
        times = [time for time in own_layer.strobe_times if time <= end]
        if own_layer.arrow_quantities and len(times) > 2:
            times = times[1:-1]
        instants = np.array(times)
    elif fan := result.studies.get(Fan):
        opening_time = _FAN_OPENING_TIME * time_scale(result.duration)
        opened = end if fan.parts_at is None else fan.parts_at + opening_time - result.start
        return Poster(float(instants[instants <= max(opened, instants[0])][-1]))
    elif has_room_for_ghosts and not diagrams and len(runs) == len(first.layers) == 1:
        poster = ghost_poster(own_layer, framing, end, bool(result.run.stop_time), unit)
        if poster:
            return poster
    layers = [(run.layers, framing) for run, framing in framed]
    beside = [layer_of(diagram, result) for diagram in diagrams]
    return Poster(telling_instant(layers, instants, beside))


def runs_that_differ(framed: FramedRuns) -> list[int]:
    """Returns the indices of a few runs, in their order, whose pictures are least alike."""
    instants = round_instants(_last_instant([run for run, _ in framed]))
    all_poses = [poses(run.layers[-1], framing, instants) for run, framing in framed]
    sizes = [[quantity.size for quantity in run.layers[-1].arrow_quantities] for run, _ in framed]

    def distances_from(index: int) -> list[tuple[float, float]]:
        """Returns for each run the most that it differs from that one, and the mean of that."""
        distances = []
        for other, pose in enumerate(all_poses):
            is_same_kind = (
                framed[other][0].drawing.family == framed[index][0].drawing.family
                and pose.shape == all_poses[index].shape
            )
            if not is_same_kind:
                distances.append((1.0, 1.0))
                continue
            gaps = np.abs(pose - all_poses[index]).max(axis=0, initial=0)
            of_arrows = _difference_of_arrows(sizes[index], sizes[other])
            distances.append((max(gaps.max(), of_arrows), gaps.mean() + of_arrows))
        return distances

    wanted = len(framed) if len(framed) <= MOST_ON_PAPER else _FEW_ON_PAPER
    chosen = [0]
    nearest = np.array(distances_from(0))
    while len(chosen) < wanted and nearest[:, 0].max() > _ALIKE:
        chosen.append(int(np.argmax(nearest[:, 1] * (nearest[:, 0] > _ALIKE))))
        nearest = np.minimum(nearest, distances_from(chosen[-1]))
    return sorted(chosen)


def evenly_chosen(count: int) -> list[int]:
    """Returns the indices of all of that many runs, or of a few from the first to the last."""
    wanted = count if count <= MOST_ON_PAPER else _FEW_ON_PAPER
    return [round(index) for index in np.linspace(0, count - 1, wanted)]


def _difference_of_arrows(first: Sequence[Number], second: Sequence[Number]) -> float:
    """Returns about how far the tips of two runs' longest arrows differ, in diagonals."""
    if len(first) != len(second):
        return 1
    shares = [0.0]
    for sizes in zip(first, second, strict=True):
        smaller, larger = sorted(float(np.abs(size).max()) for size in sizes)
        shares.append(1 - smaller / larger if larger else 0)
    # The longest arrow is about a quarter of the picture.
    return max(shares) / 4


def _last_instant(runs: Sequence[DrawnRun]) -> float:
    """Returns the latest time at which all the runs can be trusted, and their arrows are true."""
    duration = runs[0].result.duration
    stops = [moving_time(run.result) for run in runs]
    has_arrows = any(run.layers[-1].arrow_quantities or run.result.view.free_body for run in runs)
    # The error of a fixed step is what such a run is meant to show.
    reliable = reliable_until([run for run in runs if run.result.spec.timing.integrator == "auto"])
    if reliable is None or (reliable == 0 and runs[0].result.start):
        # If the trusted part was skipped altogether, one instant is as good as another.
        reliable = duration
    return min(min(stops) if has_arrows else max(stops), reliable)
