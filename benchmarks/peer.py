"""The chaotic preset as authors make it today. Usage: peer.py mp4|jshtml|drawsvg FILE"""

import sys
from pathlib import Path

import numpy as np
from scipy.integrate import solve_ivp

DURATION, RATE, PIXELS, HALF_WIDTH = 20, 30, 480, 2.2
SCALE = PIXELS / (2 * HALF_WIDTH)


def bobs(times, tolerance=1e-10):
    """Both bobs, as x + iy in metres."""

    def rates(t, state):
        a, b, u, w = state
        cos, sin = np.cos(a - b), np.sin(a - b)
        upper, lower = -w * w * sin - 2 * 9.81 * np.sin(a), u * u * sin - 9.81 * np.sin(b)
        return u, w, (upper - cos * lower) / (2 - cos**2), (2 * lower - cos * upper) / (2 - cos**2)

    start = np.radians([120, -10, 0, 0])
    run = solve_ivp(rates, (0, DURATION), start, "DOP853", times, rtol=tolerance, atol=tolerance)
    return np.cumsum(-1j * np.exp(1j * run.y[:2]), axis=0)


def with_matplotlib(upper, lower, route, path):
    import matplotlib

    matplotlib.use("Agg")
    from matplotlib import animation, pyplot

    pyplot.rcParams["animation.embed_limit"] = 200
    figure = pyplot.figure(figsize=(PIXELS / 100,) * 2, dpi=100)
    limits = (-HALF_WIDTH, HALF_WIDTH)
    axes = figure.add_axes((0, 0, 1, 1), xlim=limits, ylim=limits)
    axes.set_axis_off()
    (trail,), (rods,) = axes.plot([], [], lw=1), axes.plot([], [], "o-")

    def update(frame):
        joints = np.array([0, upper[frame], lower[frame]])
        rods.set_data(joints.real, joints.imag)
        trail.set_data(lower[: frame + 1].real, lower[: frame + 1].imag)

    film = animation.FuncAnimation(figure, update, len(lower), interval=1000 / RATE)
    if route == "mp4":
        film.save(path, fps=RATE)
    else:
        Path(path).write_text(film.to_jshtml(), "utf-8")


def with_drawsvg(upper, lower, path):
    import drawsvg

    playback = drawsvg.types.SyncedAnimationConfig(duration=DURATION)
    drawing = drawsvg.Drawing(PIXELS, PIXELS, origin="center", animation_config=playback)
    upper, lower = SCALE * upper.conj(), SCALE * lower.conj()
    drawn = np.append(0, np.cumsum(np.abs(np.diff(lower))))
    trail = drawsvg.Lines(*lower.view(float), fill="none", stroke="red", stroke_dasharray=drawn[-1])
    rods = [drawsvg.Line(0, 0, 0, 0, stroke="black") for _ in range(2)]
    discs = [drawsvg.Circle(0, 0, 10) for _ in range(2)]
    for frame, joints in enumerate(zip(0 * upper, upper, lower, strict=True)):
        trail.add_key_frame(frame / RATE, stroke_dashoffset=drawn[-1] - drawn[frame])
        for rod, disc, a, b in zip(rods, discs, joints, joints[1:], strict=False):
            rod.add_key_frame(frame / RATE, x1=a.real, y1=a.imag, x2=b.real, y2=b.imag)
            disc.add_key_frame(frame / RATE, cx=b.real, cy=b.imag)
    drawing.extend([trail, *rods, *discs])
    drawing.save_svg(path)


if __name__ == "__main__":
    route, output = sys.argv[1:]
    motion = bobs(np.linspace(0, DURATION, DURATION * RATE + 1))
    if route == "drawsvg":
        with_drawsvg(*motion, output)
    else:
        with_matplotlib(*motion, route, output)
