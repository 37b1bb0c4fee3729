"""The prompt on a terminal: line editing, history, paging keys, and a backup on leaving."""

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.filters import has_focus, is_done
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import ConditionalProcessor, HighlightMatchingBracketProcessor

from kb.support.atomic_files import write_atomically
from repl.console import version
from repl.prompt.dispatch import is_complete, run_entries, stop_reading_clauses
from repl.prompt.files import report_unsaved
from repl.prompt.session import PagerChoice, Screen, Session
from repl.prompt.terminal.completion import Completions
from repl.prompt.terminal.highlighting import STYLE, PrologLexer
from repl.signals import ignore_hang_up, unwinding
from repl.streams import repaired

PROMPT = "?- "
CLAUSE_PROMPT = "|: "
CONTINUATION = "|  "
WELCOME = "Type a question such as member(X, [a, b]), or :help. Ctrl-D leaves."
MORE = "More? ; or space goes on, a shows all, Enter or q stops "
PAGER_KEYS = {
    "page": (";", " ", "n", "tab", "down", "pagedown"),
    "all": ("a", "*"),
    "stop": ("enter", "q", ".", "escape", "c-c", "c-d"),
}
SPARE_LINES = 2  # for the question, and for the line that waits
MAX_HISTORY_ENTRIES = 10_000
KEPT_BACKUPS = 20  # of unsaved clauses


def state_folder() -> Path:
    return user_state_path("hornbook", appauthor=False)


class PrivateHistory(FileHistory):
    """History in a file that only its owner can read, or in memory if there can be no such file."""

    def __init__(self) -> None:
        self.path = state_folder() / "history"
        super().__init__(self.path)

    def load_history_strings(self) -> Iterable[str]:
        try:
            return list(islice(super().load_history_strings(), MAX_HISTORY_ENTRIES))
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            super().store_string(string)


class Terminal(Screen):
    """The screen of a user at a terminal, which pauses for a key after each screenful."""

    is_terminal = True

    def room(self) -> tuple[int, int]:
        columns, lines = shutil.get_terminal_size()
        return max(lines - SPARE_LINES, 3), columns

    def more(self) -> PagerChoice:
        keys = KeyBindings()
        keys.add("<any>")(lambda event: None)
        for choice, names in PAGER_KEYS.items():
            for name in names:
                keys.add(name)(lambda event, choice=choice: event.app.exit(choice))
        try:
            return PromptSession[PagerChoice](
                MORE, key_bindings=keys, erase_when_done=True
            ).prompt()
        except EOFError:
            return "stop"

    def confirm(self, question: str) -> bool:
        try:
            return PromptSession[str](f"{question} [y/N] ").prompt().strip().lower() in ("y", "yes")
        except (EOFError, KeyboardInterrupt):
            return False


def run_on_terminal(session: Session, sources: Iterable[str]) -> None:
    """Load the sources and answer until Ctrl-D. However it ends, what is unsaved is copied."""
    session.screen = Terminal()
    session.console.note(f"{version()}\n{WELCOME}")
    with unwinding():
        try:
            session.load(sources)
            _answer(session)
        finally:
            ignore_hang_up()
            report_unsaved(session, _back_up)


def _answer(session: Session) -> None:
    """Read and run entries until the input ends. Ctrl-C never ends the session."""
    prompt: PromptSession[str] = PromptSession(
        multiline=True,
        prompt_continuation=CONTINUATION,
        key_bindings=_keys(session),
        history=PrivateHistory(),
        lexer=PrologLexer(),
        style=STYLE,
        input_processors=[ConditionalProcessor(HighlightMatchingBracketProcessor(), ~is_done)],
        completer=Completions(session),
        complete_while_typing=False,
        enable_suspend=True,
    )
    while True:
        try:
            session.console.end_line()
            run_entries(
                repaired(prompt.prompt(CLAUSE_PROMPT if session.reads_clauses else PROMPT)), session
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            if not session.reads_clauses:
                return
            stop_reading_clauses(session)


def _keys(session: Session) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=has_focus("DEFAULT_BUFFER"))
    def enter_or_continue(event: KeyPressEvent) -> None:
        """Enter a complete text. After an empty line enter any, so that its error can be seen."""
        buffer = event.current_buffer
        menu = buffer.complete_state
        if menu and menu.current_completion and len(menu.completions) > 1:
            buffer.complete_state = None
        elif buffer.text.rstrip(" ").endswith("\n") or is_complete(buffer.text, session):
            buffer.validate_and_handle()
        else:
            buffer.newline(copy_margin=False)

    @keys.add("escape", "enter", filter=has_focus("DEFAULT_BUFFER"))
    def break_line(event: KeyPressEvent) -> None:
        event.current_buffer.newline(copy_margin=False)

    return keys


def _back_up(text: str) -> str:
    """Write unsaved clauses to a new file in the state folder, and return its path."""
    folder = state_folder() / "unsaved"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.pl"
    write_atomically(path, text)
    for old in sorted(folder.glob("????????-??????-*.pl"))[:-KEPT_BACKUPS]:
        old.unlink()
    return str(path)
