"""Looks messages up in gettext catalogs, in any number of languages at once."""

from __future__ import annotations

import gettext
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from sphinx_pendulum._text.phrases import AUTHORED, Phrase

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
class Translator:
    """The messages of one language. The first catalog that has a message gives it."""

    language: str
    own: Sequence[Messages]
    """The author's catalogs."""
    shipped: Sequence[str]
    """The shipped languages to try after the author's catalogs."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Translations of the author's words in this figure."""

    def __call__(self, key: str, /, **values: object) -> str:
        if not (text := self.find(key, int(str(values.get("count", 1))))):
            raise KeyError(key)
        return PLACEHOLDER.sub(lambda match: self.of(values[match[1]]), text)

    def of(self, words: object) -> str:
        """A phrase, text by language, or anything else as it is."""
        if not isinstance(words, Phrase):
            return str(words[self.language] if isinstance(words, Mapping) else words)
        if words.key == AUTHORED:
            return self.texts.get(text := str(words.values["text"]), text)
        if words.key:
            return self(words.key, **words.values)
        return words.values["separator"].join(map(self.of, words.values["parts"]))  # type: ignore[no-any-return]

    def find(self, key: str, count: int = 1) -> str:
        """The message with its placeholders unfilled, or nothing."""
        for messages in self.own:
            message = messages.get(key, "")
            if text := message.form(count) if isinstance(message, Plural) else message:
                return text
        for catalog in map(_shipped, self.shipped):
            for text in (catalog.ngettext(key, key, count), catalog.gettext(key)):
                if text != key:
                    return text
        return ""


@dataclass(frozen=True)
class Translators:
    """All languages of a figure. Each method gives its text by language."""

    each: Sequence[Translator]

    def __call__(self, key: str, /, **values: object) -> dict[str, str]:
        return self.of(Phrase(key, **values))

    def of(self, words: object) -> dict[str, str]:
        return {say.language: say.of(words) for say in self.each}

    def join(self, separator: str, *parts: object) -> dict[str, str]:
        return self.of(Phrase.joined(separator, *parts))

    def with_texts(self, texts: Mapping[str, str]) -> Translators:
        return Translators([replace(say, texts=texts) for say in self.each])

    def knows(self, key: str) -> bool:
        return bool(self.each[0].find(key))

    @property
    def languages(self) -> list[str]:
        return [say.language for say in self.each]


@cache
def available_languages() -> list[str]:
    return sorted(path.parent.parent.name for path in SHIPPED.glob(f"*/{CATALOG}"))


def find_translator(code: str, own: Mapping[str, Messages]) -> Translator | None:
    """The translator for ``de``, ``de_DE`` or ``de-AT``, or None if there is no catalog."""
    regional = language_tag(code)
    language = regional.partition("-")[0]
    authors = [own[tag] for tag in (regional, language) if tag in own]
    shipped = [language] if language in available_languages() else []
    if not authors and not shipped:
        return None
    return Translator(regional if regional in own else language, authors, [*shipped, FALLBACK])


def language_tag(code: str) -> str:
    return re.split(r"[.@]", code.lower().replace("_", "-"))[0]


@cache
def _shipped(language: str) -> gettext.NullTranslations:
    """Compiled by ``make catalogs``: loading Babel would take a tenth of the command's time."""
    with (SHIPPED / language / CATALOG).with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file)
