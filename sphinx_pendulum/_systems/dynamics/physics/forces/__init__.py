"""Works out the forces on the masses and bodies of a law, which is itself stated in coordinates.

``kinematics`` says how each part moves. ``applied`` finds the forces that the law states, and
``supports`` those of the rods, strings, hinges and guides, which make up the rest of m a.
``balance`` joins them. ``variables`` names them, and alone is loaded for every figure.

An array here has time as its first axis, apart from those that a ``Load`` has as a ``Force`` of the
core. A *wrench* is a force with its torque about a part's centre, as (Fx, Fy, Fz, τz). The torque
is divided by the part's size, so that it is a force too.
"""
