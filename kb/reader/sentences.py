"""Reading a text sentence by sentence."""

import re
from collections.abc import Callable, Iterator

from kb.diagnostics import Diagnostic, SourceError
from kb.reader.brackets import pair_brackets
from kb.reader.facts import FACT, plain_fact
from kb.reader.places import Cursor
from kb.reader.syntax import Sentence, Syntax
from kb.reader.tokens import Problem, Scanner, Token
from kb.sources import Source

# Recovery may go back over text that an unclosed quote swallowed. This many characters, plus a
# few times the text's length, keep that linear in a file that has nothing but such errors.
RESCAN_CHARACTERS = 1_000_000


def read_sentences(
    source: Source,
    syntax: Syntax,
    start: int = 0,
    *,
    short_cut: bool = True,
    skip: Callable[[Sentence], int] = lambda sentence: sentence.end,
) -> Iterator[Sentence | Diagnostic]:
    """Yield the sentences and syntax errors of `source`, from offset `start` to `end_of_file`.

    Each is read only when it is asked for, so `syntax` may change in between. Without
    `short_cut`, every token goes through the grammar: the results are the same, only slower.
    After each sentence, `skip` says where to go on, having perhaps read on by itself.
    """
    text, cursor = source.text, Cursor(source)
    scanner = Scanner(text, syntax, short_cut=short_cut)
    shebang = None if start else re.match("#!.*", text)
    position = shebang.end() if shebang else start
    rescan = RESCAN_CHARACTERS + 4 * len(text)
    while True:
        if short_cut and (found := FACT.match(text, position)):
            remarks, name, inside = found.groups()
            if fact := plain_fact(name, inside, syntax.double_quotes, syntax.is_exact()):
                start, position = found.start(2), found.end()
                comments = tuple(re.findall("%.*", remarks)) if remarks else ()
                place, uses = cursor.place(start), syntax.operators.uses
                sentence = Sentence(fact, {}, (), (), place, position, comments, start, uses)
                yield sentence
                position = skip(sentence)
                continue
        tokens = scanner.scan(position)
        if not tokens:
            return
        try:
            sentence = _sentence(scanner, tokens, cursor)
        except Problem as problem:
            from kb.reader.recovery import recover

            diagnostics, resume = recover(problem, tokens, cursor)
            yield from diagnostics
            scanned = tokens[-1].end if tokens[-1].type == "END" else len(text)
            rescan -= max(0, scanned - resume)
            position = resume if rescan > 0 else max(resume, scanned)
            continue
        if sentence.term == "end_of_file":
            return
        yield sentence
        position = skip(sentence)


def read_term(text: str, syntax: Syntax, label: str = "goal") -> Sentence:
    """Return the one sentence in `text`, whose full stop is optional. Raises SourceError."""
    scanner, cursor = Scanner(text, syntax), Cursor(Source(label, text))
    tokens = scanner.scan(0)
    if not tokens or tokens[-1].type != "END":
        end = tokens[-1].end if tokens else 0
        tokens.append(Token("END", ".", end, end))
    try:
        sentence = _sentence(scanner, tokens, cursor)
        if extra := scanner.scan(sentence.end):
            raise Problem("extra_text", extra[0])
    except Problem as problem:
        from kb.reader.recovery import recover

        raise SourceError(recover(problem, tokens, cursor)[0]) from None
    return sentence


def read_next(text: str, start: int, syntax: Syntax) -> tuple[Sentence | str | None, int | None]:
    """Return the sentence at `start`, or the code of its mistake, or None if there is only layout.

    With it comes the offset past its full stop, or None if the text ends first. The cost is that of
    the sentence alone, so its place is not worked out.
    """
    scanner = Scanner(text, syntax)
    tokens = scanner.scan(start)
    if not tokens:
        return None, None
    end = tokens[-1].end if tokens[-1].type == "END" else None
    try:
        return _sentence(scanner, tokens, Cursor(Source("", ""))), end
    except Problem as problem:
        return problem.code, end


def sentence_end(text: str, start: int = 0) -> int | None:
    """Return the offset past the first full stop, or None if the text ends before one."""
    tokens = Scanner(text, Syntax()).scan(start)
    return tokens[-1].end if tokens and tokens[-1].type == "END" else None


def _sentence(scanner: Scanner, tokens: list[Token], cursor: Cursor) -> Sentence:
    if scanner.problem:
        raise scanner.problem
    if tokens[-1].type != "END":
        raise Problem("missing_stop", tokens[-1])
    term = pair_brackets(tokens) if scanner.short_cut else None
    if term is None:
        from kb.reader.grammar import parse

        term = parse(tokens)
    variables, start = scanner.variables, tokens[0].start
    singletons = [name for name in variables if name not in scanner.repeated and name[0] != "_"]
    return Sentence(
        term,
        variables,
        tuple(scanner.names),
        tuple(singletons),
        cursor.place(start),
        tokens[-1].end,
        tuple(scanner.comments),
        start,
        scanner.syntax.operators.uses,
    )
