"""Simulated measurements, from SciPy or from a closed form."""

import numpy as np
from scipy.integrate import solve_ivp


def swing(times, length=0.5, decay=0.1, theta=0.7, omega=0.3, g=9.81):
    """θ and ω of a pendulum, whose friction gives θ″ the term −decay θ′."""

    def rates(t, state):
        return state[1], -g / length * np.sin(state[0]) - decay * state[1]

    span = (0, times[-1])
    return solve_ivp(rates, span, [theta, omega], "DOP853", times, rtol=1e-11, atol=1e-12).y


SWING = {"l": 0.5, "damping": 0.025, "theta": "0.7 rad", "omega": "0.3 rad/s"}


def noisy(values, size, seed=0):
    return values + np.random.default_rng(seed).normal(0, size, np.shape(values))


def saved(folder, headings, *columns, name="lab.csv"):
    np.savetxt(
        path := folder / name,
        np.transpose(columns),
        "%.12g",
        ",",
        header=headings,
        comments="",
        encoding="utf-8",
    )
    return str(path)


def found(figure, name):
    """A fitted number and its standard error."""
    one = figure.record["fit"][name]
    return one["value"], one["error"]
