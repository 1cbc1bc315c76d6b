"""Names the files of all figures, so that no two clash and each keeps its address.

A file's name is a stem, made from the figure's title, and an ending that tells what it holds.
"""

from __future__ import annotations

import re

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._files import is_reserved
from sphinx_pendulum._pipeline.cache import digest
from sphinx_pendulum._sphinx.figure_index import Entry, all_entries

STILL_ENDING = ""
"""Ends the name of a figure's still. A builder adds the suffix of its format."""
DIAGRAMS_ENDING = "---diagrams"
"""Ends the name of the picture in a full explanation. A builder adds the suffix of its format."""
_LONGEST_STEM = 100
"""The readable part of a stem has at most this many characters."""
_HASH_LENGTH = 6
"""A hash in a file's name has this many characters."""


def name_files(app: Sphinx, env: BuildEnvironment) -> None:
    """Fills in the ``files`` of every figure. Where names clash, all but one get a hash."""
    figures = [(docname, entry) for docname, entry in all_entries(env) if entry.title]
    figures.sort(key=lambda figure: _rank_of_claim(figure[1]))
    # Plain names are given out first, so that a name with a hash can never take one away.
    owners: dict[str, Entry] = {}
    for _, entry in figures:
        entry.unwritten.clear()  # This build tries them again.
        for ending in _endings(entry):
            owners.setdefault(_stem(entry.title) + ending, entry)
    for docname, entry in figures:
        stem = _stem(entry.title)
        for ending in _endings(entry):
            name = stem + ending
            hashed = digest(docname, entry.title)
            while owners.setdefault(name, entry) is not entry:
                name = f"{stem}-{hashed[:_HASH_LENGTH]}{ending}"
                hashed = digest(hashed)
            entry.files[ending] = name


def _rank_of_claim(entry: Entry) -> tuple[bool, bool]:
    """Returns the sort key that decides which figure gets a name that several want.

    Titles that are valid stems as they stand come first, and among equals those that an author
    chose.
    """
    is_altered = _stem(entry.title) != entry.title
    is_automatic = not entry.name
    return is_altered, is_automatic


def _endings(entry: Entry) -> list[str]:
    return [STILL_ENDING, DIAGRAMS_ENDING, *(f".{suffix}" for suffix in entry.downloads)]


def _stem(title: str) -> str:
    """Returns a form of the title that is safe in a URL, in LaTeX and on any disk.

    A title that has to be altered gets a hash, so that different titles stay different.
    """
    flat_title = title.replace("/", "--")
    stem = re.sub(r"[^a-z0-9_-]+", "-", flat_title.lower())
    if stem == flat_title and len(stem) <= _LONGEST_STEM and not is_reserved(stem):
        return stem
    readable_part = stem[:_LONGEST_STEM].strip("-") or "figure"
    return f"{readable_part}-{digest(title)[:_HASH_LENGTH]}"
