"""Bytes as text, in each encoding that the manual names."""

import subprocess
import sys

import pytest

from kb.support.decoding import SAMPLE_BYTES, decode

WESTERN = [
    "é.\n",
    "n\né\n",
    "price\n€5\n£6\n",
    "1. e4 e5 ½-½\n ",
    "p(X) :- X =\\= 1, \\+ q([é|_]), !; *->@#$ ~~^^.\n",
    "a,b\n1,2\n" * 3000 + "é,ü\n",
]
OTHERS = ["名前,都市\n太郎,東京\n", "имя,город\nИван,Москва\n"]
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_with_or_without_a_mark(encoding, mark):
    for text in WESTERN + OTHERS:
        assert decode((mark + text).encode(encoding)) == text


def test_other_bytes_are_windows_1252():
    for text in WESTERN:
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_character_may_lie_across_the_end_of_the_sample(encoding):
    for length in (*range(SAMPLE_BYTES // 2 - 3, SAMPLE_BYTES // 2), SAMPLE_BYTES - 1):
        text = ("the cat sat\n" * SAMPLE_BYTES)[:length] + "😀 and more\n"
        assert decode(text.encode(encoding)) == text


def test_a_mark_holds_against_any_mess():
    text = "~^\x01¤§¶\x02" * 9
    assert decode(text.encode("utf-16")) == text


def test_utf8_needs_no_library():
    program = (
        "import sys, kb.support.decoding, kb.support.did_you_mean;"
        "kb.support.decoding.decode('é'.encode());"
        "assert not {'charset_normalizer', 'difflib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
