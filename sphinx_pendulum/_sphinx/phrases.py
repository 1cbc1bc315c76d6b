"""Offers the author's words in a figure's options to gettext, and takes their translations."""

from __future__ import annotations

from dataclasses import replace

from sphinx.util import logging

from sphinx_pendulum._api.request import Request, read_request
from sphinx_pendulum._api.site import Site
from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._options.spelling import keyword
from sphinx_pendulum._options.vary import Labels
from sphinx_pendulum._sphinx.nodes import Phrase, Placeholder

_logger = logging.getLogger(__name__)


def offer_phrases(node: Placeholder, view: View) -> None:
    labels = view.labels or () if view.vary else ()
    for option, text in [("alt", view.alt), *(("labels", label) for label in labels)]:
        if text:
            node += (phrase := Phrase(option=option, original=text, text=text))
            phrase.source, phrase.line = node.source, node.line


def is_translated(node: Placeholder) -> bool:
    return any(phrase["text"] != phrase["original"] for phrase in node.findall(Phrase))


def translated_request(node: Placeholder, site: Site) -> Request:
    source, phrases = node["written"], list(node.findall(Phrase))
    labels = [phrase for phrase in phrases if phrase["option"] == "labels"]
    if any(phrase["text"] != phrase["original"] for phrase in labels):
        # Without any semicolon, a comma would split a lone label.
        typed = "; ".join(map(_label, labels)) + ";" * (len(labels) == 1)
        others = [entry for entry in source.options if keyword(str(entry[0])) != "labels"]
        source = replace(source, options=(*others, ("labels", typed)))
    request = read_request(source, site)
    alt = next((phrase["text"] for phrase in phrases if phrase["option"] == "alt"), None)
    return replace(request, view=replace(request.view, alt=alt))


def _label(phrase: Phrase) -> str:
    try:
        (label,) = Labels().read(phrase["text"] + ";")
    except ValueError:
        _logger.warning(
            "labels: the translation %s is not used. Allowed: up to 40 characters, without ; or |.",
            quoted(phrase["text"]),
            location=phrase,
            type="pendulum",
            subtype="language",
        )
        label = phrase["text"] = phrase["original"]
    return label
