"""`=` where `is` was meant.

`X = A+B` is also how a formula is built or taken apart, so a finding needs a sign of numbers.
"""

import re
from collections.abc import Iterator

from inference.program.body_walker import Call
from inference.tools.check.program import MAX_CALLS, MAX_SAMPLED, Clause, Finding, Program, around
from kb.terms import Compound, Number, Term, Var, subterms, variables

OPERATORS = {"+", "-", "*", "/", "//", "mod", "rem", "div", "**", "^"}
FUNCTIONS = {"abs", "min", "max", "sqrt"}
COMPARISONS = {"<", ">", "=<", ">=", "=:=", "=\\="}
NEUTRAL = {("+", 0), ("-", 0), ("*", 0), ("*", 1), ("/", 1), ("^", 0), ("^", 1)}  # simplifiers'
MESSAGE = "= does not calculate: it compares or builds the formula itself"


def uncalculated(program: Program) -> Iterator[Finding]:
    for clause, call in program.calls_of(("=", 2)):
        if len(call.args) != 2 or len(clause.calls) > MAX_CALLS:
            continue
        result, formula = call.args if isinstance(call.args[1], Compound) else call.args[::-1]
        if not isinstance(formula, Compound) or not _is_formula(formula):
            continue
        if _is_number(result):
            remedy = "use =:= to compare values"
        elif not isinstance(result, Var):
            continue
        elif result in variables(formula) and any(map(_is_number, formula.args)):
            remedy = f"a variable cannot change: use is, with a new one such as {result.name}1"
        elif _wants_a_number(program, clause, call, result, formula):
            remedy = f"use is: {result.name} is ..."
        else:
            continue
        yield Finding("equals_for_is", clause, call.term, MESSAGE, remedy)


def _is_number(term: Term) -> bool:
    return isinstance(term, Number)


def _is_formula(term: Compound) -> bool:
    return term.functor in OPERATORS and all(
        (part.functor in OPERATORS and len(part.args) == 2) or part.functor in FUNCTIONS
        if isinstance(part, Compound)
        else isinstance(part, Var | Number)
        for part in subterms(term)
    )


def _wants_a_number(
    program: Program, clause: Clause, call: Call, result: Var, formula: Compound
) -> bool:
    before, after = around(clause, call)
    known = set(variables([*clause.args, *(each.term for each in before)]))
    operands = set(variables(formula))
    if not operands <= known or any(result in each.args for each in before):
        return False  # it takes a term apart
    if _is_tested(result, after):
        return True
    siblings = program.definitions.get(clause.pred, [])[:MAX_SAMPLED]
    if any(_is_symbolic(result, each) for each in after) or any(map(_matches_formulas, siblings)):
        return False
    places = [place for place, argument in enumerate(clause.args) if argument is result]
    for caller, use in program.callers(clause.pred) if places else ():
        given = use.args[places[0]] if places[0] < len(use.args) else Var()
        later = around(caller, use)[1]
        if isinstance(given, Var) and any(_is_symbolic(given, each) for each in later):
            return False
        if _is_number(given) or (isinstance(given, Var) and _is_tested(given, later)):
            return True
    if formula.functor in ("-", "/", "//", "^") and not _is_spaced(clause, formula):
        # Written close, these make pairs and indicators, unless a recursion counts down.
        return _is_number(formula.args[1]) and any(
            program.own(each.module, each.key) == clause.pred
            and (formula.args[0], result) in zip(clause.args, each.args, strict=False)
            for each in after
        )
    numbers = [
        (part.functor, argument)
        for part in subterms(formula)
        if isinstance(part, Compound)
        for argument in part.args
        if _is_number(argument)
    ]
    if numbers and operands:
        return not NEUTRAL.issuperset(numbers)
    is_counted = any(
        _is_number(argument)
        for each in siblings
        for place, argument in enumerate(each.args)
        if place in places
    )
    is_compared = formula.functor != "-" and any(_is_tested(each, before) for each in operands)
    return is_counted or is_compared or bool(numbers and places)


def _is_tested(variable: Var, calls: list[Call]) -> bool:
    """Tell whether a goal compares a variable as a number, or matches it with one."""
    return any(
        call.key[0] in COMPARISONS
        or (call.key[0] in ("=", "==", "\\=", "\\==") and any(map(_is_number, call.args)))
        for call in calls
        if variable in call.args
    )


def _is_symbolic(variable: Var, call: Call) -> bool:
    """Tell whether a goal evaluates the formula in a variable later, or looks inside it."""
    if call.key == ("is", 2):
        return variable in variables(list(call.args[1:]))
    inspects = call.key[0] in ("=..", "functor", "arg", "write_canonical", "term_to_atom")
    matches = call.key == ("=", 2) and any(isinstance(each, Compound) for each in call.args)
    return (inspects or matches) and variable in call.args


def _matches_formulas(clause: Clause) -> bool:
    return any(
        isinstance(argument, Compound) and argument.functor in ("+", "*")
        for argument in clause.args
    )


def _is_spaced(clause: Clause, formula: Compound) -> bool:
    text = clause.source.text[clause.sentence.start : clause.sentence.end]
    return bool(re.search(rf"=[^,;\n]*\s{re.escape(formula.functor)}\s", text))
