"""The filter for Pandoc and Quarto.

``sphinx-pendulum.lua`` runs in Pandoc, and sends a document's code blocks to ``adapter.py``.
``fences.py`` finds the line of each, ``formats.py`` chooses the player or a still, and ``nodes.py``
writes the answer in Pandoc's JSON.
"""
