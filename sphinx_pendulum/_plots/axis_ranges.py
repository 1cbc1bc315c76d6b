"""Makes the scale for some variables, with the ends that the option ``range`` gives it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import range_of, typed_name
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._plots.shared_axis import SharedAxis, axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._text.catalog import Translators


def scale_of(
    result: Result[Any], axis: SharedAxis, variables: Sequence[Variable], wraps: bool = False
) -> Scale:
    """Returns the scale of an axis. If several of its variables have a range, it holds them all.

    With ``wraps``, an angle is kept within half a turn of 0, unless its range reaches further.
    """
    wraps = wraps and not reaches_past_half_turn(result, variables)
    ends = [
        # The rounding undoes that of the conversion to SI and back.
        float(f"{end * axis.factor(variable):.14g}")
        for variable in variables
        for end in range_of(variable, result.view.range) or ()
    ]
    return replace(
        axis.wrapping_scale if wraps else axis.scale,
        variables=tuple(map(typed_name, variables)),
        limits=(min(ends), max(ends)) if ends else None,
    )


def scale_of_time(result: Result[Any], say: Translators) -> Scale:
    """Returns the scale of an axis that shows the time of that run."""
    time = [result.variables["t"]]
    return replace(scale_of(result, axis_for(time, say), time), kind="tight")


def reaches_past_half_turn(result: Result[Any], angles: Sequence[Variable]) -> bool:
    """Returns whether the author's range for any of the angles reaches beyond ±180°."""
    ends = (end for angle in angles for end in range_of(angle, result.view.range) or ())
    return any(abs(end) > math.pi + 1e-9 for end in ends)
