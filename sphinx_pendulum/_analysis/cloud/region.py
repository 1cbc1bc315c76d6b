"""Turns the option ``cloud`` into a rectangle of starts, and refuses it where it cannot apply."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.style_and_range import ends_of

LONGEST_ON_SCREEN = 50
"""A cloud plays for at most this many seconds."""
_NARROWEST = 1e-6
"""A side must be at least this share of its ends, or rounding would spoil the area."""
_MOST_LISTED = 12


@dataclass(frozen=True)
class Region:
    """A rectangle in the plane of two components of the state. A point in it is x + iy, in SI."""

    names: tuple[str, str]
    """The variables that are x and y."""
    components: tuple[int, int]
    """Their indices in the state."""
    low: complex
    high: complex

    @property
    def area(self) -> float:
        """The product of its sides."""
        size = self.high - self.low
        return size.real * size.imag

    def starts(self, model: Model, places: Array) -> Array:
        """Returns a starting state for each place on the rim, as columns.

        The places run anticlockwise from 0 to 4, with the corners at whole numbers.
        """
        corners = np.arange(5)
        across = np.interp(places, corners, [0, 1, 1, 0, 0])
        up = np.interp(places, corners, [0, 0, 1, 1, 0])
        size = self.high - self.low
        starts = np.array(model.law.start, dtype=float)[:, None].repeat(len(places), axis=1)
        starts[self.components[0]] = self.low.real + size.real * across
        starts[self.components[1]] = self.low.imag + size.imag * up
        return starts


def region_of(spec: RunSpec) -> Region | None:
    """Returns the region of a run's cloud, or raises ``SetupError`` with why it can have none.

    A preset's cloud gives way to the author's other options, and the result is then None.
    """
    try:
        return _checked_region(spec)
    except SetupError:
        if spec.view.cloud[0].must_apply:
            raise
        return None


def _checked_region(spec: RunSpec) -> Region:
    _check_law(spec.model)
    components = _components_by_name(spec)
    variables = spec.starting_variables
    for entry in spec.view.cloud:
        if entry.name not in components:
            raise SetupError(
                f"cloud: {quoted(entry.name)} is not a part of the starting state."
                f"{did_you_mean(entry.name, components)}"
                f" Allowed: {first_few([*components], _MOST_LISTED)}."
            )
    # The position comes first, whichever was typed first.
    x, y = sorted(spec.view.cloud, key=lambda entry: components[entry.name])
    _check_view(spec, {x.name, y.name})
    left, right = ends_of(x, variables[x.name], "cloud")
    bottom, top = ends_of(y, variables[y.name], "cloud")
    for entry, low, high in ((x, left, right), (y, bottom, top)):
        if high - low < _NARROWEST * max(abs(low), abs(high)):
            raise SetupError(
                f"cloud: {quoted(entry.text)} is too narrow to measure. Make it wider than a"
                " millionth of its ends."
            )
    indices = components[x.name], components[y.name]
    return Region((x.name, y.name), indices, complex(left, bottom), complex(right, top))


def _check_law(model: Model) -> None:
    """Raises ``SetupError`` unless the law moves a whole region smoothly, for the whole run."""
    if not model.is_integrated:
        raise SetupError("cloud needs a law of motion, but this motion is given. Remove it.")
    if model.streaming or not model.portrait:
        raise SetupError(
            "cloud needs a phase portrait, which a mechanism does not have. State the system with"
            " the directive dynamics."
        )
    if model.switching or model.law.may_jump:
        cause = model.switching.cause if model.switching else "a jump"
        raise SetupError(
            f"cloud needs a smooth law, since {cause} would tear the region apart. Remove one of"
            " the two."
        )
    if model.law.ending:
        raise SetupError(
            "cloud needs all its starts to move for the same time. Remove it, or remove stop when."
        )


def _check_view(spec: RunSpec, names: set[str]) -> None:
    """Raises ``SetupError`` if no plot could show the cloud, or if it would play for too long."""
    if not any(
        plot.name.startswith("phase") or (plot.against and {*plot.lines, *plot.against} == names)
        for plot in spec.view.plots
    ):
        x, y = (entry.name for entry in spec.view.cloud)
        raise SetupError(f"cloud needs a phase portrait. Add phase, or {y} vs {x}, to plots.")
    duration = spec.timing.duration
    seconds = duration / spec.view.speed_for(duration)
    if seconds > LONGEST_ON_SCREEN and not spec.view.still:
        raise SetupError(
            f"cloud: {seconds:g} s on the screen would make too large a figure. Allowed:"
            f" {LONGEST_ON_SCREEN} s. Use a shorter duration or a higher speed."
        )


def _components_by_name(spec: RunSpec) -> dict[str, int]:
    """Returns the index in the state of each variable that is one of its components.

    A model does not name its components, so each is nudged in turn to see which variable follows.
    """
    model = spec.model
    count = model.law.dimension
    states = model.start_as_sample().repeat(count + 1, axis=1)
    nudges = 1e-9 * np.where(states[:count, 0], np.abs(states[:count, 0]), 1e-9)
    states[:count, 1:] += np.diag(nudges)
    components: dict[str, int] = {}
    for name, variable in model.variables_at(np.zeros(count + 1), states).items():
        if len(components) < count and variable.is_column:
            matches = np.flatnonzero((states[:count] == variable.values).all(axis=1))
            if len(matches) and matches[0] not in components.values():
                components[name] = int(matches[0])
    return components
