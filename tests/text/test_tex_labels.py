"""The TeX in labels: what is read, how it is set, and what prose makes of it."""

import re
import time
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sphinx.util import texescape
from support import SVG, content, dynamics, pendulum, record, soup, svg_texts

from sphinx_pendulum import render
from sphinx_pendulum._fonts import Face
from sphinx_pendulum._render.pdf.text import letters_beyond_fonts
from sphinx_pendulum._scene.legend import Key, legend
from sphinx_pendulum._scene.lettering import paragraph, placed, runs_of, text_width
from sphinx_pendulum._scene.shapes import Text
from sphinx_pendulum._sphinx.latex.formulas import label_as_latex
from sphinx_pendulum._tex.commands import ACCENTS, CHARACTERS, FUNCTIONS, SPACES
from sphinx_pendulum._tex.plain import plain_text, shown_length
from sphinx_pendulum._tex.symbols import split_at_indices, with_dollars
from sphinx_pendulum._text.catalog import available_languages


@pytest.mark.parametrize(
    ("label", "plain", "length"),
    [
        ("$m_1 g$", "m₁g", 3),
        (r"$mg\sin\theta$", "mg sin θ", 6),
        (r"$\cos(\omega t)$", "cos(ωt)", 7),
        ("$F_N g$", "F_N g", 3),
        (r"$U_\mathrm{eff}$ (J)", "U_eff (J)", 8),
        ("$v_0^2$", "v₀²", 3),
        ("$θ₁′$", "θ₁′", 3),
        ("$x''$", "x″", 3),
        (r"$x^\prime$", "x′", 2),
        (r"$\vec v$", "v", 1),
        (r"$\ddot{x}=-\omega^2x$", "ẍ = −ω²x", 6),
        (r"$a-b$", "a − b", 3),
        (r"$30^{\circ}$", "30°", 3),
        (r"$e^{-\gamma t}$", "e^(−γt)", 4),
        (r"$F_\text{net force}$", "F_(net force)", 10),
        ("$5 or $x$", "$5 or x", 7),
    ],
)
def test_a_formula_reads_as_unicode_and_counts_what_it_shows(label, plain, length):
    assert (plain_text(label), shown_length(label)) == (plain, length)


@pytest.mark.parametrize(
    "label",
    [
        "$5 and $6",
        "$5-$6",
        "$ x$",
        "$x $",
        "$x",
        "$$",
        "${}$",
        r"$\,$",
        "$x_$",
        "$x_1_2$",
        "${x$",
        "$x}$",
        r"$\vec$",
        r"$\frac{a}{b}$",
        r"$\input{other}$",
        r"$\text{\alpha}$",
        "$" + "{" * 50 + "x" + "}" * 50 + "$",
    ],
)
def test_what_does_not_parse_is_shown_as_typed(label):
    assert [(run.text, run.face) for run in runs_of(label)] == [(label, Face.SANS)]
    assert (plain_text(label), shown_length(label)) == (label, len(label))


def test_a_huge_label_is_counted_quickly():
    start = time.process_time()
    for label in ("$" + "{}" * 200_000 + "x$", "$a " * 100_000):
        assert shown_length(label) == len(label)
    assert time.process_time() - start < 1


def set_as(label):
    """Each run's text, with * if it is italic, and _ or ^ if it is lowered or raised."""
    return [
        ("_" if run.rise < 0 else "^" if run.rise > 0 else "")
        + run.text
        + ("*" if run.face is Face.ITALIC else "")
        for run in runs_of(label)
    ]


@pytest.mark.parametrize(
    ("label", "runs"),
    [
        (r"$2mg\sin\theta$", ["2", "mg*", "sin", "θ*"]),
        ("$v_0^2$", ["v*", "_0", "^2"]),
        (r"$\Delta x$", ["Δ", "x*"]),
        ("m", ["m*"]),
        ("F_N", ["F*", "_N*"]),
        ("U_eff", ["U*", "_eff"]),
        ("I_zz", ["I*", "_zz*"]),
        ("omega_d'", ["ω*", "_d*", "′"]),
        ("p_theta", ["p*", "_θ*"]),
        ("θ₁", ["θ*", "_1"]),
        ("bob", ["bob"]),
        ("my_mass", ["my_mass"]),
        ("F_N here", ["F_N here"]),
    ],
)
def test_letters_are_italic_and_a_lone_symbol_needs_no_dollars(label, runs):
    assert set_as(with_dollars(label)) == runs


def test_an_index_and_a_power_stand_above_each_other():
    (_, index, power), width = placed(runs_of("$v_0^2$"))
    assert index == pytest.approx(power)
    assert width == pytest.approx(text_width("$v_0$"))


def test_the_shipped_fonts_have_a_glyph_for_every_command():
    for name in [*CHARACTERS, *FUNCTIONS, *ACCENTS]:
        label = rf"$\{name} x$"
        assert Face.SANS not in {run.face for run in runs_of(label)}, name
        assert not letters_beyond_fonts(label)


def test_a_line_breaks_between_formulas_and_never_exceeds_its_width():
    label = r"the force $m g \sin \theta$ and $a + b + c + d + e + f + g$"
    lines = [line.label for line in paragraph(Text(0, label), 80)]
    assert r"$m g \sin \theta$" in lines
    assert max(map(text_width, lines)) <= 80
    assert "".join(map(plain_text, lines)).replace(" ", "") == plain_text(label).replace(" ", "")


def test_a_legend_leaves_room_for_the_arrow_above_a_capital():
    (low,), low_height = legend([Key(None, r"$\vec v$")], 0, 200)
    (high,), high_height = legend([Key(None, r"$\vec F$")], 0, 200)
    _, arrow = runs_of(high.label)
    assert (low.at.imag, low_height) == (15, 19)
    assert high.at.imag - arrow.rise - 0.4 * arrow.size > 0
    assert high_height - low_height == high.at.imag - low.at.imag


COMMANDS = [*CHARACTERS, *FUNCTIONS, *ACCENTS, *SPACES, "mathrm", "text"]
TOKENS = [*"{}{}_^_^'xf1 $%#&~\\<ж力ẋ²₁\u0307", r"\vec", r"\text{", r"\input", r"\circ", r"\,"]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=7))
def test_any_label_can_be_set_and_gives_latex_only_known_commands(tokens):
    label = f"${''.join(tokens)}$"
    assert text_width(label) >= 0
    texescape.init()  # As the LaTeX builder does.
    code = label_as_latex(label, "pdflatex")
    escapes = ["prime", "textbackslash", "textasciicircum", "textasciitilde", "textquotesingle"]
    escapes += ["textless", "pendulumtext"]
    assert set(re.findall(r"\\([A-Za-z]+)", code)) <= {*COMMANDS, *escapes}


def italics(figure):
    return {
        span.text
        for text in ElementTree.fromstring(figure.svg()).iter(f"{SVG}text")
        for span in text.iter()
        if span.text and span.get("font-style", text.get("font-style")) == "italic"
    }


@pytest.mark.parametrize("language", available_languages())
@pytest.mark.parametrize(
    ("system", "options", "letters"),
    [
        ("double-pendulum", {"plots": "theta1; omega2", "vary": "m2 = 1; 2"}, "θωtm"),
        ("pendulum", {"plots": "x; period"}, "xθ"),
        ("spring-mass", {"plots": "x; v; resonance", "damping": 0.1}, "xv"),
    ],
)
def test_the_symbols_of_axes_and_runs_are_mathematics(system, options, letters, language):
    figure = render(system, options | {"language": language, "duration": 0.5})
    assert set(letters) <= italics(figure)
    assert [text for text in svg_texts(figure) if "$" in text] == []


def test_variables_have_true_indices_and_upright_units():
    body = "start x = 1 m\nx'' = -x\nf_k = 2 x\nmass bob at=(x, 0)"
    figure = dynamics(body, plots="f_k; x'; bob.vx", duration=1)
    assert {"f_k", "x′ (m/s)", "bob: v_x (m/s)"} <= set(svg_texts(figure))
    assert italics(figure) == set("fkxvt")


@pytest.mark.parametrize("layout", ["overlay", "row", "picker"])
def test_no_tex_shows_outside_the_pictures(layout):
    labels = r"$\theta_0$ small; k_2"
    options = {"labels": labels, "layout": layout, "plots": "theta1 vs x2; spectrum"}
    figure = pendulum(vary="theta1 = 5; 9", duration=1, language="en de", **options)
    assert [run["label"] for run in record(figure)["runs"]] == ["θ₀ small", "k_2"]
    page = soup(figure.html())
    for style in page.select("style"):
        style.decompose()
    assert "θ₀ small" in page.text
    for text in (str(page), figure.svg(), figure.alt, content(figure, "csv").decode()):
        assert not re.search(r"[$\\]", text)


def test_a_mechanisms_label_is_mathematics_in_its_plots_and_plain_in_its_text():
    body = 'anchor top at=(0, 1)\nmass a at=(1, 1) label="$m_\\alpha$"\nrod top a'
    figure = render("mechanism", {"plots": "a.x; a.y' vs a.y", "duration": 0.5}, body)
    assert "m_α: x (m)" in svg_texts(figure)
    assert "m_α" in figure.alt
    assert not re.search(r"[$\\]", figure.alt + soup(figure.html()).select_one("figure").text)


def test_a_pickers_buttons_have_true_indices():
    labels = r"F_N; $(m_1 g)_x e^{-t}$ low; $θ_1$ <b>"
    figure = pendulum(vary="theta1 = 5; 9; 12", labels=labels, layout="picker", duration=0.5)
    buttons = soup(figure.html()).select(".pendulum-first label")
    assert [button.decode_contents().partition(">")[2] for button in buttons] == [
        "F<sub>N</sub>",
        "(m<sub>1</sub>g)<sub>x</sub>e<sup>−t</sup> low",
        "θ₁ &lt;b&gt;",
    ]


@pytest.mark.parametrize(
    ("sentence", "indices"),
    [
        ("N_w is lost (F_s).", ["w", "s"]),
        ("m₁v_0x/μ_k, and ω_d² or U_eff′", ["0x", "k", "d", "eff"]),
        ('lost_to_friction, a_b_c, x_1.csv, bob.v_x and "k_2"', []),
    ],
)
def test_only_symbols_have_indices_in_a_sentence(sentence, indices):
    pieces = split_at_indices(sentence)
    assert [index for _, index in pieces if index] == indices
    assert "".join(f"{text}_{index}" if index else text for text, index in pieces) == sentence


def test_the_explanation_has_true_indices():
    prose = soup(dynamics("start x = 1\nlet k_s = 4\nx'' = -k_s x", duration=1).html())
    assert "k<sub>s</sub>" in prose.select_one(".pendulum-prose").decode_contents()
