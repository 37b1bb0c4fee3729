"""The bottom-up kernel: which calls it takes, and how it meets the other features."""

import gc
import re
import signal
import threading

import pytest

from inference import LimitError, Limits, PrologError
from inference.datalog import BottomUp
from inference.program.program import Program

LEFT = ":- table path/2. path(X, Y) :- e(X, Y). path(X, Y) :- path(X, Z), e(Z, Y).\n"
RIGHT = ":- table path/2. path(X, Y) :- e(X, Y). path(X, Y) :- e(X, Z), path(Z, Y).\n"
DOUBLE = ":- table path/2. path(X, Y) :- e(X, Y). path(X, Y) :- path(X, Z), path(Z, Y).\n"
SHAPES = pytest.mark.parametrize("rules", [LEFT, RIGHT, DOUBLE], ids=["left", "right", "double"])
ROUND = "e(d, b). e(a, d). e(b, c). e(c, a).\n"
ROADS = "w(a, b, 5). w(b, a, 5). w(b, c, 2). w(a, c, 9). w(c, d, 1).\n"
ENDLESS = ":- table n/1. n(0). n(N) :- n(M), N is M + 1."


def chain(length):
    return f":- forall(between(1, {length}, N), (M is N - 1, assertz(e(M, N)))).\n"


def inferences(system, goal):
    query = system.engine.query(goal)
    assert list(query)
    return query.inferences


def leaves(proof):
    below = [leaf for step in proof.because for leaf in leaves(step)]
    return below or [proof.goal.args]


@pytest.fixture
def taken(monkeypatch):
    """Gets, for the first call of each predicate, whether the kernel took it and saw it through."""
    found, question, stopped = {}, Program.question, BottomUp.stopped

    def given_up(*arguments):
        if goes_on := stopped(*arguments):
            found.update(dict.fromkeys(found, False))
        return goes_on

    def watched(program, pred, bound, variety):
        result = question(program, pred, bound, variety)
        found.setdefault(program.store.key(pred)[0], result is not None)
        return result

    monkeypatch.setattr(Program, "question", watched)
    monkeypatch.setattr(BottomUp, "stopped", given_up)
    return found


STEP = ":- table p/2. p(X, Y) :- w(X, Y, _). "
LEAST = ":- table p(_, min). p(a, 0). p(Y, N) :- p(X, M), w(X, Y, K), "


@pytest.mark.parametrize(
    ("is_taken", "rules", "goal"),
    [
        (True, STEP + "p(X, Y) :- p(X, Z), w(Z, Y, K), K * 2 < 11.", "p(X, Y)"),
        (True, STEP + r"p(X, Y) :- dif(X, Y), p(X, Z), w(Z, Y, _), \+ w(Y, a, _).", "p(X, Y)"),
        (True, STEP + "p(X, Y) :- p(X, Z), w(Z, Y, K), member(K, [1, 5]).", "p(X, Y)"),
        (True, STEP + "p(X, Y) :- p(X, Z), w(Z, V, K), (K > 4 -> Y = V ; Y = no).", "p(X, Y)"),
        (True, STEP + "p(X, Y) :- p(X, Z), w(Z, Y, _), forall(w(Y, _, K), K < 6).", "p(X, Y)"),
        (True, STEP + "p(X, N) :- p(X, Z), aggregate_all(sum(K), w(Z, _, K), N).", "p(X, Y)"),
        (True, STEP + "p(X, N) :- p(X, Z), aggregate_all(max(K), w(Z, _, K), N).", "p(X, Y)"),
        (True, STEP + "p(X, Y) :- p(X, Z), w(Z, Y, K), low(K). low(K) :- K < 6.", "p(X, Y)"),
        (True, ":- table p/2. p(X, X). p(X, Y) :- w(X, Z, _), p(Z, Y).", "p(b, Y)"),
        (True, ":- table p/2. p(X, Y) :- w(X, A, _), w(B, Y, _), w(A, B, _).", "p(X, Y)"),
        (True, LEAST + "N is M + K.", "p(X, N)"),
        (True, LEAST + "N is max(M, K), M < 6.", "p(X, N)"),
        (True, LEAST + "N is M + K.", "p(c, 7)"),
        (True, LEAST + "N is (M + 1) * K.", "p(X, N)"),
        (False, LEAST + "X == a, J is K - 6, N is (M + 1) * J.", "p(X, N)"),
        (False, LEAST + "M < 20, N is K - M, N > -9.", "p(X, N)"),
        (False, LEAST + "(M > 4 ; X == a), N is M + K.", "p(X, N)"),
        (False, ":- table p/2. p(X, X). p(X, Y) :- w(X, Z, _), p(Z, Y).", "p(X, Y)"),
        (False, STEP + r"p(X, Y) :- X \== Y, p(X, Z), w(Z, Y, _).", "p(X, Y)"),
        (False, STEP + "p(X, Y) :- p(X, Z), once(w(Z, Y, _)).", "p(X, Y)"),
        (False, STEP + "p(X, Y) :- p(Y, X).", "p(X, Y)"),
        (
            False,
            STEP + "p(X, N) :- p(X, Z), aggregate_all(count, to(Z), N). to(Z) :- w(Z, _, _).",
            "p(X, Y)",
        ),
        (
            False,
            ":- table p/2. p(0, 1). p(N, F) :- N > 0, M is N - 1, p(M, G), F is N * G.",
            "p(25, F)",
        ),
    ],
)
def test_it_takes_a_call_just_where_tables_agree(
    program, taken, monkeypatch, is_taken, rules, goal
):
    answers = program(ROADS + rules).answers(goal)
    assert taken["p"] == is_taken
    monkeypatch.setattr(Program, "question", lambda *_: None)
    expected = program(ROADS + rules).answers(goal)
    assert expected and sorted(answers) == sorted(expected)


@SHAPES
def test_answers_come_in_the_standard_order_whatever_was_asked_before(program, rules):
    system = program(rules + ROUND + 'e(a, 2). e(a, f(x)). e(a, "s"). e(a, 1.5). e(a, -3).')
    expected = ["-3", "1.5", "2", '"s"', "a", "b", "c", "d", "f(x)"]
    for before in ("true", "path(_, _)", "path(c, _)", "assertz(e(z, z))"):
        assert system.holds(before)
        assert system.answers("path(b, X)") == expected
    assert system.answers("path(X, X)") == ["a", "b", "c", "d", "z"]
    assert system.answers("aggregate_all(count, path(_X, _X), N)") == ["5"]
    assert system.answers("aggregate_all(count, path(b, _), N)") == ["9"]


def test_a_recursion_that_follows_no_paths_keeps_the_order_of_its_facts(program):
    rules = ":- table kid/1, son/1. kid(X) :- son(X). son(X) :- kid(X), boy(X). boy(al)."
    assert program(f"{rules} kid(zoe). kid(al). kid(mo).").answers("kid(X)") == ["zoe", "al", "mo"]


@SHAPES
@pytest.mark.parametrize("goal", ["path(0, X)", "path(X, 3000)", "path(0, 3000)"])
def test_a_bound_argument_keeps_the_work_linear(program, rules, goal):
    assert inferences(program(rules + chain(3000)), goal) < 30 * 3000


def test_a_bound_argument_reads_only_the_facts_that_it_needs(program):
    system = program(RIGHT + chain(5000) + r":- table end/1. end(X) :- e(_, X), \+ path(X, _).")
    assert inferences(system, "path(4990, X)") < 200
    assert inferences(system, "end(5000)") < 200


def test_a_value_from_another_rule_limits_the_work_too(program):
    rules = ":- table far/1. far(Y) :- start(X), path(X, Y), Y > 2990. start(0).\n"
    assert inferences(program(RIGHT + rules + chain(3000)), "far(Y)") < 30 * 3000


def test_many_calls_with_one_answer_each_share_their_search(program):
    rules = ":- table root/2. root(2000, 2000). root(X, R) :- e(X, Y), root(Y, R).\n"
    goal = "forall(between(0, 2000, X), root(X, _))"
    assert inferences(program(rules + chain(2000)), goal) < 50 * 2000


@pytest.mark.parametrize("body", ["e(A, B), e(B, C), e(C, D)", "e(A, B), e(C, D), e(B, C)"])
def test_the_order_of_conditions_does_not_matter(program, body):
    system = program(f":- table hop/2. hop(A, D) :- {body}.\n" + chain(2000))
    assert inferences(system, "aggregate_all(count, hop(_, _), 1998)") < 10 * 2000


def test_a_change_drops_just_the_relations_that_depend_on_it(program):
    other = ":- table up/2. up(X, Y) :- f(X, Y). up(X, Y) :- up(X, Z), f(Z, Y). f(1, 2).\n"
    system, count = program(LEFT + other + chain(300)), "aggregate_all(count, path(_, _), N)"
    assert inferences(system, count) > 40_000
    assert system.answers("up(1, X), assertz(f(2, 3)), up(1, Y)") == ["2, 2", "2, 3"]
    assert system.holds("assertz((unrelated :- path(_, _)))")
    assert inferences(system, count) < 100
    assert system.answers(f"retract(e(0, 1)), {count}") == ["44850"]
    assert system.answers("assertz((path(X, X) :- f(X, _))), path(2, 2), X = 0") == ["0"]
    assert system.answers("assertz(path(x, 299)), path(x, X)") == ["299", "300"]


def test_a_call_keeps_its_answers_while_the_facts_change(program):
    system = program(LEFT + ROUND)
    goal = r"path(a, X), retractall(e(_, _)), \+ path(a, _)"
    assert system.answers(goal) == ["a", "b", "c", "d"]


def test_an_undone_transaction_takes_its_rows_with_it(program):
    system = program(LEFT + "e(a, b).")
    with pytest.raises(KeyError), system.engine.transaction():
        system.engine.tell("e", "b", "c")
        assert system.answers("path(a, X)") == ["b", "c"]
        raise KeyError
    assert system.answers("path(a, X)") == ["b"]


def test_an_aggregate_counts_a_repeated_fact_twice(program, taken):
    rules = ":- table fan/2. fan(X, N) :- path(a, X), aggregate_all(count, e(X, _), N)."
    assert program(LEFT + rules + " e(a, b). e(b, c). e(b, c).").answers("fan(X, N)") == [
        "b, 2",
        "c, 0",
    ]
    assert taken == {"fan": True}


def test_an_error_is_raised_just_where_prolog_would_raise_it(program):
    rules = ":- table p/2. p(X, Y) :- w(X, Y, _). p(X, Y) :- p(X, Z), w(Z, Y, K), K < 9.\n"
    system = program(rules + ROADS + "w(x, y, 1). w(y, z, far).")
    with pytest.raises(PrologError, match=r"test.pl:1:\d+: .*far"):
        system.answers("p(x, Y)")
    assert system.answers("p(a, Y)") == ["a", "b", "c", "d"]


def test_decimals_stay_exact(program, taken, tmp_path):
    (tmp_path / "w.csv").write_text("a,b,cost\nx,y,0.1\ny,z,0.2\nx,z,0.31\n")
    rules = (
        ":- table d(_, _, min). d(X, Y, N) :- w(X, Y, N). "
        "d(X, Y, N) :- d(X, Z, M), w(Z, Y, K), N is M + K."
    )
    system = program(f":- load_facts('{tmp_path}/w.csv', w, []).\n{rules}")
    assert system.answers("d(x, z, N)") == ["0.3"]
    assert taken == {"d": True}


def test_a_blank_cell_stays_unknown(program, tmp_path):
    (tmp_path / "e.csv").write_text("from,to\na,b\nb,\nc,d\n")
    system = program(f":- load_facts('{tmp_path}/e.csv', e, []).\n{LEFT}")
    assert system.holds("path(a, b)")
    for goal in ("path(a, d)", r"\+ path(a, d)", "aggregate_all(count, path(a, _), 1)"):
        query = system.engine.query(goal)
        assert not list(query) and query.undecided


def test_a_blank_cell_that_a_question_does_not_come_to_changes_nothing(program, tmp_path):
    (tmp_path / "w.csv").write_text("from,to,share\na,b,2\nb,c,3\na,x,\n")
    rules = ":- table p/2. p(X, Y) :- w(X, Y, S), S > 1. p(X, Y) :- p(X, Z), w(Z, Y, S), S > 1."
    system = program(f":- load_facts('{tmp_path}/w.csv', w, []).\n{rules}")
    assert system.answers("p(X, c)") == ["a", "b"]
    assert leaves(system.engine.explain("p(X, c)"))[0] == ("a", "b", 2)
    assert system.answers("p(a, Y)") == ["b", "c"]
    assert system.engine.explain("p(a, x)").holds is None


def test_a_blank_cell_does_not_change_the_order(program, tmp_path):
    (tmp_path / "e.csv").write_text("from,to\na,z\nz,m\nm,b\nq,\n")
    system = program(f":- load_facts('{tmp_path}/e.csv', e, []).\n{RIGHT}")
    assert system.answers("path(a, X)") == ["b", "m", "z"]


@pytest.mark.parametrize(("test", "answers"), [("", ["b", "c"]), (", V > 1", ["b"])])
def test_blanks_matter_only_in_a_column_that_a_rule_uses(program, taken, tmp_path, test, answers):
    (tmp_path / "e.csv").write_text("from,to,version\na,b,2\nb,c,\n")
    rules = f":- table p/2. p(X, Y) :- e(X, Y, _). p(X, Y) :- p(X, Z), e(Z, Y, V){test}."
    system = program(f":- load_facts('{tmp_path}/e.csv', e, []).\n{rules}")
    assert system.answers("p(a, X)") == answers
    assert taken == {"p": not test}
    assert "e(b, c, unknown)" in str(system.engine.explain("p(a, c)"))


def test_the_cases_of_a_forall_may_have_blanks_that_it_ignores(program, tmp_path):
    (tmp_path / "w.csv").write_text("from,to,note\na,b,x\nb,c,x\nc,d,\n")
    rule = "p(X, Y) :- p(X, Z), w(Z, Y, _), forall(w(Y, To, _), To @> Y)."
    system = program(f":- load_facts('{tmp_path}/w.csv', w, []).\n{STEP}{rule}")
    assert ("c", "d", "unknown") in leaves(system.engine.explain("p(a, c)"))


def test_a_proof_rests_on_best_values_where_it_can(program):
    widest = ":- table p(_, max). p(a, 9). p(Y, N) :- p(X, M), w(X, Y, K), N is "
    system = program(widest + "min(M, K). w(a, b, 2). w(a, c, 5). w(c, b, 5). w(b, d, 1).")
    assert system.engine.explain("p(d, N)").because[0].goal.args == ("b", 5)
    system = program(widest + "min(M + K, 11). w(a, a, 1).")
    assert system.engine.explain("p(a, 11)").because[0].goal.args == ("a", 10)


def test_a_proof_shows_the_cases_of_a_forall(program, taken):
    rule = "p(X, Y) :- p(X, Z), w(Z, Y, _), forall(w(Y, _, K), low(K)). low(K) :- K < 6."
    proof = program(ROADS + STEP + rule).engine.explain("p(b, b)")
    assert taken == {"p": True}
    assert leaves(proof.because[-1]) == [("b", "a", 5), (5, 6), ("b", "c", 2), (2, 6)]


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        (Limits(seconds=0.05), "time limit"),
        (Limits(inferences=50_000), "limit of 50,000 inferences"),
        (Limits(memory=1 << 21), "memory limit"),
    ],
)
def test_a_limit_stops_a_join_and_the_next_question_is_right(program, taken, limits, words):
    system = program(ENDLESS + "\n" + LEFT + ROUND)
    with pytest.raises(LimitError, match=f"n/1 .*{words}"):
        list(system.engine.query("n(X)", limits=limits))
    assert system.answers("path(a, X)") == ["a", "b", "c", "d"]
    assert taken == {"n": True, "path": True}


def test_a_closure_that_is_too_large_is_not_said_to_be_endless(program):
    system = program(LEFT + chain(3000))
    with pytest.raises(LimitError, match="memory limit") as raised:
        list(system.engine.query("path(X, Y)", limits=Limits(memory=1 << 22)))
    assert "never end" not in str(raised.value)


def test_a_program_can_set_its_own_limit_on_a_join(program):
    goal = "call_with_inference_limit(n(_), 10000, Result)"
    assert program(ENDLESS).answers(goal) == ["inference_limit_exceeded"]


def test_ctrl_c_stops_a_join(program):
    system = program(ENDLESS + "\n" + LEFT + ROUND, limits=Limits(seconds=20))
    gc.collect()  # Python drops an interrupt that lands in a finalizer of older garbage
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        system.holds("n(_)")
    assert system.answers("path(a, X)") == ["a", "b", "c", "d"]


@SHAPES
@pytest.mark.parametrize("goal", ["path(0, 9)", "path(0, X), X == 9", "path(X, Y), X-Y == 0-9"])
def test_a_proof_takes_the_fewest_steps(program, rules, goal):
    system = program(rules + chain(9) + ":- assertz(e(1, 8)).")
    proof = system.engine.explain(goal)
    found = proof if proof.goal.functor == "path" else proof.because[0]
    assert leaves(found) == [(0, 1), (1, 8), (8, 9)]


def test_a_proof_shows_each_kind_of_condition_and_outlives_its_facts(program):
    system = program(
        r""":- table trip/3.
        trip(X, Y, 1) :- w(X, Y, _).
        % @reason From {X} one gets to {Y} by way of {Z}.
        trip(X, Y, N) :- trip(X, Z, M), M < 2, w(Z, Y, _), \+ w(X, Y, _), N is M + 1,
            aggregate_all(count, w(_, Y, _), 1).
        """
        + ROADS
    )
    proof = system.engine.explain("trip(b, d, 2)")
    assert system.holds("retractall(w(_, _, _)), abolish_all_tables")
    assert "From b one gets to d by way of c" in str(proof)
    goals = [system.engine.show(step.goal) for step in proof.because]
    assert [re.sub(r"_G\d+", "_", goal) for goal in goals] == [
        "trip(b, c, 1)",
        "1<2",
        "w(c, d, 1)",
        r"\+w(b, d, _)",
        "2 is 1+1",
        "aggregate_all(count, w(_, d, _), 1)",
    ]
    assert leaves(proof.because[-1]) == [("c", "d", 1)]
