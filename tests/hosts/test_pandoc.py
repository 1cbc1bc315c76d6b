"""Real builds with the Pandoc filter. ``test_site_builders.py`` looks at its pages in a browser."""

import re
import shlex

import pytest
from hosting import attempt, cache_entries, from_conda_forge, run, write_files
from support import ROOT, program, soup

PAGE = """\
    ```pendulum
    :duration: 1
    :name: good
    :class: wide

    1. *Fine* <script>x</script> \\input{x} & 50%

    A legend.
    ```

    - An item

        ```dynamics
        :name: bad
        :caption: Broken.

        start x = 1
        x'' = -k x
        ```

    > ```{.dynamics #from-file}
    > :file: law.txt
    > :duration: 1
    > ```

    ````markdown
    ```pendulum
    :only: an example
    ```
    ````

    ```pendulum large
    ```

    The end.
    """
LAW = "start x = 1\nx'' = -4 x\n"
FILTER = "--lua-filter sphinx-pendulum.lua"


@pytest.fixture(params=["the system's", "Quarto's"])
def pandoc(request, tmp_path):
    """Debian's Pandoc is the oldest that the filter supports, and Quarto's is new."""
    run("sphinx-pendulum setup pandoc", tmp_path)
    if request.param == "the system's":
        return f"{program('pandoc')} {FILTER}"
    from_conda_forge("quarto", "quarto")
    return f"{shlex.quote(str(ROOT / 'build/quarto/bin/pandoc'))} {FILTER}"


def test_a_page_with_mistakes_is_reported_and_kept(pandoc, tmp_path):
    write_files(tmp_path, {"week 1/page.md": PAGE, "week 1/law.txt": LAW})
    build = f"{pandoc} 'week 1/page.md' -o page.html"
    status, log = attempt(build, tmp_path)
    assert status == 0
    assert re.findall(r"week 1/page.md:(\d+): ([\w-]+)", log) == [
        ("18", "dynamics"),
        ("32", "pendulum"),
    ]
    html = (tmp_path / "page.html").read_text("utf-8")
    page = soup(html)
    good, bad, from_file = page.select("div.pendulum-figure")
    assert "wide" in good["class"]
    caption = " ".join(good.select_one("#good").text.split())
    assert caption.endswith(r"1. Fine <script>x</script> \input{x} & 50%")
    assert good.select_one("#good em").text == "Fine"
    assert "A legend." in good.text
    assert '"k" at character 8' in " ".join(bad.select_one("#bad").text.split())
    assert from_file.select("#from-file .pendulum-player")
    assert "x\xa0=\xa01" in from_file.select_one(".pendulum-prose").text
    assert ":only: an example" in page.select_one("pre").text
    assert page.select("p")[-1].text == "The end."
    assert (len(page.select("style")), len(page.select("script"))) == (1, 0)

    entries = cache_entries(tmp_path)
    assert attempt(build, tmp_path) == (0, log)
    assert (tmp_path / "page.html").read_text("utf-8") == html
    assert cache_entries(tmp_path) == entries

    (tmp_path / "week 1/law.txt").write_text(LAW.replace("4", "?"))
    status, log = attempt(f"{build} --fail-if-warnings", tmp_path)
    assert status != 0
    assert "week 1/law.txt:2: dynamics" in log


def test_without_the_command_the_page_is_kept_and_a_strict_build_fails(pandoc, tmp_path):
    write_files(tmp_path, {"page.md": "```pendulum\n:l: 2\n```\n"})
    status, log = attempt(f"PATH=none {pandoc} page.md", tmp_path)
    assert status == 0
    assert "page.md: sphinx-pendulum failed" in log
    assert "<code>:l: 2</code>" in log
    assert attempt(f"PATH=none {pandoc} page.md --fail-if-warnings", tmp_path)[0] != 0


def test_text_from_a_pipe_is_reported_too(pandoc, tmp_path):
    write_files(tmp_path, {"page.md": "```{pendulum} damped\n```\n\n```pendulum\n:l: -1\n```\n"})
    status, log = attempt(f"{pandoc} --fail-if-warnings < page.md", tmp_path)
    assert status != 0
    assert '"{pendulum} damped" is no code block' in log
    assert "input (figure 1):1: pendulum: l" in log


def test_a_quarto_book_on_paper_knows_its_chapters_and_includes(tmp_path):
    with_quarto = from_conda_forge("quarto", "quarto")
    files = {
        "_quarto.yml": """\
            project: {type: book}
            book: {title: Mechanik, chapters: [index.qmd, week/one.qmd]}
            lang: de
            """,
        "index.qmd": "# Vorwort\n\nSiehe @fig-law.\n",
        "week/law.txt": LAW,
        "week/_part.qmd": "Text.\n\n```pendulum\n:l: -1\n```\n",
        "week/one.qmd": """\
            # Eins

            ```dynamics
            :file: law.txt
            :duration: 4
            :name: fig-law
            :caption: Ein Gesetz.
            ```

            {{< include _part.qmd >}}
            """,
    }
    write_files(tmp_path, files)
    run("sphinx-pendulum setup quarto", tmp_path)
    status, log = attempt(f"{with_quarto} quarto render --to latex", tmp_path)
    assert status == 0, log
    assert re.findall(r"(\S+qmd:\d+): ", log) == ["week/_part.qmd:3"]
    (source,) = (tmp_path / "_book").rglob("*.tex")
    latex = source.read_text("utf-8")
    assert r"\caption{\label{fig-law}Ein Gesetz.}" in latex
    assert "Genauigkeit" in latex
    (picture,) = re.findall(r"\{([^{}]*pendulum-\w+\.pdf)\}", latex)
    assert (tmp_path / picture).is_file()
    with (tmp_path / "_quarto.yml").open("a") as settings:
        settings.write("fail-if-warnings: true\n")
    status, log = attempt(f"{with_quarto} quarto render week/one.qmd --to html", tmp_path)
    assert status != 0
    assert "week/_part.qmd:3: pendulum" in log
