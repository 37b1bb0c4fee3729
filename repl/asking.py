"""Reading a player's lines, with completion on a terminal."""

import sys
from collections.abc import Callable

from repl import streams


def asker(words: Callable[[list[str]], list[str]]) -> Callable[[str], str | None]:
    """Return a function from a prompt to the next line, which is None at the end of the input."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return piped

    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle

    def candidates() -> list[str]:
        *before, _ = f"{session.default_buffer.document.text_before_cursor}_".split()
        return words(before)

    session: PromptSession[str] = PromptSession(
        completer=WordCompleter(candidates, ignore_case=True, WORD=True),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=4,
    )

    def typed(prompt: str) -> str | None:
        try:
            return streams.repaired(session.prompt(prompt))
        except EOFError:
            return None
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                raise
            return ""  # it only drops a line that is half typed

    return typed


def piped(prompt: str) -> str | None:
    line = sys.stdin.readline().lstrip("\ufeff")
    print(f"{prompt}{line.strip()}", flush=True)
    return line or None
