"""Swaps each placeholder for what the builder at hand can show."""

from __future__ import annotations

from typing import Any

from sphinx.transforms.post_transforms import SphinxPostTransform

from sphinx_pendulum._api.build import build
from sphinx_pendulum._api.request import read_request
from sphinx_pendulum._render.html import fragments
from sphinx_pendulum._sphinx.config import site_of
from sphinx_pendulum._sphinx.markup import add_to_legend, notice
from sphinx_pendulum._sphinx.nodes import Markup, Placeholder


class ResolvePlaceholders(SphinxPostTransform):
    default_priority = 450  # after "only" has dropped what is not wanted

    def run(self, **kwargs: Any) -> None:
        for placeholder in list(self.document.findall(Placeholder)):
            source = placeholder["written"]
            if "problems" in placeholder:
                placeholder.replace_self(notice(source.system, placeholder["problems"]))
                continue
            exhibit = build(read_request(source, site_of(self.config)))._exhibit
            picture, prose = placeholder["html"] or fragments(exhibit)
            add_to_legend(placeholder.parent, [Markup(html=prose)] if prose else [])
            placeholder.replace_self(Markup(html=picture))
