"""True, script-free animations of mechanical systems, for Sphinx and on their own.

``setup`` adds the directives to Sphinx, and ``register_docutils`` adds them to plain docutils.
``render`` and ``from_directive`` make a ``Figure`` in Python, or raise ``SetupError``.
``stylesheet`` returns the CSS that all figures share. All other modules are private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._version import __version__ as __version__

if TYPE_CHECKING:
    from sphinx_pendulum._figure import Figure
    from sphinx_pendulum._pipeline.build import from_directive, render
    from sphinx_pendulum._render.html.stylesheet import stylesheet
    from sphinx_pendulum._sphinx.extension import setup
    from sphinx_pendulum._sphinx.plain import register_docutils

__all__ = [
    "Figure",
    "SetupError",
    "from_directive",
    "register_docutils",
    "render",
    "setup",
    "stylesheet",
]

_MODULE_OF_NAME = {
    "render": "_pipeline.build",
    "from_directive": "_pipeline.build",
    "stylesheet": "_render.html.stylesheet",
    "Figure": "_figure",
    "setup": "_sphinx.extension",
    "register_docutils": "_sphinx.plain",
}


def __getattr__(name: str) -> object:
    """Imports a public name on first use, so that the command and ``render`` load no Sphinx."""
    if name not in _MODULE_OF_NAME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_MODULE_OF_NAME[name]}")
    return getattr(module, name)


def __dir__() -> list[str]:
    """Returns the package's names, including those that are not imported yet."""
    return sorted({*globals(), *__all__})
