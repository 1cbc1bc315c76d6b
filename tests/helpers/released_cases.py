"""The figures and commands that are recorded for each release.

A later release lists only what it added or changed. Its folder in ``released`` has the files that
its figures read.
"""

PRESETS = {}
OPTIONS = {}
"""Options are separated by " & ". A run lasts 0.4 s unless they say otherwise."""
COMMANDS = {}

CONFIGURATION = {
    "pendulum_defaults": {"duration": "0.4 s", "download": "csv json"},
    "pendulum_presets": {
        "double-pendulum": {"lab-rig": {"preset": "horizontal", "l1": "30 cm", "l2": 0.2}},
        "mechanism": {"drop": {"body": "mass a at=(0, 1) v=(1, 0)", "drag": 0.1}},
    },
}

PRESETS["0.1.0"] = {
    "double-pendulum": "gentle-swing small-swing horizontal chaotic large-swing heavy-bottom"
    " upside-down chaos-fan",
    "spring-mass": "free damped critical overdamped resonance sweep coupled",
    "mechanism": "pendulum triple-pendulum elastic-pendulum conical-pendulum resonance"
    " string-wave mesh-wave",
}
OPTIONS["0.1.0"] = {
    "double-pendulum": [
        "",
        "theta1=50 & theta2=-20 & omega1=30 & omega2=2 rad/s",
        "theta1=pi/3 & l1=80 cm & l2=0,5 & m1=2 & m2=250 g",
        "preset=chaotic & g=moon",
        "preset=chaotic & damping=0.3",
        "preset=chaotic & fan=3 & spread=2",
        "preset=chaotic & plots=divergence, phase2, angles, energy & spread=1e-3 rad",
        "theta1=20 & show=angles forces energy small-angle & trail=0.2 s & speed=0.5",
        "seed=7",
        "seed=7 & theta2=5",
        "mode=slow",
        "mode=fast",
        "mode=fast & theta1=3 & l2=0.5",
        "preset=chaotic & integrator=rk4 & step=20 ms",
        "preset=chaotic & integrator=euler & duration=1.5",
        "preset=lab-rig",
        "preset=lab-rig & l2=0.1 & still=0; 0.2",
        "vary=theta1 = 10; 90 & labels=low; high",
        "vary=preset = chaotic, horizontal & layout=row",
        "vary=seed = 1; 2 | g = earth; mars & layout=picker",
        "preset=chaotic & vary=integrator = auto; rk4; euler",
        "preset=chaotic & explanation=full & language=nl de & loop=no & autoplay=no & controls=no",
    ],
    "spring-mass": [
        "m=500 g & k=2 N/cm & x0=-5 cm & v0=3.6 km/h",
        "damping=0.7 & drive=2 & drive-frequency=0.8 Hz & plots=resonance energy",
        "zeta=0.6 & drive=1",
        "drive=1 & drive-frequency=1 to 2 Hz",
        "count=3 & coupling=10 & x0=0.1; 0; -0.05 & v0=0; 1; 0 & damping=0.2 & drive=1",
        "preset=critical & damping=3",
        "integrator=rk4 & step=10 ms",
        "integrator=euler & duration=1",
        "vary=zeta = 0.1; 1; 2 & explanation=full & language=nl",
    ],
    "mechanism": [
        "preset=newtons-cradle & duration=1.5",
        "preset=bouncing-ball & duration=1",
        "preset=bouncing-ball & duration=1 & bounce=50 %",
        "preset=snapping-spring & duration=1.2",
        "preset=pendulum & g=jupiter & drag=0.5",
        "preset=pendulum & integrator=rk4 & step=10 ms",
        "preset=pendulum & integrator=euler & duration=1",
        "preset=pendulum & vary=g = 5; 10 & camera=20; 10 & show=names energy & trail=bob",
        "preset=pendulum & plots=bob.vx vs bob.x, bob.speed top-bob.length; kinetic/potential",
        "preset=drop",
        "file=rig.txt & duration=0.2 & bounce=0.9 & explanation=full & language=nl",
    ],
}
COMMANDS["0.1.0"] = [
    "--version",
    "--help",
    "spring-mass --help",
    "double-pendulum chaotic duration=0.2 -o a.svg",
    "double-pendulum duration=0.2 loop language=xx --output a.html",
    "spring-mass k=1e5 duration=0.1 -o a.pdf",
    "mechanism duration=0.02 --body rig.txt -o a.csv",
    "double-pendulum",
    "double-pendulum l1=0 -o a.json",
    "no-such-system -o a.svg",
    "spring-mass -o a.gif",
    "spring-mass duration=0.1 -o no/such/folder.svg",
    "mechanism --body missing.txt -o a.svg",
]

PRESETS["0.2.0"] = {
    "pendulum": "small-swing large-swing over-the-top damped physical kapitza",
    "double-pendulum": "gentle-swing chaotic",
    "spring-mass": "damped resonance coupled",
    "mechanism": "pendulum newtons-cradle coupled-pendulums four-bar gas",
    "dynamics": "bead-on-hoop cart-pendulum swinging-atwood rolling-disc projectile kepler"
    " three-body van-der-pol duffing lorenz lissajous travelling-wave",
}
OPTIONS["0.2.0"] = {
    "pendulum": [
        "theta=100 & omega=20 & l=40 cm & m=200 g & g=mars & duration=6 & plots=well period",
        "shape=bar & com=0.4 & inertia=0.1 & zeta=0.1 & show=angles forces velocity small-angle",
        "drive=2 & damping=0.5 & drive-frequency=0.4 Hz & drive-phase=90 & duration=5",
        "shake=2 cm & drive-frequency=natural",
        "view=-1 to 1; -1.2 to 0.2 m",
        "integrator=verlet & step=10 ms",
        "integrator=euler-cromer & step=10 ms",
        "define=h [cm] = l (1 - cos(theta)); p = m l^2 omega & plots=h and y, p vs theta, omega'",
        "preset=period-doubling & plots=phase",
        "preset=chaotic & duration=20 & plots=divergence",
        "data=swing.csv & l=50 cm & theta=35 & duration=3",
        "data=swing.csv & l=45 cm & window=2 to 5 s & fit=l theta omega & duration=3",
        "preset=damped & explanation=full & language=nl de fr es",
    ],
    "double-pendulum": [
        "preset=chaotic & shape=bar & damping1=0.1 & damping2=0.02",
        "theta1=40 & com1=0.6 & com2=40 cm & inertia1=0.05 & inertia2=0.02",
        "mode=slow & theta1=1 & duration=6 & plots=spectrum",
        "preset=chaotic & duration=10",
        "preset=horizontal & integrator=verlet & define=gap [deg] = theta2 - theta1",
    ],
    "spring-mass": [
        "duration=3 & define=p [kg m/s] = m v & plots=p vs x, spectrum of x",
        "drive=1 & drive-phase=90 & drive-frequency=4 rad/s & zeta=0.3 & duration=20",
        "count=3 & duration=2 & explanation=full & language=nl",
        "data=sensor.csv & columns=t [ms] = Zeit; x [cm] = 3 & x0=7 cm & fit=k damping x0"
        " & plots=x, residuals & duration=2.9",
    ],
    "mechanism": [
        "preset=pendulum & duration=5",
        "preset=coupled-pendulums & duration=2 & explanation=full & language=nl",
        "preset=bouncing-ball & duration=1 & view=0 to 2 m; -0.1 to 1 m",
        "file=rig.txt & bounce=0.8 & show=forces velocity angles & plots=top-bob.tension",
        "file=rig.txt & duration=0.1 & set=l = 70 cm & vary=k = 20 N/m; 60 N/m",
        "file=bob.txt & data=tracker.txt & columns=bob.x = x; bob.y = y & g=9 & fit=g & duration=1",
    ],
    "dynamics": [
        "file=parts.txt & show=names velocity energy & plots=reach energy & trail=bob",
        "file=parts.txt & explanation=full & language=nl & set=M = 3 kg",
        "file=lagrangian.txt & units=none & duration=14 & plots=p_phi, phase",
        "file=throw.txt",
        "file=names.txt & plots=all",
        "file=oscillator.txt & set=c = 0 & duration=3",
        "file=oscillator.txt & vary=w = 3; 6 & layout=picker & integrator=rk4 & step=10 ms",
        "file=oscillator.txt & data=sensor.csv & columns=t [ms] = 2; x [cm] = Weg & fit=w c x"
        " & duration=2.9",
        "preset=kepler & duration=2",
        "preset=lorenz & duration=20 & camera=20; 10",
    ],
}
COMMANDS["0.2.0"] = [
    "dynamics --help",
    "pendulum duration=0.1 -o - --format fragment",
    "pendulum duration=0.1 -o -",
    "pendulum duration=0.1 -o a.txt --format json",
    "pendulum still=0.1 -o a.mp4",
    "pendulum data=missing.csv -o a.svg",
    "dynamics duration=0.1 --body throw.txt -o a.csv",
    "dynamics --body rig.txt -o a.svg",
]

CSS_CLASSES = [
    "figure",
    "motion",
    "plot",
    "details",
    "pivot",
    "bob",
    "trail",
    "play",
    "pause",
    "restart",
    "step",
    "step-back",
    "timeline",
    "mark",
]
CSS_COLOURS = [
    "text",
    "axis",
    "grid",
    "ground",
    "paper",
    "rod",
    "bob1",
    "bob2",
    "early",
    "midway",
    "late",
    "kinetic",
    "potential",
    "total",
    "weight",
    "tension",
    "friction",
    "velocity",
    "ghost",
    "measured",
    "run0",
    "run1",
    "run2",
    "run3",
    "run4",
    "run5",
    "run6",
    "run7",
]
