"""The registry of systems."""

from sphinx_pendulum._systems import double_pendulum

SYSTEMS = {system.name: system for system in (double_pendulum.SYSTEM,)}
