"""Reads an author's measurements, compares them with a run, and fits a model to them.

``table`` turns a file's text into numbers, and ``rows`` turns those into the measurements of a
model's variables. ``comparison`` finds the residuals, ``comparison_report`` words them, and
``ghost`` makes the measured motion drawable. ``fit`` leads a fit, with ``trials`` to run the model
and ``least_squares`` to search. ``doubts``, ``degrees`` and ``lengths`` look for likely mistakes.

The command loads this package only for a figure that has data.
"""
