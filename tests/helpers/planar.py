"""Runs mechanisms with blocks, ropes or the like, and checks what must hold for all of them."""

import numpy as np

from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig

G = 9.81


def run(body="", system="mechanism", **options):
    """Returns the first run of a figure, without drawing it."""
    typed = tuple((name, str(value)) for name, value in options.items())
    source = Source(system, typed, body=body)
    return results(read_request(source, SiteConfig()).specs, no_cache)[0]


def event_times(result, kind, name=None):
    events = result.run.events
    return [each.time for each in events if each.kind == kind and name in (None, each.name)]


def before(result, name, time):
    """Returns a variable's value at the sample just before an event at that time."""
    return result.variables.find(name).values[np.searchsorted(result.times, time) - 1]


def after(result, name, time):
    return result.variables.find(name).values[np.searchsorted(result.times, time, "right")]


def check_newton(result):
    """The forces on each part add up to m a, and the accelerations to the change of velocity."""
    bodies = result.free_bodies
    largest = max(force.magnitudes.max() for body in bodies for force in body.forces)
    for body in bodies:
        expected = body.mass * body.acceleration
        np.testing.assert_allclose(body.net_force, expected, rtol=0, atol=1e-8 * largest)


def check_energy(result):
    balance = result["total"] + result["dissipated"] - result["work"]
    scale = max(np.abs(result[name]).max() for name in ("total", "dissipated", "work"))
    layout = result.setup.layout
    rounding = 1e-13 * G * layout.size * sum(body.mass for body in layout.bodies.values())
    assert np.ptp(balance) <= 1e-8 * scale + rounding
