"""The registry of systems. Each is imported on first use, which keeps the command quick."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx_pendulum._systems.system import System

_NAMES = ("double-pendulum", "spring-mass", "mechanism")


class _Registry(Mapping[str, "System"]):
    def __getitem__(self, name: str) -> System:
        if name not in _NAMES:
            raise KeyError(name)
        system: System = import_module(f"{__name__}.{name.replace('-', '_')}").SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


SYSTEMS = _Registry()
