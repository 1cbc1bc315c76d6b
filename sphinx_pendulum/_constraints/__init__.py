"""Solves motion with constraints, contact, Coulomb friction and impacts, for any system.

A system states a ``ConstrainedLaw``, whose records are in ``law.py``. ``motion.py`` turns that into
an initial value problem, and ``history.py`` gives the forces along a run. Between two events each
constraint and each friction keeps its status, and ``equations.py`` solves for the forces.
``guards.py`` watches for the next event. ``transition.py`` carries it out: ``impact.py`` changes
the velocities, and ``status_search.py`` finds the new statuses.
"""
