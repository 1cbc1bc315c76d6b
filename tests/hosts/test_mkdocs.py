"""Real MkDocs builds with the plugin. ``test_site_builders.py`` looks at its pages in a browser."""

import json
import logging
import math
import queue
import re
import socket
import subprocess
import threading
from textwrap import dedent

import pytest
from hosting import environment, installed
from support import soup

from sphinx_pendulum import render, stylesheet
from sphinx_pendulum._hosts import blocks

EXTENSIONS = [
    "admonition",
    "md_in_html",
    "pymdownx.blocks.admonition",
    "pymdownx.blocks.caption",
    "pymdownx.snippets",
    "pymdownx.superfences",
    {"pymdownx.highlight": {"use_pygments": False}},
    {"pymdownx.tabbed": {"alternate_style": True}},
]


class Site:
    """A project in a folder, which is built in this process."""

    def __init__(self, folder, caplog):
        self.folder = folder
        self.caplog = caplog
        self.configure()

    def configure(self, plugin=None, others=("search",), **settings):
        plugins = [*others, {"sphinx-pendulum": plugin or {}}]
        usual = {"site_name": "Lab", "theme": "material", "markdown_extensions": EXTENSIONS}
        self.write("mkdocs.yml", json.dumps(usual | {"plugins": plugins} | settings))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(dedent(text).lstrip("\n"), "utf-8")

    def build(self, **settings):
        """Returns the warnings."""
        from mkdocs.commands.build import build
        from mkdocs.config import load_config

        self.caplog.clear()
        config = load_config("mkdocs.yml", **settings)
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
        return self.warnings

    @property
    def warnings(self):
        return [one.getMessage() for one in self.caplog.records if one.levelno >= logging.WARNING]

    def text(self, name="index.html"):
        return (self.folder / "site" / name).read_text("utf-8")

    def page(self, name="index.html"):
        return soup(self.text(name))


@pytest.fixture
def site(tmp_path, monkeypatch, caplog):
    installed("mkdocs")
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "mkdocs")
    return Site(tmp_path, caplog)


def block(caption, prefix=""):
    lines = ["```{pendulum}", ":duration: 1", ":plots: none", f":caption: {caption}", "```"]
    return "".join(f"{prefix}{line}\n" for line in lines)


def test_blocks_stand_in_any_container_and_are_numbered_with_the_hosts_figures(site):
    site.write("part.md", block("snippet"))
    parts = [
        f"Before.\n{block('*plain*')}After.\n",
        "![](https://example.org/a.png)\n/// figure-caption\nphoto\n///\n",
        f"- first\n{block('tight', '    ')}- second\n",
        f"Text.\n\n1. first\n\n{block('loose', '    ')}",
        f"!!! note\n\n{block('note', '    ')}",
        f'=== "Tab"\n\n{block("tab", "    ")}',
        block("quote", "> "),
        f"/// tip\n{block('tip')}\nStill inside.\n///\n",
        f'<div class="grid" markdown>\n{block("grid")}</div>\n',
        '--8<-- "part.md"\n',
        "~~~pendulum\n:duration: 1\n~~~\n\n/// figure-caption\nown\n///\n",
    ]
    site.write("docs/index.md", "\n".join(parts))
    assert site.build() == []
    page = site.page()
    names = ["plain", "photo", "tight", "loose", "note", "tab", "quote", "tip", "grid", "snippet"]
    assert [caption.text for caption in page.select("figcaption > p")] == [
        f"Figure {number}. {name}" for number, name in enumerate([*names, "own"], 1)
    ]
    for parent in ("ul > li", "ol > li", ".note", ".tabbed-block", "blockquote", ".tip", ".grid"):
        assert len(page.select(f"{parent} > .pendulum-figure .pendulum-player")) == 1, parent
    assert len(page.select("figcaption > p + section .pendulum-prose")) == 10
    first = page.select_one(".pendulum-figure")
    assert first.select_one("figcaption em").text == "plain"
    assert (first.find_previous_sibling().text, first.find_next_sibling().text) == (
        "Before.",
        "After.",
    )
    assert next(page.select_one("article ul > li").stripped_strings) == "first"
    assert page.select_one(".tip > figure + p").text == "Still inside."
    (entry,) = json.loads(site.text("search/search_index.json"))["docs"]
    assert "tight" in entry["text"]
    assert "period" not in entry["text"]


@pytest.mark.parametrize("extensions", [EXTENSIONS, []], ids=["superfences", "plain"])
def test_examples_and_comments_are_left_alone(site, extensions):
    example = "```{pendulum}\n:l: <b>\n```"
    indented = example.replace("\n", "\n    ")
    parts = [f"````md\n{example}\n````", f"~~~\n{example}\n~~~", f"Text.\n\n    {indented}"]
    site.write("docs/index.md", "\n\n".join([*parts, f"<!--\n{example}\n-->"]))
    site.configure(markdown_extensions=extensions)
    assert site.build() == []
    assert [code.text.strip() for code in site.page().select("pre code")] == [example] * 3
    assert not site.page().select("figure")


def test_a_figure_takes_the_sites_settings_and_shares_one_stylesheet(site):
    site.write(
        "docs/lab/one.md",
        """
        ```{pendulum} long
        :name: swing
        :class: wide
        :align: right
        :width: 50%

        See [home](../index.md).

        A legend.
        ```
        """,
    )
    site.write("docs/index.md", "[The swing](lab/one.md#swing)")
    site.configure(
        {
            "pendulum_defaults": {"duration": 1},
            "pendulum_presets": {"pendulum": {"long": {"l": 4, "theta": 1}}},
        },
        theme={"name": "material", "language": "de"},
        markdown_extensions=[],
        validation={"anchors": "warn"},
    )
    assert site.build() == []
    page = site.page("lab/one/index.html")
    figure = page.select_one("figure#swing.pendulum-figure.wide.align-right")
    assert figure["style"] == "width:50%"
    assert [one.text for one in figure.select("figcaption > p")] == ["See home.", "A legend."]
    assert figure.select_one("figcaption a")["href"] == "../../"
    assert f"Die Periode beträgt {2 * math.pi * math.sqrt(4 / 9.81):.3f}" in figure.text
    assert not figure.select("style, script")
    (link,) = page.select("link[href*=sphinx-pendulum]")
    assert site.text(f"lab/one/{link['href']}").startswith(stylesheet())


def test_a_bad_setting_stops_the_build(site):
    from mkdocs.exceptions import Abort

    site.write("docs/index.md", "Text.")
    site.configure({"pendulum_defaults": {"duraton": 1}})
    with pytest.raises(Abort):
        site.build()
    assert 'Did you mean "duration"?' in site.warnings[0]


def test_mistakes_have_their_lines_and_fail_each_strict_build_but_keep_the_page(site):
    from mkdocs.exceptions import Abort

    site.write("docs/law.txt", "\nx'' = -y")
    site.write(
        "docs/index.md",
        """
        ---
        title: Lab
        ---

        ```{pendulum}
        :l: <b>
        ```

        - An item.

            ```{dynamics}
            :name: law

            x'' = -q
            ```

        ```{pendulum}
        :l: <b>
        ```

        ```{dynamics}
        :file: law.txt
        ```

        ```{pendulm}
        ```

        ```{pendulum}

        The end.

        ```text
        Code.
        ```
        """,
    )
    for _ in range(2):
        with pytest.raises(Abort):
            site.build(strict=True)
    places = ["index.md:5", "index.md:14", "index.md:17", "law.txt:1", "index.md:25", "index.md:28"]
    assert [text.partition(": ")[0] for text in site.warnings] == [f"docs/{p}" for p in places]
    page = site.page()
    notices = page.select(".pendulum-notice")
    assert len(notices) == 6
    assert '"<b>"' in notices[0].text
    assert 'Did you mean "pendulum"?' in notices[4].text
    assert "not closed" in notices[5].text
    assert page.select_one("li > #law")
    assert page.select("article > p")[-1].text == "The end."
    assert page.select_one("pre code").text.strip() == "Code."


@pytest.mark.parametrize("strict", [False, True])
def test_advice_is_a_warning_only_if_asked_for(site, strict):
    site.write("docs/index.md", "```{dynamics}\n:file: law.txt\n:duration: 1\n```")
    (site.folder / "docs/law.txt").write_bytes("x'' = -x  # größer\nstart x = 1".encode("cp1252"))
    site.configure({"pendulum_strict": strict})
    assert len(site.build()) == strict
    assert "docs/index.md:1: " in site.caplog.text
    assert "Save it as UTF-8" in site.caplog.text


def measurements(length):
    rate = math.sqrt(9.81 / length)
    return "t,theta\n" + "".join(f"{i / 20},{0.01 * math.cos(rate * i / 20)}\n" for i in range(40))


FIT = (
    "```{{pendulum}}\n:data: {}\n:columns: t = t; theta [rad] = theta\n:fit: l theta\n```\n".format
)


def test_a_second_build_draws_nothing_until_a_data_file_changes(site, monkeypatch):
    site.write("docs/lab/one.md", FIT("swing.csv"))
    site.write("docs/lab/swing.csv", measurements(0.9))
    assert site.build() == []
    first = site.text("lab/one/index.html")
    entries = set((site.folder / ".cache").rglob("*"))
    with monkeypatch.context() as patch:
        patch.setattr(blocks, "build", None)
        assert site.build() == []
    assert site.text("lab/one/index.html") == first
    assert set((site.folder / ".cache").rglob("*")) == entries
    site.write("docs/lab/swing.csv", measurements(1.1))
    assert site.build() == []
    pages = [soup(first), site.page("lab/one/index.html")]
    lengths = [float(re.search(r"gives l\s=\s\(([\d.]+)", page.text)[1]) for page in pages]
    assert lengths == pytest.approx([0.9, 1.1], abs=1e-4)
    assert not entries <= set((site.folder / ".cache").rglob("*"))


def test_the_preview_is_rebuilt_when_a_file_outside_docs_changes(site):
    site.write("docs/index.md", FIT("../data/swing.csv"))
    site.write("data/swing.csv", measurements(0.9))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [installed("mkdocs"), "serve", "--livereload", "--dev-addr", address]
    options = {"env": environment(site.folder), "stderr": subprocess.PIPE, "text": True}
    log = queue.SimpleQueue()

    def wait_for_line(text):
        while text not in log.get(timeout=60):
            pass

    with subprocess.Popen(command, **options) as server:
        reader = threading.Thread(target=lambda: [*map(log.put, server.stderr)])
        reader.start()
        try:
            wait_for_line("Serving on")
            site.write("data/swing.csv", "Not a table.")
            wait_for_line("docs/index.md:1: pendulum: data")
        finally:
            server.terminate()
            reader.join()


def test_an_excerpt_in_materials_blog_finds_the_files_of_its_post(site):
    site.write("docs/blog/posts/law.txt", "x'' = -x\nstart x = 1")
    figure = "```{dynamics}\n:file: law.txt\n:duration: 1\n```"
    site.write("docs/blog/posts/one.md", f"---\ndate: 2024-01-31\n---\n# One\n\n{figure}\n")
    site.configure(others=["blog"])
    assert site.build() == []
    assert site.page("blog/index.html").select(".md-post .pendulum-player")


def test_a_pasted_fragment_is_left_alone(site):
    options = {"duration": 1, "explanation": "full", "language": "en de", "vary": "l = 1; 2"}
    options |= {"layout": "picker", "caption": "*a* _b_ `c` [d](e)"}
    fragment = render("pendulum", options).fragment()
    (site.folder / "swing.html").write_text(fragment, "utf-8")
    site.write("docs/index.md", '--8<-- "swing.html"')
    site.configure(markdown_extensions=["pymdownx.snippets"], plugins=[])
    assert site.build() == []
    assert "<math" in fragment
    assert fragment in site.text()
