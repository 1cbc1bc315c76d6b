import re

import pytest
from support import ROOT, pendulum, prose, soup, svg_texts

from sphinx_pendulum._text.catalog import (
    CATALOG,
    SHIPPED,
    Plural,
    available_languages,
    find_translator,
)
from sphinx_pendulum._text.numbers import number
from sphinx_pendulum._text.own_catalogs import RETIRED, placeholders, read_catalogs, read_entries

RELEASED = ROOT / "tests/released/0.1.0/locales"
CZECH = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=%s\\n"
"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n"

#| msgid "earlier"
msgid "language.name"
msgstr "Čeština"

#, fuzzy
msgid "setup"
msgstr "Nejisté"

msgid "mechanism.count-spring"
msgid_plural "mechanism.count-spring"
msgstr[0] "{count} pružina"
msgstr[1] "{count} pružiny"
msgstr[2] "{count} pružin"

#, fuzzy
#~| msgid "older"
#~ msgid "gone"
#~ msgstr "pryč"
"""


def shipped(language):
    return {key: message for key, message, _ in read_entries(SHIPPED / language / CATALOG)}


def own_translator(folder, content):
    (folder / "cs" / CATALOG).parent.mkdir(parents=True)
    (folder / "cs" / CATALOG).write_bytes(content)
    catalogs, problems = read_catalogs([folder])
    assert problems == []
    return find_translator("cs", catalogs)


@pytest.mark.parametrize("language", available_languages())
def test_catalog_has_every_key_and_placeholder(language):
    def of(messages):
        return {key: set(placeholders(message)) for key, message in messages.items()}

    assert of(shipped(language)) == of(shipped("en"))


@pytest.mark.parametrize("language", available_languages())
def test_the_compiled_catalog_is_current(language):
    translator = find_translator(language, {})
    for key, message in shipped(language).items():
        for count in (0, 1, 2):
            expected = message.form(count) if isinstance(message, Plural) else message
            assert translator.find(key, count) == expected, "run make catalogs"


def test_a_released_key_keeps_its_placeholders_or_is_retired():
    catalogs, problems = read_catalogs([RELEASED])
    english = shipped("en")
    assert problems == []
    assert not RETIRED & set(english)
    for key, message in catalogs["nl"].items():
        assert set(placeholders(message)) == set(placeholders(english[key]))
    assert len(catalogs["nl"]) + len(RETIRED) + 5 == len(read_entries(RELEASED / "nl" / CATALOG))


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("ISO-8859-2", "iso-8859-2"),
        ("windows-1250", "cp1250"),
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("ISO-8859-2", "utf-8"),
        ("CHARSET", "utf-8"),
    ],
)
def test_a_catalog_as_gettexts_tools_leave_it(tmp_path, declared, saved):
    say = own_translator(tmp_path, (CZECH % declared).replace("\n", "\r\n").encode(saved))
    assert (say("language.name"), say("setup")) == ("Čeština", "Setup:")
    springs = [say("mechanism.count-spring", count=count) for count in (1, 3, 5)]
    assert springs == ["1 pružina", "3 pružiny", "5 pružin"]


def test_half_of_a_released_pair_of_counts_leaves_the_other_in_english(tmp_path):
    say = own_translator(tmp_path, b'msgid "mechanism.many-rod"\nmsgstr "{count} tyce"')
    assert [say("mechanism.count-rod", count=count) for count in (1, 2)] == ["1 rod", "2 tyce"]


@pytest.mark.parametrize("language", available_languages())
def test_numbers_keep_the_decimal_point(language):
    figure = pendulum("gentle-swing", m1=1200.5, language=language, duration=0.5)
    text = " ".join([prose(figure), *svg_texts(figure), *map(str, shipped(language).values())])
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
