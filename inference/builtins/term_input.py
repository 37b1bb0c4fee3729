"""Builtins that read terms, lines and strings from a stream, such as `read_term/2`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from inference.builtins.streams.input_streams import LINE_END, Input
from inference.builtins.streams.option_lists import (
    OF_LIBRARY,
    READING,
    named_option,
    need_boolean,
    need_choice,
    read_options,
    unsupported,
)
from inference.builtins.streams.stream_table import Streams
from inference.builtins.term_parsing import SYNTAX_ERRORS, parse
from inference.errors import PrologError, standard_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    need_atom,
    need_character,
    need_list,
    need_natural,
    need_text,
)
from inference.runtime.runtime import Runtime
from kb import reader
from kb.diagnostics import SourceError
from kb.reader import Sentence, Syntax, read_number
from kb.terms import Compound, String, Term, Var, list_with_tail, subterms

POSSIBLE_STOP = re.compile(r"\.(?=[\s%]|\Z)")
QUOTED = re.compile(r"""(0'(?:\\.|''|.)|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")""", re.DOTALL)
Read = tuple[Term, Term] | None  # a term, and the options with what they ask for
NOWHERE = re.compile(r"(?!)")
QUOTE_FORMS = ("codes", "chars", "atom", "string")
ON_SYNTAX_ERROR = ("error", "fail", "quiet", "dec10")
LINE_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|\w+|\S")
LATIN_1_CHARACTERS = 256


def next_sentence(runtime: Runtime, stream: Input, syntax: Syntax) -> Sentence | None:
    """Return the next sentence, or None at the end. After a mistake, reading goes on past it."""
    if not stream.begin():
        stream.reach_end()
        return None
    if not POSSIBLE_STOP.search(stream.text, stream.at):
        stream.fill(POSSIBLE_STOP)
    while True:
        found, end = reader.read_next(stream.text, stream.at, syntax)
        if found == "too_deep" and (stop := POSSIBLE_STOP.search(stream.text, stream.at)):
            end = stop.end()
        if end is not None or not stream.fill(POSSIBLE_STOP):
            break
    end = len(stream.text) if end is None else end
    written = stream.text[stream.at : end]
    if found and Streams.of(runtime).conversions and runtime.flags.get("char_conversion") == "true":
        written = _converted(written, Streams.of(runtime).conversions)
        found = reader.read_next(written, 0, syntax)[0]
        if isinstance(found, Sentence):
            found = found._replace(start=found.start + stream.at)
    if isinstance(found, str):
        error = _stream_syntax_error(stream, found, written, syntax)
        stream.at = end
        raise error
    if found is None:
        stream.at = end
        stream.reach_end()
        return None
    stream.at = found.start
    stream.term_start = stream.position()
    stream.at = end
    return found


def _converted(text: str, conversions: dict[int, str]) -> str:
    parts = QUOTED.split(text)
    parts[::2] = [part.translate(conversions) for part in parts[::2]]
    return "".join(parts)


def _stream_syntax_error(stream: Input, code: str, written: str, syntax: Syntax) -> PrologError:
    """Return the error for a sentence, with its place and the reader's words as the remark."""
    line = stream.position()[1]
    try:
        reader.read_term(written, syntax)
        words = "a full stop is missing"
        line += written.rstrip().count("\n")
    except SourceError as error:
        first = error.diagnostics[0]
        words = f"{first.message}; {first.remedy}" if first.remedy else first.message
        line += first.place.line - 1
    remark = f"{stream.file_name}:{line}: {words}" if stream.file_name else words
    name = "end_of_file" if code == "missing_stop" else SYNTAX_ERRORS.get(code, "operator_expected")
    formal = Compound("syntax_error", (name,))
    return standard_error(formal, remark)


@builtin("read(-Term)")
def read(runtime: Runtime, term: Term) -> Result:
    """Term is the next term of the input, which ends with a full stop, or else end_of_file."""
    return (_term(runtime, Streams.of(runtime).input),)


@builtin("read(+Stream, -Term)")
def read_from(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is the next term of Stream, or else end_of_file."""
    return None, _term(runtime, Streams.of(runtime).reader(stream))


def _term(runtime: Runtime, stream: Input) -> Term:
    sentence = next_sentence(runtime, stream, runtime.source_module.syntax)
    return sentence.term if sentence else "end_of_file"


@builtin("read_term(-Term, +Options)")
def read_term(runtime: Runtime, term: Term, options: Term) -> Result:
    """Term is the next term of the input, read as Options say.

    They are variable_names, variables, singletons, term_position, syntax_errors, double_quotes,
    back_quotes and module.
    """
    return _from_stream(runtime, Streams.of(runtime).input, options, "error") or False


@builtin("read_term(+Stream, -Term, +Options)")
def read_term_from(runtime: Runtime, stream: Term, term: Term, options: Term) -> Result:
    """Term is the next term of Stream, read as Options say."""
    row = _from_stream(runtime, Streams.of(runtime).reader(stream), options, "error")
    return (None, *row) if row else False


@builtin("read_clause(+Stream, -Term, +Options)")
def read_clause(runtime: Runtime, stream: Term, term: Term, options: Term) -> Result:
    """Term is the next term of Stream, as for read_term/3. One with a syntax error is skipped."""
    row = _from_stream(runtime, Streams.of(runtime).reader(stream), options, "dec10")
    return (None, *row) if row else False


@builtin("read_term_from_atom(+Atom, -Term, +Options)", pure=True)
def read_term_from_atom(runtime: Runtime, atom: Term, term: Term, options: Term) -> Result:
    """Atom reads as Term, with the Options of read_term/2."""
    texts = iter([need_text(atom)])
    row = _with_options(
        runtime, lambda syntax: parse(next(texts, ""), syntax), None, options, "error"
    )
    return (None, *row) if row else False


def _from_stream(runtime: Runtime, stream: Input, options: Term, on_error: str) -> Read:
    return _with_options(
        runtime, partial(next_sentence, runtime, stream), stream, options, on_error
    )


def _with_options(
    runtime: Runtime,
    read_on: Callable[[Syntax], Sentence | None],
    stream: Input | None,
    options: Term,
    on_error: str,
) -> Read:
    given = read_options(runtime, options, READING)
    module = runtime.modules.get(need_atom(given.get("module", runtime.source_module.name)))
    syntax = replace((module or runtime.modules["user"]).syntax)
    if "backquoted_string" in given:
        syntax.back_quotes = "string" if need_boolean(given["backquoted_string"]) else "codes"
    for flag in ("double_quotes", "back_quotes"):
        if flag in given:
            setattr(syntax, flag, need_choice(given[flag], flag, QUOTE_FORMS))
    action = need_choice(given.get("syntax_errors", on_error), "syntax_errors", ON_SYNTAX_ERROR)
    while True:
        try:
            sentence = read_on(syntax)
            break
        except PrologError as error:
            match error.term:
                case Compound("error", (Compound("syntax_error"), _)) if action != "error":
                    if action != "quiet":
                        Streams.of(runtime).writer("user_error").write(f"{error}\n")
                case _:
                    raise
            if action != "dec10":
                return None
    if given.get("singletons") == "warning" and sentence and sentence.singletons:
        runtime.notify(f"warning: singleton variables: {', '.join(sentence.singletons)}")
    answered = [_filled_option(option, sentence, stream) for option in need_list(options)]
    return sentence.term if sentence else "end_of_file", answered


def _filled_option(option: Term, sentence: Sentence | None, stream: Input | None) -> Term:
    """Return a `read_term` option with its value filled in, if it is an output option."""
    name, value = named_option(option)
    if not isinstance(option, Compound) or (name, value) == ("singletons", "warning"):
        return option
    if name == "term_position":
        if stream is None:
            raise unsupported(option)
        value = Compound("$stream_position", stream.term_start if sentence else stream.position())
    elif name == "quasi_quotations":
        value = []
    elif name == "variable_names":
        value = [Compound("=", pair) for pair in sentence.variables.items()] if sentence else []
    elif name in ("variables", "singletons"):
        parts = subterms(sentence.term) if sentence else ()
        counts = Counter(part for part in parts if isinstance(part, Var))
        once = (part for part, times in counts.items() if times == 1 and part.name != "_")
        value = [*counts] if name == "variables" else [Compound("=", (v.name, v)) for v in once]
    return Compound(option.functor, (*option.args[:-1], value))


@builtin("'$options'(+Kind, +Options, -Own, -Others)", pure=True)
def own_options(runtime: Runtime, kind: Term, options: Term, *_: Term) -> Result:
    offered, own, others = OF_LIBRARY[need_atom(kind)], list[Term](), list[Term]()
    for name, value in map(named_option, need_list(options)):
        (own if name in offered else others).append(Compound(name, (value,)))
    read_options(runtime, own, offered)
    return None, None, own, others


@builtin("'$only_options'(+Kind, +Options)", pure=True)
def only_options(runtime: Runtime, kind: Term, options: Term) -> Result:
    read_options(runtime, options, OF_LIBRARY[need_atom(kind)])
    return True


def _line(stream: Input) -> str | None:
    line, end = stream.take_until(LINE_END)
    return line.removesuffix("\r") if line or end else None


@builtin("read_line_to_string(+Stream, -String)")
def read_line_to_string(runtime: Runtime, stream: Term, _: Term) -> Result:
    """String is the next line of Stream, without its end, or else end_of_file."""
    line = _line(Streams.of(runtime).reader(stream))
    return None, "end_of_file" if line is None else String(line)


@builtin("read_line_to_codes(+Stream, -Codes)")
def read_line_to_codes(runtime: Runtime, stream: Term, _: Term) -> Result:
    """Codes are the next line of Stream, without its end, or else end_of_file."""
    line = _line(Streams.of(runtime).reader(stream))
    return None, "end_of_file" if line is None else [*map(ord, line)]


@builtin("read_line_to_codes(+Stream, -Codes, ?Tail)")
def read_line_with_tail(runtime: Runtime, stream: Term, _: Term, tail: Term) -> Result:
    """Codes are the next line of Stream, its end, and then Tail, which is [] after the last."""
    line, end = Streams.of(runtime).reader(stream).take_until(LINE_END)
    codes: list[Term] = [*map(ord, line + end)]
    return (None, list_with_tail(codes, tail), None) if end else (None, codes, [])


@builtin("read_string(+Stream, ?Length, -String)")
def read_string(runtime: Runtime, stream: Term, length: Term, _: Term) -> Result:
    """String is the next Length characters of Stream, or all that are left."""
    source = Streams.of(runtime).reader(stream)
    if not isinstance(length, Var):
        return None, None, String(source.take(need_natural(length)))
    text = source.take_until(NOWHERE)[0]
    return None, len(text), String(text)


@builtin("read_string(+Stream, +Separators, +Padding, -Separator, -String)")
def read_field(runtime: Runtime, stream: Term, separators: Term, padding: Term, *_: Term) -> Result:
    """String is read from Stream up to one of Separators, with Padding taken off both its ends.

    Separator is the code that ended it, or -1.
    """
    source, stops, pad = (
        Streams.of(runtime).reader(stream),
        need_text(separators),
        need_text(padding),
    )
    while pad and (first := source.peek()) and first in pad:
        source.get()
    text, stop = source.take_until(re.compile(f"[{re.escape(stops)}]") if stops else NOWHERE)
    return None, None, None, ord(stop) if stop else -1, String(text.strip(pad))


@builtin("peek_string(+Stream, +Length, -String)")
def peek_string(runtime: Runtime, stream: Term, length: Term, _: Term) -> Result:
    """String is the next Length characters of Stream, which stay unread."""
    return None, None, String(Streams.of(runtime).reader(stream).peek(need_natural(length)))


@builtin("readln(-Words)")
def readln(runtime: Runtime, _: Term) -> Result:
    """Words are the words, numbers and marks on the next line of the input."""
    words = LINE_WORD.findall(_line(Streams.of(runtime).input) or "")
    return ([word if (number := read_number(word)) is None else number for word in words],)


@builtin("prompt(-Old, +New)")
def prompt(runtime: Runtime, old: Term, new: Term) -> Result:
    """The prompt for reading from a terminal was Old, and is New."""
    keyboard = Streams.of(runtime).keyboard
    before = keyboard.prompt
    keyboard.prompt = before if new is old else need_text(new, "atom")
    return before, None


@builtin("prompt1(+Prompt)")
def prompt1(runtime: Runtime, text: Term) -> Result:
    """Prompt is shown for the next line that is read from a terminal."""
    Streams.of(runtime).keyboard.next_prompt = need_text(text, "atom")
    return True


@builtin("char_conversion(+From, +To)")
def char_conversion(runtime: Runtime, old: Term, new: Term) -> Result:
    """Outside quotes, read/1 takes From for To while the flag char_conversion is true."""
    code, character = ord(need_character(old)), need_character(new)
    Streams.of(runtime).conversions[code] = character
    return True


@builtin("current_char_conversion(?From, ?To)")
def current_char_conversion(runtime: Runtime, old: Term, new: Term) -> Result:
    """The character From is read as To."""
    conversions = Streams.of(runtime).conversions
    if not isinstance(new, Var):
        need_character(new)
    if not isinstance(old, Var):
        return None, need_character(old).translate(conversions)
    codes = sorted({*range(LATIN_1_CHARACTERS), *conversions})
    return [(chr(code), chr(code).translate(conversions)) for code in codes]
