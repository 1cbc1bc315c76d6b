"""The role that prints a value of a named figure's run, or a formula of its values."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.definitions import unit_named
from sphinx_pendulum._options.fields import known_name
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index, named_figures
from sphinx_pendulum._sphinx.latex_symbols import inline
from sphinx_pendulum._text.numbers import quantity

_logger = logging.getLogger(__name__)
_FORMULA = re.compile(r"\((.*)\) ?(?:\[([^][]*)\])? ?(?:([1-9]) digits?)?")


class NumberRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        figure, dot, value = _split(" ".join(self.text.split()))
        # A figure's name is read as docutils reads it, but a parameter's capitals count.
        figure = nodes.fully_normalize_name(figure)
        target = figure + dot + value
        # A last number may be part of the name or the number of a run.
        for name in (figure, re.sub(r"\.\d+$", "", figure)):
            entry = Entry("", frozenset(), target, quotes=name)
            figure_index(self.env).setdefault(self.env.docname, []).append(entry)
        node = nodes.inline(self.rawtext, "?", pendulum_target=target)
        self.set_source_info(node)
        return [node], []


def resolve_numbers(document: nodes.document, env: BuildEnvironment, latex: bool) -> None:
    pending = [node for node in document.findall(nodes.inline) if "pendulum_target" in node]
    figures = named_figures(env) if pending else {}
    for node in pending:
        try:
            if isinstance(node.parent, nodes.title):
                raise SetupError("a heading is copied to other pages unresolved. Use the text.")
            node[:] = inline(_look_up(node.attributes.pop("pendulum_target"), figures), latex)
        except SetupError as error:
            _logger.warning("pendulum: %s", error, location=node, type="pendulum", subtype="input")


def _split(target: str) -> tuple[str, str, str]:
    """The figure, the point and the value. A formula may hold points of its own."""
    figure, _, formula = target.partition(".(")
    return (figure, ".", f"({formula}") if ")" in formula else target.rpartition(".")


def _look_up(target: str, figures: Mapping[str, Entry]) -> str:
    name, _, value = _split(target)
    run = 1
    if name not in figures and (numbered := re.fullmatch(r"(.*)\.([0-9]{1,4})", name)):
        name, run = numbered[1], int(numbered[2])
    if name not in figures:
        raise SetupError(
            f"{quoted(target)} names no figure.{did_you_mean(name, figures)}"
            " Write NAME.VALUE, with the :name: of a figure."
        )
    runs = figures[name].numbers
    if not 1 <= run <= len(runs):
        raise SetupError(f"{quoted(name)} has no run {run}. Allowed: 1 to {len(runs)}.")
    if value.startswith("("):
        return _worked_out(value, figures[name].amounts[run - 1])
    numbers = runs[run - 1]
    if known_name(value, numbers) not in numbers:
        raise SetupError(
            f"{quoted(name)} has no value {quoted(value)}.{did_you_mean(keyword(value), numbers)}"
            f" Allowed: {', '.join(numbers)}."
        )
    return numbers[known_name(value, numbers)]


def _worked_out(text: str, amounts: Mapping[str, float | Sequence[float] | None]) -> str:
    if not (match := _FORMULA.fullmatch(text)):
        raise SetupError(
            f"{quoted(text)} cannot be read. Write NAME.(FORMULA), and after it, if you like,"
            " a unit and up to 9 digits, as in fig.(period / 2) [ms] 4 digits."
        )
    known: dict[str, float] = {}
    for name, amount in amounts.items():
        if isinstance(amount, Sequence):
            known |= {f"{name}_{place}": one for place, one in enumerate(amount, 1)}
        elif amount is not None:
            known[name] = amount

    def value_of(used: Name) -> float:
        if (name := used.name + "'" * used.primes) not in known:
            raise SetupError(f"the figure has no value {quoted(name)}.")
        return known[name]

    unit = unit_named((match[2] or "").strip())
    try:
        result = float(evaluate(parse(match[1], known), value_of)) * unit.per_si
    except SetupError as error:
        raise SetupError(f"{quoted(match[1])}: {error} Values: {', '.join(known)}.") from None
    if not math.isfinite(result):
        raise SetupError(
            f"{quoted(match[1])} has no finite value. Look for a division by zero, or a root or"
            " logarithm of a negative number."
        )
    return quantity(result, unit.text, int(match[3] or 3))
