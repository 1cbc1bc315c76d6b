"""The files that figures add to a build's output."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._sphinx.cache import digest
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index

DOWNLOADS = "_downloads/pendulum"
IMAGES = "_images/pendulum"
PICTURE, DIAGRAMS = "", "---diagrams"
"""End the names of the still and of the picture in a full explanation. Builders add a suffix."""


def name_files(app: Sphinx, env: BuildEnvironment) -> None:
    """Gives every file a name of its own. Where names clash, all but one get a hash."""
    figures = [
        (page, e) for page, entries in sorted(figure_index(env).items()) for e in entries if e.title
    ]
    # A title that is the very name of the file has the best claim to it, then a chosen one.
    figures.sort(key=lambda pair: (_stem(pair[1].title) != pair[1].title, not pair[1].name))
    owners: dict[str, Entry] = {}
    for _, entry in figures:
        for ending in _endings(entry):
            owners.setdefault(_stem(entry.title) + ending, entry)
    for page, entry in figures:
        for ending in _endings(entry):
            stem, mark = _stem(entry.title), digest(page, entry.title)
            name = stem + ending
            while owners.setdefault(name, entry) is not entry:
                name, mark = f"{stem}-{mark[:6]}{ending}", digest(mark)
            entry.files[ending] = name


def _endings(entry: Entry) -> Iterator[str]:
    yield from (PICTURE, DIAGRAMS)
    yield from (f".{suffix}" for suffix in entry.downloads)


def _stem(title: str) -> str:
    """Safe in a URL, in LaTeX and on any disk. A hash keeps apart what had to be altered."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", title.lower().replace("/", "--"))
    if stem == title.replace("/", "--") and len(stem) <= 100:
        return stem
    return f"{stem[:100].strip('-') or 'figure'}-{digest(title)[:6]}"


def write_output(outdir: Path | str, name: str, content: bytes | Iterable[bytes]) -> None:
    """Leaves an equal file alone, so that make and latexmk see no change."""
    path = Path(outdir, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content, keep_if_equal=True)


def remove_orphans(app: Sphinx, env: BuildEnvironment) -> None:
    """Before writing, since an e-book packs whatever lies in its folder."""
    names = {name for page in figure_index(env).values() for e in page for name in e.files.values()}
    for folder, suffix in ((DOWNLOADS, ""), (IMAGES, ".svg")):
        wanted = {name + suffix for name in names}
        for path in Path(app.outdir, folder).glob("*.*"):
            if path.name not in wanted:
                path.unlink(missing_ok=True)
