"""The figure that ``render`` returns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sphinx_pendulum._errors import (
    Caution,
    LanguageCaution,
    SetupError,
    did_you_mean,
    quoted,
    roughly,
)
from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._render import data, html
from sphinx_pendulum._render.exhibit import Exhibit
from sphinx_pendulum._render.sheet import sheet
from sphinx_pendulum._render.svg.file import svg_file
from sphinx_pendulum._scene.shapes import Scene

FORMATS = ("svg", "html", "pdf", "csv", "json")
_LARGE_CSV = 100e6
"""In bytes."""


def format_of(path: Path) -> str:
    suffix = path.suffix.lower().lstrip(".")
    if suffix not in FORMATS:
        raise SetupError(
            f"{quoted(path.name)} does not end in a known format.{did_you_mean(suffix, FORMATS)}"
            f" Allowed: {', '.join(f'.{known}' for known in FORMATS)}."
        )
    return suffix


class Figure:
    """A simulated system, ready to be written out. Get one from :func:`render`."""

    def __init__(
        self,
        exhibit: Exhibit,
        record: Mapping[str, Any],
        tables: Callable[[], Sequence[data.Table]],
        numbers: Sequence[Mapping[str, str]],
        warnings: Sequence[Caution],
    ) -> None:
        self._exhibit, self._record, self._tables = exhibit, record, tables
        self._numbers = numbers
        self.warnings = list(warnings)
        """What the author should know about this figure, as strings."""

    def svg(self) -> str:
        """A self-contained, animated SVG file."""
        exhibit = self._exhibit
        return svg_file(sheet(exhibit.shown(exhibit.whole)), exhibit)

    def html(self) -> str:
        """A self-contained page with the figure and its explanation."""
        return html.page(self._exhibit)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the format that the suffix names. An existing file is replaced whole or not."""
        write_atomically(Path(path), self._chunks(format_of(Path(path))))

    def _repr_html_(self) -> str:
        return html.notebook_cell(self._exhibit)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _chunks(self, suffix: str, still: Scene | None = None) -> Iterable[bytes]:
        """A CSV comes in pieces, since it can be far larger than the run."""
        if suffix != "csv":
            return [self._content(suffix, still)]
        tables = self._tables()
        if (size := data.csv_size(tables)) > _LARGE_CSV:
            self._warn(
                Caution(
                    f"the CSV file takes about {roughly(size / 1e6, 1)} MB, too much for most"
                    " spreadsheets. Use a shorter duration, fewer runs or fewer parts."
                )
            )
        return data.csv_chunks(tables)

    def _warn(self, caution: Caution) -> None:
        if caution not in self.warnings:
            self.warnings.append(caution)

    def _content(self, suffix: str, still: Scene | None = None) -> bytes:
        """``still`` is drawn in place of the figure's own picture."""
        if suffix == "pdf":
            return self._pdf(still or self._exhibit.on_paper)
        if suffix == "csv":
            return b"".join(self._chunks(suffix))
        if still:
            return svg_file(still, self._exhibit).encode()
        writers: dict[str, Callable[[], str]] = {
            "svg": self.svg,
            "html": self.html,
            "json": lambda: data.json_text(self._record),
        }
        return writers[suffix]().encode(errors="replace")

    def _pdf(self, scene: Scene) -> bytes:
        from sphinx_pendulum._render.pdf import pdf_file

        exhibit = self._exhibit
        content, missing = pdf_file(scene, exhibit.language, exhibit.alt)
        caution = LanguageCaution(
            f"the PDF picture shows ? for {quoted(''.join(sorted(missing)))}, because its fonts"
            " have Western and Greek letters only. Use those in labels."
        )
        if missing:
            self._warn(caution)
        return content
