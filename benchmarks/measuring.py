"""Measures whole processes."""

import gzip
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    cpu: float
    wall: float
    megabytes: float


def python(*arguments, repeat=1):
    """The least of ``repeat`` runs, since other work on the machine only ever adds."""
    runs = [_once([sys.executable, *map(str, arguments)]) for _ in range(repeat)]
    return Usage(*map(min, zip(*runs, strict=True)))


def command(*arguments, repeat=1):
    return python("-m", "sphinx_pendulum", *arguments, repeat=repeat)


def gzipped(path):
    """In kB."""
    return len(gzip.compress(Path(path).read_bytes())) / 1000


def _once(arguments):
    # A child starts with its parent's peak memory, so a small process does the spawning.
    launcher = [sys.executable, "-S", __file__, *arguments]
    return tuple(map(float, subprocess.check_output(launcher, text=True).split()))


if __name__ == "__main__":
    start = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
    print(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1000)
    sys.exit(bool(status))
