"""A mechanism's law is written twice, for arrays and for single numbers. Both must agree."""

import numpy as np
import pytest

from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._systems.mechanism.physics.array_law import ACCOUNTS, ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.unrolled import UnrolledLaw, moving_components

STATES = 60
SHAKEN = "anchor top at=(0, 1) shake=(0.1, 0.05) frequency=2 Hz\n"
MECHANISMS = {
    "plain springs": "anchor top at=(0, 1)\nmass a at=(1, 0)\nmass b at=(2, 0) m=3\n"
    "spring top a k=30 length=1\nspring a b k=70",
    "on a line": "anchor top at=(0, 1)\nmass a at=(0, 0) m=2\nspring top a k=30 damping=1",
    "damped links": SHAKEN + "mass a at=(1, 0)\nmass b at=(1, -1) m=0.2\n"
    "spring top a k=30 damping=2\nstring a b k=200 damping=40\nstring top b",
    "links that snap": SHAKEN + "mass a at=(1, 0)\nmass b at=(1, -1)\nrod top a\n"
    "spring a b k=30 damping=2 snap=3\nstring top b k=90 snap=4\nspring top b k=5",
    "rods in space": SHAKEN + "mass a at=(1, 0, 0.3) m=2\nmass b at=(1, -1, 1) m=0.3\n"
    "mass c at=(2, 0, 0)\nrod top a\nrod b a\nrod a c\nrod b c",
    "chains": SHAKEN + "anchor end at=(3, 1)\nchain r top end count=2 harmonic=1 amplitude=-0.5\n"
    "chain s top end count=2 k=20 damping=0.3\nchain w top end count=2 link=string",
    "mesh": "mesh net size=(1, 1) count=3 k=9 damping=0.2 fixed=corners",
    "contacts": "mass a at=(0, 0.1) radius=0.1\nmass b at=(0.2, 0.1) radius=0.1 m=3\n"
    "mass c at=(0.3, 0.3) m=0.5\nfloor\nwall x=-0.1\nwall x=0.3001\nwall y=0.31",
    "gas": "gas air count=5 radius=0.1 size=(0.8, 0.8)\nwall x=-0.4\nwall x=0.4",
    "rods and contacts": SHAKEN + "mass a at=(0, 0, 0) radius=0.1 v=(0, 0, 1)\n"
    "mass b at=(0.2, 0) radius=0.1\nrod top a\nspring top b k=20\nfloor y=-0.1",
}


@pytest.mark.parametrize("options", [{}, {"drag": 0.7, "bounce": 0.4, "g": 3}], ids=str)
@pytest.mark.parametrize("name", MECHANISMS)
def test_the_unrolled_law_is_the_law_for_arrays(name, options):
    source = Source("mechanism", tuple(options.items()), MECHANISMS[name])
    setup = read_request(source, SiteConfig()).specs[0].setup
    array_law = ArrayLaw(setup)
    axes = array_law.active_axes()
    moving = moving_components(array_law, axes)
    first_account = 6 * array_law.point_count
    first_snap = first_account + len(ACCOUNTS)
    snaps = range(first_snap, len(array_law.start()))

    law = UnrolledLaw([setup], axes)
    law.add_elastic_links(array_law.elastic.can_snap)
    law.add_contacts(array_law.contacts)
    law.add_rods()
    outputs = [*law.rates(), *law.powers.values(), law.contact_energy, *law.rod_tensions]
    arguments = [*law.arguments, *(f"snap {number}" for number in range(len(snaps)))]
    unrolled = law.program(outputs, arguments).on_floats({})

    random = np.random.default_rng(1)
    stored = []
    for _ in range(STATES):
        t = random.uniform(0, 3)
        state = array_law.start()
        # A small shift leaves contacts both open and closed, and strings both slack and taut.
        shift = 0.01 if array_law.contacts.exist else 0.2
        state[moving] += random.normal(0, np.repeat([shift, 2], len(moving) // 2))
        state[first_snap:] = random.integers(0, 2, len(snaps))
        array_law.place_anchors(t, state, with_velocities=True)
        (rates,) = array_law.rates(t, state)
        observed = array_law.observe(t, state)
        expected = np.concatenate([rates[moving], rates[first_account:first_snap], observed])
        found = unrolled(t, *state[moving].tolist(), *state[first_snap:].tolist())
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-9)
        stored.append(observed[0])
    assert any(stored) == array_law.contacts.exist
