"""Writes a still scene as a vector PDF.

``file.py`` draws the shapes, and ``text.py`` sets the labels in the shipped fonts. ``labels.py``
takes out those labels that the fonts lack, so that LaTeX can set them.
"""
