"""The presets of ``dynamics``, each a body as an author would type it, with its options.

In ``plots``, a comma separates plots and ``and`` joins lines. ``camera`` is azimuth and elevation.
"""

from __future__ import annotations

from sphinx_pendulum._body.options import preset

PRESETS = {
    "bead-on-hoop": preset(
        """
        let R = 50 cm, Omega = 6 rad/s, m = 10 g
        start theta = 20°
        mass bead  at=(R sin(theta) cos(Omega t), -R cos(theta), R sin(theta) sin(Omega t))  m=m
        curve      at=(R sin(s) cos(Omega t), -R cos(s), R sin(s) sin(Omega t))  s=0 to 2 pi
        line       from=(0, -1.2 R, 0)  to=(0, 1.4 R, 0)
        turn       at=(0, 1.2 R, 0)  axis=y  value=-Omega  label=Ω
        """,
        duration="6",
        speed="0.5",
    ),
    "cart-pendulum": preset(
        """
        let M = 2 kg, m = 1 kg, l = 1 m
        start theta = 80°, x = 0 m
        body cart  at=(x, 0)  m=M  shape=box  size=(0.5, 0.24)  label=M
        mass bob   at=(x + l sin(theta), -l cos(theta))  m=m
        rod cart bob
        curve      at=(s, -0.12)  s=-0.5 to 1.2
        angle      at=cart  from=down  to=bob  label=θ
        """,
        plots="x and bob.x",
    ),
    "swinging-atwood": preset(
        """
        let M = 4.5 kg, m = 1 kg
        start r = 1 m, theta = 90°
        anchor left   at=(-1.4, 0)
        anchor right  at=(0, 0)
        mass weight   at=(-1.4, r - 1.3)  m=M  label=M
        mass bob      at=(r sin(theta), -r cos(theta))  m=m  label=m
        string weight left
        string left right
        string right bob
        """,
        plots="r",
        speed="0.5",
    ),
    "rolling-disc": preset(
        """
        let R = 25 cm, alpha = 15°, m = 1 kg
        start x = 0 m
        body disc  at=(x cos(alpha), -x sin(alpha))  angle=-x/R  m=m  shape=disc  size=R
        polygon    at=(-0.5, 0.5 tan(alpha) - R/cos(alpha)); \
(-0.5, -4.4 tan(alpha) - R/cos(alpha)); (4.4, -4.4 tan(alpha) - R/cos(alpha))
        angle      at=(4.4, -4.4 tan(alpha) - R/cos(alpha))  \
from=(0, -R/cos(alpha))  to=left  label=α
        arrow disc  vector=(disc.x', disc.y')  label=v
        stop when x > 4
        """,
        plots="x'",
        speed="0.5",
    ),
    "projectile": preset(
        """
        let v0 = 25 m/s, alpha = 50°, b = 0.02   # b is the drag over m v²
        start x = 0 m, y = 0 m, x' = v0 cos(alpha), y' = v0 sin(alpha)
        v = sqrt(x'^2 + y'^2)
        x'' = -b v x'
        y'' = -g - b v y'
        mass ball   at=(x, y)
        arrow ball  vector=(x', y')  label=v  components=0
        curve       at=(v0 cos(alpha) s, v0 sin(alpha) s - 1/2 g s^2)  \
s=0 to 2 v0 sin(alpha)/g  line=dashed
        floor
        stop when y < 0
        """,
        plots="x' and y'",
    ),
    "kepler": preset(
        """
        let GM = 4 pi^2, g = 0
        start x = 1.6, y = 0, y' = pi
        r = sqrt(x^2 + y^2)
        potential = -GM/r
        mass sun      at=(0, 0)  radius=0.08  color=yellow
        mass planet   at=(x, y)
        arrow planet  vector=(x', y')  label=v
        line          from=sun  to=planet  label=r
        """,
        units="AU yr",
        duration="2",
        speed="0.2",
        plots="energy",
    ),
    "three-body": preset(
        """
        let g = 0
        start x1 = 0.97000436, y1 = -0.24308753, x1' = 0.466203685, y1' = 0.43236573
        start x2 = -x1, y2 = -y1, x2' = x1', y2' = y1'
        start x3 = 0, y3 = 0, x3' = -2 x1', y3' = -2 y1'
        r12 = sqrt((x1 - x2)^2 + (y1 - y2)^2)
        r13 = sqrt((x1 - x3)^2 + (y1 - y3)^2)
        r23 = sqrt((x2 - x3)^2 + (y2 - y3)^2)
        potential = -1/r12 - 1/r13 - 1/r23
        mass a  at=(x1, y1)
        mass b  at=(x2, y2)
        mass c  at=(x3, y3)
        """,
        units="none",
        duration="12.65",
        trail="b",
        plots="x1 and x2 and x3",
    ),
    "van-der-pol": preset(
        """
        let mu = 1.5
        start x = 0.1
        x'' - mu (1 - x^2) x' + x = 0
        """,
        units="none",
        duration="40",
        speed="3",
        plots="phase, x",
    ),
    "duffing": preset(
        """
        let delta = 0.25, gamma = 0.4, omega = 1
        start x = 1
        x'' + delta x' - x + x^3 = gamma cos(omega t)
        """,
        units="none",
        duration="100",
        speed="5",
        plots="phase, poincare",
    ),
    "lorenz": preset(
        """
        let sigma = 10, rho = 28, beta = 8/3
        start x = -6, y = -9, z = 19
        x' = sigma (y - x)
        y' = x (rho - z) - y
        z' = x y - beta z
        mass state  at=(x, z, y)
        """,
        units="none",
        duration="25",
        plots="x",
        camera="-30; 12",
    ),
    "lissajous": preset(
        """
        let a = 3 rad/s, b = 2 rad/s, delta = 0°
        x = sin(a t + delta)
        y = sin(b t)
        mass point  at=(x, y)
        axes
        """,
        duration="6.3",
        plots="x and y",
    ),
    "travelling-wave": preset(
        """
        let A = 30 cm, lambda = 2 m, T = 2 s
        k = 2 pi/lambda
        omega = 2 pi/T
        curve       at=(s, A sin(k s - omega t))  s=0 to 6
        mass bead   at=(2.5, A sin(2.5 k - omega t))
        arrow bead  vector=(0, bead.y')  label=v  scale=0.5
        line        from=(0, 0)  to=(6, 0)
        dimension   from=(3.5, 1.4*A)  to=(3.5 + lambda, 1.4*A)  label=λ
        dimension   from=(6.2, 0)  to=(6.2, A)  label=A
        """,
        duration="8",
        plots="bead.y",
    ),
    "double-well": preset(
        """
        let m = 1 kg, a = 1 m, U_0 = 1 J, b = 0.12 kg/s, g = 0
        start x = -1.6 m
        potential = U_0 (x^2/a^2 - 1)^2
        force x = -b x'
        mass ball  at=(x, 0)  m=m  label=m
        line       from=(-1.8 a, 0)  to=(1.8 a, 0)  line=solid
        line       from=(-a, -0.15 a)  to=(-a, 0.15 a)
        line       from=(a, -0.15 a)  to=(a, 0.15 a)
        text       at=(-a, -0.3 a)  label="$-a$"
        text       at=(a, -0.3 a)  label="$a$"
        """,
        plots="well, phase",
        duration="20",
    ),
    "lagrange-points": preset(
        """
        let mu = 0.01215   # the Moon's share of the mass
        start x = 0.5 - mu + 0.005, y = sqrt(3)/2 + 0.008
        r1 = sqrt((x + mu)^2 + y^2)
        r2 = sqrt((x - 1 + mu)^2 + y^2)
        U = -(1 - mu)/r1 - mu/r2 - (x^2 + y^2)/2
        lagrangian = (x'^2 + y'^2)/2 + x y' - y x' - U
        let h = (mu/3)^(1/3)   # the marks on the axis stand where series in h put them
        let x1 = 1 - mu - h + h^2/3, x2 = 1 - mu + h + h^2/3, x3 = -1 - 5/12 mu
        mass earth  at=(-mu, 0)  radius=0.09  color=blue
        mass moon   at=(1 - mu, 0)  radius=0.035  color=grey
        mass probe  at=(x, y)  radius=0.025
        polygon     at=(-mu, 0); (0.5 - mu, sqrt(3)/2); (1 - mu, 0); (0.5 - mu, -sqrt(3)/2)  \
fill=none  line=dashed
        line  from=(x1, -0.04)  to=(x1, 0.04)  line=solid
        line  from=(x2, -0.04)  to=(x2, 0.04)  line=solid
        line  from=(x3, -0.04)  to=(x3, 0.04)  line=solid
        line  from=(-1.2, 0)  to=(1.35, 0)
        text  at=(x1 - 0.1, 0.14)  label=L_1
        text  at=(x2 + 0.06, 0.14)  label=L_2
        text  at=(x3, 0.14)  label=L_3
        text  at=(0.5 - mu, 1.1)  label=L_4
        text  at=(0.5 - mu, -0.98)  label=L_5
        """,
        units="none",
        plots="contours of U",
        duration="42",
        speed="3",
    ),
    "dome": preset(
        """
        let R = 1 m, m = 1 kg
        start x = 0 m, y = R, x' = 0.3 m/s
        constraint N: sqrt(x^2 + y^2) >= R
        curve      at=(0.94 R cos(s), 0.94 R max(sin(s), 0))  s=0 to 2 pi  fill=solid
        mass puck  at=(x, y)  m=m  radius=0.06 R
        floor
        line       from=(0, 0)  to=(0, 0.94 R)
        line       from=(0, 0)  to=puck  label=R
        angle      at=(0, 0)  from=up  to=puck  label=θ
        stop when y < 0.06 R
        """,
        show="forces",
        plots="N",
        speed="0.25",
    ),
    "ladder": preset(
        """
        let l = 3 m, m = 10 kg
        start theta = 25°
        body ladder  at=(x, y)  angle=theta  m=m  size=l
        constraint N_w: x >= l sin(theta)/2
        constraint N_f: y >= l cos(theta)/2
        wall x=0
        floor
        angle  at=(x - l sin(theta)/2, y + l cos(theta)/2)  from=down  to=ladder  label=θ
        stop when theta > 88°
        """,
        show="forces",
        plots="N_w and N_f",
        speed="0.25",
    ),
    "stick-slip": preset(
        """
        let m = 1 kg, k = 25 N/m, v = 0.3 m/s, mu_s = 0.8, mu_k = 0.4
        start x = 0 m, x' = v
        anchor hook  at=(-0.7, 0)
        body block   at=(x, 0)  m=m  shape=box  size=(0.24, 0.16)
        spring hook block  k=k
        friction f: x' - v  normal=m g  static=mu_s  kinetic=mu_k  on=block  at=(x, -0.08)
        curve  at=(-0.3 + 0.07 cos(s), -0.15 + 0.07 sin(s))  s=0 to 2 pi  fill=solid
        curve  at=(0.6 + 0.07 cos(s), -0.15 + 0.07 sin(s))  s=0 to 2 pi  fill=solid
        line   from=(-0.3, -0.08)  to=(0.6, -0.08)  line=solid
        line   from=(-0.3, -0.22)  to=(0.6, -0.22)  line=solid
        line   from=(-0.3, -0.15)  to=(-0.3 + 0.07 sin(v t/0.07), -0.15 + 0.07 cos(v t/0.07))  \
line=solid
        line   from=(0.6, -0.15)  to=(0.6 + 0.07 sin(v t/0.07), -0.15 + 0.07 cos(v t/0.07))  \
line=solid
        arrow  from=(0.55, -0.04)  vector=(v, 0)  label=v  scale=0.5
        """,
        show="forces",
        plots="x, f",
        duration="6",
        speed="0.5",
    ),
    "turntable": preset(
        """
        let Omega = 1 rad/s, u = 0.5 m/s, R = 1 m, m = 0.2 kg, g = 0
        start x = 0 m, y = 0 m, x' = u
        curve      at=(R cos(s), R sin(s))  s=0 to 2 pi  fill=solid
        line       from=(0, 0)  to=(R cos(Omega t), R sin(Omega t))
        text       at=(1.16 R cos(Omega t), 1.16 R sin(Omega t))  label=A
        mass puck  at=(x, y)  m=m
        stop when x^2 + y^2 > R^2
        """,
        frame="lab; turning Omega",
        show="forces velocity",
        plots="none",
        speed="0.4",
    ),
    "liouville": preset(
        """
        start q = 1.6, p = 0
        hamiltonian = p^2/2 - cos(q)
        """,
        cloud="q = 1 to 2.2; p = -0.3 to 0.3",
        duration="12",
        speed="1.5",
    ),
    "gyroscope": preset(
        """
        let m = 0.5 kg, r = 5 cm, l = 7 cm
        start theta = 35°, phi = 100°, psi = 0°, psi' = 180 rad/s
        anchor O   at=(0, 0, 0)  label=O
        body disc  at=(l sin(theta) sin(phi), l cos(theta), l sin(theta) cos(phi))  \
axis=(sin(theta) sin(phi), cos(theta), sin(theta) cos(phi))  spin=psi  m=m  shape=disc  size=r
        mass tip   at=(1.5 disc.x, 1.5 disc.y, 1.5 disc.z)  m=0  radius=0.03 r
        rod O tip
        anchor foot  at=(0, -0.4 l, 0)
        rod foot O
        floor      y=-0.4 l
        line       from=O  to=(0, 1.9 l, 0)
        """,
        show="forces angular-momentum",
        trail="tip",
        plots="theta",
        duration="1.8",
        speed="0.1",
        camera="12; 22",
    ),
}

LATER_PRESETS = (
    "dome",
    "ladder",
    "stick-slip",
    "turntable",
    "double-well",
    "lagrange-points",
    "liouville",
    "gyroscope",
)
"""The presets that came after a release, and so give way to a site's own of the same name."""
