"""Reads the lines of a body into a ``Law``.

``sorted_lines``, ``declarations`` and ``reader`` are the three passes. ``statements`` reads the
lines that begin with a word such as ``force``, ``constraints`` those that name a multiplier, and
``parts`` those such as ``mass``. ``law`` holds the result. ``conditions`` and ``degrees`` check the
form of formulas, and ``limits`` refuses a law that is too large to derive.
"""
