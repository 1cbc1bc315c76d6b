"""Records each page's figures in the environment, to prune the cache and to keep outputs fresh."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._sphinx.cache import Cache, digest, fingerprint


@dataclass(frozen=True)
class Entry:
    title: str
    """What the figure's files are named after."""
    cached: frozenset[str]
    signature: str
    """Changes whenever the figure may."""
    downloads: Sequence[str] = ()
    name: str = ""
    numbers: Sequence[Mapping[str, str]] = ()
    """What the role can print, for each run."""
    amounts: Sequence[Mapping[str, float | Sequence[float] | None]] = ()
    """The same in SI and radians, for the role's formulas."""
    quotes: str = ""
    """For an entry that is no figure: the name of the figure that a role quotes."""
    files: dict[str, str] = field(default_factory=dict)
    """The name of each file, by its ending. Filled in once all pages are read."""


def figure_index(env: BuildEnvironment) -> dict[str, list[Entry]]:
    pages: dict[str, list[Entry]] = vars(env).setdefault("pendulum_figure_index", {})
    return pages


def purge(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    figure_index(env).pop(docname, None)


def merge(
    app: Sphinx, env: BuildEnvironment, names: Collection[str], other: BuildEnvironment
) -> None:
    figure_index(env).update(
        {name: entries for name, entries in figure_index(other).items() if name in names}
    )


def stale_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Pages whose figures differ from those last written to this output folder.

    Sphinx misses them when another builder, sharing the doctrees, has already read the change.
    """
    written = {}
    with suppress(OSError, ValueError, TypeError):
        written = dict(json.loads(_receipt(app).read_bytes()))
    if written.get("") != fingerprint():
        return sorted(env.found_docs)  # Sphinx drops its search index when the package changes.
    return [page for page, now in _signatures(env).items() if written.get(page) != now]


def finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    entries = [entry for entries in figure_index(app.env).values() for entry in entries]
    Cache(app.doctreedir).prune({name for entry in entries for name in entry.cached})
    with suppress(OSError):
        _receipt(app).parent.mkdir(exist_ok=True)
        write_atomically(
            _receipt(app), json.dumps({"": fingerprint()} | _signatures(app.env)).encode()
        )


def named_figures(env: BuildEnvironment) -> dict[str, Entry]:
    return {
        e.name: e for _, entries in sorted(figure_index(env).items()) for e in entries if e.name
    }


def _signatures(env: BuildEnvironment) -> dict[str, str]:
    quoted = {name: (e.numbers, e.amounts) for name, e in named_figures(env).items()}
    return {
        page: digest([(e.signature, e.files, quoted.get(e.quotes)) for e in entries])
        for page, entries in figure_index(env).items()
    }


def _receipt(app: Sphinx) -> Path:
    return Path(app.doctreedir, "pendulum", f"written-{digest(app.builder.name, str(app.outdir))}")
