"""Hornbook: answers from facts and rules that can always say why.

What this module exports is the whole public interface.
"""

from typing import TYPE_CHECKING

from inference import (
    Engine,
    Explanation,
    Halt,
    LimitError,
    Limits,
    PrologError,
    Proof,
    Query,
    WhyNot,
)
from kb.diagnostics import SourceError
from kb.errors import HornbookError, NotATerm, UsageError
from kb.sources import MissingSource
from kb.terms import Compound, String, Term, Var

if TYPE_CHECKING:
    from chess_expert import advise
    from inference.expert.conclusions import Conclusion, Undecided
    from inference.expert.interview import Interview
    from inference.expert.question import BadAnswer, Question
else:
    # Importing the chess expert takes longer than answering most questions, so it waits until it
    # is asked for. Type checkers must not see this, or they would accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name == "advise":
            from chess_expert import advise

            return advise
        if name in ("BadAnswer", "Conclusion", "Interview", "Question", "Undecided"):
            from inference.expert import interview

            return getattr(interview, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "BadAnswer",
    "Compound",
    "Conclusion",
    "Engine",
    "Explanation",
    "Halt",
    "HornbookError",
    "Interview",
    "LimitError",
    "Limits",
    "MissingSource",
    "NotATerm",
    "PrologError",
    "Proof",
    "Query",
    "Question",
    "SourceError",
    "String",
    "Term",
    "Undecided",
    "UsageError",
    "Var",
    "WhyNot",
    "advise",
]
