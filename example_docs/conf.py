import sys
from pathlib import Path

from sphinx_pendulum import __version__

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "sphinx-pendulum"
author = "The sphinx-pendulum contributors"
copyright = f"2026, {author}"
version = release = __version__

extensions = ["sphinx_pendulum", "manual"]
exclude_patterns = ["_build"]
numfig = True

html_theme = "furo"
html_title = project
