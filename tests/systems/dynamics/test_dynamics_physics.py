"""Each way of stating a law, against reference paths, closed forms and SciPy."""

import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from support import REFERENCE, dynamics, problems, prose, record, table

START = "start theta1 = {}°, theta2 = {}°\nlet m1 = {}, m2 = {}, l1 = {}, l2 = {}\n"
DOUBLE_PENDULUM = {
    "equations": """
        d = theta1 - theta2
        M = m1 + m2
        M l1 theta1'' + m2 l2 (theta2'' cos(d) + theta2'^2 sin(d)) = -M g sin(theta1)
        l2 theta2'' + l1 theta1'' cos(d) - l1 theta1'^2 sin(d) + g sin(theta2) = 0
        """,
    "lagrangian": """
        T1 = 1/2 (m1 + m2) l1^2 θ₁'^2 + 1/2 m2 l2^2 θ₂'^2
        V = -(m1 + m2) g l1 cos(θ₁) - m2 g l2 cos(θ₂)
        lagrangian = T1 + m2 l1 l2 θ₁' θ₂' cos(θ₁ - θ₂) - V
        """,
    "parts": """
        mass a at=(l1 sin(theta1), -l1 cos(theta1)) m=m1
        mass b at=(a.x + l2 sin(theta2), a.y - l2 cos(theta2)) m=m2
        """,
}


def at_five(name):
    return next(state[1:] for state in REFERENCE[name]["states"] if state[0] == 5)


def last(figure, *names):
    run = table(figure)
    return [run[name][-1] for name in names]


def values(figure):
    return record(figure)["values"]


@pytest.mark.parametrize("way", DOUBLE_PENDULUM)
@pytest.mark.parametrize("case", ["chaotic_120_-10", "unequal"])
def test_the_double_pendulum_in_each_way(way, case):
    setup = REFERENCE[case]["setup"]
    start = START.format(*setup["theta_deg"], *setup["masses"], *setup["lengths"])
    figure = dynamics(start + DOUBLE_PENDULUM[way], duration=5)
    state = last(figure, "theta1", "theta2", "theta1'", "theta2'")
    assert state == pytest.approx(at_five(case), abs=1e-8, rel=0)


def test_generalised_forces_follow_the_damped_reference_and_balance():
    forces = "force theta1 = 0.2 (theta2' - 2 theta1')\nforce theta2 = -0.2 (theta2' - theta1')"
    figure = dynamics(
        START.format(120, -10, 1, 1, 1, 1) + DOUBLE_PENDULUM["parts"] + forces, duration=5
    )
    run = table(figure)
    assert last(figure, "theta1", "theta2") == pytest.approx(at_five("damped")[:2], abs=1e-8)
    assert run["dissipated"][-1] == pytest.approx(run["total"][0] - run["total"][-1], rel=1e-8)
    assert run["dissipated"][-1] > 5


def test_a_spring_follows_the_elastic_pendulums_reference():
    body = """
        start r = 1.2, theta = 10°
        anchor top at=(0, 0)
        mass bob at=(r sin(theta), -r cos(theta))
        spring top bob k=39.24 length=75 cm
        """
    state = last(dynamics(body, duration=5), "r", "theta", "r'", "theta'")
    assert state == pytest.approx(at_five("elastic_2to1"), abs=1e-8)


def test_a_spring_along_an_axis_stays_linear_and_is_as_long_as_placed():
    body = "start x' = 5\nanchor w at=(1, 0)\nmass a at=(x, 0) m=2\nspring w a k=8"
    run = table(dynamics(body, duration=3))
    assert run["x"] == pytest.approx(2.5 * np.sin(2 * run["t"]), abs=1e-8)


def test_keplers_orbit_closes_after_a_year():
    figure = dynamics(preset="kepler")
    run = table(figure)
    assert values(figure)["period"] == pytest.approx(1, abs=1e-8)
    assert [run[name][100] for name in ("x", "y")] == pytest.approx([1.6, 0], abs=1e-8)
    assert run["r"] == pytest.approx(0.64 / (1 - 0.6 * run["x"] / run["r"]), abs=1e-8)
    assert run["total"] == pytest.approx(-2 * math.pi**2)
    assert np.hypot(run["x'"], run["y'"])[[0, 50]] == pytest.approx([math.pi, 4 * math.pi])


@pytest.mark.parametrize("share", [0.5, 0.99, 1.01, 2])
def test_the_hoops_critical_speed(share):
    critical = math.sqrt(9.81 / 0.5)
    omega = share * critical
    figure = dynamics(preset="bead-on-hoop", set=f"Omega = {omega}; theta = 5°", duration=8)
    square = critical**2 - omega**2 if share < 1 else omega**2 - critical**4 / omega**2
    assert values(figure)["modes"] == pytest.approx([math.sqrt(square)], rel=1e-5)
    assert (table(figure)["theta"].min() < 0) == (share < 1)


def test_the_motor_of_the_hoop_does_the_work():
    run = table(figure := dynamics(preset="bead-on-hoop"))
    circling = 0.01 * (0.5 * 6 * np.sin(run["theta"])) ** 2
    assert run["work"] == pytest.approx(circling - circling[0], abs=1e-10)
    assert run["kinetic"] == pytest.approx((circling + 0.01 * (0.5 * run["theta'"]) ** 2) / 2)
    assert record(figure)["energy_drift"] < 1e-9


@pytest.mark.parametrize(
    ("keys", "share"),
    [("shape=disc size=R", 2 / 3), ("shape=disc radius=R inertia=R^2", 1 / 2), ("size=2*R", 3 / 4)],
)
def test_a_body_rolls_down(keys, share):
    body = f"""
        let R = 25 cm, alpha = 15°
        start x = 0
        body wheel at=(x cos(alpha), -x sin(alpha)) angle=-x/R {keys}
        stop when x > 4
        """
    figure = dynamics(body)
    acceleration = share * 9.81 * math.sin(math.radians(15))
    run = table(figure)
    end = math.sqrt(8 / acceleration)
    assert run["x'"][:-1] == pytest.approx(acceleration * run["t"][:-1], abs=1e-9)
    assert values(figure)["stop-time"] == pytest.approx(end, abs=1e-9)
    assert record(figure)["duration"] == math.ceil(100 * end) / 100
    assert run["t"][-1] == pytest.approx(end, abs=1e-9)
    assert run["x"][-1] == pytest.approx(4)


def test_lorenzs_largest_exponent():
    figure = dynamics(preset="lorenz", duration=200, trail="none", plots="none")
    assert values(figure)["lyapunov"] == pytest.approx(0.906, rel=0.1)
    assert "This motion is chaotic" in prose(figure)
    assert 20 < record(figure)["reliable_until"] < 40


def test_the_figure_of_eight():
    assert values(dynamics(preset="three-body"))["period"] == pytest.approx(6.3259, abs=5e-5)


def test_van_der_pols_limit_cycle():
    figure = dynamics(preset="van-der-pol", set="mu = 1", duration=60)
    assert values(figure)["period"] == pytest.approx(6.6632868593, abs=1e-5)
    assert "modes" not in values(figure)


def test_a_decay_that_nearly_repeats_has_no_limit_cycle():
    assert "period" not in values(dynamics("start x = 1\nx'' = -25 x - 0.03 x'"))


def test_the_cart_keeps_its_momentum_and_the_atwood_bob_its_ground():
    run = table(figure := dynamics(preset="cart-pendulum", set="x' = 0.5", define="p = p_x"))
    assert run["p"] == pytest.approx(1.5, abs=1e-9)
    assert 2 * run["cart.x"] + run["bob.x"] == pytest.approx(1.5 * run["t"] + run["bob.x"][0])
    assert values(figure)["p_x"] == pytest.approx(1.5)
    assert table(dynamics(preset="swinging-atwood"))["r"].min() > 0.05


def test_the_projectile_lands_where_scipy_says():
    def rates(t, state):
        drag = 0.02 * math.hypot(*state[2:])
        return *state[2:], -drag * state[2], -9.81 - drag * state[3]

    def lands(t, state):
        return state[1]

    lands.direction, angle = -1, math.radians(50)
    start = [0, 0, 25 * math.cos(angle), 25 * math.sin(angle)]
    truth = solve_ivp(rates, (0, 4), start, "DOP853", events=lands, rtol=1e-12, atol=1e-12)
    figure = dynamics(preset="projectile")
    assert values(figure)["stop-time"] == pytest.approx(truth.t_events[0][0], abs=1e-9)
    assert last(figure, "x", "y", "x'", "y'") == pytest.approx(truth.y_events[0][0], abs=1e-8)


def test_a_lagrangian_that_depends_on_time_balances():
    body = "start x = 1\nlagrangian = e^(0.4 t) (x'^2 - 4 x^2)/2"
    figure = dynamics(body)
    run = table(figure)
    frequency = math.sqrt(4 - 0.04)
    swing = np.cos(frequency * run["t"]) + 0.2 / frequency * np.sin(frequency * run["t"])
    assert run["x"] == pytest.approx(np.exp(-0.2 * run["t"]) * swing, abs=1e-9)
    assert run["work"] == pytest.approx(run["total"] - 2, abs=1e-8)
    assert record(figure)["energy_drift"] < 1e-9


def test_a_mass_that_changes_keeps_its_momentum():
    run = table(dynamics("start x' = 1\nmass a at=(x, 0) m=1 + t", duration=3))
    assert run["x"] == pytest.approx(np.log(1 + run["t"]), abs=1e-9)


def test_a_magnetic_field_as_a_potential_of_rates():
    body = """
        let B = 2, g = 0
        start x' = 1, y = 0
        mass q at=(x, y)
        potential = -B x y' + (x^2 + y^2)/1e6
        """
    run = table(figure := dynamics(body, duration=3))
    assert run["x"] == pytest.approx(np.sin(2 * run["t"]) / 2, abs=1e-5)
    assert run["kinetic"] == pytest.approx(0.5, abs=1e-5)
    assert "modes" not in values(figure)


def test_equations_whose_pivot_passes_through_zero():
    body = """
        start r = 1, phi' = 1
        a = r'' - r phi'^2 + 1/r^2
        b = r phi'' + 2 r' phi'
        a cos(phi) - b sin(phi) = 0
        a sin(phi) + b cos(phi) = 0
        """
    run = table(dynamics(body, set="r = 1; phi' = 1.1"))
    assert run["r"] == pytest.approx(1.21 / (1 + 0.21 * np.cos(run["phi"])), abs=1e-8)
    assert run["phi"][-1] > math.tau


def test_first_and_second_order_together_and_rates_of_formulas():
    body = "start x = 1, u = 2\nv = x'\nv' = -x\nu' = -u\nr = x^2\nw = r''"
    run = table(dynamics(body, duration=3))
    assert [*run] == ["t", "x", "u", "x'", "v", "r", "w"]
    assert run["u"] == pytest.approx(2 * np.exp(-run["t"]))
    assert run["w"] == pytest.approx(-2 * np.cos(2 * run["t"]), abs=1e-8)


FUNCTIONS = (
    "tan(x) asin(x) acos(x) atan(x) atan2(x,1-x) sinh(x) cosh(x) tanh(x) exp(x) ln(x) log(x)"
)
FUNCTIONS += (
    " sqrt(x) abs(x-1) sign(x)*x min(x,2*x,3) max(x,x^2) if(x<0,sqrt(-x),x^3) x^x 2^x x^0.3"
)


def test_the_derivative_of_every_function():
    calls = FUNCTIONS.split()
    lines = [f"f{n} = {call}\nd{n} = f{n}'" for n, call in enumerate(calls)]
    run = table(dynamics("\n".join(["start x = 0.3\nx' = 0.1", *lines]), duration=2))
    for n, call in enumerate(calls):
        slope = np.gradient(run[f"f{n}"], run["t"], edge_order=2)
        assert run[f"d{n}"] == pytest.approx(slope, rel=1e-4, abs=1e-6), call


@pytest.mark.parametrize("size", [1e-12, 1, 1e11])
def test_accuracy_does_not_depend_on_the_size(size):
    run = table(dynamics(f"start x = {size}\nx'' = -4 x\ny' = y\nstart y = {size}", duration=20))
    assert run["y"] == pytest.approx(size * np.exp(run["t"]), rel=1e-8)
    assert run["x"][:500] == pytest.approx(size * np.cos(2 * run["t"][:500]), abs=1e-8 * size)


def test_a_short_push_after_a_rest_is_not_missed():
    figure = dynamics("x'' = if(3.3 < t < 3.31, 100, 0)")
    assert last(figure, "x'") == pytest.approx([1], abs=1e-7)
    assert record(figure)["reliable_until"] is None


def test_samples_follow_a_fast_given_motion():
    (panel, *_) = dynamics("y = sin(200 pi t)", duration=0.1, speed=0.01).whole.panels
    (trace,) = (shape for shape in panel.shapes if hasattr(shape, "jumps"))
    heights = trace.points.imag - trace.points.imag[0]
    times = np.linspace(0, 0.1, 9999)
    drawn = np.interp(times, trace.times, -heights / heights.max())
    assert drawn == pytest.approx(np.sin(200 * math.pi * times), abs=1e-3)


@pytest.mark.parametrize(("integrator", "order"), [("euler-cromer", 1), ("verlet", 2), ("rk4", 4)])
def test_each_integrator_has_its_order(integrator, order):
    def error(step):
        figure = dynamics("start x = 1\nx'' = -x", duration=2, integrator=integrator, step=step)
        return abs(last(figure, "x")[0] - math.cos(2))

    assert math.log2(error(0.02) / error(0.01)) == pytest.approx(order, abs=0.1)


def test_twelve_coordinates():
    lines = ["start " + ", ".join(f"a{n} = 0.001" for n in range(12)), "anchor m at=(0, 0)"]
    for n, above in enumerate(["m", *(f"m{n}" for n in range(11))]):
        lines.append(f"mass m{n} at=({above}.x + sin(a{n}), {above}.y - cos(a{n}))")
    modes = values(dynamics("\n".join(lines), duration=0.2))["modes"]
    laguerre = np.polynomial.laguerre.lagroots([0] * 12 + [1])
    assert modes == pytest.approx(np.sqrt(9.81 * laguerre), rel=1e-6)


def test_a_power_of_a_quotient_has_a_slope_where_that_is_zero():
    body = "let a = 2\nstart x = 0, x' = 1\nlagrangian = x'^2/2 - (x/a)^(5/2)"
    x, speed = last(dynamics(body, duration=1), "x", "x'")
    assert speed**2 / 2 + (x / 2) ** 2.5 == pytest.approx(0.5)


@pytest.mark.parametrize(("bump", "has_verdict"), [("", False), (" + cos(phi)/100", True)])
def test_a_central_force_is_not_suspected_of_chaos(bump, has_verdict):
    body = f"start r = 1, phi = 0, phi' = 0.5\nlagrangian = (r'^2 + r^2 phi'^2)/2 - r{bump}"
    assert ("Lyapunov" in prose(dynamics(body, duration=20))) == has_verdict


def test_rounding_is_not_told_as_a_change_of_the_kinetic_energy():
    body = """
        start x = 0 m, y = 0 m, phi = 0°, phi' = 3 rad/s
        body sleigh at=(x + 0.3 cos(phi), y + 0.3 sin(phi)) angle=phi shape=box size=(0.8, 0.3)
        constraint N: y' cos(phi) = x' sin(phi)
        """
    assert "kinetic energy" not in prose(dynamics(body, g=0, duration=2))


def test_per_metre_is_a_unit_beside_a_mass_m():
    figure = dynamics("let m = 4 kg, a = 2 1/m\nstart x = 1 m\nm x'' = -m g a x", duration=0.1)
    assert record(figure)["values"]["modes"] == pytest.approx([math.sqrt(2 * 9.81)])


def test_the_symbol_that_is_shown_for_a_day_leads_to_the_word():
    assert 'Write "day"' in problems("dynamics", {"duration": "27 d"}, "start x = 1\nx' = -x")[0]
