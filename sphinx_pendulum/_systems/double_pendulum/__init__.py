from sphinx_pendulum._systems.double_pendulum import drawing, explanation, options, physics
from sphinx_pendulum._systems.system import System

SYSTEM = System(
    name="double-pendulum",
    setup=options.Setup,
    shortcuts=options.Shortcuts,
    timing=options.Timing,
    view=options.View,
    presets=options.PRESETS,
    make_setup=options.make_setup,
    simulate=physics.simulate,
    quantities=physics.quantities,
    draw=drawing.draw,
    explain=explanation.explain,
)
