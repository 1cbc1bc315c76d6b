"""Writes a finished figure in each of its formats.

``content.py`` holds what every format is made from, and ``formats.py`` says what each one needs.
``svg``, ``html``, ``pdf`` and ``raster`` (PNG and MP4) write the pictures, ``csv_and_json.py`` the
numbers, and ``notebook.py`` a notebook's cell. They share ``grid.py``, ``markup.py`` and
``palette.py``.
"""
