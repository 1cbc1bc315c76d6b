"""Tells whoever listens how far a long integration has come."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PATIENCE = 2.0
"""Seconds between reports."""

_listener: ContextVar[Callable[[float, float], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(show: Callable[[str], None]) -> Iterator[None]:
    last = time.monotonic()

    def listen(reached: float, duration: float) -> None:
        nonlocal last
        if time.monotonic() - last >= PATIENCE:
            last = time.monotonic()
            show(f"integrating, at {reached:.3g} s of {duration:g} s")

    token = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(token)


def report(reached: float, duration: float) -> None:
    if listen := _listener.get():
        listen(reached, duration)
