"""Reads and checks the catalogs that authors write."""

from __future__ import annotations

import codecs
import gettext
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.messages.pofile import PoFileError, read_po

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._files import decode
from sphinx_pendulum._text.catalog import (
    CATALOG,
    FALLBACK,
    PLACEHOLDER,
    SHIPPED,
    Messages,
    Plural,
    language_tag,
)

RETIRED = frozenset({"pendulum.verdict-regular"})
"""Keys that a release had and this one does not use."""
_COUNTED_PART = re.compile(r"mechanism\.(one|many)-(mass|anchor|rod|spring|string)")
"""Catalog 1 had two keys for what is now one message with plural forms."""

Entry = tuple[str, str | Plural, int | None]
"""A key, its message and its line."""


def read_catalogs(folders: Iterable[Path]) -> tuple[dict[str, Messages], list[str]]:
    """An author's catalogs by language, without the entries that have problems."""
    catalogs: dict[str, Messages] = {}
    problems = []
    for path in (path for folder in folders for path in sorted(folder.glob(f"*/{CATALOG}"))):
        try:
            entries = _with_counts_joined(read_entries(path))
        except (OSError, ValueError) as error:
            problems.append(f"{path}: cannot be read as a .po catalog: {error}")
            continue
        messages = {}
        for key, message, line in entries:
            if key in RETIRED:
                continue
            if problem := _problem(key, message):
                problems.append(f"{path}:{line}: {problem}")
            else:
                messages[key] = message
        tag = language_tag(path.parent.parent.name)
        catalogs[tag] = {**messages, **catalogs.get(tag, {})}
    return catalogs, problems


def read_entries(path: Path) -> list[Entry]:
    """The messages that are translated and not fuzzy."""
    content = path.read_bytes()
    declared = re.search(rb"charset=(?!CHARSET)([\w.:-]+)", content)
    charset = declared[1].decode() if declared else "cp1252"
    try:
        # A file that says UTF-8 and is not has been saved again by a Windows editor.
        text = decode(content, "cp1252" if codecs.lookup(charset).name == "utf-8" else charset)
    except LookupError:
        raise ValueError(f"its charset {quoted(charset)} is unknown. Save it as UTF-8.") from None
    # Babel stumbles over what msgmerge and xgettext leave: obsolete entries and blank headers.
    text = re.sub(r"^(#~.*|\"Plural-Forms: nplurals=INTEGER.*)$", "#", text, flags=re.MULTILINE)
    text = re.sub(r"charset=[\w.:-]+", "charset=utf-8", text, count=1)
    # Babel would take the last character of such a line for the closing quote.
    if loose := re.search(r'^ *(msg|").*[^"\s]\s*$', text, flags=re.MULTILINE):
        line = text.count("\n", 0, loose.start()) + 1
        raise ValueError(f"line {line} does not end with a quote. Put comments on their own line.")
    try:
        catalog = read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise ValueError(error) from None
    gettext.c2py(catalog.plural_expr)  # Raises ValueError for a rule that is not one.
    entries: list[Entry] = []
    for one in catalog:
        if one.fuzzy or not one.id or not one.string or not any(one.string):
            continue
        if isinstance(one.string, str):
            entries.append((str(one.id), one.string, one.lineno))
        else:
            entries.append((one.id[0], Plural(tuple(one.string), catalog.plural_expr), one.lineno))
    return entries


def placeholders(message: str | Plural) -> list[str]:
    forms = message.forms if isinstance(message, Plural) else (message,)
    return list(dict.fromkeys(PLACEHOLDER.findall(" ".join(forms))))


@cache
def _english() -> dict[str, list[str]]:
    """The placeholders of each key."""
    return {key: placeholders(text) for key, text, _ in read_entries(SHIPPED / FALLBACK / CATALOG)}


def _problem(key: str, message: str | Plural) -> str:
    if key not in _english():
        return f"{quoted(key)} is not a message.{did_you_mean(key, _english())}"
    allowed = _english()[key]
    if unknown := [name for name in placeholders(message) if name not in allowed]:
        return (
            f"{key} has no placeholder {{{unknown[0]}}}. Allowed: {', '.join(allowed) or 'none'}."
        )
    if isinstance(message, Plural) and "count" not in allowed:
        return f"{key} counts nothing, so it has no plural forms. Give it one msgstr."
    return ""


def _with_counts_joined(entries: list[Entry]) -> list[Entry]:
    texts = {key: text for key, text, _ in entries if isinstance(text, str)}
    joined: list[Entry] = []
    for key, message, line in entries:
        if match := _COUNTED_PART.fullmatch(key):
            forms = tuple(texts.get(f"mechanism.{n}-{match[2]}", "") for n in ("one", "many"))
            joined.insert(0, (f"mechanism.count-{match[2]}", Plural(forms, "n != 1"), line))
        else:
            joined.append((key, message, line))
    return joined
