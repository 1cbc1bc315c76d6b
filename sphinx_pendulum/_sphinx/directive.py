"""The directives in Sphinx.

A directive integrates and draws its figure while Sphinx reads the page, because ``-j`` shares that
phase among processes. It leaves a ``Placeholder``, which ``transform.py`` later replaces.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._hosts.blocks import problems_for_readers
from sphinx_pendulum._model.study import Cache
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._pipeline.build import build
from sphinx_pendulum._pipeline.cache import digest
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._request.request import Request, read_request
from sphinx_pendulum._sphinx.author_texts import offer_texts
from sphinx_pendulum._sphinx.base_directive import FigureDirective
from sphinx_pendulum._sphinx.config import site_of
from sphinx_pendulum._sphinx.figure_index import Entry, cache_of, figure_index
from sphinx_pendulum._sphinx.log import advise, inform, warn
from sphinx_pendulum._sphinx.nodes import Placeholder


@dataclass(frozen=True)
class Drawn:
    """What a directive needs of its figure, as plain data.

    It is cached, so a figure is not drawn again when only the text around it is edited.
    """

    html: Sequence[str]
    """The HTML before the caption, and the HTML after it."""
    downloads: Sequence[str]
    """The formats that readers can download, such as ``csv``."""
    role_texts: Sequence[Mapping[str, str]]
    """For each run, the values that the role ``pendulum`` can quote, as printed texts by name."""
    amounts: Sequence[Mapping[str, float | Sequence[float] | None]]
    """For each run, the values as numbers, for the formulas of that role."""
    problems: Sequence[Problem]
    """The warnings and advice for the author."""


class SphinxFigureDirective(FigureDirective):
    """Draws a figure or takes it from the cache, records it, and reports its problems."""

    def run(self) -> list[nodes.Node]:
        """Returns the figure node. A mistake gives a warning, and a notice for readers."""
        env = self._env
        serial_number = env.new_serialno(self.system)
        placeholder = Placeholder(system=self.system, docname=env.docname)
        self.set_location(placeholder)
        cache = cache_of(env)
        # The page is added to the index of figures even if this figure fails. Our LaTeX package is
        # loaded only if the index has a page, and a failed figure needs it too.
        page_entries = figure_index(env).setdefault(env.docname, [])
        try:
            request, drawn = self._read_and_draw(serial_number, cache, placeholder)
        except SetupError as error:
            placeholder["problems"] = problems_for_readers(error, env.srcdir)
            self._report_errors(placeholder, error.records)
            # Have the page read again in the next build. Otherwise that build would give no
            # warning, and pass -W with the mistake still there.
            env.note_reread()
            return [self.wrap_in_figure(placeholder, None)]

        placeholder["request"] = request
        placeholder["html"] = tuple(drawn.html)
        placeholder["entry"] = len(page_entries)
        offer_texts(placeholder, request)
        default_title = f"{env.docname}-{self.system}-{serial_number + 1}"
        entry = Entry(
            title=self.option_text("name").strip() or default_title,
            cached=frozenset(cache.used),
            signature=digest(sorted(cache.used)),
            downloads=drawn.downloads,
            name=nodes.fully_normalize_name(request.view.name or ""),
            numbers=drawn.role_texts,
            amounts=drawn.amounts,
            request=request if request.view.name else None,
        )
        page_entries.append(entry)
        for problem in drawn.problems:
            self._report_warning_or_advice(placeholder, problem)
        return [self.wrap_in_figure(placeholder, request)]

    @property
    def _env(self) -> BuildEnvironment:
        env: BuildEnvironment = self.state.document.settings.env
        return env

    def _read_and_draw(
        self, serial_number: int, cache: Cache, location: nodes.Node
    ) -> tuple[Request, Drawn]:
        """Returns the checked request and its markup. Progress is logged at ``location``."""
        source = self.read_source(f"{self._env.docname}#{serial_number}", self._find_file)
        site = site_of(self._env)
        request = read_request(source, site, cache)
        with reporting(lambda text: inform(text, location)):
            drawn = cache((source, site), lambda: _draw(request, cache))
        return request, drawn

    def _find_file(self, name: str) -> Path:
        """Returns the path of a file that the figure names, and makes the page depend on it."""
        _relative_path, absolute_path = self._env.relfn2path(name)
        path = Path(absolute_path)
        self._env.note_dependency(str(path))
        return path

    def _report_errors(self, node: nodes.Node, problems: Sequence[Problem]) -> None:
        """Gives one warning for all mistakes in the options, and one for each in the body."""
        without_place = [str(problem) for problem in problems if not problem.place]
        if without_place:
            separator = "\n  - " if len(without_place) > 1 else " "
            warn(separator.join([f"{self.system}:", *without_place]), "input", node)
        for problem in problems:
            if problem.is_in_file:
                warn(f"{self.system}: {problem.message}", "input", problem.place)
            elif problem.place:
                warn(f"{self.system}: {problem}", "input", node)

    def _report_warning_or_advice(self, node: nodes.Node, problem: Problem) -> None:
        """Logs a problem of a figure that was drawn."""
        if problem.kind != "advice":
            warn(f"{self.system}: {problem}", problem.kind, node)
        elif problem.is_in_file:
            advise(f"{self.system}: {problem.message}", self._env.config, problem.place)
        else:
            advise(f"{self.system}: {problem}", self._env.config, node)


def _draw(request: Request, cache: Cache) -> Drawn:
    """Builds the figure, and returns all that the directive needs of it as plain data."""
    figure = build(request, cache)
    # The JSON of a figure with only one run is the record of that run.
    run_records = figure.record.get("runs", [figure.record])
    return Drawn(
        html=fragments(figure),
        downloads=figure.downloads,
        role_texts=figure.role_texts,
        amounts=[record["values"] for record in run_records],
        problems=figure.problems,
    )
