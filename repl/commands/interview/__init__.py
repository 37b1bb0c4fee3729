"""`hornbook interview`: its options, the dialogue at each question, and the follow-up at the end.

Reading from a terminal is exported lazily, since prompt_toolkit is slow to import.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from repl.commands.interview.terminal_input import TerminalReplies as TerminalReplies
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "repl.commands.interview.terminal_input": "TerminalReplies",
        },
    )
