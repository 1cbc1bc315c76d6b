"""Files open in every encoding of the manual, and those that are not Unicode get advice."""

import pytest

from sphinx_pendulum._decoding import decode
from sphinx_pendulum._options.source import Source

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
BODY = 'anchor top\nmass bob at=(1, 0) label="%s"\nrod top bob\n'
TABLE = "t (s),%s (m)\n0,1.25\n0.05,0.5\n0.1,-0.25\n"


def read(folder, options, **files):
    """The source of a mechanism, after it has read those files from the folder."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
    source = Source("mechanism", tuple(options.items()))
    return source.with_file_read(folder.joinpath).with_data_read(folder.joinpath)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "text",
    [BODY % "“Bär” – 5 €", TABLE % "Länge", "a'' = -a\nstart a = 30°\n", "t (s);a (°)\n0;1\n1;2\n"],
)
def test_short_western_files_keep_every_letter(text, encoding, line_end):
    decoded = decode(text.replace("\n", line_end).encode(encoding))
    assert (decoded.text, decoded.is_unicode) == (text, encoding != "cp1252")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("word", ["bob", "Груз", "θ″", "時間"])
def test_unicode_files_get_no_advice(tmp_path, word, encoding):
    files = {"rig": (BODY % word).encode(encoding), "lab": (TABLE % word).encode(encoding)}
    source = read(tmp_path, {"file": "rig", "data": "lab"}, **files)
    assert (source.body, source.data_file.content) == (BODY % word, TABLE % word)
    assert source.advice == ()


@pytest.mark.parametrize("symbols", ["Ω", "θ√a", "mm·min⁻¹", "√üa½−"])
def test_utf_8_with_many_symbols_is_not_taken_for_a_code_page(symbols):
    text = f"let a = 3 {symbols}\nx'' = -a x\n"
    assert decode(text.encode()).text == text


def test_a_charset_that_the_text_names_is_not_believed():
    text = "# coding: cp1252\n" + BODY % "Bär"
    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    ("options", "subject"),
    [({"file": "old"}, "file"), ({"vary": "file = new; old"}, "file"), ({"data": "old"}, "data")],
)
def test_a_cyrillic_code_page_gets_advice(tmp_path, options, subject):
    text = BODY % "Груз"
    (advice,) = read(tmp_path, options, old=text.encode("cp1251"), new=text.encode()).advice
    assert advice.kind == "advice"
    assert str(advice) == (
        f'{subject}: "old" is not Unicode, so it was read as Windows-1252, which garbles all but'
        " Western European letters. Save it as UTF-8."
    )


@pytest.mark.parametrize(
    ("word", "encoding"), [("für", "cp850"), ("síť", "cp1250"), ("時間、角度", "cp932")]
)
def test_bytes_that_windows_1252_lacks_leave_the_numbers_readable(tmp_path, word, encoding):
    source = read(tmp_path, {"data": "lab"}, lab=(TABLE % word).encode(encoding))
    assert source.data_file.content.splitlines()[-3:] == TABLE.splitlines()[1:]
    assert "read as ISO-8859-1" in str(source.advice[0])
