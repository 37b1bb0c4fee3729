"""Find misused variables: singletons, and tests that run before a variable has a value.

Singletons include capitalised names in facts. The tests are negations and inequalities. A caller
may have given an argument its value, so a test of one is reported only on evidence that it has
none: a mode line, a call that leaves it open, or a plain relation that only a question calls.
"""

import re
from collections.abc import Iterator
from itertools import islice

from inference.error_messages import indicator_text
from inference.program.body_walker import Call
from inference.tools.check.parsed_program import (
    MAX_CALLS,
    MAX_SAMPLED,
    Mistake,
    ParsedClause,
    ParsedProgram,
    calls_around,
    generates,
)
from kb.clauses import operands
from kb.doc_comments import read_clause_words
from kb.support.did_you_mean import close_matches
from kb.templates import fields_of
from kb.terms import Compound, Var, variables

NAME_SIMILARITY = 0.75  # how alike two variables' names must be for one to be suggested

NEGATIONS = (("\\+", 1), ("not", 1))
INEQUALITIES = (("\\=", 2), ("\\==", 2))
TESTS = {*NEGATIONS, *INEQUALITIES, ("==", 2), ("var", 1), ("nonvar", 1)}
CALLER_DEPTH = 1  # rules through which an open argument is followed upwards
COLLECTING = {"findall", "forall", "setof", "bagof", "aggregate_all"}


def singletons(program: ParsedProgram) -> Iterator[Mistake]:
    for clause in program.clauses:
        if clause.sentence.singletons and clause.pred:
            yield from _singletons_in(clause)


def _singletons_in(clause: ParsedClause) -> Iterator[Mistake]:
    named = clause.sentence.variables
    said = filter(None, read_clause_words(clause.sentence.comments)[:2])
    in_reason = {field.name for each in said for field in fields_of(each, tuple(named))}
    once = [name for name in clause.sentence.singletons if name not in in_reason]
    meant = {name: _likely_spelling(name, clause) for name in once}
    for name in once:
        variable = named[name]
        if meant[name]:
            remedy = f"did you mean {meant[name]}?"
        elif name in meant.values():
            continue  # the other spelling is reported
        elif _is_taken_for_a_name(variable, clause):
            message = f"{name} is a variable, so this holds for everyone and everything"
            remedy = f"write {name[0].lower()}{name[1:]} or '{name}', or _{name} if that is meant"
            yield Mistake("variable_in_fact", clause, variable, message, remedy)
            continue
        else:
            remedy = f"write _{name} if any value will do"
            if len(name) > 2 and name[1:].islower():
                remedy += f", or {name.lower()} if it is a name"
        yield Mistake("singleton", clause, variable, f"{name} is used only once", remedy)


def _is_taken_for_a_name(variable: Var, clause: ParsedClause) -> bool:
    """Tell whether a variable in a fact was probably meant as a capitalised name.

    A fact that repeats a variable is a pattern, whose writer knows what variables are.
    """
    is_pattern = len(clause.sentence.variables) > len(clause.sentence.singletons)
    is_argument = variable in clause.args
    return not clause.neck and not is_pattern and (is_argument or len(variable.name) > 1)


def _likely_spelling(name: str, clause: ParsedClause) -> str | None:
    """Return the variable of which this may be a misspelling. Of two singletons, the first wins."""
    once = clause.sentence.singletons
    if not clause.neck and len(once) == len(clause.sentence.variables):
        return None
    later = once[once.index(name) :]
    others = {
        other.lower(): other
        for other in islice(clause.sentence.variables, MAX_SAMPLED)
        if other not in later and other[0] != "_"
    }
    for lowered, other in others.items():
        if sorted(lowered) == sorted(name.lower()):
            return other
    return next(iter(close_matches(name, others, 1, NAME_SIMILARITY)), None)


def early_tests(program: ParsedProgram) -> Iterator[Mistake]:
    for clause, test in program.calls_of(*NEGATIONS, *INEQUALITIES):
        if not test.args or len(clause.calls) > MAX_CALLS or _is_double_negation(test):
            continue
        tested = variables(test.term)
        for call in clause.calls:
            if call is test or not tested:
                break
            if call.key not in INEQUALITIES and call.key[0] not in COLLECTING and not call.enclosed:
                tested = [each for each in tested if each not in call.args]
        outer = (call for call in clause.calls if call is not test and call.encloses(test))
        if tested and all(call.key[0] in COLLECTING for call in outer):
            yield from _early_test(program, clause, test, tested)


def _is_double_negation(test: Call) -> bool:
    inner = test.args[0]
    return test.key in NEGATIONS and isinstance(inner, Compound) and inner.functor in ("\\+", "not")


def _early_test(
    program: ParsedProgram, clause: ParsedClause, test: Call, tested: list[Var]
) -> Iterator[Mistake]:
    before, after = calls_around(clause, test)
    bound = set(variables([each.term for each in before if each.key not in INEQUALITIES]))
    binders = [
        each
        for each in after
        if each.enclosed == test.enclosed
        and each.key not in TESTS
        and each.key[0] not in COLLECTING
    ]
    in_head = set(variables(clause.head)) if clause.neck != "==>" else set()
    early: dict[str, Call] = {}
    for variable in tested:
        users = [each for each in binders if variable in each.args]
        if variable in bound or not users:
            continue
        if variable not in in_head:
            # A negation that uses a variable in two goals has a use of its own for it.
            if sum(variable in variables(goal) for goal in operands(test.args[0], ",")) < 2:
                early[variable.name] = users[0]
            continue
        source = next((each for each in users if generates(program, each, variable)), None)
        if source and _may_be_open(program, clause, variable, CALLER_DEPTH):
            early[variable.name] = source
    if early:
        names = " and ".join(early) + (" is" if len(early) == 1 else " are")
        last = [each for each in binders if any(each is one for one in early.values())][-1]
        remedy = f"move it after {indicator_text(last.key)}"
        if sum(each.key == last.key for each in binders) > 1:
            remedy = f"move it after the goals that find {'them' if len(early) > 1 else 'it'}"
        kind = "negation" if test.key in NEGATIONS else "test"
        if test.key in INEQUALITIES:
            remedy += ", or use dif/2"
        message = f"this {kind} runs before {names} known"
        yield Mistake("early_test", clause, test.term, message, remedy)


def _may_be_open(program: ParsedProgram, clause: ParsedClause, variable: Var, depth: int) -> bool:
    """Tell whether a predicate is likely to be called with no value for a variable of its head."""
    others = [each for each in clause.args if each is not variable]
    if len(others) != len(clause.args) - 1 or variable in variables(others):
        return False
    place = clause.args.index(variable)
    if mode := _mode(program, clause.pred, place):
        return mode in "?-"
    if callers := program.callers(clause.pred):
        return any(_leaves_open(program, caller, call, place, depth) for caller, call in callers)
    return not any(isinstance(each, Compound | list) for each in clause.args) and all(
        program.own(call.module, call.key) != clause.pred
        and (program.own(call.module, call.key) or call.key in TESTS or call.key[1] > 1)
        and not call.key[0].startswith("format")
        for call in clause.calls
    )


def _mode(program: ParsedProgram, pred: int, place: int) -> str:
    store = program.runtime.store
    doc = program.runtime.origins.docs.get((store.module(pred), store.key(pred)))
    if not doc or place >= len(doc.parameters):
        return ""
    mark = re.search(rf"([-+?@:])\s*{doc.parameters[place]}\b", doc.mode_line)
    return mark[1] if mark else ""


def _leaves_open(
    program: ParsedProgram, caller: ParsedClause, call: Call, place: int, depth: int
) -> bool:
    given = call.args[place] if place < len(call.args) else None
    if not isinstance(given, Var):
        return False
    if given in variables([each.term for each in calls_around(caller, call)[0]]):
        return False
    if given not in variables(caller.head):
        return True
    return depth > 0 and _may_be_open(program, caller, given, depth - 1)
