"""Figures on paper stay whole, inside whatever holds them, and clear of other text."""

from textwrap import indent

import pytest
from paper import Box, Paper

TEXT = Box(0, 72, 72, 540, 720, "the text block of letter paper")
WORDS = "Plain words run on. " * 12 + "\n\n"
FLOAT = r"\begin{figure}[t]\rule{1pt}{.6\textheight}\caption{Foreign}\end{figure}"
FULL = {"explanation": "full"}

pytestmark = pytest.mark.latex


def figure(name, system="double-pendulum:: chaotic", **options):
    """Returns a directive whose caption holds its name, so that both can be found on paper."""
    lines = "".join(f"   :{key}: {value}\n" for key, value in ({"name": name} | options).items())
    return f".. {system}\n{lines}\n   Caption-{name}\n\n"


def inside(directive, *content):
    """Returns a directive, such as a note, around the content."""
    return f".. {directive}\n\n{indent(''.join(content), '   ')}\n\n"


def item(bullet, content):
    """Returns the content as an item of a list."""
    return bullet + indent(content, " " * len(bullet))[len(bullet) :].rstrip() + "\n\n"


def table(*rows, options=""):
    """Returns a list-table with those rows of cells."""
    rows = (item("* ", "".join(item("- ", cell) for cell in row)) for row in rows)
    return inside(f"list-table::{options}", *rows)


MERGED = """
+---------+------------------------------+
| Merged  | .. spring-mass::             |
|         |    :name: merged             |
|         |                              |
|         |    Caption-merged            |
|         +------------------------------+
|         | Below                        |
+---------+------------------------------+

"""
PLACES = {
    "Plain": [
        *(figure(f"plain{n}", plots="none") + "Text.\n\n" for n in (1, 2)),
        figure("plain3", "spring-mass::"),
        inside("raw:: latex", FLOAT, FLOAT),
        figure("tall", plots="phase phase2 angles energy", width="9999px"),
        figure("sized", width="6cm", explanation="none"),
        figure("rem", width="20rem", explanation="none"),
        ".. _before:\n\n" + figure("noted").replace("Caption-noted", "Caption-noted [#a]_"),
        ".. [#a] Footnote-text\n\n.. spring-mass::\n   :name: bare\n\n",
    ],
    "Boxes": [
        inside("note::", figure("note", **FULL)),
        inside("warning::", figure("warning", align="right"), WORDS),
        inside("topic:: Topic", figure("topic", width="100%")),
        inside("sidebar:: Sidebar", figure("sidebar", align="left", width="40%")),
        inside("exercise:: Swing\n   :label: swing", figure("exercise", **FULL)),
        inside("solution:: swing", inside("hint::", figure("inner1", **FULL), figure("inner2"))),
        inside("card:: Card", figure("card")),
        inside("dropdown:: Dropdown", figure("dropdown", align="right"), WORDS),
        inside("tab-set::", inside("tab-item:: Tab", figure("tab"))),
        inside("exercise::", ".. spring-mass:: nonsense\n\n"),
    ],
    "Lists": [item("- ", item("1. ", figure("listed", align="right", **FULL) + WORDS))],
    "Tables": [
        table(["Left-of-cell", figure("cell", **FULL)]),
        table(*([figure(f"row{n}"), f"Right-of-row{n}"] for n in range(4))),
        table([figure("long", **FULL), figure("twin")], options="\n   :class: longtable"),
        table([figure("narrow"), "Right-of-narrow"], options="\n   :widths: 1 3"),
        ".. tabularcolumns:: ll\n\n" + table(*([figure(f"own{n}"), "Text"] for n in range(3))),
        ".. tabularcolumns:: LL\n\n" + table([figure("tabulary"), "Text"]),
        inside("note::", table(*(["Text", figure(f"boxed{n}")] for n in range(4)))),
        table([figure("head"), "A"], ["B", "C"], ["D", "E"], options="\n   :header-rows: 1"),
        MERGED,
    ],
    "Wrapped": [
        figure("right", align="right", **FULL),
        figure("left", align="left", explanation="none") + "Right-of-left\n\n- A list\n\n",
        *(figure(f"pair{n}", align="right", width="30%") for n in (1, 2)),
        figure("wide", align="left", width="95%") + WORDS,
        figure("last", align="right", explanation="none"),
    ],
    "References": ["See :numref:`cell`, :numref:`before`, :numref:`last`, :ref:`it <bare>`.\n"],
}


def build(project, text, **elements):
    """Builds one page for LaTeX with those latex_elements, and returns the warnings."""
    project.configure(
        "sphinx_design", "sphinx_exercise", numfig=True, pendulum_defaults={"duration": 1},
        latex_elements=elements, latex_theme="howto", numfig_secnum_depth=0,
    )  # fmt: skip
    project.write("index.rst", f"Title\n=====\n\n{text}")
    return project.build("latex")


@pytest.fixture(scope="module")
def paper(shared_project):
    """Returns the compiled PDF, which has a figure in each of the PLACES."""
    text = "".join(f"{title}\n{'-' * 20}\n\n{''.join(parts)}" for title, parts in PLACES.items())
    (warning,) = build(shared_project, text).strip().splitlines()
    assert "nonsense" in warning
    return Paper(shared_project.folder / "latex", runs=2)


@pytest.fixture(scope="module")
def pictures(paper):
    """Returns the box of each picture on the paper, by the figure's name."""
    return {picture.text: picture for picture in paper.pictures()}


@pytest.fixture(scope="module")
def words(paper):
    """Returns the box of each word on the paper."""
    return paper.words()


def find(words, text):
    """Returns the box of a word that occurs once."""
    # The mark of a footnote is read as part of the word before it.
    footnote_marks = "0123456789" if "noted" in text else ""
    (word,) = (word for word in words if word.text.rstrip(footnote_marks) == text)
    return word


def test_every_picture_is_on_the_paper_with_its_caption(pictures, words):
    assert len(pictures) == 43 + 7  # figures and diagrams
    for name, picture in pictures.items():
        assert TEXT.holds(picture), name
        assert picture.width > 60, name
        if name != "bare" and not name.endswith("diagrams"):
            caption = find(words, f"Caption-{name}")
            assert caption.page == picture.page, name
            assert 0 < caption.top - picture.bottom < 30, name
            assert TEXT.holds(caption), name


def test_nothing_overlaps_a_picture(pictures, words):
    for picture in pictures.values():
        assert [other for other in pictures.values() if other.overlaps(picture)] == [picture]
        inner = {word.text for word in words if word.overlaps(picture)}
        assert not inner & {"the", "and", "words", "Plain", "Text", "list", "Fig."}, picture.text


def test_no_text_leaves_the_page(words):
    with_head_and_foot = Box(0, 66, 30, 546, 760, "")
    assert [word for word in words if not with_head_and_foot.holds(word)] == []


def test_pictures_keep_to_their_box_list_or_cell(pictures, words):
    for name, margin in {"note": 5, "topic": 5, "exercise": 5, "inner1": 10}.items():
        assert TEXT.left + margin < pictures[name].left
        assert pictures[name].right < TEXT.right - margin
    assert pictures["listed"].left > TEXT.left + 40
    assert find(words, "Left-of-cell").right < pictures["cell"].left
    assert pictures["long"].right < pictures["twin"].left
    for name in ("row0", "row3", "narrow", "left"):
        beside = find(words, f"Right-of-{name}")
        assert beside.page == pictures[name].page
        assert pictures[name].right < beside.left
        assert beside.top == pytest.approx(pictures[name].top, abs=20)


def test_a_box_keeps_its_title_with_the_picture(pictures, words):
    for name, title in {"topic": "Topic", "sidebar": "Sidebar", "warning": "Warning"}.items():
        assert find(words, title).page == pictures[name].page
    assert pictures["exercise"].page in {word.page for word in words if word.text == "(Swing)"}


def test_width_and_side_are_the_authors(pictures):
    assert pictures["sized"].width == pytest.approx(6 / 2.54 * 72, abs=1)
    assert pictures["right"].left == pytest.approx(306, abs=1)
    assert pictures["left"].right == pytest.approx(306, abs=1)
    assert pictures["sidebar"].right < TEXT.left + 0.42 * TEXT.width


def test_explanations_are_complete_and_follow_what_cannot_hold_them(paper):
    text = paper.text
    assert text.count(".. double-pendulum:: chaotic") == 7
    for name in ("cell", "long", "inner1"):
        number = text.partition(f": Caption-{name}")[0].split()[-1]
        assert f"Fig. {number} " in text.partition(f"Caption-{name}")[2]
    assert "could not be drawn" in text


def test_numbers_references_and_footnotes(paper):
    text = paper.text
    numbers = [
        text.partition(f": Caption-{name}")[0].split()[-1] for name in ("cell", "noted", "last")
    ]
    assert "See Fig. {}, Fig. {}, Fig. {}, it".format(*numbers) in text
    assert numbers == ["21", "9", "44"]
    assert "undefined" not in paper.log.partition("begin{document}")[2]
    assert "Footnote-text" in text


def test_a_figure_fits_wherever_on_the_page_it_begins(project):
    pages = (
        inside("raw:: latex", rf"\clearpage\null\vspace{{{height}pt}}")
        + f"Heading-{side}{height}\n{'-' * 30}\n\n"
        + figure(f"{side}{height}", align=side, explanation="none")
        + WORDS
        for side in ("center", "right")
        for height in range(150, 650, 60)
    )
    assert build(project, "".join(pages), tableofcontents="") == ""
    paper = Paper(project.folder / "latex")
    words = paper.words()
    pictures = paper.pictures()
    assert len(pictures) == 18
    for picture in pictures:
        assert TEXT.holds(picture), picture
        assert TEXT.holds(find(words, f"Caption-{picture.text}"))
        assert picture.page in {
            word.page for word in words if word.text == f"Heading-{picture.text}"
        }


def test_equations_and_tables_fit_two_columns(project):
    text = figure("full", **FULL) + table(*(["Text", figure(f"row{n}")] for n in range(3)))
    assert build(project, text, extraclassoptions="twocolumn", tableofcontents="") == ""
    paper = Paper(project.folder / "latex")
    assert [picture.width < TEXT.width / 2 for picture in paper.pictures()] == [True] * 5


def test_a_name_in_any_letters_compiles_with_pdflatex(project):
    law = """
        .. dynamics::
           :duration: 0.1
           :explanation: full

           let ħ = 2, Länge = 1, {name} = 3
           start x = 1
           x'' = -ħ x / Länge + {name}
        """
    project.write("index.rst", law.format(name="Δø_é"))
    assert project.build("latex") == ""
    assert "Länge" in Paper(project.folder / "latex").text

    project.write("index.rst", law.format(name="ж_振"))
    assert 'pdflatex has no font for "ж振"' in project.build("latex")
    with pytest.raises(AssertionError, match=r"^No font for"):
        Paper(project.folder / "latex")


def test_the_live_link_follows_a_dirhtml_site(project):
    project.configure(html_baseurl="https://example.org/c/", pendulum_html_builder="dirhtml")
    pages = {"index": "", "a/index": "a/", "a/reindex": "a/reindex/"}
    for number, name in enumerate(pages):
        tree = "" if number else ".. toctree::\n\n   a/index\n   a/reindex\n"
        text = figure(f"f{number}", "spring-mass::", duration=1, plots="none")
        project.write(f"{name}.rst", f"Title\n=====\n\n{text}{tree}")
    assert project.build("latex") == ""
    code = (project.folder / "latex/course.tex").read_text("utf-8")
    for number, page in enumerate(pages.values()):
        assert rf"{{https://example.org/c/{page}\#f{number}}}" in code
