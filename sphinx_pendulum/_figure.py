"""The figure that ``render`` returns."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sphinx_pendulum._errors import (
    FigureWarning,
    LanguageWarning,
    quoted,
    roughly,
)
from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._render import data
from sphinx_pendulum._render.content import STACKED_SVG, FigureContent
from sphinx_pendulum._render.formats import check_format, format_of
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._scene.shapes import Scene

_LARGE_CSV = 100e6
"""In bytes."""


class Figure(FigureContent):
    """A simulated system, ready to be written out. Get one from :func:`render`.

    ``svg``, ``html``, ``fragment``, ``save`` and ``warnings`` are public; the rest serves the
    package. Each renderer is imported when its format is first written, which keeps the
    command quick.
    """

    def svg(self) -> str:
        """A self-contained, animated SVG file."""
        return self._svg(grid(self.shown(self.whole)))

    def html(self) -> str:
        """A self-contained page with the figure and its explanation."""
        from sphinx_pendulum._render.html.page import page

        return page(self)

    def fragment(self) -> str:
        """HTML to paste into another page: the figure, its explanation and its styles."""
        from sphinx_pendulum._render.html.page import fragment

        return fragment(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the format that the suffix names. An error leaves an existing file as it was."""
        with reporting(lambda text: print(f"sphinx-pendulum: {text}", file=sys.stderr)):
            write_atomically(Path(path), self.chunks(format_of(Path(path))))

    def chunks(self, suffix: str, still: Scene | None = None) -> Iterable[bytes]:
        """The file of one format, in pieces. A given ``still`` replaces the usual picture."""
        check_format(suffix, self.view, self.duration)
        if suffix == "mp4":
            return self._mp4()
        if suffix == "png":
            return [self._png(still or self.on_paper)]
        if suffix == "csv":
            return self._csv()
        if suffix == "pdf":
            return [self._pdf(still or self.on_paper)]
        if suffix == "fragment":
            text = f"{self.fragment()}\n"
        elif suffix == STACKED_SVG:
            text = self._svg(self.stacked)
        elif suffix == "svg":
            text = self._svg(still) if still else self.svg()
        else:
            text = self.html() if suffix == "html" else data.json_text(self.record)
        return [text.encode(errors="replace")]

    def warn(self, warning: FigureWarning) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _repr_html_(self) -> str:
        from sphinx_pendulum._render.notebook import notebook_cell

        return notebook_cell(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # A host that prefers SVG to HTML, as Quarto does for a PDF, cannot play it.
        return {"image/svg+xml": self._svg(self.on_paper)}

    def _repr_pdf_(self) -> bytes:
        return b"".join(self.chunks("pdf"))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Figure: {self.alt}>")

    def _svg(self, scene: Scene) -> str:
        from sphinx_pendulum._render.svg.file import svg_file

        return svg_file(scene, self)

    def _png(self, scene: Scene) -> bytes:
        from sphinx_pendulum._render.raster.png import png_file

        content, missing = png_file(scene, self.language, self.alt)
        self._warn_of_letters("PNG picture", missing)
        return content

    def _mp4(self) -> Iterator[bytes]:
        from sphinx_pendulum._render.raster.mp4 import mp4_chunks

        missing: set[str] = set()
        yield from mp4_chunks(self, missing)
        self._warn_of_letters("video", missing)

    def _warn_of_letters(self, output: str, missing: set[str]) -> None:
        from sphinx_pendulum._render.raster.text import remedy

        if missing:
            letters = quoted("".join(sorted(missing)))
            self.warn(LanguageWarning(f"the {output} shows ? for {letters}. {remedy(missing)}"))

    def _csv(self) -> Iterable[bytes]:
        tables = [table() for table in self.tables]
        if (size := data.csv_size(tables)) > _LARGE_CSV:
            self.warn(
                FigureWarning(
                    f"the CSV file takes about {roughly(size / 1e6, 1)} MB, too much for most"
                    " spreadsheets. Use a shorter duration, fewer runs or fewer parts."
                )
            )
        return data.csv_chunks(tables)

    def _pdf(self, scene: Scene) -> bytes:
        from sphinx_pendulum._render.pdf.file import pdf_file

        content, missing = pdf_file(scene, self.language, self.alt)
        if missing:
            self.warn(
                LanguageWarning(
                    f"the PDF picture shows ? for {quoted(''.join(sorted(missing)))}, because its"
                    " font has Latin, Greek and Cyrillic letters only. Use those in labels, or"
                    " Sphinx's LaTeX builder."
                )
            )
        return content
