"""Says whether a friction holds, with the force that this takes against its limit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from sphinx_pendulum._analysis.force_report.records import (
    NOISE,
    Case,
    Contacts,
    Meaning,
    in_a_row,
    value_in,
)
from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._constraints.law import SLIPPING, STICKING, ConstrainedLaw, Status
from sphinx_pendulum._constraints.motion import ConstrainedMotion
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._text.numbers import Value, number
from sphinx_pendulum._text.phrases import Phrase

_MOST_VERDICTS = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Grip:
    """One friction over a run. It has several rows if its surface has several faces."""

    meaning: Meaning
    rows: list[int]
    force: Array
    """The size of the friction."""
    limit: Array
    normal: Array
    """It is 0 if the normal force is no multiplier."""
    sticks: Flags
    slips: Flags
    is_shared: Flags

    def against_limit(self, samples: slice) -> Phrase | None:
        """Returns what it takes to stick during those samples, at the worst of them."""
        unit = self.meaning.unit
        force = self.force[samples]
        if unit is None or self.is_shared[samples].any():
            return None
        if np.isinf(self.limit[samples]).any():
            return self._least_coefficient(samples)
        if force.max() <= NOISE * self.limit.max():
            return Phrase("friction.not-needed")
        limit = self.limit[samples]
        is_steady = max(np.ptp(force), np.ptp(limit)) <= 10 * NOISE * limit.max()
        worst = _ratios(force, limit).argmax()
        return Phrase(
            "friction.needs" if is_steady else "friction.needs-at-worst",
            needed=value_in(force[worst], unit).text,
            limit=value_in(limit[worst], unit).text,
        )

    def _least_coefficient(self, samples: slice) -> Phrase | None:
        normal = self.normal[samples]
        if normal.min() <= 1e-4 * normal.max():
            # As the contact lets go, no coefficient is large enough.
            return None
        ratio = _ratios(self.force[samples], normal).max()
        if ratio <= NOISE:
            return Phrase("friction.not-needed")
        return Phrase("friction.least-coefficient", mu=number(ratio, 3))

    def gives_way_at(self, sample: int) -> Phrase | None:
        """Returns the sentence on its limit, if it has reached that just before the sample."""
        before = sample - 1
        is_at_limit = self.sticks[before] and self.force[before] >= 0.999 * self.limit[before] > 0
        if self.meaning.unit is None or self.is_shared[before] or not is_at_limit:
            return None
        return Phrase(
            "friction.at-limit", limit=value_in(self.limit[before], self.meaning.unit).text
        )


def _ratios(above: Array, below: Array) -> Array:
    return above / np.where(below > 0, below, np.inf)


def grips_of(contacts: Contacts) -> dict[str, Grip]:
    """Returns each friction by its name."""
    law = contacts.motion.law
    history = contacts.history
    first = len(law.constraints)
    rows_by_name: dict[str, list[int]] = {}
    for row, friction in law.friction_rows.items():
        rows_by_name.setdefault(friction.name, []).append(row)
    grips = {}
    for name, rows in rows_by_name.items():
        statuses = history.statuses[rows]
        limits = np.where(statuses == Status.OPEN, 0, history.limits[np.subtract(rows, first)])
        grips[name] = Grip(
            meaning=contacts.meanings[name],
            rows=rows,
            force=np.abs(history.multipliers[rows]).sum(axis=0),
            limit=limits.sum(axis=0),
            normal=history.multipliers[_contact_rows(law, rows)].sum(axis=0),
            sticks=np.asarray(np.isin(statuses, STICKING).any(axis=0)),
            slips=np.asarray(np.isin(statuses, SLIPPING).any(axis=0)),
            is_shared=np.asarray(history.is_shared[rows].any(axis=0)),
        )
    return grips


class _Verdict(NamedTuple):
    """A sentence on whether a friction holds."""

    sentence: Phrase
    grip: Grip
    needed: float | None = None
    """The friction that it takes to stick at the start, if that is known."""
    limit: float = 0
    """The most that the friction could hold then."""


def verdicts(case: Case, grips: dict[str, Grip]) -> tuple[list[Phrase], dict[str, Value]]:
    """Returns a sentence for each friction that never slips or slips at once, and their values."""
    found = list(_verdicts(case.result, case.contacts, grips)) if case.contacts else []
    values = {}
    if len(found) == 1:
        _, grip, needed, limit = found[0]
        if grip.meaning.unit and needed is not None and not grip.is_shared[0]:
            values["friction-needed"] = value_in(needed, grip.meaning.unit)
            if np.isfinite(limit):
                values["friction-limit"] = value_in(limit, grip.meaning.unit)
    return [verdict.sentence for verdict in found[:_MOST_VERDICTS]], values


def _verdicts(
    result: Result[Any], contacts: Contacts, grips: dict[str, Grip]
) -> Iterator[_Verdict]:
    count = len(result.moving.times)
    from_rest = [grip for grip in grips.values() if _slips_from_rest(grip, contacts)]
    if len(from_rest) == len(grips) > 2:
        yield _Verdict(Phrase("friction.all-at-once", contacts=len(grips)), from_rest[0])
        return
    for grip in grips.values():
        meaning = grip.meaning
        if grip.sticks[0] and not grip.slips.any():
            until = int(np.append(grip.sticks[:count], False).argmin())
            holds = Phrase("friction.here", what=meaning.words("holds"))
            sentence = in_a_row(holds, grip.against_limit(slice(until)))
            yield _Verdict(sentence, grip, float(grip.force[0]), float(grip.limit[0]))
        elif grip in from_rest:
            # Where several slip together, none of them is the one that falls short.
            duration = result.spec.timing.duration
            amounts = _holding_force(contacts, grip, duration) if len(from_rest) == 1 else None
            reason = None
            if amounts and meaning.unit:
                needed, limit = (value_in(amount, meaning.unit).text for amount in amounts)
                reason = Phrase("friction.would-need", needed=needed, limit=limit)
            slips = Phrase("friction.at-once", what=meaning.words("slips"))
            yield _Verdict(in_a_row(slips, reason), grip, *(amounts or (None, 0)))


def _slips_from_rest(grip: Grip, contacts: Contacts) -> bool:
    speeds = np.abs(contacts.history.speeds[grip.rows])
    is_slipping = np.isin(contacts.history.statuses[grip.rows, 0], SLIPPING)
    return bool(is_slipping.any() and speeds[is_slipping, 0].max() <= NOISE * speeds.max())


def _holding_force(contacts: Contacts, grip: Grip, duration: float) -> tuple[float, float] | None:
    """Returns the friction that would keep a part from slipping at the start, and its limit then.

    It returns None if no such force is found.
    """
    law = contacts.motion.law
    frictions = [
        replace(friction, never_slips=True) if row in grip.rows else friction
        for row, friction in law.friction_rows.items()
    ]
    try:
        held = ConstrainedMotion(replace(law, frictions=frictions), duration)
    except SetupError:
        return None
    start = held.along(np.zeros(1), np.array(held.problem.start)[:, None])
    needed = float(np.abs(start.multipliers[grip.rows]).sum())
    limit = float(grip.limit[0])
    of_constraints = (slice(len(law.constraints)), 0)
    if grip.normal[0]:
        limit *= float(start.multipliers[_contact_rows(law, grip.rows)].sum())
        limit /= float(grip.normal[0])
    elif not np.allclose(
        start.multipliers[of_constraints], contacts.history.multipliers[of_constraints]
    ):
        # The limit may depend on these multipliers, in a way that only the law knows.
        return None
    is_telling = needed > limit and not start.is_shared[grip.rows].any()
    return (needed, limit) if is_telling else None


def _contact_rows(law: ConstrainedLaw, rows: Sequence[int]) -> list[int]:
    """Returns the rows of the constraints whose multipliers press on those frictions."""
    contacts = (law.friction_rows[row].contact for row in rows)
    return [contact for contact in contacts if contact is not None]
