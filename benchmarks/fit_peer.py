"""A pendulum's fit with SciPy alone. Each window is twice as long as the one before."""

import json
import math
import sys

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import least_squares


def angles(numbers, times):
    length, damping, *start = numbers

    def rates(t, state):
        return state[1], -9.81 / length * math.sin(state[0]) - damping / length**2 * state[1]

    return solve_ivp(rates, (0, times[-1]), start, "DOP853", times, rtol=1e-8, atol=1e-10).y[0]


def residuals(numbers, times, measured):
    return angles(numbers, times) - measured


if __name__ == "__main__":
    table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1).T
    found = [float(sys.argv[2]), 0, math.radians(50), 0]
    for halvings in reversed(range(int(sys.argv[3]))):
        rows = table[:, : table.shape[1] >> halvings]
        found = least_squares(residuals, found, x_scale="jac", args=tuple(rows)).x
    print(json.dumps(found.tolist()))
