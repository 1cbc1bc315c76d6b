"""Looks messages up in gettext catalogs, in any number of languages at once.

A message has a key, such as ``accuracy.whole-run``, and placeholders in braces. The author's
catalogs come first, then the shipped one of the language, then the English one.
"""

from __future__ import annotations

import gettext
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._text.phrases import AUTHORED, JOINED, Phrase

FALLBACK = "en"
"""The language whose catalog has every message."""

SHIPPED = Path(__file__).parent / "locale"
"""The folder of the shipped catalogs, with a subfolder for each language."""

CATALOG = Path("LC_MESSAGES", "sphinx_pendulum.po")
"""The path of a catalog inside the folder of its language."""

PLACEHOLDER = re.compile(r"\{(\w+)\}")
"""Matches a placeholder such as ``{time}``, with its name as the group."""


@dataclass(frozen=True)
class Plural:
    """A message whose wording depends on its ``count``."""

    forms: tuple[str, ...]
    """The wordings, such as the singular and the plural."""
    rule: str
    """The C expression of ``Plural-Forms`` that picks the form."""

    def form(self, count: int) -> str:
        """Returns the wording for that count, or "" if the catalog has none."""
        index = gettext.c2py(self.rule)(count)
        return self.forms[index] if 0 <= index < len(self.forms) else ""


Messages = Mapping[str, str | Plural]
"""The messages of one catalog, by key."""


@dataclass(frozen=True, eq=False)
class Translator:
    """The messages of one language. The first catalog that has a message gives it."""

    language: str
    """The language's tag, such as ``de`` or ``de-at``."""
    own: Sequence[Messages]
    """The author's catalogs."""
    shipped: Sequence[str]
    """The shipped languages to try after the author's catalogs."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """The translations of the author's words in this figure."""

    def __call__(self, key: str, /, **values: object) -> str:
        """Returns the message with its placeholders filled. An unknown key raises ``KeyError``."""
        count = int(str(values.get("count", 1)))
        message = self.find(key, count)
        if not message:
            raise KeyError(key)
        return PLACEHOLDER.sub(lambda match: self.of(values[match[1]]), message)

    def of(self, words: object) -> str:
        """Returns this language's text of a phrase or a mapping by language, or else ``str``."""
        if not isinstance(words, Phrase):
            return str(words[self.language] if isinstance(words, Mapping) else words)
        if words.key == AUTHORED:
            original = str(words.values["text"])
            translated = self.texts.get(original, original)
            if translated != original:
                return with_dollars(translated)
            return self.of(words.values["usual"] or with_dollars(original))
        if words.key == JOINED:
            separator: str = words.values["separator"]
            return separator.join(map(self.of, words.values["parts"]))
        return self(words.key, **words.values)

    def find(self, key: str, count: int = 1) -> str:
        """Returns the message with its placeholders unfilled, or "" if no catalog has it."""
        for messages in self.own:
            message = messages.get(key, "")
            text = message.form(count) if isinstance(message, Plural) else message
            if text:
                return text
        for catalog in map(_shipped_catalog, self.shipped):
            # gettext returns the key itself for a message that it lacks.
            for text in (catalog.ngettext(key, key, count), catalog.gettext(key)):
                if text != key:
                    return text
        return ""


@dataclass(frozen=True)
class Translators:
    """All languages of a figure. Its texts are dictionaries from language to string."""

    members: Sequence[Translator]
    """One translator for each language, the main language first."""

    def __call__(self, key: str, /, **values: object) -> dict[str, str]:
        """Returns the message in each language, with its placeholders filled."""
        return self.of(Phrase(key, **values))

    def of(self, words: object) -> dict[str, str]:
        """Returns the text of a phrase, or of any other value, in each language."""
        return {translator.language: translator.of(words) for translator in self.members}

    def join(self, separator: str, *parts: object) -> dict[str, str]:
        """Returns the parts in each language, with a separator between them."""
        return self.of(Phrase.joined(separator, *parts))

    def with_texts(self, texts: Mapping[str, str]) -> Translators:
        """Returns translators that also have these translations of the author's words."""
        return Translators([replace(translator, texts=texts) for translator in self.members])

    def knows(self, key: str) -> bool:
        """Returns whether there is a message with that key."""
        return bool(self.members[0].find(key))

    @property
    def languages(self) -> list[str]:
        """The tags of the languages, the main one first."""
        return [translator.language for translator in self.members]


@cache
def available_languages() -> list[str]:
    """Returns the languages that have a shipped catalog."""
    return sorted(path.parent.parent.name for path in SHIPPED.glob(f"*/{CATALOG}"))


def find_translator(code: str, own: Mapping[str, Messages]) -> Translator | None:
    """Returns the translator for ``de``, ``de_DE`` or ``de-AT``, or None if there is no catalog.

    ``own`` holds the author's catalogs by language tag.
    """
    regional = language_tag(code)
    language = regional.partition("-")[0]
    own_catalogs = [own[tag] for tag in (regional, language) if tag in own]
    shipped = [language] if language in available_languages() else []
    if not own_catalogs and not shipped:
        return None
    tag = regional if regional in own else language
    return Translator(tag, own_catalogs, [*shipped, FALLBACK])


def language_tag(code: str) -> str:
    """Returns a tag such as ``de-at`` for a locale such as ``de_AT.UTF-8``."""
    return re.split(r"[.@]", code.lower().replace("_", "-"))[0]


@cache
def _shipped_catalog(language: str) -> gettext.NullTranslations:
    """Returns the catalog as ``make catalogs`` compiled it. Reading its .po would load Babel."""
    with (SHIPPED / language / CATALOG).with_suffix(".mo").open("rb") as file:
        return gettext.GNUTranslations(file)
