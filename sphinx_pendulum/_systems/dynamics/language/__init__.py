"""Reads the lines of a body into a ``Law``, and refuses what is wrong before SymPy starts."""
