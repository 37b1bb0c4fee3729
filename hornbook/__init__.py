"""Hornbook: answers from facts and rules that can always say why.

What this module exports is the whole public interface. Each name is imported when it is first used.
"""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from chess_expert import (
        Advice as Advice,
        ChessGame as ChessGame,
        GameReview as GameReview,
        MoveReview as MoveReview,
        PlayerSummary as PlayerSummary,
        PositionError as PositionError,
        advise as advise,
        advise_each as advise_each,
        compare_levels as compare_levels,
        format_reviews as format_reviews,
        perft as perft,
        serve_uci as serve_uci,
    )
    from chess_expert.review import review as review
    from inference import (
        BadAnswer as BadAnswer,
        Conclusion as Conclusion,
        Engine as Engine,
        Executor as Executor,
        Explanation as Explanation,
        Halt as Halt,
        Interview as Interview,
        LimitError as LimitError,
        Limits as Limits,
        NotDatalogError as NotDatalogError,
        ParallelVerdicts as ParallelVerdicts,
        PrologError as PrologError,
        Proof as Proof,
        Query as Query,
        Question as Question,
        Undecided as Undecided,
        Verdict as Verdict,
        WhyNot as WhyNot,
    )
    from kb.diagnostics import SourceError as SourceError
    from kb.errors import (
        HornbookError as HornbookError,
        NotATerm as NotATerm,
        UsageError as UsageError,
    )
    from kb.sources import MissingSource as MissingSource
    from kb.terms import Compound as Compound, String as String, Term as Term, Var as Var
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert": (
                "Advice ChessGame GameReview MoveReview PlayerSummary PositionError advise "
                "advise_each compare_levels format_reviews perft serve_uci"
            ),
            "chess_expert.review": "review",
            "inference": (
                "BadAnswer Conclusion Engine Executor Explanation Halt Interview LimitError "
                "Limits NotDatalogError ParallelVerdicts PrologError Proof Query Question "
                "Undecided Verdict WhyNot"
            ),
            "kb.diagnostics": "SourceError",
            "kb.errors": "HornbookError NotATerm UsageError",
            "kb.sources": "MissingSource",
            "kb.terms": "Compound String Term Var",
        },
    )
