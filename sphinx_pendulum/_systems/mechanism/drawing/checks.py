"""Refuses a mechanism that cannot be run or drawn, before any work is done."""

from __future__ import annotations

from collections.abc import Callable

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._systems.mechanism.drawing.flipbook import count_frames, is_large
from sphinx_pendulum._systems.mechanism.drawing.motion import plotted, trailed
from sphinx_pendulum._systems.mechanism.options.setup import Setup, View
from sphinx_pendulum._systems.mechanism.physics.plan import make_plan


def check(setup: Setup, timing: Timing, view: View) -> None:
    assembly, problems = setup.assembly, list[str]()
    checks: list[tuple[str, Callable[[], object]]] = [
        ("", lambda: make_plan(setup, timing)),
        ("plots: ", lambda: plotted(assembly, view)),
        ("trail: ", lambda: trailed(assembly, view)),
        ("", lambda: is_large(assembly) and count_frames(assembly, timing.duration, view.speed)),
    ]
    for option, run in checks:
        try:
            run()
        except SetupError as error:
            problems += [option + problem if option else problem for problem in error.problems]
    if problems:
        raise SetupError(*problems)
