"""The presets with contact and friction, and the errors of four problems beside pymunk's."""

import csv
import json
import math
import tempfile
from pathlib import Path

import contact_peer
from measuring import command, gzipped

from sphinx_pendulum import render

PRESETS = {
    "mechanism": ["incline", "atwood", "table-pulley", "stacked-blocks", "loop", "bowling-ball"],
    "dynamics": ["dome", "ladder", "stick-slip"],
}
G = 9.81
THROWN_BLOCK = """incline ramp angle=20° length=4
block crate on=ramp along=1 speed=3 mu=0.5"""
BOWLING_BALL = "wheel ball on=floor along=0 radius=0.1 shape=ball speed=5 omega=0 mu=0.2"
DOME = """start x = 0, y = 1, x' = 0.2
mass puck at=(x, y)
constraint N: sqrt(x^2 + y^2) >= 1"""
BOUNCING_BALL = """start y = 1
mass ball at=(0, y)
constraint N: y >= 0 bounce=0.7"""


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        page = folder / "page.html"
        chaotic = command("double-pendulum", "chaotic", "-o", page, repeat=3).cpu
        for system, presets in PRESETS.items():
            for preset in presets:
                cpu = command(system, preset, "-o", page, repeat=3).cpu
                print(f"{preset:20}{cpu:6.2f} s{cpu / chaotic:6.1f} ×{gzipped(page):6.0f} kB")
        _compare(folder)


def _compare(folder):
    def last_row(system, body, **options):
        figure = render(system, {"g": G, **options}, body)
        figure.save(folder / "run.csv")
        figure.save(folder / "run.json")
        with (folder / "run.csv").open(encoding="utf-8-sig") as file:
            *_, row = csv.DictReader(file)
        events = json.loads((folder / "run.json").read_text("utf-8"))["events"]
        return {name.split()[0]: float(value) for name, value in row.items()}, events

    def report(title, truth, ours, peer):
        print(f"{title:48}ours {abs(ours - truth):8.0e}   pymunk {abs(peer - truth):8.0e}")

    slope = math.radians(20)
    report(
        "Where a block thrown uphill stops, in m",
        9 / (2 * G * (math.sin(slope) + 0.5 * math.cos(slope))),
        last_row("mechanism", THROWN_BLOCK, duration=2)[0]["crate.along"] - 1,
        contact_peer.thrown_block(slope, speed=3, mu=0.5),
    )
    report(
        "The speed at which a bowling ball rolls, in m/s",
        5 * 5 / 7,
        last_row("mechanism", BOWLING_BALL, duration=2)[0]["ball.vx"],
        contact_peer.bowling_ball(speed=5, mu=0.2),
    )
    leaves = last_row("dynamics", DOME, duration=2)[1][0]["t"]
    report(
        "The height at which a puck leaves a dome, in m",
        2 / 3 + 0.2**2 / (3 * G),
        last_row("dynamics", f"{DOME}\nstop when t >= {leaves!r}", duration=2)[0]["y"],
        contact_peer.dome(speed=0.2),
    )
    report(
        "When a bouncing ball comes to rest, in s",
        math.sqrt(2 / G) * 1.7 / 0.3,
        last_row("dynamics", BOUNCING_BALL, duration=4)[1][-1]["t"],
        contact_peer.bouncing_ball(bounce=0.7),
    )
