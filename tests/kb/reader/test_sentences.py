"""What the reader gives beside the term."""

import subprocess
import sys
from fractions import Fraction

import pytest

from kb.operators import OperatorError, Operators
from kb.reader import Syntax, diagnose, locate, read_number, read_sentences, read_term, sentence_end
from kb.sources import Source
from kb.terms import Compound, String, compound


def terms(text):
    return [sentence.term for sentence in read_sentences(Source("f.pl", text), Syntax())]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a. b.", ["a", "b"]),
        ("a.% remark", ["a"]),
        ("#!/usr/bin/env swipl\na.", ["a"]),
        ("a.\nend_of_file.\nnot ' Prolog", ["a"]),
        ("/* old /* older */ */ a. /* see *.pl */ b.", ["a", "b"]),
        ("/* see rules/*.pl */ a. /* more */ b.", ["a", "b"]),
        ("f(). 0. []. ''.", [compound("f"), 0, [], ""]),
        ("\n% nothing\n", []),
    ],
)
def test_a_file_is_cut_into_sentences(text, expected):
    assert terms(text) == expected


def test_a_sentence_knows_its_place_comments_and_singletons():
    source = Source("f.pl", "a.\n% kin\n  gp(A, C) :- par(A, Mid), /* x */ par(Mdi, C, _Any, _).")
    sentence = list(read_sentences(source, Syntax()))[1]
    assert str(sentence.place) == "f.pl:3:3"
    assert sentence.comments == ("% kin", "/* x */")
    assert sentence.names == ("A", "C", "Mid", "Mdi", "_Any", "_")
    assert list(sentence.variables) == ["A", "C", "Mid", "Mdi", "_Any"]
    assert sentence.singletons == ("Mid", "Mdi")


def test_syntax_can_change_between_sentences():
    syntax = Syntax()
    sentences = read_sentences(Source("f.pl", 'f("a"). f("a"). al likes "bo".'), syntax)
    assert next(sentences).term == compound("f", String("a"))
    syntax.double_quotes = "codes"
    assert next(sentences).term == compound("f", [97])
    syntax.double_quotes = "atom"
    syntax.operators.define(700, "xfx", "likes")
    assert next(sentences).term == compound("likes", "al", "bo")
    assert "likes" not in Operators().uses


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ((1201, "xfx", "a"), "priority"),
        ((200, "yfy", "a"), "kind"),
        ((200, "xfy", ","), "modify"),
        ((200, "xfy", "|"), "create"),
    ],
)
def test_a_bad_operator_is_refused(definition, reason):
    with pytest.raises(OperatorError) as caught:
        Operators().define(*definition)
    assert caught.value.reason == reason


def test_a_subterm_is_found_in_its_source():
    source = Source("f.pl", "a.\ngp(A, C) :-\n    parnet(A, B), B > C.")
    sentence = list(read_sentences(source, Syntax()))[1]

    def named(name):
        return lambda term: isinstance(term, Compound) and term.functor == name

    place, width = locate(source, sentence, named(">"))
    assert (place.line, place.column, width) == (3, 21, 1)
    assert str(diagnose(source, sentence, named("parnet"), "unknown", remedy="parent?")) == (
        "f.pl:3:5: unknown\n3 |     parnet(A, B), B > C.\n  |     ^^^^^^ parent?"
    )


@pytest.mark.parametrize(
    ("text", "end"), [("a. b.", 2), ("f('a. b'", None), ("X = 1.5", None), ("0'. .", 5)]
)
def test_the_end_of_a_sentence_is_found(text, end):
    assert sentence_end(text) == end


@pytest.mark.parametrize(
    ("text", "number"),
    [("+1", 1), ("-0x1F", -31), ("0'a", 97), ("2r6", Fraction(1, 3)), ("1e3", 1000.0)]
    + [(text, None) for text in ("", "-", "--1", "1.", "1a", "1r0")],
)
def test_a_number_is_read_alone(text, number):
    assert repr(read_number(text)) == repr(number)


def test_a_goal_needs_no_full_stop():
    assert read_term("a, b % remark", Syntax()).term == compound(",", "a", "b")


def test_sound_rules_are_read_without_loading_lark():
    script = (
        "import sys; from kb.reader import Syntax, read_term;"
        "read_term('p([X|_]) :- (q(X) -> {a} ; b).', Syntax()); sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
