"""The directives in a real Pelican site."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import soup

SETTINGS = """
from sphinx_pendulum import register_docutils
register_docutils(defaults={"duration": 1})
TIMEZONE, SITEURL, RELATIVE_URLS, THEME = "UTC", "https://example.org", True, "simple"
"""
FIGURE = ".. double-pendulum:: chaotic\n   :explanation: full\n\n   The caption.\n\n"
WORDS = [f"word{number}" for number in range(60)]
ARTICLES = {
    "leading": f"\n{FIGURE}{' '.join(WORDS)}",
    "short": f"\nBefore `that <{{filename}}leading.rst>`_.\n\n{FIGURE}{FIGURE}After.",
    "alone": "\n.. spring-mass::\n   :alt: A block & a spring\n",
    "own": f":summary: My words.\n\n{FIGURE}",
    "shown": f":summary:\n   .. spring-mass::\n\n{FIGURE}",
    "warned": "\nKept.\n\n.. spring-mass::\n   :language: tlh\n",
    "wrong": "\nKept too.\n\n.. mechanism::\n   :file: absent.txt\n",
}


def pelican(folder, articles, *flags, settings=""):
    """Builds a site of those articles, and returns the finished process."""
    (folder / "content").mkdir()
    (folder / "pelicanconf.py").write_text(SETTINGS + settings)
    for name, text in articles.items():
        (folder / f"content/{name}.rst").write_text(
            f"{name}\n#######\n\n:date: 2026-01-01\n{text}\n"
        )
    command = [sys.executable, "-m", "pelican", "content", "--log-handler", "plain", *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def page(folder, name):
    """Returns a parsed page of the built site."""
    return soup((folder / f"output/{name}.html").read_text("utf-8"))


def summaries(folder):
    """Returns the summary of each article on the front page, by its title."""
    articles = page(folder, "index").select("article")
    return {article.h2.text: article.section for article in articles}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Returns the folder of a site with all the ARTICLES, and the log of its build."""
    folder = tmp_path_factory.mktemp("pelican")
    result = pelican(folder, ARTICLES)
    assert result.returncode == 0, result.stderr
    return folder, result.stdout + result.stderr


def test_a_warning_reaches_the_author_and_the_article_stays(site):
    folder, log = site
    assert "warned.rst:8: spring-mass: language: there is no catalog for" in log
    assert len(page(folder, "warned").select(".pendulum-player")) == 1


def test_a_mistake_reaches_the_author_and_leaves_a_notice(site):
    folder, log = site
    assert "wrong.rst:8: mechanism: file:" in log
    article = page(folder, "wrong").article
    assert "Kept too." in article.text
    assert "cannot be read at absent.txt" in article.select_one(".pendulum-notice").text


def test_summaries_hold_the_authors_words_only(site):
    folder, _ = site
    texts = {name: " ".join(part.text.split()) for name, part in summaries(folder).items()}
    del texts["shown"]
    assert texts == {
        "leading": " ".join([*WORDS[:50], "…"]),
        "short": "Before that. After.",
        "alone": "A block & a spring",
        "own": "My words.",
        "warned": "Kept.",
        "wrong": "Kept too.",
    }
    assert summaries(folder)["short"].a["href"] == "./leading.html"
    feed = ElementTree.parse(folder / "output/feeds/all.atom.xml")
    in_feed = [soup(summary.text).text.strip() for summary in feed.iterfind(".//{*}summary")]
    assert texts["leading"] in in_feed


def test_whatever_shows_figures_has_their_stylesheet_once(site):
    folder, _ = site
    parts = page(folder, "short").body, page(folder, "shown").body, summaries(folder)["shown"]
    counts = [(len(part.select(".pendulum-player")), len(part.select("style"))) for part in parts]
    assert counts == [(2, 1), (1, 1), (1, 1)]


def test_the_sites_own_limits_apply(tmp_path):
    settings = "SUMMARY_MAX_LENGTH, SUMMARY_MAX_PARAGRAPHS = None, 1\n"
    settings += "CACHE_CONTENT, CONTENT_CACHING_LAYER = True, 'generator'\n"
    result = pelican(tmp_path, {"a": ARTICLES["leading"]}, "--fatal", "warnings", settings=settings)
    assert result.returncode == 0, result.stderr
    assert summaries(tmp_path)["a"].text.split() == WORDS


def test_fatal_warnings_stop_the_build(tmp_path):
    result = pelican(tmp_path, {"a": ARTICLES["warned"]}, "--fatal", "warnings")
    assert result.returncode == 1
    assert "there is no catalog" in result.stdout + result.stderr
