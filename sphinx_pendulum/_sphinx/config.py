"""Reads the extension's values from ``conf.py``."""

from __future__ import annotations

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_pendulum._api.site import Site, read_site

_logger = logging.getLogger(__name__)


def site_of(env: BuildEnvironment) -> Site:
    return _read(env.config)[0]


def report_problems(app: Sphinx, config: Config) -> None:
    for problem in _read(config)[1]:
        _logger.warning("conf.py: %s", problem, type="pendulum", subtype="input")


def _read(config: Config) -> tuple[Site, list[str]]:
    return read_site(config.language or "en", config.pendulum_defaults, config.pendulum_presets)
