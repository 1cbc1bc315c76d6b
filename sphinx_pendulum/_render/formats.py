"""Finds the format of an output file, and checks that a figure can be written in it."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from sphinx_pendulum._errors import SetupError, did_you_mean, missing_extra, quoted, roughly
from sphinx_pendulum._options.shared import FORMATS, View

LONGEST_VIDEO = 600
"""The longest time that a video may play, in seconds."""

RASTER_FORMATS = {"png": ["matplotlib"], "mp4": ["matplotlib", "av"]}
"""The formats of the extra ``video``, and the libraries that each needs."""


def format_of(path: Path) -> str:
    """Returns the format that a file's suffix names. Raises ``SetupError`` for an unknown one."""
    suffix = path.suffix.lower().lstrip(".")
    if suffix not in FORMATS:
        raise SetupError(
            f"{quoted(path.name)} does not end in a known format.{did_you_mean(suffix, FORMATS)}"
            f" Allowed: {', '.join(f'.{known}' for known in FORMATS)}."
        )
    return suffix


def check_format(suffix: str, view: View, duration: float) -> None:
    """Raises ``SetupError`` if such a figure cannot be written in this format."""
    libraries = RASTER_FORMATS.get(suffix, [])
    if not all(find_spec(library) for library in libraries):
        raise missing_extra(f"the format {suffix}", "video")
    if suffix != "mp4":
        return
    if view.still:
        raise SetupError("still leaves no motion for a video. Use png, or leave still out.")
    seconds = duration / view.speed_for(duration)
    if seconds > LONGEST_VIDEO + 1e-6:
        raise SetupError(
            f"the video would play for {roughly(seconds, 6)} s. Allowed: up to {LONGEST_VIDEO} s."
            " Use a shorter duration or a higher speed."
        )
