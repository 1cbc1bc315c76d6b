"""Writes a moving figure as the H.264 video that PowerPoint and Keynote play."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import av
from av.video.reformatter import VideoReformatter

from sphinx_pendulum._errors import SetupError, listed
from sphinx_pendulum._numerics.progress import report
from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.raster.frames import FrameDrawer
from sphinx_pendulum._text.numbers import equals
from sphinx_pendulum._units.readable import readable_unit

_FRAMES_PER_SECOND = 30
_CHUNK_BYTES = 65_536

_ENCODERS = {
    # As sharp as slower presets, and still only about 100 kB a second.
    "libx264": {"preset": "ultrafast", "crf": "20"},
    # Builds of PyAV under the LGPL have only this one.
    "libopenh264": {"rc_mode": "off", "qmin": "20", "qmax": "20", "g": "250"},
}
"""The encoders of H.264 with their options, the best first."""

_SHARED_OPTIONS = {
    # Players guess the colours of a video that does not name them.
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "color_range": "tv",
    # Otherwise the bytes would depend on the number of cores.
    "threads": "1",
}


def mp4_chunks(figure: FigureContent, missing_letters: set[str]) -> Iterator[bytes]:
    """Yields the file in pieces, and adds the letters that it lacks to ``missing_letters``."""
    encoder = _encoder()
    drawer = FrameDrawer(figure.whole.panels, figure.language)
    # The index is moved to the front at the end, which takes a real file.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figure.mp4")
        _encode(figure, drawer, path, encoder)
        missing_letters |= drawer.missing_letters
        with path.open("rb") as file:
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")


def _encoder() -> str:
    """Returns the name of the best encoder of H.264 that this PyAV has."""
    for name in _ENCODERS:
        if name in av.codecs_available:
            return name
    raise SetupError(
        f"the format mp4 needs {listed(_ENCODERS, 'or')}, and this build of PyAV has neither."
        " Install one that has: pip install --force-reinstall --only-binary av av"
    )


def _encode(figure: FigureContent, drawer: FrameDrawer, path: Path, encoder: str) -> None:
    """Draws every frame, and writes the video to ``path``."""
    seconds = figure.playback.seconds
    frame_count = max(round(_FRAMES_PER_SECOND * seconds), 1)
    time_step = figure.view.speed_for(figure.duration) / _FRAMES_PER_SECOND
    unit = readable_unit(figure.duration, figure.time_unit)
    clock_decimals = max(-math.floor(math.log10(time_step / unit.size)), 0)
    pixels = drawer.bitmap.pixels
    reformatter = VideoReformatter()
    with av.open(str(path), "w", options={"movflags": "+faststart"}) as container:
        container.metadata["comment"] = figure.alt.encode(errors="replace").decode()
        options = _ENCODERS[encoder] | _SHARED_OPTIONS
        stream = container.add_stream(encoder, _FRAMES_PER_SECOND, options)
        codec = stream.codec_context
        codec.height, codec.width = pixels.shape[:2]
        codec.pix_fmt = "yuv420p"
        for index in range(frame_count):
            # A player holds the last frame, so a figure that does not loop shows its end there.
            is_held = index == frame_count - 1 and not figure.playback.loop
            time = figure.duration if is_held else index * time_step
            reading = f"{(figure.start + time) / unit.size:.{clock_decimals}f}\u00a0{unit.text}"
            drawer.draw(time, equals("$t$", reading))
            frame = av.VideoFrame.from_numpy_buffer(pixels, "rgba")
            frame = reformatter.reformat(frame, format="yuv420p", dst_colorspace="ITU709")
            frame.pts = index
            container.mux(stream.encode(frame))
            report(index / _FRAMES_PER_SECOND, seconds, "writing the video")
        # Without a frame, the encoder hands out those that it still holds.
        container.mux(stream.encode())
