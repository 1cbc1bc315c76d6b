"""True, script-free animations of mechanical systems, for Sphinx and on their own."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._version import __version__ as __version__

if TYPE_CHECKING:
    from sphinx_pendulum._figure import Figure
    from sphinx_pendulum._pipeline.build import render
    from sphinx_pendulum._sphinx.extension import setup
    from sphinx_pendulum._sphinx.plain import register_docutils

__all__ = ["Figure", "SetupError", "register_docutils", "render", "setup"]

# Imported on first use, so that the command and render() never pay for Sphinx.
_HOMES = {
    "render": "_pipeline.build",
    "Figure": "_figure",
    "setup": "_sphinx.extension",
    "register_docutils": "_sphinx.plain",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
