"""The presets, in the language that authors use."""

from __future__ import annotations

import re

from sphinx_pendulum._options.parts import preset

PRESETS = {
    "pendulum": preset(
        """
        let l = 1 m, m = 1 kg, theta = asin(0.8)
        anchor top at=(0, 0)
        mass bob from=top length=l angle=theta m=m label="bob"
        rod top bob label="rod"
        """,
        plots="top-bob.tension",
    ),
    "triple-pendulum": preset(
        """
        let l = 1 m, theta = 90°
        anchor top at=(0, 0)
        mass a from=top length=l angle=theta
        mass b from=a length=l angle=theta
        mass c from=b length=l angle=theta
        rod top a
        rod a b
        rod b c
        """,
    ),
    "elastic-pendulum": preset(
        """
        let k = 39.24 N/m, theta = 10°   # this k bounces twice in each swing
        anchor top at=(0, 0)
        mass bob from=top length=1.2 angle=theta label="bob"
        spring top bob k=k length=0.75
        """,
        plots="bob.x",
        duration="20",
    ),
    "conical-pendulum": preset(
        """
        let l = 1 m, theta = asin(0.6), u = sqrt(9.81 l sin(theta) tan(theta))
        anchor top at=(0, 0)
        mass bob from=top length=l angle=theta v=(0, 0, u) label="bob"
        rod top bob
        """,
        plots="bob.z vs bob.x",
    ),
    "newtons-cradle": preset(
        """
        let l = 1 m, d = 21 cm, r = 10.49 cm, theta = -asin(0.6)
        anchor p1 at=(-2 d, 0)
        anchor p2 at=(-d, 0)
        anchor p3 at=(0, 0)
        anchor p4 at=(d, 0)
        anchor p5 at=(2 d, 0)
        mass a from=p1 length=l radius=r angle=theta
        mass b from=p2 length=l radius=r
        mass c from=p3 length=l radius=r
        mass d from=p4 length=l radius=r
        mass e from=p5 length=l radius=r label="last ball"
        rod p1 a
        rod p2 b
        rod p3 c
        rod p4 d
        rod p5 e
        """,
        plots="e.speed",
        duration="5",
    ),
    "resonance": preset(
        """
        let a = 2 cm, Omega = 3.13 rad/s
        anchor p1 at=(0, 0) shake=(a, 0) frequency=Omega
        anchor p2 at=(0.6, 0) shake=(a, 0) frequency=Omega
        anchor p3 at=(1.2, 0) shake=(a, 0) frequency=Omega
        mass short from=p1 length=0.5 label="short"
        mass tuned from=p2 length=1 label="tuned"
        mass long from=p3 length=1.6 label="long"
        rod p1 short
        rod p2 tuned
        rod p3 long
        """,
        plots="tuned.x",
        trail="none",
        duration="12",
    ),
    "string-wave": preset(
        """
        let m = 20 g, k = 20 N/m
        anchor left at=(0, 0)
        anchor right at=(2, 0)
        chain s left right count=31 m=m k=k length=1 cm pluck=0.25 amplitude=0.3
        point s16 label="middle"
        """,
        g="0",
        plots="s16.y",
    ),
    "mesh-wave": preset(
        """
        let m = 50 g, k = 1.2 N/m
        mesh m size=2 count=15 m=m k=k length=0 fixed=edges pluck=(0.35, 0.4) amplitude=0.7
        """,
        g="0",
        plots="none",
    ),
    "bouncing-ball": preset(
        """
        let h = 2 m, u = 0.4 m/s
        floor y=0
        mass ball at=(0, h) v=(u, 0) radius=8 cm label="ball"
        """,
        bounce="0.85",
        duration="7",
    ),
    "snapping-spring": preset(
        """
        let k = 20 N/m
        anchor top at=(0, 0) label="hook"
        mass ball at=(0.7, 0) radius=7 cm label="ball"
        spring top ball k=k snap=1.7 label="spring"
        floor y=-2.2
        """,
        bounce="0.6",
        drag="0.2",
        plots="top-ball.length",
        duration="2.5",
        speed="0.5",
    ),
    "coupled-pendulums": preset(
        """
        let l = 1 m, k = 0.8 N/m, theta = 15°
        anchor p at=(0, 0)
        anchor q at=(1, 0)
        mass a from=p length=l angle=-theta label="left"
        mass b from=q length=l label="right"
        rod p a
        rod q b
        spring a b k=k length=1
        """,
        plots="a.energy and b.energy",
        trail="none",
        duration="26",
    ),
    "four-bar": preset(
        """
        let theta = -150°
        anchor p at=(0, 0)
        anchor q at=(1.3, 0)
        mass a from=p length=0.5 angle=theta
        mass b from=q length=1 angle=-160°
        mass c at=(0.5, 1.3) m=0.3
        rod p a label="crank"
        rod a b
        rod q b label="rocker"
        rod a c
        rod b c
        """,
        plots="q-b.angle vs p-a.angle",
    ),
    "gas": preset(
        """
        let n = 40, r = 3 cm, v = 1 m/s
        gas b count=n radius=r speed=v size=(1, 1)
        wall x=-0.5
        wall x=0.5
        wall y=-0.5
        wall y=0.5
        point b1 label="one ball"
        """,
        g="0",
        plots="b1.speed",
        trail="b1",
        speed="0.5",
    ),
}
LABELS = frozenset(re.findall(r'label="(.*?)"', "".join(one["body"] for one in PRESETS.values())))
"""The catalogs have these as ``label.one-ball`` and so on."""
