"""The named plots of masses on springs."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._plots.chaos import CHAOS_PLOTS
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._systems.spring_mass.model import column, envelope, plotted_masses, response
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_CURVE = Style("bob1", width=1.8)
_GUIDE = Style("axis", width=1.2, dash=(4, 3))
_AT_RESONANCE = Style("bob2", width=2.5, dash=(4, 3))
_ENDLESS_PEAK = 12
"""Where an undamped curve leaves the plot, in typical responses."""


class _Position:
    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        names = [column(result.setup, "x", mass) for mass in plotted_masses(result.setup.count)]
        plot = Graph(names, (), Phrase("spring.position.alt"), compared=names[0]).plot(result, say)
        if "envelope" not in result.view.show or not (found := envelope(result.setup)):
            return plot
        times = result.times[-1] * np.linspace(0, 1, 40) ** 2
        bound = found[0] * np.exp(-found[1] * times)
        guides = [Series(times, side * bound, _GUIDE, compared=False) for side in (1, -1)]
        return replace(plot, series=[*guides, *plot.series])

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        keys = ["spring.position.reading"]
        if is_alone and "envelope" in result.view.show:
            keys.append("spring.envelope" if envelope(result.setup) else "spring.no-envelope")
        return Remark("spring.plot-position", [*map(Phrase, keys)])


class _Phase:
    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        x, v = ([column(result.setup, name)] for name in "xv")
        return Graph(v, x, Phrase("spring.phase.alt")).plot(result, say)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        colours = Phrase("phase.colours") if is_alone else None
        return Remark("phase", [Phrase("spring.phase.reading"), colours])


class _Resonance:
    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        setup, (start, end) = result.setup, result.setup.sweep
        omega, here, force = _frequencies(setup), np.array([start]), abs(setup.drive) or 1
        steady, point = response(setup, omega), response(setup, here)
        amplitude, marks, lags = force * np.abs(steady), [], [Series(omega, _lag(steady), _CURVE)]
        if setup.drive and start != end:
            marks.append(_measured(result, say))
        elif setup.drive and np.isfinite(point).all():
            marks.append(Series(here, force * np.abs(point), Style("bob2"), dots=5))
            lags.append(Series(here, _lag(point), Style("bob2"), dots=5))
        kind: Literal["tight", "from-zero"] = "from-zero"
        if np.isinf(ceiling := amplitude.max()):
            # An endless curve runs right up to the edge, so that its end is not taken for a peak.
            tops = (1.2 * mark.y.max() for mark in marks)
            kind, ceiling = "tight", max([_ENDLESS_PEAK * np.median(amplitude), *tops])
        if setup.drive and not marks:
            marks.append(Series(here.repeat(2), np.array([0, ceiling]), _AT_RESONANCE))
        x, description = Scale(say("axis.drive-frequency"), "tight"), say("spring.resonance.alt")
        y = Scale(say("axis.amplitude" if setup.drive else "axis.response"), kind, holds=(0,))
        lower = Plot(x, Scale(say("axis.lag"), "degrees"), lags, description)
        return Plot(x, y, [*_below(ceiling, omega, amplitude), *marks], description, lower=lower)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        setup, parts = result.setup, ["reading"]
        if not setup.damping:
            parts.append("endless")
        if is_alone and setup.drive:
            parts.append("sweep" if setup.is_sweep else "point")
        return Remark("spring.plot-resonance", [Phrase(f"spring.resonance.{p}") for p in parts])


PLOTS: dict[str, NamedPlot] = {
    "position": _Position(),
    "phase": _Phase(),
    "energy": EnergyPlot("spring.energy.reading"),
    "resonance": _Resonance(),
    **CHAOS_PLOTS,
}


def _frequencies(setup: Setup) -> Array:
    """Closer together around each mode, where the curve is steep."""
    natural, (start, end) = setup.modes()[0], setup.sweep
    highest = max(1.1 * start, 1.05 * end, (2 if setup.count == 1 else 1.4) * natural[-1])
    offsets = 0.2 * np.linspace(-1, 1, 1 + 2 * (8 + 12 // setup.count)) ** 3
    flanks = min(setup.damping / (2 * setup.m), 0.02 * natural[-1]) * np.linspace(-2, 2, 9)
    around = np.append(natural[:, None] * (1 + offsets), natural[:, None] + flanks).clip(0)
    return np.asarray(np.unique(np.append(np.linspace(0, highest, 70), around)))


def _lag(steady: NDArray[np.complex128]) -> Array:
    return np.asarray(np.degrees(np.abs(np.angle(steady))))


def _below(ceiling: float, x: Array, y: Array) -> list[Series]:
    """The stretches of a curve that lie under ``ceiling``, each drawn right up to it."""
    pieces = np.split(np.arange(len(x)), np.flatnonzero(np.diff(y > ceiling)) + 1)
    spans = (slice(max(p[0] - 1, 0), p[-1] + 2) for p in pieces if y[p[0]] <= ceiling)
    return [Series(x[span], np.minimum(y[span], ceiling), _CURVE) for span in spans]


def _measured(result: Result[Setup], say: Translators) -> Series:
    """The distance from equilibrium at each turning point, against the frequency at that time."""
    times, (start, end) = result.times, result.setup.sweep
    x, v = (result[column(result.setup, name)] for name in "xv")
    turns = np.append(0, np.flatnonzero(np.diff(np.sign(v))) + 1)
    amplitude = np.interp(times, times[turns], np.abs(x[turns]))
    frequency = start + (end - start) * times / times[-1]
    style = Style("bob2", width=1.5, still_dash=(4, 2))
    return Series(frequency, amplitude, style, say("spring.measured"), times)
