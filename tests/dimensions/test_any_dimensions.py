"""Random laws that are right by construction, and the same laws with one factor dropped."""

import random

import numpy as np
import pytest
from advised import advice_on

from sphinx_pendulum._dimensions.familiar import unit_text
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.term_text import term_text
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import known_unit

# Each name with its unit and, independently of the package, its powers of kg, m and s.
PARAMETERS = {
    "M": ("kg", (1, 0, 0)),
    "l": ("cm", (0, 1, 0)),
    "w": ("rad/s", (0, 0, -1)),
    "f": ("Hz", (0, 0, -1)),
    "k": ("N/m", (1, 0, -2)),
    "u": ("km/h", (0, 1, -1)),
    "F": ("N", (1, 1, -2)),
    "J0": ("kg m^2", (1, 2, 0)),
}
COORDINATES = {"m": (0, 1, 0), "°": (0, 0, 0), "kg": (1, 0, 0)}
PURE_FACTORS = ["cos(w t)", "exp(-f t)", "(1 - cos(f t))", "sin(alpha)", "alpha", "(t f > 1)"]
LETS = "let alpha = 20°, " + ", ".join(
    f"{name} = 1 {unit}" for name, (unit, _) in PARAMETERS.items()
)


def term(chance, wanted, variable, of_variable):
    """The factors of a product with that dimension. The first two are parameters."""
    names = chance.sample([*PARAMETERS], 2)
    factors = [*names, variable]
    rest = np.array(wanted) - of_variable - sum(np.array(PARAMETERS[name][1]) for name in names)
    for name, power in zip("Mlw", rest * (1, 1, -1), strict=True):
        if power:
            factors.append(f"{name}^({power})")
    if chance.random() < 0.5:
        factors.append(chance.choice(PURE_FACTORS))
    return factors


def law(seed):
    """A random law's lines, with gaps for its terms, and the factors of each term."""
    chance = random.Random(seed)
    unit = chance.choice([*COORDINATES])
    q = np.array(COORDINATES[unit])
    rate = q - (0, 0, 1)
    wanted = [chance.randint(-1, 2) for _ in range(3)]
    if chance.random() < 0.5:
        variables = [("q''", rate - (0, 0, 1)), ("q", q), ("q^3", 3 * q)]
        lines = chance.choice(["{} = -{} - {}", "{} + B = -{} | B = {}", "{} + ({} + {}) = 0"])
    else:
        variables = [("q'^2", 2 * rate), ("q^2", 2 * q), ("q", q)]
        lines = chance.choice(
            ["lagrangian = 1/2 {} - ½ * {} + {}", "T = {} | V = {} - {} | lagrangian = T - V"]
        )
    terms = [term(chance, wanted, *variable) for variable in variables]
    # A pure factor can vanish, which would leave the law without inertia.
    terms[0] = [factor for factor in terms[0] if factor not in PURE_FACTORS]
    return f"{LETS} | start q = 1 {unit} | {lines}", terms, chance


def on_dimensions(lines, terms):
    body = lines.format(*(" * ".join(factors) for factors in terms))
    return [text for text in advice_on(body) if "never used" not in text]


@pytest.mark.parametrize("seed", range(40))
def test_a_right_law_gets_no_advice_until_a_factor_is_dropped(seed):
    lines, terms, chance = law(seed)
    assert on_dimensions(lines, terms) == []

    dropped = chance.choice(terms).pop(chance.randrange(2))
    (advice,) = on_dimensions(lines, terms)
    assert "would mend it" in advice or "upside down" in advice, dropped


@pytest.mark.parametrize("seed", range(20))
def test_a_number_in_place_of_a_factor_gets_no_advice(seed):
    lines, terms, chance = law(seed)
    chance.choice(terms)[chance.randrange(2)] = chance.choice(["0.3", "2", "0.5", "9.81"])
    assert on_dimensions(lines, terms) == []


def test_a_familiar_unit_has_the_dimension_that_it_stands_for():
    chance = random.Random(1)
    for _ in range(500):
        powers = {name: chance.randint(-3, 3) for name in ("mass", "length", "time")}
        exponents = Exponents(**powers, charge=chance.choice([0, 0, 1, -1, -2]))
        if any(exponents):
            unit = known_unit(unit_text(exponents))
            assert (unit.exponents, unit.factor) == (exponents, 1)


def random_formula(chance, depth):
    if not depth:
        return chance.choice(["a", "b", "2", "pi", "a'"])
    forms = ["({})+({})", "({})-({})", "({})*({})", "({})/({})", "-({})*({})", "max({}, {})"]
    forms += ["({})^2*({})", "({})/({})*b", "(({})<({}))"]
    operands = (random_formula(chance, chance.randrange(depth)) for _ in range(2))
    return chance.choice(forms).format(*operands)


def test_a_quoted_term_has_the_value_of_the_typed_one():
    chance = random.Random(2)
    for _ in range(300):
        tree = parse(random_formula(chance, 4), "ab")
        values = [
            evaluate(each, lambda name: {"a": 0.7, "b": 1.9}[name.name] + name.primes)
            for each in (tree, parse(term_text(tree), "ab"))
        ]
        assert values[1] == pytest.approx(values[0], nan_ok=True)
