"""Passes warnings and advice to Sphinx's log, with the types that authors can suppress."""

from __future__ import annotations

from typing import Literal

from docutils import nodes
from sphinx.config import Config
from sphinx.util import logging

from sphinx_pendulum._errors import ProblemKind

Location = nodes.Node | str | None
"""What a message is about: a node, a text such as ``file:3``, or nothing in particular."""

_logger = logging.getLogger(__name__)


def warn(message: object, kind: ProblemKind | Literal["output"], location: Location = None) -> None:
    """Logs a warning of the type ``pendulum.KIND``."""
    _logger.warning("%s", message, location=location, type="pendulum", subtype=kind)


def advise(message: object, config: Config, location: Location = None) -> None:
    """Logs advice, which is a warning only in a strict build."""
    if config.pendulum_strict:
        warn(message, "advice", location)
    else:
        inform(f"advice: {message}", location)


def inform(message: str, location: Location) -> None:
    """Logs a message that is no warning, such as the progress of a long computation."""
    _logger.info("%s", message, location=location)
