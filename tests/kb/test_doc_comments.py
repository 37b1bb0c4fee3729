"""Doc comments."""

import pytest

from kb.doc_comments import fill_sentence, read_docs, read_reason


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
    assert read_reason(["% @reason Who is", "%   too young.", "% A remark."]) == "Who is too young"
    assert read_reason(["% A remark."]) is None


def test_only_whole_words_are_filled():
    assert fill_sentence("Child of Childless", {"Child": "al"}) == "al of Childless"
