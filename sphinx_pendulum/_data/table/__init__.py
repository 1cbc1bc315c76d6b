"""Turns the text of a file of measurements into a table of numbers.

``reader.py`` holds the ``Table`` and leads through the steps. ``text_lines.py`` cleans the text and
numbers its lines, and ``separators.py`` splits them into cells. ``layout.py`` finds the rows of
numbers, ``headings.py`` finds the header above them, and ``cells.py`` reads the numbers.
``limits.py`` bounds the size of a file.
"""
