from sphinx_pendulum._systems.double_pendulum import options
from sphinx_pendulum._systems.double_pendulum.drawing import checks, motion, plots
from sphinx_pendulum._systems.double_pendulum.explanation import lesson, summary
from sphinx_pendulum._systems.double_pendulum.physics import simulation
from sphinx_pendulum._systems.system import System

SYSTEM = System(
    name="double-pendulum",
    topic="pendulum",
    setup=options.Setup,
    shortcuts=options.Shortcuts,
    timing=options.Timing,
    view=options.View,
    presets=options.PRESETS,
    make_setup=options.make_setup,
    check=checks.check,
    workload=simulation.workload,
    simulate=simulation.simulate,
    extras=simulation.EXTRAS,
    quantities=simulation.quantities,
    tables=lambda case: simulation.tables(case.setup, case.run),
    draw=motion.draw,
    plot=plots.plot,
    diagrams=motion.diagrams,
    explain=summary.explain,
    readings=summary.readings,
    lesson=lesson.lesson,
    numbers=summary.numbers,
)
