"""Advice about dimensions and idle parameters, for any directive. None of it needs a run.

``formulas`` checks the parameters and ``define``, ``parts`` the keys of parts, and ``unused`` finds
parameters that nothing uses. The rule itself is in ``_dimensions``.
"""
