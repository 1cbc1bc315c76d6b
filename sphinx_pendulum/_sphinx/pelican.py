"""Keeps figures out of the summaries that Pelican cuts from its articles."""

from __future__ import annotations

import copy
import re
import sys
from functools import partial
from typing import Any

_FIGURE = re.compile(r'<(div|figure)\b[^>]*\bclass="(?:[^"]* )?pendulum-figure[ "]')
_ALT = re.compile(r'<(?=[^>]*\brole="img")[^>]*\baria-label="([^"]*)"')


def join_pelican() -> bool:
    """Says whether Pelican is the host. It has imported itself by the time it reads settings."""
    if pelican := sys.modules.get("pelican"):
        pelican.signals.content_object_init.connect(_watch)
    return pelican is not None


def _watch(article: Any) -> None:
    # Without any limit the summary is the whole article, and its figures work.
    limits = (article.settings.get(f"SUMMARY_MAX_{unit}") for unit in ("LENGTH", "PARAGRAPHS"))
    if any(limit is not None for limit in limits) and _FIGURE.search(article._content or ""):
        article.get_summary = partial(_summary, article)


def _summary(article: Any, site_url: str) -> str:
    """Pelican's own summary of the same article without figures, so all its settings apply."""
    plain = copy.copy(article)
    del plain.get_summary
    plain._content = _without_figures(article._content)
    if not plain._content.strip() and (alt := _ALT.search(article._content)):
        plain._content = f"<p>{alt[1]}</p>"
    return str(plain.get_summary(site_url))


def _without_figures(html: str) -> str:
    while figure := _FIGURE.search(html):
        depth, end = 0, len(html)
        for tag in re.compile(rf"<(/?){figure[1]}\b[^>]*>").finditer(html, figure.start()):
            depth += -1 if tag[1] else 1
            if not depth:
                end = tag.end()
                break
        html = html[: figure.start()] + html[end:]
    return html
