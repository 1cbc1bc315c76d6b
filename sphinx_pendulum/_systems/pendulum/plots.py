"""The named plots of a single pendulum."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.energy_flows import energy_flows
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.potential import Potential
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.chaos import DivergencePlot
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.phase import with_bold_lines
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._systems.pendulum.model import potential
from sphinx_pendulum._systems.pendulum.options import Setup
from sphinx_pendulum._systems.pendulum.period import amplitude, period_factor
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_FULL_TURN = np.linspace(-math.pi, math.pi, 49)
"""The angles, in radians, at which a curve over a whole turn is drawn."""
_SWINGING_SPEEDS = (0.2, 0.4, 0.6, 0.8)
"""The speeds at the bottom of the closed contours, relative to that on the separatrix."""
_ROTATING_SPEEDS = (1.2, 1.4, 1.6, 1.8, 2)
"""The same for the contours on which the pendulum goes over the top."""
_MOST_TURNS = 12
"""An axis over more turns than this has no curves behind the run."""
_WIDEST_AMPLITUDE = 178
"""The amplitude in degrees at which the curve of the period ends. At 180° it is infinite."""
_PHASE_PATH = Graph(
    lines=["omega"],
    against=["theta"],
    description=Phrase("pendulum.phase.alt", theta="$θ$", omega="$ω$"),
    reading=Remark("phase", [Phrase("simple.phase.reading")]),
    wrap_note=Phrase("pendulum.phase.wraps"),
)


class PhasePortrait:
    """Angular speed against angle, over the contours of constant energy of a free pendulum."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the path of the run. Without gravity it has no contours behind it."""
        plot = _PHASE_PATH.plot(result, say)
        separatrix_speed = math.degrees(2 * result.setup.natural)
        if not separatrix_speed:
            return plot
        return replace(
            with_bold_lines(plot),
            x=replace(plot.x, holds=(-180, 180)),
            y=replace(plot.y, holds=(-1.25 * separatrix_speed, 1.25 * separatrix_speed)),
            backdrop=_in_each_turn(_energy_contours(separatrix_speed, say), plot.x),
        )

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the path and the contours."""
        note = _PHASE_PATH.note(result, is_alone)
        contours = Phrase("simple.phase.contours") if result.setup.g else None
        return replace(note, sentences=[*note.sentences, contours])


def _in_each_turn(curves: Sequence[Series], angles: Scale) -> list[Series]:
    """Returns curves over one turn, repeated in the other turns that the author's range shows."""
    low, high = angles.limits or (0, 0)
    turns = range(math.floor(low / 360 + 0.5), math.ceil(high / 360 + 0.5))
    if len(turns) > _MOST_TURNS:
        return []
    return [
        replace(curve, x=curve.x + 360 * turn, label=curve.label if turn == turns[0] else "")
        for curve in curves
        for turn in turns
    ]


def _energy_contours(separatrix_speed: float, say: Translators) -> list[Series]:
    """Returns the contours, given the separatrix's speed at the bottom in degrees per second.

    With speeds in that unit, the contour that passes the bottom at k is ω² = k² − sin²(θ/2).
    Runs that have different contours and share the plot keep only their separatrices.
    """

    def closed_contour(k: float, style: Style, label: Label = "") -> Series:
        """Returns the loop of a swing, for k up to 1."""
        angles = np.degrees(2 * np.arcsin(k * np.sin(_FULL_TURN)))
        speeds = k * separatrix_speed * np.cos(_FULL_TURN)
        return Series(angles, speeds, style, label, is_only_for_one_run=True)

    def open_contour(k: float, direction: int, label: Label) -> Series:
        """Returns the wave of a rotation in the direction 1 or −1, for k above 1."""
        angles = _FULL_TURN[::2]
        speeds = direction * separatrix_speed * np.sqrt(k * k - np.sin(angles / 2) ** 2)
        style = Style("ghost", width=0.7, dash=(3, 3))
        return Series(np.degrees(angles), speeds, style, label, is_only_for_one_run=True)

    contours = [closed_contour(1, Style(fill="grid"), say("simple.swings"))]
    contours += [closed_contour(k, Style("ground")) for k in _SWINGING_SPEEDS]
    separatrix = closed_contour(1, Style("axis", width=1.3), say("simple.separatrix"))
    contours.append(replace(separatrix, is_only_for_one_run=False))
    for k in _ROTATING_SPEEDS:
        label = say("simple.turns") if k == _ROTATING_SPEEDS[0] else ""
        contours += [open_contour(k, 1, label), open_contour(k, -1, "")]
    return contours


class PotentialWell:
    """The well that any system has, in the words for a pendulum."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the well. A shaken pendulum gets its effective potential in place of a total."""
        # Most figures have no well, and the command should not load the code for it.
        from sphinx_pendulum._plots.well import WellPlot

        return replace(WellPlot().plot(result, say), description=say("simple.well.alt"))

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the well."""
        key = "simple.well.shaken" if result.setup.shake else "simple.well.reading"
        return Remark("simple.well", [Phrase(key)])


def potential_of(result: Result[Setup]) -> Potential:
    """Returns the potential energy over the angle."""
    setup = result.setup
    return Potential(
        coordinate=result.variables["theta"],
        height=partial(potential, setup),
        energy=result.variables["total"],
        is_conserved=not energy_flows(result),
        averaged=partial(_effective_potential, setup) if setup.shake else None,
    )


def _effective_potential(setup: Setup, angles: Array) -> Array:
    """Returns the potential that the slow motion feels, by Kapitza's average over the shaking."""
    peak_momentum = setup.m * setup.com * setup.shake * setup.drive_frequency
    mean_kinetic = (peak_momentum * np.sin(angles)) ** 2 / (4 * setup.arm.joint_inertia)
    return np.asarray(potential(setup, angles) + mean_kinetic)


class PeriodCurve:
    """The period of a free swing over its amplitude."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the exact period and that of small swings, with a dot for this run."""
        small_period = math.tau / result.setup.natural
        # The amplitudes close up towards 180°, where the curve is steep.
        amplitudes = 180 - np.geomspace(180, 180 - _WIDEST_AMPLITUDE, 70)
        periods = small_period * period_factor(np.cos(np.radians(amplitudes) / 2))
        exact_curve = Series(amplitudes, periods, Style("axis", width=1.5))
        small_angle_line = Series(
            np.array([0.0, 180]),
            np.full(2, small_period),
            Style("ghost", width=1.3, dash=(4, 3)),
            say("pendulum.linear"),
        )

        marks = []
        own_amplitude = amplitude(result.setup)
        if own_amplitude is not None and own_amplitude < math.pi - 1e-7:
            own_period = small_period * period_factor(math.cos(own_amplitude / 2))
            this_run = Series(
                np.degrees([own_amplitude]),
                np.array([own_period]),
                Style("bob2"),
                say("plot.this-run"),
                dots=4.5,
            )
            marks.append(this_run)

        x = Scale(say("simple.axis-amplitude"), "tight-degrees", holds=(0, 180))
        # Such an axis adds 8 % of room, but the curve must run right up to its top.
        top = float(periods[-1]) / 1.08
        y = Scale(say("simple.axis-period"), "from-zero", holds=(top,), unit="s")
        return Plot(x, y, marks, say("simple.period.alt"), backdrop=[exact_curve, small_angle_line])

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the curve."""
        return Remark("simple.period", [Phrase("simple.period.reading")])


PLOTS: dict[str, Callable[[], NamedPlot]] = {
    "phase": PhasePortrait,
    "angle": lambda: Graph(
        ["theta"], reading=Remark("simple.angle", [Phrase("simple.angle.reading")])
    ),
    "energy": lambda: EnergyPlot("pendulum.energy.reading"),
    "well": PotentialWell,
    "period": PeriodCurve,
    **COMMON_PLOTS,
    "divergence": lambda: DivergencePlot("simple.divergence.reading", "rad"),
}
"""The function that makes each plot, by the word that asks for it in the option ``plots``."""
