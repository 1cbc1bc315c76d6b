"""Looks messages up in gettext catalogs, in any number of languages at once."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

FALLBACK = "en"
_CATALOG = Path("LC_MESSAGES", "sphinx_pendulum.po")
_SHIPPED = Path(__file__).parent / "locale"
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, eq=False)
class Voice:
    """The messages of one language."""

    language: str
    messages: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), self.messages[key])


@dataclass(frozen=True)
class Chorus:
    """All languages of a figure."""

    voices: Sequence[Voice]

    def __call__(self, key: str, /, **values: object) -> dict[str, str]:
        return {voice.language: voice(key, **values) for voice in self.voices}

    @property
    def languages(self) -> list[str]:
        return [voice.language for voice in self.voices]


def available_languages() -> list[str]:
    return sorted(path.parent.parent.name for path in _SHIPPED.glob(f"*/{_CATALOG}"))


def find_voice(code: str) -> Voice | None:
    """The voice for ``de``, ``de_DE`` or ``de-AT``, or None if there is no catalog."""
    language = re.split(r"[-_.@]", code.lower())[0]
    if language not in available_languages():
        return None
    return Voice(language, _shipped(FALLBACK) | _shipped(language))


@cache
def _shipped(language: str) -> dict[str, str]:
    with (_SHIPPED / language / _CATALOG).open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}
