"""Examines potentials and other formulas away from the run.

``well`` finds the turning points of a motion with one free coordinate, and the range that shows the
potential's shape. ``relations`` writes a variable as a function of others. ``contours`` makes the
map of a function of two, with ``stationary_points`` and ``level_lines``. ``studies`` says which of
these a figure needs.
"""
