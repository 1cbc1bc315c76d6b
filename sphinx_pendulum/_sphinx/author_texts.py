"""Offers the author's words in a figure's options to gettext, and takes their translations."""

from __future__ import annotations

from dataclasses import replace

from sphinx.util import logging

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.vary import Labels
from sphinx_pendulum._pipeline.request import Request
from sphinx_pendulum._sphinx.nodes import AuthorText, Placeholder

_logger = logging.getLogger(__name__)


def offer_texts(node: Placeholder, request: Request) -> None:
    view, texts = request.view, request.specs[0].system.texts
    of_parts = dict.fromkeys(text for spec in request.specs if texts for text in texts(spec.setup))
    labels = view.labels or () if view.vary else ()
    of_options = [("alt", view.alt), *(("labels", label) for label in labels)]
    for option, text in [*of_options, *(("body", text) for text in of_parts)]:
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
    of_parts = {one["original"]: one["text"] for one in texts if one["option"] == "body"}
    return replace(
        request, view=replace(request.view, alt=alt), say=request.say.with_texts(of_parts)
    )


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
