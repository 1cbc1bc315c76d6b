import re

import pytest
from support import ROOT, pendulum, prose, soup, svg_texts

from sphinx_pendulum._text.catalog import PLACEHOLDER, _entries, _shipped, available_languages
from sphinx_pendulum._text.numbers import number


@pytest.mark.parametrize("language", available_languages())
def test_catalog_has_every_key_and_placeholder(language):
    def placeholders(messages):
        return {key: set(PLACEHOLDER.findall(text)) for key, text in messages.items()}

    assert placeholders(_shipped(language)) == placeholders(_shipped("en"))


@pytest.mark.parametrize("language", available_languages())
def test_babel_reads_the_same_messages(language):
    path = ROOT / f"sphinx_pendulum/_text/locale/{language}/LC_MESSAGES/sphinx_pendulum.po"
    assert _shipped(language) == {key: text for key, text, _ in _entries(path)}


@pytest.mark.parametrize("language", available_languages())
def test_numbers_keep_the_decimal_point(language):
    figure = pendulum("gentle-swing", m1=1200.5, language=language, duration=0.5)
    text = " ".join([prose(figure), *svg_texts(figure), *_shipped(language).values()])
    assert "9.81" in text
    assert "1200.5" in text
    assert not re.search(r"\d,\d", text)


def test_axes_and_alt_text_are_translated():
    figure = pendulum("chaotic", language="de", duration=1)
    assert "Winkel θ₁ (°)" in svg_texts(figure)
    assert soup(figure.html()).select_one("[role=img]")["aria-label"].startswith("Ein Doppelpendel")


def test_an_unknown_language_falls_back_with_a_warning():
    figure = pendulum("chaotic", language="tlh", duration=1)
    assert prose(figure).startswith("Chaotic")
    assert "tlh" in figure.warnings[0]


def test_number_formats():
    assert [number(v) for v in (-10.0, 0.125, 1200.0, -0.0)] == ["−10", "0.125", "1200", "0"]
    assert number(1.26e-11, 2) == "1.3\xa0×\xa010⁻¹¹"
    assert number(16.19, 3, down=True) == "16.1"
