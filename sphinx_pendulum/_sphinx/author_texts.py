"""Lets a site translate the author's own words in a figure, through Sphinx's gettext.

These words are the option ``alt``, the ``labels`` of compared runs, and the labels in a body or in
``style``. Each becomes a child of the figure's placeholder, where Sphinx finds it and puts its
translation.
"""

from __future__ import annotations

from dataclasses import replace

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.looks import LONGEST_LABEL
from sphinx_pendulum._options.vary import Labels
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._sphinx.log import warn
from sphinx_pendulum._sphinx.nodes import AuthorText, Placeholder


def offer_texts(placeholder: Placeholder, request: Request) -> None:
    """Gives the placeholder a translatable child for each of the author's texts."""
    view = request.view
    _offer(placeholder, "alt", view.alt)
    if view.vary and view.labels:
        for label in view.labels:
            _offer(placeholder, "labels", label)
    texts = [entry.look.label for entry in view.style or () if entry.origin != "preset"]
    texts_of_setup = request.specs[0].system.texts
    if texts_of_setup:
        texts += [text for spec in request.specs for text in texts_of_setup(spec.setup)]
    for text in dict.fromkeys(texts):
        _offer(placeholder, "body", text)


def _offer(placeholder: Placeholder, option: str, text: str | None) -> None:
    if not text:
        return
    child = AuthorText(option=option, original=text, text=text)
    placeholder += child
    child.source = placeholder.source
    child.line = placeholder.line


def is_translated(placeholder: Placeholder) -> bool:
    """Returns whether the site has translated any of the figure's texts."""
    return any(child.is_translated for child in placeholder.findall(AuthorText))


def translated_request(placeholder: Placeholder) -> Request:
    """Returns the figure's request, with the translations in place of the author's words."""
    request: Request = placeholder["request"]
    labels = _texts_of(placeholder, "labels")
    if any(label.is_translated for label in labels):
        request = request.with_labels([_checked_label(label) for label in labels])
    alts = _texts_of(placeholder, "alt")
    view = replace(request.view, alt=alts[0]["text"] if alts else None)
    body_texts = {child["original"]: child["text"] for child in _texts_of(placeholder, "body")}
    return replace(request, view=view, say=request.say.with_texts(body_texts))


def _texts_of(placeholder: Placeholder, option: str) -> list[AuthorText]:
    return [child for child in placeholder.findall(AuthorText) if child["option"] == option]


def _checked_label(node: AuthorText) -> str:
    """Returns a label's translation if it is a valid label. Otherwise it warns, and drops it."""
    try:
        # With a semicolon in the text, its commas do not separate labels.
        (label,) = Labels().read(node["text"] + ";")
    except ValueError:
        message = (
            f"labels: the translation {quoted(node['text'])} is not used. Allowed: up to"
            f" {LONGEST_LABEL} characters, without ; or |."
        )
        warn(message, "language", node)
        label = node["original"]
        node["text"] = label
    return label
