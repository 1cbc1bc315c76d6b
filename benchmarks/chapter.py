"""The size of a course's chapter: one page of 15 figures."""

import shutil
import tempfile
from html.parser import HTMLParser
from pathlib import Path

from measuring import gzipped, python

_CONF = "extensions = ['sphinx_pendulum']\nhtml_theme = 'furo'\nnumfig = True\n"


class _Elements(HTMLParser):
    count = 0

    def handle_starttag(self, tag, attrs):
        self.count += 1


def build(folder):
    """Gives the page."""
    source, output = Path(folder, "source"), Path(folder, "html")
    source.mkdir(parents=True)
    (source / "conf.py").write_text(_CONF)
    shutil.copy(Path(__file__).with_suffix(".rst"), source / "index.rst")
    python("-m", "sphinx", "-W", "-q", source, output)
    return output / "index.html"


def measure():
    with tempfile.TemporaryDirectory() as folder:
        page, elements = build(folder), _Elements()
        elements.feed(page.read_text("utf-8"))
        print(f"{gzipped(page):.0f} kB gzipped, {elements.count} elements")
