"""Places labels that move with a picture, clear of its lines and bodies and of each other.

Each label has some paths that it could take, such as above or beside its body. Being crowded,
changing paths and hiding each have a cost, and Viterbi's algorithm finds the cheapest course over
the whole run. So a label moves aside in good time, and as seldom as it can. Times are seconds on
the screen.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Indices, Points, latest_where
from sphinx_pendulum._scene.footprints import Footprint
from sphinx_pendulum._scene.geometry import gap_to_box
from sphinx_pendulum._scene.jumps import jumps_of
from sphinx_pendulum._scene.obstacles import MovingBody, Obstacle

_SAMPLE_SPACING = 1 / 60
_MOST_SAMPLES = 6000
_SAMPLES_IN_A_STEP = 3
"""A label keeps to one path for at least this many of the samples that are looked at."""
_ROOM_BETWEEN_LABELS = 7
"""Two labels with less room than this between their boxes are easily read as one formula."""
_SHORTEST_SHOWING = 0.25
"""A label that would show for fewer seconds than this stays hidden, since it would only flicker."""
_SHORTEST_ESSENTIAL_SHOWING = 0.05
"""The same for a symbol that is essential, or that only comes and goes with its arrow."""

# These costs are for one second.
_COST_OF_RANK = 0.05
_COST_OF_FAINT_OVERLAP = 0.4
_COST_OF_CROWDING_A_LABEL = 1.2
_COST_OF_CROSSING_A_WISH = 1.4
_COST_OF_AMBIGUITY = 1.5
_COST_OF_TOLERATED_OVERLAP = 3
_COST_OF_LAST_RESORT = 9
_COST_OF_HIDING_A_SYMBOL = 14
_COST_OF_MISLEADING = 20
_COST_OF_HIDING_A_NAME = 40
_COST_OF_FORBIDDEN_OVERLAP = 600
# These are paid for each change.
_COST_OF_MOVING = 0.5
_COST_OF_DISTANCE = 0.006
_COST_OF_VANISHING = 1.5
_SECONDS_FOR_THE_START = 1
"""The start counts as this long, since a paused figure and a printed page show it."""


@dataclass(frozen=True, eq=False)
class LabelChoices:
    """The paths that the centre of one label could take."""

    paths: Points
    """The points, indexed by path and sample. The best path comes first."""
    half: complex
    """Half the label's width, plus i times half its height."""
    is_wanted: Flags
    """Whether there is anything to name at each sample."""
    paths_on_body: int = 0
    """How many of the first paths lie on the label's own body, where only arrows are in the way."""
    has_own_place: bool = False
    """Whether it belongs on its first path, so that others must make way for it."""
    tips: Points | None = None
    """The tip of the arrow that it names, if it names one."""
    is_minor: bool = False
    """Whether it makes way for all the others."""
    is_under_links: bool = False
    """Whether links show on top of its body, and so are in the way there too."""
    is_essential: bool = False
    """Whether this symbol of an arrow would rather lie on a line or a body than hide."""
    text: object = None
    """What it says. An essential symbol may stand near another arrow that has the same one."""

    @property
    def must_be_clear(self) -> bool:
        """Whether it would rather hide than lie on a line or a body, as an arrow's symbol would."""
        return self.tips is not None


def kept_apart(
    times: Array, labels: Sequence[LabelChoices], obstacles: Sequence[Obstacle]
) -> list[tuple[MovingBody, Flags]]:
    """Returns the path of each label, and the samples at which it shows."""
    samples = _samples_to_look_at(times)
    footprints = [Footprint.of(obstacle, samples) for obstacle in obstacles]
    crowding = [_crowding(label, footprints, samples) for label in labels]
    crowding = [
        np.maximum(cost, _ambiguity(label, labels, samples))
        for label, cost in zip(labels, crowding, strict=True)
    ]
    order = sorted(range(len(labels)), key=lambda index: _turn(labels[index], crowding[index]))
    # Each label avoids the places that later ones would like, if that is easy.
    claims = {index: _wish(labels[index], crowding[index], samples) for index in order}
    placed: dict[int, tuple[MovingBody, Flags]] = {}
    jumps: dict[int, Points] = {}
    for index in order:
        label = labels[index]
        del claims[index]
        costs = np.maximum(crowding[index], _crowding(label, [*claims.values()], samples))
        box, is_shown = _cheapest_course(label, _costs(label, costs, samples), times, samples)

        is_covered = np.zeros(len(times), bool)
        jumps[index] = jumps_of(times, box.centres)
        for earlier, (other, other_is_shown) in placed.items():
            is_covered |= _meet(box, other, jumps[index], jumps[earlier]) & other_is_shown
        # A label comes and goes between two samples, so it hides for one more on each side.
        is_shown = _steadied(label, times, is_shown & ~_widened_by_a_sample(is_covered))
        placed[index] = (box, is_shown)
        # The extra room keeps later labels clear between the samples that are looked at.
        roomy = Footprint.of(MovingBody(box.centres, box.half + 1 + 0.7j), samples)
        claims[index] = replace(roomy, is_there=is_shown[samples], kind="label")
    return [placed[index] for index in range(len(labels))]


def _turn(label: LabelChoices, crowding: Array) -> tuple[bool, bool, bool, bool, float]:
    """Returns the key that orders the labels for choosing.

    Essential symbols come first, then names with their own place, other names, other symbols and
    last the minor ones. Within each group, that with the least room comes first.
    """
    room = float(np.mean(crowding < 1))
    return (
        not label.is_essential,
        not label.has_own_place,
        label.must_be_clear,
        label.is_minor,
        room,
    )


def _samples_to_look_at(times: Array) -> Indices:
    """Returns samples that are about evenly spaced in time, from the first to the last."""
    count = min(int(times[-1] / _SAMPLE_SPACING) + 2, _MOST_SAMPLES)
    return np.unique(np.searchsorted(times, np.linspace(times[0], times[-1], count)))


def _wish(label: LabelChoices, crowding: Array, samples: Indices) -> Footprint:
    """Returns where a label would be at each sample, if there were no others."""
    centres = label.paths[crowding.argmin(axis=0), samples]
    footprint = Footprint.of(MovingBody(centres, label.half), np.arange(len(samples)))
    return replace(footprint, is_there=label.is_wanted[samples], kind="wish")


def _crowding(label: LabelChoices, footprints: Sequence[Footprint], samples: Indices) -> Array:
    """Returns the cost for a second of the worst overlap on each path, at each sample."""
    paths = label.paths.take(samples, axis=1)
    middle = paths.mean(axis=0)
    reach = np.abs(paths - middle).max(axis=0) + abs(label.half)
    hard_cost = _COST_OF_FORBIDDEN_OVERLAP if label.must_be_clear else _COST_OF_TOLERATED_OVERLAP
    cost_by_kind = {
        "faint": _COST_OF_FAINT_OVERLAP,
        "wish": _COST_OF_CROSSING_A_WISH,
        "floor": _COST_OF_TOLERATED_OVERLAP,
        "label": _COST_OF_FORBIDDEN_OVERLAP,
    }
    if label.is_essential:
        cost_by_kind |= {"body": _COST_OF_LAST_RESORT, "solid": _COST_OF_LAST_RESORT}

    crowding = np.zeros(paths.shape)
    for footprint in footprints:
        room = _ROOM_BETWEEN_LABELS if footprint.kind == "label" else 0
        near = footprint.samples_near(middle, reach + room)
        if not len(near):
            continue
        # This keeps each path in one piece of memory, which an index in brackets would not.
        centres = paths.take(near, axis=1)
        gaps = footprint.gaps(centres, label.half, near)
        cost = (gaps < 0) * float(cost_by_kind.get(footprint.kind, hard_cost))
        if room:
            cost = np.maximum(cost, (gaps < room) * _COST_OF_CROWDING_A_LABEL)
            # A name on its own body cannot be taken for a part of its neighbour.
            cost[: label.paths_on_body] *= gaps[: label.paths_on_body] < 0
        could_hold_label = footprint.half_height + footprint.radius[0] > abs(label.half)
        if footprint.kind == "body" and label.is_under_links:
            # The name of a rigid body would be taken for that of the one on which it lies.
            cost[gaps < -label.half.imag / 2] = _COST_OF_MISLEADING
        elif footprint.kind == "body" and could_hold_label:
            cost[footprint.holds(centres, label.half, near)] = _COST_OF_FAINT_OVERLAP
        is_on_top = footprint.kind == "solid" and label.is_under_links
        if not is_on_top and footprint.kind not in ("arrow", "label"):
            cost[: label.paths_on_body] = 0
        crowding[:, near] = np.maximum(crowding.take(near, axis=1), cost)
    return crowding


def _ambiguity(label: LabelChoices, labels: Sequence[LabelChoices], samples: Indices) -> Array:
    """Returns the cost for a second of standing nearer to another arrow's tip than to its own."""
    paths = label.paths.take(samples, axis=1)
    excess = np.zeros(paths.shape)
    if label.tips is None:
        return excess

    own_tips = label.tips[samples]
    own_distances = gap_to_box(paths - own_tips, label.half)
    reach = 2 * np.abs(paths - own_tips).max(axis=0)
    for other in labels:
        is_alike = other is label or (label.is_essential and other.text == label.text)
        if other.tips is not None and not is_alike:
            tips = other.tips[samples]
            near = np.flatnonzero((np.abs(tips - own_tips) < reach) & other.is_wanted[samples])
            distances = gap_to_box(paths[:, near] - tips[near], label.half)
            further = own_distances[:, near] - distances.clip(0)
            excess[:, near] = np.maximum(excess[:, near], further)
    # One that may lie on a body has the room to be clear about its arrow.
    ambiguity = _COST_OF_LAST_RESORT + 1 if label.is_essential else _COST_OF_AMBIGUITY
    return np.select([excess > 9, excess > 3], [_COST_OF_MISLEADING, ambiguity])


def _costs(label: LabelChoices, crowding: Array, samples: Indices) -> Array:
    """Returns the cost of a second on each path at each sample. An extra row is that of hiding."""
    ranks = np.arange(len(crowding))[:, None]
    cost_of_hiding = _COST_OF_HIDING_A_SYMBOL if label.must_be_clear else _COST_OF_HIDING_A_NAME
    hiding = np.full((1, len(samples)), cost_of_hiding)
    costs = np.concatenate([crowding + _COST_OF_RANK * ranks, hiding])
    return np.asarray(costs * label.is_wanted[samples])


def _cheapest_course(
    label: LabelChoices, costs: Array, times: Array, samples: Indices
) -> tuple[MovingBody, Flags]:
    """Returns where the label is at every sample, and whether it shows."""
    if not costs[0].any():
        return MovingBody(label.paths[0], label.half), label.is_wanted

    # A step costs as much as its worst sample, and shares its last sample with the next step.
    firsts = np.arange(0, len(samples), _SAMPLES_IN_A_STEP)
    lasts = (firsts + _SAMPLES_IN_A_STEP).clip(max=len(samples) - 1)
    worst = np.maximum(np.maximum.reduceat(costs, firsts, axis=1), costs[:, lasts])
    seconds = times[samples[lasts]] - times[samples[firsts]]
    step_costs = worst * seconds.clip(_SAMPLE_SPACING)
    step_costs[:, 0] += _SECONDS_FOR_THE_START * costs[:, 0]

    hidden = len(label.paths)
    some_points = label.paths[:, samples[:: 1 + len(samples) // 8]]
    distances = np.abs(some_points[:, None] - some_points).mean(axis=2)
    change_costs = np.full((hidden + 1, hidden + 1), _COST_OF_VANISHING)
    change_costs[:hidden, :hidden] = _COST_OF_MOVING + _COST_OF_DISTANCE * distances
    np.fill_diagonal(change_costs, 0)

    all_samples = np.arange(len(times))
    step_of_sample = np.searchsorted(samples[firsts], all_samples, side="right") - 1
    states = _viterbi(step_costs, change_costs)[step_of_sample]
    is_shown = states != hidden
    # While it hides, it keeps to the path on which it was last seen.
    last_shown = latest_where(is_shown)
    centres = label.paths[states[last_shown] % hidden, all_samples]
    return MovingBody(centres, label.half), is_shown & label.is_wanted


def _viterbi(step_costs: Array, change_costs: Array) -> Indices:
    """Returns the state at each step, such that the costs of states and changes are least.

    ``step_costs`` is indexed by state and step, and ``change_costs`` by two states in either order.
    """
    totals = [step_costs[:, 0]]
    for costs in step_costs.T[1:]:
        totals.append(np.minimum.reduce(change_costs + totals[-1][:, None]) + costs)
    states = [totals[-1].argmin()]
    for earlier_totals in reversed(totals[:-1]):
        states.append((earlier_totals + change_costs[states[-1]]).argmin())
    return np.array(states[::-1])


def _meet(box: MovingBody, other: MovingBody, jumps: Points, other_jumps: Points) -> Flags:
    """Returns whether two labels overlap at each sample, or clearly so in the step after it."""
    reach = box.half + other.half
    offsets = box.centres - other.centres
    glides = np.diff(offsets, append=offsets[-1]) - jumps + other_jumps
    meets = gap_to_box(offsets, reach) < 0
    longest_way = np.abs(glides) + np.abs(jumps) + np.abs(other_jumps)
    near = np.flatnonzero(np.abs(offsets) < abs(reach) + longest_way)
    # Either may jump at any moment of the step.
    jumped = np.array([0 * near, jumps[near], -other_jumps[near], jumps[near] - other_jumps[near]])
    shares = np.array([0.25, 0.5, 0.75])[:, None, None]
    on_the_way = offsets[near] + jumped + shares * glides[near]
    meets[near] |= (gap_to_box(on_the_way, 0.9 * reach) < 0).any(axis=(0, 1))
    return meets


def _widened_by_a_sample(flags: Flags) -> Flags:
    """Returns flags that are set wherever that sample or a neighbour has its flag set."""
    return np.asarray(flags | np.append(flags[1:], False) | np.append(False, flags[:-1]))


def _steadied(label: LabelChoices, times: Array, is_shown: Flags) -> Flags:
    """Returns when the label shows, without the spells that are too brief for its kind."""
    if not label.is_essential:
        # The arrow of a quick swing vanishes at each reversal, which is no reason to drop its name.
        is_shown = is_shown & _without_flicker(
            times, is_shown | ~label.is_wanted, _SHORTEST_SHOWING
        )
    return _without_flicker(times, is_shown, _SHORTEST_ESSENTIAL_SHOWING)


def _without_flicker(times: Array, is_shown: Flags, shortest: float) -> Flags:
    """Returns the flags without brief spells of showing, except at the start and the end."""
    steady = is_shown.copy()
    spells = np.flatnonzero(np.diff(is_shown, prepend=False, append=False)).reshape(-1, 2)
    for first, after in spells:
        if first > 0 and after < len(times) and times[after] - times[first] < shortest:
            steady[first:after] = False
    return steady
