"""Opening and closing streams, and choosing the current ones."""

from typing import TYPE_CHECKING

from inference.builtins.streams.base import CODECS, Stream
from inference.builtins.streams.options import (
    CLOSING,
    OPENING,
    need_boolean,
    need_choice,
    read_options,
)
from inference.builtins.streams.paths import FILE_MODES, open_file
from inference.builtins.streams.settings import SETTINGS, setting
from inference.builtins.streams.sinks import FileOutput, NullOutput
from inference.builtins.streams.sources import Input
from inference.builtins.streams.table import Streams
from inference.builtins.texts import need_text
from inference.errors import (
    PrologError,
    domain_error,
    permission_error,
    type_error,
    uninstantiation_error,
)
from inference.program.arguments import need_atom, need_bound
from inference.program.builtins import Effect, Result, builtin
from kb.terms import Compound, String, Term, Var

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@builtin("open(+File, +Mode, -Stream)", also=Effect.READS_OUTSIDE)
def open_(runtime: "Runtime", file: Term, mode: Term, stream: Term) -> Result:
    """Stream is File, opened in Mode: read, write, append or update."""
    return None, None, _open(runtime, file, mode, stream, [])


@builtin("open(+File, +Mode, -Stream, +Options)", also=Effect.READS_OUTSIDE)
def open_with(runtime: "Runtime", file: Term, mode: Term, stream: Term, options: Term) -> Result:
    """Stream is File, opened in Mode with Options.

    They are type, alias, eof_action, reposition, encoding, bom, newline and buffer.
    """
    return None, None, _open(runtime, file, mode, stream, options), None


def _open(runtime: "Runtime", file: Term, mode: Term, stream: Term, options: Term) -> Term:
    """Check everything first, since opening a file to write empties it."""
    streams, given = Streams.of(runtime), read_options(runtime, options, OPENING)
    need_bound(file)
    how = need_choice(mode, "io_mode", FILE_MODES)
    if not isinstance(stream, Var):
        raise uninstantiation_error(stream)
    if need_atom(given.get("type", "text")) not in ("text", "binary"):
        raise domain_error("stream_option", Compound("type", (given["type"],)))
    changes = [setting(name, given[name]) for name in SETTINGS if name in given]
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
def open_string(runtime: "Runtime", text: Term, _: Term) -> Result:
    """Stream reads Text."""
    stream = Input(need_text(text))
    stream.reposition = True
    if max(stream.text, default="") <= "\xff":
        stream.encoding = "iso_latin_1"
    return None, Streams.of(runtime).add(stream).name


@builtin("open_null_stream(-Stream)")
def open_null_stream(runtime: "Runtime", _: Term) -> Result:
    """Stream drops what is written to it."""
    return (Streams.of(runtime).add(NullOutput()).name,)


@builtin("close(+Stream)")
def close(runtime: "Runtime", stream: Term) -> Result:
    """Stream is closed."""
    Streams.of(runtime).close(Streams.of(runtime).need(stream))
    return True


@builtin("close(+Stream, +Options)")
def close_with(runtime: "Runtime", stream: Term, options: Term) -> Result:
    """Stream is closed, and with force(true) in Options a failure to write is no error."""
    forced = need_boolean(read_options(runtime, options, CLOSING).get("force", "false"))
    found = Streams.of(runtime).need(stream)
    try:
        Streams.of(runtime).close(found)
    except PrologError:
        if not forced:
            raise
    return True


def _is_current(runtime: "Runtime", stream: Term, current: Stream) -> Result:
    return (
        (current.name,) if isinstance(stream, Var) else Streams.of(runtime).need(stream) is current
    )


@builtin("current_input(?Stream)")
def current_input(runtime: "Runtime", stream: Term) -> Result:
    """Stream is the current input."""
    return _is_current(runtime, stream, Streams.of(runtime).input)


@builtin("current_output(?Stream)")
def current_output(runtime: "Runtime", stream: Term) -> Result:
    """Stream is the current output."""
    return _is_current(runtime, stream, Streams.of(runtime).output)


@builtin("set_input(+Stream)")
def set_input(runtime: "Runtime", stream: Term) -> Result:
    """Stream becomes the current input."""
    Streams.of(runtime).input = Streams.of(runtime).reader(stream)
    return True


@builtin("set_output(+Stream)")
def set_output(runtime: "Runtime", stream: Term) -> Result:
    """Stream becomes the current output."""
    Streams.of(runtime).output = Streams.of(runtime).writer(stream)
    return True


def _switch(runtime: "Runtime", spec: Term, mode: str) -> Result:
    """Make current a stream, or a file, which stays open under its name until it is closed."""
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
def see(runtime: "Runtime", file: Term) -> Result:
    """File, or a stream, or `user`, becomes the current input."""
    return _switch(runtime, file, "read")


@builtin("tell(+File)")
def tell(runtime: "Runtime", file: Term) -> Result:
    """File, or a stream, or `user`, becomes the current output."""
    return _switch(runtime, file, "write")


@builtin("append(+File)")
def append(runtime: "Runtime", file: Term) -> Result:
    """File becomes the current output, which goes after what it holds."""
    return _switch(runtime, file, "append")


@builtin("seen")
def seen(runtime: "Runtime") -> Result:
    """The current input is closed, and the one before it is current again."""
    Streams.of(runtime).release(Streams.of(runtime).input)
    return True


@builtin("told")
def told(runtime: "Runtime") -> Result:
    """The current output is closed, and the one before it is current again."""
    Streams.of(runtime).release(Streams.of(runtime).output)
    return True


@builtin("seeing(?Stream)")
def seeing(runtime: "Runtime", _: Term) -> Result:
    """Stream is the current input, or `user`."""
    streams = Streams.of(runtime)
    return ("user" if streams.input is streams.aliases["user_input"] else streams.input.name,)


@builtin("telling(?Stream)")
def telling(runtime: "Runtime", _: Term) -> Result:
    """Stream is the current output, or `user`."""
    streams = Streams.of(runtime)
    return ("user" if streams.output is streams.aliases["user_output"] else streams.output.name,)
