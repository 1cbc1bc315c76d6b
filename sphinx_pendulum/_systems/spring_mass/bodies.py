"""Tells which variables describe each mass on springs, and so share its colour."""

from __future__ import annotations

from sphinx_pendulum._model.bodies import Bodies, Member
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._plots.body_colours import DISTINCT_COLOURS, UNPLOTTED
from sphinx_pendulum._systems.spring_mass.model import column, plotted_masses
from sphinx_pendulum._systems.spring_mass.options import Setup


def bodies(result: Result[Setup]) -> Bodies:
    """Returns the masses from left to right.

    Unless a plot names its lines, the first colours go to those that the plot ``position`` shows.
    """
    setup = result.setup
    names = [column(setup, "m", mass) for mass in range(setup.count)]
    name_of = {column(setup, kind, mass): name for kind in "xv" for mass, name in enumerate(names)}
    usual_colours = {}
    if not any(line.rstrip("'") in name_of for plot in result.view.plots for line in plot.lines):
        if setup.count > len(DISTINCT_COLOURS):
            usual_colours = dict.fromkeys(range(setup.count), UNPLOTTED)
        usual_colours.update(zip(plotted_masses(setup.count), DISTINCT_COLOURS, strict=False))
    members = [
        Member(name, (name, "mass"), usual_colour=usual_colours.get(mass, ""))
        for mass, name in enumerate(names)
    ]
    return Bodies(members, lambda variable: name_of.get(variable.rstrip("'")))
