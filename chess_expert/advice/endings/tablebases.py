"""Probe Syzygy tablebases for the outcome of each move, under the fifty-move rule."""

import os
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import chess
import chess.syzygy

from chess_expert.advice.results import Assessment, Best, Suggestion, Verdict
from chess_expert.search.scores import Score
from kb.errors import HornbookError

AnyAssessment = TypeVar("AnyAssessment", bound=Assessment)

WIN, DRAW, LOSS = 1, 0, -1
FIFTY_MOVES = 100  # plies
PLIES_SHOWN = 3
MAX_LOOKS = 200_000  # at the board's pieces in one probe; far above any real need
WON_CENTIPAWNS = 20_000  # the score of a win in which the search sees no mate
DAMAGE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
    MemoryError,
    struct.error,
)


@dataclass(frozen=True)
class Outcome:
    """How a move ends with best play, and the plies until mate, a capture or a pawn move."""

    result: int
    plies: int
    mates: bool = False

    def merit(self) -> tuple[int, bool, int]:
        """Return a key that sorts the best last: the quickest win, or the slowest loss."""
        return self.result, self.mates, -self.result * self.plies

    def __str__(self) -> str:
        return {WIN: "wins", DRAW: "draws", LOSS: "loses"}[self.result]


Outcomes = dict[chess.Move, Outcome]


@dataclass(frozen=True)
class TablebaseResult:
    """The outcome of each move on `board`, and the start of best play."""

    board: chess.Board
    outcomes: Outcomes
    line: tuple[chess.Move, ...]

    def applied_to(self, advice: AnyAssessment) -> AnyAssessment:
        """Return the advice with the tablebase's verdicts in place of the search's."""
        outcomes, move = self.outcomes, self.line[0]
        san, top = self.board.san(move), outcomes[move]
        suggestions = tuple(
            with_outcome(each, outcomes[each.move], top) for each in advice.suggestions
        )
        asked = advice.asked and with_outcome(advice.asked, outcomes[advice.asked.move], top)
        if chosen := next((each for each in suggestions if each.move == move), None):
            remarks, score = [text for text, _ in chosen.remarks()], chosen.score
        else:
            remarks = [f"By the tablebase it {top}: {self.board.variation_san(self.line)}."]
            searched = advice.best.score if advice.best and advice.best.move == move else None
            score = tablebase_score(searched, top)
        best = Best(move, san, "tablebase", score, self.line, " ".join([f"Play {san}.", *remarks]))
        return replace(advice, best=best, suggestions=suggestions, asked=asked)


class GuardedBoard(chess.Board):
    """A board that stops an endless probe.

    With a damaged table, a probe can look for ever for a piece that is not there.
    """

    looks = 0

    def pieces_mask(self, piece_type: chess.PieceType, color: chess.Color) -> chess.Bitboard:
        self.looks += 1
        if self.looks > MAX_LOOKS:
            raise ValueError("it names the wrong pieces")
        return super().pieces_mask(piece_type, color)


class Tablebases:
    """A folder of Syzygy tables. One that is missing or damaged gets a note, and is not used."""

    def __init__(self, folder: str | os.PathLike[str], note: Callable[[str], None]) -> None:
        self._label, self._note = os.fspath(folder), note
        try:
            path = os.path.expanduser(self._label)
            names = [name for name in os.listdir(path) if name.endswith(".rtbw")]
            self._tables = chess.syzygy.open_tablebase(path)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise HornbookError(f"cannot read tablebases in {self._label!r}: {cause}") from error
        if not names:
            raise HornbookError(f"{self._label!r} has no Syzygy tables (.rtbw and .rtbz files)")
        self._most_pieces = max(len(name) - len("v.rtbw") for name in names)

    def outcomes(self, board: chess.Board, checked: int | None = None) -> Outcomes:
        """Return the outcome of every legal move, or none if the tables cannot tell.

        The best `checked` moves, or all, are held against their replies, which takes most time.
        """
        if board.occupied.bit_count() > self._most_pieces or not any(board.legal_moves):
            return {}
        if board.castling_rights:
            self._note("the tablebases were not used: they have no positions with castling rights")
            return {}
        try:
            found = self._outcomes(board.copy())
            self._require_agreement(board, found)
            for move in sorted(found, key=lambda move: found[move].merit(), reverse=True)[:checked]:
                self._require_borne_out(after_move(board, move), found[move])
        except chess.syzygy.MissingTableError as error:
            self._note(f"the tablebases in {self._label} were not used: {error.args[0]}")
        except DAMAGE as error:
            ending = chess.syzygy.calc_key(board)
            self._note(
                f"the tablebases in {self._label} were not used: "
                f"a table for {ending}, or one that it leads to, is damaged ({error})"
            )
        else:
            return found
        return {}

    def _require_agreement(self, board: chess.Board, found: Outcomes) -> None:
        """Detect damage, for want of a checksum: a position is worth what its best move is."""
        value, best = self._worth(board), max(each.result for each in found.values())
        is_fresh = board.halfmove_clock == 0
        if value * best < 0 or (best and not value) or (is_fresh and abs(value) == 2 and not best):
            raise ValueError("its results contradict each other")

    def _require_borne_out(self, after: chess.Board, outcome: Outcome) -> None:
        """Detect damage to one side's results by the other's, which lie apart in the file."""
        with suppress(chess.syzygy.MissingTableError):  # a reply may promote
            if replies := [-self._worth(after_move(after, reply)) for reply in after.legal_moves]:
                worth = self._worth(after)
                if sign(worth) != sign(max(replies)) or worth * outcome.result > 0:
                    raise ValueError("its results contradict each other")

    def _worth(self, board: chess.Board) -> int:
        """Return 2 for a win, 1 for one that takes over fifty moves, 0 for a draw, and so on."""
        return self._tables.probe_wdl(GuardedBoard(board.fen()))

    def _outcomes(self, board: chess.Board) -> Outcomes:
        found = {}
        for move in list(board.legal_moves):
            board.push(move)
            found[move] = self._outcome(board)
            board.pop()
        return found

    def _outcome(self, board: chess.Board) -> Outcome:
        """Judge the move that has just been made."""
        if board.is_checkmate():
            return Outcome(WIN, 1, mates=True)
        if board.is_game_over() or board.is_repetition(3):
            return Outcome(DRAW, 0)
        distance = self._tables.probe_dtz(GuardedBoard(board.fen()))
        if not distance or abs(distance) + board.halfmove_clock > FIFTY_MOVES:
            return Outcome(DRAW, 0)
        result = WIN if distance < 0 else LOSS
        is_zeroing_win = result == WIN and board.halfmove_clock == 0
        return Outcome(result, 1 if is_zeroing_win else 1 + abs(distance))

    def best_move(self, board: chess.Board) -> chess.Move | None:
        found = self.outcomes(board, checked=1)
        return max(found, key=lambda move: found[move].merit(), default=None)

    def _line(self, board: chess.Board, move: chess.Move) -> tuple[chess.Move, ...]:
        """Return `move` and the start of best play after it."""
        board, moves = board.copy(), [move]
        board.push(move)
        while len(moves) < PLIES_SHOWN and not board.is_game_over():
            if not (reply := self.best_move(board)):
                break
            moves.append(reply)
            board.push(reply)
        return tuple(moves)

    def probe(self, board: chess.Board, preferred: list[chess.Move]) -> TablebaseResult | None:
        """Judge every move. Of those that the tables rate alike, a `preferred` one is best."""
        if not (outcomes := self.outcomes(board)):
            return None
        best = max([*preferred, *outcomes], key=lambda move: outcomes[move].merit())
        return TablebaseResult(board, outcomes, self._line(board, best))


def after_move(board: chess.Board, move: chess.Move) -> chess.Board:
    after = board.copy(stack=False)
    after.push(move)
    return after


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def with_outcome(suggestion: Suggestion, outcome: Outcome, best: Outcome) -> Suggestion:
    verdict: Verdict = "confirmed" if outcome.result == best.result else "refuted"
    if verdict == "confirmed":
        finding = f"By the tablebase it {outcome}{', as every move does' * (best.result == LOSS)}."
    else:
        finding = f"Refuted by the tablebase: it {outcome}, where the best move {best}."
    return replace(
        suggestion,
        verdict=verdict,
        finding=finding,
        score=tablebase_score(suggestion.score, outcome),
        refutation=suggestion.refutation if verdict == "refuted" else None,
    )


def tablebase_score(score: Score | None, outcome: Outcome) -> Score:
    """Keep a mate that the search has seen, if the tables have the same winner."""
    if outcome.mates:
        return Score(mate=1)
    if score and (score.mate or 0) * outcome.result > 0:
        return score
    return Score(cp=WON_CENTIPAWNS * outcome.result)
