"""A symmetric body in space, against closed forms and the textbook's equations."""

import gzip

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from support import content, dynamics, problems, prose, record, result_of

AXIS = "axis=(sin(theta) sin(phi), cos(theta), sin(theta) cos(phi))"
AT = "at=(l sin(theta) sin(phi), l cos(theta), l sin(theta) cos(phi))"
M, L, I1, I3, G = 0.5, 0.07, 4e-4, 6e-4, 9.81
PIVOTED = I1 + M * L**2
LET = f"let m = {M}, l = {L}, I_1 = {I1}, I_3 = {I3}"
TOP = f"body top {AT} {AXIS} spin=psi m=m shape=disc size=0.05 inertia=(I_1, I_3)"


def run(*lines, **options):
    return result_of("dynamics", {"body": "\n".join(lines), **options})


def momentum(result):
    return np.array([result[f"angular_momentum_{axis}"] for axis in "xyz"])


@pytest.mark.parametrize("root", [-1, 1], ids=["slow", "fast"])
def test_steady_precession(root):
    theta, omega3 = 0.7, 200
    discriminant = (I3 * omega3) ** 2 - 4 * PIVOTED * M * G * L * np.cos(theta)
    rate = (I3 * omega3 + root * np.sqrt(discriminant)) / (2 * PIVOTED * np.cos(theta))
    spin = omega3 - rate * np.cos(theta)
    start = f"start theta = {theta}, phi = 0, psi = 0, phi' = {rate}, psi' = {spin}"
    result = run(LET, start, TOP, duration="0.5", show="forces")
    assert result["theta"] == pytest.approx(theta, abs=1e-8)
    assert result["phi"] == pytest.approx(rate * result.times, abs=1e-7)
    assert result["top.omega"] == pytest.approx(omega3)
    weight, pivot = result.free_bodies[0].forces
    centripetal = -M * rate**2 * np.array([result["top.x"], 0 * result.times, result["top.z"]])
    assert pivot.vector + weight.vector == pytest.approx(centripetal, abs=1e-4)
    assert pivot.at == pytest.approx(0, abs=1e-9)


def test_nutation_follows_the_textbook():
    p_psi = I3 * (120 - 2 * np.cos(0.9))
    p_phi = -2 * PIVOTED * np.sin(0.9) ** 2 + p_psi * np.cos(0.9)

    def rates(_, state):
        sin, cos = np.sin(state[0]), np.cos(state[0])
        turning = (p_phi - p_psi * cos) / (PIVOTED * sin**2)
        nodding = turning**2 * sin * cos + (M * G * L - p_psi * turning) * sin / PIVOTED
        return state[3], turning, p_psi / I3 - turning * cos, nodding

    start = "start theta = 0.9, phi = 0, psi = 0, phi' = -2, psi' = 120"
    result = run(LET, start, TOP, duration="1")
    exact = solve_ivp(rates, (0, 1), [0.9, 0, 0, 0], "DOP853", result.times, rtol=1e-11, atol=1e-12)
    assert np.ptp(exact.y[0]) > 0.3
    for name, values in zip(["theta", "phi", "psi"], exact.y, strict=False):
        assert result[name] == pytest.approx(values, abs=1e-6)
    assert result["angular_momentum_y"] == pytest.approx(p_phi)
    assert result["p_psi"] == pytest.approx(p_psi)


@pytest.mark.parametrize(
    ("keys", "across", "along"),
    [("shape=disc size=0.2", 0.02, 0.04), ("size=1 inertia=(0.3, 0.05)", 0.3, 0.05)],
)
def test_a_free_body_keeps_its_angular_momentum(keys, across, along):
    start = "start theta = 1, phi = 0, psi = 0, theta' = 1, phi' = 2, psi' = 3"
    result = run(start, f"body b at=(0, 0, 0) {AXIS} spin=psi m=2 {keys}", duration="2")
    axis = np.array([0, np.cos(1), np.sin(1)])
    omega = np.array([1, 2, 0]) + 3 * axis
    expected = across * omega + (along - across) * (omega @ axis) * axis
    assert momentum(result).T - expected == pytest.approx(0, abs=1e-8)


def test_a_bar_in_a_plane_is_a_physical_pendulum():
    bar = "body b at=(0.5 sin(a), -0.5 cos(a))"
    flat = run("start a = 2", f"{bar} angle=a size=1", duration="2")
    in_space = run("start a = 2", f"{bar} axis=(-3 sin(a), 3 cos(a), 0) size=1", duration="2")
    assert in_space["a"][-1] == pytest.approx(flat["a"][-1], abs=1e-8)
    for result in (flat, in_space):
        assert result["angular_momentum_z"] == pytest.approx(result["a'"] / 3)


def test_a_driven_axis_does_the_work_and_exerts_a_torque():
    body = """let g = 0
    start theta = 1, psi = 0, psi' = 20
    body b at=(0, 0) axis=(sin(theta) sin(2 t), cos(theta), sin(theta) cos(2 t)) \
spin=psi shape=disc size=1"""
    result = run(body, duration="1")
    sideways = result["theta'"] ** 2 + 4 * np.sin(result["theta"]) ** 2
    omega3 = 20 + 2 * np.cos(1)
    assert result["kinetic"] == pytest.approx(sideways / 8 + omega3**2 / 4)
    assert result.run.energy_drift < 1e-9
    assert "A torque also acts on" in prose(dynamics(body, duration=1, show="forces"))


def test_a_lagrangian_must_agree_with_the_inertia_of_the_parts():
    start = "start theta = 0.9, phi = 0, psi = 0, psi' = 120"
    law = (
        "lagrangian = 1/2 (I_1 + m l^2) (theta'^2 + phi'^2 sin(theta)^2)"
        " + 1/2 I_3 (psi' + phi' cos(theta))^2 - m g l cos(theta)"
    )
    result = run(LET, start, law, TOP, duration="0.2")
    assert result["angular_momentum_y"] == pytest.approx(I3 * 120 * np.cos(0.9))
    body = "\n".join([LET, start, law, TOP.replace("I_1, I_3", "I_3, I_1")])
    options = {"show": "angular-momentum", "duration": "0.2"}
    assert "must agree" in str(problems("dynamics", options, body))


def test_the_gyroscope_is_small_and_says_what_it_does():
    figure = dynamics(preset="gyroscope", explanation="full")
    text = prose(figure)
    assert not [*figure.warnings, *figure.advice]
    assert len(gzip.compress(figure.html().encode())) < 60_000
    vertical = 0.5 * 0.05**2 / 2 * 180 * np.cos(np.radians(35))
    assert f"vertical component stays at {vertical:.4g}" in text
    assert "about the point" in text
    assert "are cyclic" in text
    assert "torque also" not in text
    assert "too fast to follow" not in text
    assert record(figure)
    assert content(figure, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("spin=t size=1", "spin needs an axis"),
        ("size=1 inertia=(1, 2)", "only a body with an axis"),
        ("axis=(1, 0, 0) size=1 inertia=1", "needs two values"),
        ("axis=(1, 0, 0) size=1 shape=box", "a disc or a bar"),
        ("axis=(1, 0, 0) size=1 angle=t", "use spin"),
        ("axis=(1, 0, 0) size=1 com=(0, 1)", "takes no com"),
        ("axis=(0, 0, 0) size=1", "Give it a direction"),
        ("axis=(1 - t, 0, 0) size=1", "Keep its length above 0"),
        ("axis=(1, 0, 0) size=1 spin=psi\nstart psi = 0", "no inertia about its axis"),
        (f"{AXIS} size=1 shape=disc spin=psi\nstart theta = 0, phi = 0, psi = 0", "slight tilt"),
    ],
)
def test_mistakes(keys, message):
    assert message in str(problems("dynamics", {}, f"body b at=(0, 0) {keys}"))
