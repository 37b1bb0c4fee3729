"""Limits, huge terms and cyclic terms: the answer is right or an error, and the engine goes on."""

from types import SimpleNamespace

import pytest

from inference import LimitError, Limits, PrologError
from kb.support.time_checks import CHECK

MEGABYTES = Limits(memory=16 << 20)
RULES = """
grow(N) :- M is N + 1, grow(M), true(M).
hoard(L) :- hoard([x|L]).
spin(N) :- M is N + 1, spin(M).
store(N) :- assertz(kept(N)), M is N + 1, store(M).
gather(L) :- findall(N, between(1, inf, N), L).
branch(N) :- ( M is N + 1, branch(M) ; true ).
:- table count/1.
count(0).
count(N) :- count(M), N is M + 1.
stubborn :- catch(spin(0), _, stubborn).
churn(0) :- !.
churn(N) :- copy_term(f(N, [N, 1.5|_]), T), arg(1, T, K), M is K - 1, churn(M).
nest(0, end) :- !.
nest(N, f(T, N)) :- M is N - 1, nest(M, T).
"""


@pytest.mark.parametrize(
    ("goal", "limits", "words"),
    [
        ("grow(0)", MEGABYTES, "grow/1 went over the memory limit of 16 MiB"),
        ("hoard([])", MEGABYTES, "hoard/1 went over the memory limit"),
        ("store(0)", MEGABYTES, "store/1 went over the memory limit"),
        ("gather(_)", MEGABYTES, "gather/1 went over the memory limit"),
        ("branch(0)", MEGABYTES, "branch/1 went over the memory limit"),
        ("count(_)", MEGABYTES, "count/1 went over the memory limit"),
        ("functor(_, f, 1000000000)", MEGABYTES, "went over the memory limit"),
        ("spin(0)", Limits(inferences=1000), "spin/1 was still running at the limit of 1,000 inf"),
        ("spin(0)", Limits(seconds=0.02), "spin/1 was still running at the time limit of 0.02 s"),
        ("repeat, fail", Limits(seconds=0.02), "the query was still running"),
    ],
)
def test_a_limit_names_the_predicate_and_can_be_caught(program, goal, limits, words):
    system = program(RULES, limits=limits)
    with pytest.raises(LimitError, match=words):
        system.holds(goal)
    assert system.holds(f"catch(({goal}), error(resource_error(_), _), true)")
    assert system.answers("nest(1, T)") == ["f(end, 1)"]


@pytest.mark.parametrize("limits", [Limits(inferences=1000), Limits(seconds=0.01)])
def test_a_program_cannot_catch_its_way_past_a_limit(program, limits):
    with pytest.raises(LimitError):
        program(RULES, limits=limits).holds("stubborn")


def test_a_deterministic_loop_runs_in_constant_space(program):
    assert program(RULES, limits=Limits(memory=2 << 20)).holds("churn(500000)")


@pytest.mark.parametrize(
    "change",
    [
        "assertz(c(N, f(N))), retract(c(N, _))",
        "asserta(c(N, f(N))), retract(c(N, _))",
        "N mod 50 > 0 -> true ; assertz((c(N, X) :- X is N)), c(N, _), retract((c(N, _) :- _))",
    ],
)
def test_erased_clauses_are_reclaimed(program, change):
    system = program(":- forall(between(1, 100, N), assertz(c(k(N), N))).")
    assert system.holds(f"member(_, [1, 2]), forall(between(1, 100000, N), ({change}))")
    assert system.engine.runtime.db.top < 60_000


def test_a_clause_that_is_erased_while_it_runs_finishes(program):
    rules = """
        suicide(X) :- retract((suicide(_) :- _)), churn, X = f(done, "text").
        churn :-
            forall(between(1, 300,N), (assertz((t(N) :- atom(N))), \\+ t(N), retract((t(_) :- _)))).
    """
    assert program(rules).answers("suicide(X)") == ['f(done, "text")']


HUGE = ["numlist(1, {size}, {term})", "nest({size}, {term})"]


@pytest.mark.parametrize("make", HUGE)
def test_a_term_of_a_million_parts_is_like_any_other(program, make):
    one, other = (make.format(size=1_000_000, term=term) for term in ("_A", "_B"))
    goal = f"""{one}, {other}, _A = _B, _A == _B, copy_term(_A-_, _C-_), findall(_A, true, [_D]),
        compare(=, _C, _D), assertz(big(_A)), big(_E), _E == _B, ground(_A)"""
    assert program(RULES).holds(goal)


@pytest.mark.parametrize("make", HUGE)
def test_a_term_too_deep_for_any_stack_is_compiled_and_written(program, make):
    system, made = program(RULES), make.format(size=200_000, term="_A")
    assert system.holds(f"{made}, assertz((rule(_X) :- _X = _A)), rule(_F), _F == _A, write(_A)")
    assert len(system.output.getvalue()) > 1_200_000


@pytest.mark.parametrize(
    "goal",
    [
        "X = Y",
        "X == Y",
        "compare(=, X, Y)",
        "copy_term(X-_, Z-_), Z == X",
        "findall(X, true, [Z]), Z = X",
        "\\+ acyclic_term(X)",
        "ground(X), term_variables(X, [])",
        "msort([X, Y, L], _)",
        "catch(throw(X), Z, true), Z == X",
        "\\+ is_list(L)",
        "write(X-L)",
        "\\+ dif(X, Y)",
    ],
)
def test_cyclic_terms_are_handled(program, goal):
    assert program().holds(f"X = f(X, a), Y = f(f(Y, a), a), L = [1, 2|L], {goal}")


@pytest.mark.parametrize(
    "goal",
    [
        "X = f(X), assertz(p(X))",
        "X = 1 + X, _ is X",
        "X = (true, X), call(X)",
        "X = m:X, call(X)",
        "L = [1|L], length(L, _)",
        "L = [1|L], msort(L, _)",
        "L = [f|L], _ =.. L",
        "X = f(X), count(X)",
        "X = f(X), op(200, xfy, X)",
    ],
)
def test_cyclic_terms_are_refused_where_they_have_no_meaning(program, goal):
    with pytest.raises(PrologError, match="expected"):
        program(RULES).holds(goal)


def test_a_term_that_shares_its_parts_is_not_unfolded(program):
    rules = "twins(0, _) :- !. twins(N, f(T, T)) :- M is N - 1, twins(M, T)."
    goal = "twins(200, _A), copy_term(_A, _B), _A = _B, _A == _B, assertz(kept(_A)), kept(_C)"
    assert program(rules).holds(goal)


def test_an_answer_too_large_to_spell_out_is_refused(program):
    rules = "twins(0, _) :- !. twins(N, f(T, T)) :- M is N - 1, twins(M, T)."
    with pytest.raises(LimitError, match="too large to spell out"):
        program(rules, limits=MEGABYTES).holds("twins(60, T)")


def test_a_clause_may_be_long_deep_and_wide(program):
    variables = ", ".join(f"V{number}" for number in range(600))
    rules = f"""
        long(X0, X3000) :- {", ".join(f"X{n + 1} is X{n} + 1" for n in range(3000))}.
        deep(X) :- {" ; ".join(f"X = {n}" for n in range(2000))}.
        wide({variables}, [{variables}]).
    """
    system = program(rules)
    assert system.answers("long(0, X)") == ["3000"]
    assert len(system.answers("deep(X)")) == 2000
    assert system.holds("numlist(1, 600, L), append(L, [M], A), G =.. [wide|A], G, M == L")


TWINS = "twins(0, 1) :- !. twins(N, T + T) :- M is N - 1, twins(M, T)."


@pytest.mark.parametrize(
    "step",
    [
        "msort(L, _)",
        "length(L, _)",
        "L = M",
        "L == M",
        "ground(L)",
        "duplicate_term(L, _)",
        "functor(_, f, 20000)",
        "_ =.. [f|L]",
        "atomic_list_concat(L, _)",
        "_ is Big * Big",
    ],
)
def test_the_time_limit_is_noticed_between_slow_steps(program, step):
    rules = f"slow :- big(L), big(M), Big is 7 ** 400000, repeat, step, {step}, fail."
    system = program(":- numlist(1, 20000, L), assertz(big(L)).")
    steps = []

    def step_taken():
        """Let the time run out in the second round, when the library has loaded."""
        steps.append(1)
        if len(steps) == 2:
            system.engine.runtime.running[-1].watchdog.deadline = 0
        return len(steps) < 200 or pytest.fail("the limit went unnoticed")

    system.engine.define("step", 0, step_taken)
    system.engine.add(rules)
    with pytest.raises(LimitError):
        next(system.engine.query("slow", limits=Limits(seconds=1000)))


@pytest.mark.parametrize(
    "goal",
    [
        "twins(80, T), _ is T",
        "twins(80, T), term_hash(T, _)",
        "relay",
    ],
)
def test_the_time_limit_stops_a_step_that_would_never_end(program, goal):
    rules = f"{RULES} {TWINS} relay :- call_cleanup(spin(0), relay)."
    with pytest.raises(LimitError):
        program(rules, limits=Limits(seconds=0.02)).holds(goal)


def test_a_program_cannot_pass_a_limit_inside_nested_queries(program):
    rules = f"{RULES} portray(_) :- spin(0). again :- catch(print(a), _, true), again."
    with pytest.raises(LimitError):
        program(rules, limits=Limits(seconds=0.02)).holds("again")


@pytest.mark.parametrize("goal", ["write(T)", "set_input(T)", "term_to_atom(T, _)"])
def test_a_term_too_large_to_spell_out_is_refused(program, goal):
    with pytest.raises(LimitError, match="memory"):
        program(TWINS, limits=MEGABYTES).holds(f"twins(80, T), {goal}")


def test_an_error_may_name_a_term_that_shares_its_parts(program):
    goal = "twins(80, _T), catch(arg(_T, f(a), _), error(type_error(integer, _U), _), _U == _T)"
    assert program(TWINS).holds(goal)


@pytest.mark.parametrize("goal", ["\\+ acyclic_term(T)", "\\+ ground(T)", "write(T)"])
def test_a_cyclic_term_may_be_wide(program, goal):
    assert program().holds(f"\\+ \\+ (functor(T, f, 50000), arg(1, T, T), {goal})")


def test_a_rule_may_hold_a_term_that_shares_its_parts(program):
    goal = "twins(80, _T), assertz((kept(_X) :- _X = _T)), kept(_U), _U == _T"
    assert program(TWINS).holds(goal)


def test_an_interrupt_runs_clean_up_handlers_but_does_not_wait_for_ever(program):
    def interrupt():
        raise KeyboardInterrupt

    system = program(RULES)
    system.engine.define("interrupt", 0, interrupt)
    with pytest.raises(KeyboardInterrupt):
        system.holds("call_cleanup(interrupt, (assertz(tidied), spin(0)))")
    assert system.holds("tidied")


HUGE = "X is (1 << 16000000) // 3, Y is (1 << 8000000) // 7 + 5"


@pytest.mark.parametrize(
    ("setup", "goal"),
    [
        (HUGE, "_ is gcd(X + 1, Y + 2)"),
        (HUGE, "_ is X * X"),
        (HUGE, "_ is X mod Y"),
        (HUGE, "_ is X rdiv Y"),
        (HUGE, "_ is X rdiv 11 + 1 rdiv Y"),
        (HUGE, "nth_integer_root_and_remainder(2, X, _, _)"),
        (HUGE, "atom_length(X, _)"),
        (HUGE, "format(atom(_), '~7r', [X])"),
        ("true", "_ is 3 ** (2 * 10 ** 7)"),
        ("M is (1 << 20000) // 3", "_ is powm(3, M, M)"),
        ("format(atom(A), '~`7t~5000000|', [])", "atom_number(A, _)"),
        ("numlist(1, 100000, L)", "print(L)"),
        ("numlist(1, 100000, L)", "msort(L, _)"),
    ],
)
def test_the_time_limit_is_met_inside_one_long_call(program, setup, goal, monkeypatch):
    """The clock stands still but for a second at each safepoint, of which the call has many."""
    system, clock = program(limits=Limits(seconds=3)), [0]

    class Ticking:
        @staticmethod
        def get():
            clock[0] += 1
            return CHECK.get()

    monkeypatch.setattr(
        "inference.runtime.limits.time", SimpleNamespace(monotonic=lambda: clock[0])
    )
    monkeypatch.setattr("kb.support.time_checks.CHECK", Ticking)
    with pytest.raises(LimitError, match="time limit"):
        system.holds(f"{setup}, {goal}")
    assert clock[0] < 10


@pytest.mark.parametrize(
    ("rules", "goal", "may_never_end"),
    [
        ("f(N) :- M is N + 1, f(M), g.", "f(0)", True),
        ("f(N) :- N > 0, M is N + 1, f(M), g.", "f(1)", True),
        ("f(N) :- N > 0, M is N - 1, f(M), g. f(N) :- f(N), g, !.", "f(1)", True),
        (":- table f/1. f(N) :- M is N + 1, f(M), g.", "f(0)", True),
        ("f(0). f(N) :- N > 0, M is N - 1, f(M), g.", "f(100000000)", False),
        ("f(N, N). f(N, L) :- L > N, M is N + 1, f(M, L), g.", "f(0, 100000000)", False),
        ("f([]). f([_|T]) :- f(T), g, f(T).", "numlist(1, 150000, L), f(L)", False),
        ("f(X) :- e(X, Y), f(Y), g.", "f(0)", False),
    ],
)
def test_only_a_recursion_that_may_never_end_is_said_to(program, rules, goal, may_never_end):
    system = program(rules + " g.", limits=Limits(memory=1 << 22))
    system.engine.tell_all("e", ((n, n + 1) for n in range(100_000 * ("e(" in rules))))
    with pytest.raises(LimitError, match=r"f/\d went over") as raised:
        system.holds(goal)
    assert ("may never end" in (raised.value.remedy or "")) == may_never_end
