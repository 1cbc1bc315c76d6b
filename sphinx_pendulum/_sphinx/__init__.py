"""Connects the figures to Sphinx, and to docutils without Sphinx.

``extension.py`` registers everything. A build then has three phases:

Reading
    ``directive.py`` draws each figure, leaves a ``Placeholder`` in the doctree and records the
    figure in ``figure_index.py``.
After reading
    ``file_names.py`` names the figures' files, and ``stale_pages.py`` finds what to write again.
Writing
    ``transform.py`` replaces each placeholder with what the builder can show: an animation, a
    still or text. ``latex`` lays a still out on paper.

``plain.py`` does all this in one step for docutils alone.
"""
