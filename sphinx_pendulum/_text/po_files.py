"""Reads the entries of a .po file with Babel, also where gettext's own tools are more lenient."""

from __future__ import annotations

import codecs
import gettext
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po

from sphinx_pendulum._decoding import decode
from sphinx_pendulum._errors import Problem, quoted
from sphinx_pendulum._text.catalog import Plural, language_tag

_DECLARED_CHARSET = re.compile(rb"charset=(?!CHARSET)([\w.:-]+)")
_HEADER = re.compile(rb'^ *msgid +""\s*^ *msgstr +".*"(\s*^ *".*")*', re.MULTILINE)
_PLURAL_RULE = re.compile(rb"nplurals *= *\d+ *; *plural *=[^;\\]+")
_OBSOLETE_LINE = re.compile(rb"^#~.*$", re.MULTILINE)
_UNCLOSED_LINE = re.compile(rb'^ *(msg|").*[^"\s]\s*$', re.MULTILINE)


class Entry(NamedTuple):
    """One translated message of a catalog."""

    key: str
    """The ``msgid``."""
    message: str | Plural
    """The ``msgstr``, or its plural forms."""
    line: int | None
    """The line on which the entry begins."""


@dataclass(frozen=True)
class PoFile:
    """What was read from a .po file."""

    entries: Sequence[Entry]
    """The entries that are translated and not fuzzy."""
    advice: Sequence[Problem]
    """The advice to save the file as UTF-8, if its encoding had to be assumed."""


def read_po_file(path: Path) -> PoFile:
    """Reads ``LANGUAGE/LC_MESSAGES/NAME.po``. Raises ``OSError`` or ``ValueError`` if it cannot."""
    content = path.read_bytes()
    charset = _declared_charset(content)
    decoded = decode(content)
    advice: Sequence[Problem] = ()
    if decoded.is_unicode or charset == "utf-8":
        # An editor that saves a file in another encoding leaves its header as it was.
        content = decoded.text.encode()
        charset = "utf-8"
        advice = decoded.advice(str(path))

    content = _prepared_for_babel(content, language=path.parent.parent.name)
    try:
        catalog = read_po(io.BytesIO(content), charset=charset, abort_invalid=True)
    except PoFileError as error:
        # Babel counts lines from 0.
        raise ValueError(
            f'line {error.lineno + 1} is not understood. Write an entry as msgid "key", with'
            ' msgstr "text" on the next line.'
        ) from None
    except (UnicodeError, LookupError):
        raise ValueError(
            f"it is not in {quoted(charset)}, as its header says. Save it as UTF-8."
        ) from None
    gettext.c2py(catalog.plural_expr)  # Raises ValueError for a rule that is not one.

    entries = []
    for message in catalog:
        if message.fuzzy or not message.id or not message.string or not any(message.string):
            continue
        if isinstance(message.string, str):
            entries.append(Entry(str(message.id), message.string, message.lineno))
        else:
            plural = Plural(tuple(message.string), catalog.plural_expr)
            entries.append(Entry(message.id[0], plural, message.lineno))
    return PoFile(entries, advice)


def _declared_charset(content: bytes) -> str:
    """Returns Python's name for the charset that the header declares, or else for UTF-8."""
    declaration = _DECLARED_CHARSET.search(content)
    charset = declaration[1].decode() if declaration else "utf-8"
    try:
        return codecs.lookup(charset).name
    except LookupError:
        raise ValueError(f"its charset {quoted(charset)} is unknown. Save it as UTF-8.") from None


def _prepared_for_babel(content: bytes, language: str) -> bytes:
    """Returns the content without what Babel stumbles over. Every entry keeps its line."""
    content = b"\n".join(content.splitlines())
    # These are the obsolete entries that msgmerge leaves.
    content = _OBSOLETE_LINE.sub(b"#", content)
    unclosed = _UNCLOSED_LINE.search(content)
    if unclosed:
        # Babel would take the last character of this line for the closing quote.
        line = content.count(b"\n", 0, unclosed.start()) + 1
        raise ValueError(f"line {line} does not end with a quote. Put comments on their own line.")
    return _HEADER.sub(lambda header: _minimal_header(header[0], language), content, count=1)


def _minimal_header(header: bytes, language: str) -> bytes:
    """Returns a header of as many lines that holds only the plural rule.

    Nothing else in it is needed, and Babel would reject a blank field or an odd date.
    """
    fields = b"".join(re.findall(rb'"(.*)"', header))
    own_rule = _PLURAL_RULE.search(fields)
    rule = own_rule[0].replace(b" ", b"") if own_rule else _usual_plural_rule(language).encode()
    padding = b'\n""' * (header.count(b"\n") - 1)
    return b'msgid ""\nmsgstr "Plural-Forms: ' + rule + b';\\n"' + padding


def _usual_plural_rule(language: str) -> str:
    """Returns the ``Plural-Forms`` of a language, or those of English for an unknown one."""
    try:
        return str(get_plural(language_tag(language).partition("-")[0]))
    except (ValueError, UnknownLocaleError):
        return "nplurals=2; plural=(n != 1)"
