"""Tells whoever listens how far a long integration has come."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sphinx_pendulum._errors import roughly

PATIENCE = 2.0
"""Seconds between reports."""

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(show: Callable[[str], None]) -> Iterator[None]:
    last = time.monotonic()

    def listen(text: str) -> None:
        nonlocal last
        if time.monotonic() - last >= PATIENCE:
            last = time.monotonic()
            show(text)

    token = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(token)


def report(reached: float, duration: float, doing: str = "integrating") -> None:
    if listen := _listener.get():
        listen(f"{doing}, at {roughly(reached, 3)} s of {roughly(duration, 4)} s")
