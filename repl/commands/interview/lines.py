"""Where an interview's replies come from: a terminal, with completion, or a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from repl import streams
from repl.console import Console

if TYPE_CHECKING:
    from prompt_toolkit.completion import CompleteEvent, Completion
    from prompt_toolkit.document import Document

Offers = Callable[[str], Iterable[str]]  # gives the whole lines that may complete what is typed
PROMPT = "> "


class Lines:
    """A pipe or a file. What it answers is echoed after its question, on standard error."""

    watched = False

    def __init__(self, console: Console, *, is_fresh: bool) -> None:
        """Standard input `is_fresh` if nothing has been read from it."""
        self._console, self._is_fresh = console, is_fresh
        self.has_spoken = False

    def say(self, text: str) -> None:
        """Say something that belongs to the dialogue, and is no result."""
        self._console.note(text)

    def read(self, question: Sequence[str], offers: Offers) -> str | None:
        """Return the reply to the lines of a question, or None at the end of the input."""
        if self._is_fresh and not sys.stdin.isatty():
            streams.read_as_saved()
        self._is_fresh = False
        while (line := sys.stdin.readline()) and (not line.strip() or line.startswith("% ")):
            pass
        if not line:
            return None
        self.has_spoken = True
        if question:
            self.say(f"{question[0]} {line.strip()}")
        return line.strip()


class Terminal(Lines):
    """A person. Standard output may be a file, and then the dialogue is on standard error."""

    watched = True

    def __init__(self, console: Console) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import Completer, Completion
        from prompt_toolkit.output import create_output

        super().__init__(console, is_fresh=False)
        self._stream = sys.stdout if sys.stdout.isatty() else sys.stderr
        self._offers: Offers = lambda typed: ()
        terminal = self

        class Endings(Completer):
            def get_completions(
                self, document: "Document", event: "CompleteEvent"
            ) -> Iterator["Completion"]:
                typed = document.text_before_cursor.lstrip()
                for offer in terminal._offers(typed):
                    if offer.casefold().startswith(typed.casefold()):
                        yield Completion(offer, -len(typed))

        self._session: PromptSession[str] = PromptSession(
            completer=Endings(),
            complete_while_typing=False,
            reserve_space_for_menu=5,
            enable_suspend=True,
            output=create_output(self._stream),
        )

    def say(self, text: str) -> None:
        self._console.end_line()
        print(text, file=self._stream, flush=True)

    def read(self, question: Sequence[str], offers: Offers) -> str | None:
        self._offers = offers
        self._console.end_line()
        if len(question) > 1:
            self.say("\n".join(question))
        try:
            typed = self._session.prompt(f"{question[0]} " if len(question) == 1 else PROMPT)
        except EOFError:
            return None
        self.has_spoken = True
        return streams.repaired(typed).strip()


def standard_lines(console: Console) -> Lines:
    if sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty()):
        return Terminal(console)
    return Lines(console, is_fresh=True)
