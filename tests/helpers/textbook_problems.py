"""Problems that are no presets, written from the manual alone."""

PROBLEMS = {
    "spherical pendulum": """
        let m = 1 kg, l = 1 m
        start theta = 60°, phi = 0, phi' = 2 rad/s
        anchor top at=(0,0,0)
        mass bob at=(l sin(theta) cos(phi), -l cos(theta), l sin(theta) sin(phi)) m=m
        rod top bob
        """,
    "massive pulley": """
        let m1 = 1.2 kg, m2 = 1 kg, M = 2 kg, R = 20 cm
        start x = 0 m
        body pulley at=(0,0) shape=disc size=R m=M angle=x/R
        mass A at=(-R, -1 - x) m=m1 label="m₁"
        mass B at=(R, -1.5 + x) m=m2 label="m₂"
        anchor L at=(-R,0)
        anchor Q at=(R,0)
        string L A
        string Q B
        stop when x > 1
        """,
    "rocket": """
        let m0 = 1000 kg, k = 8 kg/s, u = 2.5 km/s
        start y = 0 m, v = 0 m/s
        m = m0 - k t
        m v' = k u - m g
        y' = v
        mass rocket at=(0,y)
        stop when m < 200
        """,
    "sliding ladder": """
        let m = 10 kg, L = 3 m
        start theta = 15°
        body ladder at=((L/2) sin(theta), (L/2) cos(theta)) size=L angle=theta m=m
        N = m ladder.x''
        wall x=0
        floor
        stop when N < 0
        """,
    "coupled oscillators": """
        let m = 1 kg, k = 10 N/m, k2 = 1 N/m
        start x1 = 20 cm, x2 = 0 cm
        anchor left at=(0,0)
        anchor right at=(3,0)
        mass a at=(1+x1,0) m=m
        mass b at=(2+x2,0) m=m
        spring left a k=k length=1
        spring a b k=k2 length=1
        spring b right k=k length=1
        """,
    "crossed fields": """
        let q = 1, m = 1, E = 0.5, B = 1
        start x = 0, y = 0
        m x'' = q B y'
        m y'' = q E - q B x'
        energy = 1/2 m (x'^2 + y'^2) - q E y
        mass proton at=(x,y)
        """,
    "Foucault pendulum": """
        let L = 10 m, Omega = 0.05 rad/s, lambda = 49°
        start x = 1 m, y = 0 m
        x'' = -(g/L) x + 2 Omega sin(lambda) y'
        y'' = -(g/L) y - 2 Omega sin(lambda) x'
        mass bob at=(x,y)
        """,
    "heavy top": """
        let M = 0.5 kg, R = 5 cm, I1 = 0.002 kg m^2, I3 = 0.001 kg m^2
        start theta = 30°, phi = 0, psi = 0, psi' = 100 rad/s
        T = 1/2 I1 (theta'^2 + phi'^2 sin^2(theta)) + 1/2 I3 (psi' + phi' cos(theta))^2
        lagrangian = T - M g R cos(theta)
        anchor O at=(0,0,0)
        mass cm at=(R sin(theta) cos(phi), R cos(theta), R sin(theta) sin(phi))
        rod O cm
        """,
    "bead on a turning rod": """
        let m = 100 g, omega = 2 rad/s, g = 0
        start r = 10 cm
        mass bead at=(r cos(omega t), r sin(omega t)) m=m
        curve at=(s cos(omega t), s sin(omega t)) s=0 to 1
        stop when r > 1
        """,
    "cycloid": """
        let a = 25 cm
        start phi = 90°
        mass bead at=(a (phi + sin(phi)), a (1 - cos(phi)))
        curve at=(a (s + sin(s)), a (1 - cos(s))) s=-pi to pi
        """,
    "RLC circuit": """
        let L = 10 mH, C = 10 µF, R = 5 Ω
        start q = 10 µC
        L q'' + R q' + q/C = 0
        I = q'
        """,
    "cylinder in a cylinder": """
        let R = 1 m, a = 20 cm, m = 2 kg
        start theta = 10°
        body cyl at=((R-a) sin(theta), -(R-a) cos(theta)) shape=disc size=a angle=-(R-a) theta/a m=m
        curve at=(R cos(s), R sin(s)) s=0 to 2 pi
        """,
    "elastic pendulum": """
        let m = 1 kg, k = 40 N/m, l = 1 m
        start r = 1.2 m, theta = 20°
        anchor top at=(0,0)
        mass bob at=(r sin(theta), -r cos(theta)) m=m
        spring top bob k=k length=l
        """,
}
