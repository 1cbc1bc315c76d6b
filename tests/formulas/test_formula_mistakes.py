"""What is refused, where, and with which remedy."""

import pytest

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.parser import DEEPEST_NESTING, LONGEST_FORMULA, parse

NAMES = {"t", "x", "y", "m", "g", "l", "k", "p", "theta", "theta1", "omega", "E1", "bob.x"}
NAMES |= {"drive", "drive-frequency", "drive-phase", "phase", "top-bob.tension"}


def problem(text, names=NAMES):
    with pytest.raises(SetupError) as caught:
        parse(text, names)
    (only,) = caught.value.problems
    return only


def place(text, piece):
    return f'"{piece}" at character {text.rindex(piece) + 1} of the formula '


def test_whole_messages():
    assert problem("1  +  mg y") == (
        '"mg" at character 7 of the formula is not a known name. Did you mean "m g"?'
    )
    assert problem("g/2 l") == (
        '"g/2 l" at character 1 of the formula can be read in two ways.'
        ' Write "(g/2) l" to multiply by "l", or "g/(2 l)" to divide by it.'
    )


@pytest.mark.parametrize(
    ("text", "piece", "one", "other"),
    [
        ("1/2pi", "1/2pi", "(1/2) pi", "1/(2 pi)"),
        ("1/2m", "1/2m", "(1/2) m", "1/(2 m)"),
        ("1/2(x + y)", "1/2(x + y)", "(1/2) (x + y)", "1/(2 (x + y))"),
        ("x + p^2/2 m", "p^2/2 m", "(p^2/2) m", "p^2/(2 m)"),
        ("p²/2 m", "p²/2 m", "(p²/2) m", "p²/(2 m)"),
        ("-g/l x", "-g/l x", "(-g/l) x", "-g/(l x)"),
        ("x/3/2 m", "3/2 m", "(3/2) m", "3/(2 m)"),
        ("1/2^2 m", "1/2^2 m", "(1/2^2) m", "1/(2^2 m)"),
        ("1/(2 m) k x", "1/(2 m) k x", "(1/(2 m)) k x", "1/((2 m) k x)"),
        ("1/2°", "1/2°", "1°/2", "1/(2°)"),
        ("-k x(t)", "x(t)", "x * t", "x"),
        ("x' (t)", "x' (t)", "x' * t", "x'"),
        ("x (0)", "x (0)", "x * 0", "x"),
        ("p(x)", "p(x)", "p * x", "p"),
        ("x(t - 1)", "x(t - 1)", "x * (t - 1)", "x"),
        ("max(1,5)", "1,5", "1, 5", "1.5"),
        ("min(x, 0,5)", "0,5", "0, 5", "0.5"),
        ("if(x > 0,5, 1)", "0,5", "0, 5", "0.5"),
        ("if(x>0,5,1,2)", "0,5", "0, 5", "0.5"),
        ("1,000", "1,000", "1000", "1.000"),
        ("e^-t/2", "e^-t/2", "e^(-t/2)", "e^(-t)/2"),
        ("e^-k t", "e^-k t", "e^(-k t)", "e^(-k) t"),
        ("x e^2t", "e^2t", "e^(2 t)", "e^(2) t"),
        ("0.5^t/k", "0.5^t/k", "0.5^(t/k)", "0.5^(t)/k"),
        ("(x + y)^1/2", "(x + y)^1/2", "(x + y)^(1/2)", "(x + y)^(1)/2"),
        ("x^2y", "x^2y", "x^(2 y)", "x^(2) y"),
        ("√2 g l", "√2 g l", "√(2 g l)", "√(2) g l"),
        ("2π√l/g", "√l/g", "√(l/g)", "√(l)/g"),
        ("√x² + y²", "√x²", "√(x²)", "√(x)²"),
        ("sin^-1(x)", "sin^-1", "asin(x)", "1/sin(x)"),
        ("tan⁻¹(x)", "tan⁻¹", "atan(x)", "1/tan(x)"),
        ("(x + y)2", "(x + y)2", "(x + y) * 2", "(x + y)^2"),
        ("theta 1", "theta 1", "theta * 1", "theta1"),
        ("3 x 10^8", "3 x 10^8", "3 * 10^8", "3 x * 10^8"),
        ("2E1", "2E1", "2 E1", "2E+1"),
        ("2 drive-phase", "drive-phase", "drive_phase", "drive - phase"),
    ],
)
def test_two_readings(text, piece, one, other):
    message = problem(text)
    assert message.startswith(f'{place(text, piece)}can be read in two ways. Write "{one}" ')
    assert f', or "{other}" ' in message
    assert parse(f"max({one}, 0)", NAMES) != parse(f"max({other}, 0)", NAMES)


def test_a_decay_beside_a_declared_e():
    message = problem("e^(-t/2)", {"e", "t"})
    assert '"exp(-t/2)" for Euler\'s number, or "(e)^(-t/2)" for your own e' in message
    assert parse("(e)^(-t/2)", {"e", "t"}).operators == ("^",)


@pytest.mark.parametrize(
    ("text", "piece", "meant"),
    [
        ("x-mg", "mg", "m g"),
        ("m.g", "m.g", "m g"),
        ("cos(ωt)", "ωt", "ω t"),
        ("2πx", "πx", "π x"),
        ("mẍ", "mẍ", "m ẍ"),
        ("sinx", "sinx", "sin(x)"),
        ("mglcosθ", "mglcosθ", "m g l cos(θ)"),
        ("ksin(x)", "ksin", "k sin"),
        ("Theta1", "Theta1", "theta1"),
        ("2 M", "M", "m"),
        ("Ω", "Ω", "omega"),
        ("Sin(x)", "Sin", "sin"),
        ("PI", "PI", "pi"),
        ("Bob.x", "Bob.x", "bob.x"),
        ("theta_1", "theta_1", "theta1"),
        ("omgea", "omgea", "omega"),
        ("sqr(x)", "sqr", "sqrt"),
        ("np.cos(x)", "np.cos", "cos"),
        ("theta_ddot", "theta_ddot", "theta''"),
        ("drive-frequncy", "drive-frequncy", "drive-frequency"),
        ("bob-top.tension", "bob-top.tension", "top-bob.tension"),
    ],
)
def test_did_you_mean(text, piece, meant):
    assert problem(text).startswith(f"{place(text, piece)}is not a known name.")
    assert problem(text).endswith(f'Did you mean "{meant}"?')


@pytest.mark.parametrize(
    ("text", "piece", "remedy"),
    [
        ("zzz", "zzz", "Use one of g, k, l, m, p, t, x, y, E1, "),
        ("2 e", "e", 'Write "exp(1)" for that number, or declare "e"'),
        ("1 e-5", "e", "A power of ten has no spaces"),
        ("sin x", "sin", '"sin(x)"'),
        ("cos² ω t + 1", "cos²", '"cos²(ω t)"'),
        ("2 max", "max", '"max(a, b)"'),
        ("sin^k(x)", "sin^", '"sin(x)^n"'),
        ("exp^-1(x)", "exp^-1", '"exp(x)^n"'),
        ("sin(x, y)", "sin(x, y)", 'too many arguments. Write "sin(x)"'),
        ("atan2(y/x)", "atan2(y/x)", 'too few arguments. Write "atan2(y, x)"'),
        ("if(x > 0, 1)", "if(x > 0, 1)", '"if(condition, a, b)"'),
        ("log(x, 10)", "log(x, 10)", '"ln(x)/ln(10)"'),
        ("log10(x)", "log10", '"ln(x)/ln(10)"'),
        ("arcsin(x)", "arcsin", "asin"),
        ("x > 0 & y > 0", "&", '"a < b and c < d"'),
        ("30 deg", "deg", '"30°"'),
        ("2 cm", "cm", "in SI"),
        ("x°", "°", '"pi/180"'),
        ("2 |x", "|", '"abs(x)"'),
        ("x {2", "{", "round brackets"),
        ("dx/dt", "dx/dt", 'Did you mean "x\'"?'),
        ("5 %", "%", '"0.05"'),
        ("x ∞", "∞", "(U+221E)"),
        ("0,5 x", "0,5", 'write "0.5"'),
        ("sin(0,125)", "0,125", 'write "0.125"'),
        ("(x, y)", ",", "one value"),
        ("1 000", "1 000", "two numbers in a row"),
        ("1.2.3", "1.2.3", "two numbers in a row"),
        ("1½", "1½", "two numbers in a row"),
        ("1e999", "1e999", "out of range"),
        ("1e-999", "1e-999", "out of range"),
        ("x[0]", "[0]", "an index or a unit"),
        ("2 [m]", "[m]", "an index or a unit"),
        ("if(x = 1, 2, 3)", "=", '"=="'),
        ("x <> 1", "<>", "!="),
        ("t'", "t'", "rate of the time"),
        ("(x + y)'", "'", "give that a name"),
        ("pi'", "'", "directly after a variable"),
        ("x '", "'", "directly after a variable"),
        ("“x”", "“", "Leave out the marks"),
        ("'x", "'", "without quotes"),
        ("x'''''", "x'''''", "more than 4 primes"),
        ("e⁻ᵗ", "⁻ᵗ", '"^(-t)"'),
        ("x²^3", "^", '"(a^b)^c"'),
        ("2 (x + 1", "(", 'Add ")"'),
        ("(x + 1]", "]", 'the "(" at character 1. Write ")"'),
        ("x + 1)", ")", "closes no bracket"),
        ("x +", "+", "nothing after it"),
        ("* x", "*", "nothing before it"),
        ("x * / y", "* /", "no value in between"),
        ("sin()", "()", "no value in between"),
        ("__import__('os')", "__import__", "not a known name"),
    ],
)
def test_mistakes(text, piece, remedy):
    assert problem(text).startswith(place(text, piece))
    assert remedy in problem(text)


def test_empty_and_long_formulas():
    assert "is empty" in problem(" \u200b")
    assert "1001 characters, and the limit is 1000" in problem("x".ljust(LONGEST_FORMULA + 1))


@pytest.mark.parametrize(
    ("opener", "closer"), [("(", ")"), ("sin(", ")"), ("-", ""), ("√", ""), ("x^", ""), ("e^", "")]
)
def test_nesting(opener, closer):
    parse(opener * DEEPEST_NESTING + "x" + closer * DEEPEST_NESTING, NAMES)
    for depth in (DEEPEST_NESTING + 1, 999 // len(opener + closer)):
        assert "nested more than 20 deep" in problem(opener * depth + "x" + closer * depth)
