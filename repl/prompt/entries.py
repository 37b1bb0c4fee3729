"""Typed text as the questions and commands that it holds."""

import re
from collections.abc import Iterator

from kb.diagnostics import SourceError
from kb.reader import sentence_end
from repl.options import goal_text
from repl.prompt import (
    commands as commands,  # which fills the registry
    habits,
)
from repl.prompt.registry import COMMAND, REGISTRY, obey, take_option
from repl.prompt.session import Session

BLANK = re.compile(r"(?:\s+|%.*|/\*(?s:.*?)\*/)*+")
MORE = re.compile(r";[^\S\n]*\.?[^\S\n]*(?:\n|\Z)")  # what asks Prolog for another answer
FRESH_LINE = re.compile(r"\n(?=\w|:\w|\?-|\[|\\\+|;\s*$)", re.MULTILINE)
MOST_CUTS = 50  # lines of an entry after which a full stop may have been left out
LEFT_OPEN = ("unclosed_bracket", "unclosed_comment")  # errors that a further line can mend


def act_on(text: str, session: Session) -> None:
    """Answer each question and carry out each command in `text`. Raises Halt to leave."""
    for entry in _split(text, session):
        with session.surviving():
            if COMMAND.match(entry):
                obey(session, entry)
            else:
                habits.take(session, entry)
        if session.chessboard:
            with session.surviving():
                session.chessboard.keep_up()


def is_complete(text: str, session: Session) -> bool:
    """Say whether to act on `text` now. If not, it ends inside brackets or wants an operand."""
    *_, last = "", *_split(text, session)
    if not last or _marked_end(last + "\n", 0):
        return True
    if session.telling and not COMMAND.match(last) and last != "end_of_file":
        return False
    mistake = _mistake(last, session)
    if mistake is None or mistake in LEFT_OPEN:
        return mistake is None
    return _mistake(f"{last}\n_", session) not in (None, *LEFT_OPEN)


def _split(text: str, session: Session) -> Iterator[str]:
    """Yield each question and command in `text`, without the space and comments between them."""
    start = _skip_blanks(text, 0)
    while start < len(text):
        entry = _first_entry(text[start : _marked_end(text, start)], session)
        yield entry.strip()
        start = _skip_blanks(text, start + len(entry))


def _first_entry(text: str, session: Session) -> str:
    """Return `text`, or its first lines if it is several that were pasted without full stops."""
    cuts = [line.start() for line in FRESH_LINE.finditer(text)][:MOST_CUTS]
    if cuts and (COMMAND.match(text) or not session.telling) and _mistake(text, session):
        return next((text[:cut] for cut in cuts if not _mistake(text[:cut], session)), text)
    return text


def _mistake(entry: str, session: Session) -> str | None:
    """Return the code of the syntax error in the Prolog text of an entry, if it has one."""
    if command := COMMAND.match(entry):
        entry = take_option(entry[command.end() :].strip())[0]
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
        argument = take_option(text[command.end() : line_end].strip())[0]
        if not (known and known.takes_term and argument):
            return line_end
    return sentence_end(text, command.end() if command else start)
