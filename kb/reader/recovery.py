"""Finding the mistakes in a sentence that cannot be read, and the place to read on from.

The first sign of a mistake often lies past it: an unclosed quote swallows the next line, and a
missing full stop joins two clauses. So causes are looked for before the symptom is reported.
"""

import re
from itertools import pairwise

from kb.diagnostics import Diagnostic
from kb.reader.grammar import parse
from kb.reader.mistakes import CURLY_QUOTES, Mistake, describe
from kb.reader.places import Cursor
from kb.reader.tokens import CLOSERS, OPENERS, Problem, Token

QUOTES = ("QUOTED", "STRING", "CODES")
CLAUSE_STARTS = ("NAME", "PLAIN_CALL", "QUOTED")
CLOSES_ON_LINE = re.compile(r"[^\n%(\[{)\]}]{0,200}+[)\]}]")
STOP_AT_LINE_END = re.compile(r"\.[^\S\n]*+(?:%.*)?$", re.MULTILINE)


def recover(problem: Problem, tokens: list[Token], cursor: Cursor) -> tuple[list[Diagnostic], int]:
    """Return the diagnostics for the sentence `tokens`, and the offset of the next sentence."""
    text = cursor.text
    resume = tokens[-1].end if tokens[-1].type == "END" else len(text)
    if problem.code in ("too_deep", "extra_text"):
        mistakes = [describe(problem, tokens, text)]
        resume = _next_stop(text, problem.token.start)
    else:
        mistakes = []
        for clause in _clauses(tokens, text):
            if (
                cause := _stray_comment(clause, text)
                or _stray_quote(clause, text)
                or _stray_stop(clause, text)
            ):
                mistakes.append(describe(cause, clause, text))
                start = cause.token.start
                is_comment = cause.code == "foreign_comment"
                resume = _line_end(text, start) if is_comment else _next_stop(text, start)
                break
            mistakes += [describe(found, clause, text) for found in _problems(clause)]
    return [_diagnostic(mistake, cursor) for mistake in mistakes], resume


def _diagnostic(mistake: Mistake, cursor: Cursor) -> Diagnostic:
    start, text = mistake.start, cursor.text
    while start and text[start - 1 : start + 1] in ("\n\n", "\n"):
        start -= 1  # an empty line would show nothing
    place, width = cursor.place(start), max(1, mistake.end - mistake.start)
    line = cursor.source_line()
    return Diagnostic(place, mistake.message, line, width, mistake.remedy, code=mistake.code)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return end if end >= 0 else len(text)


def _next_stop(text: str, start: int) -> int:
    stop = STOP_AT_LINE_END.search(text, start)
    return stop.start() + 1 if stop else len(text)


def _clauses(tokens: list[Token], text: str) -> list[list[Token]]:
    """Split `tokens` wherever a line seems to start a new clause before the last has ended."""
    first = tokens[0].start
    lead = text[max(0, first - 80) : first].rpartition("\n")[2]
    margin = len(lead) if lead.isspace() else 0
    clauses = [[tokens[0]]]
    depth = 0
    for before, token in pairwise(tokens):
        depth += (before.type in OPENERS) - (before.type in CLOSERS)
        if depth <= 0 and token.type in CLAUSE_STARTS and not token.uses and not before.uses:
            _, newline, indent = text[before.end : token.start].rpartition("\n")
            if newline and len(indent) <= margin:
                clauses.append([])
                depth = 0
        clauses[-1].append(token)
    return clauses


def _problems(clause: list[Token]) -> list[Problem]:
    """Return the first thing that is wrong with one clause, if anything is."""
    for token in clause:
        if token.problem:
            return [token.problem]
    last = clause[-1]
    ended = last.type == "END"
    try:
        parse(clause if ended else [*clause, Token("END", ".", last.end, last.end)])
    except Problem as problem:
        return [problem]
    return [] if ended else [Problem("missing_stop", last)]


def _stray_quote(clause: list[Token], text: str) -> Problem | None:
    """Return the quotation mark that throws the rest of `clause` out of step, if there is one."""
    apostrophe = None
    for token, after in zip(clause, [*clause[1:], clause[-1]], strict=True):
        if token.type == "NAME" and text[token.start] in CURLY_QUOTES:
            return Problem("curly_quote", token)
        if token.type == "UNCLOSED_QUOTE":
            return apostrophe or Problem("unclosed_quote", token)
        if token.type in QUOTES:
            line, newline, _ = text[token.start : token.end].partition("\n")
            touches = after.start == token.end and text[after.start : after.end][:1].isalnum()
            runs_on = touches and not after.uses
            if newline and (runs_on or re.search(r"(?:[)\]][.,;]|^[^ ]*\.)\s*$", line)):
                return apostrophe or Problem("unclosed_quote", token)
            if runs_on and token.type == "QUOTED" and text[token.end - 2].isalpha():
                apostrophe = apostrophe or Problem("apostrophe", token)
    return apostrophe


def _stray_stop(clause: list[Token], text: str) -> Problem | None:
    """Return a full stop that the rest of its line shows to be inside brackets: `in(st. louis)`."""
    stop = clause[-1]
    depth = sum((token.type in OPENERS) - (token.type in CLOSERS) for token in clause)
    if stop.type == "END" and depth > 0 and CLOSES_ON_LINE.match(text, stop.end):
        return Problem("early_stop", stop)
    return None


def _stray_comment(clause: list[Token], text: str) -> Problem | None:
    """Return the start of a comment in another language's style, if `clause` opens with one."""
    first = clause[0]
    if first.type == "NAME" and re.fullmatch("#+|//+|--+", text[first.start : first.end]):
        return Problem("foreign_comment", first)
    return None
