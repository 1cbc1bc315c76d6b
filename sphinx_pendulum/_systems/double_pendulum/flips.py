"""The map of the time until an arm first goes over the top, for all releases from rest."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._numerics import progress
from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._numerics.stepper import stepper
from sphinx_pendulum._numerics.tableaux import RK4
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._systems.double_pendulum.model import equations, model
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase

CELLS = 200
_SLOW_PERIODS = 4
"""About how long each release is followed."""
_STEP_PHASE, _MOST_STEPS = 0.03, 2100
"""What the fast mode turns by in a step, in radians."""
_BANDS = (0.1, 0.2, 0.3, 0.5, 1)
"""Where each colour ends, as a share of the time followed."""


def survey(spec: RunSpec) -> tuple[Hashable, Callable[[], Run]]:
    at_rest = {"theta1": 0.0, "theta2": 0.0, "omega1": 0.0, "omega2": 0.0}
    setup = replace(spec.setup, **at_rest, fan=1, spread=Setup.spread)
    return setup, partial(flip_times, setup)


def flip_times(setup: Setup) -> Run:
    """Its times are the angles of the cells, and its states the map, indexed by θ₂ and θ₁."""
    slow, fast = (setup.normal_mode(mode)[0] for mode in ("slow", "fast"))
    size = min(_STEP_PHASE / fast, model(setup, 1).longest_step / 2)
    horizon = min(_SLOW_PERIODS * math.tau / slow, _MOST_STEPS * size)
    digit = 10.0 ** math.floor(math.log10(horizon))
    horizon = digit * math.floor(horizon / digit)
    steps = math.ceil(horizon / size)

    angles = math.tau * ((np.arange(CELLS) + 0.5) / CELLS - 0.5)
    # The other half is this one turned about the origin.
    theta1, theta2 = (grid.ravel() for grid in np.meshgrid(angles, angles[: CELLS // 2]))
    first, second = setup.moments
    rise = first * np.sin(theta1 / 2) ** 2 + second * np.sin(theta2 / 2) ** 2
    cells, times = np.flatnonzero(rise > min(first, second)), np.full(len(rise), np.inf)
    # Single precision is several times as fast, and its rounding is below RK4's own error.
    state = [*np.array([theta1[cells], theta2[cells], 0 * cells, 0 * cells], dtype=np.float32)]
    step, rates = stepper(RK4, 4), equations(setup, np)
    for number in range(1, steps + 1):
        state = [*step(lambda *now: rates(*now)[:4], 0, horizon / steps, state)[0]]
        if (flipped := np.maximum(abs(state[0]), abs(state[1])) > math.pi).any():
            times[cells[flipped]] = number * horizon / steps
            cells, state = cells[~flipped], [part[~flipped] for part in state]
        if not number % 50:
            progress.report(number * horizon / steps, horizon)
    whole = np.concatenate([times, times[::-1]]).reshape(CELLS, CELLS)
    return Run(angles, whole, facts={"flips_horizon": horizon})


class FlipsPlot:
    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        setup, none = result.setup, np.empty(0)
        times, horizon = result.studies["flips"].states[::-1], result.facts["flips_horizon"]
        bands, start = [], 0.0
        for number, end in enumerate(horizon * share for share in _BANDS):
            cells, start = (start < times) & (times <= end * (1 + 1e-9)), end * (1 + 1e-9)
            label = f"≤\u00a0{quantity(end, 's', 3)}"
            bands.append(Series(none, none, Style(f"time{2 * number}"), label, cells=cells))
        edge = Series(*_boundary(setup), Style("weight", width=1.5), say("flips.boundary"))
        across, up = (np.degrees([[setup.theta1], [setup.theta2]]) + 180) % 360 - 180
        marks = [
            Series(across, up, Style("paper"), dots=6.5, compared=False),
            Series(across, up, Style("weight"), say("plot.this-run"), dots=4.5),
        ]
        x, y = (Scale(say("flips.axis", theta=name), "turn", (-180, 180)) for name in ("θ₁", "θ₂"))
        return Plot(
            x,
            y,
            [] if setup.omega1 or setup.omega2 else marks,
            say("flips.alt"),
            backdrop=[*bands, edge],
            needs_backdrop=True,
            is_square=True,
        )

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        time = quantity(result.facts["flips_horizon"], "s", 3)
        return Remark("flips", [Phrase("flips.reading", time=time)])


def _boundary(setup: Setup) -> tuple[Array, Array]:
    """The releases, in degrees, whose energy just lifts the lighter arm to the top."""
    turn, least = np.linspace(0, math.tau, 81), min(setup.moments)
    x, y = (
        np.degrees(2 * np.arcsin(math.sqrt(least / moment) * wave))
        for moment, wave in zip(setup.moments, (np.cos(turn), np.sin(turn)), strict=True)
    )
    return x, y
