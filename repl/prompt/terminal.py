"""The REPL on a terminal, with editing and history."""

import shutil
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import has_focus, is_done
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import ConditionalProcessor, HighlightMatchingBracketProcessor

from repl.prompt.colours import STYLE, PrologLexer
from repl.prompt.completion import Completions
from repl.prompt.entries import act_on, is_complete
from repl.prompt.files import take_leave
from repl.prompt.habits import stop_telling
from repl.prompt.history import LastingHistory
from repl.prompt.session import Screen, Session
from repl.signals import ignore_hang_up, unwinding
from repl.streams import repaired
from repl.version import version

PROMPT = "?- "
TELLING = "|: "
CONTINUATION = "|  "
WELCOME = "Type a question such as member(X, [a, b]), or :help. Ctrl-D leaves."
MORE = "More? ; or space goes on, a shows all, Enter or q stops "
WISHES = {
    "page": (";", " ", "n", "tab", "down", "pagedown"),
    "all": ("a", "*"),
    "stop": ("enter", "q", ".", "escape", "c-c", "c-d"),
}
SPARE_LINES = 2  # for the question, and for the line that waits


class Terminal(Screen):
    watched = True

    def room(self) -> tuple[int, int]:
        columns, lines = shutil.get_terminal_size()
        return max(lines - SPARE_LINES, 3), columns

    def more(self) -> str:
        keys = KeyBindings()
        keys.add("<any>")(lambda event: None)
        for wish, names in WISHES.items():
            for name in names:
                keys.add(name)(lambda event, wish=wish: event.app.exit(wish))
        try:
            return PromptSession[str](MORE, key_bindings=keys, erase_when_done=True).prompt()
        except EOFError:
            return "stop"

    def confirm(self, question: str) -> bool:
        try:
            return PromptSession[str](f"{question} [y/N] ").prompt().strip().lower() in ("y", "yes")
        except (EOFError, KeyboardInterrupt):
            return False


def converse(session: Session, sources: Iterable[str]) -> None:
    """Load the sources and answer until Ctrl-D. However it ends, what is unsaved is copied."""
    session.screen = Terminal()
    session.console.note(f"{version()}\n{WELCOME}")
    with unwinding():
        try:
            session.load(sources)
            _answer(session)
        finally:
            ignore_hang_up()
            take_leave(session)


def _answer(session: Session) -> None:
    """No number of Ctrl-Cs ends the sitting."""
    prompt: PromptSession[str] = PromptSession(
        multiline=True,
        prompt_continuation=CONTINUATION,
        key_bindings=_keys(session),
        history=LastingHistory(),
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
            act_on(repaired(prompt.prompt(TELLING if session.telling else PROMPT)), session)
        except KeyboardInterrupt:
            continue
        except EOFError:
            if not session.telling:
                return
            stop_telling(session)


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
