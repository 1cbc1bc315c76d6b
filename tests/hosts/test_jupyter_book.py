"""Real builds with the plugin for Jupyter Book 2. ``test_site_builders.py`` has its exports."""

import json
import re

from hosting import attempt, cache_entries, myst_project, run, write_files

FILES = {
    "week/page.md": """\
        # Week

        See [](#good) and [](#bad).

        :::{pendulum}
        ---
        label: good
        duration: 1
        loop: false
        caption: "1. *Fine* <script>x</script> # 'it' is"
        ---
        :::

        ```{dynamics}
        :name: bad

        start x = 1
        x'' = -k x

        ```

        ```{include} ../parts/part.md
        ```

        The end.
        """,
    "parts/part.md": """\
        ```{dynamics}
        :file: law.txt
        :duration: 4
        ```

        ```{pendulum}
        :lenght: 2
        ```
        """,
    "week/law.txt": "start x = 1\nx'' = -4 x\n",
}


def nodes(tree, kind):
    found = [tree] if tree["type"] == kind else []
    return found + [node for child in tree.get("children", []) for node in nodes(child, kind)]


def text(tree):
    return "".join(node["value"] for node in nodes(tree, "text"))


def test_a_page_with_mistakes_is_reported_and_kept(tmp_path):
    with_node = myst_project(tmp_path, "week/page.md")
    write_files(tmp_path, FILES)
    run("sphinx-pendulum setup jupyter-book", tmp_path)
    build = f"{with_node} jupyter book build --site"
    status, log = attempt(build, tmp_path)
    assert status == 0
    errors = re.findall(r"⛔.*?(\S+\.md:\d+):? (\w+):", log)
    assert errors == [("week/page.md:18", "dynamics"), ("../parts/part.md:6", "pendulum")]
    assert log.count("⛔") == 2

    tree = json.loads((tmp_path / "_build/site/content/index.json").read_text("utf-8"))["mdast"]
    good, bad, included, _ = nodes(tree, "container")
    assert [text(one).split() for one in nodes(tree, "crossReference")] == [
        ["Figure", "1"],
        ["Figure", "2"],
    ]
    assert text(nodes(good, "caption")[0]).endswith("1. Fine <script>x</script> # ‘it’ is")
    assert text(nodes(good, "emphasis")[0]) == "Fine"
    assert '"k" at character 8' in text(bad)
    (image,) = nodes(included, "image")
    assert "<animate" in (tmp_path / f"_build/site/public{image['url']}").read_text("utf-8")
    assert "x\xa0=\xa01" in text(tree)
    assert text(tree).endswith("The end.")
    assert not nodes(tree, "html")

    entries = cache_entries(tmp_path)
    status, log = attempt(f"{build} --strict", tmp_path)
    assert status != 0
    assert "Site has 2 errors" in log
    assert cache_entries(tmp_path) == entries
