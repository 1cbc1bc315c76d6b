"""Writes "Abb." for "Fig." on a page that begins with ``.. rst-class:: language-de``.

Sphinx knows one language for a whole project. A course that is all in German needs none of this:
set ``language = "de"`` in ``conf.py``, and remove ``numfig_format``.
"""

from docutils import nodes
from sphinx.addnodes import pending_xref

GERMAN = r"\begingroup\selectlanguage{ngerman}\renewcommand{\figurename}{Abb.~}"
ENGLISH = r"\par\endgroup\selectlanguage{english}"


def is_german(doctree):
    section = doctree.next_node(nodes.section)
    return section is not None and "language-de" in section["classes"]


def label_references_and_print(app, doctree):
    if not is_german(doctree):
        return
    for link in doctree.findall(pending_xref):
        if link["reftype"] == "numref" and not link["refexplicit"]:
            link["refexplicit"] = True
            link[0][:] = [nodes.Text("Abb.\u00a0%s")]
    section = doctree.next_node(nodes.section)
    section.insert(1, nodes.raw("", GERMAN, format="latex"))
    section.append(nodes.raw("", ENGLISH, format="latex"))


def label_captions(app, page, template, context, doctree):
    if doctree is not None and is_german(doctree):
        context["body"] = context["body"].replace('caption-number">Fig.', 'caption-number">Abb.')


def setup(app):
    app.connect("doctree-read", label_references_and_print)
    app.connect("html-page-context", label_captions)
    return {"parallel_read_safe": True}
