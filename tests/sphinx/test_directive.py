"""The directive in reStructuredText and MyST: its figure, its options and its mistakes."""

import re

import pytest
from spellings import SPELLINGS


def rst(options, argument=""):
    """Returns a directive with those options in reStructuredText."""
    lines = "".join(f"   :{name}: {value}\n" for name, value in options.items())
    return f".. double-pendulum:: {argument}\n{lines}\n"


def myst(options):
    """Returns a directive with those options in MyST."""
    lines = "".join(f":{name}: {value}\n" for name, value in options.items())
    return f"```{{double-pendulum}}\n{lines}```\n\n"


def pictures(page):
    """Returns the markup of each figure's panels."""
    return [str(picture) for picture in page.select(".pendulum-panels")]


def test_a_figure_with_caption_legend_and_number(project):
    project.configure(numfig=True)
    project.write(
        "index.rst",
        """
        Title
        =====

        See :numref:`fig-chaos`.

        .. double-pendulum:: chaotic
           :name: fig-chaos
           :alt: Two <rods> & "bobs"
           :width: 80%
           :align: center
           :class: Wide one

           The *caption*.

           The legend.
    """,
    )
    assert project.build() == ""
    page = project.page()
    figure = page.select_one("figure#fig-chaos.pendulum-figure.align-center.wide.one")
    assert "width: 80%" in figure["style"]
    assert figure.select_one(".caption-text em").text == "caption"
    assert figure.select_one(".legend").text.split()[:3] == ["The", "legend.", "Chaotic."]
    assert figure.select_one("[role=img]")["aria-label"] == 'Two <rods> & "bobs"'
    assert page.select_one("a[href='#fig-chaos'] .std-numref").text == "Fig. 1"
    assert len(figure.select(".pendulum-bob")) == 2
    assert not figure.select("script")


@pytest.mark.parametrize(("suffix", "directive"), [("rst", rst), ("md", myst)])
def test_spellings_give_the_same_figure(project, suffix, directive):
    project.configure("myst_parser", pendulum_defaults={"duration": 0.3})
    pairs = [directive({"seed": 1} | options) for pair in SPELLINGS for options in pair]
    project.write(f"index.{suffix}", "".join(pairs))
    assert project.build() == ""
    page = (project.folder / "html/index.html").read_text("utf-8")
    figures = re.findall(r"(?s)<figure\b[^>]*>(.*?)</figure>", page)
    assert len(figures) == len(pairs)
    assert figures[::2] == figures[1::2]


@pytest.mark.parametrize(("suffix", "directive"), [("rst", rst), ("md", myst)])
def test_all_problems_are_reported_and_the_rest_builds(project, suffix, directive):
    project.configure("myst_parser")
    bad = directive({"preset": "chaotc", "l1": "-1", "m2": "nan", "thetaa1": "<b>"})
    project.write(f"index.{suffix}", f"Text.\n\n{bad}{directive({'duration': 1})}")
    warnings = project.build()
    assert f"index.{suffix}:3: WARNING" in warnings
    page = project.page()
    for text in (warnings, page.select_one(".pendulum-notice").text):
        for part in ('Did you mean "chaotic"', '"-1"', '"nan"', 'Did you mean "theta1"', "<b>"):
            assert part in text
    assert len(pictures(page)) == 1
    assert project.run().returncode == 1, "a rebuild must not forget the mistake"


def test_warnings_have_types(project):
    project.configure(suppress_warnings=["pendulum.input", "pendulum.language"])
    project.write("index.rst", rst({"l1": 0}) + rst({"language": "tlh", "duration": 1}))
    assert project.build() == ""


def test_languages_of_site_and_directive(project):
    project.write("index.rst", rst({"duration": 1}, "chaotic"))
    for language, title in (("de", "Chaotisch"), ("ja", "Chaotic")):
        project.configure(language=language)
        assert project.build() == ""
        assert project.page().select_one(".pendulum-prose strong").text == f"{title}."
    project.write("index.rst", rst({"duration": 1, "language": "ja"}))
    assert 'no catalog for "ja"' in project.build()


def test_the_random_start_depends_on_page_and_place_only(project):
    project.configure(pendulum_defaults={"duration": 0.2})
    project.write("index.rst", rst({}) * 2)
    project.write("other.rst", ":orphan:\n\n" + rst({}))
    project.build()
    before = pictures(project.page()) + pictures(project.page("other"))
    assert len(set(before)) == 3
    project.write("index.rst", "New prose.\n\n" + rst({}) * 2)
    assert project.run("html", "-E", PYTHONHASHSEED="7").returncode == 0
    assert pictures(project.page()) + pictures(project.page("other")) == before


def test_site_defaults_and_presets(project):
    project.configure(
        pendulum_defaults={"duration": "2 s", "plots": "none", "Loop": False},
        pendulum_presets={"double-pendulum": {"Lab Rig": {"l1": "30 cm", "theta1": 20}}},
    )
    project.write("index.rst", rst({}, "lab_rig") + rst({"plots": "angles", "l2": 2}, "lab-rig"))
    assert project.build() == ""
    first, second = project.page().select("figure")
    assert first.select_one("strong").text == "lab-rig."
    assert "L₁\xa0=\xa00.3\xa0m, L₂\xa0=\xa02\xa0m" in second.text
    assert [len(figure.select("[role=img]")) for figure in (first, second)] == [1, 2]
    assert first.find("animatetransform")["dur"] == "2s"
    assert first.find("animatetransform")["fill"] == "freeze"


def test_mistakes_in_conf_py_are_named(project):
    project.configure(
        pendulum_defaults={"duraton": 3},
        pendulum_presets={"double-pendulum": {"rig": {"l1": 0}, "list": []}, "yo-yo": {}},
    )
    project.write("index.rst", rst({"duration": 1}))
    warnings = project.build()
    for part in ('mean "duration"', "['rig']: l1", "not a dict", '"yo-yo" is not a system'):
        assert part in warnings


def test_only_pages_with_a_figure_load_the_stylesheet(project):
    project.write("index.rst", rst({"duration": 1}))
    project.write("plain.rst", ":orphan:\n\nText.")
    project.build()
    link = "link[href*='sphinx-pendulum.css']"
    assert project.page().select(link)
    assert not project.page("plain").select(link)


@pytest.mark.parametrize("slip", ["\n   :m2: 3", "   :m2:3"])
def test_an_option_that_the_host_misses_is_not_lost_in_silence(project, slip):
    project.write("index.rst", f".. double-pendulum:: chaotic\n{slip}\n")
    assert "is not read as an option" in project.build()
