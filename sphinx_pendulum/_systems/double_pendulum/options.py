"""The options and presets of ``double-pendulum``, and how they become its ``Setup``.

The index 1 is for the upper arm, and 2 for the lower. Angles count from straight down.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.arm import COM, OWN_INERTIA, SHAPE, Arm
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.dimensions import (
    ANGLE,
    ANGULAR_SPEED,
    JOINT_FRICTION,
    LENGTH,
    MASS,
    TIME,
)
from sphinx_pendulum._options.fields import Option, Values, fill, never, option
from sphinx_pendulum._options.kinds import GREATEST_SIZE, LEAST_SIZE, Choice, Quantity, Whole
from sphinx_pendulum._options.source import Source

_ANGLE = Quantity(ANGLE, -3600, 3600)
_ANGULAR_SPEED = Quantity(ANGULAR_SPEED, -GREATEST_SIZE, GREATEST_SIZE)
_LENGTH = Quantity(LENGTH, LEAST_SIZE, GREATEST_SIZE)
_MASS = Quantity(MASS, LEAST_SIZE, GREATEST_SIZE)
_FRICTION = Quantity(JOINT_FRICTION, 0, GREATEST_SIZE)
_MOST_FADES = 500
"""How many times the length of a fading trail may fit into the duration."""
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


def _is_rigid(setup: Setup) -> bool:
    return setup.is_rigid


def _has_own_frictions(setup: Setup) -> bool:
    return setup.has_own_frictions


@dataclass(frozen=True)
class Setup:
    """The physical numbers of one double pendulum, in SI units and radians."""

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
        _FRICTION, "", "Friction at the pivot. Default: damping.", "c₁", stated=_has_own_frictions
    )
    damping2: float = option(
        _FRICTION,
        "",
        "Friction between the arms. Default: damping.",
        "c₂",
        stated=_has_own_frictions,
    )
    shape: str = option(SHAPE, "bob", "A bob on a massless rod, or a uniform bar.")
    com1: float = option(
        COM,
        "",
        "From the pivot to the upper centre of mass. Default: by shape.",
        "a₁",
        stated=_is_rigid,
    )
    com2: float = option(
        COM,
        "",
        "From the joint to the lower centre of mass. Default: by shape.",
        "a₂",
        stated=_is_rigid,
    )
    inertia1: float = option(
        OWN_INERTIA,
        "",
        "About the upper centre of mass. Default: by shape.",
        "J₁",
        stated=_is_rigid,
    )
    inertia2: float = option(
        OWN_INERTIA,
        "",
        "About the lower centre of mass. Default: by shape.",
        "J₂",
        stated=_is_rigid,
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
        for index, arm in enumerate(self.arms, 1):
            friction = getattr(self, f"damping{index}")
            if friction is None:
                friction = self.damping
            defaults = {"com": arm.com, "inertia": arm.inertia, "damping": friction}
            for name, value in defaults.items():
                object.__setattr__(self, f"{name}{index}", value)

    @cached_property
    def arms(self) -> tuple[Arm, Arm]:
        """The upper and the lower arm."""
        return (
            Arm.shaped(self.shape, self.l1, self.m1, self.com1, self.inertia1),
            Arm.shaped(self.shape, self.l2, self.m2, self.com2, self.inertia2),
        )

    @property
    def is_rigid(self) -> bool:
        """Whether an arm is an extended body, and not a point mass at the end of a rod."""
        return not all(arm.is_point for arm in self.arms)

    @property
    def has_friction(self) -> bool:
        """Whether either joint has friction."""
        return bool(self.damping1 or self.damping2)

    @property
    def has_own_frictions(self) -> bool:
        """Whether a joint's friction differs from the option ``damping``."""
        return not self.damping == self.damping1 == self.damping2

    @property
    def inertias(self) -> tuple[float, float, float]:
        """The A, B and C of the kinetic energy ½ A ω₁² + B ω₁ ω₂ cos(θ₁ − θ₂) + ½ C ω₂²."""
        upper, lower = (arm.joint_inertia for arm in self.arms)
        return upper + self.m2 * self.l1**2, self.m2 * self.l1 * self.com2, lower

    @property
    def determinant(self) -> float:
        """The value A C − B² of the ``inertias``, worked out so that no digits cancel."""
        upper, lower = (arm.joint_inertia for arm in self.arms)
        return upper * lower + self.m2 * self.l1**2 * self.inertia2

    @property
    def moments(self) -> tuple[float, float]:
        """The mass moments μ₁ and μ₂. Each arm has the potential energy g μ (1 − cos θ)."""
        return self.m1 * self.com1 + self.m2 * self.l1, self.m2 * self.com2

    @property
    def whip(self) -> float:
        """How hard the lower arm can jerk the upper. For two point masses it is √(m₂/m₁)."""
        return self.inertias[1] / math.sqrt(self.determinant)

    def normal_mode(self, which: str) -> tuple[float, float]:
        """Returns the angular frequency and θ₂/θ₁ of the "slow" or the "fast" small swing."""
        a, b, c = self.inertias
        mu1, mu2 = self.moments
        difference = a / mu1 - c / mu2
        coupling = b / mu1 * b / mu2
        root = math.sqrt(difference**2 + 4 * coupling)
        # The length of the simple pendulum that swings at the mode's frequency.
        length = (a / mu1 + c / mu2 + root) / 2
        if which == "fast":
            length = self.determinant / (mu1 * mu2) / length
        # This is the length minus c/μ₂, worked out so that no digits cancel.
        signed_root = -root if which == "fast" else root
        if signed_root * difference >= 0:
            excess = (difference + signed_root) / 2
        else:
            excess = 2 * coupling / (signed_root - difference)
        return math.sqrt(self.g / length), self.l1 / excess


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
"""The options that are not fields of the setup, but set some."""


@dataclass(frozen=True)
class View(shared.View):
    """How a double pendulum is shown. It adds the trail to the options of every directive."""

    trail: float = option(
        Quantity(TIME, LEAST_SIZE, GREATEST_SIZE, {"grow": math.inf, "none": 0.0}),
        "grow",
        "The lower bob's trail; with a time, it fades after that long. A fan has none.",
    )


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """Returns the setup, with the starting angles that ``seed`` or ``mode`` asks for."""
    if "seed" in values:
        angles = _random_angles(str(values["seed"]))
        values = {name: math.radians(degrees) for name, degrees in angles.items()} | values
    setup = fill(Setup, values)
    if "mode" not in values:
        return setup
    _, ratio = setup.normal_mode(values["mode"])
    theta1 = values.get("theta1", _small_swing(setup, ratio))
    return replace(setup, theta1=theta1, theta2=theta1 * ratio)


def random_start(values: Values, place: str) -> dict[str, str]:
    """Returns starting angles as options, picked by the figure's ``place``, if it has no start."""
    if any(name in values for name in ("theta1", "theta2", "omega1", "omega2", *SHORTCUTS)):
        return {}
    return {name: str(angle) for name, angle in _random_angles(place).items()}


def check(spec: RunSpec) -> None:
    """Refuses options that have no effect or no meaning beside the others."""
    setup = spec.setup
    view = spec.view
    duration = spec.timing.duration
    problems = []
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
    """Returns a round θ₁ of up to 10° at which a mode with θ₂ = ``ratio`` θ₁ is nearly linear."""
    bend = abs(1 - ratio) * max(setup.whip, 1)
    widest = min(10, 15 / abs(ratio), math.degrees(LINEAR_BEND) / bend)
    # It is rounded down to one digit.
    digit = 10.0 ** math.floor(math.log10(widest))
    return math.radians(math.floor(widest / digit) * digit)


def _random_angles(seed: str) -> dict[str, int]:
    """Returns θ₁ and θ₂ in whole degrees, from a hash that no release of Python can change."""
    number = int.from_bytes(hashlib.sha256(seed.encode(errors="replace")).digest(), "big")
    rest, theta1 = divmod(number, 140)
    return {"theta1": 40 + theta1, "theta2": rest % 360 - 179}
