"""Read a text sentence by sentence: the reader's entry points.

A plain ground fact, such as `road(oslo, 'Bergen', 463.5).`, takes a short cut past the scanner and
the parser. It accepts less than the grammar does, and gives the same terms.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from kb.diagnostics import Diagnostic, SourceError
from kb.numerals import parse_numeral
from kb.reader import fallback
from kb.reader.parser import parse_tokens
from kb.reader.places import Cursor
from kb.reader.tokens import ParseError, Scanner, Sentence, Syntax, Token, text_term
from kb.sources import Source
from kb.syntax_characters import is_word, starts_variable
from kb.terms import Compound, Term

# Recovery may go back over text that an unclosed quote swallowed. This many characters, plus a
# few times the text's length, keep that linear in a file that has nothing but such errors.
RESCAN_CHARACTERS = 1_000_000
# Words outside ASCII get through the pattern on trust, and are checked when they are converted.
_WORD = r"[^\0-`{-\177][^\0-/:-@\[-^`{-\177]*+"
_ARGUMENT = rf"""{_WORD}|-?[0-9]{{1,18}}+(?:\.[0-9]++)?|'[^'\\\n]*+'|"[^"\\\n]*+\""""
PLAIN_FACT = re.compile(
    rf"\s*+(?P<comments>(?:%.*+\s*+)*+)(?P<name>{_WORD})"
    rf"\((?P<arguments>(?: *+(?:{_ARGUMENT}) *+(?:,(?! *\))|(?=\))))++)\)\.(?![^\s%])"
)


def read_sentences(
    source: Source,
    syntax: Syntax,
    start: int = 0,
    *,
    short_cut: bool = True,
    skip: Callable[[Sentence], int] = lambda sentence: sentence.end,
    at_end: Callable[[Sequence[str]], None] = lambda comments: None,
) -> Iterator[Sentence | Diagnostic]:
    """Yield the sentences and syntax errors of `source`, from offset `start` to `end_of_file`.

    Each is read only when it is asked for, so `syntax` may change in between. Without
    `short_cut`, every token goes through the grammar: the results are the same, only slower.
    After each sentence, `skip` says where to go on, having perhaps read on by itself. `at_end` gets
    the comments that follow the last.
    """
    text, cursor = source.text, Cursor(source)
    scanner = Scanner(text, syntax, short_cut=short_cut)
    shebang = None if start else re.match("#!.*", text)
    position = shebang.end() if shebang else start
    rescan = RESCAN_CHARACTERS + 4 * len(text)
    while True:
        if short_cut and (found := PLAIN_FACT.match(text, position)):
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
            at_end(scanner.comments)
            return
        try:
            sentence = _sentence(scanner, tokens, cursor)
        except ParseError as problem:
            diagnostics, resume = fallback.recover(problem, tokens, cursor)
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
            raise ParseError("extra_text", extra[0])
    except ParseError as problem:
        raise SourceError(fallback.recover(problem, tokens, cursor)[0]) from None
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
    except ParseError as problem:
        return problem.code, end


def sentence_end(text: str, start: int = 0) -> int | None:
    """Return the offset past the first full stop, or None if the text ends before one."""
    tokens = Scanner(text, Syntax()).scan(start)
    return tokens[-1].end if tokens and tokens[-1].type == "END" else None


def _sentence(scanner: Scanner, tokens: list[Token], cursor: Cursor) -> Sentence:
    if scanner.problem:
        raise scanner.problem
    if tokens[-1].type != "END":
        raise ParseError("missing_stop", tokens[-1])
    term = parse_tokens(tokens) if scanner.short_cut else None
    if term is None:
        term = fallback.parse(tokens)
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


def plain_fact(name: str, inside: str, double_quotes: str, exact: bool = False) -> Compound | None:
    """Return the term for the parts of a match of FACT, or None if the grammar must decide."""
    if not name.isascii() and not _is_name(name):
        return None
    if "'" in inside or '"' in inside:
        words = re.findall(r"""'[^']*'|"[^"]*"|[^, ]+""", inside)
    else:
        words = inside.replace(" ", "").split(",")
    arguments: list[Term] = []
    for word in words:
        if word >= "a":
            if not word.isascii() and not _is_name(word):
                return None
            arguments.append(word)
        elif word >= "-":
            if "." not in word:
                arguments.append(int(word))
            elif exact:
                size = parse_numeral(word.removeprefix("-"), exact)
                arguments.append(-size if word[0] == "-" else size)
            else:
                arguments.append(float(word))
        elif word >= "'":
            arguments.append(word[1:-1])
        else:
            arguments.append(text_term(word[1:-1], double_quotes))
    return Compound(name, tuple(arguments))


def _is_name(word: str) -> bool:
    return is_word(word) and not starts_variable(word[0])
