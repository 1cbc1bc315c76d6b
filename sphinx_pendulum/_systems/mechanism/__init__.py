from sphinx_pendulum._systems.mechanism import explanation
from sphinx_pendulum._systems.mechanism.drawing import checks, motion, plots
from sphinx_pendulum._systems.mechanism.options import presets, setup
from sphinx_pendulum._systems.mechanism.physics import readouts, simulation
from sphinx_pendulum._systems.system import System

SYSTEM = System(
    name="mechanism",
    topic="mechanism",
    setup=setup.Setup,
    shortcuts=setup.Shortcuts,
    view=setup.View,
    presets=presets.PRESETS,
    takes_body=True,
    make_setup=setup.make_setup,
    describe_setup=setup.describe,
    check=checks.check,
    workload=simulation.workload,
    simulate=simulation.simulate,
    quantities=readouts.quantities,
    draw=motion.draw,
    plot=plots.plot,
    diagrams=motion.diagrams,
    explain=explanation.explain,
    readings=explanation.readings,
    lesson=explanation.lesson,
    numbers=explanation.numbers,
    cautions=explanation.cautions,
)
