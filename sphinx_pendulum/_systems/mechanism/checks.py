"""Finds options that do not suit a mechanism."""

from __future__ import annotations

from sphinx_pendulum._drawing.flipbook import MOST_TRACKED
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import RunSpec

_MOST_ANNOTATED, _MOST_WITH_VELOCITY = 12, 50


def check(spec: RunSpec) -> None:
    assembly, problems = spec.setup.assembly, []
    for name in (name for name in ("forces", "velocity", "angles") if name in spec.view.show):
        most = _MOST_WITH_VELOCITY if name == "velocity" else _MOST_ANNOTATED
        is_large = len(assembly.names) + len(assembly.links) > MOST_TRACKED
        if is_large or len(assembly.masses) > most or any(p.kind == "mesh" for p in assembly.parts):
            problems.append(
                f"show: {name} takes up to {most} masses, and no mesh. Remove it, or use fewer."
            )
    if "angles" in spec.view.show and not any(
        name.endswith(".angle") for name in spec.starting_variables
    ):
        problems.append("show: angles needs a link, and a motion in the x–y plane. Remove it.")
    if problems:
        raise SetupError(*problems)
