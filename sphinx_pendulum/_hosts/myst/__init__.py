"""The plugin for Jupyter Book 2 and mystmd.

``sphinx-pendulum.mjs`` runs in mystmd, and sends each directive to ``adapter.py``. ``nodes.py``
writes the answer as nodes of MyST's syntax tree.
"""
