"""Translates a formula in LaTeX into the plain notation, which the one parser then reads.

``cursor`` moves through the text and skips what only affects its looks. ``symbols`` reads names
with their dots and indices, and ``derivatives`` reads d/dt. ``translation`` does the rest, with the
tables of ``commands``, and joins the pieces of ``plain``. This package is loaded only for a formula
that needs it.
"""
