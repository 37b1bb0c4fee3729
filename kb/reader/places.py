"""Find the line and column at which a sentence, or a term within it, was written."""

from collections.abc import Callable
from typing import Literal

from kb.diagnostics import Diagnostic, Place
from kb.operators import Operators
from kb.reader.parser import parse_tokens
from kb.reader.tokens import Scanner, Sentence, Syntax, Token
from kb.sources import Source
from kb.terms import Compound, Term


class Cursor:
    """Turns offsets into places, at a cost in proportion to how far it moves."""

    def __init__(self, source: Source, offset: int = 0, line: int = 1, column: int = 1) -> None:
        self.label, self.text = source.label, source.text
        self.offset, self.line, self.line_start = offset, line, offset - column + 1
        self._shown = (0, "")

    def place(self, offset: int) -> Place:
        """Move to `offset` and return its place."""
        if offset < self.line_start:
            self.line -= self.text.count("\n", offset, self.line_start)
            self.line_start = self.text.rfind("\n", 0, offset) + 1
        elif lines := self.text.count("\n", self.offset, offset):
            self.line += lines
            self.line_start = self.text.rfind("\n", 0, offset) + 1
        self.offset = offset
        return Place(self.label, self.line, offset - self.line_start + 1)

    def source_line(self) -> str:
        """Return the current line. Its many errors share one copy, however long it is."""
        if self._shown[0] != self.line:
            end = self.text.find("\n", self.line_start)
            self._shown = (self.line, self.text[self.line_start : end if end >= 0 else None])
        return self._shown[1]


class _SpannedValue(str):
    """Stands in for a token's value, so that a term built of these shows where its parts were."""

    span: tuple[int, int]


def locate(source: Source, sentence: Sentence, test: Callable[[Term], bool]) -> tuple[Place, int]:
    """Return the place and width of the first subterm that passes `test`, outermost first.

    A compound term is found at its name or operator. With no match, the sentence's start is given.
    `test` sees the sentence's own subterms, so it can compare with `is`.
    """
    start, end = _span(source, sentence, test)
    return _cursor(source, sentence).place(start), end - start


def diagnose(
    source: Source,
    sentence: Sentence,
    test: Callable[[Term], bool] | None,
    message: str,
    *,
    remedy: str = "",
    severity: Literal["error", "warning"] = "error",
    code: str = "",
) -> Diagnostic:
    """Return a Diagnostic with its caret where `locate` says, or with no test at the start."""
    start, end = _span(source, sentence, test)
    cursor = _cursor(source, sentence)
    place = cursor.place(start)
    return Diagnostic(place, message, cursor.source_line(), end - start, remedy, severity, code)


def _cursor(source: Source, sentence: Sentence) -> Cursor:
    return Cursor(source, sentence.start, sentence.place.line, sentence.place.column)


def _span(
    source: Source, sentence: Sentence, test: Callable[[Term], bool] | None
) -> tuple[int, int]:
    scanner = Scanner(source.text, Syntax(Operators(sentence.uses)), short_cut=False)
    tokens = scanner.scan(sentence.start)
    first = (tokens[0].start, tokens[0].end)
    if test is None:
        return first
    if tokens[-1].type != "END":
        tokens.append(Token("END", ".", sentence.end, sentence.end))
    for token in tokens:
        for part in (token, *(token.infix or ())):
            part.value = spanned = _SpannedValue(part.value if isinstance(part.value, str) else "")
            spanned.span = (part.start, part.end)
    pending = [(sentence.term, parse_tokens(tokens) or "", first)]
    while pending:
        term, shadow, span = pending.pop()
        head = shadow.functor if isinstance(shadow, Compound) else shadow
        if isinstance(head, _SpannedValue):
            span = head.span
        if test(term):
            # A list has no name, so its first element serves.
            while isinstance(shadow, list) and shadow:
                shadow = shadow[0]
            return getattr(shadow.functor if isinstance(shadow, Compound) else shadow, "span", span)
        pairs = list(zip(_parts(term), _parts(shadow), strict=False))
        pending.extend((part, other, span) for part, other in reversed(pairs))
    return first


def _parts(term: Term) -> tuple[Term, ...] | list[Term]:
    return term.args if isinstance(term, Compound) else term if isinstance(term, list) else ()
