"""A course that stands alone. Copy this folder, and build it as its first page says."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = html_title = "From a thrown ball to chaos"
author = "The sphinx-pendulum contributors"
copyright = f"2026, {author}"

# Only the first is needed for the figures. The others are the two files in _ext.
extensions = ["sphinx_pendulum", "mathml", "german_pages"]
exclude_patterns = ["_build"]
default_role = "math"

numfig = True
numfig_secnum_depth = 0
numfig_format = {"figure": "Fig.\u00a0%s"}

# The text explains the figures, so they need not explain themselves.
pendulum_defaults = {"explanation": "none"}

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["_static"]
html_css_files = ["course.css"]

latex_documents = [("index", "course.tex", project, author, "howto")]
latex_elements = {
    "papersize": "a4paper",
    "babel": r"\usepackage[ngerman,main=english]{babel}",
    "tableofcontents": r"\setcounter{tocdepth}{1}\sphinxtableofcontents",
}
