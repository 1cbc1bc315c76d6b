"""The directives in Sphinx. They do the work while reading, so that ``-j`` shares it out."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from docutils import nodes
from sphinx.util import logging

from sphinx_pendulum._errors import Located, SetupError
from sphinx_pendulum._model.derivations import kept_in
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._pipeline.build import build
from sphinx_pendulum._pipeline.request import Request, read_request
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._sphinx.author_texts import offer_texts
from sphinx_pendulum._sphinx.base_directive import FigureDirective
from sphinx_pendulum._sphinx.cache import Cache, Drawn, digest
from sphinx_pendulum._sphinx.config import site_of
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index
from sphinx_pendulum._sphinx.nodes import Placeholder

_logger = logging.getLogger(__name__)


class SphinxFigureDirective(FigureDirective):
    def run(self) -> list[nodes.Node]:
        env = self.state.document.settings.env
        number = env.new_serialno(self.system)
        title = self.typed("name").strip() or f"{env.docname}-{self.system}-{number + 1}"
        placeholder = Placeholder(system=self.system, docname=env.docname)
        self.locate(placeholder)
        cache, entries = Cache(env.doctreedir), figure_index(env).setdefault(env.docname, [])
        try:
            source, site = self.source(f"{env.docname}#{number}", self._find_file), site_of(env)
            with kept_in(cache.derivation):
                request = placeholder["request"] = read_request(source, site)
                with reporting(lambda text: _logger.info("%s", text, location=placeholder)):
                    drawn = cache.drawn((source, site), lambda: _draw(request, cache))
        except SetupError as error:
            # Readers need no folders of the author's machine.
            placeholder["problems"] = [
                p.replace(f"{env.srcdir}{os.sep}", "") for p in error.problems
            ]
            self._report(placeholder, error.problems)
            # Otherwise the next build would pass -W with the mistake still there.
            env.note_reread()
            return [self.figure(placeholder, None)]
        placeholder["html"], placeholder["entry"] = tuple(drawn.html), len(entries)
        offer_texts(placeholder, request)
        signature = digest(sorted(cache.used))
        name = nodes.fully_normalize_name(request.view.name or "")
        used, numbers = frozenset(cache.used), drawn.role_texts
        entries.append(Entry(title, used, signature, drawn.downloads, name, numbers, drawn.amounts))
        for text, kind in drawn.warnings:
            self._warn(placeholder, f" {text}", kind)
        return [self.figure(placeholder, request)]

    def _find_file(self, name: str) -> Path:
        env = self.state.document.settings.env
        path = Path(env.relfn2path(name)[1])
        env.note_dependency(str(path))
        return path

    def _report(self, node: nodes.Node, problems: Sequence[str]) -> None:
        if own := [problem for problem in problems if not isinstance(problem, Located)]:
            separator = "\n  - " if own[1:] else " "
            self._warn(node, separator + separator.join(own), "input")
        for problem in problems:
            if isinstance(problem, Located) and problem.place.startswith("line "):
                self._warn(node, f" {problem}", "input")
            elif isinstance(problem, Located):
                self._warn(problem.place, f" {problem.text}", "input")

    def _warn(self, place: nodes.Node | str, text: str, kind: str) -> None:
        _logger.warning("%s:%s", self.system, text, location=place, type="pendulum", subtype=kind)


def _draw(request: Request, cache: Cache) -> Drawn:
    figure = build(request, cache.run)
    amounts = [run["values"] for run in figure.record.get("runs", [figure.record])]
    warnings = [(warning, warning.kind) for warning in figure.warnings]
    return Drawn(fragments(figure), figure.downloads, figure.role_texts, amounts, warnings)
