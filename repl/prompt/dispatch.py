"""Split typed text into entries, and run each as a command, a question or a clause.

An entry ends at a full stop, or at the end of a line if it is complete there. Goals that only mean
something at a Prolog toplevel, such as `[user]` and `make`, do what the matching command does.
"""

import re
import sys
from collections.abc import Iterable, Iterator

from inference import Halt
from kb.clauses import key_of
from kb.diagnostics import SourceError
from kb.reader import sentence_end
from kb.terms import Compound, Term
from repl import streams
from repl.options import goal_text
from repl.prompt import (
    clauses,
    colon_commands as colon_commands,  # importing it fills the registry
    files,
    questions,
)
from repl.prompt.files import report_unsaved
from repl.prompt.help import help_on
from repl.prompt.registry import COMMAND, REGISTRY, run_command, take_options
from repl.prompt.session import Session

BLANK = re.compile(r"(?:\s+|%.*|/\*(?s:.*?)\*/)*+")
MORE = re.compile(r";[^\S\n]*\.?[^\S\n]*(?:\n|\Z)")  # what asks Prolog for another answer
FRESH_LINE = re.compile(r"\n(?=\w|:\w|\?-|\[|\\\+|;\s*$)", re.MULTILINE)
MAX_SPLITS = 50  # lines of an entry after which a full stop may have been left out
LEFT_OPEN = ("unclosed_bracket", "unclosed_comment")  # errors that a further line can mend


def run_entries(text: str, session: Session) -> None:
    """Answer each question and carry out each command in `text`. Raises Halt to leave."""
    for entry in _split(text, session):
        with session.reporting_errors():
            if COMMAND.match(entry):
                run_command(session, entry)
            else:
                _run_prolog(session, entry)
        if session.chessboard:
            with session.reporting_errors():
                session.chessboard.keep_up()


def is_complete(text: str, session: Session) -> bool:
    """Say whether to act on `text` now. If not, it ends inside brackets or wants an operand."""
    *_, last = "", *_split(text, session)
    if not last or _marked_end(last + "\n", 0):
        return True
    if session.reads_clauses and not COMMAND.match(last) and last != "end_of_file":
        return False
    error = _syntax_error(last, session)
    if error is None or error in LEFT_OPEN:
        return error is None
    return _syntax_error(f"{last}\n_", session) not in (None, *LEFT_OPEN)


def _split(text: str, session: Session) -> Iterator[str]:
    """Yield each question and command in `text`, without the space and comments between them."""
    start = _skip_blanks(text, 0)
    while start < len(text):
        entry = _first_entry(text[start : _marked_end(text, start)], session)
        yield entry.strip()
        start = _skip_blanks(text, start + len(entry))


def _first_entry(text: str, session: Session) -> str:
    """Return `text`, or its first lines if it is several that were pasted without full stops."""
    cuts = [line.start() for line in FRESH_LINE.finditer(text)][:MAX_SPLITS]
    if cuts and (COMMAND.match(text) or not session.reads_clauses) and _syntax_error(text, session):
        return next((text[:cut] for cut in cuts if not _syntax_error(text[:cut], session)), text)
    return text


def _syntax_error(entry: str, session: Session) -> str | None:
    """Return the code of the syntax error in the Prolog text of an entry, if it has one."""
    if command := COMMAND.match(entry):
        entry = take_options(entry[command.end() :].strip())[0]
    try:
        if entry:
            session.engine.read(goal_text(entry))
    except SourceError as error:
        return error.diagnostics[0].code or "syntax"
    return None


def _skip_blanks(text: str, start: int) -> int:
    blank = BLANK.match(text, start)
    return blank.end() if blank else start


def _marked_end(text: str, start: int) -> int | None:
    """Return the offset past the entry at `start`, or None if nothing marks its end."""
    if more := MORE.match(text, start):
        return more.end()
    command = COMMAND.match(text, start)
    if command:
        known, line_end = REGISTRY.get(command["name"]), text.find("\n", start) + 1 or None
        argument = take_options(text[command.end() : line_end].strip())[0]
        if not (known and known.takes_term and argument):
            return line_end
    return sentence_end(text, command.end() if command else start)


def _run_prolog(session: Session, entry: str) -> None:
    """Run an entry that is no command: ask it, or add it if it is a clause."""
    if entry.removesuffix(".").strip() == ";":
        session.console.note(_reply_to_semicolon(session))
        return
    text = goal_text(entry)
    try:
        sentence = session.engine.read(text)
    except SourceError as error:
        if (word := re.match(r"(\w+) +[^\s(]", text)) and word[1] in REGISTRY:
            error.add_note(f"Commands start with a colon: {REGISTRY[word[1]].usage}")
        raise
    if session.reads_clauses and sentence.term == "end_of_file":
        stop_reading_clauses(session)
    elif session.reads_clauses and text == entry:
        clauses.tell(session, text)
    elif clauses.is_rule(sentence.term):
        clauses.tell(session, text, implicit=True)
    elif _is_defined(session, sentence.term) or not _run_toplevel_goal(session, sentence.term):
        traced = re.match(r"trace\s*,", text) if not _is_defined(session, "trace") else None
        questions.ask(session, text[traced.end() :].strip() if traced else text, trace=bool(traced))


def stop_reading_clauses(session: Session) -> None:
    session.reads_clauses = False
    session.confirm("Back to questions.")


def _run_toplevel_goal(session: Session, goal: Term) -> bool:
    """Run a goal that only means something at a Prolog toplevel. Return whether it was one."""
    match goal:
        case ["user"] | Compound("consult", ("user",)):
            session.reads_clauses = True
            session.confirm("Type clauses, each with its full stop. Ctrl-D or end_of_file. ends.")
        case "trace" | "notrace" | "nodebug":
            questions.set_tracing(session, goal == "trace")
        case "make":
            files.reload(session)
            session.console.result("true")
        case "help":
            help_on(session, "")
        case "edit":
            files.edit(session, "")
        case Compound("help" | "apropos", (topic,)):
            help_on(session, _word(session, topic).removesuffix("."))
        case Compound("edit", (topic,)):
            files.edit(session, _word(session, topic))
        case _:
            return False
    return True


def _word(session: Session, term: Term) -> str:
    return term if isinstance(term, str) else session.engine.show(term)


def _is_defined(session: Session, goal: Term) -> bool:
    """Say whether the program has a predicate of its own for a goal."""
    runtime, key = session.workspace.runtime, key_of(goal)
    return key is not None and runtime.linker.own(runtime.store.record("user", *key)) != 0


def _reply_to_semicolon(session: Session) -> str:
    if session.last_question is None:
        return "Ask a question first. Its answers all come without a ;"
    if session.last_question.finished:
        return "No more answers: they all come without a ;"
    return "The last question was stopped. Ask it again for its other answers."


def run_on_pipe(session: Session, sources: Iterable[str]) -> None:
    """Load the sources and answer until the input ends. A closed output ends it in silence."""
    try:
        _read_pipe(session, sources)
    except Halt:
        report_unsaved(session)
        raise
    report_unsaved(session)


def _read_pipe(session: Session, sources: Iterable[str]) -> None:
    """Load the sources, and run the entries on standard input.

    It reads no further than the current entry, since `read/1` shares the stream.
    """
    if not sys.stdin.isatty():
        streams.read_as_saved()
    session.load(sources)
    lines: list[str] = []
    while line := f"{session.unread_line}\n" if session.unread_line else sys.stdin.readline():
        session.unread_line = None
        lines.append(line)
        # Without this short cut, a list of many lines would be parsed again after each of them.
        if len(lines) > 1 and line.rstrip().endswith(",") and "%" not in line:
            continue
        if is_complete(text := "".join(lines), session):
            run_entries(text, session)
            lines.clear()
    run_entries("".join(lines), session)
