"""Runs a small mechanism on single numbers, which is faster than on arrays.

The scalar state is a selection from the whole state of the ``ArrayLaw``: the masses' positions and
velocities along the active axes, the energy accounts that can change, and any snap times.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import ScalarLaw
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.stepper import Rates, State
from sphinx_pendulum._numerics.terms import is_constant
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.array_law import ACCOUNTS, ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.breakdowns import diagnose
from sphinx_pendulum._systems.mechanism.physics.contacts import check_overlap
from sphinx_pendulum._systems.mechanism.physics.unrolled import (
    UnrolledLaw,
    moving_components,
    snap_input,
)


def scalar_law(setup: Setup, law: ArrayLaw, on_arrays: InitialValueProblem) -> ScalarLaw:
    """Returns the law on single numbers that has the same motion as ``on_arrays``."""
    axes = law.active_axes()
    unrolled = UnrolledLaw([setup], axes)
    unrolled.add_elastic_links(law.elastic.can_snap)
    unrolled.add_contacts(law.contacts)
    unrolled.add_rods()

    moving = moving_components(law, axes)
    accounts = [name for name, power in unrolled.powers.items() if not is_constant(power, 0)]
    if law.elastic.can_snap:
        accounts.append("lost_to_snaps")
    snap_times = range(law.first_account + len(ACCOUNTS), law.state_size)
    selection = np.array([*moving, *map(law.account_index, accounts), *snap_times])

    tail_names = [*accounts, *map(snap_input, range(len(snap_times)))]
    arguments = [*unrolled.arguments, *tail_names]
    tail_rates = [unrolled.powers[name] for name in accounts] + [0.0] * len(snap_times)
    rates = unrolled.program([*unrolled.rates(), *tail_rates], arguments)
    observables = [unrolled.max_overlap, unrolled.contact_energy, *unrolled.rod_tensions]
    observe = unrolled.program(observables, arguments).on_floats({})
    projected = [*unrolled.projected(), *map(unrolled.recorder.input, tail_names)]
    project = unrolled.program(projected, arguments)

    adapter = _Adapter(law, selection.tolist(), observe)
    snapping = Event("", "snaps", adapter.max_overstretch, adapter.snap)
    problem = InitialValueProblem(
        start=[on_arrays.start[index] for index in selection],
        rates=rates.on_arrays({}),
        float_rates=rates.on_floats({}),
        coordinates=len(moving) // 2,
        scales=[on_arrays.scales[index] for index in selection],
        events=[snapping] if law.elastic.can_snap else [],
        correct=project.on_floats({}) if law.rods.count else None,
        control=StepControl(
            cost=rates.cost + 0.6 * len(selection),
            is_rough=on_arrays.control.is_rough,
            safe_step=adapter.safe_step if len(law.contacts.balls) > 1 else None,
            diagnose=adapter.diagnose,
        ),
    )
    return ScalarLaw(problem, adapter.whole_state, adapter.sample)


class _Adapter:
    """Offers those functions of an ``ArrayLaw`` that are not unrolled, for the scalar state."""

    def __init__(self, law: ArrayLaw, selection: Sequence[int], observe: Rates) -> None:
        self._law = law
        self._start = law.start()
        self._selection = np.array(selection)
        self._observe = observe

    def whole_state(self, t: float, state: Sequence[float]) -> Array:
        """Returns the state of the law on arrays that a scalar state stands for."""
        whole = self._start.copy()
        whole[self._selection] = state
        if self._law.is_shaken:
            self._law.place_anchors(t, whole, with_velocities=True)
        return whole

    def sample(self, t: float, state: Sequence[float]) -> Array:
        """Returns the whole state and what is observed of it, or raises ``Breakdown``."""
        max_overlap, *observed = self._observe(t, *state)
        check_overlap(max_overlap)
        whole = self.whole_state(t, state)
        if self._law.rods.count or self._law.contacts.exist:
            return np.append(whole, observed)
        return whole

    def max_overstretch(self, t: float, *state: float) -> float:
        """Returns the largest share by which a link exceeds its snapping length."""
        return self._law.max_overstretch(t, self.whole_state(t, state))

    def snap(self, t: float, *state: float) -> State:
        """Returns the scalar state after the links that have reached their limit have snapped."""
        (whole,) = self._law.snap(t, self.whole_state(t, state))
        return list(whole[self._selection].tolist())

    def safe_step(self, *state: float) -> float:
        """Returns the longest step that cannot jump over a collision of two balls."""
        return self._law.safe_step(self.whole_state(0, state))

    def diagnose(self, t: float, *state: float) -> str:
        """Returns the message that says why the adaptive step has collapsed at this state."""
        return diagnose(self._law, t, self.whole_state(t, state))
