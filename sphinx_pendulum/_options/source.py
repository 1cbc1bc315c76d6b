"""A figure as its author wrote it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._files import read_text
from sphinx_pendulum._options.units import Unreadable
from sphinx_pendulum._options.vary import MOST_RUNS, Variations
from sphinx_pendulum._spelling import as_typed, keyword

LONGEST_BODY = 1_000_000
LARGEST_DATA = 100_000_000


@dataclass(frozen=True)
class DataFile:
    """What the option ``data`` names. In a cache key, the digest stands for the content."""

    name: str
    digest: str
    content: bytes = field(repr=False, compare=False)


@dataclass(frozen=True)
class Source:
    """A directive before anything in it has been read."""

    system: str
    options: tuple[tuple[str, object], ...] = ()
    body: str = ""
    place: str = ""
    """Tells this figure from others, so that each gets its own random start."""
    body_file: str = ""
    body_line: int = 1
    """Where the body begins, for messages."""
    varied_files: tuple[tuple[str, str, str], ...] = ()
    """The name, path and content of each file that ``vary`` names."""
    is_myst: bool = False
    """Whether it was typed in Markdown."""
    data_file: DataFile | None = None

    @property
    def typed(self) -> dict[str, str]:
        """The text of each option, by the one spelling of its name."""
        return {keyword(str(name)): as_typed(value) for name, value in self.options}

    def with_data_read(self, find: Callable[[str], Path] = Path) -> Source:
        name = next(iter(self._texts_of("data")), "").strip().strip("\"'")
        if not name:
            return self
        path = find(name)
        try:
            if not path.is_file():
                raise OSError
            if (size := path.stat().st_size) > LARGEST_DATA:
                raise SetupError(
                    f"data: {quoted(name)} has {size / 1e6:.0f} MB, and the limit is"
                    f" {LARGEST_DATA / 1e6:.0f} MB. Save only the rows and columns that you need."
                )
            content = path.read_bytes()
        except SetupError:
            raise
        except (OSError, ValueError):
            raise SetupError(
                f"data: {quoted(name)} cannot be read at {path}. Name a CSV file."
            ) from None
        return replace(self, data_file=DataFile(name, sha256(content).hexdigest(), content))

    def with_file_read(self, find: Callable[[str], Path] = Path) -> Source:
        """With the option ``file`` replaced by that file's content."""
        names, varied = self._texts_of("file"), self._varied_names()
        if not names and not varied:
            return self
        if self.body.strip() or len(names) + bool(varied) > 1:
            name = quoted([*names, *varied][0])
            raise SetupError(f"file: {name} would replace the parts given. Keep one.")
        if varied:
            return replace(self, varied_files=tuple((n, *_read(n, find)) for n in varied))
        options = tuple(entry for entry in self.options if keyword(str(entry[0])) != "file")
        path, body = _read(names[0], find)
        return replace(self, options=options, body=body, body_file=path, body_line=1)

    def with_varied_file(self, file: str | None) -> Source:
        """With one of the ``varied_files`` as its body."""
        for name, path, body in self.varied_files:
            if name == file:
                return replace(self, body=body, body_file=path, body_line=1)
        if file is not None:
            raise SetupError(f"vary: only a directive can name a file such as {quoted(file)}.")
        return self

    def _texts_of(self, option: str) -> list[str]:
        return [as_typed(value) for name, value in self.options if keyword(str(name)) == option]

    def _varied_names(self) -> tuple[str, ...]:
        with suppress(Unreadable):
            for text in self._texts_of("vary"):
                for variation in Variations().read(text):
                    if keyword(variation.option) == "file":
                        return variation.values[: max(MOST_RUNS.values())]
        return ()


def _read(name: str, find: Callable[[str], Path]) -> tuple[str, str]:
    """The path and the content."""
    path = find(name.strip().strip("\"'"))
    try:
        if not path.is_file() or path.stat().st_size > LONGEST_BODY * 4:
            raise OSError
        return str(path), read_text(path)
    except (OSError, ValueError):
        raise SetupError(
            f"file: {quoted(name)} cannot be read at {path}. Name a text file of up to"
            f" {LONGEST_BODY} characters."
        ) from None
