"""Keeps a list of each page's figures in Sphinx's environment.

An incremental build reads only the pages that changed. This index is how it still knows every
figure of the site: to name their files, to quote their numbers, and to delete the files and cache
entries that no figure uses. "The role" is ``:pendulum:``, which quotes a figure's values in prose.
A still is a static picture of a figure.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._request.request import Request

DOWNLOADS_FOLDER = "_downloads/pendulum"
"""The folder of a site that holds the files of the option ``download``."""
IMAGES_FOLDER = "_images/pendulum"
"""The folder of a site that holds the stills of e-books and printed HTML."""
_ATTRIBUTE = "pendulum_figure_index"
"""The attribute of Sphinx's environment that holds the index."""


@dataclass(frozen=True)
class Entry:
    """What the build remembers of one figure, or of one use of the role."""

    title: str
    """What the figure's files are named after. It is empty for a use of the role."""
    cached: frozenset[str]
    """The names of the entries in the cache that the figure needs."""
    signature: str
    """A text that changes whenever the figure may have changed."""
    downloads: Sequence[str] = ()
    """The formats that readers can download, such as ``csv``."""
    name: str = ""
    """The figure's option ``name``, as docutils normalises it."""
    numbers: Sequence[Mapping[str, str]] = ()
    """The texts that the role can print, by name, for each run."""
    amounts: Sequence[Mapping[str, float | Sequence[float] | None]] = ()
    """The same values in SI units and radians, for the role's formulas."""
    request: Request | None = None
    """The request of a figure that has a name, from which the role finds any instant."""
    quotes: str = ""
    """The name of the figure that a use of the role quotes. It is empty for a figure."""
    files: dict[str, str] = field(default_factory=dict)
    """The name of each file by its ending, such as ``.csv``. It is filled in once all pages are
    read."""
    unwritten: set[str] = field(default_factory=set)
    """The endings of the files that this build could not write, so that the next tries again."""

    def output_paths(self) -> Iterator[str]:
        """Yields the paths within a site at which the figure's files may lie."""
        for name in self.files.values():
            yield f"{DOWNLOADS_FOLDER}/{name}"
            yield f"{IMAGES_FOLDER}/{name}.svg"


def figure_index(env: BuildEnvironment) -> dict[str, list[Entry]]:
    """Returns the entries of each page by its docname. Changes to the result are kept."""
    if not hasattr(env, _ATTRIBUTE):
        setattr(env, _ATTRIBUTE, {})
    index: dict[str, list[Entry]] = getattr(env, _ATTRIBUTE)
    return index


def all_entries(env: BuildEnvironment) -> Iterator[tuple[str, Entry]]:
    """Yields every entry with its docname, in an order that is the same in every build."""
    index = figure_index(env)
    for docname in sorted(index):
        for entry in index[docname]:
            yield docname, entry


def named_figures(env: BuildEnvironment) -> dict[str, Entry]:
    """Returns the figures that have a name, by that name."""
    return {entry.name: entry for _, entry in all_entries(env) if entry.name}


def forget_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    """Drops the entries of a page that was removed, or that is about to be read again."""
    figure_index(env).pop(docname, None)


def merge_pages(
    app: Sphinx, env: BuildEnvironment, docnames: Collection[str], worker_env: BuildEnvironment
) -> None:
    """Takes over the entries of the pages that a parallel worker has read."""
    for docname, entries in figure_index(worker_env).items():
        if docname in docnames:
            figure_index(env)[docname] = entries


def cache_of(env: BuildEnvironment) -> FolderCache:
    """Returns the site's cache, which lies beside the doctrees."""
    return FolderCache(Path(env.doctreedir, "pendulum"))


def prune_cache(app: Sphinx, error: Exception | None) -> None:
    """Removes from the cache whatever no figure needs, after a build that succeeded."""
    if not error:
        needed = {name for _, entry in all_entries(app.env) for name in entry.cached}
        cache_of(app.env).prune(needed)
