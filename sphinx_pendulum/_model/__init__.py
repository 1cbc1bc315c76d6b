"""The records that the other packages hand to each other.

A ``System`` describes one directive. It makes a ``Model`` from a setup, which holds the physical
parameters. A ``RunSpec`` is one run as it was asked for. Integrating the model gives a ``Run``, and
a ``Result`` joins that with its studies, which are further computations such as a Poincaré section.
"""
