"""The presets, in the language that authors use."""

from __future__ import annotations

from sphinx_pendulum._options.parts import preset

PRESETS = {
    "bead-on-hoop": preset(
        """
        let R = 50 cm, Omega = 6 rad/s, m = 10 g
        start theta = 20°
        mass bead  at=(R sin(theta) cos(Omega t), -R cos(theta), R sin(theta) sin(Omega t))  m=m
        curve      at=(R sin(s) cos(Omega t), -R cos(s), R sin(s) sin(Omega t))  s=0 to 2 pi
        """,
        duration="6",
        speed="0.5",
    ),
    "cart-pendulum": preset(
        """
        let M = 2 kg, m = 1 kg, l = 1 m
        start theta = 80°, x = 0 m
        body cart  at=(x, 0)  m=M  shape=box  size=(0.5, 0.24)
        mass bob   at=(x + l sin(theta), -l cos(theta))  m=m
        rod cart bob
        curve      at=(s, -0.13)  s=-0.5 to 1.2
        """,
        plots="x and bob.x",
    ),
    "swinging-atwood": preset(
        """
        let M = 4.5 kg, m = 1 kg
        start r = 1 m, theta = 90°
        anchor left   at=(-1.4, 0)
        anchor right  at=(0, 0)
        mass weight   at=(-1.4, r - 1.3)  m=M
        mass bob      at=(r sin(theta), -r cos(theta))  m=m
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
        curve      at=(s cos(alpha) - R sin(alpha), -s sin(alpha) - R cos(alpha))  s=-0.4 to 4.4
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
        arrow ball  vector=(x', y')  label="v"
        curve       at=(v0 cos(alpha) s, v0 sin(alpha) s - 1/2 g s^2)  s=0 to 2 v0 sin(alpha)/g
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
        mass sun      at=(0, 0)  radius=0.08
        mass planet   at=(x, y)
        arrow planet  vector=(x', y')  label="v"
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
        arrow bead  vector=(0, bead.y')  label="v"
        """,
        duration="8",
        plots="bead.y",
    ),
}
