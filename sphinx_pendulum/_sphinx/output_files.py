"""Writes, links to and removes the files that figures add to a build's output folder."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from sphinx_pendulum._files import write_atomically, write_problem
from sphinx_pendulum._sphinx.figure_index import DOWNLOADS_FOLDER, IMAGES_FOLDER, all_entries
from sphinx_pendulum._sphinx.log import warn


def write_output(
    outdir: Path | str, name: str, content: bytes | Iterable[bytes], node: nodes.Node | None = None
) -> bool:
    """Writes a file, and returns whether that worked. If not, it warns at ``node``.

    A file that has this content already is left alone, so that make and latexmk see no change.
    """
    path = Path(outdir, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, keep_if_equal=True)
    except OSError as error:
        warn(write_problem(path, error), "output", node)
        return False
    return True


def url_from_page(builder: Builder, path: str) -> str:
    """Returns the URL of a file in the output folder, relative to the page being written."""
    docname = builder.env.docname
    page_url = builder.get_target_uri(docname)
    # A builder that makes a single page gives only an anchor.
    return relative_uri(docname if page_url.startswith("#") else page_url, path)


def remove_output(path: Path) -> None:
    """Removes a file. One that is open in another program is left for a later build to remove."""
    with suppress(OSError):
        path.unlink()


def remove_orphans(app: Sphinx, env: BuildEnvironment) -> None:
    """Removes the files that belong to no figure any more.

    This happens before the pages are written, since an e-book packs whatever lies in its folder.
    """
    wanted = {path for _, entry in all_entries(env) for path in entry.output_paths()}
    for folder in (DOWNLOADS_FOLDER, IMAGES_FOLDER):
        for path in Path(app.outdir, folder).glob("*.*"):
            if f"{folder}/{path.name}" not in wanted:
                remove_output(path)
