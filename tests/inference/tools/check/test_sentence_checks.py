"""Mistakes in the sentences of comments are found at their place."""

import pytest

from inference import Engine
from kb.sources import Source

RULE = "p(I, A, Child, Amount) :- q(I, A, Child, Amount).\nq(1, 2, 3, 4).\n"


def findings(comment, clauses=RULE):
    found = Engine().check(Source("p.pl", f"\n{comment}\n{clauses}"))
    return [(each.code, each.source_line[each.place.column - 1 :][: each.width]) for each in found]


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("{Amont:money}", "did you mean Amount?"),
        ("{amount}", "did you mean Amount?"),
        ("{Amount:mony}", "did you mean money?"),
        ("{Amount:money(XYZZY)}", "not a currency"),
        ("{Amount:plural}", "plural(child, children)"),
        ("{Amount:number(x)}", "number(2)"),
        ("{Amount:date(}", "names no format"),
        ("{Amount:words(title)}", "title/2"),
        ("{Amount", "not closed"),
    ],
)
def test_a_bad_field_is_reported_and_does_no_harm(program, field, said):
    comment = f"% @reason You get {field} now."
    assert findings(comment) == [("bad_field", field)]
    loaded = program(f"{comment}\n{RULE}")
    assert [note.startswith("test.pl:1:19: ") and said in note for note in loaded.notes] == [True]
    assert loaded.engine.why("p(_, _, _, _)").text.startswith("You get ")


def test_a_bad_field_above_a_plain_fact_is_reported_on_loading(program):
    (note,) = program("a(0).\n%! b(N)\n%  It is {N}.\n%  @not It is not {M}.\nb(1). b(2).").notes
    assert note.startswith("test.pl:4:19: ")


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("I am sorry", "I"),
        ("Sorry. A dependant has Amount", "A"),
        ("A disabled child is owed Amount", "A"),
        ("Child Benefit is paid for Child", "Child"),
        ("I is more than A", None),
        ("A owes I to Child", None),
        ("A and I are equal", None),
        ("Child gets Amount Euros", None),
        ("I am sorry. A dependant has {Amount}", None),
    ],
)
def test_an_ordinary_word_that_would_be_filled_in_is_reported(sentence, word):
    assert findings(f"% @reason {sentence}.") == [("bare_name", word)] * bool(word)


def test_a_parameter_that_braces_leave_unfilled_is_reported():
    comment = "%! pay(Person, Amount)\n%  Person gets {Amount:money}."
    assert findings(comment, "pay(al, 1).") == [("bare_name", "Person")]
