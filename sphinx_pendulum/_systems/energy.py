"""Energy bars and plots, which are the same for every system."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.motion import Bar
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._systems.accounts import visibly_wrong
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus, Voice
from sphinx_pendulum._text.prose import Paragraph, sentences

_STYLES = {
    "kinetic": Style("kinetic", width=1.3, still_dash=(4, 2)),
    "potential": Style("potential", width=1.3),
    "total": Style("total", width=2),
}


def time_scale(say: Chorus) -> Scale:
    return Scale(say("axis.time"), "tight")


def energy_plot(case: Case[Any], say: Chorus) -> Plot:
    times = case.run.times
    series = [
        Series(
            times,
            case.quantities[kind],
            style,
            say(f"energy.{kind}"),
            times,
            compared=kind == "total",
        )
        for kind, style in _STYLES.items()
    ]
    y = Scale(say("axis.energy"))
    return Plot(time_scale(say), y, series, say("energy.alt"), say("axis.total-energy"))


def energy_bars(
    shown: Sequence[Case[Any]], everyone: Sequence[Case[Any]], say: Chorus
) -> list[tuple[Label, Sequence[Bar]]]:
    if "energy" not in shown[0].view.show:
        return []
    tallest = max(np.max(case.quantities[kind]) for case in everyone for kind in _STYLES) or 1

    def bar(case: Case[Any], kind: str) -> Bar:
        colour = case.colour(kind) if shown[1:] else kind
        return Bar(case.run.times, case.quantities[kind] / tallest, colour)

    return [(say(f"energy.{kind}"), [bar(case, kind) for case in shown]) for kind in _STYLES]


def energy_reading(
    case: Case[Any], say: Voice, kinds: str, *, losses: bool, drive: bool = False
) -> Paragraph:
    """``kinds`` says what kinetic and potential energy are in this system."""
    total = "driven" if drive else "falls" if losses else "constant"
    text = sentences(kinds, say(f"energy.{'wrong' if visibly_wrong(case) else total}"))
    return Paragraph(say("energy.compared") if case.style else text, say("energy"))
