"""The options style and range in a site's defaults and presets, in MyST and in translation."""

import re

from babel.messages.pofile import read_po

DEFAULTS = {
    "duration": 0.5,
    "style": 'theta label="$\\varphi$"; theta2 color=red',
    "range": "x = -2 to 2 m; omega = 0 to 1 J",
}
PRESETS = {
    "pendulum": {
        "rig": {"theta": 20, "plots": "theta and omega", "style": "theta color=#aa0001"},
        "rig2": {"preset": "rig", "style": "omega color=#aa0002"},
        "typo": {"style": "thetta color=red"},
    }
}


def test_entries_add_up_from_the_site_the_presets_and_the_directive(project):
    project.configure("myst_parser", pendulum_defaults=DEFAULTS, pendulum_presets=PRESETS)
    project.write(
        "index.md",
        """
        ```{pendulum} rig2
        :style: omega label="$\\dot\\psi$" line=dashed; theta color=#aa0003
        :explanation: full
        ```

        ```{spring-mass}
        ```
        """,
    )
    assert project.build() == ""
    figure = project.page().select_one(".pendulum-figure")
    assert set(re.findall("#aa000.", str(figure.select_one(".pendulum-viewport")))) == {
        "#aa0002",
        "#aa0003",
    }
    assert {"φ", "ψ"} <= set("".join(text.get_text() for text in figure.select("svg text")))
    # The directive that the explanation offers has no entry that would be refused elsewhere.
    (source,) = [block.get_text() for block in figure.select("pre") if ":style:" in block.text]
    assert "varphi" in source
    assert "theta2" not in source
    assert ":range:" not in source


def test_a_wrong_name_in_a_preset_is_reported_unless_options_may_explain_it(project):
    project.configure(pendulum_defaults={"duration": 0.5}, pendulum_presets=PRESETS)
    project.write("index.rst", ".. pendulum:: rig\n   :plots: energy\n\n.. pendulum:: typo\n")
    (warning,) = project.build().splitlines()
    assert "index.rst:4" in warning
    assert 'Did you mean "theta"?' in warning


def test_labels_are_offered_for_translation_and_come_back(project):
    project.write(
        "index.rst", "T\n=\n\n.. pendulum::\n   :duration: 1\n   :style: theta label=swing\n"
    )
    assert project.run("gettext").returncode == 0
    with (project.folder / "gettext/index.pot").open("rb") as file:
        assert "swing" in read_po(file)
    project.configure(language="de", locale_dirs=["locale"])
    project.write("locale/de/LC_MESSAGES/index.po", 'msgid "swing"\nmsgstr "Ausschlag"\n')
    assert project.build() == ""
    assert "Ausschlag (°)" in [text.get_text() for text in project.page().select("svg text")]
