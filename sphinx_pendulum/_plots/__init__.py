"""Turns the results of runs into plots: what is on each axis, and how to read it.

Each kind of plot is a class with two methods. ``plot`` returns a ``Plot``, which holds values in
the units of its axes and has no size yet. ``note`` returns the paragraph that explains it.

``graph`` plots any variables. ``energy``, ``phase``, ``chaos``, ``spectrum``, ``residuals``,
``well`` and ``contours`` hold the plots that have a name, and ``registry`` lists those that all
systems share. ``formula_graph`` draws formulas beyond the run. The other modules help them: with
axes, colours, measurements, and the noise that an axis must not magnify.
"""
