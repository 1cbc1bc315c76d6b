"""What an author can say about a double pendulum."""

from __future__ import annotations

import hashlib
import math
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Values, fill, option
from sphinx_pendulum._options.kinds import Choice, Quantity, Several, Whole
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
_RELEASE = ("theta1", "theta2", "omega1", "omega2")
LINEAR_BEND = math.radians(25)
"""The equations are nearly linear while √(m₂/m₁) |θ₁ − θ₂| stays below this."""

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


@dataclass(frozen=True)
class Setup:
    theta1: float = option(_ANGLE, "0", "Upper rod at release, from straight down.", "θ₁")
    theta2: float = option(
        _ANGLE, "0", "Lower rod at release, from straight down.", "θ₂", ("mode",)
    )
    omega1: float = option(_ANGULAR_SPEED, "0", "Upper rod's angular speed at release.", "ω₁")
    omega2: float = option(_ANGULAR_SPEED, "0", "Lower rod's angular speed at release.", "ω₂")
    l1: float = option(_LENGTH, "1 m", "Upper rod.", "L₁")
    l2: float = option(_LENGTH, "1 m", "Lower rod.", "L₂")
    m1: float = option(_MASS, "1 kg", "Upper bob.", "m₁")
    m2: float = option(_MASS, "1 kg", "Lower bob.", "m₂")
    g: float = option(shared.GRAVITY, "9.81", "Gravity.", "g")
    damping: float = option(Quantity(JOINT_FRICTION, 0, 1e6), "0", "Friction in both joints.", "c")
    fan: int = option(Whole(1, 1000), "1", "That many pendulums, each θ₁ one spread further.", "N")
    spread: float = option(
        Quantity(ANGLE, 1e-8, 90),
        "1e-5 rad",
        "From one θ₁ of a fan, or of a twin, to the next.",
        "δ",
    )

    def normal_mode(self, which: str) -> tuple[float, float]:
        """The angular frequency and the ratio θ₂/θ₁ of the slow or the fast small swing."""
        share = self.m2 / (self.m1 + self.m2)
        root = math.sqrt((self.l1 - self.l2) ** 2 + 4 * share * self.l1 * self.l2)
        # The length of the simple pendulum that swings at the mode's frequency.
        length = (self.l1 + self.l2 + root) / 2
        if which == "fast":
            length = self.m1 / (self.m1 + self.m2) * self.l1 * self.l2 / length
        return math.sqrt(self.g / length), self.l1 / (length - self.l2)


@dataclass(frozen=True)
class Shortcuts:
    """Options that stand for numbers of the setup."""

    seed: int | None = option(
        Whole(0, 2**32 - 1),
        "",
        "Rolls the angles that are not given: θ₁ from 40° to 180°, any θ₂.",
        replaces=("theta1", "theta2", "mode"),
    )
    mode: str | None = option(
        Choice(("slow", "fast")),
        "",
        "Sets θ₂ from θ₁ for that normal mode. With no θ₁ it is a small swing.",
        replaces=("theta2",),
    )


@dataclass(frozen=True)
class Timing(shared.Timing):
    duration: float = option(shared.DURATION, "20 s", "Simulated time.")


@dataclass(frozen=True)
class View(shared.View):
    plots: tuple[str, ...] = option(
        Several(("phase", "phase2", "angles", "energy", "divergence", "poincare")),
        "phase",
        "Plots beside the motion.",
    )
    show: tuple[str, ...] = option(
        Several(("angles", "forces", "energy", "small-angle")),
        "none",
        "Things drawn on the motion.",
    )
    trail: float = option(
        Quantity(TIME, 0.01, 600, {"grow": math.inf, "none": 0.0}),
        "grow",
        "The lower bob's trail; with a time, it fades after that long. A fan has none.",
    )


def make_setup(preset: Values, given: Values, source: Source) -> Setup:
    """Combines a preset with an author's options. The place seeds a release that nobody gave."""
    if "mode" in given and "theta2" in given:
        raise SetupError(
            f"mode: {given['mode']} sets theta2, which is also given"
            f" ({math.degrees(given['theta2']):g}°). Keep one of the two."
        )
    values: Values = {}
    for layer in (preset, given):
        if "seed" in layer:
            values |= _roll(str(layer["seed"]))
        if "seed" in layer or "theta2" in layer:
            values.pop("mode", None)
        values |= layer
    if "mode" in values:
        setup = fill(Setup, values)
        ratio = setup.normal_mode(values["mode"])[1]
        theta1 = values.get("theta1", _small_swing(setup, ratio))
        return replace(setup, theta1=theta1, theta2=theta1 * ratio)
    if "preset" not in given and not any(name in values for name in _RELEASE):
        values |= _roll(source.place)
    return fill(Setup, values)


def _small_swing(setup: Setup, ratio: float) -> float:
    """A round θ₁ of up to 10° at which a mode with θ₂ = ``ratio`` θ₁ is still nearly linear."""
    bend = abs(1 - ratio) * math.sqrt(max(setup.m2 / setup.m1, 1))
    widest = min(10, 15 / abs(ratio), math.degrees(LINEAR_BEND) / bend)
    digit = 10.0 ** math.floor(math.log10(widest))
    return math.radians(math.floor(widest / digit) * digit)


def _roll(seed: str) -> Values:
    """Whole degrees from a hash, which no release of Python or numpy can change."""
    number = int.from_bytes(hashlib.sha256(seed.encode(errors="replace")).digest(), "big")
    rest, theta1 = divmod(number, 140)
    return {"theta1": math.radians(40 + theta1), "theta2": math.radians(rest % 360 - 179)}
