"""Typed text as the questions and commands that it holds."""

import re
from collections.abc import Iterator

from inference import Engine
from kb.diagnostics import SourceError
from kb.reader import sentence_end
from repl.prompt.commands import COMMAND, obey, takes_term
from repl.prompt.session import Session

BLANK = re.compile(r"(?:\s+|%.*|/\*(?s:.*?)\*/)*+")
LEFT_OPEN = ("unclosed_bracket", "unclosed_comment")  # errors that a further line can mend


def act_on(text: str, session: Session) -> None:
    """Answer each question and carry out each command in `text`. Raises Halt to leave."""
    for entry in _split(text):
        with session.surviving():
            if COMMAND.match(entry):
                obey(session, entry)
            else:
                session.ask(entry)


def is_complete(text: str, engine: Engine) -> bool:
    """Say whether to act on `text` now. If not, it ends inside brackets or wants an operand."""
    *_, last = "", *_split(text)
    if not last or _entry_end(last + "\n", 0):
        return True
    if command := COMMAND.match(last):
        last = last[command.end() :]
    try:
        engine.read(last)
    except SourceError as error:
        mistake = error.diagnostics[0]
        if mistake.code in LEFT_OPEN:
            return False
        return not last.strip() or not _reads(f"{last}\n_", engine)
    return True


def _split(text: str) -> Iterator[str]:
    """Yield each question and command in `text`, without the space and comments between them."""
    start = _skip_blanks(text, 0)
    while start < len(text):
        end = _entry_end(text, start) or len(text)
        yield text[start:end].strip()
        start = _skip_blanks(text, end)


def _reads(text: str, engine: Engine) -> bool:
    """Say whether `text` is a term, or the start of one."""
    try:
        engine.read(text)
    except SourceError as error:
        return error.diagnostics[0].code in LEFT_OPEN
    return True


def _skip_blanks(text: str, start: int) -> int:
    blank = BLANK.match(text, start)
    return blank.end() if blank else start


def _entry_end(text: str, start: int) -> int | None:
    """Return the offset past the entry at `start`, or None if nothing marks its end."""
    command = COMMAND.match(text, start)
    if command and not takes_term(command["name"]):
        return text.find("\n", start) + 1 or None
    return sentence_end(text, command.end() if command else start)
