"""The plot ``flips``, which colours each release from rest by the time until an arm flips over."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._systems.double_pendulum.flip_map import FlipMap
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase

_BAND_ENDS = (0.1, 0.2, 0.3, 0.5, 1)
"""Each colour ends at this share of the time for which the releases were followed."""


class FlipsPlot:
    """The map of the times until a flip, over the two starting angles."""

    def plot(self, result: Result[Setup], say: Translators) -> Plot:
        """Returns the map, with a dot for this run if it too starts from rest."""
        setup = result.setup
        boundary = Series(*_boundary(setup), Style("run2", width=1.5), say("flips.boundary"))
        starts_from_rest = not (setup.omega1 or setup.omega2)
        return Plot(
            Scale(say("flips.axis", theta="$θ₁$"), "turn", (-180, 180)),
            Scale(say("flips.axis", theta="$θ₂$"), "turn", (-180, 180)),
            _start_marker(setup, say) if starts_from_rest else [],
            say("flips.alt"),
            backdrop=[*_bands(result.studies[FlipMap]), boundary],
            needs_backdrop=True,
            is_square=True,
        )

    def note(self, result: Result[Setup], is_alone: bool) -> Remark:
        """Returns the remark that tells the reader how to read the map."""
        time = quantity(result.studies[FlipMap].horizon, "s", 3)
        return Remark("flips", [Phrase("flips.reading", time=time)])


def _bands(flip_map: FlipMap) -> list[Series]:
    """Returns a series of coloured cells for each range of times."""
    times = flip_map.times[::-1]  # The rows of cells run from the top down.
    no_points = np.empty(0)
    bands = []
    lower = 0.0
    for number, share in enumerate(_BAND_ENDS):
        end = flip_map.horizon * share
        upper = end * (1 + 1e-9)  # A flip at the very end belongs to the band, despite rounding.
        cells = (lower < times) & (times <= upper)
        label = f"≤\u00a0{quantity(end, 's', 3)}"
        bands.append(Series(no_points, no_points, Style(f"time{2 * number}"), label, cells=cells))
        lower = upper
    return bands


def _start_marker(setup: Setup, say: Translators) -> list[Series]:
    """Returns a dot at this run's starting angles, on a pale rim that sets it off from the map."""
    x, y = (np.degrees([[setup.theta1], [setup.theta2]]) + 180) % 360 - 180
    return [
        Series(x, y, Style("paper"), dots=6.5, compared=False),
        Series(x, y, Style("run2"), say("plot.this-run"), dots=4.5),
    ]


def _boundary(setup: Setup) -> tuple[Array, Array]:
    """Returns θ₁ and θ₂, in degrees, of the releases with just enough energy for a flip."""
    moment1, moment2 = setup.moments
    least_moment = min(moment1, moment2)
    # In the sines of the half angles, these releases form an ellipse.
    around = np.linspace(0, math.tau, 81)
    theta1 = 2 * np.arcsin(math.sqrt(least_moment / moment1) * np.cos(around))
    theta2 = 2 * np.arcsin(math.sqrt(least_moment / moment2) * np.sin(around))
    return np.degrees(theta1), np.degrees(theta2)
