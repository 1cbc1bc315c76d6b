"""The presets of ``mechanism``. Each is a body as an author would type it, with some options."""

from __future__ import annotations

import re

from sphinx_pendulum._body.options import preset

PLANAR_PRESETS = {
    "incline": preset(
        """
        let theta = 30°, mu = 0.3, m = 2 kg
        incline ramp angle=theta length=3 m
        block crate on=ramp along=2.5 m m=m mu=mu label=m
        """,
        show="forces",
        plots="crate.speed",
        speed="0.5",
        **{"free-body": "crate"},
    ),
    "atwood": preset(
        """
        let m1 = 1 kg, m2 = 2 kg, M = 0 kg
        pulley top m=M
        block left below=top m=m1 label=m_1
        block right below=top m=m2 label=m_2
        rope left top right
        """,
        show="forces",
        plots="left.y and right.y",
        speed="0.25",
        **{"free-body": "left; right"},
    ),
    "table-pulley": preset(
        """
        let m1 = 3 kg, m2 = 2 kg, mu = 0.25
        incline table angle=0 length=2 m
        block crate on=table along=0.5 m m=m1 mu=mu label=m_1
        pulley top on=table
        block weight below=top m=m2 label=m_2
        rope crate top weight
        floor
        """,
        show="forces",
        plots="crate.speed",
        duration="1.5",
        speed="0.25",
    ),
    "stacked-blocks": preset(
        """
        let m1 = 2 kg, m2 = 3 kg, r = 36 N/s
        block lower on=floor size=(1.5, 0.45) m=m1 label=m_1
        block upper on=lower along=0.4 m size=(0.6, 0.45) m=m2 static=0.6 kinetic=0.45 label=m_2
        push lower force=(r t, 0)
        """,
        show="forces",
        plots="lower.ax and upper.ax",
        duration="1.25",
        speed="0.25",
    ),
    "loop": preset(
        """
        let R = 1 m, h = 2.6 m
        X(u) = if(u < 0, u, if(u < 2 pi, sin(u), u - 2 pi))
        Y(u) = if(u < 0, u^2/4, if(u < 2 pi, 1 - cos(u), 0))
        track rail at=(R X(s), R Y(s)) s=-3.7 to 2 pi + 2
        mass ball on=rail along=-2 sqrt(h/R) label=m
        """,
        show="forces",
        plots="ball.normal",
        duration="2.55",
        speed="0.5",
    ),
    "bowling-ball": preset(
        """
        let u = 4 m/s, mu = 0.3
        wheel ball on=floor shape=ball radius=0.3 m m=6 kg speed=u omega=0 mu=mu label=m
        """,
        show="forces",
        plots="ball.speed",
        duration="0.7",
        speed="0.15",
    ),
}
"""The options of each preset that has blocks, wheels or the like, by its name."""

PRESETS = {
    "pendulum": preset(
        """
        let l = 1 m, m = 1 kg, theta = asin(0.8)
        anchor top at=(0, 0)
        mass bob from=top length=l angle=theta m=m label="bob"
        rod top bob label="rod"
        angle at=top from=down to=bob label=θ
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
        line from=top to=(0, -1.3)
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
        line from=top to=(0, -l cos(theta), 0)
        angle at=top from=down to=bob label=θ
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
        dimension from=(-0.3, 0) to=(-0.3, h) label=h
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
    **PLANAR_PRESETS,
}
"""The options of each preset, by its name."""

LABELS = frozenset(
    label for options in PRESETS.values() for label in re.findall(r'label="(.*?)"', options["body"])
)
"""The labels that the presets use. The catalogs translate them as ``label.one-ball`` and so on."""
