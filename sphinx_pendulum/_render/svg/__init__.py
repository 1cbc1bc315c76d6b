"""Writes scenes as SVG, as a file of its own (``file.py``) or inside a page (``inline.py``).

``painter.py`` turns shapes into the svgwrite elements of ``elements.py``, with the path data of
``paths.py``. ``smil.py`` animates them.
"""
