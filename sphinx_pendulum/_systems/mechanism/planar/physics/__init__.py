"""The law of motion of a planar mechanism, and what follows from a run of it.

``coordinates`` turns a state into the motion of each body. ``surfaces`` has the geometry of one
contact, and ``contacts`` lists all that can occur. ``contact_rows`` and ``ties`` give the
constraints and frictions, ``applied`` the other forces, and ``endings`` what stops a run. ``law``
joins these for the solver, from the state that ``start`` finds. ``model``, ``variables`` and
``free_bodies`` serve the core, and read a run through ``samples`` and ``forces``.
"""
