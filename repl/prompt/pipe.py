"""The REPL on a pipe or a file."""

import sys
from collections.abc import Iterable

from inference import Halt
from repl import streams
from repl.prompt.entries import act_on, is_complete
from repl.prompt.files import take_leave
from repl.prompt.session import Session


def converse(session: Session, sources: Iterable[str]) -> None:
    """Load the sources and answer until the input ends. A closed output ends it in silence."""
    try:
        _answer(session, sources)
    except Halt:
        take_leave(session)
        raise
    take_leave(session)


def _answer(session: Session, sources: Iterable[str]) -> None:
    """No more is read than the entry in hand, since `read/1` shares the stream."""
    if not sys.stdin.isatty():
        streams.read_as_saved()
    session.load(sources)
    lines: list[str] = []
    while line := f"{session.unread}\n" if session.unread else sys.stdin.readline():
        session.unread = None
        lines.append(line)
        # Without this short cut, a list of many lines would be parsed again after each of them.
        if len(lines) > 1 and line.rstrip().endswith(",") and "%" not in line:
            continue
        if is_complete(text := "".join(lines), session):
            act_on(text, session)
            lines.clear()
    act_on("".join(lines), session)
