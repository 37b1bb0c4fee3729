"""Builtins that print messages: `print_message/2`, `ansi_format/3` and the older `writef/2`."""

import re

from inference.builtins.streams import write_styles
from inference.builtins.streams.format_directives import run_format
from inference.builtins.streams.output_streams import MemoryOutput
from inference.builtins.streams.stream_table import Streams
from inference.builtins.term_output import need_template
from inference.error_messages import describe, shown
from inference.errors import resource_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    need_atom,
    need_character,
    need_integer,
    need_list,
    need_text,
)
from inference.runtime.runtime import Runtime
from kb.clauses import unqualified
from kb.terms import Compound, String, Term, Var, compound
from kb.writer import write_term

LABELS = {"error": "ERROR: ", "warning": "Warning: ", "help": ""}  # the other kinds are quiet
COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
STYLES = {"bold": 1, "faint": 2, "italic": 3, "underline": 4, "negative": 7, "crossed_out": 9}
FIRST_COLOUR = {"fg": 30, "bg": 40, "hfg": 90, "hbg": 100}
WRITEF = re.compile(
    r"%([twdpqsnrf]|[0-9]{1,7}[LRClrc])"
    r"|\\(25[0-5]|2[0-4][0-9]|[01][0-9]{2}|[0-9]{1,2}(?![0-9])|[nlrt%\\])"
)
# SWI-Prolog ends the line for \r too, though its manual says otherwise.
ESCAPES = {"n": "\n", "l": "\n", "r": "\n", "t": "\t", "%": "%", "\\": "\\"}


def _lines_text(runtime: Runtime, lines: Term) -> str:
    """Return the text of a list of `Template-Arguments`, templates and `nl`."""
    memory = MemoryOutput(Streams.of(runtime).room)
    for line in need_list(lines):
        match line:
            case "nl":
                memory.write("\n")
            case "flush" | "at_same_line":
                pass
            case Compound("-", (template, given)) | Compound("ansi", (_, template, given)):
                run_format(runtime, memory, need_template(template), given, "user")
            case _:
                run_format(runtime, memory, need_template(line), [], "user")
    return memory.text


def _message_text(runtime: Runtime, message: Term) -> str:
    if ("message", 3) in runtime.store.defined("prolog"):
        lines = Var()
        if found := runtime.once(compound("message", message, lines, []), "prolog", [lines]):
            return _lines_text(runtime, found[0])
    match message:
        case Compound("format", (template, given)):
            return _lines_text(runtime, [compound("-", template, given)])
        case Compound("error", (_, _)):
            return describe(message)
    return f"Unknown message: {shown(message)}"


def _labelled(label: str, text: str) -> str:
    return "".join(f"{label}{line}\n" for line in text.removesuffix("\n").split("\n"))


@builtin("print_message(+Kind, +Message)", finite=False)
def print_message(runtime: Runtime, kind: Term, message: Term) -> Result:
    """Message is put into words on standard error, if Kind is error, warning or help.

    It is an error term, `format(Template, Arguments)`, or what `prolog:message//1` describes.
    Your `message_hook(Message, Kind, Lines)` is tried first.
    """
    if ("message_hook", 3) in runtime.store.defined("user"):
        lines: list[Term] = [compound("-", "~w", [_message_text(runtime, message)])]
        if runtime.once(compound("message_hook", message, kind, lines)) is not None:
            return True
    if not isinstance(kind, Compound) and (label := LABELS.get(need_atom(kind))) is not None:
        text = _labelled(label, _message_text(runtime, message))
        Streams.of(runtime).writer("user_error").write(text)
    return True


@builtin("print_message_lines(+Stream, +Prefix, +Lines)", finite=False)
def print_message_lines(runtime: Runtime, stream: Term, prefix: Term, lines: Term) -> Result:
    """Lines, a list of `Template-Arguments` and `nl`, are written to Stream, each after Prefix."""
    match prefix:
        case Compound("kind", (kind,)):
            label = LABELS.get(need_atom(kind), "% ")
        case _:
            label = _lines_text(runtime, [prefix])
    Streams.of(runtime).writer(stream).write(_labelled(label, _lines_text(runtime, lines)))
    return True


@builtin("message_to_codes(+Kind, +Message, -Codes)", finite=False)
def message_to_codes(runtime: Runtime, kind: Term, message: Term, _: Term) -> Result:
    """Codes are the words for Message, whatever its Kind."""
    return None, None, [*map(ord, _message_text(runtime, message))]


@builtin("ansi_format(+Styles, +Template, :Arguments)", finite=False)
def ansi_format(runtime: Runtime, styles: Term, template: Term, arguments: Term) -> Result:
    """Template is written with Arguments, and on a terminal in Styles such as bold and fg(red)."""
    output, (module, given) = Streams.of(runtime).output, unqualified(arguments, "user")
    codes = []
    for style in styles if isinstance(styles, list) else [styles]:
        match style:
            case str() if style in STYLES:
                codes.append(STYLES[style])
            case Compound(layer, (str(colour),)) if layer in FIRST_COLOUR and colour in COLOURS:
                codes.append(FIRST_COLOUR[layer] + COLOURS.index(colour))
    with output.styled(codes):
        return run_format(runtime, output, need_template(template), given, module)


@builtin("writef(+Template)")
@builtin("writef(+Template, +Arguments)", finite=False)
def writef(runtime: Runtime, template: Term, *given: Term) -> Result:
    """Template is written, with Arguments in place of its directives.

    For terms: %w, %q, %d, and %p or %t. For text: %s, %n and %r. For columns: %NL, %NR and %NC.
    """
    Streams.of(runtime).output.write(_writef_text(runtime, template, *given))
    return True


@builtin("swritef(-String, +Template)")
@builtin("swritef(-String, +Template, +Arguments)", finite=False)
def swritef(runtime: Runtime, _: Term, template: Term, *given: Term) -> Result:
    """String is what writef/2 would write."""
    return String(_writef_text(runtime, template, *given)), None, *(None for _ in given)


def _writef_text(runtime: Runtime, template: Term, *given: Term) -> str:
    arguments = need_list(*given)[::-1] if given else []

    def replacement(found: re.Match[str]) -> str:
        action, escape = found.groups()
        if escape:
            return ESCAPES.get(escape) or chr(int(escape))
        if action == "f":
            return ""
        if len(arguments) < (2 if action == "r" else 1):
            return found[0]
        return _writef_action(runtime, action, arguments)

    return WRITEF.sub(replacement, need_template(template))


def _writef_action(runtime: Runtime, action: str, arguments: list[Term]) -> str:
    argument = arguments.pop()
    if action in ("p", "t", "q"):
        return (write_styles.quoted if action == "q" else write_styles.printed)(runtime, argument)
    if action == "d":
        return write_styles.canonical(runtime, argument)
    if action in ("s", "n"):
        return need_text(argument) if action == "s" else need_character(argument)
    text = write_styles.plain(runtime, argument)
    if action == "r":
        count, value = arguments.pop(), Var()
        [times] = runtime.once(compound("is", value, count), "system", [value]) or [0]
        times = need_integer(times)
        if times * max(1, len(text)) > Streams.of(runtime).room:
            raise resource_error("memory")
        return text * times
    if action == "w":
        return text
    width = int(action[:-1])
    text = "" if argument == [] else text
    spare = width - len(text)
    if spare < {"C": 2}.get(action[-1].upper(), 1):  # a space at least sets it off
        return {"L": f"{text} ", "R": f" {text}", "C": f" {text} "}[action[-1].upper()]
    before = {"L": 0, "R": spare, "C": (spare + 1) // 2}[action[-1].upper()]
    return (" " * before + text).ljust(width)


@builtin("display(@Term)", finite=False)
def display(runtime: Runtime, term: Term) -> Result:
    """Term is written with no operators."""
    Streams.of(runtime).output.write(write_term(term, quoted=True, ignore_ops=True, no_lists=True))
    return True
