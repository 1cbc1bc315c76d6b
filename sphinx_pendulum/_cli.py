"""Starts the ``sphinx-pendulum`` command, and ends it without a traceback."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence

# As a shell reports a program that SIGINT or SIGPIPE has stopped.
_INTERRUPTED, _READER_GONE = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    # Our arrays are small: a pool of BLAS threads would only spin. This must precede numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # Imports make many objects and no garbage.
        gc.disable()
        from sphinx_pendulum._command import run
        from sphinx_pendulum._render.svg.quick_import import import_svgwrite

        import_svgwrite()
        gc.freeze()
        gc.enable()
        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("sphinx-pendulum: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # Otherwise Python fails again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _READER_GONE
    return status
