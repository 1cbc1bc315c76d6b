"""Plots of a mechanism."""

from __future__ import annotations

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style
from sphinx_pendulum._scene.tracks import Array
from sphinx_pendulum._systems.energy import energy_plot, time_scale
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.readouts import of_part
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus


def plot(name: str, case: Case[Setup], say: Chorus) -> Plot:
    if name == "energy":
        return energy_plot(case, say)
    times = case.run.times
    (y_title, y), *against = (_axis(term, case, say) for term in name.split(" vs "))
    x_title, x = against[0] if against else (say("axis.time"), times)
    series = Series(x, y, Style("time" if against else "bob2", width=1.4), times=times)
    description = say("mechanism.plot.alt", y=y_title, x=x_title)
    return Plot(
        Scale(x_title) if against else time_scale(say), Scale(y_title), [series], description
    )


def _axis(term: str, case: Case[Setup], say: Chorus) -> tuple[Label, Array]:
    owner, _, what = term.rpartition(".")
    if not owner:
        return say(f"axis.{what}-energy"), case.quantities[what]
    kind = "position" if len(what) == 1 else "velocity" if what[0] == "v" else what
    title = say(f"mechanism.axis-{kind}", name=owner.replace("-", "–"), axis=what[-1])
    return title, of_part(case.setup, case.run, term)
