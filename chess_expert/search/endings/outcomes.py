"""The certain result of a position and of each of its moves, from whatever knows it.

That is the laws of chess, the recognizer, a user's tablebases, or a forced win that a search found.
Values are on the search's scale, so the greatest is the quickest win or the slowest loss.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import chess

from chess_expert.notation.moves import board_after
from chess_expert.search.analysis import Analysis
from chess_expert.search.board import Board
from chess_expert.search.constants import Clock, Value
from chess_expert.search.conversion import arrange, encode
from chess_expert.search.endings.best_play import played_out
from chess_expert.search.endings.recognizer import Recognizer
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.scores import Line, value_before

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases

Outcome = Literal["win", "draw", "loss"]
Cause = Literal[
    "checkmate", "stalemate", "repetition", "fifty moves", "ending", "tablebase", "search"
]

ENDINGS: tuple[Cause, ...] = "ending", "tablebase"  # the causes that leave a game to be played
FEW_MEN = 4  # a capture then leaves an ending that is solved
THREEFOLD = 8  # the fewest plies in which a position comes for the third time
PLIES_SHOWN = 3


@dataclass(frozen=True)
class Result:
    """What a move is worth to the side that makes it, and how that is known.

    A win or a loss that a draw by rule might just forestall is not certain, but still ranks moves.
    """

    value: int
    cause: Cause
    is_certain: bool = True


@dataclass(frozen=True)
class KnownResults:
    """The results of those moves on `board` that have one, for the side to move there."""

    board: chess.Board
    results: Mapping[chess.Move, Result]
    tablebases: "Tablebases | None" = None
    is_tabled: bool = False  # the tablebases have every move
    is_lost: bool = False  # a search has shown that every move loses

    def outcome_of(self, move: chess.Move) -> Outcome | None:
        result = self.results.get(move)
        if result is None:
            return "loss" if self.is_lost else None
        return outcome_at(result.value) if result.is_certain else None

    def ending_result(self, move: chess.Move) -> Result | None:
        """Return a move's result if it is known without a search."""
        result = self.results.get(move)
        return result if result and result.cause != "search" else None

    @cached_property
    def outcome(self) -> Outcome | None:
        """The position's own result, with best play."""
        board = self.board
        found = {self.outcome_of(move) for move in board.legal_moves}
        if "win" in found:
            return "win"
        if "draw" in found:
            is_best = None not in found or board.has_insufficient_material(board.turn)
            return "draw" if is_best else None
        if None in found:
            return None
        return (
            "draw" if board.halfmove_clock >= Clock.FIFTY_MOVES or board.is_repetition() else "loss"
        )

    def best_moves(self) -> list[chess.Move]:
        """Return the moves that keep the best known result; in a win, those that make progress."""
        legal = list(self.board.legal_moves)
        top = max((result.value for result in self.results.values()), default=-Value.INFINITE)
        if top > 0 or len(self.results) == len(legal) or (top == 0 and self.outcome == "draw"):
            return [move for move, result in self.results.items() if result.value == top]
        return [move for move in legal if not (x := self.ending_result(move)) or x.value >= 0]

    def line_of(self, move: chess.Move, searched: Line | None) -> Line | None:
        """Return a move's line with its exact value, or else the line that a search found."""
        result = self.ending_result(move)
        if result is None or (searched and searched.value == result.value):
            return searched
        agrees = searched is not None and searched.value * result.value > 0
        moves = searched.moves if searched and agrees and result.cause == "tablebase" else (move,)
        return played_out(self.board, Line(moves, result.value, searched.depth if searched else 0))

    def continued(self, moves: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
        """Return a line with the start of the tablebases' best play after it, if it is short."""
        while self.is_tabled and len(moves) < PLIES_SHOWN:
            end = board_after(self.board, moves)
            if (
                end.is_game_over()
                or not (known := known_results(end, self.tablebases, 1)).is_tabled
            ):
                break
            moves += (known.best_moves()[0],)
        return moves

    def with_search(self, analysis: Analysis) -> "KnownResults":
        """Add the wins and losses that a search has proved. A score of 0 proves nothing."""
        if analysis.best is None:
            return self
        results, clock = dict(self.results), self.board.halfmove_clock
        for line in (analysis.best, *analysis.lines.values()):
            move, known = line.moves[0], self.results.get(line.moves[0])
            if not self._proves(line, -1 if self.board.is_zeroing(move) else clock):
                continue
            if known is None:
                results[move] = Result(line.value, "search")
            elif known.cause == "tablebase" and line.mate and line.value * known.value > 0:
                results[move] = replace(known, value=line.value)  # tablebases count no mates
        is_lost = analysis.best.value < 0 and self._proves(analysis.best, clock)
        return replace(self, results=results, is_lost=is_lost)

    def _proves(self, line: Line, clock: int) -> bool:
        """Is the line decisive, and too short for the fifty-move rule to get in first?"""
        plies = (Value.WON if line.mate is None else Value.MATE) - abs(line.value)
        if abs(line.value) <= Value.WON_BOUND or clock + plies > Clock.FIFTY_MOVES:
            return False
        if line.mate is not None:
            return True
        end = board_after(self.board, line.moves)
        is_won = (line.value > 0) == (end.turn == self.board.turn)
        return self.tablebases is not None and self.tablebases.confirms(end, is_won=is_won)


def known_results(
    board: chess.Board, tablebases: "Tablebases | None" = None, checked: int | None = None
) -> KnownResults:
    """Return what is known without a search. `checked` is as in `Tablebases.distances`."""
    judge = MoveJudge(board)
    distances = tablebases.distances(board, checked) if tablebases else {}
    found = {move: judge.result(move, distances.get(move)) for move in board.legal_moves}
    is_tabled = bool(found) and len(distances) == len(found)
    return KnownResults(board, {move: x for move, x in found.items() if x}, tablebases, is_tabled)


class MoveJudge:
    """Finds the results of the moves of one position, in view of the game that led to it."""

    def __init__(self, board: chess.Board) -> None:
        self._board = board.copy(stack=board.halfmove_clock)
        self._kernel = Board()
        self._recognizer = Recognizer(self._kernel)
        self._generator = MoveGenerator(self._kernel)
        self._is_dead_draw = (  # neither side can win, whatever is played
            board.has_insufficient_material(not board.turn) and self._value(board) == Value.DRAW
        )

    def result(self, move: chess.Move, distance: int | None) -> Result | None:
        """Judge a move. `distance` is what the tablebases say of the position after it."""
        if distance is None and self._is_open(move):
            return None
        self._board.push(move)
        try:
            result = drawn_or_mated(self._board) or self._by_ending(self._board, distance)
            return self._with_repetitions(result) if result and result.value else result
        finally:
            self._board.pop()

    def _is_open(self, move: chess.Move) -> bool:
        """Tell, by the kernel alone, that neither the laws nor the recognizer judge a move."""
        board, kernel = self._board, self._kernel
        if board.occupied.bit_count() <= FEW_MEN or self._is_dead_draw:
            return False
        if len(board.move_stack) + 1 >= THREEFOLD or board.halfmove_clock + 1 >= Clock.FIFTY_MOVES:
            return False
        arrange(kernel, board)
        kernel.make(encode(move))
        is_over = kernel.lacks_material() or not self._generator.legal_moves()
        return not is_over and self._recognizer.probe(0, False) == Value.UNKNOWN

    def _by_ending(self, after: chess.Board, distance: int | None) -> Result | None:
        value = self._value(after)
        if value == Value.DRAW and after.halfmove_clock:
            fresh = after.copy(stack=False)
            fresh.halfmove_clock = 0
            return Result(Value.DRAW, "fifty moves" if self._value(fresh) else "ending")
        if value != Value.UNKNOWN:
            return Result(value_before(value), "ending")
        if self._is_dead_draw:
            return Result(Value.DRAW, "ending")
        return None if distance is None else by_distance(distance, after.halfmove_clock)

    def _value(self, board: chess.Board) -> int:
        """Return the recognizer's value for the side to move, by its moves if one may castle."""
        arrange(self._kernel, board)
        value = self._recognizer.probe(0, False)
        if value == Value.UNKNOWN and board.occupied.bit_count() == 3:
            afters = [board_after(board, [move]) for move in board.legal_moves]
            return max(value_before(self._value(after)) for after in afters)
        return value

    def _with_repetitions(self, result: Result) -> Result:
        """Correct a win or a loss for the positions that have already been there twice.

        The way to the end leads only through positions that are nearer to it.
        """
        after = self._board
        repeated = list(repeated_positions(after))
        if not repeated:
            return result
        if result.value > 0 and after.can_claim_threefold_repetition():
            return Result(Value.DRAW, "repetition")
        is_clear = result.cause == "checkmate" or (
            result.cause == "ending"
            and all(abs(self._value(each)) <= abs(result.value) + 1 for each in repeated)
        )
        return result if is_clear else replace(result, is_certain=False)


def drawn_or_mated(after: chess.Board) -> Result | None:
    """Judge a move that ends the game, or with which a draw can be claimed."""
    if not any(after.generate_legal_moves()):
        is_mate = after.is_check()
        return Result(Value.MATE - 1, "checkmate") if is_mate else Result(Value.DRAW, "stalemate")
    if after.is_insufficient_material():
        return Result(Value.DRAW, "ending")
    if after.halfmove_clock >= Clock.FIFTY_MOVES:
        return Result(Value.DRAW, "fifty moves")
    return Result(Value.DRAW, "repetition") if after.is_repetition() else None


def by_distance(distance: int, clock: int) -> Result:
    """Judge a move by the tablebases' distance after it, which may be one ply too short."""
    if not distance or abs(distance) + clock > Clock.FIFTY_MOVES:
        return Result(Value.DRAW, "fifty moves" if distance else "tablebase")
    is_certain = not clock or abs(distance) + clock < Clock.FIFTY_MOVES
    if distance > 0:
        return Result(1 + distance - Value.WON, "tablebase", is_certain)
    return Result(Value.WON - 1 + (distance if clock else 0), "tablebase", is_certain)


def repeated_positions(board: chess.Board) -> Iterator[chess.Board]:
    """Yield the earlier positions that would draw the game if they came once more."""
    earlier = board.copy(stack=board.halfmove_clock)
    while earlier.move_stack:
        earlier.pop()
        if earlier.is_repetition(2):
            yield earlier.copy(stack=False)


def outcome_at(value: int) -> Outcome:
    return "win" if value > 0 else "loss" if value < 0 else "draw"


def is_known_draw(board: chess.Board) -> bool:
    kernel = Board()
    arrange(kernel, board)
    return Recognizer(kernel).probe(0, False) == Value.DRAW
