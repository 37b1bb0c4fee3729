"""Builtins that open, close, select, inspect and reposition streams."""

from collections.abc import Callable, Iterator
from functools import partial

from inference.builtins.streams.file_access import FILE_MODES, open_file
from inference.builtins.streams.input_streams import Input
from inference.builtins.streams.option_lists import (
    CLOSING,
    OPENING,
    OTHER_NAMES,
    SETTINGS,
    need_boolean,
    need_choice,
    read_options,
    unsupported,
)
from inference.builtins.streams.output_streams import FileOutput, NullOutput, Output
from inference.builtins.streams.stream import CODECS, Stream
from inference.builtins.streams.stream_table import Streams
from inference.errors import (
    PrologError,
    domain_error,
    permission_error,
    type_error,
    uninstantiation_error,
)
from inference.program.builtin_registry import Effect, Result, builtin
from inference.runtime.argument_checks import (
    need_atom,
    need_bound,
    need_integer,
    need_natural,
    need_text,
)
from inference.runtime.runtime import Runtime
from kb.terms import Compound, String, Term, Var, compound

POSITION_FIELDS = ("char_count", "line_count", "line_position", "byte_count")
# These are accepted, and change nothing.
IDLE_SETTINGS = ("buffer_size", "close_on_abort", "close_on_exec", "record_position", "tty")


@builtin("open(+File, +Mode, -Stream)", also=Effect.READS_OUTSIDE)
def open_(runtime: Runtime, file: Term, mode: Term, stream: Term) -> Result:
    """Stream is File, opened in Mode: read, write, append or update."""
    return None, None, _open(runtime, file, mode, stream, [])


@builtin("open(+File, +Mode, -Stream, +Options)", also=Effect.READS_OUTSIDE)
def open_with(runtime: Runtime, file: Term, mode: Term, stream: Term, options: Term) -> Result:
    """Stream is File, opened in Mode with Options.

    They are type, alias, eof_action, reposition, encoding, bom, newline and buffer.
    """
    return None, None, _open(runtime, file, mode, stream, options), None


def _open(runtime: Runtime, file: Term, mode: Term, stream: Term, options: Term) -> Term:
    """Open a file for `open/4`, checking all arguments first, since opening to write empties it."""
    streams, given = Streams.of(runtime), read_options(runtime, options, OPENING)
    need_bound(file)
    how = need_choice(mode, "io_mode", FILE_MODES)
    if not isinstance(stream, Var):
        raise uninstantiation_error(stream)
    if need_atom(given.get("type", "text")) not in ("text", "binary"):
        raise domain_error("stream_option", Compound("type", (given["type"],)))
    changes = [stream_setter(name, given[name]) for name in SETTINGS if name in given]
    marked = need_boolean(given["bom"]) if "bom" in given else None
    need_boolean(given.get("reposition", "false"))
    aliases = [need_atom(given["alias"])] if "alias" in given else []
    for alias in aliases:
        if streams.lookup(alias):
            raise permission_error("open", "source_sink", Compound("alias", (alias,)))
    opened = open_file(runtime, file, how)
    opened.bom = marked
    for change in changes:
        change(opened)
    streams.aliases.update(dict.fromkeys(aliases, opened))
    if isinstance(opened, FileOutput) and CODECS[opened.encoding].startswith("utf"):
        wide = opened.encoding.endswith(("be", "le"))
        if marked or (marked is None and wide and how == "write"):
            opened.write_mark()
    return opened.name


@builtin("open_string(+Text, -Stream)")
def open_string(runtime: Runtime, text: Term, _: Term) -> Result:
    """Stream reads Text."""
    stream = Input(need_text(text))
    stream.reposition = True
    if max(stream.text, default="") <= "\xff":
        stream.encoding = "iso_latin_1"
    return None, Streams.of(runtime).add(stream).name


@builtin("open_null_stream(-Stream)")
def open_null_stream(runtime: Runtime, _: Term) -> Result:
    """Stream drops what is written to it."""
    return (Streams.of(runtime).add(NullOutput()).name,)


@builtin("close(+Stream)")
def close(runtime: Runtime, stream: Term) -> Result:
    """Stream is closed."""
    Streams.of(runtime).close(Streams.of(runtime).need(stream))
    return True


@builtin("close(+Stream, +Options)")
def close_with(runtime: Runtime, stream: Term, options: Term) -> Result:
    """Stream is closed, and with force(true) in Options a failure to write is no error."""
    forced = need_boolean(read_options(runtime, options, CLOSING).get("force", "false"))
    found = Streams.of(runtime).need(stream)
    try:
        Streams.of(runtime).close(found)
    except PrologError:
        if not forced:
            raise
    return True


def _is_current(runtime: Runtime, stream: Term, current: Stream) -> Result:
    return (
        (current.name,) if isinstance(stream, Var) else Streams.of(runtime).need(stream) is current
    )


@builtin("current_input(?Stream)")
def current_input(runtime: Runtime, stream: Term) -> Result:
    """Stream is the current input."""
    return _is_current(runtime, stream, Streams.of(runtime).input)


@builtin("current_output(?Stream)")
def current_output(runtime: Runtime, stream: Term) -> Result:
    """Stream is the current output."""
    return _is_current(runtime, stream, Streams.of(runtime).output)


@builtin("set_input(+Stream)")
def set_input(runtime: Runtime, stream: Term) -> Result:
    """Stream becomes the current input."""
    Streams.of(runtime).input = Streams.of(runtime).reader(stream)
    return True


@builtin("set_output(+Stream)")
def set_output(runtime: Runtime, stream: Term) -> Result:
    """Stream becomes the current output."""
    Streams.of(runtime).output = Streams.of(runtime).writer(stream)
    return True


def _switch(runtime: Runtime, spec: Term, mode: str) -> Result:
    """Make a stream or a file the current input or output, for `see/1` and `tell/1`.

    A file stays open under its name until it is closed.
    """
    streams, reads = Streams.of(runtime), mode == "read"
    name = spec.text if isinstance(spec, String) else spec
    if not isinstance(name, str):
        raise type_error("atom", need_bound(spec))
    if name != "user" and not streams.lookup(name):
        known = (stream for stream in streams.open.values() if stream.seen_as == (name, reads))
        stream = next(known, None) or open_file(runtime, spec, mode)
        stream.seen_as = name, reads
        name = stream.name
    before: Stream = streams.input if reads else streams.output
    (set_input if reads else set_output)(runtime, name)
    after: Stream = streams.input if reads else streams.output
    if after is not before and after not in streams.standard.values():
        streams.earlier[after] = before
    return True


@builtin("see(+File)", also=Effect.READS_OUTSIDE)
def see(runtime: Runtime, file: Term) -> Result:
    """File, or a stream, or `user`, becomes the current input."""
    return _switch(runtime, file, "read")


@builtin("tell(+File)")
def tell(runtime: Runtime, file: Term) -> Result:
    """File, or a stream, or `user`, becomes the current output."""
    return _switch(runtime, file, "write")


@builtin("append(+File)")
def append(runtime: Runtime, file: Term) -> Result:
    """File becomes the current output, which goes after what it holds."""
    return _switch(runtime, file, "append")


@builtin("seen")
def seen(runtime: Runtime) -> Result:
    """The current input is closed, and the one before it is current again."""
    Streams.of(runtime).release(Streams.of(runtime).input)
    return True


@builtin("told")
def told(runtime: Runtime) -> Result:
    """The current output is closed, and the one before it is current again."""
    Streams.of(runtime).release(Streams.of(runtime).output)
    return True


@builtin("seeing(?Stream)")
def seeing(runtime: Runtime, _: Term) -> Result:
    """Stream is the current input, or `user`."""
    streams = Streams.of(runtime)
    return ("user" if streams.input is streams.aliases["user_input"] else streams.input.name,)


@builtin("telling(?Stream)")
def telling(runtime: Runtime, _: Term) -> Result:
    """Stream is the current output, or `user`."""
    streams = Streams.of(runtime)
    return ("user" if streams.output is streams.aliases["user_output"] else streams.output.name,)


def _properties(runtime: Runtime, stream: Stream) -> Iterator[Term]:
    streams = Streams.of(runtime)
    if stream.file_name is not None:
        yield compound("file_name", stream.file_name)
    yield compound("mode", stream.mode)
    yield "input" if isinstance(stream, Input) else "output"
    yield from (compound("alias", name) for name, it in streams.aliases.items() if it is stream)
    yield compound("position", Compound("$stream_position", stream.position()))
    if isinstance(stream, Input):
        yield compound("end_of_stream", stream.end_state())
    yield compound("eof_action", stream.eof_action)
    yield compound("reposition", "true" if stream.reposition else "false")
    yield compound("type", "binary" if stream.binary else "text")
    for number, standard in enumerate(streams.standard.values()):
        if standard is stream:
            yield compound("file_no", number)
    if stream.file:
        yield compound("file_no", stream.file.fileno())
    yield from (compound(name, getattr(stream, name)) for name in ("buffer", "encoding", "newline"))
    if stream.is_terminal():
        yield compound("tty", "true")


def _name(term: Term) -> Term:
    return term.functor if isinstance(term, Compound) else term


@builtin("stream_property(?Stream, ?Property)")
def stream_property(runtime: Runtime, stream: Term, wanted: Term) -> Result:
    """Stream has Property.

    That is input, output, or one of file_name, mode, alias, position, end_of_stream, eof_action,
    reposition, type, file_no, buffer, encoding, newline and tty with its value.
    """
    streams, known = Streams.of(runtime), not isinstance(stream, Var)
    return [
        (None if known else candidate.name, found)
        for candidate in ([streams.need(stream)] if known else streams.open.values())
        for found in _properties(runtime, candidate)
        if isinstance(wanted, Var) or _name(found) == _name(wanted)
    ]


@builtin("is_stream(@Term)")
def is_stream(runtime: Runtime, term: Term) -> Result:
    """Term is an open stream, or an alias of one."""
    return isinstance(term, str) and Streams.of(runtime).lookup(term) is not None


@builtin("set_stream(+Stream, +Setting)")
def set_stream(runtime: Runtime, stream: Term, change: Term) -> Result:
    """Stream gets Setting: alias, type, encoding, eof_action, newline, buffer or line_position."""
    streams = Streams.of(runtime)
    found = streams.need(stream)
    match need_bound(change):
        case Compound("alias", (alias,)):
            if alias in ("user_input", "user_output", "user_error"):
                (streams.reader if alias == "user_input" else streams.writer)(stream)
            streams.aliases[need_atom(alias)] = found
        case Compound("line_position", (column,)) if isinstance(found, Output):
            found.column = need_natural(column)
        case Compound(name, (value,)) if name in SETTINGS:
            stream_setter(name, value)(found)
        case Compound(name, (_,)) if name in IDLE_SETTINGS:
            pass
        case Compound("timeout", ("infinite" | "inf",)) | Compound("write_errors", ("error",)):
            pass
        case Compound(
            "timeout" | "write_errors" | "representation_errors" | "locale" | "file_name"
        ):
            raise unsupported(change)
        case _:
            raise domain_error("stream_attribute", change)
    return True


def _need_position(term: Term) -> list[int]:
    match need_bound(term):
        case Compound("$stream_position", fields) if len(fields) == len(POSITION_FIELDS):
            return [need_natural(field) for field in fields]
    raise domain_error("stream_position", term)


def _movable(runtime: Runtime, stream: Term) -> Stream:
    found = Streams.of(runtime).need(stream)
    if not found.reposition:
        raise permission_error("reposition", "stream", stream)
    return found


@builtin("set_stream_position(+Stream, +Position)")
def set_stream_position(runtime: Runtime, stream: Term, position: Term) -> Result:
    """Stream goes back, or on, to a Position that stream_property/2 gave."""
    Streams.of(runtime).need(stream)
    fields = _need_position(position)
    _movable(runtime, stream).move_to(*fields)
    return True


@builtin("seek(+Stream, +Offset, +From, -Location)")
def seek(runtime: Runtime, stream: Term, offset: Term, start: Term, _: Term) -> Result:
    """Stream moves to Location, which is Offset after From: bof, current or eof."""
    found, location = _movable(runtime, stream), need_integer(offset)
    if need_atom(start) == "current":
        location += found.position()[3]
    elif start == "eof":
        location += found.size()
    elif start != "bof":
        raise domain_error("seek_method", start)
    if location < 0:
        raise domain_error("position", offset)
    found.move_to(location, *found.position()[1:3], location)
    return None, None, None, location


@builtin("stream_position_data(?Field, +Position, -Value)", pure=True)
def stream_position_data(field: Term, position: Term, _: Term) -> Result:
    """Position has Value as its Field: char_count, line_count, line_position or byte_count."""
    pairs = zip(POSITION_FIELDS, _need_position(position), strict=True)
    return [(name, None, value) for name, value in pairs if isinstance(field, Var) or field == name]


@builtin("character_count(+Stream, -Count)")
def character_count(runtime: Runtime, stream: Term, _: Term) -> Result:
    """Count characters have passed through Stream."""
    return None, Streams.of(runtime).need(stream).position()[0]


@builtin("line_count(+Stream, -Line)")
def line_count(runtime: Runtime, stream: Term, _: Term) -> Result:
    """Stream is at Line, counted from 1."""
    return None, Streams.of(runtime).need(stream).position()[1]


@builtin("line_position(+Stream, -Column)")
def line_position(runtime: Runtime, stream: Term, _: Term) -> Result:
    """Stream is at Column, counted from 0."""
    return None, Streams.of(runtime).need(stream).position()[2]


def stream_setter(name: str, value: Term) -> Callable[[Stream], None]:
    """Check a value for one of `SETTINGS`, and return a function that sets it on a stream."""
    if name == "encoding" and isinstance(value, str):
        value = OTHER_NAMES.get(value, value)
    return partial(_apply, name, need_choice(value, name, SETTINGS[name]))


def _apply(name: str, value: str, stream: Stream) -> None:
    if name == "type":
        if stream.binary != (value == "binary"):
            stream.binary = not stream.binary
            stream.encoding = "octet" if stream.binary else "utf8"
    elif value != "default":
        setattr(stream, name, value)
