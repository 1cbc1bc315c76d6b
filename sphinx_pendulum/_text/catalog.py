"""Looks messages up in gettext catalogs, in any number of languages at once."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._files import read_text

FALLBACK = "en"
_CATALOG = Path("LC_MESSAGES", "sphinx_pendulum.po")
_SHIPPED = Path(__file__).parent / "locale"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_QUOTED = r'((?:".*"\n)+)'
Messages = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Voice:
    """The messages of one language."""

    language: str
    messages: Messages

    def __call__(self, key: str, /, **values: object) -> str:
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), self.messages[key])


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
        return key in self.voices[0].messages

    @property
    def languages(self) -> list[str]:
        return [voice.language for voice in self.voices]


def _heard_by(voice: Voice, value: object) -> str:
    return str(value[voice.language] if isinstance(value, Mapping) else value)


def available_languages() -> list[str]:
    return sorted(path.parent.parent.name for path in _SHIPPED.glob(f"*/{_CATALOG}"))


def find_voice(code: str, own: Mapping[str, Messages]) -> Voice | None:
    """The voice for ``de``, ``de_DE`` or ``de-AT``, or None if there is no catalog."""
    regional = _tag(code)
    language = regional.partition("-")[0]
    layers = [_shipped(language)] if language in available_languages() else []
    layers += [own[tag] for tag in (language, regional) if tag in own]
    if not layers:
        return None
    messages = {key: text for layer in (_shipped(FALLBACK), *layers) for key, text in layer.items()}
    return Voice(regional if regional in own else language, messages)


def read_catalogs(folders: Iterable[Path]) -> tuple[dict[str, Messages], list[str]]:
    """An author's catalogs by language, without the entries that have problems."""
    catalogs: dict[str, Messages] = {}
    problems = []
    for path in (path for folder in folders for path in sorted(folder.glob(f"*/{_CATALOG}"))):
        english, messages = _shipped(FALLBACK), {}
        try:
            entries = _entries(path)
        except (OSError, ValueError) as error:
            problems.append(f"{path}: cannot be read as a .po catalog: {error}")
            continue
        for key, text, line in entries:
            if key not in english:
                problems.append(
                    f"{path}:{line}: {quoted(key)} is not a message.{did_you_mean(key, english)}"
                )
            elif unknown := {*PLACEHOLDER.findall(text)} - {*PLACEHOLDER.findall(english[key])}:
                problems.append(
                    f"{path}:{line}: {key} has no placeholder {{{min(unknown)}}}."
                    f" Allowed: {', '.join(PLACEHOLDER.findall(english[key])) or 'none'}."
                )
            else:
                messages[key] = text
        tag = _tag(path.parent.parent.name)
        catalogs[tag] = {**messages, **catalogs.get(tag, {})}
    return catalogs, problems


def _tag(code: str) -> str:
    return re.split(r"[.@]", code.lower().replace("_", "-"))[0]


@cache
def _shipped(language: str) -> Messages:
    """Our own catalogs are plain, and loading Babel would take a tenth of the command's time."""

    def joined(lines: str) -> str:
        return str(json.loads(lines.replace('"\n"', "")))

    entries = re.findall(
        f"msgid {_QUOTED}msgstr {_QUOTED}", read_text(_SHIPPED / language / _CATALOG)
    )
    return {joined(key): joined(text) for key, text in entries[1:]}


def _entries(path: Path) -> list[tuple[str, str, int | None]]:
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalog = read_po(io.StringIO(read_text(path)), abort_invalid=True)
    except PoFileError as error:
        raise ValueError(error) from None
    return [
        (str(m.id), str(m.string), m.lineno) for m in catalog if m.id and m.string and not m.fuzzy
    ]
