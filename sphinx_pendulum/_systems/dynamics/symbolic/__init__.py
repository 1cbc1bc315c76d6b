"""Derives a law's equations with SymPy, which no other package imports.

``derivation`` and ``lagrange`` record the steps that compute the motion, and ``rows`` those of
constraints and friction. ``textbook`` and ``tidying`` write the same equations for the eye.
``hamilton`` does both for a Hamiltonian, and ``tops`` gives the energy of a body with an axis.
``expressions`` converts our trees to SymPy's expressions, and ``trees`` converts them back. The
results can be kept as text, so that a cached law needs only ``records``, which does not import
SymPy.
"""
