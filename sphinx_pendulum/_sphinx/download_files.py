"""Writes the files that the option ``download`` asks for."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from sphinx_pendulum._errors import FigureWarning, SetupError
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._render.html.downloads import downloads
from sphinx_pendulum._render.markup import to_html
from sphinx_pendulum._sphinx.cache import digest, fingerprint
from sphinx_pendulum._sphinx.figure_index import Entry
from sphinx_pendulum._sphinx.files import DOWNLOADS, write_output

_logger = logging.getLogger(__name__)


def write_downloads(builder: Builder, node: nodes.Node, entry: Entry, figure: Figure) -> str:
    """Returns the HTML that links to them."""
    page = builder.get_target_uri(builder.env.docname)
    page = builder.env.docname if page.startswith("#") else page
    base = builder.config.html_baseurl.rstrip("/")
    known, links, addresses = len(figure.warnings), {}, {}
    for suffix in entry.downloads:
        if not (name := entry.files.get(f".{suffix}")):
            continue
        path = f"{DOWNLOADS}/{name}"
        try:
            if suffix == "mp4":
                with reporting(lambda text: _logger.info("%s", text, location=node)):
                    _write_video(builder, path, figure)
            else:
                write_output(builder.outdir, path, figure.chunks(suffix))
        except SetupError as error:
            figure.warn(FigureWarning(f"download: {error}"))
            Path(builder.outdir, path).unlink(missing_ok=True)
            # The next build misses this name, so it writes the page and tries again.
            del entry.files[f".{suffix}"]
            continue
        links[suffix] = relative_uri(page, path)
        addresses[suffix] = f"{base}/{path}" if base else name
    for warning in figure.warnings[known:]:
        _logger.warning("%s", warning, location=node, type="pendulum", subtype=warning.kind)
    return to_html(downloads(figure, links, addresses)) if links else ""


def _write_video(builder: Builder, path: str, figure: Figure) -> None:
    """Encoding is slow, so a receipt tells whether the file already shows this figure."""
    video = Path(builder.outdir, path)
    receipt = Path(builder.doctreedir, "pendulum", f"video-{digest(str(video))}")
    chunks, known = figure.chunks("mp4"), len(figure.warnings)
    # The SVG holds all that the video shows, translated labels too, and is quick to make.
    shown = digest(fingerprint(), figure.svg())

    def state() -> bytes:
        status = video.stat()
        return digest(shown, status.st_size, status.st_mtime_ns).encode()

    with suppress(OSError):
        if receipt.read_bytes() == state():
            return
    write_output(builder.outdir, path, chunks)
    # A video that lacks letters is made again, since their font may have come.
    if len(figure.warnings) == known:
        with suppress(OSError):
            write_atomically(receipt, state())
