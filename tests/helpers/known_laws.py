"""Laws whose truth is known from closed forms, from SciPy or from the literature."""

import math
from dataclasses import dataclass
from math import inf, pi, sqrt, tau

import numpy as np
from scipy.integrate import solve_ivp
from scipy.special import beta, ellipk, ellipkm1


@dataclass(frozen=True)
class Law:
    """A body and what is true of it. Whatever is left out is not true, and must not be said."""

    body: str
    """Its lines, with a bar between them."""
    duration: float
    period: float | None = None
    """Of the motion, or of the cycle that it settles into."""
    modes: tuple = ()
    chaotic: bool = False
    drive: float = 0
    """The drive's period, which is infinite if it does not repeat."""
    repeats: int = 0
    """After how many periods of the drive the settled motion repeats."""
    cyclic: tuple = ()
    fixed: dict | None = None
    """For a plane flow: the kind of each fixed point in ``box``, by its first component."""
    box: tuple = ((-2, -2), (2, 2))
    reliable: float | None = inf
    """How long the path can be right, or None where that is up to the integrator."""
    briefest: float = inf
    """The duration of a brief force, which SciPy must be told of."""


def van_der_pol_period(mu):
    def rates(t, state):
        return state[1], mu * (1 - state[0] ** 2) * state[1] - state[0]

    def crossing(t, state):
        return state[0]

    run = solve_ivp(rates, (0, 40 + 4 * mu), [2, 0], "LSODA", events=crossing, rtol=1e-9, atol=1e-9)
    return run.t_events[0][-1] - run.t_events[0][-3]


def kepler_period(speed):
    """From the distance 1, with GM = 1."""
    return tau * (2 - speed**2) ** -1.5


def pendulum_period(amplitude):
    return 4 * ellipkm1(math.cos(amplitude / 2) ** 2)


ORBIT = "start x=1, y=0, y'={} | r=sqrt(x^2+y^2) | lagrangian=1/2 (x'^2+y'^2)+1/r{}"
HENON = "start x=0, y={}, x'={} | x''=-x-2 x y | y''=-y-x^2+y^2"
LORENZ = "start x={}, y={}, z={} | x'=10 (y-x) | y'=x ({}-z)-y | z'=x y-8/3 z"
DUFFING = "start x=1 | x''+0.25 x'-x+x^3={} cos(t)"
TAYLOR = "start p=-pi/2 | p''=-1.5 pi p'-9 pi^2 sin(p)+{}*9 pi^2 cos(2 pi t)"
CENTRE, STABLE, UNSTABLE = "centre", "stable", "unstable"
TOP = {0: CENTRE, -pi: UNSTABLE, pi: UNSTABLE}
WIDE = ((-4, -3), (4, 3))

INTEGRABLE = {
    "harmonic": Law("start x=1 | x''=-4 x", 10, pi, (2,), fixed={0: CENTRE}),
    "damped": Law("start x=1 | x''=-4 x-0.3 x'", 30, modes=(2,), fixed={0: STABLE}),
    "slowly damped": Law("start x=1 | x''=-x-0.002 x'", 100, modes=(1,), fixed={0: STABLE}),
    "slowly growing": Law("start x=1 | x''=-x+0.002 x'", 100, fixed={0: UNSTABLE}),
    "pendulum": Law("start x=2 | x''=-sin(x)", 30, pendulum_period(2), (1,), fixed=TOP, box=WIDE),
    "turning pendulum": Law("start x=0, x'=3 | x''=-sin(x)", 20, 4 / 3 * ellipk(4 / 9), (1,)),
    "nearly upright": Law("start x=3.14 | x''=-sin(x)", 80, pendulum_period(3.14), (1,)),
    "upright": Law("start x=pi | x''=-sin(x)", 200, modes=(1,), reliable=None),
    "quartic": Law("start x=1 | x''=-x^3", 20, 4 * ellipk(0.5), fixed={}),
    "cubic beside linear": Law("start x=1, y=1 | x''=-x^5 | y''=-4 y", 10, modes=(2,)),
    "relativistic": Law(
        "start x=4 | lagrangian=-sqrt(1-x'^2)-x^2/2",
        10,
        modes=(1,),
        fixed={0: CENTRE},
        box=((-6, -1.5), (6, 1.5)),
    ),
    "double well": Law(
        "start x=1.2 | x''=x-x^3",
        20,
        2 * sqrt(2) / 1.2 * ellipk(2 - 2 / 1.2**2),
        (sqrt(2),),
        fixed={-1: CENTRE, 0: UNSTABLE, 1: CENTRE},
    ),
    "Morse": Law("start x=0, x'=0.6 | lagrangian=1/2 x'^2-1/2 (1-exp(-x))^2", 20, tau / 0.8, (1,)),
    "two to three": Law("start x=1, y=0, y'=1 | x''=-4 x | y''=-9 y", 15, tau, (2, 3)),
    "two irrational": Law("start x=1, y=1 | x''=-x | y''=-2 y", 600, modes=(1, sqrt(2))),
    "beats": Law(
        "start x=1, y=0 | x''=-x-0.07 (x-y) | y''=-y-0.07 (y-x)", 300, modes=(1, sqrt(1.14))
    ),
    "magnetic": Law("start x=0, y=0, x'=1 | x''=2 y' | y''=-2 x'", 10, pi),
    "Kepler": Law(ORBIT.format(0.8, ""), 12, kepler_period(0.8)),
    "narrow Kepler": Law(ORBIT.format(0.1, ""), 10, kepler_period(0.1)),
    "needle Kepler": Law(ORBIT.format(0.02, ""), 10, kepler_period(0.02)),
    "Kepler ending at perihelion": Law(ORBIT.format(0.05, ""), kepler_period(0.05) / 2),
    "precessing": Law(ORBIT.format(0.1, "-0.05 r^2"), 30),
    "narrowly precessing": Law(ORBIT.format(0.03, "-0.2 r"), 40),
    "polar Kepler": Law(
        "start r=1, phi=0°, phi'=0.8 | lagrangian=1/2 (r'^2+r^2 phi'^2)+1/r",
        12,
        kepler_period(0.8),
        cyclic=("phi",),
    ),
    "tumbling box": Law("start a=1e-5, b=1, c=1e-5 | a'=-b c | b'=c a | c'=-a b/3", 60),
    "near two balance points": Law(
        "start x=3.14159, y=1 | x''=-sin(x) | y''=-2 y", 45, modes=(1, sqrt(2)), reliable=None
    ),
    "on a separatrix": Law(
        "start x=0, x'=2, y=1 | x''=-sin(x) | y''=-2 y", 100, modes=(1, sqrt(2)), reliable=None
    ),
    "off a hilltop": Law("start x=1e-12, y=1 | x''=x-x^3 | y''=-3 y", 35, modes=(sqrt(2), sqrt(3))),
    "Toda": Law(
        "start x=0, y=0, z=0, x'=2, y'=-0.5, z'=-1.5"
        " | lagrangian=1/2 (x'^2+y'^2+z'^2)-exp(x-y)-exp(y-z)-exp(z-x)",
        60,
        modes=(sqrt(3), sqrt(3)),
    ),
    "gentle Hénon-Heiles": Law(HENON.format(0.1, 0.2), 200, modes=(1, 1)),
    "Lotka-Volterra": Law(
        "start x=1.001, y=1 | x'=x (1-y) | y'=y (x-1)",
        20,
        tau,
        fixed={1: CENTRE},
        box=((0.2, 0.2), (3, 3)),
    ),
    "spherical pendulum": Law(
        "let g=1 | start a=1, phi=0°, phi'=0.7"
        " | mass b at=(sin(a) cos(phi), -cos(a), sin(a) sin(phi))",
        30,
        modes=(1,),
        cyclic=("phi",),
    ),
    "free cart": Law(
        "let g=1 | start x=0, x'=1, a=1 | mass c at=(x, 0) | mass b at=(x+sin(a), -cos(a))",
        15,
        modes=(sqrt(2),),
        cyclic=("x",),
    ),
    "no gravity": Law("let g=0 | start x=0, y=0, y'=1 | mass b at=(x, y)", 5, cyclic=("x", "y")),
    "distant hill": Law("start x=0, x'=2 | lagrangian=1/2 x'^2-5 exp(-(x-10)^2)", 10),
    "hill never reached": Law("start x=0, x'=1 | lagrangian=1/2 x'^2-exp(-(x-100)^2)", 10),
    "thin wall": Law(
        "start x=0, x'=2 | x''=5e4 (x-10.13) exp(-(x-10.13)^2/0.0004)", 10, briefest=0.01
    ),
    "distant ripple": Law(
        "start r=0, r'=1, phi=1 | lagrangian=1/2 (r'^2+phi'^2)-0.1 exp(-(r-9)^2) cos(phi)", 20
    ),
}

DISSIPATIVE = {
    "van der Pol": Law(
        "start x=0.1 | x''=1.5 (1-x^2) x'-x", 50, van_der_pol_period(1.5), fixed={0: UNSTABLE}
    ),
    "stiff van der Pol": Law("start x=2 | x''=10 (1-x^2) x'-x", 60, van_der_pol_period(10)),
    "stiffer van der Pol": Law("start x=2 | x''=50 (1-x^2) x'-x", 400, van_der_pol_period(50)),
    "circular limit cycle": Law(
        "start x=0.1, y=0 | x'=x-2 y-x (x^2+y^2) | y'=2 x+y-y (x^2+y^2)",
        30,
        pi,
        fixed={0: UNSTABLE},
    ),
    "stiff decay": Law("start x=1, y=0 | x'=-x | y'=-2000 (y-x)", 5, fixed={0: STABLE}),
    "very stiff node": Law("start x=1, y=0 | x'=y-x | y'=-1e5 y", 0.1, fixed={0: STABLE}),
    "cubic pump": Law("start x=0.2 | x''=-x+0.5 x'^3", 30, modes=(1,), fixed={0: UNSTABLE}),
    "faint quintic drag": Law("start x=1 | x''=-x-0.01 x'^5", 200, modes=(1,), fixed={0: STABLE}),
    "quadratic drag": Law("start x=1 | x''=-x-0.1 x' abs(x')", 40, modes=(1,), fixed={0: STABLE}),
    "reversible": Law("start x=1e-3 | x''=-x+x'^2", 20, tau, (1,), fixed={0: CENTRE}),
    "Lorenz at rest": Law(LORENZ.format(1, 1, 1, 10), 40),
    "Lorenz passing by": Law(LORENZ.format(1e-9, 0, 0, 13.9), 15),
    "competing species": Law(
        "start x=0.5, y=0.3, z=0.1 | x'=x (1-x-0.8 y-1.3 z) | y'=y (1-y-0.8 z-1.3 x)"
        " | z'=z (1-z-0.8 x-1.3 y)",
        600,
    ),
}

KINKED = {
    "two stiffnesses": Law("start x=1 | x''=-if(x>0, 1, 9) x", 20, pi + pi / 3, fixed={0: CENTRE}),
    "one-sided spring": Law("start x=1 | x''=-x-3 max(x, 0)", 20, pi + pi / 2),
    "kink by a root": Law("start x=1 | x''=-2.5 x-1.5 sqrt(x^2)", 20, pi + pi / 2),
    "half a saddle": Law("start x=0.5 | x''=if(x>0, -3 x, x)", 2, fixed={0: UNSTABLE}),
    "V-shaped well": Law("start x=1 | x''=-sign(x)", 20, 4 * sqrt(2), fixed={0: CENTRE}),
    "Hertz": Law("start x=1 | x''=-x sqrt(abs(x))", 20, 4 * sqrt(1.25) * beta(0.4, 0.5) / 2.5),
    "kink far from rest": Law("start x=1 | x''=-4 x-50 max(x-3, 0)", 10, pi, (2,)),
    "step in a potential": Law("start x=0, x'=2 | lagrangian=1/2 x'^2-(x>3)", 5, reliable=1.5),
}

DRIVEN = {
    "slow square wave": Law("start x=0 | x''=-5 x+sign(sin(0.5 t))", 30, drive=4 * pi),
    "late square wave": Law("start x=0 | x''=-5 x+(sin(0.1 t)<0)", 100, drive=20 * pi),
    "very slow": Law("start x=1 | x''=-x+0.5 sin(1e-4 t)", 100, drive=tau * 1e4),
    "slow ramp": Law("start x=1 | x''=-(1+1e-4 t) x", 60, drive=inf),
    "switched on late": Law("start x=0 | x''=-x+(t>8) sin(2 t)", 20, drive=inf),
    "brief kick": Law("start x=0 | x''=-x+100 (abs(t-5.013)<0.002)", 6, drive=inf, briefest=0.004),
    "brief kicks": Law("start x=1 | x''=-3 x+30 (sin(t)>0.9999)", 30, drive=tau, briefest=0.03),
    "driven only far out": Law(
        "start x=0, x'=1 | x''=-0.01 x+(x>8) sin(3 t)", 40, drive=tau / 3, briefest=0.1
    ),
    "driven smoothly far out": Law(
        "start x=0, x'=1 | x''=-0.01 x+exp(-(x-9)^2) sin(3 t)", 40, drive=tau / 3, briefest=0.1
    ),
    "drive of nothing": Law("let F=0 | start x=1 | x''=-x+F sin(3 t)", 20, tau, (1,)),
    "rectified": Law("start x=0 | x''=-3 x+abs(sin(t))", 20, drive=pi),
    "two drives": Law("start x=0 | x''=-5 x+sin(2 t)+sin(3 t)", 20, drive=tau),
    "two irrational drives": Law("start x=0 | x''=-5 x+sin(t)+sin(sqrt(2) t)", 20, drive=inf),
    "chirp": Law("start x=0 | x''=-5 x+sin(t+1e-9 t^2)", 20, drive=inf),
    "below parametric resonance": Law(
        "start x=0.5 | x''=-(1+0.05 cos(2 t)) sin(x)-0.2 x'", 30, drive=pi
    ),
    "balanced and shaken": Law("start x=0 | x''=-(1+0.4 cos(2 t)) sin(x)", 10, drive=pi),
    "gentle Duffing": Law(DUFFING.format(0.1), 50, drive=tau, repeats=1),
    "period two": Law(TAYLOR.format(1.078), 10, drive=1, repeats=2),
    "period four": Law(TAYLOR.format(1.081), 10, drive=1, repeats=4),
    "driven far from zero": Law(
        "start x=1000 | x''=-sin(x-1000)-0.5 x'+0.02 cos(t)", 30, drive=tau, repeats=1
    ),
}

CHAOTIC = {
    "Lorenz": Law(LORENZ.format(-6, -9, 19, 28), 25, chaotic=True, reliable=None),
    "tiny Lorenz": Law(
        "start x=-6e-15, y=-9e-15, z=19e9 | x'=10 (y-x) | y'=x (28-1e-9 z)-y | z'=1e39 x y-8/3 z",
        25,
        chaotic=True,
        reliable=None,
    ),
    "Rössler": Law(
        "start x=5, y=0, z=0 | x'=-y-z | y'=x+0.2 y | z'=0.2+z (x-5.7)",
        250,
        chaotic=True,
        reliable=None,
    ),
    "Hénon-Heiles": Law(HENON.format(-0.15, 0.555), 200, modes=(1, 1), chaotic=True, reliable=None),
    "double pendulum": Law(
        "let g=9.81 | start a=2, b=2.5 | mass p at=(sin(a), -cos(a))"
        " | mass q at=(sin(a)+sin(b), -cos(a)-cos(b))",
        20,
        modes=tuple(np.sqrt(9.81 * (2 + np.array([-1, 1]) * sqrt(2)))),
        chaotic=True,
        reliable=None,
    ),
    "often regular double pendulum": Law(
        "let g=9.81 | start a=100°, b=0° | mass p at=(sin(a), -cos(a))"
        " | mass q at=(sin(a)+sin(b), -cos(a)-cos(b))",
        15,
        modes=tuple(np.sqrt(9.81 * (2 + np.array([-1, 1]) * sqrt(2)))),
        chaotic=True,
        reliable=None,
    ),
    "Duffing": Law(DUFFING.format(0.4), 60, drive=tau, chaotic=True, reliable=None),
    "Ueda": Law(
        "start x=3 | x''+0.05 x'+x^3=7.5 cos(t)", 40, drive=tau, chaotic=True, reliable=None
    ),
    "driven pendulum": Law(TAYLOR.format(1.5), 10, drive=1, chaotic=True, reliable=None),
    "Chua": Law(
        "start x=0.7, y=0, z=0 | x'=15.6 (y-x+5/7 x+3/14 (abs(x+1)-abs(x-1)))"
        " | y'=x-y+z | z'=-28 y",
        60,
        chaotic=True,
        reliable=None,
    ),
}

TINY_AND_HUGE = {
    "tiny": Law("start x=1e-13 | x''=-x", 20, tau, (1,)),
    "tiny and nonlinear": Law(
        "start x=2e-20 | x''=-1e-20 sin(1e20 x)", 30, pendulum_period(2), (1,)
    ),
    "tiny from rest": Law("start x=0 | x''=-4e4 x+1e-20", 0.1, tau / 200, (200,)),
    "huge": Law("start x=1e20 | x''=-x", 20, tau, (1,)),
    "far from zero": Law("start x=1000.04 | x''=-9 (x-1000)", 10, tau / 3, (3,)),
    "fast": Law("start x=1 | x''=-1e8 x", 0.01, tau * 1e-4, (1e4,)),
    "growth from next to nothing": Law("start x=1e-20 | x'=x", 60),
    "small beside huge": Law("start N=6e23, x=1 | N'=-0.1 N | x''=-400 x", 5),
    "small from rest beside huge": Law("start N=6e23, x=0 | N'=-0.1 N | x''=-400 x+N/6e23", 5),
    "tiny second swing": Law("start x=1, y=1e-15 | x''=-x | y''=-200 y", 20, modes=(1, sqrt(200))),
    "soft beside stiff": Law("start x=1, y=1 | x''=-x | y''=-1e8 y", 0.01, modes=(1, 1e4)),
    "huge polar orbit": Law(
        "start r=1e11, phi=0°, phi'=0.8 | lagrangian=1/2 (r'^2+r^2 phi'^2)+1e33/r",
        12,
        kepler_period(0.8),
        cyclic=("phi",),
    ),
    "noise beside a swing": Law(
        "start x=1, y=0 | x''=-x | y''=-y+(x+0.1)^2-x^2-0.2 x-0.01", 20, tau, (1, 1)
    ),
    "balanced but for rounding": Law("start x=0 | x''=-3 (x+0.1)+0.3", 20, modes=(sqrt(3),)),
}

LAWS = INTEGRABLE | DISSIPATIVE | KINKED | DRIVEN | CHAOTIC | TINY_AND_HUGE
