"""A figure for a host that cannot hold the player: picture files, and its explanation as blocks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._files import write_atomically, write_problem
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._text.prose import Diagrams, Equation, Listing, Paragraph

BUILD_FOLDER = Path("_build/sphinx-pendulum")
"""Where a project keeps its pictures and its cache. No host looks for pages there."""


@dataclass(frozen=True)
class Picture:
    """One picture in one or more formats."""

    files: Mapping[str, bytes]
    """The content of each file, by its suffix."""
    alt: str
    """The text alternative."""
    width: int
    """The natural width in pixels."""

    def save(self) -> str:
        """Writes the files under a hash of their content, and returns their path less suffix."""
        name = sha256(b"".join(self.files.values())).hexdigest()[:16]
        stem = (BUILD_FOLDER / f"pendulum-{name}").as_posix()
        try:
            BUILD_FOLDER.mkdir(parents=True, exist_ok=True)
            for suffix, content in self.files.items():
                write_atomically(Path(f"{stem}.{suffix}"), content, keep_if_equal=True)
        except OSError as error:
            raise SetupError(write_problem(stem, error)) from None
        return stem


StaticBlock = Paragraph | Equation | Listing | Picture
"""Anything that can stand in an explanation. A section's title is a paragraph with only a lead."""


def can_write_png() -> bool:
    """Returns whether the extra that draws PNG files is installed."""
    return find_spec("matplotlib") is not None


def typed_width(view: View) -> str:
    """Returns the option ``width`` in percent or in pixels, which all hosts know, or nothing."""
    if view.width and not view.width.endswith("%"):
        return f"{view.pixel_width:.0f}px"
    return view.width or ""


def still(figure: Figure, suffixes: list[str], scene: Scene, alt: str) -> Picture:
    """Returns a still scene of a figure in those formats."""
    files = {suffix: b"".join(figure.chunks(suffix, scene)) for suffix in suffixes}
    return Picture(files, alt, round(scene.width * scene.zoom))


def explanation_blocks(figure: Figure, suffixes: list[str]) -> Iterator[StaticBlock]:
    """Yields the explanation of the runs that paper shows, with its diagrams in those formats."""
    if figure.view.explanation == "none":
        return
    explanation = figure.for_paper.explanations[figure.language]
    diagrams = figure.for_paper.diagrams
    yield from explanation.summary
    yield from explanation.details
    for section in explanation.sections:
        yield Paragraph("", lead=section.title)
        for block in section.blocks:
            if not isinstance(block, Diagrams):
                yield block
            elif diagrams:
                yield still(figure, suffixes, grid(diagrams), figure.diagrams_alt)
