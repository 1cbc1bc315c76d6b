"""Looks messages up in gettext catalogs, in any number of languages at once."""

from __future__ import annotations

import gettext
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FALLBACK = "en"
SHIPPED = Path(__file__).parent / "locale"
CATALOG = Path("LC_MESSAGES", "sphinx_pendulum.po")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Plural:
    """A message with a form for each kind of ``count``."""

    forms: tuple[str, ...]
    rule: str
    """The C expression of ``Plural-Forms`` that picks the form."""

    def form(self, count: int) -> str:
        """Empty where the catalog has none."""
        index = gettext.c2py(self.rule)(count)
        return self.forms[index] if 0 <= index < len(self.forms) else ""


Messages = Mapping[str, str | Plural]


@dataclass(frozen=True, eq=False)
class Voice:
    """The messages of one language. The first catalog that has a message gives it."""

    language: str
    own: Sequence[Messages]
    shipped: Sequence[gettext.NullTranslations]

    def __call__(self, key: str, /, **values: object) -> str:
        if not (text := self.find(key, int(str(values.get("count", 1))))):
            raise KeyError(key)
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), text)

    def find(self, key: str, count: int = 1) -> str:
        """The message with its placeholders unfilled, or nothing."""
        for messages in self.own:
            message = messages.get(key, "")
            if text := message.form(count) if isinstance(message, Plural) else message:
                return text
        for catalog in self.shipped:
            for text in (catalog.ngettext(key, key, count), catalog.gettext(key)):
                if text != key:
                    return text
        return ""


@dataclass(frozen=True)
class Chorus:
    """All languages of a figure. A value may itself be text by language."""

    voices: Sequence[Voice]

    def __call__(self, key: str, /, **values: object) -> dict[str, str]:
        return {
            voice.language: voice(key, **{k: _heard_by(voice, v) for k, v in values.items()})
            for voice in self.voices
        }

    def join(self, separator: str, *parts: object) -> dict[str, str]:
        return {
            voice.language: separator.join(_heard_by(voice, part) for part in parts)
            for voice in self.voices
        }

    def knows(self, key: str) -> bool:
        return bool(self.voices[0].find(key))

    @property
    def languages(self) -> list[str]:
        return [voice.language for voice in self.voices]


def _heard_by(voice: Voice, value: object) -> str:
    return str(value[voice.language] if isinstance(value, Mapping) else value)


@cache
def available_languages() -> list[str]:
    return sorted(path.parent.parent.name for path in SHIPPED.glob(f"*/{CATALOG}"))


def find_voice(code: str, own: Mapping[str, Messages]) -> Voice | None:
    """The voice for ``de``, ``de_DE`` or ``de-AT``, or None if there is no catalog."""
    regional = language_tag(code)
    language = regional.partition("-")[0]
    authors = [own[tag] for tag in (regional, language) if tag in own]
    shipped = [_shipped(language)] if language in available_languages() else []
    if not authors and not shipped:
        return None
    return Voice(regional if regional in own else language, authors, [*shipped, _shipped(FALLBACK)])


def language_tag(code: str) -> str:
    return re.split(r"[.@]", code.lower().replace("_", "-"))[0]


@cache
def _shipped(language: str) -> gettext.NullTranslations:
    """Compiled by ``make catalogs``: loading Babel would take a tenth of the command's time."""
    with (SHIPPED / language / CATALOG).with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file)
