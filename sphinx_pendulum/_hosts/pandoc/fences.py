"""Finds where a page's figures were typed, since Pandoc tells a filter no lines."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sphinx_pendulum._systems import SYSTEMS

_OPENING = re.compile(r"(?:[\s>]|[-+*:~] |\(?\w+[.)] )*(?P<fence>`{3,}|~{3,})(?P<info>[^`]*)")
"""Matches the first line of a code block, also in a list or a quotation."""
_COLON_OPENING = re.compile(r"[\s>]*(?P<fence>:{3,})(?P<info> *\{[\w-]+\}.*)")
"""Matches MyST's other fence, which Pandoc never takes for a code block."""
_NAME = re.compile(r"\{?(?P<name>[\w-]+)\}?(?P<argument>(?: [^{]*)?)(?:\{.*)?")
_CLASS = re.compile(r"[{ ]\.([\w-]+)")
_INCLUDE = re.compile(r"""\s*\{\{< *include +["']?(.+?)["']? *>\}\}\s*""")


@dataclass(frozen=True)
class Fence:
    """A fenced block of a page that names one of the directives."""

    page: Path
    """The file in which it stands."""
    line: int
    """The number of its first line."""
    system: str
    """The name of the directive."""
    argument: str = ""
    """What follows the name. Pandoc's CommonMark reader accepts that, but drops it."""
    content: str = ""
    """The lines inside, with the indentation of any list or quotation around them."""

    def holds(self, system: str, text: str) -> bool:
        """Returns whether this is the source of a code block that Pandoc has read."""
        ours, theirs = (re.sub(r"[\s>]", "", lines) for lines in (self.content, text))
        return system == self.system and ours == theirs


def fences_of(page: Path, including: tuple[Path, ...] = ()) -> Iterator[Fence]:
    """Yields the figures of a page, and those of the files that Quarto includes in it."""
    if page in including or not page.is_file():
        return
    lines = enumerate(page.read_text("utf-8-sig", "replace").split("\n"), start=1)
    for number, line in lines:
        if opening := _OPENING.fullmatch(line) or _COLON_OPENING.fullmatch(line):
            system, argument = _system_and_argument(opening["info"].strip())
            content = "" if opening.re is _COLON_OPENING else _content(lines, opening["fence"])
            if system:
                yield Fence(page, number, system, argument, content)
        elif included := _INCLUDE.fullmatch(line):
            # Quarto takes a path from the outermost page, or after a slash from the project.
            folder = Path() if included[1].startswith("/") else (*including, page)[0].parent
            path = Path(os.path.normpath(folder / included[1].lstrip("/")))
            yield from fences_of(path, (*including, page))
        elif re.search(r"<!--(?!.*-->)", re.sub(r"`[^`]*`", "", line)):
            next((row for _, row in lines if "-->" in row), None)


def _content(lines: Iterator[tuple[int, str]], fence: str) -> str:
    """Takes the lines up to the closing fence, and returns those before it."""
    closing = re.compile(rf"[\s>]*{fence}{fence[0]}*\s*")
    content = []
    for _, line in lines:
        if closing.fullmatch(line):
            break
        content.append(line)
    return "\n".join(content)


def _system_and_argument(info: str) -> tuple[str, str]:
    """Returns the directive that the text after a fence names, if any, and what follows it."""
    named = _NAME.fullmatch(info)
    if named and named["name"].lower() in SYSTEMS:
        return named["name"].lower(), named["argument"].strip()
    return next((name for name in _CLASS.findall(info) if name in SYSTEMS), ""), ""
