"""Each check finds its mistake, at its place, and leaves correct programs alone."""

import io
from pathlib import Path

import pytest

from inference import Engine, PrologError
from inference.tools.check.checker import CODES, check_program
from inference.tools.check.load_warnings import MAX_WARNINGS
from kb.sources import Source

FACTS = "par(a, b). par(a, c). man(a). woman(b). wed(a, b). age(a, 3). edge(a, b).\n"

# The code, the text under the caret, a part of what is said, and the program.
MISTAKES = [
    ("bad_field", "{Y}", "names no variable", "% @reason {Y} is a man.\np(X) :- man(X)."),
    ("bare_name", "I", "braces", "% @reason I am sorry.\np(I) :- man(I)."),
    (
        "double_count",
        "aggregate_all",
        "distinct",
        "d(X) :- man(X). d(X) :- wed(X, _). n(N) :- aggregate_all(count, d(_), N).",
    ),
    ("date_as_arithmetic", "2008-01-01", "date(2008, 1, 1)", "p(Born) :- Born < 2008-01-01."),
    ("impossible_date", "date", "30 days", "p(Born) :- Born < date(2008, 4, 31)."),
    ("unknown_predicate", "parr", "par/2", "p(X) :- parr(X, _)."),
    ("unknown_predicate", "par", "par/2", "p(X) :- par(X)."),
    ("unknown_predicate", "zebra", "dynamic zebra/0", "p :- \\+ zebra."),
    ("unknown_predicate", "mann", "man/1", "p(L) :- findall(X, mann(X), L)."),
    ("unknown_predicate", "mann", "man/1", "p(L) :- setof(X, Y^(par(X, Y), mann(X)), L)."),
    ("unknown_predicate", "par", "par/1", "p(L) :- maplist(par, L)."),
    ("unknown_predicate", "mann", "man/1", "p(L) :- maplist([X]>>mann(X), L)."),
    ("unknown_predicate", "mann", "man/1", "p(L) :- maplist(\\X^mann(X), L)."),
    ("unknown_predicate", "par", "par/1", "p(X) :- apply(par, [X])."),
    ("unknown_predicate", "nuon", "noun/2", "s --> [the], nuon. noun --> [cat]."),
    ("unknown_predicate", "nuon", "noun/2", "p(L) :- phrase(([a], nuon), L). noun --> [cat]."),
    ("unknown_predicate", "mann", "man/1", "s(X) --> [X], { mann(X) }."),
    ("unknown_predicate", "mann", "man/1", "p(X), mann(X) => true."),
    ("unknown_predicate", "mann", "man/1", ":- meta_predicate t(1). t(_). p :- t(mann)."),
    ("unknown_predicate", "mian", "main/0", ":- initialization(mian). main :- nl."),
    ("unknown_predicate", "mann", "man/1", ":- begin_tests(u). test(t) :- mann(a). :- end_tests."),
    ("unknown_predicate", "gone", "gone/0", "p(X) :- assertz(X). q :- p(here), here, gone."),
    ("singleton", "Mdi", "did you mean Mid?", "gp(A, C) :- par(A, Mid), par(Mdi, C)."),
    ("singleton", "Chlid", "Child?", "p(Child) :- man(Child), par(_, Chlid)."),
    ("singleton", "T", "_T", "first(H, [H|T])."),
    ("singleton", "Bob", "bob", "p(X) :- par(X, Bob)."),
    ("singleton", "X", "_X", "s(X) --> [a]."),
    ("variable_in_fact", "Al", "al or 'Al'", "king(Al)."),
    ("variable_in_fact", "Oslo", "oslo or 'Oslo'", "trip([bergen, Oslo])."),
    ("directive_as_fact", "consult", ":-", "consult(more)."),
    ("directive_as_fact", "use_module", ":-", "use_module(library(lists))."),
    ("directive_as_fact", "table", ":-", "table p/1."),
    ("directive_as_fact", "module", ":-", "module(m, [p/1])."),
    ("equals_for_is", "=", "Y is", "next(X, Y) :- Y = X + 1."),
    ("equals_for_is", "=", "Y is", "next(X, Y) :- Y = X+1."),
    ("equals_for_is", "=", "Y is", "back(X, Y) :- Y = X - 1."),
    ("equals_for_is", "=", "S is", "big(A, B) :- S = A+B, S > 3."),
    ("equals_for_is", "=", "S is", "add(A, B, S) :- S = A+B. p :- add(1, 2, S), S == 3."),
    ("equals_for_is", "=", "S is", "sum([], 0). sum([H|T], S) :- sum(T, R), S = H+R."),
    ("equals_for_is", "=", "M is", "down(0). down(N) :- M = N-1, down(M)."),
    ("equals_for_is", "=", "=:=", "even(N) :- N mod 2 = 0."),
    ("equals_for_is", "=", "cannot change", "up(N) :- N = N + 1."),
    ("early_test", "\\==", "dif/2", "s(X, Y) :- X \\== Y, par(P, X), par(P, Y)."),
    ("early_test", "\\+", "after man/1", "free(X) :- \\+ wed(X, _), man(X)."),
    ("early_test", "not", "X is", "p :- not(wed(X, _)), man(X)."),
    ("early_test", "\\=", "P is", "p(X) :- man(X), P \\= X, par(P, _)."),
    ("early_test", "\\+", "X is", "f(X) :- \\+ wed(X, _), man(X). p(L) :- findall(X, f(X), L)."),
    ("early_test", "\\+", "X is", "%! f(-X)\nf(X) :- \\+ wed(X, _), man(X). p :- f(a)."),
    ("early_test", "\\+", "X is", "f(X) :- \\+ wed(X, _), kid(X). kid(X) :- par(_, X)."),
    ("early_test", "\\+", "X is", "p(L) :- findall(X, (\\+ wed(X, _), man(X)), L)."),
    ("early_test", "\\+", "X is", "f(X) :- \\+ wed(X, _), man(X). p(X) :- f(X), age(X, _)."),
    ("self_relation", "par", "X \\= Y", "sib(X, Y) :- par(P, X), par(P, Y)."),
    ("self_relation", "par", "X and Y", "bro(X, Y) :- man(X), par(P, X), par(P, Y)."),
    ("self_relation", "g", "same", "c(X, Y) :- g(G, X), g(G, Y). g(A, B) :- par(A, B)."),
    ("scattered", "p", "discontiguous p/1", "p(1). q(1). p(2). q(2, 2). p(3)."),
    ("duplicate", "p", "line 2", "p(1).\np(1)."),
    ("duplicate", "p", "line 2", "p(X) :- man(X).\np(Y) :- man(Y)."),
    ("unreachable", "k", "line 2", "k(_, _) :- !.\nk(a, b)."),
    ("unreachable", "k", "line 2", "k([_|_]) :- write(a), !, fail.\nk([X]) :- man(X)."),
    ("unreachable", "k", "line 2", "k(_) => true.\nk(a) => fail."),
    ("empty_goal", "p", "no rule concludes p/0", ":- dynamic p/0.\n:- goal(p).\nq(X) :- man(X)."),
    ("impossible_answer", "c", "did you mean red?",
     ':- askable(c(_), "Colour?", one_of([red])).\np :- c(rde).'),
    ("early_test", "\\+", "move it",
     ":- use_module(library(forward)).\n\\+ woman(R), man(R) ==> odd(R)."),
    ("unknown_code", "singelton", "singleton?", "% hornbook: ignore singelton\np."),
]  # fmt: skip

CORRECT = [
    "rev([], A, A). rev([H|T], A, R) :- rev(T, [H|A], R).",
    "join(A-B, B-C, A-C). same(X, X). any(_). some(_Thing).",
    "max(X, Y, X) :- X >= Y, !. max(_, Y, Y).",
    "p(X, L) :- apply(man, [X]), apply(age(X), L), maplist(apply(man), L).",
    "k(X, X) :- !. k(_, _).",
    "k(1) :- !. k(1.0) :- !. k(_).",
    "k(G) :- G, !. k(_).",
    "k(X) :- ( man(X), ! ; true ). k(b).",
    "neg(G) :- call(G), !, fail. neg(_).",
    "k(X), X > 1 => true. k(_) => fail.",
    "all :- man(X), write(X), nl, fail. all.",
    "ok(X) :- \\+ wed(X, _), man(X). p(X) :- par(X, _), ok(X).",
    "ok(X) :- \\+ wed(X, _), man(X). p(X) :- ok(X). main :- p(a).",
    "%! ok(+Who)\nok(Who) :- \\+ wed(Who, _), man(Who).",
    "%! ok(+Who, -W)\nok(Who, W) :- \\+ wed(Who, _), par(Who, W).",
    "add(X) :- \\+ known(X), assertz(known(X)).",
    "go(A, A, _). go(A, B, Seen) :- A \\== B, edge(A, C), \\+ member(C, Seen), go(C, B, [C|Seen]).",
    "del(_, [], []). del(X, [H|T], [H|R]) :- X \\= H, del(X, T, R).",
    "p(X) :- man(X), ( \\+ par(X, _) -> woman(X) ; true ).",
    "p :- ( \\+ man(X), nl ; woman(X) ).",
    "p(X) :- \\+ \\+ man(X), woman(X).",
    "p :- \\+ (par(X, _), man(X)), \\+ (par(_, X), woman(X)).",
    "p :- \\+ (par(X, Y), man(X), man(Y)), par(_, Y), woman(X).",
    "p(L) :- forall(man(X), \\+ woman(X)), findall(Y, (par(_, Y), \\+ man(Y)), L).",
    "p(L) :- maplist([X]>>(\\+ woman(X), man(X)), L).",
    "p(X) :- man(X), \\+ par(X, C), findall(C, woman(C), _).",
    "s --> [X], { X \\= a }, t(X). s --> [X|_], { \\+ man(X) }, t(X). t(_) --> [].",
    "p(M) :- M:get(X), X \\== a, man(X).",
    "f(X) :- \\+ wed(X, _), man(X). p(L) :- include([X]>>f(X), L, _), include(f, L, _).",
    "p(X, Y) :- dif(X, Y), par(P, X), par(P, Y).",
    "p(X, Y) :- par(P, X), par(P, Y), X @< Y.",
    "p(X, Y) :- man(X), woman(Y), par(P, X), par(P, Y).",
    "same_age(X, Y) :- age(X, A), age(Y, A).",
    "even(A, B) :- size(A, N), size(B, N). size([], 0). size([_|T], s(N)) :- size(T, N).",
    "pair(X, Y) :- man(X), man(Y).",
    "older(X, Y) :- age(X, A), age(Y, B), A > B.",
    "kin(X, Y) :- par(P, X), par(P, Y). sib(X, Y) :- kin(X, Y), X \\= Y.",
    "sum(A, B, X) :- X = A+B.",
    "parts(X, A, B) :- X = A+B.",
    "p(X) :- X = A+1, write(A).",
    "one(K, P) :- P = K-1. pi(N, I) :- I = N/2.",
    "d(x, 1). d(U+V, D) :- d(U, A), d(V, B), D = A+B. d(U*U, D) :- D = 2*U.",
    "simple(E, X) :- E = X+0.",
    "p(X, V) :- E = X+1, V is E.",
    "p :- X = 1+2, write(X).",
    "right(X, Y, P) :- X < 8, X1 is X+1, P = X1/Y.",
    "s --> [a], t, \\+ [b], !, { nl }, call(t), \"c\". t --> [] | t, [d]. u, [a] --> t.",
    "p(L, S) :- foldl([X, A, B]>>(B is A+X), L, 0, S), maplist({S}/[Y]>>par(Y), L, _).",
    "p(L) :- maplist(par(a), L), aggregate_all(count, man(_), _), lists:append(_, _, L).",
    "p(M, G) :- M:foo, call(G, 1), G.",
    ":- dynamic seen/1, n/1. p :- seen(_), n(_). n(1). m(1). n(1).",
    ":- discontiguous p/1. p(1). q. p(2).",
    ":- table r/2. r(X, Y) :- r(X, Z), edge(Z, Y). r(X, Y) :- edge(X, Y).",
    "p :- retractall(n(_)), n(_). q :- asserta((r(X) :- man(X))), r(_).",
    "p :- maplist(assertz, [seen(a)]), seen(_).",
    "p(X) :- F =.. [likes, X], assertz(F). q :- likes(_).",
    "p :- current_predicate(hook/0), hook.",
    "p :- catch(hook, error(existence_error(_, _), _), true).",
    "p :- consult(data), row(_).",
    ":- set_prolog_flag(unknown, fail). p :- hook.",
    ":- op(700, xfx, likes), op(200, xfy, and). a likes b and c. p(X) :- X likes _.",
    ":- if(current_prolog_flag(bounded, true)). p :- gone. :- else. p. :- endif.",
    "table(oak). module(maths, 3). include(tax).",
    "consult(doctor). see(Who) :- consult(Who).",
    "findall(_, _). p :- findall(no_goal, _). forall(_, _). q :- forall(data, data).",
    ":- begin_tests(u). test(a) :- !. h. test(b, true(X == 1)) :- h, X = 1. :- end_tests(u).",
    "p(X). % hornbook: ignore variable_in_fact",
    "% hornbook: ignore singleton, unknown_predicate\n% Why.\np(X) :- gone.",
    "p(X) :-\n  gone. % hornbook: ignore",
    "p(X) :- nl.\n% hornbook: ignore-file singleton",
    ":- style_check(-singleton). p(X). :- style_check(-discontiguous). q. p(1).",
    ":- no_style_check(all). p(X). q. p(1).",
]  # fmt: skip


def check(text):
    return check_program(Engine().runtime, [Source("t.pl", FACTS + text)])


def warnings_on_loading(*texts):
    notes = []
    Engine(*(Source(f"{n}.pl", text) for n, text in enumerate(texts)), notify=notes.append)
    return notes


@pytest.mark.parametrize(("code", "marked", "said", "text"), MISTAKES)
def test_a_mistake_is_found_at_its_place(code, marked, said, text):
    (found,) = check(text)
    assert found.code == code
    assert found.source_line[found.place.column - 1 :][: found.width] == marked
    assert found.remedy
    assert said in f"{found.message} {found.remedy}"


@pytest.mark.parametrize("text", CORRECT)
def test_a_correct_program_is_quiet(text):
    assert list(map(str, check(text))) == []
    assert warnings_on_loading(FACTS + text) == []


def test_a_variable_that_the_reason_names_is_used():
    clause = "p(X, Note) :- man(X)."
    assert [each.code for each in check(clause)] == ["singleton"]
    assert check(f"% @reason X is a man, says Note.\n{clause}") == []


def test_every_code_has_a_case_and_is_in_the_manual():
    manual = (Path(__file__).parents[4] / "docs/language/checks.md").read_text(encoding="utf-8")
    assert {case[0] for case in MISTAKES} == set(CODES)
    assert [code for code in CODES if f"`{code}`" not in manual] == []


@pytest.mark.parametrize(
    "text",
    [
        "p(X). % hornbook: ignore variable_in_fact\nq(X).",
        "% hornbook: ignore duplicate\nq(X).",
        ":- style_check(-singleton). p(X). :- style_check(+singleton).\nq(X).",
    ],
)
def test_silence_reaches_no_further_than_it_says(text):
    assert [each.source_line for each in check(text)] == ["q(X)."]


def test_a_syntax_error_hides_no_finding_and_causes_none():
    found = check("boy (al).\np(X) :- boy(X), gone(Y).")
    assert [(each.place.line, each.severity) for each in found] == [
        (2, "error"),
        (3, "warning"),
        (3, "warning"),
    ]


def test_deep_terms_are_checked_without_recursion():
    deep = "+".join(["Z"] * 5000)
    assert check(f"p(X, Y) :- par(X, {deep}), par(Y, {deep}).") == []


def test_loading_warns_of_likely_bugs_and_not_of_style():
    notes = warnings_on_loading(FACTS + "man(a). s(X, Y) :- par(P, X), par(P, Y). p(X) :- gone.")
    assert [note.split("\n")[0].split(": ")[-1] for note in notes] == [
        "X is used only once",
        "unknown predicate gone/0",
    ]


def test_a_predicate_may_come_from_a_later_source():
    assert warnings_on_loading("p(X) :- q(X).", "q(1).") == []


def test_an_earlier_load_may_assert_what_a_later_one_calls():
    notes = []
    engine = Engine(Source("a.pl", "note(X) :- assertz(seen(X))."), notify=notes.append)
    engine.load(Source("b.pl", "p :- seen(_)."))
    assert notes == []


def test_python_may_define_what_is_missing_so_only_near_misses_are_told():
    errors = io.StringIO()
    Engine(Source("t.pl", FACTS + "p(X) :- weather(X), mann(X)."), stderr=errors)
    assert "mann/1" in errors.getvalue()
    assert "weather/1" not in errors.getvalue()


def test_loading_gives_only_so_many_warnings():
    notes = warnings_on_loading("p(X, 1).\n" * 100)
    assert len(notes) == MAX_WARNINGS + 1
    assert "hornbook check" in notes[-1]


def test_no_bundled_name_is_suggested_that_differs_in_both_name_and_arity():
    with pytest.raises(PrologError) as raised:
        next(Engine().ask("man(al)"))
    assert "main/0" not in str(raised.value)


def test_an_unknown_predicate_under_why_has_the_place_of_its_call():
    engine = Engine(Source("t.pl", "a.\nother :- b.\np :- a, b."), notify=lambda _: None)
    with pytest.raises(PrologError, match=r"t\.pl:\d:\d+: unknown predicate b/0"):
        engine.why("p")
    with pytest.raises(PrologError, match=r"^unknown predicate b/0"):
        engine.why("b")


def test_a_fact_is_no_directive_if_no_file_could_have_its_name(tmp_path):
    source = Source("t.pl", f"include({'a' * 300}).", tmp_path / "t.pl")
    assert check_program(Engine().runtime, [source]) == []
