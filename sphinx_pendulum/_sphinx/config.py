"""Reads what applies to all figures of a site: the values in ``conf.py``, and its own catalogs."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._request.site import SiteConfig, read_site
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.log import advise, warn
from sphinx_pendulum._text.own_catalogs import read_own_catalogs

_ATTRIBUTE = "pendulum_site"
"""The attribute of Sphinx's environment that keeps the settings from one build to the next."""


def site_of(env: BuildEnvironment) -> SiteConfig:
    """Returns the settings that ``refresh_site`` has read for this build."""
    site: SiteConfig = getattr(env, _ATTRIBUTE)
    return site


def refresh_site(app: Sphinx, env: BuildEnvironment, *changed_pages: object) -> list[str]:
    """Reads the settings before a build, and returns the pages that must be read again.

    Those are all pages with a figure if the settings have changed, and otherwise none.
    """
    config = app.config
    language = config.language or "en"
    site, problems = read_site(language, config.pendulum_defaults, config.pendulum_presets)
    for problem in problems:
        warn(f"conf.py: {problem}", "input")
    catalogs = read_own_catalogs(Path(app.srcdir, folder) for folder in config.locale_dirs)
    for problem in catalogs.problems:
        if problem.kind == "advice":
            advise(problem, config)
        else:
            warn(problem, problem.kind)
    site = replace(site, catalogs=catalogs.by_language)
    has_changed = site != getattr(env, _ATTRIBUTE, None)
    setattr(env, _ATTRIBUTE, site)
    return list(figure_index(env)) if has_changed else []
