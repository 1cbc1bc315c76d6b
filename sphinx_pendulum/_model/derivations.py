"""Lets a host cache the equations that a system derives from an author's text.

A derivation happens while a request is read, far from the host, so the store is not passed along.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

TextStore = Callable[[Hashable, Callable[[], str]], str]

_current: ContextVar[tuple[TextStore, dict[Hashable, str]] | None] = ContextVar(
    "derivations", default=None
)


@contextmanager
def kept_in(store: TextStore) -> Iterator[None]:
    token = _current.set((store, {}))
    try:
        yield
    finally:
        _current.reset(token)


def derived(key: Hashable, compute: Callable[[], str]) -> str:
    """``key`` is all that the text depends on."""
    if not (current := _current.get()):
        return compute()
    store, fetched = current
    if key not in fetched:
        fetched[key] = store(key, compute)
    return fetched[key]
