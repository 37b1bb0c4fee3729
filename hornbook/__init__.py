"""Hornbook: answers from facts and rules that can always say why.

What this module exports is the whole public interface. Each name is imported when it is first used.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert import (
        Advice as Advice,
        ChessDrill as ChessDrill,
        ChessGame as ChessGame,
        DeckError as DeckError,
        GameReview as GameReview,
        MoveReview as MoveReview,
        PlayerSummary as PlayerSummary,
        PositionError as PositionError,
        VerifierError as VerifierError,
        advise as advise,
        advise_each as advise_each,
        compare_levels as compare_levels,
        format_reviews as format_reviews,
        perft as perft,
        serve_uci as serve_uci,
    )
    from chess_expert.review import review as review
    from hornbook.game import Game as Game
    from inference import (
        Alternative as Alternative,
        AnswerFile as AnswerFile,
        BadAnswer as BadAnswer,
        Change as Change,
        Conclusion as Conclusion,
        Drawing as Drawing,
        Engine as Engine,
        Executor as Executor,
        Explanation as Explanation,
        Export as Export,
        Finding as Finding,
        GameError as GameError,
        Halt as Halt,
        Interview as Interview,
        InterviewResult as InterviewResult,
        Interviews as Interviews,
        LimitError as LimitError,
        Limits as Limits,
        Match as Match,
        Move as Move,
        NotDatalogError as NotDatalogError,
        NothingToDraw as NothingToDraw,
        ParallelVerdicts as ParallelVerdicts,
        PrologError as PrologError,
        Proof as Proof,
        Query as Query,
        Question as Question,
        Solution as Solution,
        TestOutcome as TestOutcome,
        TestReport as TestReport,
        Training as Training,
        Undecided as Undecided,
        UndecidedAnswer as UndecidedAnswer,
        UndecidedError as UndecidedError,
        Unknown as Unknown,
        UnknownCell as UnknownCell,
        Verdict as Verdict,
        WhyNot as WhyNot,
        create_domain as create_domain,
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
                "Advice ChessDrill ChessGame DeckError GameReview MoveReview PlayerSummary "
                "PositionError VerifierError advise advise_each compare_levels format_reviews "
                "perft serve_uci"
            ),
            "chess_expert.review": "review",
            "hornbook.game": "Game",
            "inference": (
                "Alternative AnswerFile BadAnswer Change Conclusion Drawing Engine Executor "
                "Explanation Export Finding GameError Halt Interview InterviewResult Interviews "
                "LimitError Limits Match Move NotDatalogError NothingToDraw ParallelVerdicts "
                "PrologError Proof Query Question Solution TestOutcome TestReport Training "
                "Undecided UndecidedAnswer UndecidedError Unknown UnknownCell Verdict WhyNot "
                "create_domain"
            ),
            "kb.diagnostics": "SourceError",
            "kb.errors": "HornbookError NotATerm UsageError",
            "kb.sources": "MissingSource",
            "kb.terms": "Compound String Term Var",
        },
    )
