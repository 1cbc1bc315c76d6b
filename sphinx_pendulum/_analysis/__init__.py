"""Measures a run: its period, its modes, its spectrum, and whether it is chaotic.

Some of that needs further runs, which are called studies. Each study has a file, with the record
that it returns and the function that makes it. ``studies.py`` says which ones a figure needs.
``force_report`` puts the forces and the events of a run into words.
"""
