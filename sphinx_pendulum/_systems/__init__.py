"""The registry of systems. Each is imported on first use, which keeps the command quick."""

from __future__ import annotations

import copyreg
from collections.abc import Iterator, Mapping
from importlib import import_module

from sphinx_pendulum._errors import SetupError, allowed_words, quoted
from sphinx_pendulum._model.system import System
from sphinx_pendulum._spelling import keyword

MODULES = {
    "double-pendulum": f"{__name__}.double_pendulum",
    "spring-mass": f"{__name__}.spring_mass",
    "mechanism": f"{__name__}.mechanism",
    "pendulum": f"{__name__}.pendulum",
    "dynamics": f"{__name__}.dynamics",
}
"""Each directive, and the module whose ``SYSTEM`` it is."""


class _Registry(Mapping[str, System]):
    def __getitem__(self, name: str) -> System:
        system: System = import_module(MODULES[name]).SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(MODULES)

    def __len__(self) -> int:
        return len(MODULES)


SYSTEMS = _Registry()


def find_system(name: str) -> System:
    if keyword(name) not in MODULES:
        raise SetupError(f"{quoted(name)} is not a system.{allowed_words(keyword(name), SYSTEMS)}")
    return SYSTEMS[keyword(name)]


# Sphinx stores each request with its page. A system holds functions, so only its name is stored.
copyreg.pickle(System, lambda system: (find_system, (system.name,)))
