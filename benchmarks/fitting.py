"""A fit of four numbers to 1000 rows, beside solve_ivp inside least_squares; and large files."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from fit_peer import angles
from measuring import command, gzipped, python

TRUTH = {"l": 0.25, "damping": 0.005, "theta": 1.0, "omega": 0.5}


def measure():
    with tempfile.TemporaryDirectory() as name:
        data, record, page = (Path(name, file) for file in ("data.csv", "fit.json", "fit.html"))

        def ours(length, output=record, repeat=3):
            options = [f"data={data}", f"l={length}", "theta=50", f"fit={' '.join(TRUTH)}"]
            return command("pendulum", *options, "-o", output, repeat=repeat)

        _write(data, 1000)
        for title, length, windows in (("1 % off", 0.2525, 1), ("30 % off", 0.325, 5)):
            arguments = [Path(__file__).with_name("fit_peer.py"), data, length, windows]
            peer, own = python(*arguments, repeat=3), ours(length)
            theirs = json.loads(subprocess.check_output([sys.executable, *map(str, arguments)]))
            found = json.loads(record.read_text())["fit"].values()
            apart = max(
                abs(one["value"] - other) / one["error"]
                for one, other in zip(found, theirs, strict=True)
            )
            print(
                f"A guess {title}: {own.cpu:.2f} s against {peer.cpu:.2f} s, a ratio of"
                f" {own.cpu / peer.cpu:.2f}. The answers differ by {apart:.0e} standard errors.",
                flush=True,
            )
        for rows in (1000, 50_000, 200_000):
            _write(data, rows)
            usage = ours(0.325, page, repeat=1)
            print(
                f"{rows:7} rows{usage.cpu:6.2f} s{usage.megabytes:6.0f} MB{gzipped(page):6.0f} kB"
            )


def _write(path, rows):
    times = np.linspace(0, 10, rows)
    noisy = angles([*TRUTH.values()], times) + np.random.default_rng(1).normal(0, 0.01, rows)
    np.savetxt(path, np.transpose([times, noisy]), "%.6f", ",", header="t,theta", comments="")
