"""Plots of masses on springs."""

from __future__ import annotations

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._systems.energy import energy_plot, time_scale
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._systems.spring_mass.physics import column, envelope, response
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import subscript

_CURVE = Style("bob1", width=1.8)
_GUIDE = Style("axis", width=1.2, dash=(4, 3))
_AT_RESONANCE = Style("bob2", width=2.5, dash=(4, 3))
_ENDLESS_PEAK = 12
"""Where an undamped curve leaves the plot, in typical responses."""


def plot(name: str, case: Case[Setup], say: Chorus) -> Plot:
    plots = {"position": _position, "phase": _phase, "energy": energy_plot, "resonance": _resonance}
    return plots[name](case, say)


def plotted_masses(count: int) -> dict[int, Style]:
    """The first, a middle and the last. The picture gives them the same colours."""
    styles = (
        Style("bob1", width=1.5),
        Style("bob2", width=1.5, still_dash=(4, 2)),
        Style("weight", width=1.2),
    )
    return dict(zip(sorted({0, count // 2, count - 1}), styles, strict=False))


def _position(case: Case[Setup], say: Chorus) -> Plot:
    setup, times = case.setup, case.run.times
    series = [
        Series(
            times,
            case.quantities[column(setup, "x", mass)],
            style,
            f"x{subscript(mass + 1)}" if setup.count > 1 else "",
            times,
            compared=not mass,
        )
        for mass, style in plotted_masses(setup.count).items()
    ]
    if "envelope" in case.view.show and (found := envelope(setup)):
        even = times[-1] * np.linspace(0, 1, 40) ** 2
        bound = found[0] * np.exp(-found[1] * even)
        series[:0] = [Series(even, side * bound, _GUIDE, compared=False) for side in (1, -1)]
    return Plot(time_scale(say), Scale(say("axis.position")), series, say("spring.position.alt"))


def _phase(case: Case[Setup], say: Chorus) -> Plot:
    x, v = (case.quantities[column(case.setup, name)] for name in ("x", "v"))
    series = Series(x, v, Style("time", width=1.3), times=case.run.times)
    return Plot(
        Scale(say("axis.position")), Scale(say("axis.velocity")), [series], say("spring.phase.alt")
    )


def _resonance(case: Case[Setup], say: Chorus) -> Plot:
    setup, (start, end) = case.setup, case.setup.sweep
    natural, force = setup.modes()[0], abs(setup.drive) or 1
    highest = max(1.1 * start, 1.05 * end, (2 if setup.count == 1 else 1.4) * natural[-1])
    # Closer together around each mode, where the curve is steep.
    offsets = 0.2 * np.linspace(-1, 1, 1 + 2 * (8 + 12 // setup.count)) ** 3
    flanks = min(setup.damping / (2 * setup.m), 0.02 * natural[-1]) * np.linspace(-2, 2, 9)
    around = np.append(natural[:, None] * (1 + offsets), natural[:, None] + flanks).clip(0)
    omega = np.unique(np.append(np.linspace(0, highest, 70), around))
    steady = response(setup, omega)
    amplitude, marks, lower = force * np.abs(steady), [], [Series(omega, _lag(steady), _CURVE)]
    here, point = np.array([start]), response(setup, np.array([start]))
    if setup.drive and start != end:
        marks.append(_measured(case, say))
    elif setup.drive and np.isfinite(point).all():
        marks.append(Series(here, force * np.abs(point), Style("bob2"), dots=5))
        lower.append(Series(here, _lag(point), Style("bob2"), dots=5))
    if np.isinf(ceiling := amplitude.max()):
        ceiling = max([_ENDLESS_PEAK * np.median(amplitude), *(1.2 * m.y.max() for m in marks)])
    if setup.drive and start == end and np.isinf(point).any():
        marks.append(Series(here.repeat(2), np.array([0, ceiling]), _AT_RESONANCE))
    upper = [*_below(ceiling, omega, amplitude), *marks]
    x, description = Scale(say("axis.drive-frequency"), "tight"), say("spring.resonance.alt")
    # An endless curve runs right up to the edge, so that its end is not taken for a peak.
    kind: Literal["tight", "from-zero"] = "tight" if np.isinf(amplitude).any() else "from-zero"
    y = Scale(say("axis.amplitude" if setup.drive else "axis.response"), kind, holds=(0,))
    return Plot(
        x,
        y,
        upper,
        description,
        lower=Plot(x, Scale(say("axis.lag"), "degrees"), lower, description),
    )


def _lag(steady: NDArray[np.complex128]) -> Array:
    return np.asarray(np.degrees(np.abs(np.angle(steady))))


def _below(ceiling: float, x: Array, y: Array) -> list[Series]:
    """The stretches of a curve that lie under ``ceiling``, each drawn right up to it."""
    pieces = np.split(np.arange(len(x)), np.flatnonzero(np.diff(y > ceiling)) + 1)
    spans = (slice(max(p[0] - 1, 0), p[-1] + 2) for p in pieces if y[p[0]] <= ceiling)
    return [Series(x[span], np.minimum(y[span], ceiling), _CURVE) for span in spans]


def _measured(case: Case[Setup], say: Chorus) -> Series:
    """The distance from equilibrium at each turning point, against the frequency at that time."""
    times, (start, end) = case.run.times, case.setup.sweep
    x, v = (case.quantities[column(case.setup, name)] for name in ("x", "v"))
    turns = np.append(0, np.flatnonzero(np.diff(np.sign(v))) + 1)
    amplitude = np.interp(times, times[turns], np.abs(x[turns]))
    frequency = start + (end - start) * times / times[-1]
    style = Style("bob2", width=1.5, still_dash=(4, 2))
    return Series(frequency, amplitude, style, say("spring.measured"), times)
