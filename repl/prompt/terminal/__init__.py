"""The REPL on a terminal. The export is lazy, so that a pipe does not import prompt_toolkit."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from repl.prompt.terminal.line_editor import run_on_terminal as run_on_terminal
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__, {"repl.prompt.terminal.line_editor": "run_on_terminal"}
    )
