"""The role that prints a value of a named figure's run."""

from __future__ import annotations

import re
from collections.abc import Mapping

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._options.fields import known_name
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index, named_figures
from sphinx_pendulum._sphinx.latex_symbols import inline

_logger = logging.getLogger(__name__)


class NumberRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        figure, dot, value = self.text.strip().rpartition(".")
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


def _look_up(target: str, figures: Mapping[str, Entry]) -> str:
    name, _, value = target.rpartition(".")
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
    numbers = runs[run - 1]
    if known_name(value, numbers) not in numbers:
        raise SetupError(
            f"{quoted(name)} has no value {quoted(value)}.{did_you_mean(keyword(value), numbers)}"
            f" Allowed: {', '.join(numbers)}."
        )
    return numbers[known_name(value, numbers)]
