"""Chess advice that gives its reasons: rules suggest moves, and a search verifies them.

Each layer imports only from those before it: `errors`, `notation`, `search`, `perception`,
`advice`, `review` and `uci`, `play`, `drill`. Other packages use only the names below, which are
imported on first use.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.advice.expert import (
        AdviceRow as AdviceRow,
        Expert as Expert,
        advise as advise,
        advise_each as advise_each,
    )
    from chess_expert.advice.hooks import HOOKS as HOOKS
    from chess_expert.advice.options import (
        KnowledgeFiles as KnowledgeFiles,
        is_bundled as is_bundled,
    )
    from chess_expert.advice.pipeline import Advice as Advice
    from chess_expert.advice.query_board import QueryBoard as QueryBoard
    from chess_expert.advice.results import (
        Best as Best,
        Caution as Caution,
        Effort as Effort,
        Reason as Reason,
        Remark as Remark,
        Suggestion as Suggestion,
        Threat as Threat,
    )
    from chess_expert.advice.rulebook import MODULE as MODULE, load_chess as load_chess
    from chess_expert.advice.views.paragraphs import Critique as Critique, paragraph as paragraph
    from chess_expert.drill.cards import CardQuestion as CardQuestion
    from chess_expert.drill.session import ChessDrill as ChessDrill
    from chess_expert.errors import (
        DeckError as DeckError,
        PositionError as PositionError,
        SeveralPositions as SeveralPositions,
        VerifierError as VerifierError,
        quoted as quoted,
    )
    from chess_expert.notation.diagram import diagram as diagram
    from chess_expert.notation.fen import (
        require_possible_check as require_possible_check,
        side_name as side_name,
    )
    from chess_expert.notation.files import read_lines as read_lines, stream_lines as stream_lines
    from chess_expert.notation.moves import read_move as read_move
    from chess_expert.notation.pgn import read_games as read_games
    from chess_expert.notation.positions import (
        GivenPosition as GivenPosition,
        position_in as position_in,
        read_position as read_position,
    )
    from chess_expert.play.game import ChessGame as ChessGame, Reply as Reply
    from chess_expert.play.hints import aim_of as aim_of
    from chess_expert.play.levels import (
        COMPARE_SECONDS as COMPARE_SECONDS,
        DEFAULT_DEPTH as DEFAULT_DEPTH,
        LEVELS as LEVELS,
        LevelResult as LevelResult,
        compare_levels as compare_levels,
        level_named as level_named,
    )
    from chess_expert.review.formats import (
        REVIEW_FORMATS as REVIEW_FORMATS,
        format_reviews as format_reviews,
    )
    from chess_expert.review.games import (
        GameReview as GameReview,
        Reviews as Reviews,
        review_games as review_games,
    )
    from chess_expert.review.move_review import Finding as Finding, MoveReview as MoveReview
    from chess_expert.review.summary import (
        PlayerSummary as PlayerSummary,
        survey_games as survey_games,
    )
    from chess_expert.search.perft import (
        DEFAULT_PERFT_DEPTH as DEFAULT_PERFT_DEPTH,
        Perft as Perft,
        perft as perft,
    )
    from chess_expert.search.scores import Score as Score
    from chess_expert.uci.server import serve_uci as serve_uci
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.advice.results": "Best Caution Effort Reason Remark Suggestion Threat",
            "chess_expert.advice.expert": "AdviceRow Expert advise advise_each",
            "chess_expert.advice.options": "KnowledgeFiles is_bundled",
            "chess_expert.advice.pipeline": "Advice",
            "chess_expert.advice.query_board": "QueryBoard",
            "chess_expert.advice.hooks": "HOOKS",
            "chess_expert.advice.rulebook": "MODULE load_chess",
            "chess_expert.advice.views.paragraphs": "Critique paragraph",
            "chess_expert.drill.cards": "CardQuestion",
            "chess_expert.drill.session": "ChessDrill",
            "chess_expert.errors": "DeckError PositionError SeveralPositions VerifierError quoted",
            "chess_expert.notation.diagram": "diagram",
            "chess_expert.notation.fen": "require_possible_check side_name",
            "chess_expert.notation.files": "read_lines stream_lines",
            "chess_expert.notation.moves": "read_move",
            "chess_expert.notation.pgn": "read_games",
            "chess_expert.notation.positions": "GivenPosition position_in read_position",
            "chess_expert.play.game": "ChessGame Reply",
            "chess_expert.play.hints": "aim_of",
            "chess_expert.play.levels": (
                "COMPARE_SECONDS DEFAULT_DEPTH LEVELS LevelResult compare_levels level_named"
            ),
            "chess_expert.review.formats": "REVIEW_FORMATS format_reviews",
            "chess_expert.review.games": "GameReview Reviews review_games",
            "chess_expert.review.move_review": "Finding MoveReview",
            "chess_expert.review.summary": "PlayerSummary survey_games",
            "chess_expert.search.perft": "DEFAULT_PERFT_DEPTH Perft perft",
            "chess_expert.search.scores": "Score",
            "chess_expert.uci.server": "serve_uci",
        },
    )
