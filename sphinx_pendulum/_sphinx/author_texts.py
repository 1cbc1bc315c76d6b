"""Offers the author's words in a figure's options to gettext, and takes their translations."""

from __future__ import annotations

from dataclasses import replace

from sphinx.util import logging

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._options.vary import Labels
from sphinx_pendulum._pipeline.request import Request
from sphinx_pendulum._sphinx.nodes import AuthorText, Placeholder

_logger = logging.getLogger(__name__)


def offer_texts(node: Placeholder, view: View) -> None:
    labels = view.labels or () if view.vary else ()
    for option, text in [("alt", view.alt), *(("labels", label) for label in labels)]:
        if text:
            node += (entry := AuthorText(option=option, original=text, text=text))
            entry.source, entry.line = node.source, node.line


def is_translated(node: Placeholder) -> bool:
    return any(entry["text"] != entry["original"] for entry in node.findall(AuthorText))


def translated_request(node: Placeholder) -> Request:
    request: Request = node["request"]
    texts = list(node.findall(AuthorText))
    labels = [entry for entry in texts if entry["option"] == "labels"]
    if any(entry["text"] != entry["original"] for entry in labels):
        request = request.with_labels([*map(_label, labels)])
    alt = next((entry["text"] for entry in texts if entry["option"] == "alt"), None)
    return replace(request, view=replace(request.view, alt=alt))


def _label(entry: AuthorText) -> str:
    try:
        (label,) = Labels().read(entry["text"] + ";")
    except ValueError:
        _logger.warning(
            "labels: the translation %s is not used. Allowed: up to 40 characters, without ; or |.",
            quoted(entry["text"]),
            location=entry,
            type="pendulum",
            subtype="language",
        )
        label = entry["text"] = entry["original"]
    return label
