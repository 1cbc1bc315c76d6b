"""Thin adapters for programs other than Sphinx that show our figures, one module for each.

``blocks`` holds what they share. ``mkdocs`` leaves the page itself to ``python_markdown``, which
finds its blocks with ``fences``.
"""
