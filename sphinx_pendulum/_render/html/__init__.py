"""Writes a figure as HTML and CSS, with no script and no ids.

``page.py`` joins the parts: the SVG ``panels``, the ``player`` with its ``bar``, the rows of
``switches`` and the explanation's ``prose``. ``stylesheet.py`` makes the one stylesheet that all
figures share, from the files in ``css``. To learn how anything can be interactive without a script,
read ``switches.py`` and then ``player.py``.
"""
