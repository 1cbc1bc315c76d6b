"""Keeps figures out of the summaries that Pelican cuts from its articles.

Pelican shortens an article's HTML after a number of words, which would cut a figure in two. So an
article with a figure gets the summary that it would have had without any.
"""

from __future__ import annotations

import copy
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

_FIGURE_START = re.compile(r'<(div|figure)\b[^>]*\bclass="(?:[^"]* )?pendulum-figure[ "]')
"""Matches the opening tag of a figure. The group is the tag's name, which depends on the writer."""
_ALT_TEXT = re.compile(r'<(?=[^>]*\brole="img")[^>]*\baria-label="([^"]*)"')
"""Matches the opening tag of a panel. The group is its text alternative, still escaped."""


class _Article(Protocol):
    """The parts of Pelican's ``Content`` that are used here."""

    settings: Mapping[str, object]
    _content: str
    """The article's HTML. Pelican has no public way to change it."""
    get_summary: Callable[[str], str]


def connect_to_pelican() -> bool:
    """Watches Pelican's articles if Pelican is the host, and returns whether it is."""
    # Pelican has imported itself by the time that it reads the settings which call us.
    pelican = sys.modules.get("pelican")
    if pelican is None:
        return False
    pelican.signals.content_object_init.connect(_replace_summary)
    return True


def _replace_summary(article: _Article) -> None:
    """Makes a new article leave its figures out of its summary."""
    # Without any limit the summary is the whole article, and its figures work.
    limits = ("SUMMARY_MAX_LENGTH", "SUMMARY_MAX_PARAGRAPHS")
    is_cut = any(article.settings.get(limit) is not None for limit in limits)
    if is_cut and _FIGURE_START.search(article._content or ""):
        article.get_summary = partial(_summary_without_figures, article)


def _summary_without_figures(article: _Article, site_url: str) -> str:
    """Returns Pelican's own summary of a copy without figures, so that all its settings apply."""
    text_only = copy.copy(article)
    del text_only.get_summary  # This uncovers Pelican's own method.
    text_only._content = _without_figures(article._content)
    if not text_only._content.strip():
        alt_text = _ALT_TEXT.search(article._content)
        if alt_text:
            text_only._content = f"<p>{alt_text[1]}</p>"
    return str(text_only.get_summary(site_url))


def _without_figures(html: str) -> str:
    while opening := _FIGURE_START.search(html):
        end = _end_of_element(html, opening[1], opening.start())
        html = html[: opening.start()] + html[end:]
    return html


def _end_of_element(html: str, tag_name: str, start: int) -> int:
    """Returns the index after the tag that closes the element which begins at ``start``."""
    depth = 0
    for tag in re.compile(rf"<(/?){tag_name}\b[^>]*>").finditer(html, start):
        is_closing = bool(tag[1])
        depth += -1 if is_closing else 1
        if not depth:
            return tag.end()
    return len(html)
