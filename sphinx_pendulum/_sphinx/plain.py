"""The directives for docutils without Sphinx, as Pelican and Nikola use it."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._pipeline.build import build
from sphinx_pendulum._pipeline.request import read_request
from sphinx_pendulum._pipeline.site import SiteConfig, read_site
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._sphinx.base_directive import FigureDirective, add_to_legend, notice
from sphinx_pendulum._sphinx.pelican import join_pelican
from sphinx_pendulum._systems import SYSTEMS


def register_docutils(
    defaults: Mapping[str, object] | None = None, presets: Mapping[str, object] | None = None
) -> None:
    """Registers the directives for docutils' HTML writers.

    The arguments are those of ``pendulum_defaults`` and ``pendulum_presets``.
    """
    site, problems = read_site("en", defaults or {}, presets or {})
    if problems:
        raise SetupError(*problems)
    shared = {"site": site, "in_pelican": join_pelican()}
    for name in SYSTEMS:
        directive = type("Directive", (_PlainDirective,), {"system": name, **shared})
        directives.register_directive(name, directive)


class _PlainDirective(FigureDirective):
    site: ClassVar[SiteConfig]
    in_pelican: ClassVar[bool]

    def run(self) -> list[nodes.Node]:
        document = self.state.document
        earlier = vars(document).setdefault("pendulum_figures", [])
        site = replace(self.site, language=document.settings.language_code)
        try:
            request = read_request(self.source(str(len(earlier)), self._find_file), site)
            if request.view.download:
                raise SetupError("download needs Sphinx. Make the files with the command instead.")
            figure = build(request)
            picture, prose = fragments(figure)
        except SetupError as error:
            self._report(str(error), is_error=True)
            # Readers need no folders of the author's machine.
            folder = f"{self._folder().absolute()}{os.sep}"
            problems: list[list[nodes.Node]] = [
                [nodes.Text(problem.replace(folder, ""))] for problem in error.problems
            ]
            return [self.figure(notice(self.system, problems), None)]
        for warning in figure.warnings:
            self._report(warning)
        style = f"<style>{stylesheet()}</style>" if all(earlier) else ""
        # A field such as a summary may be shown apart, so the body cannot rely on its styles.
        earlier.append(isinstance(getattr(self.state, "parent", None), nodes.field_body))
        frame = self.figure(nodes.raw("", style + picture, format="html"), request)
        add_to_legend(frame, [nodes.raw("", prose, format="html")] if prose else [])
        return [frame]

    def _report(self, text: str, is_error: bool = False) -> None:
        text = f"{self.system}: {text}"
        if self.in_pelican:
            # Pelican hides docutils' messages, and drops the article at the first.
            self.locate(place := nodes.Element())
            logger = logging.getLogger("sphinx_pendulum")
            log = logger.error if is_error else logger.warning
            log("%s:%s: %s", place.source, place.line, text)
        else:
            reporter = self.state.document.reporter
            (reporter.error if is_error else reporter.warning)(text, line=self.lineno)

    def _folder(self) -> Path:
        return Path(self.state.document.current_source or "").parent

    def _find_file(self, name: str) -> Path:
        document = self.state.document
        if not document.settings.file_insertion_enabled:
            raise SetupError(f"{quoted(name)} is not read, because this site does not allow files.")
        path = self._folder() / name
        document.settings.record_dependencies.add(str(path))
        return path
