"""Asking about streams, and changing them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from inference.builtins.streams.base import Stream
from inference.builtins.streams.options import unsupported
from inference.builtins.streams.settings import SETTINGS, setting
from inference.builtins.streams.sinks import Output
from inference.builtins.streams.sources import Input
from inference.builtins.streams.table import Streams
from inference.errors import domain_error, permission_error
from inference.program.arguments import need_atom, need_bound, need_integer, need_natural
from inference.program.builtins import Result, builtin
from kb.terms import Compound, Term, Var, compound

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

POSITION_FIELDS = ("char_count", "line_count", "line_position", "byte_count")
# These are accepted, and change nothing.
IDLE_SETTINGS = ("buffer_size", "close_on_abort", "close_on_exec", "record_position", "tty")


def _properties(runtime: "Runtime", stream: Stream) -> Iterator[Term]:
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
def stream_property(runtime: "Runtime", stream: Term, wanted: Term) -> Result:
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
def is_stream(runtime: "Runtime", term: Term) -> Result:
    """Term is an open stream, or an alias of one."""
    return isinstance(term, str) and Streams.of(runtime).lookup(term) is not None


@builtin("set_stream(+Stream, +Setting)")
def set_stream(runtime: "Runtime", stream: Term, change: Term) -> Result:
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
            setting(name, value)(found)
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


def _movable(runtime: "Runtime", stream: Term) -> Stream:
    found = Streams.of(runtime).need(stream)
    if not found.reposition:
        raise permission_error("reposition", "stream", stream)
    return found


@builtin("set_stream_position(+Stream, +Position)")
def set_stream_position(runtime: "Runtime", stream: Term, position: Term) -> Result:
    """Stream goes back, or on, to a Position that stream_property/2 gave."""
    Streams.of(runtime).need(stream)
    fields = _need_position(position)
    _movable(runtime, stream).move_to(*fields)
    return True


@builtin("seek(+Stream, +Offset, +From, -Location)")
def seek(runtime: "Runtime", stream: Term, offset: Term, start: Term, _: Term) -> Result:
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
def character_count(runtime: "Runtime", stream: Term, _: Term) -> Result:
    """Count characters have passed through Stream."""
    return None, Streams.of(runtime).need(stream).position()[0]


@builtin("line_count(+Stream, -Line)")
def line_count(runtime: "Runtime", stream: Term, _: Term) -> Result:
    """Stream is at Line, counted from 1."""
    return None, Streams.of(runtime).need(stream).position()[1]


@builtin("line_position(+Stream, -Column)")
def line_position(runtime: "Runtime", stream: Term, _: Term) -> Result:
    """Stream is at Column, counted from 0."""
    return None, Streams.of(runtime).need(stream).position()[2]
