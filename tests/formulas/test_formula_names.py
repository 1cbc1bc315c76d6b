"""How names are spelled, declared and shown."""

import pytest

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import LONGEST_NAME, canonical, name_problem, symbol
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, names_in

NAMES = {"t", "x", "a", "theta1", "Omega", "omega_d", "v_x", "lost_to_damping", "drive"}
NAMES |= {"drive-frequency", "bär.x", "bar.y", "bob.vx", "top-bob.tension", "m3_4.vx", "θ.x"}
NAMES |= {"m3_4-m3_5.tension", "min.x"}


@pytest.mark.parametrize(
    ("spellings", "name", "primes"),
    [
        ("x 𝑥", "x", 0),
        ("x' x’ x′ x´ ẋ x\u0307", "x", 1),
        ("x'' x’’ x″ x\" x” ẍ x\u0308 ẋ'", "x", 2),
        ("x''' x‴ x\u20db", "x", 3),
        ("ä", "a", 2),
        ("theta1 θ1 θ₁ ϑ₁ theta₁", "theta1", 0),
        ("theta1' θ₁′ θ\u0307₁ θ\u03071 θ₁\u0307", "theta1", 1),
        ("Omega Ω \u2126", "Omega", 0),
        ("ω_d", "omega_d", 0),
        ("v_x vₓ", "v_x", 0),
        ("v\u0307_x v\u0307ₓ", "v_x", 1),
        ("lost_to_damping", "lost_to_damping", 0),
        ("drive-frequency drive_frequency", "drive-frequency", 0),
        ("bär.x ba\u0308r.x", "bär.x", 0),
        ("bär.x'' bär.ẍ", "bär.x", 2),
        ("bob.vx' bob.v\u0307x", "bob.vx", 1),
        ("top-bob.tension' top_bob.tension’", "top-bob.tension", 1),
        ("m3_4.vx", "m3_4.vx", 0),
        ("m3_4-m3_5.tension m3_4_m3_5.tension", "m3_4-m3_5.tension", 0),
        ("θ.x", "θ.x", 0),
        ("min.x", "min.x", 0),
    ],
)
def test_spellings(spellings, name, primes):
    for spelling in spellings.split():
        assert parse(spelling, NAMES) == Name(name, primes), spelling


def test_other_hyphens_subtract():
    assert parse("x-drive-frequency-drive-1", NAMES) == parse(
        "x - drive_frequency - drive - 1", NAMES
    )


def test_an_umlaut_is_no_acceleration():
    with pytest.raises(SetupError, match="is not a known name"):
        parse("bär.y", NAMES)


class Unlistable(set):
    def __iter__(self):
        raise AssertionError("The names were looped over.")


def test_many_names():
    names = {f"m{i}_{j}.{key}" for i in range(100) for j in range(100) for key in "xyzuvw"}
    tree = parse("m3_4.x-m99_99.y", Unlistable(names))
    assert names_in(tree) == [Name("m3_4.x"), Name("m99_99.y")]
    with pytest.raises(SetupError, match=r'Did you mean "m73_41\.x"'):
        parse("m73_41.xx", names)


@pytest.mark.parametrize(
    ("typed", "declared", "shown"),
    [
        ("θ", "theta", "θ"),
        ("θ₁", "theta1", "θ₁"),
        ("theta12", "theta12", "θ₁₂"),
        ("Ω", "Omega", "Ω"),
        ("ω_0", "omega_0", "ω₀"),
        ("ω_d", "omega_d", "ω_d"),
        ("λ", "lambda", "λ"),
        ("µ", "mu", "μ"),
        ("ϕ", "phi", "φ"),
        ("x₁", "x1", "x₁"),
        ("vₓ", "v_x", "v_x"),
        ("Δx", "Δx", "Δx"),
        ("ω\u0304", "ω\u0304", "ω\u0304"),
        ("Eta", "Eta", "Eta"),
        ("e", "e", "e"),
        ("T", "T", "T"),
        ("envelope", "envelope", "envelope"),
        ("envelope2", "envelope2", "envelope2"),
        ("ho\u0308he", "höhe", "höhe"),
        ("ταχύτητα", "ταχύτητα", "ταχύτητα"),
    ],
)
def test_declaring_and_showing(typed, declared, shown):
    assert name_problem(typed) == ""
    assert canonical(typed) == declared
    assert symbol(declared) == shown
    assert parse(typed, {declared}) == Name(declared)


def test_symbols_of_a_systems_own_names():
    names = ["theta'", "x1''", "m3_4.vx", "drive-frequency"]
    assert [symbol(name) for name in names] == ["θ′", "x₁″", "m3_4.vx", "drive-frequency"]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["", " "], "is missing"),
        (["2x", "a b", "a-b", "a.b", "_a", "x²", "₁", "a\nb"], "is not a name"),
        (["x" * (LONGEST_NAME + 1)], "is longer than 40"),
        (["x'", "ẋ", "ä", "θ\u0307₁"], "is read as a rate"),
        (["sin", "if", "atan2"], "is a function"),
        (["pi", "π"], "is the number π"),
        (["t"], "is the time"),
    ],
)
def test_names_that_cannot_be_declared(names, why):
    for name in names:
        assert why in name_problem(name), name
