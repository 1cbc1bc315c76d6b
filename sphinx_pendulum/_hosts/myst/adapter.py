"""Draws one directive of a MyST page, for the plugin to put in place."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from sphinx_pendulum._figure import Figure
from sphinx_pendulum._hosts.blocks import Message, draw_block
from sphinx_pendulum._hosts.myst import nodes
from sphinx_pendulum._hosts.project_setup import PLUGIN, advice_if_outdated
from sphinx_pendulum._hosts.static_figure import (
    BUILD_FOLDER,
    Picture,
    StaticBlock,
    can_write_png,
    explanation_blocks,
    still,
)
from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._render.svg.file import svg_with_still
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._spelling import as_typed
from sphinx_pendulum._systems import SYSTEMS

_MYST_NAMES = {"label": "name"}
"""Maps mystmd's own words for options to ours."""


def answer(question: dict[str, Any]) -> dict[str, object]:
    """Returns a directive's nodes and messages, or without a directive the names of all options."""
    if "system" not in question:
        options = SiteConfig().options
        return {
            "options": {name: [*options(system), *_MYST_NAMES] for name, system in SYSTEMS.items()},
            "advice": advice_if_outdated(Path(question["plugin"]), PLUGIN),
        }

    page = Path(os.path.relpath(question["page"]))
    line = question["line"]
    text, first_line = _directive_text(question)
    block = draw_block(
        text,
        _write,
        page=page,
        line=first_line,
        place=f"{page.with_suffix('').as_posix()}#{question['index']}",
        cache=FolderCache(BUILD_FOLDER / "cache"),
        variant=can_write_png(),
    )
    if block.output is None or block.view is None:
        content = [nodes.failed_figure(block.name, block.notice)]
    else:
        picture, link_text, explanation = block.output
        content = nodes.figure(block.name, block.view, picture, link_text, explanation)
    return {
        "nodes": content,
        "caption": block.caption,
        "legend": block.legend,
        "problems": [_problem(message, page, line, first_line) for message in block.messages],
    }


def _directive_text(question: dict[str, Any]) -> tuple[str, int]:
    """Returns the directive that mystmd has taken apart, and the line on which to begin it.

    That line is chosen to give the lines of the body their true numbers.
    """
    body = question["body"].splitlines()
    fence = "`" * (3 + question["body"].count("`"))
    lines = [f"{fence}{{{question['system']}}} {question['argument']}"]
    for name, value in question["options"]:
        text = "" if value is True else " ".join(as_typed(value).split())
        # mystmd leaves the quotes that MyST-Parser removes, and takes no # for a comment.
        if text[:1] not in ("'", '"') or text[-1] != text[0]:
            text = "'" + text.replace("'", "''") + "'"
        lines.append(f":{_MYST_NAMES.get(name, name)}: {text}")
    lines.append("")
    first_line = question["bodyLine"] - len(lines) if body else question["line"]
    return "\n".join([*lines, *body, fence]), first_line


def _problem(message: Message, page: Path, line: int, first_line: int) -> dict[str, object]:
    """Returns a message with its line on the page. One about another file names that file."""
    file, _, number = message.place.rpartition(":")
    is_on_page = file == str(page)
    return {
        "text": message.text if is_on_page else str(message),
        "line": int(number) if is_on_page and int(number) != first_line else line,
        "isAdvice": message.level == "advice",
    }


def _write(figure: Figure) -> tuple[Picture, str, list[StaticBlock]]:
    """Returns the figure's files, the words of the link to its page, and its explanation."""
    suffixes = ["svg", "pdf", "png"] if can_write_png() else ["svg", "pdf"]
    picture = still(figure, suffixes[1:], figure.on_paper, figure.alt)
    files = {**picture.files, "svg": svg_with_still(figure).encode(errors="replace")}
    files["html"] = figure.html().encode(errors="replace")
    has_controls = not figure.view.still or bool(figure.pickers)
    link_text = figure.say("link.player")[figure.language] if has_controls else ""
    return replace(picture, files=files), link_text, list(explanation_blocks(figure, suffixes))
