"""Interviews, as Python holds them."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import pytest

from hornbook import BadAnswer, Engine, HornbookError, PrologError, SourceError, UsageError
from inference.tools.check.checker import check_program
from kb.sources import Source
from repl.cli import main

ASKABLES = """\
:- askable(has(_), "Has ~w?").
:- askable(colour(_), "Colour?", one_of([black, white, dark_red])).
:- askable(age(_, _), "Age of ~w?", number(0, 120)).
:- askable(name(_), "Name?", text).
:- askable(shows(_, _), "Does ~w show ~w?").
:- use_module(library(certainty)).
"""
U = None


@pytest.fixture(scope="module")
def shared():
    return Engine(Source("askables.pl", ASKABLES), notify=lambda _: None)


@pytest.fixture
def over(shared):
    """Return an engine with some rules in place of the last."""

    def load(rules):
        shared.load(Source("rules.pl", rules))
        return shared

    return load


def conduct(interview, answers):
    """Give the answers in order, and return the questions."""
    asked = []
    for value in answers:
        asked.append(interview.question.text)
        interview.unknown() if value is U else interview.answer(value)
    assert interview.question is None
    return " ".join(asked)


def outcome(interview):
    return [each.written for each in interview.conclusions] + [
        f"{each.written} if {' '.join(map(str, each.hangs_on))}" for each in interview.undecided
    ]


# fmt: off
CASES = [
    ("p(1) :- has(a), has(b). p(2) :- has(a), has(c).", [True, False, True],
     "Has a? Has b? Has c?", ["p(2)"]),
    ("p(1) :- colour(white). p(2) :- colour(black).", ["black"], "Colour?", ["p(2)"]),
    ("p(1) :- colour(green).", [], "", []),
    ("p(X) :- member(X, [al, bo]), age(X, A), A > 17, shows(X, id).", [9, 40, True],
     "Age of al? Age of bo? Does bo show id?", ["p(bo)"]),
    ("p(N) :- name(N).", ["X). halt"], "Name?", ["p('X). halt')"]),
    # Only what the proof needs.
    ("q :- has(a). q :- has(b). p(1) :- q, has(c).", [True, False], "Has a? Has c?", []),
    ("p(1) :- has(a). p(1) :- has(b).", [True], "Has a?", ["p(1)"]),
    ("p(1) :- has(a). p(2) :- q, r. q :- has(b). r :- has(a).", [False], "Has a?", []),
    ("has(a). has(b) :- has(c). colour(white). p(1) :- has(a), has(b), \\+ colour(black).",
     [True], "Has c?", ["p(1)"]),
    ("has(a). p(X) :- colour(X) ; member(X, [a]), has(X).", ["white"], "Colour?",
     ["p(white)", "p(a)"]),
    ("shows(X, Y) :- shows(Y, X). p(1) :- shows(a, b).", [True], "Does b show a?", ["p(1)"]),
    ("p(1) cf 0.5 :- has(a). p(1) cf -0.5 :- has(b).", [False], "Has a?", []),
    ("has(a) cf 0.5 :- has(b). p(1) :- has(a).", [False, True], "Has b? Has a?", ["p(1)"]),
    ("p(1) :- catch(has(a), _, true).", [False], "Has a?", []),
    # Unknown is not no.
    ("p(1) :- \\+ has(a), has(b).", [U], "Has a?", ["p(1) if Has a?"]),
    ("p(1) :- \\+ (has(a), has(b)).", [U, False], "Has a? Has b?", ["p(1)"]),
    ("p(1) :- has(a), !. p(2).", [U], "Has a?", ["p(1) if Has a?", "p(2) if Has a?"]),
    ("q :- has(a), !. q :- has(b). p(1) :- q.", [U, True], "Has a? Has b?", ["p(1)"]),
    ("p(1) :- has(a), has(b), !. p(2).", [U, False], "Has a? Has b?", ["p(2)"]),
    ("p(X) :- age(al, A), ( A > 17 -> X = adult ; X = child ).", [U], "Age of al?",
     ["p(adult) if Age of al?", "p(child) if Age of al?"]),
    ("p(N) :- aggregate_all(count, (member(X, [a, b]), has(X)), N).", [U, True], "Has a? Has b?",
     ["p(_) if Has a?"]),
    ("p(1) :- forall(member(X, [a, b]), has(X)).", [U, False], "Has a? Has b?", []),
    (":- dynamic seen/0.\nq :- has(a), assertz(seen), fail. q. p(1) :- q, \\+ seen.", [U],
     "Has a?", ["p(1) if Has a?"]),
    ("q(N) :- has(N), M is N + 1, q(M). p(1) :- q(0).", [U], "Has 0?", ["p(1) if Has 0?"]),
    ("q cf 0.9 :- has(a). p(1) cf 0.5 :- \\+ q.", [U], "Has a?", ["p(1) if Has a?"]),
    ("p(1) cf 0.5 :- has(a). p(1) cf -0.9 :- has(b).", [True, U], "Has a? Has b?", ["p(1)"]),
    ("p(1) :- \\+ has(a).", [0.1], "Has a?", ["p(1) if Has a?"]),
    # What holds either way is concluded.
    ("p(1) :- aggregate_all(count, (member(X, [a, b]), has(X)), N), N > 0.", [U, True],
     "Has a? Has b?", ["p(1)"]),
    ("p(1) :- has(a). p(1) :- \\+ has(a).", [U], "Has a?", ["p(1)"]),
    ("p(1) :- \\+ (age(al, A), A > 60, A < 18).", [U], "Age of al?", ["p(1)"]),
    # A search that an unknown answer makes endless, or that meets an error.
    ("p(1) :- has(a), between(1, inf, X), X < 0.", [U], "Has a?", ["p(1) if Has a?"]),
    ("p(1) :- has(a), X is foo + 1, X > 1. p(2).", [U], "Has a?", ["p(2)", "p(1) if Has a?"]),
    # A rule that is given up takes no evidence with it, and leaves none behind.
    ("q cf 0.5. q cf 0.5 :- has(b). p(1) cf 0.9 :- q, fail. p(2) cf 0.1.", [], "", []),
    ("q cf 0.5 :- has(b). p(1) :- q, fail. p(2) :- q.", [True], "Has b?", ["p(2)"]),
    # Recursion that would loop.
    ("e(a, b). e(a, c). r(b). r(c). r(X) :- e(X, Y), has(Y), r(Y). p(1) :- r(a).",
     [True], "Has b?", ["p(1)"]),
    (":- table q/0.\nq :- r. r :- q. r :- has(a). p(1) :- q.", [U], "Has a?", ["p(1) if Has a?"]),
    ("e(a, b). e(b, c). e(c, a). r(a). r(Y) :- r(X), e(X, Y), has(Y). p(X) :- r(X).",
     [True, U], "Has b? Has c?", ["p(a)", "p(b)", "p(c) if Has c?"]),
    ("q :- r. r :- q. r :- has(a). p(1) :- \\+ q.", [False], "Has a?", ["p(1)"]),
]
# fmt: on


@pytest.mark.parametrize(("rules", "answers", "questions", "expected"), CASES)
def test_what_is_asked_and_concluded(over, rules, answers, questions, expected):
    interview = over(rules).interview("p(_)")
    assert conduct(interview, answers) == questions
    assert outcome(interview) == expected


@pytest.mark.parametrize(
    ("about", "given", "value"),
    [
        ("has(a)", " Yes ", True),
        ("has(a)", "0", False),
        ("has(a)", "yes 0.6", 0.6),
        ("has(a)", "no, 60%", -0.6),
        ("colour", "Dark Red", "dark_red"),
        ("age(al, _)", "40.0", 40),
        ("age(al, _)", Decimal("1.5"), Fraction(3, 2)),
        ("name", "unknown", "unknown"),
        *[("has(a)", bad, BadAnswer) for bad in ("maybe", 2, "", "no -1", float("nan"), [])],
        *[("age(al, _)", bad, BadAnswer) for bad in (121, "1e999", "inf", True, "1,5", "9" * 5000)],
        ("colour", "green", BadAnswer),
        ("name", "  ", BadAnswer),
    ],
)
def test_what_counts_as_an_answer(shared, about, given, value):
    question = shared.interview("true").question_about(about)
    if value is BadAnswer:
        with pytest.raises(BadAnswer, match=question.wanted):
            question.read(given)
    else:
        assert repr(question.read(given)) == repr(value)


def test_back_what_if_and_a_bad_answer(over):
    interview = over("p(1) :- has(a), colour(black). p(2) :- \\+ has(a), has(b).").interview("p(_)")
    assert interview.back() is None
    with pytest.raises(BadAnswer):
        interview.answer("black")
    conduct(interview, [True, "white"])
    with pytest.raises(UsageError, match="over"):
        interview.answer(True)
    assert interview.back() == interview.question
    interview.answer("black")
    other = interview.what_if("has(a)", False)
    assert conduct(other, [True]) == "Has b?"
    assert (outcome(interview), outcome(other)) == (["p(1)"], ["p(2)"])


def test_a_question_knows_the_rules_that_need_it(over):
    rules = "%! q\n%  It is furry.\nq :- has(fur).\n% @reason It is a cat\np(cat) cf 1 :- \\+ q."
    why = over(rules).interview("p(_)").question.why
    assert [(e.text, e.source) for e in why] == [
        ("It is furry", "rules.pl:3"),
        ("It is a cat", "rules.pl:5"),
    ]


def test_proofs_and_why_nots_cite_the_answers(over):
    engine = over("p(1) :- has(a), \\+ has(b). p(2) :- has(c), colour(white). p(3) :- has(d).")
    answers = {"has(a)": 0.9, "has(b)": -0.7, "colour": "black", "has(d)": None}
    interview = engine.interview("p(_)", answers=answers)
    (conclusion,) = interview.conclusions
    assert conclusion.to_json() == {"conclusion": "p(1)", "certainty": 0.7}
    assert [(each.kind, each.text) for each in conclusion.proof.because] == [
        ("told", "Has a? yes, with certainty 0.9"),
        ("told", "Has b? no, with certainty 0.7"),
    ]
    assert [e.text for e in interview.why_not("p(2)").because] == [
        "Has c? not asked",
        "Colour? black",
    ]
    assert "Has d? unknown" in str(interview.why_not("p(3)"))
    assert interview.why_not("p(1)")


def test_a_why_not_opens_with_the_answers_that_stand_in_the_way(over):
    engine = over("p(1) :- has(a), has(b), colour(white).")
    opening = engine.interview("p(_)", answers={"has(a)": False, "colour": "black"}).why_not("p(1)")
    assert "the answer to “Has a?” is no" in opening.text
    assert "Has b?" not in opening.text


def test_many_unknown_branches_do_not_multiply(over):
    body = ", ".join(f"( has({n}) -> true ; true )" for n in range(30))
    interview = over(f"p(1) :- {body}.").interview("p(_)")
    conduct(interview, [U] * 30)
    assert outcome(interview) == ["p(1)"]


def test_a_reason_has_its_values_when_the_proof_is_unsure(over):
    rules = "% @reason Aged N\np(1) :- has(a), age(al, N).\n"
    rules += "% @reason Aged N\np(_, _) cf 1 :- p(1), N = 3."
    answers = {"has(a)": 0.5, "age(al, _)": 7}
    proof = over(rules).interview("p(1, 1)", answers=answers).conclusions[0].proof
    assert [e.text for e in proof.nodes() if e.text.startswith("Aged")] == ["Aged 3", "Aged 7"]


def test_answers_survive_their_file(over):
    engine = over("p(N) :- has('A b'), \\+ has(c), name(N), age(N, A), A > 1, colour(_).")
    interview = engine.interview("p(_)", answers="yes(has(unused)). no(colour(white)).")
    conduct(interview, [0.5, False, "O'Neil\n% é", 2.5, U])
    again = engine.interview("p(_)", answers=interview.to_text())
    assert (again.answers, again.to_text()) == (interview.answers, interview.to_text())
    assert engine.interview("\\+ colour(white)", answers=interview.to_text()).conclusions


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("yes(has(a)).\nno(has(a)).", ":2:1: this contradicts"),
        ("no(colour(black)).\nyes(colour(black)).", ":2:1: this contradicts"),
        ("\nyes(colour(green)).", ":2:1: the answer must be one of black"),
        ("yes(hass(a)).", r"(?s)nothing asks about hass\(a\).*did you mean has\(_\)"),
        ("yes(has(X)).", "has a variable"),
        ("yes(has(a), 7).", "at most 1"),
        ("\n:- halt.", ":2:1: this is not an answer"),
        ("yes(has(a)", ":1:"),
        ("% Hornbook answers, format 2\n", "newer"),
        ("nowhere.pl", "cannot find"),
        ("~nobody_at_all/seen.pl", "cannot find"),
    ],
)
def test_a_bad_answers_file_is_refused(shared, text, words):
    with pytest.raises(HornbookError, match=words):
        shared.interview("true", answers=text)


def test_effects_show_once_and_leave_nothing_behind(program):
    test = program(
        ASKABLES
        + """:- dynamic seen/1, fresh/0.
        fresh.
        p(N) :- retract(fresh), assertz(seen(1)), flag(n, N, N + 1), random(R), write(R), nl,
            setup_call_cleanup(true, has(a), write(done)), has(b),
            ( has(c) -> write(yes) ; write(no) )."""
    )
    interview = test.engine.interview("p(_)")
    conduct(interview, [True, True, U])
    assert outcome(interview) == ["p(0) if Has c?"]
    assert test.output.getvalue() == interview.output
    assert interview.output.splitlines()[1:] == ["done"]
    assert test.answers("fresh, \\+ seen(_), flag(n, N, N)") == ["0"]


def test_interviews_share_an_engine_and_no_answers(program):
    rules = ":- table q/1, best(max).\nq(X) :- member(X, [1, 2]), has(X).\nbest(X) :- q(X)."
    test = program(ASKABLES + rules)

    def hold(number):
        interview = test.engine.interview("best(_)")
        conduct(interview, [True, number % 2 == 1])
        return outcome(interview)

    assert test.answers("best(X)") == []
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(hold, range(20))] == [["best(1)"], ["best(2)"]] * 10
    assert test.answers("best(X)") == test.answers("q(X)") == []


def test_a_plain_query_counts_stated_facts_and_says_so_once(program):
    test = program(ASKABLES + "has(a). p(X) :- member(X, [a, b, c]), has(X).")
    assert test.answers("p(X)") == ["a"]
    assert ["hornbook interview" in note for note in test.notes] == [True]
    assert "an interview would ask: Has b?" in str(test.engine.why("has(b)"))


def test_forward_rules_see_only_stated_facts(program):
    rules = ":- use_module(library(forward)).\n:- dynamic go/0.\nhas(b).\n"
    test = program(
        ASKABLES + rules + "go, has(X) ==> got(X).\np(X) :- has(a), assertz(go), got(X)."
    )
    assert outcome(test.engine.interview("p(_)", answers={"has(a)": True})) == ["p(b)"]
    assert test.answers("got(X)") == []


def test_a_question_with_a_variable_is_an_error(over):
    with pytest.raises(HornbookError, match=r"rules.pl:2: cannot ask about has\(_\)"):
        _ = over("\np(X) :- has(X).").interview("p(_)").question


def test_a_rule_test_names_the_answer_that_it_lacks(over):
    engine = over("p(1) :- has(a), \\+ has(b).")
    assert [*engine.ask("interview(p(X), [yes(has(a)), otherwise(no)])")] == [{"X": 1}]
    with pytest.raises(PrologError, match=r"no answer is given for has\(b\)"):
        next(engine.ask("interview(p(X), [yes(has(a))])"))


def test_declarations_go_with_their_source(program):
    test = program(':- askable(a, "A?").\n:- goal(p).\np :- a.')
    assert test.engine.interview().question.text == "A?"
    test.engine.load(Source("test.pl", "a. p :- a."))
    assert outcome(test.engine.interview("p")) == ["p"]
    with pytest.raises(HornbookError, match="no goal"):
        test.engine.interview()


def test_a_programs_own_goal_and_askable_win(program):
    test = program("goal(X) :- write(X).\naskable(a, b).\n:- goal(here).\n:- askable(a, b).")
    assert (test.output.getvalue(), test.notes) == ("here", [])


@pytest.mark.parametrize(
    ("directive", "words"),
    [
        ('askable(a, "A ~w?")', "more gaps"),
        ('askable(a(_), "100~")', "cannot have ~"),
        ('askable(a, "A?", text)', "no place for the answer"),
        ('askable(a(_), "A?", one_of([Black]))', "no variables"),
        ('askable(a(_), "A?", number(5, 1))', "no number is from 5 to 1"),
        ('askable(a(_), "A?", menu)', "not a kind of answer"),
        ('askable(a/1, "A?")', "not a goal"),
        ("askable(a, 7)", "not a question"),
        ("goal(3)", "not a goal"),
    ],
)
def test_a_bad_declaration_stops_the_load(shared, directive, words):
    with pytest.raises(SourceError, match=f"bad.pl:2:.*{words}"):
        shared.load(Source("bad.pl", f"\n:- {directive}."))


@pytest.mark.parametrize(
    ("rules", "codes"),
    [
        (":- goal(p(_)).\np(1) cf 1 :- has(a), !.\nq cf 1.\np(1) cf 0.5 :- q, age(al, 3).", []),
        (':- forall(member(X, [a]), askable(b(X), "B?")).\np :- b(a).', []),
        (":- goal(p(_)).", ["unknown_predicate"]),
        (":- dynamic p/1.\n:- goal(p(_)).", ["empty_goal"]),
        ("p :- colour(blak) ; age(al, 200).", ["impossible_answer"] * 2),
        (':- askable(is_a(cat), "Cat?").\np :- is_a(cta).', ["impossible_answer"]),
        ("p cf 1.5.", ["load_error"]),
        ("p cf 0.5 :- hass(a).", ["unknown_predicate"]),
        ("p cf 0.5.\np cf 0.5.", ["duplicate"]),
        ("goal(p). p.", ["directive_as_fact"]),
    ],
)
def test_what_check_finds(rules, codes):
    found = check_program(Engine(safe=True).runtime, [Source("rules.pl", ASKABLES + rules)])
    assert [each.code for each in found] == codes


def test_the_car_advisers_tests_pass_and_use_every_rule(capsys):
    assert main(["test", "car"]) == 0
    assert "No test used" not in "".join(capsys.readouterr())
