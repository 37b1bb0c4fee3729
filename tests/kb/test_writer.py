"""The writer's own options, and terms that are deeper than it recurses."""

import pytest

from kb.reader import Syntax, read_term
from kb.terms import Compound, String, Var, compound
from kb.writer import quote, write_term


def test_anonymous_variables_are_underscores_unless_named():
    first, second = Var("First"), Var("Second")
    term = compound("f", first, second)
    assert write_term(term) == "f(First,Second)"
    assert write_term(term, anonymous=True, names={second: "X"}) == "f(_,X)"


@pytest.mark.parametrize("levels", [49, 50, 51, 100, 101, 20_000])
@pytest.mark.parametrize(
    ("wrap", "before", "after"),
    [
        (lambda term: compound("f", term, "b"), "f(", ",b)"),
        (lambda term: [1, term, 2], "[1,", ",2]"),
        (lambda term: compound("-", term, -1), "", "- -1"),
        (lambda term: compound("^", "x", term), "x^", ""),
    ],
)
def test_a_deep_term_is_spelled_as_a_shallow_one(levels, wrap, before, after):
    term = "a"
    for _ in range(levels):
        term = wrap(term)
    assert write_term(term) == before * levels + "a" + after * levels


def test_a_subclass_of_str_is_an_atom():
    class Name(str):
        pass

    term = Compound(Name("f"), (Name("a b"), String(Name("c")), Var(Name("X"))))
    assert write_term(term, quoted=True) == "f('a b',\"c\",X)"


@pytest.mark.parametrize("text", ["it's", "a\\b", "line\n", "\x1b", "é\U000e0001"])
@pytest.mark.parametrize("unicode_escapes", [False, True])
def test_quoted_text_reads_back(text, unicode_escapes):
    assert read_term(quote(text, "'", unicode_escapes), Syntax()).term == text
