"""How a why-not reads where the program has doc comments."""

import re

import pytest

from inference import Engine

FACTS = """\
%! ok(?Person)
%  Person is accepted.
%  @not Person is refused.
%! age(?Person, ?Age)
%  Person is Age.
%! income(?Person, ?Amount)
%  {Person} earns {Amount:money(GBP)} a month.
%! rent(?Person, ?Amount)
%  The rent of Person is Amount.
%! status(?Person, ?Status)
%  The status of Person is Status.
%! began(?Person, ?Day)
%  Person began on Day.
%! parent(?Parent, ?Child)
%  Parent is a parent of Child.
%! father(?Father, ?Child)
%  Father is the father of Child.
%! likes(?Person, ?Drink)
%  Person likes Drink.
%! minor(?Person)
%  Person is a minor.
%! sibling(?Sibling, ?Person)
%  Sibling is a sibling of Person.
:- set_prolog_flag(decimals, exact).
age(ben, 17). age(kim, 3). age(lou, 19).
income(ben, 1300). rent(ben, 520). status(ben, separate). began(ben, date(2026, 3, 1)).
parent(ben, kim). parent(ben, lou). parent(lou, max). father(ben, kim). likes(ben, tea).
minor(Person) :- age(Person, Age), Age < 18.
sibling(Sibling, Person) :- parent(Parent, Person), parent(Parent, Sibling), Sibling \\== Person.
"""
CHILDREN = "(parent(P, K), minor(K))"
LEFT_OUT = "that counts kim, but leaves out lou (lou is 19, and must be less than 18)"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("age(P, A), A >= 18", "ben is 17, and must be at least 18"),
        ("age(P, A), 18 =< A", "ben is 17, and must be at least 18"),
        ("age(P, A), \\+ A < 18", "ben is 17, and must be at least 18"),
        ("age(P, A), between(18, 65, A)", "ben is 17, and must be from 18 to 65"),
        ("age(P, A), grown(A). grown(Years) :- Years > 20", "ben is 17, and must be more than 20"),
        (
            "income(P, I), I > 2000",
            "ben earns £1,300.00 a month, and that must be more than £2,000.00",
        ),
        (
            "income(P, I), rent(P, R), Most is I * 0.35, R =< Most",
            "the rent of ben is 520, and must be at most 455 "
            "(1300 × 0.35, where ben earns £1,300.00 a month)",
        ),
        (
            "rent(P, R), R * 12 < 6000",
            "the rent of ben is 520, and 520 × 12 is 6240, which must be less than 6000",
        ),
        (
            "began(P, D), D < date(2026, 1, 1)",
            "ben began on 2026-03-01, and that must be before 2026-01-01",
        ),
        ("status(P, S), S \\== separate", "the status of ben is separate, and must not be"),
        (
            "status(P, S), memberchk(S, [single, joint])",
            "the status of ben is separate, and must be single or joint",
        ),
        (
            "status(P, single). ok(P) :- status(P, joint)",
            "the status of ben is separate, and must be single or joint",
        ),
        (
            "status(P, joint), likes(P, tea). ok(P) :- status(P, separate), age(P, A), A > 60",
            "ben is 17, and must be more than 60",
        ),
        (
            "age(P, A), A > 60. ok(P) :- parent(_, P)",
            "it must be either that ben is more than 60 (it is 17), "
            "or that a parent of ben is known",
        ),
        ("\\+ minor(P)", "ben is a minor (ben is 17 and 17 is less than 18)"),
        (
            f"aggregate_all(count, {CHILDREN}, N), N >= 2",
            f"the count is 1, and must be at least 2: {LEFT_OUT}",
        ),
        (
            f"findall(K, {CHILDREN}, Ks), length(Ks, N), N >= 2",
            f"the count is 1, and must be at least 2: {LEFT_OUT}",
        ),
        (
            f"findall(K, {CHILDREN}, [_, _|_])",
            f"the count is 1, and must be at least 2: {LEFT_OUT}",
        ),
        (
            "aggregate_all(sum(A), (parent(P, K), minor(K), age(K, A)), S), S > 9",
            f"the total is 3, and must be more than 9: {LEFT_OUT}",
        ),
        (
            "father(P, K), age(K, A), wanted(P, W), A > W. wanted(P, 5) :- minor(P)",
            "kim is 3, and must be more than 5",
        ),
        (
            "father(P, K), age(K, A), wanted(P, Limit), Limit < A. wanted(P, 5) :- minor(P)",
            "kim is 3, and must be more than 5",
        ),
        (
            "status(P, S), wanted(S, W), age(P, A), W < A. wanted(separate, 20)",
            "ben is 17, and must be more than 20",
        ),
        (
            "status(max, S), memberchk(S, [single, joint]), minor(P)",
            "no status of max is known, and it must be single or joint",
        ),
        (
            "age(P, A), A > 60. ok(_) :- status(max, S), memberchk(S, [single, joint])",
            "it must be either that ben is more than 60 (it is 17), "
            "or that the status of max is single or joint (none is known)",
        ),
        ("forall(parent(P, K), minor(K))", "lou is 19, and must be less than 18"),
    ],
)
def test_the_opening_gives_the_reason(program, body, reason):
    why_not = program(f"{FACTS}ok(P) :- {body}.").engine.why("ok(ben)")
    assert why_not.text == f"ben is refused: {reason}"
    assert "anything" not in why_not.to_text()


def test_a_format_does_not_hide_the_difference(program):
    engine = program(f"{FACTS}ok(P) :- income(P, I), I >= 1300.001e0.").engine
    reason = "ben earns 1300 a month, and that must be at least 1300.001"
    assert engine.why("ok(ben)").text == f"ben is refused: {reason}"


def test_names_that_stand_side_by_side_in_the_facts_are_no_slip(program):
    likes = "likes(olly, tea). likes(holly, milk). likes(_, water). owns(dolly, cat)."
    engine = program(f"{FACTS}age(holly, 5). {likes}").engine
    assert engine.why("minor(olly)").note is None
    for slip in ("molly", "dolly"):
        assert engine.why(f"minor({slip})").note == "did you mean holly? holly is a minor"


def test_the_others_whom_a_rule_tried_are_named(program):
    engine = program(f"{FACTS}ok(P) :- parent(P, K), age(K, A), A > 30, minor(K).").engine
    assert engine.why("ok(ben)").note == "it also fails for lou"
    assert lines_of(engine.explain("ok(ben)", every=True)).count("└─ ✗ it also fails for lou") == 1
    assert "lou is 19, and must be more than 30" in engine.explain("ok(ben)", every=True).to_text()


@pytest.mark.parametrize("choice", ["parent(P, K), !", "once(parent(P, K))", "father(P, K)"])
def test_nobody_is_named_whom_a_rule_did_not_try(program, choice):
    engine = program(f"{FACTS}ok(P) :- {choice}, age(K, 30).").engine
    assert "lou" not in engine.explain("ok(ben)", every=True).to_text()


def test_an_empty_sum_says_what_there_is_none_of(program):
    engine = program(FACTS).engine
    assert engine.why("aggregate_all(sum(R), (parent(lou, K), rent(K, R)), _)").text == (
        "the total is 0: there is no case in which lou is a parent of some child "
        "and the rent of that child is known"
    )


def test_a_rule_s_own_denial_is_the_whole_reason(program):
    rule = "% @not You are {Age}, and we ask for 18.\nok(P) :- age(P, Age), Age >= 18."
    engine = program(FACTS + rule).engine
    assert engine.why("ok(ben)").text == "You are 17, and we ask for 18"
    assert engine.verdicts("ok(P)", each="P = ben")[0].reasons == [engine.why("ok(ben)").text]


def test_alternatives_are_shown_as_alternatives(program):
    engine = program(f"{FACTS}ok(P) :- age(P, A), A > 60. ok(P) :- likes(P, coffee).").engine
    ways = engine.why("ok(ben)").because
    assert [each.text for each in ways] == ["either ben is more than 60", "or ben likes coffee"]


@pytest.mark.parametrize(
    ("goal", "missing", "words"),
    [
        ("sibling(ben, kim)", ["parent(_, ben)"], "no parent of ben is known"),
        ("sibling(max, _)", [], "lou has no other known child"),
        ("sibling(kim, kim)", [], "kim cannot be their own sibling"),
        ("parent(kim, ben)", [], "kim is not known to be a parent of ben"),
        ("father(lou, kim)", [], "ben is the father of kim, so lou is not"),
        ("age(ben, 30)", [], "ben is 17, and must be 30"),
        ("likes(ben, coffee)", ["likes(ben, coffee)"], "no fact says that ben likes coffee"),
    ],
)
@pytest.mark.parametrize("every", [False, True])
def test_only_a_fact_that_could_be_is_offered(program, goal, missing, words, every):
    engine = program(FACTS).engine
    why_not = engine.explain(goal, every=every)
    assert [*map(why_not.wording.goal, why_not.missing)] == missing
    assert why_not.text.endswith(words)
    assert len({each.written for each in why_not.because}) == len(why_not.because)


def test_a_figure_that_hangs_on_a_blank_is_not_given_as_known(program, tmp_path):
    (tmp_path / "loans.csv").write_text("id,score,secured\nann,300,\nbo,700,yes\n")
    rules = f"""{FACTS}
        :- load_facts('{tmp_path / "loans.csv"}', loan, [key(id), columns([secured:boolean])]).
        least(false, 620). least(true, 560).
        ok(P) :- score(P, Score), secured(P, Secured), least(Secured, Least), Score >= Least.
    """
    why_not = program(rules).engine.why("ok(ann)")
    assert why_not.holds is False
    assert "620" not in str(why_not)
    assert "not checked" not in str(why_not)


def lines_of(explanation):
    """Return the lines of the text, without the places that they cite."""
    return [re.sub(r" +\S+:\d+$", "", line) for line in explanation.to_text().splitlines()]


@pytest.fixture(scope="module")
def family():
    return Engine("family", "relatives")


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("great_uncle(_, michael)", "no parent of leo is known"),
        ("full_sibling(_, alexey)", "alexey has no other known parent"),
    ],
)
def test_a_guess_is_not_blamed(family, goal, reason):
    assert lines_of(family.explain(goal, every=True))[-1].endswith(f"✗ {reason}")


def test_one_of_many_values_is_not_given_as_an_aside(family):
    assert "alexey" not in family.why("cousin(michael, michael)").to_text()


def test_a_need_with_no_one_in_it_reads_as_a_noun(family):
    assert family.why("sibling_in_law(leo, _)").because[0].text == "either a spouse is known"


@pytest.mark.parametrize("every", [False, True])
def test_a_chain_is_one_list_of_alternatives(family, every):
    assert lines_of(family.explain("ancestor(zed, dmitry)", every=every))[1:7] == [
        "├─ ✗ either zed is a parent of dmitry",
        "├─ ✗ or zed is a parent of peter",
        "│  └─ ✓ peter is the father of dmitry",
        "├─ ✗ or zed is a parent of leo",
        "│  └─ ✓ leo is the father of peter",
        "└─ ✗ or a parent of leo is known",
    ]


def test_an_undecided_test_has_no_tick_and_no_made_up_figure(program, tmp_path):
    (tmp_path / "kids.csv").write_text("kid,years\nk1,5\nk2,\n")
    rules = f"""{FACTS}
        :- load_facts('{tmp_path / "kids.csv"}', kid, [key(kid)]).
        young(K) :- years(K, Years), Months is Years * 12, 100 >= Months.
        ok(_) :- aggregate_all(count, young(_), Count), Count >= 2, 7 > 6.
    """
    text = program(rules).engine.why("ok(ben)").to_text()
    assert "? it is not known whether 100 is at least a value that depends on a blank" in text
    assert "? assuming values for the blanks, 2 is at least 2" in text
    assert "✓ 7 is more than 6" in text


SEXES = "male(al). male(bo). male(cy). female(di). female(em). female(flo). "
TWO_EACH = "male(al). male(bo). female(di). female(em). parent(al, di). parent(em, bo). "
SONS = "son(C, P) :- parent(P, C), male(C). daughter(C, P) :- parent(P, C), female(C). "


@pytest.mark.parametrize(
    ("facts", "is_offered"),
    [
        (SEXES + "parent(al, di). parent(em, bo).", False),
        (TWO_EACH + SONS, False),
        (SEXES, True),
        (TWO_EACH, True),
        (TWO_EACH + SONS.replace("daughter", "son"), True),
        (TWO_EACH + SONS + "male(em).", True),
        (SEXES + "parent(al, di). parent(em, bo). parent(zed, bo).", True),
    ],
)
def test_two_properties_are_opposites_only_by_a_sign(program, facts, is_offered):
    why_not = program(facts).engine.why("male(di)")
    assert bool(why_not.missing) is is_offered
    assert why_not.note == (None if is_offered else "what is known is female(di)")


@pytest.mark.parametrize(
    ("goal", "missing"),
    [
        ("sister(andrey, peter)", []),
        ("mother(leo, zed)", []),
        ("mother(_, peter)", ["mother(_, peter)"]),
        ("female(zed)", ["female(zed)"]),
    ],
)
@pytest.mark.parametrize("every", [False, True])
def test_a_man_is_not_offered_as_a_woman(family, goal, missing, every):
    why_not = family.explain(goal, every=every)
    assert [*map(why_not.wording.goal, why_not.missing)] == missing
    assert ("is male" in why_not.to_text()) is (not missing)


def test_a_rule_that_is_not_shown_suggests_nobody(family):
    assert family.explain("father(_, leo)", every=True).to_text() == "✗ no father of leo is known"
    assert family.explain("father(_, zed)", every=True).to_text() == "✗ no father of zed is known"
