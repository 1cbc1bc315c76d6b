from sphinx_pendulum._systems.spring_mass import explanation, options, physics
from sphinx_pendulum._systems.spring_mass.drawing import motion, plots
from sphinx_pendulum._systems.system import System

SYSTEM = System(
    name="spring-mass",
    topic="spring",
    setup=options.Setup,
    shortcuts=options.Shortcuts,
    view=options.View,
    presets=options.PRESETS,
    make_setup=options.make_setup,
    workload=physics.workload,
    simulate=physics.simulate,
    quantities=physics.quantities,
    draw=motion.draw,
    plot=plots.plot,
    diagrams=motion.diagrams,
    explain=explanation.explain,
    readings=explanation.readings,
    lesson=explanation.lesson,
    numbers=explanation.numbers,
    cautions=explanation.cautions,
)
