"""The entry point of the ``sphinx-pendulum`` command.

It ends the process without a traceback after Ctrl-C or a closed pipe. ``_command.py`` does the
work.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Sequence

# These are the statuses that a shell reports for a program that the signal has stopped.
_SIGINT_STATUS = 130
_SIGPIPE_STATUS = 141
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, by default on the process's arguments, and returns its exit status."""
    # Our arrays are small, so a pool of BLAS threads would only spin. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The process is short and makes hardly any cyclic garbage. So it looks for that seldom, and
    # not at all on exit.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        # Loading takes much of the command's time, so Ctrl-C must be caught during it too.
        from sphinx_pendulum._command import run

        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("sphinx-pendulum: interrupted", file=sys.stderr)
        return _SIGINT_STATUS
    except BrokenPipeError:
        # Otherwise Python fails again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SIGPIPE_STATUS
    return status
