"""What an author gets wrong is named with its line and a remedy, and is never drawn in silence."""

import re

import pytest
from support import dynamics, problems

SWING = "start x = 1|x'' = -x|"


def lines(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("let m = 1|start x = 1|m x'' = -mg", 3, 'character 10 of the line .* mean "m g"'),
        ("let m = 1|start x = 1|mx'' = -x", 3, 'Did you mean "m x"'),
        ("start x = 1|a = b|b = a|x'' = -a", 2, "a needs b needs a"),
        ("let a = b, b = a|" + SWING, 1, "circle"),
        ("start x = 1, y = 1|x'' = -x", 1, "y has no equation"),
        ("start x = 1|L = x' - x^2", 1, 'add "lagrangian = L"'),
        (SWING + "x'' = x", 3, "2 equations cannot give x''"),
        (SWING + "lagrangian = x'^2", 3, "second law"),
        (SWING + "force x = 1", 3, "second law"),
        (SWING + "potential = x^2", 3, "second law"),
        ("start x = 1, y = 0|mass a at=(x, 0)", 1, "y moves no mass"),
        ("start x = 1, y = 0|lagrangian = x'^2 - y", 1, "y moves no mass"),
        ("start x = 1|anchor o at=(0, 0)|mass a at=(1, x)|rod o a", 4, "changes from 1.414"),
        ("start x = 1|x''^2 = -x", 2, "not linear in x''"),
        ("start x = 1|x''' = -x", 2, "order 3"),
        ("start x = 1, x' = 1|x' = -x", 1, "first order"),
        ("start x = 1, r = 1|x' = -x|r = 2 x", 3, "take r out of start"),
        ("start x = 1|x' = -x|a = x''", 3, "option define"),
        ("start x = 1|mass a at=(x', x)", 2, "no more than x"),
        ("let k = 1|start x = 1|x'' = -k' x", 3, "does not change"),
        ("let k = 2 t|" + SWING, 1, "Leave out let"),
        ("let k = 1|let k = 2|" + SWING, 2, "from line 1"),
        ("let k = 1 c = 2|" + SWING, 1, "Put commas"),
        ("let speed = 1|" + SWING, 1, "name of an option"),
        ("let k = 1/0|" + SWING, 1, "no finite value"),
        (SWING + "total = x", 3, "name of an energy"),
        ("strat x = 1|x'' = -x", 1, 'Did you mean "start"'),
        (SWING + "A damped swing.", 3, "option caption"),
        ("start x = 1|potential = x^2|mass a at=(x, 0)", 2, "g must be given"),
        (SWING + "mass a at=(x, 0)|anchor b at=(2, 0)|spring a b k=3", 5, "would do nothing"),
        (SWING + "body a at=(x, 0) size=1 inertia=2", 3, "would do nothing"),
        (SWING + "mass a at=(x, 0)|rod a b", 4, '"b" is not a mass'),
        (SWING + "mass a at=(x, 0) radius=x", 3, "cannot change"),
        (SWING + "mass a at=(x, 0) m=-1", 3, "m is -1"),
        (SWING + "mass a at=(x, 0) m=3 cm", 3, "does not fit"),
        (SWING + "mass a at=x", 3, "2 or 3"),
        (SWING + "mass a at=(0,5, x)", 3, "decimal comma"),
        (SWING + "mass a at=(x, 0) mas=1", 3, "takes no mas"),
        ("start s = 1|s'' = -s|curve at=(s, 0) s=0 to 1", 3, "u=0 to 1"),
        ("curve at=(s, sqrt(s)) s=-1 to 1", 1, "no finite place for s = -1"),
        (SWING + "stop when x == 0", 3, "< or >"),
        (SWING + "stop when x > 0", 3, "holds from the start"),
        (SWING + "m = 2 kg", 3, "Begin the line with let"),
        (SWING + "M = 500 g", 3, "Begin the line with let"),
        ("let w = 2 pi/T|" + SWING, 1, "give the bare number in SI"),
        ("let x = 1|x'' = -x", 2, "write start x ="),
        ("start theta = 1|theta'' = -thetta'", 2, 'Did you mean "theta"'),
        ("start x(0) = 1|x' = -x", 1, "Leave out the"),
        ("start x = 1|d^2x/dt^2 = -x", 2, "with primes"),
        (SWING + "stop when x = 0", 3, "Use < or >"),
        (SWING + ":plots: x", 3, "directly under the directive"),
        # What can be read in two ways.
        ("let m = 1, M = 2 m|" + SWING, 1, r'"2\*m" for the product, or "2"'),
        ("let a = 0.5 g|" + SWING, 1, r'"0.5\*g" for the product, or "0.0005"'),
        ("curve at=(2 s, 0) s=0 to 1", 1, r'"2\*s" for the product'),
        ("let l = 1|start x = 1|x'' = -g/2 l", 3, "two ways"),
        ("start x = 1|x'' = -x(t)", 2, "two ways"),
        ("let q = 2 e|" + SWING, 1, "Euler"),
        # Runs that cannot go on, with the time from the closed form.
        ("start x = 1|x'' = -1/x^2", 2, "t = 1.111 s .* singularity"),
        ("start x = 1|r = x^2|a = 1/r|x'' = -a", 3, "singularity"),
        ("start x = 1|x' = -sqrt(x) - 1", 2, "t = 0.6137 s .* domain of sqrt"),
        ("start x = 1, y = 1|y' = -y|x' = x^2", 3, "t = 1 s .* x grows without bound"),
        ("start x' = 1|x'' = x'^2", 2, "t = 1 s .* blows up"),
        ("start x = 1|x' = 100 x", 2, "blows up"),
        (
            "start x = 1|x'' = -x - 0.3 if(x' > 0, 1, -1)",
            2,
            r"t = 6.283 s .* chatters.*sign\(v\).*tanh",
        ),
        ("start x = 1|x' = -x|r = sqrt(x - 0.5)|u = 2 r", 3, "t = 0.693. s .* no finite value"),
        ("start r = 0, phi = 0|mass a at=(r cos(phi), r sin(phi))", 2, "no mass moves with phi"),
        ("start x = 1|x'' = -9^9^9 x", 2, "no finite value"),
        # Limits.
        ("|".join(f"x{n}' = 1" for n in range(17)), 17, "limit is 16"),
        ("|".join(f"x{n} = t" for n in range(201)), 201, "limit is 200"),
        ("|".join(["x0 = t", *(f"x{n + 1} = 1 + x{n}" for n in range(40))]), 31, "60 deep"),
        ("a = " + "t + " * 300 + "t", 1, "1000 characters"),
    ],
)
def test_the_line_and_the_remedy(body, line, said):
    (problem,) = problems("dynamics", {}, lines(body))
    assert problem.startswith(f"line {line}: ")
    assert re.search(said, problem)


def test_a_derivation_that_would_swell_is_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr("sphinx_pendulum._systems.dynamics.symbolic.derivation.Derivation", None)
    steps = (f"a{n + 1} = a{n} sin(a{n})" for n in range(10))
    body = "\n".join(["start x = 1", "a0 = x + x'", *steps, "lagrangian = a10"])
    (problem,) = problems("dynamics", {}, body)
    assert "line 13: the derivation would take too long" in problem


@pytest.mark.parametrize(
    ("options", "body", "said"),
    [
        ({"set": "kk = 2"}, "let k = 1|" + SWING, 'is not a parameter. Did you mean "k"'),
        ({"set": "k = x"}, "let k = 1|" + SWING, "not a parameter"),
        ({"set": "l = 2 kg"}, "let l = 5 cm|" + SWING, "l is in cm"),
        ({"vary": "l = 2; 3 cm"}, "let l = 5 cm|" + SWING, "can mean 2 cm or 2 m"),
        ({"vary": "x = 10; 20°"}, "start x = 5°|x'' = -x", "can mean 10° or 10 rad"),
        ({"vary": "x' = 10; 20°/s"}, "start x = 5°|x'' = -x", "can mean 10°/s or 10 rad/s"),
        ({"duration": "100 yr"}, SWING, "would take too long"),
        ({}, "start x = 1|x'' = -1e14 x", r"Use a duration of 0\.00\d+ s or less"),
        ({"g": 1}, SWING, "g has no effect"),
        ({"units": "sigma tau"}, "let l = 5 cm|" + SWING, "nothing is converted"),
        ({"units": "sigma tau", "duration": "3 s"}, SWING, r"not one for a time \(tau\)"),
        ({"units": "AU yr", "still": 20}, SWING, "20 yr lies after the end"),
        ({"units": "none"}, "start y = 1|mass a at=(0, y)", "Give g"),
        ({"units": "yr AU"}, SWING, "length first"),
        ({"plots": "energy"}, SWING, "needs a Lagrangian"),
        ({"plots": "none"}, SWING, "nothing to show"),
        ({"plots": "phase"}, "y = t", "needs a coordinate"),
        ({"plots": "poincare"}, SWING, "needs a drive"),
        ({"show": "velocity"}, SWING, "without parts"),
        ({"integrator": "verlet"}, "start x = 1|x' = -x", "second order"),
        ({"integrator": "rk4"}, "y = t", "nothing is integrated"),
        ({"integrator": "rk4"}, "start x = 1|x' = x^2", "blows up: x grows"),
        ({"trail": "b"}, "mass a at=(t, 0)", '"b" is not a mass'),
        ({}, "", "no law of motion"),
    ],
)
def test_an_option_that_does_not_suit_the_law(options, body, said):
    (problem,) = problems("dynamics", options, lines(body))
    assert re.search(said, problem)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("start theta = 30|theta'' = -sin(theta)", 'line 1: theta: .* Write "30°"'),
        ("let alpha = 30|x'' = g sin(alpha)", 'line 1: alpha: .* Write "30°"'),
        ("body b at=(t, 0) size=1 angle=45", 'line 1: .* Write "45°"'),
        ("start y = 4.905|mass a at=(0, y)|floor|stop when y < -1", "floor at t = 1.0[01]"),
        ("start x' = 1|mass a at=(x, 0)|wall x=2", "line 3: a passes through the wall at t = 2.1"),
        (SWING + "energy = x^2", "line 3: these equations do not conserve energy"),
        ("start x = 1|L = x'^2 - x^2|mass a at=(x, 0)", 'line 2: .* "lagrangian = L"'),
        ("start x = 1|V = x^2|mass a at=(x, 0)", 'line 2: .* "potential = V"'),
        ("start x = 1|F = -x|mass a at=(x, 0)", 'line 2: .* "force x = F"'),
        ("start x = 1|potentail = x^2|mass a at=(x, 0)", 'line 2: .* "potential = potentail"'),
        ("let m = 5 kg|start x = 1|mass a at=(x, 0)", "line 1: .* Add m=m"),
        (
            "let m = 2|start y = 9|m y'' = -m g|stop when y < 1 m",
            'line 4: "1 m" is read as a product',
        ),
    ],
)
def test_a_warning(body, said):
    (warning,) = dynamics(lines(body)).warnings
    assert re.search(said, warning)


@pytest.mark.parametrize(
    "body",
    [
        "let omega = 30|y = sin(omega t)",
        "start theta = 90°|theta'' = -g sin(theta)|energy = 1/2 theta'^2 - g cos(theta)",
        "let m = 2|x'' = -g|E = m (x'^2/2 + g x)|energy = E",
        "let m = 1, M = 2|start x = 1|(M + 2 m) x'' = -2 g",
        "let k = 4|y = k sin(k)|z = t",
        "start x = 1, x' = 1|x'' = -x|energy = x'^2 - 2 + x^2",
        "start r = 1, phi' = 1|let g = 0|L = r^2 phi'|mass a at=(r cos(phi), r sin(phi))",
    ],
)
def test_no_warning(body):
    assert dynamics(lines(body), duration=2).warnings == []
