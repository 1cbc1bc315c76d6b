"""The chaotic preset as a video 1280 px wide, beside Matplotlib's at 480 px; and long videos."""

import shutil
import sys
import tempfile
from pathlib import Path

import peer
from measuring import command, python


def measure():
    if not shutil.which("ffmpeg"):
        sys.exit("The mp4 peer needs ffmpeg. Install it and run this again.")
    with tempfile.TemporaryDirectory() as name:
        video = Path(name, "a.mp4")

        def ours(*options, output=video, repeat=1):
            return command("double-pendulum", "chaotic", *options, "-o", output, repeat=repeat)

        theirs = python(peer.__file__, "mp4", video, repeat=2)
        print(f"{'':24}{'CPU s':>8}{'ratio':>7}{'peak MB':>9}{'file MB':>9}")
        _row("SciPy and Matplotlib", theirs, theirs, video)
        _row("ours, with portrait", ours(repeat=2), theirs, video)
        _row("ours, motion alone", ours("plots=none", repeat=2), theirs, video)
        picture = video.with_suffix(".png")
        _row("ours, PNG", ours(output=picture, repeat=2), theirs, picture)
        # The same run, slowed down, so that only the video grows.
        _row("ours, 200 s of video", ours("speed=0.1"), theirs, video)


def _row(title, usage, theirs, path):
    print(
        f"{title:24}{usage.cpu:8.2f}{usage.cpu / theirs.cpu:7.2f}{usage.megabytes:9.0f}"
        f"{path.stat().st_size / 1e6:9.2f}",
        flush=True,
    )
