"""Files as people save them."""

import codecs

import pytest

from kb.sources import MissingSource, open_source

TEXT = "% Familie\nparent(josé, 'Zoë Müller').\nsays(ann, \"ça va\").\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "latin-1"),
    ],
)
def test_every_encoding_gives_the_same_text(tmp_path, mark, encoding, line_end):
    path = tmp_path / "family.pl"
    path.write_bytes(mark + TEXT.replace("\n", line_end).encode(encoding))
    assert open_source(path).text == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("é.\n".encode() + "'€é'.\n".encode("cp1252"), "é.\n'€é'.\n"),
        ("a.\n".encode("utf-8-sig") * 2, "a.\na.\n"),
        (b"a.\r\n\x1a", "a.\n"),
        (b"", ""),
    ],
)
def test_files_from_mixed_and_old_editors_load(tmp_path, data, text):
    (tmp_path / "old.pro").write_bytes(data)
    assert open_source("old.pro", relative_to=tmp_path).text == text


def test_a_file_wins_over_a_bundled_rule_set(tmp_path):
    assert open_source("family", relative_to=tmp_path).label == "hornbook:family.pl"
    (tmp_path / "family.pl").write_text("mine.")
    assert open_source("family", relative_to=tmp_path).text == "mine."


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("polcy.pl", "did you mean policy.pl?"),
        ("nowhere/policy.pl", "there is no folder"),
        (".", "it is a folder"),
        ("", "not a file name"),
        ("report.pl", "it is a PDF document"),
        ("damaged.pl", "line 2 has a NUL character"),
    ],
)
def test_a_source_that_cannot_be_read_names_the_cause(tmp_path, name, cause):
    (tmp_path / "policy.pl").write_text("a.")
    (tmp_path / "report.pl").write_text("%PDF-1.7")
    (tmp_path / "damaged.pl").write_text(f"{'a. ' * 20}\nb\0.")
    with pytest.raises(MissingSource) as caught:
        open_source(name, relative_to=tmp_path)
    assert cause in str(caught.value)


@pytest.mark.parametrize(("word", "encoding"), [("город", "cp1251"), ("πόλις", "cp1253")])
def test_a_one_byte_encoding_is_named_or_refused(word, encoding, tmp_path):
    path = tmp_path / "towns.pl"
    path.write_text(f"% {word}\ntown('{word}').", encoding)
    with pytest.raises(MissingSource, match=r"line 2 is neither UTF-8 .* :- encoding"):
        open_source(path)
    path.write_text(f":- encoding({encoding}).\ntown('{word}').", encoding)
    assert word in open_source(path).text


def test_western_words_need_no_encoding(tmp_path):
    text = "words('hääyö', 'São João', 'þúð', '¿Qué?', '£5', 'm³')."
    (tmp_path / "words.pl").write_text(text, "cp1252")
    assert open_source(tmp_path / "words.pl").text == text
