"""The registry of systems."""

from sphinx_pendulum._systems import double_pendulum, mechanism, spring_mass

SYSTEMS = {
    system.name: system for system in (double_pendulum.SYSTEM, spring_mass.SYSTEM, mechanism.SYSTEM)
}
