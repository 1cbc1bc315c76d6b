"""The labels of runs go to the author's catalog, and come back in every output."""

import json

from babel.messages.pofile import read_po
from pypdf import PdfReader

FIGURE = """
.. double-pendulum::
   :name: fig
   :duration: 1
   :alt: Three runs
   :vary: g = earth; moon; mars
   :labels: At home; On the Moon; Mars
   :download: svg html pdf json
"""
GERMAN = {"At home": "Daheim, unten", "On the Moon": "Auf dem Mond", "Mars": "Mars"}


def translate(project, messages, text=FIGURE, **settings):
    """Makes the project a German site, with one page and those translations of its messages."""
    project.configure(language="de", locale_dirs=["locale"], version="1", copyright="1", **settings)
    project.write("index.rst", f"Title\n=====\n{text}")
    entries = (f'msgid "{key}"\nmsgstr "{value}"\n\n' for key, value in messages.items())
    project.write("locale/de/LC_MESSAGES/index.po", "".join(entries))


def test_each_label_is_a_message_with_its_line(project):
    project.write("index.rst", FIGURE)
    assert project.run("gettext").returncode == 0
    with (project.folder / "gettext/index.pot").open("rb") as file:
        messages = {message.id: message.locations[0][1] for message in read_po(file) if message.id}
    assert messages == dict.fromkeys(["Three runs", *GERMAN], 1)


def test_translations_show_in_every_output(project):
    # The last label translates to itself, which must not hide the others.
    translate(project, GERMAN | {"Three runs": "Drei"})
    assert [project.build(name) for name in ("html", "latex", "epub", "text")] == [""] * 4
    files = project.folder / "html/_downloads/pendulum"
    pdfs = files / "fig.pdf", project.folder / "latex/pendulum-fig.pdf"
    others = (
        "html/index.html",
        "epub/_images/pendulum/fig.svg",
        "text/index.txt",
        "latex/course.tex",
    )
    paths = files / "fig.svg", files / "fig.html", *(project.folder / name for name in others)
    texts = [PdfReader(path).pages[0].extract_text() for path in pdfs]
    for text in (*texts, *(path.read_text("utf-8") for path in paths)):
        text = " ".join(text.split())
        assert [label in text for label in GERMAN.values()] == [True] * 3
        assert "At home" not in text
    runs = json.loads((files / "fig.json").read_text("utf-8"))["runs"]
    assert [run["label"] for run in runs] == [*GERMAN.values()]
    assert project.page().select_one("[role=img]")["aria-label"] == "Drei"


def test_a_pickers_labels_from_the_sites_defaults_are_translated(project):
    text = "\n.. spring-mass::\n   :vary: m = 1; 2\n   :layout: picker\n"
    defaults = {"labels": "Light; Heavy", "duration": 1}
    translate(project, {"Heavy": "Schwer"}, text, pendulum_defaults=defaults)
    assert project.build() == ""
    choices = project.page().select(".pendulum-switches label")
    assert [choice.text for choice in choices] == ["Light", "Schwer"]


def test_a_translation_that_is_no_label_is_reported_once(project):
    translate(project, GERMAN | {"At home": "Da; heim", "Mars": "Rot" * 14})
    first, second = project.build().splitlines()
    assert "index.rst:4: WARNING: labels: the translation 'Da; heim' is not" in first.replace(
        '"', "'"
    )
    assert "RotRot" in second
    assert all(label in project.page().text for label in ("At home", "Auf dem Mond", "Mars"))


def test_the_labels_of_parts_are_translated(project):
    text = """
.. mechanism::
   :duration: 0.1
   :plots: a.x

   mass a at=(0, 0) label="stone"

.. dynamics::
   :duration: 0.1

   mass a at=(t, 0) label="cart"
"""
    translate(project, {"stone": "Stein", "cart": "Wagen"}, text)
    assert project.build() == ""
    assert {"Stein", "Stein: x (m)", "Wagen"} <= {
        label.text for label in project.page().select("text")
    }
