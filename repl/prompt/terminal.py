"""The REPL on a terminal, with editing and history."""

from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from repl.prompt.entries import act_on, is_complete
from repl.prompt.history import LastingHistory
from repl.prompt.session import Session
from repl.streams import repaired
from repl.version import version

PROMPT = "?- "
CONTINUATION = "|  "
WELCOME = "Type a question such as member(X, [a, b]), or :help. Ctrl-D leaves."


def converse(session: Session, sources: Iterable[str]) -> None:
    """Load the sources and answer until Ctrl-D. No number of Ctrl-Cs ends the sitting."""
    session.console.note(f"{version()}\n{WELCOME}")
    session.load(sources)
    prompt: PromptSession[str] = PromptSession(
        PROMPT,
        multiline=True,
        prompt_continuation=CONTINUATION,
        key_bindings=_keys(session),
        history=LastingHistory(),
    )
    while True:
        try:
            session.console.end_line()
            act_on(repaired(prompt.prompt()), session)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _keys(session: Session) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=has_focus("DEFAULT_BUFFER"))
    def enter_or_continue(event: KeyPressEvent) -> None:
        """Enter a complete text. After an empty line enter any, so that its error can be seen."""
        buffer = event.current_buffer
        if buffer.text.rstrip(" ").endswith("\n") or is_complete(buffer.text, session.engine):
            buffer.validate_and_handle()
        else:
            buffer.newline(copy_margin=False)

    return keys
