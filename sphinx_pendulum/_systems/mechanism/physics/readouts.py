"""The quantities of a mechanism's run, by the names that authors use."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.options.values import OF_LINKS
from sphinx_pendulum._systems.mechanism.physics.dynamics import elastic_table, elastic_tension
from sphinx_pendulum._systems.mechanism.physics.simulation import LOSSES


def quantities(setup: Setup, run: Run) -> dict[str, Array]:
    """In the order of the CSV."""
    assembly, series = setup.assembly, run.series
    masses = sorted(assembly.masses, key=lambda mass: assembly.points["part"][mass])

    def components(name: str, prefix: str) -> dict[str, Array]:
        return {
            f"{assembly.names[mass]}.{prefix}{letter}": series[name][:, axis, mass]
            for mass in masses
            for axis, letter in enumerate("xyz")
        }

    return {
        **components("positions", ""),
        "kinetic": series["kinetic"],
        "potential": series["potential"],
        "total": series["kinetic"] + series["potential"],
        "dissipated": np.sum([series[loss] for loss in LOSSES], axis=0),
        **{name: series[name] for name in ("work", *LOSSES)},
        **components("velocities", "v"),
    }


def of_part(setup: Setup, run: Run, term: str) -> Array:
    """Such as ``a.x``, ``a.speed`` or ``a-b.tension``."""
    owner, _, what = term.rpartition(".")
    assembly = setup.assembly
    positions = run.series["positions"]
    velocities = run.series["velocities"]
    if what not in OF_LINKS:
        point = assembly.find_point(owner)
        if what == "speed":
            return np.asarray(np.linalg.norm(velocities[:, :, point], axis=1))
        return (velocities if what[0] == "v" else positions)[:, "xyz".index(what[-1]), point]
    index = assembly.find_link(owner)
    link = assembly.links[index]
    apart, closing = (v[:, :, link["b"]] - v[:, :, link["a"]] for v in (positions, velocities))
    length: Array = np.linalg.norm(apart, axis=1)
    if what == "length":
        return length
    if link["kind"] == "rod":
        return run.series["rod_tensions"][
            :, np.count_nonzero(assembly.links["kind"][:index] == "rod")
        ]
    whole = run.times <= run.series["snap_times"][index]
    rate = (apart * closing).sum(axis=1) / np.maximum(length, 1e-300)
    return np.where(whole, elastic_tension(elastic_table(link), length, rate), 0)


def first_snap(setup: Setup, run: Run, plot: str) -> float:
    """When the first of the links that a plot names snaps; infinite if none does."""
    owners = (term.rpartition(".")[0] for term in plot.split(" vs "))
    links = [setup.assembly.find_link(owner) for owner in owners if "-" in owner]
    return float(run.series["snap_times"][links].min(initial=np.inf))
