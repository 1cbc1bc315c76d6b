"""Integrates a model, samples it, and judges how accurate the run is.

``driver.py`` is the way in. It hands the work to one of two solvers: ``dense.py`` keeps every step
and samples afterwards, and ``streaming.py`` samples as it goes, for models that are too large.
"""
