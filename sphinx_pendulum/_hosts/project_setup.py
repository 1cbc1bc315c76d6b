"""Copies the Pandoc filter or the MyST plugin into a project, and names it in the configuration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._files import write_atomically, write_problem
from sphinx_pendulum._systems import SYSTEMS

FILTER = "sphinx-pendulum.lua"
PLUGIN = "sphinx-pendulum.mjs"
HOSTS = ("quarto", "pandoc", "jupyter-book")

_QUARTO_ENTRY = f"{{at: pre-ast, path: {FILTER}}}"
"""Quarto numbers only the figures that exist before it reads the document's structure."""
_PROJECT_KEY = re.compile(r"^project: *(?:#.*)?\n(?=(?: *(?:#.*)?\n)*( +)[^\s#])", re.MULTILINE)
"""Matches the line that opens the project's settings. The group is their indentation."""
_UNUSUAL_YAML = re.compile(r"[\0\r]|^\{|\n(---|\.\.\.)|\A(?: *(?:#.*)?\n)* +[^\s#]", re.MULTILINE)
"""Matches where no line can be added: UTF-16, JSON, a document's end, or an indented document."""


def set_up(host: str, folder: Path) -> Iterator[str]:
    """Sets up the project in a folder, and yields sentences on what is done and what is left."""
    if host == "jupyter-book" and not (folder / "myst.yml").is_file():
        raise SetupError(
            'there is no myst.yml here. Go to the book\'s folder, or run "jupyter book init" first.'
        )
    name = PLUGIN if host == "jupyter-book" else FILTER
    _write(folder / name, shipped_text(name).encode())
    yield f"Wrote {name}."
    if host == "pandoc":
        yield f"Give pandoc the option --lua-filter {FILTER}."
    elif host == "quarto":
        other_name = folder / "_quarto.yaml"
        settings = other_name if other_name.is_file() else folder / "_quarto.yml"
        yield _add_to_settings(settings, "filters", _QUARTO_ENTRY, FILTER)
    else:
        yield _add_to_settings(folder / "myst.yml", "plugins", PLUGIN, PLUGIN)


def shipped_text(name: str) -> str:
    """Returns the text of the filter or the plugin, with the directives' names filled in."""
    package = "pandoc" if name == FILTER else "myst"
    text = (Path(__file__).parent / package / name).read_text("utf-8")
    return text.replace("@SYSTEMS@", " ".join(SYSTEMS))


def advice_if_outdated(copy: Path, name: str) -> list[str]:
    """Returns a sentence if a project's copy of the filter or the plugin is not this release's."""
    if copy.read_text("utf-8-sig", "replace") == shipped_text(name):
        return []
    return [f'{copy} is not from this release. Run "sphinx-pendulum setup" again to renew it.']


def _add_to_settings(path: Path, key: str, entry: str, name: str) -> str:
    """Adds a list with one entry to a YAML file, or else says how to. Returns a sentence on it.

    One line is inserted, since a YAML library would drop the author's comments.
    """
    try:
        original = path.read_bytes().decode("utf-8", "surrogateescape") if path.exists() else ""
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}.") from None
    text = original.removeprefix("\ufeff").replace("\r\n", "\n")
    if re.search(rf"^[^#\n]*{re.escape(name)}", text, re.MULTILINE):
        return f"{path} names it already."

    line = f"{key}: [{entry}]\n"
    project = _PROJECT_KEY.search(text)
    has_key = re.search(rf"""^[^#\n]*\b{key}["']? *:""", text, re.MULTILINE)
    if has_key or _UNUSUAL_YAML.search(text) or (key == "plugins" and not project):
        where = '"project: plugins"' if key == "plugins" else f'"{key}"'
        return f"To finish, add this entry to the list {where} in {path}:\n  - {entry}"
    if project and key == "plugins":
        text = f"{text[: project.end()]}{project[1]}{line}{text[project.end() :]}"
    else:
        text = f"{text.rstrip()}\n{line}".lstrip("\n")
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    _write(path, text.encode("utf-8", "surrogateescape"))
    return f"Added this line to {path}: {line.strip()}"


def _write(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise SetupError(write_problem(path, error)) from None
