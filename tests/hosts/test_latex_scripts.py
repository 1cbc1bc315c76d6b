"""Labels in any script, with each LaTeX engine."""

import subprocess

import pytest
from paper import Paper
from pypdf import PdfReader
from support import missing, program

SPECIAL = r"\x{ & 5% #_$"


def build(project, labels, engine, width="12cm", **elements):
    if engine == "lualatex":
        command = [program("kpsewhich"), "luaotfload.sty"]
        if subprocess.run(command, capture_output=True).returncode:
            missing("luaotfload")
    elements |= {"tableofcontents": "", "maketitle": ""}
    project.configure(latex_engine=engine, latex_theme="howto", latex_elements=elements)
    masses = "; ".join(str(n + 1) for n in range(len(labels)))
    project.write(
        "index.rst",
        f"""
        .. spring-mass::
           :vary: m = {masses}
           :labels: {"; ".join(labels)}
           :layout: row
           :duration: 1
           :plots: none
           :width: {width}
        """,
    )
    return project.build("latex")


def first(words, letters):
    """The topmost word of these letters, in whichever order they are stored."""
    return min((w for w in words if sorted(w.text) == sorted(letters)), key=lambda w: w.top)


@pytest.mark.parametrize("engine", ["xelatex", "lualatex"])
def test_unicode_engines_set_every_script_that_their_fonts_have(project, engine):
    labels = ["Łódź Việt", "Маятник", "Εκκρεμές", f"Ճոճանակ {SPECIAL}", "بندول بسيط", "שלום עולם"]
    assert build(project, labels, engine) == ""
    paper = Paper(project.folder / "latex", engine)
    words = paper.words()
    for word in ("Łódź", "Việt", "Маятник", "Εκκρεμές", "Ճոճանակ", *SPECIAL.split()):
        assert sum(one.text.rstrip(":") == word for one in words) >= 2, word  # picture and text
    # The words run leftward. These are their first letters, since LuaTeX's come apart.
    one, two = (min((w for w in words if c in w.text), key=lambda w: w.top) for c in "שע")
    assert two.right < one.left


@pytest.mark.parametrize("width", ["6cm", "15cm"])
def test_a_label_that_latex_sets_stands_where_the_pictures_own_would(project, width):
    boxes = []
    for label in ("nnnn", "ոոոո"):  # Both have the same estimated width.
        assert build(project, [label, "other"], "xelatex", width) == ""
        boxes.append(first(Paper(project.folder / "latex", "xelatex").words(), label))
    own, theirs = boxes
    assert theirs.left == pytest.approx(own.left, abs=0.2)
    assert theirs.bottom == pytest.approx(own.bottom, abs=0.6)
    assert theirs.width == pytest.approx(own.width, rel=0.1)


def test_the_authors_font_comes_before_the_books_and_a_wide_one_is_scaled(project):
    label = "بندول" * 3
    preamble = r"\newfontfamily\pendulumfont{FreeMono.otf}[Scale=2]"
    assert build(project, [label, "other"], "xelatex", preamble=preamble) == ""
    paper = Paper(project.folder / "latex", "xelatex")
    assert any("FreeMono" in name for name in paper.fonts)
    words = paper.words()
    top = first(words, "other").top
    row = sorted((word for word in words if abs(word.top - top) < 6), key=lambda w: w.left)
    assert not any(a.overlaps(b) for a in row for b in row if a is not b)
    assert max(word.width for word in row) < 15 * 0.6 * 8.7


@pytest.mark.parametrize(
    ("engine", "label", "remedy"),
    [
        ("pdflatex", "Маятник", "latex_engine = 'xelatex'"),
        ("pdflatex", "Εκκρεμές", "latex_engine = 'xelatex'"),
        ("pdflatex", "振り子", "latex_engine = 'xelatex'"),
        ("xelatex", "振り子", r"\newfontfamily\pendulumfont"),
    ],
)
def test_a_letter_without_a_font_gives_a_remedy_and_a_book(project, engine, label, remedy):
    (warning,) = build(project, [label, "Łódź"], engine).strip().splitlines()
    assert "index.rst:1" in warning
    assert f'"{"".join(sorted(set(label)))}"' in warning
    assert remedy in warning
    folder = project.folder / "latex"
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "course.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert result.returncode == 0
    assert remedy in result.stdout
    text = PdfReader(folder / "course.pdf").pages[0].extract_text()
    assert "Łódź" in text
    assert (label in text) == (label != "振り子")  # The picture's own font has the others.
