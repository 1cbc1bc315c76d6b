"""What the adapters share: a block of a page becomes a figure's outputs, and messages about it."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Generic, Literal, TypeVar

from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._model.study import Cache, no_cache
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._pipeline.build import build, read_outside_sphinx
from sphinx_pendulum._request.directive_parser import parse_directive
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._systems import SYSTEMS

Output = TypeVar("Output")
Level = Literal["error", "warning", "advice"]


@dataclass(frozen=True)
class Message:
    """A problem for the host's log. ``str()`` gives it as ``page.md:12: pendulum: text``."""

    level: Level
    """An error leaves no figure. A warning should fail a strict build, and advice should not."""
    place: str
    """The file and the line, as ``page.md:12``."""
    text: str
    """The message, which begins with the directive's name."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


@dataclass
class Block(Generic[Output]):
    """What became of one directive. All but ``output`` and ``view`` survive a mistake."""

    system: str = "sphinx-pendulum"
    """The name of the directive."""
    name: str = ""
    """The option ``name``, by which the page refers to the figure."""
    caption: str = ""
    """The caption, in the page's markup."""
    legend: str = ""
    """The author's prose after the caption, in the page's markup."""
    output: Output | None = None
    """What the adapter made of the figure, or None if it could not be drawn."""
    view: View | None = None
    """The options that say how the figure is shown, such as ``width``, ``align`` and ``class_``."""
    messages: list[Message] = field(default_factory=list)
    """The errors, warnings and advice for the author."""
    files: list[Path] = field(default_factory=list)
    """The files that the directive names, whether or not they exist."""
    notice: list[str] = field(default_factory=list)
    """The sentences that readers see in place of a figure that failed: a heading, then reasons."""

    @property
    def html_attributes(self) -> dict[str, str]:
        """The attributes of a ``figure`` element that has the name, classes, side and width."""
        view = self.view
        classes = ["pendulum-figure"]
        if view and view.class_:
            classes.append(view.class_)
        if view and view.align:
            classes.append(f"align-{view.align}")
        attributes = {
            "id": "-".join(self.name.split()),
            "class": " ".join(classes),
            "style": f"width:{view.width}" if view and view.width else "",
        }
        return {name: value for name, value in attributes.items() if value}

    @property
    def notice_html(self) -> str:
        """The notice as HTML, in the classes that docutils gives to an error."""
        heading, *reasons = map(escape, self.notice)
        items = "".join(f"<li>{reason}</li>" for reason in reasons)
        return (
            f'<div class="admonition error pendulum-notice"><p>{heading}</p><ul>{items}</ul></div>'
        )


def draw_block(
    text: str,
    write: Callable[[Figure], Output],
    *,
    page: Path,
    line: int,
    place: str,
    cache: Cache = no_cache,
    site: SiteConfig | None = None,
    variant: object = None,
) -> Block[Output]:
    """Draws the directive that begins on a ``line`` of a ``page``. Bad input raises nothing.

    ``write`` turns the figure into plain data, which is cached. ``variant`` must hold whatever else
    that data depends on. ``place``, such as ``intro#0``, seeds a random start.
    """
    block: Block[Output] = Block()

    def find_file(name: str) -> Path:
        block.files.append(page.parent / name)
        return block.files[-1]

    def draw() -> tuple[Output, list[Problem]]:
        figure = build(request, cache)
        return write(figure), figure.problems

    try:
        typed = parse_directive(text, str(page), line)
        block.system = typed.system
        block.name = typed.option_text("name").strip()
        block.caption, block.legend = typed.caption_and_legend()
        source = typed.source(place, find_file)
        request = read_outside_sphinx(source, site or SiteConfig(), cache)
        block.output, problems = cache((source, site, write.__qualname__, variant), draw)
    except SetupError as error:
        block.messages = messages_of(error.records, block.system, f"{page}:{line}", failed=True)
        kind = f"{block.system} figure" if block.system in SYSTEMS else "figure"
        heading = f"This {kind} could not be drawn."
        block.notice = [heading, *problems_for_readers(error, page.parent)]
        return block
    block.view = request.view
    block.caption = block.caption or request.view.caption or ""
    block.messages = messages_of(problems, block.system, f"{page}:{line}")
    return block


def messages_of(
    problems: Sequence[Problem], system: str, place: str, failed: bool = False
) -> list[Message]:
    """Returns a message for each problem, at its own line or else at the directive's ``place``."""
    messages = []
    for problem in problems:
        level: Level = "advice" if problem.kind == "advice" else "warning"
        if failed:
            level = "error"
        if problem.is_in_file:
            messages.append(Message(level, problem.place, f"{system}: {problem.message}"))
        else:
            messages.append(Message(level, place, f"{system}: {problem}"))
    return messages


def problems_for_readers(error: SetupError, folder: Path) -> list[str]:
    """Returns an error's messages with ``folder`` removed from paths, so readers do not see it."""
    if not folder.parts:
        return list(error.problems)
    return [problem.replace(f"{folder}{os.sep}", "") for problem in error.problems]
