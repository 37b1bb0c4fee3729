"""Dates that are written as arithmetic, or that name no day."""

import re
from collections.abc import Iterator

from inference.tools.check.program import Clause, Finding, Program
from kb.operators import Operators
from kb.reader import Syntax
from kb.reader.tokens import Scanner, Token
from kb.terms import Compound, subterms

YEAR, PART = r"(?:1[5-9]|2[01])\d\d", r"\d\d?"
WRITTEN = re.compile(
    rf"(?<![\w.])(?:{YEAR}([-/]){PART}\1{PART}|{PART}([-/]){PART}\2{YEAR})(?![\w']|\.\d)"
)
LIVING_YEARS = range(1900, 2100)
CALCULATING = {"is", "+", "-", "*", "/", "//", "**", "^", "mod", "rem", "div", "rdiv"}
COMPARING = {"<", ">", "=<", ">=", "=:=", "=\\="}


def dates_as_arithmetic(program: Program) -> Iterator[Finding]:
    for clause in program.clauses:
        found = list(
            WRITTEN.finditer(clause.source.text, clause.sentence.start, clause.sentence.end)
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
                yield from _judged(clause, match, beside)


def _judged(clause: Clause, match: re.Match[str], beside: list[Token]) -> Iterator[Finding]:
    """In a calculation, only what is spelled just as dates are is taken for one."""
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
        each.value in CALCULATING or (is_quotient and each.value in COMPARING) for each in names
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
        yield Finding("date_as_arithmetic", clause, None, message, remedy, match.span())


def impossible_dates(program: Program) -> Iterator[Finding]:
    """Only a term that starts with a year is judged: a program may have a `date/3` of its own."""
    for clause in program.clauses:
        if clause.source.text.find("date", clause.sentence.start, clause.sentence.end) < 0:
            continue
        from inference.builtins.date_terms import fault_in

        for part in subterms(clause.sentence.term):
            match part:
                case Compound("date", (int(year), int(month), int(day))) if 999 < year < 10_000:
                    if fault := fault_in(year, month, day):
                        message = f"there is no date{year, month, day}"
                        yield Finding("impossible_date", clause, part, message, fault)
