"""The REPL: the prompt at which questions and `:` commands are typed.

Lines come from `terminal` or from a pipe. `dispatch` splits them into entries and sends each to
`questions`, to `clauses`, or to one of the `commands`. They all act on one `session`.

The names below are exported lazily, so that checks, tests, chess, explanations and interviews are
imported only when a command first needs them.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from repl.prompt.checking import check as check, test as test
    from repl.prompt.chessboard import (
        open_chessboard as open_chessboard,
        set_position as set_position,
    )
    from repl.prompt.explaining import explain as explain, show as show, unfold as unfold
    from repl.prompt.interviewing import (
        answer_by_asking as answer_by_asking,
        run_interview as run_interview,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "repl.prompt.checking": "check test",
            "repl.prompt.chessboard": "open_chessboard set_position",
            "repl.prompt.explaining": "explain show unfold",
            "repl.prompt.interviewing": "answer_by_asking run_interview",
        },
    )
