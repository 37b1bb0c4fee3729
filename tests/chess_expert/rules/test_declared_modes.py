"""Every documented chess predicate works in each mode that its doc comment declares.

A `+` argument gets its value from its name, or else from the calls that other rules make. Then
all the other arguments are left open, and each answer must be found again with any of its `?`
arguments given. So a new rule file is held to its modes with no new test.
"""

import re
from collections import Counter
from itertools import islice, product

import chess

from chess_expert.advice.rulebook import MODULE, Rulebook
from inference import PrologError
from kb.terms import Compound, Var, compound, variables
from kb.writer import show

POSITIONS = {  # each with a move of some point
    "r4rk1/pp2bppp/4pn2/8/2BP4/P1P2N2/P4PPP/2RQR1K1 w - - 0 19": "f3e5",
    "r3k2r/pp3ppp/2n1bn2/q1bpp1B1/2B1P1N1/2NP4/PPP1QPPP/R3K2R b KQkq - 0 11": "d5c4",
    "3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 30": "e2e8",
    "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 50": "e4d6",
    "8/8/4k3/8/8/3KP3/8/8 w - - 0 50": "d3e4",
    "8/8/8/3k4/8/8/8/R3K3 w - - 0 50": "a1a4",
}
MOST_CALLS = 3  # that hold, of one predicate
QUESTION_NODES = 200
CHANGE_STATE = {"remember", "disable", "compare_with"}


def declarations(engine):
    """Return the sign and the name of each argument of each documented predicate."""
    return {
        (each.name, each.arity): re.findall(r"([-+?:@])(\w+)", each.doc.mode_line)
        for each in engine.predicates(MODULE)
        if each.doc and each.arity and not each.builtin and each.name not in CHANGE_STATE
    }


def calls(engine, declared, values):
    """Return calls whose `+` arguments have `values`, and those that the hooks make in turn."""
    found, counts = [], Counter()

    def note(port, _depth, goal):
        key = (goal.functor, len(goal.args)) if isinstance(goal, Compound) else None
        if key in declared and port in ("call", "exit") and not counts[key, port]:
            counts[key, port] += 1
            found.append(goal)

    for (name, _), arguments in declared.items():
        choices = (values.get(word, []) if sign == "+" else [Var()] for sign, word in arguments)
        for given in islice(product(*choices), 2):
            found.append(compound(name, *given))
            if name in ("suggest", "caution", "explain", "criticise"):
                with engine.query(found[-1], module=MODULE, trace=note) as query:
                    list(query)
    return found


def answers(engine, goal, signs, given=()):
    """Return the answers to a goal when only its `+` arguments and those `given` are left bound."""
    pairs = enumerate(zip(signs, goal.args, strict=True))
    kept = (
        value if sign not in "-?" or place in given else Var() for place, (sign, value) in pairs
    )
    bindings = {"Goal": compound(goal.functor, *kept)}
    with engine.query("findall(Goal, Goal, All)", bindings, module=MODULE) as query:
        return next(query)["All"]


def check(engine, call, signs):
    """Assert that a call works in each mode, and tell whether it holds."""
    either = [place for place, sign in enumerate(signs) if sign == "?"]

    def is_among(goal, found):
        places = [place for place in either if not variables(goal.args[place])]
        return any(
            all(x.args[n] == goal.args[n] or variables(x.args[n]) for n in places) for x in found
        )

    found = answers(engine, call, signs)
    for answer in answers(engine, call, signs, either)[-1:] if either else ():
        assert is_among(answer, found), f"{show(answer)} is not found with its arguments open"
        for given in {tuple(either), *((place,) for place in either)}:
            again = answers(engine, answer, signs, given)
            assert is_among(answer, again), f"{show(answer)} is not found given {given}"
    return bool(found)


def test_every_predicate_works_in_the_modes_that_it_declares():
    rulebook = Rulebook()
    engine, declared = rulebook.engine, declarations(rulebook.engine)
    faults, held = {}, Counter()
    for fen, move in POSITIONS.items():
        position = rulebook.reset_to(chess.Board(fen))
        rulebook.findings.forget(QUESTION_NODES)
        values = {"Position": [position], "Move": [move], "Side": ["black", "white"]}
        for call in calls(engine, declared, values | {"Square": [move[2:]]}):
            key = call.functor, len(call.args)
            try:
                if held[key] < MOST_CALLS:
                    held[key] += check(engine, call, [sign for sign, _ in declared[key]])
            except (AssertionError, PrologError) as error:
                faults[key] = f"{show(call)}: {str(error).splitlines()[0]}"
    assert not faults, "\n".join(faults.values())
    assert len(+held) > len(declared) // 2
