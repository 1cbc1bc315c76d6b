"""No preset, example or test problem gets advice on its dimensions, parameters or friction."""

import re
from textwrap import dedent

import pytest
from advised import advice_on
from known_laws import LAWS
from support import ROOT
from textbook_problems import PROBLEMS

from sphinx_pendulum._systems import SYSTEMS

PAGES = [*sorted(ROOT.glob("example_docs/**/*.rst")), ROOT / "README.md"]
PAGES += sorted(ROOT.glob("tests/released/*/course.rst"))
DIRECTIVE = re.compile(
    rf"^( *)\.\. ({'|'.join(SYSTEMS)})::(.*)\n((?:(?:\1 +.*)?\n)*)", re.MULTILINE
)
DATA_OPTIONS = ("data", "columns", "window", "fit")
WRONG_ON_PURPOSE = "# a slip"


def examples():
    """Each directive with a formula in it, whether its page builds it or only shows it."""
    for page in PAGES:
        text = page.read_text("utf-8")
        for match in DIRECTIVE.finditer(text):
            _, system, preset, content = match.groups()
            head, _, body = f"\n{dedent(content)}".partition("\n\n")
            fields = re.findall(r"^:([\w-]+):(.*(?:\n +.*)*)", head, re.MULTILINE)
            options = {name: " ".join(value.split()) for name, value in fields}
            if "file" in options:
                file = page.parent / options.pop("file")
                body = file.read_text("utf-8") if file.exists() else ""
            if not SYSTEMS[system].takes_body:
                body = ""
            if (body.strip() or "define" in options) and WRONG_ON_PURPOSE not in body:
                if any(name in options for name in DATA_OPTIONS):
                    options.pop("plots", None)
                for name in (*DATA_OPTIONS, "language", "download"):
                    options.pop(name, None)
                if preset.strip() in SYSTEMS[system].presets:
                    options["preset"] = preset.strip()
                line = text.count("\n", 0, match.start()) + 1
                place = f"{page.parent.name}/{page.name}:{line}"
                yield pytest.param(system, options, body, id=place)


EXAMPLES = [*examples()]


def test_the_examples_are_found():
    assert len(EXAMPLES) > 20
    assert any("course/" in example.id for example in EXAMPLES)


def test_the_manual_quotes_the_advice_on_its_slip():
    page = (ROOT / "example_docs/units.rst").read_text("utf-8")
    (advice, _unused) = advice_on(dedent(DIRECTIVE.search(page)[4]))
    assert f"advice: dynamics: {advice}\n" in page


@pytest.mark.parametrize(("system", "options", "body"), EXAMPLES)
def test_an_example(system, options, body):
    assert advice_on(body, system, **options) == []


@pytest.mark.parametrize(
    ("system", "preset"), [(name, preset) for name in SYSTEMS for preset in SYSTEMS[name].presets]
)
def test_a_preset_as_an_author_would_type_it(system, preset):
    options = dict(SYSTEMS[system].presets[preset])
    assert advice_on(options.pop("body", ""), system, **options) == []


@pytest.mark.parametrize("name", LAWS)
def test_a_law_of_the_claims_audit(name):
    assert advice_on(LAWS[name].body, plots="t") == []


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_textbook_problem(name):
    assert advice_on(PROBLEMS[name]) == []


SPRING = "let m = 1 kg, k = 4 N/m | start x = 1 m | "
SWING = "let l = 1 m | start theta = 20° | "
PLAIN = "start x = 1 m | "


@pytest.mark.parametrize(
    "body",
    [
        # A bare number may hide a unit.
        PLAIN + "x'' = -4 x",
        PLAIN + "x'' = -x - x^3 + cos(t)",
        SPRING + "m x'' = -k x - 0.3 m x'",
        SPRING + "m x'' = -k x - 0.5 m x'",
        SPRING + "m x'' = -k (x + 0.7)",
        SPRING + "let c = 0.3*m | m x'' = -k x - c x'",
        SPRING + "let c = 0.3 | m x'' = -k x - c x'",
        PLAIN + "let mu = 2 1/s | x'' = mu (1 - x^2) x' - x",
        PLAIN + "let w = 2 rad/s | x'' = -x + cos(w t)",
        PLAIN + "let g = 0.1 | x'' = -x - g x'",
        PLAIN + "let w = 2 rad/s | mass b at=(x, 0) | anchor a at=(-1, 0) | spring a b k=w^2",
        PLAIN + "let GM = 1 m^3/s^2, g = 0 | mass b at=(x, 0) | potential = -GM/x",
        PLAIN + "let c = 1 1/s | mass b at=(x, 0) | force x = -c x'",
        PLAIN + "let w = 2 rad/s | lagrangian = 1/2 x'^2 - 1/2 w^2 x^2 | force x = -w x'",
        # An angle is a pure number.
        SWING + "theta'' = -(g/l) theta",
        SWING + "let f = 2 Hz, w = 3 rad/s | theta'' = -(g/l) sin(theta) - f theta' + w^2 cos(f t)",
        SWING + "let a = 5° | l theta'' = -g (theta - a) - l a theta'^2 | s [m] = l theta",
        SWING + "let I = 1 kg m^2, K = 2 N m/rad, b = 1 N m s | I theta'' = -K theta - b theta'"
        " | mass bob at=(l theta, 0)",
        SWING + "let n = 30 rpm | theta'' = n^2 sin(theta) cos(theta) - (g/l) sin(theta)",
        PLAIN + "let R = 1 m | body w at=(x, 0) shape=disc size=R angle=-x/R",
        SPRING + "let F = 1 N, w = 1 Hz | m x'' = -k x + sum((F/n) sin(n w t), n, 1, 20)",
        # Customs.
        SPRING + "m x'' = -k x | a [g] = x''/g | T = m/k",
        SPRING + "let m0 = 2 kg, u = 1 m/s | m x'' = -k x | v = u (ln(m0) - ln(m))",
        SPRING + "let l = 2 m | m x'' = -k x | V = k l^2 ln(l + x)",
        SPRING + "let e = 1.6e-19 C | m x'' = -k x | E [eV] = 1/2 k x^2/e",
        "let L = 1 mH, C = 1 μF, R = 2 Ω, U = 5 V | start q = 1 μC | L q'' + R q' + q/C = U",
    ],
)
def test_a_right_law(body):
    assert advice_on(body) == []
