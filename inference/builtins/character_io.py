"""Builtins that read and write single characters, codes and bytes."""

from collections.abc import Callable

from inference.builtins.streams.format_directives import evaluated
from inference.builtins.streams.input_streams import LINE_END, Input
from inference.builtins.streams.stream import Stream
from inference.builtins.streams.stream_table import Streams
from inference.errors import permission_error, resource_error, type_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_bound, need_character
from inference.runtime.runtime import Runtime
from kb.terms import Term, Var

BYTE_VALUES = 256


def _need_bytes(stream: Stream, action: str, name: Term) -> None:
    if stream.encoding not in ("octet", "iso_latin_1"):
        raise permission_error(action, "text_stream", name)


def _check_wanted(wanted: Term) -> None:
    if not isinstance(wanted, Var) and wanted not in ("end_of_file", -1):
        need_character(wanted)


def _char(stream: Input, name: Term, wanted: Term, take: Callable[[Input], str]) -> Term:
    _check_wanted(wanted)
    return take(stream) or "end_of_file"


def _code(stream: Input, name: Term, wanted: Term, take: Callable[[Input], str]) -> Term:
    _check_wanted(wanted)
    character = take(stream)
    return ord(character) if character else -1


def _byte(stream: Input, name: Term, wanted: Term, take: Callable[[Input], str]) -> Term:
    _need_bytes(stream, "input", name)
    return _code(stream, name, Var(), take)


def _visible(stream: Input) -> str:
    while (character := stream.get()).isspace():
        pass
    return character


def _declare_reader(
    name: str,
    result: str,
    unit: Callable[[Input, Term, Term, Callable[[Input], str]], Term],
    take: Callable[[Input], str],
    words: str,
) -> None:
    """Declare a predicate that reads from the current input, and its twin that takes a stream."""

    def from_current(runtime: Runtime, wanted: Term) -> Result:
        return (unit(Streams.of(runtime).input, "current_input", wanted, take),)

    def from_stream(runtime: Runtime, stream: Term, wanted: Term) -> Result:
        return None, unit(Streams.of(runtime).reader(stream), stream, wanted, take)

    from_current.__doc__ = f"{result} is the next {words.format('the input')}."
    from_stream.__doc__ = f"{result} is the next {words.format('Stream')}."
    builtin(f"{name}(-{result})")(from_current)
    builtin(f"{name}(+Stream, -{result})")(from_stream)


_declare_reader("get_char", "Char", _char, Input.get, "character of {}, or end_of_file")
_declare_reader("get_code", "Code", _code, Input.get, "code of {}, or -1")
_declare_reader("get0", "Code", _code, Input.get, "code of {}, or -1")
_declare_reader("get", "Code", _code, _visible, "code of {} that is not blank, or -1")
_declare_reader("get_byte", "Byte", _byte, Input.get, "byte of {}, or -1")
_declare_reader("peek_char", "Char", _char, Input.peek, "character of {}, which stays unread")
_declare_reader("peek_code", "Code", _code, Input.peek, "code of {}, which stays unread")
_declare_reader("peek_byte", "Byte", _byte, Input.peek, "byte of {}, which stays unread")


@builtin("get_single_char(-Code)")
def get_single_char(runtime: Runtime, _: Term) -> Result:
    """Code is the first key on the next line that the user gives, or -1."""
    stream = Streams.of(runtime).reader("user_input")
    if stream.position()[2] and stream.text[stream.at :].isspace():
        stream.take_until(LINE_END)  # left over from a term that was read
    line, end = stream.take_until(LINE_END)
    keys = line.lstrip(" \t") + end
    return (ord(keys[0]) if keys else -1,)


@builtin("skip(+Char)")
def skip(runtime: Runtime, character: Term) -> Result:
    """The input is read up to and including Char."""
    return skip_in(runtime, "current_input", character)


@builtin("skip(+Stream, +Char)")
def skip_in(runtime: Runtime, stream: Term, character: Term) -> Result:
    """Stream is read up to and including Char."""
    source, wanted = Streams.of(runtime).reader(stream), need_character(character)
    while source.get() not in (wanted, ""):
        pass
    return True


@builtin("put_char(+Char)")
@builtin("put_code(+Char)")
@builtin("put(+Char)")
def put_char(runtime: Runtime, character: Term) -> Result:
    """Char, a character or its code, is written."""
    return put_char_to(runtime, "current_output", character)


@builtin("put_char(+Stream, +Char)")
@builtin("put_code(+Stream, +Char)")
@builtin("put(+Stream, +Char)")
def put_char_to(runtime: Runtime, stream: Term, character: Term) -> Result:
    """Char, a character or its code, is written to Stream."""
    if isinstance(character, list) and len(character) == 1:
        character = character[0]  # old programs say put("a")
    text = need_character(character)
    Streams.of(runtime).writer(stream).write(text)
    return True


@builtin("put_byte(+Byte)")
def put_byte(runtime: Runtime, byte: Term) -> Result:
    """Byte is written."""
    return put_byte_to(runtime, "current_output", byte)


@builtin("put_byte(+Stream, +Byte)")
def put_byte_to(runtime: Runtime, stream: Term, byte: Term) -> Result:
    """Byte is written to Stream."""
    if not isinstance(byte, int) or not 0 <= byte < BYTE_VALUES:
        raise type_error("byte", need_bound(byte))
    output = Streams.of(runtime).writer(stream)
    _need_bytes(output, "output", stream)
    output.write(chr(byte))
    return True


@builtin("tab(+Count)")
def tab(runtime: Runtime, count: Term) -> Result:
    """Count spaces are written."""
    return tab_to(runtime, "current_output", count)


@builtin("tab(+Stream, +Count)")
def tab_to(runtime: Runtime, stream: Term, count: Term) -> Result:
    """Count spaces are written to Stream."""
    output, spaces = Streams.of(runtime).writer(stream), evaluated(runtime, count)
    if not isinstance(spaces, int):
        raise type_error("integer_expression", count)
    if spaces > Streams.of(runtime).room:
        raise resource_error("memory")
    output.write(" " * max(0, spaces))
    return True


@builtin("flush_output")
@builtin("flush")
@builtin("flush_output(+Stream)")
def flush_output(runtime: Runtime, stream: Term = "current_output") -> Result:
    """What was written is passed on at once."""
    Streams.of(runtime).writer(stream).flush()
    return True


@builtin("ttyflush")
def ttyflush(runtime: Runtime) -> Result:
    """What was written for the user is passed on at once."""
    return flush_output(runtime, "user_output")


@builtin("at_end_of_stream")
@builtin("at_end_of_stream(+Stream)")
def at_end_of_stream(runtime: Runtime, stream: Term = "current_input") -> Result:
    """There is nothing left to read."""
    return Streams.of(runtime).reader(stream).at_end()
