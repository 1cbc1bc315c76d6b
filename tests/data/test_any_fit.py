"""Any options with measurements give a message or a sound figure, and most give the figure."""

import random
import re

import numpy as np
from lab_files import noisy, saved, swing
from support import content, record

from sphinx_pendulum import SetupError, render

TIMES = np.arange(45) / 20
THETA, OMEGA = swing(TIMES, decay=0, theta=0.4, omega=0)
X = 0.1 * np.cos(5 * TIMES)
ROD = "let l = 55 cm, a = 20°\nanchor top at=(0, 0)\nmass b from=top length=l angle=a\nrod top b"
LAW = "let k = 22, f = 0.001\nstart x = 9 cm\nx'' = -k x - f sign(x')\nmass b at=(x, 0)"
DOUBLE = {"l1": 0.55, "m2": 0.01, "theta1": 20, "theta2": 0}
MODELS = [
    # The system, its options and body, what may be measured, and what to fit.
    ("pendulum", {"l": 0.55, "theta": 20}, "", {"theta": THETA, "omega": OMEGA}, "l theta"),
    ("pendulum", {"l": 0.5, "g": 9, "theta": 20}, "", {"x": np.sin(THETA) / 2}, "g theta"),
    ("double-pendulum", DOUBLE, "", {"theta1": THETA}, "l1 theta1"),
    ("spring-mass", {"k": 22, "x0": 0.11}, "", {"x": X, "v": -0.5 * np.sin(5 * TIMES)}, "k x0"),
    ("dynamics", {}, LAW, {"x": X}, "k x"),
    ("mechanism", {}, ROD, {"b.x": np.sin(THETA) / 2, "b.y": -np.cos(THETA) / 2}, "l a"),
]
OPTIONS = {
    "window": ["to 1.5 s", "from 0.05 s", "0 to 0.2 s"],
    "duration": [0.3, 1.5, 3],
    "plots": ["none", "residuals", "phase, spectrum", "energy"],
    "integrator": ["rk4", "euler-cromer"],
    "vary": ["integrator = auto; rk4"],
    "view": ["-1 to 1; -1 to 1"],
    "language": ["de", "fr es"],
    "still": ["0", "0; 0.2"],
    "define": ["u [cm] = 2 t"],
}
COUNT = 40


def any_case(chance, folder):
    system, options, body, measurable, numbers = chance.choice(MODELS)
    names = chance.sample([*measurable], chance.randint(1, len(measurable)))
    fit = [numbers]
    columns = [noisy(measurable[name], 0.002, chance.randrange(99)) for name in names]
    match chance.choice(["clean", "clean", "gaps", "zero", "scale", "wrong unit", "sparse"]):
        case "gaps":
            columns[0][chance.sample(range(1, len(TIMES)), 8)] = np.nan
        case "zero":
            columns[0] += chance.uniform(-2, 2)
            fit.append(f"{names[0]}.zero")
        case "scale":
            columns[0] = 300 + chance.choice([-700, 40]) * columns[0]
            fit = [numbers.split()[0], f"{names[0]}.zero {names[0]}.scale"]
        case "wrong unit":
            columns[0] *= chance.choice([57.3, 1000])
        case "sparse":
            columns = [np.where(np.arange(len(TIMES)) % 11, np.nan, one) for one in columns]
    options = options | {"data": saved(folder, ",".join(["t", *names]), TIMES, *columns)}
    if chance.random() < 0.7:
        options["fit"] = " ".join(fit)
    for name in chance.sample([*OPTIONS], chance.randint(0, 2)):
        options[name] = chance.choice(OPTIONS[name])
    return system, options, body


def test_a_message_or_a_sound_figure(tmp_path):
    chance = random.Random(0)
    drawn = {"with a fit": [], "without": []}
    for _ in range(COUNT):
        system, options, body = any_case(chance, tmp_path)
        try:
            figure = render(system, options, body)
            refusals = ()
        except SetupError as error:
            figure = None
            refusals = error.problems
        drawn["with a fit" if "fit" in options else "without"].append(figure is not None)
        assert all(re.match(rf"({'|'.join(options)})\b", one) for one in refusals), options
        if figure:
            numbers = [n for one in record(figure).get("fit", {}).values() for n in one.values()]
            assert bool(numbers) == ("fit" in options)
            assert np.isfinite([*numbers, *record(figure)["data"]["rms"].values()]).all()
            assert not re.search(r"\b(nan|inf)\b", figure.svg())
            assert content(figure, "pdf").startswith(b"%PDF")
    assert np.mean(drawn["with a fit"]) >= 0.7
    assert np.mean(drawn["without"]) >= 0.8
