"""Compiles a LaTeX build, and measures what is on its pages in points from the top left."""

import html
import re
import subprocess
from dataclasses import dataclass
from functools import cached_property

from pypdf import PdfReader
from support import program


@dataclass
class Box:
    page: int
    left: float
    top: float
    right: float
    bottom: float
    text: str

    @property
    def width(self):
        return self.right - self.left

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return self.page == other.page and across > 1 and down > 3

    def holds(self, other):
        across = self.left - 2 <= other.left and other.right <= self.right + 2
        return across and self.top - 4 <= other.top and other.bottom <= self.bottom + 4


def fonts(path):
    """Whether each font is embedded, by its name."""
    listing = subprocess.run([program("pdffonts"), path], capture_output=True, text=True).stdout
    return {row[0]: row[-5] == "yes" for row in map(str.split, listing.splitlines()[2:])}


class Paper:
    def __init__(self, folder, engine="pdflatex", runs=1):
        (source,) = folder.glob("*.tex")
        command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", source.name]
        for _ in range(runs):
            result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
            assert result.returncode == 0, result.stdout[-2000:]
        self.log = source.with_suffix(".log").read_text(errors="replace")
        faults = r"Overfull \\[hv]box|Float too large|wrapfig Warn|.*multiply.def"
        faults += "|Missing character|No font for"
        found = re.findall(f"(?:{faults}).*\n.*", self.log)
        assert not found, "\n".join(found)
        self.path = source.with_suffix(".pdf")
        self.pages = PdfReader(self.path).pages
        self.fonts = fonts(self.path)
        assert set(self.fonts.values()) == {True}, self.fonts

    @cached_property
    def text(self):
        return " ".join(" ".join(page.extract_text() for page in self.pages).split())

    def words(self):
        command = [program("pdftotext"), "-bbox", self.path, "-"]
        listing = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        word = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
        return [
            Box(number, *map(float, edges), html.unescape(text))
            for number, page in enumerate(listing.split("<page ")[1:])
            for *edges, text in re.findall(word, page)
        ]

    def pictures(self):
        """In the order of the source. Each one's text is the name of its file."""
        return [box for number, page in enumerate(self.pages) for box in _pictures(number, page)]


def _pictures(number, page):
    height, saved, (scale, x, y) = float(page.mediabox.height), [], (1, 0, 0)
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            saved.append((scale, x, y))
        elif operator == b"Q":
            scale, x, y = saved.pop()
        elif operator == b"cm":
            scale, x, y = scale * operands[0], x + scale * operands[4], y + scale * operands[5]
        elif operator == b"Do":
            form = page["/Resources"]["/XObject"][operands[0]]
            wide, high = (scale * size for size in form["/BBox"][2:])
            name = re.sub(
                r".*pendulum-(?=\w+(---diagrams)?\.pdf)|\.pdf", "", form["/PTEX.FileName"]
            )
            yield Box(number, x, height - y - high, x + wide, height - y, name)
