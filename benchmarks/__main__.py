"""Runs the benchmarks: all of them, or those named on the command line."""

import compileall
import platform
import sys

import chapter
import costs
import fitting
import forces
import frames
import laws
import rivals
import sites
import smoothness
import video

import sphinx_pendulum

BENCHMARKS = {
    "peers": rivals,
    "costs": costs,
    "laws": laws,
    "forces": forces,
    "fits": fitting,
    "sites": sites,
    "chapter": chapter,
    "frames": frames,
    "smoothness": smoothness,
    "video": video,
}

# As an install does. Otherwise each run might pay for compiling.
compileall.compile_dir(sphinx_pendulum.__path__[0], quiet=1)
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
    BENCHMARKS[name].measure()
