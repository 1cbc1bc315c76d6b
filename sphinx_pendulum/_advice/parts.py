"""Checks that the formulas in the keys of parts have the dimensions that those keys need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sphinx_pendulum._advice.formulas import run_checker
from sphinx_pendulum._annotation.reading import annotation_parts
from sphinx_pendulum._body.forms import Dialect, KeyType
from sphinx_pendulum._body.keys import Formulas
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.place_keys import Corners, Intervals, PlaceKey
from sphinx_pendulum._dimensions.mismatches import Checker
from sphinx_pendulum._dimensions.names import of_unit
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._model.run_spec import RunSpec


def annotation_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice on the dimensions in a run's annotation."""
    parts = annotation_parts(spec)
    if parts:
        checker = run_checker(spec, [formula.tree for part in parts for formula in part.formulas])
        # An arrow of a force is often drawn for a mass of 1.
        yield from part_advice(parts, spec.setup.annotation.dialect, checker, may_lack_mass=True)


def part_advice(
    parts: Iterable[Part], dialect: Dialect, checker: Checker, may_lack_mass: bool
) -> Iterator[Problem]:
    """Yields advice on each key that is kept as formulas.

    ``may_lack_mass`` says that some mass is a bare 1, so that ``k=omega^2`` can be right.
    """
    for part in parts:
        for key, trees in part.trees.items():
            is_vector = part.kind == "arrow" and key == "vector"
            key_type = dialect.forms[part.kind].all_keys.get(key)
            unit = part.words.get("unit", "") if is_vector else _unit_of(key_type)
            for text in key_mismatches(key, trees, unit, checker, may_lack_mass):
                yield part.line.advice(text)


def key_mismatches(
    key: str, trees: Sequence[Node], unit: str, checker: Checker, may_lack_mass: bool
) -> Iterator[str]:
    """Yields the messages about one key. Without a known unit, its components must only agree."""
    wanted = of_unit(unit)
    if wanted is None:
        yield from (f"{key}: {text}" for text in checker.alike(*trees))
        return
    for tree in trees:
        texts = checker.against(tree, "this key", wanted.exponents, may_lack_mass and key != "m")
        yield from (f"{key}: {text}" for text in texts)


def _unit_of(key_type: KeyType | None) -> str:
    """Returns the SI unit of a key's formulas, or "" if they may have any."""
    if isinstance(key_type, Formulas):
        return key_type.unit
    if isinstance(key_type, PlaceKey | Corners):
        return "m"
    return "s" if isinstance(key_type, Intervals) else ""
