"""A bead that slides in a parabolic bowl y = x² / (2 r), with drag along the wire."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.marks.points import Bob
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import METRES, METRES_PER_SECOND, Variable, energies
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._options.dimensions import DAMPING, LENGTH, MASS
from sphinx_pendulum._options.fields import option
from sphinx_pendulum._options.kinds import Quantity
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._plots.energy import EnergyPlot
from sphinx_pendulum._plots.graph import Graph


@dataclass(frozen=True)
class Setup:
    x0: float = option(Quantity(LENGTH, -10, 10), "0.5 m", "Where the bead is released.", "x₀")
    r: float = option(Quantity(LENGTH, 0.01, 100), "1 m", "The radius at the bottom.", "r")
    m: float = option(Quantity(MASS, 0.001, 1000), "1 kg", "The bead.", "m")
    drag: float = option(Quantity(DAMPING, 0, 100), "0", "The b of the force −b v.", "b")
    g: float = option(GRAVITY, "9.81", "Gravity.", "g")


def model(setup, duration):
    r, m, b, g = setup.r, setup.m, setup.drag, setup.g

    def rates(t, x, v, lost):
        slope = x / r
        acceleration = -slope * (g + v * v / r) / (1 + slope**2) - b * v / m
        return v, acceleration, b * v * v * (1 + slope**2)

    def variables(times, states):
        x, v, lost = states
        y = x * x / (2 * r)
        return [
            Variable("x", "x", METRES, x),
            Variable("v", "v", METRES_PER_SECOND, v),
            Variable("y", "y", METRES, y),
            *energies(m * v * v * (1 + (x / r) ** 2) / 2, m * g * y, dissipated=lost),
        ]

    law = InitialValueProblem(start=[setup.x0, 0, 0], rates=rates, coordinates=1)
    return Model(law=law, variables=variables)


def draw(result, peers):
    bead = Place.in_plane(result["x"] + 1j * result["y"])
    x = np.linspace(-1.2, 1.2, 41) * max(abs(result.setup.x0), 0.1)
    bowl = map(Place.in_plane, x + 1j * x * x / (2 * result.setup.r))
    marks = [Guide([*pairwise(bowl)]), Trail(bead, fade=0.5), Bob(bead, result.setup.m)]
    return Drawing(marks, has_scale=True)


SYSTEM = System(
    name="bead-in-bowl",
    setup=Setup,
    presets={"shallow": {"x0": "5 cm"}, "steep": {"x0": "2 m"}},
    model=model,
    draw=draw,
    plots={"phase": lambda: Graph(["v"], against=["x"]), "energy": EnergyPlot},
    shows=("energy",),
    defaults={"plots": "phase"},
)
