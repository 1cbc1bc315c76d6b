"""Reports the progress of a long integration to a callback, if one has been set."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sphinx_pendulum._errors import roughly

PATIENCE = 2.0
"""At least this many seconds pass before the first report, and between two reports."""

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(show: Callable[[str], None]) -> Iterator[None]:
    """Passes the progress of any work inside the block to ``show``, a line now and then."""
    last_shown = time.monotonic()

    def listen(text: str) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown >= PATIENCE:
            last_shown = time.monotonic()
            show(text)

    token = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(token)


def report_share(share: float, doing: str) -> None:
    """Reports that this share of some work is done. Outside ``reporting`` it does nothing."""
    listen = _listener.get()
    if listen:
        listen(f"{doing}, at {min(share, 1):.0%}")


def report(reached: float, duration: float, doing: str = "integrating") -> None:
    """Reports that the work has got to the time ``reached``.

    Outside ``reporting`` it does nothing.
    """
    listen = _listener.get()
    if listen:
        listen(f"{doing}, at {roughly(reached, 3)} s of {roughly(duration, 4)} s")
