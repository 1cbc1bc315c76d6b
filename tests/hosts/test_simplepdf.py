"""sphinx-simplepdf prints HTML, which can neither animate nor follow the stylesheet's colours."""

import importlib.util
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from paper import fonts
from PIL import Image
from pypdf import PdfReader
from support import missing, program

FIGURE = ".. double-pendulum:: chaotic\n   :duration: 2\n"


def test_simplepdf_prints_the_still_in_colour(project):
    if not importlib.util.find_spec("sphinx_simplepdf"):
        missing("sphinx-simplepdf")
    project.configure("sphinx_simplepdf")
    project.write("index.rst", "Title\n=====\n\n.. toctree::\n\n   part/page\n")
    project.write("part/page.rst", f"Page\n====\n\n{FIGURE}\n{FIGURE}   :width: 40%\n")
    # It calls the program weasyprint.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = project.run("simplepdf", PATH=path)
    assert result.returncode == 0, result.stderr
    book = project.folder / "simplepdf/Course.pdf"
    assert set(fonts(book).values()) == {True}

    texts = [" ".join(page.extract_text().split()) for page in PdfReader(book).pages]
    page = next(str(n) for n, text in enumerate(texts, 1) if "Angular speed" in text)
    command = [program("pdftoppm"), "-png", "-r", "200", "-f", page, "-l", page, book]
    image = subprocess.run(command, capture_output=True, check=True).stdout
    pixels = np.asarray(Image.open(io.BytesIO(image)).convert("RGB")).astype(int)
    # The two bobs, and the start and end of the plot's line.
    for colour in ((0, 105, 170), (194, 78, 0), (31, 29, 122), (226, 114, 0)):
        assert (np.abs(pixels - colour).max(axis=2) < 8).sum() > 30, colour

    figures = project.page(builder="simplepdf").select("figure")
    assert ["Nothing here is random" in one.text for one in figures] == [True, False]
    assert " ".join(texts).count("Nothing here is random") == 2
