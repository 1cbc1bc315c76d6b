"""Draws the double pendulum, with its trail, its symbols and its forces."""

from __future__ import annotations

from collections.abc import Sequence

from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.arms import Arms
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.double_pendulum.options import Setup


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run. It does not depend on the figure's other runs."""
    setup = result.setup
    view = result.view
    arms = Arms(setup.arms, [*result.run.states[:2]], are_bars=setup.shape == "bar")
    marks: list[Mark] = [arms, *arms.parts()]
    if view.trail and setup.fan == 1:
        marks.append(Trail(arms.joints()[-1], view.trail))
    if "angles" in view.show:
        marks += arms.symbols(("1", "2"), avoid_arrows="forces" in view.show)
    elif view.style:
        marks += arms.blank_labels()
    if "forces" in view.show:
        from sphinx_pendulum._systems.double_pendulum.forces import force_arrows

        marks += force_arrows(result, arms)
    return Drawing(marks, particles=arms.particles())
