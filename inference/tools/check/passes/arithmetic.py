"""Find arithmetic that is not meant as written: `=` for `is`, and dates such as `2026-12-31`.

`X = A+B` is also how a formula is built or taken apart, so it is reported only if something shows
that a number is wanted.
"""

import re
from collections.abc import Iterator

from inference.program.body_walker import Call
from inference.tools.check.parsed_program import (
    MAX_CALLS,
    MAX_SAMPLED,
    Mistake,
    ParsedClause,
    ParsedProgram,
    calls_around,
)
from kb.operators import Operators
from kb.reader import Syntax
from kb.reader.tokens import Scanner, Token
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound, Number, Term, Var, subterms, variables

OPERATORS = {"+", "-", "*", "/", "//", "mod", "rem", "div", "**", "^"}
FUNCTIONS = {"abs", "min", "max", "sqrt"}
COMPARISONS = {"<", ">", "=<", ">=", "=:=", "=\\="}
NEUTRAL = {("+", 0), ("-", 0), ("*", 0), ("*", 1), ("/", 1), ("^", 0), ("^", 1)}  # simplifiers'
EQUALS_MESSAGE = "= does not calculate: it compares or builds the formula itself"

YEAR, PART = r"(?:1[5-9]|2[01])\d\d", r"\d\d?"
DATE_TEXT = lazy_pattern(
    rf"(?<![\w.])(?:{YEAR}([-/]){PART}\1{PART}|{PART}([-/]){PART}\2{YEAR})(?![\w']|\.\d)"
)
LIVING_YEARS = range(1900, 2100)
CALCULATING = {"is", "+", "-", "*", "/", "//", "**", "^", "mod", "rem", "div", "rdiv"}


def equals_for_is(program: ParsedProgram) -> Iterator[Mistake]:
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
        yield Mistake("equals_for_is", clause, call.term, EQUALS_MESSAGE, remedy)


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
    program: ParsedProgram, clause: ParsedClause, call: Call, result: Var, formula: Compound
) -> bool:
    before, after = calls_around(clause, call)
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
        later = calls_around(caller, use)[1]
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


def _matches_formulas(clause: ParsedClause) -> bool:
    return any(
        isinstance(argument, Compound) and argument.functor in ("+", "*")
        for argument in clause.args
    )


def _is_spaced(clause: ParsedClause, formula: Compound) -> bool:
    text = clause.source.text[clause.sentence.start : clause.sentence.end]
    return bool(re.search(rf"=[^,;\n]*\s{re.escape(formula.functor)}\s", text))


def dates_as_arithmetic(program: ParsedProgram) -> Iterator[Mistake]:
    for clause in program.clauses:
        found = list(
            DATE_TEXT.finditer(clause.source.text, clause.sentence.start, clause.sentence.end)
        )
        if not found:
            continue
        scanner = Scanner(clause.source.text, Syntax(Operators(clause.sentence.uses)))
        tokens = [
            part
            for token in scanner.scan(clause.sentence.start)
            if token.type not in ("OPEN", "CLOSE")
            for part in token.infix or (token,)
        ]
        starts = {
            token.start: place for place, token in enumerate(tokens) if token.type == "NUMBER"
        }
        for match in found:
            if (place := starts.get(match.start())) is not None:
                beside = tokens[max(0, place - 1) : place] + tokens[place + 5 : place + 6]
                yield from _date_mistakes(clause, match, beside)


def _date_mistakes(
    clause: ParsedClause, match: re.Match[str], beside: list[Token]
) -> Iterator[Mistake]:
    """Report arithmetic such as `2026-12-31` that was meant as a date.

    Inside a calculation, only what is spelled exactly like a date is taken for one.
    """
    mark = match[1] or match[2]
    parts = match[0].split(mark)
    first, second, third = map(int, parts)
    orders = (
        [(first, second, third)] if match[1] else [(third, second, first), (third, first, second)]
    )
    readings = [each for each in dict.fromkeys(orders) if 0 < each[1] <= 12 and 0 < each[2] <= 31]
    names = [token for token in beside if token.type == "NAME"]
    is_quotient = match[1] == "/"  # as 1800/12/30 is
    calculates = any(
        each.value in CALCULATING or (is_quotient and each.value in COMPARISONS) for each in names
    )
    is_part = any(
        each.value == mark and (each.end == match.start() or each.start == match.end())
        for each in names
    )
    is_in_full = len(match[0]) == 10 and max(first, third) in LIVING_YEARS
    is_padded = any(part[0] == "0" for part in parts)
    if readings and (
        is_padded or not (is_part or (calculates and (is_quotient or not is_in_full)))
    ):
        message = f"{match[0]} is a {'subtraction' if mark == '-' else 'division'}, not a date"
        remedy = "write " + " or ".join(f"date{each}" for each in readings)
        yield Mistake("date_as_arithmetic", clause, None, message, remedy, match.span())
