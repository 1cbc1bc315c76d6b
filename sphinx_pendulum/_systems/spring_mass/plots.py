"""The named plots of masses on springs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._analysis.energy_flows import energy_flows
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.potential import Potential
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.registry import COMMON_PLOTS
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._systems.spring_mass.model import column, envelope, plotted_masses, response
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_STEADY_CURVE = Style("bob1", width=1.8)
_ENVELOPE = Style("axis", width=1.2, dash=(4, 3))
_AT_RESONANCE = Style("bob2", width=2.5, dash=(4, 3))
_UNDAMPED_CEILING = 12
"""An undamped resonance curve leaves the plot at this many times its median."""


class PositionPlot:
    """The positions of up to three masses over time."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the positions, within their envelope if that is asked for and exists."""
        setup = result.setup
        names = [column(setup, "x", mass) for mass in plotted_masses(setup.count)]
        plot = Graph(names, description=Phrase("spring.position.alt")).plot(result, say)
        decay = envelope(setup) if "envelope" in result.view.show else None
        if decay is None:
            return plot
        first_amplitude, decay_rate = decay
        # The times are closest at the start, where the envelope bends most.
        times = result.start + np.ptp(result.times) * np.linspace(0, 1, 40) ** 2
        amplitudes = first_amplitude * np.exp(-decay_rate * times)
        upper = Series(times, amplitudes, _ENVELOPE, compared=False, known_as=("envelope",))
        bounds = [upper, replace(upper, y=-amplitudes)]
        return replace(plot, series=[*bounds, *plot.series])

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the plot, and what its envelope means or why it has none."""
        sentences = [Phrase("spring.position.reading")]
        if "envelope" in result.view.show:
            key = "spring.envelope" if envelope(result.setup) else "spring.no-envelope"
            sentences.append(Phrase(key))
        return Remark("spring.plot-position", sentences)


class PhasePortrait:
    """The velocity of the first mass against its position."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the path of the run."""
        return self._graph(result.setup).plot(result, say)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the path, and its colours if they tell the time."""
        return self._graph(result.setup).note(result, is_alone)

    def _graph(self, setup: Setup) -> Graph:
        return Graph(
            lines=[column(setup, "v")],
            against=[column(setup, "x")],
            description=Phrase("spring.phase.alt"),
            reading=Remark("phase", [Phrase("spring.phase.reading")]),
        )


def potential_of(result: Result[Setup]) -> Potential:
    """Returns the spring's energy over the displacement. A row of masses raises ``SetupError``."""
    setup = result.setup
    if setup.count > 1:
        remedy = "contours of potential" if setup.count == 2 else "energy"
        raise SetupError(
            f"needs one free coordinate, and these masses have {setup.count}. Plot {remedy}."
        )
    stiffness = setup.stiffness()[0, 0]
    return Potential(
        coordinate=result.variables["x"],
        height=lambda x: stiffness * x**2 / 2,
        energy=result.variables["total"],
        is_conserved=not energy_flows(result),
    )


class ResonancePlot:
    """The steady amplitude of the first mass over the driving frequency, above its phase lag."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns both curves, with this run marked. With no drive the amplitude is per newton."""
        setup = result.setup
        force = abs(setup.drive) or 1
        frequencies = _frequencies_to_plot(setup)
        responses = response(setup, frequencies)
        amplitudes = force * np.abs(responses)
        lag_series = [Series(frequencies, _lag_in_degrees(responses), _STEADY_CURVE)]

        first_frequency, last_frequency = setup.sweep
        own_frequency = np.array([first_frequency])
        own_response = response(setup, own_frequency)
        marks = []
        if setup.drive and first_frequency != last_frequency:
            marks.append(_amplitude_during_sweep(result, say))
        elif setup.drive and np.isfinite(own_response).all():
            own_lag = _lag_in_degrees(own_response)
            marks.append(Series(own_frequency, force * np.abs(own_response), Style("bob2"), dots=5))
            lag_series.append(Series(own_frequency, own_lag, Style("bob2"), dots=5))

        y_title = say("axis.amplitude" if setup.drive else "axis.response")
        y = Scale(y_title, "from-zero", holds=(0,), unit="m")
        ceiling = amplitudes.max()
        if np.isinf(ceiling):
            # An infinite curve runs right up to the edge, so that its end is not taken for a peak.
            y = replace(y, kind="tight")
            above_marks = [1.2 * mark.y.max() for mark in marks]
            ceiling = max([_UNDAMPED_CEILING * np.median(amplitudes), *above_marks])
        if setup.drive and not marks:
            # The run is exactly at an undamped resonance, so a line stands for its dot.
            heights = np.array([0, ceiling])
            marks.append(Series(own_frequency.repeat(2), heights, _AT_RESONANCE, compared=False))

        x = Scale(say("axis.drive-frequency"), "tight")
        description = say("spring.resonance.alt")
        lag_scale = Scale(say("axis.lag"), "degrees", holds=(0, 180))
        lag_plot = Plot(x, lag_scale, lag_series, description)
        curves = _stretches_below(ceiling, frequencies, amplitudes)
        return Plot(x, y, [*curves, *marks], description, lower=lag_plot)

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns how to read the curves, and how this run is marked on them."""
        setup = result.setup
        sentences = [Phrase("spring.resonance.reading")]
        if not setup.damping:
            sentences.append(Phrase("spring.resonance.endless"))
        if setup.drive:
            key = "spring.resonance.sweep" if setup.is_sweep else "spring.resonance.point"
            sentences.append(Phrase(key))
        return Remark("spring.plot-resonance", sentences)


def _frequencies_to_plot(setup: Setup) -> Array:
    """Returns the frequencies of a resonance curve, closest around each mode where it is steep."""
    natural = setup.modes()[0]
    first_frequency, last_frequency = setup.sweep
    beyond_modes = (2 if setup.count == 1 else 1.4) * natural[-1]
    highest = max(1.1 * first_frequency, 1.05 * last_frequency, beyond_modes)
    evenly_spaced = np.linspace(0, highest, 70)

    points_per_side = 8 + 12 // setup.count
    relative_offsets = 0.2 * np.linspace(-1, 1, 1 + 2 * points_per_side) ** 3
    near_modes = natural[:, None] * (1 + relative_offsets)

    # However narrow a peak is, it gets points on both its flanks.
    half_width = min(setup.damping / (2 * setup.m), 0.02 * natural[-1])
    on_peaks = natural[:, None] + half_width * np.linspace(-2, 2, 9)

    around_modes = np.append(near_modes, on_peaks).clip(0)
    return np.asarray(np.unique(np.append(evenly_spaced, around_modes)))


def _lag_in_degrees(responses: NDArray[np.complex128]) -> Array:
    """Returns how far the motion lags behind the drive, from its complex amplitudes."""
    return np.asarray(np.degrees(np.abs(np.angle(responses))))


def _stretches_below(ceiling: float, x: Array, y: Array) -> list[Series]:
    """Returns the stretches of a curve that lie under ``ceiling``, each drawn right up to it."""
    crossings = np.flatnonzero(np.diff(y > ceiling)) + 1
    stretches = []
    for indices in np.split(np.arange(len(x)), crossings):
        if y[indices[0]] <= ceiling:
            with_neighbours = slice(max(indices[0] - 1, 0), indices[-1] + 2)
            heights = np.minimum(y[with_neighbours], ceiling)
            stretches.append(Series(x[with_neighbours], heights, _STEADY_CURVE))
    return stretches


def _amplitude_during_sweep(result: Result[Setup], say: Translators) -> Series:
    """Returns the distance from rest at each turning point, against the frequency at that time."""
    times = result.times
    positions = result[column(result.setup, "x")]
    velocities = result[column(result.setup, "v")]
    turning_points = np.append(0, np.flatnonzero(np.diff(np.sign(velocities))) + 1)
    amplitudes = np.interp(times, times[turning_points], np.abs(positions[turning_points]))
    first_frequency, last_frequency = result.setup.sweep
    frequencies = first_frequency + (last_frequency - first_frequency) * times / times[-1]
    style = Style("bob2", width=1.5, still_dash=(4, 2))
    return Series(frequencies, amplitudes, style, say("spring.measured"), times)


PLOTS: dict[str, Callable[[], NamedPlot]] = {
    "position": PositionPlot,
    "phase": PhasePortrait,
    "energy": lambda: EnergyPlot("spring.energy.reading"),
    "resonance": ResonancePlot,
    **COMMON_PLOTS,
}
"""The function that makes each plot, by the word that asks for it in the option ``plots``."""
