"""Reads the pages of the manual."""

import re
from textwrap import dedent

from support import ROOT

MANUAL = ROOT / "example_docs"


def snippets(page, language):
    """Returns the text of each code block of that language on a page."""
    block = rf"\.\. code-block:: {language}\n(?:   :.*\n)*\n((?:(?:   .*)?\n)+)"
    return [dedent(text) for text in re.findall(block, (MANUAL / f"{page}.rst").read_text("utf-8"))]
