"""Carries a request through to a figure.

``build.py`` calls the stages in turn: ``fitting.py`` and ``simulate.py`` find the numbers,
``findings.py`` what can be said of them, and ``compose.py`` the panels and the explanation.
``motions.py`` and ``free_body_panels.py`` make the panels that are no plots.
``json_record.py`` collects the JSON, and ``cache.py`` keeps the outcome of any costly stage.
"""
