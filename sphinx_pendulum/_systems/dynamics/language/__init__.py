"""Reads the lines of a body into a ``Law``.

``sorted_lines``, ``declarations`` and ``reader`` are the three passes. ``statements`` reads the
lines that begin with a word such as ``force``, ``constraints`` those that name a multiplier, and
``parts`` those such as ``mass``. ``law`` holds the result. ``degrees`` tells whether a formula is
linear, and ``limits`` refuses a law that is too large to derive.

``first_words`` and ``latex_lines`` serve the first pass, and ``hamiltonian_line`` and ``momenta``
the second.
"""
