"""Puts figures into Sphinx's LaTeX output, with the macros of ``sphinxpendulum.sty``.

``room.py`` estimates the space at a figure's place, ``placement.py`` arranges the picture and its
text there, and ``still.py`` writes the picture's code. ``symbols.py``, ``scripts.py``,
``formulas.py`` and ``labels.py`` make any text safe for every engine. ``live_link.py`` points to
the moving figure.
"""
