"""Plots of a mechanism."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._systems.energy import energy_plot, time_scale
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.readouts import first_snap, of_part
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus


def plot(name: str, case: Case[Setup], say: Chorus) -> Plot:
    if name == "energy":
        return energy_plot(case, say)
    times = case.run.times
    (y_title, y), *against = (_axis(term, case, say) for term in name.split(" vs "))
    x_title, x = against[0] if against else (say("axis.time"), times)
    series = [Series(x, y, Style("time" if against else "bob2", width=1.4), times=times)]
    if (snap := first_snap(case.setup, case.run, name)) < math.inf:
        # The link's line ends here. The last sample before may be a step early.
        count = max(int(np.searchsorted(times, snap, side="right")), 2)
        times, x, y = [_up_to(snap, times[:count], values[:count]) for values in (times, x, y)]
        mark = Series(x[-1:], y[-1:], Style("rod"), say("mechanism.snap"), dots=6.5)
        series = [replace(series[0], x=x, y=y, times=times), mark]
    description = say("mechanism.plot.alt", y=y_title, x=x_title)
    x_scale = Scale(x_title) if against else replace(time_scale(say), holds=(case.timing.duration,))
    return Plot(x_scale, Scale(y_title), series, description)


def _up_to(end: float, times: Array, values: Array) -> Array:
    slope = (values[-1] - values[-2]) / (times[-1] - times[-2])
    return np.append(values, values[-1] + slope * (end - times[-1]))


def _axis(term: str, case: Case[Setup], say: Chorus) -> tuple[Label, Array]:
    owner, _, what = term.rpartition(".")
    if not owner:
        return say(f"axis.{what}-energy"), case.quantities[what]
    kind = "position" if len(what) == 1 else "velocity" if what[0] == "v" else what
    title = say(f"mechanism.axis-{kind}", name=owner.replace("-", "–"), axis=what[-1])
    return title, of_part(case.setup, case.run, term)
