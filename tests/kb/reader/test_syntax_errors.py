"""Each syntax error names its place, its cause and a remedy."""

import pytest

from kb.diagnostics import Diagnostic, SourceError
from kb.reader import Syntax, read_sentences, read_term
from kb.sources import Source


def errors(text):
    items = read_sentences(Source("family.pl", text), Syntax())
    return [item for item in items if isinstance(item, Diagnostic)]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause", "remedy"),
    [
        ("man (al).", 1, 4, "space between man and its bracket", "remove it"),
        ("city(‘Oslo’).", 1, 6, "‘ is a curly quote", "straight quote '"),
        ("city(“Oslo”).", 1, 6, "“ is a curly quote", 'straight quote "'),
        ("man(al)\nman(cy).", 1, 8, "full stop is missing", "add ."),
        ("man(al) % first.\nman(cy).", 1, 8, "full stop is missing", "add ."),
        ("man(al)", 1, 8, "full stop is missing", "add ."),
        ("advice(go for a walk).", 1, 8, "several words need quotes", "'go for a walk'"),
        ("Man(al).", 1, 1, "Man is a variable", "write man or 'Man'"),
        ("p :- q(X)\n  r(X).", 1, 10, "a comma or a full stop", "add ,"),
        ("p :- q,\nr :- s.", 2, 3, "second :-", "full stop"),
        ("p :- q, .", 1, 7, "nothing follows this comma", "remove it"),
        ("p :- X <= 3.", 1, 8, "no operator <=", "=<"),
        ("p :- X != 3.", 1, 8, "no operator !=", "\\="),
        ("p :- X => 3.", 1, 8, "=> cannot follow", ">="),
        ("p :- X=-1.", 1, 7, "=- is not an operator", "spaces"),
        ("p :- a = b = c.", 1, 12, "= cannot follow =", "brackets"),
        ("p :- if a then b.", 1, 6, "no if and then", "->"),
        ("p :- X #= 1.", 1, 8, "library(clpfd)", "is/2"),
        ("al likes bo.", 1, 4, "likes is not an operator", "likes(al, bo)"),
        ("p(X :- q.", 1, 2, "never closed", "add )"),
        ("p([a, b).", 1, 8, "does not match", "]"),
        ("p(a)).", 1, 5, "closes nothing", "remove it"),
        ("p([a|b, c]).", 1, 7, "rest of the list", "[A, B | Rest]"),
        ("city(st. louis).", 1, 8, "before its brackets are closed", "quotes"),
        ("a(1).b(2).", 1, 5, "only before a space", "add a space"),
        ("a(1)..", 1, 5, "part of the symbol", "just one"),
        ("a('it's').", 1, 6, "apostrophe", "'it''s'"),
        ("a(o'brien).", 1, 4, "apostrophe", "'o''brien'"),
        ("a('abc).\nb('d').", 1, 3, "not closed", "closing '"),
        ("a('C:\\dir').", 1, 6, "escape", "\\\\"),
        ("a(3rd).", 1, 3, "starts with a digit", "'3rd'"),
        ("a(1e999).", 1, 3, "too large", "correct it"),
        ("a(x\u200b).", 1, 4, "zero width space", "remove it"),
        ("\x1b[1ma.", 1, 1, "colour code", "without colours"),
        ("/* remark\na.", 1, 1, "comment is never closed", "*/"),
        ("# don't\na.", 1, 1, "does not start a comment", "%"),
        ("p(point{x: 1}).", 1, 3, "no dicts", "pairs"),
        ("p(_{x: 1}).", 1, 3, "no dicts", "pairs"),
        ("p(D, D.name).", 1, 6, "no dicts", "pairs"),
        ("p(D, D.get(name)).", 1, 6, "no dicts", "pairs"),
        ("p({|html(X)||<b>it's. |}).", 1, 3, "no quasi quotations", "double quotes"),
        ("0'\n", 1, 3, "full stop is missing", "add ."),  # found by fuzzing: it had no caret
    ],
)
def test_one_mistake_gets_one_error(text, line, column, cause, remedy):
    (error,) = errors(text)
    heading, _, carets = str(error).split("\n")
    assert heading.startswith(f"family.pl:{line}:{column}: ")
    assert cause in heading
    assert carets.index("^") == len("1 | ") + column - 1
    assert remedy in carets


def test_an_error_shows_its_line():
    assert str(errors("ok.\nman (al).")[0]) == (
        "family.pl:2:4: there is a space between man and its bracket\n"
        "2 | man (al).\n"
        "  |    ^ remove it"
    )


def test_all_errors_of_a_file_show_at_once():
    text = "a (1).\nok.\nb('x).\nc(‘y’).\nd(1)\ne('\\q')\nf('\\z').\n// g\nh(x y).\nok.\n"
    assert [error.place.line for error in errors(text)] == [1, 3, 4, 5, 6, 7, 8, 9]


def test_the_caret_allows_for_tabs_and_wide_characters():
    _, shown, carets = str(errors("\t猫(a b).")[0]).split("\n")
    assert shown == "1 |     猫(a b)."
    assert carets.startswith("  |        ^^^ ")


def test_a_long_line_is_cut_down_to_the_mistake():
    _, shown, carets = str(errors(f"f({'a, ' * 5000}b c, {'a, ' * 5000}z).")[0]).split("\n")
    assert len(shown) < 120
    assert shown[carets.index("^") :].startswith("b c")


@pytest.mark.parametrize(
    ("goal", "cause"),
    [("", "nothing to read"), ("a. b.", "more text after"), ("f(a", "never closed")],
)
def test_a_goal_that_is_not_one_term_is_refused(goal, cause):
    with pytest.raises(SourceError, match=cause) as caught:
        read_term(goal, Syntax())
    assert caught.value.diagnostics[0].remedy
