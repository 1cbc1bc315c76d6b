"""Building a site of 200 figures."""

import shutil
import tempfile
from pathlib import Path

from measuring import python

PAGES, PER_PAGE = 40, 5
_PROSE = "A pendulum swings, and this paragraph says so at some length. " * 6


class Site:
    def __init__(self, folder, figures, pages=PAGES, options=""):
        self.source, self.output = Path(folder, "source"), Path(folder, "html")
        self.source.mkdir(parents=True)
        (self.source / "conf.py").write_text("extensions = ['sphinx_pendulum']")
        (self.source / "index.rst").write_text("Top\n===\n\n.. toctree::\n   :glob:\n\n   p*\n")
        for page in range(pages):
            text = f"Page {page}\n========\n\n"
            for number in range(page, PAGES * PER_PAGE, pages):
                # Each release differs, so that none comes from the cache.
                figure = (
                    ".. double-pendulum:: chaotic\n   :theta1:"
                    f" {120 + number * 1e-9:.9f}\n{options}\n"
                )
                text += f"{_PROSE}\n\n{figure * (number < figures)}"
            (self.source / f"p{page:02}.rst").write_text(text)

    def build(self, jobs=1):
        return python("-m", "sphinx", "-W", "-q", f"-j{jobs}", self.source, self.output)

    def cold(self, jobs=1):
        shutil.rmtree(self.output, ignore_errors=True)
        return self.build(jobs)

    def after_an_edit(self):
        with (self.source / "p07.rst").open("a") as page:
            page.write("\nOne more sentence.\n")
        return self.build()


def one_more_figure():
    """CPU seconds, from the difference between sites of 10 and 110 figures."""
    with tempfile.TemporaryDirectory() as folder:
        sites = (Site(f"{folder}/{n}", n, 10, "   :plots: none\n") for n in (10, 110))
        few, many = (site.cold().cpu for site in sites)
    return (many - few) / 100


def measure():
    with tempfile.TemporaryDirectory() as folder:
        bare, tenth, full = (Site(f"{folder}/{figures}", figures) for figures in (0, 20, 200))
        bare.cold()
        small, one, two = tenth.cold(), full.cold(1), full.cold(2)
        _print_gain(PAGES, one, two)
        # Sphinx hands out whole batches of pages, so the gain depends on their number.
        for pages in (20, 200):
            site = Site(f"{folder}/on-{pages}", 200, pages)
            _print_gain(pages, site.cold(1), site.cold(2))
        time, memory = one.cpu / small.cpu, one.megabytes / small.megabytes
        print(f"ten times the figures: {time:.1f} times the CPU, {memory:.1f} times the memory")
        edits = [(bare.after_an_edit().wall, full.after_an_edit().wall) for _ in range(7)]
        without, with_figures = map(min, zip(*edits, strict=True))
        ratio = with_figures / without
        print(f"after one edit: {with_figures:.2f} s, {ratio:.2f} times the site without figures")


def _print_gain(pages, one, two):
    times = f"{one.wall:.1f} s with -j1, {two.wall:.1f} s with -j2"
    print(f"cold, on {pages} pages: {times}, {one.wall / two.wall:.2f} times faster", flush=True)
