import sys
from pathlib import Path

from sphinx_pendulum import __version__

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "sphinx-pendulum"
author = "The sphinx-pendulum contributors"
copyright = f"2026, {author}"
version = release = __version__

extensions = ["sphinx_pendulum", "manual"]
# The course is a Sphinx project of its own.
exclude_patterns = ["_build", "course"]
numfig = True

html_theme = "furo"
html_title = project

latex_documents = [("index", "sphinx-pendulum.tex", project, author, "manual")]
# The manual's own text has symbols that pdflatex lacks. The figures work with either engine.
latex_engine = "xelatex"
latex_use_xindy = False
latex_elements = {"papersize": "a4paper"}
