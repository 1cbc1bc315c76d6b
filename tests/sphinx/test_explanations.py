"""A figure's words in a Sphinx build: the role, an author's catalogs and the full explanation."""

import pytest

CATALOG = "locales/%s/LC_MESSAGES/sphinx_pendulum.po"


def test_the_role_follows_a_figure_on_another_page(project):
    project.write("index.rst", ":pendulum:`Fig-A.reliable-until`, :pendulum:`fig-a.2.m2`.")
    figure = (
        ":orphan:\n\n.. double-pendulum:: chaotic\n   :name: fig-a\n   :vary: m2 = 1; %s\n   %s"
    )
    for mass, option, expected in [
        (2, ":integrator: rk4", "16.1\xa0s, 2\xa0kg."),
        (3, ":duration: 2", "≥\xa02\xa0s, 3\xa0kg."),
    ]:
        project.write("other.rst", figure % (mass, option))
        assert project.build("text") == project.build() == ""
        assert project.page().select_one(".body p").text == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [("fig-b.g", 'mean "fig-a"'), ("fig-a.lyapunow", 'mean "lyapunov"'), ("fig-a.2.g", "no run 2")],
)
def test_mistakes_in_the_role_are_located(project, target, expected):
    project.write("index.rst", f".. double-pendulum::\n   :name: fig-a\n\n:pendulum:`{target}`")
    warnings = project.build()
    assert "index.rst:4" in warnings
    assert expected in warnings


def test_authors_reword_and_add_languages(project):
    project.write("index.rst", ".. double-pendulum:: chaotic\n   :language: en nl\n   :duration: 1")
    assert "no catalog" in project.build()
    project.write(CATALOG % "nl", '\ufeffmsgid "pendulum.chaotic"\nmsgstr "Chaotisch <ë>"')
    for title in ("Wild", "Wilder"):
        project.write(CATALOG % "en", f'msgid "pendulum.chaotic"\nmsgstr "{title}"')
        assert project.build() == ""
        assert f"{title}." in project.page().text
    assert "Chaotisch <ë>. Nothing here" in project.page().select_one("[lang=nl] p").text


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('msgid "acuracy"\nmsgstr "x"', 'mean "accuracy"'),
        ('msgid "accuracy.whole-run"\nmsgstr "{tijd}"', "no placeholder {tijd}"),
        ('msgid "setup"\nmsgstr "Aufbau:" # kurz', "line 2 does not end with a quote"),
        ("nonsense", "cannot be read as a .po catalog: line 1 is not understood"),
    ],
)
def test_mistakes_in_a_catalog_are_named(project, entry, expected):
    project.write("index.rst", ".. double-pendulum:: chaotic\n   :duration: 1\n   :language: de")
    project.write(CATALOG % "de", entry)
    assert expected in project.build()
    assert "verlässlich" in project.page().text


@pytest.mark.parametrize(
    "directive", ["", "rig\n   :omega2: 5", "\n   :vary: m2 = 1; 2", "chaotic"]
)
def test_the_recipe_makes_the_same_figure_on_another_site(project, directive):
    presets = {"double-pendulum": {"rig": {"preset": "chaotic", "l1": "30 cm"}}}
    project.configure(pendulum_defaults={"duration": 1}, pendulum_presets=presets)
    project.write("index.rst", f".. double-pendulum:: {directive}\n   :explanation: full\n")
    assert project.build() == ""
    page = project.page()
    assert page.select("math")
    assert "mathjax" not in str(page).lower()
    project.configure()
    project.write("index.rst", "Another site.")
    project.write("copy.rst", ":orphan:\n\n" + page.select_one(".pendulum-prose pre").text)
    assert project.build() == ""
    assert project.page("copy").select_one(".pendulum-player") == page.select_one(
        ".pendulum-player"
    )


def test_on_paper_tabs_become_sections(project):
    project.write(
        "index.rst", ".. double-pendulum:: chaotic\n   :explanation: full\n   :duration: 1"
    )
    assert project.build("text") == project.build("latex") == ""
    text = (project.folder / "text/index.txt").read_text("utf-8")
    for expected in ("The physics", "m₂ L₂ α₂", "Is it random?", ".. double-pendulum:: chaotic"):
        assert expected in text
    assert r"\alpha_2 \cos \Delta" in (project.folder / "latex/course.tex").read_text("utf-8")


def test_try_yourself_is_myst_in_a_myst_page_and_makes_the_same_figure(project):
    project.configure("myst_parser")
    options = ':duration: 0.5\n:vary: g = 5; 9\n:labels: "a #1; b"\n'
    body = "anchor top at=(0, 0)\nmass a at=(1, 0)\nrod top a"
    project.write(
        "index.md", f"# T\n\n```{{mechanism}}\n:explanation: full\n{options}\n{body}\n```"
    )
    assert project.build() == ""
    recipe = project.page().select_one(".pendulum-prose pre").get_text()
    assert recipe == f"```{{mechanism}}\n{options}\n{body}\n```"


def test_an_index_is_a_subscript_on_paper(project):
    body = "   let k_s = 4\n   start x = 1\n   x'' = -k_s x"
    project.write("index.rst", f".. dynamics::\n   :duration: 1\n\n{body}")
    assert project.build("latex") == ""
    (source,) = (project.folder / "latex").glob("*.tex")
    assert r"k$_{\text{s}}$" in source.read_text("utf-8")
