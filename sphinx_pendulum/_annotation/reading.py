"""Parses the annotation of a run, and finds its mistakes before anything is integrated."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Protocol, runtime_checkable

from sphinx_pendulum._body.annotation import Annotation
from sphinx_pendulum._body.keys import Scope
from sphinx_pendulum._body.part_reader import read_part
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.place_keys import unknown_point
from sphinx_pendulum._errors import TIME_UNIT, Problem, SetupError
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.namespace import Namespace
from sphinx_pendulum._formulas.tree import Call, Node, names_in, spelled
from sphinx_pendulum._model.run_spec import RunSpec

_MOST_PROBLEMS = 10
_CONSTANT_KEYS = ("times", "scale")
_ANGLE_KEYS = ("angle", "components")
_SMALLEST_SCALE = 0.01
_LARGEST_SCALE = 100


@runtime_checkable
class AnnotatedSetup(Protocol):
    """The setup of a system whose body may hold annotation."""

    @property
    def annotation(self) -> Annotation:
        """The lines that are only drawn, with the names that they may use."""


@lru_cache(16)
def annotation_parts(spec: RunSpec) -> tuple[Part, ...]:
    """Returns the parts of a run's annotation, or raises ``SetupError`` with their mistakes."""
    if not isinstance(spec.setup, AnnotatedSetup):
        return ()
    annotation = spec.setup.annotation
    if not annotation.lines:
        return ()
    constants = constants_of(spec)
    variables = set(spec.known_variables)
    names = Namespace({*variables, *constants}, annotation.functions, constants, variables)
    scope = Scope(names, annotation.units, annotation.points, annotation.dialect.spell_name)
    parts = []
    problems: list[Problem] = []
    for line in annotation.lines:
        with line.collect_errors(problems):
            part = read_part(line, annotation.dialect, scope)
            _check_points(part, annotation.points)
            _check_constants(part, spec)
            parts.append(part)
        if len(problems) >= _MOST_PROBLEMS:
            break
    if problems:
        raise SetupError(*problems)
    return tuple(parts)


def check_annotation(spec: RunSpec) -> None:
    """Raises ``SetupError`` if a run's annotation has a mistake."""
    annotation_parts(spec)


def constants_of(spec: RunSpec) -> dict[str, float]:
    """Returns the value of each name that does not change. An author's parameter hides others."""
    of_options = {
        name: value for name, value in spec.constants.items() if name not in spec.starting_variables
    }
    return {**of_options, **spec.setup.annotation.parameters}


def constant_values(part: Part, key: str, spec: RunSpec) -> list[float]:
    """Returns the value of each formula of a key that cannot change, or none if it is not given."""
    constants = constants_of(spec)
    trees = part.trees.get(key, ())
    return [float(evaluate(tree, lambda used: constants[used.name])) for tree in trees]


def intervals_of(sector: Part, spec: RunSpec) -> list[tuple[float, float]]:
    """Returns the start and the end of each interval of a sector, by default of the whole run."""
    times = constant_values(sector, "times", spec) or [spec.timing.skip, spec.timing.duration]
    return list(zip(times[::2], times[1::2], strict=True))


def annotation_warnings(spec: RunSpec) -> Iterator[Problem]:
    """Yields warnings about bare numbers that are read as radians, but look like degrees."""
    for part in annotation_parts(spec):
        for key, trees in part.trees.items():
            for tree in trees:
                # Within a sine, the check takes the whole formula for an angle.
                checked = Call("sin", (tree,)) if key in _ANGLE_KEYS else tree
                yield from (part.line.warning(problem.text) for problem in angle_warnings(checked))


def _check_points(part: Part, points: Collection[str]) -> None:
    """Refuses a part that is attached to an unknown point."""
    for name in part.names:
        if name not in points:
            raise unknown_point(name, points)


def _check_constants(part: Part, spec: RunSpec) -> None:
    """Refuses the rate of a constant, and keys that vary though they must not, or are too large."""
    constants = constants_of(spec)
    for key, trees in part.trees.items():
        for tree in trees:
            _check_names(key, tree, constants)
    for scale in constant_values(part, "scale", spec):
        if not _SMALLEST_SCALE <= scale <= _LARGEST_SCALE:
            raise SetupError(f"scale is {scale:g}. Allowed: {_SMALLEST_SCALE} to {_LARGEST_SCALE}.")
    if part.kind == "sector":
        _check_intervals(part, spec)


def _check_names(key: str, tree: Node, constants: Collection[str]) -> None:
    for used in names_in(tree):
        if used.primes and used.name in constants:
            raise SetupError(
                f"{spelled(used)} is the rate of {used.name}, which does not change. Remove the"
                " prime."
            )
        if key in _CONSTANT_KEYS and used.name not in constants:
            raise SetupError(f"{key} depends on {used.name}, but cannot change. Use parameters.")


def _check_intervals(sector: Part, spec: RunSpec) -> None:
    duration = spec.timing.duration
    for start, end in intervals_of(sector, spec):
        subject = f"times: {start:g} to {end:g}{TIME_UNIT}"
        if not start < end:
            raise SetupError(f"{subject} does not run forwards. Put the earlier time first.")
        if 0 <= start < spec.timing.skip:
            raise SetupError(
                f"{subject} begins before the figure does. Use times from"
                f" {spec.timing.skip:g}{TIME_UNIT} on, or skip less."
            )
        # A duration is often typed as a rounded period.
        if start < 0 or start >= duration or end > 1.001 * duration:
            raise SetupError(
                f"{subject} is not within the run. Allowed: 0 to the duration, which is"
                f" {duration:g}{TIME_UNIT}."
            )
