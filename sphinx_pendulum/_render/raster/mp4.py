"""A moving figure as the H.264 video that PowerPoint and Keynote play."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import av
from av.video.reformatter import VideoReformatter

from sphinx_pendulum._numerics.progress import report
from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.raster.frames import Frames
from sphinx_pendulum._text.numbers import equals

RATE = 30
"""Frames a second."""

_ENCODER = {
    # As sharp as slower presets, and still only about 100 kB a second.
    "preset": "ultrafast",
    "crf": "20",
    # Players guess the colours of a video that does not name them.
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "color_range": "tv",
    # Otherwise the bytes would depend on the number of cores.
    "threads": "1",
}


def mp4_chunks(figure: FigureContent, missing: set[str]) -> Iterator[bytes]:
    """Adds to ``missing`` the characters that it could not show."""
    frames = Frames(figure.whole.panels, figure.language)
    # The index is moved to the front at the end, which takes a real file.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figure.mp4")
        _encode(figure, frames, path)
        missing |= frames.canvas.missing
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")


def _encode(figure: FigureContent, frames: Frames, path: Path) -> None:
    seconds, step = figure.playback.seconds, figure.view.speed / RATE
    count, decimals = max(round(RATE * seconds), 1), max(-math.floor(math.log10(step)), 0)
    pixels, converter = frames.canvas.pixels, VideoReformatter()
    with av.open(str(path), "w", options={"movflags": "+faststart"}) as container:
        container.metadata["comment"] = figure.alt.encode(errors="replace").decode()
        stream = container.add_stream("libx264", RATE, _ENCODER)
        codec = stream.codec_context
        codec.height, codec.width = pixels.shape[:2]
        codec.pix_fmt = "yuv420p"
        for number in range(count):
            # A player holds the last frame, so a figure that does not loop shows its end there.
            is_end = number == count - 1 and not figure.playback.loop
            time = figure.duration if is_end else number * step
            frames.draw(time, equals("t", f"{time:.{decimals}f}\u00a0{figure.time_unit}"))
            frame = av.VideoFrame.from_numpy_buffer(pixels, "rgba")
            frame = converter.reformat(frame, format="yuv420p", dst_colorspace="ITU709")
            frame.pts = number
            container.mux(stream.encode(frame))
            report(number / RATE, seconds, "writing the video")
        container.mux(stream.encode())
