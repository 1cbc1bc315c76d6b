"""The chaotic double pendulum in dynamics, beside SymPy's LagrangesMethod; and each preset."""

import tempfile
from pathlib import Path
from textwrap import indent

from measuring import command, gzipped, python

from sphinx_pendulum._systems import SYSTEMS

LAW = """\
start theta1 = {:.9f}°, theta2 = -10°
anchor top at=(0, 0)
mass a at=(sin(theta1), -cos(theta1))
mass b at=(a.x + sin(theta2), a.y - cos(theta2))
rod top a
rod a b
"""


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peer = python(Path(__file__).with_name("lagrange_peer.py"), folder / "a.mp4", repeat=2).cpu
        (folder / "law.txt").write_text(LAW.format(120), "utf-8")
        arguments = ["duration=20", "plots=none", "--body", folder / "law.txt"]
        ours = command("dynamics", *arguments, "-o", folder / "a.svg", repeat=5).cpu
        few, many = (_site(folder / str(count), count) for count in (2, 22))
        print(f"SymPy, SciPy and matplotlib to mp4: {peer:.2f} s")
        for title, cpu in (("The command", ours), ("One more figure", (many - few) / 20)):
            print(f"{title}: {cpu:.2f} s, {peer / cpu:.1f} times less", flush=True)
        for preset in SYSTEMS["dynamics"].presets:
            usage = command("dynamics", preset, "-o", page := folder / "page.html", repeat=2)
            print(f"{preset:20}{usage.cpu:6.2f} s{usage.megabytes:6.0f} MB{gzipped(page):6.0f} kB")


def _site(folder, count):
    """Each text differs, so that each figure is derived anew."""
    folder.mkdir()
    (folder / "conf.py").write_text("extensions = ['sphinx_pendulum']")
    head = ".. dynamics::\n   :duration: 20\n   :plots: none\n\n"
    figures = (head + indent(LAW.format(120 + n * 1e-9), "   ") for n in range(count))
    (folder / "index.rst").write_text("\n".join(figures), "utf-8")
    builds = (python("-m", "sphinx", "-W", "-q", folder, folder / f"_{n}") for n in range(2))
    return min(build.cpu for build in builds)
