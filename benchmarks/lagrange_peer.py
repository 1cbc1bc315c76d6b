"""The chaotic double pendulum from its masses' places, as authors derive it today.

Usage: lagrange_peer.py FILE
"""

import sys

import numpy as np
import peer
import sympy
from scipy.integrate import solve_ivp
from sympy.physics.mechanics import LagrangesMethod, dynamicsymbols

t, angles = dynamicsymbols._t, dynamicsymbols("theta1 theta2")
x = y = lagrangian = 0
for angle in angles:
    x, y = x + sympy.sin(angle), y - sympy.cos(angle)
    lagrangian += (x.diff(t) ** 2 + y.diff(t) ** 2) / 2 - 9.81 * y
method = LagrangesMethod(lagrangian, angles)
method.form_lagranges_equations()
state = [*angles, *(angle.diff(t) for angle in angles)]
rates = sympy.lambdify([t, state], [*method.rhs()], "math", cse=True)
times = np.linspace(0, peer.DURATION, peer.DURATION * peer.RATE + 1)
start = np.radians([120, -10, 0, 0])
run = solve_ivp(rates, (0, peer.DURATION), start, "DOP853", times, rtol=1e-10, atol=1e-10)
peer.with_matplotlib(*np.cumsum(-1j * np.exp(1j * run.y[:2]), axis=0), "mp4", sys.argv[1])
