"""The figure that ``render`` returns, which can write itself in every format.

Each renderer is imported when its format is first written, so that the command loads only one.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from sphinx_pendulum._errors import Problem, quoted, roughly
from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._render.content import STACKED_SVG, FigureContent
from sphinx_pendulum._render.formats import check_format, format_of
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._scene.shapes import Scene

_LARGE_CSV = 100e6
"""The size in bytes above which a CSV file gets a warning."""


class _PrettyPrinter(Protocol):
    """The part of IPython's printer that a figure uses."""

    def text(self, text: str, /) -> None: ...


class Figure(FigureContent):
    """A simulated system, ready to be written out. ``render`` and ``from_directive`` return one.

    ``svg``, ``html``, ``fragment``, ``save``, ``warnings`` and ``advice`` are public; the rest
    serves the package.
    """

    def svg(self, *, still: bool = False) -> str:
        """Returns a self-contained SVG file: the animation, or the still picture for paper."""
        if still:
            return self._svg(self.on_paper)
        return self._svg(grid(self.shown(self.whole)))

    def html(self) -> str:
        """Returns a self-contained page with the figure and its explanation."""
        from sphinx_pendulum._render.html.page import page

        return page(self)

    def fragment(self, *, styles: bool = True) -> str:
        """Returns HTML to paste into another page: the figure, its explanation and its styles.

        Without ``styles``, the page must hold the text of ``stylesheet()`` once.
        """
        from sphinx_pendulum._render.html.page import fragment

        return fragment(self, styles)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the format that the suffix names. An error leaves an existing file as it was."""
        file = Path(path)
        with reporting(lambda text: print(f"sphinx-pendulum: {text}", file=sys.stderr)):
            write_atomically(file, self.chunks(format_of(file)))

    def chunks(self, suffix: str, still: Scene | None = None) -> Iterable[bytes]:
        """Returns the file of one format, in pieces. A ``still`` replaces the usual picture."""
        check_format(suffix, self.view, self.duration)
        if suffix == "mp4":
            return self._mp4()
        if suffix == "csv":
            return self._csv()
        if suffix == "png":
            return [self._png(still or self.on_paper)]
        if suffix == "pdf":
            return [self._pdf(still or self.on_paper)]

        if suffix == "svg":
            text = self._svg(still) if still else self.svg()
        elif suffix == "still-svg":
            text = self.svg(still=True)
        elif suffix == STACKED_SVG:
            text = self._svg(self.stacked)
        elif suffix == "html":
            text = self.html()
        elif suffix == "fragment":
            text = f"{self.fragment()}\n"
        else:
            text = self._json()
        return [text.encode(errors="replace")]

    def warn(self, warning: Problem) -> None:
        """Adds a warning, unless the figure has it already."""
        if warning not in self.problems:
            self.problems.append(warning)

    # IPython calls the next five methods to show a figure in a notebook or a console.

    def _repr_html_(self) -> str:
        from sphinx_pendulum._render.notebook import notebook_cell

        return notebook_cell(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # A host that prefers SVG to HTML, as Quarto does for a PDF, cannot play it.
        return {"image/svg+xml": self.svg(still=True)}

    def _repr_pdf_(self) -> bytes:
        return b"".join(self.chunks("pdf"))

    def _repr_pretty_(self, printer: _PrettyPrinter, cycle: bool) -> None:
        printer.text(f"<Figure: {self.alt}>")

    def _svg(self, scene: Scene) -> str:
        from sphinx_pendulum._render.svg.file import svg_file

        return svg_file(scene, self)

    def _json(self) -> str:
        from sphinx_pendulum._render.csv_and_json import json_text

        return json_text(self.record)

    def _csv(self) -> Iterable[bytes]:
        from sphinx_pendulum._render.csv_and_json import csv_chunks, estimated_csv_size

        runs = [get_columns() for get_columns in self.tables]
        size = estimated_csv_size(runs)
        if size > _LARGE_CSV:
            text = (
                f"the CSV file takes about {roughly(size / 1e6, 1)} MB, too much for most"
                " spreadsheets. Use a shorter duration, fewer runs or fewer parts."
            )
            self.warn(Problem(text))
        return csv_chunks(runs)

    def _pdf(self, scene: Scene) -> bytes:
        from sphinx_pendulum._render.pdf.file import pdf_file

        content, missing_letters = pdf_file(scene, self.language, self.alt)
        if missing_letters:
            letters = quoted("".join(sorted(missing_letters)))
            text = (
                f"the PDF picture shows ? for {letters}, because its font has Latin, Greek and"
                " Cyrillic letters only. Use those in labels, or Sphinx's LaTeX builder."
            )
            self.warn(Problem(text, kind="language"))
        return content

    def _png(self, scene: Scene) -> bytes:
        from sphinx_pendulum._render.raster.png import png_file

        content, missing_letters = png_file(scene, self.language, self.alt)
        self._warn_of_raster_letters("PNG picture", missing_letters)
        return content

    def _mp4(self) -> Iterator[bytes]:
        from sphinx_pendulum._render.raster.mp4 import mp4_chunks

        missing_letters: set[str] = set()
        yield from mp4_chunks(self, missing_letters)
        self._warn_of_raster_letters("video", missing_letters)

    def _warn_of_raster_letters(self, output: str, missing_letters: set[str]) -> None:
        """Warns of the letters that no installed font could show in a PNG or a video."""
        from sphinx_pendulum._render.raster.label_outlines import remedy_for_missing

        if missing_letters:
            letters = quoted("".join(sorted(missing_letters)))
            text = f"the {output} shows ? for {letters}. {remedy_for_missing(missing_letters)}"
            self.warn(Problem(text, kind="language"))
