"""The directives for docutils without Sphinx, as Pelican and Nikola use it.

There is no cache and no later phase here. A directive returns finished HTML, and the first figure
of each document brings the stylesheet along.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives

from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._hosts.blocks import problems_for_readers
from sphinx_pendulum._hosts.pelican import connect_to_pelican
from sphinx_pendulum._pipeline.build import build
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._request.request import Request, read_request
from sphinx_pendulum._request.site import SiteConfig, read_site
from sphinx_pendulum._sphinx.base_directive import (
    FigureDirective,
    add_to_legend,
    error_notice,
)
from sphinx_pendulum._systems import SYSTEMS

_ATTRIBUTE = "pendulum_figures"
"""The attribute of a docutils document that holds its ``_EarlierFigures``."""


def register_docutils(
    defaults: Mapping[str, object] | None = None, presets: Mapping[str, object] | None = None
) -> None:
    """Registers the directives for docutils' HTML writers.

    The arguments are those of ``pendulum_defaults`` and ``pendulum_presets``.
    """
    site, problems = read_site("en", defaults or {}, presets or {})
    if problems:
        raise SetupError(*problems)
    in_pelican = connect_to_pelican()
    for name in SYSTEMS:
        attributes = {"system": name, "site": site, "in_pelican": in_pelican}
        directives.register_directive(name, type("Directive", (_PlainDirective,), attributes))


@dataclass
class _EarlierFigures:
    """What a directive must know of the figures before it in the same document."""

    count: int = 0
    """How many were drawn."""
    have_stylesheet: bool = False
    """Whether one of them has put the stylesheet into the document's body."""


class _PlainDirective(FigureDirective):
    """Draws a figure straight into raw HTML."""

    site: ClassVar[SiteConfig]
    """The defaults and presets that were given to ``register_docutils``."""
    in_pelican: ClassVar[bool]
    """Whether Pelican is the host, which needs messages to go through ``logging``."""

    def run(self) -> list[nodes.Node]:
        """Returns the figure node. A mistake gives an error, and a notice in the figure's place."""
        earlier = self._earlier_figures()
        try:
            request = self._read_request(place=str(earlier.count))
            figure = build(request)
            picture, explanation = fragments(figure)
        except SetupError as error:
            self._report(str(error), is_error=True)
            return [self.wrap_in_figure(self._notice(error), None)]
        self._report_warnings_and_advice(figure)

        earlier.count += 1
        if not earlier.have_stylesheet:
            picture = f"<style>{stylesheet()}</style>{picture}"
            # A field such as a summary may be shown apart from the body. If the stylesheet went
            # into one, the next figure must include it again.
            is_in_field = isinstance(getattr(self.state, "parent", None), nodes.field_body)
            earlier.have_stylesheet = not is_in_field
        figure_node = self.wrap_in_figure(nodes.raw("", picture, format="html"), request)
        if explanation:
            add_to_legend(figure_node, [nodes.raw("", explanation, format="html")])
        return [figure_node]

    def _earlier_figures(self) -> _EarlierFigures:
        document = self.state.document
        if not hasattr(document, _ATTRIBUTE):
            setattr(document, _ATTRIBUTE, _EarlierFigures())
        earlier: _EarlierFigures = getattr(document, _ATTRIBUTE)
        return earlier

    def _read_request(self, place: str) -> Request:
        site = replace(self.site, language=self.state.document.settings.language_code)
        request = read_request(self.read_source(place, self._find_file), site)
        if request.view.download:
            raise SetupError("download needs Sphinx. Make the files with the command instead.")
        return request

    def _notice(self, error: SetupError) -> nodes.error:
        problems = problems_for_readers(error, self._document_folder().absolute())
        return error_notice(self.system, [[nodes.Text(problem)] for problem in problems])

    def _report_warnings_and_advice(self, figure: Figure) -> None:
        for warning in figure.warnings:
            self._report(warning)
        for problem in figure.problems:
            if problem.kind == "advice":
                self._print_advice(problem)

    def _print_advice(self, advice: Problem) -> None:
        # A message through docutils or Pelican would be hidden, or would fail a strict build.
        place = advice.place or f"{self.state.document.current_source}:{self.lineno}"
        print(f"{place}: advice: {self.system}: {advice.message}", file=sys.stderr)

    def _report(self, text: str, is_error: bool = False) -> None:
        """Passes a warning or an error to the host."""
        text = f"{self.system}: {text}"
        if self.in_pelican:
            # Pelican hides docutils' messages, and drops the article at the first.
            file, line = self._file_and_line(self.lineno)
            logger = logging.getLogger("sphinx_pendulum")
            # In Pelican 4.11, --fatal acts on these two methods only, and not on log().
            report = logger.error if is_error else logger.warning
            report("%s:%s: %s", file, line, text)
        elif is_error:
            self.state.document.reporter.error(text, line=self.lineno)
        else:
            self.state.document.reporter.warning(text, line=self.lineno)

    def _document_folder(self) -> Path:
        return Path(self.state.document.current_source or "").parent

    def _find_file(self, name: str) -> Path:
        """Returns the path of a file that the figure names, and makes the page depend on it."""
        settings = self.state.document.settings
        if not settings.file_insertion_enabled:
            raise SetupError(f"{quoted(name)} is not read, because this site does not allow files.")
        path = self._document_folder() / name
        settings.record_dependencies.add(str(path))
        return path
