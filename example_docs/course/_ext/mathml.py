"""Sets equations as MathML, so that the pages need neither MathJax nor a network."""

import re

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number

# docutils would take the 12 of \frac12 for one number, and set the 1 of \dot x_1 under the x.
BRACES = {
    r"\\frac(\d)(\d)": r"\\frac{\1}{\2}",
    r"(\\d?dot\b ?(?:\\[A-Za-z]+|[A-Za-z]|\{[^{}]*\}))_": r"\1{}_",
}
# Chromium leaves no room around a function's name, and too much around a slash. It also stretches
# the arrow of a vector far beyond its letter.
SPACES = {
    r"<mo[^>]*>→</mo>": '<mo class="vector" stretchy="false">→</mo>',
    r"<mi>([a-z]{2,})</mi>": r'<mi class="function">\1</mi>',
    r"<mo[^>]*>/</mo>": '<mo lspace="0" rspace="0" stretchy="false">/</mo>',
}


def replaced(text, rules):
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return text


def converted(tex, node, writer):
    """docutils knows only a part of TeX. For the rest, set ``html_math_renderer = "mathjax"``."""
    try:
        return replaced(tex2mathml(replaced(tex, BRACES)).strip(), SPACES)
    except (SyntaxError, ValueError) as error:
        logging.getLogger(__name__).warning("%s", error, location=node)
        return writer.encode(tex)


def visit_inline(writer, node):
    writer.body.append(converted(node.astext(), node, writer))
    raise nodes.SkipNode


def visit_block(writer, node):
    """A blank line in the source begins a new line of the equation."""
    writer.body.append(writer.starttag(node, "div", CLASS="equation"))
    for line in node.astext().split("\n\n"):
        markup = converted(line, node, writer)
        writer.body.append(markup.replace("<math", '<math display="block"', 1))
    if node["number"]:
        writer.body.append(f"<span>({get_node_equation_number(writer, node)})</span>")
    writer.body.append("</div>")
    raise nodes.SkipNode


def keep_punctuation(app, page, template, context, doctree):
    """Keeps a comma or a full stop on its formula's line, where Chromium would break before it."""
    if doctree is not None:
        formula = r"<math(?:(?!</math>).)*</math>[.,:;?)]+"
        unbroken = r'<span class="unbroken">\g<0></span>'
        context["body"] = re.sub(formula, unbroken, context["body"], flags=re.DOTALL)


def setup(app):
    app.connect("html-page-context", keep_punctuation)
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_block, None))
    return {"parallel_read_safe": True}
