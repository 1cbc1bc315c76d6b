"""The presets, in the language that authors use."""

from __future__ import annotations

from textwrap import dedent


def _preset(body: str, **options: str) -> dict[str, str]:
    return {"body": dedent(body).strip(), **options}


PRESETS = {
    "pendulum": _preset(
        """
        anchor top at=(0, 0)
        mass bob at=(0.8, -0.6)
        rod top bob
        """,
        plots="top-bob.tension",
    ),
    "triple-pendulum": _preset(
        """
        anchor top at=(0, 0)
        mass a at=(1, 0)
        mass b at=(2, 0)
        mass c at=(3, 0)
        rod top a
        rod a b
        rod b c
        """,
    ),
    "elastic-pendulum": _preset(
        """
        anchor top at=(0, 0)
        mass bob at=(0.20837781320, -1.18176930361)  # 1.2 m away, at 10°
        spring top bob k=39.24 length=0.75           # bounces twice in each swing
        """,
        plots="bob.x",
        duration="20",
    ),
    "conical-pendulum": _preset(
        """
        anchor top at=(0, 0)
        mass bob at=(0.6, -0.8) v=(0, 0, 2.10107115539)  # r √(g / h)
        rod top bob
        """,
        plots="bob.z vs bob.x",
    ),
    "newtons-cradle": _preset(
        """
        anchor p1 at=(-0.42, 0)
        anchor p2 at=(-0.21, 0)
        anchor p3 at=(0, 0)
        anchor p4 at=(0.21, 0)
        anchor p5 at=(0.42, 0)
        mass a at=(-1.02, -0.8) radius=0.1049
        mass b at=(-0.21, -1) radius=0.1049
        mass c at=(0, -1) radius=0.1049
        mass d at=(0.21, -1) radius=0.1049
        mass e at=(0.42, -1) radius=0.1049
        rod p1 a
        rod p2 b
        rod p3 c
        rod p4 d
        rod p5 e
        """,
        plots="e.speed",
        duration="5",
    ),
    "resonance": _preset(
        """
        anchor p1 at=(0, 0) shake=(2 cm, 0) frequency=3.13 rad/s
        anchor p2 at=(0.6, 0) shake=(2 cm, 0) frequency=3.13 rad/s
        anchor p3 at=(1.2, 0) shake=(2 cm, 0) frequency=3.13 rad/s
        mass short at=(0, -0.5)
        mass tuned at=(0.6, -1)
        mass long at=(1.2, -1.6)
        rod p1 short
        rod p2 tuned
        rod p3 long
        """,
        plots="tuned.x",
        trail="none",
        duration="12",
    ),
    "string-wave": _preset(
        """
        anchor left at=(0, 0)
        anchor right at=(2, 0)
        chain s left right count=31 m=20 g k=20 length=1 cm pluck=0.25 amplitude=0.3
        """,
        g="0",
        plots="s16.y",
    ),
    "mesh-wave": _preset(
        """
        mesh m size=2 count=15 m=50 g k=1.2 length=0 fixed=edges pluck=(0.35, 0.4) amplitude=0.7
        """,
        g="0",
        plots="none",
    ),
    "bouncing-ball": _preset(
        """
        floor y=0
        mass ball at=(0, 2) v=(0.4, 0) radius=8 cm
        """,
        bounce="0.85",
        duration="7",
    ),
    "snapping-spring": _preset(
        """
        anchor top at=(0, 0)
        mass ball at=(0.7, 0) radius=7 cm
        spring top ball k=20 snap=1.7
        floor y=-2.2
        """,
        bounce="0.6",
        drag="0.2",
        plots="top-ball.length",
        duration="2.5",
        speed="0.5",
    ),
}
