"""Writes the files that a figure's option ``download`` asks for into an HTML site."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from docutils import nodes
from sphinx.builders import Builder

from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._pipeline.cache import digest, fingerprint
from sphinx_pendulum._render.html.downloads import download_links
from sphinx_pendulum._render.markup import to_html
from sphinx_pendulum._sphinx.figure_index import DOWNLOADS_FOLDER, Entry
from sphinx_pendulum._sphinx.log import inform, warn
from sphinx_pendulum._sphinx.output_files import remove_output, url_from_page, write_output


def write_downloads(builder: Builder, node: nodes.Node, entry: Entry, figure: Figure) -> str:
    """Writes the files, and returns the HTML that links to them. Warnings point to ``node``."""
    base_url = builder.config.html_baseurl.rstrip("/")
    earlier_problem_count = len(figure.problems)
    links = {}
    embed_urls = {}
    for suffix in entry.downloads:
        ending = f".{suffix}"
        if ending in entry.unwritten:
            continue
        file_name = entry.files[ending]
        path = f"{DOWNLOADS_FOLDER}/{file_name}"
        if _write_download(builder, node, path, figure, suffix):
            links[suffix] = url_from_page(builder, path)
            embed_urls[suffix] = f"{base_url}/{path}" if base_url else file_name
        else:
            entry.unwritten.add(ending)
    for problem in figure.problems[earlier_problem_count:]:
        warn(problem, problem.kind, node)
    return to_html(download_links(figure, links, embed_urls)) if links else ""


def _write_download(
    builder: Builder, node: nodes.Node, path: str, figure: Figure, suffix: str
) -> bool:
    """Writes the figure in one format, and returns whether that worked."""
    try:
        if suffix == "mp4":
            with reporting(lambda text: inform(text, node)):
                return _write_video(builder, node, path, figure)
        return write_output(builder.outdir, path, figure.chunks(suffix), node)
    except SetupError as error:
        figure.warn(Problem(f"download: {error}"))
        # A file from an earlier build would show another figure.
        remove_output(Path(builder.outdir, path))
        return False


def _write_video(builder: Builder, node: nodes.Node, path: str, figure: Figure) -> bool:
    """Writes the video unless it is up to date, and returns whether it shows this figure now.

    Encoding is slow. So a receipt, a small file beside the doctrees, holds a hash of the figure and
    of the video's size and modification time. The video is up to date if that hash still matches.
    """
    video_path = Path(builder.outdir, path)
    receipt_path = Path(builder.doctreedir, "pendulum-videos", digest(str(video_path)))
    chunks = figure.chunks("mp4")  # Nothing is encoded until these are read.
    earlier_problem_count = len(figure.problems)
    # The SVG holds all that the video shows, translated labels too, and is quick to make.
    content_digest = digest(fingerprint(), figure.svg())

    def current_receipt() -> bytes:
        status = video_path.stat()
        return digest(content_digest, status.st_size, status.st_mtime_ns).encode()

    with suppress(OSError):
        if receipt_path.read_bytes() == current_receipt():
            return True
    if not write_output(builder.outdir, path, chunks, node):
        return False
    # A video that gave a warning, as for letters with no font, gets no receipt. The next build then
    # tries again.
    if len(figure.problems) == earlier_problem_count:
        with suppress(OSError):
            receipt_path.parent.mkdir(exist_ok=True)
            write_atomically(receipt_path, current_receipt())
    return True
