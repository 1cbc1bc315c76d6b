"""The words, numbers and equations of a figure, in each of its languages.

``phrases.py`` holds text whose language is chosen later. ``catalog.py`` translates it with the
catalogs in ``locale`` and with the author's, which ``po_files.py`` reads and ``own_catalogs.py``
checks. ``numbers.py`` and ``equations.py`` write numbers and equations, and ``prose.py`` has the
blocks of an explanation.
"""
