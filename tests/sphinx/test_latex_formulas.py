"""The formulas in labels reach paper through LaTeX, in the picture and in the text below it."""

import pytest
from paper import Paper

pytestmark = pytest.mark.latex

LABELS = [
    r"$\ddot x_\perp \ne \hat\theta\,\phi^{+}$",
    r"$\vec F_\parallel$ 50% $\dot m\ell$",
    r"$\input{nothing}$ & $5",
]


def directive(labels):
    return f"""
        Title
        =====

        .. pendulum::
           :vary: theta = {"; ".join(str(10 + number) for number in range(len(labels)))}
           :labels: {"; ".join(labels)}
           :duration: 1
    """


def test_pdflatex_sets_every_label_without_a_warning(project):
    project.write("index.rst", directive(LABELS))
    assert project.build("latex") == ""
    paper = Paper(project.folder / "latex")
    assert any(name.endswith("PendulumSerif-Italic") for name in paper.fonts)
    assert paper.text.count(r"$\input{nothing}$") >= 2


def test_latex_sets_the_formula_of_a_label_in_another_script(project):
    project.configure(latex_engine="xelatex")
    project.write("index.rst", directive([r"ուժ $\vec F_1'\sin\theta$", r"ուժ $\input{nothing}$"]))
    assert project.build("latex") == ""
    (source,) = (project.folder / "latex").glob("*.tex")
    assert r"\(\vec{F}_{1}^{\prime }\sin \theta \)" in source.read_text("utf-8")
    Paper(project.folder / "latex", "xelatex")
