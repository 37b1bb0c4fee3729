"""Doc comments."""

import pytest

from kb.doc_comments import read_clause_words, read_docs
from kb.templates import fill_sentence


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        (
            ["%! uncle(?Uncle, ?Child)", "%  Uncle is an uncle. More."],
            [("uncle", 2, "Uncle is an uncle")],
        ),
        (
            ["%% sum(+List:list(int), -Sum) is det.", "% Adds\xa0up", "% List."],
            [("sum", 2, "Adds up List")],
        ),
        (["%! a(X)", "%! b", "%  Shared."], [("a", 1, "Shared"), ("b", 0, "Shared")]),
        (["%! noun(-Tree)//", "%  A noun."], [("noun", 3, "A noun")]),
        (["%% Banner", "% A remark."], []),
    ],
)
def test_mode_lines_give_docs(comments, expected):
    assert [(doc.name, doc.arity, doc.sentence) for doc in read_docs(comments)] == expected


def test_a_reason_runs_on_over_indented_lines():
    comments = ["% @reason Who is", "%   too young.", "% A remark."]
    assert read_clause_words(comments) == ("Who is too young", None, False)
    assert read_clause_words(["% A remark."]) == (None, None, False)


@pytest.mark.parametrize(
    ("tags", "of_predicate", "of_clause"),
    [
        (["%  @not X is", "%    no adult.", "%  @not No."], ("X is no adult", "No"), None),
        (["% @not X is young."], (), "X is young"),
        (["%  @not No.", "%  @reason X is old.", "%  @not X is young."], ("No",), "X is young"),
    ],
)
def test_a_negative_form_belongs_to_the_predicate_or_the_clause(tags, of_predicate, of_clause):
    comments = ["%! adult(X)", "%  X is an adult.", *tags]
    assert read_docs(comments)[0].negatives == of_predicate
    assert read_clause_words(comments).negative == of_clause


def test_a_sentence_with_braces_fills_in_only_those():
    values = {"I": "1", "A": "al"}
    assert fill_sentence("I owe {A} {I:money}, {B}", values) == "I owe al 1, {B}"
    assert fill_sentence("A is in {a}", values) == "al is in {a}"


def test_only_whole_words_are_filled():
    assert fill_sentence("Child of Childless", {"Child": "al"}) == "al of Childless"
