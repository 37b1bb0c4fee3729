"""Huge terms are read and written without recursion, and deeper text is refused."""

import pytest

from kb.diagnostics import SourceError
from kb.listing import portray_clause
from kb.reader import Syntax, read_term
from kb.reader.tokens import MAX_NESTING
from kb.terms import Compound
from kb.writer import write_canonical, write_term

MILLION = 1_000_000
DEEP = 5000  # well past Python's limit on recursion


def test_a_list_of_a_million_is_written():
    assert write_term([7] * MILLION) == f"[{'7,' * (MILLION - 1)}7]"


def test_a_term_a_million_deep_is_written():
    term = "z"
    for _ in range(MILLION):
        term = Compound("s", (term,))
    assert write_term(term) == f"{'s(' * MILLION}z{')' * MILLION}"


@pytest.mark.parametrize(
    ("before", "after"),
    [("f(", ")"), ("[", "]"), ("{", "}"), ("[a|", "]"), ("\\+ ", ""), ("a,", ""), ("(", ";b)")],
)
def test_deep_text_is_read_and_listed(before, after):
    clause = read_term(f"h :- {before * DEEP}[]{after * DEEP}", Syntax()).term
    again = read_term(portray_clause(clause), Syntax()).term
    assert write_canonical(again) == write_canonical(clause)


def test_brackets_nest_up_to_the_limit():
    assert read_term(f"{'(' * MAX_NESTING}a{')' * MAX_NESTING}", Syntax()).term == "a"


def test_deeper_text_is_refused_where_it_passes_the_limit():
    with pytest.raises(SourceError, match=f"1:{MAX_NESTING + 1}: .* more than 100,000 deep"):
        read_term("[" * 10 * MILLION, Syntax())


def test_integers_pass_pythons_limit_on_digits():
    text = "1" + "0" * 9999 + "1"
    assert read_term(text, Syntax()).term == 10**10_000 + 1
    assert write_term(10**10_000 + 1) == text
