"""Reads the extension's values from ``conf.py``, and the author's catalogs."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_pendulum._pipeline.site import SiteConfig, read_site
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._text.own_catalogs import read_catalogs

_logger = logging.getLogger(__name__)


def site_of(env: BuildEnvironment) -> SiteConfig:
    site: SiteConfig = vars(env)["pendulum_site"]
    return site


def refresh_site(app: Sphinx, env: BuildEnvironment, *changes: object) -> list[str]:
    """Runs before each build. If the site has changed, returns every page that has a figure."""
    config = app.config
    site, problems = read_site(
        config.language or "en", config.pendulum_defaults, config.pendulum_presets
    )
    for problem in problems:
        _logger.warning("conf.py: %s", problem, type="pendulum", subtype="input")
    catalogs, problems = read_catalogs(Path(app.srcdir, folder) for folder in config.locale_dirs)
    for problem in problems:
        _logger.warning("%s", problem, type="pendulum", subtype="language")
    before = vars(env).get("pendulum_site")
    vars(env)["pendulum_site"] = replace(site, catalogs=catalogs)
    return [] if before == site_of(env) else list(figure_index(env))
