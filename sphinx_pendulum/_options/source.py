"""A figure as its author wrote it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._files import read_text
from sphinx_pendulum._options.spelling import as_typed, keyword

LONGEST_BODY = 1_000_000


@dataclass(frozen=True)
class Source:
    system: str
    options: tuple[tuple[str, object], ...] = ()
    body: str = ""
    place: str = ""
    """Tells this figure from others, so that each rolls its own release."""
    body_file: str = ""
    body_line: int = 1
    """Where the body begins, for messages."""

    def with_file_read(self, find: Callable[[str], Path] = Path) -> Source:
        """With the option ``file`` replaced by that file's content."""
        names = [as_typed(value) for name, value in self.options if keyword(str(name)) == "file"]
        if not names:
            return self
        if self.body.strip() or names[1:]:
            raise SetupError(f"file: {quoted(names[0])} would replace the parts given. Keep one.")
        path = find(names[0].strip().strip("\"'"))
        try:
            if not path.is_file() or path.stat().st_size > LONGEST_BODY * 4:
                raise OSError
            body = read_text(path)
        except (OSError, ValueError):
            raise SetupError(
                f"file: {quoted(names[0])} cannot be read at {path}. Name a text file of up to"
                f" {LONGEST_BODY} characters."
            ) from None
        options = tuple(entry for entry in self.options if keyword(str(entry[0])) != "file")
        return replace(self, options=options, body=body, body_file=str(path), body_line=1)
