"""The options and presets of ``pendulum``, and how they become its ``Setup``."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.arm import COM, OWN_INERTIA, SHAPE, Arm
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.dimensions import (
    ANGLE,
    ANGULAR_SPEED,
    JOINT_FRICTION,
    LENGTH,
    MASS,
    RATIO,
    TORQUE,
)
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.fields import Option, Values, fill, option
from sphinx_pendulum._options.kinds import GREATEST_SIZE, LEAST_SIZE, Frequency, Quantity
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._options.shared import GRAVITY
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._spelling import keyword

# Taylor's pendulum: ω₀ = 1.5 Ω, and m g l = 1 N·m, so that the drive is his γ.
_TAYLOR = {
    "theta": "-90",
    "l": "11.044 cm",
    "m": "923.005 g",
    "drive-frequency": "1 Hz",
    "drive-phase": "90",
    "duration": "15",
    "speed": "0.5",
}
PRESETS = {
    "small-swing": {"theta": "10", "show": "angles small-angle", "plots": "angle"},
    "large-swing": {"theta": "150", "show": "small-angle", "plots": "angle period"},
    "over-the-top": {"theta": "0", "omega": "380", "plots": "phase well"},
    "damped": {
        "theta": "0",
        "omega": "520",
        "zeta": "0.06",
        "duration": "15",
        "plots": "phase well",
    },
    "physical": {"theta": "60", "shape": "bar", "show": "forces", "plots": "angle"},
    "period-doubling": {
        **_TAYLOR,
        "zeta": "0.25",
        "drive": "1.078",
        "plots": "angle bifurcation",
        "scan": "drive = 1.06 to 1.087",
    },
    "chaotic": {**_TAYLOR, "zeta": "0.125", "drive": "1.5", "plots": "poincare", "duration": "12"},
    "kapitza": {
        "theta": "160",
        "shake": "15 cm",
        "drive-frequency": "50 rad/s",
        "zeta": "0.05",
        "duration": "6",
        "speed": "0.5",
        "plots": "angle well",
    },
}


class _DriveFrequency:
    """Reads a frequency into rad/s, or keeps the word ``natural``."""

    allowed = f"{Frequency.allowed}; or natural"
    dimension = Frequency.dimension

    def read(self, text: str) -> float | str:
        if len(range_ends(text)) > 1:
            raise Unreadable("is a sweep, which a pendulum does not take.")
        return "natural" if keyword(text) == "natural" else Frequency().read(text)


def _is_rigid(setup: Setup) -> bool:
    return not setup.arm.is_point


@dataclass(frozen=True)
class Setup:
    """The physical numbers of one pendulum, in SI units and radians."""

    theta: float = option(
        Quantity(ANGLE, -3600, 3600), "30", "The starting angle, from straight down.", "θ"
    )
    omega: float = option(
        Quantity(ANGULAR_SPEED, -GREATEST_SIZE, GREATEST_SIZE),
        "0",
        "The angular speed at release.",
        "ω",
    )
    l: float = option(Quantity(LENGTH, LEAST_SIZE, GREATEST_SIZE), "1 m", "The length.", "l")  # noqa: E741
    m: float = option(Quantity(MASS, LEAST_SIZE, GREATEST_SIZE), "1 kg", "The mass.", "m")
    g: float = option(GRAVITY, "9.81", "Gravity.", "g")
    shape: str = option(SHAPE, "bob", "A bob on a massless rod, or a uniform bar.")
    com: float = option(
        COM, "", "From the pivot to the centre of mass. Default: by shape.", "a", stated=_is_rigid
    )
    inertia: float = option(
        OWN_INERTIA, "", "J, about the centre of mass. Default: by shape.", "J", stated=_is_rigid
    )
    damping: float = option(
        Quantity(JOINT_FRICTION, 0, GREATEST_SIZE),
        "0",
        "The c of the torque −c ω.",
        "c",
        replaces=("zeta",),
        stated=lambda setup: setup.damping,
    )
    drive: float = option(
        Quantity(TORQUE, -GREATEST_SIZE, GREATEST_SIZE),
        "0",
        "The A of the torque A sin(Ωt + φ₀).",
        "A",
        stated=lambda setup: setup.drive,
    )
    shake: float = option(
        Quantity(LENGTH, -GREATEST_SIZE, GREATEST_SIZE),
        "0",
        "The s of the pivot's height s sin(Ωt + φ₀).",
        "s",
        stated=lambda setup: setup.shake,
    )
    drive_frequency: float = option(
        _DriveFrequency(),
        "natural",
        "The drive's Ω; natural is that of small swings.",
        "Ω",
        stated=lambda setup: setup.is_driven,
    )
    drive_phase: float = option(
        Quantity(ANGLE, -360, 360),
        "0",
        "The drive's φ₀; 90° makes it a cosine.",
        "φ₀",
        stated=lambda setup: setup.is_driven and setup.drive_phase,
    )

    @property
    def arm(self) -> Arm:
        """The swinging body, with the centre of mass and the inertia that its shape gives."""
        return Arm.shaped(self.shape, self.l, self.m, self.com, self.inertia)

    @property
    def is_driven(self) -> bool:
        """Whether a torque drives it, or its pivot is shaken."""
        return bool(self.drive or self.shake)

    @property
    def natural(self) -> float:
        """The angular frequency ω₀ of small swings."""
        return math.sqrt(self.barrier / 2 / self.arm.joint_inertia)

    @property
    def barrier(self) -> float:
        """The energy that it takes to get over the top."""
        return 2 * self.m * self.g * self.arm.com


SHORTCUTS = {
    "zeta": Option(
        Quantity(RATIO, 0, 1000),
        "",
        "The damping ratio of small swings; it sets damping.",
        "ζ",
        replaces=("damping",),
    )
}
"""The options that are not fields of the setup, but set one."""


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """Returns the setup, with every default filled in that follows from other options.

    ``given`` names the options that the directive itself sets, and not its preset.
    """
    setup = fill(Setup, values)
    setup = replace(setup, com=setup.arm.com, inertia=setup.arm.inertia)
    idle = [name for name in ("drive-frequency", "drive-phase") if name in given]
    if idle and not {"drive", "shake", "scan"} & {*values}:
        raise SetupError(f"{idle[0]} has no effect here. Set drive or shake, or remove it.")
    if values.get("zeta") and not setup.g:
        raise SetupError("zeta has no meaning without gravity. Set damping instead.")
    if "zeta" in values:
        damping = 2 * values["zeta"] * setup.natural * setup.arm.joint_inertia
        setup = replace(setup, damping=damping)
    if values.get("drive-frequency", "natural") == "natural":
        setup = replace(setup, drive_frequency=setup.natural)
    return setup


def check(spec: RunSpec) -> None:
    """Refuses a plot or an addition to the picture that has no meaning for this setup."""
    setup = spec.setup
    plots = {plot.name for plot in spec.view.plots}
    problems = []
    if "period" in plots and not setup.g:
        problems.append("plots: period needs gravity, or nothing swings. Set g.")
    if "small-angle" in spec.view.show and setup.shake:
        problems.append("show: small-angle needs a fixed pivot. Remove it, or remove shake.")
    if problems:
        raise SetupError(*problems)
