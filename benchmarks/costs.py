"""Each preset as a standalone page, beside the chaotic pendulum, and how costs grow."""

import tempfile
from pathlib import Path

from measuring import command, gzipped

from sphinx_pendulum._systems import SYSTEMS

_MESH = "mesh m size=2 count=20 m=20g k=20 length=0.03 pluck=0.4 amplitude=0.3"
_CHAIN = "anchor l at=(0, 0)\nanchor r at=(2, 0)\nchain c l r count={} harmonic=1 amplitude=-0.5"
# Two weights, four forces from links, two drags and two velocities.
_TEN_ARROWS = """anchor left at=(0, 0)
anchor right at=(3, 0)
mass a at=(0.6, -0.8)
mass b at=(1.9, -0.9)
rod left a
spring a b k=30
spring b right k=30"""
_TRIPLE_PENDULUM = """anchor top at=(0, 0)
mass a at=(0.5, -0.85)
mass b at=(1.2, -1.55)
mass c at=(2, -2.1)
rod top a
rod a b
rod b c"""


def measure():
    with tempfile.TemporaryDirectory() as folder:
        page, body = Path(folder, "page.html"), Path(folder, "body.txt")
        peer = command("double-pendulum", "chaotic", "-o", page, repeat=3)

        def row(title, *arguments, repeat=1):
            usage = command(*arguments, "-o", page, repeat=repeat)
            figures = f"{usage.cpu:6.2f} s{usage.cpu / peer.cpu:6.1f} ×{usage.megabytes:6.0f} MB"
            print(f"{title:40}{figures}{gzipped(page):8.0f} kB", flush=True)
            return usage

        def growth(what, small, large):
            time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
            print(f"  {what}: {time:.1f} times the CPU, {memory:.1f} times the memory")

        def gentle_mesh(count, keys):
            """Both sizes have the same spacing and a gentle start, so they take the same steps."""
            size = f"size={(count - 1) / 10} count={count}"
            body.write_text(f"mesh m {size} m=20g k=20 length=0.03 harmonic=1 amplitude=0.1 {keys}")
            arguments = "mechanism", "g=0", "duration=1", "--body", body
            return row(f"a {count} × {count} mesh for 1 s {keys}", *arguments)

        row("spring-mass", "spring-mass", repeat=3)
        row("pendulum", "pendulum", repeat=3)
        for preset in ("period-doubling", "chaotic"):
            row(f"pendulum {preset}", "pendulum", preset, repeat=2)
        row("a map of flips", "double-pendulum", "chaotic", "plots=flips", repeat=2)
        row("a response curve", "dynamics", "duffing", "plots=response", repeat=2)
        for preset in ("lagrange-points", "liouville"):
            row(f"dynamics {preset}", "dynamics", preset, repeat=2)
        for preset in SYSTEMS["mechanism"].presets:
            row(f"mechanism {preset}", "mechanism", preset, repeat=3)
        body.write_text(_TEN_ARROWS)
        arrows = "mechanism", "show=forces velocity", "drag=1", "--body", body
        row("ten labelled arrows", *arrows, repeat=3)
        body.write_text(_TRIPLE_PENDULUM)
        arrows = "mechanism", "show=forces velocity", "--body", body
        row("eleven labelled arrows, undamped", *arrows, repeat=3)
        growth(
            "ten times the duration",
            peer,
            row("chaotic for 200 s", "double-pendulum", "chaotic", "duration=200"),
        )
        fans = [
            row(f"a fan of {n}", "double-pendulum", "chaos-fan", f"fan={n}", repeat=2)
            for n in (100, 1000)
        ]
        growth("ten times the fan", *fans)
        chains = []
        for rods in (50, 100):
            body.write_text(_CHAIN.format(rods - 1))
            chains.append(row(f"a chain of {rods} rods for 10 s", "mechanism", "--body", body))
        growth("twice the rods", *chains)
        body.write_text(_MESH)
        row("a 20 × 20 mesh for 10 s", "mechanism", "g=0", "--body", body, repeat=3)
        for keys, name in (("", "springs"), ("radius=2cm", "springs and balls")):
            growth(f"four times the {name}", *(gentle_mesh(count, keys) for count in (30, 60)))
