"""Report the syntax errors of a sentence, each with a remedy, and find where to read on from.

The first sign of a mistake often lies past it: an unclosed quote swallows the next line, and a
missing full stop joins two clauses. So causes are looked for before the symptom is reported.
"""

import re
import unicodedata
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from kb.diagnostics import Diagnostic
from kb.operators import INFIX, PREFIX
from kb.reader.fallback.lark_parser import parse
from kb.reader.places import Cursor
from kb.reader.tokens import ATOMS, CLOSERS, MAX_NESTING, OPENERS, ParseError, Token

QUOTES = ("QUOTED", "STRING", "CODES")
CLAUSE_STARTS = ("NAME", "PLAIN_CALL", "QUOTED")
CLOSES_ON_LINE = re.compile(r"[^\n%(\[{)\]}]{0,200}+[)\]}]")
STOP_AT_LINE_END = re.compile(r"\.[^\S\n]*+(?:%.*)?$", re.MULTILINE)
SHOWN_CHARACTERS = 40  # of the user's own text, in a message
CURLY_QUOTES = {**dict.fromkeys("‘’‚‛‹›´′", "'"), **dict.fromkeys("“”„‟«»″", '"')}
CLOSING = {"(": ")", "[": "]", "{": "}"}
WORDS = ("NAME", "VARIABLE", "NUMBER")
CONSTRAINTS = ("#=", "#\\=", "#<", "#>", "#=<", "#>=", "#<==>", "#==>", "ins")
LIBRARY_OPERATORS = {"==>": "forward", "cf": "certainty"}
# What people bring from other languages, word processors and keyboards, and Prolog's spelling.
FOREIGN_OPERATORS = {
    foreign: native
    for native, spellings in {
        "=<": "<= ≤",
        ">=": "≥",
        "\\=": "!= <> /= ≠",
        "==": "===",
        ",": "&& & and ∧ ， 、",
        ";": "|| or ∨ ；",
        ":-": "<- ← if :– :− :— ：-",
        "\\+": "not ¬",
        "->": "→",
        "-": "– — −",
        "*": "×",
        "/": "÷",
        ".": "。 ．",
        "(": "（",
        ")": "）",
    }.items()
    for foreign in spellings.split()
}


class ErrorMessage(NamedTuple):
    """A syntax error in words, from offset `start` to `end`."""

    code: str
    start: int
    end: int
    message: str
    remedy: str


def recover(
    problem: ParseError, tokens: list[Token], cursor: Cursor
) -> tuple[list[Diagnostic], int]:
    """Return the diagnostics for the sentence `tokens`, and the offset of the next sentence."""
    text = cursor.text
    resume = tokens[-1].end if tokens[-1].type == "END" else len(text)
    if problem.code in ("too_deep", "extra_text"):
        mistakes = [_describe(problem, tokens, text)]
        resume = _next_stop(text, problem.token.start)
    else:
        mistakes = []
        for clause in _clauses(tokens, text):
            if (
                cause := _stray_comment(clause, text)
                or _stray_quote(clause, text)
                or _stray_stop(clause, text)
            ):
                mistakes.append(_describe(cause, clause, text))
                start = cause.token.start
                is_comment = cause.code == "foreign_comment"
                resume = _line_end(text, start) if is_comment else _next_stop(text, start)
                break
            mistakes += [_describe(found, clause, text) for found in _first_error(clause)]
    return [_diagnostic(mistake, cursor) for mistake in mistakes], resume


def _diagnostic(mistake: ErrorMessage, cursor: Cursor) -> Diagnostic:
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


def _first_error(clause: list[Token]) -> list[ParseError]:
    """Return the first thing that is wrong with one clause, if anything is."""
    for token in clause:
        if token.problem:
            return [token.problem]
    last = clause[-1]
    ended = last.type == "END"
    try:
        parse(clause if ended else [*clause, Token("END", ".", last.end, last.end)])
    except ParseError as problem:
        return [problem]
    return [] if ended else [ParseError("missing_stop", last)]


def _stray_quote(clause: list[Token], text: str) -> ParseError | None:
    """Return the quotation mark that throws the rest of `clause` out of step, if there is one."""
    apostrophe = None
    for token, after in zip(clause, [*clause[1:], clause[-1]], strict=True):
        if token.type == "NAME" and text[token.start] in CURLY_QUOTES:
            return ParseError("curly_quote", token)
        if token.type == "UNCLOSED_QUOTE":
            return apostrophe or ParseError("unclosed_quote", token)
        if token.type in QUOTES:
            line, newline, _ = text[token.start : token.end].partition("\n")
            touches = after.start == token.end and text[after.start : after.end][:1].isalnum()
            runs_on = touches and not after.uses
            if newline and (runs_on or re.search(r"(?:[)\]][.,;]|^[^ ]*\.)\s*$", line)):
                return apostrophe or ParseError("unclosed_quote", token)
            if runs_on and token.type == "QUOTED" and text[token.end - 2].isalpha():
                apostrophe = apostrophe or ParseError("apostrophe", token)
    return apostrophe


def _stray_stop(clause: list[Token], text: str) -> ParseError | None:
    """Return a full stop that the rest of its line shows to be inside brackets: `in(st. louis)`."""
    stop = clause[-1]
    depth = sum((token.type in OPENERS) - (token.type in CLOSERS) for token in clause)
    if stop.type == "END" and depth > 0 and CLOSES_ON_LINE.match(text, stop.end):
        return ParseError("early_stop", stop)
    return None


def _stray_comment(clause: list[Token], text: str) -> ParseError | None:
    """Return the start of a comment in another language's style, if `clause` opens with one."""
    first = clause[0]
    if first.type == "NAME" and re.fullmatch("#+|//+|--+", text[first.start : first.end]):
        return ParseError("foreign_comment", first)
    return None


def _describe(problem: ParseError, tokens: list[Token], text: str) -> ErrorMessage:
    """Word `problem`, which was found in the clause `tokens` of `text`."""
    code, token, other = problem.code, problem.token, problem.other
    start, end, word = token.start, token.end, _excerpt(text, token.start, token.end)
    match code:
        case "missing_operator":
            return _missing_operator(token, tokens, text)
        case "missing_term":
            return _missing_term(token, tokens, text)
        case "missing_stop":
            start, message, remedy = end, "a full stop is missing after this clause", "add ."
        case "operator_clash":
            rival = _excerpt(text, other.start, other.end)
            message = f"{word} needs brackets to go with the operator beside it"
            if other is not token:
                message = f"{word} cannot follow {rival} without brackets"
            remedy = "put brackets round the part that belongs together"
            if word == rival == ":-" and other is not token:
                message = "this clause has a second :-"
                remedy = "end the clause before this one with a full stop"
            elif word == "=>" and rival == ":-":
                remedy = "to compare numbers, write >="
        case "early_stop":
            message = "this full stop ends the clause before its brackets are closed"
            remedy = "write a comma instead, or put the name in quotes"
        case "list_tail":
            message = "only one term, the rest of the list, can follow |"
            remedy = "put the elements first, as in [A, B | Rest]"
        case "unopened_bracket":
            message, remedy = f"this {word} closes nothing", "remove it, or add its opening bracket"
        case "unclosed_bracket":
            message, remedy = f"this {word} is never closed", f"add {CLOSING[word]}"
            if other.type != "END":
                code, start, end = "mismatched_bracket", other.start, other.end
                message = f"this {text[start]} does not match the {word} that is still open"
                remedy = f"{CLOSING[word]} must come first"
            elif other.end > other.start:
                remedy += " before the full stop"
        case "unclosed_comment":
            message, remedy = "this comment is never closed", "end it with */"
        case "unclosed_quote":
            end = start + 1
            message, remedy = "this quote is not closed", f"add the closing {text[start]}"
            if text[start] == "'" and text[start - 1 : start].isalpha():
                code, message = "apostrophe", "an apostrophe starts quoted text"
                remedy = "quote the whole name and double the apostrophe, as in 'o''brien'"
        case "apostrophe":
            start, message = end - 1, "this apostrophe ends the quoted text"
            remedy = "double it, as in 'it''s'"
        case "curly_quote":
            end, message = start + 1, f"{text[start]} is a curly quote, which Prolog does not read"
            remedy = f"use the straight quote {CURLY_QUOTES[text[start]]} at both ends"
        case "foreign_comment":
            message, remedy = f"{word} does not start a comment", "use %"
        case "bad_escape":
            message, remedy = problem.cause, "for a backslash itself, write \\\\"
        case "bad_number":
            message, remedy = problem.cause, "correct it, or put it in quotes if it is a name"
        case "bad_character" if text.startswith("\x1b[", start):
            message, remedy = "this is a terminal's colour code", "save the text without colours"
        case "bad_character":
            name = f"U+{ord(text[start]):04X} {unicodedata.name(text[start], '').lower()}".strip()
            message = f"the character {name} cannot stand outside quotes"
            remedy = "remove it, or put the name in quotes"
        case "quasi_quotation":
            end, message = start + 2, "Hornbook has no quasi quotations"
            remedy = "put the text in double quotes"
        case "too_deep":
            message = f"brackets are nested more than {MAX_NESTING:,} deep"
            remedy = "use a list, or split the term"
        case _:
            message = "there is more text after the full stop"
            remedy = "give one term; a comma joins goals"
    return ErrorMessage(code, start, end, message, remedy)


def _excerpt(text: str, start: int, end: int) -> str:
    """Return a piece of the user's text, cut short enough to quote in a message."""
    piece = text[start : min(end, start + SHOWN_CHARACTERS)].partition("\n")[0]
    piece = "".join(char if char.isprintable() else " " for char in piece)
    return piece if len(piece) == end - start else f"{piece}..."


def _index(token: Token, tokens: list[Token]) -> int:
    return bisect_left(tokens, token.start, key=lambda other: other.start)


def _foreign_operator(nearby: list[Token], text: str) -> ErrorMessage | None:
    """Return the mistake, if one of the tokens `nearby` is one that Prolog spells otherwise."""
    for token in nearby:
        start = token.start
        pair, word = text[start : start + 2], text[start : token.end]
        if pair in ("!=", "||"):
            word = pair
        elif token.type != "NAME" or token.uses:
            continue
        if word == "if" and re.match(r".{1,200}\bthen\b", text[start : start + 210], re.DOTALL):
            message, remedy = "Prolog has no if and then", "write ( Condition -> Then ; Else )"
            return ErrorMessage("unknown_operator", start, token.end, message, remedy)
        if word in CONSTRAINTS:
            message = f"{word} is an operator of library(clpfd), which Hornbook lacks"
            remedy = "use is/2, between/3 and the comparisons"
            return ErrorMessage("unknown_operator", start, token.end, message, remedy)
        if word in LIBRARY_OPERATORS:
            message = f"{word} is an operator only where a file asks for it"
            remedy = f"begin with :- use_module(library({LIBRARY_OPERATORS[word]}))."
            return ErrorMessage("unknown_operator", start, token.end, message, remedy)
        if word in FOREIGN_OPERATORS:
            message, remedy = (
                f"Prolog has no operator {word}",
                f"write {FOREIGN_OPERATORS[word]} instead",
            )
            return ErrorMessage("unknown_operator", start, start + len(word), message, remedy)
    return None


def _missing_term(token: Token, tokens: list[Token], text: str) -> ErrorMessage:
    index = _index(token, tokens)
    word = _excerpt(text, token.start, token.end)
    if index == 0:
        message = f"a clause cannot start with {word}" if word else "there is nothing to read"
        remedy = "remove it" if token.type == "END" else "is the full stop before it too early?"
        remedy = remedy if word else "give a term"
        return ErrorMessage("missing_term", token.start, token.end, message, remedy)
    before = tokens[index - 1]
    if mistake := _foreign_operator([before], text):
        return mistake
    last = _excerpt(text, before.start, before.end)
    if before.type == "COMMA":
        message = "nothing follows this comma"
        remedy = "remove it, or add what is missing"
        if token.type in ("NAME", "BAR"):
            message = f"a comma cannot come just before {word}"
    elif before.uses:
        message, remedy = f"nothing follows {last}", "remove it, or add what is missing"
    else:
        message, remedy = f"something is missing between {last} and {word}", "add it"
    return ErrorMessage("missing_term", before.start, before.end, message, remedy)


def _missing_operator(token: Token, tokens: list[Token], text: str) -> ErrorMessage:
    """Word the commonest failure: two terms side by side."""
    index = _index(token, tokens)
    before, first = tokens[index - 1], tokens[index]
    last, word = _excerpt(text, before.start, before.end), _excerpt(text, first.start, first.end)
    gap = text[before.end : token.start]
    if first.type == "OPEN" and before.type == "VARIABLE":
        message = f"{last} is a variable, so it cannot take arguments"
        remedy = f"write {last[0].lower()}{last[1:]} or '{last}'"
        if last[0] == "_":
            remedy = "start the name with a small letter, or use call/N"
        return ErrorMessage("variable_as_name", before.start, before.end, message, remedy)
    if first.type == "OPEN" and before.type in ATOMS and not before.uses and last != "!":
        message = f"there is a space between {last} and its bracket"
        return ErrorMessage("space_before_bracket", before.end, token.start, message, "remove it")
    if mistake := _dict_syntax(tokens[index - 1 : index + 2], text):
        return mistake
    if word == ".":
        message = "a full stop ends a clause only before a space or a new line"
        remedy = "add a space after it, or put the whole name in quotes"
        return ErrorMessage("joined_stop", first.start, first.end, message, remedy)
    if first.type == "NAME" and re.fullmatch("#+|//+", word):
        message = f"{word} does not start a comment"
        return ErrorMessage("foreign_comment", first.start, first.end, message, "use %")
    run = _words_around(index, tokens, text)
    is_phrase = len(run) > 2 and _inside_call(run[0], tokens)
    if not is_phrase and (mistake := _foreign_operator([first, before], text)):
        return mistake
    if before.type == "NAME" and before.uses and index > 1 and _is_prefix(tokens[index - 2]):
        name = _excerpt(text, tokens[index - 2].start, tokens[index - 2].end)
        message = f"{name} is an operator, so as a name it needs brackets"
        place = tokens[index - 2]
        return ErrorMessage("operator_as_name", place.start, place.end, message, f"write ({name})")
    if "\n" in gap:
        message = "a comma or a full stop is missing at the end of this line"
        remedy = "add , to go on, or . to end the clause"
        return ErrorMessage("missing_comma", before.end, before.end, message, remedy)
    if len(run) == 3 and not is_phrase and run[1].type == "NAME" and not run[1].uses:
        left, name, right = (_excerpt(text, part.start, part.end) for part in run)
        remedy = f"write {name}({left}, {right}), or declare it with op/3"
        message = f"{name} is not an operator"
        return ErrorMessage("unknown_operator", run[1].start, run[1].end, message, remedy)
    if len(run) > 1 and not any(
        part.type == "VARIABLE" for part in run[1:2] if run[0].type == "VARIABLE"
    ):
        start, end = run[0].start, run[-1].end
        phrase = _excerpt(text, start, end)
        if len(run) == 2 and not gap and before.type == "NUMBER":
            message = "a name that starts with a digit needs quotes"
            return ErrorMessage("digit_first", start, end, message, f"write '{phrase}'")
        remedy = f"write '{phrase}', or put commas between them"
        return ErrorMessage("several_words", start, end, "several words need quotes", remedy)
    for part in (first, before):
        if part.type == "NAME" and not part.uses and not _is_word(part) and part.value != "!":
            symbol = _excerpt(text, part.start, part.end)
            if symbol.endswith("."):
                message = f"the full stop has become part of the symbol {symbol}"
                remedy = "put a space before it" if symbol.strip(".") else "write just one"
                return ErrorMessage("joined_stop", part.start, part.end, message, remedy)
            remedy = "put spaces between operators, quotes round text, or declare it with op/3"
            message = f"{symbol} is not an operator"
            return ErrorMessage("unknown_operator", part.start, part.end, message, remedy)
    message = f"a comma or an operator is missing before {word}"
    remedy = "add one, or a full stop" if before.type in (*CLOSERS, "PLAIN_CALL") else "add one"
    return ErrorMessage("missing_operator", first.start, first.end, message, remedy)


def _dict_syntax(nearby: list[Token], text: str) -> ErrorMessage | None:
    """Return the mistake, if `nearby` starts SWI-Prolog's `tag{key: Value}` or `Dict.key`."""
    before, first = nearby[:2]
    if before.end != first.start:
        return None
    if text[first.start] == "{" and before.type in ("NAME", "QUOTED", "VARIABLE"):
        remedy = "use a list of Key-Value pairs, or library(assoc)"
        return ErrorMessage("dict", before.start, first.start + 1, "Hornbook has no dicts", remedy)
    has_key = _is_word(nearby[-1]) or nearby[-1].type == "PLAIN_CALL"
    if before.type == "VARIABLE" and text[first.start : first.end] == "." and has_key:
        field = _excerpt(text, before.start, nearby[-1].end)
        message = f"{field} looks into a dict, and Hornbook has no dicts"
        remedy = "use Key-Value pairs; or if the clause ends here, add a space after the full stop"
        return ErrorMessage("dict", before.start, nearby[-1].end, message, remedy)
    return None


def _is_word(token: Token) -> bool:
    return token.type in WORDS and (token.type != "NAME" or str(token.value).isidentifier())


def _is_prefix(token: Token) -> bool:
    return bool(token.uses and token.uses[PREFIX] and not token.uses[INFIX])


def _inside_call(token: Token, tokens: list[Token]) -> bool:
    """Say whether `token` starts an argument or a list element."""
    depth = 0
    for other in reversed(tokens[: _index(token, tokens)]):
        depth += (other.type in CLOSERS) - other.type.startswith("OPEN")
        if depth < 0:
            return other.type in ("OPEN_CALL", "OPEN_LIST")
    return False


def _words_around(index: int, tokens: list[Token], text: str) -> list[Token]:
    """Return the run of bare words on one line that has the tokens at `index` and before it."""

    def joined(right: int) -> bool:
        pair = tokens[right - 1 : right + 1]
        is_call = right + 1 < len(tokens) and tokens[right + 1].type == "OPEN_CALL"
        on_one_line = "\n" not in text[pair[0].end : pair[1].start]
        return all(map(_is_word, pair)) and on_one_line and not is_call

    if not joined(index):
        return []
    first, last = index - 1, index
    while first > 0 and joined(first):
        first -= 1
    while last + 1 < len(tokens) and joined(last + 1):
        last += 1
    return tokens[first : last + 1]
