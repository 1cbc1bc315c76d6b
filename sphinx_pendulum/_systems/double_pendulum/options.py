"""What an author can say about a double pendulum."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.arm import COM, OWN_INERTIA, SHAPE, Arm
from sphinx_pendulum._model.result import RunSpec
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Option, Values, fill, never, option
from sphinx_pendulum._options.kinds import Choice, Quantity, Whole
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._options.units import (
    ANGLE,
    ANGULAR_SPEED,
    JOINT_FRICTION,
    LENGTH,
    MASS,
    TIME,
)

_ANGLE = Quantity(ANGLE, -3600, 3600)
_ANGULAR_SPEED = Quantity(ANGULAR_SPEED, -36000, 36000)
_LENGTH = Quantity(LENGTH, 0.001, 1000)
_MASS = Quantity(MASS, 1e-6, 1e6)
_FRICTION = Quantity(JOINT_FRICTION, 0, 1e6)
_MOST_FADES = 500
LINEAR_BEND = math.radians(25)
"""The equations are nearly linear while ``Setup.whip`` times |θ₁ − θ₂| stays below this."""

PRESETS = {
    "gentle-swing": {"theta1": "10", "theta2": "14.14"},
    "small-swing": {"theta1": "15", "theta2": "0"},
    "horizontal": {"theta1": "90", "theta2": "90"},
    "chaotic": {"theta1": "120", "theta2": "-10"},
    "large-swing": {"theta1": "135", "theta2": "135"},
    "heavy-bottom": {"theta1": "100", "theta2": "100", "m2": "5"},
    "upside-down": {"theta1": "179", "theta2": "180"},
    "chaos-fan": {"theta1": "120", "theta2": "-10", "fan": "100", "plots": "divergence"},
}


def _rigid(setup: Setup) -> bool:
    return setup.is_rigid


def _own_frictions(setup: Setup) -> bool:
    return setup.has_own_frictions


@dataclass(frozen=True)
class Setup:
    theta1: float = option(_ANGLE, "0", "The upper rod's starting angle.", "θ₁")
    theta2: float = option(_ANGLE, "0", "The lower rod's starting angle.", "θ₂", replaces=("mode",))
    omega1: float = option(_ANGULAR_SPEED, "0", "Upper rod's angular speed at release.", "ω₁")
    omega2: float = option(_ANGULAR_SPEED, "0", "Lower rod's angular speed at release.", "ω₂")
    l1: float = option(_LENGTH, "1 m", "The upper rod's length.", "L₁")
    l2: float = option(_LENGTH, "1 m", "The lower rod's length.", "L₂")
    m1: float = option(_MASS, "1 kg", "The upper bob's mass.", "m₁")
    m2: float = option(_MASS, "1 kg", "The lower bob's mass.", "m₂")
    g: float = option(shared.GRAVITY, "9.81", "Gravity.", "g")
    damping: float = option(
        _FRICTION,
        "0",
        "Friction in both joints.",
        "c",
        stated=lambda setup: setup.damping and not setup.has_own_frictions,
    )
    damping1: float = option(
        _FRICTION, "", "Friction at the pivot. Default: damping.", "c₁", stated=_own_frictions
    )
    damping2: float = option(
        _FRICTION, "", "Friction between the arms. Default: damping.", "c₂", stated=_own_frictions
    )
    shape: str = option(SHAPE, "bob", "A bob on a massless rod, or a uniform bar.")
    com1: float = option(
        COM,
        "",
        "From the pivot to the upper centre of mass. Default: by shape.",
        "a₁",
        stated=_rigid,
    )
    com2: float = option(
        COM,
        "",
        "From the joint to the lower centre of mass. Default: by shape.",
        "a₂",
        stated=_rigid,
    )
    inertia1: float = option(
        OWN_INERTIA, "", "About the upper centre of mass. Default: by shape.", "J₁", stated=_rigid
    )
    inertia2: float = option(
        OWN_INERTIA, "", "About the lower centre of mass. Default: by shape.", "J₂", stated=_rigid
    )
    fan: int = option(
        Whole(1, 1000), "1", "Releases this many pendulums, spread apart in θ₁.", "N", stated=never
    )
    spread: float = option(
        Quantity(ANGLE, 1e-8, 90),
        "1e-5 rad",
        "The step in θ₁ within a fan, or to the twin.",
        "δ",
        stated=never,
    )

    def __post_init__(self) -> None:
        """Fills in the defaults that follow from other options."""
        for n, arm in enumerate(self.arms, 1):
            friction = getattr(self, f"damping{n}")
            friction = self.damping if friction is None else friction
            defaults = {"com": arm.com, "inertia": arm.inertia, "damping": friction}
            for name, value in defaults.items():
                object.__setattr__(self, f"{name}{n}", value)

    @cached_property
    def arms(self) -> tuple[Arm, Arm]:
        return (
            Arm.shaped(self.shape, self.l1, self.m1, self.com1, self.inertia1),
            Arm.shaped(self.shape, self.l2, self.m2, self.com2, self.inertia2),
        )

    @property
    def is_rigid(self) -> bool:
        """As opposed to two point masses."""
        return not all(arm.is_point for arm in self.arms)

    @property
    def has_friction(self) -> bool:
        return bool(self.damping1 or self.damping2)

    @property
    def has_own_frictions(self) -> bool:
        return not self.damping == self.damping1 == self.damping2

    @property
    def inertias(self) -> tuple[float, float, float]:
        """A, B and C of the equations in model.py."""
        upper, lower = (arm.joint_inertia for arm in self.arms)
        return upper + self.m2 * self.l1**2, self.m2 * self.l1 * self.com2, lower

    @property
    def determinant(self) -> float:
        """A C − B², written so that no digits cancel."""
        upper, lower = (arm.joint_inertia for arm in self.arms)
        return upper * lower + self.m2 * self.l1**2 * self.inertia2

    @property
    def moments(self) -> tuple[float, float]:
        """μ₁ and μ₂: the potential energy is g μ (1 − cos θ) for each arm."""
        return self.m1 * self.com1 + self.m2 * self.l1, self.m2 * self.com2

    @property
    def whip(self) -> float:
        """How hard the lower arm can jerk the upper: √(m₂/m₁) for two point masses."""
        return self.inertias[1] / math.sqrt(self.determinant)

    def normal_mode(self, which: str) -> tuple[float, float]:
        """The angular frequency and the ratio θ₂/θ₁ of the slow or the fast small swing."""
        (a, b, c), (first, second) = self.inertias, self.moments
        root = math.sqrt((a / first - c / second) ** 2 + 4 * b * b / (first * second))
        # The length of the simple pendulum that swings at the mode's frequency.
        length = (a / first + c / second + root) / 2
        if which == "fast":
            length = self.determinant / (first * second) / length
        return math.sqrt(self.g / length), self.l1 / (length - c / second)


SHORTCUTS = {
    "seed": Option(
        Whole(0, 2**32 - 1),
        "",
        "Picks random angles, unless you give them: θ₁ from 40° to 180°, any θ₂.",
        replaces=("theta1", "theta2", "mode"),
    ),
    "mode": Option(
        Choice(("slow", "fast")),
        "",
        "Starts in this normal mode, by setting θ₂ to suit θ₁.",
        replaces=("theta2",),
    ),
}


@dataclass(frozen=True)
class View(shared.View):
    trail: float = option(
        Quantity(TIME, 0.01, 600, {"grow": math.inf, "none": 0.0}),
        "grow",
        "The lower bob's trail; with a time, it fades after that long. A fan has none.",
    )


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    if "seed" in values:
        values = {n: math.radians(a) for n, a in _random_angles(str(values["seed"]))} | values
    setup = fill(Setup, values)
    if "mode" not in values:
        return setup
    ratio = setup.normal_mode(values["mode"])[1]
    theta1 = values.get("theta1", _small_swing(setup, ratio))
    return replace(setup, theta1=theta1, theta2=theta1 * ratio)


def random_start(values: Values, place: str) -> dict[str, str]:
    if any(name in values for name in ("theta1", "theta2", "omega1", "omega2", *SHORTCUTS)):
        return {}
    return {name: str(angle) for name, angle in _random_angles(place)}


def check(spec: RunSpec) -> None:
    setup, view, duration, problems = spec.setup, spec.view, spec.timing.duration, []
    has_neighbours = setup.fan > 1 or any(plot.name == "divergence" for plot in view.plots)
    if setup.spread != Setup.spread and not (has_neighbours or view.vary):
        problems.append("spread has no effect here. Set fan, plot divergence, or remove spread.")
    if view.trail and setup.fan == 1 and duration > _MOST_FADES * view.trail:
        problems.append(
            f"trail: {view.trail:g} s is too short for a duration of {duration:g} s."
            f" Allowed here: {duration / _MOST_FADES:g} s or more, grow or none."
        )
    if not setup.g and any(plot.name == "flips" for plot in view.plots):
        problems.append("plots: flips needs gravity, since its releases are from rest. Set g.")
    if problems:
        raise SetupError(*problems)


def _small_swing(setup: Setup, ratio: float) -> float:
    """A round θ₁ of up to 10° at which a mode with θ₂ = ``ratio`` θ₁ is still nearly linear."""
    bend = abs(1 - ratio) * max(setup.whip, 1)
    widest = min(10, 15 / abs(ratio), math.degrees(LINEAR_BEND) / bend)
    digit = 10.0 ** math.floor(math.log10(widest))
    return math.radians(math.floor(widest / digit) * digit)


def _random_angles(seed: str) -> list[tuple[str, int]]:
    """Whole degrees from a hash, which no release of Python or numpy can change."""
    number = int.from_bytes(hashlib.sha256(seed.encode(errors="replace")).digest(), "big")
    rest, theta1 = divmod(number, 140)
    return [("theta1", 40 + theta1), ("theta2", rest % 360 - 179)]
