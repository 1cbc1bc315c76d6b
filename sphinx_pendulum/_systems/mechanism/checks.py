"""Finds the things that an author asks to show but that a mechanism's picture cannot hold."""

from __future__ import annotations

from sphinx_pendulum._annotation.reading import check_annotation
from sphinx_pendulum._drawing.flipbook import MOST_TRACKED
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._systems.mechanism.language.patterns import PATTERN_KINDS
from sphinx_pendulum._systems.mechanism.options import Setup

_MOST_MASSES = {"forces": 12, "velocity": 50, "angles": 12}
"""The most masses with which each of these can be shown."""
_LABELLED_ONCE = (*PATTERN_KINDS, "floor", "wall")
"""The kinds of part whose label serves no plot, and so would have no effect in a flip book."""


def check(spec: RunSpec) -> None:
    """Raises ``SetupError`` if ``show`` or the annotation does not suit the mechanism."""
    if spec.setup.is_planar:
        check_annotation(spec)
        return
    assembly = spec.setup.assembly
    show = spec.view.show
    # A flip book has no arrows or arcs.
    has_mesh = any(part.kind == "mesh" for part in assembly.parts)
    is_flipbook = has_mesh or len(assembly.names) + len(assembly.links) > MOST_TRACKED
    problems: list[Problem | str] = []
    for name, most in _MOST_MASSES.items():
        if name in show and (is_flipbook or len(assembly.masses) > most):
            problems.append(
                f"show: {name} takes up to {most} masses, and no mesh. Remove it, or use fewer."
            )
    most = _MOST_MASSES["forces"]
    if spec.view.free_body and (is_flipbook or len(assembly.masses) > most):
        problems.append(
            f"free-body takes up to {most} masses, and no mesh. Remove it, or use fewer."
        )
    if "angles" in show and not any(name.endswith(".angle") for name in spec.starting_variables):
        problems.append("show: angles needs a link, and a motion in the x–y plane. Remove it.")
    if is_flipbook:
        problems += _beyond_flipbook(spec.setup)
    if problems:
        raise SetupError(*problems)
    check_annotation(spec)


def _beyond_flipbook(setup: Setup) -> list[Problem]:
    """Returns a problem for the first line that a flip book could not show, if there is one."""
    labelled = [part.line for part in setup.parts if part.label and part.kind in _LABELLED_ONCE]
    reason = f"takes up to {MOST_TRACKED} points and links together, and no mesh"
    # A preset's own annotation is left out in silence, since the author cannot remove it.
    problems = [(line, "annotation") for line in setup.annotation_lines if not line.is_of_preset]
    problems += [(line, "this label") for line in labelled]
    return [
        Problem(f"{subject} {reason}. Remove it, or use fewer.", place=line.place)
        for line, subject in problems[:1]
    ]
