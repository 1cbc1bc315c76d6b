"""The chaotic preset (20 s, 480 px, trail), by us and by the usual tools."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import peer
import sites
from measuring import command, gzipped, python

# Until the tools' paths part for numerical reasons, what differs is the drawing.
TIMES = np.linspace(0, 15, 15001)
ROUNDS = 5


def measure():
    if not shutil.which("ffmpeg"):
        sys.exit("The mp4 peer needs ffmpeg. Install it and run this again.")
    true, frames = peer.bobs(TIMES, 1e-13)[1], np.arange(0, 15.01, 1 / peer.RATE)
    keyframes = peer.bobs(frames)[1]
    held = np.abs(keyframes[(TIMES * peer.RATE + 0.5).astype(int)] - true).max() * peer.SCALE
    joined = np.abs(np.interp(TIMES, frames, keyframes) - true).max() * peer.SCALE
    print(f"{'':24}{'CPU s':>8}{'peak MB':>9}{'gzip kB':>9}{'error px':>10}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for route, error in (("mp4", held), ("jshtml", held), ("drawsvg", joined)):
            path = folder / f"peer.{route}"
            usage = python(peer.__file__, route, path, repeat=1 if route == "jshtml" else 3)
            _row(f"SciPy and {route}", usage, path, error)
        for title, file, plots in [
            ("ours, motion alone", "alone.svg", "none"),
            ("ours, with portrait", "portrait.svg", "phase"),
            ("ours, page with player", "page.html", "phase"),
        ]:
            arguments = ["double-pendulum", "chaotic", f"plots={plots}", "-o", folder / file]
            usage = command(*arguments, repeat=7)
            _row(title, usage, folder / file, _our_error(folder / "alone.svg", true))
        rounds = [_ratios_to_mp4(folder) for _ in range(ROUNDS)]
    titles = ("The command", "One more figure in a build")
    for title, ratios in zip(titles, zip(*rounds, strict=True), strict=True):
        spread = f"{min(ratios):.0f} to {max(ratios):.0f}"
        print(f"{title} takes {statistics.median(ratios):.1f} times less CPU than mp4 ({spread}).")


def _ratios_to_mp4(folder):
    """The command's ratio and one more figure's, timed on either side of the peer.

    A shared machine changes its speed within seconds. The least of several runs would favour the
    shorter one, so the command's time is a mean.
    """
    arguments = ["double-pendulum", "chaotic", "plots=none", "-o", folder / "alone.svg"]
    ours = statistics.mean(command(*arguments).cpu for _ in range(7))
    mp4 = python(peer.__file__, "mp4", folder / "peer.mp4").cpu
    return mp4 / ours, mp4 / sites.one_more_figure()


def _row(title, usage, path, error):
    print(
        f"{title:24}{usage.cpu:8.2f}{usage.megabytes:9.0f}{gzipped(path):9.1f}{error:10.2f}",
        flush=True,
    )


def _our_error(path, true):
    """Plays the file's two rotations as SMIL does."""
    root = ElementTree.parse(path).getroot()
    rod = float(root.findall(".//*[@class='pendulum-bob']")[0].get("cy"))
    rod *= float(root.get("width")) / float(root.get("viewBox").split()[2])
    tracks = [
        np.array(t.get("values").split(";"), float) for t in root.iterfind(".//*[@type='rotate']")
    ]
    turns = np.cumsum([np.interp(TIMES, np.linspace(0, 20, len(t)), t) for t in tracks], axis=0)
    return rod * np.abs((-1j * np.exp(-1j * np.radians(turns))).sum(axis=0) - true).max()
