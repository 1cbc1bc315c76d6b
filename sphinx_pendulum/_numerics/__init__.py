"""Integrates initial value problems, and knows nothing of figures or systems.

``initial_value_problem.py`` states what is integrated. ``loops.py`` takes the steps, ``events.py``
defines the events that interrupt them, and ``solution.py`` collects the steps into a solution that
gives the state at any time. ``terms.py`` and ``program.py`` turn equations of motion into fast code
without loops.
"""
