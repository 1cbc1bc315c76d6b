"""Finds the pages that must be written again, though Sphinx takes them to be up to date.

Sphinx misses a change that another builder, sharing the doctrees, has already read. Nor does it
know that a figure's file is gone, or that a page quotes the values of a figure on another page. So
each build leaves a receipt, a JSON file with a hash of each page's figures, and the next build into
that folder compares the hashes.
"""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._pipeline.cache import digest, fingerprint
from sphinx_pendulum._sphinx.figure_index import Entry, figure_index, named_figures

_PACKAGE_KEY = ""
"""The receipt holds the fingerprint of this package under this key, which is no page's name."""


def find_stale_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Returns the pages whose figures or files differ from those last written to this folder."""
    written = {}
    with suppress(OSError, ValueError, TypeError):
        written = dict(json.loads(_receipt_path(app).read_bytes()))
    if written.get(_PACKAGE_KEY) != fingerprint():
        return sorted(env.found_docs)  # Sphinx drops its search index when the package changes.
    signatures = _page_signatures(app)
    return [docname for docname in signatures if written.get(docname) != signatures[docname]]


def record_written_pages(app: Sphinx, error: Exception | None) -> None:
    """Writes the receipt, after a build that succeeded."""
    if error:
        return
    path = _receipt_path(app)
    # Without a receipt the next build writes every page, which costs only time.
    with suppress(OSError):
        receipt = {_PACKAGE_KEY: fingerprint(), **_page_signatures(app)}
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, json.dumps(receipt).encode())


def _page_signatures(app: Sphinx) -> dict[str, str]:
    """Returns for each page a digest of its figures, their files and the numbers that it quotes."""
    figures = named_figures(app.env)

    def quoted_by(use: Entry) -> object:
        figure = figures.get(use.quotes)
        if not figure:
            return None
        # The value at an instant, at(x, 1), can change while all the figure's other values stay.
        return figure.numbers, figure.amounts, figure.signature if "," in use.signature else ""

    def state_of(entry: Entry) -> object:
        file_sizes = [_file_size(Path(app.outdir, path)) for path in entry.output_paths()]
        return entry.signature, entry.files, file_sizes, sorted(entry.unwritten), quoted_by(entry)

    return {
        docname: digest([state_of(entry) for entry in entries])
        for docname, entries in figure_index(app.env).items()
    }


def _file_size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def _receipt_path(app: Sphinx) -> Path:
    return Path(app.doctreedir, "pendulum", f"written-{digest(app.builder.name, str(app.outdir))}")
