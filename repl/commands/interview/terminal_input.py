"""Reading an interview's replies at a terminal, with completion."""

import sys
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output

from repl import streams
from repl.commands.interview.piped_input import Offers, Replies
from repl.console import Console

PROMPT = "> "


class LineCompleter(Completer):
    """Completes the whole line from its `offers`."""

    def __init__(self) -> None:
        self.offers: Offers = lambda typed: ()

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        for offer in self.offers(typed):
            if offer.casefold().startswith(typed.casefold()):
                yield Completion(offer, -len(typed))


class TerminalReplies(Replies):
    """Reads replies from a person at a terminal, with completion.

    If standard output is a file, the dialogue is on standard error.
    """

    is_terminal = True

    def __init__(self, console: Console) -> None:
        super().__init__(console, is_fresh=False)
        self._stream = sys.stdout if sys.stdout.isatty() else sys.stderr
        self._completer = LineCompleter()
        self._session: PromptSession[str] = PromptSession(
            completer=self._completer,
            complete_while_typing=False,
            reserve_space_for_menu=5,
            enable_suspend=True,
            output=create_output(self._stream),
        )

    def say(self, text: str) -> None:
        self._console.end_line()
        print(text, file=self._stream, flush=True)

    def read(self, question: Sequence[str], offers: Offers) -> str | None:
        self._completer.offers = offers
        self._console.end_line()
        if len(question) > 1:
            self.say("\n".join(question))
        try:
            typed = self._session.prompt(f"{question[0]} " if len(question) == 1 else PROMPT)
        except EOFError:
            return None
        self.has_replied = True
        return streams.repaired(typed).strip()
