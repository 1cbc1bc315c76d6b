"""The five directives, one package for each, and the registry that finds them by name.

Each package defines a ``SYSTEM``, which states the directive's options, physics, drawing and
explanation. It is imported on first use, so that the command loads only what its figure needs.
"""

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
"""Maps the name of each directive to the module that defines its ``SYSTEM``."""


class _Registry(Mapping[str, System]):
    """A mapping that imports a system when it is looked up."""

    def __getitem__(self, name: str) -> System:
        system: System = import_module(MODULES[name]).SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(MODULES)

    def __len__(self) -> int:
        return len(MODULES)


SYSTEMS = _Registry()
"""Maps the name of each directive to its system."""


def find_system(name: str) -> System:
    """Returns the system that an author means by a name, or raises ``SetupError``."""
    directive = keyword(name)
    if directive not in MODULES:
        raise SetupError(f"{quoted(name)} is not a system.{allowed_words(directive, SYSTEMS)}")
    return SYSTEMS[directive]


# Sphinx pickles each request with its page. A system holds functions, so only its name is stored.
copyreg.pickle(System, lambda system: (find_system, (system.name,)))
