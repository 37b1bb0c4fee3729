"""Builtins that write terms and formatted text: `write/1`, `print/1`, `format/2` and others."""

from inference.builtins.streams import write_styles
from inference.builtins.streams.format_directives import run_format
from inference.builtins.streams.output_streams import MemoryOutput
from inference.builtins.streams.stream_table import Streams
from inference.builtins.streams.write_styles import write_term_text
from inference.errors import type_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    any_text,
    need_atom,
    need_bound,
)
from inference.runtime.runtime import Runtime
from kb.clauses import unqualified
from kb.terms import Compound, String, Term, list_with_tail, split_list


@builtin("write(@Term)", finite=False)
def write(runtime: Runtime, term: Term) -> Result:
    """Term is written, with no quotes."""
    Streams.of(runtime).output.write(
        term if type(term) is str else write_styles.plain(runtime, term)
    )
    return True


@builtin("write(+Stream, @Term)", finite=False)
def write_to(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is written to Stream, with no quotes."""
    Streams.of(runtime).writer(stream).write(write_styles.plain(runtime, term))
    return True


@builtin("nl")
def nl(runtime: Runtime) -> Result:
    """The line is ended."""
    Streams.of(runtime).output.write("\n")
    return True


@builtin("nl(+Stream)")
def nl_to(runtime: Runtime, stream: Term) -> Result:
    """The line on Stream is ended."""
    return write_to(runtime, stream, "\n")


@builtin("writeln(@Term)", finite=False)
def writeln(runtime: Runtime, term: Term) -> Result:
    """Term is written, and the line ended."""
    Streams.of(runtime).output.write(write_styles.plain(runtime, term) + "\n")
    return True


@builtin("writeln(+Stream, @Term)", finite=False)
def writeln_to(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is written to Stream, and the line ended."""
    return write_to(runtime, stream, write_styles.plain(runtime, term) + "\n")


@builtin("writeq(@Term)", finite=False)
def writeq(runtime: Runtime, term: Term) -> Result:
    """Term is written so that it reads back."""
    return write(runtime, write_styles.quoted(runtime, term))


@builtin("writeq(+Stream, @Term)", finite=False)
def writeq_to(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is written to Stream so that it reads back."""
    return write_to(runtime, stream, write_styles.quoted(runtime, term))


@builtin("print(@Term)", finite=False)
def print_(runtime: Runtime, term: Term) -> Result:
    """Term is written as the program's portray/1 says, or else so that it reads back."""
    return write(runtime, write_styles.printed(runtime, term))


@builtin("print(+Stream, @Term)", finite=False)
def print_to(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is written to Stream as by print/1."""
    return write_to(runtime, stream, write_styles.printed(runtime, term))


@builtin("write_canonical(@Term)", finite=False)
def write_canonical(runtime: Runtime, term: Term) -> Result:
    """Term is written so that it reads back whatever the operators are."""
    return write(runtime, write_styles.canonical(runtime, term))


@builtin("write_canonical(+Stream, @Term)", finite=False)
def write_canonical_to(runtime: Runtime, stream: Term, term: Term) -> Result:
    """Term is written to Stream so that it reads back whatever the operators are."""
    return write_to(runtime, stream, write_styles.canonical(runtime, term))


@builtin("write_term(@Term, +Options)", finite=False)
def write_term(runtime: Runtime, term: Term, options: Term) -> Result:
    """Term is written as Options say.

    They are quoted, ignore_ops, numbervars, portray, dotlists, no_lists, fullstop and nl, each
    true or false, and max_depth, priority, spacing, module and variable_names.
    """
    return write(runtime, write_term_text(runtime, term, options))


@builtin("write_term(+Stream, @Term, +Options)", finite=False)
def write_term_to(runtime: Runtime, stream: Term, term: Term, options: Term) -> Result:
    """Term is written to Stream as Options say."""
    Streams.of(runtime).writer(stream).write(write_term_text(runtime, term, options))
    return True


def need_template(term: Term) -> str:
    """Return the text of an atom, a string, or a list of codes or characters."""
    if type(term) is String:
        return term.text
    if isinstance(term, str | list) and (text := any_text(term)) is not None:
        return text
    need_bound(split_list(term)[1])
    raise type_error("text", term)


@builtin("format(+Template)")
def format_alone(runtime: Runtime, template: Term) -> Result:
    """Template is written, as by format/2 with no arguments."""
    return run_format(runtime, Streams.of(runtime).output, need_template(template), [], "user")


@builtin("format(+Template, :Arguments)", finite=False)
def format_(runtime: Runtime, template: Term, arguments: Term) -> Result:
    """Template is written, with Arguments in place of its directives.

    For terms: ~w, ~q, ~p, ~k, ~W, ~a, ~s, ~c and ~i. For numbers: ~d, ~D, ~I, ~f, ~e, ~g, ~r and
    ~R. For layout: ~n, ~N, ~t, ~| and ~+. ~@ runs a goal, and ~~ is a tilde.
    """
    module, given = unqualified(arguments, "user")
    return run_format(runtime, Streams.of(runtime).output, need_template(template), given, module)


@builtin("format(+Sink, +Template, :Arguments)", finite=False)
def format_to(runtime: Runtime, sink: Term, template: Term, arguments: Term) -> Result:
    """Template is written with Arguments to Sink: a stream, or as for with_output_to/2."""
    module, given = unqualified(arguments, "user")
    if not isinstance(sink, Compound):
        output = Streams.of(runtime).writer(sink)
        return run_format(runtime, output, need_template(template), given, module)
    _filled(sink, "")
    memory = MemoryOutput(Streams.of(runtime).room)
    if not run_format(runtime, memory, need_template(template), given, module):
        return False
    return _filled(sink, memory.text), None, None


def _filled(sink: Term, text: str) -> Term:
    """Return a sink such as `atom(A)` with the text in it."""
    match need_bound(sink):
        case Compound("atom" | "string" as kind, (_,)):
            return Compound(kind, (text if kind == "atom" else String(text),))
        case Compound("codes" | "chars" as kind, (_, *tail)) if len(tail) < 2:
            items: list[Term] = [*map(ord, text)] if kind == "codes" else [*text]
            return Compound(kind, (list_with_tail(items, tail[0]) if tail else items, *tail))
    raise type_error("output", sink)


@builtin("'$capture'(+Sink, -Stream)")
def capture(runtime: Runtime, sink: Term, _: Term) -> Result:
    _filled(sink, "")
    return None, Streams.of(runtime).capture().name


@builtin("'$captured'(+Stream, ?Sink)")
def captured(runtime: Runtime, stream: Term, sink: Term) -> Result:
    memory = Streams.of(runtime).need(stream)
    return isinstance(memory, MemoryOutput) and (None, _filled(sink, memory.text))


@builtin("'$release'(+Stream)")
def release(runtime: Runtime, stream: Term) -> Result:
    if found := Streams.of(runtime).lookup(need_atom(stream)):
        Streams.of(runtime).release(found)
    return True
