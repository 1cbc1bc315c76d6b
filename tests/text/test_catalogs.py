import re
from functools import cache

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
from sphinx_pendulum._text.own_catalogs import RETIRED, placeholders, read_own_catalogs
from sphinx_pendulum._text.po_files import read_po_file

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


@cache
def shipped(language):
    return {key: message for key, message, _ in read_po_file(SHIPPED / language / CATALOG).entries}


def own_catalogs(folder, content):
    (folder / "cs" / CATALOG).parent.mkdir(parents=True)
    (folder / "cs" / CATALOG).write_bytes(content)
    return read_own_catalogs([folder])


def own_translator(folder, content):
    own = own_catalogs(folder, content)
    assert own.problems == []
    return find_translator("cs", own.by_language)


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
    own = read_own_catalogs([RELEASED])
    catalogs = own.by_language
    english = shipped("en")
    assert own.problems == []
    assert not RETIRED & set(english)
    for key, message in catalogs["nl"].items():
        assert set(placeholders(message)) == set(placeholders(english[key]))
    keys = {key for key, _, _ in read_po_file(RELEASED / "nl" / CATALOG).entries}
    assert len(catalogs["nl"]) + len(RETIRED & keys) + 5 == len(keys)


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


HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=%s\\n"\n\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("charset", "word"),
    [("windows-1250", "Síť"), ("KOI8-R", "Груз"), ("Shift_JIS", "表示"), ("ISO-8859-1", "Größe")],
)
def test_a_declared_charset_is_read_without_advice(tmp_path, charset, word, line_end):
    text = f'# {word}\n{HEADER % charset}msgid "setup"\nmsgstr "{word}"\n'
    say = own_translator(tmp_path, text.replace("\n", line_end).encode(charset))
    assert say("setup") == word


@pytest.mark.parametrize("header", ["", HEADER % "UTF-8", HEADER % "CHARSET"])
def test_a_catalog_that_hides_its_legacy_charset_gets_advice(tmp_path, header):
    own = own_catalogs(tmp_path, f'{header}msgid "setup"\nmsgstr "Größe – €"'.encode("cp1252"))
    (advice,) = own.problems
    assert own.by_language["cs"] == {"setup": "Größe – €"}
    assert advice.kind == "advice"
    assert "sphinx_pendulum.po is not Unicode, so it was read as Windows-1252" in str(advice)


@pytest.mark.parametrize("charset", ["ASCII", "hex", "nonsense"])
def test_a_charset_that_cannot_be_right_is_a_warning(tmp_path, charset):
    text = f'{HEADER % charset}msgid "setup"\nmsgstr "Größe"'
    (problem,) = own_catalogs(tmp_path, text.encode("cp1252")).problems
    assert problem.kind == "language"
    assert problem.message.endswith("Save it as UTF-8.")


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


def test_a_copy_of_a_shipped_catalog_has_no_problems(tmp_path):
    for language in available_languages():
        say = own_translator(tmp_path / language, (SHIPPED / language / CATALOG).read_bytes())
        assert say.own[0].keys() == shipped(language).keys()


@pytest.mark.parametrize("language", available_languages())
def test_every_message_that_counts_has_plural_forms(language):
    for key, message in shipped(language).items():
        counts = {"count", "periods", "skipped"} & {*placeholders(message)}
        is_plural = isinstance(shipped("en")[key], Plural)
        assert isinstance(message, Plural) == is_plural >= bool(counts), key


@pytest.mark.parametrize(
    "field",
    [
        "Language: ",
        "Language: Czech (formal)",
        "PO-Revision-Date: 29.12.2026",
        "POT-Creation-Date: ",
        "PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
        "Plural-Forms: ",
    ],
)
def test_no_field_of_the_header_rejects_a_catalog(tmp_path, field):
    """With no rule of its own, a catalog gets that of its language."""
    content = re.sub(r"Plural-Forms.*;", field, CZECH % "UTF-8")
    say = own_translator(tmp_path, content.encode())
    springs = [say("mechanism.count-spring", count=count) for count in (1, 3, 5)]
    assert springs == ["1 pružina", "3 pružiny", "5 pružin"]


def test_a_problem_keeps_its_line_below_a_long_header(tmp_path):
    (tmp_path / "cs" / CATALOG).parent.mkdir(parents=True)
    content = (CZECH % "UTF-8").replace('"language.name"', '"language.nam"')
    (tmp_path / "cs" / CATALOG).write_text(content, encoding="utf-8")
    (problem,) = read_own_catalogs([tmp_path]).problems
    assert '.po:7: "language.nam" is not a message' in str(problem)


def test_german_has_one_word_for_a_mode():
    modes = [key for key, text in shipped("en").items() if re.search(r"\bmodes?\b", str(text))]
    assert len(modes) >= 10
    assert [key for key in modes if "Eigenschwingung" not in str(shipped("de")[key])] == []
