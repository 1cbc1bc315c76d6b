"""Checks the dimensions in the formulas of parameters and of the option ``define``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from sphinx_pendulum._dimensions.mismatches import Checker
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Name, Negation, Node, Number, Operation, without_sign
from sphinx_pendulum._model.carried_units import run_names
from sphinx_pendulum._model.constant_dimensions import declared_measure
from sphinx_pendulum._model.run_spec import RunSpec

if TYPE_CHECKING:
    from sphinx_pendulum._body.parameters import Formula


def run_checker(spec: RunSpec, trees: Sequence[Node] = ()) -> Checker:
    """Returns a checker for ``define`` and for those formulas of a run's variables."""
    # The variables of a large mechanism are slow to make, and its parts do not use them.
    variables = spec.starting_variables if trees or spec.formulas else ()
    constants = [name for name in spec.constants if name not in variables]
    # A damping that is switched off is not the factor that an author has forgotten.
    offered = [name for name in constants if spec.constants[name] and name != "duration"]
    offered.sort(key=lambda name: name not in spec.parameters)
    return Checker(run_names(spec, trees), offered)


def define_advice(spec: RunSpec) -> Iterator[Problem]:
    """Yields advice on the dimensions in the option ``define``."""
    checker = run_checker(spec)
    for definition, tree in spec.formulas:
        for text in checker.definition(definition.name, definition.unit, tree):
            yield Problem(f"define: {definition.name}: {text}", kind="advice")


def parameter_advice(
    spec: RunSpec, formulas: Mapping[str, Formula], checker: Checker
) -> Iterator[Problem]:
    """Yields advice on the formulas of parameters and starts.

    A formula from ``set`` or ``vary`` must also fit the unit that the body has declared.
    """
    for name, formula in formulas.items():
        declared = declared_measure(spec, name)
        if declared and declared.exponents is not None:
            texts = checker.against(formula.tree, name, declared.exponents)
        else:
            texts = checker.alike(formula.tree)
        yield from map(formula.line.advice, [*texts, *_inverse_unit_read_as_name(formula.tree)])


def _inverse_unit_read_as_name(tree: Node) -> Iterator[str]:
    """Yields advice if a value such as ``2 m^-1`` divides by a parameter named m or s."""
    match without_sign(tree):
        case Operation(("*",), (factor, Operation(("^",), (Name(name), Negation(Number(power)))))):
            if isinstance(without_sign(factor), Number) and name in ("m", "s"):
                divisor = name if power == 1 else f"{name}^{power:g}"
                yield (
                    f"{name}^-{power:g} is read as a power of the parameter {name}, and not as a"
                    f' unit. For the unit, write it as in "2 1/{divisor}". To divide by the'
                    f' parameter, write "2/{divisor}".'
                )
