"""Collects the catalogs that authors write, and checks them against the English one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sphinx_pendulum._errors import Problem, did_you_mean, quoted
from sphinx_pendulum._text.catalog import (
    CATALOG,
    FALLBACK,
    PLACEHOLDER,
    SHIPPED,
    Messages,
    Plural,
    language_tag,
)
from sphinx_pendulum._text.po_files import Entry, read_po_file

RETIRED = frozenset(
    {
        "pendulum.verdict-regular",
        "dynamics.custom",
        "dynamics.way-equations",
        "dynamics.way-lagrangian",
        "dynamics.way-parts",
        "dynamics.way-time",
        "mechanism.custom",
        "mechanism.custom.note",
        "arrow.short",
        "force.components",
        "simple.show-forces",
    }
)
"""The keys that a release had and this one does not use. They are ignored without a warning."""

_SINGULAR_OR_PLURAL_KEY = re.compile(r"mechanism\.(?:one|many)-(mass|anchor|rod|spring|string)")
"""Matches the pairs of keys that 0.1.0 had for what is now one message with plural forms."""


@dataclass(frozen=True)
class OwnCatalogs:
    """The catalogs of an author's site."""

    by_language: dict[str, Messages]
    """The messages by language tag, without the entries that have a mistake."""
    problems: list[Problem]
    """The warnings about such entries and unreadable files, and the advice about encodings."""


def read_own_catalogs(folders: Iterable[Path]) -> OwnCatalogs:
    """Reads the catalogs in a site's locale folders. A message in an earlier folder wins."""
    by_language: dict[str, Messages] = {}
    problems: list[Problem] = []
    paths = [path for folder in folders for path in sorted(folder.glob(f"*/{CATALOG}"))]
    for path in paths:
        try:
            file = read_po_file(path)
        except (OSError, ValueError) as error:
            text = f"cannot be read as a .po catalog: {error}"
            problems.append(Problem(text, kind="language", place=str(path)))
            continue
        problems += file.advice
        messages = {}
        for key, message, line in _with_pairs_as_plurals(file.entries):
            if key in RETIRED:
                continue
            mistake = _mistake_in(key, message)
            if mistake:
                problems.append(Problem(mistake, kind="language", place=f"{path}:{line}"))
            else:
                messages[key] = message
        tag = language_tag(path.parent.parent.name)
        by_language[tag] = {**messages, **by_language.get(tag, {})}
    return OwnCatalogs(by_language, problems)


def placeholders(message: str | Plural) -> list[str]:
    """Returns the names of the placeholders in a message, each once."""
    forms = message.forms if isinstance(message, Plural) else (message,)
    return list(dict.fromkeys(PLACEHOLDER.findall(" ".join(forms))))


@cache
def _english_messages() -> Messages:
    entries = read_po_file(SHIPPED / FALLBACK / CATALOG).entries
    return {entry.key: entry.message for entry in entries}


def _mistake_in(key: str, message: str | Plural) -> str:
    """Returns what is wrong with an author's entry, or "" if it can be used."""
    english = _english_messages()
    if key not in english:
        return f"{quoted(key)} is not a message.{did_you_mean(key, english)}"
    has_count = isinstance(english[key], Plural)
    allowed = placeholders(english[key])
    if has_count and "count" not in allowed:
        allowed.append("count")
    for name in placeholders(message):
        if name not in allowed:
            return f"{key} has no placeholder {{{name}}}. Allowed: {', '.join(allowed) or 'none'}."
    if isinstance(message, Plural) and not has_count:
        return f"{key} counts nothing, so it has no plural forms. Give it one msgstr."
    return ""


def _with_pairs_as_plurals(entries: Sequence[Entry]) -> list[Entry]:
    """Returns the entries with each ``one-PART`` and ``many-PART`` turned into ``count-PART``."""
    texts = {key: message for key, message, _ in entries if isinstance(message, str)}
    converted: list[Entry] = []
    for entry in entries:
        match = _SINGULAR_OR_PLURAL_KEY.fullmatch(entry.key)
        if not match:
            converted.append(entry)
            continue
        part = match[1]
        singular = texts.get(f"mechanism.one-{part}", "")
        plural = texts.get(f"mechanism.many-{part}", "")
        message = Plural((singular, plural), "n != 1")
        # It goes first, so that an entry with the present key replaces it.
        converted.insert(0, Entry(f"mechanism.count-{part}", message, entry.line))
    return converted
