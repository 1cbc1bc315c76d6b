"""Studies, which are further computations that a figure needs, and the cache that keeps them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar, cast

Record = TypeVar("Record")


class Cache(Protocol):
    """Keeps the outcome of a costly computation, which may be any record of plain data."""

    def __call__(self, key: object, compute: Callable[[], Record]) -> Record:
        """Returns what ``compute`` returns, which must depend only on the ``repr`` of ``key``."""


def no_cache(key: object, compute: Callable[[], Record]) -> Record:
    """Serves as a cache that keeps nothing."""
    return compute()


def remembering(cache: Cache) -> Cache:
    """Returns a cache that keeps each record in memory, and asks ``cache`` only once for it."""
    records: dict[str, Any] = {}

    def remembered(key: object, compute: Callable[[], Record]) -> Record:
        text = repr(key)
        if text not in records:
            records[text] = cache(key, compute)
        return cast(Record, records[text])

    return remembered


class Study:
    """The base of the record that each study returns, such as a Poincaré section."""

    def facts(self) -> dict[str, float]:
        """Returns what the JSON's field ``facts`` says of the study."""
        return {}

    def energy_drift_shown(self) -> float | None:
        """Returns the drift of the energy, if the study's runs are shown as the figure's own."""
        return None


AnyStudy = TypeVar("AnyStudy", bound=Study)


class Studies:
    """The studies of one run, each found by its type, as in ``studies[Twin]``."""

    def __init__(self, studies: Iterable[Study] = ()) -> None:
        self._by_type = {type(study): study for study in studies}

    def __getitem__(self, kind: type[AnyStudy]) -> AnyStudy:
        return cast(AnyStudy, self._by_type[kind])

    def __iter__(self) -> Iterator[Study]:
        return iter(self._by_type.values())

    def get(self, kind: type[AnyStudy]) -> AnyStudy | None:
        """Returns the study of that type, or None if the figure has not needed it."""
        return self[kind] if kind in self._by_type else None
