"""Finds the parameters that an author has declared, and that nothing in the figure uses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from sphinx_pendulum._annotation.reading import annotation_parts
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.tree import Node, names_in
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._spelling import keyword


def unused_advice(
    spec: RunSpec, parameters: Mapping[str, Formula], trees: Iterable[Node], spared: Collection[str]
) -> Iterator[Problem]:
    """Yields advice for each of the author's own parameters that has no use.

    ``trees`` are the formulas of the body without its annotation. The ``spared`` parameters are
    used in some other way, or have a warning already.
    """
    view = spec.view
    varied = view.vary or ()
    # The role can use any parameter of a figure with a name, and another preset may use it too.
    if view.name or any(keyword(variation.option) == "preset" for variation in varied):
        return
    drawn = [formula.tree for part in annotation_parts(spec) for formula in part.formulas]
    defined = [tree for _, tree in spec.formulas]
    used = {name.name for tree in (*trees, *drawn, *defined) for name in names_in(tree)}
    # A value of vary may be a formula that only another run has.
    values = [value for variation in varied for value in variation.values]
    used |= {canonical(word) for value in values for word in re.findall(WORD, value)}
    for name, formula in parameters.items():
        if name not in used and name not in spared and not formula.line.is_of_preset:
            yield formula.line.advice(f"the parameter {name} is never used. Use it, or remove it.")
