"""Draws the annotation in a body, for ``dynamics`` and ``mechanism`` alike.

Annotation is what is only drawn: texts, lines, dimensions, angles, polygons, axes, arrows, turns
and sectors. It has no effect on a run, and its formulas may use all of the run's variables.

``reading`` parses and checks its lines, ``evaluation`` gives the values of their formulas, and
``marks`` turns them into marks. ``part_labels`` makes the labels of walls and the like.

``forces`` makes the arrows of the forces that a system has worked out, and ``free_body`` the marks
of a part that is cut free.

``kinematics`` finds how the parts and their centre of mass move. From that, ``frames`` finds the
frames of reference, and ``frame_vectors`` their velocities and inertial forces.
"""
