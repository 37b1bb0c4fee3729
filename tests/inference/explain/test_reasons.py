"""Which steps the views show, and how chains lie."""

import re

import pytest

from inference import Engine, Proof, Unknown
from kb.sources import Source
from kb.terms import Compound

POLICY = """
%! paid(?Person)
%  Person is paid.
paid(P) :- adult(P), X = P, region(X, R), memberchk(R, [north, south]), N is 1 + 1,
    reverse([P], Ps), all_old(Ps), rich(P), searched(P), \\+ barred(P), N > 1.
%! adult(?Person)
%  @working
adult(P) :- age(P, A), A >= 18, 7 > 6.
%! searched(?Person)
%  @hidden
searched(P) :- wealth(P, _), nickname(P, _).
%! age(?Person, ?Age)
%  Person is Age.
age(ann, 34).
all_old([]).
all_old([P|Ps]) :- age(P, A), A > 30, all_old(Ps).
rich(P) :- wealth(P, W), W > 5.
region(ann, north). wealth(ann, 9). nickname(ann, nan). barred(bob).
"""
DOCS = "%! above(A, B)\n%  A is above B.\n%! on(A, B)\n%  A is on B.\n"
RECURSIONS = ["on(A, C), above(C, B)", "above(A, C), on(C, B)"]


def lines(text):
    return [re.sub(r"^[├└│─ ]+|  +\S+$", "", line) for line in text.splitlines()]


def tower(height, recursion, docs=DOCS):
    facts = "".join(f"on({n}, {n + 1}).\n" for n in range(height))
    rules = f"{docs}above(A, B) :- on(A, B).\nabove(A, B) :- {recursion}.\n{facts}"
    return Engine(Source("t.pl", rules)).why(f"above(0, {height})")


def test_working_makes_way_for_reasons_and_nothing_undescribed_is_lost(program):
    proof = program(POLICY).engine.why("paid(ann)")
    assert lines(str(proof)) == [
        "ann is paid",
        "ann is 34",
        "34 is at least 18",
        "region(ann, north)",
        "north is one of north and south",
        "34 is more than 30",
        "rich(ann)",
        "wealth(ann, 9)",
        "9 is more than 5",
        "nothing shows barred(ann)",
        "2 is more than 1",
    ]
    for view in (proof.to_text, proof.to_html, proof.to_dot):
        for step in ("adult(ann)", "nickname(ann", "reverse(", "7 is more than 6"):
            assert (step in view(), step in view(steps=True)) == (False, True)
    assert "nickname" in str(proof.to_json())


def test_a_file_without_doc_comments_shows_every_step(program):
    engine = program(POLICY).engine
    engine.load(Source("plain.pl", "top(Y) :- X = ann, Y is 1 + 2, reverse([], _), paid(X)."))
    shown = lines(str(engine.why("top(_)")))
    assert shown[1:5] == ["ann is ann", "3 is 1 + 2", "reverse([], [])", "ann is paid"]
    assert "adult(ann)" not in shown


def test_a_comparison_that_a_reason_states_in_full_is_not_repeated(program):
    rules = "% @reason {X} is over 1,000.\np(X) :- X > 1000, X < 5000."
    shown = str(program(rules).engine.why("p(2000)"))
    assert lines(shown) == ["2000 is over 1,000", "2000 is less than 5000"]


def test_one_clause_can_be_working(program):
    rules = "%! p(X)\n%  X is p.\np(a).\n% @working\np(X) :- q(X).\nq(b).\nr :- p(a), p(b)."
    assert lines(str(program(rules).engine.why("r"))) == ["r", "a is p", "q(b)"]


@pytest.mark.parametrize("recursion", [*RECURSIONS, "above(A, C), above(C, B)"])
def test_a_chain_is_a_list_in_order(recursion):
    shown = str(tower(12, recursion))
    assert lines(shown)[1:] == [f"{n} is on {n + 1}" for n in range(12)]
    assert all(line[0] in "├└" for line in shown.splitlines()[1:])


@pytest.mark.parametrize("recursion", RECURSIONS)
@pytest.mark.parametrize("docs", [DOCS, ""])
def test_a_long_chain_stays_flat_and_is_folded_unless_all_is_asked_for(recursion, docs):
    proof = tower(1200, recursion, docs)
    whole, shown = proof.to_text(), proof.outline()
    assert len(re.findall(r"is on|on\(", whole)) == 1200
    assert len(re.findall(r"is above|above\(", whole)) == (1 if docs else 1200)
    assert max(len(re.match("[├└│─ ]*", line)[0]) for line in whole.splitlines()) <= 6
    assert shown.folded
    assert shown.text.count("\n") < 1000


def test_a_link_with_a_reason_of_its_own_keeps_its_line(program):
    rules = "len([], 0).\n% @reason H makes N.\nlen([H|T], N) :- len(T, M), N is M + 1."
    shown = lines(str(program(rules).engine.why("len([a, b, c, d], _)")))
    assert shown[2:5] == ["b makes 3", "c makes 2", "d makes 1"]


def test_text_looks_only_at_what_it_shows(program):
    wording, made = program(POLICY).engine.why("true").wording, []

    def endless(number, **marks):
        made.append(number)
        below = lambda: (endless(number + 1, **marks),)  # noqa: E731
        return Proof("rule", Compound(f"p{number}", (1,)), wording, None, below, **marks)

    assert len(endless(0).outline().folded) == 1
    assert len(made) < 20
    assert len(endless(0, is_working=True).outline().folded) == 1


def test_a_wide_step_is_folded_and_can_be_opened(program):
    wording = program("p.").engine.why("true").wording
    facts = tuple(Proof("fact", f"f{number}", wording) for number in range(1500))
    shown = Proof("rule", "top", wording, None, facts).outline()
    assert lines(shown.text)[-1] == "500 more …"
    assert lines(str(shown.folded[0]))[1:] == [f"f{number}" for number in range(1000, 1500)]


def test_an_undecided_goal_is_shown_as_such(program):
    wording = program(POLICY).engine.why("true").wording
    cell = Unknown("unknown", "age", wording, "a.csv:2", (), "the age of al is blank")
    root = Unknown("rule", "p", wording, None, lambda: (cell,), "Who is paid", {"Who": "al"})
    assert not root
    assert lines(str(root)) == ["? it is not known whether al is paid", "? the age of al is blank"]
    assert [root.to_json()["holds"], root.to_json()["because"][0]["kind"]] == [None, "unknown"]
    assert "Undecided" in root.to_html()


def test_a_test_of_a_blank_cell_is_a_reason(tmp_path):
    (tmp_path / "kids.csv").write_text("id,status\nal,\nbo,home\n")
    (tmp_path / "p.pl").write_text(
        ":- load_facts('kids.csv', kids, [key(id)]).\n%! ok(K)\n%  K qualifies.\n"
        "ok(K) :- status(K, S), S \\== away."
    )
    assert lines(str(Engine(tmp_path / "p.pl").why("ok(al)"))) == [
        "? it is not known whether al qualifies",
        f"that depends on the status of al ({tmp_path / 'kids.csv'}:2)",
        "? the status of al is blank",
        "? it is not known whether the status of al is away",
    ]
